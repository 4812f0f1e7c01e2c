"""The shortest chains from a declaration to the sorries and axioms under it."""

from collections.abc import Sequence

from harness import graph
from harness.audit.audit import Audit
from harness.audit.extract import Declaration
from harness.audit.results import Reference
from harness.frozen import Frozen


class Chain(Frozen):
    kind: str
    """`sorry`, `axiom` or `rejected`."""
    name: str
    links: tuple[Reference, ...]


def _ends(audit: Audit, declaration: Declaration) -> list[tuple[str, str]]:
    """The kind and the name of each chain that ends in this declaration."""
    if not (doubt := declaration.doubt):
        return []
    return [
        *([("sorry", audit.label(declaration))] if doubt.sorries else []),
        *(("axiom", audit.axiom_label(axiom)) for axiom in doubt.declares),
        *([("rejected", audit.label(declaration))] if doubt.rejection else []),
    ]


def chains(audit: Audit, starts: Sequence[Declaration]) -> list[Chain]:
    before = graph.search((start.id for start in starts), lambda node: audit.by_id[node].via)

    def links(end: Declaration) -> tuple[Reference, ...]:
        path = [audit.reference(end).model_copy(update={"line": end.line_at_fault})]
        node = before[end.id]
        while node is not None:
            path.append(audit.reference(audit.by_id[node]))
            node = before[node]
        return tuple(reversed(path))

    return [
        Chain(kind=kind, name=name, links=links(audit.by_id[node]))
        for node in before
        for kind, name in _ends(audit, audit.by_id[node])
    ]
