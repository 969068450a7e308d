"""Replaying any episode: its clip, its dialogue and calls, and why it was judged as it was."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QStackedWidget, QTabWidget, QWidget

from egolink_desktop.dialogue.aids.wording import inline
from egolink_desktop.media.locate import find_media
from egolink_desktop.model.work import Event
from egolink_desktop.operations.scoring.episodes import Played, clip_time_at, explanation, tool_choices
from egolink_desktop.operations.scoring.judging import Judge
from egolink_desktop.study.clips import get_clip
from egolink_desktop.study.file import Study
from egolink_desktop.ui.desk.results import ResultLog
from egolink_desktop.ui.player.panel import PlayerPanel
from egolink_desktop.ui.study_jobs import ask_to_locate
from egolink_desktop.ui.table import Table
from egolink_desktop.ui.text import name, say, tr
from egolink_desktop.ui.widgets import column, frame, named, split


class ToolChoices(Table):
    def __init__(self) -> None:
        super().__init__(tr("Tool choices"), (tr("Tool"),))

    def compare(self, played: Sequence[Played]) -> None:
        sides, means = tool_choices(played)
        rows = [(tool, *(f"{mean:.1f}" for mean in by_side)) for tool, by_side in means.items()]
        self.set_rows(rows, (tr("Calls per episode"), *map(name, sides)))


class Replay(QWidget):
    def __init__(self, study: Study, judge: Judge, played: Sequence[Played]) -> None:
        super().__init__()
        self._study, self._judge, self._all = study, judge, played
        self._listed: Sequence[Played] = ()
        self._events: Sequence[Event] = ()
        self._clip = ""
        self.search = named(QLineEdit(placeholderText=tr("Search episodes")), tr("Search episodes"))
        self.search.textChanged.connect(self._list)
        self.episodes = Table(tr("Episodes"), (tr("Task"), tr("Who"), tr("Verdict"), tr("Customer")))
        self.episodes.selectionModel().selectionChanged.connect(self._show_episode)
        self.player = PlayerPanel()
        self.player.locate_requested.connect(lambda: ask_to_locate(self, study, self._open_clip))
        self.steps = Table(tr("Steps"), (tr("Time"), tr("Who"), tr("What")))
        self.steps.selectionModel().selectionChanged.connect(self._show_step)
        self.why = named(QPlainTextEdit(readOnly=True), tr("Explanation"))
        self.message = named(QPlainTextEdit(readOnly=True), tr("Message"))
        self.result = ResultLog()
        self._step = QStackedWidget()
        self._step.addWidget(self.message)
        self._step.addWidget(self.result)
        self.choices = ToolChoices()
        tabs = named(QTabWidget(), tr("Episode"))
        tabs.addTab(self.why, tr("Explanation"))
        tabs.addTab(
            split("replay/steps", Qt.Orientation.Vertical, (self.steps, 3), (self._step, 2)),
            tr("Dialogue and calls"),
        )
        tabs.addTab(self.choices, tr("Tools on this task"))
        left = split(
            "replay/clip",
            Qt.Orientation.Vertical,
            (frame(column(self.search, self.episodes)), 4),
            (self.player, 5),
        )
        self.setLayout(column(split("replay/sides", Qt.Orientation.Horizontal, (left, 1), (tabs, 1))))
        self._list()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.player.close()

    def _list(self) -> None:
        words = self.search.text().casefold().split()
        rows = [
            (
                each.task,
                each.who,
                tr("Success") if each.judged.observation.success else tr("Failure"),
                name(each.judged.episode.condition),
            )
            for each in self._all
        ]
        kept = [
            place
            for place, cells in enumerate(rows)
            if all(word in " ".join(cells).casefold() for word in words)
        ]
        self._listed = [self._all[place] for place in kept]
        self.episodes.set_rows([rows[place] for place in kept])
        self.episodes.selectRow(0)

    def _show_episode(self) -> None:
        if (chosen := self.episodes.chosen) is None:
            return
        played = self._listed[chosen]
        task = self._judge.tasks[played.task]
        reasons = [f"•  {say(reason)}" for reason in explanation(self._judge, played)]
        self.why.setPlainText(
            "\n\n".join([*reasons, tr("The customer’s instruction: {text}", text=task.instruction)])
        )
        self._events = [event for event in played.judged.episode.events if _step_cells(event)]
        self.steps.set_rows(
            [
                (
                    tr("{seconds} s", seconds=round(event.seconds)) if event.seconds else "",
                    *_step_cells(event),
                )
                for event in self._events
            ]
        )
        self.choices.compare([each for each in self._all if each.task == task.id])
        if task.clip != self._clip:
            self._clip = task.clip
            self._open_clip()
        self.steps.selectRow(0)

    def _open_clip(self) -> None:
        clip = get_clip(self._study, self._clip)
        self.player.open(find_media(clip), clip.path)

    def _show_step(self) -> None:
        if (chosen := self.steps.chosen) is None:
            return
        event = self._events[chosen]
        if event.kind == "call":
            self.result.start([event])
        else:
            self.message.setPlainText(event.data.get("text", ""))
        self._step.setCurrentWidget(self.result if event.kind == "call" else self.message)
        if (time := clip_time_at(self._events, chosen)) is not None:
            self.player.seek(time)


def _step_cells(event: Event) -> tuple[str, ...]:
    match event.kind:
        case "customer":
            return tr("Customer"), event.data["text"]
        case "agent":
            return tr("Agent"), event.data["text"]
        case "call":
            return tr(
                "Tool"
            ), f"{event.data['tool']}  {' · '.join(map(inline, event.data['parameters'].values()))}"
        case "play":
            return tr("Clip"), tr("Played from {time:.1f} s", time=event.data["time"])
        case "pause" | "seek":
            return tr("Clip"), tr("Looked at {time:.1f} s", time=event.data["time"])
    return ()
