"""A project with its toolchain and dependencies in place."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from harness import files, names, progress
from harness.errors import CannotRunError
from harness.project.root import CONFIGURATION, Project, listing_digest
from harness.system import mathlib_cache, packages, process, tools
from harness.system.layout import Layout, Module, Package, source_files
from harness.system.packages import MATHLIB, Checkout
from harness.system.toolchain import Toolchain, find_toolchain

Part = TypeVar("Part")
Reply = TypeVar("Reply")

CRASH_HINT = "Memory may have run out, or a compiled file is damaged, which `lake clean` mends."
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
    _listed: dict[str, dict[str, str]] = field(default_factory=dict, compare=False, repr=False)

    @cached_property
    def environment(self) -> dict[str, str]:
        search = os.pathsep.join(str(package.products) for package in self.layout.packages)
        return _environment(self.toolchain, self.offline) | {"LEAN_PATH": search}

    @cached_property
    def prebuilt(self) -> tuple[Package, ...]:
        """The packages that are never compiled whole: shared ones, Mathlib and its dependencies.

        A fork of Mathlib is among them if it has Mathlib's program for fetching a build.
        """
        wanted = {checkout.name for checkout in self.checkouts if checkout.shared}
        wanted |= {package.name for package in self.trusted_packages}
        for package in self.layout.packages:
            has_cache = any(span.executable and span.name[0] == "Cache" for span in package.spans)
            if package.name == MATHLIB and has_cache:
                manifest = packages.read_manifest(package.folder / "lake-manifest.json")
                wanted |= {MATHLIB, *(entry.plain_name for entry in manifest.packages)}
        return tuple(package for package in self.layout.packages if package.name in wanted)

    @cached_property
    def trusted_packages(self) -> tuple[Package, ...]:
        """Mathlib and its own dependencies. All other packages are replayed in the kernel."""
        folders = {c.name: c.folder.resolve() for c in packages.trusted_checkouts(self.checkouts)}
        return tuple(
            package
            for package in self.layout.packages[1:]
            if package.name in folders
            and package.folder.resolve().is_relative_to(folders[package.name])
        )

    @cached_property
    def local_packages(self) -> tuple[Package, ...]:
        """The project's package and its path dependencies: those that no commit fixes."""
        root, *others = self.layout.packages
        pinned = {checkout.name for checkout in self.checkouts}
        return (root, *(package for package in others if package.name not in pinned))

    def _source_files(self, package: Package) -> dict[str, str]:
        """The file of each of a package's modules, by the module's stem."""
        if package.name not in self._listed:
            is_root = package.name == self.layout.packages[0].name
            found: dict[str, str] = {}
            for stem, file in source_files(package, executables=is_root):
                if found.setdefault(stem, file) != file and is_root:
                    self._refuse_twins(names.module_name(stem.split("/")), found[stem], file)
            self._listed[package.name] = found
        return self._listed[package.name]

    def _refuse_twins(self, module: str, first: str, second: str) -> None:
        if not self.project.settings.excludes(module):
            raise CannotRunError(
                f"{first} and {second} are both the module {module}, "
                "and Lake can build only one of them. Rename one."
            )

    def _modules_in(self, chosen: Sequence[Package]) -> dict[str, Module]:
        """If two packages have a module, Lake takes the first's, and insists that they agree."""
        modules = (
            Module(tuple(stem.split("/")), Path(file), package)
            for package in reversed(chosen)
            for stem, file in self._source_files(package).items()
        )
        return {module.name: module for module in modules}

    @cached_property
    def package_modules(self) -> dict[str, Module]:
        """The modules of the project's package, those that harness.toml excludes among them."""
        return self._modules_in(self.layout.packages[:1])

    @cached_property
    def own_modules(self) -> dict[str, Module]:
        """The modules of the project's package, less those that harness.toml excludes."""
        excludes = self.project.settings.excludes
        return {name: m for name, m in self.package_modules.items() if not excludes(name)}

    @cached_property
    def local_modules(self) -> dict[str, Module]:
        """The modules of the project's package and of its path dependencies."""
        return self._modules_in(self.local_packages[1:]) | self.package_modules

    @cached_property
    def untrusted_modules(self) -> dict[str, Module]:
        """The modules of every package that is not taken on trust."""
        known = {package.name for package in (*self.trusted_packages, *self.local_packages)}
        others = [package for package in self.layout.packages if package.name not in known]
        return self._modules_in(others) | self.local_modules

    @cached_property
    def all_modules(self) -> dict[str, Module]:
        return self._modules_in(self.trusted_packages) | self.untrusted_modules

    @cached_property
    def local_files(self) -> dict[str, str]:
        """The path from the project's root to each local module's file."""
        return {name: self.project.relative(m.file) for name, m in self.local_modules.items()}

    @cached_property
    def configuration(self) -> list[str]:
        """What any module may depend on: the lakefiles, the pins, and the declared inputs."""
        relative = self.project.relative
        found = list(CONFIGURATION)
        for package in self.local_packages:
            found += [relative(path) for path in (package.config, *package.input_files)]
            found += [f"{relative(folder)}/" for folder in package.input_folders]
        return found

    @property
    def kernel(self) -> str:
        """The Lean whose kernel replays proofs, with the commit that it was built from."""
        commit = re.search(r"commit (\w{1,12})", self.toolchain.banner)
        return f"Lean {self.toolchain.version}" + (f" (commit {commit[1]})" if commit else "")

    @property
    def versions(self) -> dict[str, str]:
        return {"lean": self.toolchain.version} | {c.name: c.version for c in self.checkouts}

    def run_tool(
        self,
        name: str,
        request: Mapping[str, object],
        stand_ins: Mapping[Path, Iterable[Module]] | None = None,
    ) -> str:
        """The reply of one of the programs in harness/lean.

        The request gains `sources`, which says where each compiled module is: in its owner's
        build folder or, for `stand_ins`, in the folder that they are listed under.
        """
        folders = [
            {"path": str(folder), "modules": [module.stem for module in modules]}
            for folder, modules in (stand_ins or {}).items()
        ]
        folders += [
            {"path": str(package.products), "modules": list(self._source_files(package))}
            for package in self.layout.packages
        ]
        sysroot = str(self.toolchain.prefix)
        whole = {"sysroot": sysroot, "sources": {"sysroot": sysroot, "folders": folders}, **request}
        done = process.run(
            [tools.executable(name, self.toolchain)],
            cwd=self.project.root,
            env=self.environment,
            stdin=json.dumps(whole, ensure_ascii=False),
        )
        if done.code:
            cause = f" {CRASH_HINT}" if done.code < 0 else ""
            raise ToolError(f"The {name} tool failed.{cause}\n{done.complaint}")
        return _last_line(done.out)


