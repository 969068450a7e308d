"""This module says which language model plays the customer, and where it is reached."""

import os

from egolink_desktop.study.file import Study
from egolink_desktop.track2.dialogue.endpoint import CUSTOMER_KEY, KEY, Endpoint


def set_customer_model(study: Study, name: str) -> None:
    study.settings.customer_model = name.strip()


def customer_endpoint(study: Study, address: str) -> Endpoint:
    """Return the study's model at this address, or else at the environment's.

    The address is never the study's, so no file decides where the key is sent.
    """
    address = address or os.environ.get("OPENAI_BASE_URL", "")
    key_name = CUSTOMER_KEY if CUSTOMER_KEY in os.environ else KEY
    return Endpoint(address.strip(), study.settings.customer_model.strip(), key_name=key_name)
