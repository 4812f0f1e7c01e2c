"""Kleene's logic, with grades: `and` is the minimum, `or` the maximum and `not` the negative."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from harness.numeric.core.trial import Limit, Open, Undecided, Unsupported, Value, now

Truth = Any
"""One of the grades below or its negative; in a search, any number or array of numbers."""

TRUE = 3
NEAR = 2
"""True but for rounding, or on all of a model's candidates."""
SAMPLED = 1
"""True on every sample."""
UNKNOWN = 0
FALSE = -TRUE

_UNWINDING = 30_000  # steps, for the time that leaving a deep recursion takes

TIE = "two numbers that agree to the working precision were taken as equal"
FINITE = "finite"
"""The remark on a claim that is true just because the instance is finite."""
ASSUMED = "assumed"
"""The remark on a claim that every function or set which can be sampled meets."""
SOME = "sampled"
"""The remark on a claim that was tested at some points only."""


def truth(fact: object) -> Truth:
    return TRUE if fact else FALSE


def granted(remark: str) -> Truth:
    now.remark(remark)
    return SAMPLED if remark == ASSUMED else TRUE


def attempt(check: Callable[..., Truth], *args: Value) -> Truth:
    try:
        return check(*args)
    except Undecided as gap:
        now.gaps.append(gap)
        return UNKNOWN


def guarded(compute: Callable[..., Value], *args: Value) -> Value:
    """Call compiled code, where Python's own errors also mean that there is no value."""
    try:
        return compute(*args)
    except RecursionError:
        now.spent += _UNWINDING
        raise Limit("the limit on the depth of a recursion") from None
    except (ArithmeticError, MemoryError) as error:
        raise Limit(f"a number out of range ({type(error).__name__})") from error
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise Unsupported(f"a value of an unexpected form ({error!r})") from error


def both(p: Truth, q: Truth) -> Truth:
    if type(p) is np.ndarray or type(q) is np.ndarray:
        return np.minimum(p, q)
    return min(p, q)


def either(p: Truth, q: Truth) -> Truth:
    return -both(-p, -q)


def is_false(p: Truth) -> bool:
    return type(p) is not np.ndarray and bool(p <= FALSE)


def iff(p: Truth, q: Truth) -> Truth:
    return both(either(-p, q), either(p, -q))


def conjoin(first: Callable[[], Truth], second: Callable[[], Truth]) -> Truth:
    p = attempt(first)
    return p if is_false(p) else both(p, attempt(second))


def disjoin(first: Callable[[], Truth], second: Callable[[], Truth]) -> Truth:
    return -conjoin(lambda: -first(), lambda: -second())


def premise(check: Callable[..., Truth], *args: Value) -> Truth:
    """To assume a premise only makes the test harder, so that is not remarked on."""
    was_remarked = ASSUMED in now.remarks
    found = attempt(check, *args)
    if not was_remarked:
        now.remarks.pop(ASSUMED, None)
    return found


def implies(first: Callable[[], Truth], second: Callable[[], Truth]) -> Truth:
    p = premise(first)
    return -p if is_false(p) else either(-p, attempt(second))


def every(check: Callable[[Value], Truth], items: Iterable[Value]) -> Truth:
    result = TRUE
    for item in items:
        now.spend()
        result = both(result, attempt(check, item))
        if is_false(result):
            break
    return result


def some(check: Callable[[Value], Truth], items: Iterable[Value]) -> Truth:
    """Stops at the first hit of any grade, since there may be 10¹⁰ items."""
    result = FALSE
    for item in items:
        now.spend()
        result = either(result, attempt(check, item))
        if type(result) is not np.ndarray and result > UNKNOWN:
            break
    return result


def worst_gap(gaps: list[Undecided]) -> Undecided:
    """The gap that best explains an unknown truth value."""
    for kind in (Unsupported, Open, Undecided):
        for gap in gaps:
            if isinstance(gap, kind):
                return gap
    return Open("a condition that could not be decided")


def decide(p: Truth) -> bool:
    """Choose a branch. A batch cannot, and raises `ValueError`."""
    if p == UNKNOWN:
        raise worst_gap(now.gaps)
    if abs(p) < TRUE:
        now.doubt(TIE if abs(p) == NEAR else "a branch was chosen by sampling")
    return bool(p > 0)
