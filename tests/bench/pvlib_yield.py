"""A year's AC energy from 1 kW of modules, by pvlib: the peer for solar.py.

    pvlib_yield.py WEATHER TRACKING,TILT,AZIMUTH...

WEATHER is an EPW or TMY3 file. Prints kWh, one array a line, with gpufarm's defaults, and
then the seconds that it took after the imports.
"""
import sys
import time

import pandas as pd
import pvlib

GROUND_COVER = 0.4
DC_AC_RATIO = 1.2
INVERTER_EFFICIENCY = 0.96
LOSSES = 0.14


def read(path):
    """The weather, indexed by the middle of each hour, and its place."""
    with open(path, encoding="latin-1") as file:
        is_epw = "LOCATION" in file.readline()
    reader = pvlib.iotools.read_epw if is_epw else pvlib.iotools.read_tmy3
    weather, place = reader(path, coerce_year=2022)
    weather.index += pd.Timedelta(minutes=30 if is_epw else -30)
    return weather, place


def orient(sun, tracking, tilt, azimuth):
    if tracking == "two-axis":
        return sun.apparent_zenith.where(sun.apparent_zenith < 90, 0), sun.azimuth
    if tracking == "single-axis":
        turned = pvlib.tracking.singleaxis(
            sun.apparent_zenith, sun.azimuth, tilt, azimuth, max_angle=45, gcr=GROUND_COVER
        )
        return turned.surface_tilt.fillna(tilt), turned.surface_azimuth.fillna(azimuth)
    return tilt, azimuth


def annual_kwh(weather, sun, tilt, azimuth):
    plane = pvlib.irradiance.get_total_irradiance(
        tilt,
        azimuth,
        sun.apparent_zenith,
        sun.azimuth,
        weather.dni,
        weather.ghi,
        weather.dhi,
        dni_extra=pvlib.irradiance.get_extra_radiation(weather.index),
        albedo=0.2,
        model="perez",
    ).fillna(0)
    incidence = pvlib.irradiance.aoi(tilt, azimuth, sun.apparent_zenith, sun.azimuth)
    through_glass = plane.poa_direct * pvlib.iam.physical(incidence) + plane.poa_diffuse
    cell = pvlib.temperature.sapm_cell(
        plane.poa_global, weather.temp_air, weather.wind_speed, -3.56, -0.075, 3
    )
    dc = pvlib.pvsystem.pvwatts_dc(through_glass, cell, 1, -0.0037) * (1 - LOSSES)
    return pvlib.inverter.pvwatts(
        dc, 1 / DC_AC_RATIO / INVERTER_EFFICIENCY, INVERTER_EFFICIENCY
    ).sum()


def main(path, *arrays):
    start = time.perf_counter()
    weather, place = read(path)
    sun = pvlib.solarposition.get_solarposition(
        weather.index, place["latitude"], place["longitude"], place["altitude"]
    )
    for array in arrays:
        tracking, tilt, azimuth = array.split(",")
        print(annual_kwh(weather, sun, *orient(sun, tracking, float(tilt), float(azimuth))))
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
