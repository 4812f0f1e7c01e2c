"""How states look. Each has a sign of its own, so that none depends on colour."""

from harness.audit.states import State
from harness.render.document import Span

LOOKS: dict[State, tuple[str, str]] = {
    "proved": ("✓", "green"),
    "assumed": ("≈", "cyan"),
    "unverified": ("?", "dim"),
    "inherits-sorry": ("◐", "yellow"),
    "sorry": ("○", "yellow"),
    "untrusted": ("!", "red"),
    "missing": ("∅", "red"),
    "error": ("✗", "red"),
}


def state_span(state: State) -> Span:
    sign, style = LOOKS[state]
    return Span(f"{sign} {state}", style)
