"""A design in plain words, to be read before it is assigned."""

from egolink_desktop.design.forecast import Forecast
from egolink_desktop.model.errors import Message, joined
from egolink_desktop.model.names import name_of
from egolink_desktop.model.protocol import Protocol, QuestionDesign, TaskDesign


def _limits(design: QuestionDesign | TaskDesign) -> Message:
    limit = (
        Message("a limit of {seconds:g} s", seconds=design.time_limit)
        if design.time_limit
        else Message("no time limit")
    )
    return joined([limit, *([Message("the clip must be watched first")] if design.must_watch else [])])


def design_summary(protocol: Protocol, expected: Forecast) -> list[Message]:
    design, sitting, rules = protocol.design, protocol.sitting, protocol.exclusions
    lines = [
        Message(
            "{subjects} subjects take up to {items} items each, in about {hours:.1f} hours. Every "
            "item gets {raters} responses.",
            subjects=design.subjects,
            items=expected.most_items,
            hours=expected.hours,
            raters=design.responses_per_item,
        )
    ]
    lines += [
        Message(
            "{benchmark}: {count} items; {conditions}; {limits}.",
            benchmark=benchmark.title,
            count=count,
            conditions=joined(list(map(name_of, protocol.conditions(benchmark)))),
            limits=_limits(protocol.items(benchmark.name)),
        )
        for benchmark, count in expected.samples.items()
    ]
    lines.append(
        Message(
            "Practice questions for each benchmark: {practice}. Attention checks: {checks}. Questionnaire lines: "
            "{queries}. A break comes every {minutes:g} minutes.",
            practice=sitting.practice,
            checks=sitting.attention_checks,
            queries=len(sitting.questionnaire),
            minutes=sitting.break_minutes,
        )
    )
    broken = [
        *(
            [Message("failing more than {count} attention checks", count=most)]
            if (most := rules.max_failed_checks) is not None
            else []
        ),
        *(
            [Message("a median time under {seconds:g} s", seconds=least)]
            if (least := rules.min_median_seconds)
            else []
        ),
        *(
            [Message("finishing under {share:.0%} of their items", share=share)]
            if (share := rules.min_completion)
            else []
        ),
    ]
    lines.append(
        Message("A subject is excluded for: {rules}.", rules=joined(broken))
        if broken
        else Message("No rule excludes anyone.")
    )
    return lines if sitting.consent.strip() else [*lines, Message("There is no consent text of your own.")]
