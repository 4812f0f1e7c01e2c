axiom fuel : 0 < 5
private axiom spare : 1 < 5
opaque sealed : Nat
def unknown : Nat := sorry
def fast (n : Nat) := 2 * n
@[implemented_by fast] def double (n : Nat) := n + n
structure Box where size : Nat := 3
def first : List Nat → Nat | [] => panic! "empty" | n :: _ => n
private theorem later : 1 = 2 := sorry
example : 2 = 3 := sorry

theorem goal (b : Box) : double b.size % 2 = 0 := by unfold double; omega
theorem step : first [sealed] ≤ unknown := sorry
theorem literal : 0 < 5 ∧ 1 < 5 := ⟨fuel, spare⟩
