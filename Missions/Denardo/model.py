"""Finite decision processes, solved by value iteration and linear algebra, for the numeric check.

A return is `reward + weights · w`. Weights that are nonnegative give a discounted Markov decision
process; weights of both signs give a contraction that is not monotone. Weights that sum to 1 at
some states give a contraction in several stages, but not in one.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator

from harness.model import Among, Expectation, Finite, Instance, accepts, instances, rejects

Vector = Any


@dataclass(frozen=True)
class Process:
    rewards: list[Vector]
    """For each state, by decision."""
    weights: list[Vector]
    """For each state, by decision and next state."""

    def h(self, x: int, d: int, w: Vector) -> Any:
        return self.rewards[x][d] + self.weights[x][d] @ w

    def system(self, policy: Vector) -> tuple[Vector, Vector]:
        size = len(self.rewards)
        rewards = np.array([self.rewards[x][d] for x, d in enumerate(policy)])
        return rewards, np.reshape([self.weights[x][d] for x, d in enumerate(policy)], (size, size))

    def follow(self, policy: Vector, w: Vector) -> Vector:
        rewards, weights = self.system(policy)
        return rewards + weights @ w

    def returns(self, w: Vector) -> list[Vector]:
        return [r + weights @ w for r, weights in zip(self.rewards, self.weights, strict=True)]

    def maximize(self, w: Vector) -> Vector:
        return np.array([returns.max() for returns in self.returns(w)])

    def value(self, policy: Vector) -> Vector:
        rewards, weights = self.system(policy)
        return np.linalg.solve(np.eye(len(rewards)) - weights, rewards)

    @cached_property
    def modulus(self) -> float:
        return max((np.abs(weights).sum(axis=1).max() for weights in self.weights), default=0.0)

    @cached_property
    def fixed_point(self) -> Vector:
        w = np.zeros(len(self.rewards))
        while np.abs((following := self.maximize(w)) - w).max(initial=0) > 1e-12:
            w = following
        return w

    @cached_property
    def policies(self) -> list[tuple[int, ...]]:
        """A greedy one first."""
        greedy = tuple(int(returns.argmax()) for returns in self.returns(self.fixed_point))
        return [greedy, *product(*(range(len(rewards)) for rewards in self.rewards))]

    def values(self) -> dict[str, Any]:
        return {
            "Ω": Finite(len(self.rewards)),
            "D": [Finite(len(rewards)) for rewards in self.rewards],
            "h": self.h,
            "H": self.follow,
            "A": self.maximize,
            "v": self.value,
            "c": self.modulus,
        }

    def repeat_best(self, stages: int, w: Vector) -> Vector:
        """The best return, at each state, from keeping to one policy for so many stages."""
        returns = [w] * len(self.policies)
        for _ in range(stages):
            returns = [self.follow(δ, u) for δ, u in zip(self.policies, returns, strict=True)]
        return np.max(returns, axis=0)

    def staged_values(self, stages: int) -> dict[str, Any]:
        """With the least modulus for so many stages."""
        powers = [np.linalg.matrix_power(self.system(δ)[1], stages) for δ in self.policies]
        modulus = np.abs(powers).sum(axis=-1).max(initial=0)
        staged = {"N": stages, "c": modulus, "E": partial(self.repeat_best, stages)}
        return self.values() | staged


TRAVEL = Process([np.array([1, 0]), np.array([0, 4])], [np.eye(2) / 2] * 2)
RIVALRY = Process(
    [np.zeros(2), np.array([0.0, 1.0])], [np.array([[0, -0.5]] * 2), np.zeros((2, 2))]
)
"""The second state pays 0 or 1, and the first gets minus half of that."""
STOPPING = Process([np.ones(2), np.zeros(2)], [np.diag([0.5, 1]), np.zeros((2, 2))])


def random_process(rng: Generator, sizes: tuple[int, ...], c: float, signed: bool) -> Process:
    def weights(decisions: int) -> Vector:
        rows = c * rng.dirichlet(np.full(len(sizes), 0.5), decisions)
        return rows * rng.choice([-1, 1], rows.shape) if signed else rows

    return Process([rng.normal(size=size) for size in sizes], [weights(size) for size in sizes])


def processes(rng: Generator, count: int, signed: bool) -> Iterator[Process]:
    """With no state, and with modulus 0, first."""
    yield Process([], [])
    yield random_process(rng, (2, 2), 0.0, signed)
    shapes = [(1,), (2,), (3,), (1, 2), (2, 1), (2, 2), (1, 2, 1), (1, 3)]
    for index in range(count):
        yield random_process(rng, shapes[index % len(shapes)], rng.uniform(0.1, 0.9), signed)


@instances("theorem-1", "theorem-2", "corollary-1")
def contractions(rng: Generator) -> Iterator[Instance]:
    for process in [*processes(rng, 80, signed=False), *processes(rng, 24, signed=True)]:
        chosen = {"δ": Among(process.policies[:3]), "ε": Among([0.01, 0.5, 2, 8])}
        yield Instance(process.values() | chosen | {"vStar": process.fixed_point})


@instances("eq-4", "return-exists", "theorem-3")
def fixed_points(rng: Generator) -> Iterator[Instance]:
    """Theorem 3's hypothesis of monotonicity has to turn the signed ones away."""
    for process in [*processes(rng, 104, signed=False), *processes(rng, 16, signed=True)]:
        yield Instance(process.values(), {"vStar": [process.fixed_point], "v": [process.value]})


