"""Shares Python work among the cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from harness import progress
from harness.errors import CannotRunError

T = TypeVar("T")
MAX_WORKERS = 8
_tasks: Sequence[Callable[[], Any]] = ()


def _cores() -> int:
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(available or 1, MAX_WORKERS)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _start_worker(tasks: Sequence[Callable[[], Any]]) -> None:
    global _tasks
    _tasks = tasks
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _run(index: int) -> Any:
    return _tasks[index]()


def run_all(activity: str, tasks: Sequence[Callable[[], T]]) -> list[T]:
    """The results in order. Workers are forked, so only results and errors need to pickle."""
    workers = min(_cores(), len(tasks))
    if workers <= 1:
        return [_with_progress(activity, i, len(tasks), task) for i, task in enumerate(tasks)]
    progress.pause()  # A fork must not copy a lock that the display's thread holds.
    context = multiprocessing.get_context("fork")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(workers, context, _start_worker, (tasks,)) as pool:
        try:
            futures = [pool.submit(_run, index) for index in range(len(tasks))]
            for done, future in enumerate(as_completed(futures)):
                _with_progress(activity, done + 1, len(tasks), future.result)
        except BaseException as error:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            if isinstance(error, BrokenProcessPool):
                raise CannotRunError("A worker process died. Is there enough memory?") from error
            raise
    return [future.result() for future in futures]


def _with_progress(activity: str, done: int, total: int, task: Callable[[], T]) -> T:
    progress.step(activity, done, total)
    return task()
