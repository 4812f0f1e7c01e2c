"""`harness check`."""

from typing import Annotated

import typer

from harness.commands import shared
from harness.commands.shared import Format

TargetsArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[TARGET]...",
        help="A mission, an item, a declaration, a module or a .lean file. By default, all.",
    ),
]
SeedOption = Annotated[
    int,
    typer.Option("--seed", min=0, max=2**32 - 1, metavar="N", help="The same seed repeats a run."),
]
AtOption = Annotated[
    list[str] | None,
    typer.Option("--at", metavar="X=VALUE", help="Fix a variable; the others are sampled."),
]
MutateOption = Annotated[
    bool, typer.Option("--mutate", help="Also try small changes to each statement that holds.")
]


def check(
    targets: TargetsArgument = None,
    seed: SeedOption = 0,
    at: AtOption = None,
    mutate: MutateOption = False,
    project: shared.ProjectOption = None,
    offline: shared.OfflineOption = False,
    form: shared.FormatOption = Format.TABLE,
) -> None:
    """Test Lean statements in numbers, and look for counterexamples."""
    from harness.check.batch import check_all
    from harness.check.targets import select
    from harness.numeric.engine import Settings
    from harness.numeric.points import parse_point
    from harness.project.root import find_project
    from harness.render.check import check_findings, check_output

    found = find_project(project)
    settings = Settings(seed, parse_point(at or []), mutate)
    selection = select(found, targets or [], offline)
    missions, others = check_all(selection.missions, selection.statements, settings)
    findings = check_findings(missions, others, selection.errors)
    shared.finish(check_output(missions, others, findings, seed), form, found.root, findings)
