"""A toolchain is refused if the audit misses a planted fault with it."""

import pytest

from harness.audit import self_test

CLEAN = {"Demo.lean": "theorem t : 1 = 1 := rfl\n"}


def test_a_toolchain_is_tested_only_once(project, monkeypatch):
    demo = project(CLEAN)
    assert demo.run("gate").code == 0
    monkeypatch.setattr(self_test, "mistakes_with", lambda _: pytest.fail("It was tested again"))
    assert demo.run("gate").code == 0


def test_an_audit_that_misses_the_faults_gives_no_verdict(project, monkeypatch):
    """To the self-test, a source with no faults looks like an audit that is blind to them."""
    names = ("unfinished", "inherits", "believed", "unchecked")
    source = "".join(f"theorem {name} : True := trivial\n" for name in names)
    monkeypatch.setattr(self_test, "SOURCE", source + "theorem clean : True := sorry\n")
    demo = project(CLEAN)
    for _ in range(2):
        ran = demo.json("gate")
        assert ran.code == 3
        assert ran.json["error"].count("was reported as one that is proved") == 4
        assert "is proved was reported as one that contains a sorry" in ran.json["error"]


def test_a_toolchain_that_cannot_build_the_test_is_refused(project, monkeypatch):
    monkeypatch.setattr(self_test, "SOURCE", "theorem clean : removedInThisVersion := trivial\n")
    ran = project(CLEAN).run("lock")
    assert ran.code == 3
    assert "own project does not build" in ran.err