@instances("theorem-3")
def broken_hypotheses(rng: Generator) -> Iterator[Instance]:
    """Each breaks one hypothesis of Theorem 3, and its conclusion."""
    richer = Process([rewards + 1 for rewards in TRAVEL.rewards], TRAVEL.weights)
    idle = Process([np.zeros(1)], [np.ones((1, 1))])
    cases: list[tuple[str, Process, dict[str, Any]]] = [
        ("another process's H", TRAVEL, {"H": richer.follow, "v": richer.value}),
        ("another process's A", richer, {"h": TRAVEL.h, "H": TRAVEL.follow, "v": TRAVEL.value}),
        ("no contraction", idle, {"c": 0.5, "v": lambda δ: np.zeros(1)}),
        ("no monotonicity", RIVALRY, {}),
        ("another process's returns", TRAVEL, {"v": richer.value}),
    ]
    for label, process, changes in cases:
        yield Instance(process.values() | changes, {"vStar": [process.fixed_point]}, label=label)


@instances("Denardo.not_optimalWithoutMonotonicity")
def rivalry(rng: Generator) -> Iterator[Instance]:
    """A counterexample to the claim that the theorem denies."""
    values = {name: value for name, value in RIVALRY.values().items() if name not in ("Ω", "D")}
    yield Instance(values | {"n": 2, "m": 2, "vStar": RIVALRY.fixed_point})


def ending_process(rng: Generator, sizes: tuple[int, ...]) -> Process:
    """Only the first state discounts, and every decision may lead there."""
    process = random_process(rng, sizes, 0.5, signed=False)
    weights = [rows + 0.5 * np.eye(len(sizes))[0] for rows in process.weights]
    return Process(process.rewards, [rng.uniform(0.2, 0.8) * weights[0], *weights[1:]])


@instances("n-stage")
def stages(rng: Generator) -> Iterator[Instance]:
    """Part (e) has to turn away the `w` that lie above the optimal return."""
    shapes = [(2, 2), (1, 2), (2, 1), (2, 1, 2)]
    cases = [(process, 1) for process in processes(rng, 2, signed=False)]
    cases += [(ending_process(rng, shapes[index % 4]), 2 + index % 3) for index in range(12)]
    for process, count in [*cases, (STOPPING, 2)]:
        best, policy = process.fixed_point, process.policies[-1]
        values = process.staged_values(count) | {"f": best, "δ": policy, "u": process.value(policy)}
        shifts = [-np.ones(len(best)), -rng.uniform(0, 2, len(best)), 3 * np.arange(len(best))]
        points = [process.value(policy), best, *(best + shift for shift in shifts)]
        found = {"f": [best], "v": [process.value], "E": [values["E"]]}
        found["Denardo.IsNStageContraction.exists_isOptimalReturn.w"] = points
        yield Instance(values | {"w": Among(points)}, found)


@instances("corollary-2")
def attainment(rng: Generator) -> Iterator[Instance]:
    for process in processes(rng, 24, signed=False):
        yield Instance(process.values() | {"vStar": process.fixed_point})


