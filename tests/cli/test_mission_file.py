"""mission.toml, as people type and save it."""

import pytest

CLEAN = 'title = "Größe"\n\n[[items]]\nid = "a"\nkind = "goal"\ndeclarations = ["t"]\n'
FILE = "Demo/SqrtLasso/mission.toml"
SAME = {
    "byte order mark": b"\xef\xbb\xbf" + CLEAN.encode(),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "one name, no list": CLEAN.replace('["t"]', '"t"'),
    "capital and spaces": CLEAN.replace('"goal"', '"Goal "').replace('"t"', '" t"'),
}
WRONG = {
    "UTF-16": (CLEAN.encode("utf-16"), "Save it as UTF-8"),
    "curly quotes": (CLEAN.replace('"goal"', "“goal”"), "line 5"),
    "no-break space": (CLEAN.replace("= ", "=\xa0"), "title =\\xa0"),
    "misspelt key": (CLEAN.replace("declarations", "declaration"), "items #1, declaration: Extra"),
    "unknown kind": (CLEAN.replace("goal", "lemma"), "items #1, kind"),
    "unknown use": (CLEAN + 'uses = ["b"]', "a uses sqrt-lasso/b, which is no item"),
    "use of itself": (CLEAN + 'uses = "a"', "a uses itself"),
    "repeated id": (CLEAN + CLEAN.partition("\n")[2], "'a' is used 2 times"),
    "id as a path": ('id = "../x"\n' + CLEAN, "id: "),
    "empty": ("", "title"),
    "too large": (CLEAN + "#" * 5_000_000, "limit of 4 MiB"),
    "too deep": ("title = " + "[" * 5000, "nested too deeply"),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_it_reads_as_the_clean_file(project, text):
    clean = project({FILE: CLEAN}, "clean").json("status").json
    assert clean["missions"][0]["id"] == "sqrt-lasso"
    assert project({FILE: text}).json("status").json == clean


@pytest.mark.parametrize(("text", "cause"), WRONG.values(), ids=WRONG)
def test_the_message_names_the_file_and_the_cause(project, text, cause):
    ran = project({FILE: text}).json("status")
    assert ran.code == 2
    assert FILE in ran.json["error"]
    assert cause in ran.json["error"]


def test_two_missions_cannot_share_an_id(project):
    ran = project({FILE: CLEAN, "Other/SqrtLasso/mission.toml": CLEAN}).run("status")
    assert ran.code == 2
    assert "both have the id" in ran.err


def test_other_projects_and_environments_are_not_searched(project):
    files = {f"{d}/mission.toml": CLEAN for d in ("dep/X", "env/Y", ".lake/Z")}
    demo = project(files | {"dep/lakefile.toml": "", "env/pyvenv.cfg": ""})
    assert demo.json("status").json["missions"] == []


def test_a_mission_with_no_items_is_a_finding(project):
    demo = project({"Demo.lean": "def a := 1\n", FILE: 'title = "Nothing"\n'})
    assert demo.json("gate").kinds == ["nothing"]
