"""A Lake project on disk."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from harness import files, names
from harness.errors import UsageError
from harness.project.blueprint import Blueprint, read_blueprint
from harness.project.mission import Mission, chapters_as_missions, read_mission, require_known_uses
from harness.project.settings import SETTINGS_FILE, Settings, read_settings

LAKEFILES = ("lakefile.lean", "lakefile.toml")
CONFIGURATION = (*LAKEFILES, "lean-toolchain", "lake-manifest.json", SETTINGS_FILE)
LOCK_FILE = "harness.lock"
RECORD_FILE = "record.json"
FOREIGN_MARKS = frozenset({*LAKEFILES, "pyvenv.cfg"})


def listing_digest(folder: Path) -> str:
    """A hash of the names of the files below a folder, but for hidden ones and our own."""
    found = []
    for parent, folders, entries in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "."]
        kept = (name for name in entries if name[0] != "." and name not in (LOCK_FILE, RECORD_FILE))
        found += [os.path.relpath(f"{parent}/{name}", folder) for name in kept]
    return files.digest(sorted(found))


@dataclass(frozen=True)
class Project:
    """Each file is hashed once, so make a new `Project` to see later edits."""

    root: Path
    _digests: dict[str, str] = field(default_factory=dict, compare=False, repr=False)

    @property
    def state(self) -> Path:
        """Where this checkout's results and caches are kept."""
        return self.root / ".lake" / "harness"

    def relative(self, path: Path) -> str:
        return os.path.relpath(path, self.root)

    def digests(self, paths: Iterable[str]) -> dict[str, str]:
        """The hash of each file, by its path from the root, in order.

        A path that ends in a slash is a folder, and its hash covers the names of its files.
        """
        wanted = sorted(set(paths))
        for path in wanted:
            if path not in self._digests:
                digest = listing_digest if path.endswith("/") else files.file_digest
                self._digests[path] = digest(self.root / path)
        return {path: self._digests[path] for path in wanted}

    def walk(self, folder: Path, suffix: str) -> Iterator[Path]:
        """Files below `folder`, outside hidden folders, environments and other Lake projects."""
        for parent, folders, entries in os.walk(folder):
            if parent != str(self.root) and not FOREIGN_MARKS.isdisjoint(entries):
                folders.clear()
                continue
            folders[:] = sorted(f for f in folders if f[0] != "." and f != "node_modules")
            yield from (Path(parent, e) for e in entries if e.endswith(suffix) and e[0] != ".")

    def mission_files(self, mission: Mission) -> list[str]:
        """A mission's own files: mission.toml, and the Lean files in and beside its folder.

        Those of a blueprint's chapter are all the blueprint's, since any may bear on it.
        """
        if mission.blueprint and self.blueprint:
            return list(self.blueprint.files)
        beside = [] if mission.folder == self.root else [Path(f"{mission.folder}.lean")]
        found = [mission.file, *beside, *self.walk(mission.folder, ".lean")]
        return [self.relative(path) for path in found]

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self.root)

    @cached_property
    def blueprint(self) -> Blueprint | None:
        """The project's blueprint. A project with a mission.toml is not read for one."""
        return None if self._listed_missions else read_blueprint(self.root)

    @cached_property
    def missions(self) -> tuple[Mission, ...]:
        if self.blueprint:
            return chapters_as_missions(self.root, self.blueprint)
        return self._listed_missions

    @property
    def named_declarations(self) -> list[str]:
        """Every name that a mission or the blueprint gives a Lean declaration."""
        found = [name for m in self.missions for item in m.items for name in item.declarations]
        others = self.blueprint.other_lean_names if self.blueprint else ()
        return found + [named.name for named in others]

    @cached_property
    def _listed_missions(self) -> tuple[Mission, ...]:
        found: dict[str, Mission] = {}
        for path in self.walk(self.root, "mission.toml"):
            if path.name != "mission.toml":
                continue
            mission = read_mission(path)
            if (other := found.setdefault(mission.id, mission)) is not mission:
                raise UsageError(f"{other.file} and {path} both have the id {mission.id!r}.")
        require_known_uses(list(found.values()))
        return tuple(found.values())

    def select(self, wanted: Sequence[str]) -> tuple[Mission, ...]:
        """The missions with these ids, or all of them."""
        known = [mission.id for mission in self.missions]
        for name in wanted:
            if name not in known:
                others = (
                    f"The missions are {names.some(known, 12)}." if known else "There are none."
                )
                hint = names.suggestion(name.lower(), known) or f" {others}"
                raise UsageError(f"There is no mission {name!r}.{hint}")
        return tuple(m for m in self.missions if not wanted or m.id in wanted)


def find_project(folder: Path | None) -> Project:
    """The project in `folder`, or else the nearest one at or above the working folder."""
    start = (folder or Path.cwd()).resolve()
    for candidate in [start] if folder else [start, *start.parents]:
        if any((candidate / name).is_file() for name in LAKEFILES):
            return Project(candidate)
    where = f"in {start}" if folder else f"in or above {start}"
    raise UsageError(f"There is no lakefile {where}. Name a Lake project with --project.")
