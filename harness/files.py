"""Reading, hashing and safely writing files."""

import fcntl
import hashlib
import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from harness import progress
from harness.errors import UsageError

Model = TypeVar("Model", bound=BaseModel)
MAX_DOCUMENT_BYTES = 256 * 2**20
LINE_ENDS_IGNORED = (".lean", ".toml", ".tex", ".py", "lake-manifest.json", "lean-toolchain")


def cache_folder() -> Path:
    """Where toolchains, compiled tools and shared packages are kept for this user."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "harness"


def digest(value: object) -> str:
    """The SHA-256 of a value that JSON can hold."""
    text = json.dumps(value, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def file_digest(path: Path) -> str:
    """The SHA-256 of a file, or nothing if it is absent.

    In sources and settings CRLF reads as LF, as it does to Lean. In data every byte counts.
    """
    if not path.is_file():
        return ""
    data = path.read_bytes()
    if path.name.endswith(LINE_ENDS_IGNORED):
        data = data.replace(b"\r\n", b"\n")
    return hashlib.sha256(data).hexdigest()


def read_text(path: Path, limit: int = MAX_DOCUMENT_BYTES) -> str:
    if path.stat().st_size > limit:
        raise UsageError(f"{path} is larger than the limit of {limit // 2**20} MiB.")
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def parse(
    model: type[Model], text: str, origin: object, loads: Callable[[str], object] = json.loads
) -> Model:
    """Validate a document, and say which field of `origin` is wrong if one is."""
    try:
        return model.model_validate(loads(text))
    except ValidationError as error:
        faults = (f"{_field(e['loc'])}: {e['msg']}" for e in error.errors()[:10])
        raise UsageError(f"{origin}: {'; '.join(faults)}") from error
    except ValueError as error:
        raise UsageError(f"{origin}: {error}{_quote(text, str(error))}") from error
    except RecursionError as error:
        raise UsageError(f"{origin}: nested too deeply.") from error


def _quote(text: str, complaint: str) -> str:
    """The line that a parser complains of, with any invisible character spelt out."""
    place = re.search(r"line (\d+)", complaint)
    lines = text.split("\n")[int(place[1]) - 1 :] if place else []
    return f" in {lines[0][:100]!r}" if lines else ""


def _field(location: tuple[int | str, ...]) -> str:
    parts = (f" #{part + 1}" if isinstance(part, int) else f", {part}" for part in location)
    return "".join(parts).removeprefix(", ") or "the file"


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that no reader ever sees half of it."""
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def json_text(value: object) -> str:
    """JSON as it is kept in a repository: a value to a line, so that differences read well."""
    return to_json(value, indent=1).decode() + "\n"


def cached(
    path: Path, model: type[Model], key: Callable[[Model], object], compute: Callable[[], str]
) -> Model:
    """The value kept in `path` if its key is still the same, else one from `compute`'s JSON."""
    try:
        stored_key, _, text = path.read_bytes().partition(b"\n")
        value = model.model_validate_json(text)
        if digest(key(value)).encode() == stored_key:
            return value
    except (OSError, ValidationError):
        pass
    fresh = compute()
    value = model.model_validate_json(fresh)
    write_text(path, f"{digest(key(value))}\n{fresh}")
    return value


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Wait for other runs. Children inherit the lock, so it outlasts a run that is killed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w") as handle:
        os.set_inheritable(handle.fileno(), True)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            progress.note("Waiting for another run of harness to finish.")
            fcntl.flock(handle, fcntl.LOCK_EX)
        try:
            yield
        finally:
            fcntl.flock(handle, fcntl.LOCK_UN)
