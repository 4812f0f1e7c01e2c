/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.ForMathlib.Analysis.InnerProductSpace.NearestPoint
public import Missions.Nesterov.Step

import Missions.Nesterov.Potential

/-!
# FISTA

To minimize `f + r` over a convex set `C`, where `f` is smooth and convex and `r` is only convex,
follow each gradient step on `f` by the proximal map of `r` on `C`. This is a descent step on `C`,
so the potential argument gives it the rate of Theorem 3.19.

## Main results

* `Nesterov.isDescentStepOn_prox_gradientStep`: the proximal gradient step is a descent step.
* `Nesterov.fista_gap_le_of_mem`: the rate on a convex set.
* `Nesterov.fista_gap_le`: the case of the whole space.
* `Nesterov.projected_gap_le`: the case `r = 0`, accelerated projected gradient descent.
-/

public section

open Filter Set
open scoped RealInnerProductSpace Topology

namespace Nesterov

variable {E : Type*} [NormedAddCommGroup E] [InnerProductSpace ℝ E] {C : Set E} {f r : E → ℝ}
  {g prox proj : E → E} {β : ℝ} {x y : ℕ → E} {xStar w : E} {t : ℕ}

omit [InnerProductSpace ℝ E] in
theorem isProxOn_univ : IsProxOn univ r β prox ↔ IsProx r β prox :=
  ⟨fun h z w ↦ h.le z w trivial, fun h ↦ ⟨fun _ ↦ trivial, fun z w _ ↦ h z w⟩⟩

omit [InnerProductSpace ℝ E] in
/-- The projection onto `C` is the proximal map of the zero function on `C`. -/
theorem isProxOn_zero (hproj : IsNearestPointMap C proj) (hβ : 0 ≤ β) :
    IsProxOn C (fun _ ↦ 0) β proj where
  mem := hproj.mem
  le z w hw := by grw [norm_sub_rev (proj z), hproj.norm_sub_le z w hw, norm_sub_rev z]

