"""Git dependencies, and the folder of prebuilt packages that many checkouts can share."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path

from pydantic import ConfigDict, Field

from harness import files, names
from harness.errors import CannotRunError
from harness.frozen import Frozen
from harness.project.root import Project
from harness.system import process

MATHLIB = "mathlib"
MATHLIB_REPOSITORY = "github.com/leanprover-community/mathlib4"


class Entry(Frozen):
    """A package as Lake lists it. Fields that are not named here are kept as they are."""

    model_config = ConfigDict(extra="allow")

    name: str
    type: str
    url: str | None = None
    rev: str | None = None
    sub_dir: str | None = Field(None, alias="subDir")
    harness: bool = False
    """Marks the overrides that the harness wrote. Lake ignores it."""

    @property
    def plain_name(self) -> str:
        return names.plain(self.name)

    @property
    def origin(self) -> tuple[str, str, str]:
        """The repository, however its address is spelt, the commit, and the folder in it."""
        address = re.sub(r"^(https://|ssh://git@|git@)|(\.git)?/*$", "", (self.url or "").lower())
        return address.replace("github.com:", "github.com/"), self.rev or "", self.sub_dir or ""


class Manifest(Frozen):
    version: str | int = "1.1.0"
    packages_dir: str | None = Field(".lake/packages", alias="packagesDir")
    packages: tuple[Entry, ...] = ()


class Checkout(Frozen):
    """A git dependency as it is on this machine."""

    name: str
    folder: Path
    origin: tuple[str, str, str]
    """What the manifest pins: see `Entry.origin`."""
    commit: str
    modified: bool
    shared: bool

    @property
    def pin(self) -> str:
        return self.origin[1]

    @property
    def is_mathlib(self) -> bool:
        """Whether it comes from Mathlib's own repository. Its name says nothing."""
        return self.origin[0] == MATHLIB_REPOSITORY and not self.origin[2]

    @property
    def version(self) -> str:
        return (self.commit or "unknown") + (" with local changes" if self.modified else "")

    @property
    def as_pinned(self) -> bool:
        return self.version == self.pin


def read_manifest(path: Path) -> Manifest:
    return files.parse(Manifest, files.read_text(path) if path.is_file() else "{}", path)


def _overrides_file(project: Project) -> Path:
    return project.root / ".lake" / "package-overrides.json"


def _pins(project: Project) -> tuple[Manifest, list[Entry], list[Entry]]:
    """The manifest, its git packages, and the overrides that the user wrote, which stand."""
    manifest = read_manifest(project.root / "lake-manifest.json")
    theirs = [e for e in read_manifest(_overrides_file(project)).packages if not e.harness]
    taken = {entry.name for entry in theirs}
    pins = [e for e in manifest.packages if e.type == "git" and e.name not in taken]
    return manifest, pins, theirs


def shared_folder(project: Project) -> Path | None:
    if named := os.environ.get("HARNESS_PACKAGES"):
        return Path(named).expanduser().resolve()
    commits = [pin.rev for pin in _pins(project)[1] if pin.name == MATHLIB and pin.rev]
    return files.cache_folder() / "packages" / commits[0] if commits else None


def _is_edit(line: str) -> bool:
    """Whether a line of `git status` tells of a changed file, or of a new Lean file."""
    if line.startswith("?"):
        return line.rstrip('"').endswith(".lean") and ".lake/" not in line
    return not line.startswith("#")


def _checkout(pin: Entry, folder: Path, shared: bool, status: list[str]) -> Checkout:
    return Checkout(
        name=pin.plain_name,
        folder=folder,
        origin=pin.origin,
        commit=next((line.split()[2] for line in status if line.startswith("# branch.oid")), ""),
        modified=any(map(_is_edit, status)),
        shared=shared,
    )


def _inspect(found: list[tuple[Entry, Path]], shared: bool) -> list[Checkout]:
    git = ["--no-optional-locks", "--git-dir=.git", "--work-tree=."]
    status = [*git, "status", "--porcelain=v2", "--branch", "--untracked-files=all"]
    replies = process.run_together([["git", "-C", folder, *status] for _, folder in found])
    return [
        _checkout(pin, folder, shared, reply.out.splitlines())
        for (pin, folder), reply in zip(found, replies, strict=True)
    ]


def _override(pin: Entry, folder: Path) -> dict[str, object]:
    kept = {"scope", "inherited", "configFile", "manifestFile"}
    entry = {key: value for key, value in (pin.model_extra or {}).items() if key in kept}
    place = folder / (pin.sub_dir or "")
    return entry | {"name": pin.name, "type": "path", "dir": str(place), "harness": True}


def require_as_pinned(mathlib: Checkout) -> None:
    """Mathlib is taken on trust, so it must be exactly what the manifest says."""
    if not mathlib.as_pinned:
        other = ", or point HARNESS_PACKAGES elsewhere" if mathlib.shared else ""
        raise CannotRunError(
            f"The Mathlib in {mathlib.folder} is at {mathlib.version}, but the manifest pins "
            f"{mathlib.pin}. Check that commit out with no changes or new Lean files "
            f"(`git status` there lists them){other}."
        )


def trusted_checkouts(checkouts: Sequence[Checkout]) -> list[Checkout]:
    """Mathlib, and the packages that the project pins just as Mathlib pins them."""
    theirs = {
        entry.origin
        for checkout in checkouts
        if checkout.is_mathlib
        for entry in read_manifest(checkout.folder / "lake-manifest.json").packages
    }
    return [checkout for checkout in checkouts if checkout.is_mathlib or checkout.origin in theirs]


def link_shared(project: Project) -> list[Checkout]:
    """Hand Lake the shared packages that this project pins, and withdraw any that are gone."""
    _, pins, theirs = _pins(project)
    folder = shared_folder(project)
    found = [
        (p, folder / p.plain_name) for p in pins if folder and (folder / p.plain_name).is_dir()
    ]
    checkouts = _inspect(found, shared=True)
    for checkout in checkouts:
        if checkout.name == MATHLIB or checkout.is_mathlib:
            require_as_pinned(checkout)
    path = _overrides_file(project)
    if found or len(theirs) < len(read_manifest(path).packages):
        entries = [entry.model_dump(by_alias=True, exclude_unset=True) for entry in theirs]
        entries += [_override(pin, place) for pin, place in found]
        files.write_text(path, json.dumps({"version": "1.1.0", "packages": entries}, indent=1))
    return checkouts


def cloned(project: Project, shared: list[Checkout]) -> tuple[list[Checkout], list[str]]:
    """The git packages that Lake keeps for this checkout, and the names of those it must fetch."""
    manifest, pins, _ = _pins(project)
    home = project.root / (manifest.packages_dir or ".lake/packages")
    elsewhere = {checkout.name for checkout in shared}
    wanted = [pin for pin in pins if pin.plain_name not in elsewhere]
    present = [pin for pin in wanted if (home / pin.plain_name).is_dir()]
    checkouts = _inspect([(pin, home / pin.plain_name) for pin in present], shared=False)
    current = {checkout.name for checkout in checkouts if checkout.commit == checkout.pin}
    return checkouts, [pin.plain_name for pin in wanted if pin.plain_name not in current]
