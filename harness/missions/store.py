"""Writes results with a digest, and gives them back only while they match the sources."""

import json
import re
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from harness import files, names
from harness.errors import CannotRunError, UsageError
from harness.missions.record import FORMAT, Coverage, MissionRecord
from harness.project.mission import Mission
from harness.project.root import CONFIGURATION, RECORD_FILE, Project

# Every format opens in this way. Git may have put a conflict, with a second digest, in between.
OUR_OPENING = re.compile(rb'"digest":\s*"\w*",[^{}\[\]]*?"format":\s*\d+,[^{}\[\]]*?"id":')
LEVELS_LAID_OUT = 5


def record_file(mission: Mission) -> Path:
    if mission.blueprint:
        return mission.folder / "records" / f"{mission.id}.json"
    return mission.folder / RECORD_FILE


def last_build_file(project: Project, mission: Mission | None) -> Path:
    """Where this checkout keeps a mission's results or, if there are no missions, the project's."""
    return project.state / (f"missions/{mission.id}.json" if mission else "project.json")


def is_ours(path: Path) -> bool:
    """Whether the harness wrote a file as a record, of any format, and whatever befell it since."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return bool(OUR_OPENING.search(file.read(4096))) or _unsealed(path) is not None


def require_ours_or_free(path: Path) -> None:
    """Refuse a place for a record where writing one would destroy something."""
    is_free = not path.exists() or (path.is_file() and not path.stat().st_size)
    if not is_free and not is_ours(path):
        raise UsageError(
            f"{path} is where a record belongs, but the harness did not write it, and will not "
            "overwrite it. Move or rename it."
        )


def _laid_out(value: object, level: int = 0) -> str:
    """JSON with a value to a line, down to the level of an index's entries."""
    if level == LEVELS_LAID_OUT or not value or not isinstance(value, dict | list):
        return to_json(value).decode()
    if isinstance(value, dict):
        parts = [f"{to_json(key).decode()}: {_laid_out(v, level + 1)}" for key, v in value.items()]
    else:
        parts = [_laid_out(element, level + 1) for element in value]
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    margin = "\n" + " " * level
    return f"{opening}{margin} " + f",{margin} ".join(parts) + f"{margin}{closing}"


def write(path: Path, record: MissionRecord) -> None:
    fields = record.model_dump(mode="json", exclude_defaults=True, exclude={"terms"})
    contents = {"format": FORMAT, **fields}
    sealed = {"digest": files.digest({**contents, "terms": record.terms}), **contents}
    # The terms are for machines, and would take thousands of lines.
    terms = json.dumps(record.terms, ensure_ascii=False, separators=(",", ":"))
    head = _laid_out(sealed).removesuffix("\n}")
    files.write_text(path, f'{head},\n "terms": {terms}\n}}\n')


def _unsealed(path: Path) -> dict[str, Any] | None:
    """The contents of a file, if they have a format and match their digest."""
    try:
        contents: dict[str, Any] = dict(json.loads(files.read_text(path)))
    except (OSError, TypeError, ValueError, RecursionError, UsageError):
        return None
    is_whole = contents.pop("digest", None) == files.digest(contents)
    return contents if is_whole and isinstance(contents.get("format"), int) else None


def read(path: Path) -> MissionRecord | None:
    """The record in a file, unless it is absent, damaged, edited or of an older format."""
    contents = _unsealed(path)
    if not contents or contents["format"] < FORMAT:
        return None
    if contents["format"] > FORMAT:
        raise CannotRunError(f"{path} has format {contents['format']}. Upgrade the harness.")
    try:
        return MissionRecord.model_validate(contents)
    except ValueError:
        return None


def changed_files(project: Project, coverage: Coverage, present: list[str]) -> list[str]:
    """The covered files that have been edited or removed, and those `present` that are new."""
    now = project.digests([*coverage.inputs, *present])
    return [path for path, digest in now.items() if digest != coverage.inputs.get(path, "")]


def changed_inputs(project: Project, mission: Mission, record: MissionRecord) -> list[str]:
    """The files that have been edited, added or removed since the record was made."""
    return changed_files(project, record.covers, [*CONFIGURATION, *project.mission_files(mission)])


def current(project: Project, mission: Mission, path: Path) -> MissionRecord | None:
    """The record in a file, if it is whole and matches the sources."""
    record = read(path)
    fits = record and record.id == mission.id and not changed_inputs(project, mission, record)
    return record if fits else None


def why_stale(project: Project, mission: Mission) -> str:
    """Why a mission's record is not current."""
    path = record_file(mission)
    if not is_ours(path):
        return "it has no record"
    if (contents := _unsealed(path)) and contents["format"] < FORMAT:
        return "an older harness wrote its record"
    record = read(path)
    if not record or record.id != mission.id:
        return "its record is damaged, or was edited"
    return f"{names.some(changed_inputs(project, mission, record), 3)} changed"
