"""Worst-case transport on a finite space, by linear programming, for the numeric check.

The primal and the dual are solved as two separate programs. A plan is a matrix whose rows are the
points that mass leaves. Corollary 1 needs an unbounded space, where a linear payoff has a solution
in closed form.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.optimize import linprog

from harness.model import (
    Among,
    Approach,
    Atoms,
    Euclidean,
    Expectation,
    Finite,
    Instance,
    Reals,
    accepts,
    equals,
    instances,
    rejects,
)

Array = Any
PROHIBITIVE = 1000


@dataclass(frozen=True)
class Problem:
    cost: Array
    payoff: Array
    baseline: Array
    budget: float

    @property
    def size(self) -> int:
        return len(self.payoff)

    @cached_property
    def plan(self) -> Array:
        n = self.size
        solution = linprog(
            -np.tile(self.payoff, n),
            A_ub=[self.cost.ravel()],
            b_ub=[self.budget],
            A_eq=np.kron(np.eye(n), np.ones(n)),
            b_eq=self.baseline,
        )
        return solution.x.reshape(n, n)

    @cached_property
    def price(self) -> float:
        """The unknowns are the price and the potential, with a constraint for each move."""
        n = self.size
        solution = linprog(
            [self.budget, *self.baseline],
            A_ub=-np.column_stack([self.cost.ravel(), np.repeat(np.eye(n), n, axis=0)]),
            b_ub=-np.tile(self.payoff, n),
            bounds=[(0, None)] + [(None, None)] * n,
        )
        return float(solution.x[0])

    @property
    def stay(self) -> Array:
        return np.diag(self.baseline)

    @property
    def spread(self) -> Array:
        return np.outer(self.baseline, np.full(self.size, 1 / self.size))

    def mean(self, plan: Array) -> float:
        return float(plan.sum(axis=0) @ self.payoff)

    def potential(self, price: float, targets: Any = slice(None)) -> Array:
        return (self.payoff - price * self.cost)[:, targets].max(axis=1)

    def values(self) -> dict[str, Any]:
        return {
            "S": Finite(self.size),
            "c": self.cost,
            "f": self.payoff,
            "μ": self.baseline,
            "δ": self.budget,
        }

    def candidates(self) -> dict[str, Any]:
        """The optimizers, among others that would win if a constraint were missing."""
        best = np.eye(self.size)[self.payoff.argmax()]
        too_costly, wrong_marginal = np.outer(self.baseline, best), np.diag(best)
        plans = [self.plan, self.stay, too_costly, wrong_marginal]
        return self.candidates_around(plans, [self.price + 0.5, self.price, -0.5])

    def candidates_around(self, plans: list[Array], prices: list[Any]) -> dict[str, Any]:
        def potentials(scope: Mapping[str, Any]) -> list[Array]:
            least = self.potential(scope["γ"], scope["K"])
            return [least, least - 0.25]

        return {"π": plans, "γ": prices, "φ": potentials}


def random_problem(rng: Generator, size: int) -> Problem:
    """Costs are not symmetric, the baseline may miss a point, and the budget may be slack."""
    cost = rng.uniform(0.25, 2, (size, size)) * (1 - np.eye(size))
    weights = rng.uniform(0.2, 1, size)
    if size > 1 and rng.random() < 0.25:
        weights[rng.integers(size)] = 0
    budget = rng.uniform(0.02, 0.3) if rng.random() < 0.75 else rng.uniform(1, 3)
    return Problem(cost, rng.normal(size=size), weights / weights.sum(), budget)


def problems(rng: Generator, count: int = 104) -> Iterator[Problem]:
    """A single point and a constant payoff first."""
    yield random_problem(rng, 1)
    yield replace(random_problem(rng, 2), payoff=np.ones(2))
    for index in range(count):
        yield random_problem(rng, (2, 3, 2, 2, 3, 2, 2, 4)[index % 8])


@instances("weak-duality", "theorem-1", "proposition-5", "proposition-6", "formula-9")
def optimizers(rng: Generator) -> Iterator[Instance]:
    """The first few also get a plan or a price that is not optimal."""
    for index, problem in enumerate(problems(rng)):
        pairs = [(problem.plan, problem.price)]
        if index < 12:
            pairs += [(problem.stay, problem.price), (problem.plan, problem.price + 0.5)]
        chosen = {
            "π": Among([plan for plan, _ in pairs]),
            "γ": Among([price for _, price in pairs]),
            "φ": Among([problem.potential(price) for _, price in pairs]),
        }
        yield Instance(problem.values() | chosen, problem.candidates())


def from_first_point(costs: list[float], payoff: list[float], budget: float) -> Problem:
    """All the mass starts at the first point, from which moves have these costs."""
    cost = 1 - np.eye(len(costs))
    cost[0] = costs
    return Problem(cost, np.array(payoff), np.eye(len(costs))[0], budget)


@instances("theorem-1")
def broken_hypotheses(rng: Generator) -> Iterator[Instance]:
    """Each breaks one hypothesis of Theorem 1, and the conclusion of a claim that has it."""

    def case(
        label: str, problem: Problem, targets: list[float], price: float, prices: list[Any]
    ) -> Instance:
        """The plan sends these masses from the first point."""
        plan = np.outer(np.eye(problem.size)[0], targets)
        best = replace(problem, cost=problem.cost.clip(0), budget=max(problem.budget, 0)).plan
        candidates = problem.candidates_around([best, problem.stay], prices)
        return Instance(problem.values() | {"π": plan, "γ": price}, candidates, label=label)

    climb = from_first_point([0, 1], [0, 1], 0.5)
    rebate = from_first_point([0, -1, 1], [0, 0, 1], 0.25)
    overdrawn = from_first_point([0, 1], [1, 0], -1)
    spare = from_first_point([0, 1, 3], [0, 1, 0], 2)
    rising = Approach([1, 2, 4, 8, 16])
    yield case("a negative cost", rebate, [0, 0.75, 0.25], 0.5, [0, 0.5, 1])
    yield case("a negative budget", overdrawn, [1, 0], 0, [0, rising])
    yield case("too much mass", replace(climb, baseline=2 * climb.baseline), [1.5, 0.5], 1, [0, 1])
    yield case("a negative price", replace(overdrawn, budget=1), [0, 1], -2, [0, 1])
    yield case("a negative price with the dual value", spare, [0, 1, 0], -1, [0, 1])
    yield case("no slackness", climb, [1, 0], 1, [0, 1])
    best = climb.candidates_around([climb.plan], [0, 1])
    for label, plan, price in (
        ("a plan over budget", np.outer([1, 0], [0, 1]), 0),
        ("a wrong first marginal", np.diag([0.5, 0.5]), 1),
    ):
        yield Instance(climb.values() | {"π": plan, "γ": price}, best, label=label)
    toll = from_first_point([1, 1], [0, 1], 0.5)
    unbounded = toll.candidates_around([toll.stay], [0, rising])
    yield Instance(toll.values() | {"π": toll.stay, "γ": 0}, unbounded, label="a charge to stay")


@instances("proposition-7")
def restricted_duals(rng: Generator) -> Iterator[Instance]:
    for problem in problems(rng):
        yield Instance(problem.values() | {"π": problem.stay}, problem.candidates())


@instances("universal-measurability", "lemma-8")
def envelopes(rng: Generator) -> Iterator[Instance]:
    for problem in problems(rng):
        values = problem.values() | {"γ": rng.uniform(-0.5, 2)}
        del values["δ"]
        yield Instance(values, {"π": [problem.stay, problem.spread]})


@instances("general-duality")
def general_costs(rng: Generator) -> Iterator[Instance]:
    """One move is free or forbidden. The programs see a forbidden move as too dear to make."""
    for index, problem in enumerate(problems(rng, 24)):
        if problem.size > 1:
            problem.cost[0, 1] = 0 if index % 2 else PROHIBITIVE
        cost = np.where(problem.cost == PROHIBITIVE, np.inf, problem.cost)
        if (problem.plan[cost == np.inf] == 0).all():
            prices = [problem.price + 0.5, problem.price, 0]
            candidates = {"π": problem.candidates()["π"], "γ": prices}
            yield Instance(problem.values() | {"c": cost}, candidates)


@instances("instance")
def shifts(rng: Generator) -> Iterator[Instance]:
    """On the line with the squared cost. The coin has a budget of 4."""

    def plans(scope: Mapping[str, Any]) -> list[Atoms]:
        baseline, radius = scope["μ"], np.sqrt(scope["δ"])
        moves = [[(x, x + t * radius) for x in baseline.points] for t in (0.5, 1, 1.5)]
        return [Atoms(points, baseline.masses) for points in moves]

    def potentials(scope: Mapping[str, Any]) -> list[Any]:
        return [lambda x, gain=1 / (4 * scope["γ"]): x + gain]

    for size in (1, 2, 3, 4):
        values = {
            "μ": Atoms(rng.normal(size=size), rng.dirichlet(np.ones(size))),
            "r": Among([0.25, 1, 2]),
        }
        yield Instance(values, {"π": plans, "γ": [0.125, 0.25, 1], "φ": potentials})


def distances(problem: Problem) -> Array:
    """The cost of reaching the set of which the payoff is the indicator."""
    return problem.cost[:, problem.payoff == 1].min(axis=1)


def random_event(rng: Generator, size: int) -> Problem:
    """The payoff is the indicator of a nonempty set, which may be the whole space."""
    inside = rng.permutation(size) < rng.choice([1, 1, 1, 2])
    return replace(random_problem(rng, size), payoff=inside.astype(float))


def event_instance(problem: Problem, price: float) -> Instance:
    """The measures to try are the second marginals of the plans to try."""
    values = problem.values() | {"A": np.flatnonzero(problem.payoff).tolist(), "γ": price}
    del values["f"]
    plans, corners = problem.candidates()["π"], [1 / d for d in distances(problem) if d > 0]
    candidates = {
        "π": plans,
        "P": [plan.sum(axis=0) for plan in plans],
        "γ": [problem.price + 0.5, problem.price],
        "IsMinOn": [0, *corners],
    }
    return Instance(values, candidates)


@instances("worst-case-probability")
def events(rng: Generator) -> Iterator[Instance]:
    """Theorem 3 has to turn away a budget that splits an atom, and a price that is not optimal.

    It applies when the budget pays exactly for the points that are nearest to the set.
    """
    for index in range(120):
        problem = random_event(rng, (3, 2, 4, 3, 1, 4)[index % 6])
        if index < 24:
            yield event_instance(problem, problem.price)
            yield event_instance(problem, problem.price + 0.5)
        reach, distance = rng.uniform(0.5, 2.5), distances(problem)
        spent = float(problem.baseline @ np.where(distance < reach, distance, 0))
        if spent > 0:
            yield event_instance(replace(problem, budget=spent), 1 / reach)
        else:
            yield event_instance(replace(problem, budget=3), 0)


@instances("worst-case-probability-instance")
def coin_events(rng: Generator) -> Iterator[Instance]:
    """The coin's mass at 1 moves to 2, in part or in whole, and at last so does its mass at 0."""
    moves = [(0, 0), (0, 2), (1, 1), (1, 2)]
    shares = [[0.5, 0, 0.25, 0.25], [0.5, 0, 0, 0.5], [0, 0.5, 0, 0.5]]
    candidates = {
        "π": [Atoms(moves, masses) for masses in shares],
        "P": [Atoms([y for _, y in moves], masses) for masses in shares],
        "IsMinOn": [0, 0.25, 0.5, 1, 2],
        "TransportDuality.costToSet.y": [3, 2, 1],
    }
    yield Instance({}, candidates)


