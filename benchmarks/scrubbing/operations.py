"""What a contender does in one turn. Times are kept in milliseconds."""

import os
import random
from collections import Counter, defaultdict
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from time import perf_counter

import cv2
import numpy as np
from PySide6.QtCore import QEvent

from benchmarks.scrubbing.contenders import Contender, Egolink
from benchmarks.scrubbing.media import BEEP_AT, FPS, Recipe
from benchmarks.scrubbing.sound import Listener
from benchmarks.scrubbing.waiting import Heartbeat
from egolink_desktop.media.source import open_source
from egolink_desktop.model.clips import Media

POINTER_RATE = 60  # moves a second


@dataclass(frozen=True)
class Plan:
    """How much is done in a turn. Pauses and durations are in seconds."""

    rounds: int = 3
    seeks: int = 4
    rested_seeks: int = 10
    steps_back: int = 84
    peer_steps_back: int = 3
    steps_forward: int = 30
    queue: int = 6
    pause: float = 0.1
    key_period: float = 1 / 30
    sweep: float = 1.0
    dwell: float = 1.5
    playing: float = 10.0
    arrivals: int = 20
    stay: float = 20.0


@dataclass
class Results:
    """One contender's, on one clip."""

    samples: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    stalls: dict[str, float] = field(default_factory=dict)
    checked: int = 0
    wrong: Counter[str] = field(default_factory=Counter)


@dataclass
class Turn:
    player: Contender
    results: Results
    recipe: Recipe
    plan: Plan
    round: int
    others: list[Path]  # copies of the clip that no cache has seen
    short: list[Path]  # the same, of ten seconds
    listening: bool
    heart: Heartbeat = field(default_factory=Heartbeat)

    @property
    def ours(self) -> bool:
        return isinstance(self.player, Egolink)

    def time(self, name: str, frame: int, order, *arguments) -> None:
        """Gives one order and waits for its picture. A wrong or missing picture is counted, not timed."""
        shown, since = self.player.shown, len(self.player.shown)

        def answers():
            return [each for each in shown[since:] if each.claimed in (None, frame)]

        began = perf_counter()
        order(*arguments)
        came = self.heart.wait_for(lambda: any(each.sharp for each in answers()))
        if self.check(name, came and all(each.number == frame for each in answers())):
            at = next(each.at for each in answers() if each.sharp)
            self.results.samples[name].append(1000 * (at - began))

    def check(self, name: str, right: bool) -> bool:
        self.results.checked += 1
        if not right:
            self.results.wrong[name] += 1
        return right

    def rest(self) -> None:
        self.heart.pause(self.plan.pause)

    def open(self, clip: Path) -> None:
        self.time("first frame", 0, self.player.open, clip)
        self.rest()

    def go_to(self, frame: int) -> None:
        self.time("positioning", frame, self.player.seek, frame)
        self.rest()

    def targets(self, count: int) -> list[int]:
        """This round's share of seeded frames, which together cover the clip evenly."""
        chance, rounds = random.Random(count), self.plan.rounds
        edges = np.linspace(1, self.recipe.frames, count * rounds + 1).astype(int).tolist()
        frames = [chance.randrange(low, high) for low, high in pairwise(edges)]
        chance.shuffle(frames)
        return frames[self.round :: rounds]

    def start_of_steps(self) -> int:
        """Rounds start at evenly spread distances from a keyframe, since a peer's cost grows with it."""
        distance = self.recipe.keyframes
        keyframe = self.recipe.frames // 2 // distance * distance
        return keyframe + int(distance * (self.round + 0.5) / self.plan.rounds)


def seek(turn: Turn) -> None:
    for frame in turn.targets(turn.plan.seeks):
        turn.time("seek", frame, turn.player.seek, frame)
        turn.rest()


def rested_seek(turn: Turn) -> None:
    """After a rest the original is being decoded, on every core, when the next seek comes."""
    for frame in turn.targets(turn.plan.rested_seeks):
        turn.time("rested seek", frame, turn.player.seek, frame)
        turn.heart.pause(3 * turn.plan.pause)


def sharpness(turn: Turn) -> None:
    """What is on the screen, against the original as OpenCV scales it."""
    shown = {}
    for frame in turn.targets(turn.plan.rested_seeks):
        turn.time("positioning", frame, turn.player.seek, frame)
        shown[frame] = turn.player.pixels()
    media = turn.player.panel.media
    turn.player.panel.clear()
    with closing(open_source(media)) as source:
        for frame, pixels in shown.items():
            original = next(each for number, each in source.frames_towards(frame, frame) if number == frame)
            scaled = cv2.resize(
                original.pixels("bgra")[..., :3], pixels.shape[1::-1], interpolation=cv2.INTER_AREA
            )
            turn.results.samples["sharpness"].append(cv2.PSNR(pixels, scaled))


def step_back(turn: Turn) -> None:
    start = turn.start_of_steps()
    turn.go_to(start)
    steps = turn.plan.steps_back if turn.ours else turn.plan.peer_steps_back
    if turn.ours and turn.round == 0:  # across a keyframe, however few the rounds
        steps = max(steps, start % turn.recipe.keyframes + 10)
    for frame in reversed(range(max(0, start - steps), start)):
        repeat = perf_counter() + turn.plan.key_period
        turn.time("step back", frame, turn.player.step, -1, frame)
        turn.heart.pause_until(repeat)


