"""A mission: a paper's results, and the declarations that state them."""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field, field_validator

from harness import files, names
from harness.errors import UsageError
from harness.frozen import Frozen
from harness.project.blueprint import SOURCE_FOLDER, Blueprint, BlueprintStatement, Place

Kind = Literal["goal", "milestone", "extra", "erratum"]
MAX_MISSION_BYTES = 4 * 2**20
Id = Annotated[str, Field(pattern=r"^\w[\w.-]*$", max_length=100)]
Text = Annotated[str, Field(min_length=1)]


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _lowered(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


Names = Annotated[tuple[Text, ...], BeforeValidator(_listed)]


class Typed(Frozen):
    """A table that people type: a misspelt key is an error, stray spaces are not."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)


class Item(Typed):
    id: Id
    kind: Annotated[Kind, BeforeValidator(_lowered)]
    title: str = ""
    declarations: Names
    """Each is a full name, or `name (in Module)`. With none, the item is only planned."""
    uses: Names = ()
    """The items that its proof is planned to use. In a `Mission`, each is mission/item."""
    holes: Names = ()
    """The definitions under its statement that may be given a value, while they are a sorry."""
    waive: Text | None = None
    """Why the numeric check need not pass on this item."""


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


class BlueprintItem(Item):
    """A labelled statement of a blueprint. Its id is its label."""

    id: str
    is_definition: bool
    place: Place
    name_places: dict[str, Place]
    """Where each of its declarations is named."""
    proof_marked_done: Place | None


class Mission(Frozen):
    id: str
    title: str
    source: str
    items: tuple[Item, ...]
    folder: Path
    chapter_file: Path | None = None
    """For a chapter of a blueprint, the LaTeX file in which it opens."""

    @property
    def blueprint(self) -> bool:
        return self.chapter_file is not None

    @property
    def file(self) -> Path:
        return self.chapter_file or self.folder / "mission.toml"


def chapters_as_missions(root: Path, blueprint: Blueprint) -> tuple[Mission, ...]:
    """A theorem is a goal, and every other statement a milestone."""
    ids = {s.label: f"{c.id}/{s.label}" for c in blueprint.chapters for s in c.statements}

    def item(statement: BlueprintStatement) -> BlueprintItem:
        places = {named.name: named.place for named in statement.lean_names}
        environment = statement.environment.lower()
        return BlueprintItem(
            id=statement.label,
            kind="goal" if environment.startswith(("theorem", "thm")) else "milestone",
            title=statement.title,
            declarations=tuple(places),
            uses=tuple(ids[label] for label in statement.uses),
            is_definition=environment.startswith("def"),
            place=statement.place,
            name_places=places,
            proof_marked_done=statement.proof_marked_done,
        )

    return tuple(
        Mission(
            id=chapter.id,
            title=chapter.title,
            source="",
            items=tuple(map(item, chapter.statements)),
            folder=(root / SOURCE_FOLDER).parent,
            chapter_file=root / chapter.place.file,
        )
        for chapter in blueprint.chapters
    )


def default_id(folder: str) -> str:
    """`SqrtLasso` gives `sqrt-lasso`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|\W+", "-", folder).strip("-").lower() or "mission"


def read_mission(path: Path) -> Mission:
    typed = files.parse(MissionFile, files.read_text(path, MAX_MISSION_BYTES), path, tomllib.loads)
    mission = typed.id or default_id(path.parent.name)
    items = []
    for item in typed.items:
        uses = (used if "/" in used else f"{mission}/{used}" for used in item.uses)
        items.append(item.model_copy(update={"uses": tuple(dict.fromkeys(uses))}))
    return Mission(
        id=mission, title=typed.title, source=typed.source, items=tuple(items), folder=path.parent
    )


def require_known_uses(missions: Sequence[Mission]) -> None:
    """Refuse an item that plans to use itself, or an item that does not exist."""
    known = {f"{mission.id}/{item.id}" for mission in missions for item in mission.items}
    for mission in missions:
        for item in mission.items:
            for used in item.uses:
                if used == f"{mission.id}/{item.id}":
                    raise UsageError(f"{mission.file}: {item.id} uses itself.")
                if used not in known:
                    fault = f"{item.id} uses {used}, which is no item."
                    raise UsageError(f"{mission.file}: {fault}{names.suggestion(used, known)}")
