#!/usr/bin/env python3
"""Time the whole gpufarm-size report against pvlib's solar year alone.

    report_vs_pvlib.py BIN_DIR WEATHER.epw

Needs pvlib, GNU time and a Release build. Both sides are whole processes that read the same file,
and each is timed by its fastest run. Exits 1 unless gpufarm is 25 times faster, stays under 20 MB,
and agrees with pvlib on the solar year within 1 %.
"""
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SITE = """\
location: {{weather: {weather}}}
compute: {{system: dgx-h100, nodes: 128}}
solar: {{capacity: 3 MW, tilt: 25 deg, azimuth: 180 deg, dc_ac_ratio: 1.2, losses: 14%,
  inverter_efficiency: 96%, ground_cover: 0.4, albedo: 0.2}}
wind: {{capacity: 2 MW}}
battery: {{backup: 1 h, capacity: 8 MWh}}
"""
LEAST_SPEEDUP, MOST_MB = 25, 20  # half of 50, as the ranking may double a report's time


def solar_year(weather):
    """Print pvlib's kWh for the same array, and the seconds that it took after the imports."""
    import pandas as pd
    import pvlib

    start = time.perf_counter()
    data, place = pvlib.iotools.read_epw(weather, coerce_year=2021)
    data.index += pd.Timedelta("30min")
    sun = pvlib.solarposition.get_solarposition(data.index, place["latitude"], place["longitude"])
    zenith, azimuth = sun.apparent_zenith, sun.azimuth
    light = pvlib.irradiance.get_total_irradiance(
        25,
        180,
        zenith,
        azimuth,
        data.dni,
        data.ghi,
        data.dhi,
        albedo=0.2,
        model="perez",
        dni_extra=pvlib.irradiance.get_extra_radiation(data.index),
    ).fillna(0)
    glass = pvlib.iam.physical(pvlib.irradiance.aoi(25, 180, zenith, azimuth))
    cell = pvlib.temperature.sapm_cell(
        light.poa_global, data.temp_air, data.wind_speed, -3.56, -0.075, 3
    )
    dc = 0.86 * pvlib.pvsystem.pvwatts_dc(
        light.poa_direct * glass + light.poa_diffuse, cell, 3000, -0.0037
    )
    print(pvlib.inverter.pvwatts(dc, 3000 / 1.2 / 0.96, 0.96).sum(), time.perf_counter() - start)


def output_of(command):
    return subprocess.run(command, check=True, capture_output=True, text=True)


def measure(command, runs):
    """Return the fastest run's seconds, the peak memory in MB, and the output."""
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        output_of(command)
        seconds.append(time.perf_counter() - start)
    # Python's own count would include the memory that its child had before exec.
    done = output_of(["time", "-f", "%M", *command])
    return min(seconds), int(done.stderr.split()[-1]) / 1024, done.stdout


def main(bin_dir, weather):
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder, "site.yaml")
        site.write_text(SITE.format(weather=json.dumps(str(Path(weather).resolve()))))
        size = [str(Path(bin_dir, "gpufarm-size")), str(site)]
        our_s, our_mb, _ = measure(size, 40)
        our_kwh = float(output_of([*size, "--get", "solar.annual_kwh"]).stdout)
    peer_s, peer_mb, said = measure([sys.executable, __file__, "--pvlib", weather], 4)
    peer_kwh, inside_s = map(float, said.split())

    print(
        f"gpufarm-size, whole report  {1000 * our_s:7.1f} ms {our_mb:6.1f} MB {our_kwh:12,.0f} kWh"
    )
    print(
        f"pvlib, solar year alone     {1000 * peer_s:7.1f} ms {peer_mb:6.1f} MB "
        f"{peer_kwh:12,.0f} kWh"
    )
    print(
        f"{inside_s / our_s:.1f} times faster, leaving out Python's start-up; "
        f"{peer_s / our_s:.0f} times with it"
    )
    return (
        peer_s >= LEAST_SPEEDUP * our_s and our_mb < MOST_MB and abs(our_kwh / peer_kwh - 1) < 0.01
    )


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    if sys.argv[1] == "--pvlib":
        solar_year(sys.argv[2])
    else:
        sys.exit(not main(*sys.argv[1:]))
