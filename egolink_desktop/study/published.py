"""This module reads the published scores that were imported, which are kept only as their sources' rows."""

from typing import Any

from egolink_desktop.model.published import Published
from egolink_desktop.study.file import Study
from egolink_desktop.study.sources import Key, Source, rows_from_others

KIND = "published"


def published_rows(study: Study) -> dict[Key, Any]:
    return rows_from_others(study, Source(None, "", "", None, ""), KIND)


def imported_published(study: Study) -> list[Published]:
    return [
        Published(benchmark, model, score, source, setting)
        for (benchmark, setting, model, source), score in published_rows(study).items()
    ]
