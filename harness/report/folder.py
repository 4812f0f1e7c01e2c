"""Writes the site among other people's files, and touches none of them.

Each file ends with a seal: the digest of its place in the site and of its text. So a file that
someone else wrote, edited or copied is told apart without keeping a list.
"""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from harness import files, names
from harness.errors import UsageError
from harness.report.links import FOLDERS


def _sealed(place: str, text: str) -> str:
    seal = f"Written by harness report: {files.digest([place, text])}"
    return f"{text}\n/* {seal} */\n" if place.endswith(".css") else f"{text}\n<!-- {seal} -->\n"


def _is_ours(out: Path, place: str) -> bool:
    path = out / place
    if path.is_symlink() or not path.is_file():
        return False
    whole = path.read_bytes().decode(errors="replace")
    return whole == _sealed(place, whole.removesuffix("\n").rpartition("\n")[0])


def _obstacles(out: Path, place: str) -> Iterator[Path]:
    path = out / place
    if os.path.lexists(path) and not _is_ours(out, place):
        yield path
    yield from (above for above in path.parents if os.path.lexists(above) and not above.is_dir())


def _remove(out: Path, place: str) -> None:
    """Remove a page, and the folders that it leaves empty."""
    (out / place).unlink()
    for folder in (out / place).parents:
        if folder == out or folder.is_symlink() or next(folder.iterdir(), None):
            return
        folder.rmdir()


def write_site(out: Path, pages: Mapping[str, str]) -> None:
    """Write all of `pages` or none, and remove the pages that an earlier run left over."""
    if obstacles := sorted({str(path) for place in pages for path in _obstacles(out, place)}):
        raise UsageError(
            f"The site would replace what the harness did not write: {names.some(obstacles)}. "
            "Move that away, or name another folder with --out."
        )
    for place, text in pages.items():
        files.write_text(out / place, _sealed(place, text))
    for path in [path for folder in FOLDERS for path in (out / folder).rglob("*.html")]:
        place = path.relative_to(out).as_posix()
        if place not in pages and _is_ours(out, place):
            _remove(out, place)
