"""Plants faults in the missions' Lean, and shows that the numeric check catches each.

The sources are edited in a scratch copy, proofs are skipped, and no Python is touched. It needs
Mathlib and takes a few minutes, so pytest does not collect it.

    python tests/numeric/planted.py [MISSION…]
"""

import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.check.export import export_modules
from harness.check.schedule import check_sections
from harness.check.selection import MissionTerms, Options, mission_section
from harness.check.sources import Lean
from harness.check.statements import statements_in
from harness.project.root import find_project
from harness.system import lake

WRONG, LOOSE, CLAIM = "a wrong definition", "a loose definition", "a wrong statement"
PLANTED = {
    # mission: (fault, module, old text, new text), and the goal must then be a finding
    "nesterov": [
        (WRONG, "Nesterov.Defs", "(1 - lam t) / lam (t + 1)", "(lam t - 1) / lam (t + 1)"),
        (LOOSE, "Nesterov.Defs", "≤ β * ‖z - w‖", "≤ 2 * β * ‖z - w‖"),
        (CLAIM, "Nesterov.Main", "≤ 2 * β * ‖x 1 - xStar‖", "≤ 1.8 * β * ‖x 1 - xStar‖"),
    ],
    "denardo": [
        (WRONG, "Denardo.Defs", "IsLUB (Set.range fun d", "IsGLB (Set.range fun d"),
        (LOOSE, "Denardo.Defs", "H δ w x = h x (δ x) w", "H δ w x ≤ h x (δ x) w"),
        (CLAIM, "Denardo.Main", "(hmono : IsMonotone H)", ""),
    ],
    "transport-duality": [
        (WRONG, "TransportDuality.Defs", "⨆ y, ((f y - γ * c x y", "⨆ y, ((f y - γ * c y x"),
        (LOOSE, "TransportDuality.Defs", "fst_eq : π.fst = μ", "fst_eq : π.fst = μ ∨ True"),
        (CLAIM, "TransportDuality.Main", "(h : ComplementarySlackness c f δ γ π)", ""),
    ],
    "seat-allocation": [
        (
            WRONG,
            "SeatAllocation.Defs",
            "(s - p (k + 1)) * f (k + 2)",
            "(s - p (k + 1)) * f (k + 1)",
        ),
        (LOOSE, "SeatAllocation.Defs", "(Iic t) t ∧ c ≤ l", "(Iic t) t"),
        (CLAIM, "SeatAllocation.Main", "∃ p : ℕ → ℕ,", "∃ p : ℕ → ℕ, 0 < p 1 ∧"),
    ],
    "policy-gradient": [
        (WRONG, "PolicyGradient.Defs", "run t + η •", "run t - η •"),
        (LOOSE, "ForMathlib.Probability.MarkovDecision.Defs", "γ < 1", "γ ≤ 1"),
        (CLAIM, "PolicyGradient.Main", "∃ t ≤ T,", "∃ t < T,"),
    ],
    "sqrt-lasso": [
        (WRONG, "SqrtLasso.Defs", "(z.2 - β ⬝ᵥ z.1) ^ 2", "(z.2 + β ⬝ᵥ z.1) ^ 2"),
        (LOOSE, "SqrtLasso.Defs", "if u.2 = z.2 then", "if u.2 ≤ z.2 then"),
        (CLAIM, "SqrtLasso.Main", "√δ * ‖toLp p β‖", "√δ * ‖toLp q β‖"),
    ],
}


def planted_statements(lean, mission, name, old, new, scratch):
    """The mission's statements, after an edit to one module."""
    modules = lean.local_closure([f"Missions.{mission.folder.name}.Main"])
    text = lean.workspace.own_modules[name].file.read_text(encoding="utf-8")
    assert old in text, f"{name} no longer has {old!r}"
    (edited := Path(scratch, "Edited.lean")).write_text(text.replace(old, new), encoding="utf-8")
    affected = [m for m in modules if any(i.name == name for i in lean.local_closure([m.name]))]
    lake.build(lean.workspace, [m for m in modules if m not in affected])
    sources = [replace(m, file=edited) if m.name == name else m for m in affected]
    names = [(declaration, None) for item in mission.items for declaration in item.declarations]
    lean.stand_ins = {}
    lean.compile_without_proofs(sources)
    return statements_in(export_modules(lean.workspace, [modules[-1].name], names, lean.stand_ins))


def is_caught(lean, mission, fault, module, old, new):
    with TemporaryDirectory() as scratch:
        found = planted_statements(lean, mission, f"Missions.{module}", old, new, scratch)
    goal = {name for item in mission.items if item.kind == "goal" for name in item.declarations}
    terms = MissionTerms(mission, "exported", {s.name: s for s in found})
    results = check_sections(lean.project, [mission_section(terms, goal)], Options()).results
    alarms = [r for r in results if r.is_finding and r.verdict != "undecided"]
    outcome = f"{alarms[0].verdict}: {alarms[0].reason}"[:110] if alarms else "NOT CAUGHT"
    print(f"{mission.id}, {fault}: {outcome}", flush=True)
    return bool(alarms)


def main():
    project = find_project(None)
    with Lean(project, offline=True) as lean:
        missions = project.select(sys.argv[1:])
        caught = [is_caught(lean, m, *plant) for m in missions for plant in PLANTED[m.id]]
    print(f"{sum(caught)} of {len(caught)} caught")
    return int(not all(caught))


if __name__ == "__main__":
    sys.exit(main())
