"""Gives every contender its turns on one clip."""

import gc
import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.scrubbing import operations
from benchmarks.scrubbing.contenders import PEERS, Egolink
from benchmarks.scrubbing.media import FPS, Recipe, copies, generate
from benchmarks.scrubbing.operations import Plan, Results, Turn
from benchmarks.scrubbing.report import COLD, PREPARED, Field
from egolink_desktop.media.preparation import prepare_clip
from egolink_desktop.model.clips import Media

EVERYONE = (COLD, PREPARED, *PEERS)
# What is done, and by whom.
OPERATIONS = {
    "seek": (operations.seek, EVERYONE),
    "rested-seek": (operations.rested_seek, (PREPARED,)),
    "sharpness": (operations.sharpness, (PREPARED,)),
    "back": (operations.step_back, EVERYONE),
    "forward": (operations.step_forward, EVERYONE),
    "drag": (operations.drag, EVERYONE),
    "queue": (operations.queue, (COLD, *PEERS)),
    "playback": (operations.playback, (PREPARED,)),
    "arrival": (operations.arrival, (COLD,)),
}
LONG = ("queue", "playback", "arrival")  # these have one round


def race(
    recipe: Recipe,
    clip: Path,
    plan: Plan,
    names: list[str],
    chosen: list[str],
    scratch: Path,
    listening: bool,
) -> Field:
    field = {name: Results() for name in names}
    prepared = str(scratch / "prepared")
    others = copies(clip, scratch / recipe.name, plan.queue) if set(chosen) & set(LONG) else []
    ten_seconds = replace(recipe, name=f"{recipe.name}-short", frames=min(recipe.frames, 10 * FPS))
    wanted = "arrival" in chosen and COLD in names
    short = (
        copies(generate(ten_seconds, clip.parent), scratch / ten_seconds.name, plan.arrivals + 1)
        if wanted
        else []
    )
    if PREPARED in names:
        os.environ["XDG_CACHE_HOME"] = prepared
        player = Egolink()
        prepare_clip(Media((clip,)), player.room)
        player.close()

    def take_turn(name: str, operation: str, number: int, results: Results) -> None:
        os.environ["XDG_CACHE_HOME"] = prepared if name == PREPARED else tempfile.mkdtemp(dir=scratch)
        gc.collect()  # the last contender's remains are not this one's cost
        turn = Turn(PEERS.get(name, Egolink)(), results, recipe, plan, number, others, short, listening)
        try:
            turn.rest()
            turn.heart.reset()
            turn.open(clip)
            if operation:
                OPERATIONS[operation][0](turn)
            if turn.ours:
                stall = 1000 * turn.heart.longest_stall
                results.stalls[operation] = max(stall, results.stalls.get(operation, 0))
        finally:
            turn.player.close()

    for name in names:  # untimed, to load each one's libraries
        take_turn(name, "", 0, Results())
    for number in range(plan.rounds):
        print(f"{recipe.name}: round {number + 1} of {plan.rounds}", file=sys.stderr)
        for place, operation in enumerate(chosen):
            first = (number + place) % len(names)
            for name in names[first:] + names[:first]:
                if name in OPERATIONS[operation][1] and not (number and operation in LONG):
                    take_turn(name, operation, number, field[name])
    return field
