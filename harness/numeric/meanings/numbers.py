"""ℕ, ℤ and `Fin`; rounding; and the maps between ℝ, ℝ≥0, ℝ≥0∞ and `EReal`."""

import math
from collections.abc import Callable

from flint import fmpz

from harness.numeric.core import reals
from harness.numeric.core.reals import Number, floor, is_infinite, maximum
from harness.numeric.core.subsets import Subset, finite
from harness.numeric.core.table import meaning, meanings
from harness.numeric.core.trial import Limit, Value, now
from harness.numeric.core.truth import Truth, truth
from harness.numeric.spaces.base import Space
from harness.numeric.spaces.fields import NNREAL, RAT, REAL
from harness.numeric.spaces.integers import INT, NAT, require

MAX_FACTORIAL = 5000
MAX_PRIME_BITS = 256


def _small(n: int) -> int:
    if n > MAX_FACTORIAL:
        raise Limit(f"the limit of {MAX_FACTORIAL} on the argument of a factorial or its like")
    now.spend(n // 50)
    return n


def _fibonacci(n: int) -> int:
    a, b = 0, 1
    for _ in range(_small(n)):
        a, b = b, a + b
    return a


@meaning("Nat.Prime")
def is_prime(n: int) -> Truth:
    if n.bit_length() > MAX_PRIME_BITS:
        raise Limit(f"the limit of {MAX_PRIME_BITS} bits on a test of primality")
    return truth(fmpz(n).is_prime())


def _on_integers(test: Callable[..., bool], space: Space, *numbers: int) -> Truth:
    require(space, NAT, INT)
    return truth(test(*numbers))


def _floor(space: Space, x: Number) -> int:
    require(space, REAL, RAT, NNREAL, INT, NAT)
    return floor(x)


def _clipped(x: Number, explanation: str) -> Number:
    if not now.searching and not is_infinite(x) and x < 0:
        now.junk_value(0, explanation)
    return maximum(x, 0)


def _finite_part(x: Value) -> Number:
    return now.junk_value(0, "`toReal` of an infinity is 0") if is_infinite(x) else x


@meaning("#nearest")
def nearest(space: Space, x: Number) -> Subset:
    """The only integer that can equal `x`."""
    value = space.admit(floor(x))
    return finite(space, [] if value is None else [value])


meanings(
    {
        "Nat.zero": lambda: 0,
        "Nat.succ": lambda n: n + 1,
        "Nat.pred": lambda n: NAT.sub(n, 1),
        "Nat.add": lambda a, b: a + b,
        "Nat.mul": lambda a, b: a * b,
        "Nat.factorial": lambda n: math.factorial(_small(n)),
        "Nat.choose": lambda n, k: math.comb(n, _small(min(k, n - k))) if k <= n else 0,
        "Nat.fib": _fibonacci,
        "Nat.gcd": lambda a, b: math.gcd(a, b),
        "Nat.sqrt": lambda n: math.isqrt(n),
        "Int.ofNat": lambda n: n,
        "Int.negSucc": lambda n: -n - 1,
        "Int.natAbs": lambda n: abs(n),
        "Int.toNat": lambda n: _clipped(n, "`toNat` of a negative integer is 0"),
        "Rat.num": lambda x: reals.to_fraction(x).numerator,
        "Rat.den": lambda x: reals.to_fraction(x).denominator,
        "Dvd.dvd": lambda space, a, b: _on_integers(
            lambda a, b: not (b % a if a else b), space, a, b
        ),
        "Even": lambda space, n: _on_integers(lambda n: n % 2 == 0, space, n),
        "Odd": lambda space, n: _on_integers(lambda n: n % 2 == 1, space, n),
        "Fin.mk Fin.val Fin.castSucc": lambda _n, i: i,
        "Fin.succ": lambda _n, i: i + 1,
        "Fin.last": lambda n: n,
        "Int.floor": _floor,
        "Int.ceil": lambda space, x: -_floor(space, -x),
        "Nat.floor": lambda space, x: _clipped(_floor(space, x), "⌊x⌋₊ is 0 for a negative x"),
        "Nat.ceil": lambda space, x: _clipped(-_floor(space, -x), "⌈x⌉₊ is 0 for a negative x"),
        "NNReal.toReal NNReal.mk ENNReal.ofNNReal": lambda x: x,
        "Real.toEReal ENNReal.toEReal": lambda x: x,
        "Real.toNNReal ENNReal.ofReal": lambda x: _clipped(x, "a negative number becomes 0 in ℝ≥0"),
        "ENNReal.toReal ENNReal.toNNReal EReal.toReal": _finite_part,
        "EReal.toENNReal": lambda x: max(x, 0) if is_infinite(x) else maximum(x, 0),
        "EReal.abs": lambda x: abs(x),
        "Real.nnabs": lambda: abs,
    }
)
