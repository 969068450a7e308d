"""This module stores the published scores of an import."""

from collections.abc import Sequence

from egolink_desktop.importing.source_import import SourceImport
from egolink_desktop.model.benchmarks import TRACK2
from egolink_desktop.model.errors import UserError
from egolink_desktop.model.published import Published
from egolink_desktop.study.published import KIND, published_rows
from egolink_desktop.study.sources import Key


def put_published(incoming: SourceImport, scores: Sequence[Published]) -> None:
    def folded(name: object) -> str:
        return "".join(filter(str.isalnum, str(name).casefold()))

    benchmarks = incoming.study.benchmarks
    called = {folded(name): each.name for each in benchmarks.values() for name in (each.title, each.name)}
    called.setdefault("egobench", TRACK2.name)
    given: dict[Key, float] = {}
    for each in scores:
        if folded(each.benchmark) not in called:
            raise UserError(
                "the benchmark is “{name}”, and this study has {known}",
                name=each.benchmark,
                known=", ".join(benchmarks),
            )
        key = (
            called[folded(each.benchmark)],
            *(" ".join(x.split()) for x in (each.setting, each.model, each.source)),
        )
        if given.setdefault(key, each.score) != each.score:
            raise UserError(
                "{model} has two scores from one source; tell them apart in a column “setting”",
                model=each.model,
            )
    incoming.changes += incoming.settle(KIND, given, lambda: published_rows(incoming.study))
