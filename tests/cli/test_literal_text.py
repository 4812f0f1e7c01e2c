"""What a project says is shown, and never obeyed by a terminal or by GitHub's runner."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.literal import harmless_json
from harness.render.document import Code, Heading, Line, Table
from harness.render.markdown import markdown
from harness.render.terminal import terminal_text

HOSTILE = r"x\n::warning::one\n  ::add-mask::two ##[error]three \u001b[2J\u009b\u202e\r::notice::"
PIECES = ["::warning::", "##[error]", "\x1b[2J", "\x9b", "\r", "\n", " ", "\xa0", "w" * 38, "`"]


def assert_harmless(output):
    assert not re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]", output)
    assert "##[" not in output
    commands = [line for line in output.split("\n") if re.match(r"\s*::\S", line)]
    assert all(re.match(r"::error [^:]*title=harness%3A", line) for line in commands)


@pytest.mark.parametrize("form", ["table", "markdown", "json"])
def test_a_mission_file_cannot_command_its_reader(project, monkeypatch, form):
    item = f'id = "goal"\nkind = "goal"\ntitle = "{HOSTILE}"\ndeclarations = "{HOSTILE}"\n'
    mission = f'title = "{HOSTILE}"\n[[items]]\n{item}'
    demo = project({"Demo.lean": "theorem t : True := trivial\n", "Demo/mission.toml": mission})
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    runs = [demo.run(command, "--format", form) for command in ("status", "gate")]
    demo.write({"Demo/mission.toml": f'title = "T"\n"{HOSTILE}" = 1\n'})
    runs.append(demo.run("status", "--format", form))
    for ran in runs:
        assert "three" in ran.out + ran.err
        assert_harmless(ran.out + ran.err)


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_line_break_brings_a_command_to_the_start_of_a_line(text):
    blocks = [Heading(text), Line(text), Code(text), Table([text, "b"], [["", text * 3]])]
    assert_harmless(terminal_text(blocks))
    assert_harmless(markdown(blocks))


@given(st.lists(st.sampled_from([*PIECES, "\\", "#", "\x7f", "\u2066", "é"])).map("".join))
def test_json_keeps_its_value(text):
    document = harmless_json(json.dumps([text], ensure_ascii=False).encode())
    assert json.loads(document) == [text]
    assert_harmless(document.decode())


def test_lean_keeps_its_list_notation():
    assert terminal_text([Code("a\n  :: b::c")]) == "    a\n      :: b::c\n"
