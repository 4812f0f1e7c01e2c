"""Accelerated runs on quadratic, logistic and Huber functions, and span methods on the hard one.

The runs use Tseng's weights θ = 1/λ and the momentum form, so they share no formula with Lean's.
"""

from collections.abc import Callable, Iterator, Mapping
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
    Region,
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
    for problem in problems(rng):
        yield goal_instance(problem, [0, 1, 2, 3, 5, 8, 30])
    # With this threshold the run stays on the linear part until time t, and nears the bound.
    for t, start in ((9, 0.25), (27, 4), (81, 1)):
        problem = huber_problem(3.6 * start / t**2, np.full(1, start))
        yield goal_instance(problem, [t - 1, t, t + 1])


@instances("theorem-3.19")
def broken_hypotheses(rng: Generator) -> Iterator[Instance]:
    """Each instance breaks one hypothesis alone, and the conclusion. None can do so for 0 < β."""
    steep, _, well = outsiders(rng)
    bowl = quadratic(rng, np.ones(2))
    downhill = bowl.start + (bowl.minimizer - bowl.start) / 8
    for label, problem, t, changes in (
        ("not smooth with this constant", steep, 8, {}),
        ("not convex", well, 30, {}),
        ("no minimizer", bowl, 1, {"xStar": downhill}),
        ("no run", bowl, 30, stalled(bowl)),
        ("before the start", bowl, 0, {}),
    ):
        yield Instance({**goal_instance(problem, [t]).values, **changes}, label=label)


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


def sole_candidates(values: Mapping[str, Any]) -> dict[str, list[Any]]:
    return {name: [value] for name, value in values.items()}


@instances("run-exists")
def starts(rng: Generator) -> Iterator[Instance]:
    for problem in problems(rng):
        values = {"E": problem.values()["E"], "T": problem.step, "z": problem.start}
        yield Instance(values, sole_candidates(run(problem.step, problem.start)))


@instances("instance")
def example(rng: Generator) -> Iterator[Instance]:
    found = run(lambda z: z * [0.75, 0], np.ones(2))
    yield Instance({}, sole_candidates(found))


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


def box(low: Vector, high: Vector, rng: Generator) -> Region:
    members = [low, high, *rng.uniform(low, high, (6, len(low)))]
    return Region(lambda z: bool(np.all((low - 1e-9 <= z) & (z <= high + 1e-9))), members)


def boxed_values(problem: Problem, rng: Generator, weight: float) -> dict[str, Any]:
    """A run on a box, from anywhere. `T` is its step, and the lasso term has this weight."""
    low = rng.uniform(-2, 1, len(problem.start))
    high = low + rng.uniform(0.5, 2, len(low))
    penalty, region = lasso_penalty(weight, problem.beta), box(low, high, rng)
    prox = composed(lambda z: np.clip(z, low, high), penalty["prox"])
    step = composed(prox, problem.step)
    found = run(step, problem.start)
    # The free minimizer is usually outside the box, where the bound fails.
    points = Among([found["y"](60)] * 3 + [region.points[2], problem.minimizer])
    chosen = {"C": region, "r": penalty["r"], "prox": prox, "T": step, "xStar": points}
    return problem.values() | found | chosen | {"t": Among([2, 3, 5, 8, 20, 1, 4])}


@instances()
def constrained_prox(rng: Generator) -> Iterator[Instance]:
    """The points are fixed, so that each near miss fails on one of them with any seed."""
    low, high, penalty = np.full(2, -0.25), np.full(2, 0.25), lasso_penalty(0.5, 1)
    prox = composed(lambda z: np.clip(z, low, high), penalty["prox"])
    values = {"E": Euclidean(2), "C": box(low, high, rng), "r": penalty["r"], "β": 1, "prox": prox}
    name = "Nesterov.IsProxOn"
    expect = [
        accepts(name),
        rejects(name, "a map that ignores the set", prox=penalty["prox"]),
        rejects(name, "a map that ignores the penalty", prox=lambda z: np.clip(z, low, high)),
        rejects(name, "a point of the set that is not the best", prox=lambda z: low),
    ]
    points = [np.array(z) for z in ([0.0, 0.0], [0.375, -0.375], [0.625, 0.0], [3.0, -2.0])]
    yield Instance(values, {"z": points, "w": [*map(prox, points), low, high]}, expect)


@instances("Nesterov.fista_gap_le_of_mem", "Nesterov.IsRun.mem")
def constrained_runs(rng: Generator) -> Iterator[Instance]:
    for problem in problems(rng):
        values = boxed_values(problem, rng, rng.uniform(0.1, 1))
        yield Instance(values, expect=[accepts("Nesterov.IsProxOn")], label=problem.name)


