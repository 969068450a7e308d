"""The files that were imported, and the rows that each gave when it was last read."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from egolink_desktop.model.errors import Message
from egolink_desktop.study.file import Study, now, to_json
from egolink_desktop.study.stored import JSON, MESSAGES, Stored

Key = tuple[str, ...]
_BETWEEN = "\x1f"  # the parts of a stored key


@dataclass(frozen=True)
class Source:
    id: int | None  # None until it is stored
    name: str
    path: str  # relative to the study where it can be; empty for a run of format 1
    sha256: str | None  # None where format 1 did not record it
    owner: str  # whose it was said to be, as "model/NAME" or "annotator/CODE"; or empty
    at: str = ""
    caveats: Sequence[Message] = ()  # what qualifies the scores that rest on it
    stamps: Mapping[str, str] = field(
        default_factory=dict
    )  # of an export: the state that it began from, by owner


_SOURCES = Stored(Source, caveats=MESSAGES, stamps=JSON)


def all_sources(study: Study) -> list[Source]:
    return _SOURCES.select(study, "sources", "true order by id")


def save_source(study: Study, source: Source) -> int:
    """It starts with no rows."""
    if source.id is not None:
        delete_source(study, source)
    study.insert("sources", [_SOURCES.row(replace(source, at=now()))])
    return source.id or int(study.value("select max(id) from sources"))


def delete_source(study: Study, source: Source) -> None:
    study.write("delete from sources where id = ?", source.id)


def _decoded(rows: Iterable[tuple[str, str | None]]) -> dict[Key, Any]:
    return {tuple(key.split(_BETWEEN)): value and json.loads(value) for key, value in rows}


def rows_from(study: Study, source: Source, kind: str) -> dict[Key, Any]:
    return _decoded(
        study.rows("select key, value from source_rows where source = ? and kind = ?", source.id, kind)
    )


def rows_from_others(study: Study, source: Source, kind: str) -> dict[Key, Any]:
    """Where several gave a row, the one imported last. Rows whose value format 1 did not record are left out."""
    sql = """
        select key, value from sources cross join source_rows on source = id
        where id is not ? and kind = ? and value is not null order by at"""
    return _decoded(study.rows(sql, source.id, kind))


def add_rows(study: Study, source: int, kind: str, rows: Iterable[tuple[Key, str, object]]) -> None:
    """Each with its key, whose work it is, and its value."""
    study.write_each(
        "insert into source_rows (source, kind, key, person, value) values (?, ?, ?, ?, ?)",
        ((source, kind, _BETWEEN.join(key), person, to_json(value)) for key, person, value in rows),
    )


def row_counts(study: Study) -> dict[int, dict[str, int]]:
    """By source, then by kind."""
    found: dict[int, dict[str, int]] = defaultdict(dict)
    for source, kind, count in study.rows("select source, kind, count(*) from source_rows group by 1, 2"):
        found[source][kind] = count
    return found
