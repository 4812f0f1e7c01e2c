"""What the site says."""

import re
import shutil
import subprocess
import sys

import pytest

from harness.system import process

GOAL = {"id": "main", "kind": "goal", "statement": {"doc": "The *bound* $x ≤ y$."}}


def ready(page):
    return {node["href"].removeprefix("#item-") for node in page.having("node", "ready")}


def test_a_locked_project_from_its_records_alone(locked, site, monkeypatch):
    shutil.rmtree(locked.root / ".lake")
    monkeypatch.setattr(process, "_started", lambda *_: pytest.fail("It started a process."))
    pages = site(locked)
    sums, unfinished = pages["missions/sums.html"], pages["missions/open.html"]
    assert unfinished.states == {"hard": "sorry", "easy": "proved", "last": "inherits-sorry"}
    assert ready(unfinished) == {"hard"}
    for words in ("recorded", "The bound.", "bound (n : Nat) : double n ≤ 2 * n", "n + n", "holds"):
        assert words in sums.text
    assert (len(sums.having("arrow")), len(sums.having("plot"))) == (1, 2)
    assert (pages["source/Demo/Sums/Main.lean.html"].path, "L3") in set(sums.links)
    assert "3 / 5" in pages["index.html"].text


def test_a_fresh_build_gives_states_and_asks_for_a_lock(locked, site):
    locked.edit("Demo/Open/Main.lean", "Nat.le_succ n", "sorry")
    assert locked.run("build").code == 0
    pages = site(locked)
    assert pages["missions/open.html"].states["easy"] == "sorry"
    assert "harness lock brings the prose" in pages["missions/open.html"].text
    assert "checked" in pages["missions/sums.html"].text
    assert "The bound." in pages["missions/sums.html"].text


def test_a_stale_mission_is_never_proved(recorded, site):
    demo = recorded({"one": [GOAL]})
    assert site(demo, "--no-check")["missions/one.html"].having("proved")
    demo.edit("Demo/Common.lean", "True", "False")
    pages = site(demo)
    page = pages["missions/one.html"]
    assert page.states == {"main": "unverified"}
    assert not page.having("proved")
    assert "The bound" not in page.text + pages["index.html"].text
    assert "0/1 goals and milestones" in pages["index.html"].text
    for text in (page.text, pages["index.html"].text, demo.run("report").said):
        assert "Stale: Demo/Common.lean changed" in text


def test_goals_and_milestones_are_counted_apart(recorded, site):
    others = [{"id": "x", "kind": "extra"}, {"id": "e", "kind": "erratum", "state": "untrusted"}]
    demo = recorded({"one": [GOAL, {"id": "m", "state": "sorry"}, *others], "empty": []})
    overview = site(demo, "--no-check")["index.html"].text
    assert "1/2 goals and milestones proved, 1/1 extras proved, 0/1 errata disproved" in overview
    assert "It lists no items." in overview


def test_an_erratum_is_disproved_wherever_it_appears(recorded, site):
    pages = site(recorded({"one": [{"id": "slip", "kind": "erratum"}]}), "--no-check")
    for place in ("missions/one.html", "source/Demo/Common.lean.html"):
        assert pages[place].having("disproved")
        assert not pages[place].having("proved")
    mission = pages["missions/one.html"]
    assert mission.having("node", "disproved")
    assert not re.search(r"\bproved|✓", mission.text)
    assert "slip (disproved)" in pages["declarations.html"].text


def test_an_erratum_with_a_gap_is_not_disproved(recorded, site):
    demo = recorded({"one": [{"id": "slip", "kind": "erratum", "state": "sorry"}]})
    page = site(demo, "--no-check")["missions/one.html"]
    assert "The state, sorry, is that of its disproof." in page.text
    assert not page.having("badge", "disproved")


def test_an_item_lists_its_users_in_every_mission(recorded, site):
    user = {"id": "user", "uses": ("base/lemma",)}
    pages = site(recorded({"base": [{"id": "lemma"}], "top": [user]}), "--no-check")
    assert "Used by ✓user (top)" in pages["missions/base.html"].text
    assert "Used by" not in pages["missions/top.html"].text


def test_ready_items_wait_on_no_other_in_any_mission(recorded, site):
    waiting = {"state": "sorry", "uses": ("base/open",), "blockers": ("base/open",)}
    top = [
        {"id": "free", "state": "sorry", "uses": ("base/done",)},
        {"id": "waiting", **waiting},
        {"id": "helped", "state": "inherits-sorry", "blockers": ("some_lemma",)},
        {"id": "cheating", "state": "untrusted"},
    ]
    base = [{"id": "done"}, {"id": "open", "state": "sorry"}]
    page = site(recorded({"base": base, "top": top}), "--no-check")["missions/top.html"]
    assert ready(page) == {"free", "helped", "../missions/base.html#item-open"}
    assert len(page.having("node", "foreign")) == len(page.having("arrow")) == 2