@instances("Nesterov.fista_gap_le_of_mem")
def convex_on_the_set_only(rng: Generator) -> Iterator[Instance]:
    """The product ab is convex on the axis b = 0. The gap at t = 3 is 2, and the bound 16/9."""
    start, penalty = np.array([2.0, -2.0]), lasso_penalty(1, 1)
    saddle = Problem("a saddle", np.prod, np.flip, 1, start, np.zeros(2))
    axis = Region(lambda z: z[1] == 0, [np.array([a, 0.0]) for a in range(-3, 4)])
    prox = composed(lambda z: z * [1, 0], penalty["prox"])
    values = saddle.values() | run(composed(prox, saddle.step), start)
    values |= {"C": axis, "r": penalty["r"], "prox": prox, "xStar": saddle.minimizer, "t": 3}
    yield Instance(values, label=saddle.name)


@instances("Nesterov.projected_gap_le")
def projected_runs(rng: Generator) -> Iterator[Instance]:
    for problem in problems(rng):
        values = boxed_values(problem, rng, 0)
        values["proj"] = values.pop("prox")
        del values["r"], values["T"]
        yield Instance(values, label=problem.name)


@instances("Nesterov.exists_isRun_fista_Ici_le")
def fista_on_a_half_line(rng: Generator) -> Iterator[Instance]:
    yield Instance({}, sole_candidates(run(lambda z: max(1, z - 2), 9.0)))


@instances("Nesterov.exists_isRun_projected_Ici_le")
def projection_on_a_half_line(rng: Generator) -> Iterator[Instance]:
    yield Instance({}, sole_candidates(run(lambda z: max(1, z - 1), 9.0)))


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


def slow_huber(beta: float, radius: float, steps: int) -> Problem:
    """Plain descent from `radius` stays on the linear part for this many steps."""
    unit = huber_problem(radius / (2 * steps + 1), np.array(radius))
    return replace(unit, f=lambda z: beta * unit.f(z), g=lambda z: beta * unit.g(z), beta=beta)


@instances("Nesterov.exists_gradientDescent_gap_eq", "Nesterov.exists_lt_gradientDescent_gap")
def slow_descent(rng: Generator) -> Iterator[Instance]:
    for k in [*range(12), 20, 40] * 2:
        beta, radius = rng.uniform(0.5, 3, 2)
        problem = slow_huber(beta, radius, k)
        yield Instance({"β": beta, "R": radius, "k": k}, {"f": [problem.f], "g": [problem.g]})


@instances("Nesterov.exists_isRun_lt_gradientDescent")
def seven_steps(rng: Generator) -> Iterator[Instance]:
    problem = slow_huber(1, 1.0, 7)
    yield Instance({}, sole_candidates({"f": problem.f, "g": problem.g} | run(problem.step, 1.0)))


def tridiagonal(n: int, t: int, beta: float, radius: float) -> Problem:
    """The hard function as a matrix and a linear term, scaled to a minimizer of norm `radius`."""
    m, hessian = 2 * t + 1, np.zeros((n, n))
    hessian[:m, :m] = beta / 4 * (2 * np.eye(m) - np.eye(m, k=1) - np.eye(m, k=-1))
    best = np.linalg.pinv(hessian)[0]
    best *= radius / np.linalg.norm(best)
    pull = np.eye(n)[0] * (hessian[0] @ best)
    return Problem(
        f"tridiagonal, n = {n}, t = {t}",
        lambda z: z @ hessian @ z / 2 - pull @ z,
        lambda z: hessian @ z - pull,
        beta,
        np.zeros(n),
        best,
    )


def conjugate_gradients(problem: Problem) -> Iterator[Vector]:
    """From t = 0, which is free. On a quadratic, each point is the best in the span."""
    x, direction = problem.start, -problem.g(problem.start)
    yield x
    while True:
        yield x
        slope = problem.g(x)
        if slope @ slope > 1e-18:
            curvature = direction @ (problem.g(x + direction) - slope)
            x = x + (slope @ slope) / curvature * direction
            following = problem.g(x)
            direction = (following @ following) / (slope @ slope) * direction - following


def jump(problem: Problem, time: int) -> Callable[[int], Vector]:
    """Plain descent until `time`, and the minimizer from then on: too early for a span method."""
    honest = Lazy(descent(problem))
    return lambda t: problem.minimizer if t >= time else honest(t)


def coefficients(scope: Mapping[str, Any]) -> list[Callable[[int], float]]:
    """The combination of the first t gradients that comes nearest to z."""
    gradients = [scope["g"](scope["x"](s)) for s in range(1, scope["t"] + 1)]
    found = np.linalg.lstsq(np.transpose(gradients), scope["z"])[0] if gradients else []
    return [lambda s: found[s - 1] if 1 <= s <= len(found) else 0]


SPAN_CANDIDATES = {"c": coefficients, "Nesterov.IsSpanMethod.t": list(range(7))}


def hard_candidates(problem: Problem) -> dict[str, Any]:
    return sole_candidates({"f": problem.f, "g": problem.g, "xStar": problem.minimizer})