@dataclass(frozen=True)
class Drift:
    """The payoff is linear, and the cost is a power above 1 of the distance, times a scale.

    So the best plan moves all the mass by one distance, along the payoff's slope.
    """

    slope: Array
    """A number on the line, and else a vector."""
    scale: float
    power: float
    baseline: Atoms
    budget: float

    @property
    def steepness(self) -> float:
        return float(np.linalg.norm(self.slope))

    @property
    def radius(self) -> float:
        return float((self.budget / self.scale) ** (1 / self.power))

    @property
    def price(self) -> float:
        return self.steepness * self.radius / (self.power * self.budget)

    def charge(self, length: float) -> float:
        return float(self.scale * length**self.power)

    def payoff(self, y: Array) -> float:
        return float(np.dot(self.slope, y))

    def moved(self, x: Array, length: float) -> Array:
        return x + length * self.slope / self.steepness

    def break_even(self, price: float) -> float:
        """The length of the move whose gain just pays for its cost."""
        return float((self.steepness / (price * self.scale)) ** (1 / (self.power - 1)))

    def potential(self, price: float) -> Callable[[Array], float]:
        length = self.break_even(self.power * price)
        return lambda x: self.payoff(self.moved(x, length)) - price * self.charge(length)

    def plan(self, length: float) -> Atoms:
        moves = [(x, self.moved(x, length)) for x in self.baseline.points]
        return Atoms(moves, self.baseline.masses)

    def values(self) -> dict[str, Any]:
        return {
            "S": Euclidean(len(self.slope)) if np.ndim(self.slope) else Reals(),
            "c": lambda x, y: self.charge(float(np.linalg.norm(x - y))),
            "f": self.payoff,
            "g": lambda r: self.charge(abs(r)),
            "C": 1,
            "h": lambda r: r,
            "K": self.steepness,
        }

    def growth_candidates(self) -> dict[str, Any]:
        """Moves of many lengths, since (A3) and (A4) speak of long ones."""

        def targets(scope: Mapping[str, Any]) -> list[Array]:
            return [self.moved(scope["x"], t) for t in (-1000, -2, 0, 0.5, 2, 30, 1000, 10**6)]

        return {
            "M": [-1, 3, 100],
            "r": [0, 1, 10, 1000],
            "ε": [0.25, 1, 4],
            "R": lambda scope: [self.break_even(scope["ε"])],
            "TransportDuality.AssumptionA3.y": targets,
            "TransportDuality.AssumptionA4.y": targets,
        }

    def candidates(self) -> dict[str, Any]:
        lengths = [0, self.radius / 2, self.radius, 2 * self.radius]
        return self.growth_candidates() | {
            "π": [self.plan(length) for length in lengths],
            "γ": [self.price / 2, self.price, 2 * self.price],
            "φ": lambda scope: [self.potential(scope["γ"])],
            "TransportDuality.envelope.y": lambda scope: [
                self.moved(scope["x"], length) for length in lengths
            ],
        }


