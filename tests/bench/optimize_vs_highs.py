#!/usr/bin/env python3
"""Size a supply with gpufarm-optimize and as one linear programme on HiGHS; compare cost and time.

Needs highspy. Both read the same hourly output of solar and wind, which gpufarm-sim makes from a
built-in climate unless --profile names a CSV file with columns pv and wind. Each runs as a process
of its own on one thread, and is timed by its CPU time. Exits 1 if a case misses its target.
"""
import argparse
import io
import json
import resource
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

import highspy
import numpy as np

HOURS, LOAD_KW, DEPTH, EFFICIENCY = 8760, 1000, 0.8, 0.95
SOLAR, WIND, CELLS, INVERTER, ENGINE = 110, 170, 35, 25, 60  # dollars a year for each kW or kWh
PRICE, PEAK_PRICE, NIGHT_PRICE, DEMAND_CHARGE, FUEL_PER_KWH = 0.10, 0.25, 0.06, 15, 0.30
STRIKES, REFERENCE_PRICE, GRID_CARBON_FREE = {"pv": 0.05, "wind": 0.07}, 0.03, 0.3
MONTH = np.repeat(np.arange(12), 24 * np.array([31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]))


@dataclass
class Case:
    within: float = 0.001
    faster: float = 0
    climate: str = "abilene"
    share: float = 0
    time_of_use: bool = False
    ratchet: float = 0
    import_kw: Optional[float] = None  # zero is no grid
    export_kw: float = 0
    export_price: float = 0
    generator: bool = False
    backup_h: float = 0
    most_solar_kw: Optional[float] = None
    score: float = 0  # carbon-free by the hour, with solar and wind bought by contract


TARGETS = {
    "flat-90": Case(faster=300, share=0.9),
    "time-of-use": Case(faster=20, time_of_use=True),
    "time-of-use-90": Case(within=0.005, faster=5, time_of_use=True, share=0.9),
}
CHECKS = {
    "off-grid": Case(climate="phoenix", import_kw=0, generator=True),
    "exports": Case(
        climate="chicago",
        share=0.7,
        export_kw=500,
        export_price=0.04,
        backup_h=2,
        most_solar_kw=2000,
    ),
    "weak-grid": Case(
        climate="phoenix", time_of_use=True, ratchet=0.8, import_kw=600, generator=True, share=0.6
    ),
    "contracts": Case(within=0.005, score=0.9),
    "contracts-tou": Case(within=0.005, score=0.9, time_of_use=True),
}
CASES = TARGETS | CHECKS


def site_of(case):
    def source(column, yearly):
        return {
            "profile": {"file": "output.csv", "column": column},
            "price": f"${20 * yearly}/kW",
            "upkeep": "$0/kW-year",
            "life": "20 years",
        }

    grid = {"price": f"${PRICE}/kWh", "export_limit": f"{case.export_kw} kW"}
    site = {
        "it": {"power": f"{LOAD_KW} kW"},
        "cooling": {"pue": 1},
        "finance": {"discount_rate": "0%"},
        "solar": source("pv", SOLAR),
        "wind": source("wind", WIND),
        "battery": {
            "backup": f"{case.backup_h} h",
            "price": f"${10 * CELLS}/kWh",
            "upkeep": "$0/kWh-year",
            "power_price": f"${10 * INVERTER}/kW",
            "life": "10 years",
            "depth_of_discharge": DEPTH,
            "one_way_efficiency": EFFICIENCY,
            "end_of_life_capacity": "100%",
            "margin": "0%",
        },
        "grid": "none" if case.import_kw == 0 else grid,
        "require": {"energy.renewable_fraction": {"min": case.share}},
    }
    if case.time_of_use:
        grid["periods"] = [
            {"hours": "16-21", "price": f"${PEAK_PRICE}/kWh"},
            {"hours": "22-6", "price": f"${NIGHT_PRICE}/kWh"},
        ]
        grid["demand_charge"] = f"${DEMAND_CHARGE}/kW-month"
    if case.ratchet:
        grid["ratchet"] = {"share": case.ratchet, "months": 11}
    if case.import_kw:
        grid["import_limit"] = f"{case.import_kw} kW"
    if case.export_kw:
        grid["export_price"] = f"${case.export_price}/kWh"
    if case.most_solar_kw:
        site["solar"]["max_capacity"] = f"{case.most_solar_kw} kW"
    if case.score:
        del site["solar"], site["wind"]
        site["require"] = {"energy.carbon_free_score": {"min": case.score}}
        grid["carbon_free"] = GRID_CARBON_FREE
        grid["reference_price"] = f"${REFERENCE_PRICE}/kWh"
        grid["contracts"] = [
            {
                "source": kind,
                "price": f"${STRIKES[column]}/kWh",
                "profile": {"file": "output.csv", "column": column},
            }
            for kind, column in (("solar", "pv"), ("wind", "wind"))
        ]
    if case.generator:
        site["power"] = {"redundancy": "N"}  # the programme buys no spare engine
        site["generator"] = {
            "role": "prime",
            "price": f"${20 * ENGINE}/kW",
            "upkeep": "$0/kW-year",
            "life": "20 years",
            "derating": "0%",
            "fuel_use": "0.25 L/kWh",
            "fuel_price": f"${4 * FUEL_PER_KWH}/L",
        }
    return site


