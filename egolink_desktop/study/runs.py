"""This module stores the settings of the models that were run on the study. Their answers are with everyone's."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from egolink_desktop.model.events import Event
from egolink_desktop.model.runs import RunSettings
from egolink_desktop.model.work import Answer
from egolink_desktop.study.answers import put_answers
from egolink_desktop.study.file import Study, to_json
from egolink_desktop.study.sources import Source, save_source


def all_runs(study: Study) -> dict[str, RunSettings]:
    found = study.rows("select name, settings from runs order by 1")
    return {name: RunSettings(**json.loads(stored)) for name, stored in found}


def put_run(study: Study, name: str, settings: RunSettings) -> int:
    """Store a run's settings, and return the id of the source under which it is listed and can be removed."""
    with study.writing():
        source = study.value("select source from runs where name = ?", name)
        source = source or save_source(study, Source(name=name, owner=f"model/{name}"))
        row = {"name": name, "source": source, "settings": to_json(asdict(settings))}
        study.insert("runs", [row], replace=True)
    return int(source)


def save_answer(study: Study, answer: Answer, events: Sequence[Event]) -> None:
    """Store a model's answer as far as it has got, unless its run was removed meanwhile."""
    with study.writing():
        if study.has("runs where source = ?", answer.source):
            put_answers(study, [(answer._replace(finished=answer.outcome and study.now()), events)])
