/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.Nesterov.Step

import Missions.Nesterov.Potential

/-!
# FISTA

To minimize `f + r`, where `f` is smooth and convex and `r` is only convex, follow each gradient
step on `f` by the proximal map of `r`. This is again a descent step, so the potential argument
gives it the rate of Theorem 3.19.

## Main results

* `Nesterov.isDescentStep_prox_gradientStep`: the proximal gradient step is a descent step.
* `Nesterov.fista_gap_le`: the rate.
-/

public section

open Filter Set
open scoped RealInnerProductSpace Topology

namespace Nesterov

variable {E : Type*} [NormedAddCommGroup E] [InnerProductSpace ℝ E] {f r : E → ℝ} {g prox : E → E}
  {β : ℝ} {x y : ℕ → E} {t : ℕ}

/-- The optimality condition of a proximal map: `β • (z - prox z)` is a subgradient of `r` at
`prox z`. -/
theorem IsProx.sub_le_inner (hprox : IsProx r β prox) (hr : ConvexOn ℝ univ r) (z w : E) :
    r (prox z) - r w ≤ β * ⟪prox z - z, w - prox z⟫ := by
  -- Compare `prox z` with the point a fraction `a` of the way to `w`, and let `a` tend to zero.
  have key (a : ℝ) (ha : a ∈ Ioo (0 : ℝ) 1) :
      r (prox z) - r w ≤ β * ⟪prox z - z, w - prox z⟫ + a * (β / 2 * ‖w - prox z‖ ^ 2) := by
    have hconv := hr.2 (mem_univ (prox z)) (mem_univ w) (sub_nonneg.2 ha.2.le) ha.1.le (by ring)
    have hmin := hprox z ((1 - a) • prox z + a • w)
    rw [show (1 - a) • prox z + a • w - z = prox z - z + a • (w - prox z) by module,
      norm_add_sq_real, real_inner_smul_right, norm_smul_of_nonneg ha.1.le] at hmin
    simp only [smul_eq_mul] at hconv
    exact le_of_mul_le_mul_left (by linear_combination hmin + hconv) ha.1
  refine ge_of_tendsto (x := 𝓝[>] 0) ?_ (eventually_of_mem (Ioo_mem_nhdsGT one_pos) key)
  exact (Continuous.tendsto' (by fun_prop) _ _ (by simp)).mono_left nhdsWithin_le_nhds

variable [CompleteSpace E]

/-- A gradient step on `f`, then the proximal map of `r`, is a descent step for `f + r`. -/
theorem isDescentStep_prox_gradientStep (hf : IsSmooth f g β) (hconv : ConvexOn ℝ univ f)
    (hr : ConvexOn ℝ univ r) (hβ : 0 < β) (hprox : IsProx r β prox) :
    IsDescentStep (fun z ↦ f z + r z) β fun z ↦ prox (gradientStep g β z) := by
  intro z w
  have h₁ := hf.sub_le_inner_add hconv z (prox (gradientStep g β z)) w
  have h₂ := hprox.sub_le_inner hr (gradientStep g β z) w
  rw [← smul_sub_gradientStep (g := g) hβ.ne' z] at h₁
  simp only [← real_inner_self_eq_norm_sq, real_inner_smul_left, inner_sub_left,
    inner_sub_right] at h₁ h₂ ⊢
  linear_combination h₁ + h₂

/-- **FISTA** (Beck and Teboulle). Let $F = f + r$, with $f$ convex and $β$-smooth and $r$ convex.
If each gradient step on $f$ is followed by the proximal map of $r/β$, then
$F(y_t) - F(x^*) ≤ 2β‖x_1 - x^*‖^2/t^2$ for $t ≥ 2$. The point $x^*$ need not be a minimizer. -/
theorem fista_gap_le (hf : IsSmooth f g β) (hconv : ConvexOn ℝ univ f) (hr : ConvexOn ℝ univ r)
    (hβ : 0 < β) (hprox : IsProx r β prox) (hrun : IsRun (fun z ↦ prox (gradientStep g β z)) x y)
    (xStar : E) (ht : 2 ≤ t) :
    f (y t) + r (y t) - (f xStar + r xStar) ≤ 2 * β * ‖x 1 - xStar‖ ^ 2 / t ^ 2 :=
  hrun.gap_le (isDescentStep_prox_gradientStep hf hconv hr hβ hprox) hβ.le xStar ht

end Nesterov
