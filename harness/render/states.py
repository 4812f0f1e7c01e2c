"""How states look. Each has a sign of its own, so that none depends on colour."""

from harness.audit.states import State
from harness.render.document import Span

LOOKS: dict[State, tuple[str, str]] = {
    "proved": ("✓", "green"),
    "assumed": ("≈", "cyan"),
    "unverified": ("?", "dim"),
    "inherits-sorry": ("◐", "yellow"),
    "sorry": ("○", "yellow"),
    "planned": ("·", "dim"),
    "untrusted": ("!", "red"),
    "missing": ("∅", "red"),
    "error": ("✗", "red"),
}


def item_look(kind: str, state: State) -> tuple[str, str, str]:
    """An item's sign, word and style. An erratum has the state of its disproof."""
    if kind == "erratum" and state == "proved":
        return "⊥", "disproved", "green"
    sign, style = LOOKS[state]
    return sign, state, style


def state_span(state: State, kind: str = "") -> Span:
    sign, word, style = item_look(kind, state)
    return Span(f"{sign} {word}", style)