def test_odd_names_and_line_ends_keep_their_links(recorded, site):
    file = "Demo/é/A #1?%20.lean"
    goal = {"id": "λ.1", "statement": {"file": file, "line": 4}}
    demo = recorded({"é": [goal]}, files={file: "\r\n/- a\r\n\f\u2028b -/\r\ndef a := 1".encode()})
    pages = site(demo, "--no-check")
    source = pages[f"source/{file}.html"]
    assert (source.path, "L4") in set(pages["missions/é.html"].links)
    assert "4def a := 1" in source.text


def test_only_the_projects_own_lean_is_published(recorded, site, tmp_path):
    outside = tmp_path / "Private.lean"
    outside.write_text("-- private words")
    inside = tmp_path / "demo/Demo/Common.lean"
    others = ["../Private.lean", "Link.lean", "notes.txt", "Gone.lean", str(inside)]
    others.append("../demo/Demo/Common.lean")
    items = [
        {"id": f"i{n}", "statement": {"file": file, "module": f"M{n}"}}
        for n, file in enumerate(others)
    ]
    demo = recorded({"one": items}, files={"notes.txt": "private words"})
    (demo.root / "Link.lean").symlink_to(outside)
    demo.write({"Scratch.lean": "-- private words"})
    sources = {place for place in site(demo, "--no-check") if place.startswith("source/")}
    assert sources == {"source/Demo/Common.lean.html"}


def test_a_project_with_no_mission_is_shown_by_module(project, site):
    lean = "theorem gap : 1 = 1 := sorry\n/-- It uses the gap. -/\ntheorem user : 1 = 1 := gap\n"
    done = "theorem done : 2 = 2 := rfl\n"
    demo = project({"Demo.lean": f"import Demo.Done\n{lean}", "Demo/Done.lean": done})
    assert "has not been built. Run harness build" in site(demo)["index.html"].text
    demo.run("build")
    pages = site(demo)
    overview = pages["index.html"].text
    assert "Demo 0/2 proved checked gap ○ sorry user ◐ inherits-sorry through gap" in overview
    assert "Demo.Done 1/1 proved" in overview
    assert "It uses the gap." in pages["declarations.html"].text
    assert pages["source/Demo.lean.html"].addresses("gap") == ["#L2"]
    demo.edit("Demo/Done.lean", "rfl", "sorry")
    pages = site(demo)
    assert "Demo/Done.lean changed" in pages["index.html"].text
    assert not pages["index.html"].having("module")
    assert "sorry" in pages["source/Demo/Done.lean.html"].text


def test_a_planned_item_holds_up_what_is_planned_to_use_it(recorded, site):
    items = [
        {"id": "later", "state": "planned"},
        {"id": "done"},
        {"id": "waiting", "state": "sorry", "planned_uses": ("one/later",)},
        {"id": "free", "state": "sorry", "planned_uses": ("one/done",)},
    ]
    page = site(recorded({"one": items}), "--no-check")["missions/one.html"]
    assert ready(page) == {"free"}
    assert page.states["later"] == "planned"
    assert "has not been stated in Lean yet. Planned for ○waiting" in page.text
    assert "Planned to use ·later" in page.text


def test_holes_and_replaced_code_are_shown(recorded, site):
    place = {"name": "answer", "module": "Demo.Common", "file": None, "line": None}
    hole = {"statement": {**place, "text": "", "doc": "", "fingerprint": ""}, "is_open": True}
    goal = {**GOAL, "holes": [hole], "replaced_code": ["f is partial."]}
    text = site(recorded({"one": [goal]}), "--no-check")["missions/one.html"].text
    assert "answer is still to be found" in text
    assert "f is partial. So the code that runs may differ" in text


def test_the_site_grows_no_faster_than_the_project(recorded, site):
    def size(missions):
        def chain(mission):
            steps = [{"id": f"i{n}", "statement": {"name": f"m{mission}.i{n}"}} for n in range(10)]
            return [step | {"uses": (f"m0/i{n - 1}",) * (n > 0)} for n, step in enumerate(steps)]

        demo = recorded({f"m{n}": chain(n) for n in range(missions)}, folder=f"of{missions}")
        return sum(page.path.stat().st_size for page in site(demo, "--no-check").values())

    assert size(16) < 4.4 * size(4)


def test_the_command_line_starts_without_the_libraries_of_the_site():
    heavy = "{'jinja2', 'matplotlib', 'math_core', 'harness.report'}"
    code = f"import sys, harness.cli; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
