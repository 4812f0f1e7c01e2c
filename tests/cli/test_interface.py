"""Exit codes, streams, and text that stays text."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from harness import cli
from harness.findings import Finding
from harness.render.document import Code, Line, Table
from harness.render.github import annotation
from harness.render.markdown import markdown


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["status", "summs"], "Did you mean sums?"),
        (["build", "nothing-like-it"], "The missions are open, sums."),
        (["build", "sums", "--modules", "Demo"], "not both"),
        (["gate", "--max-sorries", "-1"], "--max-sorries"),
        (["gate", "--frobnicate"], "--frobnicate"),
    ],
)
def test_wrong_usage_is_one_json_object(paper, arguments, said):
    ran = paper.json(*arguments)
    assert (ran.code, ran.json["schema"], ran.kinds) == (2, 1, ["usage"])
    assert said in ran.err


def test_the_nearest_project_upwards_is_the_default(paper, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(paper.root / "Demo/Sums")
    assert cli.run(["status", "--format=json"]) == 0
    assert len(json.loads(capsys.readouterr().out)["missions"]) == 2
    monkeypatch.chdir(tmp_path)
    assert cli.run(["status"]) == 2
    assert "no lakefile" in capsys.readouterr().err


def test_a_fault_in_the_harness_is_not_a_finding(paper, monkeypatch):
    monkeypatch.delenv("HARNESS_DEBUG")
    monkeypatch.setattr("harness.missions.status.statuses", None)
    ran = paper.json("status")
    assert (ran.code, ran.kinds) == (3, ["could-not-run"])


def test_status_loads_nothing_heavy(paper):
    command = [sys.executable, "-X", "importtime", "-m", "harness", "status"]
    done = subprocess.run(command, cwd=paper.root, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "harness.missions.status" in loaded
    assert not loaded & {"numpy", "rattler", "jinja2", "harness.system.process"}


def test_findings_are_annotations_under_github_actions(paper, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(paper.root.parent))
    ran = paper.json("gate")
    assert ran.json["sorry_count"] == 1
    assert "::error file=demo/Demo/Open/Main.lean,line=1,title=harness%3A sorry::hard" in ran.err


def test_a_title_cannot_style_the_terminal(paper):
    paper.edit("Demo/Sums/mission.toml", '"Sums"', '"[red]Sums[/] \\u001b[2J"')
    assert "[red]Sums[/] \ufffd[2J" in paper.run("status").out


@given(st.text("ab:,%\r\n "))
def test_an_annotation_stays_one_command(text):
    line = annotation(Finding(kind="sorry", message=text, file=f"a{text}"), Path("/p"), Path("/p"))
    assert len(line.splitlines()) == 1
    assert line.split("::")[1].count(",") == 1


@given(st.text("ab`*_[]()<>|\\!#&\n ", min_size=1))
def test_text_adds_no_markup_to_markdown(text):
    page = markdown([Line(f"x{text}"), Table(["h"], [[text]]), Code(text)])
    tokens = MarkdownIt("commonmark").enable("table").parse(page)
    assert {child.type for token in tokens for child in token.children or ()} == {"text"}
    assert [token.type for token in tokens].count("td_open") == 1
    assert [token.content for token in tokens if token.type == "fence"] == [f"{text}\n"]
