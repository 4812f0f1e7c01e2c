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


def test_names_in_a_statement_lead_to_their_definitions_but_variables_do_not(recorded, site):
    names = ["A.IsRun", "A.step", "A.twin", "B.twin"]
    text = "main (step : Nat) (h : IsRun step) : (IsRun fun k ↦ A.step k) ∧ twin ∧ B.twin"
    statement = {"text": text, "definitions": [("Demo.Common", name) for name in names]}
    statement["doc"] = "It speaks of `IsRun x`."
    definitions = [{"name": name} for name in names]
    demo = recorded({"one": [{"id": "main", "statement": statement}]}, definitions=definitions)
    page = site(demo, "--no-check")["missions/one.html"]
    assert page.addresses("IsRun") == ["#def-Demo.Common-A.IsRun"] * 3
    assert set(page.addresses("A.step")) == {"#def-Demo.Common-A.step"}
    assert page.addresses("step") == page.addresses("twin") == []


@given(st.text("ab.«»'\" \n/-<&₁", max_size=40))
def test_colours_and_links_change_no_character_and_no_line(code):
    lines = coloured(code, name_links(code, lambda name: '"><x')).split("\n")
    assert all(line.count("<") == 2 * line.count("</") for line in lines)
    shown = [html.unescape(re.sub("<[^>]*>", "", line)) for line in map(str, lines)]
    assert shown == code.removesuffix("\n").split("\n")
