"""Set-up from nothing, against local stand-ins for elan 4 and for Mathlib with its cache."""

import json
import shutil
import subprocess

import pytest

from harness.commands import display
from harness.system import conda, mathlib_cache

SOURCE = {"Demo.lean": "theorem t : 1 = 1 := rfl\n"}
UPSTREAM = "https://github.com/leanprover-community/mathlib4"

# As in elan 4: `run` installs what is missing, and progress is drawn only on a terminal.
ELAN = """#!/bin/sh
case "$1 $2" in
  "toolchain list")
    if [ -e "$DOWNLOADED" ]; then echo "leanprover/lean4:v4.33.0 (resolved default)"
    else echo "no installed toolchains"; fi ;;
  "toolchain install")
    if [ -n "$FAIL" ]; then printf '\\033[1merror: \\033[mno route\\ninfo: more\\n' >&2; exit 1; fi
    [ -t 1 ] && printf '\\r250.0 MiB / 500.0 MiB ( 50 %%) 9.0 MiB/s ETA: 28 s\\r  \\r\\n'
    : >"$DOWNLOADED" ;;
  run*) : >"$DOWNLOADED"; shift 3; exec "$REAL_LEAN" "$@" ;;
esac
"""

# As in Mathlib: `cache` is an executable of the package, and updating the manifest runs it.
MATHLIB = {
    "lakefile.lean": """\
        import Lake
        open Lake DSL
        package mathlib
        lean_lib Mathlib
        lean_lib Archive
        lean_exe cache where root := `Cache
        post_update _pkg do
          if (← IO.getEnv "MATHLIB_NO_CACHE_ON_UPDATE") != some "1" then
            discard <| env "sh" #["-c", "sh \\"$CACHE_SCRIPT\\""]
        """,
    "Cache.lean": """\
        def main : IO UInt32 := do
          (← IO.Process.spawn {cmd := "sh", args := #["-c", "sh \\"$CACHE_SCRIPT\\""]}).wait
        """,
    "Mathlib.lean": "import Mathlib.Basic\n",
    "Mathlib/Basic.lean": "theorem cached : 1 = 1 := rfl\n",
    "Archive.lean": "import Mathlib.Basic\ntheorem archived : 1 = 1 := cached\n",
}


def programs_on_path(folder, monkeypatch, *names):
    folder.mkdir()
    for name in ("sh", "as", "ld", "cc", "cp", *names):
        if found := shutil.which(name):
            (folder / name).symlink_to(found)
    monkeypatch.setenv("PATH", str(folder))


@pytest.fixture
def no_conda_download(monkeypatch):
    monkeypatch.setattr(conda, "install", lambda version: pytest.fail("Lean was downloaded"))


@pytest.fixture
def downloaded(toolchain, tmp_path, monkeypatch, no_conda_download):
    """Only elan 4 is at hand. The file appears when it downloads the toolchain."""
    programs_on_path(tmp_path / "bin", monkeypatch, "git")
    (tmp_path / "bin/elan").write_text(ELAN)
    (tmp_path / "bin/elan").chmod(0o755)
    monkeypatch.setattr(conda, "installed", lambda version: None)
    monkeypatch.setenv("REAL_LEAN", str(toolchain.program("lean")))
    monkeypatch.setenv("DOWNLOADED", str(tmp_path / "downloaded"))
    return tmp_path / "downloaded"


def test_elan_downloads_only_online_and_shows_its_progress(project, downloaded, monkeypatch):
    demo = project(SOURCE)
    ran = demo.run("setup")
    assert (ran.code, downloaded.exists()) == (3, False)
    assert "which is not installed" in ran.err
    monkeypatch.setattr(display, "MOST_SECONDS_BETWEEN_LINES", -1)
    ran = demo.run_online("setup")
    assert ran.code == 0
    assert ran.err.index("0.6 GB to download") < ran.err.index("[50/100] Downloading Lean")
    assert "from elan" in demo.write({"lean-toolchain": "4.33.0"}).run("setup").out


def test_a_channel_is_not_looked_up_offline(project, downloaded):
    ran = project(SOURCE | {"lean-toolchain": "stable\n"}).run("setup")
    assert (ran.code, downloaded.exists()) == (3, False)
    assert "Name a release" in ran.err


def test_the_reason_why_elan_failed_is_shown(project, downloaded, monkeypatch):
    monkeypatch.setenv("FAIL", "1")
    ran = project(SOURCE | {"lean-toolchain": "nightly-2020-01-01\n"}).run_online("setup")
    assert ran.code == 3
    assert "elan could not install it: error: no route\n" in ran.err


