"""What a target selects: folders, namesakes, vocabulary, exclusions and planned items."""

import pytest

from harness.system.workspace import Workspace

FALSE, TRUE = "(n : Nat) : n - 1 + 1 = n := sorry\n", "(n : Nat) : n ≤ n + 1 := sorry\n"
MAIN = "def main : IO Unit := pure ()\n"


def verdicts(ran):
    return [
        (r.get("module") or r["file"], r["declaration"], r["verdict"]) for r in ran.json["results"]
    ]


def mission(*items):
    listed = (f'{{id = "{i}", kind = "goal", declarations = [{names}]}}' for i, names in items)
    return f'title = "M"\nitems = [{", ".join(listed)}]\n'


@pytest.fixture
def tool_runs(monkeypatch):
    """The names of the Lean programs that were started."""
    started, run_tool = [], Workspace.run_tool

    def counting(self, name, *rest):
        started.append(name)
        return run_tool(self, name, *rest)

    monkeypatch.setattr(Workspace, "run_tool", counting)
    return started


def test_files_with_the_same_imports_share_one_process_but_no_declaration(project, tool_runs):
    demo = project(
        {
            "Problems/A.lean": "def c := 1\ntheorem same : c = 1 := sorry\n",
            "Problems/More/B.lean": "-- The second.\ndef c := 2\ntheorem same : c = 1 := sorry\n",
            "Problems/More/C.lean": "def c := 3\ntheorem same : c = 1 := sorry\n",
            "Problems/notes.txt": "No Lean.",
        }
    )
    ran = demo.json("check", "Problems")
    assert verdicts(ran) == [
        ("Problems/A.lean", "same", "holds"),
        ("Problems/More/B.lean", "same", "refuted"),
        ("Problems/More/C.lean", "same", "refuted"),
    ]
    assert [bool(result["certificate"]) for result in ran.json["results"]] == [False, True, True]
    assert [finding["line"] for finding in ran.json["findings"]] == [3, 2]
    assert tool_runs == ["Terms", "Certificates"]

    ran = demo.run("check", "Problems/", "Problems/A.lean")
    assert "same (Problems/More/B.lean) ✗ refuted confirmed by Lean" in ran.said
    assert "3 statements" in ran.said and tool_runs[2:] == ["Terms"]


def test_a_file_that_kills_lean_costs_only_itself(project):
    files = {
        "Loose/A.lean": "#eval (IO.Process.exit 7 : IO Unit)",
        "Loose/B.lean": f"theorem b {TRUE}",
    }
    ran = project(files).json("check", "Loose")
    assert verdicts(ran) == [("Loose/B.lean", "b", "holds")]
    assert [(f["kind"], f["file"]) for f in ran.json["findings"]] == [("error", "Loose/A.lean")]


def test_a_folder_without_lean_files_is_wrong_usage(project):
    ran = project({"notes/old/a.txt": ""}).json("check", "notes/old")
    assert ran.code == 2 and "has no Lean files" in ran.json["error"]


def test_namesakes_and_dotted_file_names_are_kept_apart(project):
    demo = project(
        {
            "Demo/A.lean": f"{MAIN}theorem claim {FALSE}",
            "Demo/Lemma3.1.lean": f"{MAIN}theorem claim {TRUE}",
        }
    )
    both = [("Demo.A", "claim", "refuted"), ("Demo.«Lemma3.1»", "claim", "holds")]
    assert verdicts(demo.json("check")) == both
    assert verdicts(demo.json("check", "claim")) == both
    assert verdicts(demo.json("check", "claim (in Demo.«Lemma3.1»)")) == both[1:]


def test_a_record_holds_the_terms_of_modules_that_clash(project, tool_runs):
    demo = project(
        {
            "Demo/M/A.lean": f"{MAIN}def c := 1\ntheorem a : c = 1 := rfl\n",
            "Demo/M/Lemma3.1.lean": f"{MAIN}def c := 2\nprivate theorem b : c = 2 := rfl\n",
            "Demo/M/mission.toml": mission(("a", '"a"'), ("b", '"b"'), ("later", "")),
        }
    )
    expected = [("Demo.M.A", "a", "holds"), ("Demo.M.«Lemma3.1»", "b", "holds")]
    assert verdicts(demo.json("check")) == expected
    assert demo.run("lock").code == 0
    tool_runs.clear()
    assert verdicts(demo.json("check")) == expected
    assert demo.json("check", "later").kinds == ["nothing"] and tool_runs == []


