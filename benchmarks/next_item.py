"""Times the move to the next item, up to its painted first frame, in the subject's and annotator's pages."""

import argparse
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPushButton, QWidget

from benchmarks.memory import links, pause, start_application, wait_for
from benchmarks.scrubbing.media import FULL, TINY, copies, generate
from egolink_desktop.model.clips import Clip
from egolink_desktop.model.items import Question
from egolink_desktop.model.work import assignment
from egolink_desktop.sitting.sitting import Sitting
from egolink_desktop.study.assignments import add_assignments
from egolink_desktop.study.clips import add_clips
from egolink_desktop.study.file import Study
from egolink_desktop.study.items import put_questions
from egolink_desktop.study.milestones import reach
from egolink_desktop.study.people import add_person
from egolink_desktop.ui.annotate.page import AnnotatePage
from egolink_desktop.ui.player.panel import PlayerPanel
from egolink_desktop.ui.take.page import TakePage
from egolink_desktop.ui.take.question import QuestionView

MEDIA = Path(__file__).resolve().parents[1] / "build" / "bench-media"


def answer(question: QuestionView) -> None:
    question.picked.emit(0)
    question.finished.emit("done")


def measure(title: str, page: QWidget, player: PlayerPanel, go_on: Callable[[], None], moves: int) -> None:
    painted, times = [], []
    player.painted.connect(lambda *_: painted.append(time.perf_counter()))
    page.resize(1366, 700)
    page.show()
    wait_for(player, 0)
    for _ in range(moves):
        pause(0.7)
        player.pause()
        pause(0.05)
        painted.clear()
        began = time.perf_counter()
        go_on()
        while not painted and time.perf_counter() < began + 10:
            pause(0.002)
        times.append(1000 * (painted[0] - began))
    page.close()
    print(f"{title}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms of {moves}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.next_item", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a few tiny clips")
    quick = parser.parse_args().quick
    moves = 1 if quick else 10
    with tempfile.TemporaryDirectory() as scratch, Study.create(Path(scratch) / "s.egolink") as study:
        folder = Path(scratch)
        clip = generate(TINY, folder) if quick else generate(FULL[0], MEDIA)
        paths = links(copies(clip, folder / "clips", 1)[0], folder, moves + 1)
        if hasattr(os, "sync"):
            os.sync()  # or the study's first commits would wait for the copy to reach the disk
        start_application(folder)
        add_clips(study, [Clip(path.stem, path.stem, path.name, path.parent) for path in paths])
        put_questions(study, [Question("track1", p.stem, p.stem, "Which?", tuple("abcd")) for p in paths])
        subject = add_person(study, "S1", "subject")
        add_assignments(
            study, {subject: [assignment(subject, "track1", p.stem, "sound_and_picture") for p in paths]}
        )

        for step in ("consent", "instructions", "sound_check"):
            reach(study, subject, step)
        (sitting := Sitting(study, subject)).go_on()
        taking = TakePage(sitting, locks=False)
        taking.findChild(QPushButton, "track1").click()
        measure("Answer", taking, taking.stage.player, partial(answer, taking.stage.question), moves)
        annotating = AnnotatePage(study, "A1")
        measure("Next clip", annotating, annotating.player, lambda: annotating.clips.step(1), moves)


if __name__ == "__main__":
    main()
