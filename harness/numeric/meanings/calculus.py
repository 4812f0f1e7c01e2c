"""Derivatives, gradients and interval integrals of real functions."""

from collections.abc import Callable

from harness.numeric.analysis.derivatives import LEFT, RIGHT, central, derivative, same_slope
from harness.numeric.analysis.quadrature import integral
from harness.numeric.core.quantifiers import forall_in
from harness.numeric.core.reals import Number, ratio
from harness.numeric.core.subsets import Subset, as_subset, finite, universe
from harness.numeric.core.table import HINTS, meaning, meanings
from harness.numeric.core.terms import Const, Term
from harness.numeric.core.trial import Limit, Unsupported, Value, now
from harness.numeric.core.truth import FALSE, NEAR, Truth, both, decide, every, truth
from harness.numeric.spaces.base import Space
from harness.numeric.spaces.fields import REAL
from harness.numeric.spaces.functions import Functions
from harness.numeric.spaces.integers import require
from harness.numeric.spaces.measures import Lebesgue

_NOT_DIFFERENTIABLE = "the derivative is 0 where there is none"


def _on_reals(*spaces: Space) -> None:
    for space in spaces:
        require(space, REAL)


def _sides(subset: Value, x: Number) -> tuple[int, ...]:
    """The sides from which an interval reaches `x`."""
    subset = as_subset(REAL, subset)
    if not subset.is_interval:
        raise Unsupported("a derivative within a set that is not an interval")
    step = ratio(1, 2**50) if now.exact else 2.0**-16
    sides = tuple(side for side in (LEFT, RIGHT) if decide(subset(x + side * step)))
    if not sides:
        raise Limit("a derivative within a set that does not reach the point")
    return sides


@meaning("#slopes")
def slopes(f: Value, subset: Value, x: Number) -> Subset:
    """The derivative, if there is one."""
    found = derivative(f, x, _sides(subset, x))
    return finite(REAL, [] if found is None else [found])


@meaning("HasDerivWithinAt")
def has_derivative(
    scalars: Space, space: Space, f: Value, slope: Number, s: Value, x: Number
) -> Truth:
    _on_reals(scalars, space)
    found = derivative(f, x, _sides(s, x))
    return FALSE if found is None else same_slope(found, slope)


@meaning("derivWithin")
def derivative_within(scalars: Space, space: Space, f: Value, s: Value, x: Number) -> Number:
    _on_reals(scalars, space)
    found = derivative(f, x, _sides(s, x))
    return now.junk_value(0, _NOT_DIFFERENTIABLE) if found is None else found


def _partials(space: Space, f: Value, x: Value, slope: Callable[..., Number | None]) -> Value:
    """The vector of the partial derivatives, or `None` if one is missing."""
    if space is REAL:
        return slope(f, x)
    if not (isinstance(space, Functions) and space.is_vector and space.codomain is REAL):
        raise Unsupported(f"a derivative on {space.name}")

    def along(i: Value) -> Number | None:
        return slope(lambda t: f(space.build(lambda j: t if j == i else x(j))), x(i))

    found = space.build(along)
    return None if any(value is None for value in found.values()) else found


@meaning("gradient", costly=True)
def gradient(scalars: Space, space: Space, f: Value, x: Value) -> Value:
    _on_reals(scalars)
    found = _partials(space, f, x, derivative if now.exact else central)
    return now.junk_value(space.literal(0), _NOT_DIFFERENTIABLE) if found is None else found


@meaning("HasGradientAt")
def has_gradient(scalars: Space, space: Space, f: Value, vector: Value, x: Value) -> Truth:
    _on_reals(scalars)
    if (found := _partials(space, f, x, derivative)) is None:
        return FALSE
    if space is REAL:
        return same_slope(found, vector)
    return every(lambda i: same_slope(found(i), vector(i)), space.indices())


@meaning("DifferentiableAt")
def is_differentiable(scalars: Space, domain: Space, space: Space, f: Value, x: Value) -> Truth:
    _on_reals(scalars, space)
    return both(NEAR, truth(_partials(domain, f, x, derivative) is not None))


@meaning("DifferentiableWithinAt")
def is_differentiable_within(
    scalars: Space, domain: Space, space: Space, f: Value, s: Value, x: Value
) -> Truth:
    _on_reals(scalars, domain, space)
    return both(NEAR, truth(slopes(f, s, x).elements))


def _over_interval(space: Space, f: Value, a: Number, b: Number, measure: Value) -> Number | None:
    _on_reals(space)
    if not isinstance(measure, Lebesgue) or not measure.is_whole:
        raise Unsupported("an interval integral for a measure other than Lebesgue's")
    return integral(f, a, b)


@meaning("intervalIntegral", costly=True)
def interval_integral(space: Space, f: Value, a: Number, b: Number, measure: Value) -> Number:
    return or_junk(_over_interval(space, f, a, b, measure))


def or_junk(value: Number | None) -> Number:
    reason = "the integral of a function that is not integrable is 0"
    return now.junk_value(0, reason) if value is None else value


meanings(
    {
        "HasDerivAt": lambda k, e, f, slope, x: has_derivative(k, e, f, slope, universe(REAL), x),
        "deriv": lambda k, e, f, x: derivative_within(k, e, f, universe(REAL), x),
        "Differentiable": lambda k, domain, space, f: forall_in(
            universe(domain), lambda x: is_differentiable(k, domain, space, f, x)
        ),
        "IntervalIntegrable": lambda space, f, measure, a, b: truth(
            _over_interval(space, f, a, b, measure) is not None
        ),
    }
)


def _as_slope(args: tuple[Term, ...], variable: Term) -> Term | None:
    real = Const("Real")
    if args[:2] != (real, real) or args[3] != variable:
        return None
    within = args[4] if len(args) == 6 else Const("Set.univ", (real,))
    return Const("#slopes", (args[2], within, args[-1]))


HINTS["HasDerivAt"] = HINTS["HasDerivWithinAt"] = _as_slope
