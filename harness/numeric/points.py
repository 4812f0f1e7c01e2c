"""Reads the user's own point: `--at x=1/3 --at 'v=[1, 2], y=sqrt(2)'`."""

import ast
from collections.abc import Sequence
from fractions import Fraction

from harness.errors import UsageError
from harness.numeric.arithmetic.elementary import EXP
from harness.numeric.arithmetic.exact import ExactArithmetic
from harness.numeric.arithmetic.numbers import INFINITY, Number, from_fraction
from harness.numeric.arithmetic.protocol import Arithmetic
from harness.numeric.certainty.obstacles import Undecided

MAX_LENGTH = 2000
_MAX_EXPONENT = 1000
_SPELLINGS = {"![": "[", "^": "**", "∞": "inf", "⊤": "inf", "⊥": "-inf", "π": "pi"}


def parse_point(options: Sequence[str]) -> dict[str, object]:
    """The value for each name: a number, a truth value, or a list of such."""
    point: dict[str, object] = {}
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


def _parse_value(name: str, source: str) -> object:
    text = source
    for spelling, python in _SPELLINGS.items():
        text = text.replace(spelling, python)
    try:
        return _Reader(text).value(ast.parse(text, mode="eval").body)
    except (SyntaxError, ValueError, ArithmeticError, RecursionError, MemoryError, Undecided):
        raise UsageError(
            f"--at cannot read {source!r} for {name}. It takes numbers, + - * / ^, pi, inf, "
            "sqrt(…), exp(…), log(…), true, false, [vectors] and (pairs)."
        ) from None


class _Reader:
    """Works out a Python expression exactly. What it cannot raises `ValueError`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.arithmetic: Arithmetic = ExactArithmetic()

    def value(self, node: ast.expr) -> object:
        match node:
            case ast.Name("inf" | "true" | "false" as name):
                return {"inf": INFINITY, "true": True, "false": False}[name]
            case ast.UnaryOp(ast.USub(), ast.Name("inf")):
                return -INFINITY
            case ast.List(items) | ast.Tuple(items):
                return [self.value(item) for item in items]
        return self.number(node)

    def number(self, node: ast.expr) -> Number:
        match node:
            case ast.Constant(int(whole)):
                return whole
            case ast.Constant(float()):
                return _decimal(ast.get_source_segment(self.text, node) or "")
            case ast.Name("pi"):
                return self.arithmetic.pi()
            case ast.UnaryOp(ast.USub(), operand):
                return -self.number(operand)
            case ast.BinOp(left, sign, right):
                return self.combined(self.number(left), sign, self.number(right))
            case ast.Call(ast.Name("sqrt"), [argument], []):
                return self.arithmetic.sqrt(self.number(argument))
            case ast.Call(ast.Name("exp"), [argument], []):
                return self.arithmetic.apply(EXP, self.number(argument))
            case ast.Call(ast.Name("log"), [argument], []):
                return self.arithmetic.log(self.number(argument))
        raise ValueError(self.text)

    def combined(self, a: Number, sign: ast.operator, b: Number) -> Number:
        match sign:
            case ast.Add():
                return a + b
            case ast.Sub():
                return a - b
            case ast.Mult():
                return a * b
            case ast.Div() if not self.arithmetic.is_zero(b):
                return self.arithmetic.divide(a, b)
            case ast.Pow():
                return self.arithmetic.real_power(a, b)
        raise ValueError(self.text)


def _decimal(digits: str) -> Number:
    """From its digits, since 0.1 is not a double."""
    if abs(int(digits.lower().partition("e")[2] or 0)) > _MAX_EXPONENT:
        raise ValueError(digits)
    return from_fraction(Fraction(digits))
