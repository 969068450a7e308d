"""Times scrubbing in our player, beside mpv, QMediaPlayer and OpenCV, and checks every frame shown."""

import argparse
import os
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QLoggingCategory, QSettings
from PySide6.QtWidgets import QApplication

from benchmarks.scrubbing.contenders import PEERS
from benchmarks.scrubbing.media import FULL, TINY, generate
from benchmarks.scrubbing.operations import Plan
from benchmarks.scrubbing.race import LONG, OPERATIONS, race
from benchmarks.scrubbing.report import COLD, PREPARED, print_clip, print_method, print_targets
from benchmarks.scrubbing.sound import private_server
from egolink_desktop.ui.theme import apply_theme

MEDIA = Path(__file__).resolve().parents[2] / "build" / "bench-media"
CONTENDERS = {
    "egolink": [COLD, PREPARED],
    "cold": [COLD],
    "prepared": [PREPARED],
    "mpv": ["mpv"],
    "qt": ["QMediaPlayer"],
    "opencv": ["OpenCV"],
}
# Only the first clip gets the long operations.
PLANS = {
    "1080p-250": Plan(),
    "1080p-30": Plan(rounds=3, seeks=10, steps_back=30),
    "4k-60": Plan(rounds=3, steps_back=20, peer_steps_back=2, steps_forward=15),
    "tiny": Plan(
        rounds=1,
        seeks=3,
        rested_seeks=3,
        steps_back=10,
        steps_forward=3,
        queue=2,
        pause=0.01,
        key_period=0.005,
        sweep=0.15,
        dwell=0.05,
        playing=0.5,
        arrivals=1,
        stay=1.0,
    ),
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scrubbing", description=__doc__)
    clips = [recipe.name for recipe in FULL]
    parser.add_argument("--clips", nargs="+", choices=clips, default=clips)
    parser.add_argument("--only", nargs="+", choices=CONTENDERS, help="the contenders")
    parser.add_argument("--operations", nargs="+", choices=OPERATIONS, default=list(OPERATIONS))
    parser.add_argument("--rounds", type=int, choices=range(1, 6), help="turns at each operation")
    parser.add_argument("--quick", action="store_true", help="a tiny clip, without mpv or a display")
    return parser.parse_args()


def main() -> None:
    given = arguments()
    if not given.quick and sys.platform == "linux" and not os.environ.get("DISPLAY"):
        again = [sys.executable, "-m", "benchmarks.scrubbing", *sys.argv[1:]]
        os.execvp("xvfb-run", ["xvfb-run", "-a", "-s", "-screen 0 1366x768x24", *again])
    if given.quick or sys.platform == "linux":  # mpv can be embedded only in an X window
        os.environ["QT_QPA_PLATFORM"] = "offscreen" if given.quick else "xcb"
    only = given.only or [key for key in CONTENDERS if not (given.quick and key == "mpv")]
    names = list(dict.fromkeys(name for key in only for name in CONTENDERS[key]))
    recipes = [TINY] if given.quick else [recipe for recipe in FULL if recipe.name in given.clips]

    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder = scratch if given.quick else MEDIA
        for recipe in recipes:
            if not recipe.path(folder).exists():
                print(f"Generating {recipe.path(folder)}", file=sys.stderr)
        clips = {recipe: generate(recipe, folder) for recipe in recipes}
        listening = not given.quick and stack.enter_context(private_server(scratch))
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(scratch))
        QLoggingCategory.setFilterRules("qt.multimedia.*=false")  # it describes every file that it opens
        apply_theme(QApplication([]), "dark")
        print_method(PLANS[recipes[0].name])
        if not listening:
            print("- The sound's offset is not measured: that needs a full run, `pulseaudio` and `parec`.")
        wrong, fields = 0, {}
        for recipe, clip in clips.items():
            plan = PLANS[recipe.name]
            plan = replace(plan, rounds=given.rounds or plan.rounds)
            chosen = [each for each in given.operations if recipe == recipes[0] or each not in LONG]
            field = race(recipe, clip, plan, names, chosen, scratch, listening)
            title = f"{recipe.size[0]}x{recipe.size[1]}, keyframes {recipe.keyframes} apart"
            print_clip(title, field)
            fields[recipe.name] = field
            wrong += sum(results.wrong.total() for name, results in field.items() if name not in PEERS)
        print_targets(fields)
    if wrong:
        raise SystemExit(f"Our player showed {wrong} wrong frames.")


if __name__ == "__main__":
    main()
