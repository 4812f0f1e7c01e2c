"""How states look. Each has a sign of its own, so that none depends on colour."""

from harness.audit.states import State, state_word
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
    """An item's sign, word and style."""
    word, (sign, style) = state_word(kind, state), LOOKS[state]
    return sign if word == state else "⊥", word, style


def state_span(state: State, kind: str = "") -> Span:
    sign, word, style = item_look(kind, state)
    return Span(f"{sign} {word}", style)
