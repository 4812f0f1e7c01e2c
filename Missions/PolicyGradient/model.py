"""Small discounted decision processes, for the numeric check.

Values come from linear solves, not series; gradients from a complex step, not formula (7); and
the projection from sorting. Most discounts are small, so that Lean's series are short.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator

from harness.model import (
    Among,
    Euclidean,
    Expectation,
    Finite,
    Instance,
    Lazy,
    Region,
    accepts,
    equals,
    instances,
    rejects,
)

Array = Any


def project(table: Array) -> Array:
    """Each row onto the simplex: lower it by the one amount that leaves positive parts of sum 1."""
    excess = np.cumsum(-np.sort(-table), axis=1) - 1
    return np.maximum(table - (excess / np.arange(1, table.shape[1] + 1)).max(1, keepdims=True), 0)


def orbit(step: Callable[[Array], Array], point: Array) -> Iterator[Array]:
    while True:
        yield point
        point = step(point)


@dataclass(frozen=True)
class Process:
    kernel: Array
    rewards: Array
    discount: float
    start: Array
    """The distribution that is optimized for."""
    target: Array
    """The distribution under which policies are judged."""

    def resolvent(self, policy: Array) -> Array:
        moves = np.einsum("sa,sat->st", policy, self.kernel)
        return np.linalg.inv(np.eye(len(policy)) - self.discount * moves)

    def value(self, policy: Array) -> Array:
        return self.resolvent(policy) @ (policy * self.rewards).sum(axis=1)

    def visits(self, policy: Array, origin: Array) -> Array:
        occupation = origin @ self.resolvent(policy)
        return occupation / occupation.sum()

    def gradient(self, policy: Array) -> Array:
        nudges = 1e-20j * np.eye(policy.size).reshape(-1, *policy.shape)
        slopes = [(self.start @ self.value(policy + nudge)).imag * 1e20 for nudge in nudges]
        return np.reshape(slopes, policy.shape)

    @cached_property
    def corners(self) -> list[Array]:
        states, actions = self.rewards.shape
        return [np.eye(actions)[list(row)] for row in product(range(actions), repeat=states)]

    @cached_property
    def optimal(self) -> Array:
        return max(self.corners, key=lambda policy: self.value(policy).sum())

    @cached_property
    def smoothness(self) -> float:
        return 2 * self.discount * self.rewards.shape[1] / (1 - self.discount) ** 3

    def mismatch(self, reference: Array) -> float:
        return float((self.visits(self.optimal, self.target) / reference).max())

    def ascent(self, policy: Array, size: float) -> Array:
        return project(policy + size * self.gradient(policy))

    def run(self, policy: Array, size: float | None = None) -> Lazy[Array]:
        """By default, with the step size of Theorem 4.1."""
        step = 1 / self.smoothness if size is None else size
        return Lazy(orbit(lambda current: self.ascent(current, step), policy))

    def policy(self, rng: Generator) -> Array:
        """Often on the boundary of the simplex."""
        return project(rng.uniform(0, 1.5, self.rewards.shape))

    def values(self) -> dict[str, Any]:
        states, actions = self.rewards.shape
        sets = {"S": Finite(states), "A": Finite(actions)}
        return sets | {"P": self.kernel, "r": self.rewards, "γ": self.discount}

    def nearest_points(self) -> dict[str, Any]:
        return {"IsNearestPointMap.y": lambda scope: [project(scope["x"]), *self.corners[:2]]}


def bandit(discount: float) -> Process:
    return Process(np.ones((1, 2, 1)), np.array([[1.0, 0.0]]), discount, np.ones(1), np.ones(1))


def processes(rng: Generator, count: int) -> Iterator[Process]:
    """Two with one state, and then `count` others. Only two have a large discount."""
    yield from (bandit(0.001), bandit(0.7))
    shapes = [(2, 2), (1, 2), (2, 2), (1, 3), (2, 1), (2, 2), (3, 2), (1, 2), (2, 2)]
    for index in range(count):
        states, actions = shapes[index % len(shapes)]
        kernel = rng.dirichlet(np.full(states, 0.4), (states, actions))
        discount = 0.5 if index == 0 else 0.2 ** rng.uniform(1, 2.5)
        origins = rng.dirichlet(np.full(states, 3), 2)
        yield Process(kernel, rng.uniform(size=(states, actions)), discount, *origins)


def several(process: Process, rng: Generator, count: int) -> Among:
    return Among([process.policy(rng) for _ in range(count)])


@instances("lemma-3.2", "lemma-d.3")
def pairs_of_policies(rng: Generator) -> Iterator[Instance]:
    for process in processes(rng, 9):
        chosen = {"π": several(process, rng, 3), "π'": several(process, rng, 4), "μ": process.start}
        yield Instance(process.values() | chosen, draws=12)


@instances("eq-7")
def gradients(rng: Generator) -> Iterator[Instance]:
    """The weights need not be a distribution."""
    for process in processes(rng, 15):
        weights = Among(list(rng.normal(size=(6, len(process.start)))))
        yield Instance(process.values() | {"π": several(process, rng, 2), "μ": weights})


@instances("lemma-4.1")
def domination(rng: Generator) -> Iterator[Instance]:
    """With the least constants, and then with some that are too small or have slack."""
    for process in processes(rng, 34):
        policy = process.policy(rng)
        gain = max(np.vdot(corner - policy, process.gradient(policy)) for corner in process.corners)
        references = {"D": process.start, "D₁": process.visits(policy, process.start)}
        bounds = {name: process.mismatch(reference) for name, reference in references.items()}
        values = {name: Among([d, d, 1.5 * d, 0.5 * d]) for name, d in bounds.items()}
        values["G"] = Among([gain, gain + 0.1, gain, gain, gain - 0.1])
        chosen = {"μ": process.start, "ρ": process.target, "π": policy, "πStar": process.optimal}
        yield Instance(process.values() | values | chosen, {"πBar": process.corners})


def wave_problem(rng: Generator, size: int) -> dict[str, Any]:
    """A sum of cosines, which is not convex, on a box."""
    heights, phases, edge = rng.uniform(0.3, 2, size), rng.uniform(-3, 3, size), rng.uniform(1, 3)
    stops = np.clip(
        [-edge + 0 * phases, edge + 0 * phases, np.pi - phases, -np.pi - phases], -edge, edge
    )
    lowest = np.take_along_axis(stops, np.cos(stops + phases).argmin(axis=0)[None], axis=0)[0]
    points = rng.uniform(-edge, edge, (6, size))

    def step(z: Array) -> Array:
        return np.clip(z + heights * np.sin(z + phases) / heights.max(), -edge, edge)

    return {
        "E": Euclidean(size),
        "C": Region(lambda z: np.abs(z).max() <= edge + 1e-9, list(points)),
        "proj": lambda z: np.clip(z, -edge, edge),
        "f": lambda z: heights @ np.cos(z + phases),
        "β": heights.max(),
        "xStar": lowest,
        "x": Lazy(orbit(step, points[0])),
    }


@instances("theorem-e.1")
def projected_descent(rng: Generator) -> Iterator[Instance]:
    for index in range(22):
        yield Instance(wave_problem(rng, 1 + index % 2) | {"T": Among([1, 2, 3, 10, 1000])})


@instances("proposition-b.1")
def stationarity(rng: Generator) -> Iterator[Instance]:
    for process in processes(rng, 13):
        policy, size = process.policy(rng), rng.uniform(0.05, 1)
        following = process.ascent(policy, size)
        targets = [*process.corners[:4], *(process.policy(rng) for _ in range(4)), policy]
        moves = [target - following for target in targets]
        values = {"μ": process.start, "π": policy, "πNext": following, "proj": project, "η": size}
        values |= {"β": process.smoothness, "ε": np.linalg.norm(following - policy) / size}
        values["v"] = Among([move / max(1, np.linalg.norm(move)) for move in moves])
        points = {"π₁": [policy, following], "π₂": [policy, following, process.optimal]}
        yield Instance(process.values() | values, points | process.nearest_points())


def ascent_instance(process: Process, policy: Array) -> Instance:
    """The horizons are far apart, and the theorem's own threshold picks among them."""
    run, best = process.run(policy), process.target @ process.value(process.optimal)
    gaps = [max(best - process.target @ process.value(run(t)), 1e-3) + 1e-4 for t in (1, 2, 4, 7)]
    values = {"μ": process.start, "ρ": process.target, "proj": project, "run": run}
    values |= {"πStar": process.optimal, "D": process.mismatch(process.start)}
    values["ε"] = Among([0.5, 0.5, *gaps, *gaps])
    values["T"] = Among([1, *[10**15] * 5, *[10**10] * 4])
    candidates = {"π'": process.corners, "PolicyGradient.IsRun.t": [0, 1, 3], "t": range(200)}
    return Instance(process.values() | values, candidates | process.nearest_points())