class Programme:
    """Columns and rows, added a year at a time."""

    def __init__(self, solver):
        self.highs = highspy.Highs()
        self.highs.silent()
        self.highs.setOptionValue("threads", 1)
        self.highs.setOptionValue("solver", solver)

    def columns(self, count, cost=0, low=0, high=None):
        first = self.highs.getNumCol()
        costs, lows, highs = (
            np.full(count, x, float) for x in (cost, low, np.inf if high is None else high)
        )
        self.highs.addCols(count, costs, lows, highs, 0, [], [], [])
        return np.arange(first, first + count)

    def rows(self, count, terms, low=-np.inf, high=np.inf):
        """Row i is the sum of factor[i] x column[i] over the terms, which are broadcast."""
        factors, columns = (
            np.stack([np.broadcast_to(x, count) for x in part], axis=1).ravel()
            for part in zip(*terms)
        )
        self.highs.addRows(
            count,
            np.full(count, low, float),
            np.full(count, high, float),
            len(factors),
            len(terms) * np.arange(count),
            columns,
            factors,
        )


def add_contracts(lp: Programme, score: float, output: np.ndarray, bought: np.ndarray) -> None:
    unmatched = lp.columns(HOURS)
    contracted = [
        (output[name], lp.columns(1, (strike - REFERENCE_PRICE) * output[name].sum()))
        for name, strike in STRIKES.items()
    ]
    lp.rows(HOURS, [*contracted, (1, unmatched), (-1, bought)], low=0)
    allowed_kwh = (1 - score) * LOAD_KW * HOURS / (1 - GRID_CARBON_FREE)
    lp.highs.addRow(-np.inf, allowed_kwh, HOURS, unmatched, np.ones(HOURS))


def least_cost(case, output, solver):
    lp = Programme(solver)
    clock = np.arange(HOURS) % 24
    price = np.select(
        [(clock >= 16) & (clock < 21), (clock >= 22) | (clock < 6)],
        [PEAK_PRICE, NIGHT_PRICE],
        PRICE,
    )
    reserve_kwh = LOAD_KW * case.backup_h / EFFICIENCY
    solar, wind, cells = (
        lp.columns(1, SOLAR, high=0 if case.score else case.most_solar_kw),
        lp.columns(1, WIND, high=0 if case.score else None),
        lp.columns(1, CELLS),
    )
    inverter = lp.columns(1, INVERTER, low=LOAD_KW if case.backup_h else 0)
    bought = lp.columns(HOURS, price if case.time_of_use else PRICE, high=case.import_kw)
    charge, discharge, stored = (
        lp.columns(HOURS),
        lp.columns(HOURS),
        lp.columns(HOURS, low=reserve_kwh),
    )
    supply = [
        (output["pv"], solar),
        (output["wind"], wind),
        (1, bought),
        (1, discharge),
        (-1, charge),
    ]
    other = [bought]
    if case.export_kw:
        supply.append((-1, lp.columns(HOURS, -case.export_price, high=case.export_kw)))
    if case.generator:
        engine, made = lp.columns(1, ENGINE), lp.columns(HOURS, FUEL_PER_KWH)
        lp.rows(HOURS, [(1, engine), (-1, made)], low=0)
        supply.append((1, made))
        other.append(made)
    lp.rows(HOURS, supply, low=LOAD_KW)
    lp.rows(
        HOURS,
        [(1, np.roll(stored, 1)), (EFFICIENCY, charge), (-1 / EFFICIENCY, discharge), (-1, stored)],
        0,
        0,
    )
    for limit, flow in (
        ((DEPTH, cells), stored),
        ((1, inverter), charge),
        ((1, inverter), discharge),
    ):
        lp.rows(HOURS, [limit, (-1, flow)], low=0)
    lp.rows(1, [(1, cells), (-1, inverter)], low=0)  # the cells' rate of 1C
    if case.time_of_use:
        billed = lp.columns(12, DEMAND_CHARGE)
        lp.rows(HOURS, [(1, billed[MONTH]), (-1, bought)], low=0)
        if case.ratchet:
            highest = lp.columns(1)
            lp.rows(HOURS, [(1, highest), (-1, bought)], low=0)
            lp.rows(12, [(1, billed), (-case.ratchet, highest)], low=0)
    if case.share:
        columns = np.concatenate(other)
        lp.highs.addRow(
            -np.inf,
            (1 - case.share) * LOAD_KW * HOURS,
            len(columns),
            columns,
            np.ones(len(columns)),
        )
    if case.score:
        add_contracts(lp, case.score, output, bought)
    lp.highs.run()
    if lp.highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        sys.exit("HiGHS found no optimum")
    return lp.highs.getObjectiveValue()


