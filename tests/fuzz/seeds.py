"""Writes the fuzzers' first inputs under corpus/, and the whole files that they splice into."""
import datetime
import json
import math
import pathlib
import sys

ROOT = pathlib.Path(__file__).resolve().parents[2]
HOURS = [datetime.datetime(2025, 1, 1) + datetime.timedelta(hours=h) for h in range(8760)]


def write(path, content):
    path = pathlib.Path(sys.argv[1], path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content, encoding="utf-8")


def whole(reader, name, head, row):
    text = head + "".join(row(t) + "\n" for t in HOURS)
    write(f"whole/{reader}/{name}", text)
    write(f"corpus/{reader}/{name}", text[:1500])
    write(f"corpus/{reader}/splice-{name}", f"@{name[0]}\x01\x01\x01\x00")


def sun(t):
    return round(max(0, 700 * math.cos((t.hour - 11.5) * math.pi / 12)))


whole(
    "weather",
    "1.epw",
    "LOCATION,Town,-,-,-,0,5,0,0,10\n"
    + "COMMENTS,\n" * 6
    + "DATA PERIODS,1,1,Data,Sunday,1/1,12/31\n",
    lambda t: f"2025,{t.month},{t.day},{t.hour + 1},0,?,{20 + t.hour % 7},12,55,101000,0,0,300,"
    f"{sun(t)},{sun(t) // 2},{sun(t) // 2},0,0,0,0,90,{t.day % 9}" + ",0" * 13,
)
whole(
    "weather",
    "2.csv",
    "Source,Latitude,Longitude,Time Zone,Elevation\nNSRDB,5,0,0,10\n"
    "Year,Month,Day,Hour,Minute,GHI,Temperature,Wind Speed\n",
    lambda t: f"2025,{t.month},{t.day},{t.hour},30,{sun(t)},{20 + t.hour % 7},{t.day % 9}",
)
whole(
    "weather",
    "3.csv",
    "latitude,longitude,elevation,utc_offset_seconds,timezone\n5,0,NaN,3600,Europe/London\n\n"
    "time,temperature_2m (°F),windspeed_100m (mp/h),shortwave_radiation (W/m²)\n",
    lambda t: f"{t:%Y-%m-%dT%H:%M},{60 + t.hour % 7},{t.day % 9},{sun(t)}",
)
whole(
    "weather",
    "4.csv",
    "-BEGIN HEADER-\nDates (month/day/year): 01/01/2025 through 12/31/2025 in LST\n"
    "Location: Latitude 5 Longitude 0\nElevation from MERRA-2: region = 10 meters\n"
    "ALLSKY_SFC_SW_DWN Irradiance (MJ/hr)\n-END HEADER-\n"
    "YEAR,MO,DY,HR,T2M,QV2M,PS,WS50M,ALLSKY_SFC_SW_DWN\n",
    lambda t: f"2025,{t.month},{t.day},{t.hour},20,8,101,{t.day % 9},{sun(t) * 0.0036:.2f}",
)
for name, count in (("whole/weather/5.json", len(HOURS)), ("corpus/weather/5.json", 4)):
    place = {"latitude": 5, "longitude": 0, "utc_offset_seconds": 0}
    units = {"time": "unixtime", "temperature_2m": "°C"}
    hourly = {"time": [1735689600 + 3600 * h for h in range(count)], "temperature_2m": [9] * count}
    write(name, json.dumps({**place, "hourly_units": units, "hourly": hourly}))
