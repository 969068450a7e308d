"""Whatever an organizer does, in any order, the score is that of a plain model, and the history explains it."""

import os
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from egolink_desktop.model.errors import Message
from egolink_desktop.model.protocol import Exclusions
from egolink_desktop.operations import history
from egolink_desktop.operations.design import stations, waves
from egolink_desktop.operations.exporting.exports import export
from egolink_desktop.operations.importing.files import import_files
from egolink_desktop.operations.scoring.scorer import score_study
from egolink_desktop.study import assignments, attempts, backups
from egolink_desktop.study.file import Study
from egolink_desktop.study.history import Headline, entries
from egolink_desktop.study.keys import add_keys
from egolink_desktop.study.protocol import get_protocol
from tests.samples import CHOICES, question, write, write_questions

ITEMS = ("q1", "q2", "q3")
items, choices, picks = st.sampled_from(ITEMS), st.integers(0, 2), st.integers(0, 99)


@dataclass
class Plain:
    """What the study should hold."""

    keys: dict = field(default_factory=lambda: dict.fromkeys(ITEMS, 0))
    wordings: dict = field(default_factory=lambda: dict.fromkeys(ITEMS, 0))
    corrections: dict = field(default_factory=dict)
    made: list = field(default_factory=list)  # subject, item, wording and choice, earliest first
    imported: dict = field(default_factory=dict)  # by item, of the subject "Far"
    dealt: tuple = ()
    is_strict: bool = False  # anyone who answered in under an hour is excluded


class Organizing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = TemporaryDirectory()
        self.folder = Path(self.scratch.name)
        self.path, self.plain, self.ticks = self.folder / "s.egolink", Plain(), count()
        self.gone, self.away, self.backups = set(), {}, []
        self.write_questions()
        self.study = Study.open(self.path)
        self.last, self.may_move = (None, 0), False

    def teardown(self):
        self.study.close()
        self.scratch.cleanup()

    def write_questions(self):
        plain = self.plain
        rows = [
            question(
                int(item[1:]), answer=CHOICES[plain.keys[item]], question=f"{item} {plain.wordings[item]}?"
            )
            for item in ITEMS
        ]
        import_files(self.path, [write_questions(self.folder / "q.jsonl", rows)])

    def subject(self, pick):
        present = [code for code in self.plain.dealt if code not in self.gone and code not in self.away]
        return present[pick % len(present)] if present else None

    def respond(self, study, subject, choice, wordings):
        for given in [
            each for each in assignments.queue(study, subject) if not attempts.is_finished(study, each)
        ][:1]:
            attempts.finish(study, attempts.begin(study, given), "done", 5, choice)
            return [(next(self.ticks), subject, given.item, wordings[given.item], choice)]
        return []

    @rule(item=items, key=choices, wording=st.sampled_from([0, 0, 1]))
    def mend_questions(self, item, key, wording):
        self.plain.keys[item], self.plain.wordings[item] = key, wording
        self.write_questions()

    @rule(answers=st.dictionaries(items, choices, min_size=1))
    def import_responses(self, answers):
        if "Far" in self.gone:
            return
        rows = "".join(f"Far,{item},{'ABC'[choice]}\n" for item, choice in answers.items())
        import_files(self.path, [write(self.folder / "r.csv", f"subject,id,answer\n{rows}")])
        before, wordings = self.plain.imported, self.plain.wordings
        self.plain.imported = {
            item: before[item] if before.get(item, (0, None))[1] == choice else (wordings[item], choice)
            for item, choice in answers.items()
        }

    @rule(item=items, key=choices)
    def correct(self, item, key):
        with history.recorded(self.study, "key", summary=Message("The key of {id} was changed.", id=item)):
            add_keys(self.study, {("track1", item): key}, "correction")
        self.plain.corrections[item] = key

    @rule(is_strict=st.booleans())
    def amend(self, is_strict):
        rules = Exclusions(min_median_seconds=3600 if is_strict else None)
        history.amend(self.study, get_protocol(self.study).model_copy(update={"exclusions": rules}))
        self.plain.is_strict = is_strict

    @precondition(lambda self: not self.plain.dealt)
    @rule()
    def assign(self):
        self.plain.dealt = tuple(waves.assign(self.study, waves.with_numbers(self.study, 3, 3, None, None)))

    @rule(pick=picks, choice=choices)
    def answer(self, pick, choice):
        if subject := self.subject(pick):
            self.plain.made += self.respond(self.study, subject, choice, self.plain.wordings)
            self.may_move = True

    @rule(pick=picks, given=st.lists(choices, max_size=3))
    def pack_and_work(self, pick, given):
        if subject := self.subject(pick):
            path = stations.pack(
                self.study, self.folder / f"out{next(self.ticks)}", [subject], media=False
            ).path
            with Study.open(path) as station:
                self.away[subject] = (
                    path,
                    [
                        each
                        for choice in given
                        for each in self.respond(station, subject, choice, self.plain.wordings)
                    ],
                )

    @precondition(lambda self: self.away)
    @rule()
    def merge(self):
        _, (path, made) = self.away.popitem()
        stations.merge(self.study, [path, path])
        self.plain.made += made

    @rule(pick=picks)
    def withdraw(self, pick):
        if code := "Far" if self.plain.imported and pick % 2 else self.subject(pick):
            history.withdraw(self.study, code)
            self.gone.add(code)

    @rule(suffix=st.sampled_from(["csv", "xlsx"]))
    def export_and_import(self, suffix):
        if self.expected():
            export(self.study, "responses", out := self.folder / f"x.{suffix}")
            assert import_files(self.path, [out]).changes == []

    @rule()
    def back_up(self):
        self.backups.append((backups.back_up(self.study, f"kept{next(self.ticks)}"), deepcopy(self.plain)))

    @precondition(lambda self: self.backups and not self.away)
    @rule(pick=picks)
    def restore(self, pick):
        backup, plain = self.backups[pick % len(self.backups)]
        self.study.close()
        history.restore(self.path, backup)
        self.study, self.plain = Study.open(self.path), deepcopy(plain)

    def expected(self):
        plain, first = self.plain, {}
        far = [(0, "Far", item, *answer) for item, answer in plain.imported.items()]
        for _, subject, item, wording, choice in sorted(far + ([] if plain.is_strict else plain.made)):
            if subject not in self.gone and wording == plain.wordings[item]:
                first.setdefault((subject, item), choice == (plain.keys | plain.corrections)[item])
        return Headline(len(first), fmean(first.values())) if first else None

    @invariant()
    def the_score_is_the_models_and_moves_only_with_an_entry(self):
        score = next((Headline(each.score.n, each.score.score) for each in score_study(self.study)), None)
        assert score == self.expected()
        (before, seen), [*_, entry] = self.last, entries(self.study)
        if score != before and not self.may_move:
            assert entry.at != seen
            assert (
                entry.moves is None
                if before is None and not entry.is_late
                else [(m.before, m.after) for m in entry.moves] == [(before, score)]
            )
        self.last, self.may_move = (score, entry.at), False


def test_any_sequence():
    run_state_machine_as_test(
        Organizing,
        settings=settings(max_examples=int(os.environ.get("SEQUENCES", 15)), stateful_step_count=25),
    )
