"""Downloads Mathlib's build from its cache, in a form that the project's Lean can use.

Lake mixes Lean's commit hash into what it remembers of each build. Mathlib's cache is built by
the official Lean, while conda-forge's Lean reports a hash of its own, so under that Lean the whole
cache would look out of date. `LEAN_GITHASH` tells Lake which hash to use instead.
"""

import os
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from harness import progress
from harness.errors import CannotRunError
from harness.system import process

OFFICIAL_COMMITS = {"4.33.0": "d8b18978322de05a8f3dba51ef03cf5461676c17"}
"""The commit of the official release, for each version of conda-forge's that may use the cache."""
ROUTINE_OUTPUT = re.compile(r"[✔ℹ] \[\d+/\d+\]|Downloaded: |Decompress(ing|ed) \d+|\s*$")
MOST_LINES = 40


def require_programs() -> None:
    """Stop before any download if a program that fetches Mathlib is missing."""
    if missing := [name for name in ("git", "curl") if not shutil.which(name)]:
        raise CannotRunError(
            f"Mathlib has to be downloaded, which needs {' and '.join(missing)} on PATH. "
            "Install what is missing, and run this again."
        )


def require_usable_with_conda(version: str) -> None:
    """Stop before any download if Mathlib's cache would be of no use to conda-forge's Lean."""
    if version not in OFFICIAL_COMMITS and not os.environ.get("LEAN_GITHASH"):
        raise CannotRunError(
            f"conda-forge's Lean {version} cannot use Mathlib's cache, which the official Lean "
            "built, so neither was downloaded. Install elan (https://lean-lang.org/install), or "
            f"set LEAN_GITHASH to the commit of leanprover/lean4's tag v{version}."
        )


def official_commit_for(mathlib: Path, version: str, own_commit: str) -> str | None:
    """The hash that conda-forge's Lean must give Lake, unless it compiled this Mathlib itself.

    Lake names the compiler's commit in the trace that it writes beside each module.
    """
    trace = next((mathlib / ".lake/build/lib/lean").rglob("*.trace"), None)
    if trace and f"commit {own_commit}".encode() in trace.read_bytes():
        return None
    return OFFICIAL_COMMITS.get(version)


def fetch(lake: Path, root: Path, environment: Mapping[str, str]) -> str:
    """Run `lake exe cache get` in a project, and return what it said besides its progress."""
    require_programs()
    progress.note("Fetching Mathlib's build: about 0.5 GB to download, and 7 GB on disk.")
    command: process.Command = [lake, "--no-ansi", "exe", "cache", "get"]
    done = process.follow(command, progress.step, cwd=root, env=environment)
    # The cache gives its reason first, and then several lines of advice.
    said = [line for line in done.out.splitlines() if not ROUTINE_OUTPUT.match(line)]
    explanation = "\n".join(said[-MOST_LINES:])
    if done.code:
        raise CannotRunError(f"Mathlib's cache failed.\n{explanation or done.complaint}")
    return explanation
