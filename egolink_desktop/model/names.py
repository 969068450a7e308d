"""What people call the words that files and JSON use."""

from egolink_desktop.model.errors import Message

_NAMES = {
    "track1": Message("EgoLink Track 1"),
    "track2": Message("EgoLink Track 2"),
    "humans": Message("People"),
    "model": Message("Model run"),
    "sound_and_picture": Message("Sound and picture"),
    "whole_request": Message("Whole request"),
    "scripted": Message("Scripted"),
    "language_model": Message("Language model"),
    "audit": Message("Audit of the key"),
    "subset": Message("Subset"),
    "annotator": Message("Annotator"),
    "subject": Message("Subject"),
    "clips": Message("Clips"),
    "questions": Message("Questions"),
    "tasks": Message("Tasks"),
    "segments": Message("Segments"),
    "responses": Message("Responses"),
    "episodes": Message("Episodes"),
    "run_answers": Message("Models’ answers"),
    "run_episodes": Message("Models’ episodes"),
    "dimension": Message("Dimension"),
    "type": Message("Type"),
    "difficulty": Message("Difficulty"),
    "domain": Message("Domain"),
    "scenario": Message("Scenario"),
    "tool_success": Message("Tool success"),
    "state_success": Message("State success"),
    "call_accuracy": Message("Call accuracy, pooled"),
    "mean_call_accuracy": Message("Call accuracy, mean"),
    "mean_turns": Message("Mean turns"),
    "mean_calls": Message("Mean calls"),
    "missing": Message("Missing answers"),
    "unreadable": Message("Unreadable answers"),
}


def name_of(word: str) -> Message:
    """A word that is not the product's own, such as a model's name, stays as it is."""
    return _NAMES.get(word) or Message("{word}", word=word)
