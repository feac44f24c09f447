#!/usr/bin/env python3
"""CPU time to size a training job of about 100,000 GPUs.

    job_sizing.py BIN_DIR

Exits 1 if a whole report takes more than 0.2 s.
"""
import resource
import subprocess
import sys
from pathlib import Path

TARGET_S = 0.2
SITE = """
compute: {system: dgx-h100}
workload:
  model: llama-3.1-405b
  training: {tokens: 60T, batch: 256M, deadline: 42 days}
"""
COMMANDS = (("work", "--get", "compute.gpus"), ("size",), ("work", "--full"))


def cpu_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def timed(tool, *options):
    """Return the CPU time and the output of one run."""
    program = Path(sys.argv[1], f"gpufarm-{tool}")
    before = cpu_seconds()
    done = subprocess.run(
        [program, *options, "-"], input=SITE, text=True, capture_output=True, check=True
    )
    return cpu_seconds() - before, done.stdout


def main():
    gpus = int(timed(*COMMANDS[0])[1])
    print(f"{gpus:,} GPUs")
    slowest = 0
    for command in COMMANDS:
        seconds = min(timed(*command)[0] for _ in range(5))
        slowest = max(slowest, seconds)
        print(f"gpufarm-{' '.join(command):24} {1000 * seconds:4.0f} ms")
    return 0 if gpus >= 100_000 and slowest <= TARGET_S else 1


if __name__ == "__main__":
    sys.exit(main())