class ToolError(CannotRunError):
    """One of the programs in harness/lean was started, and failed."""


def ask_in_groups(modules: Sequence[Part], ask: Callable[[Sequence[Part]], Reply]) -> list[Reply]:
    """The replies of a tool that imports `modules`: one, if Lean can import them all together.

    Modules clash in many ways, by a name, an option or an attribute, so any failure halves the
    group. The failure of a single module is raised.
    """
    try:
        return [ask(modules)]
    except ToolError:
        if len(modules) < 2:
            raise
    half = len(modules) // 2
    return [*ask_in_groups(modules[:half], ask), *ask_in_groups(modules[half:], ask)]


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
        listings = [listing_digest(folder) for p in layout.packages for folder in p.input_folders]
        return [str(project.root), tools.identity("Layout", toolchain), hashes, listings]

    cache = project.state / "layout"
    if absent:
        cache.unlink(missing_ok=True)
    had_manifest = (project.root / "lake-manifest.json").exists()
    layout = files.cached(cache, Layout, key, lambda: _load(project, toolchain, offline, absent))
    if absent or not had_manifest:
        clones, _ = packages.cloned(project, shared)
    checkouts = sorted([*shared, *clones], key=lambda checkout: checkout.name.lower())
    for checkout in checkouts:
        if checkout.is_mathlib:
            packages.require_as_pinned(checkout)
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


def workspace_without_dependencies(project: Project, toolchain: Toolchain) -> Workspace:
    """A project of the harness's own making, under a toolchain that has been found already."""
    layout = Layout.model_validate_json(_load(project, toolchain, offline=True, absent=[]))
    return Workspace(project, toolchain, (), layout, offline=True)
