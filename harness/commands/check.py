"""`harness check`."""

from typing import Annotated

import typer

from harness import progress
from harness.commands import shared
from harness.commands.shared import Format

TargetsArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[TARGET]...",
        help="A mission, an item, a declaration, a module, a file or a folder. By default, all.",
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
VerboseOption = Annotated[
    bool, typer.Option("--verbose", "-v", help="With no target, still show every statement.")
]


def check(
    targets: TargetsArgument = None,
    seed: SeedOption = 0,
    at: AtOption = None,
    mutate: MutateOption = False,
    verbose: VerboseOption = False,
    project: shared.ProjectOption = None,
    offline: shared.OfflineOption = False,
    form: shared.FormatOption = Format.TABLE,
) -> None:
    """Test Lean statements in numbers, and look for counterexamples."""
    from harness.check.findings import findings_of
    from harness.check.results import CheckResult
    from harness.check.run import check_and_certify
    from harness.check.selection import Options, Row, Section
    from harness.check.sources import Lean
    from harness.check.targets import select
    from harness.project.root import find_project
    from harness.render.check import LiveTable, after_table, check_data, whole_table
    from harness.render.document import Output
    from harness.render.terminal import terminal_text

    found, brief = find_project(project), not (targets or verbose)
    options = Options(seed, tuple(at or ()), mutate)
    with Lean(found, offline) as lean:
        sections = select(lean, targets or [], options.at)
        table = LiveTable(sections, brief)

        def show(section: Section, row: Row, result: CheckResult) -> None:
            if form is Format.TABLE and (blocks := list(table.add(section, row, result))):
                progress.pause()
                print(terminal_text(blocks), end="", flush=True)

        outcome = check_and_certify(lean, sections, options, show)
    findings = findings_of(outcome.results, [*lean.errors, *outcome.errors])
    blocks = list(whole_table(outcome, brief)) if form is Format.MARKDOWN else []
    blocks += after_table(outcome, findings, seed, brief)
    shared.finish(Output(check_data(outcome, seed), blocks), form, found.root, findings)
