"""This module makes a tool of a sandbox's typed method, with a schema from its signature and its docstring."""

import inspect
from collections.abc import Callable, Collection, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin, get_type_hints, is_typeddict

Result = dict[str, Any]
_Method = TypeVar("_Method", bound=Callable[..., Result])
_JSON_TYPES = {str: "string", float: "number", int: "integer", bool: "boolean"}


def writes(method: _Method) -> _Method:
    """Mark a tool that changes the state. A replay skips the others."""
    method.__dict__["writes"] = True
    return method


def misdocumented(name_as: str, optional: tuple[str, ...] = ()) -> Callable[[_Method], _Method]:
    """Repeat an official schema's mistakes: it misnames `name`, and may call needed parameters optional."""

    def mark(method: _Method) -> _Method:
        method.__dict__.update(name_as=name_as, said_optional=optional)
        return method

    return mark


def refusal(message: str) -> Result:
    return {"status": "error", "message": message}


def no_such(kind: str, name: str) -> Result:
    return refusal(f"No {kind} is called “{name}”.")


def success(message: str) -> Result:
    return {"status": "success", "message": message}


class Tool:
    """A tool is a sandbox's method. `parameters` and `required` are what it really takes, whatever its schema says."""

    def __init__(self, method: Callable[..., Result]) -> None:
        _self, *parameters = inspect.signature(method).parameters.values()
        self.method = method
        self.name = method.__name__
        self.writes: bool = getattr(method, "writes", False)
        self.parameters = {p.name: p.annotation for p in parameters}
        self.required = [p.name for p in parameters if p.default is p.empty]
        self._description = " ".join((method.__doc__ or "").split())
        self._said_names = {"name": getattr(method, "name_as", "name")}
        self._said_optional = getattr(method, "said_optional", ())

    def schema(self) -> dict[str, Any]:
        hints = {self._said_names.get(name, name): hint for name, hint in self.parameters.items()}
        required = [self._said_names.get(n, n) for n in self.required if n not in self._said_optional]
        parameters = _object_schema(hints, required)
        return {"name": self.name, "description": self._description, "parameters": parameters}


def _object_schema(hints: Mapping[str, Any], required: Collection[str]) -> dict[str, Any]:
    properties = {name: _schema(hint) for name, hint in hints.items()}
    return {"type": "object", "properties": properties, "required": [n for n in properties if n in required]}


def _schema(hint: Any) -> dict[str, Any]:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return {**_schema(arguments[0]), "description": arguments[1]}
    if origin is Literal:
        return {"type": "string", "enum": list(arguments)}
    if origin is list:
        return {"type": "array", "items": _schema(arguments[0])}
    if origin is UnionType:
        return _schema(next(each for each in arguments if each is not NoneType))
    if is_typeddict(hint):
        return _object_schema(get_type_hints(hint, include_extras=True), hint.__required_keys__)
    return {"type": _JSON_TYPES[hint]}
