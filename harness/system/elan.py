"""Asks elan for a toolchain, and lets it download one only when that is wanted.

Since elan 4.0, `elan run` installs a toolchain that is missing. So it is used only for a toolchain
that `elan toolchain list` has shown, or that has just been installed.
"""

import os
import re

from harness import progress
from harness.system import process

OFFICIAL_ORIGIN = "leanprover/lean4"
DOWNLOAD_PROGRESS = re.compile(r"\S+ \S+ / \S+ \S+ \( *(\d+) %\)")


def _spellings(pin: str) -> list[str]:
    """The names under which elan may list a pin, in the order in which it looks for them."""
    origin, _, release = pin.rpartition(":")
    origin = origin or OFFICIAL_ORIGIN
    if release.startswith("nightly") and not origin.endswith("-nightly"):
        origin += "-nightly"
    tag = f"v{release}" if release[:1].isdigit() else release
    return [release, f"{origin}:{tag}", pin]


def installed_name(elan: str, pin: str) -> str | None:
    """The name of the pinned toolchain, if elan has it. This downloads nothing."""
    listing = process.run([elan, "toolchain", "list"]).require("elan could not list toolchains.")
    listed = {line.split()[0] for line in listing.splitlines() if line.strip()}
    return next((name for name in _spellings(pin) if name in listed), None)


def _show_progress(line: str) -> None:
    if download := DOWNLOAD_PROGRESS.search(line):
        progress.step(f"Downloading Lean: {download[0]}", int(download[1]), 100)
    elif line.strip():
        progress.step(line.strip())


def install(elan: str, pin: str) -> bool:
    """Have elan download a toolchain, and say whether it now has it."""
    progress.note(f"Asking elan for {pin}: about 0.6 GB to download, and 3 GB on disk.")
    # elan reports the progress of a download only to a terminal of a kind that it knows.
    done = process.follow_on_terminal(
        [elan, "toolchain", "install", pin], _show_progress, env=os.environ | {"TERM": "vt100"}
    )
    # A channel such as `stable` is never listed, and may stand for a release that is there.
    if done.code and "already installed" not in done.out:
        errors = [line for line in done.out.splitlines() if re.search("error:|caused by:", line)]
        progress.note(f"elan could not install it: {' '.join(errors) or done.complaint}")
        return False
    return True
