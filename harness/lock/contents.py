"""Works out the lock that a build, or a set of records, calls for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from harness import names
from harness.audit.extract import Declaration
from harness.audit.results import Assumption, PrintedStatement, Sorry
from harness.audit.statements import Question, Statements
from harness.lock.format import (
    Lock,
    LockedAssumption,
    LockedDeclaration,
    LockedHole,
    LockedItem,
    LockedSorry,
    LockedText,
    PlacedDeclaration,
)
from harness.lock.pairing import paired
from harness.missions.assess import Assessment
from harness.missions.record import ItemResult, MissionRecord
from harness.project.root import Project


class Definitions:
    """The definitions that a lock prints. A name has its module only if another shares it."""

    def __init__(self, definitions: Iterable[PrintedStatement]) -> None:
        self._by_place = {(d.module, d.name): d for d in definitions}
        self._times = Counter(name for _, name in self._by_place)

    def label(self, module: str, name: str) -> str:
        return names.with_module(name, module) if self._times[name] > 1 else name

    def text(self, statement: PrintedStatement) -> LockedText:
        return LockedText(
            statement=tuple(statement.text.splitlines()),
            definitions=tuple(self.label(*place) for place in statement.definitions),
            code=statement.code,
            fingerprint=statement.fingerprint,
        )

    def table(self) -> dict[str, LockedText]:
        texts = {self.label(*place): self.text(d) for place, d in self._by_place.items()}
        return dict(sorted(texts.items()))


def _locked_sorry(sorry: Sorry) -> LockedSorry:
    return LockedSorry(name=sorry.name, module=sorry.module, namesakes=sorry.namesakes)


class _SorryShares:
    """Hands each sorry to an item, so that proving that item changes only its own entry."""

    def __init__(self, sorries: Sequence[Sorry], items: Sequence[ItemResult]) -> None:
        self._by_name: dict[str, list[LockedSorry]] = defaultdict(list)
        for sorry in sorries:
            self._by_name[sorry.name].append(_locked_sorry(sorry))
        self._given = {sorry for item in items for sorry in self.own(item)}

    def own(self, item: ItemResult) -> tuple[LockedSorry, ...]:
        stated = [*item.statements, *(hole.statement for hole in item.holes)]
        found = (s for d in stated for s in self._by_name.get(d.name, ()) if s.module == d.module)
        return tuple(dict.fromkeys(found))

    def take_below(self, item: ItemResult) -> tuple[LockedSorry, ...]:
        blocking = (sorry for name in item.blockers for sorry in self._by_name.get(name, ()))
        taken = tuple(dict.fromkeys(sorry for sorry in blocking if sorry not in self._given))
        self._given.update(taken)
        return taken

    def rest(self) -> list[LockedSorry]:
        """Those that no item took. Two examples, or two names from a macro, can look alike."""
        every = Counter(sorry for sorries in self._by_name.values() for sorry in sorries)
        return sorted((every - Counter(self._given)).elements(), key=lambda s: (s.name, s.module))


def _item(item: ItemResult, definitions: Definitions, shares: _SorryShares) -> LockedItem:
    own_names = Definitions(item.statements)
    return LockedItem(
        kind=item.kind,
        state=item.state,
        sorries=shares.own(item),
        sorries_below=shares.take_below(item),
        assumptions=item.assumptions,
        holes={
            definitions.label(hole.statement.module, hole.statement.name): LockedHole(
                **dict(definitions.text(hole.statement)), open=hole.is_open
            )
            for hole in item.holes
        },
        declarations={
            own_names.label(s.module, s.name): definitions.text(s) for s in item.statements
        },
    )


def lock_of_results(
    project: Project,
    records: Sequence[MissionRecord],
    sorries: Sequence[Sorry],
    assumptions: Sequence[Assumption],
    more_definitions: Iterable[PrintedStatement] = (),
) -> Lock:
    """The lock that holds these missions' items, and allows these sorries and assumptions."""
    definitions = Definitions([*(d for r in records for d in r.definitions), *more_definitions])
    shares = _SorryShares(sorries, [item for record in records for item in record.items])
    missions = {
        r.id: {item.id: _item(item, definitions, shares) for item in r.items} for r in records
    }
    locked = {
        a.key: LockedAssumption(
            name=a.name, trusts_compiler=a.trusts_compiler, stated=definitions.text(a.statement)
        )
        for a in assumptions
    }
    return Lock(
        format=2,
        blueprint=bool(records and project.blueprint),
        exclude=project.settings.exclude,
        sorries=tuple(shares.rest()),
        assumptions=tuple(locked[key] for key in sorted(locked)),
        missions=missions,
        definitions=definitions.table(),
    )


