"""The packages of a Lake workspace, and their modules."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from harness import names
from harness.frozen import Frozen


class Span(Frozen):
    """A module, or the modules below it, or both."""

    source: Path
    name: tuple[str, ...]
    itself: bool
    below: bool
    executable: bool = False
    """Whether it is the root of an executable, which no other module can import."""

    @property
    def paths(self) -> list[Path]:
        stem = self.source.joinpath(*self.name)
        return [Path(f"{stem}.lean")] * self.itself + [stem] * self.below


class Package(Frozen):
    name: str
    folder: Path
    config: Path
    products: Path
    spans: tuple[Span, ...]
    silences: bool
    """Whether its lakefile sets `warn.sorry`."""
    input_files: tuple[Path, ...] = ()
    """The files that its lakefile declares as inputs, singly or by their folder."""
    input_folders: tuple[Path, ...] = ()


class Layout(Frozen):
    packages: tuple[Package, ...]
    """The project's own package comes first."""


@dataclass(frozen=True)
class Module:
    parts: tuple[str, ...]
    file: Path
    package: Package

    @cached_property
    def name(self) -> str:
        return names.module_name(self.parts)

    @property
    def quoted(self) -> str:
        return names.quoted(self.parts)

    @property
    def stem(self) -> str:
        """Its path below a source or build folder, with no extension."""
        return "/".join(self.parts)

    def product(self, extension: str) -> Path:
        """Where Lake writes one of the files that it builds from the module."""
        return self.package.products / f"{self.stem}.{extension}"

    @property
    def is_built(self) -> bool:
        return os.access(f"{self.package.products}/{self.stem}.olean", os.F_OK)


def _lean_paths(path: Path) -> Iterator[str]:
    if path.is_file():
        yield str(path)
    for parent, folders, entries in os.walk(path, followlinks=True):
        folders[:] = [folder for folder in folders if folder[0] != "."]
        yield from (f"{parent}/{e}" for e in entries if e.endswith(".lean") and e[0] != ".")


def lean_files(path: Path) -> Iterator[Path]:
    """The Lean files at or below `path`, without the hidden ones that editors leave."""
    return map(Path, _lean_paths(path))


def source_files(package: Package, executables: bool = True) -> list[tuple[str, str]]:
    """The stem and the file of every module that Lake can build for a package, imported or not.

    These are plain strings, since Mathlib has thousands.
    """
    places = {
        (str(span.source), path)
        for span in package.spans
        if executables or not span.executable
        for path in span.paths
    }
    return sorted(
        {
            (file.removeprefix(f"{source}/").removesuffix(".lean"), file)
            for source, path in places
            for file in _lean_paths(path)
        }
    )
