"""This module makes ids: random ones, and ones that depend on content alone."""

import hashlib
import json
import uuid

_encode = json.JSONEncoder(sort_keys=True, default=vars).encode


def new_id() -> str:
    return uuid.uuid4().hex


def content_hash(*parts: object) -> str:
    return hashlib.sha256(_encode(parts).encode()).hexdigest()


def content_id(*parts: object) -> str:
    return content_hash(*parts)[:32]
