"""Arithmetic notation. Its types choose the operation; see `spaces`."""

from collections.abc import Callable
from fractions import Fraction

from harness.numeric.core import reals
from harness.numeric.core.table import meaning, meanings, operation
from harness.numeric.core.trial import Unsupported, Value
from harness.numeric.spaces.base import Space
from harness.numeric.spaces.components import Composite
from harness.numeric.spaces.fields import NNREAL, RAT, REAL
from harness.numeric.spaces.integers import INT, NAT, require
from harness.numeric.spaces.matrices import Matrices

Operation = Callable[..., Value]
_POWERS: dict[Space, str] = {NAT: "npow", INT: "zpow", REAL: "rpow"}
_MAX_DECIMAL_EXPONENT = 10_000


def _homogeneous(method: str) -> Callable[[Space, Space, Space], Operation]:
    def choose(left: Space, right: Space, result: Space) -> Operation:
        if not left.name == right.name == result.name:
            raise Unsupported(f"`{method}` between {left.name} and {right.name}")
        chosen: Operation = getattr(left, method)
        return chosen

    return choose


def _multiplication(left: Space, right: Space, result: Space) -> Operation:
    if isinstance(left, Matrices) and isinstance(result, Matrices):
        return lambda a, b: result.times(left.columns, a, b)
    return _homogeneous("mul")(left, right, result)


def _power(base: Space, exponent: Space, result: Space) -> Operation:
    require(exponent, NAT, INT, REAL)
    chosen: Operation = getattr(base, _POWERS[exponent])
    return chosen


def _scaling(scalars: Space, space: Space, result: Space) -> Operation:
    if not scalars.is_number:
        raise Unsupported(f"the action of {scalars.name} on {space.name}")
    chosen: Operation = space.smul
    return chosen


operation("HAdd.hAdd", 2, _homogeneous("add"))
operation("HSub.hSub", 2, _homogeneous("sub"))
operation("HDiv.hDiv", 2, _homogeneous("div"))
operation("HMod.hMod", 2, _homogeneous("mod"))
operation("HMul.hMul", 2, _multiplication)
operation("HPow.hPow", 2, _power)
operation("HSMul.hSMul", 2, _scaling)
operation("Add.add", 2, lambda space: space.add)
operation("Sub.sub", 2, lambda space: space.sub)
operation("Mul.mul", 2, lambda space: space.mul)
operation("Div.div", 2, lambda space: space.div)
operation("Neg.neg", 1, lambda space: space.neg)
operation("Inv.inv", 1, lambda space: space.inv)
operation("abs", 1, lambda space: space.abs)
operation("OfNat.ofNat Nat.cast NatCast.natCast", 1, lambda space: space.literal)
operation("Int.cast IntCast.intCast", 1, lambda space: space.literal)
meanings({"Zero.zero": lambda space: space.literal(0), "One.one": lambda space: space.literal(1)})


@meaning("OfScientific.ofScientific")
def decimal(space: Space, digits: int, is_fraction: bool, exponent: int) -> Value:
    require(space, REAL, RAT, NNREAL)
    if exponent > _MAX_DECIMAL_EXPONENT:
        raise reals.too_large()
    return reals.adapt(digits * Fraction(10) ** (-exponent if is_fraction else exponent))


@meaning("Rat.cast")
def from_rational(space: Space, x: Value) -> Value:
    require(space, REAL, RAT)
    return x


@meaning("Star.star")
def star(space: Space, x: Value) -> Value:
    if isinstance(space, Matrices):
        return space.tabulate(lambda i, j: star(space.entries, x(j)(i)))
    if isinstance(space, Composite):
        return space.build(lambda i: star(space.fibre(i), space.at(x, i)))
    require(space, REAL, RAT, INT, NAT, NNREAL)
    return x
