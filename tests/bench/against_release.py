#!/usr/bin/env python3
"""Time the tools against those of the release, commit 4dec0d9, and say which targets are met.

Each row is a whole process, by the clock, at the best of several runs. The two builds take turns,
so that a busy machine slows both. Use a Release build. Exits 1 if a target is missed.
"""
import argparse
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

RELEASE = "4dec0d9"
ROOT = Path(__file__).resolve().parents[2]
SITES = Path(__file__).resolve().with_name("sites")
NO_SLOWER = 1 / 1.1
WITH_RANGES = NO_SLOWER / 2  # a report may take as long again to rank its assumptions
TARGETS = {"check": 10, "optimize": 5, "fit": 8, "sweep": 3, "size": WITH_RANGES}
SWEEP = (
    "--vary=solar.capacity=0..8MW:40",
    "--vary=battery.capacity=0..20MWh:50",
    "--get=cost.per_gpu_hour",
    "--format=csv",
    "--jobs=1",
)
RENEWABLE = ("--set=require={energy.renewable_fraction: {min: 90%}}",)
TIME_OF_USE = (
    "--set=grid.periods=[{hours: 16-21, price: $0.25/kWh}, {hours: 22-6, price: $0.06/kWh}]",
    "--set=grid.demand_charge=$15/kW-month",
)
COST, SUPPLY_COST = "--get=cost.per_gpu_hour", "--get=cost.supply_per_year"
QUICK_S, MOST_RUNS = 2, 100


@dataclass(frozen=True)
class Row:
    label: str
    tool: str
    arguments: tuple[str, ...]
    target: float


def row_of(tool: str, site: Path) -> Row:
    arguments = (str(site), *(SWEEP if tool == "sweep" else ()))
    return Row(f"{tool} {site.name}", tool, arguments, TARGETS[tool])


def usual_rows(weather: Path | None) -> list[Row]:
    place = f"--set=location.weather={weather}" if weather else "--set=location.climate=phoenix"
    linear = str(SITES / "linear.yaml")
    return [
        row_of("check", SITES / "check.yaml"),
        row_of("optimize", SITES / "optimize.yaml"),
        row_of("optimize", SITES / "optimize-outage.yaml"),
        row_of("fit", SITES / "fit.yaml"),
        row_of("sweep", SITES / "sweep.yaml"),
        row_of("size", ROOT / "examples" / "two-lines.yaml"),
        Row("solar yield", "solar", (str(SITES / "solar.yaml"), place), NO_SLOWER),
        Row("whole report", "size", (str(SITES / "report.yaml"), place), WITH_RANGES),
        Row("linear flat-90", "optimize", (linear, *RENEWABLE), WITH_RANGES),
        Row("linear time-of-use", "optimize", (linear, *TIME_OF_USE), WITH_RANGES),
        Row("linear time-of-use-90", "optimize", (linear, *TIME_OF_USE, *RENEWABLE), WITH_RANGES),
        Row(
            "two-lines.yaml, --get",
            "size",
            (str(ROOT / "examples" / "two-lines.yaml"), COST),
            NO_SLOWER,
        ),
        Row("whole site, --get", "size", (str(SITES / "report.yaml"), place, COST), NO_SLOWER),
        Row("linear flat-90, --get", "optimize", (linear, *RENEWABLE, SUPPLY_COST), NO_SLOWER),
    ]


def build_release(folder: Path) -> Path:
    print(f"Building {RELEASE} ...", file=sys.stderr)
    archive, build = folder / "release.tar", folder / "build"
    steps: list[list[str | Path]] = [
        ["git", "-C", ROOT, "archive", "-o", archive, RELEASE],
        ["tar", "-xf", archive, "-C", folder],
        ["cmake", "-S", folder, "-B", build, "-GNinja", "-DCMAKE_BUILD_TYPE=Release"],
        ["cmake", "--build", build, "--target", "tools"],
    ]
    for step in steps:
        subprocess.run(step, check=True, stdout=subprocess.DEVNULL)
    return build / "bin"


def processor_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def seconds(bin_dir: Path, row: Row, by_processor: bool) -> float:
    clock = processor_seconds if by_processor else time.perf_counter
    command = [str(bin_dir / f"gpufarm-{row.tool}"), *row.arguments]
    start = clock()
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    spent = clock() - start
    # A check that fails has done all its work; a refusal or a search without an answer has not.
    if done.returncode not in ((0, 1) if row.tool == "check" else (0,)):
        sys.exit(f"{' '.join(command)} exited {done.returncode}:\n{done.stderr}")
    return spent


def meets_target(row: Row, release: Path, ours: Path, runs: int, by_processor: bool) -> bool:
    old: list[float] = []
    new: list[float] = []
    while len(old) < runs or (sum(old) < QUICK_S and len(old) < MOST_RUNS):
        old.append(seconds(release, row, by_processor))
        new.append(seconds(ours, row, by_processor))
    ratio = min(old) / min(new)
    print(
        f"{row.label:32}{1000 * min(old):12,.1f}{1000 * min(new):12,.1f}{ratio:8.2f}"
        f"{row.target:8.2f}  {'met' if ratio >= row.target else 'MISSED'}",
        flush=True,
    )
    return ratio >= row.target


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bin_dir", type=Path)
    parser.add_argument("--release", type=Path, metavar="BIN_DIR", help="if it is built already")
    parser.add_argument("--weather", type=Path, help="a file for the solar yield and the report")
    parser.add_argument("--runs", type=int, default=3, help="of each build; quick rows take more")
    parser.add_argument("--only", default="", metavar="TEXT", help="the rows with this in the name")
    parser.add_argument("--cpu", action="store_true", help="go by CPU time, on a busy machine")
    for tool in TARGETS:
        parser.add_argument(
            f"--{tool}",
            type=Path,
            nargs="+",
            action="extend",
            default=[],
            metavar="SITE",
            help=f"time gpufarm-{tool} on these, in place of the usual rows",
        )
    return parser.parse_args()


def main() -> int:
    args = read_arguments()
    rows = [row_of(tool, site) for tool in TARGETS for site in getattr(args, tool)]
    rows = [row for row in rows or usual_rows(args.weather) if args.only in row.label]
    if not rows:
        sys.exit(f"no row has '{args.only}' in its name")
    with tempfile.TemporaryDirectory() as folder:
        release = args.release or build_release(Path(folder))
        print(f"{'work':32}{'release ms':>12}{'ours ms':>12}{'faster':>8}{'target':>8}")
        met = [meets_target(row, release, args.bin_dir, args.runs, args.cpu) for row in rows]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
