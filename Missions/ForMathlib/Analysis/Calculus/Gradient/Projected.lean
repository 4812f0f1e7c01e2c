/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Calculus.Gradient.Basic
public import Missions.ForMathlib.Analysis.InnerProductSpace.NearestPoint

import Missions.ForMathlib.Analysis.Calculus.Gradient.Lipschitz

/-!
# Projected gradient descent without convexity

A step of projected gradient descent on a convex set `C` takes `x` to `proj (x - η • g x)`, where
`g` is the gradient of the objective. The *gradient mapping* is that step divided by `-η`. It equals
the gradient when the constraint is inactive, and stands in for it as a measure of stationarity.

## Main results

* `IsNearestPointMap.neg_inner_le_norm_gradientMapping_mul`: a small gradient mapping makes the next
  iterate nearly stationary.
* `IsNearestPointMap.exists_norm_gradientMapping_le`: one of the first `T` iterates has a gradient
  mapping of order `1 / √T`.

## References

* A. Beck, *First-Order Methods in Optimization*, SIAM, 2017, Theorem 10.15
* S. Ghadimi, G. Lan, *Accelerated gradient methods for nonconvex nonlinear and stochastic
  programming*, Mathematical Programming 156, 2016
-/

@[expose] public section

open Finset
open scoped Gradient RealInnerProductSpace

variable {E : Type*} [NormedAddCommGroup E] [InnerProductSpace ℝ E]
  {C : Set E} {proj g : E → E} {f : E → ℝ} {β η : ℝ} {x y : E}

/-- The gradient mapping $G^\eta(x) = (x - P(x - \eta g(x))) / \eta$ of the gradient `g`. -/
noncomputable def gradientMapping (proj g : E → E) (η : ℝ) (x : E) : E :=
  η⁻¹ • (x - proj (x - η • g x))

theorem smul_gradientMapping (hη : η ≠ 0) :
    η • gradientMapping proj g η x = x - proj (x - η • g x) :=
  smul_inv_smul₀ hη _

theorem norm_gradientMapping (hη : 0 ≤ η) :
    ‖gradientMapping proj g η x‖ = ‖x - proj (x - η • g x)‖ / η := by
  rw [gradientMapping, norm_smul, norm_inv, Real.norm_of_nonneg hη, inv_mul_eq_div]

namespace IsNearestPointMap

/-! ### One step -/

section Step

variable (hproj : IsNearestPointMap C proj) (hC : Convex ℝ C)
include hproj hC

/-- The projection inequality, for a gradient step. -/
theorem inner_gradientMapping_le (hη : 0 < η) (g : E → E) (x : E) (hy : y ∈ C) :
    ⟪gradientMapping proj g η x, y - proj (x - η • g x)⟫ ≤ ⟪g x, y - proj (x - η • g x)⟫ := by
  have h := hproj.inner_sub_nonpos hC (x - η • g x) hy
  rw [sub_right_comm, ← smul_gradientMapping hη.ne', inner_sub_left, real_inner_smul_left,
    real_inner_smul_left, sub_nonpos] at h
  exact le_of_mul_le_mul_left h hη

