"""A blueprint's chapters are missions. Its claims are held to what Lean has."""

LEAN = """\
theorem step : 1 = 1 := sorry
theorem main : 1 = 1 := step
theorem done : 2 = 2 := rfl
structure Box where size : Nat
def guess : Nat := sorry
"""
ONES = r"""\begin{lemma}[A step]\label{lem:step}\lean{step}\leanok $1 = 1$. \end{lemma}
\begin{proof} Clear. \end{proof}
\begin{lemma}\label{lem:done/2}\lean{done}\leanok $2 = 2$. \end{lemma}
\begin{proof}\leanok Clear. \end{proof}
\begin{theorem}\label{thm:main}\lean{main}\leanok $1 = 1$. \end{theorem}
\begin{proof}\uses{lem:step}\leanok By the step. \end{proof}
\begin{corollary}\label{cor:next}\uses{thm:main} Later. \end{corollary}
\begin{definition}\label{def:box}\lean{Box, Box.size}\leanok A box. \end{definition}
\begin{definition}\label{def:guess}\lean{guess} A guess. \end{definition}
\begin{lemma}\label{lem:comm}\lean{Nat.add_comm}\mathlibok Sums commute. \end{lemma}
"""
FILE = "blueprint/src/ones.tex"


def test_a_blueprint_needs_no_mission_file(project):
    content = {"blueprint/src/content.tex": "\\chapter{Ones}\n\\input{ones}\n"}
    demo = project({"Demo.lean": LEAN, FILE: ONES, **content})
    assert demo.run("lock").code == 0
    assert demo.run("gate").code == demo.run("gate", "--recorded").code == 0
    items = {item["id"]: item for item in demo.json("status").json["missions"][0]["items"]}
    assert {name: item["state"] for name, item in items.items()} == {
        **{"lem:step": "sorry", "lem:done/2": "proved", "thm:main": "inherits-sorry"},
        **{"cor:next": "planned", "def:box": "proved", "def:guess": "sorry", "lem:comm": "proved"},
    }
    assert items["cor:next"]["planned_uses"] == ["ones/thm:main"]
    assert items["thm:main"]["uses"] == ["ones/lem:step"]

    demo.edit("blueprint/src/content.tex", "Ones", "Units")
    assert demo.json("status").json["missions"][0]["evidence"] == "stale"
    assert demo.run("lock").code == 0
    assert [path.name for path in (demo.root / "blueprint/records").iterdir()] == ["units.json"]

    demo.edit(FILE, "\\begin{proof} Clear", "\\begin{proof}\\leanok Clear")
    demo.edit(FILE, "\\uses{thm:main}", "\\lean{gone}")
    new = "\\begin{theorem}\\label{thm:box}\\lean{Box}\\end{theorem}\nSee \\lean{absent}.\n"
    demo.write({FILE: (demo.root / FILE).read_text() + new})
    findings = demo.json("gate").json["findings"]
    assert {(f["kind"], f["line"]) for f in findings if f["file"] == FILE} == {
        ("leanok", 2),
        ("missing", 7),
        ("missing", 11),
        ("missing", 12),
    }
