"""The border to what the user supplies: a model's code and values, and the point of `--at`."""

import traceback
from collections.abc import Callable, Iterable
from typing import TypeVar, TypeVarTuple

from harness import model
from harness.errors import UsageError
from harness.numeric.certainty.obstacles import Limit, Undecided

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Misfit(UsageError):
    """A given value is not of its variable's type."""


def misfit(type_name: str, given: object, name: str) -> Misfit:
    shown = " ".join(repr(given).split())[:60]
    return Misfit(f"The value {shown} for {name} does not fit the type {type_name}.")


def call_model(function: Callable[[*Arguments], T], *args: *Arguments) -> T:
    """Run a model's code. Its failure is the user's to mend, and is reported with its place."""
    try:
        return function(*args)
    except (Undecided, UsageError, RecursionError):
        raise
    except OverflowError as error:
        raise Limit(f"an overflow in the model ({error})") from error
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [
            f for f in frames if f.filename.endswith("/model.py") and f.filename != model.__file__
        ]
        place = f"{own[-1].filename}:{own[-1].lineno}" if own else "A model"
        raise UsageError(f"{place} failed: {type(error).__name__}: {error}") from error


def listed(given: object) -> list[object] | None:
    """The entries of a list, a tuple, an array or the like; `None` for anything else."""
    if isinstance(given, str) or not isinstance(given, Iterable) or getattr(given, "ndim", 1) == 0:
        return None
    return call_model(lambda: list(given))
