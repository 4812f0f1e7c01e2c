"""The packages of a Lake workspace, and their modules."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import names
from harness.frozen import Frozen


class Span(Frozen):
    """A module, or the modules below it, or both."""

    source: Path
    name: tuple[str, ...]
    itself: bool
    below: bool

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


class Layout(Frozen):
    packages: tuple[Package, ...]
    """The project's own package comes first."""


@dataclass(frozen=True)
class Module:
    parts: tuple[str, ...]
    file: Path
    package: Package

    @property
    def name(self) -> str:
        return ".".join(self.parts)

    @property
    def quoted(self) -> str:
        return names.quoted(self.parts)

    @property
    def is_built(self) -> bool:
        return Path(f"{self.package.products.joinpath(*self.parts)}.olean").exists()


def lean_files(path: Path) -> Iterator[Path]:
    """The Lean files at or below `path`, without the hidden ones that editors leave."""
    if path.is_file():
        yield path
    for parent, folders, entries in os.walk(path, followlinks=True):
        folders[:] = [folder for folder in folders if folder[0] != "."]
        yield from (Path(parent, e) for e in entries if e.endswith(".lean") and e[0] != ".")


def modules_of(package: Package) -> dict[str, Module]:
    """Every module that Lake can build for a package, imported or not."""
    found = {}
    for source, path in {(span.source, path) for span in package.spans for path in span.paths}:
        depth = len(source.parts)
        for file in lean_files(path):
            module = Module((*file.parts[depth:-1], file.stem), file, package)
            found[module.name] = module
    return dict(sorted(found.items()))
