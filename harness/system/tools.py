"""Compiles the harness's Lean programs with a project's toolchain, once, in the user's cache."""

import re
import tempfile
from functools import cache
from pathlib import Path

from harness import files, progress
from harness.system import process
from harness.system.toolchain import SUPPORTED_LEAN, Toolchain

SOURCES = Path(__file__).parent.parent / "lean"
HOT = {"Audit"}  # The others spend their time in Lean's own code, and compile faster unoptimized.
IMPORT = re.compile(r"^import (\S+)$", re.MULTILINE)


@cache
def _sources(module: str) -> tuple[Path, ...]:
    """The files of a module and of its imports, each after those that it imports."""
    path = Path(*module.split(".")).with_suffix(".lean")
    if not (SOURCES / path).is_file():
        return ()
    imports = IMPORT.findall(files.read_text(SOURCES / path))
    return (*dict.fromkeys(file for name in imports for file in _sources(name)), path)


def source_digests(name: str) -> list[str]:
    """The hash of each of a tool's source files."""
    return [files.file_digest(SOURCES / path) for path in _sources(name)]


def identity(name: str, toolchain: Toolchain) -> str:
    """Changes with the tool's source and with the toolchain."""
    return files.digest([source_digests(name), toolchain.banner, str(toolchain.prefix)])[:16]


def executable(name: str, toolchain: Toolchain) -> Path:
    target = files.cache_folder() / "tools" / f"{name}-{identity(name, toolchain)}"
    if not target.exists():
        with files.exclusive(target.with_name(f"{name}.lock")):
            if not target.exists():
                progress.step(f"Compiling the {name} tool for Lean {toolchain.version}, once")
                with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
                    _compile(name, toolchain, Path(scratch)).replace(target)
    return target


def _compile(name: str, toolchain: Toolchain, scratch: Path) -> Path:
    failure = (
        f"The harness's {name} tool does not build with Lean {toolchain.version}. "
        f"The supported version is {SUPPORTED_LEAN}, with a C compiler that `leanc` can find."
    )
    env = toolchain.environment() | {"LEAN_PATH": str(scratch)}
    lean, leanc = toolchain.program("lean"), toolchain.program("leanc")
    units = [scratch / source.with_suffix(".c") for source in _sources(name)]
    for source, unit in zip(_sources(name), units, strict=True):
        unit.parent.mkdir(parents=True, exist_ok=True)
        command: process.Command = [lean, source, "-o", unit.with_suffix(".olean"), "-c", unit]
        process.run(command, cwd=SOURCES, env=env).require(failure)
    level = "-O2" if name in HOT else "-O0"
    steps: list[process.Command] = [
        [leanc, level, "-DNDEBUG", "-c", unit, "-o", f"{unit}.o"] for unit in units
    ]
    for done in process.run_together(steps, env=env):
        done.require(failure)
    # Linking to Lean's shared libraries is quick, and lets interpreted code find their symbols.
    libraries = toolchain.prefix / "lib" / "lean"
    link = [
        "-leanshared",
        "-lleanshared",
        "-lLake_shared",  # Layout needs it, and leanc adds it by itself only on Linux.
        "-rdynamic",
        "-Xlinker",
        "-rpath",
        "-Xlinker",
        str(libraries),
    ]
    objects = [f"{unit}.o" for unit in units]
    process.run([leanc, *objects, *link, "-o", scratch / "tool"], env=env).require(failure)
    return scratch / "tool"
