"""The official evaluator's hash of a state, which the recorded calls hold."""

import hashlib
import json


def digest(sandbox):
    text = json.dumps(_whole_floats_as_integers(sandbox.state()), sort_keys=True, ensure_ascii=False)
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()


def _whole_floats_as_integers(value):
    if isinstance(value, dict):
        return {str(key): _whole_floats_as_integers(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_whole_floats_as_integers(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
