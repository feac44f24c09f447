"""The manual covers what there is, and the commands in it and the README print what they say."""
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from support.project import (
    BUILD,
    ROOT,
    TOOLS,
    WITH_TOOLS,
    options_of,
    output,
    public_code,
    public_functions,
    run,
)

PAGES = {page.name: page for page in (*ROOT.glob("man/*.[1-9]"), *BUILD.glob("man/*.[1-9]"))}
LIBRARY_PAGES = "".join(PAGES[name].read_text() for name in ("libgpufarm.3", "libgpufarm-models.3"))
END_OF_OUTPUT = "\x1e"


def shown_commands(block):
    """Each "$ " line, with the lines that continue it, and then the lines that it should print."""
    command = r"""((?:.*\\\n)*(?:.*<<'(\w+)'\n(?:.*\n)*?\2|.*))\n"""
    return [
        (text, printed)
        for text, _, printed in re.findall(rf"^\$ {command}((?:(?!\$ ).*\n)*)", block, re.M)
    ]


def agrees(shown, printed):
    """A line "..." stands for any lines."""
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line.rstrip()) + r" *\n"
        for line in shown.rstrip("\n").splitlines()
    )
    return re.fullmatch(pattern + r"\n*", printed) is not None


def plain(mdoc):
    escapes = {"&": "", "e": "\\", "(aq": "'", "(mu": "×"}
    return re.sub(r"\\(\(..|.)", lambda found: escapes.get(found[1], found[0]), mdoc)


class Commands(unittest.TestCase):
    def check(self, blocks):
        """Runs them in one shell, in a folder that holds examples/ and build/bin/. Each must
        succeed, unless the next is `echo $?`."""
        steps = [step for block in blocks for step in shown_commands(block)]
        self.assertTrue(steps)
        script = "exec 2>&1\n" + "".join(
            f"{command}\nstatus=$?; "
            f"printf '{END_OF_OUTPUT}%d{END_OF_OUTPUT}' $status; (exit $status)\n"
            for command, _ in steps
        )
        with tempfile.TemporaryDirectory(prefix="gpufarm-test-") as folder:
            shutil.copytree(ROOT / "examples", Path(folder, "examples"))
            Path(folder, "build").mkdir()
            Path(folder, "build/bin").symlink_to(BUILD / "bin")
            parts = run("bash", "-c", script, cwd=folder, env=WITH_TOOLS).stdout.split(
                END_OF_OUTPUT
            )
        self.assertEqual(len(parts), 2 * len(steps) + 1, parts[-1])
        following = [command for command, _ in steps[1:]] + [""]
        for (command, shown), printed, status, then in zip(
            steps, parts[::2], parts[1::2], following
        ):
            with self.subTest(command):
                if not agrees(shown, printed):
                    self.fail(f"it is shown as\n{shown}but prints\n{printed}")
                self.assertTrue(status == "0" or then == "echo $?", f"it exits {status}")

    def test_the_tutorial(self):
        self.check(
            re.findall(
                r"^\.Bd -literal.*\n((?:.*\n)*?)\.Ed$", plain(PAGES["gpufarm.7"].read_text()), re.M
            )
        )

    def test_the_readme(self):
        self.check(
            re.findall(r"^```console\n((?:.*\n)*?)```$", (ROOT / "README.md").read_text(), re.M)
        )

    def test_the_keys_that_most_sites_need_make_a_site_that_passes_and_uses_each(self):
        page = plain(PAGES["gpufarm-site.5"].read_text())
        site = re.search(r"^\.Bd -literal.*\n((?:.*\n)*?)\.Ed$", page, re.M)[1]
        self.assertGreaterEqual(len(re.findall(r": \S.* # ", site)), 30)
        with tempfile.TemporaryDirectory(prefix="gpufarm-test-") as folder:
            path = Path(folder, "site.yaml")
            path.write_text(site)
            # An unknown key is refused, and one with no effect is a warning.
            output(BUILD / "bin/gpufarm-check", "--fail-on", "warning", path)

    def test_only_dots_skip_lines(self):
        self.assertTrue(agrees("a\n...\nd\n", "a\nb\nc\nd\n"))
        for shown in ("a\nd\n", "a\n", "...\nc\n", "...\nd\n...\nb\n...\n", ""):
            self.assertFalse(agrees(shown, "a\nb\nc\nd\n"), shown)


class Coverage(unittest.TestCase):
    def test_every_tool_has_a_page_and_no_other_does(self):
        self.assertEqual(
            {name for name in PAGES if name.endswith(".1")}, {f"{tool}.1" for tool in TOOLS}
        )

    def test_the_overview_names_every_page(self):
        named = set(map(".".join, re.findall(r"Xr (\S+) (\d)", PAGES["gpufarm.7"].read_text())))
        self.assertEqual(set(PAGES) - named - {"gpufarm.7"}, set())

    def test_every_option_is_in_its_tools_page_or_among_the_common_ones(self):
        common = PAGES["gpufarm-size.1"].read_text()
        for tool in TOOLS:
            described = re.findall(r"Fl (-[\w-]+)", common + PAGES[f"{tool}.1"].read_text())
            self.assertEqual(
                {name[1:] for _, name, _, _ in options_of(tool)} - set(described), set(), tool
            )

    def test_the_library_page_declares_each_function_as_its_header_does(self):
        declared = re.findall(r"^\.It Ft (.*) Fn (\w+) (.*)$", LIBRARY_PAGES, re.M)
        page = {
            name: (result.strip('"'), re.findall(r'"(.*?)"', parameters))
            for result, name, parameters in declared
        }
        headers = public_functions()
        wrong = [
            f'.It Ft "{result}" Fn {name} ' + " ".join(f'"{each}"' for each in parameters)
            for name, (result, parameters) in headers.items()
            if page.get(name) != (result, parameters)
        ]
        if wrong:
            self.fail("man/libgpufarm.3 or man/libgpufarm-models.3 needs:\n" + "\n".join(wrong))
        self.assertEqual(set(page) - set(headers), set())

    def test_the_library_page_names_every_constant(self):
        constants = set(re.findall(r"\bGF_\w+", public_code())) - {"GF_API"}
        self.assertEqual(constants - set(re.findall(r"GF_\w+", LIBRARY_PAGES)), set())

    def test_references_lead_to_pages(self):
        for page in PAGES.values():
            named = map(".".join, re.findall(r"Xr (\S*gpufarm\S*) (\d)", page.read_text()))
            self.assertEqual(set(named) - set(PAGES), set(), page.name)

    def test_every_page_is_sound_mdoc(self):
        self.assertEqual(output("mandoc", "-Tlint", "-Wwarning", *PAGES.values()), "")
