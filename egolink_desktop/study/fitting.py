"""Whether the attempts on a station were made on terms that its study has."""

from datetime import datetime, timedelta

from egolink_desktop.model.clips import same_file
from egolink_desktop.model.work import SetAside
from egolink_desktop.study import assignments, items
from egolink_desktop.study.clock import instant
from egolink_desktop.study.file import Row, Study
from egolink_desktop.study.protocol import protocol_history
from egolink_desktop.study.station_work import StationWork
from egolink_desktop.study.terms import all_terms, clip_prints, item_prints
from egolink_desktop.study.waves import all_waves

_CLOCK_SLACK = timedelta(minutes=10)


class Fitting:
    """The study's side of the comparison."""

    def __init__(self, study: Study) -> None:
        self._items, self._shown, self._clips = (
            item_prints(study),
            items.item_clips(study),
            clip_prints(study),
        )
        self._protocols = {each.protocol.hash for each in protocol_history(study)} | all_terms(study).keys()
        self._waves = {wave.id for wave in all_waves(study)}
        self._dealt = {each.id for each in assignments.ever_dealt(study)}
        settings = study.settings
        self._first_packed = settings.first_packed or ""
        # A station of format 1 does not say which deal it has. It may have none, if one was packed before any.
        self._may_be_undealt = not settings.assigned or "" < self._first_packed < settings.dealt_at

    def strays(self, station: StationWork) -> set[str]:
        """The subjects whose queue on it is not one that this study dealt."""
        queued = (row for row in station.tables["assignments"] if row["position"] is not None)
        return {row["subject"] for row in queued if row["id"] not in self._dealt}

    def misfit(self, station: StationWork, attempt: Row, given: Row, is_stray: bool) -> SetAside | None:
        item = (given["benchmark"], given["item"])
        if given["kind"] != "attention":
            if (attempt["item_print"] or station.item_prints.get(item)) != self._items.get(item, ""):
                return "other_item"
            if not same_file(attempt["clip_print"], self._clips.get(self._shown[item])):
                return "other_clip"
        if attempt["deal"]:
            is_stray = attempt["deal"] not in self._waves or given["id"] not in self._dealt
        if is_stray and (attempt["deal"] or not (station.packed_at or self._may_be_undealt)):
            return "other_deal"
        if attempt["protocol"] and not self.has_protocol(attempt["protocol"]):
            return "other_protocol"
        return None

    def has_protocol(self, hashed: str) -> bool:
        return hashed in self._protocols

    def is_behind(self, station: StationWork, at: str) -> bool:
        """Whether something on it is dated before it was packed."""
        packed = station.packed_at or self._first_packed
        return bool(packed) and at < (datetime.fromisoformat(packed) - _CLOCK_SLACK).isoformat()

    def is_ahead(self, at: str) -> bool:
        return at > (instant() + _CLOCK_SLACK).isoformat()
