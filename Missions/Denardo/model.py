"""Finite decision processes, solved by value iteration and linear algebra, for the numeric check.

A return is `reward + weights · w`. Weights that are nonnegative give a discounted Markov decision
process; weights of both signs give a contraction that is not monotone.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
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


@instances("instance")
def example(rng: Generator) -> Iterator[Instance]:
    travel = Process([np.array([1, 0]), np.array([0, 4])], [np.eye(2) / 2] * 2)
    yield Instance({}, {"v": [travel.value]})


@instances("no-monotonicity")
def reversal(rng: Generator) -> Iterator[Instance]:
    """The second state pays 0 or 1, and the first gets minus half of that."""
    process = Process(
        [np.zeros(2), np.array([0.0, 1.0])], [np.array([[0, -0.5]] * 2), np.zeros((2, 2))]
    )
    values = {name: value for name, value in process.values().items() if name not in ("Ω", "D")}
    yield Instance(values | {"n": 2, "m": 2, "vStar": process.fixed_point})
