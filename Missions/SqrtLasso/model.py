"""The adversary of robust regression and classification, for the numeric check.

The adversary moves each datum in the direction that changes its residual fastest. How far is found
by numerical search, never from the closed forms. Against a classifier it moves ever less mass ever
further. Proposition 1 is tested on finite spaces, where the primal and the dual are two separate
linear programs.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle, islice, product
from math import inf
from typing import Any

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator
from scipy.optimize import linprog, minimize_scalar

from harness.model import (
    Among,
    Approach,
    Atoms,
    Expectation,
    Finite,
    Instance,
    accepts,
    equals,
    instances,
    rejects,
)

Array = Any
Point = tuple[Array, float]

CONJUGATE = {inf: 1, 2: 2, 3: 1.5, 1.5: 3, 1: inf}


def point(row: Array) -> Point:
    return row[:-1], row[-1]


def uniform(points: Sequence[Any]) -> Atoms:
    return Atoms(points, [1 / len(points)] * len(points))


def sample(rows: Array) -> Atoms:
    return uniform([point(row) for row in rows])


def matchings(scope: Mapping[str, Any]) -> list[Atoms]:
    """Pair two samples in order. Pairing either with itself is free, but is no coupling.

    An atom beyond the last datum was split off the first.
    """
    moved, data = scope["μ"], scope["ν"]
    pairs = ((moved, data), (moved, moved), (data, data))
    return [
        Atoms(list(zip(first.points, cycle(second.points))), first.masses)
        for first, second in pairs
    ]


@dataclass(frozen=True)
class Regression:
    rows: Array
    """One row for each datum, with the response last."""
    coefficients: Array
    budget: float
    q: float
    moves_response: bool = False

    @cached_property
    def normal(self) -> Array:
        return np.append(-self.coefficients, 1)

    @cached_property
    def residuals(self) -> Array:
        return self.rows @ self.normal

    @cached_property
    def direction(self) -> Array:
        """The move of unit length that raises a residual most, or no move if none does."""
        pull = np.append(-self.coefficients, float(self.moves_response))
        if not pull.any():
            return pull
        if self.q == 1:
            return np.sign(pull) * np.eye(len(pull))[abs(pull).argmax()]
        move = np.sign(pull) * abs(pull) ** (1 / (self.q - 1))
        return move / norm(move, self.q)

    @cached_property
    def gain(self) -> float:
        return float(self.normal @ self.direction)

    @cached_property
    def distances(self) -> Array:
        """Ascent on the sphere of distances that spend the budget: follow the loss's gradient."""
        radius = np.sqrt(len(self.rows) * self.budget)
        distances = np.full(len(self.rows), np.sqrt(self.budget))
        for _ in range(10_000 if radius * self.gain else 0):
            gradient = abs(self.residuals) + self.gain * distances
            previous, distances = distances, radius * gradient / norm(gradient)
            if norm(distances - previous) < 1e-7:
                break
        return distances

    @property
    def outward(self) -> Array:
        return np.where(self.residuals < 0, -1, 1)

    def moved(self, distances: Array) -> Array:
        return self.rows + np.outer(self.outward * distances, self.direction)

    @cached_property
    def worst(self) -> Array:
        return self.moved(self.distances)

    def cheats(self) -> list[Array]:
        """Samples with a larger loss: one overspends, and one also shifts the responses."""
        shift = np.outer(self.outward / 8, np.eye(len(self.normal))[-1])
        return [self.moved(self.distances + 1 / 8), self.worst + shift]

    def best_moves(self, price: float) -> list[Any]:
        """For the first datum, when moving has a price: the best, far ones, and a new response."""
        size = abs(self.residuals[0])
        best = minimize_scalar(
            lambda t: price * t**2 - (size + self.gain * t) ** 2, bounds=(0, 100), method="bounded"
        )
        far = Approach([point(self.moved(100 * 2**k)[0]) for k in range(5)])
        x, y = point(self.rows[0])
        return [(x, y), point(self.moved(best.x)[0]), far, (x, y + self.outward[0])]

    def exponents(self) -> dict[str, Any]:
        return {"d": len(self.coefficients), "p": CONJUGATE[self.q], "q": self.q}

    def data(self) -> dict[str, Any]:
        return {"n": len(self.rows), "X": self.rows[:, :-1], "Y": self.rows[:, -1]}

    def values(self) -> dict[str, Any]:
        return self.exponents() | self.data() | {"β": self.coefficients, "δ": self.budget}

    def candidates(self, *rivals: "Regression") -> dict[str, Any]:
        samples = [self.worst, *self.cheats(), *(rival.worst for rival in rivals)]
        return {"P": [sample(rows) for rows in samples], "π": matchings}

    def shrunk(self) -> "Regression":
        return replace(self, coefficients=self.coefficients / 2)


