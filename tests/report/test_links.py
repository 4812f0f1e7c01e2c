"""Source files, and the links to and from names."""

import html
import re

from hypothesis import given
from hypothesis import strategies as st

from harness.report.highlight import coloured, name_links


def test_every_built_file_is_published_and_its_imports_are_links(recorded, site):
    imports = "module\npublic import Demo.Far.Away\nimport all Demo.«Common»\nimport Far.Away\n"
    files = {
        "Demo/one/Main.lean": f"{imports}/-\nimport Demo.Far.Away\n-/\n",
        "Demo/Far/Away.lean": "/-!\n# Lusin's theorem\n-/\n",
    }
    pages = site(recorded({"one": [{"id": "a"}]}, files=files), "--no-check")
    main = pages["source/Demo/one/Main.lean.html"]
    assert main.addresses("Demo.Far.Away") == ["../../../source/Demo/Far/Away.lean.html"]
    assert main.addresses("Demo.«Common»") == ["../../../source/Demo/Common.lean.html"]
    assert main.addresses("Far.Away") == []
    assert "Away.lean Lusin's theorem" in pages["files.html"].text


def test_an_excluded_file_is_not_published(recorded, site):
    files = {"harness.toml": 'exclude = ["Demo.one.Draft"]', "Demo/one/Draft.lean": ""}
    pages = site(recorded({"one": [{"id": "a"}]}, files=files), "--no-check")
    assert not any("Draft" in page.text for page in pages.values())


def test_the_index_lists_what_is_no_item_until_the_sources_change(recorded, site):
    demo = recorded(
        {"one": [{"id": "a"}]}, definitions=[{"name": "lusin", "doc": "**Lusin** said."}]
    )
    index = site(demo, "--no-check")["declarations.html"]
    assert "lusin theorem ✓ proved Lusin said." in index.text
    assert index.addresses("lusin") == ["source/Demo/Common.lean.html#L2"]
    demo.edit("Demo/Common.lean", "True", "False")
    pages = site(demo, "--no-check")
    assert "The declarations of 1 file are not listed" in pages["declarations.html"].text
    assert "nothing in it counts as proved" in pages["source/Demo/Common.lean.html"].text
    assert not any(page.having("proved") for at, page in pages.items() if at != "index.html")


def test_names_in_a_statement_lead_to_their_definitions_but_variables_do_not(recorded, site):
    names = ["A.IsRun", "A.step", "A.twin", "B.twin"]
    text = "main (step : Nat) (h : IsRun step) : (IsRun fun k ↦ A.step k) ∧ twin ∧ IsRun.start"
    statement = {"text": text, "definitions": [("Demo.Common", name) for name in names]}
    place = {"module": "Demo.Common", "file": "Demo/Common.lean", "line": 1}
    statement["mentions"] = [{"name": name, **place} for name in [*names, "A.IsRun.start"]]
    statement["doc"] = "It speaks of `IsRun x`."
    definitions = [{"name": name} for name in names]
    demo = recorded({"one": [{"id": "main", "statement": statement}]}, definitions=definitions)
    page = site(demo, "--no-check")["missions/one.html"]
    assert page.addresses("IsRun") == ["#def-Demo.Common-A.IsRun"] * 3
    assert set(page.addresses("A.step")) == {"#def-Demo.Common-A.step"}
    assert page.addresses("IsRun.start") == ["../source/Demo/Common.lean.html#L1"]
    assert page.addresses("step") == page.addresses("twin") == []


@given(st.text("ab.«»'\" \n/-<&₁", max_size=40))
def test_colours_and_links_change_no_character_and_no_line(code):
    lines = coloured(code, name_links(code, lambda name: '"><x')).split("\n")
    assert all(line.count("<") == 2 * line.count("</") for line in lines)
    shown = [html.unescape(re.sub("<[^>]*>", "", line)) for line in map(str, lines)]
    assert shown == code.removesuffix("\n").split("\n")
