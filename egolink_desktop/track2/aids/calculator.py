"""This module does arithmetic in decimals, so that 0.1 + 0.2 is 0.3."""

import ast
import operator
import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal

_OPERATORS: dict[type, Callable[..., Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_AS_TYPED = str.maketrans("×x÷−。", "**/-.", "=")


def calculate(text: str) -> str | None:
    """Return the value to at most six places, or None if the text is not arithmetic that has one."""
    source = unicodedata.normalize("NFKC", text).translate(_AS_TYPED).strip()
    if not re.fullmatch(r"[\d\s.+\-*/()]{1,300}", source) or re.search(r"[\d.)]\s*\(", source):
        return None
    try:
        value = _value(ast.parse(re.sub(r"(?<![\d.])0+(?=\d)", "", source), mode="eval").body)
        return f"{round(value, 6).normalize() + 0:f}"
    except (SyntaxError, ArithmeticError, KeyError):
        return None


def _value(node: ast.expr) -> Decimal:
    match node:
        case ast.Constant(value=int() | float() as number):
            return Decimal(str(number))
        case ast.BinOp():
            return _OPERATORS[type(node.op)](_value(node.left), _value(node.right))
        case ast.UnaryOp():
            return _OPERATORS[type(node.op)](_value(node.operand))
    raise SyntaxError
