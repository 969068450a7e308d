"""A tool is one typed method, tagged `reads` or `writes`. Its schema comes from its signature."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin, get_type_hints, is_typeddict

Result = dict[str, Any]
_Method = TypeVar("_Method", bound=Callable[..., Result])
_JSON_TYPES = {str: "string", float: "number", int: "integer", bool: "boolean"}


def reads(method: _Method) -> _Method:
    method.__dict__["writes"] = False
    return method


def writes(method: _Method) -> _Method:
    method.__dict__["writes"] = True
    return method


def refusal(message: str) -> Result:
    return {"status": "error", "message": message}


def success(message: str) -> Result:
    return {"status": "success", "message": message}


@dataclass(frozen=True)
class Tool:
    method: Callable[..., Result]
    writes: bool
    parameters: tuple[str, ...]
    required: tuple[str, ...]

    @classmethod
    def of(cls, method: Callable[..., Result]) -> "Tool":
        _self, *parameters = inspect.signature(method).parameters.values()
        required = tuple(p.name for p in parameters if p.default is p.empty)
        return cls(method, method.__dict__["writes"], tuple(p.name for p in parameters), required)

    def schema(self) -> dict[str, Any]:
        return {
            "name": self.method.__name__,
            "description": " ".join((self.method.__doc__ or "").split()),
            "parameters": _object_schema(self.method, self.required),
        }


def _object_schema(owner: Any, required: tuple[str, ...] | frozenset[str]) -> dict[str, Any]:
    hints = get_type_hints(owner, include_extras=True)
    properties = {name: _schema(hint) for name, hint in hints.items() if name != "return"}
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
        return _object_schema(hint, hint.__required_keys__)
    return {"type": _JSON_TYPES[hint]}
