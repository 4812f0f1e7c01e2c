"""Between a model's Python values and the evaluator's, guided by the Lean type."""

import inspect
import math
import traceback
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb, fmpq

from harness import model
from harness.errors import UsageError
from harness.numeric.core.reals import TOLERANCE, adapt, is_infinite, to_float
from harness.numeric.core.subsets import Subset, finite
from harness.numeric.core.trial import Limit, Undecided, Value, now
from harness.numeric.core.truth import truth
from harness.numeric.spaces.base import PROP, Space
from harness.numeric.spaces.components import Table
from harness.numeric.spaces.extended import ENNREAL
from harness.numeric.spaces.fields import REAL
from harness.numeric.spaces.functions import DependentFunctions, functions
from harness.numeric.spaces.integers import fin
from harness.numeric.spaces.measures import Measure, Measures
from harness.numeric.spaces.products import Product, Record, Subtype, product
from harness.numeric.spaces.sets import Sets
from harness.numeric.spaces.universe import TYPE, euclidean


class Misfit(UsageError):
    """A given value is not of its variable's type."""


def _misfit(space: Space, value: object, name: str) -> Misfit:
    shown = " ".join(repr(value).split())[:60]
    return Misfit(f"The value {shown} for {name} does not fit the type {space.name}.")


def call_model(function: Callable[..., Any], *args: Any) -> Any:
    """Run a model's code. Its failure is the user's to mend, and is reported with its place."""
    try:
        return function(*args)
    except (Undecided, UsageError, RecursionError):
        raise
    except OverflowError as error:
        raise Limit(f"an overflow in the model ({error})") from error
    except (Exception, SystemExit) as error:
        frames = [
            f for f in traceback.extract_tb(error.__traceback__) if f.filename.endswith("/model.py")
        ]
        own = [frame for frame in frames if frame.filename != model.__file__]
        place = f"{own[-1].filename}:{own[-1].lineno}" if own else "A model"
        raise UsageError(f"{place} failed: {type(error).__name__}: {error}") from error


def to_lean(space: Space, value: Any, name: str) -> Value:
    try:
        found = _converter(space)(space, value, name)
    except (TypeError, ValueError, LookupError, AttributeError) as error:
        raise _misfit(space, value, name) from error
    if found is None:
        raise _misfit(space, value, name)
    return found


def _converter(space: Space) -> Callable[[Any, Any, str], Value]:
    if space.is_number:
        return _number
    if space is TYPE:
        return _type
    return next((f for kind, f in _CONVERTERS.items() if isinstance(space, kind)), _element)


def _number(space: Space, value: Any, name: str) -> Value:
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        value = value.item()
    if not isinstance(value, int | float | Fraction | fmpq | arb) or value != value:
        return value if type(value) is arb and not space.is_plain else None
    if is_infinite(value):
        return value if value in (space.least, space.greatest) else None
    if space.is_plain:
        return space.admit(int(value) if isinstance(value, float) and value % 1 == 0 else value + 0)
    if space.least == 0 and isinstance(value, float) and -TOLERANCE < value < 0:
        return 0
    return space.admit(adapt(int(value) if isinstance(value, bool) else value))


def _element(space: Space, value: Any, name: str) -> Value:
    if space is PROP:
        return truth(value)
    return next((x for x in space.elements or () if x == value), None)


def _type(space: Space, value: Any, name: str) -> Space | None:
    match value:
        case model.Finite(size) if size >= 0:
            return fin(int(size))
        case model.Reals():
            return REAL
        case model.Euclidean(dimension):
            return euclidean(int(dimension))
        case model.Vectors(dimension):
            return functions(fin(int(dimension)), REAL)
        case model.Pairs(first, second):
            return product(to_lean(space, first, name), to_lean(space, second, name))
    return None


def _pair(space: Product, value: Any, name: str) -> Value:
    return (
        space.build(lambda i: to_lean(space.fibre(i), value[i], name)) if len(value) == 2 else None
    )


def _record(space: Record, value: Mapping[str, Any], name: str) -> Value:
    fields: list[Value] = []
    for field, type_of in space.fields:
        kind = type_of(*fields)
        if not isinstance(kind, Space) and not kind > 0:
            raise Misfit(f"The value for {name} does not meet its field {field}.")
        fields.append(
            to_lean(kind, value[field], f"{name}.{field}") if isinstance(kind, Space) else None
        )
    return tuple(fields)


