"""What a git commit had agreed on: its lock, and its pins."""

from collections.abc import Callable
from dataclasses import dataclass

from harness import files
from harness.errors import UsageError
from harness.lock.changes import Change
from harness.lock.file import StoredLock, parse_lock
from harness.project.root import LOCK_FILE, Project
from harness.system import process
from harness.system.packages import Entry, Manifest

MANIFEST_FILE = "lake-manifest.json"


@dataclass(frozen=True)
class Commit:
    ref: str
    """What the user called it."""
    lock: StoredLock | None
    pins: dict[str, str]


def _pin(entry: Entry) -> str:
    folder = (entry.model_extra or {}).get("dir")
    return f"{entry.rev} of {entry.url}" if entry.type == "git" else f"the folder {folder}"


def _pins(read: Callable[[str], str | None], origin: str) -> dict[str, str]:
    """What fixes Lean and each package, from files that `read` gives by name."""
    manifest = files.parse(Manifest, read(MANIFEST_FILE) or "{}", origin)
    lean = (read("lean-toolchain") or "").strip()
    found = {entry.plain_name: _pin(entry) for entry in manifest.packages}
    return found | ({"Lean": lean} if lean else {})


def read_commit(project: Project, ref: str, option: str) -> Commit:
    """`option` is where on the command line `ref` came from."""
    command = ["git", "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}"]
    commit = process.run(command, cwd=project.root)
    if commit.code:
        raise UsageError(f"{option} {ref} is not a commit of this git repository. Fetch it first.")

    def read(name: str) -> str | None:
        shown = process.run(["git", "show", f"{commit.out.strip()}:./{name}"], cwd=project.root)
        return None if shown.code else shown.out.removeprefix("\ufeff")

    text = read(LOCK_FILE)
    lock = None if text is None else parse_lock(text, f"{LOCK_FILE} at {ref}")
    return Commit(ref, lock, _pins(read, f"{MANIFEST_FILE} at {ref}"))


def moved_pins(project: Project, commit: Commit) -> list[Change]:
    def read(name: str) -> str | None:
        path = project.root / name
        return files.read_text(path) if path.is_file() else None

    was, now = commit.pins, _pins(read, MANIFEST_FILE)
    found = []
    for name in was | now:
        before, after = was.get(name, "not used"), now.get(name, "not used")
        if before != after:
            message = f"{name} was {before}, and is now {after}."
            found.append(Change(kind="pin", id=name, message=message))
    return found
