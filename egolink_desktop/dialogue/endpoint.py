"""An OpenAI-compatible server. Errors never quote its replies, which may echo the API key."""

import os
from dataclasses import dataclass, field
from threading import Event
from urllib.parse import urlsplit

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.progress import Cancelled

TIMEOUT_SECONDS = 120.0
RETRIES = 2


def check_address(address: str) -> None:
    try:
        parts = urlsplit(address)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or " " in address:
        raise UserError("The server's address should look like http://localhost:8000/v1.")
    if parts.username is not None or parts.query:
        raise UserError("Leave passwords and keys out of the address. Put the key in OPENAI_API_KEY.")


@dataclass(frozen=True)
class Endpoint:
    address: str = ""
    model: str = ""
    cancelled: Event = field(default_factory=Event)

    def complete(self, *messages: tuple[str, str], may_be_empty: bool = False) -> str:
        """The reply to (role, text) pairs. It blocks, and tries again after failures that may pass."""
        if not self.address:
            raise UserError("No server is set for the language-model customer on this computer.")
        check_address(self.address)
        if not self.model:
            raise UserError("This study names no model for the language-model customer.")
        for _ in range(1 + RETRIES):  # the client repeats a request that failed, but not an empty reply
            if self.cancelled.is_set():
                raise Cancelled
            if (reply := self._ask(messages)) or may_be_empty:
                return reply
        raise UserError("The model's reply was empty.")

    def _ask(self, messages: tuple[tuple[str, str], ...]) -> str:
        import openai

        key = os.environ.get("OPENAI_API_KEY", "").strip() or "none"  # local servers need no key
        if not (key.isascii() and key.isprintable()):
            raise UserError("OPENAI_API_KEY holds characters that no key has.")
        try:
            with openai.OpenAI(
                base_url=self.address, api_key=key, timeout=TIMEOUT_SECONDS, max_retries=RETRIES
            ) as client:
                reply = client.chat.completions.create(
                    model=self.model,
                    messages=[
                        {"role": "system", "content": text}
                        if role == "system"
                        else {"role": "user", "content": text}
                        for role, text in messages
                    ],
                )
            return (reply.choices[0].message.content or "").strip()
        except openai.APITimeoutError:
            raise UserError("The server took too long to answer.") from None
        except openai.APIConnectionError:
            raise UserError("The server cannot be reached.") from None
        except openai.APIStatusError as error:
            status = error.status_code
        except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError):
            raise UserError("The server's reply was not a chat completion.") from None
        if status in (408, 429) or status >= 500:
            raise UserError("The server is busy or failing (HTTP {status}).", status=status)
        if status in (401, 403):
            raise UserError("The server refused the key in OPENAI_API_KEY (HTTP {status}).", status=status)
        raise UserError(
            "The server refused the request (HTTP {status}). Check its address and the model's name.",
            status=status,
        )