def _member(space: Subtype, value: Any, name: str) -> Value:
    found = to_lean(space.base, value, name)
    return found if space.predicate(found) > 0 else None


def _subset(space: Sets, value: Any, name: str) -> Subset:
    base = space.base
    if not isinstance(value, model.Region):
        return finite(base, [to_lean(base, x, name) for x in value])
    marks = tuple(to_lean(base, x, name) for x in value.points)
    return Subset(
        base, lambda x: truth(call_model(value.contains, from_lean(base, x))), marks=marks
    )


def _measure(space: Measures, value: Any, name: str) -> Measure:
    if isinstance(value, model.Atoms):
        points, masses = [to_lean(space.base, x, name) for x in value.points], value.masses
    else:
        points, masses = list(space.base.elements or ()), np.ravel(value).tolist()
    atoms = zip(points, (to_lean(ENNREAL, mass, name) for mass in masses), strict=True)
    return Measure(space.base, [(x, mass) for x, mass in atoms if mass != 0])


def _function(space: DependentFunctions, value: Any, name: str) -> Value:
    if callable(value):
        return _wrapped(space, value, name, _arity(value), ())
    if isinstance(space.domain, Product) and np.shape(value)[:2] == _shape(space.domain):
        value = [entry for row in value for entry in row]
    entries = zip(space.indices() if space.is_vector else (), value, strict=True)
    return Table({i: to_lean(space.fibre(i), entry, name) for i, entry in entries})


def _arity(function: Callable[..., Any]) -> int:
    """A Python function of several arguments stands for a curried one."""
    if isinstance(function, np.ufunc):
        return function.nin
    params = inspect.signature(function).parameters.values()
    return max(1, sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in params))


def _wrapped(space: Space, function: Any, name: str, arity: int, given: tuple[Any, ...]) -> Value:
    if len(given) == arity:
        now.spend(5)
        return to_lean(space, call_model(function, *given), f"the result of {name}")
    if not isinstance(space, DependentFunctions):
        raise Misfit(f"The function for {name} takes {arity} arguments, which is too many.")
    domain, known = space.domain, {}

    def apply(x: Value) -> Value:
        key = x if domain.is_plain else id(x)
        if key not in known:
            known[key] = (
                _wrapped(space.fibre(x), function, name, arity, (*given, from_lean(domain, x))),
                x,
            )
        return known[key][0]

    return apply


def _shape(domain: Space) -> tuple[int, ...]:
    factors = domain.factors if isinstance(domain, Product) else (domain,)
    return tuple(len(factor.listed()) for factor in factors)


_CONVERTERS: dict[type, Callable[[Any, Any, str], Value]] = {
    DependentFunctions: _function,
    Product: _pair,
    Measures: _measure,
    Sets: _subset,
    Record: _record,
    Subtype: _member,
}


def from_lean(space: Space, value: Value) -> Any:
    """Vectors become arrays, with two axes on a product; other functions stay functions."""
    if space.is_number:
        return value if space.is_plain or is_infinite(value) else to_float(value)
    if isinstance(space, DependentFunctions):
        return _from_function(space, value)
    if isinstance(space, Product):
        return tuple(from_lean(space.fibre(i), value[i]) for i in space.indices())
    if isinstance(space, Measures):
        points = [from_lean(space.base, x) for x, _ in value.atoms]
        return model.Atoms(points, [from_lean(ENNREAL, mass) for _, mass in value.atoms])
    if isinstance(space, Sets):
        return _from_subset(space, space.of(value))
    return from_lean(space.base, value) if isinstance(space, Subtype) else value


def _from_subset(space: Sets, subset: Subset) -> Any:
    if subset.cover() is not None:
        return [from_lean(space.base, x) for x in subset.members()]
    return model.Region(lambda x: subset(to_lean(space.base, x, "a member")) > 0)


def _from_function(space: DependentFunctions, f: Value) -> Any:
    if not space.is_vector:

        def apply(x: Any) -> Any:
            argument = to_lean(space.domain, x, "an argument")
            return from_lean(space.fibre(argument), f(argument))

        return apply
    entries = [from_lean(space.fibre(i), f(i)) for i in space.indices()]
    if not all(isinstance(entry, int | float | np.ndarray) for entry in entries):
        return entries
    array = np.array(entries)
    is_grid = isinstance(space.domain, Product) and math.prod(_shape(space.domain)) > 0
    return array.reshape(*_shape(space.domain), *array.shape[1:]) if is_grid else array
