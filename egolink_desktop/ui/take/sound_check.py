"""Whether the subject can hear: they count some beeps."""

import random
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QCloseEvent
from PySide6.QtMultimedia import QAudioSink
from PySide6.QtWidgets import QWidget

from egolink_desktop.media.sound import RATE
from egolink_desktop.ui.keys import Action, Keymap
from egolink_desktop.ui.player.clock import has_sound_device, sound_format
from egolink_desktop.ui.take.notices import go_on, notice, paragraphs
from egolink_desktop.ui.text import tr
from egolink_desktop.ui.widgets import Slot, label, row

_COUNTS = range(1, 7)
_TRIES = 3


def beeps(count: int) -> bytes:
    """They follow a silence, in which a sleeping device wakes up."""
    times = np.arange(RATE // 5) / RATE
    fade = np.minimum(1, np.minimum(times, times[::-1]) / 0.02)
    beep = np.concatenate([np.sin(2 * np.pi * 660 * times) * fade * 8000, np.zeros(RATE // 3)])
    sound = np.concatenate([np.zeros(RATE // 2), np.tile(beep, count)])
    return np.repeat(sound, 2).astype(np.int16).tobytes()


class SoundCheck(Slot):
    """`then` is given "passed", "failed" or "no_device"."""

    def __init__(self, then: Callable[[str], object]) -> None:
        super().__init__()
        self._then = then
        self._misses = self._count = 0
        self._sink: QAudioSink | None = None
        self.sound = QBuffer(self)
        self._ask()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._hush()
        super().closeEvent(event)

    def _ask(self) -> None:
        self._hush()
        if not has_sound_device():
            self._offer_to_go_on(
                tr("This computer has no sound device, so you will hear nothing."), "no_device"
            )
            return
        self._count = random.choice(_COUNTS[1:])
        self.sound.close()
        self.sound.setData(beeps(self._count))
        self.sound.open(QIODevice.OpenModeFlag.ReadOnly)
        self._answers = QWidget()
        actions = [Action(str(n), str(n), (str(n),), partial(self._answer, n)) for n in _COUNTS]
        keymap = Keymap(self._answers, tr("Beeps"), actions)
        self._answers.setLayout(row(*map(keymap.text_button, keymap.actions)))
        self._answers.setEnabled(False)
        parts = paragraphs(
            tr("Put on your headphones, if you have them, and play the sound. How many beeps are there?")
        )
        if self._misses:
            parts.append(label(tr("That was not it. Check the volume, and play this new sound."), "warning"))
        silent = Action("silent", tr("I hear nothing"), ("N",), self._fail)
        play = Action("play", tr("Play the sound"), ("Space",), self._play, "volume-high")
        self.put(notice(tr("Sound check"), [*parts, self._answers], silent, play))

    def _play(self) -> None:
        self._hush()
        self.sound.seek(0)
        self._sink = QAudioSink(sound_format())
        self._sink.start(self.sound)
        self._answers.setEnabled(True)

    def _hush(self) -> None:
        if self._sink:
            self._sink.reset()
            self._sink = None

    def _answer(self, count: int) -> None:
        if count == self._count:
            self._then("passed")
            return
        self._misses += 1
        if self._misses < _TRIES:
            self._ask()
        else:
            self._fail()

    def _fail(self) -> None:
        self._hush()
        self._offer_to_go_on(tr("The sound does not seem to reach you."), "failed")

    def _offer_to_go_on(self, cause: str, result: str) -> None:
        lines = paragraphs(
            cause, tr("Please call the organizer. If you go on like this, it is noted with your answers.")
        )
        onwards = go_on(lambda: self._then(result), tr("Go on without sound"))
        actions = [onwards]
        if self._misses < _TRIES:  # more tries would let guessing pass
            actions.insert(0, Action("again", tr("Check again"), ("R",), self._ask))
        self.put(notice(tr("Sound check"), lines, *actions))
