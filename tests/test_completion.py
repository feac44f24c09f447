"""Presses Tab in real bash and zsh, which find the installed scripts by themselves."""
import os
import pty
import re
import select
import subprocess

from support.project import TOOLS, InFolder, install

PATIENCE_S = 120

# What is typed, and the words that the tool then gets. A bar is a press of Tab.
CASES = [
    ("gpufarm-size --expl|x", "--explain x"),
    ("gpufarm-check --fail-o|w|", "--fail-on warning"),
    ("gpufarm-size --fail-o|", "--fail-o"),
    ("gpufarm-size --format ma|", "--format markdown"),
    ("gpufarm-check --format=sa|", "--format=sarif"),
    ("gpufarm-size --set battery.depth_of_d|90%", "--set battery.depth_of_discharge=90%"),
    ("gpufarm-size --set=battery.depth_of_d|90%", "--set=battery.depth_of_discharge=90%"),
    ("gpufarm-size --set cooling.type=rear|x", "--set cooling.type=rear-door x"),
    ("gpufarm-size --set location.climate=phoe|", "--set location.climate=phoenix"),
    ("gpufarm-size --set location.weather=my-w|", "--set location.weather=my-weather.epw"),
    ("gpufarm-size --set finance.residual_value=t|", "--set finance.residual_value=true"),
    ("gpufarm-size --set storage=n|", "--set storage=none"),
    ("gpufarm-size --get battery.required_kw|", "--get battery.required_kwh"),
    (
        "gpufarm-size my-s|--explain power.chain_eff|",
        "my-site.yaml --explain power.chain_efficiency",
    ),
    ("gpufarm-diff --fail-above cooling.wue_l|5%", "--fail-above cooling.wue_l_per_kwh=5%"),
    ("gpufarm-tco --table cas|", "--table cash_flow"),
    ("gpufarm-size -o my-fo|a.md", "-o my-folder/a.md"),
    ("gpufarm-size two|", "two words.yaml"),
    ("gpufarm-catalog clim|phoe|", "climate phoenix"),
    ("gpufarm-init --system dgx-h1|", "--system dgx-h100"),
    ("gpufarm-work --job|2", "--jobs 2"),
    ("gpufarm-work --ful|", "--full"),
    ("gpufarm-work --set workload.training.deadl|9d", "--set workload.training.deadline=9d"),
    ("gpufarm-work --set workload.model=qwen3-32|", "--set workload.model=qwen3-32b"),
    ("gpufarm-size --set it.profile=my-w|", "--set it.profile=my-weather.epw"),
    ("gpufarm-finance --format xl|", "--format xlsx"),
    ("gpufarm-finance --get business.min_ds|", "--get business.min_dscr"),
    ("gpufarm-size --set facility.kind=ro|", "--set facility.kind=room"),
    *((f"{tool} --vers|", "--version") for tool in TOOLS),
]


class Completion(InFolder):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        install(cls.folder / "prefix")
        (cls.folder / "my-folder").mkdir()
        for name in ("my-site.yaml", "my-weather.epw", "two words.yaml"):
            (cls.folder / name).touch()

    def words_after(self, keys, terminal):
        """Types a line, and runs it with `show` before it, which prints its words."""
        os.write(terminal, (keys.replace("|", "\t") + "\x01show \n").encode())
        seen = ""
        while not (shown := re.search(r"<<(.*)>>", seen)):
            self.assertTrue(select.select([terminal], [], [], PATIENCE_S)[0], seen)
            seen += os.read(terminal, 4096).decode(errors="replace")
        return shown[1]

    def check(self, shell, startup):
        prefix = self.folder / "prefix"
        (self.folder / ".zshrc").write_text(f'{startup}\nshow() {{ shift; echo "<<$*>>"; }}\n')
        terminal, far_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        env = {
            "PATH": f"{prefix}/bin:/usr/bin:/bin",
            "HOME": str(self.folder),
            "TERM": "vt100",
            "XDG_DATA_DIRS": str(prefix / "share"),
        }
        with subprocess.Popen(
            shell,
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
            env=env,
            cwd=self.folder,
            start_new_session=True,
        ) as process:
            os.close(far_end)
            try:
                for keys, words in CASES:
                    with self.subTest(keys):
                        self.assertEqual(self.words_after(keys, terminal), words)
            finally:
                process.kill()

    def test_bash(self):
        self.check(
            ["bash", "--rcfile", ".zshrc", "-i"], ". /usr/share/bash-completion/bash_completion"
        )

    def test_zsh(self):
        self.check(
            ["zsh", "--no-globalrcs", "-i"],
            "bindkey -e; fpath=($XDG_DATA_DIRS/zsh/site-functions $fpath)\n"
            "autoload compinit; compinit -uD",
        )
