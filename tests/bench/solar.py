#!/usr/bin/env python3
"""Compare gpufarm-solar with pvlib, for accuracy and for speed.

    solar.py BIN_DIR WEATHER PYTHON

WEATHER is an hourly EPW or TMY3 file, and PYTHON an interpreter that has pvlib, such as that from
`micromamba create -p ./peer -c conda-forge pvlib`. Use a Release build. Each is timed as a whole
process, from start to exit. Exits with 1 if a yield is 0.5% off or gpufarm is not 100 times faster.
"""
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

ARRAYS = [
    ("fixed", 25, 180),
    ("fixed", 60, 270),
    ("fixed", 90, 90),
    ("single-axis", 0, 180),
    ("single-axis", 20, 180),
    ("two-axis", 0, 180),
]
MOST_DIFFERENCE = 0.005
LEAST_SPEEDUP = 100


def ours(bin_dir, weather, array):
    tracking, tilt, azimuth = array
    settings = [
        f"location.weather={weather}",
        "it.power=1MW",
        "cooling.pue=1",
        "solar.capacity=1kW",
        f"solar.tracking={tracking}",
        f"solar.tilt={tilt}",
        f"solar.azimuth={azimuth}",
    ]
    return [str(Path(bin_dir, "gpufarm-solar")), *(f"--set={each}" for each in settings)]


def theirs(python, weather, arrays):
    script = Path(__file__).with_name("pvlib_yield.py")
    return [python, str(script), weather, *(",".join(map(str, array)) for array in arrays)]


def output(command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def processor_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def timed(command, runs):
    """Median seconds on the clock, and of processor time, which a busy machine disturbs less."""
    clock, processor = [], []
    for _ in range(runs):
        start, used = time.perf_counter(), processor_seconds()
        output(command)
        clock.append(time.perf_counter() - start)
        processor.append(processor_seconds() - used)
    return statistics.median(clock), statistics.median(processor)


def compare_yields(bin_dir, weather, python):
    print(f"{'array':24}{'gpufarm kWh':>12}{'pvlib kWh':>12}{'difference':>12}")
    worst = 0
    for array, line in zip(ARRAYS, output(theirs(python, weather, ARRAYS)).split()):
        peer = float(line)
        own = float(output([*ours(bin_dir, weather, array), "--get", "solar.annual_kwh"]))
        worst = max(worst, abs(own / peer - 1))
        print(f"{' '.join(map(str, array)):24}{own:12.1f}{peer:12.1f}{own / peer - 1:+12.2%}")
    return worst


def compare_speeds(bin_dir, weather, python):
    own = timed(ours(bin_dir, weather, ARRAYS[0]), 51)
    peer = timed(theirs(python, weather, ARRAYS[:1]), 5)
    inside_s = statistics.median(
        float(output(theirs(python, weather, ARRAYS[:1])).split()[-1]) for _ in range(5)
    )
    print(
        f"\n{inside_s / own[0]:.1f} times faster than pvlib's {1000 * inside_s:.0f} ms, "
        "leaving out Python's start-up"
    )
    print(f"\n{'whole process':24}{'gpufarm ms':>12}{'pvlib ms':>12}{'ratio':>12}")
    for name, own_s, peer_s in zip(("clock", "processor"), own, peer):
        print(f"{name:24}{1000 * own_s:12.1f}{1000 * peer_s:12.0f}{peer_s / own_s:12.0f}")
    return peer[0] / own[0]


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    difference = compare_yields(*sys.argv[1:])
    speedup = compare_speeds(*sys.argv[1:])
    sys.exit(difference > MOST_DIFFERENCE or speedup < LEAST_SPEEDUP)
