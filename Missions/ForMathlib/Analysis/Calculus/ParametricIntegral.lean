/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Calculus.Deriv.Slope
public import Mathlib.MeasureTheory.Integral.Bochner.Basic

import Mathlib.MeasureTheory.Integral.DominatedConvergence

/-!
# Integrals of Lipschitz families, and their one-sided derivatives

Let `F a` be a Lipschitz function for almost every `a`. We study `fun t ↦ ∫ a, F a t ∂μ`.

## Main results

* `hasDerivWithinAt_integral_of_lipschitzWith`: differentiation under the integral sign within a
  set. It gives left and right derivatives at points where the integral has a corner.
* `MeasureTheory.lipschitzWith_integral`: an average of `K`-Lipschitz functions is `K`-Lipschitz.
-/

public section

open Filter MeasureTheory
open scoped NNReal

variable {α E : Type*} [MeasurableSpace α] {μ : Measure α} [NormedAddCommGroup E] {K : ℝ≥0}

namespace MeasureTheory

variable {β : Type*} [PseudoMetricSpace β] {F : α → β → E}

/-- A uniformly Lipschitz family that is integrable at one point is integrable at every point at
which it is measurable. -/
theorem Integrable.of_lipschitzWith [IsFiniteMeasure μ] {x y : β} (hx : Integrable (F · x) μ)
    (hF : ∀ᵐ a ∂μ, LipschitzWith K (F a)) (hy : AEStronglyMeasurable (F · y) μ) :
    Integrable (F · y) μ :=
  integrable_of_norm_sub_le hy hx (integrable_const (K * dist x y)) <|
    hF.mono fun a ha ↦ dist_eq_norm (F a x) _ ▸ ha.dist_le_mul x y

/-- An average of `K`-Lipschitz functions is `K`-Lipschitz. -/
theorem lipschitzWith_integral [NormedSpace ℝ E] [IsProbabilityMeasure μ]
    (hint : ∀ x, Integrable (F · x) μ) (hF : ∀ᵐ a ∂μ, LipschitzWith K (F a)) :
    LipschitzWith K fun x ↦ ∫ a, F a x ∂μ := by
  refine .of_dist_le_mul fun x y ↦ ?_
  simpa [dist_eq_norm, integral_sub (hint x) (hint y)] using
    norm_integral_le_of_norm_le_const (hF.mono fun a ha ↦
      (dist_eq_norm (F a x) (F a y)).ge.trans (ha.dist_le_mul x y))

end MeasureTheory

variable [NormedSpace ℝ E] {g : ℝ → E} {g' : E} {F : α → ℝ → E} {F' : α → E} {s : Set ℝ} {x : ℝ}

/-- The slopes of a Lipschitz function are bounded by its constant. -/
theorem LipschitzWith.norm_slope_le (hg : LipschitzWith K g) (x y : ℝ) : ‖slope g x y‖ ≤ K := by
  rw [slope_def_module, norm_smul, norm_inv]
  exact inv_mul_le_of_le_mul₀ (norm_nonneg _) K.coe_nonneg <| by
    simpa only [dist_eq_norm, mul_comm] using hg.dist_le_mul y x

/-- The one-sided derivatives of a Lipschitz function are bounded by its constant. -/
theorem HasDerivWithinAt.norm_le_of_lipschitzWith (h : HasDerivWithinAt g g' s x)
    (hx : AccPt x (𝓟 s)) (hg : LipschitzWith K g) : ‖g'‖ ≤ K :=
  have := accPt_principal_iff_nhdsWithin.1 hx
  le_of_tendsto' (hasDerivWithinAt_iff_tendsto_slope.1 h).norm (hg.norm_slope_le x)

/-- The derivative within a set of a measurable family of functions is measurable. -/
theorem aestronglyMeasurable_of_hasDerivWithinAt (hx : AccPt x (𝓟 s))
    (hF : ∀ t, AEStronglyMeasurable (F · t) μ) (hF' : ∀ᵐ a ∂μ, HasDerivWithinAt (F a) (F' a) s x) :
    AEStronglyMeasurable F' μ :=
  have := accPt_principal_iff_nhdsWithin.1 hx
  aestronglyMeasurable_of_tendsto_ae _ (f := fun t a ↦ slope (F a) x t)
    (fun t ↦ ((hF t).sub (hF x)).const_smul (t - x)⁻¹)
    (hF'.mono fun _ ↦ hasDerivWithinAt_iff_tendsto_slope.1)

/-- **Differentiation under the integral sign**, within a set, for functions whose Lipschitz
constants are integrable. -/
theorem hasDerivWithinAt_integral_of_lipschitzWith {L : α → ℝ≥0} (hint : ∀ t, Integrable (F · t) μ)
    (hL : Integrable (fun a ↦ (L a : ℝ)) μ) (hF : ∀ᵐ a ∂μ, LipschitzWith (L a) (F a))
    (hF' : ∀ᵐ a ∂μ, HasDerivWithinAt (F a) (F' a) s x) :
    HasDerivWithinAt (fun t ↦ ∫ a, F a t ∂μ) (∫ a, F' a ∂μ) s x := by
  simp only [hasDerivWithinAt_iff_tendsto_slope] at hF' ⊢
  refine (tendsto_integral_filter_of_dominated_convergence _
    (.of_forall fun t ↦ ((hint t).1.sub (hint x).1).const_smul (t - x)⁻¹)
    (.of_forall fun t ↦ hF.mono fun a ha ↦ ha.norm_slope_le x t) hL hF').congr fun t ↦ ?_
  simp [slope_def_module, integral_smul, integral_sub (hint t) (hint x)]
