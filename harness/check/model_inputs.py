"""Finds the user's files on which a model depends: the modules it imports and the data it reads."""

import os
import site
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

_watching: list[set[Path]] = []


@cache
def _installed_folders() -> tuple[str, ...]:
    """Python's own files, its installed packages, the harness, and the system's pseudo-files."""
    folders = [
        sysconfig.get_path("stdlib"),
        *site.getsitepackages(),
        site.getusersitepackages(),
        Path(__file__).parent.parent,
        *("/dev", "/proc", "/sys"),
    ]
    return tuple(f"{folder}{os.sep}" for folder in folders)


def _note(path: object, found: set[Path]) -> None:
    # Thousands of installed modules pass through here, so they are turned away as plain strings.
    if isinstance(path, str | bytes | os.PathLike):
        text = os.fsdecode(path)
        if not text.startswith(_installed_folders()) and not text.endswith(".pyc"):
            found.add(Path(text).absolute())


def _on_event(event: str, arguments: tuple[object, ...]) -> None:
    if event == "open" and _watching:
        path, _, flags = arguments
        if isinstance(flags, int) and flags & os.O_ACCMODE == os.O_RDONLY:
            _note(path, _watching[-1])


@cache
def _listen() -> None:
    """Python cannot remove an audit hook, so there is only ever one."""
    _installed_folders()
    sys.addaudithook(_on_event)


@contextmanager
def watching(found: set[Path]) -> Iterator[None]:
    """Add to `found` each file that the block reads, and each of the user's imported modules.

    A module that was imported earlier is not read again, so all of them count.
    """
    _listen()
    _watching.append(found)
    try:
        yield
    finally:
        _watching.pop()
        for name, module in list(sys.modules.items()):
            attributes = getattr(module, "__dict__", {})
            if attributes.get("__spec__") and name != "__main__":
                _note(attributes.get("__file__"), found)