/-- After a projected gradient step, the slope towards any `y ∈ C` is at least
$-\|G^\eta(x)\| (\eta\beta + 1)$. This is the content of Theorem E.2 of Agarwal et al. -/
theorem neg_inner_le_norm_gradientMapping_mul
    (hg : ∀ z ∈ C, ∀ w ∈ C, ‖g z - g w‖ ≤ β * ‖z - w‖) (hη : 0 < η) (hx : x ∈ C) (hy : y ∈ C) :
    -⟪g (proj (x - η • g x)), y - proj (x - η • g x)⟫ ≤
      ‖gradientMapping proj g η x‖ * (η * β + 1) * ‖y - proj (x - η • g x)‖ := by
  have hG := hproj.inner_gradientMapping_le hC hη g x hy
  have hlip := hg x hx _ (hproj.mem (x - η • g x))
  rw [← smul_gradientMapping hη.ne', norm_smul, Real.norm_of_nonneg hη.le] at hlip
  set x' := proj (x - η • g x)
  set G := gradientMapping proj g η x
  calc -⟪g x', y - x'⟫ ≤ ⟪g x - g x' - G, y - x'⟫ := by
        simp only [inner_sub_left]
        linarith
    _ ≤ (β * (η * ‖G‖) + ‖G‖) * ‖y - x'‖ := by
        grw [real_inner_le_norm, _root_.norm_sub_le _ G, hlip]
    _ = ‖G‖ * (η * β + 1) * ‖y - x'‖ := by ring

end Step

/-! ### The rate of convergence -/

variable [CompleteSpace E] (hproj : IsNearestPointMap C proj) (hC : Convex ℝ C)
include hproj hC

/-- **Sufficient decrease**: a step of size `1 / β` lowers `f` by $\|G(x)\|^2 / (2\beta)$. -/
theorem norm_gradientMapping_sq_le (hf : ∀ z ∈ C, HasGradientAt f (g z) z)
    (hg : ∀ z ∈ C, ∀ w ∈ C, ‖g z - g w‖ ≤ β * ‖z - w‖) (hβ : 0 < β) (hx : x ∈ C) :
    ‖gradientMapping proj g β⁻¹ x‖ ^ 2 ≤ 2 * β * (f x - f (proj (x - β⁻¹ • g x))) := by
  have hη := inv_pos.2 hβ
  have hG := hproj.inner_gradientMapping_le hC hη g x hx
  have hdesc := hC.le_add_inner_add_of_lipschitz_gradient hf hg hx (hproj.mem (x - β⁻¹ • g x))
  rw [← neg_sub x (proj _), inner_neg_right, norm_neg] at hdesc
  simp only [← smul_gradientMapping hη.ne', real_inner_smul_right, real_inner_self_eq_norm_sq,
    norm_smul, Real.norm_of_nonneg hη.le] at hG hdesc
  linear_combination (norm := skip) 2 * β * (hG + hdesc)
  apply le_of_eq
  field

/-- The rate of projected gradient descent, for a function that is at least `m` on `C`. -/
theorem exists_norm_gradientMapping_sq_le (hf : ∀ z ∈ C, HasGradientAt f (g z) z)
    (hg : ∀ z ∈ C, ∀ w ∈ C, ‖g z - g w‖ ≤ β * ‖z - w‖) (hβ : 0 < β) {m : ℝ} (hm : ∀ z ∈ C, m ≤ f z)
    {x : ℕ → E} (hx₀ : x 0 ∈ C) (hx : ∀ t, x (t + 1) = proj (x t - β⁻¹ • g (x t))) {T : ℕ}
    (hT : 0 < T) : ∃ t < T, ‖gradientMapping proj g β⁻¹ (x t)‖ ^ 2 ≤ 2 * β * (f (x 0) - m) / T := by
  have hmem : ∀ t, x t ∈ C
    | 0 => hx₀
    | t + 1 => hx t ▸ hproj.mem _
  simp only [← mem_range]
  refine exists_le_of_sum_le (nonempty_range_iff.2 hT.ne') ?_
  calc ∑ t ∈ range T, ‖gradientMapping proj g β⁻¹ (x t)‖ ^ 2
      ≤ ∑ t ∈ range T, 2 * β * (f (x t) - f (x (t + 1))) :=
        sum_le_sum fun t _ ↦ hx t ▸ hproj.norm_gradientMapping_sq_le hC hf hg hβ (hmem t)
    _ = 2 * β * (f (x 0) - f (x T)) := by rw [← mul_sum, sum_range_sub']
    _ ≤ 2 * β * (f (x 0) - m) := by grw [hm _ (hmem T)]
    _ = ∑ _ ∈ range T, 2 * β * (f (x 0) - m) / T := by
        rw [sum_const, card_range, nsmul_eq_mul, mul_div_cancel₀ _ (by positivity)]

/-- **The rate of projected gradient descent** (Agarwal et al., Theorem E.1(3); Beck,
Theorem 10.15). Let $f$ be differentiable at each point of a convex set $C$, with $\nabla f$
$\beta$-Lipschitz on $C$, and let $x^*$ minimize $f$ on $C$. With steps of size $\eta = 1/\beta$,
$\min_{t < T} \|G^\eta(x_t)\| \le \sqrt{2\beta (f(x_0) - f(x^*))} / \sqrt T$, where
$\|G^\eta(x_t)\| = \beta \|x_t - x_{t+1}\|$.

The function need not be convex, and the space is any real Hilbert space. The radicand is Beck's.
That $C$ is closed is not assumed separately: it has a nearest-point map. -/
theorem exists_norm_gradientMapping_le (hf : ∀ z ∈ C, DifferentiableAt ℝ f z)
    (hg : ∀ z ∈ C, ∀ w ∈ C, ‖∇ f z - ∇ f w‖ ≤ β * ‖z - w‖) (hβ : 0 < β) {xStar : E}
    (hmin : IsMinOn f C xStar) {x : ℕ → E} (hx₀ : x 0 ∈ C)
    (hx : ∀ t, x (t + 1) = proj (x t - β⁻¹ • ∇ f (x t))) {T : ℕ} (hT : 0 < T) :
    ∃ t < T, ‖gradientMapping proj (∇ f) β⁻¹ (x t)‖ ≤ √(2 * β * (f (x 0) - f xStar)) / √T := by
  obtain ⟨t, ht, h⟩ := hproj.exists_norm_gradientMapping_sq_le hC
    (fun z hz ↦ (hf z hz).hasGradientAt) hg hβ (isMinOn_iff.1 hmin) hx₀ hx hT
  exact ⟨t, ht, (Real.le_sqrt_of_sq_le h).trans_eq (Real.sqrt_div' _ T.cast_nonneg)⟩

end IsNearestPointMap
