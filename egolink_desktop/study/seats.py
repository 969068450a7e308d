"""The models that were run on the study, and their work."""

import json
from collections.abc import Iterable
from dataclasses import asdict

from egolink_desktop.model.seats import Seat, SeatWork
from egolink_desktop.study.file import Study, to_json
from egolink_desktop.study.runs import EVENTS
from egolink_desktop.study.sources import Source, save_source
from egolink_desktop.study.stored import Stored

_WORK = Stored(SeatWork, events=EVENTS)


def all_seats(study: Study) -> dict[str, Seat]:
    return {
        name: Seat(**json.loads(stored))
        for name, stored in study.rows("select name, settings from seats order by 1")
    }


def put_seat(study: Study, name: str, seat: Seat) -> None:
    """It is listed among the sources, and removed as one."""
    with study.writing():
        if name not in all_seats(study):
            source = save_source(study, Source(None, name, "", None, f"model/{name}"))
            study.insert("seats", [{"name": name, "source": source, "settings": "{}"}])
        study.write("update seats set settings = ? where name = ?", to_json(asdict(seat)), name)


def seat_work(study: Study, name: str | None = None) -> list[SeatWork]:
    return _WORK.select(study, "seat_work", "name = coalesce(?, name) order by name, rowid", name)


def plan_work(study: Study, work: Iterable[SeatWork]) -> None:
    study.insert("seat_work", map(_WORK.row, work))


def save_work(study: Study, work: SeatWork) -> None:
    """Work on an item or of a run that was removed meanwhile has no row and is let go."""
    sql = """
        update seat_work set status = :status, choice = :choice, lacks = :lacks, events = :events
        where name = :name and benchmark = :benchmark and item = :item and condition = :condition"""
    study.write_each(sql, [_WORK.row(work)])
