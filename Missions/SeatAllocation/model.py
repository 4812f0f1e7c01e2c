"""Protection levels by dynamic programming, and revenues by simulation, for the numeric check.

Three classes have random demand; class 0 and those from 4 on have none. Demands and levels lie on
a grid of quarters, so that every revenue is linear between grid points.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator

from harness.model import (
    Among,
    Expectation,
    Finite,
    Instance,
    accepts,
    equals,
    instances,
    plot,
    rejects,
)

GRID = 4
CAPACITY = 16 * GRID
Policy = Callable[[int], float]


@dataclass(frozen=True, eq=False)
class Flight:
    laws: Sequence[dict[float, float]]
    """Of the demands of classes 1, 2 and 3."""
    fares: Sequence[float]

    def fare(self, k: int) -> float:
        return self.fares[k - 1] if 1 <= k <= 3 else self.fares[2] * 0.8 ** (k - 3) * (k > 0)

    @cached_property
    def outcomes(self) -> list[tuple[float, ...]]:
        return list(product(*self.laws))

    @cached_property
    def chances(self) -> list[float]:
        return [math.prod(chances) for chances in product(*(law.values() for law in self.laws))]

    def demand(self, k: int, outcome: int) -> float:
        return self.outcomes[outcome][k - 1] if 1 <= k <= 3 else 0

    def best_revenues(self, k: int) -> Any:
        """By seats left: class k is seen first, and any part of its demand may be accepted."""
        best = np.zeros(CAPACITY)
        for law, fare in list(zip(self.laws, self.fares, strict=True))[:k]:
            sales = np.full((CAPACITY, CAPACITY), -np.inf)
            for sold in range(int(max(law) * GRID) + 1):
                sales[sold, sold:] = fare * sold / GRID + best[: CAPACITY - sold]
            best = sum(p * sales[: int(x * GRID) + 1].max(axis=0) for x, p in law.items())
        return best

    @cached_property
    def optimal(self) -> Policy:
        """Protect seats as long as the next is worth more than the lower fare."""

        def level(k: int) -> float:
            worth = np.diff(self.best_revenues(k)) * GRID
            return int((worth > self.fare(k + 1) + 1e-9).sum()) / GRID

        return cache(level)

    def revenue(self, policy: Policy, k: int, seats: float) -> float:
        """The mean over the outcomes of booking classes k, k - 1, …, 1 in turn."""
        total = 0.0
        for outcome, chance in enumerate(self.chances):
            left = seats
            for j in range(k, 0, -1):
                sold = min(self.demand(j, outcome), max(left - (policy(j - 1) if j > 1 else 0), 0))
                total, left = total + chance * self.fare(j) * sold, left - sold
        return total

    def slopes(self, policy: Policy, k: int) -> dict[str, Any]:
        @cache
        def slope(cell: int) -> float:
            low, high = (self.revenue(policy, k, end / GRID) for end in (cell, cell + 1))
            return (high - low) * GRID

        return {
            "r": lambda t: slope(math.floor(t * GRID)),
            "l": lambda t: slope(math.ceil(t * GRID) - 1),
        }

    def values(self) -> dict[str, Any]:
        return {"Ω": Finite(len(self.chances)), "P": self.chances, "X": self.demand, "f": self.fare}


def random_flight(rng: Generator, unit: float) -> Flight:
    def law(size: int) -> dict[float, float]:
        demands = np.sort(rng.choice(5, size, replace=False)) * unit
        return dict(zip(demands.tolist(), rng.dirichlet(np.full(size, 3)).tolist(), strict=True))

    sizes = [(2, 2, 1), (3, 1, 1), (2, 1, 2), (2, 2, 1), (3, 2, 1)][rng.integers(5)]
    return Flight([law(size) for size in sizes], 4 * np.cumprod(rng.uniform(0.45, 0.9, 3)))


def flights(rng: Generator, count: int, units: Sequence[float] = (1,)) -> Iterator[Flight]:
    """First no demand at all, then a tie: the first seat is worth exactly the second fare."""
    yield Flight([{0: 1.0}] * 3, [3, 2, 1])
    yield Flight([{0: 0.5, 2: 0.5}, {1: 0.5, 3: 0.5}, {2: 1.0}], [4, 2, 1])
    for index in range(count):
        yield random_flight(rng, units[index % len(units)])


HALVES = Flight([{1.5: 1.0}, {2.5: 1.0}, {3: 1.0}], [4, 2, 1])
"""No whole number of seats is best here, so the hypothesis of integer demand must refuse it."""


def entangled(flight: Flight) -> dict[str, Any]:
    """Class 2 copies the demand of class 1, which the hypothesis of independence must refuse."""
    return {"X": lambda k, ω: flight.demand(1 if k == 2 else k, ω)}


COIN = Flight([{0: 0.5, 1: 0.5}, {1: 1.0}, {0: 1.0}], [4, 3, 1])
"""Littlewood's rule protects no seat. If class 2 copies class 1, one seat should be protected."""