def timed(*command, stdin=None):
    """Return a command's output and its CPU seconds."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    text = subprocess.run(
        command, input=stdin, check=True, stdout=subprocess.PIPE, text=True
    ).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return text, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def output_of(bin_dir, climate):
    site = (
        f"it: {{power: 1 kW}}\nlocation: {{climate: {climate}}}\n"
        "solar: {capacity: 1 kW}\nwind: {capacity: 1 kW}"
    )
    text, _ = timed(bin_dir / "gpufarm-sim", "--hourly", "-", "-", stdin=site)
    hours = np.genfromtxt(
        io.StringIO(text), delimiter=",", names=True, usecols=("solar_kw", "wind_kw")
    )
    return "pv,wind\n" + "".join(f"{pv:.5f},{wind:.5f}\n" for pv, wind in hours)


def meets_target(name, args, folder):
    case = CASES[name]
    series, site = folder / "output.csv", folder / "site.yaml"
    series.write_text(
        args.profile.read_text() if args.profile else output_of(args.bin_dir, case.climate)
    )
    site.write_text(json.dumps(site_of(case)))
    runs = [timed(args.bin_dir / "gpufarm-optimize", "--format", "json", site) for _ in range(5)]
    report, seconds = json.loads(runs[0][0]), statistics.median(run[1] for run in runs)
    text, peer_seconds = timed(
        sys.executable, __file__, args.bin_dir, name, "--peer", series, "--solver", args.solver
    )
    cost, bound, optimum = (
        report["cost"]["supply_per_year"],
        report["optimize"]["lower_bound_per_year"],
        float(text),
    )
    print(
        f"{name}: gpufarm ${cost:,.0f} (bound ${bound:,.0f}) in {seconds:.3f} s; "
        f"HiGHS ${optimum:,.0f} in {peer_seconds:.1f} s; {cost / optimum - 1:+.4%}, "
        f"{peer_seconds / seconds:.0f} times faster",
        flush=True,
    )
    return (
        bound <= optimum * (1 + 1e-6)
        and -1e-6 < cost / optimum - 1 < case.within
        and peer_seconds > case.faster * seconds
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bin_dir", type=Path)
    parser.add_argument(
        "cases", nargs="*", help=f"of {', '.join(CASES)}; the first three by default"
    )
    parser.add_argument("--profile", type=Path)
    parser.add_argument(
        "--solver", default="choose", choices=["choose", "simplex", "ipm"], help="HiGHS's method"
    )
    parser.add_argument("--peer", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if not set(args.cases) <= set(CASES):
        parser.error(f"the cases are {', '.join(CASES)}")
    if args.peer:
        print(
            least_cost(
                CASES[args.cases[0]],
                np.genfromtxt(args.peer, delimiter=",", names=True),
                args.solver,
            )
        )
        return 0
    with tempfile.TemporaryDirectory() as folder:
        return not all([meets_target(name, args, Path(folder)) for name in args.cases or TARGETS])


if __name__ == "__main__":
    sys.exit(main())
