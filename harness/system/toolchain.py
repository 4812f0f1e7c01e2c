"""Finds the Lean that a project pins, or installs it."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from harness import files, progress
from harness.errors import CannotRunError
from harness.project.root import Project
from harness.system import conda, process

SUPPORTED_LEAN = "4.33.0"
RELEASE = re.compile(r"(?:leanprover/lean4:)?v?(\d+\.\d+\.\d+(?:-rc\d+)?)")
INHERITED_PATHS = ("LEAN_PATH", "LEAN_SRC_PATH", "LEAN_SYSROOT", "LAKE_HOME")


@dataclass(frozen=True)
class Toolchain:
    prefix: Path
    version: str
    banner: str
    """All that `lean --version` says, which tells apart builds of one version."""
    origin: str

    def program(self, name: str) -> Path:
        return self.prefix / "bin" / name

    def environment(self) -> dict[str, str]:
        kept = {key: value for key, value in os.environ.items() if key not in INHERITED_PATHS}
        path = os.pathsep.join([str(self.prefix / "bin"), os.environ.get("PATH", os.defpath)])
        return kept | {"PATH": path, "LEAN_SYSROOT": str(self.prefix)}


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


def _from_elan(elan: str, pin: str) -> Toolchain | None:
    """Unlike elan's `lean`, `elan run` downloads nothing unless it is told to."""
    return _probe([elan, "run", pin, "lean"], "elan")


def _install_by_elan(elan: str, pin: str) -> Toolchain | None:
    progress.note(f"Asking elan for {pin}: about 0.6 GB to download, and 3 GB on disk.")
    done = process.follow([elan, "toolchain", "install", pin], progress.step)
    if done.code:
        progress.note(f"elan could not install it: {done.complaint.splitlines()[-1]}")
        return None
    return _from_elan(elan, pin)


def _from_path() -> Toolchain | None:
    """The `lean` on PATH, unless it is elan's proxy, which might start a download."""
    lean = shutil.which("lean")
    if not lean:
        return None
    elan = Path(lean).with_name("elan")
    return None if elan.exists() and elan.samefile(lean) else _probe([lean], "PATH")


def _from_conda(version: str) -> Toolchain | None:
    prefix = conda.installed(version)
    return _probe([prefix / "bin" / "lean"], "conda-forge") if prefix else None


def find_toolchain(project: Project, offline: bool) -> Toolchain:
    """Prefer what is installed to a download; among either, prefer elan."""
    pin = pinned(project)
    release = RELEASE.fullmatch(pin)
    version = release[1] if release else None
    elan = shutil.which("elan")
    found = _from_elan(elan, pin) if elan else None
    if found and version in (None, found.version):
        return found
    on_path = _from_path()
    if on_path and on_path.version == version:
        return on_path
    if version and (ours := _from_conda(version)):
        return ours
    if elan and not found and not offline and (found := _install_by_elan(elan, pin)):
        return found
    other = found or on_path
    seen = f" The Lean from {other.origin} is {other.version}." if other else ""
    missing = f"lean-toolchain asks for {pin}, which is not installed.{seen}"
    remedy = f"Install it with `elan toolchain install {pin}`, or correct lean-toolchain."
    if offline or not version:
        raise CannotRunError(f"{missing} {remedy}")
    try:
        conda.install(version)
    except CannotRunError as error:
        raise CannotRunError(f"{missing} {error} {remedy}") from error
    if ours := _from_conda(version):
        return ours
    raise CannotRunError(f"{missing} conda-forge's build does not start here. {remedy}")
