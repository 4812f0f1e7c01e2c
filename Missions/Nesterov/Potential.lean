/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.Nesterov.Step

import Missions.Nesterov.Weights

/-!
# The potential argument

Let `T` be a descent step for `F`, and `x`, `y` a run. For any point $x^*$ write
$δ_s = F(y_s) - F(x^*)$ and $u_s = λ_s x_s - (λ_s - 1) y_s - x^*$. Then the potential
$λ_{s-1}^2 δ_s + \frac β2 ‖u_s‖^2$ never increases, and so $δ_t = O(1/t^2)$.

The argument sees neither gradients nor convexity, so it serves both Theorem 3.19 and FISTA.
It compares a step only with $x^*$ and with the result of the step before, so it also works under a
constraint.

## Main results

* `Nesterov.exists_isRun`: there is a run from each point.
* `Nesterov.IsRun.lam_smul_sub_succ`: (3.26).
* `Nesterov.IsRun.gap_le_of_mem`: the rate for any descent step on a set.
* `Nesterov.IsRun.gap_le`: the rate without a constraint.
-/

public section

open scoped RealInnerProductSpace

namespace Nesterov

variable {E : Type*} [NormedAddCommGroup E] [InnerProductSpace ℝ E] {F : E → ℝ} {T : E → E} {β : ℝ}
  {C : Set E} {x y : ℕ → E} {xStar : E} {s t : ℕ}

/-- The accelerated method has a run from every starting point $z$, whatever its step $T$. -/
theorem exists_isRun (T : E → E) (z : E) : ∃ x y, IsRun T x y ∧ x 1 = z := by
  -- `p t` is the pair `(x (t + 1), y (t + 1))`.
  let p (t : ℕ) : E × E :=
    t.rec (z, z) fun t q ↦ ((1 - gamma (t + 1)) • T q.1 + gamma (t + 1) • q.2, T q.1)
  refine ⟨fun t ↦ (p (t - 1)).1, fun t ↦ (p (t - 1)).2, ⟨rfl, ?_, ?_⟩, rfl⟩ <;>
  · intro t ht
    obtain ⟨t, rfl⟩ := Nat.exists_eq_add_of_le' ht
    rfl

namespace IsRun

/-- **(3.26).** For $s ≥ 1$,
$λ_{s+1} x_{s+1} - (λ_{s+1} - 1) y_{s+1} = λ_s y_{s+1} - (λ_s - 1) y_s$.
This only restates the extrapolation, so it holds for any step $T$. -/
theorem lam_smul_sub_succ (hrun : IsRun T x y) (hs : 1 ≤ s) :
    lam (s + 1) • x (s + 1) - (lam (s + 1) - 1) • y (s + 1) =
      lam s • y (s + 1) - (lam s - 1) • y s := by
  have hγ : lam (s + 1) * gamma s = 1 - lam s := mul_div_cancel₀ _ (lam_pos s.succ_pos).ne'
  rw [hrun.extrapolate s hs]
  linear_combination (norm := module) hγ • (y s - y (s + 1))

/-- If the step $T$ lands in $C$, then $y_t ∈ C$ for $t ≥ 2$. The points $x_t$ may lie outside. -/
theorem mem (hrun : IsRun T x y) (hT : ∀ z, T z ∈ C) (ht : 2 ≤ t) : y t ∈ C := by
  obtain ⟨s, rfl⟩ := Nat.exists_eq_add_of_le' (one_le_two.trans ht)
  exact hrun.step s (by lia) ▸ hT _

/-! ### Under a constraint -/

/-- Inequality (3.25) for any descent step on a set. -/
theorem weighted_gap_sub_le_of_mem (hrun : IsRun T x y) (hT : IsDescentStepOn C F β T)
    (hxStar : xStar ∈ C) (hs : 1 ≤ s) :
    lam s ^ 2 * (F (y (s + 1)) - F xStar) - lam (s - 1) ^ 2 * (F (y s) - F xStar) ≤
      β / 2 * (‖lam s • x s - (lam s - 1) • y s - xStar‖ ^ 2 -
        ‖lam s • y (s + 1) - (lam s - 1) • y s - xStar‖ ^ 2) := by
  -- Add (3.23) with weight `λ (λ - 1)` to (3.24) with weight `λ`, and complete the square.
  have h₁ : lam s * (lam s - 1) * (F (T (x s)) - F (y s)) ≤
      lam s * (lam s - 1) * (β * ⟪x s - T (x s), x s - y s⟫ - β / 2 * ‖x s - T (x s)‖ ^ 2) := by
    obtain rfl | hs₂ := hs.eq_or_lt
    · -- The start may lie outside `C`, but its weight is zero.
      simp
    · exact mul_le_mul_of_nonneg_left (hT.sub_le _ _ (hrun.mem hT.mem hs₂))
        (mul_nonneg (lam_pos hs).le (sub_nonneg.2 (one_le_lam hs)))
  have h₂ := mul_le_mul_of_nonneg_left (hT.sub_le (x s) xStar hxStar) (lam_pos hs).le
  rw [← hrun.step s hs] at h₁ h₂
  set u := lam s • x s - (lam s - 1) • y s - xStar with hu
  have hnext : lam s • y (s + 1) - (lam s - 1) • y s - xStar = u - lam s • (x s - y (s + 1)) := by
    rw [hu]
    module
  have hinner (d : E) : ⟪u, d⟫ = (lam s - 1) * ⟪d, x s - y s⟫ + ⟪d, x s - xStar⟫ := by
    simp only [real_inner_comm d, hu, inner_sub_right, real_inner_smul_right]
    ring
  rw [hnext, norm_sub_sq_real u, real_inner_smul_right, hinner,
    norm_smul_of_nonneg (lam_pos hs).le, lam_sub_one_sq hs]
  linear_combination h₁ + h₂

