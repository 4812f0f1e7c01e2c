"""Warnings: slips that show without a counterexample, and are never findings."""

SOURCE = """\
theorem typo (count : Nat) : cuont + 0 = cuont + 0 * count := sorry
theorem declared {n : Nat} : n = n := sorry
theorem after_declared : n + 0 = n := sorry -- {n : Nat}
section
variable (a : Nat)
  {b : Nat}
variable {a}
theorem from_section : a + b = b + a := sorry
end
theorem twice (k : Nat) (h : k = 1) (k : Nat) : k = k := sorry
theorem under_exists (n : Nat) : ∃ n : Nat, n = 2 := sorry
theorem apart (f : Nat → Nat) (h : ∀ x, f x = 0) (h : f 0 = 0) (x : Nat) : f x = 0 := sorry
theorem root (x : Rat) : x ^ (1 / 2) = 1 := sorry
theorem nth_root (x : Rat) (n : Nat) (h : 1 < n) : x ^ (1 / n) = 1 := sorry
theorem exact (x : Rat) (n : Nat) : x * (1 / 2) + x ^ (4 / 2) + (n / 2 : Nat) ≠ x ∨ True := sorry
def half : Nat := 1 / 2
theorem in_definition : half = 0 := sorry
"""
EXPECTED = {
    "typo": ("auto-bound", "cuont is not declared"),
    "after_declared": ("auto-bound", "n is not declared"),
    "twice": ("shadowed", "k is bound twice"),
    "under_exists": ("shadowed", "n is bound twice"),
    "root": ("whole-number-arithmetic", "1 / 2 is computed in ℕ, where it is 0"),
    "nth_root": ("whole-number-arithmetic", "the exponent 1 / … is computed in ℕ"),
    "in_definition": ("whole-number-arithmetic", "in the definition of half, 1 / 2"),
}


def test_warnings_come_with_results_and_are_no_findings(project):
    demo = project({"Demo.lean": SOURCE})
    for targets in ([], ["Demo.lean"]):
        ran = demo.json("check", *targets)
        assert ran.code == 0
        warned = {r["declaration"]: r["warnings"] for r in ran.json["results"] if r["warnings"]}
        assert warned.keys() == EXPECTED.keys()
        for name, (kind, words) in EXPECTED.items():
            (warning,) = warned[name]
            assert warning["kind"] == kind and warning["message"].startswith(words)
    assert "Demo.lean:1: typo: warning: cuont is not" in demo.run("check", "Demo.lean").said
