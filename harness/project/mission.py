"""mission.toml: a paper's results, and the declarations that state them."""

import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field, field_validator

from harness import files
from harness.frozen import Frozen

Kind = Literal["goal", "milestone", "extra", "erratum"]
MAX_MISSION_BYTES = 4 * 2**20
Id = Annotated[str, Field(pattern=r"^\w[\w.-]*$", max_length=100)]
Text = Annotated[str, Field(min_length=1)]


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _lowered(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


class Typed(Frozen):
    """A table that people type: a misspelt key is an error, stray spaces are not."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)


class Item(Typed):
    id: Id
    kind: Annotated[Kind, BeforeValidator(_lowered)]
    title: str = ""
    declarations: Annotated[tuple[Text, ...], BeforeValidator(_listed)]
    waive: Text | None = None
    """Why the numeric check need not pass on this item."""

    @field_validator("declarations")
    @classmethod
    def _not_empty(cls, declarations: tuple[str, ...]) -> tuple[str, ...]:
        if not declarations:
            raise ValueError("name at least one declaration")
        return declarations


class MissionFile(Typed):
    id: Id | None = None
    title: Text
    source: str = ""
    items: tuple[Item, ...] = ()

    @field_validator("items")
    @classmethod
    def _distinct(cls, items: tuple[Item, ...]) -> tuple[Item, ...]:
        for name, times in Counter(item.id for item in items).items():
            if times > 1:
                raise ValueError(f"the id {name!r} is used {times} times")
        return items


class Mission(Frozen):
    id: str
    title: str
    source: str
    items: tuple[Item, ...]
    folder: Path

    @property
    def file(self) -> Path:
        return self.folder / "mission.toml"


def default_id(folder: str) -> str:
    """`SqrtLasso` gives `sqrt-lasso`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|\W+", "-", folder).strip("-").lower() or "mission"


def read_mission(path: Path) -> Mission:
    typed = files.parse(MissionFile, files.read_text(path, MAX_MISSION_BYTES), path, tomllib.loads)
    return Mission(
        id=typed.id or default_id(path.parent.name),
        title=typed.title,
        source=typed.source,
        items=typed.items,
        folder=path.parent,
    )
