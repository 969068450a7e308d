"""This module shows how files were understood, so that a wrong column or folder is seen before it is imported."""

from collections.abc import Sequence

from egolink_desktop.media.locate import find_files
from egolink_desktop.model.bundle import Bundle
from egolink_desktop.model.errors import Message
from egolink_desktop.model.items import LETTERS, Question, QuestionKey, choice_text
from egolink_desktop.model.progress import Progress, watched
from egolink_desktop.study.clips import get_clips
from egolink_desktop.study.file import Study


def _example(question: Question, key: QuestionKey | None) -> list[Message]:
    if key is None:
        answer = Message("The file gives no key for it.")
    elif letter := question.letter(key):
        answer = Message("Its key is {letter}: {text}", letter=letter, text=choice_text(key))
    else:
        answer = Message("Its key is “{text}”, which is none of its choices.", text=choice_text(key))
    return [
        Message("The first question is {id}, on clip {clip}:", id=question.id, clip=question.clip),
        Message("{word}", word=question.text),
        *(Message("{word}", word=f"    {LETTERS[at]}. {text}") for at, text in enumerate(question.choices)),
        answer,
    ]


def preview_of(study: Study, bundles: Sequence[Bundle], progress: Progress) -> list[list[Message]]:
    """Return paragraphs that count the clips whose files exist, and show each benchmark's first question.

    The study must already hold the bundles' clips. No clip is opened.
    """
    paragraphs = []
    if clips := get_clips(study, list({clip.id for bundle in bundles for clip in bundle.clips})):
        found = sum(bool(find_files(clip)) for clip in watched(clips, progress))
        paragraphs.append([Message("Clips found: {found:,} of {total:,}.", found=found, total=len(clips))])
    examples: dict[str, list[Message]] = {}
    for bundle in bundles:
        for question in bundle.questions:
            if question.benchmark not in examples:
                examples[question.benchmark] = _example(question, bundle.question_keys.get(question.item))
    return [*paragraphs, *examples.values()]
