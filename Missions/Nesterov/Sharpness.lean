/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.Nesterov.Defs

import Missions.Nesterov.Huber
import Missions.Nesterov.Potential
import Missions.Nesterov.Weights

/-!
# The constant of Theorem 3.19 is the best possible

If no step on the line moves left by more than $1$, a run covers at most $λ_t^2/2$ by time $t$. So
on the Huber function with threshold $1$, a run from $R = λ_t^2 + 1$ still has a gap of $R/2$ at
time $t$. As $λ_t/t$ tends to $1/2$, that gap is asymptotic to $2R^2/t^2$.

## Main results

* `Nesterov.exists_isRun_lt_gap`: Theorem 3.19 fails with any constant below `2`.
-/

public section

open Filter Set
open scoped Topology

namespace Nesterov

variable {T : ℝ → ℝ} {x y : ℕ → ℝ} {c : ℝ} {t : ℕ}

/-- How far a run can move left if its steps have length at most `1`. The first bound is on the
point that (3.26) follows. -/
private theorem IsRun.sub_le_and_sub_le (hrun : IsRun T x y) (hT : ∀ z, z - 1 ≤ T z) (ht : 1 ≤ t) :
    x 1 - lam (t - 1) ^ 2 ≤ lam t * x t - (lam t - 1) * y t ∧ x 1 - lam t ^ 2 / 2 ≤ y t := by
  induction t, ht using Nat.le_induction with
  | base => simp [← hrun.start]
  | succ s hs ih =>
    have hstep := mul_le_mul_of_nonneg_left (hT (x s)) (lam_pos hs).le
    rw [← hrun.step s hs] at hstep
    have hu : x 1 - lam s ^ 2 ≤ lam s * y (s + 1) - (lam s - 1) * y s := by
      linarith [lam_sub_one_sq hs, ih.1]
    have hy : x 1 - (lam s ^ 2 + lam s) / 2 ≤ y (s + 1) := by
      refine le_of_mul_le_mul_left ?_ (lam_pos hs)
      linarith [mul_le_mul_of_nonneg_left ih.2 (sub_nonneg.2 (one_le_lam hs))]
    have hsq := lam_sub_one_sq (Nat.le_add_left 1 s)
    rw [Nat.add_sub_cancel] at hsq ⊢
    exact ⟨hu.trans_eq (hrun.lam_smul_sub_succ hs).symm, by linarith [lam_add_half_le s]⟩

private theorem IsRun.sub_le_huber (hrun : IsRun (gradientStep (clip 1) 1) x y) (ht : 1 ≤ t) :
    x 1 - (lam t ^ 2 + 1) / 2 ≤ huber 1 (y t) := by
  have hT (z : ℝ) : z - 1 ≤ gradientStep (clip 1) 1 z := by
    rw [gradientStep, div_one, one_smul]
    exact sub_le_sub_left (le_of_abs_le (abs_clip_le zero_le_one z)) z
  have htangent := huber_add_mul_le zero_le_one 1 (y t)
  rw [huber_of_le zero_le_one le_rfl, clip_of_le zero_le_one le_rfl] at htangent
  linarith [(hrun.sub_le_and_sub_le hT ht).2]

/-- **The constant $2$ of Theorem 3.19 is the best possible.** For each $c < 2$, some accelerated
run on a convex, $1$-smooth function on the line, with its minimum at $0$, has
$f(y_t) - f(0) > c‖x_1‖^2/t^2$ at some time $t ≥ 1$. -/
theorem exists_isRun_lt_gap (hc : c < 2) :
    ∃ (f g : ℝ → ℝ) (x y : ℕ → ℝ), IsSmooth f g 1 ∧ ConvexOn ℝ univ f ∧ IsMinOn f univ 0 ∧
      IsRun (gradientStep g 1) x y ∧ ∃ t : ℕ, 1 ≤ t ∧ c * ‖x 1‖ ^ 2 / t ^ 2 < f (y t) - f 0 := by
  have hlim := ((tendsto_lam_div.pow 2).add
    ((tendsto_const_div_atTop_nhds_zero_nat (1 : ℝ)).pow 2)).const_mul c
  obtain ⟨t, hlt, ht⟩ :=
    ((hlim.eventually_lt_const (u := 1 / 2) (by linarith)).and (eventually_ge_atTop 1)).exists
  obtain ⟨x, y, hrun, hx⟩ := exists_isRun (gradientStep (clip 1) 1) (lam t ^ 2 + 1)
  refine ⟨_, _, x, y, isSmooth_huber zero_le_one, convexOn_huber zero_le_one,
    isMinOn_huber zero_le_one, hrun, t, ht, ?_⟩
  have hgap := hrun.sub_le_huber ht
  rw [hx] at hgap
  rw [hx, huber_zero zero_le_one, Real.norm_eq_abs, sq_abs]
  linear_combination (lam t ^ 2 + 1) * hlt + hgap

end Nesterov