def test_a_leftover_does_not_stand_in_for_a_dependency(project):
    demo = project(
        {
            "lakefile.toml": 'name = "demo"\n[[lean_lib]]\nname = "Demo"\n'
            '[[lean_lib]]\nname = "Dep"\n',
            "Dep.lean": "def c := 1\n",
            "Demo.lean": "import Dep\ntheorem claim : c = 1 := sorry\n",
        }
    )
    assert verdicts(demo.json("check", "Demo.lean")) == [("Demo", "claim", "holds")]
    (demo.root / "Dep.lean").unlink()
    demo.write(
        {
            "lakefile.toml": 'name = "demo"\n[[lean_lib]]\nname = "Demo"\n'
            '[[require]]\nname = "dep"\npath = "dep"\n',
            "dep/lakefile.toml": 'name = "dep"\n[[lean_lib]]\nname = "Dep"\n',
            "dep/Dep.lean": "def c := 2\n",
        }
    )
    (demo.root / "lake-manifest.json").unlink(missing_ok=True)
    assert verdicts(demo.json("check", "Demo.lean")) == [("Demo", "claim", "refuted")]


def test_a_proposition_that_a_theorem_uses_is_no_claim(project):
    source = """\
        abbrev answer : Prop := False
        def Inner : Prop := 1 = 2
        def outer (n : Nat) : Prop := Inner ∨ n = n
        def Guess : Prop := 2 = 3
        theorem problem : 1 = 2 ↔ answer := sorry
        theorem indirect : outer 1 := sorry
        """
    demo = project({"Demo.lean": source})
    expected = [
        ("Demo", "Guess", "refuted"),
        ("Demo", "problem", "holds"),
        ("Demo", "indirect", "holds"),
    ]
    assert verdicts(demo.json("check", "Demo.lean")) == verdicts(demo.json("check")) == expected
    assert verdicts(demo.json("check", "Demo.lean", "answer")) == [("Demo", "answer", "refuted")]


def test_an_excluded_module_is_checked_only_when_it_is_named(project):
    demo = project(
        {
            "harness.toml": 'exclude = ["Demo.Draft"]\n',
            "Demo/Good.lean": f"theorem good {TRUE}",
            "Demo/Draft.lean": f"theorem draft {FALSE}",
        }
    )
    for targets in ([], ["Demo"], ["Demo/"]):
        assert verdicts(demo.json("check", *targets)) == [("Demo.Good", "good", "holds")]
    assert verdicts(demo.json("check", "Demo.Draft")) == [("Demo.Draft", "draft", "refuted")]


def test_a_module_that_cannot_be_imported_costs_only_itself(project):
    refuses = 'initialize (throw (IO.userError "It needs a device.") : IO Unit)\n'
    ran = project({"Demo/A.lean": refuses, "Demo/B.lean": f"theorem b {TRUE}"}).json("check")
    assert verdicts(ran) == [("Demo.B", "b", "holds")]
    (finding,) = ran.json["findings"]
    assert finding["file"] == "Demo/A.lean" and "It needs a device." in finding["detail"]


def test_a_blueprint_has_its_theorems_checked_with_or_without_records(project):
    source = f"""\
        opaque hidden : Nat
        def Small (n : Nat) : Prop := n < 3
        theorem sealed : hidden = 1 := sorry
        theorem easy {TRUE}"""
    blueprint = r"""
        \chapter{Ones}
        \begin{definition}\label{def:small}\lean{Small} Below three. \end{definition}
        \begin{lemma}\label{lem:sealed}\lean{sealed} It is one. \end{lemma}
        \begin{lemma}\label{lem:core}\lean{Nat.le_refl} Known. \end{lemma}
        \begin{theorem}\label{thm:easy}\lean{easy} Easy. \end{theorem}
        \begin{corollary}\label{cor:later} Later. \end{corollary}
        """
    demo = project({"Demo.lean": source, "blueprint/src/content.tex": blueprint})
    expected = {"lem:sealed": "undecided", "lem:core": "holds", "thm:easy": "holds"}
    for evidence in ("exported", "checked"):
        ran = demo.json("check")
        assert ran.code == 0 and ran.json["missions"][0]["evidence"] == evidence
        assert {result["item"]: result["verdict"] for result in ran.json["results"]} == expected
        assert demo.run("lock").code == 0
    assert verdicts(demo.json("check", "thm:easy")) == [("Demo", "easy", "holds")]