def step_forward(turn: Turn) -> None:
    start = turn.start_of_steps()
    turn.go_to(start)
    enough = perf_counter() + 1.5 * turn.plan.steps_forward / FPS
    for frame in range(start + 1, min(start + 1 + turn.plan.steps_forward, turn.recipe.frames)):
        repeat = perf_counter() + turn.plan.key_period
        turn.time("step forward", frame, turn.player.step, 1, frame)
        turn.heart.pause_until(repeat)
        if not turn.ours and perf_counter() > enough:
            break


def drag(turn: Turn) -> None:
    turn.go_to(1)  # the first frame can be up before the time bar knows the clip's length
    moves = round(turn.plan.sweep * POINTER_RATE)
    path = np.linspace(0, turn.recipe.frames - 1, moves + 1).astype(int).tolist()
    sweep = _sweep_with_mouse if turn.ours else _sweep_with_seeks
    for name, frames in (("drag forwards", path[1:]), ("drag backwards", path[-2::-1])):
        since, began = len(turn.player.shown), perf_counter()
        sweep(turn, frames, began)
        took = perf_counter() - began
        shown = turn.player.shown[since:]
        exact = {each.number for each in shown if not each.approximate} & set(frames)
        nearby = {each.number for each in shown if each.approximate} - exact
        turn.results.samples[f"{name}, exact"].append(len(exact) / took)
        turn.results.samples[name].append((len(exact) + len(nearby)) / took)


def _sweep_with_mouse(turn: Turn, frames: list[int], began: float) -> None:
    """The pointer waits for nobody: moves that a stall has overrun are merged, as a window system does."""
    player, since = turn.player, len(turn.player.shown)
    kind, move = QEvent.Type.MouseButtonPress, 0
    while move < len(frames):
        player.point_at(frames[move], kind)
        turn.heart.pause_until(began + (move + 1) / POINTER_RATE)
        kind, move = QEvent.Type.MouseMove, max(move + 1, int((perf_counter() - began) * POINTER_RATE))
    player.point_at(frames[-1], QEvent.Type.MouseButtonRelease)
    for each in player.shown[since:]:
        turn.check("drag", each.number == each.claimed)


def _sweep_with_seeks(turn: Turn, frames: list[int], began: float) -> None:
    """A peer may finish each picture before it is sent to where the pointer is by then: its best case."""
    while (move := int((perf_counter() - began) * POINTER_RATE)) < len(frames):
        if frames[move] != turn.player.shown[-1].number:  # the pointer has turned round on this frame
            turn.time("drag", frames[move], turn.player.seek, frames[move])
        turn.heart.pause_until(began + (move + 1) / POINTER_RATE)


def queue(turn: Turn) -> None:
    for place, clip in enumerate(turn.others):
        if turn.ours:
            turn.player.prepare(turn.others[place:])
        turn.go_to(5)  # so that the last clip's picture cannot pass for the next one's
        if turn.ours:  # no peer can be told what comes next
            turn.heart.pause(turn.plan.dwell)
        turn.time("next item", 0, turn.player.open, clip)


def arrival(turn: Turn) -> None:
    """A queue of cold clips. Each is played through once, and then sought in once a second."""
    player, panel, chance, ready = turn.player, turn.player.panel, random.Random(0), [frozenset()]
    panel.ready_changed.connect(ready.append)
    for place, clip in enumerate(turn.short):
        if place:  # the first is open before anything can be prepared
            turn.results.samples["ready"].append(100 * (Media((clip,)) in ready[-1]))
            if place == len(turn.short) - 1:
                return
        leaving = perf_counter() + turn.plan.stay
        player.open(clip)
        player.prepare(turn.short[place + 1 :])
        panel.play()
        turn.heart.pause(turn.plan.stay / 2)
        panel.pause()
        while perf_counter() < leaving:
            panel.seek(chance.uniform(0, turn.plan.stay / 2))
            turn.heart.pause_until(min(leaving, perf_counter() + 1))


def playback(turn: Turn) -> None:
    player, samples = turn.player, turn.results.samples
    listener = Listener() if turn.listening else None
    if listener:
        turn.heart.wait_for(listener.hearing, 5)
    cached = _cached_mebibytes()
    turn.heart.reset()  # looking through the cache is the benchmark's own work
    player.prepare(turn.others)
    since = len(player.shown)
    player.panel.play()
    turn.heart.pause(min(turn.plan.playing, turn.recipe.frames / FPS - 0.2))
    due = max(1, round(player.panel.position * FPS) - 1)  # the newest frames may still be on their way
    player.panel.pause()
    samples["prepared meanwhile"].append(_cached_mebibytes() - cached)
    painted: dict[int, float] = {}
    for each in player.shown[since:]:
        if turn.check("playback", each.number == each.claimed) and each.sharp:
            painted.setdefault(each.number, each.at)
    samples["dropped"].append(100 * sum(frame not in painted for frame in range(1, due + 1)) / due)
    if listener:
        for second, heard in enumerate(listener.beeps()):
            beep = (second + BEEP_AT) * FPS
            if painted:
                frame = min(painted, key=lambda frame: abs(frame - beep))
                samples["sound offset"].append(1000 * abs(painted[frame] + (beep - frame) / FPS - heard))


def _cached_mebibytes() -> float:
    total = 0
    for file in Path(os.environ["XDG_CACHE_HOME"]).rglob("*"):
        with suppress(FileNotFoundError):  # a draft that has just been renamed
            total += file.stat().st_size
    return total / 2**20
