"""Times commands, for the benchmarks beside this file."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HARNESS = Path(sys.executable).with_name("harness")


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    """The peak resident size of the largest process, mapped files included."""


def once(command: Sequence[str | Path], cwd: Path, env: Mapping[str, str] | None = None) -> Cost:
    """A status of 1 is a finding. Anything above it means that the work was not done."""
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    child = subprocess.Popen(command, cwd=cwd, env=env, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in (0, 1):
        sys.exit(f"{' '.join(map(str, command))[:200]} ended with status {child.returncode}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


def harness(project: Path, *arguments: str) -> Cost:
    return once([HARNESS, *arguments, "--offline"], project)


def median(measure: Callable[[], Cost], runs: int) -> Cost:
    costs = [measure() for _ in range(runs)]
    return Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))


def forget(project: Path) -> None:
    """Remove every result that earlier runs kept, but not Lake's build or its list of packages."""
    for path in (project / ".lake" / "harness").rglob("*"):
        if path.is_file() and path.name != "layout":
            path.unlink()


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    row(*cells)
    row(*("---" for _ in cells))