def near_misses(process: Process) -> list[Expectation]:
    """Each is wrong at the last state only, and in both directions."""
    bump = 0.01 * np.eye(len(process.rewards))[-1]

    def misses(e: Vector) -> list[Expectation]:
        return [
            rejects(
                "Denardo.IsPolicyOperator", "a wrong H", H=lambda δ, w: process.follow(δ, w) + e
            ),
            rejects("Denardo.IsMaxOperator", "a wrong A", A=lambda w: process.maximize(w) + e),
            rejects("Denardo.IsPolicyReturn", "a wrong return", v=lambda δ: process.value(δ) + e),
            rejects("Denardo.IsOptimalReturn", "a wrong optimum", f=process.fixed_point + e),
        ]

    return [*misses(bump), *misses(-bump), rejects("Denardo.IsContraction", "modulus 1", c=1)]


@instances()
def definitions(rng: Generator) -> Iterator[Instance]:
    names = ("IsPolicyOperator", "IsMaxOperator", "IsContraction", "IsMonotone", "IsPolicyReturn")
    for process in list(processes(rng, 8, signed=False))[1:]:
        expect = [accepts(f"Denardo.{name}") for name in names]
        expect.append(accepts("Denardo.IsOptimalReturn", f=process.fixed_point))
        yield Instance(process.values(), expect=[*expect, *near_misses(process)])
    # With one state, any two values show the modulus and the sign of the weight.
    flipped = Process([np.array([0.0, 1.0])], [np.array([[0.5], [-0.5]])])
    expect = [
        rejects("Denardo.IsMonotone", "one decision that reverses the order"),
        rejects("Denardo.IsContraction", "a modulus that is too small", c=0.48),
    ]
    yield Instance(flipped.values(), expect=expect)
    empty = Process([], []).values()
    yield Instance(empty, expect=[rejects("Denardo.IsContraction", "a negative modulus", c=-0.5)])


@instances()
def staged_definitions(rng: Generator) -> Iterator[Instance]:
    def values(process: Process, stages: int) -> dict[str, Any]:
        staged = process.staged_values(stages)
        return {name: staged[name] for name in ("Ω", "D", "H", "N", "c", "E")}

    contraction, operator = "Denardo.IsNStageContraction", "Denardo.IsNStageOperator"
    # Two stages forget `w`, but one stage doubles it.
    doubling = Process([np.zeros(1)] * 2, [np.array([[0, 2.0]]), np.zeros((1, 2))])
    expect = [
        accepts(contraction),
        rejects(contraction, "too few stages", N=1),
        rejects(contraction, "a modulus that is too small", c=0.24),
        rejects(contraction, "modulus 1", c=1),
        rejects(contraction, "a stage that expands", H=lambda δ, w: doubling.follow((0, 0), w)),
        accepts(operator),
        rejects(operator, "a new policy at each stage", E=lambda w: twice(STOPPING.maximize, w)),
        rejects(operator, "one policy only", E=partial(twice, partial(STOPPING.follow, (0, 0)))),
    ]
    points = [np.array(w) for w in ([0.0, 0.0], [1.0, 0.0], [2.0, 3.0], [-4.0, 0.0])]
    yield Instance(values(STOPPING, 2), {"u": points, "w": points}, expect)
    empty = values(Process([], []), 1)
    yield Instance(empty, expect=[rejects(contraction, "a negative modulus", c=-0.5)])


def twice(step: Callable[[Vector], Vector], w: Vector) -> Vector:
    return step(step(w))


@instances("instance")
def example(rng: Generator) -> Iterator[Instance]:
    yield Instance({}, {"v": [TRAVEL.value]})


@instances("Denardo.exists_isOptimalReturn_stopping", "Denardo.exists_lt_dist_iterate_stopping")
def stopping(rng: Generator) -> Iterator[Instance]:
    yield Instance({}, {"v": [STOPPING.value], "w": [np.array([2.0, 3.0])]})


@instances("Denardo.exists_lt_policyReturn_rivalry")
def reversal(rng: Generator) -> Iterator[Instance]:
    yield Instance({}, {"v": [RIVALRY.value], "vStar": [RIVALRY.fixed_point]})
