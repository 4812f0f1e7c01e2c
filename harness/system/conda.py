"""Installs conda-forge's `lean4` in the user's cache folder."""

import shutil
from pathlib import Path

from harness import files, progress
from harness.errors import CannotRunError

COMPLETE = "harness-complete"


def _prefix(version: str) -> Path:
    return files.cache_folder() / "toolchains" / version


def installed(version: str) -> Path | None:
    prefix = _prefix(version)
    return prefix if (prefix / COMPLETE).exists() else None


def install(version: str) -> None:
    """A conda prefix cannot be moved into place, so a mark says when it is whole."""
    import asyncio

    prefix = _prefix(version)
    with files.exclusive(prefix.with_name(f"{version}.lock")):
        if installed(version):
            return
        shutil.rmtree(prefix, ignore_errors=True)
        try:
            asyncio.run(_install(version, prefix))
        except Exception as error:  # rattler's errors have no common base.
            reason = str(error).strip().partition("\n")[0]
            raise CannotRunError(f"conda-forge could not supply it ({reason}).") from error
        (prefix / COMPLETE).touch()


async def _install(version: str, prefix: Path) -> None:
    import rattler

    progress.step(f"Looking for Lean {version} on conda-forge")
    packages = await rattler.solve(
        ["conda-forge"],
        [f"lean4 =={version.replace('-', '')}"],
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    size = sum(package.size or 0 for package in packages)
    progress.note(f"Installing Lean {version} from conda-forge: {size / 1e6:.0f} MB to download.")
    progress.pause()
    await rattler.install(packages, prefix, show_progress=True)
