"""This module completes a text field from earlier entries, and saves it while the user types."""

from collections.abc import Callable, Sequence
from itertools import islice

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget, QListWidgetItem, QPlainTextEdit, QSpinBox

from egolink_desktop.ui.text import tr
from egolink_desktop.ui.theme import colours
from egolink_desktop.ui.widgets import named

Field = QLineEdit | QPlainTextEdit
_MOST_OFFERED = 5
_TYPING_PAUSE_MS = 500
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def pressed_key(event: QEvent) -> int | None:
    return event.key() if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress else None


def start_typing(field: QLineEdit | QSpinBox) -> None:
    field.setFocus()
    field.selectAll()


class Completion(QObject):
    """This list offers earlier entries under a field. It is no popup, as that would take the input method's keys."""

    def __init__(self, field: Field, earlier: Callable[[], Sequence[str]]) -> None:
        super().__init__(field)
        self._field, self._earlier = field, earlier
        self._entries: Sequence[str] | None = None  # read once for each visit to the field
        self.offers = offers = named(QListWidget(field), tr("Earlier entries"))
        offers.hide()
        offers.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        offers.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        offers.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        offers.setStyleSheet(
            f"QListWidget {{ background: {colours().raised}; border: 1px solid {colours().accent}; }}"
            "QListWidget::item { padding: 3px 6px; }"
        )
        offers.itemClicked.connect(self._take)
        field.destroyed.connect(offers.deleteLater)
        field.installEventFilter(self)

    def offer(self, typed: str) -> None:
        if self._entries is None:
            self._entries = self._earlier()
        field, offers, wanted = self._field, self.offers, typed.casefold()
        matching = (each for each in self._entries if wanted in each.casefold() and each != typed)
        found = list(islice(matching, _MOST_OFFERED)) if typed and field.hasFocus() else []
        offers.clear()
        offers.addItems(found)
        if found:
            window = field.window()
            if offers.parent() is not window:
                offers.setParent(window)
            offers.ensurePolished()
            height = offers.sizeHintForRow(0) * len(found) + 2 * offers.frameWidth() + 2
            corner = field.mapTo(window, QPoint(0, 0))
            below = corner.y() + field.height() + 2
            top = below if below + height <= window.height() else corner.y() - height - 2
            offers.setGeometry(corner.x(), top, field.width(), height)
            offers.raise_()
        offers.setVisible(bool(found))

    def _take(self, item: QListWidgetItem) -> None:
        field, text = self._field, item.text()
        field.selectAll()
        (field.insert if isinstance(field, QLineEdit) else field.insertPlainText)(text)
        self.offers.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self._entries = None
            self.offers.hide()
        return (key := pressed_key(event)) is not None and self.offers.isVisible() and self._press(key)

    def _press(self, key: int) -> bool:
        offers, chosen = self.offers, self.offers.currentRow()
        if key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            chosen += 1 if key == Qt.Key.Key_Down else -1
            offers.setCurrentRow(min(max(chosen, -1), offers.count() - 1))
            return True
        if key == Qt.Key.Key_Tab or (key in ENTER_KEYS and chosen >= 0):
            self._take(offers.item(max(chosen, 0)))
        return key == Qt.Key.Key_Tab


class Autosave(QObject):
    """This class stores a field's text when typing pauses. If that fails, the text stays for the next attempt."""

    def __init__(
        self,
        field: Field,
        store: Callable[[str], None],
        earlier: Callable[[], Sequence[str]],
        taken: Callable[[], Sequence[str]] = tuple,
    ) -> None:
        super().__init__(field)
        self._field, self._store = field, store
        self.unsaved = self._showing = False
        self._composing = ""
        self.pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        # Half a name may be another person's whole name, and storing that would join the two lanes.
        self.pause.timeout.connect(lambda: None if self.text in taken() else self.save())
        self.completion = Completion(field, earlier)
        field.textChanged.connect(self._typed)
        field.installEventFilter(self)  # last, so that it sees events first

    @property
    def text(self) -> str:
        if isinstance(self._field, QLineEdit):
            return " ".join(self._field.text().split())
        return self._field.toPlainText().strip()

    def show(self, text: str, *, same_subject: bool = False) -> None:
        """Show the stored text, unless that would disturb someone who is typing about the same subject."""
        field = self._field
        would_move_cursor = field.hasFocus() and self.text in (text, "")
        if same_subject and (self.unsaved or self._composing or would_move_cursor):
            return
        self.unsaved, self._showing = False, True
        (field.setText if isinstance(field, QLineEdit) else field.setPlainText)(text)
        self._showing = False

    def save(self) -> None:
        self.pause.stop()
        if self.unsaved:
            self._store(self.text)
            self.unsaved = False

    def commit(self) -> None:
        self._finish_composing()
        self.save()

    def _typed(self) -> None:
        if not self._showing:
            self.unsaved = True
            self.pause.start()
            self.completion.offer(self.text)

    def _finish_composing(self) -> None:
        """Make half-composed text part of the field. Some input methods would drop it."""
        if self._composing:
            QGuiApplication.inputMethod().commit()
        if self._composing:
            event = QInputMethodEvent()
            event.setCommitString(self._composing)
            QApplication.sendEvent(self._field, event)
            QGuiApplication.inputMethod().reset()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Leave the keys to the input method while it composes."""
        if isinstance(event, QInputMethodEvent):
            self._composing = event.preeditString()
        elif event.type() == QEvent.Type.FocusOut:
            self._finish_composing()
        elif self._composing and isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.ShortcutOverride:
                event.accept()
                return True
            return event.key() in ENTER_KEYS
        return False
