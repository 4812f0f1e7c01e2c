"""Connectives and finite quantifiers that go on where a part has no value."""

from collections.abc import Callable, Iterable
from typing import TypeAlias, TypeVar, TypeVarTuple

from harness.numeric.arithmetic.grades import (
    FALSE,
    NEAR,
    SAMPLED,
    TRUE,
    UNKNOWN,
    Truth,
    both,
    either,
    is_batch,
    is_false,
)
from harness.numeric.arithmetic.protocol import CannotBatch
from harness.numeric.certainty.notes import ASSUMED, ONLY_FINITE, TIE, Cause, Doubt
from harness.numeric.certainty.obstacles import Undecided
from harness.numeric.core.evaluation import Deferred, Evaluation

A = TypeVar("A")
Arguments = TypeVarTuple("Arguments")
Predicate: TypeAlias = Callable[[Evaluation, A], Truth]

_SAMPLED_BRANCH = Doubt(Cause.SAMPLING, "a branch was chosen by sampling")


def attempt(
    run: Evaluation, check: Callable[[Evaluation, *Arguments], Truth], *args: *Arguments
) -> Truth:
    """The truth of a claim; or `UNKNOWN`, with the obstacle in the notebook."""
    try:
        return check(run, *args)
    except Undecided as obstacle:
        run.notes.add(obstacle.with_traceback(None))
        return UNKNOWN


def decide(run: Evaluation, p: Truth) -> bool:
    """Choose a branch. This is the one way from a truth value to other values.

    A grade below certainty becomes a doubt, since the value that follows cannot carry a grade.
    """
    if type(p) is int and p in (TRUE, FALSE):
        return p == TRUE
    if is_batch(p):
        raise CannotBatch
    if p == UNKNOWN:
        raise run.notes.obstacle_since(0)
    if abs(p) < TRUE:
        run.notes.add(TIE if abs(p) == NEAR else _SAMPLED_BRANCH)
    return p > 0


def true_if_finite(run: Evaluation) -> Truth:
    """For a claim that is true just because the instance is finite."""
    run.notes.add(ONLY_FINITE)
    return TRUE


def assumed(run: Evaluation) -> Truth:
    """For a claim that every function or set which can be sampled meets."""
    run.notes.add(ASSUMED)
    return SAMPLED


def conjoin(run: Evaluation, first: Deferred[Truth], second: Deferred[Truth]) -> Truth:
    p = attempt(run, first)
    return p if is_false(p) else both(p, attempt(run, second))


def disjoin(run: Evaluation, first: Deferred[Truth], second: Deferred[Truth]) -> Truth:
    p = attempt(run, first)
    return p if is_false(-p) else either(p, attempt(run, second))


def premise(
    run: Evaluation, check: Callable[[Evaluation, *Arguments], Truth], *args: *Arguments
) -> Truth:
    """As `attempt`. To assume a premise only makes the test harder, so that is not remarked on."""
    start = len(run.notes.entries)
    found = attempt(run, check, *args)
    run.notes.withdraw(ASSUMED, start)
    return found


def implies(run: Evaluation, first: Deferred[Truth], second: Deferred[Truth]) -> Truth:
    p = premise(run, first)
    return -p if is_false(p) else either(-p, attempt(run, second))


def every(run: Evaluation, check: Predicate[A], items: Iterable[A]) -> Truth:
    """Whether all the items pass."""
    result: Truth = TRUE
    for item in items:
        run.spend()
        result = both(result, attempt(run, check, item))
        if is_false(result):
            break
    return result


def some(run: Evaluation, check: Predicate[A], items: Iterable[A]) -> Truth:
    """Whether an item passes. It stops at the first hit of any grade: there may be 10¹⁰ items."""
    result: Truth = FALSE
    for item in items:
        run.spend()
        result = either(result, attempt(run, check, item))
        if not is_batch(result) and result > UNKNOWN:
            break
    return result
