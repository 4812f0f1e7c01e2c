/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.Nesterov.Defs

/-!
# The weights of the accelerated method

$λ_{t+1}$ is the positive root of $λ^2 - λ = λ_t^2$, and exceeds $λ_t$ by at least $1/2$.
-/

public section

namespace Nesterov

variable {s t : ℕ}

@[simp]
theorem lam_zero : lam 0 = 0 := by
  rw [lam]

@[simp]
theorem lam_one : lam 1 = 1 := by
  simp [lam]

@[simp]
theorem gamma_one : gamma 1 = 0 := by
  simp [gamma]

/-- **The λ identity.** $λ_{s-1}^2 = λ_s^2 - λ_s$ for $s ≥ 1$. -/
theorem lam_sub_one_sq (hs : 1 ≤ s) : lam (s - 1) ^ 2 = lam s ^ 2 - lam s := by
  obtain ⟨s, rfl⟩ := Nat.exists_eq_add_of_le' hs
  rw [Nat.add_sub_cancel, lam]
  linear_combination -Real.sq_sqrt (by positivity : 0 ≤ 1 + 4 * lam s ^ 2) / 4

theorem lam_add_half_le (t : ℕ) : lam t + 1 / 2 ≤ lam (t + 1) := by
  have : 2 * lam t ≤ √(1 + 4 * lam t ^ 2) := Real.le_sqrt_of_sq_le (by linarith)
  rw [lam]
  linarith

theorem one_le_lam (ht : 1 ≤ t) : 1 ≤ lam t := by
  induction t, ht using Nat.le_induction with
  | base => exact lam_one.ge
  | succ t _ ih => linarith [lam_add_half_le t]

theorem lam_pos (ht : 1 ≤ t) : 0 < lam t :=
  one_pos.trans_le (one_le_lam ht)

/-- **Growth of λ.** $λ_{t-1} ≥ t/2$ for $t ≥ 2$. The book gives no range, and the bound fails at
$t = 1$. -/
theorem half_le_lam_sub_one (ht : 2 ≤ t) : (t : ℝ) / 2 ≤ lam (t - 1) := by
  induction t, ht using Nat.le_induction with
  | base => simp
  | succ t ht ih =>
    have := lam_add_half_le (t - 1)
    rw [Nat.sub_add_cancel (by lia)] at this
    rw [Nat.add_sub_cancel, Nat.cast_succ]
    linarith

end Nesterov
