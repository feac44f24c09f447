"""The Python module gives the tools' numbers and messages, and calls C as the headers declare."""
import copy
import csv
import ctypes
import gc
import inspect
import json
import re
import sys
import unittest
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

from compatibility import surface
from support.project import BUILD, ROOT, SANITIZED, InFolder, output, public_functions, run

if SANITIZED:
    raise unittest.SkipTest("Python cannot load a sanitized library")
sys.path.insert(0, str(BUILD / "python"))

import gpufarm  # noqa: E402
from gpufarm import _library, _results, models  # noqa: E402

SIZE = BUILD / "bin/gpufarm-size"
SITE = "it: {power: 100 kW}\ncooling: {pue: 1.5}\n"


def constants(enum):
    found = re.findall(rf"^enum {enum} GF_(\w+) = (\d+)", "\n".join(surface.library()), re.M)
    return {name: int(value) for name, value in found}


class Plans(InFolder):
    def setUp(self):
        self.site = self.folder / "site.yaml"
        self.site.write_text(SITE)

    def test_a_report_is_the_tools_text_short_or_full(self):
        plan = gpufarm.plan(self.site)
        self.assertEqual(plan.report(), output("env", "LC_ALL=C", SIZE, self.site))
        full = output("env", "LC_ALL=C", SIZE, self.site, "--full")
        self.assertEqual(plan.report(full=True), full)

    def test_figures_follow_the_file_and_the_settings(self):
        plan = gpufarm.plan(self.site, set={"solar.capacity": "3 MW", "cooling.pue": 1.25})
        self.assertEqual(plan["solar.capacity_kw"], 3000)
        self.assertEqual(plan.number("power.site_peak_kw"), 125)
        self.assertEqual((plan.name, plan.currency), (str(self.site), "USD"))
        self.assertRaises(gpufarm.InputError, plan.number, "weather.source")

    def test_a_setting_may_be_a_dict_or_none(self):
        plan = gpufarm.plan(self.site, set={"solar": {"capacity": "2 MW"}, "cooling.pue": None})
        self.assertEqual(plan["solar.capacity_kw"], 2000)
        self.assertNotEqual(plan["cooling.pue"], 1.5)

    def test_figures_and_findings_are_those_of_the_json_report(self):
        path = ROOT / "examples/flawed-proposal.yaml"
        plan, report = gpufarm.plan(path), json.loads(run(SIZE, path, "--format", "json").stdout)
        self.assertGreater(len(plan), 100)
        for name, value in plan.items():
            stated = report
            for part in name.split("."):
                stated = stated[part]
            tolerance = None if isinstance(value, str) else 1e-9 * abs(value)
            self.assertAlmostEqual(value, stated, delta=tolerance, msg=name)
        self.assertFalse(plan.passes)
        for field in ("rule", "severity", "message", "line"):
            self.assertEqual(
                [getattr(finding, field) for finding in plan.findings],
                [finding.get(field, 0) for finding in report["findings"]],
            )

    def test_a_table_is_its_csv_by_columns(self):
        table = gpufarm.plan(self.site).table("hourly")
        rows = list(
            csv.reader(output(SIZE, self.site, "--table", "hourly", "--format", "csv").splitlines())
        )
        self.assertEqual((table.name, list(table)), ("energy.hourly", rows[0]))
        self.assertEqual(table["time"], [row[0] for row in rows[1:]])
        self.assertEqual(table["load_kw"], [150] * 8760)
        self.assertEqual((table.units["load_kw"], table.units["time"]), ("kW", ""))

    def test_series(self):
        plan = gpufarm.plan(self.site)
        self.assertEqual(plan.series("energy.hourly_import_kw"), [150] * 8760)
        self.assertIn("it.hourly_kw", plan.list_series()["series"])
        self.assertRaises(gpufarm.AbsentError, plan.series, "wind.hourly_kw")
        self.assertRaisesRegex(
            gpufarm.InputError, "did you mean it.hourly_kw", plan.series, "it.hourly_k"
        )

    def assert_says_as_the_tool(self, kind, call, *arguments):
        with self.assertRaises(kind) as caught:
            call()
        self.assertEqual(
            f"{caught.exception}\n", run(SIZE, *arguments).stderr.removeprefix("gpufarm-size: ")
        )

    def test_bad_input_raises_the_tools_message(self):
        site, plan, says = self.site, gpufarm.plan(self.site), self.assert_says_as_the_tool
        says(gpufarm.InputError, lambda: gpufarm.plan("missing.yaml"), "missing.yaml")
        says(
            ValueError,
            lambda: gpufarm.plan(site, set={"it.power": "3 kg"}),
            site,
            "--set",
            "it.power=3 kg",
        )
        says(KeyError, lambda: plan["cooling.peu"], site, "--get", "cooling.peu")
        says(gpufarm.AbsentError, lambda: plan["wind.turbines"], site, "--get", "wind.turbines")
        says(gpufarm.InputError, lambda: plan.table("nothing"), site, "--table", "nothing")
        self.assertRaises(gpufarm.InputError, gpufarm.plan, site, set={"it.power": "3 kW\0 more"})

    def test_a_default_does_not_hide_a_misspelt_name(self):
        plan = gpufarm.plan(self.site)
        self.assertEqual(plan.get("wind.turbines", 0), 0)
        self.assertRaises(gpufarm.UnknownFigureError, plan.get, "wind.turbins", 0)
        for name in ("wind.turbines", "wind.turbins", "groups.x.compute.gpus"):
            self.assertNotIn(name, plan)

    def with_load(self, rows):
        (self.folder / "load.csv").write_text("load_kw\n" + "\n".join(rows) + "\n")
        return gpufarm.plan(self.site, set={"it": None, "it.profile": self.folder / "load.csv"})

    def test_a_mended_file_gives_a_warning(self):
        with self.assertWarnsRegex(gpufarm.InputWarning, "load.csv"):
            self.with_load(["80"] * 100 + ["NaN"] + ["80"] * 8659)

    def test_a_plan_keeps_the_data_that_it_was_made_from(self):
        first, second = self.with_load(["80"] * 8760), self.with_load(["90"] * 8760)
        self.assertEqual(
            (first.table("hourly")["it_kw"][0], second.series("it.hourly_kw")[0]), (80, 90)
        )

    def test_threads_may_share_a_plan(self):
        plan = gpufarm.plan(self.site)
        with ThreadPoolExecutor(4) as pool:
            januaries = pool.map(lambda _: plan.table("energy.monthly")["load_kwh"][0], range(16))
        self.assertEqual(set(januaries), {150 * 31 * 24})

    def test_the_site_is_freed_once_when_the_last_copy_goes(self):
        gc.collect()
        with mock.patch.object(
            _library.lib, "gf_site_free", wraps=_library.lib.gf_site_free
        ) as free:
            plan = copy.copy(gpufarm.plan(self.site))
            self.assertEqual((plan.series("it.hourly_kw")[0], free.call_count), (100, 0))
            del plan
            self.assertEqual(free.call_count, 1)

    def test_the_example(self):
        printed = output(
            sys.executable,
            "-B",
            ROOT / "examples/library/solar.py",
            self.site,
            env={"PYTHONPATH": str(BUILD / "python")},
        )
        shares = [int(share) for share in re.findall(r"(\d+)% renewable", printed)]
        self.assertTrue(0 < shares[0] < shares[1] < shares[2] < 100, printed)


