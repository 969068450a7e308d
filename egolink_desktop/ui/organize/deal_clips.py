"""Dealing clips to annotators."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QSpinBox, QWidget

from egolink_desktop.model.errors import UserError
from egolink_desktop.operations.design.annotator_queues import deal_clips
from egolink_desktop.study.annotation import clips_to_annotate, dealt_clips
from egolink_desktop.study.file import Study
from egolink_desktop.study.people import people
from egolink_desktop.ui.jobs import run_job
from egolink_desktop.ui.study_jobs import on_study
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.widgets import button, codes_in, column, label, named, row


class DealDialog(QDialog):
    """It stays open on a mistake, so that the user can put it right and try again."""

    def __init__(self, parent: QWidget, study: Study) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Deal clips"))
        self.setMinimumWidth(560)
        self._study = study
        dealt = {clip for queue in dealt_clips(study).values() for clip in queue}
        left = sum(clip not in dealt for clip in clips_to_annotate(study))
        self._form = QFormLayout()
        simulated = study.settings.simulated_people
        known = [code for code in people(study, "annotator") if code not in simulated]
        self.annotators = named(QLineEdit(", ".join(known)), tr("Annotators"))
        self.annotators.setPlaceholderText(tr("Codes, such as A01, A02, or how many"))
        self._form.addRow(tr("Annotators"), self.annotators)
        self.items = self._number(tr("Clips to deal"), min(1, left), left, left)
        self.overlap = self._number(tr("Share that overlaps"), 0, 100, 100)
        self.overlap.setSuffix("%")
        self.raters = self._number(tr("Annotators on each of those"), 1, 99, 2)
        self.seed = self._number(tr("Random seed"), 0, 999_999, 0)
        self.load, self.problem = label(role="heading", wrap=True), label(role="bad", wrap=True)
        self._deal_button = button(tr("Deal"), self._deal, role="primary")
        self._deal_button.setDefault(True)
        about = tr(
            "Clips not yet dealt: {count}. Those outside the overlap go to one annotator each. Once clips "
            "are dealt, annotators see only their own.",
            count=left,
        )
        self.setLayout(
            column(
                label(about, "muted", wrap=True), self._form, self.load, self.problem,
                row(None, button(tr("Cancel"), self.reject), self._deal_button), margin=20, spacing=12,
            )
        )  # fmt: skip
        self.annotators.textChanged.connect(self._show_load)
        self._show_load()

    def _number(self, title: str, least: int, most: int, value: int) -> QSpinBox:
        box = named(QSpinBox(minimum=least, maximum=most, value=value), title)
        box.valueChanged.connect(self._show_load)
        self._form.addRow(title, box)
        return box

    def _who(self) -> int | list[str]:
        codes = codes_in(self.annotators.text())
        if len(codes) == 1 and codes[0].isdecimal():
            return int(codes[0])
        return list({code.lower(): code for code in codes}.values())

    def _show_load(self) -> None:
        who, items, raters = self._who(), self.items.value(), self.raters.value()
        count, shared = who if isinstance(who, int) else len(who), round(self.overlap.value() / 100 * items)
        self.problem.clear()
        self._deal_button.setEnabled(bool(count and items))
        if not items:
            text = tr("There are no clips left to deal.")
        elif not count:
            text = tr("Name the annotators, or say how many there are.")
        elif raters > count:
            text = tr("Name at least {count} annotators, or ask for fewer on each clip.", count=raters)
        else:
            least, extra = divmod(items + shared * (raters - 1), count)
            text = tr(
                "Clips for each annotator: {load}. Clips that overlap: {shared}.",
                load=f"{least}–{least + 1}" if extra else least,
                shared=shared if raters > 1 else 0,
            )
        self.load.setText(text)

    def _deal(self) -> None:
        who, raters, items = self._who(), self.raters.value(), self.items.value()
        overlap, seed = self.overlap.value() / 100, self.seed.value()
        work = on_study(self._study, lambda own, _: deal_clips(own, who, raters, items, overlap, seed))
        run_job(self, tr("Dealing…"), work, lambda _: self.accept(), self._failed)

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, UserError):
            raise error
        self.problem.setText(tr("Nothing was dealt: {cause}", cause=say(error.message)))