write("corpus/weather/splice-5.json", "@5\x01\x01\x01\x00")
whole("series", "1.csv", "time,load (kW)\n", lambda t: f"{t:%Y-%m-%dT%H:%M}+01:00,{100 + t.hour}")
whole(
    "series",
    "2.csv",
    "Meter 7\n\nDatum;Zeit;kWh\n",
    lambda t: f"{t:%d.%m.%Y;%H:%M};{100 + t.day},5",
)
whole("series", "3.csv", "kW\n", lambda t: f"{100 + t.hour}")
whole(
    "series",
    "4.csv",
    '# {"params": {"lon": "8.7", "capacity": "2"}}\n'
    "# time in UTC\nMTU (CET/CEST),Area,Load,Status\n",
    lambda t: f"{t:%d/%m/%Y %H:%M} - {t:%d/%m/%Y %H}:59,BZN|FI,"
    f"{'1.2 MW' if t.hour % 2 else '900 kW'},{'invalid' if t.day == 2 else 'valid'}",
)
whole(
    "series",
    "5.csv",
    "Delivery Date,Delivery Hour,Delivery Interval,Area,kW\n",
    lambda t: "\n".join(f"{t:%m/%d/%Y},{t.hour + 1},{n},A,{100 + t.day}" for n in (1, 2)),
)
whole("series", "6.csv", "Date,Hours,Area,kWh\n", lambda t: f"{t:%d-%m-%Y,%H} - {t.hour + 1},A,7")
write(
    "corpus/series/day-a-row.csv",
    "Date,Area,Unit,"
    + ",".join(f"HE {hour}" for hour in range(1, 26))
    + "".join(f"\n2025-11-0{day},A,kWh" + ",5" * (24 + (day == 2)) for day in range(1, 5)),
)

schedule = [[0] * 12 + [1] * 12] * 12
tariff = json.dumps(
    {
        "items": [
            {
                "energyratestructure": [
                    [{"rate": 0.1, "max": 900, "unit": "kWh"}, {"rate": 0.08, "adj": 0.01}],
                    [{"rate": 0.2, "sell": 0.03}],
                ],
                "energyweekdayschedule": schedule,
                "energyweekendschedule": schedule,
                "demandratestructure": [[{"rate": 0}], [{"rate": 9}]],
                "demandweekdayschedule": schedule,
                "demandweekendschedule": schedule,
                "flatdemandstructure": [[{"rate": 5}]],
                "flatdemandmonths": [0] * 12,
                "fixedchargefirstmeter": 30,
                "fixedchargeunits": "$/month",
                "mincharge": 100,
                "minchargeunits": "$/month",
                "lookbackpercent": 0.7,
                "lookbackrange": 6,
            }
        ]
    },
    separators=(",", ":"),
)
write("whole/tariff/1.json", tariff)
write("corpus/tariff/1.json", tariff)
write("corpus/tariff/2.json", json.dumps({"urdb_response": tariff}))
blocks = [
    {"max": 200, "unit": "kWh/kW"},
    {"rate": 0.1, "max": 3000, "unit": "kWh"},
    {"rate": 0.08, "unit": "kWh"},
    {"rate": 0.03, "max": 400, "unit": "kWh/kW"},
    {"rate": 0.02},
]
bulk = {"_id": {"$oid": "a1"}, "serviceType": "Delivery", "demandWindow": 15}
write(
    "corpus/tariff/3.json", json.dumps([{**bulk, "energyRateStrux": [{"energyRateTiers": blocks}]}])
)

model = json.dumps(
    {
        "text_config": {
            "model_type": "qwen3_moe",
            "num_hidden_layers": 2,
            "hidden_size": 2048,
            "num_attention_heads": 32,
            "num_key_value_heads": 4,
            "vocab_size": 151936,
            "intermediate_size": 6144,
            "num_experts": 128,
            "num_experts_per_tok": 8,
            "decoder_sparse_step": 1,
            "mlp_only_layers": [0],
            "kv_lora_rank": 0,
            "sliding_window": 128,
            "layer_types": ["sliding_attention", "full_attention"],
        },
        "tie_word_embeddings": True,
        "quantization_config": {"quant_method": "mxfp4"},
    }
)
write("whole/model/1.json", model)
write("corpus/model/1.json", model)

