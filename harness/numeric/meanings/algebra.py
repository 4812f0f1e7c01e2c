"""Arithmetic notation. Its types choose the operation; see `spaces`."""

from collections.abc import Callable
from fractions import Fraction

from harness.numeric.arithmetic.numbers import Number, too_large
from harness.numeric.certainty.obstacles import Unsupported
from harness.numeric.core.evaluation import Evaluation, Value
from harness.numeric.core.meaning import Implementation, Meanings
from harness.numeric.core.space import SomeSpace, require
from harness.numeric.spaces.complexes import COMPLEX, complex_power
from harness.numeric.spaces.groups import FiniteGroup
from harness.numeric.spaces.integers import INT, NAT
from harness.numeric.spaces.matrices import Matrices
from harness.numeric.spaces.polynomials import Polynomials
from harness.numeric.spaces.reals import NNREAL, RAT, REAL
from harness.numeric.spaces.residues import Residues

MEANINGS = Meanings()
_MAX_DECIMAL_EXPONENT = 10_000


def homogeneous(pick: Callable[[SomeSpace], Implementation]) -> Callable[..., Implementation]:
    """Chooses an operation whose two operands and result all have one type."""

    def choose(left: SomeSpace, right: SomeSpace, result: SomeSpace) -> Implementation:
        if not left.name == right.name == result.name:
            raise Unsupported(f"an operation between {left.name} and {right.name}")
        return pick(left)

    return choose


def _multiplication(left: SomeSpace, right: SomeSpace, result: SomeSpace) -> Implementation:
    if isinstance(left, Matrices) and isinstance(right, Matrices) and isinstance(result, Matrices):
        return lambda run, a, b: result.times(run, left.columns, a, b)
    return homogeneous(lambda space: space.mul)(left, right, result)


def _power(base: SomeSpace, exponent: SomeSpace, result: SomeSpace) -> Implementation:
    if base is exponent is COMPLEX:
        return complex_power
    require(exponent, NAT, INT, REAL)
    return base.npow if exponent is NAT else base.zpow if exponent is INT else base.rpow


def _scaling(scalars: SomeSpace, space: SomeSpace, result: SomeSpace) -> Implementation:
    if scalars is space and (space is COMPLEX or isinstance(space, Residues | FiniteGroup)):
        return space.mul
    if isinstance(space, Polynomials) and scalars is space.ring:
        return lambda run, c, p: space.mul(run, (c,), p)
    if not scalars.is_number:
        raise Unsupported(f"the action of {scalars.name} on {space.name}")
    return space.smul


MEANINGS.operation("HAdd.hAdd", 2, homogeneous(lambda space: space.add))
MEANINGS.operation("HSub.hSub", 2, homogeneous(lambda space: space.sub))
MEANINGS.operation("HDiv.hDiv", 2, homogeneous(lambda space: space.div))
MEANINGS.operation("HMod.hMod", 2, homogeneous(lambda space: space.mod))
MEANINGS.operation("HMul.hMul", 2, _multiplication)
MEANINGS.operation("HPow.hPow", 2, _power)
MEANINGS.operation("HSMul.hSMul", 2, _scaling)
MEANINGS.operation("Add.add", 2, lambda space: space.add)
MEANINGS.operation("Sub.sub", 2, lambda space: space.sub)
MEANINGS.operation("Mul.mul", 2, lambda space: space.mul)
MEANINGS.operation("Div.div", 2, lambda space: space.div)
MEANINGS.operation("Neg.neg", 1, lambda space: space.neg)
MEANINGS.operation("Inv.inv", 1, lambda space: space.inv)
MEANINGS.operation("abs", 1, lambda space: space.abs)
MEANINGS.operation("Star.star", 1, lambda space: space.star)
MEANINGS.operation("OfNat.ofNat Nat.cast NatCast.natCast", 1, lambda space: space.literal)
MEANINGS.operation("Int.cast IntCast.intCast", 1, lambda space: space.literal)
MEANINGS.operation("Zero.zero", 0, lambda space: lambda run: space.literal(run, 0))
MEANINGS.operation("One.one", 0, lambda space: lambda run: space.literal(run, 1))


@MEANINGS.of("OfScientific.ofScientific")
def decimal(
    run: Evaluation, space: SomeSpace, digits: int, is_fraction: bool, exponent: int
) -> Value:
    if space is COMPLEX:
        return decimal(run, REAL, digits, is_fraction, exponent), 0
    require(space, REAL, RAT, NNREAL)
    if exponent > _MAX_DECIMAL_EXPONENT:
        raise too_large()
    return run.arithmetic.convert(digits * Fraction(10) ** (-exponent if is_fraction else exponent))


@MEANINGS.of("Rat.cast")
def from_rational(space: SomeSpace, x: Number) -> Value:
    require(space, REAL, RAT, COMPLEX)
    return (x, 0) if space is COMPLEX else x
