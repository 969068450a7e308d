"""This module edits the emotions that annotators choose from, and whether they may start from imported labels."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QGridLayout, QLineEdit, QWidget

from egolink_desktop.annotating.codebook import codebook_of, offer_imported, offers_imported, set_scheme
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.segments import E3_EMOTIONS, Emotion
from egolink_desktop.study import Study
from egolink_desktop.ui.annotate.actions import reserved_keys
from egolink_desktop.ui.forms import hint, line_edit
from egolink_desktop.ui.text import say, tr
from egolink_desktop.ui.theme import icon
from egolink_desktop.ui.widgets import button, card, checkbox, column, confirm, icon_button, label, named, row

_KEYS = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_COLUMNS = 3


def _free_keys() -> list[str]:
    return [key for key in _KEYS if key not in reserved_keys()]


class _EmotionRow(QWidget):
    edited = Signal()

    def __init__(self, emotion: Emotion, remove: Callable[["_EmotionRow"], object]) -> None:
        super().__init__()
        self.name = line_edit(tr("Emotion’s name"), emotion.name)
        self.key = named(QLineEdit(emotion.key, maxLength=1), tr("Emotion’s key"))
        self.key.setFixedWidth(36)
        self.key.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.swatch = icon_button("circle", tr("Choose the colour"), self._ask_colour)
        self.remove = icon_button("close", tr("Remove the emotion"), lambda: remove(self))
        self.setLayout(row(self.swatch, (self.name, 1), self.key, self.remove, spacing=3))
        self._set_colour(QColor(emotion.colour))
        self.name.editingFinished.connect(self._tidy)
        self.key.editingFinished.connect(self._tidy)

    @property
    def emotion(self) -> Emotion:
        return Emotion(" ".join(self.name.text().lower().split()), self._colour, self.key.text().upper())

    def _tidy(self) -> None:
        self.name.setText(self.emotion.name)
        self.key.setText(self.emotion.key)
        self.edited.emit()

    def _set_colour(self, colour: QColor) -> None:
        self._colour = colour.name().upper()
        self.swatch.setIcon(icon("circle", self._colour))
        self.edited.emit()

    def _ask_colour(self) -> None:
        dialog = QColorDialog(QColor(self._colour), self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.colorSelected.connect(self._set_colour)
        dialog.open()


class SchemeEditor(QWidget):
    """This editor saves whenever its rows of emotions are valid, so two keys can be swapped one at a time."""

    def __init__(self, study: Study) -> None:
        super().__init__()
        self._study = study
        self.rows: list[_EmotionRow] = []
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(24)
        self.refusal = label(role="warning", wrap=True)
        self.add = button(tr("Add an emotion"), self._add, "plus")
        self.reset = button(tr("Reset to E3’s"), self._ask_to_reset, "restore")
        self.setLayout(column(self._grid, self.refusal, row(self.add, self.reset, None)))
        self.refusal.hide()
        self._show(codebook_of(study).emotions)

    def _ask_to_reset(self) -> None:
        text = tr("This replaces what you have set here.")
        confirm(self, text, tr("Replace"), lambda: self._replace(E3_EMOTIONS), erases=True)

    def _drafted(self, without: _EmotionRow | None = None) -> list[Emotion]:
        return [each.emotion for each in self.rows if each is not without]

    def _show(self, scheme: Sequence[Emotion]) -> None:
        for old in self.rows:
            old.blockSignals(True)
            old.hide()
            old.deleteLater()
        self.rows = [_EmotionRow(each, lambda gone: self._replace(self._drafted(gone))) for each in scheme]
        for at, each in enumerate(self.rows):
            each.edited.connect(lambda: self._store(self._drafted()))
            self._grid.addWidget(each, *divmod(at, _COLUMNS))
            each.show()

    def _store(self, scheme: Sequence[Emotion]) -> bool:
        try:
            set_scheme(self._study, scheme, _free_keys())
        except UserError as error:
            self.refusal.setText(tr("Not saved. {why}", why=say(error.message)))
            self.refusal.show()
            return False
        self.refusal.hide()
        return True

    def _replace(self, scheme: Sequence[Emotion]) -> None:
        if self._store(scheme):
            self._show(scheme)

    def _add(self) -> None:
        scheme = self._drafted()
        key = next((key for key in _free_keys() if all(each.key != key for each in scheme)), "")
        colour = QColor.fromHsv(len(scheme) * 137 % 360, 130, 220).name()
        self._show([*scheme, Emotion("", colour, key)])
        self.rows[-1].name.setFocus()


def scheme_card(study: Study) -> QWidget:
    text = tr("Offer annotators the imported labels as a starting point")
    offer = checkbox(text, offers_imported(study))
    offer.toggled.connect(lambda is_on: offer_imported(study, is_on))
    about = tr("Each has a colour, a name and the key that annotators press for it.")
    caution = tr("Work that starts from imported labels is recorded as such: it is not independent of them.")
    return card(label(tr("Emotions"), "heading"), hint(about), SchemeEditor(study), offer, hint(caution))
