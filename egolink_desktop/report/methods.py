"""The report's prose: the checklist and the methods paragraph. Like the papers it is for, it is in English."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from egolink_desktop import __version__
from egolink_desktop.model.benchmarks import is_task
from egolink_desktop.model.names import name_of
from egolink_desktop.model.protocol import Exclusions, QuestionDesign, TaskDesign
from egolink_desktop.model.work import LANGUAGE_MODEL
from egolink_desktop.report.findings import ABOUT, Baseline, Findings
from egolink_desktop.report.results import SIMULATED, Result, interval_text, percent

_LANGUAGES = {"en": "English", "zh_CN": "model-translated Chinese"}
INTERVAL = (
    "The 95% intervals are Wilson intervals with Student’s t and an effective sample size taken from a "
    "variance clustered by both subject and source video."
)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def spread(counts: Sequence[int]) -> str:
    low, high = min(counts), max(counts)
    return str(low) if low == high else f"{low} to {high} (median {median(counts):g})"


def title(result: Result) -> str:
    simulated = ", simulated people" if result.who == SIMULATED else ""
    return f"{result.benchmark.title} ({str(name_of(result.condition)).lower()}{simulated})"


def rule_texts(rules: Exclusions) -> dict[str, str]:
    """The rules that are set, by field."""
    texts = {}
    if (most := rules.max_failed_checks) is not None:
        texts["max_failed_checks"] = (
            f"failing more than {count(most, 'attention check')}" if most else "failing an attention check"
        )
    if rules.min_median_seconds is not None:
        texts["min_median_seconds"] = f"a median time per item under {rules.min_median_seconds:g} s"
    if rules.min_completion is not None:
        texts["min_completion"] = f"finishing under {rules.min_completion * 100:g}% of their items"
    return texts


def _sample(found: Findings) -> str:
    if not found.deal:
        return "No sample was dealt: subjects could take any eligible item."
    parts = []
    for benchmark, taken in Counter(benchmark for benchmark, _ in found.deal.items).items():
        subset = is_task(benchmark) and found.protocol.tasks.subset != "all"
        named = "a named subset of " if subset or found.protocol.items(benchmark).ids else ""
        pool = f"{count(found.deal.pool[benchmark], 'eligible item')} of {named}{found.benchmarks[benchmark].title}"
        sampled = benchmark in found.deal.sampled
        parts.append(f"a stratified random sample of {taken:,} of the {pool}" if sampled else f"all {pool}")
    return f"The study used {', and '.join(parts)}. Repeated questions counted as one."


def _items(found: Findings) -> str:
    has_tasks = any(each.result.benchmark.is_task for each in found.baselines)
    if has_tasks and found.protocol.tasks.leave_out_flagged:
        return f"{_sample(found)} Tasks that the audit of their keys flagged were left out."
    return _sample(found)


def _subjects(found: Findings) -> str:
    counted = {(b.result.who, seen.subject) for b in found.baselines for seen in b.result.observations}
    simulated = sum(who == SIMULATED for who, _ in counted)
    parts = [
        count(n, noun)
        for n, noun in ((len(counted) - simulated, "human subject"), (simulated, "simulated subject"))
        if n
    ]
    return (
        f"The scores are from {' and '.join(parts)}." if parts else "No subject’s response has been scored."
    )


def _randomisation(found: Findings) -> str:
    if not found.deal:
        return "Items were not assigned at random."
    return (
        f"Items and conditions were assigned at random (seed {found.deal.seed}), "
        f"for {count(found.deal.raters, 'response')} per item."
    )


def _completion(found: Findings) -> str:
    done = sum(each.done for each in found.standings.values())
    due = sum(each.due for each in found.standings.values())
    if not due:
        return "No subject has been given an item."
    return (
        f"Before any exclusion, subjects finished {done:,} of the {due:,} items "
        f"{'assigned' if found.deal else 'open'} to them ({percent(done / due)})."
    )


def _exclusions(found: Findings) -> str:
    if not (rules := rule_texts(found.protocol.exclusions)):
        return "No exclusion rule was set, and no subject was excluded."
    removed = f"{len(found.excluded)} of {len(found.standings)}"
    return f"Subjects were excluded for {' or '.join(rules.values())}; this removed {removed}."


def _keys(found: Findings) -> str:
    if not found.corrected and not found.dropped:
        return "No key was corrected and no item dropped."
    corrected, dropped = count(len(found.corrected), "key"), count(len(found.dropped), "item")
    return f"The organizer corrected {corrected} and dropped {dropped}, for people and models alike."


def _limits(design: QuestionDesign | TaskDesign, noun: str) -> str:
    limit = f"a time limit of {design.time_limit:g} s" if design.time_limit else "no time limit"
    return f"Each {noun} had {limit}{', and its clip had to be watched first' if design.must_watch else ''}."


def _interface(found: Findings) -> str:
    """Untimed responses were imported, so how they were collected is not known."""
    parts = []
    if any(each.quartiles for each in found.baselines if not each.result.benchmark.is_task):
        parts += [
            "Subjects could replay a question’s clip where their condition had one, and picked from shuffled choices.",
            _limits(found.protocol.questions, "question"),
        ]
    if customers := {each.result.condition for each in found.baselines if each.result.benchmark.is_task}:
        parts += [
            "On tasks, subjects called the same tools as models, through forms.",
            "Unlike models, they had a calculator, a sortable table of what their calls had found, forms "
            "filled in from it, and warnings about names and ids that they had not met; none of these used the key.",
            _limits(found.protocol.tasks, "task"),
        ]
    if others := sorted(str(name_of(each)).lower() for each in customers - {LANGUAGE_MODEL}):
        parts.append(
            f"Models faced a language model as the customer; people’s differed ({', '.join(others)})."
        )
    if found.languages:
        said = (
            f"{_LANGUAGES.get(code, code)} for {count(n, 'subject')}"
            for code, n in found.languages.most_common()
        )
        parts.append(
            f"The window was in {' and '.join(said)}, and subjects took {count(found.breaks, 'break')} in all."
        )
    if found.imported_responses:
        parts.append(
            f"Imported from files, and not collected in the application: {count(found.imported_responses, 'response')}."
        )
    return " ".join(parts)


def _time(each: Baseline) -> str:
    return f"{title(each.result)}: median {each.quartiles[1]:.1f} s per item."


def _score(each: Baseline) -> str:
    score = each.result.score
    measure = "joint success" if each.result.benchmark.is_task else "accuracy"
    return (
        f"On {title(each.result)}, {measure} was {percent(score.score)} (95% CI {interval_text(score.ci95)}; "
        f"{count(score.n, 'response')} to {count(len(each.per_item), 'item')})."
    )


def paragraph(found: Findings) -> str:
    amended = len(found.protocols) - 1
    sentences = (
        "This study holds simulated data and is not a human baseline." if found.simulated else "",
        f"The study was run with EgoLink Desktop {__version__}.",
        f"The protocol had {count(amended, 'amendment')} after it was frozen." if amended else "",
        _items(found),
        _randomisation(found),
        _interface(found),
        _completion(found),
        _exclusions(found),
        _subjects(found),
        _keys(found),
        "The baseline is the mean over individual responses. Practice items and attention checks were "
        "left out; a skipped or timed-out item was wrong, and an item never reached was not counted.",
        INTERVAL,
        *map(_score, found.baselines),
    )
    return " ".join(filter(None, sentences))


def checklist(found: Findings) -> list[tuple[str, str]]:
    """Each point with its answer, which is empty where it is missing."""
    responses = (
        f"{title(each.result)}: {spread(each.per_item)} per item, {spread(each.per_subject)} per subject."
        for each in found.baselines
    )
    hashes = dict.fromkeys(f"{each.benchmark.title}: {each.key_hash[:12]}." for each in found.results)
    sitting = found.protocol.sitting
    return [
        ("Items and how they were sampled", _items(found)),
        ("Subjects", _subjects(found)),
        ("Responses per item and per subject", " ".join(responses) or "None were scored."),
        ("Randomisation", _randomisation(found)),
        (
            "Time taken",
            " ".join(_time(each) for each in found.baselines if each.quartiles)
            or "No scored response was timed.",
        ),
        ("Completion", _completion(found)),
        ("Exclusions", _exclusions(found)),
        ("The interval’s method", INTERVAL),
        ("Answer keys (SHA-256)", " ".join([*hashes, _keys(found)])),
        ("Software", f"EgoLink Desktop {__version__}."),
        (
            "How the interface and tools differed from the models’",
            _interface(found) or "No response was scored.",
        ),
        ("Instructions", sitting.instructions or "The application’s own, with none added."),
        (
            "Practice and attention checks",
            f"The protocol asks for {count(sitting.practice, 'practice item')} and "
            f"{count(sitting.attention_checks, 'attention check')}.",
        ),
        *((str(point), found.about.get(field, "").strip()) for field, point in ABOUT.items()),
    ]
