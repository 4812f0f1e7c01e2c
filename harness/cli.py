"""The command line, and the one place where a failure becomes a message and an exit code."""

import gc
import logging
import os
import signal
import sys
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

import typer

from harness import progress
from harness.commands import build, check, gate, lock, new, report, setup, shared, status, why
from harness.commands.display import Display
from harness.errors import HarnessError, UsageError
from harness.literal import harmless

WRONG_USAGE, COULD_NOT_RUN, INTERRUPTED = 2, 3, 130
TAKE_MANY = ("--accept", "--modules", "--require")

app = typer.Typer(
    pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)
for command in (
    setup.setup,
    build.build,
    status.status,
    gate.gate,
    lock.lock,
    why.why,
    check.check,
    new.new,
    report.report,
):
    app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"harness {version('lean-harness')}")
        raise typer.Exit


@app.callback()
def harness(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Audit, lock and numerically test the theorems of a Lean 4 project."""


def spread(arguments: Sequence[str]) -> list[str]:
    """Write `--accept a b` as `--accept a --accept b`, which is what the parser understands."""
    result: list[str] = []
    option = None
    for argument in arguments:
        if argument.startswith("-"):
            option = argument if argument in TAKE_MANY else None
        elif option and result[-1] != option:
            result.append(option)
        result.append(argument)
    return result


def _fail(arguments: Sequence[str], code: int, message: str) -> int:
    progress.pause()
    print(harmless(f"error: {message}"), file=sys.stderr)
    if "--format=json" in arguments or ("--format", "json") in pairwise(arguments):
        kind = "usage" if code == WRONG_USAGE else "could-not-run"
        text = message.encode(errors="replace").decode()
        shared.print_json(
            {
                "schema": shared.SCHEMA,
                "ok": False,
                "error": text,
                "findings": [{"kind": kind, "message": text}],
            }
        )
    return code


def run(arguments: Sequence[str]) -> int:
    try:
        code = app(spread(arguments) or ["--help"], prog_name="harness", standalone_mode=False)
    except typer.TyperException as error:
        return _fail(arguments, WRONG_USAGE, f"{error.format_message()} See `harness --help`.")
    except UsageError as error:
        return _fail(arguments, WRONG_USAGE, str(error))
    except (HarnessError, OSError) as error:
        return _fail(arguments, COULD_NOT_RUN, str(error))
    except Exception as error:
        # Python's own status for this is 1, which would read as a finding.
        if os.environ.get("HARNESS_DEBUG"):
            raise
        fault = f"The harness failed: {error!r}. Set HARNESS_DEBUG=1 to see where."
        return _fail(arguments, COULD_NOT_RUN, fault)
    return _fail(arguments, code, "Interrupted.") if code == INTERRUPTED else int(code or 0)


def main() -> None:
    # A large audit makes many records and no cycles, and collecting would double its time.
    gc.set_threshold(200_000, 50, 100)
    for name in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if name != signal.SIGHUP or signal.getsignal(name) != signal.SIG_IGN:
            signal.signal(name, signal.default_int_handler)
    progress.log.setLevel(logging.INFO)
    progress.log.addHandler(Display())
    sys.exit(run(sys.argv[1:]))
