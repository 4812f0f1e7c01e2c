"""harness.toml: what a project tells the harness. It is optional."""

import tomllib
from pathlib import Path

from pydantic import field_validator

from harness import files, names
from harness.project.mission import MAX_MISSION_BYTES, Names, Typed

SETTINGS_FILE = "harness.toml"


class Settings(Typed):
    exclude: Names = ()
    """The modules at or below these names are left out, unless another module imports them."""

    @field_validator("exclude")
    @classmethod
    def _module_names(cls, prefixes: tuple[str, ...]) -> tuple[str, ...]:
        for prefix in prefixes:
            if "/" in prefix or "*" in prefix or prefix.endswith(".lean"):
                raise ValueError(f"{prefix!r} is no module name, as MyProject.Drafts is")
        return tuple(sorted({names.respelt(prefix) for prefix in prefixes}))

    def excludes(self, module: str) -> bool:
        return any(names.is_under(module, prefix) for prefix in self.exclude)


def read_settings(root: Path) -> Settings:
    path = root / SETTINGS_FILE
    if not path.is_file():
        return Settings()
    return files.parse(Settings, files.read_text(path, MAX_MISSION_BYTES), path, tomllib.loads)