def random_regression(rng: Generator, n: int, d: int, q: float) -> Regression:
    rows, coefficients = rng.integers(-16, 17, (n, d + 1)) / 8, rng.integers(-12, 13, d) / 8
    return Regression(rows, coefficients, rng.uniform(0.05, 2), q)


def fitted(problem: Regression) -> Regression:
    """The same predictors, with every residual zero."""
    predictors = problem.rows[:, :-1]
    return replace(problem, rows=np.column_stack([predictors, predictors @ problem.coefficients]))


def regressions(
    rng: Generator, count: int, exponents: Sequence[float] = tuple(CONJUGATE)
) -> Iterator[Regression]:
    """No budget, zero coefficients, a perfect fit and no predictors come first."""
    for q in exponents:
        problem = random_regression(rng, 2, 2, q)
        yield replace(problem, budget=0)
        yield replace(problem, coefficients=np.zeros(2))
        yield fitted(problem)
        yield random_regression(rng, 2, 0, q)
    shapes = product([(2, 2), (1, 2), (2, 1), (1, 3), (3, 2), (1, 1)], exponents)
    for (n, d), q in islice(cycle(shapes), count - 4 * len(exponents)):
        yield random_regression(rng, n, d, q)


def against_a_rival(problem: Regression) -> Instance:
    """Both infima over the coefficients are taken over the same two vectors."""
    rival = problem.shrunk()
    vectors = {"β": [problem.coefficients, rival.coefficients]}
    return Instance(problem.values(), problem.candidates(rival) | vectors)


@instances("theorem-1")
def predictor_adversaries(rng: Generator) -> Iterator[Instance]:
    yield from map(against_a_rival, regressions(rng, 104, [q for q in CONJUGATE if q > 1]))


@instances("theorem-1")
def broken_hypotheses(_rng: Generator) -> Iterator[Instance]:
    """Each breaks one hypothesis. Its candidates include the true minimizers of both sides."""
    problem = Regression(np.array([[1.0, 1, 1]]), np.array([0.5, 0.5]), 0.25, inf)
    instance = against_a_rival(problem)
    yield replace(instance, values=problem.values() | {"p": 2}, label="exponents not conjugate")

    origin = (np.zeros(2), 0)
    yield Instance(
        problem.values() | {"n": 0, "X": [], "Y": []},
        {
            "P": [uniform([origin])],
            "π": [uniform([(origin, origin)])],
            "β": [problem.coefficients, np.zeros(2)],
        },
        label="no data",
    )


@instances("every-exponent")
def adversaries_at_the_ends(rng: Generator) -> Iterator[Instance]:
    yield from map(against_a_rival, regressions(rng, 20, [1, inf]))


@instances("proposition-2")
def joint_adversaries(rng: Generator) -> Iterator[Instance]:
    for problem in regressions(rng, 104):
        yield against_a_rival(replace(problem, moves_response=True))


@instances("attained")
def attaining_samples(rng: Generator) -> Iterator[Instance]:
    for problem in regressions(rng, 25):
        moved = {"moved": [sample(problem.worst).points]}
        yield Instance(problem.values(), problem.candidates() | moved)


@instances("estimator")
def estimators(rng: Generator) -> Iterator[Instance]:
    for problem in regressions(rng, 12, [inf]):
        rival = problem.shrunk()
        vectors = [problem.coefficients, rival.coefficients]
        yield Instance(
            problem.values() | {"β": Among(vectors)},
            problem.candidates(rival) | {"IsMinOn": vectors},
        )


@instances("instance")
def two_points(_rng: Generator) -> Iterator[Instance]:
    problem = Regression(np.array([[1.0, 0, 2], [1, 3, 2]]), np.array([1.0, -2]), 4, inf)
    yield Instance({}, problem.candidates())


def labelled(problem: Regression) -> Regression:
    """The same predictors, with the sign of each response as its label."""
    labels = np.where(problem.rows[:, -1] < 0, -1, 1)
    return replace(problem, rows=np.column_stack([problem.rows[:, :-1], labels]))


def escape(problem: Regression, drop: float) -> Atoms:
    """Spend the budget on a part of the first datum, whose margin then falls by `drop`."""
    if not problem.budget * problem.gain:
        return sample(problem.rows)
    first, distance = problem.rows[0], drop / problem.gain
    far = first + np.sign(first[-1]) * distance * problem.direction
    masses = np.append(sample(problem.rows).masses, problem.budget / distance)
    masses[0] -= masses[-1]
    return Atoms([point(row) for row in (*problem.rows, far)], masses)


