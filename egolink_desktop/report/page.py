"""A study's report as one self-contained page."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING

from egolink_desktop import __version__
from egolink_desktop.model.names import name_of
from egolink_desktop.model.resources import RESOURCES
from egolink_desktop.report import methods
from egolink_desktop.report.agreement import statistic_text
from egolink_desktop.report.findings import BY_HAND, Findings
from egolink_desktop.report.history import effect_of
from egolink_desktop.report.results import (
    CUSTOMER_CAVEAT,
    PEOPLE,
    caveats,
    interval_text,
    measure_text,
    percent,
)

if TYPE_CHECKING:
    from jinja2 import Environment

_PUBLISHED = (
    ("EgoLink 2026 Track 1, best entry", "92.63%", "Challenge site"),
    ("EgoLink 2026 Track 2, best entry", "84.4%", "Challenge site"),
    ("EgoBench, best of eight models", "19.43% (30.62% in its best scenario)", "arXiv 2605.27820"),
    ("EgoCross challenge, baseline and winner", "46.08%, 66.98%", "Challenge report, EgoVis 2026"),
)


def _moment(stamp: str) -> str:
    return f"{datetime.fromisoformat(stamp).astimezone(UTC):%Y-%m-%d %H:%M} UTC" if stamp else "unknown"


def _points(difference: float) -> str:
    return f"{difference * 100:+.1f}".replace("-", "−")


def pages() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    return Environment(
        loader=FileSystemLoader(RESOURCES / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def report_html(found: Findings) -> str:
    templates = pages()
    templates.filters |= {
        "name": name_of,
        "percent": percent,
        "interval": interval_text,
        "moment": _moment,
        "points": _points,
        "counted": methods.count,
    }
    return templates.get_template("report.html").render(
        found=found,
        version=__version__,
        people=PEOPLE,
        caveats=[*caveats(found.results), *found.caveats],
        effect_of=effect_of,
        customer_caveat=CUSTOMER_CAVEAT,
        rules=methods.rule_texts(found.protocol.exclusions),
        by_hand=BY_HAND,
        paragraph=methods.paragraph(found),
        checklist=methods.checklist(found),
        published=_PUBLISHED,
        measure_text=measure_text,
        statistic_text=statistic_text,
    )
