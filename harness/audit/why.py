"""The shortest chains from a declaration to the sorries and axioms under it."""

from harness import graph, names
from harness.audit.extract import Declaration
from harness.audit.run import Audit
from harness.errors import UsageError
from harness.frozen import Frozen


class Link(Frozen):
    name: str
    module: str
    file: str | None
    line: int | None


class Chain(Frozen):
    kind: str
    """`sorry`, `axiom` or `rejected`."""
    name: str
    links: tuple[Link, ...]


def named(audit: Audit, name: str) -> list[Declaration]:
    """The declarations with this name, or those of the item `mission/item`."""
    items = {
        f"{mission.id}/{item.id}": item.declarations
        for mission in audit.workspace.project.missions
        for item in mission.items
    }
    found = [d for wanted in items.get(name, [name]) for d in audit.by_name.get(wanted, [])]
    if not found and not audit.errors:
        hint = names.suggestion(name, [*audit.by_name, *items])
        raise UsageError(f"The project has no declaration or item {name!r}.{hint}")
    return found


def _ends(declaration: Declaration) -> list[tuple[str, str]]:
    return [
        *([("sorry", declaration.label)] if declaration.sorries else []),
        *(("axiom", axiom) for axiom in declaration.declares),
        *([("rejected", declaration.label)] if declaration.rejection else []),
    ]


def chains(audit: Audit, starts: list[Declaration]) -> list[Chain]:
    before = graph.search((d.id for d in starts), lambda node: audit.by_id[node].via)

    def links(end: int) -> tuple[Link, ...]:
        path: list[Link] = []
        node: int | None = end
        while node is not None:
            d = audit.by_id[node]
            line = next((n for n in d.sorries if n), d.line) if node == end else d.line
            path.append(Link(name=d.name, module=d.module, file=audit.file(d.module), line=line))
            node = before[node]
        return tuple(reversed(path))

    return [
        Chain(kind=kind, name=name, links=links(node))
        for node in before
        for kind, name in _ends(audit.by_id[node])
    ]