@instances("theorem-4.1", "constant-32")
def ascents(rng: Generator) -> Iterator[Instance]:
    for process in processes(rng, 18):
        yield ascent_instance(process, process.corners[-1])


def detour(discount: float, wage: float) -> Process:
    """The first state pays `wage` for staying, or leads to the second, where action 1 pays 1."""
    kernel, rewards = np.eye(2)[[[0, 1], [1, 1]]], np.array([[wage, 0], [0, 1]])
    return Process(kernel, rewards, discount, np.full(2, 0.5), np.eye(2)[0])


@instances("theorem-4.1", "constant-32")
def broken_hypotheses(rng: Generator) -> Iterator[Instance]:
    """Each breaks one hypothesis of Theorem 4.1, and its conclusion at T = 1."""
    fast, slow, far = bandit(0.001), bandit(0.5), detour(0.1, 0.05)
    worst, signed = slow.corners[-1], np.array([-1, 0.45])
    cases: list[tuple[str, Process, dict[str, Any]]] = [
        ("rewards above 1", replace(far, rewards=2000 * far.rewards), {"ε": 50}),
        ("no discount", fast, {"γ": 0, "run": lambda t: worst}),
        ("μ is no distribution", replace(far, start=1000 * far.start), {"ε": 0.05}),
        ("ρ is no distribution", detour(0.5, 0.25), {"ρ": signed, "D": 0, "ε": 0.1}),
        ("no projection", fast, {"proj": lambda x: worst, "run": lambda t: worst}),
        ("no run", fast, {"run": lambda t: worst}),
        ("πStar is no policy", fast, {"πStar": 2 * fast.optimal, "D": 1.01}),
        ("no mismatch", slow, {"D": 0}),
        ("no tolerance", slow, {"ε": 0}),
        ("too few steps", slow, {}),
    ]
    for label, process, changes in cases:
        found = ascent_instance(process, min(process.corners, key=lambda c: process.value(c)[-1]))
        yield Instance({**found.values, "ε": 0.5, "T": 1, **changes}, found.candidates, label=label)


