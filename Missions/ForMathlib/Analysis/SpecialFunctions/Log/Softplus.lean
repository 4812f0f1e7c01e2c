/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.SpecialFunctions.Log.Basic

/-!
# The softplus function

The function `x ↦ log (1 + exp x)` lies above `0` and above `x`, and is 1-Lipschitz.
-/

public section

namespace Real

theorem log_one_add_exp_nonneg (x : ℝ) : 0 ≤ log (1 + exp x) :=
  log_nonneg (le_add_of_nonneg_right (exp_pos x).le)

theorem le_log_one_add_exp (x : ℝ) : x ≤ log (1 + exp x) :=
  (le_log_iff_exp_le (by positivity)).2 (le_add_of_nonneg_left zero_le_one)

/-- The softplus function is 1-Lipschitz. -/
theorem abs_log_one_add_exp_sub_le (x y : ℝ) : |log (1 + exp x) - log (1 + exp y)| ≤ |x - y| := by
  have key (a b : ℝ) : log (1 + exp a) - log (1 + exp b) ≤ |a - b| := by
    rw [sub_le_iff_le_add, log_le_iff_le_exp (by positivity), exp_add, exp_log (by positivity),
      mul_one_add, ← exp_add]
    exact add_le_add (one_le_exp (abs_nonneg _))
      (exp_le_exp.2 (sub_le_iff_le_add.1 (le_abs_self _)))
  exact abs_sub_le_iff.2 ⟨key x y, abs_sub_comm y x ▸ key y x⟩

end Real
