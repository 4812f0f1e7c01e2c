"""Keeps what is slow to draw, so that a later run draws only what has changed."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import ParamSpec

from markupsafe import Markup

from harness import files

Arguments = ParamSpec("Arguments")


class Drawings:
    """One kind of drawing, each in a file that is named by all that it depends on."""

    def __init__(self, folder: Path, library: str) -> None:
        self._folder = folder
        self._library_version = version(library)
        self._used: set[str] = set()

    def get(
        self, draw: Callable[Arguments, Markup], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Markup:
        """What `draw` gives for these arguments, which must be values that JSON can hold."""
        code = files.file_digest(Path(inspect.getfile(draw)))
        name = files.digest([self._library_version, code, draw.__name__, args, kwargs])
        self._used.add(name)
        with suppress(OSError, UnicodeDecodeError):
            digest, _, text = (self._folder / name).read_bytes().decode().partition("\n")
            if digest == files.digest(text):
                return Markup(text)
        drawn = draw(*args, **kwargs)
        # A project that cannot be written to still gets its site, in the folder that --out names.
        with suppress(OSError):
            files.write_text(self._folder / name, f"{files.digest(drawn)}\n{drawn!s}")
        return drawn

    def forget_unused(self) -> None:
        """Delete what this run did not ask for, unless it asked for nothing of this kind."""
        if not self._used:
            return
        with suppress(OSError):
            for path in self._folder.iterdir():
                if path.name not in self._used:
                    path.unlink()
