"""This module stores the protocol, which is frozen at the first response. Later changes are amendments."""

from dataclasses import dataclass

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.protocol import Protocol
from egolink_desktop.study import mentions
from egolink_desktop.study.file import Study
from egolink_desktop.study.waves import PILOTS


@dataclass(frozen=True)
class ProtocolVersion:
    protocol: Protocol
    at: str
    reason: str


def protocol_history(study: Study) -> list[ProtocolVersion]:
    """Return the protocol as it was frozen, then each amendment."""
    found = study.rows("select value, at, reason from protocols order by version")
    read = mentions.reader(study.db)
    versions = [ProtocolVersion(Protocol.model_validate_json(text), at, read(why)) for text, at, why in found]
    return versions or [ProtocolVersion(Protocol(), "", "")]


def get_protocol(study: Study) -> Protocol:
    return protocol_history(study)[-1].protocol


def has_protocol(study: Study) -> bool:
    """Return whether the organizer has set one. Without, subjects go straight to the items."""
    return study.has("protocols")


def frozen_at(study: Study) -> str | None:
    """Return when the protocol was frozen: at the first response, or at the first pack, whose responses come later.

    A pilot freezes nothing, since it is there so that the protocol can be changed.
    """
    sql = f"select min(started) from answers where role = 'subject' and pack = '' and who not in ({PILOTS})"
    return min(filter(None, (study.settings.first_packed, study.value(sql))), default=None)


def set_protocol(study: Study, protocol: Protocol, reason: str = "") -> bool:
    """Set the protocol, and return whether that is an amendment."""
    known = [each.name for each in study.benchmarks.values() if each.kind == "question"]
    named = (*(protocol.questions.benchmarks or ()), *protocol.questions.samples)
    if unknown := [name for name in named if name not in known]:
        raise UserError(
            "the protocol names the benchmark {name}, and this study has {known}",
            name=unknown[0],
            known=", ".join(known),
        )
    with study.writing():
        history = protocol_history(study) if frozen_at(study) else []
        amends = bool(history) and history[-1].protocol.hash != protocol.hash
        if amends or not history:
            history.append(ProtocolVersion(protocol, study.now(), reason))
        # A withdrawal can unfreeze a study, whose old amendments would then outrank the new protocol.
        study.write("delete from protocols")
        for number, each in enumerate(history, 1):
            value, why = each.protocol.model_dump_json(), mentions.with_tokens(study.db, each.reason)
            study.insert("protocols", [{"version": number, "value": value, "at": each.at, "reason": why}])
    return amends


def keep_protocol(study: Study, protocol: Protocol) -> str:
    """Keep a protocol under which something is answered, and return the hash by which answers name it."""
    hashed = protocol.hash
    study.insert("used_protocols", [{"hash": hashed, "protocol": protocol.model_dump_json()}])
    return hashed


def used_protocols(study: Study) -> dict[str, Protocol]:
    """Return every protocol that `keep_protocol` kept, by hash."""
    found = study.rows("select hash, protocol from used_protocols")
    return {hashed: Protocol.model_validate_json(stored) for hashed, stored in found}
