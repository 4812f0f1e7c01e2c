/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.Nesterov.Defs

import Missions.Nesterov.Huber

/-!
# Plain gradient descent is not optimal

On the linear part of a Huber function, every gradient step has the same length. With the threshold
$R/(2k + 1)$, the first $k$ steps from $R$ stay on that part, and cover less than half of the way.

## Main results

* `Nesterov.exists_gradientDescent_gap_eq`: `k` steps can leave the gap `β * R ^ 2 / (4 * k + 2)`.
* `Nesterov.exists_lt_gradientDescent_gap`: from `k = 7` on, that breaks the accelerated rate.
-/

public section

open Set

namespace Nesterov

variable {β R τ z : ℝ} {k : ℕ}

private theorem iterate_gradientStep_clip (hβ : β ≠ 0) (hτ : 0 ≤ τ) (hz : 0 ≤ z) (k : ℕ) :
    (gradientStep (fun z ↦ β • clip τ z) β)^[k] (z + k * τ) = z := by
  induction k with
  | zero => simp
  | succ k ih =>
    have hle : τ ≤ z + (k + 1) * τ := by linarith [mul_nonneg k.cast_nonneg hτ]
    rw [Function.iterate_succ_apply, Nat.cast_succ, gradientStep, clip_of_le hτ hle, one_div,
      inv_smul_smul₀ hβ, add_one_mul, ← add_assoc, add_sub_cancel_right, ih]

/-- **Gradient descent can be slow.** Let $β > 0$ and $R > 0$. For each $k$, some convex, $β$-smooth
$f$ on the line has its minimum at $0$, and $k$ steps of length $1/β$ from $R$ leave a gap of
exactly $βR^2/(4k + 2)$. -/
theorem exists_gradientDescent_gap_eq (hβ : 0 < β) (hR : 0 < R) (k : ℕ) :
    ∃ f g : ℝ → ℝ, IsSmooth f g β ∧ ConvexOn ℝ univ f ∧ IsMinOn f univ 0 ∧
      f ((gradientStep g β)^[k] R) - f 0 = β * R ^ 2 / (4 * k + 2) := by
  obtain ⟨τ, hτ, rfl⟩ : ∃ τ, 0 ≤ τ ∧ (k + 1) * τ + k * τ = R :=
    ⟨R / (2 * k + 1), by positivity, by field⟩
  refine ⟨fun z ↦ β * huber τ z, fun z ↦ β • clip τ z, isSmooth_mul_huber hβ.le hτ,
    (convexOn_huber hτ).smul hβ.le,
    (isMinOn_huber hτ).comp_mono (monotone_mul_left_of_nonneg hβ.le), ?_⟩
  have hle : τ ≤ (k + 1) * τ := by linarith [mul_nonneg k.cast_nonneg hτ]
  rw [iterate_gradientStep_clip hβ.ne' hτ (hτ.trans hle)]
  simp only [huber_zero hτ, huber_of_le hτ hle]
  field

/-- **Gradient descent is not optimal.** For $k ≥ 7$, the gap after $k$ plain steps can exceed
$2βR^2/(k + 1)^2$, which Theorem 3.19 guarantees after $k$ accelerated steps. -/
theorem exists_lt_gradientDescent_gap (hβ : 0 < β) (hR : 0 < R) (hk : 7 ≤ k) :
    ∃ f g : ℝ → ℝ, IsSmooth f g β ∧ ConvexOn ℝ univ f ∧ IsMinOn f univ 0 ∧
      2 * β * R ^ 2 / (k + 1) ^ 2 < f ((gradientStep g β)^[k] R) - f 0 := by
  obtain ⟨f, g, hf, hconv, hmin, hgap⟩ := exists_gradientDescent_gap_eq hβ hR k
  refine ⟨f, g, hf, hconv, hmin, ?_⟩
  have hk : (7 : ℝ) ≤ k := mod_cast hk
  have hlt : 2 * (4 * k + 2 : ℝ) < (k + 1) ^ 2 := by linarith [sq_nonneg (k - 7 : ℝ)]
  rw [hgap, div_lt_div_iff₀ (by positivity) (by positivity)]
  linear_combination β * R ^ 2 * hlt

end Nesterov
