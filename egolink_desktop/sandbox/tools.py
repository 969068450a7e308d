"""A tool is one typed method, tagged `reads` or `writes`. Its schema comes from its signature."""

import inspect
from collections.abc import Callable, Collection, Mapping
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


def misdocumented(name_as: str, optional: tuple[str, ...] = ()) -> Callable[[_Method], _Method]:
    """Repeats an official schema's mistakes: it misnames `name`, and may call needed parameters optional."""

    def mark(method: _Method) -> _Method:
        method.__dict__["mistakes"] = {"name_as": name_as, "said_optional": optional}
        return method

    return mark


def refusal(message: str) -> Result:
    return {"status": "error", "message": message}


def success(message: str) -> Result:
    return {"status": "success", "message": message}


@dataclass(frozen=True)
class Tool:
    """`parameters` (names and types) and `required` are what it really takes, whatever its schema says."""

    name: str
    description: str
    method: Callable[..., Result]
    writes: bool
    parameters: Mapping[str, Any]
    required: tuple[str, ...]
    name_as: str = "name"
    said_optional: tuple[str, ...] = ()

    @classmethod
    def of(cls, method: Callable[..., Result]) -> "Tool":
        _self, *parameters = inspect.signature(method).parameters.values()
        return cls(
            method.__name__,
            " ".join((method.__doc__ or "").split()),
            method,
            method.__dict__["writes"],
            {p.name: p.annotation for p in parameters},
            tuple(p.name for p in parameters if p.default is p.empty),
            **method.__dict__.get("mistakes", {}),
        )

    def schema(self) -> dict[str, Any]:
        said = {name: self.name_as if name == "name" else name for name in self.parameters}
        hints = {said[name]: hint for name, hint in self.parameters.items()}
        required = [said[name] for name in self.required if name not in self.said_optional]
        return {
            "name": self.name,
            "description": self.description,
            "parameters": _object_schema(hints, required),
        }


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
