"""Accelerated runs on quadratic, logistic and Huber functions, for the numeric check.

The runs use Tseng's weights θ = 1/λ and the momentum form, so they share no formula with Lean's.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count, tee
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.optimize import minimize
from scipy.special import expit, huber

from harness.model import (
    Among,
    Euclidean,
    Expectation,
    Instance,
    Lazy,
    accepts,
    equals,
    instances,
    plot,
    rejects,
)

Vector = Any
Step = Callable[[Vector], Vector]


@dataclass(frozen=True)
class Problem:
    name: str
    f: Callable[[Vector], float]
    g: Step
    beta: float
    start: Vector
    minimizer: Vector

    def step(self, z: Vector) -> Vector:
        return z - self.g(z) / self.beta

    def values(self) -> dict[str, Any]:
        space = Euclidean(len(self.start))
        return {"E": space, "f": self.f, "g": self.g, "β": self.beta}


def quadratic(rng: Generator, curvatures: Vector) -> Problem:
    size = len(curvatures)
    axes = np.linalg.qr(rng.normal(size=(size, size))).Q
    hessian, centre = axes * curvatures @ axes.T, rng.normal(size=size)
    return Problem(
        "quadratic",
        lambda z: (z - centre) @ hessian @ (z - centre) / 2,
        lambda z: hessian @ (z - centre),
        max(curvatures, default=0) or 1.0,
        3 * rng.normal(size=size),
        centre,
    )


def logistic(rng: Generator, size: int) -> Problem:
    """Each point has both labels, with different weights, so that the loss has a minimum."""
    points = rng.normal(size=(size + 2, size))
    rows, weights = np.vstack([points, -points]), rng.uniform(0.2, 1, 2 * size + 4)

    def f(z: Vector) -> Any:
        return weights @ np.logaddexp(0, rows @ z)

    def g(z: Vector) -> Vector:
        return (weights * expit(rows @ z)) @ rows

    beta = np.linalg.eigvalsh(rows.T * weights @ rows)[-1] / 4
    best = minimize(f, np.zeros(size), jac=g, method="BFGS", options={"gtol": 1e-9}).x
    return Problem("logistic", f, g, beta, 2 * rng.normal(size=size), best)


def huber_problem(threshold: float, start: Vector) -> Problem:
    return Problem(
        f"Huber, threshold {threshold:.3g}",
        lambda z: huber(threshold, z).sum(),
        lambda z: np.clip(z, -threshold, threshold),
        1.0,
        start,
        0 * start,
    )


def problems(rng: Generator) -> Iterator[Problem]:
    """The degenerate ones first: no dimension, a flat function, a start at the minimum."""
    yield quadratic(rng, np.zeros(0))
    yield quadratic(rng, np.zeros(2))
    yield replace(resting := quadratic(rng, np.ones(2)), start=resting.minimizer)
    yield quadratic(rng, np.array([0.0, 2.0]))
    yield replace(mirrored := quadratic(rng, np.ones(1)), start=-mirrored.minimizer)
    for size in (1, 2, 3, 1, 2, 2, 3):
        yield quadratic(rng, rng.uniform(0.05, 4, size))
        yield logistic(rng, size)
        yield huber_problem(rng.uniform(0.02, 1), 3 * rng.normal(size=size))


def outsiders(rng: Generator) -> Iterator[Problem]:
    """The hypotheses must turn these away, and a statement that lacks one fails on them."""
    yield replace(quadratic(rng, np.full(2, 3.0)), name="too steep for its constant", beta=1.0)
    yield replace(quadratic(rng, np.array([-1.0, 1.0])), name="a saddle")
    # A long, flat shoulder, with its minimum far from the start.
    yield Problem(
        "a well",
        lambda z: -np.exp(-z @ z / 2),
        lambda z: z * np.exp(-z @ z / 2),
        1,
        np.full(1, 5.0),
        np.zeros(1),
    )


def stalled(problem: Problem) -> dict[str, Any]:
    """Sequences that are no run."""
    return {"x": lambda t: problem.start, "y": lambda t: problem.start * (1 + t % 2)}


def weights() -> Iterator[float]:
    """θ₁, θ₂, …, where θ₁ = 1 and each θ solves θ² = (1 - θ) θ_before²."""
    theta = 1.0
    while True:
        yield theta
        theta = max(np.roots([1, theta**2, -(theta**2)]))


THETA = Lazy(weights())


def iterates(step: Step, start: Vector, slip: str) -> Iterator[tuple[Vector, Vector]]:
    """(x_t, y_t) from t = 0, which is free. `slip` names one equation to break, once."""
    x, y = start, start + 0.1 * (slip == "start")
    yield x + 7, y - 7
    for t in count(1):
        yield x, y
        following = step(x) + 0.1 * (slip == "step" and t == 3)
        momentum = THETA(t) * (1 / THETA(t - 1) - 1)
        x = following + momentum * (following - y) + 0.1 * (slip == "momentum" and t == 2)
        y = following


def run(step: Step, start: Vector, slip: str = "") -> dict[str, Any]:
    first, second = tee(iterates(step, start, slip))
    return {"x": Lazy(x for x, _ in first), "y": Lazy(y for _, y in second)}


def run_expectations(problem: Problem) -> list[Expectation]:
    slips = ("start", "step", "momentum") if len(problem.start) else ()
    return [
        accepts("Nesterov.IsRun"),
        *(
            rejects("Nesterov.IsRun", f"a wrong {slip}", **run(problem.step, problem.start, slip))
            for slip in slips
        ),
    ]


@instances("lemma-3.6")
def functions(rng: Generator) -> Iterator[Instance]:
    for problem in problems(rng):
        expect = [accepts("Nesterov.IsSmooth")]
        yield Instance(problem.values(), expect=expect, label=problem.name, draws=6)
    yield from (
        Instance(problem.values(), label=problem.name, draws=9) for problem in outsiders(rng)
    )


def run_values(problem: Problem, rng: Generator) -> dict[str, Any]:
    """The steps of the proof hold for any point of comparison, not only for a minimizer."""
    times = Among([0, 1, 2, 3, 4, 6, 9, 20])
    points = Among([problem.minimizer] * 2 + [rng.normal(size=len(problem.start))])
    chosen = {"T": problem.step, "s": times, "t": times, "xStar": points}
    return problem.values() | run(problem.step, problem.start) | chosen


@instances("eq-3.23", "eq-3.24", "eq-3.25", "eq-3.26", "telescoped-bound", "hilbert-space")
def runs(rng: Generator) -> Iterator[Instance]:
    for problem in problems(rng):
        yield Instance(run_values(problem, rng), {}, run_expectations(problem), problem.name)
    for problem in outsiders(rng):
        yield Instance(run_values(problem, rng), label=problem.name)
    bowl = quadratic(rng, np.ones(2))
    yield Instance(run_values(bowl, rng) | stalled(bowl), label="no run")


def goal_instance(problem: Problem, times: list[int]) -> Instance:
    values = problem.values() | run(problem.step, problem.start)
    values |= {"n": values.pop("E").dimension, "xStar": problem.minimizer, "t": Among(times)}
    return Instance(values, label=problem.name)


@instances("theorem-3.19")
def rates(rng: Generator) -> Iterator[Instance]:
    for problem in [*problems(rng), *outsiders(rng)]:
        yield goal_instance(problem, [0, 1, 2, 3, 5, 8, 30])
    bowl = quadratic(rng, np.ones(2))
    yield Instance({**goal_instance(bowl, [30]).values, **stalled(bowl)}, label="no run")
    # With this threshold the run stays on the linear part until time t, and nears the bound.
    for t, start in ((9, 0.25), (27, 4), (81, 1)):
        problem = huber_problem(3.6 * start / t**2, np.full(1, start))
        yield goal_instance(problem, [t - 1, t, t + 1])


@plot("The gap and its bound, on a Huber function", "Nesterov.gap_le_euclidean", "t")
def gap_and_bound(rng: Generator) -> Instance:
    return goal_instance(huber_problem(3.6 / 81**2, np.ones(1)), list(range(1, 161)))


@instances()
def definitions(rng: Generator) -> Iterator[Instance]:
    """On a round bowl every pair of points shows a constant that is too small."""
    bowl = quadratic(rng, np.full(2, 2.0))
    values = bowl.values()
    expect = [
        rejects("Nesterov.IsSmooth", "a constant that is too small", β=0.95 * bowl.beta),
        rejects("Nesterov.IsSmooth", "a shifted gradient", g=lambda z: bowl.g(z) + 0.05),
        equals("Nesterov.lam", lambda t: 1 / THETA(t - 1) if t else 0),
    ]
    yield Instance(values, expect=expect)


@instances("run-exists")
def starts(rng: Generator) -> Iterator[Instance]:
    for problem in problems(rng):
        values = {"E": problem.values()["E"], "T": problem.step, "z": problem.start}
        yield Instance(values, {name: [s] for name, s in run(problem.step, problem.start).items()})


@instances("instance")
def example(rng: Generator) -> Iterator[Instance]:
    found = run(lambda z: z * [0.75, 0], np.ones(2))
    yield Instance({}, {name: [sequence] for name, sequence in found.items()})


def lasso_penalty(weight: float, beta: float) -> dict[str, Any]:
    return {
        "r": lambda z: weight * np.abs(z).sum(),
        "prox": lambda z: np.sign(z) * np.maximum(np.abs(z) - weight / beta, 0),
    }


def composed(second: Step, first: Step) -> Step:
    return lambda z: second(first(z))


@instances("fista")
def proximal_runs(rng: Generator) -> Iterator[Instance]:
    for problem in problems(rng):
        penalty = lasso_penalty(rng.uniform(0.1, 1), problem.beta)
        found = run(composed(penalty["prox"], problem.step), problem.start)
        values = problem.values() | penalty | found
        values |= {"xStar": found["y"](60), "t": Among([2, 3, 5, 8, 20])}
        expect = [accepts("Nesterov.IsProx")]
        if len(problem.start):
            expect.append(rejects("Nesterov.IsProx", "a shifted map", prox=lambda z: z + 1))
        yield Instance(values, expect=expect, label=problem.name)


@instances("fista-at-one")
def steep_penalty(rng: Generator) -> Iterator[Instance]:
    """Before the first step nothing bounds the penalty."""
    flat, penalty = {"f": lambda z: 0, "g": lambda z: 0, "β": 1}, lasso_penalty(3, 1)
    yield Instance(flat | penalty | run(penalty["prox"], 1.0) | {"xStar": 0})


def descent(problem: Problem) -> Iterator[Vector]:
    x = problem.start
    yield x
    while True:
        yield x
        x = problem.step(x)


@instances("theorem-3.3")
def plain_descent(rng: Generator) -> Iterator[Instance]:
    for problem in problems(rng):
        values = {"x": Lazy(descent(problem)), "xStar": problem.minimizer}
        yield Instance(problem.values() | values | {"t": Among([2, 3, 5, 8, 20])})


@instances("constant-one")
def sharpness(rng: Generator) -> Iterator[Instance]:
    problem = huber_problem(1 / 8, np.array(1.0))
    values = {"f": problem.f, "g": problem.g, "β": 1, "xStar": 0, "t": Among(range(1, 9))}
    yield Instance(values | run(problem.step, problem.start), label=problem.name)