def against_a_classifier(problem: Regression) -> Instance:
    """The adversary may also stay, overspend, or flip the labels of well-classified data."""
    # The least drop is far into the linear part of each loss, and exp of the largest is finite.
    escapes = Approach([escape(problem, drop) for drop in (60, 180, 540)])
    overspent = escape(replace(problem, budget=problem.budget + 1 / 8), 540)
    flipped = problem.rows.copy()
    flipped[:, -1] = np.where(flipped[:, :-1] @ problem.coefficients < 0, 1, -1)
    return Instance(
        problem.values(),
        {
            "P": [escapes, sample(problem.rows), overspent, sample(flipped)],
            "π": matchings,
            "β": [problem.coefficients, problem.shrunk().coefficients],
        },
    )


def logistic(margin: float) -> float:
    return float(np.logaddexp(0, -margin))


def hinge(margin: float) -> float:
    return max(1 - margin, 0)


@instances("classification")
def classifiers(rng: Generator) -> Iterator[Instance]:
    """Besides the two named losses, the general lemma gets one that is not monotone."""
    losses = cycle([logistic, hinge, lambda margin: max(-margin, margin / 2)])
    for problem, loss in zip(regressions(rng, 50), losses, strict=False):
        instance = against_a_classifier(labelled(problem))
        yield replace(instance, values={**instance.values, "ψ": loss})


@instances("classification-instance")
def two_labelled_points(_rng: Generator) -> Iterator[Instance]:
    problem = Regression(np.array([[1.0, 1, 1], [1, 3, -1]]), np.array([1.0, -2]), 2, inf)
    yield Instance({}, against_a_classifier(problem).candidates)


def priced_moves(problem: Regression, rng: Generator) -> Instance:
    """Prices below, at and above the threshold where moving far stops paying."""
    threshold = problem.gain**2
    prices = [rng.choice([0, threshold / 2]), threshold, threshold + rng.uniform(0.25, 3)]
    datum = {"β": problem.coefficients, "z": point(problem.rows[0]), "γ": Among(prices)}
    return Instance(
        problem.exponents() | datum, {"u": lambda scope: problem.best_moves(scope["γ"])}
    )


@instances("closed-form")
def predictor_moves(rng: Generator) -> Iterator[Instance]:
    for problem in regressions(rng, 50):
        yield priced_moves(problem, rng)


@instances("eq-28", "eq-28-as-printed")
def joint_moves(rng: Generator) -> Iterator[Instance]:
    for problem in regressions(rng, 50):
        yield priced_moves(replace(problem, moves_response=True), rng)


def multipliers(error: float, slope: float, budget: float) -> list[Any]:
    """The best found by search, both ends of the range, and one that lies outside it."""
    best = minimize_scalar(
        lambda s: np.exp(s) * budget + np.exp(-s) * slope**2 * error,
        bounds=(-8, 8),
        method="bounded",
    )
    ends = [Approach([slope**2 + ratio**k for k in range(3, 7)]) for ratio in (1 / 8, 8)]
    return [slope**2 + np.exp(best.x), *ends, slope**2 - 0.5]


@instances("eq-29")
def scalar_duals(rng: Generator) -> Iterator[Instance]:
    """Each of the three numbers is also zero."""
    for error, slope, budget in product(*([0, *rng.uniform(0.25, 3, 4)] for _ in range(3))):
        values = {"M": error, "b": slope, "δ": budget}
        yield Instance(values, {"γ": multipliers(error, slope, budget)})


@dataclass(frozen=True)
class FiniteProblem:
    cost: Array
    """In the cost and in a plan, a column is a datum and a row is where it goes."""
    loss: Array
    data: Array
    budget: float

    @cached_property
    def baseline(self) -> Array:
        return np.bincount(self.data, minlength=len(self.loss)) / len(self.data)

    @cached_property
    def moves(self) -> tuple[Array, Array, Array]:
        """The moves of finite cost: where to, a row that marks where from, and the cost."""
        targets, sources = np.nonzero(np.isfinite(self.cost))
        return targets, np.eye(len(self.loss))[sources], self.cost[targets, sources]

    @cached_property
    def plan(self) -> Array:
        targets, sources, costs = self.moves
        solution = linprog(-self.loss[targets], [costs], [self.budget], sources.T, self.baseline)
        plan = np.zeros_like(self.cost)
        plan[np.isfinite(self.cost)] = solution.x
        return plan

    @cached_property
    def price(self) -> float:
        """The unknowns are the price and a potential, with a constraint for each move."""
        targets, sources, costs = self.moves
        constraints = -np.column_stack([costs, sources])
        return float(linprog([self.budget, *self.baseline], constraints, -self.loss[targets]).x[0])

    def values(self) -> dict[str, Any]:
        space = {"Z": Finite(len(self.loss)), "c": self.cost, "l": self.loss}
        return space | {"n": len(self.data), "data": self.data, "δ": self.budget}

    def candidates(self) -> dict[str, Any]:
        """The optimizers, and the best point whatever it costs to get there."""
        best = np.eye(len(self.loss))[self.loss.argmax()]
        return {
            "P": [self.plan.sum(axis=1), best],
            "π": [self.plan, np.outer(best, self.baseline), np.diag(best), np.diag(self.baseline)],
            "γ": [self.price, self.price + 0.5, self.price / 2, -0.5],
        }


