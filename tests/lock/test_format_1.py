"""A lock in format 1 keeps its force. Release 0.1.0 wrote the lock and the record in format_1/."""

import json
from pathlib import Path

import pytest

FIXTURE = Path(__file__).parent / "format_1"


@pytest.fixture
def old(project):
    paths = (
        path for path in FIXTURE.rglob("*") if path.is_file() and path.name != "lean-toolchain"
    )
    return project({str(path.relative_to(FIXTURE)): path.read_bytes() for path in paths})


def test_it_passes_and_is_rewritten_unasked(old):
    base = old.commit()
    [mission] = old.json("status").json["missions"]
    assert (mission["evidence"], mission["reason"]) == (
        "stale",
        "an older harness wrote its record",
    )
    assert old.run("gate", "--recorded").code == 1
    assert old.run("gate").code == 0
    items = old.json("status").json["missions"][0]["items"]
    assert [item["state"] for item in items] == ["proved", "sorry", "assumed"]
    assert old.run("lock", "--check").code == 1
    assert old.run("lock").code == 0
    assert json.loads((old.root / "harness.lock").read_text())["format"] == 2
    ran = old.json("gate", "--base", base, "--against", base)
    assert (ran.code, ran.json["changes"]) == (0, [])
    assert old.run("gate", "--recorded", "--base", base).code == 2


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        ("n + n", "n + n + 2", "+ n + n + 2"),
        (": 0 < 5", ": (0 : Int) < 5", "literal prints the same"),
    ],
)
def test_it_catches_a_change(old, before, after, said):
    old.edit("Demo/Main.lean", before, after)
    ran = old.run("gate")
    assert (ran.code, said in ran.said) == (1, True)
    assert old.run("lock").code == 1
