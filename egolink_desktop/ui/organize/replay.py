"""This module replays any episode, with its clip, its dialogue and calls, and why it was judged as it was."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from egolink_desktop.model.events import (
    AgentLine,
    CustomerLine,
    DialogueLine,
    Event,
    Pause,
    Play,
    Seek,
    ToolCall,
)
from egolink_desktop.review.footage import media_of, path_of
from egolink_desktop.scoring.episodes import Played, clip_time_at, explanation, tool_choices
from egolink_desktop.scoring.judging import Judge
from egolink_desktop.study import Study
from egolink_desktop.track2.aids.wording import inline
from egolink_desktop.ui.desk.results import ResultLog
from egolink_desktop.ui.forms import search_box, tab_widget, text_view
from egolink_desktop.ui.player.panel import PlayerPanel
from egolink_desktop.ui.study_jobs import ask_to_locate
from egolink_desktop.ui.table import Table
from egolink_desktop.ui.text import name, say, tr
from egolink_desktop.ui.widgets import column, frame, split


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
        self._listed: list[Played] = []
        self._events: Sequence[Event] = ()
        self._clip = ""
        self.search = search_box(tr("Search episodes"), self._list)
        self.episodes = Table(tr("Episodes"), (tr("Task"), tr("Who"), tr("Verdict"), tr("Customer")))
        self.episodes.on_selection(self._show_episode)
        self.player = PlayerPanel()
        self.player.locate_requested.connect(lambda: ask_to_locate(self, study, self._open_clip))
        self.steps = Table(tr("Steps"), (tr("Time"), tr("Who"), tr("What")))
        self.steps.on_selection(self._show_step)
        self.why, self.message = text_view(tr("Explanation")), text_view(tr("Message"))
        self.result = ResultLog()
        self._step = QStackedWidget()
        self._step.addWidget(self.message)
        self._step.addWidget(self.result)
        self.choices = ToolChoices()
        dialogue = split("replay/steps", Qt.Orientation.Vertical, (self.steps, 3), (self._step, 2))
        pages = {
            tr("Explanation"): self.why,
            tr("Dialogue and calls"): dialogue,
            tr("Tools on this task"): self.choices,
        }
        tabs = tab_widget(tr("Episode"), pages)
        listing = frame(column(self.search, self.episodes))
        left = split("replay/clip", Qt.Orientation.Vertical, (listing, 4), (self.player, 5))
        self.setLayout(column(split("replay/sides", Qt.Orientation.Horizontal, (left, 1), (tabs, 1))))
        self._list()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.player.close()

    def _list(self) -> None:
        words = self.search.text().casefold().split()
        self._listed, rows = [], []
        for each in self._all:
            verdict = tr("Success") if each.judged.observation.success else tr("Failure")
            cells = (each.task, each.who, verdict, name(each.judged.episode.condition))
            if all(word in " ".join(cells).casefold() for word in words):
                self._listed.append(each)
                rows.append(cells)
        self.episodes.set_rows(rows)
        self.episodes.selectRow(0)

    def _show_episode(self) -> None:
        if (played := self.episodes.chosen_from(self._listed)) is None:
            return
        task = self._judge.tasks[played.task]
        reasons = [f"•  {say(reason)}" for reason in explanation(self._judge, played)]
        instruction = tr("The customer’s instruction: {text}", text=task.instruction)
        self.why.setPlainText("\n\n".join([*reasons, instruction]))
        self._events = [event for event in played.judged.episode.events if _step_cells(event)]
        self.steps.set_rows([(_time_of(event), *_step_cells(event)) for event in self._events])
        self.choices.compare([each for each in self._all if each.task == task.id])
        if task.clip != self._clip:
            self._clip = task.clip
            self._open_clip()
        self.steps.selectRow(0)

    def _open_clip(self) -> None:
        self.player.open(media_of(self._study, self._clip), path_of(self._study, self._clip))

    def _show_step(self) -> None:
        if (chosen := self.steps.chosen) is None:
            return
        event = self._events[chosen]
        if isinstance(event, ToolCall):
            self.result.start([event])
        else:
            self.message.setPlainText(event.text if isinstance(event, DialogueLine) and event.text else "")
        self._step.setCurrentWidget(self.result if isinstance(event, ToolCall) else self.message)
        if (time := clip_time_at(self._events, chosen)) is not None:
            self.player.seek(time)


def _time_of(event: Event) -> str:
    return tr("{seconds} s", seconds=round(event.seconds)) if event.seconds else ""


def _step_cells(event: Event) -> tuple[str, ...]:
    match event:
        case CustomerLine():
            return tr("Customer"), event.text
        case AgentLine():
            return tr("Agent"), event.text or ""
        case ToolCall():
            parameters = " · ".join(map(inline, event.parameters.values()))
            return tr("Tool"), f"{event.tool}  {parameters}"
        case Play():
            return tr("Clip"), tr("Played from {time:.1f} s", time=event.time)
        case Pause() | Seek():
            return tr("Clip"), tr("Looked at {time:.1f} s", time=event.time)
    return ()
