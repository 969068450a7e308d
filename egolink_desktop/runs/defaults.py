"""This module says what to offer someone who is about to run a model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from egolink_desktop.model.runs import RunSettings
from egolink_desktop.study.file import Study
from egolink_desktop.study.protocol import get_protocol
from egolink_desktop.study.runs import all_runs


@dataclass(frozen=True)
class RunDefaults:
    earlier_runs: Mapping[str, RunSettings]  # by name; each can be continued
    conditions: Sequence[str]  # those in which people take the study


def run_defaults(study: Study) -> RunDefaults:
    protocol = get_protocol(study)
    return RunDefaults(all_runs(study), (*protocol.questions.all_conditions, *protocol.tasks.customers))
