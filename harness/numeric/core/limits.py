"""What evaluation needs from the process: a deep stack, and a clock as a last resort."""

import gc
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, redirect_stdout
from contextvars import copy_context
from typing import NoReturn, TypeVar

import numpy as np

from harness.numeric.certainty.obstacles import OutOfTime

T = TypeVar("T")
RECURSION = 6000
_OBJECTS_BETWEEN_COLLECTIONS = (
    200_000  # Memos are large, and the collector would keep walking them.
)


@contextmanager
def deep_recursion() -> Iterator[None]:
    depth = sys.getrecursionlimit()
    sys.setrecursionlimit(RECURSION)
    try:
        yield
    finally:
        sys.setrecursionlimit(depth)


def on_new_stack(compute: Callable[[], T]) -> T:
    """Go on with a deep recursion in a thread, which has a stack of its own, and wait for it."""
    future: Future[T] = Future()

    def work() -> None:
        try:
            future.set_result(compute())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=(work,), daemon=True).start()
    return future.result()


def _time_out(*_: object) -> NoReturn:
    raise OutOfTime


@contextmanager
def limited(seconds: float) -> Iterator[None]:
    """Raise `OutOfTime` after so much CPU time. What a model prints must not reach the results."""
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    can_signal = threading.current_thread() is threading.main_thread()
    if can_signal:
        signal.signal(signal.SIGVTALRM, _time_out)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        with deep_recursion(), np.errstate(all="ignore"), redirect_stdout(sys.stderr):
            yield
    finally:
        if can_signal:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        gc.set_threshold(*thresholds)
