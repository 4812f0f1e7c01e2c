"""Finds the Lean that a project pins, or installs it."""

import os
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from harness import files
from harness.errors import CannotRunError
from harness.project.root import Project
from harness.system import conda, elan, mathlib_cache, process

SUPPORTED_LEAN = "4.33.0"
RELEASE = re.compile(r"(?:leanprover/lean4:)?v?(\d+\.\d+\.\d+(?:-rc\d+)?)")
CHANNELS = ("stable", "beta", "nightly", "lean-toolchain")
INHERITED_PATHS = ("LEAN_PATH", "LEAN_SRC_PATH", "LEAN_SYSROOT", "LAKE_HOME")


@dataclass(frozen=True)
class Toolchain:
    prefix: Path
    version: str
    banner: str
    """All that `lean --version` says, which tells apart builds of one version."""
    origin: str
    commit_for_lake: str | None = None
    """The commit hash that Lake is to use in place of this Lean's own."""

    @property
    def is_from_conda(self) -> bool:
        return (self.prefix / "conda-meta").is_dir()

    def program(self, name: str) -> Path:
        return self.prefix / "bin" / name

    def environment(self) -> dict[str, str]:
        kept = {key: value for key, value in os.environ.items() if key not in INHERITED_PATHS}
        path = os.pathsep.join([str(self.prefix / "bin"), os.environ.get("PATH", os.defpath)])
        commit = {"LEAN_GITHASH": self.commit_for_lake} if self.commit_for_lake else {}
        return commit | kept | {"PATH": path, "LEAN_SYSROOT": str(self.prefix)}

    def for_mathlib(self, mathlib: Path) -> "Toolchain":
        """This toolchain, set so that Lake accepts the build that this Mathlib has or will get."""
        own_commit = re.search(r"commit (\w+)", self.banner)
        if not (self.is_from_conda and own_commit):
            return self
        official = mathlib_cache.official_commit_for(mathlib, self.version, own_commit[1])
        return replace(self, commit_for_lake=official)


def pinned(project: Project) -> str:
    path = project.root / "lean-toolchain"
    pin = files.read_text(path).strip() if path.is_file() else ""
    if len(pin.split()) > 1 or pin.startswith("-"):
        raise CannotRunError(f"{path} should hold one name, such as leanprover/lean4:v4.33.0.")
    return pin or f"leanprover/lean4:v{SUPPORTED_LEAN}"


def _probe(lean: process.Command, origin: str) -> Toolchain | None:
    banner, prefix = process.run_together([[*lean, "--version"], [*lean, "--print-prefix"]])
    version = re.search(r"version ([^\s,)]+)", banner.out)
    if banner.code or prefix.code or not version:
        return None
    return Toolchain(Path(prefix.out.strip()), version[1], banner.out.strip(), origin)


def _from_elan(program: str, name: str) -> Toolchain | None:
    return _probe([program, "run", name, "lean"], "elan")


def _from_path() -> Toolchain | None:
    """The `lean` on PATH, unless it is elan's proxy, which might start a download."""
    lean = shutil.which("lean")
    if not lean:
        return None
    proxy = Path(lean).with_name("elan")
    return None if proxy.exists() and proxy.samefile(lean) else _probe([lean], "PATH")


def _from_conda(version: str) -> Toolchain | None:
    prefix = conda.installed(version)
    return _probe([prefix / "bin" / "lean"], "conda-forge") if prefix else None


def _installed(project: Project, pin: str) -> Iterator[Toolchain | None]:
    """The toolchains on this machine that the pin might mean, best first. None is downloaded."""
    if (lean := project.root / pin / "bin" / "lean").is_file():
        yield _probe([lean], "the folder that lean-toolchain names")
    if (program := shutil.which("elan")) and (name := elan.installed_name(program, pin)):
        yield _from_elan(program, name)
    if release := RELEASE.fullmatch(pin):
        yield _from_path()
        yield _from_conda(release[1])


def find_toolchain(project: Project, offline: bool, for_mathlib_cache: bool = False) -> Toolchain:
    """The pinned Lean. Prefer what is installed to a download; among either, prefer elan.

    `for_mathlib_cache` says that Mathlib's build is about to be downloaded for it.
    """
    pin = pinned(project)
    release = RELEASE.fullmatch(pin)
    version = release[1] if release else None
    others = []
    for found in filter(None, _installed(project, pin)):
        if version in (None, found.version):
            if for_mathlib_cache and found.is_from_conda:
                mathlib_cache.require_usable_with_conda(found.version)
            return found
        others.append(found)
    program = None if offline else shutil.which("elan")
    downloaded = _from_elan(program, pin) if program and elan.install(program, pin) else None
    if downloaded and version in (None, downloaded.version):
        return downloaded
    seen = f" The Lean from {others[0].origin} is {others[0].version}." if others else ""
    missing = f"lean-toolchain asks for {pin}, which is not installed.{seen}"
    remedy = f"Install it with `elan toolchain install {pin}`, or correct lean-toolchain."
    if offline and pin.rpartition(":")[2] in CHANNELS:
        raise CannotRunError(
            f"lean-toolchain asks for {pin}, and only the network can say which release that is "
            "today. Name a release there, or run without --offline."
        )
    if offline or not version:
        raise CannotRunError(f"{missing} {remedy}")
    if for_mathlib_cache:
        mathlib_cache.require_usable_with_conda(version)
    try:
        conda.install(version)
    except CannotRunError as error:
        raise CannotRunError(f"{missing} {error} {remedy}") from error
    if ours := _from_conda(version):
        return ours
    raise CannotRunError(f"{missing} conda-forge's build does not start here. {remedy}")