def random_finite_problem(rng: Generator, size: int) -> FiniteProblem:
    """Some moves are free and some are forbidden, data may repeat, and the budget may be slack."""
    cost = rng.uniform(0.25, 2, (size, size)) * rng.choice([1, 1, 1, 1, 0, inf], (size, size))
    np.fill_diagonal(cost, 0)
    budget = rng.uniform(0.02, 0.3) if rng.random() < 0.75 else rng.uniform(1, 3)
    data = rng.integers(size, size=rng.integers(1, 4))
    return FiniteProblem(cost, rng.uniform(0, 3, size), data, budget)


@instances("proposition-1")
def finite_spaces(rng: Generator) -> Iterator[Instance]:
    for size in islice(cycle((1, 2, 3, 2, 3, 2, 3, 4)), 104):
        problem = random_finite_problem(rng, size)
        yield Instance(problem.values() | {"γ": problem.price}, problem.candidates())


@instances("zero-times-infinity")
def immovable_datum(_rng: Generator) -> Iterator[Instance]:
    """With no predictors, a cost that fixes the response lets nothing move."""
    datum, elsewhere = ([], 0), ([], 1)
    values = {"c": lambda u, z: 0 if u[1] == z[1] else inf, "l": lambda z: z[1] ** 2}
    yield Instance(
        values | {"d": 0, "n": 1, "data": [datum], "δ": 1},
        {
            "P": [uniform([datum]), uniform([elsewhere])],
            "π": matchings,
            "u": [datum, elsewhere],
            "γ": [0, 0.001, 1],
        },
    )


def costs(problem: Regression) -> list[Expectation]:
    u, z = problem.rows
    same_response = (u[:-1], z[-1])
    return [
        equals("SqrtLasso.mse", np.mean(problem.residuals**2)),
        equals("SqrtLasso.squareLoss", problem.residuals[1] ** 2),
        equals("SqrtLasso.stack", z),
        equals("SqrtLasso.jointCost", norm(u - z, problem.q) ** 2, u=point(u)),
        equals("SqrtLasso.predictorCost", norm((u - z)[:-1], problem.q) ** 2, u=same_response),
        equals("SqrtLasso.predictorCost", inf, u=(z[:-1], z[-1] + 0.125)),
        equals("SqrtLasso.predictorCost", inf, u=(z[:-1], z[-1] - 0.125)),
    ]


@instances()
def regression_definitions(rng: Generator) -> Iterator[Instance]:
    for q in CONJUGATE:
        problem = random_regression(rng, 2, 2, q)
        values = {"d": 2, "q": q, "β": problem.coefficients, "z": point(problem.rows[1])}
        yield Instance(values | problem.data(), expect=costs(problem))


@instances()
def classification_definitions(rng: Generator) -> Iterator[Instance]:
    """Both labels, with margins on either side of 0 and of 1."""
    for q, label, score in product(CONJUGATE, (1, -1), (-2, -0.5, 0.5, 2)):
        x, elsewhere = np.array([score + 2, 1]), rng.uniform(-2, 2, 2)
        yield Instance(
            {"d": 2, "q": q, "β": [1, -2], "z": (x, label)},
            expect=[
                equals("SqrtLasso.margin", label * score),
                equals("SqrtLasso.logisticLoss", logistic(label * score)),
                equals("SqrtLasso.hingeLoss", hinge(label * score)),
                equals("SqrtLasso.predictorDist", norm(elsewhere - x, q), u=(elsewhere, label)),
                equals("SqrtLasso.predictorDist", inf, u=(x, -label)),
            ],
        )


@instances()
def couplings(rng: Generator) -> Iterator[Instance]:
    name = "MeasureTheory.Measure.IsCoupling"
    plan = rng.dirichlet(np.ones(6)).reshape(2, 3)
    first, second = plan.sum(axis=1), plan.sum(axis=0)
    yield Instance(
        {"α": Finite(2), "β": Finite(3), "π": plan, "μ": first, "ν": second},
        expect=[
            accepts(name),
            rejects(name, "a wrong first marginal", μ=np.roll(first, 1)),
            rejects(name, "a wrong second marginal", ν=np.roll(second, 1)),
            *(rejects(name, "a scaled first marginal", μ=k * first) for k in (0.5, 2)),
            *(rejects(name, "a scaled second marginal", ν=k * second) for k in (0.5, 2)),
        ],
    )