class Prototypes(unittest.TestCase):
    def ctype(self, declared):
        plain = {
            "void": None,
            "bool": ctypes.c_bool,
            "size_t": ctypes.c_size_t,
            "double": ctypes.c_double,
            "char *": ctypes.c_char_p,
            "int": ctypes.c_int,
            "gf_status": ctypes.c_int,
            "gf_severity": ctypes.c_int,
            "gf_format": ctypes.c_int,
        }
        declared = declared.removeprefix("const ").strip()
        if declared in plain:
            return plain[declared]
        if re.fullmatch(r"gf_\w+ \*", declared):
            return ctypes.c_void_p
        return ctypes.POINTER(self.ctype(declared.removesuffix("*")))

    def test_each_is_as_its_header_declares(self):
        functions = public_functions()
        for name, bound in _library.PROTOTYPES.items():
            result, parameters = functions[name]
            types = [
                self.ctype(surface.without_name(each)) for each in parameters if each != "void"
            ]
            self.assertEqual(bound, (self.ctype(result), types), name)

    def test_no_function_is_called_without_one(self):
        code = "".join(file.read_text() for file in ROOT.glob("lib/python/gpufarm/*.py"))
        self.assertEqual(set(re.findall(r"lib\.(gf_\w+)", code)), set(_library.PROTOTYPES))

    def test_constants_are_the_headers(self):
        self.assertEqual(
            {each.name: each.value for each in _library.Status}, constants("gf_status")
        )
        self.assertEqual(
            {name.upper(): value for value, name in _results.SEVERITIES.items()},
            constants("gf_severity"),
        )
        spelt = {"TWO_N": "2N", "FOUR_N_OVER_3": "4N_3"}
        self.assertEqual(
            {
                f"REDUNDANCY_{spelt.get(each.name, each.name)}": each.value
                for each in models.Redundancy
            },
            constants("gf_redundancy"),
        )


class Models(unittest.TestCase):
    def test_every_model_is_bound_with_its_names_types_and_order(self):
        """A model is a public function that returns a double."""
        for name, (result, parameters) in public_functions().items():
            if result == "double":
                with self.subTest(name):
                    self.check_binding(name, parameters)

    def check_binding(self, name, parameters):
        types, given, expected = {}, {}, []
        for place, parameter in enumerate(parameters):
            keyword = re.search(r"\w+$", parameter)[0]
            annotation, value = {
                "double": (float, place + 0.5),
                "const double *": (Collection[float], [place, 0, 1]),
                "gf_redundancy": (models.Redundancy, models.Redundancy.TWO_N),
                "size_t": (None, 3),
            }[surface.without_name(parameter)]
            expected.append(value)
            if annotation:
                types[keyword], given[keyword] = annotation, value
        binding = getattr(models, name.removeprefix("gf_"))
        self.assertEqual(
            list(inspect.get_annotations(binding).items()), [*types.items(), ("return", float)]
        )
        with mock.patch.object(_library.lib, name, return_value=1.0) as function:
            binding(**given)
        passed = [
            list(each) if isinstance(each, ctypes.Array) else each.value
            for each in function.call_args.args
        ]
        self.assertEqual(passed, expected)

    def test_numbers_curves_and_schemes_reach_the_library(self):
        self.assertEqual(models.pue(it_kwh=1000, site_kwh=1300), 1.3)
        self.assertEqual(models.throttle_clock_mhz(75, [70, 80], (2000, 1000)), 1500)
        self.assertEqual(models.redundancy_installed_units(3, models.Redundancy.TWO_N), 6)

    def test_a_bad_argument_raises(self):
        self.assertRaisesRegex(gpufarm.InputError, r"pue\(1300, 0\)", models.pue, 1300, 0)
        self.assertRaises(gpufarm.InputError, models.throttle_clock_mhz, 75, [70, 80], [2000])
        self.assertRaises(gpufarm.InputError, models.redundancy_installed_units, 3, "2N")