def random_drift(rng: Generator, shape: tuple[int, ...], power: float) -> Drift:
    atoms = int(rng.integers(1, 4))
    baseline = Atoms(list(rng.normal(size=(atoms, *shape))), rng.dirichlet(np.ones(atoms)))
    slope = rng.choice([-1, 1], shape) * rng.uniform(0.5, 1.5, shape)
    return Drift(slope, rng.uniform(0.5, 2), power, baseline, rng.uniform(0.2, 2))


@instances("optimal-plan")
def drifts(rng: Generator) -> Iterator[Instance]:
    """On the line and in the plane. The second price is not optimal."""
    for index in range(24):
        drift = random_drift(rng, (2,) if index % 4 == 3 else (), (2, 1.5, 3)[index % 3])
        prices = Among([drift.price, 2 * drift.price])
        values = drift.values() | {"μ": drift.baseline, "δ": drift.budget, "γ": prices}
        yield Instance(values, drift.candidates())


SQUARED = Drift(1.0, 1, 2, Atoms([0.0, 1.0], [0.5, 0.5]), 4)


@instances("optimal-plan-instance")
def coin_plans(rng: Generator) -> Iterator[Instance]:
    yield Instance({}, SQUARED.growth_candidates() | {"π": SQUARED.candidates()["π"]})


