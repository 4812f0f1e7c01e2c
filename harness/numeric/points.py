"""Reads the user's own point: `--at x=1/3 --at 'v=[1, 2], y=sqrt(2)'`."""

import ast
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from harness.errors import UsageError
from harness.numeric.core import elementary
from harness.numeric.core.reals import INFINITY, adapt, divide, is_zero
from harness.numeric.core.trial import Mode, Undecided, now

MAX_LENGTH = 2000
_MAX_EXPONENT = 1000
_SPELLINGS = {"![": "[", "^": "**", "∞": "inf", "⊤": "inf", "⊥": "-inf", "π": "pi"}
_FUNCTIONS = {"sqrt": elementary.sqrt, "exp": elementary.exp, "log": elementary.log}


def _divide(a: Any, b: Any) -> Any:
    if is_zero(b):
        raise ValueError("division by zero")
    return divide(a, b)


_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: _divide,
    ast.Pow: elementary.real_power,
}


def parse_point(options: Sequence[str]) -> dict[str, Any]:
    now.start(Mode.EXACT)
    point: dict[str, Any] = {}
    for assignment in (part for option in options for part in _split(option)):
        name, equals, source = (part.strip() for part in assignment.partition("="))
        if not (name and equals and source):
            raise UsageError(f"--at takes NAME=VALUE, such as x=1/3, and not {assignment!r}.")
        if name in point:
            raise UsageError(f"--at gives {name} twice.")
        point[name] = _parse_value(name, source)
    return point


def _split(option: str) -> list[str]:
    """At the commas outside brackets."""
    if len(option) > MAX_LENGTH:
        raise UsageError(f"An --at option has at most {MAX_LENGTH} characters.")
    parts, depth = [""], 0
    for character in option:
        depth += (character in "([") - (character in ")]")
        if character == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    return parts


def _parse_value(name: str, source: str) -> Any:
    text = source
    for spelling, python in _SPELLINGS.items():
        text = text.replace(spelling, python)
    try:
        return _value(ast.parse(text, mode="eval").body, text)
    except (
        SyntaxError,
        ValueError,
        TypeError,
        ArithmeticError,
        RecursionError,
        MemoryError,
        Undecided,
    ):
        raise UsageError(
            f"--at cannot read {source!r} for {name}. It takes numbers, + - * / ^, pi, inf, "
            "sqrt(…), exp(…), log(…), true, false, [vectors] and (pairs)."
        ) from None


def _value(node: ast.expr, text: str) -> Any:
    match node:
        case ast.Constant(int(whole)):
            return whole
        case ast.Constant(float()):
            return _decimal(ast.get_source_segment(text, node) or "")
        case ast.Name("pi" | "inf" | "true" | "false" as name):
            return {"pi": elementary.pi(), "inf": INFINITY, "true": True, "false": False}[name]
        case ast.List(items) | ast.Tuple(items):
            return [_value(item, text) for item in items]
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand, text)
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_number(left, text), _number(right, text))
        case ast.Call(ast.Name(name), [argument], []) if name in _FUNCTIONS:
            return _FUNCTIONS[name](_number(argument, text))
    raise ValueError(text)


def _number(node: ast.expr, text: str) -> Any:
    if isinstance(found := _value(node, text), list | float):
        raise TypeError(text)
    return found


def _decimal(digits: str) -> Any:
    """From its digits, since 0.1 is not a double."""
    if abs(int(digits.lower().partition("e")[2] or 0)) > _MAX_EXPONENT:
        raise ValueError(digits)
    return adapt(Fraction(digits))
