"""Designing a study step by step, with its cost and precision in view."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QTabWidget

from egolink_desktop.formats.settings_files import protocol_toml, read_protocol
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.protocol import Exclusions, Protocol, SittingDesign
from egolink_desktop.operations.design import forecast as forecasting
from egolink_desktop.operations.design.subject_queues import Queues
from egolink_desktop.operations.design.waves import assign, staleness
from egolink_desktop.operations.exporting.output import write_files
from egolink_desktop.operations.history import Record, amend
from egolink_desktop.report.history import move_text
from egolink_desktop.study.file import Study
from egolink_desktop.study.protocol import (
    frozen_at,
    get_protocol,
    has_protocol,
    protocol_history,
    set_protocol,
)
from egolink_desktop.ui.files import ask_file, ask_save
from egolink_desktop.ui.jobs import run_job
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.organize.protocol_form import ProtocolForm
from egolink_desktop.ui.organize.section import Section
from egolink_desktop.ui.study_jobs import on_study
from egolink_desktop.ui.text import name, say, tr
from egolink_desktop.ui.widgets import Slot, card, column, confirm, frame, label, named, row, scrolled, tell

_RECOMMENDED = Protocol(
    sitting=SittingDesign(practice=2, attention_checks=2), exclusions=Exclusions(max_failed_checks=1)
)
_TOML = {".toml": "TOML"}


class DesignSection(Section):
    """Changes are saved at once. When the protocol is frozen they wait, as a draft, to become an amendment."""

    def __init__(self, study: Study) -> None:
        super().__init__(study)
        self._pause = QTimer(self, singleShot=True, interval=300)
        self._pause.timeout.connect(self._save)
        actions = [
            Action(
                "load",
                tr("Load TOML…"),
                ("Ctrl+L",),
                lambda: ask_file(self, tr("Load TOML…"), _TOML, self._load),
            ),
            Action(
                "write",
                tr("Save as TOML…"),
                ("Ctrl+E",),
                lambda: ask_save(self, tr("Save as TOML…"), "protocol", _TOML, self._write),
            ),
            Action(
                "assign",
                tr("Assign"),
                ("Ctrl+Return",),
                self._assign,
                "account-arrow-right-outline",
                while_typing=True,
            ),
        ]
        steps = [
            Action("back", tr("Back"), ("Alt+Left",), lambda: self._turn(-1), while_typing=True),
            Action(
                "next", tr("Next"), ("Alt+Right",), lambda: self._turn(1), "arrow-right", while_typing=True
            ),
            Action("amend", tr("Record the amendment"), ("Ctrl+M",), self._amend),
        ]
        self._steps = Keymap(self, tr("Steps"), steps)
        self._back, self._next = self._steps.text_button("back"), self._steps.text_button("next")
        self._holder, self._outlook = Slot(), Slot()
        self._outlook.setFixedWidth(290)
        self.state = label(role="muted", wrap=True)
        self.reason = named(
            QLineEdit(placeholderText=tr("Why is the protocol changed?")), tr("Reason for the amendment")
        )
        self._amending = frame(row((self.reason, 1), self._steps.text_button("amend")))
        left = column((self._holder, 1), self._amending, row((self.state, 1), self._back, self._next))
        about = tr("Go through the steps, then assign. The protocol is frozen at the first response.")
        self.lay_out(
            tr("Design"),
            about,
            Keymap(self, tr("Design"), actions).buttons(),
            (row((left, 1), self._outlook, spacing=14), 1),
        )
        draft = study.settings.protocol_draft
        self._edit(
            Protocol.model_validate(draft)
            if draft
            else get_protocol(study)
            if has_protocol(study) or frozen_at(study)
            else _RECOMMENDED
        )

    def commit(self) -> None:
        """Raises while a field is wrong, so that leaving asks first."""
        self.form.protocol()
        if self._pause.isActive():
            self._save()

    def closeEvent(self, event: QCloseEvent) -> None:
        try:
            if self._pause.isActive():
                self._save()
        finally:
            super().closeEvent(event)

    def _edit(self, protocol: Protocol) -> None:
        self.form = ProtocolForm(protocol, self.study.benchmarks)
        self.form.changed.connect(self._pause.start)
        self.tabs = named(QTabWidget(), tr("Steps"))
        self._toml = named(QPlainTextEdit(readOnly=True), tr("The protocol as TOML"))
        for number, (title, page) in enumerate({**self.form.pages, tr("Review"): self._toml}.items(), 1):
            self.tabs.addTab(page, f"{number}  {title}")
        self.tabs.currentChanged.connect(lambda: self._turn(0))
        self._holder.put(self.tabs)
        self._turn(0)
        self._show(protocol)

    def _turn(self, by: int) -> None:
        self.tabs.setCurrentIndex(self.tabs.currentIndex() + by)
        self._back.setEnabled(self.tabs.currentIndex() > 0)
        self._next.setEnabled(self.tabs.currentIndex() < self.tabs.count() - 1)

    def _save(self) -> None:
        self._pause.stop()
        try:
            protocol = self.form.protocol()
        except UserError as error:
            self.background.cancel()
            self._show_obstacle(error)
            self.state.setText(tr("Not saved."))
            return
        if frozen_at(self.study):
            self.study.settings.protocol_draft = (
                None if protocol == get_protocol(self.study) else protocol.model_dump()
            )
        else:
            set_protocol(self.study, protocol)
        self._show(protocol)

    def _show(self, protocol: Protocol) -> None:
        frozen, (first, *amendments) = frozen_at(self.study), protocol_history(self.study)
        self._toml.setPlainText(protocol_toml(protocol))
        self._amending.setVisible(bool(frozen) and protocol != get_protocol(self.study))
        if frozen:
            state = tr(
                "Frozen on {day} as {hash}. Amendments: {count}",
                day=frozen[:10],
                hash=first.protocol.hash[:12],
                count=len(amendments),
            )
        else:
            state = (
                tr("Saved. Not frozen yet.")
                if has_protocol(self.study)
                else tr("These are the recommended settings.")
            )
        self.state.setText(" ".join([state, *map(say, staleness(self.study))]))
        work = on_study(self.study, lambda study, progress: forecasting.forecast(study, protocol, progress))
        self.background.start(work, self._show_forecast, self._show_obstacle)

    def _show_obstacle(self, error: Exception) -> None:
        if not isinstance(error, UserError):
            raise error
        cause = say(error.message)
        self._outlook.put(
            card(
                label(tr("This cannot be assigned"), "heading"),
                label(cause[0].upper() + cause[1:], "warning", wrap=True),
                None,
            )
        )

    def _show_forecast(self, expected: forecasting.Forecast) -> None:
        figures = [
            (f"{expected.items:,}", tr("items, of {count} available", count=expected.pool)),
            (
                tr("{hours:.1f} hours", hours=expected.hours),
                tr("a subject, for up to {count} items", count=expected.most_items),
            ),
            *(
                (
                    tr("{width:.0f} points", width=each.width * 100),
                    tr(
                        "width of the interval: {benchmark}, {condition}",
                        benchmark=say(each.benchmark.title),
                        condition=name(each.condition),
                    ),
                )
                for each in expected.precisions
            ),
        ]
        assumed = tr(
            "Assuming {question} s a question, {task} minutes a task and {accuracy:.0%} accuracy.",
            question=forecasting.QUESTION_SECONDS,
            task=forecasting.TASK_SECONDS // 60,
            accuracy=forecasting.ACCURACY,
        )
        lines = [
            column(label(figure, "title"), label(about, "muted", wrap=True), spacing=0)
            for figure, about in figures
        ]
        self._outlook.put(
            card(
                label(tr("What to expect"), "heading"),
                (scrolled(column(*lines, None, spacing=14)), 1),
                label(assumed, "muted", wrap=True),
            )
        )

    def _load(self, path: Path) -> None:
        protocol = read_protocol(path)

        def replace() -> None:
            self._edit(protocol)
            self._save()

        if has_protocol(self.study):
            confirm(self, tr("This replaces what you have set here."), tr("Replace"), replace, erases=True)
        else:
            replace()

    def _write(self, path: Path) -> None:
        write_files({path: protocol_toml(self.form.protocol()).encode()})

    def _amend(self) -> None:
        protocol, reason = self.form.protocol(), self.reason.text().strip()

        def done(record: Record) -> None:
            self.reason.clear()
            self._save()
            moves = (move_text(move, self.study.benchmarks) for move in record.moves)
            tell(
                self,
                tr("Record the amendment"),
                "\n".join(map(say, (*record.details, *moves, *staleness(self.study)))),
            )

        run_job(
            self, tr("Recording…"), on_study(self.study, lambda own, _: amend(own, protocol, reason)), done
        )

    def _assign(self) -> None:
        protocol = self.form.protocol()

        def done(queues: Queues) -> None:
            self._save()
            text = tr(
                "{count} subjects have their items. They can sit here, or at computers packed under Stations.",
                count=len(queues),
            )
            tell(self, tr("Assign"), text)

        run_job(
            self,
            tr("Assigning…"),
            on_study(self.study, lambda study, progress: assign(study, protocol, progress)),
            done,
        )