LOSSES = Flight([{1: 1.0}] * 3, [3, 2, 1]).values() | {"f": lambda k: -k}
"""Decreasing fares that are all negative: no level is high enough."""

CONSTANT_LEVELS = [lambda k, level=level: level for level in range(5)]


def any_policy(rng: Generator) -> Policy:
    levels = rng.integers(0, 3 * GRID, 4) / GRID
    return lambda k: levels[k % 4]


def shifted(policy: Policy, at: int, by: float) -> Policy:
    return lambda k: max(policy(k) + by * (k == at), 0)


def rivals(policy: Policy) -> dict[str, Any]:
    """Small changes to one level; and a negative level, which is no policy and would oversell."""
    others = [shifted(policy, 1, 0.5), shifted(policy, 1, -0.5), shifted(policy, 2, -1)]
    return {
        "q": [*others, lambda k: -1.0],
        "SeatAllocation.IsOptimal.k": [2, 3],
        "SeatAllocation.IsOptimal.s": [1.5, 3.0, 5.25],
    }


@instances("eq-27", "littlewood")
def one_class(rng: Generator) -> Iterator[Instance]:
    seats = Among([0, 1, 1.5, 2, 2.75, 4])
    for index, flight in enumerate(flights(rng, 110, (1,) * 15 + (0.5,))):
        policy = flight.optimal if index % 2 else any_policy(rng)
        yield Instance(flight.values() | {"p": policy, "s": seats if index < 12 else index % 5})


@instances("covering")
def concave_functions(rng: Generator) -> Iterator[Instance]:
    for _ in range(50):
        slopes = np.sort(rng.integers(-4, 5, 5))[::-1] / 2
        heights = np.cumsum([rng.normal(), *slopes])

        def g(s: float, slopes: Any = slopes, heights: Any = heights) -> Any:
            cell = min(max(math.floor(s), 0), 4)
            return heights[cell] + slopes[cell] * (s - cell)

        ends = {"s₁": Among([0, 0, 0.5, 1]), "s₂": Among([4, 4.5, 3, 5, 2.25])}
        costs = Among(
            [slopes[2], slopes[1] + 0.25, slopes[3] + 0.25, slopes[2] - 0.25, 3, slopes[1]]
        )
        yield Instance({"g": g, "c": costs} | ends, {"n": range(8)})


@instances("eq-28-29")
def slopes_of_any_policy(rng: Generator) -> Iterator[Instance]:
    for index, flight in enumerate(flights(rng, 24)):
        policy, k = any_policy(rng), 1 + index % 2
        seats = Among([policy(k) + extra for extra in (-0.25, 0, 0.25, 1, 1.5, 2, 3.75)])
        values = flight.values() | flight.slopes(policy, k) | {"p": policy, "k": k, "s": seats}
        yield Instance(values)
        if index in (2, 4):
            yield Instance(values | entangled(flight), label="dependent demands")


@instances(
    "corollary-1",
    "clbi-propagation",
    "SeatAllocation.FirstOrderCondition.concaveOn_condExpectedRevenue",
)
def optimal_levels(rng: Generator) -> Iterator[Instance]:
    """A few have a wrong level, which the hypotheses must turn away."""
    for index, flight in enumerate(flights(rng, 42, (1, 1, 1, 1, 1, 1, 0.5))):
        policy = shifted(flight.optimal, 1, 1) if index % 15 == 14 else flight.optimal
        chosen = {"k": Among([1, 2, 3]), "y": Among([0, 1.5, 3])}
        yield Instance(flight.values() | chosen | {"p": policy})


@instances("eq-30")
def spare_seats(rng: Generator) -> Iterator[Instance]:
    for flight in flights(rng, 34, (1, 0.25)):
        values = {"p": any_policy(rng), "k": Among([0, 1, 2])}
        yield Instance(flight.values() | values, {"s₀": [16]})


@instances("SeatAllocation.FirstOrderCondition.isOptimal")
def real_demands(rng: Generator) -> Iterator[Instance]:
    for flight in flights(rng, 102, (1, 0.5, 0.25)):
        levels = {"SeatAllocation.FirstOrderCondition.k": [1, 2, 3]}
        yield Instance(flight.values() | {"p": flight.optimal}, rivals(flight.optimal) | levels)