@pytest.fixture
def mathlib_user(project, tmp_path, monkeypatch):
    """A project with no manifest yet, whose Mathlib git finds in a local repository."""
    mathlib = project(MATHLIB, "mathlib")
    commit = mathlib.commit()
    settings = {
        "GIT_ALLOW_PROTOCOL": "file",
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{mathlib.root.as_uri()}.insteadOf",
        "GIT_CONFIG_VALUE_0": UPSTREAM,
        "CACHE_SCRIPT": str(tmp_path / "cache.sh"),
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    require = f'[[require]]\nname = "mathlib"\ngit = "{UPSTREAM}"\nrev = "{commit}"\n'
    lakefile = f'name = "demo"\n{require}[[lean_lib]]\nname = "Demo"\n'
    source = "import Archive\ntheorem t : 1 = 1 := archived\n"
    return project({"lakefile.toml": lakefile, "Demo.lean": source})


def fill_cache(tmp_path, toolchain):
    """Build Mathlib as the official Lean would. As in the real cache, a trace keeps only a hash."""
    mathlib = tmp_path / "mathlib"
    official = {"LEAN_GITHASH": mathlib_cache.OFFICIAL_COMMITS[toolchain.version]}
    command = [toolchain.program("lake"), "build", "Mathlib"]
    subprocess.run(command, cwd=mathlib, env=toolchain.environment() | official, check=True)
    for trace in (mathlib / ".lake/build").rglob("*.trace"):
        contents = json.loads(trace.read_text())
        kept = {key: contents[key] for key in ("schemaVersion", "depHash", "outputs")}
        trace.write_text(json.dumps(kept))
    return f"cp -Rp '{mathlib}/.lake/build' .lake/packages/mathlib/.lake/\n"


def test_mathlib_comes_from_its_cache_and_only_online(mathlib_user, toolchain, tmp_path):
    script, asked = tmp_path / "cache.sh", tmp_path / "asked"
    script.write_text(f": >'{asked}'")
    ran = mathlib_user.run("gate")
    assert (ran.code, asked.exists()) == (3, False)
    assert "Not built: 1 module" in ran.err

    advice = "".join(f"echo 'Advice {n}.'; echo 'Downloaded: {n} file(s)'\n" for n in range(25))
    script.write_text(f"echo 'Dependency Mathlib uses a different lean-toolchain'\n{advice}exit 1")
    ran = mathlib_user.run_online("gate")
    assert ran.code == 3
    assert "uses a different lean-toolchain" in ran.err.partition("cache failed")[2]

    script.write_text("echo 'Warning: some files were not found in the cache.'")
    ran = mathlib_user.run_online("gate")
    assert ran.code == 3
    assert "not found in the cache" in ran.err.partition("Not built")[2]

    script.write_text(fill_cache(tmp_path, toolchain))
    assert mathlib_user.run_online("gate", "--format", "json").states == {"t": "proved"}
    compiled = ".lake/build/lib/lean/Mathlib/Basic.olean"
    ours, theirs = mathlib_user.root / ".lake/packages/mathlib", tmp_path / "mathlib"
    assert (ours / compiled).stat().st_mtime == (theirs / compiled).stat().st_mtime
    assert ("LEAN_GITHASH=d8b1897" in mathlib_user.run("setup").out) == toolchain.is_from_conda


def pinning_mathlib(project, version):
    entry = {"type": "git", "name": "mathlib", "url": UPSTREAM, "rev": "0" * 40}
    manifest = json.dumps({"version": "1.1.0", "packages": [entry]})
    pin = f"leanprover/lean4:v{version}\n"
    return project(SOURCE | {"lake-manifest.json": manifest, "lean-toolchain": pin})


def test_nothing_is_downloaded_without_curl(project, tmp_path, monkeypatch, no_conda_download):
    programs_on_path(tmp_path / "bin", monkeypatch, "git")
    ran = pinning_mathlib(project, "4.30.0").run_online("setup")
    assert ran.code == 3
    assert "needs curl on PATH" in ran.err


def test_a_lean_that_cannot_use_the_cache_is_not_downloaded(
    project, tmp_path, monkeypatch, no_conda_download
):
    programs_on_path(tmp_path / "bin", monkeypatch, "git")
    (tmp_path / "bin/curl").symlink_to(tmp_path / "bin/sh")
    ran = pinning_mathlib(project, "4.30.0").run_online("setup")
    assert ran.code == 3
    assert "Lean 4.30.0 cannot use Mathlib's cache" in ran.err
