"""Keeps results in `.lake/harness/results`, each in a file named by all that it depends on."""

import contextlib
import json
import time
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from harness import files
from harness.project.root import Project

Value = TypeVar("Value", bound=BaseModel)
MOST_ENTRIES = 20_000


class ResultCache:
    """A damaged entry counts as absent, and a folder that cannot be written keeps nothing."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.folder = project.state / "results"
        self.opened = time.time()

    def get(self, key: object, kind: type[Value]) -> Value | None:
        """The value kept under `key`, unless one of its input files has changed since."""
        try:
            entry = json.loads((self.folder / files.digest(key)).read_bytes())
            if self.project.digests(entry["inputs"]) != entry["inputs"]:
                return None
            return kind.model_validate(entry["value"])
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def put(self, key: object, value: BaseModel, inputs: Iterable[Path] = ()) -> None:
        """Keep a value. `inputs` are the files that were found to matter while it was computed."""
        paths = list(inputs)
        with contextlib.suppress(OSError):
            digests = self.project.digests(self.project.relative(path) for path in paths)
            if any(path.exists() and path.stat().st_mtime > self.opened for path in paths):
                return  # The value may come from what the file held before.
            # Python's JSON keeps infinite numbers, which pydantic's would turn into null.
            text = json.dumps({"inputs": digests, "value": value.model_dump()})
            files.write_text(self.folder / files.digest(key), text)

    def trim(self) -> None:
        """Delete the oldest entries, if there are too many."""
        with contextlib.suppress(OSError):
            entries = list(self.folder.iterdir())
            if len(entries) > MOST_ENTRIES:
                for path in sorted(entries, key=lambda path: path.stat().st_mtime)[:-MOST_ENTRIES]:
                    path.unlink()