def hard_instance(n: int, t: int, rng: Generator) -> tuple[Problem, Instance]:
    """Three span methods, and one that cheats and would break the bound."""
    beta, radius = rng.uniform(0.5, 3, 2)
    problem = tridiagonal(n, t, beta, radius)
    methods = [
        Lazy(conjugate_gradients(problem)),
        Lazy(descent(problem)),
        run(problem.step, problem.start)["x"],
        jump(problem, 1 + min(t, 1)),
    ]
    candidates = hard_candidates(problem) | SPAN_CANDIDATES | {"x": methods}
    return problem, Instance({"n": n, "t": t, "β": beta, "R": radius}, candidates, (), problem.name)


def hard_instances(rng: Generator) -> Iterator[tuple[Problem, Instance]]:
    for t in range(5):
        for spare in (0, 1, 3):
            yield hard_instance(2 * t + 1 + spare, t, rng)


def span_points(scope: Mapping[str, Any]) -> list[Vector]:
    """The last point that t gradients can reach, and two that lie beyond them."""
    return [scope["x"](scope["t"] + 1), scope["x"](scope["t"] + 2), scope["xStar"]]


@instances("Nesterov.exists_forall_le_gap_iterate")
def span_methods(rng: Generator) -> Iterator[Instance]:
    yield from (instance for _, instance in hard_instances(rng))


@instances("Nesterov.exists_forall_le_gap")
def spans(rng: Generator) -> Iterator[Instance]:
    for _, instance in hard_instances(rng):
        points = {"Nesterov.exists_forall_le_gap.z": span_points}
        yield replace(instance, candidates={**instance.candidates, **points})


@instances("Nesterov.exists_forall_gap_le_mul_gap")
def worst_cases(rng: Generator) -> Iterator[Instance]:
    """The accelerated method runs on a Huber function that is slow for it."""
    name = "Nesterov.exists_forall_gap_le_mul_gap"
    for problem, instance in hard_instances(rng):
        radius, steps = instance.values["R"], instance.values["t"]
        slow = slow_huber(problem.beta, radius, steps * (steps + 5) // 8)
        found = run(slow.step, radius * np.eye(len(problem.start))[0])
        rival = {"h": slow.f, "h'": slow.g, "u": found["x"], "v": found["y"]}
        points = {f"{name}.z": span_points, f"{name}.w": [problem.start]}
        yield replace(
            instance, candidates={**instance.candidates, **sole_candidates(rival), **points}
        )


def run_on_the_hard_function() -> dict[str, Any]:
    problem = tridiagonal(3, 1, 1, 1)
    return hard_candidates(problem) | sole_candidates(run(problem.step, problem.start))


@instances("Nesterov.exists_isRun_gap_mem_Icc")
def between_the_bounds(rng: Generator) -> Iterator[Instance]:
    yield Instance({}, run_on_the_hard_function() | SPAN_CANDIDATES)


@instances("Nesterov.exists_isRun_gap_le_mul_gap")
def against_a_line_search(rng: Generator) -> Iterator[Instance]:
    yield Instance({}, run_on_the_hard_function())


@instances()
def span_definitions(rng: Generator) -> Iterator[Instance]:
    problem = tridiagonal(7, 3, 2, 1)
    x = Lazy(conjugate_gradients(problem))
    # On a round bowl each point is its own gradient, so only the start can be wrong.
    resting = {"g": lambda z: z, "x": lambda t: np.ones(7)}
    span, method = "Nesterov.InGradientSpan", "Nesterov.IsSpanMethod"
    expect = [
        accepts(span),
        accepts(span, t=0, z=problem.start),
        rejects(span, "a point that needs one more gradient", z=x(4)),
        rejects(span, "a point that needs the gradient at x 0", x=lambda t: x(t or 3), z=x(4)),
        accepts(method),
        rejects(method, "a start away from 0", **resting),
        rejects(method, "a wrong first step", x=jump(problem, 2)),
        rejects(method, "a wrong third step", x=jump(problem, 4)),
    ]
    values = {"E": Euclidean(7), "g": problem.g, "x": x, "t": 2, "z": x(3)}
    yield Instance(values, SPAN_CANDIDATES, expect)


@instances("Nesterov.exists_isRun_lt_gap")
def smaller_constants(rng: Generator) -> Iterator[Instance]:
    """The nearer the constant is to 2, the later the run breaks the bound."""
    for c, t in ((0, 1), (0.5, 2), (1, 9), (1.25, 15), (1.5, 27), (1.75, 81), (1.8, 120)):
        problem = huber_problem(t * THETA(t - 1) ** 2, np.array(float(t)))
        found = {"f": problem.f, "g": problem.g} | run(problem.step, problem.start)
        yield Instance({"c": c}, sole_candidates(found | {"Nesterov.exists_isRun_lt_gap.t": t}))


@instances("Nesterov.not_rateWithConstantOne")
def sharpness(rng: Generator) -> Iterator[Instance]:
    problem = huber_problem(1 / 8, np.array(1.0))
    values = {"f": problem.f, "g": problem.g, "β": 1, "xStar": 0, "t": Among(range(1, 9))}
    yield Instance(values | run(problem.step, problem.start), label=problem.name)