/-- The optimality condition of a proximal map on `C`: `β • (z - prox z)` is a subgradient of `r` on
`C` at `prox z`. -/
theorem IsProxOn.sub_le_inner (hprox : IsProxOn C r β prox) (hr : ConvexOn ℝ C r) (z : E)
    (hw : w ∈ C) : r (prox z) - r w ≤ β * ⟪prox z - z, w - prox z⟫ := by
  -- Compare `prox z` with the point a fraction `a` of the way to `w`, and let `a` tend to zero.
  have key (a : ℝ) (ha : a ∈ Ioo (0 : ℝ) 1) :
      r (prox z) - r w ≤ β * ⟪prox z - z, w - prox z⟫ + a * (β / 2 * ‖w - prox z‖ ^ 2) := by
    have hconv := hr.2 (hprox.mem z) hw (sub_nonneg.2 ha.2.le) ha.1.le (sub_add_cancel 1 a)
    have hmin := hprox.le z _ <|
      hr.1 (hprox.mem z) hw (sub_nonneg.2 ha.2.le) ha.1.le (sub_add_cancel 1 a)
    rw [show (1 - a) • prox z + a • w - z = prox z - z + a • (w - prox z) by module,
      norm_add_sq_real, real_inner_smul_right, norm_smul_of_nonneg ha.1.le] at hmin
    simp only [smul_eq_mul] at hconv
    exact le_of_mul_le_mul_left (by linear_combination hmin + hconv) ha.1
  refine ge_of_tendsto (x := 𝓝[>] 0) ?_ (eventually_of_mem (Ioo_mem_nhdsGT one_pos) key)
  exact (Continuous.tendsto' (by fun_prop) _ _ (by simp)).mono_left nhdsWithin_le_nhds

/-- The optimality condition of a proximal map: `β • (z - prox z)` is a subgradient of `r` at
`prox z`. -/
theorem IsProx.sub_le_inner (hprox : IsProx r β prox) (hr : ConvexOn ℝ univ r) (z w : E) :
    r (prox z) - r w ≤ β * ⟪prox z - z, w - prox z⟫ :=
  (isProxOn_univ.2 hprox).sub_le_inner hr z (mem_univ w)

variable [CompleteSpace E]

/-- A gradient step on `f`, then the proximal map of `r` on `C`, is a descent step for `f + r` on
`C`. -/
theorem isDescentStepOn_prox_gradientStep (hf : IsSmooth f g β) (hconv : ConvexOn ℝ univ f)
    (hr : ConvexOn ℝ C r) (hβ : 0 < β) (hprox : IsProxOn C r β prox) :
    IsDescentStepOn C (fun z ↦ f z + r z) β fun z ↦ prox (gradientStep g β z) := by
  refine ⟨fun _ ↦ hprox.mem _, fun z w hw ↦ ?_⟩
  have h₁ := hf.sub_le_inner_add hconv z (prox (gradientStep g β z)) w
  have h₂ := hprox.sub_le_inner hr (gradientStep g β z) hw
  rw [← smul_sub_gradientStep (g := g) hβ.ne' z] at h₁
  simp only [← real_inner_self_eq_norm_sq, real_inner_smul_left, inner_sub_left,
    inner_sub_right] at h₁ h₂ ⊢
  linear_combination h₁ + h₂

/-- A gradient step on `f`, then the proximal map of `r`, is a descent step for `f + r`. -/
theorem isDescentStep_prox_gradientStep (hf : IsSmooth f g β) (hconv : ConvexOn ℝ univ f)
    (hr : ConvexOn ℝ univ r) (hβ : 0 < β) (hprox : IsProx r β prox) :
    IsDescentStep (fun z ↦ f z + r z) β fun z ↦ prox (gradientStep g β z) :=
  isDescentStepOn_univ.1 (isDescentStepOn_prox_gradientStep hf hconv hr hβ (isProxOn_univ.2 hprox))

/-- **FISTA on a convex set.** Let $F = f + r$, with $f$ convex and $β$-smooth on the whole space,
and $r$ convex on a convex set $C$. If each gradient step on $f$ is followed by the proximal map of
$r/β$ on $C$, then $F(y_t) - F(x^*) ≤ 2β‖x_1 - x^*‖^2/t^2$ for $t ≥ 2$ and every $x^* ∈ C$. The
start may lie outside $C$. -/
theorem fista_gap_le_of_mem (hf : IsSmooth f g β) (hconv : ConvexOn ℝ univ f) (hr : ConvexOn ℝ C r)
    (hβ : 0 < β) (hprox : IsProxOn C r β prox)
    (hrun : IsRun (fun z ↦ prox (gradientStep g β z)) x y) (hxStar : xStar ∈ C) (ht : 2 ≤ t) :
    f (y t) + r (y t) - (f xStar + r xStar) ≤ 2 * β * ‖x 1 - xStar‖ ^ 2 / t ^ 2 :=
  hrun.gap_le_of_mem (isDescentStepOn_prox_gradientStep hf hconv hr hβ hprox) hβ.le hxStar ht

/-- **FISTA** (Beck and Teboulle). Let $F = f + r$, with $f$ convex and $β$-smooth and $r$ convex.
If each gradient step on $f$ is followed by the proximal map of $r/β$, then
$F(y_t) - F(x^*) ≤ 2β‖x_1 - x^*‖^2/t^2$ for $t ≥ 2$. The point $x^*$ need not be a minimizer. -/
theorem fista_gap_le (hf : IsSmooth f g β) (hconv : ConvexOn ℝ univ f) (hr : ConvexOn ℝ univ r)
    (hβ : 0 < β) (hprox : IsProx r β prox) (hrun : IsRun (fun z ↦ prox (gradientStep g β z)) x y)
    (xStar : E) (ht : 2 ≤ t) :
    f (y t) + r (y t) - (f xStar + r xStar) ≤ 2 * β * ‖x 1 - xStar‖ ^ 2 / t ^ 2 :=
  fista_gap_le_of_mem hf hconv hr hβ (isProxOn_univ.2 hprox) hrun (mem_univ xStar) ht

/-- **Accelerated projected gradient descent.** Let $f$ be convex and $β$-smooth on the whole space.
If each gradient step is followed by the projection onto a convex set $C$, then
$f(y_t) - f(x^*) ≤ 2β‖x_1 - x^*‖^2/t^2$ for $t ≥ 2$ and every $x^* ∈ C$. -/
theorem projected_gap_le (hf : IsSmooth f g β) (hconv : ConvexOn ℝ univ f) (hC : Convex ℝ C)
    (hβ : 0 < β) (hproj : IsNearestPointMap C proj)
    (hrun : IsRun (fun z ↦ proj (gradientStep g β z)) x y) (hxStar : xStar ∈ C) (ht : 2 ≤ t) :
    f (y t) - f xStar ≤ 2 * β * ‖x 1 - xStar‖ ^ 2 / t ^ 2 := by
  simpa only [add_zero] using
    fista_gap_le_of_mem hf hconv (convexOn_const 0 hC) hβ (isProxOn_zero hproj hβ.le) hrun hxStar ht

end Nesterov
