"""Times the whole `egolink evaluate` process on a Track 2 run: python benchmarks/evaluate.py KIT RUN"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path


def child_cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kit", type=Path, help="an EgoBench kit")
    parser.add_argument("run", type=Path, help="a folder of SCENARIO_MODE.json files")
    parser.add_argument("--repeats", type=int, default=7)
    given = parser.parse_args()
    command = [sys.executable, "-m", "egolink_desktop", "evaluate", given.kit, given.run, "--json"]

    # The first run is not timed: it fills the file cache and compiles the modules.
    scored = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    wall, cpu = [], []
    for _ in range(given.repeats):
        started, used = time.perf_counter(), child_cpu_seconds()
        subprocess.run(command, check=True, capture_output=True)
        wall.append(time.perf_counter() - started)
        cpu.append(child_cpu_seconds() - used)

    print(f"{len(scored['items'])} episodes, {given.repeats} runs")
    for name, seconds in (("wall", wall), ("CPU", cpu)):
        print(f"{name}: median {statistics.median(seconds):.2f} s ({min(seconds):.2f} to {max(seconds):.2f})")


if __name__ == "__main__":
    main()
