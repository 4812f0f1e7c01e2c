"""Names: as Lean spells them, in lists, and when they were typed wrongly."""

import difflib
import re
from collections.abc import Iterable

PART = re.compile(r"«([^»]*)»|([^.]+)")
WITH_MODULE = re.compile(r"(.*\S) +\(in (.+)\)", re.DOTALL)


def quoted(parts: Iterable[str]) -> str:
    """A name as Lean and Lake read it, whatever characters its parts hold."""
    return ".".join(f"«{part}»" for part in parts)


def plain(name: str) -> str:
    """A name without Lean's quotation marks."""
    return name.replace("«", "").replace("»", "")


def module_name(parts: Iterable[str]) -> str:
    """A module's name. Only a part that could be misread is quoted, so no two are spelt alike."""
    return ".".join([f"«{part}»" if "." in part or "«" in part else part for part in parts])


def parts_of(name: str) -> tuple[str, ...]:
    """The parts of a name, whichever of them are quoted."""
    return tuple(quoted_part or bare for quoted_part, bare in PART.findall(name))


def respelt(module: str) -> str:
    """A module's name, as Lean printed it or a user typed it, in the spelling of `module_name`."""
    return module_name(parts_of(module)) if "«" in module else module


def is_under(module: str, prefix: str) -> bool:
    """Whether a module is `prefix`, or lies below it."""
    return f"{module}.".startswith(f"{prefix}.")


def with_module(name: str, module: str) -> str:
    """A declaration's name, told apart from its namesakes."""
    return f"{name} (in {module})"


def split_module(label: str) -> tuple[str, str | None]:
    """The name and the module in `main (in Demo.Tool)`. A bare name has no module."""
    found = WITH_MODULE.fullmatch(label)
    return (found[1], respelt(found[2])) if found else (label, None)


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