/-- The potential never exceeds its first value. -/
theorem potential_le_of_mem (hrun : IsRun T x y) (hT : IsDescentStepOn C F β T)
    (hxStar : xStar ∈ C) (ht : 1 ≤ t) :
    lam (t - 1) ^ 2 * (F (y t) - F xStar) + β / 2 * ‖lam t • x t - (lam t - 1) • y t - xStar‖ ^ 2 ≤
      β / 2 * ‖x 1 - xStar‖ ^ 2 := by
  induction t, ht using Nat.le_induction with
  | base => simp
  | succ s hs ih =>
    rw [Nat.add_sub_cancel, hrun.lam_smul_sub_succ hs]
    linear_combination ih + hrun.weighted_gap_sub_le_of_mem hT hxStar hs

/-- The telescoped bound for any descent step on a set. -/
theorem gap_le_div_lam_sq_of_mem (hrun : IsRun T x y) (hT : IsDescentStepOn C F β T) (hβ : 0 ≤ β)
    (hxStar : xStar ∈ C) (ht : 2 ≤ t) :
    F (y t) - F xStar ≤ β / (2 * lam (t - 1) ^ 2) * ‖x 1 - xStar‖ ^ 2 := by
  have hlam : 0 < lam (t - 1) := lam_pos (by lia)
  have := le_of_add_le_of_nonneg_left (hrun.potential_le_of_mem hT hxStar (t := t) (by lia))
    (by positivity)
  rw [div_mul_eq_mul_div, le_div_iff₀ (by positivity)]
  linear_combination 2 * this

/-- Extrapolation gives any descent step on a set the rate $2β‖x_1 - x^*‖^2/t^2$ against each point
$x^*$ of the set, from $t = 2$ on. -/
theorem gap_le_of_mem (hrun : IsRun T x y) (hT : IsDescentStepOn C F β T) (hβ : 0 ≤ β)
    (hxStar : xStar ∈ C) (ht : 2 ≤ t) : F (y t) - F xStar ≤ 2 * β * ‖x 1 - xStar‖ ^ 2 / t ^ 2 :=
  calc F (y t) - F xStar
    _ ≤ β / (2 * lam (t - 1) ^ 2) * ‖x 1 - xStar‖ ^ 2 :=
      hrun.gap_le_div_lam_sq_of_mem hT hβ hxStar ht
    _ ≤ β / (2 * (t / 2) ^ 2) * ‖x 1 - xStar‖ ^ 2 := by
      gcongr
      exact half_le_lam_sub_one ht
    _ = 2 * β * ‖x 1 - xStar‖ ^ 2 / t ^ 2 := by ring

/-! ### On the whole space -/

/-- Inequality (3.25) for any descent step. -/
theorem weighted_gap_sub_le (hrun : IsRun T x y) (hT : IsDescentStep F β T) (xStar : E)
    (hs : 1 ≤ s) :
    lam s ^ 2 * (F (y (s + 1)) - F xStar) - lam (s - 1) ^ 2 * (F (y s) - F xStar) ≤
      β / 2 * (‖lam s • x s - (lam s - 1) • y s - xStar‖ ^ 2 -
        ‖lam s • y (s + 1) - (lam s - 1) • y s - xStar‖ ^ 2) :=
  hrun.weighted_gap_sub_le_of_mem (isDescentStepOn_univ.2 hT) (Set.mem_univ xStar) hs

/-- The potential never exceeds its first value. -/
theorem potential_le (hrun : IsRun T x y) (hT : IsDescentStep F β T) (xStar : E) (ht : 1 ≤ t) :
    lam (t - 1) ^ 2 * (F (y t) - F xStar) + β / 2 * ‖lam t • x t - (lam t - 1) • y t - xStar‖ ^ 2 ≤
      β / 2 * ‖x 1 - xStar‖ ^ 2 :=
  hrun.potential_le_of_mem (isDescentStepOn_univ.2 hT) (Set.mem_univ xStar) ht

/-- The telescoped bound for any descent step. -/
theorem gap_le_div_lam_sq (hrun : IsRun T x y) (hT : IsDescentStep F β T) (hβ : 0 ≤ β) (xStar : E)
    (ht : 2 ≤ t) : F (y t) - F xStar ≤ β / (2 * lam (t - 1) ^ 2) * ‖x 1 - xStar‖ ^ 2 :=
  hrun.gap_le_div_lam_sq_of_mem (isDescentStepOn_univ.2 hT) hβ (Set.mem_univ xStar) ht

/-- Extrapolation gives any descent step the rate $2β‖x_1 - x^*‖^2/t^2$, from $t = 2$ on. -/
theorem gap_le (hrun : IsRun T x y) (hT : IsDescentStep F β T) (hβ : 0 ≤ β) (xStar : E)
    (ht : 2 ≤ t) : F (y t) - F xStar ≤ 2 * β * ‖x 1 - xStar‖ ^ 2 / t ^ 2 :=
  hrun.gap_le_of_mem (isDescentStepOn_univ.2 hT) hβ (Set.mem_univ xStar) ht

end IsRun

end Nesterov