def assumption(problem: Problem) -> list[Expectation]:
    def misses(what: str, place: tuple[int, int], entry: float) -> Expectation:
        cost = problem.cost.copy()
        cost[place] = entry
        return rejects("TransportDuality.AssumptionA1", what, c=cost)

    return [
        accepts("TransportDuality.AssumptionA1"),
        misses("a negative cost", (0, 1), -0.5),
        misses("a free move", (0, 1), 0),
        misses("a charge for staying", (1, 1), 0.5),
    ]


def primal(problem: Problem) -> list[Expectation]:
    feasible, integrable = "TransportDuality.IsPrimalFeasible", "TransportDuality.IsIntegrablePlan"
    spent, worst = (problem.cost * problem.plan).sum(), problem.mean(problem.plan)
    elsewhere = np.diag(np.roll(problem.baseline, 1))
    return [
        equals("TransportDuality.planCost", spent),
        equals("TransportDuality.primalObjective", worst),
        equals("TransportDuality.primalValue", worst),
        accepts(feasible),
        rejects(feasible, "a plan over budget", δ=0.9 * spent),
        rejects(feasible, "a wrong first marginal", π=elsewhere),
        rejects(feasible, "half the mass", π=problem.stay / 2, μ=problem.baseline / 2),
        accepts(integrable, π=problem.spread),
        rejects(integrable, "a wrong first marginal", π=elsewhere),
        rejects(integrable, "half the mass", π=problem.stay / 2, μ=problem.baseline / 2),
    ]


