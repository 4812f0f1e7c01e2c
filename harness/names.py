"""Names: as Lean spells them, in lists, and when they were typed wrongly."""

import difflib
from collections.abc import Iterable


def quoted(parts: Iterable[str]) -> str:
    """A name as Lean and Lake read it, whatever characters its parts hold."""
    return ".".join(f"«{part}»" for part in parts)


def plain(name: str) -> str:
    """A name without Lean's quotation marks."""
    return name.replace("«", "").replace("»", "")


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the known names nearest to `name`, if any is near."""
    candidates = sorted(set(known))
    near = [other for other in candidates if other.endswith((f".{name}", f"/{name}"))][:3]
    near = near or difflib.get_close_matches(name, candidates, n=3, cutoff=0.75)
    return f" Did you mean {' or '.join(near)}?" if near else ""


def some(names: Iterable[str], most: int = 5) -> str:
    """The first few names, and a count of the rest."""
    every = list(names)
    rest = f" and {len(every) - most} more" if len(every) > most else ""
    return ", ".join(every[:most]) + rest


def count(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"
