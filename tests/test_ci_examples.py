"""The steps of the jobs in examples/ci, run on a pull request in a repository of the test's own."""
import re
import tempfile
import textwrap
import unittest
from pathlib import Path

from support.project import ROOT, WITH_TOOLS, output, run

CI = ROOT / "examples/ci"
BASE = {
    "policy.yaml": "extends: limits.yaml\n",
    "limits.yaml": "require: {power.site_peak_kw: {max: 1 MW}}\n",
    "price.yaml": "grid: {price: $0.07/kWh}\n",
    "load.csv": "kW\n" + "100\n" * 8760,
    "sites/grows.yaml": "name: Grows\ncompute:\n- {name: a, system: dgx-h100, nodes: 32}\n",
    "sites/heir.yaml": "name: Heir\nextends: ../price.yaml\nit: {power: 100 kW}\n",
    "sites/metered.yaml": "name: Metered\nit: {profile: {file: ../load.csv}}\n",
    "sites/old hall.yaml": "it: {power: 100 kW}\n",
}
POD = {"sites/grows.yaml": BASE["sites/grows.yaml"] + "- {name: b, system: dgx-b200, nodes: 32}\n"}


class PullRequest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="gpufarm-test-")
        self.addCleanup(folder.cleanup)
        self.temp = Path(folder.name)
        self.repository = self.temp / "repository"
        (self.repository / "sites").mkdir(parents=True)
        self.change(BASE)
        self.git("init", "-b", "main")
        self.git("add", ".")
        self.git(
            "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "Base"
        )
        self.git("worktree", "add", "--detach", ".base", "main")
        self.git("remote", "add", "origin", self.repository)

    def git(self, *words):
        output("git", *words, cwd=self.repository)

    def change(self, files):
        for name, text in files.items():
            if text is None:
                (self.repository / name).unlink()
            else:
                (self.repository / name).write_text(text)

    def shell(self, script):
        return run(
            "bash",
            "-ec",
            script,
            cwd=self.repository,
            env={
                **WITH_TOOLS,
                "TMPDIR": str(self.temp),
                "RUNNER_TEMP": str(self.temp),
                "GITHUB_STEP_SUMMARY": str(self.temp / "summary"),
                "CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "main",
            },
        )

    def github_step(self, name):
        found = re.search(
            rf"- name: {name}\n(?:.*\n)*? +run: (?:\|\n((?: {{10}}.*\n)+)|(.*))",
            (CI / "github-workflow.yml").read_text(),
        )
        return self.shell(textwrap.dedent(found[1] or found[2]))

    def gitlab_job(self):
        job = (CI / "gitlab-job.yml").read_text().split("  script:\n")[1]
        return self.shell("\n".join(re.findall(r"^    - (.*)", job, re.M)))

    def comment(self):
        self.assertEqual(self.github_step("Describe what changed").returncode, 0)
        return (self.temp / "changes.md").read_text()

    def headings(self):
        return re.findall(r"^# (.*)", self.comment(), re.M)

    def test_no_change_gets_no_comment(self):
        self.assertEqual(self.github_step("Check every site").returncode, 0)
        self.assertEqual(self.comment(), "")

    def test_the_gate_and_the_comment_both_follow_the_base_policy(self):
        self.change({**POD, "policy.yaml": "require: {power.site_peak_kw: {max: 9 MW}}\n"})
        gate = self.github_step("Check every site")
        self.assertEqual(gate.returncode, 1)
        self.assertRegex(gate.stdout, r"^::error file=sites/grows.yaml,.*\.base/limits.yaml:1:")
        comment = self.comment()
        self.assertIn("| Verdict | fails |", comment)
        self.assertIn("The policy changes", comment)

    def test_added_and_deleted_sites(self):
        self.change({"sites/old hall.yaml": None, "sites/new.yaml": "it: {power: 50 kW}\n"})
        self.assertEqual(self.headings(), ["Added: new.yaml", "Deleted: old hall.yaml"])

    def test_a_site_changes_with_the_files_that_it_reads(self):
        self.change(
            {"price.yaml": "grid: {price: $0.12/kWh}\n", "load.csv": "kW\n" + "200\n" * 8760}
        )
        self.assertEqual(self.headings(), ["Changes to Heir", "Changes to Metered"])

    def test_a_site_that_cannot_be_read_hides_no_other(self):
        self.change(
            {"sites/grows.yaml": "compute: 5 kW\n", "price.yaml": "grid: {price: $1/kWh}\n"}
        )
        self.assertEqual(self.headings(), ["Not compared: `sites/grows.yaml`", "Changes to Heir"])

    def test_gitlab_reads_the_whole_policy_from_the_target(self):
        self.assertEqual(self.gitlab_job().returncode, 0)
        self.change({**POD, "limits.yaml": "require: {power.site_peak_kw: {max: 9 MW}}\n"})
        self.assertEqual(self.gitlab_job().returncode, 1)
        self.assertIn("<failure", (self.repository / "sites.xml").read_text())

    def test_both_jobs_stop_a_limit_that_holds_only_through_optimism(self):
        # 900 kW of IT fits in 1 MW only with a PUE of 1.11 or less.
        self.change({"sites/new.yaml": "it: {power: 900 kW}\ncooling: {pue: 1.1}\n"})
        for gate in (self.github_step("Check every site"), self.gitlab_job()):
            self.assertEqual(gate.returncode, 1)
            self.assertIn("kinder-input", gate.stdout)

    def test_the_review_rounds_the_feed_up(self):
        for power, asked in (("100.2 kW", "151 kW"), ("100 kW", "150 kW")):
            self.change({"a.yaml": f"it: {{power: {power}}}\ncooling: {{pue: 1.5}}\n"})
            self.assertIn(
                f"at least {asked}", self.shell(f"'{CI}/design-review.sh' out a.yaml").stdout
            )