def dual(problem: Problem) -> list[Expectation]:
    feasible, worst = "TransportDuality.IsDualFeasible", problem.mean(problem.plan)
    potential, last = problem.potential(problem.price), np.eye(problem.size)[-1]
    return [
        equals("TransportDuality.envelope", potential),
        equals("TransportDuality.envelopeOn", problem.potential(problem.price, [0]), K=[0]),
        equals("TransportDuality.dualObjective", worst),
        equals("TransportDuality.dualValue", worst),
        accepts(feasible),
        accepts(feasible, φ=potential - last, K=[0]),
        rejects(feasible, "a potential that is too low", φ=potential - 0.01 * last),
        rejects(feasible, "a negative price", γ=-0.5, φ=problem.potential(-0.5)),
    ]


def slackness(problem: Problem) -> list[Expectation]:
    name = "TransportDuality.ComplementarySlackness"
    return [
        accepts(name),
        rejects(name, "an unspent budget with a price", δ=problem.budget + 0.1),
        rejects(name, "mass that is not at a maximizer", π=problem.spread, γ=0),
    ]


def support(problem: Problem) -> list[Expectation]:
    name = "TransportDuality.marginalSupport"
    move = np.zeros_like(problem.cost)
    move[0, 1] = 1
    return [
        accepts(name, π=move, member=0),
        accepts(name, π=move, member=1),
        rejects(name, "a point that the plan avoids", π=move, member=2),
    ]


@instances()
def definitions(rng: Generator) -> Iterator[Instance]:
    """Every point has mass and the budget is small, so the budget is spent and has a price."""
    for _ in range(6):
        baseline = rng.permutation([0.2, 0.3, 0.5])
        problem = replace(random_problem(rng, 3), baseline=baseline, budget=rng.uniform(0.02, 0.1))
        optimum = {"π": problem.plan, "γ": problem.price, "φ": problem.potential(problem.price)}
        groups = (assumption, primal, dual, slackness, support)
        yield Instance(
            problem.values() | optimum | {"K": [0, 1, 2]},
            problem.candidates(),
            expect=[expectation for group in groups for expectation in group(problem)],
        )


@instances()
def event_definitions(rng: Generator) -> Iterator[Instance]:
    """The dual program's price makes the bound equal to the primal program's value."""
    bound = "TransportDuality.probabilityBound"
    for _ in range(6):
        problem = replace(random_event(rng, 4), budget=rng.uniform(0.02, 0.1))
        worst, dearer = problem.mean(problem.plan), problem.price + 1
        loose = dearer * problem.budget + problem.baseline @ problem.potential(dearer)
        expect = [
            equals("TransportDuality.costToSet", distances(problem)),
            equals("TransportDuality.worstCaseProbability", worst),
            equals("TransportDuality.worstCaseProbability", 1, δ=3),
            equals(bound, worst),
            equals(bound, loose, γ=dearer),
        ]
        instance = event_instance(problem, problem.price)
        yield Instance(instance.values, {k: instance.candidates[k] for k in ("π", "P")}, expect)


@instances()
def growth_definitions(rng: Generator) -> Iterator[Instance]:
    """On the line, around the squared cost and the payoff y."""
    rate = "TransportDuality.IsGrowthRate"
    a3, a4 = "TransportDuality.AssumptionA3", "TransportDuality.AssumptionA4"
    expect = [
        accepts(rate),
        rejects(rate, "a negative value", g=lambda r: r - 1),
        rejects(rate, "a fall", g=lambda r: abs(r - 4)),
        rejects(rate, "a bounded function", g=lambda r: min(r, 50)),
        accepts(a3),
        accepts(a3, g=lambda r: r),
        rejects(a3, "a bounded rate", g=lambda r: min(r, 50)),
        rejects(a3, "a length of 0", C=0),
        rejects(a3, "a bounded cost", c=lambda x, y: min((x - y) ** 2, 50)),
        accepts(a4),
        rejects(a4, "a bounded rate", f=lambda y: 0, h=lambda r: min(r, 50)),
        rejects(a4, "a factor of 0", f=lambda y: 0, K=0),
        rejects(a4, "a gain above the bound", K=0.5),
        rejects(a4, "a gain as large as the cost", c=lambda x, y: abs(x - y)),
    ]
    yield Instance(SQUARED.values(), SQUARED.growth_candidates(), expect)
