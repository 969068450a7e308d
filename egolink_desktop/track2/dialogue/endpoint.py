"""This module talks to an OpenAI-compatible server, and takes the API key out of whatever comes back."""

import os
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from threading import Event
from typing import Any
from urllib.parse import urlsplit

from egolink_desktop.model.errors import Message, UserError
from egolink_desktop.model.progress import Cancelled
from egolink_desktop.model.thinking import without_thinking

TIMEOUT_SECONDS = 120.0
RETRIES = 2
# The variables that hold keys. A key goes only to the server that it was given for.
KEY, CUSTOMER_KEY = "OPENAI_API_KEY", "EGOLINK_CUSTOMER_API_KEY"
Turn = tuple[str, str | Sequence[Mapping[str, Any]]]  # a role, and its text or parts

_VLLM = {"chat_template_kwargs": {"enable_thinking": False}}  # SGLang takes this too
_DASHSCOPE = {"enable_thinking": False}
# OpenAI refuses a field that it does not know, so the last way is to send none.
_WAYS_NOT_TO_THINK: list[Mapping[str, Any]] = [_VLLM | _DASHSCOPE, _VLLM, _DASHSCOPE, {}]
_accepted: dict[tuple[str, str], Mapping[str, Any]] = {}  # by address and model


class ServerError(UserError):
    """A request has failed. `status` is None where there was no HTTP answer."""

    status: int | None = None
    said = ""  # in the server's own words, which may quote the request


@dataclass(frozen=True)
class Completion:
    whole: str
    tokens: tuple[int, int]  # in and out, as the server counts them; 0 where it does not say

    @property
    def text(self) -> str:
        return without_thinking(self.whole)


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
    timeout: float | None = None
    key_name: str = KEY

    def complete(self, *messages: Turn, may_be_empty: bool = False) -> str:
        """Return the customer's reply, with thinking switched off in whichever way the server accepts."""
        known, errors = _accepted.get((self.address, self.model)), []
        for way in _WAYS_NOT_TO_THINK if known is None else [known]:
            try:
                reply = self.ask(messages, way, may_be_empty=may_be_empty)
            except ServerError as error:
                if error.status not in (400, 422):
                    raise
                errors.append(error)
            else:
                _accepted[self.address, self.model] = way
                return reply.text
        _accepted.pop((self.address, self.model), None)
        raise min(errors, key=lambda error: "thinking" in error.said or "template_kwargs" in error.said)

    def ask(
        self, messages: Sequence[Turn], options: Mapping[str, Any], *, may_be_empty: bool = False
    ) -> Completion:
        """Wait for the model's reply, trying again after failures that may pass."""
        if not self.address:
            raise UserError("No server is set for the language-model customer on this computer.")
        check_address(self.address)
        if not self.model:
            raise UserError("This study names no model for the language-model customer.")
        turns = [{"role": role, "content": said} for role, said in messages]
        body = {"model": self.model, "messages": turns, **options}
        for _ in range(1 + RETRIES):  # the client repeats a request that failed, but not an empty reply
            if self.cancelled.is_set():
                raise Cancelled
            if (reply := self._post(body)).text or may_be_empty:
                return reply
        raise ServerError("The model's reply was empty.")

    def _post(self, body: Mapping[str, Any]) -> Completion:
        import openai

        key = os.environ.get(self.key_name, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise UserError("{name} holds characters that no key has.", name=self.key_name)

        def safe(text: str) -> str:
            # A stand-in such as "EMPTY", which local servers ask for, is no secret and may be a word of the reply.
            return (text.replace(key, "[key]") if len(key) > 7 else text).encode(errors="replace").decode()

        try:
            with openai.OpenAI(
                base_url=self.address,
                api_key=key or "none",  # local servers need no key
                timeout=self.timeout or TIMEOUT_SECONDS,
                max_retries=RETRIES,
            ) as client:
                reply: Any = client.post("/chat/completions", cast_to=object, body=body)
            usage = reply.get("usage") or {}
            tokens = (int(usage.get("prompt_tokens") or 0), int(usage.get("completion_tokens") or 0))
            return Completion(safe(reply["choices"][0]["message"].get("content") or ""), tokens)
        except openai.APITimeoutError:
            raise ServerError("The server took too long to answer.") from None
        except openai.APIConnectionError:
            raise ServerError("The server cannot be reached.") from None
        except openai.APIStatusError as error:
            status, told = error.status_code, error.body
        except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError):
            raise ServerError("The server's reply was not a chat completion.") from None
        told = told.get("message") or told.get("detail") or told if isinstance(told, dict) else told
        said = textwrap.shorten(safe(str(told or ""))[:2000], 300, placeholder=" …")
        raise refusal(status, said, self.key_name)


def refusal(status: int, said: str = "", key_name: str = KEY) -> ServerError:
    if status in (408, 429) or status >= 500:
        cause = Message("The server is busy or failing (HTTP {status}).", status=status)
    elif status in (401, 403):
        cause = Message("The server refused the key in {name} (HTTP {status}).", name=key_name, status=status)
    else:
        cause = Message(
            "The server refused the request (HTTP {status}). Check its address and the model's name.",
            status=status,
        )
    if said:
        error = ServerError("{cause} It said: “{said}”", cause=cause, said=said)
    else:
        error = ServerError("{cause}", cause=cause)
    error.status, error.said = status, said
    return error
