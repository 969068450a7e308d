"""This module has the functions for notebooks and scripts. Import them from `egolink_desktop`."""

import json
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, Self

from egolink_desktop.exporting.labels import e3_sheets
from egolink_desktop.exporting.response_tables import response_sheet
from egolink_desktop.formats.writing import json_bytes
from egolink_desktop.people.roster import person_json, roster
from egolink_desktop.report.results import comparison_json, result_json
from egolink_desktop.scoring import evaluating
from egolink_desktop.scoring.scorer import Scorer
from egolink_desktop.scoring.scores import scores_of
from egolink_desktop.study import Study

Rows = list[dict[str, Any]]


def _as_printed(value: object) -> Any:
    return json.loads(json_bytes(value))


def _rows(records: Iterable[object]) -> Rows:
    return list(_as_printed(list(records)))


class ReadOnlyStudy:
    """This is a study that can only be read. Each method reads the file as it is then, and holds nothing open."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._opened().close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def scores(self) -> Rows:
        """Return the `results` of `egolink score --json`."""
        with self._opened() as study:
            return _rows(map(result_json, scores_of(study).results))

    def comparisons(self) -> Rows:
        """Return the `comparisons` of `egolink score --json`: people beside each model, on the same items."""
        with self._opened() as study:
            return list(map(comparison_json, scores_of(study).comparisons))

    def responses(self) -> Rows:
        """Return the rows of the `responses` export."""
        with self._opened() as study:
            return _rows(response_sheet(Scorer.of(study, models=False)).records)

    def segments(self) -> Rows:
        """Return the rows of the `e3` export's segment table."""
        with self._opened() as study:
            return _rows(e3_sheets(study, None)[0].records)

    def people(self) -> Rows:
        """Return the `people` of `egolink people --json`."""
        with self._opened() as study:
            return _rows(map(person_json, roster(study)))

    def _opened(self) -> Study:
        return Study.open(self._path, read_only=True)


def open_study(path: str | PathLike[str]) -> ReadOnlyStudy:
    """Open a study of any release for reading. The file is never changed."""
    return ReadOnlyStudy(Path(path).absolute())


def evaluate(benchmark: str | PathLike[str], run: str | PathLike[str]) -> dict[str, Any]:
    """Score a run against a benchmark's file or kit, and return what `egolink evaluate --json` prints."""
    return dict(_as_printed(evaluating.evaluation_json(evaluating.evaluate(Path(benchmark), Path(run)))))
