/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Normed.Group.Real

/-!
# A recurrence that decays like `1 / n`

The gap of a first-order method often falls at each step by a multiple of its own square.
-/

public section

/-- A sequence that falls at each step by at least its new square over `K`, for as long as it is
positive, decays like `2 * K / n`. -/
theorem le_div_add_two_of_add_sq_div_le {a : ℕ → ℝ} {K : ℝ} (hK : 0 < K) (h₀ : a 0 ≤ K)
    (h : ∀ n, 0 < a (n + 1) → a (n + 1) + a (n + 1) ^ 2 / K ≤ a n) (n : ℕ) :
    a n ≤ 2 * K / (n + 2) := by
  induction n with
  | zero => simpa using h₀
  | succ n ih =>
    rw [Nat.cast_succ]
    set b := 2 * K / (n + 1 + 2) with hb
    have hb₀ : 0 < b := by positivity
    refine le_of_not_gt fun hlt ↦ ih.not_gt ?_
    calc 2 * K / (n + 2) ≤ 2 * K / (n + 2) + 2 * K * (n + 1) / ((n + 2) * (n + 3) ^ 2) :=
          le_add_of_nonneg_right (by positivity)
      _ = b + b ^ 2 / K := by rw [hb]; field
      _ < a (n + 1) + a (n + 1) ^ 2 / K := by gcongr
      _ ≤ a n := h n (hb₀.trans hlt)
