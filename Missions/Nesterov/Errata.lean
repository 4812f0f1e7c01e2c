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
# What cannot be strengthened

## Main results

* `Nesterov.not_lamGrowthFromOne`: the growth bound on λ fails at `t = 1`.
* `Nesterov.not_rateWithConstantOne`: the constant of Theorem 3.19 cannot be lowered to `1`.
* `Nesterov.not_forall_fista_gap_one_le`: the rate of FISTA fails at `t = 1`.
-/

@[expose] public section

open Set

namespace Nesterov

/-- The growth bound $λ_{t-1} ≥ t/2$ for all $t ≥ 1$. It is false: $t ≥ 2$ is a hypothesis that the
book leaves implicit. -/
def LamGrowthFromOne : Prop :=
  ∀ t : ℕ, 1 ≤ t → (t : ℝ) / 2 ≤ lam (t - 1)

/-- The growth bound fails at $t = 1$, because $λ_0 = 0$. -/
theorem not_lamGrowthFromOne : ¬LamGrowthFromOne := fun h ↦
  absurd (h 1 le_rfl) (by norm_num)

/-- Theorem 3.19 on the real line, with the constant $1$ in place of $2$. The book does not claim
this, and it is false. `Nesterov.exists_isRun_lt_gap` rules out every constant below $2$. -/
def RateWithConstantOne : Prop :=
  ∀ (f g : ℝ → ℝ) (β : ℝ) (x y : ℕ → ℝ) (xStar : ℝ) (t : ℕ), IsSmooth f g β → ConvexOn ℝ univ f →
    0 < β → IsMinOn f univ xStar → IsRun (gradientStep g β) x y → 1 ≤ t →
    f (y t) - f xStar ≤ β * ‖x 1 - xStar‖ ^ 2 / t ^ 2

private theorem neg_half_lt_gamma_two : -(1 / 2) < gamma 2 := by
  have h₂ : 1 = lam 2 ^ 2 - lam 2 := by simpa using lam_sub_one_sq one_le_two
  have h₃ : (4 : ℝ) / 2 ≤ lam 3 := mod_cast half_le_lam_sub_one (t := 4) (by lia)
  rw [gamma, lt_div_iff₀ (lam_pos (by lia))]
  linarith [sq_nonneg (lam 2 - 2)]

/-- On the Huber function with threshold `1 / 8`, the run from `1` has not passed `9 / 16` at time
`4`. All three of its steps have length `1 / 8`. -/
private theorem lt_of_isRun_huber {x y : ℕ → ℝ}
    (hrun : IsRun (gradientStep (clip (1 / 8)) 1) x y) (hx₁ : x 1 = 1) : 9 / 16 < y 4 := by
  have hstep (t : ℕ) (ht : 1 ≤ t) (hx : 1 / 8 ≤ x t) : y (t + 1) = x t - 1 / 8 := by
    rw [hrun.step t ht, gradientStep, clip_of_le (by norm_num) hx, div_one, one_smul]
  have hy₂ : y 2 = x 1 - 1 / 8 := hstep 1 le_rfl (by linarith)
  have hx₂ : x 2 = y 2 := by simpa using hrun.extrapolate 1 le_rfl
  have hy₃ : y 3 = x 2 - 1 / 8 := hstep 2 (by lia) (by linarith)
  have hx₃ : x 3 = 3 / 4 + gamma 2 / 8 := by
    rw [hrun.extrapolate 2 (by lia), hy₃, hx₂, hy₂, hx₁, smul_eq_mul, smul_eq_mul]
    ring
  have hγ := neg_half_lt_gamma_two
  linarith [hstep 3 (by lia) (by linarith)]

/-- **The constant of Theorem 3.19 cannot be lowered to $1$.** For the Huber function with threshold
$1/8$, with $β = 1$ and $x_1 = 1$, the gap at $t = 4$ exceeds $1/16$. -/
theorem not_rateWithConstantOne : ¬RateWithConstantOne := by
  intro h
  have hτ : (0 : ℝ) ≤ 1 / 8 := by norm_num
  obtain ⟨x, y, hrun, hx⟩ := exists_isRun (gradientStep (clip (1 / 8)) 1) 1
  have hy := lt_of_isRun_huber hrun hx
  have := h _ _ 1 x y 0 4 (isSmooth_huber hτ) (convexOn_huber hτ) one_pos (isMinOn_huber hτ) hrun
    (by lia)
  rw [huber, clip_of_le hτ (by linarith), hx] at this
  norm_num [huber, clip] at this
  linarith

/-- Unlike Theorem 3.19, the rate of FISTA fails at $t = 1$, even when $x^*$ is a minimizer. Take
$f = 0$, $r = |·|$, $β = 1$ and $x_1 = 1/4$: the gap is $1/4$, and the bound is $1/8$. -/
theorem not_forall_fista_gap_one_le :
    ¬∀ (f g r prox : ℝ → ℝ) (β : ℝ) (x y : ℕ → ℝ) (xStar : ℝ), IsSmooth f g β → ConvexOn ℝ univ f →
      ConvexOn ℝ univ r → 0 < β → IsProx r β prox → IsMinOn (fun z ↦ f z + r z) univ xStar →
      IsRun (fun z ↦ prox (gradientStep g β z)) x y →
      f (y 1) + r (y 1) - (f xStar + r xStar) ≤ 2 * β * ‖x 1 - xStar‖ ^ 2 := by
  intro h
  obtain ⟨x, y, hrun, hx⟩ := exists_isRun
    (fun z ↦ gradientStep (fun _ ↦ 0) 1 z - clip 1 (gradientStep (fun _ ↦ 0) 1 z)) (1 / 4)
  have := h (fun _ ↦ 0) (fun _ ↦ 0) _ _ 1 x y 0 ⟨fun _ ↦ hasGradientAt_const _ _, by simp⟩
    (convexOn_const _ convex_univ) convexOn_univ_norm one_pos isProx_abs
    (isMinOn_univ_iff.2 (by simp)) hrun
  norm_num [← hrun.start, hx] at this

end Nesterov
