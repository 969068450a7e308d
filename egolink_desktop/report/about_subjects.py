"""This module keeps the points of the reporting checklist that only the organizer knows."""

from egolink_desktop.report.findings import ABOUT
from egolink_desktop.study.file import Study


def about_subjects(study: Study) -> dict[str, str]:
    """Return the organizer's text for every field of `ABOUT`. It is empty where they have written none."""
    written = study.settings.about
    return {field: written.get(field, "") for field in ABOUT}


def describe_subjects(study: Study, field: str, text: str) -> None:
    study.settings.about = {**study.settings.about, field: text.strip()}
