"""Times `score` and `report` beside an earlier release, on the study that its own size benchmark makes."""

import argparse
import io
import json
import math
import os
import shutil
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
FORMAT_1 = "45cba70"
MAKE_STUDY = """
import pathlib, sys
from benchmarks.size import measure
measure(pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2]) if sys.argv[2] else None, float(sys.argv[3]), 1)
"""


def python_in(checkout, *arguments):
    """Seconds for the whole process, and what it printed."""
    settings = os.environ | {"PYTHONPATH": str(checkout), "QT_QPA_PLATFORM": "offscreen"}
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, *map(str, arguments)], cwd=checkout, env=settings, stdout=subprocess.PIPE, check=True
    )
    return time.perf_counter() - start, done.stdout


def numbers(printed):
    return [
        value
        for each in json.loads(printed)["results"]
        for value in (each["n"], each["score"], *each["ci95"])
    ]


def measure(folder, options):
    release, made = folder / "release", folder / "made"
    if not made.exists():
        archive = subprocess.run(
            ["git", "archive", options.release], cwd=ROOT, capture_output=True, check=True
        )
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(release, filter="data")
        made.mkdir()
        python_in(
            release, "-c", MAKE_STUDY, made, options.kit.resolve() if options.kit else "", options.scale
        )
    studies = {release: made / "size.egolink", ROOT: shutil.copy(made / "size.egolink", made / "now.egolink")}
    python_in(ROOT, "-m", "egolink_desktop", "history", studies[ROOT])  # which migrates it
    for side in studies:  # as installing them would
        python_in(side, "-m", "compileall", "-q", "egolink_desktop")
    print("| Command | The release | Now | Share |\n|---|---|---|---|")
    for command, last in (("score", "--json"), ("report", made / "report.html")):
        runs = [
            [
                python_in(side, "-m", "egolink_desktop", command, study, last)
                for side, study in studies.items()
            ]
            for _ in range(options.runs)
        ]
        if command == "score":
            pairs = zip(*(numbers(printed) for _, printed in runs[0]), strict=True)
            if not all(math.isclose(*pair) for pair in pairs):
                sys.exit("The two give different scores.")
        then, now = (statistics.median(run[side][0] for run in runs) for side in (0, 1))
        print(f"| `{command}` | {then:.1f} s | {now:.1f} s | {now / then:.0%} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", default=FORMAT_1, help="its commit")
    parser.add_argument(
        "--kit", type=Path, help="a real EgoBench kit; by default the demo's tasks are repeated"
    )
    parser.add_argument("--scale", type=float, default=10)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument(
        "--keep", type=Path, help="a folder to leave the study in, and to take it from next time"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_CACHE_HOME"] = os.environ["XDG_STATE_HOME"] = scratch
        measure(options.keep or Path(scratch), options)


if __name__ == "__main__":
    main()
