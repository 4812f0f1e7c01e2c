"""Bounds on an integer variable, read from claims such as `n ^ 2 + 4 * n < 20` or `100 ≤ 2 ^ n`."""

from collections.abc import Sequence
from dataclasses import replace

from harness.numeric.terms.syntax import Bind, Const, Lit, Term, Var, conjunction

_NAT, _INT = Const("Nat"), Const("Int")
_UNSIGNED = (_NAT, Const("PNat"), Const("NNReal"))
_NUMBERS = (*_UNSIGNED, _INT, Const("Rat"), Const("Real"))
_SOURCES = {
    "Nat.cast": _NAT, "Int.cast": _INT, "PNat.val": Const("PNat"), "Real.sqrt": Const("Real"),
    "Nat.sqrt": _NAT, "Nat.factorial": _NAT,
}  # fmt: skip
"""Functions that never decrease, each with the type of its argument."""
_ZERO = Lit(0)


def _numeral(term: Term) -> int | None:
    match term:
        case Lit(value) | Const("OfNat.ofNat", (_, Lit(value))):
            return value
    return None


def _is_even(exponent: Term) -> bool:
    return (value := _numeral(exponent)) is not None and value % 2 == 0


def _is_nonnegative(term: Term, kind: Term) -> bool:
    match term:
        case Const("Nat.cast" | "abs" | "Real.sqrt"):
            return True
        case Const("HPow.hPow", (_, Const("Nat"), _, base, exponent)):
            return _is_even(exponent) or _is_nonnegative(base, kind)
        case Const("HAdd.hAdd" | "HMul.hMul" | "HDiv.hDiv", (left, right, _, a, b)):
            return left == right == kind and _is_nonnegative(a, kind) and _is_nonnegative(b, kind)
    return kind in _UNSIGNED or _numeral(term) is not None


class _Growth:
    """Finds terms that never decrease as the absolute value of one variable grows."""

    def __init__(self, binder: Bind) -> None:
        self.variable, self.is_signed = Var(binder.level), binder.type == _INT

    def is_constant(self, term: Term) -> bool:
        return max(term.free, default=-1) < self.variable.level

    def below(self, term: Term, kind: Term) -> Term | None:
        """Such a term that is at most this one, and mentions no variable that is bound later."""
        if self.is_constant(term) or (term == self.variable and not self.is_signed):
            return term
        found = self._by_parts(term, kind) if isinstance(term, Const) else None
        return found or (_ZERO if _is_nonnegative(term, kind) else None)

    def _by_parts(self, term: Const, kind: Term) -> Term | None:
        match term:
            case Const(name, (*types, a)) if name in _SOURCES:
                inner = self.below(a, _SOURCES[name])
                return inner and (inner if inner == _ZERO else term.with_parts((*types, inner)))
            case Const("abs", (_, a)) if self._is_variable(a):
                return term
            case Const("HPow.hPow", (_, Const("Nat"), _, base, exponent)):
                return self._power(term, kind, base, exponent)
            case Const(name, (left, right, _, a, b)) if left == right == kind:
                low, other = self.below(a, kind), self.below(b, kind)
                if low is None or other is None or not self._grows(name, kind, low, b, other):
                    return None
                is_zero = name == "HMul.hMul" and _ZERO in (low, other)
                return _ZERO if is_zero else term.with_parts((*term.args[:3], low, other))
        return None

    def _grows(self, operation: str, kind: Term, low: Term, right: Term, other: Term) -> bool:
        if operation == "HMul.hMul":
            return _is_nonnegative(low, kind) and _is_nonnegative(other, kind)
        if operation == "HDiv.hDiv":
            return self.is_constant(right) and _is_nonnegative(right, kind)
        return operation == "HAdd.hAdd" or (operation == "HSub.hSub" and self.is_constant(right))

    def _is_variable(self, term: Term) -> bool:
        is_cast = isinstance(term, Const) and term.name == "Int.cast"
        return (term.parts[-1] if is_cast else term) == self.variable

    def _power(self, term: Const, kind: Term, base: Term, exponent: Term) -> Term | None:
        if self._is_variable(base) and _is_even(exponent):
            return term
        if self.is_constant(exponent):
            low = self.below(base, kind)
            is_safe = low is not None and low != _ZERO and _is_nonnegative(low, kind)
            return term.with_parts((*term.args[:3], low, exponent)) if low and is_safe else None
        low = self.below(exponent, _NAT)
        return term.with_parts((*term.args[:4], low)) if low and _numeral(base) else None


def region(claims: Sequence[Term], binder: Bind) -> Term | None:
    """A set that contains each value of the variable at which all the claims can hold."""
    if binder.type not in (_NAT, _INT, Const("PNat")):
        return None
    growth = _Growth(binder)
    tests: dict[bool, list[Term]] = {True: [], False: []}  # by whether they bound from above
    is_new = False
    for claim in claims:
        match claim:
            case Const("LE.le" | "LT.lt" | "Eq" as name, (kind, a, b)) if kind in _NUMBERS:
                pass
            case _:
                continue
        order = "LT.lt" if name == "LT.lt" else "LE.le"
        for small, large in [(a, b), (b, a)][: 1 + (name == "Eq")]:
            side, limit = (small, large) if growth.is_constant(large) else (large, small)
            low = growth.below(side, kind) if growth.is_constant(limit) else None
            if low is None or binder.level not in low.free or (side is large and low != side):
                continue
            sides = (low, limit) if side is small else (limit, low)
            tests[side is small].append(Const(order, (kind, *sides)))
            is_new |= side != growth.variable
    functions = (replace(binder, tag="l", body=conjunction(tests[up])) for up in (True, False))
    return Const("#growing", (binder.type, *functions)) if is_new else None
