"""Kills the program at seeded random moments and checks the study: `python -m tests.faults --rounds 200`.

Everything is imported once, before there is a QApplication, and on Linux each round is a fork.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import egolink_desktop.ui.annotate.page
import egolink_desktop.ui.take.page  # noqa: F401
from egolink_desktop.importing.files import import_files
from egolink_desktop.sitting.briefing import milestone_of
from egolink_desktop.study.backups import list_backups
from egolink_desktop.study.connection import journal_of
from egolink_desktop.study.file import Study
from egolink_desktop.study.lock import window_lock
from egolink_desktop.study.milestones import reach
from egolink_desktop.track2.sandbox import DOMAINS
from tests.faults import batch_work
from tests.faults.child import BATCHES, IN_WINDOW, run_child
from tests.isolation import isolate

WINDOW_SECONDS = 0.3  # the kill comes within this long of the first confirmed act


def state(path):
    with Study(path) as study:  # which does not migrate it
        assert study.rows("pragma integrity_check") == [("ok",)]
        assert study.rows("pragma foreign_key_check") == []
        sizes = {table.name: table.count for table in study.db.tables}
        return (
            sizes,
            study.value("pragma user_version"),
            study.value("select sum(length(text)) from questions"),
        )


class Rounds:
    def __init__(self, folder, demo):
        self.home = folder
        self.template = shutil.copytree(demo.parent, folder / "demo") / demo.name
        self.path = self.template.with_name("killed.egolink")
        import_files(self.template, [batch_work.write_questions(folder / "many.jsonl", "many", 150)])
        with Study.open(self.template) as study:
            for domain in DOMAINS:
                reach(study, "S01", milestone_of(domain))
        batch_work.prepare(self.template)
        self.older = batch_work.of_format_2(folder / "older.egolink")
        self.before = {kind: state(self._start_of(kind)) for kind in BATCHES}
        self.finished = {kind: self._finish(kind) for kind in BATCHES}
        self.tally = defaultdict(Counter)

    def play(self, kind, chance):
        self._reset(kind)
        tally = self.tally[kind]
        if kind in IN_WINDOW:
            _, stored = IN_WINDOW[kind]
            confirmed = run_child(kind, self.path, self.home, chance * WINDOW_SECONDS)
            tally["inside a transaction"] += journal_of(self.path).exists()
            state(self.path)
            with Study.open(self.path) as study:
                found = stored(study)
            assert [act for act in confirmed if act not in found] == []
            tally["acts confirmed"] += len(confirmed)
        else:
            seconds, after = self.finished[kind]
            done = "done" in run_child(kind, self.path, self.home, chance * seconds * 1.1)
            tally["inside a transaction"] += journal_of(self.path).exists()
            found = state(self.path)
            assert found == after or (found == self.before[kind] and not done)
            tally["whole" if found == after else "undone"] += 1
        with window_lock(self.path):
            for backup in list_backups(self.path):
                state(backup.path)
        tally["kills"] += 1

    def _start_of(self, kind):
        return self.older if kind == "migrate" else self.template

    def _reset(self, kind):
        shutil.rmtree(f"{self.path}.backups", ignore_errors=True)
        journal_of(self.path).unlink(missing_ok=True)
        shutil.copyfile(self._start_of(kind), self.path)

    def _finish(self, kind):
        self._reset(kind)
        seconds = run_child(kind, self.path, self.home, None)[-1]
        after = state(self.path)
        assert after != self.before[kind]
        return seconds, after


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--demo", type=Path, help="A demo study to copy, instead of building one.")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        isolate(scratch)
        if not options.demo:
            build = [sys.executable, "-m", "egolink_desktop", "demo", f"{scratch}/built", "--no-window"]
            subprocess.run(build, check=True, capture_output=True)
        rounds = Rounds(Path(scratch), options.demo or Path(scratch, "built/demo.egolink"))
        kinds, chances = [*IN_WINDOW, *BATCHES], random.Random(options.seed)
        for number in range(options.rounds):
            rounds.play(kinds[number % len(kinds)], chances.random())
    for kind, tally in rounds.tally.items():
        print(kind, dict(tally))
    print(f"{options.rounds} kills, nothing lost")


if __name__ == "__main__":
    main()
