"""Writes results with a digest, and gives them back only while they match the sources."""

import json
from pathlib import Path
from typing import Any

from harness import files
from harness.errors import CannotRunError, UsageError
from harness.missions.record import FORMAT, Record
from harness.project.mission import Mission
from harness.project.root import CONFIGURATION, Project


def record_file(mission: Mission) -> Path:
    return mission.folder / "record.json"


def last_build_file(project: Project, mission: Mission) -> Path:
    return project.state / "missions" / f"{mission.id}.json"


def write(path: Path, record: Record) -> None:
    contents = record.model_dump(mode="json")
    sealed = {"digest": files.digest(contents), **contents}
    # The terms are for machines, and would take thousands of lines.
    terms = json.dumps(sealed.pop("terms"), ensure_ascii=False, separators=(",", ":"))
    head = files.json_text(sealed).removesuffix("\n}\n")
    files.write_text(path, f'{head},\n "terms": {terms}\n}}\n')


def read(path: Path) -> Record | None:
    """The record in a file, unless it is absent, damaged or edited."""
    try:
        contents: dict[str, Any] = dict(json.loads(files.read_text(path)))
        if contents.pop("digest", None) != files.digest(contents):
            return None
        if contents["format"] != FORMAT:
            raise CannotRunError(f"{path} has format {contents['format']}. Upgrade the harness.")
        return Record.model_validate(contents)
    except (FileNotFoundError, KeyError, TypeError, ValueError, RecursionError, UsageError):
        return None


def changed_inputs(project: Project, mission: Mission, record: Record) -> list[str]:
    """The files that have been edited, added or removed since the record was made."""
    inputs = record.covers.inputs
    now = project.digests([*inputs, *CONFIGURATION, *project.mission_files(mission)])
    return [path for path, digest in now.items() if digest != inputs.get(path, "")]


def current(project: Project, mission: Mission, path: Path) -> Record | None:
    """The record in a file, if it is whole and matches the sources."""
    record = read(path)
    fits = record and record.id == mission.id and not changed_inputs(project, mission, record)
    return record if fits else None