@instances("theorem-2")
def integer_demands(rng: Generator) -> Iterator[Instance]:
    for flight in flights(rng, 102):
        candidates = {
            "p": [lambda k, flight=flight: math.floor(flight.optimal(k))],
            "SeatAllocation.FirstOrderCondition.k": [1, 2, 3, 4],
        }
        yield Instance(flight.values(), candidates | rivals(flight.optimal))


@instances("theorem-2")
def one_hypothesis_broken(rng: Generator) -> Iterator[Instance]:
    """Each fails at the first level, whatever the later ones are."""
    candidates = {
        "p": CONSTANT_LEVELS,
        "q": CONSTANT_LEVELS,
        "SeatAllocation.FirstOrderCondition.k": [1],
        "SeatAllocation.IsOptimal.k": [2],
        "SeatAllocation.IsOptimal.s": [1.0, 2.0],
    }
    yield Instance(COIN.values() | entangled(COIN), candidates, label="dependent demands")
    yield Instance(HALVES.values(), candidates, label="half seats")
    yield Instance(LOSSES, candidates, label="negative fares")


def levels_of(first: float, second: float) -> Policy:
    return lambda k: first if k <= 1 else second


def priced_flights(rng: Generator, count: int) -> Iterator[tuple[Flight, Policy]]:
    """The levels come first. Each lower fare is then the simulated worth of one more seat.

    Levels and demands share a grid, so that a total demand often equals its level.
    """
    while count:
        unit = (1, 0.5, 0.25)[count % 3]
        flight = random_flight(rng, unit)
        policy = levels_of(*np.sort(rng.choice(7, 2, replace=False)) * unit)
        for k in (1, 2):
            fares = list(flight.fares)
            fares[k] = flight.slopes(policy, k)["r"](policy(k))
            flight = replace(flight, fares=fares)
        if max(np.diff([*flight.fares, 0])) < -0.05:
            count -= 1
            yield flight, policy


def unfit_for_theorem_3() -> Iterator[tuple[str, dict[str, Any]]]:
    """In each, one hypothesis fails, and the only seat is better kept for class 1."""
    even = replace(COIN, fares=[4, 2, 1])
    one_seat = {"q": lambda k: 1, "s": 1, "p": lambda k: 0, "K": 2}
    yield "dependent demands", even.values() | entangled(even) | one_seat
    yield "a level too low", replace(COIN, fares=[4, 1, 0.5]).values() | one_seat
    tied = Flight([{1: 0.5, 2: 0.5}, {0: 1.0}, {2: 1.0}], [4, 2, 2])
    yield "equal fares", tied.values() | one_seat | {"p": levels_of(1, 0), "K": 3}


@instances("theorem-3")
def probability_conditions(rng: Generator) -> Iterator[Instance]:
    for flight, policy in priced_flights(rng, 40):
        chosen = {
            "K": Among([2, 3, 3, 3, 3]),
            "q": Among([*rivals(policy)["q"], flight.optimal]),
            "s": Among([policy(2) + extra for extra in (0.25, 1, 0, 0.5, 1.5)]),
        }
        yield Instance(flight.values() | chosen | {"p": policy})
    for label, values in unfit_for_theorem_3():
        yield Instance(values, label=label)


@instances("slope-as-probability")
def slopes_under_the_conditions(rng: Generator) -> Iterator[Instance]:
    for flight, policy in priced_flights(rng, 24):
        places = [(0, 0), (1, 0), (1, 0.75), (2, -0.25), (2, 0), (2, 0.5), (2, 1.25)]
        chosen = {
            "k": Among([k for k, _ in places]),
            "s": Among([policy(k) + extra for k, extra in places]),
        }
        yield Instance(flight.values() | chosen | {"p": policy, "K": 3})


def kinked(s: float) -> float:
    """Concave, with slopes 2 and 1 on either side of 1."""
    return min(2 * s, s + 1)


def near_misses(flight: Flight) -> list[Expectation]:
    def refuses(name: str, what: str, **changes: Any) -> Expectation:
        return rejects(f"SeatAllocation.{name}", what, **changes)

    return [
        refuses("IsPolicy", "a negative first level", p=lambda k: -0.25 * (k == 1)),
        refuses("IsDemand", "a negative demand", X=lambda k, ω: -0.25 * (k == 2)),
        refuses("IsIntegerValued", "half a seat", X=lambda k, ω: 0.5 * (k == 2)),
        refuses("InSubdifferential", "a slope below the right one", c=0.9, g=kinked, t=1),
        refuses("InSubdifferential", "a slope above the left one", c=2.1, g=kinked, t=1),
        refuses("IsCLBI", "a convex function", g=lambda s: -kinked(s)),
        refuses("IsCLBI", "a kink between integers", g=lambda s: kinked(s + 0.5)),
        *(
            refuses(name, f"level {k} off by {by}", p=shifted(flight.optimal, k, by))
            for name in ("FirstOrderCondition", "IsOptimal")
            for k, by in product((1, 2), (-1, 1))
        ),
    ]


