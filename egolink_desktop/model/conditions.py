"""This module says what each condition lets a subject see and hear."""

from dataclasses import dataclass

from egolink_desktop.model.work import MUTED, SOUND_ONLY, TEXT_ONLY, WITH_SUBTITLES


@dataclass(frozen=True)
class Shown:
    sound: bool
    picture: bool
    subtitles: bool

    @property
    def clip(self) -> bool:
        return self.sound or self.picture


def shown_in(condition: str) -> Shown:
    """Return what a condition shows. A task's condition is its customer, and its clip is shown whole."""
    plain = condition.removesuffix(WITH_SUBTITLES)
    picture = plain not in (SOUND_ONLY, TEXT_ONLY)
    return Shown(plain not in (MUTED, TEXT_ONLY), picture, picture and plain != condition)