def _listed_by_place(assessment: Assessment) -> dict[tuple[str, str], Declaration]:
    """Each declaration by its name in the lock and its module. A macro can repeat a name there."""
    times: Counter[tuple[str, str]] = Counter()
    found = {}
    for declaration in assessment.audit.listed:
        name, module = declaration.name, declaration.module
        times[name, module] += 1
        found[name if times[name, module] == 1 else f"{name} #{times[name, module]}", module] = (
            declaration
        )
    return found


def _stated(statements: Statements, key: str, type_only: bool) -> PrintedStatement:
    """It lists only the definitions that it names itself, which keeps the lock's size linear."""
    fingerprint = statements.type_fingerprint(key) if type_only else statements.fingerprint(key)
    return statements.definition(key).model_copy(update={"fingerprint": fingerprint})


def _lock_of_declarations(assessment: Assessment, earlier: Lock | None) -> Lock:
    """The lock of every declaration, with a statement for each that is not proved.

    What `earlier` has a statement of is stated here too, and in the same way, for comparison.
    """
    audit = assessment.audit
    listed = _listed_by_place(assessment)
    placed = [
        PlacedDeclaration(*place, LockedDeclaration(state=assessment.standing.state(declaration)))
        for place, declaration in listed.items()
    ]
    type_only_before = {
        after[:2]: before.entry.type_only
        for before, after in paired(earlier.declarations() if earlier else [], placed)
        if before and after and before.entry.stated
    }
    targets = {
        place: assessment.matcher.target(declaration)
        for place, declaration in listed.items()
        if declaration.doubt or place in type_only_before
        if not (declaration.doubt and declaration.doubt.unsound)  # It may not even have a type.
    }
    question = Question("open", sorted(targets.values()), printed=assessment.printed)
    statements = Statements(audit, question)
    reached = {key for constant in statements.constants.values() for key in constant.whole.mentions}
    printed = [statements.definition(key) for key in sorted(reached)]
    others = [
        s for s in assessment.sorries if assessment.missions or (s.name, s.module) not in listed
    ]
    project = audit.workspace.project
    lock = lock_of_results(project, assessment.records, others, assessment.assumptions, printed)
    definitions, table = Definitions(printed), dict(lock.definitions)
    modules: dict[str, dict[str, LockedDeclaration]] = defaultdict(dict)
    defined_in = {(definition.name, definition.module) for definition in printed}
    for name, module, entry in placed:
        fields: dict[str, object] = {}
        if (name, module) in defined_in and name in table:
            fields["definition"] = table.pop(name)
        if target := targets.get((name, module)):
            key = statements.keys[target]
            type_only = type_only_before.get((name, module), statements.constants[key].has_gap)
            stated = definitions.text(_stated(statements, key, type_only))
            fields |= {"stated": stated, "type_only": type_only}
        modules[module][name] = entry.model_copy(update=fields)
    return lock.model_copy(update={"modules": dict(modules), "definitions": table})


def lock_of_build(assessment: Assessment, compared_with: Lock | None = None) -> Lock:
    """The lock that a build calls for, or else the same with all that `compared_with` holds."""
    if not assessment.missions or (compared_with and compared_with.modules):
        return _lock_of_declarations(assessment, compared_with)
    project = assessment.audit.workspace.project
    return lock_of_results(project, assessment.records, assessment.sorries, assessment.assumptions)