QUERY = (
    "timestamp, index, name, temperature.gpu, power.draw [W], power.limit [W], clocks.sm [MHz], "
    "clocks_event_reasons.active, utilization.gpu [%]\n"
)
logs = {
    "1.csv": QUERY
    + "".join(
        f"2026/03/02 10:{m:02}:00.00{g}, {g}, NVIDIA H100, {30 + m // 8 * 10 + g * g * 3}, "
        f"{100 + m // 8 * 140}.50 W, 700.00 W, {1980 - 200 * g} MHz, "
        f"0x{g // 2 * 32:016X}, {m * 2} %\n"
        for m in range(40)
        for g in range(3)
    ),
    "2.csv": "".join(
        f"2026/03/02 10:00:{s:02}.0{g}0, 60, [N/A]\n" for s in range(9) for g in range(2)
    ),
    "3.csv": "Time;host;rack;uuid;temperature.gpu;power.draw\r\n"
    + "".join(
        f'02.03.2026 10:00;n{i // 2};r{i // 4};"GPU-{i}";{82 - 3 * i};650,5\r\n' for i in range(10)
    ),
    "4.csv": "a: index, clocks_throttle_reasons.hw_slowdown, temperature.memory, "
    "clocks_event_reasons_counters.sw_thermal_slowdown [us]\na: 0, Active, 93, 5 us\n",
    "5.txt": "#Entity TMPTR POWER TOTEC GRACT DVCCTR SMCLK\nID C W mJ\n"
    + "".join(
        f"GPU {i % 2} 45 257.430 {108702777 + i * 9000} 0.998 {i % 3 * 64} 1980\n" for i in range(8)
    ),
    "6.prom": "".join(
        f"{1772445600 + 30 * s}\n# TYPE\n"
        + "".join(
            f'DCGM_FI_DEV_{name}{{gpu="{g}",UUID="GPU-{g}",Hostname="n",pod="a\\"b"}} {value}\n'
            for name, value in (("GPU_TEMP", 70), ("POWER_USAGE", "6e2"), ("THERMAL_VIOLATION", s))
            for g in range(2)
        )
        for s in range(2)
    ),
    "7.prom": "".join(
        f"{1772445600 + 90 * s}\n"
        + "".join(
            f'DCGM_FI_{name}{{gpu="0",UUID="GPU-{g}",hostname="{"ab"[s]}",GPU_I_ID="{g}",'
            f'GPU_I_PROFILE="3g.40gb"}} 1\n'
            for name in (
                "DEV_GPU_UTIL_RATIO",
                "PROF_GR_ENGINE_ACTIVE",
                "DEV_GPU_ENERGY_JOULES_TOTAL",
            )
            for g in range(2)
        )
        for s in range(2)
    ),
    "8.json": '{"status":"success","data":{"resultType":"matrix","result":['
    + ",".join(
        f'{{"metric":{{"__name__":"DCGM_FI_DEV_{name}","gpu":"0","instance":"localhost:9400",'
        f'"UUID":"GPU-5b4e07f6-3a86-4340-039d-25f2a83cdc4{g}"}},'
        '"values":[[1772445600,"60"],[1772445630.5,"NaN"],[1772445720,"60"]]}'
        for name in ("BOARD_POWER_WATTS", "GPU_ENERGY_JOULES_TOTAL", "GPU_UTIL_RATIO")
        for g in range(2)
    )
    + "]}}",
    "9.json": '[{"metric":{"__name__":"DCGM_FI_DEV_GPU_TEMP","gpu":"0"},"value":[1,"70"]}]\n'
    '{"status":"error","errorType":"timeout","error":"slow","warnings":["a"]}',
}
for name, text in logs.items():
    write(f"whole/telemetry/{name}", text)
    write(f"corpus/telemetry/{name}", text[:1500])
    write(f"corpus/telemetry/splice-{name}", f"@{name[0]}\x01\x01\x01\x00")

for example in ROOT.glob("examples/*.yaml"):
    lines = example.read_text(encoding="utf-8").splitlines(keepends=True)
    write(f"corpus/site/{example.name}", "".join(line for line in lines if line[0] != "#"))
write(
    "corpus/site/gate.yaml",
    "it: &a {power: 1 MW}\ncooling: {pue: 1}\nrequire: {cooling.pue: {max: 1.2, basis: modelled}}\n"
    "waive: {requirement: {reason: a, until: 2030-01-01}}\nbuildout: [{year: 2, set: {it: *a}}]\n",
)

for i, text in enumerate(["1,500 kW", "-$0.05 per kWh", "95 °F", "1.2e3 million USD", "80 %"]):
    write(f"corpus/quantity/{i}", chr(6 + 13 * i) + text)
