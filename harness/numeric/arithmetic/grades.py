"""Truth values: Kleene's three, with grades between them.

`and` is the minimum, `or` the maximum and `not` the negative. So a claim comes out `FALSE` only if
it is false whatever the truth of its parts of lower grade.
"""

from typing import TypeAlias, cast

import numpy as np

from harness.numeric.arithmetic.numbers import Number

Truth: TypeAlias = Number
"""An `int` is one of the grades below, or its negative. In batch arithmetic a comparison gives a
*margin* instead: a float or an array, which is positive by as much as the comparison holds."""

TRUE = 3
NEAR = 2
"""True but for rounding, or on all of a model's candidates."""
SAMPLED = 1
"""True on every sample."""
UNKNOWN = 0
FALSE = -TRUE


def truth(fact: object) -> Truth:
    return TRUE if fact else FALSE


def is_margin(p: Truth) -> bool:
    return type(p) is not int


def is_batch(x: object) -> bool:
    return type(x) is np.ndarray


def is_false(p: Truth) -> bool:
    return (type(p) is int or not is_batch(p)) and p <= FALSE


def both(p: Truth, q: Truth) -> Truth:
    if type(p) is type(q) is int or not (is_batch(p) or is_batch(q)):
        return p if p <= q else q
    return cast(Truth, np.minimum(np.asarray(p), np.asarray(q)))


def either(p: Truth, q: Truth) -> Truth:
    if type(p) is type(q) is int:
        return p if p >= q else q
    return -both(-p, -q)


def iff(p: Truth, q: Truth) -> Truth:
    return both(either(-p, q), either(p, -q))


def is_certain(p: Truth) -> bool:
    """Whether a claim has the highest grade, or a single margin that is positive."""
    return p == TRUE if type(p) is int else not is_batch(p) and p > 0


def fails(p: Truth) -> bool:
    """Whether a claim is false, or false but for rounding."""
    return type(p) is int and p <= -NEAR
