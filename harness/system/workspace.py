"""A project with its toolchain and dependencies in place."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from harness import files, names, progress
from harness.errors import CannotRunError
from harness.project.root import CONFIGURATION, Project
from harness.system import mathlib_cache, packages, process, tools
from harness.system.layout import Layout, Module, Package, modules_of
from harness.system.packages import MATHLIB, Checkout
from harness.system.toolchain import Toolchain, find_toolchain

# Git may use local repositories only, and Lake asks no registry and fetches no build.
OFFLINE = {"GIT_ALLOW_PROTOCOL": "file", "RESERVOIR_API_URL": "file:///", "LAKE_NO_CACHE": "true"}


def _environment(toolchain: Toolchain, offline: bool) -> dict[str, str]:
    # The tools read compiled modules from the build folders, not from Lake's artifact cache.
    settings = {"LAKE_RESTORE_ARTIFACTS": "true", "GIT_TERMINAL_PROMPT": "0"}
    # Mathlib's hook would download its build unannounced whenever Lake writes a manifest.
    settings["MATHLIB_NO_CACHE_ON_UPDATE"] = "1"
    return toolchain.environment() | settings | (OFFLINE if offline else {})


@dataclass(frozen=True)
class Workspace:
    project: Project
    toolchain: Toolchain
    checkouts: tuple[Checkout, ...]
    layout: Layout
    offline: bool

    @cached_property
    def environment(self) -> dict[str, str]:
        search = os.pathsep.join(str(package.products) for package in self.layout.packages)
        return _environment(self.toolchain, self.offline) | {"LEAN_PATH": search}

    @cached_property
    def prebuilt(self) -> tuple[Package, ...]:
        """The packages that are never compiled: shared ones, Mathlib and its dependencies."""
        wanted = {checkout.name for checkout in self.checkouts if checkout.shared}
        for package in self.layout.packages:
            if package.name == MATHLIB:
                manifest = packages.read_manifest(package.folder / "lake-manifest.json")
                wanted |= {MATHLIB, *(entry.plain_name for entry in manifest.packages)}
        return tuple(package for package in self.layout.packages if package.name in wanted)

    @cached_property
    def local_packages(self) -> tuple[Package, ...]:
        """The project's package and its path dependencies."""
        root, *others = self.layout.packages
        foreign = {c.name for c in self.checkouts} | {package.name for package in self.prebuilt}
        return (root, *(package for package in others if package.name not in foreign))

    @cached_property
    def own_modules(self) -> dict[str, Module]:
        return modules_of(self.layout.packages[0])

    @cached_property
    def local_modules(self) -> dict[str, Module]:
        return self._with_modules_of(self.local_packages[1:])

    @cached_property
    def all_modules(self) -> dict[str, Module]:
        return self._with_modules_of(self.layout.packages[1:])

    def _with_modules_of(self, others: tuple[Package, ...]) -> dict[str, Module]:
        found = {name: m for package in others[::-1] for name, m in modules_of(package).items()}
        return found | self.own_modules

    @cached_property
    def local_files(self) -> dict[str, str]:
        """The path from the project's root to each local module's file."""
        return {name: self.project.relative(m.file) for name, m in self.local_modules.items()}

    @property
    def configuration(self) -> list[str]:
        """The lakefiles and pins."""
        return [*CONFIGURATION, *(self.project.relative(p.config) for p in self.local_packages)]

    @property
    def versions(self) -> dict[str, str]:
        return {"lean": self.toolchain.version} | {c.name: c.version for c in self.checkouts}

    def run_tool(self, name: str, request: Mapping[str, object]) -> str:
        """The reply of one of the programs in harness/lean."""
        done = process.run(
            [tools.executable(name, self.toolchain)],
            cwd=self.project.root,
            env=self.environment,
            stdin=json.dumps(
                {"sysroot": str(self.toolchain.prefix), **request}, ensure_ascii=False
            ),
        )
        return _last_line(done.require(f"The {name} tool failed."))


def _last_line(output: str) -> str:
    return output.rstrip("\n").rpartition("\n")[2]


def mathlib_remedy(project: Project) -> str:
    folder = packages.shared_folder(project)
    return (
        "To supply Mathlib, run `lake exe cache get` where GitHub can be reached, or put a built "
        f"checkout of each package in {folder or 'a folder'} (HARNESS_PACKAGES names that folder)."
    )


def _load(project: Project, toolchain: Toolchain, offline: bool, absent: list[str]) -> str:
    """Have Lake load the workspace, which also fetches the `absent` packages."""
    failure = "Lake could not load the project."
    if absent:
        remedy = mathlib_remedy(project) if MATHLIB in absent else "Check their URLs and commits."
        cause = "the run is offline" if offline else "Lake could not fetch them"
        failure = f"Packages are missing ({names.some(sorted(absent), 9)}), and {cause}. {remedy}"
        if not offline:
            size = " Mathlib's source is about 0.5 GB." if MATHLIB in absent else ""
            progress.note(f"Fetching {names.some(absent, 9)} with Lake.{size}")
    done = process.follow(
        [tools.executable("Layout", toolchain)],
        lambda line: progress.step(line) if line.startswith("info: ") else None,
        cwd=project.root,
        env=_environment(toolchain, offline),
        stdin=json.dumps(
            {"root": str(project.root), "sysroot": str(toolchain.prefix)}, ensure_ascii=False
        ),
    )
    return _last_line(done.require(failure))


def _prepare(project: Project, offline: bool) -> Workspace:
    shared = packages.link_shared(project)
    clones, absent = packages.cloned(project, shared)
    downloads_mathlib = MATHLIB in absent and not offline
    if downloads_mathlib:
        mathlib_cache.require_programs()
    toolchain = find_toolchain(project, offline, for_mathlib_cache=downloads_mathlib)

    def key(layout: Layout) -> object:
        settings = [
            project.root / name for name in (*CONFIGURATION, ".lake/package-overrides.json")
        ]
        hashes = [files.file_digest(f) for f in [*settings, *(p.config for p in layout.packages)]]
        return [str(project.root), tools.identity("Layout", toolchain), hashes]

    cache = project.state / "layout"
    if absent:
        cache.unlink(missing_ok=True)
    had_manifest = (project.root / "lake-manifest.json").exists()
    layout = files.cached(cache, Layout, key, lambda: _load(project, toolchain, offline, absent))
    if absent or not had_manifest:
        clones, _ = packages.cloned(project, shared)
    checkouts = sorted([*shared, *clones], key=lambda checkout: checkout.name.lower())
    if differing := [checkout.name for checkout in checkouts if not checkout.as_pinned]:
        progress.note(f"Not as pinned: {', '.join(differing)}. `harness setup` has the details.")
    for checkout in checkouts:
        if checkout.name == MATHLIB:
            toolchain = toolchain.for_mathlib(checkout.folder)
    return Workspace(project, toolchain, tuple(checkouts), layout, offline)


@contextmanager
def open_workspace(project: Project, offline: bool) -> Iterator[Workspace]:
    """Set a project up, and keep other runs out of it until the block ends."""
    try:
        project.state.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CannotRunError(f"Lake builds in {project.root}, which cannot be written.") from error
    with files.exclusive(project.state / "lock"):
        yield _prepare(project, offline)
