"""The one place where processes are started."""

import contextlib
import os
import re
import signal
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from harness.errors import CannotRunError

Command = Sequence[str | Path]
Environment = Mapping[str, str]
Result = TypeVar("Result")
MOST_AT_ONCE = 4  # Each may map gigabytes of compiled modules.
TERMINAL_STYLE = re.compile(r"\x1b\[[\d;]*[A-Za-z]|\x1b\(B|\x0f")
_groups: set[int] = set()


@dataclass(frozen=True)
class Finished:
    code: int
    out: str
    err: str = ""

    @property
    def complaint(self) -> str:
        """The end of what a failed process said."""
        lines = (self.err.strip() or self.out.strip()).splitlines()
        return "\n".join(lines[-20:]) or f"It ended with status {self.code}."

    def require(self, failure: str) -> str:
        """The output, or an error that opens with `failure`."""
        if self.code:
            raise CannotRunError(f"{failure}\n{self.complaint}")
        return self.out


def _kill(group: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)


@contextlib.contextmanager
def _started(
    command: Command,
    cwd: Path | None,
    env: Environment | None,
    stderr: int = subprocess.PIPE,
    stdout: int = subprocess.PIPE,
) -> Iterator["subprocess.Popen[str]"]:
    """A child in a group of its own, so that an interruption can end all that it has started."""
    try:
        child = subprocess.Popen(
            command,
            cwd=cwd,
            env=env,
            stdin=subprocess.PIPE,
            stdout=stdout,
            stderr=stderr,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
            close_fds=False,
        )
    except OSError as error:
        raise CannotRunError(f"Could not start {command[0]}: {error.strerror}.") from error
    with child:
        _groups.add(child.pid)
        try:
            yield child
        except BaseException:
            _kill(child.pid)
            raise
        finally:
            _groups.discard(child.pid)


def _finish(child: "subprocess.Popen[str]", stdin: str = "") -> Finished:
    out, err = child.communicate(stdin)
    return Finished(child.returncode, out, err)


def run(
    command: Command, *, cwd: Path | None = None, env: Environment | None = None, stdin: str = ""
) -> Finished:
    with _started(command, cwd, env) as child:
        return _finish(child, stdin)


def run_together(
    commands: Sequence[Command], *, cwd: Path | None = None, env: Environment | None = None
) -> list[Finished]:
    with contextlib.ExitStack() as stack:
        children = [stack.enter_context(_started(command, cwd, env)) for command in commands]
        return [_finish(child) for child in children]


def overlap(jobs: Sequence[Callable[[], Result]]) -> list[Result]:
    """Do jobs that mostly wait for a child, several at a time. A failure ends all the children."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_AT_ONCE)) as pool:
        try:
            return list(pool.map(lambda job: job(), jobs))
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            for group in list(_groups):
                _kill(group)
            raise


def follow(
    command: Command,
    on_line: Callable[[str], None],
    *,
    cwd: Path | None = None,
    env: Environment | None = None,
    stdin: str = "",
) -> Finished:
    """Run a command, and pass on each line of its output and errors as it comes."""
    with _started(command, cwd, env, subprocess.STDOUT) as child:
        assert child.stdin and child.stdout
        with contextlib.suppress(BrokenPipeError), child.stdin:
            child.stdin.write(stdin)
        lines = []
        for line in child.stdout:
            lines.append(line)
            on_line(line.rstrip("\n"))
        return Finished(child.wait(), "".join(lines))


def follow_on_terminal(
    command: Command, on_line: Callable[[str], None], *, env: Environment | None = None
) -> Finished:
    """As `follow`, for a program that shows progress only on a terminal. Colours are removed."""
    ours, theirs = os.openpty()
    lines = []
    with (
        os.fdopen(ours, encoding="utf-8", errors="replace") as screen,
        os.fdopen(theirs, "wb") as their_end,
        _started(command, None, env, stderr=theirs, stdout=theirs) as child,
    ):
        their_end.close()
        with contextlib.suppress(OSError):  # This is how Linux says that the other end has closed.
            for line in screen:
                lines.append(TERMINAL_STYLE.sub("", line))
                on_line(lines[-1].rstrip("\n"))
        return Finished(child.wait(), "".join(lines))
