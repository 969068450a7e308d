"""This module is the one way in which other threads reach the window's thread.

They must not emit signals. Qt then asks PySide about the object's class without the interpreter's lock, and PySide
answers from a table that the window's thread may be changing, which crashes the program now and then.
"""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QObject


class Mailbox(QObject):
    """This makes the calls that any thread posts, in order, on its parent's thread, while the parent exists."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._calls: deque[Callable[[], object]] = deque()

    def post(self, call: Callable[..., object], *arguments: object) -> None:
        self._calls.append(partial(call, *arguments))
        with suppress(RuntimeError):  # its parent has been deleted
            QCoreApplication.postEvent(self, QEvent(QEvent.Type.User))

    def customEvent(self, event: QEvent) -> None:
        self._calls.popleft()()
