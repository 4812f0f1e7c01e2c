"""The options that commands share, and the one way in which they print a result and exit."""

import os
import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NoReturn

import pydantic_core
import typer

from harness import progress
from harness.findings import Finding
from harness.literal import harmless_json
from harness.render.document import Block, Output

SCHEMA = 1


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    MARKDOWN = "markdown"


ProjectOption = Annotated[
    Path | None,
    typer.Option(
        "--project", metavar="DIR", help="The Lake project. By default, the nearest one upwards."
    ),
]
OfflineOption = Annotated[bool, typer.Option("--offline", help="Download nothing.")]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the result.")]
MissionsArgument = Annotated[
    list[str] | None, typer.Argument(metavar="[MISSION]...", help="By default, all of them.")
]


def print_json(data: object) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(harmless_json(pydantic_core.to_json(data)) + b"\n")
    sys.stdout.buffer.flush()


def _print_blocks(blocks: Sequence[Block], form: Format) -> None:
    if form is Format.MARKDOWN:
        from harness.render.markdown import markdown

        sys.stdout.write(markdown(blocks))
        return
    from harness.render.terminal import terminal_text

    sys.stdout.write(terminal_text(blocks))


def _annotate(findings: Sequence[Finding], root: Path) -> None:
    """The runner reads annotations from both streams, so stdout stays the result alone."""
    from harness.render.github import annotation

    repository = Path(os.environ.get("GITHUB_WORKSPACE", root)).resolve()
    sys.stderr.writelines(f"{annotation(finding, root, repository)}\n" for finding in findings)


def finish(output: Output, form: Format, root: Path, findings: Sequence[Finding] = ()) -> NoReturn:
    """Print a result, and exit with 1 if there are findings. `output.blocks` should show them."""
    progress.pause()
    if form is Format.JSON:
        listed = [finding.model_dump(exclude_none=True) for finding in findings]
        print_json({"schema": SCHEMA, "ok": not findings, "findings": listed, **output.data})
    else:
        _print_blocks(output.blocks, form)
    if os.environ.get("GITHUB_ACTIONS") == "true":
        _annotate(findings, root)
    raise typer.Exit(1 if findings else 0)
