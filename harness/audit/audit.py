"""An audit, and the ways to look things up in it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from harness import names
from harness.audit.examples import Example
from harness.audit.extract import Compiled, Declaration, Survey
from harness.audit.results import Reference
from harness.audit.states import SORRY, STANDARD_AXIOMS
from harness.findings import Finding
from harness.system.workspace import Workspace

STANDARD_BY_BITS = [
    tuple(axiom for bit, axiom in enumerate(sorted(STANDARD_AXIOMS)) if bits >> bit & 1)
    for bits in range(8)
]


@dataclass(frozen=True)
class Audit:
    workspace: Workspace
    declarations: Sequence[Declaration]
    """By module, and then in the order of their files."""
    survey: Survey
    examples: Sequence[Example]
    errors: Sequence[Finding]
    replayed: bool

    @cached_property
    def listed(self) -> list[Declaration]:
        """The declarations of the audited modules."""
        return [declaration for declaration in self.declarations if declaration.listed]

    @cached_property
    def doubtful(self) -> list[Declaration]:
        return [declaration for declaration in self.declarations if declaration.doubt]

    @cached_property
    def by_id(self) -> dict[int, Declaration]:
        return {declaration.id: declaration for declaration in self.declarations}

    @cached_property
    def by_name(self) -> dict[str, list[Declaration]]:
        found = defaultdict(list)
        for declaration in self.declarations:
            found[declaration.name].append(declaration)
        return dict(found)

    @cached_property
    def modules(self) -> dict[str, Compiled]:
        return {module.name: module for module in self.survey.modules}

    def named(self, label: str) -> list[Declaration]:
        """The declarations that `name`, or `name (in Module)`, can mean."""
        name, module = names.split_module(label)
        return [d for d in self.by_name.get(name, ()) if module in (None, d.module)]

    def namesakes(self, declaration: Declaration) -> list[str]:
        """The other modules that declare its name."""
        return sorted({d.module for d in self.by_name[declaration.name]} - {declaration.module})

    def label(self, declaration: Declaration) -> str:
        """Its name, with its module if it is private or has namesakes."""
        if declaration.private or len(self.by_name[declaration.name]) > 1:
            return names.with_module(declaration.name, declaration.module)
        return declaration.name

    def real_name(self, declaration: Declaration) -> str:
        """The name under which its module has it."""
        if hygienic := self.survey.hygienic_names.get(declaration.id):
            return hygienic
        if declaration.private:
            return (
                f"_private.{names.quoted(names.parts_of(declaration.module))}.0.{declaration.name}"
            )
        return declaration.name

    def axiom_label(self, axiom_id: int) -> str:
        """An extra axiom's name, with its module if it could be taken for another's."""
        axiom = self.survey.assumptions[axiom_id]
        is_imitation = axiom.name in STANDARD_AXIOMS or axiom.name == SORRY
        if axiom.private or is_imitation or len(self.by_name.get(axiom.name, ())) > 1:
            return names.with_module(axiom.name, self.by_id[axiom.declaration].module)
        return axiom.name

    def axioms(self, declaration: Declaration) -> tuple[str, ...]:
        """Every axiom that it rests on."""
        standard = STANDARD_BY_BITS[declaration.standard_axioms]
        if not (doubt := declaration.doubt):
            return standard
        others = {*map(self.axiom_label, doubt.assumptions), *[SORRY] * doubt.has_sorry_below}
        return tuple(sorted({*standard, *others}))

    def file(self, module: str) -> str | None:
        return self.workspace.local_files.get(module)

    def reference(self, declaration: Declaration) -> Reference:
        module = declaration.module
        return Reference(
            name=declaration.name, module=module, file=self.file(module), line=declaration.line
        )