@instances("last-iterate")
def last_iterates(rng: Generator) -> Iterator[Instance]:
    def instance(process: Process, changes: dict[str, Any]) -> Instance:
        found = ascent_instance(replace(process, target=process.start), process.corners[-1])
        values = {name: v for name, v in found.values.items() if name not in ("ρ", "ε", "T")}
        return Instance(values | changes, found.candidates)

    for process in processes(rng, 11):
        yield instance(process, {"t": Among([0, 1, 2, 3, 5, 10, 20, 100])})
    # The hypotheses must turn away a sequence that stands still, even at γ = 0, where it is a run.
    still = {"run": lambda t: np.array([[0.0, 1.0]]), "t": 1000}
    yield from (instance(bandit(0.001), still | {"γ": discount}) for discount in (0.001, 0))


def chain(length: int, discount: float) -> Process:
    """Action 0 goes on, and action 1 to the dead end. The last state before that one pays."""
    dead, first = length + 1, np.eye(length + 2)[0]
    moves = [[s + 1, dead] for s in range(length)] + [[length, length], [dead, dead]]
    rewards = np.outer(np.eye(length + 2)[length], np.ones(2))
    return Process(np.eye(length + 2)[moves], rewards, discount, first, first)


def rivals(process: Process) -> dict[str, Any]:
    """A chain has many deterministic policies, so an optimal one is compared with a few."""
    return {"π'": [process.optimal, *process.corners[:: len(process.corners) // 4 + 1]]}


def chain_candidates(process: Process) -> dict[str, Any]:
    return rivals(process) | process.nearest_points() | {"PolicyGradient.IsRun.t": [0, 1]}


@instances("PolicyGradient.Chain.value_run_le")
def stalls(rng: Generator) -> Iterator[Instance]:
    """Up to the last step that the theorem allows, and then one that it must turn away."""
    for length, discount, steps in [(0, 0.2, 2), (1, 0.1, 1), (1, 0.5, 4), (2, 0.3, 3)]:
        process = chain(length, discount)
        size = 0.37 * (1 - discount) * (4 / 3) ** length / steps
        values = {"H": length, "γ": discount, "η": size, "proj": project, "πStar": process.optimal}
        values["run"] = process.run(np.full((length + 2, 2), 0.5), size)
        yield Instance(values | {"t": Among([0, 1, steps, 200])}, chain_candidates(process))


@instances("PolicyGradient.Chain.isMDP")
def chains(rng: Generator) -> Iterator[Instance]:
    for length in range(6):
        yield Instance({"H": length, "γ": Among([-0.1, 0, 0.5, 0.99, 1])})


@instances("PolicyGradient.Chain.value_of_isOptimalPolicy")
def chain_values(rng: Generator) -> Iterator[Instance]:
    for length, discount in product(range(4), (0, 0.3)):
        process = chain(length, discount)
        values = {"H": length, "γ": discount, "π": Among([process.optimal, process.corners[-1]])}
        yield Instance(values, rivals(process))


@instances(
    "PolicyGradient.Chain.div_exp_le_value", "PolicyGradient.Chain.exists_isRun_le_value_sub"
)
def long_horizons(rng: Generator) -> Iterator[Instance]:
    for length in (1, 2):
        process = chain(length, length / (length + 1))
        run = process.run(np.full((length + 2, 2), 0.5))
        found = {"proj": [project], "run": [run], "πStar": [process.optimal], "t": range(4)}
        values = {"H": length, "γ": process.discount, "πStar": process.optimal}
        yield Instance(values, found | chain_candidates(process))


@instances()
def chain_definitions(rng: Generator) -> Iterator[Instance]:
    for length in range(4):
        process = chain(length, 0.5)
        expect = [
            equals("PolicyGradient.Chain.next", process.kernel.argmax(axis=2)),
            equals("PolicyGradient.Chain.kernel", process.kernel),
            equals("PolicyGradient.Chain.reward", process.rewards),
        ]
        yield Instance({"H": length}, expect=expect)


@instances("min-before-last")
def one_step(rng: Generator) -> Iterator[Instance]:
    found = ascent_instance(bandit(0.001), np.array([[0.0, 1.0]]))
    values = {name: value for name, value in found.values.items() if name not in ("S", "A")}
    yield Instance(values | {"n": 1, "m": 2}, found.candidates)


@instances("run-exists", "optimal-policy")
def existence(rng: Generator) -> Iterator[Instance]:
    for process in processes(rng, 6):
        policy = process.policy(rng)
        values = {"μ": process.start, "η": 1 / process.smoothness, "proj": project, "π": policy}
        found = {"proj": [project], "run": [process.run(policy)], "πStar": [process.optimal]}
        found |= {"π'": process.corners, "t": [0, 1, 2]}
        yield Instance(process.values() | values, found | process.nearest_points())


@instances("two-states", "last-iterate-instance")
def example(rng: Generator) -> Iterator[Instance]:
    kernel = np.array([[np.eye(2)[s], [0.5, 0.5]] for s in range(2)])
    process = Process(
        kernel, np.array([[1 / 8, 0], [1 / 8, 1]]), 0.5, np.full(2, 0.5), np.eye(2)[0]
    )
    policy = process.policy(rng)
    found = {"proj": [project], "run": [process.run(policy)], "PolicyGradient.IsRun.t": [0, 1, 2]}
    found |= {"ε": [0.3, 0.1], "T": [10**7], "t": [0, 1, 2, 10, 100, 400]}
    yield Instance({"π": policy}, found | process.nearest_points())


def near_misses(process: Process, policy: Array) -> list[Expectation]:
    run, worst = process.run(policy), min(process.corners, key=lambda c: process.value(c).sum())
    outside = np.array([[1.25, -0.25], [0.5, 0.5]])
    return [
        rejects("MarkovDecision.IsMDP", "rows that sum to less than 1", P=0.9 * process.kernel),
        rejects("MarkovDecision.IsMDP", "a reward above 1", r=outside + 0.25),
        rejects("MarkovDecision.IsMDP", "a negative reward", r=outside - 0.25),
        rejects("MarkovDecision.IsMDP", "no discounting", γ=1),
        rejects("MarkovDecision.IsMDP", "a negative discount", γ=-0.1),
        rejects("MarkovDecision.IsPolicy", "a negative probability", π=outside),
        rejects("MarkovDecision.IsOptimalPolicy", "the worst policy", π=worst),
        rejects(
            "MarkovDecision.IsOptimalPolicy", "a table that is too large", π=1.1 * process.optimal
        ),
        rejects("PolicyGradient.policies", "rows that sum to less than 1", member=0.9 * policy),
        rejects("PolicyGradient.IsRun", "a start outside the simplex", run=process.run(outside)),
        rejects("PolicyGradient.IsRun", "a skipped step", run=lambda t: run(t + (t > 1))),
        *(
            rejects(
                "IsNearestPointMap", what, E=Euclidean(2), C=Region(lambda z: z.min() >= 0), proj=f
            )
            for what, f in (("a map that stays outside", lambda z: z), ("a reflection", np.abs))
        ),
    ]


@instances()
def definitions(rng: Generator) -> Iterator[Instance]:
    kernel = rng.dirichlet(np.ones(2), (2, 2))
    process = Process(kernel, np.array([[0.9, 0.1], [0.3, 0.8]]), 0.6, *rng.dirichlet([3, 3], 2))
    policy = np.array([[0.25, 0.75], [0.625, 0.375]])
    value = process.value(policy)
    returns = process.rewards + process.discount * process.kernel @ value
    values = {"μ": process.start, "ρ": process.target, "π": policy, "proj": project}
    values |= {"η": 1 / process.smoothness, "run": process.run(policy)}
    expect = [
        accepts("MarkovDecision.IsMDP"),
        accepts("MarkovDecision.IsOptimalPolicy", π=process.optimal),
        accepts("PolicyGradient.IsRun"),
        equals("MarkovDecision.value", value),
        equals("MarkovDecision.actionValue", returns),
        equals("MarkovDecision.advantage", returns - value[:, None]),
        equals("MarkovDecision.visitation", process.visits(policy, process.target)),
        equals("PolicyGradient.objective", process.start @ value),
        equals("PolicyGradient.stepSize", 1 / process.smoothness),
    ]
    candidates = {"π'": process.corners, "t": [0, 1, 2], "y": lambda s: [np.maximum(s["x"], 0)]}
    yield Instance(process.values() | values, candidates, expect + near_misses(process, policy))
