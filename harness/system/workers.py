"""Shares Python work among the cores, in processes that may die without harm to the rest."""

import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Generic, TypeVar

from harness import progress
from harness.errors import HarnessError

T = TypeVar("T")
MAX_WORKERS = 8
PATIENCE_SECONDS = 1.0
"""How long a running task keeps the results of later ones waiting."""
CLOCK_TIME_PER_CPU_TIME = 10
"""A task that sleeps or hangs uses no CPU, so the clock on the wall limits it too."""


@dataclass(frozen=True)
class Task(Generic[T]):
    work: Callable[[], T]
    seconds: float
    """The CPU time after which its worker is ended."""


@dataclass(frozen=True)
class OutOfTime:
    """A task was ended at its limit."""


@dataclass(frozen=True)
class Crash:
    """A task raised an unexpected exception, or its worker died."""

    cause: str
    traceback: str | None = None


def _cores() -> int:
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(available or 1, MAX_WORKERS)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _attempt(task: Task[T]) -> T | HarnessError | Crash:
    # These signals end the process, even inside a library that never returns to Python.
    signal.setitimer(signal.ITIMER_PROF, task.seconds)
    signal.setitimer(signal.ITIMER_REAL, task.seconds * CLOCK_TIME_PER_CPU_TIME)
    try:
        return task.work()
    except HarnessError as error:
        return error
    except Exception as error:
        return Crash(repr(error), traceback.format_exc())
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)


def _serve(tasks: Sequence[Task[T]], parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in (signal.SIGTERM, signal.SIGPROF, signal.SIGALRM):
        signal.signal(number, signal.SIG_DFL)
    os.dup2(2, 1)  # Nothing that a task prints may mix with the command's result.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    while True:
        parent.send(_attempt(tasks[parent.recv()]))


class _Worker(Generic[T]):
    """A forked process. It has all the tasks, and is told the index of the next one to do."""

    def __init__(self, tasks: Sequence[Task[T]]) -> None:
        progress.pause()  # A fork must not copy a lock that the display's thread holds.
        context = multiprocessing.get_context("fork")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(tasks, theirs))
        self.process.start()
        theirs.close()
        self.index, self.since = 0, 0.0

    def start(self, index: int) -> None:
        self.index, self.since = index, time.monotonic()
        self.pipe.send(index)

    def outcome(self) -> T | HarnessError | Crash | OutOfTime:
        try:
            received: T | HarnessError | Crash = self.pipe.recv()
        except (EOFError, OSError):
            self.process.join()
        else:
            return received
        code = self.process.exitcode or 0
        if -code in (signal.SIGPROF, signal.SIGALRM):
            return OutOfTime()
        how = signal.strsignal(-code) if code < 0 else f"exit status {code}"
        return Crash(f"its process died ({how})")

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def run_all(
    activity: str, tasks: Sequence[Task[T]]
) -> Generator[tuple[int, T | HarnessError | Crash | OutOfTime]]:
    """The index and outcome of each task. They come in order, except that a slow one is passed.

    Workers are forked, so only results need to pickle. Close the generator to end them early.
    """
    waiting = list(reversed(range(len(tasks))))
    finished: dict[int, T | HarnessError | Crash | OutOfTime] = {}
    busy: list[_Worker[T]] = []
    try:
        while waiting or busy:
            while waiting and len(busy) < _cores():
                busy.append(_Worker(tasks))
                busy[-1].start(waiting.pop())
            progress.step(activity, len(tasks) - len(waiting) - len(busy), len(tasks))
            ready = wait([worker.pipe for worker in busy], PATIENCE_SECONDS / 4)
            for worker in [worker for worker in busy if worker.pipe in ready]:
                finished[worker.index] = worker.outcome()
                if waiting and worker.process.is_alive():
                    worker.start(waiting.pop())
                else:
                    busy.remove(worker)
                    worker.stop()
            recent = time.monotonic() - PATIENCE_SECONDS
            awaited = min((w.index for w in busy if w.since > recent), default=len(tasks))
            for index in sorted(index for index in finished if index < awaited):
                yield index, finished.pop(index)
    finally:
        for worker in busy:
            worker.stop()
