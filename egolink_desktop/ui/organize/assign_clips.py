"""This module is the dialog that assigns clips to annotators."""

from PySide6.QtWidgets import QWidget

from egolink_desktop.design.annotator_queues import assign_clips
from egolink_desktop.design.assigned import real_annotators, unassigned_clips
from egolink_desktop.model.errors import UserError
from egolink_desktop.study import Study
from egolink_desktop.ui.forms import Dialog, default_button, form, hint, line_edit, spin_box
from egolink_desktop.ui.jobs import run_job
from egolink_desktop.ui.study_jobs import on_study
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.widgets import codes_in, column, label


class AssignClipsDialog(Dialog):
    """This form stays open on a mistake, so that the user can try again."""

    def __init__(self, parent: QWidget, study: Study) -> None:
        super().__init__(parent, tr("Assign clips"))
        self.setMinimumWidth(560)
        self._study = study
        left = len(unassigned_clips(study))
        self.annotators = line_edit(tr("Annotators"), ", ".join(real_annotators(study)))
        self.annotators.setPlaceholderText(tr("Codes, such as A01, A02, or how many"))
        self.items = spin_box(tr("Clips to assign"), min(1, left), left, left)
        self.overlap = spin_box(tr("Share that overlaps"), 0, 100, 100)
        self.overlap.setSuffix("%")
        self.raters = spin_box(tr("Annotators on each of those"), 1, 99, 2)
        self.seed = spin_box(tr("Random seed"), 0, 999_999)
        numbers = (self.items, self.overlap, self.raters, self.seed)
        self.load, self.problem = label(role="heading", wrap=True), label(role="bad", wrap=True)
        self._assign_button = default_button(tr("Assign"), self._assign)
        about = tr(
            "Clips not yet assigned: {count}. Those outside the overlap go to one annotator each. Once clips "
            "are assigned, annotators see only their own.",
            count=left,
        )
        fields, buttons = form(self.annotators, *numbers), self.cancel_and(self._assign_button)
        self.setLayout(column(hint(about), fields, self.load, self.problem, buttons, margin=20, spacing=12))
        self.annotators.textChanged.connect(self._show_load)
        for box in numbers:
            box.valueChanged.connect(self._show_load)
        self._show_load()

    def _who(self) -> int | list[str]:
        codes = codes_in(self.annotators.text())
        if len(codes) == 1 and codes[0].isdecimal():
            return int(codes[0])
        return list({code.lower(): code for code in codes}.values())

    def _show_load(self) -> None:
        who, items, raters = self._who(), self.items.value(), self.raters.value()
        count, shared = who if isinstance(who, int) else len(who), round(self.overlap.value() / 100 * items)
        self.problem.clear()
        self._assign_button.setEnabled(bool(count and items))
        if not items:
            text = tr("There are no clips left to assign.")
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

    def _assign(self) -> None:
        who, raters, items = self._who(), self.raters.value(), self.items.value()
        overlap, seed = self.overlap.value() / 100, self.seed.value()
        work = on_study(self._study, lambda own, _: assign_clips(own, who, raters, items, overlap, seed))
        run_job(self, tr("Assigning…"), work, lambda _: self.accept(), self._failed)

    def _failed(self, error: UserError) -> None:
        self.problem.setText(tr("Nothing was assigned: {cause}", cause=say(error.message)))
