"""Progress and Ctrl-C on a real terminal. A run lasts because the test holds back its input."""
import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import termios

from support.project import BUILD, ROOT, InFolder, output

PATIENCE_S = 120
SITE = ROOT / "examples/two-lines.yaml"
ENDLESS = ("--vary=compute.nodes=1..1000:1000", "--vary=workload.utilization=1%..99%:1000000")


def screen(sent):
    """The lines that a terminal is left with."""
    lines = []
    for written in sent.split("\n"):
        line = ""
        for stroke in re.sub(r"\x1b\[[\d;]*m", "", written).split("\r"):
            text, erases, after = stroke.partition("\x1b[K")
            line = text + after if erases else text + line[len(text) :]
        lines.append(line)
    return lines


class Progress(InFolder):
    def start(self, tool, *arguments, columns=80, env=None):
        self.terminal, far = pty.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))

        def take_terminal():
            fcntl.ioctl(2, termios.TIOCSCTTY, 0)
            signal.signal(signal.SIGINT, signal.SIG_DFL)

        self.tool = subprocess.Popen(
            [BUILD / "bin" / tool, *arguments],
            stdin=subprocess.PIPE,
            stdout=far,
            stderr=far,
            env={**os.environ, "TERM": "xterm", **(env or {})},
            start_new_session=True,
            preexec_fn=take_terminal,
        )
        os.close(far)
        self.sent = b""
        self.addCleanup(os.close, self.terminal)
        self.addCleanup(self.tool.stdin.close)
        self.addCleanup(self.tool.wait)
        self.addCleanup(self.tool.kill)

    def read(self):
        self.assertTrue(select.select([self.terminal], [], [], PATIENCE_S)[0], self.sent)
        try:
            more = os.read(self.terminal, 65536)
        except OSError:  # the tool has ended
            return False
        self.sent += more
        return bool(more)

    def wait_for(self, pattern):
        while not re.search(pattern, self.sent.decode(errors="replace")):
            self.assertTrue(self.read(), self.sent)

    def finish(self, given=b""):
        self.tool.stdin.write(given)
        self.tool.stdin.close()
        while self.read():
            pass
        self.tool.wait()
        return screen(self.sent.decode())

    def test_each_kind_of_tool_says_what_it_is_doing(self):
        for words, pattern in [
            (("gpufarm-check", SITE, "-"), r"checking for 0:\d\d, 1 of 2 sites \(50%\), .* left"),
            (("gpufarm-optimize", "-"), r"gpufarm-optimize: searching for 0:\d\d"),
            (("gpufarm-diff", SITE, "-"), r"gpufarm-diff: comparing for 0:\d\d"),
            (("gpufarm-audit", SITE, "-"), r"gpufarm-audit: reading for 0:\d\d"),
        ]:
            self.start(*words)
            self.wait_for(pattern)
            self.assertNotRegex("\n".join(self.finish()), r" for 0:\d\d")

    def test_the_report_is_all_that_stays(self):
        self.start("gpufarm-size", "-", "--get=cooling.pue")
        self.wait_for("planning for")
        expected = output(BUILD / "bin/gpufarm-size", SITE, "--get=cooling.pue")
        self.assertEqual(self.finish(SITE.read_bytes()), expected.split("\n"))

    def test_a_message_gets_a_clean_line_on_a_narrow_terminal(self):
        self.start("gpufarm-size", "-", columns=20)
        self.wait_for(r"\x1b\[K")
        self.assertLess(len(screen(self.sent.decode())[0]), 20)
        lines = self.finish(b"compute: {system: dgx-h100, nodes: many}")
        self.assertRegex(lines[0], r"^\S+:1:\d+: error: compute.nodes: ")
        self.assertEqual(lines[1:], [""])

    def test_a_pipe_and_a_dumb_terminal_get_none(self):
        words = ("gpufarm-size", "-", "--get=compute.gpus")
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen([BUILD / "bin" / words[0], *words[1:]], **pipes) as piped:
            self.start(*words, env={"TERM": "dumb"})
            dumb = self.tool, self.terminal
            self.start(*words)
            self.wait_for("for 0:0[1-9]")  # so the earlier two have had their chance
            self.assertEqual(piped.communicate(SITE.read_bytes()), (b"256\n", b""))
        (self.tool, self.terminal), self.sent = dumb, b""
        self.finish(SITE.read_bytes())
        self.assertEqual(self.sent, b"256\r\n")

    def test_ctrl_c_leaves_the_old_file_and_an_empty_line(self):
        for name in ("rows.csv", "rows.xlsx"):
            path = self.folder / name
            path.write_text("before")
            self.start("gpufarm-sweep", SITE, *ENDLESS, "--jobs=2", "-o", path)
            self.wait_for(r"sweeping for .* of 1000000000 designs")
            os.write(self.terminal, b"\x03")
            self.assertEqual([line.replace("^C", "") for line in self.finish()], [""])
            self.assertEqual(self.tool.returncode, -signal.SIGINT)
            self.assertEqual(list(self.folder.iterdir()), [path])
            self.assertEqual(path.read_text(), "before")
            path.unlink()
