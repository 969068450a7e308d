"""This module holds the participant flow, which says what became of everyone who was enrolled as a subject."""

from dataclasses import dataclass

from egolink_desktop.model.errors import Message


@dataclass(frozen=True)
class Flow:
    """Each enrolled subject withdrew, gave no response, was excluded or is analysed. Pilots are counted apart."""

    enrolled: int
    consented: int  # in the application
    withdrew: int
    dropped_out: int  # their items were assigned again; what they had done may still be analysed
    no_responses: int
    excluded: int
    analysed: int
    pilot: int

    @property
    def steps(self) -> list[tuple[Message, int]]:
        return [
            (Message("Enrolled"), self.enrolled),
            (Message("Consented"), self.consented),
            (Message("Withdrew"), self.withdrew),
            (Message("Dropped out"), self.dropped_out),
            (Message("No response"), self.no_responses),
            (Message("Excluded"), self.excluded),
            (Message("Analysed"), self.analysed),
        ]


HOW_TO_READ = Message(
    "Everyone enrolled withdrew, gave no response that counts, was excluded or is analysed. What a drop-out finished "
    "is analysed unless a rule excludes them. Only consent given in the application is counted, and a pilot "
    "is left out."
)