@instances()
def definitions(rng: Generator) -> Iterator[Instance]:
    laws = [{1: 0.25, 2: 0.5, 4: 0.25}, {1: 0.5, 3: 0.5}, {4: 1.0}]
    flight, policy = Flight(laws, [4, 2.5, 1.7]), any_policy(rng)
    names = ("IsPolicy", "IsDemand", "IsIntegerValued", "FirstOrderCondition", "IsOptimal")
    expect = [accepts(f"SeatAllocation.{name}") for name in names] + near_misses(flight)
    expect.append(accepts("SeatAllocation.InSubdifferential", c=9, g=kinked, t=0))
    for k, s in product((1, 2, 3), (0, 0.75, 2, 3.5, 6, 12)):
        mean = flight.revenue(policy, k, s)
        fixed = replace(flight, laws=[*laws[: k - 1], {1.5: 1.0}, *laws[k:]]).revenue(policy, k, s)
        expect.append(equals("SeatAllocation.expectedRevenue", mean, p=policy, k=k, s=s))
        expect.append(
            equals("SeatAllocation.condExpectedRevenue", fixed, p=policy, k=k, s=s, y=1.5)
        )
    candidates = {"q": [flight.optimal], "SeatAllocation.IsOptimal.s": np.arange(0.5, 9)}
    yield Instance(flight.values() | {"p": flight.optimal}, candidates, expect)


@instances()
def definitions_of_theorem_3(rng: Generator) -> Iterator[Instance]:
    """Under the levels 1 and 3, the two events of (31) have the probabilities 1/2 and 1/4."""
    flight = Flight([{1: 0.5, 2: 0.5}, {1: 0.5, 3: 0.5}, {0: 1.0}], [4, 2, 1])
    exceeds, condition = "SeatAllocation.ExceedsLevels", "SeatAllocation.ProbabilityCondition"

    def demands(*first: float) -> Callable[[int], float]:
        return lambda k: first[k] if k < len(first) else 0

    def fares(*first: float) -> Callable[[int], float]:
        return demands(0, *first)

    expect = [
        accepts(exceeds, x=demands(0, 1.25, 2)),
        accepts(exceeds, x=demands(), k=0),
        rejects(exceeds, "a first demand that equals its level", x=demands(0, 1, 3)),
        rejects(exceeds, "a total that equals the last level", x=demands(0, 2, 1)),
        rejects(exceeds, "a demand of class 0", x=demands(9, 2, 0.5)),
        rejects(exceeds, "a demand of a later class", x=demands(0, 2, 0.5, 9)),
        accepts(condition, k=1),
        accepts(condition),
        rejects(condition, "a fare too low", f=fares(4, 2, 0.75)),
        rejects(condition, "a fare too high", f=fares(4, 2, 1.25)),
        rejects(condition, "the probability of the last inequality alone", f=fares(4, 3, 2)),
        rejects(condition, "the second fare in place of the first", f=fares(4, 2, 0.5)),
    ]
    yield Instance(flight.values() | {"p": levels_of(1, 3), "k": 2}, expect=expect)


@instances("three-classes")
def example(rng: Generator) -> Iterator[Instance]:
    flight = Flight([dict.fromkeys(range(5), 0.2)] * 3, [6, 3, 2])
    yield Instance({}, {"p": [flight.optimal]} | rivals(flight.optimal))


def on_fin(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name != "Ω"} | {"n": values["Ω"].size}


@instances("fares-of-any-sign")
def negative_fares(rng: Generator) -> Iterator[Instance]:
    yield Instance(on_fin(LOSSES), {"p": CONSTANT_LEVELS})


@instances("eq-28-below-level")
def below_the_level(rng: Generator) -> Iterator[Instance]:
    flight = Flight([{3: 1.0}, {1: 1.0}, {0: 1.0}], [3, 2, 1])
    values = {"p": lambda k: 2, "k": 1, "s": 1, "r": flight.slopes(lambda k: 2, 1)["r"]}
    yield Instance(on_fin(flight.values()) | values)


@plot(
    "Revenue with no protection, and with the best",
    "SeatAllocation.FirstOrderCondition.isOptimal",
    "s",
)
def revenues(rng: Generator) -> Instance:
    flight = Flight([{2: 0.5, 4: 0.5}, {3: 0.5, 4: 0.5}, {4: 1.0}], [4, 2, 1])
    seats = Among([half / 2 for half in range(25)])
    return Instance(flight.values() | {"p": flight.optimal, "q": lambda k: 0, "k": 3, "s": seats})
