"""The study's protocol."""

from egolink_desktop.model.protocol import Protocol
from egolink_desktop.study.file import Study


def get_protocol(study: Study) -> Protocol:
    return Protocol.model_validate(study.setting("protocol", {}))


def set_protocol(study: Study, protocol: Protocol) -> None:
    study.set_setting("protocol", protocol.model_dump())
