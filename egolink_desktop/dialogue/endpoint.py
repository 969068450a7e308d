"""An OpenAI-compatible server. Errors never quote its replies, which may echo the API key."""

import os
from dataclasses import dataclass, field
from threading import Event
from urllib.parse import urlsplit

from egolink_desktop.model.errors import UserError
from egolink_desktop.model.progress import Cancelled

TIMEOUT_SECONDS = 120.0
RETRY_PAUSES = (1.0, 4.0)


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
        for pause in (0.0, *RETRY_PAUSES):
            if self.cancelled.wait(pause):
                raise Cancelled
            reply = self._try(messages)
            if isinstance(reply, str) and (reply or may_be_empty):
                return reply
        raise reply if isinstance(reply, UserError) else UserError("The model's reply was empty.")

    def _try(self, messages: tuple[tuple[str, str], ...]) -> str | UserError:
        """A failure that may pass is returned, and any other raised."""
        import openai

        key = os.environ.get("OPENAI_API_KEY", "").strip() or "none"  # local servers need no key
        if not (key.isascii() and key.isprintable()):
            raise UserError("OPENAI_API_KEY holds characters that no key has.")
        try:
            with openai.OpenAI(
                base_url=self.address, api_key=key, timeout=TIMEOUT_SECONDS, max_retries=0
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
            return UserError("The server took too long to answer.")
        except openai.APIConnectionError:
            return UserError("The server cannot be reached.")
        except openai.APIStatusError as error:
            status = error.status_code
        except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError):
            return UserError("The server's reply was not a chat completion.")
        if status in (408, 429) or status >= 500:
            return UserError("The server is busy or failing (HTTP {status}).", status=status)
        if status in (401, 403):
            raise UserError("The server refused the key in OPENAI_API_KEY (HTTP {status}).", status=status)
        raise UserError(
            "The server refused the request (HTTP {status}). Check its address and the model's name.",
            status=status,
        )
