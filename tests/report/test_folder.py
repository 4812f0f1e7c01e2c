"""The site shares its folder, and touches only what it wrote."""

import re

import pytest

from harness.errors import UsageError
from harness.report.folder import write_site

PAGES = {"index.html": "one\ntwo", "style.css": "a {}", "source/A/B.lean.html": "é\r\n"}


def contents(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def test_its_own_pages_are_replaced_and_removed(tmp_path):
    write_site(tmp_path, PAGES)
    write_site(tmp_path, {"index.html": "new", "style.css": "b {}"})
    assert sorted(path.name for path in tmp_path.iterdir()) == ["index.html", "style.css"]
    assert (tmp_path / "index.html").read_text().startswith("new\n")


def test_other_files_copies_and_edited_pages_stay(tmp_path):
    write_site(tmp_path, PAGES | {"missions/old.html": "old"})
    (tmp_path / "CNAME").write_text("mine")
    (tmp_path / "missions/mine.html").write_bytes(b"\xff")
    (tmp_path / "missions/copy.html").write_bytes((tmp_path / "missions/old.html").read_bytes())
    with (tmp_path / "missions/old.html").open("a") as page:
        page.write("My remark.\n")
    before = contents(tmp_path)
    write_site(tmp_path, PAGES)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("place", ["index.html", "style.css", "source", "index.html/inside"])
def test_something_in_the_way_stops_every_write(tmp_path, place):
    (tmp_path / place).parent.mkdir(exist_ok=True)
    (tmp_path / place).write_text("mine")
    with pytest.raises(UsageError, match=re.escape(str(tmp_path / place.split("/")[0]))):
        write_site(tmp_path, PAGES)
    assert contents(tmp_path) == {place: b"mine"}


def test_a_symbolic_link_is_not_replaced(tmp_path):
    write_site(tmp_path / "first", PAGES)
    (tmp_path / "index.html").symlink_to(tmp_path / "first/index.html")
    with pytest.raises(UsageError, match="did not write"):
        write_site(tmp_path, PAGES)


def test_out_names_the_folder_and_the_site_is_the_same_there(recorded, tmp_path):
    demo = recorded({"one": [{"id": "a"}, {"id": "b", "uses": ("one/a",)}]})
    assert demo.run("report", "--no-check").code == 0
    assert demo.run("report", "--no-check", "--out", str(tmp_path / "a b/c")).code == 0
    assert contents(tmp_path / "a b/c") == contents(demo.root / "site") != {}


def test_out_cannot_be_a_file(recorded):
    demo = recorded({"one": [{"id": "a"}]})
    ran = demo.run("report", "--no-check", "--out", str(demo.root / "lakefile.toml"))
    assert (ran.code, "name another folder" in ran.said) == (2, True)
