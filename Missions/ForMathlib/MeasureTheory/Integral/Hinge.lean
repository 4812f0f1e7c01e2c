/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Calculus.Deriv.Basic
public import Mathlib.MeasureTheory.Integral.Bochner.Basic

import Mathlib.Analysis.Calculus.Deriv.Add
import Mathlib.Analysis.Calculus.Deriv.Mul
import Mathlib.Analysis.Calculus.LocalExtr.Basic
import Mathlib.MeasureTheory.Integral.DominatedConvergence
import Missions.ForMathlib.Analysis.Calculus.ParametricIntegral

/-!
# Integrals of positive parts

Most of this file is about `t ↦ ∫ x, max (1 - t * d x) 0 ∂μ`, for a finite measure and a nonnegative
function `d` that need not be integrable.

## Main results

* `MeasureTheory.Integrable.tendsto_integral_max_sub`: the mean excess over a level tends to zero.
* `MeasureTheory.hasDerivAt_integral_hinge`: the derivative at `γ > 0`, if `γ * d x = 1` almost
  nowhere.
* `MeasureTheory.mul_add_integral_hinge_eq_measureReal`: where `t * δ` plus the integral is least,
  that sum is the measure of `{x | t * d x ≤ 1}`, if the boundary of this set adds nothing to the
  integral of `d`.
-/

public section

open Filter Set Topology

section Real

variable {a γ t : ℝ}

private theorem lipschitzWith_hinge (a : ℝ) : LipschitzWith ‖a‖₊ fun t : ℝ ↦ max (1 - t * a) 0 := by
  refine LipschitzWith.max_const (.of_dist_le_mul fun s t ↦ ?_) 0
  rw [dist_sub_left, dist_eq_norm, dist_eq_norm, ← sub_mul, norm_mul, mul_comm, coe_nnnorm]

private theorem hasDerivAt_hinge (h : γ * a ≠ 1) :
    HasDerivAt (fun t ↦ max (1 - t * a) 0) (-if γ * a ≤ 1 then a else 0) γ := by
  have hmul : HasDerivAt (fun t ↦ t * a) a γ := hasDerivAt_mul_const a
  obtain h | h := h.lt_or_gt
  · rw [if_pos h.le]
    exact (hmul.const_sub 1).congr_of_eventuallyEq <|
      (hmul.continuousAt.eventually_lt continuousAt_const h).mono fun t ht ↦
        max_eq_left (sub_nonneg.2 ht.le)
  · rw [if_neg h.not_ge, neg_zero]
    exact (hasDerivAt_const γ (0 : ℝ)).congr_of_eventuallyEq <|
      (continuousAt_const.eventually_lt hmul.continuousAt h).mono fun t ht ↦
        max_eq_right (sub_nonpos.2 ht.le)

/-- Capping `a` at `2 / γ` does not change the hinge near `γ`. -/
private theorem hinge_min (hγ : 0 < γ) (ht : γ / 2 < t) (a : ℝ) :
    max (1 - t * min a (2 / γ)) 0 = max (1 - t * a) 0 := by
  obtain h | h := le_total a (2 / γ)
  · rw [min_eq_left h]
  have hcap : 1 ≤ t * (2 / γ) := by
    rw [← mul_div_assoc, le_div_iff₀ hγ]
    linarith
  have ha : t * (2 / γ) ≤ t * a := mul_le_mul_of_nonneg_left h (by linarith)
  rw [min_eq_right h, max_eq_right (by linarith), max_eq_right (by linarith)]

private theorem hasDerivAt_hinge_min (hγ : 0 < γ) (h : γ * a ≠ 1) :
    HasDerivAt (fun t ↦ max (1 - t * min a (2 / γ)) 0) (-if γ * a ≤ 1 then a else 0) γ :=
  (hasDerivAt_hinge h).congr_of_eventuallyEq <|
    (eventually_gt_nhds (half_lt_self hγ)).mono fun _ ht ↦ hinge_min hγ ht a

end Real

namespace MeasureTheory

variable {α : Type*} [MeasurableSpace α] {μ : Measure α} [IsFiniteMeasure μ] {d : α → ℝ} {γ δ : ℝ}

/-- The mean excess of an integrable function over a level tends to zero as the level rises. -/
theorem Integrable.tendsto_integral_max_sub (hd : Integrable d μ) :
    Tendsto (fun M : ℝ ↦ ∫ x, max (d x - M) 0 ∂μ) atTop (𝓝 0) := by
  rw [show 𝓝 (0 : ℝ) = 𝓝 (∫ _, (0 : ℝ) ∂μ) by rw [integral_zero]]
  refine tendsto_integral_filter_of_dominated_convergence (fun x ↦ max (d x) 0)
    (.of_forall fun M ↦ (hd.sub' (integrable_const M)).pos_part.1) ?_ hd.pos_part
    (ae_of_all _ fun x ↦ tendsto_const_nhds.congr' ?_)
  · filter_upwards [eventually_ge_atTop 0] with M hM
    exact ae_of_all _ fun x ↦ (Real.norm_of_nonneg (le_max_right _ _)).trans_le
      (max_le_max (sub_le_self _ hM) le_rfl)
  · filter_upwards [eventually_ge_atTop (d x)] with M hM
    exact (max_eq_right (sub_nonpos.2 hM)).symm

theorem integrable_hinge (hd : AEMeasurable d μ) (hd₀ : ∀ x, 0 ≤ d x) (hγ : 0 ≤ γ) :
    Integrable (fun x ↦ max (1 - γ * d x) 0) μ :=
  .of_bound (((hd.const_mul γ).const_sub 1).max aemeasurable_const).aestronglyMeasurable 1 <|
    ae_of_all _ fun x ↦ (Real.norm_of_nonneg (le_max_right _ _)).trans_le <|
      max_le (sub_le_self _ (mul_nonneg hγ (hd₀ x))) zero_le_one

/-- The derivative of the integral of a hinge, where almost no point is at its corner. -/
theorem hasDerivAt_integral_hinge (hd : AEMeasurable d μ) (hd₀ : ∀ x, 0 ≤ d x) (hγ : 0 < γ)
    (hne : ∀ᵐ x ∂μ, γ * d x ≠ 1) :
    HasDerivAt (fun t ↦ ∫ x, max (1 - t * d x) 0 ∂μ) (-∫ x in {x | γ * d x ≤ 1}, d x ∂μ) γ := by
  have hcap : Integrable (fun x ↦ min (d x) (2 / γ)) μ :=
    .of_bound (hd.min aemeasurable_const).aestronglyMeasurable (2 / γ) <| ae_of_all _ fun x ↦
      (Real.norm_of_nonneg (le_min (hd₀ x) (by positivity))).trans_le (min_le_right _ _)
  have hderiv := hasDerivWithinAt_integral_of_lipschitzWith (μ := μ) (s := univ) (x := γ)
    (F := fun x t ↦ max (1 - t * min (d x) (2 / γ)) 0) (L := fun x ↦ ‖min (d x) (2 / γ)‖₊)
    (F' := fun x ↦ -{x | γ * d x ≤ 1}.indicator d x)
    (fun t ↦ ((integrable_const (1 : ℝ)).sub' (hcap.const_mul t)).pos_part) hcap.norm
    (ae_of_all _ fun x ↦ lipschitzWith_hinge _) <| hne.mono fun x hx ↦ by
      simpa only [indicator_apply, mem_ofPred_eq] using
        (hasDerivAt_hinge_min hγ hx).hasDerivWithinAt
  rw [hasDerivWithinAt_univ, integral_neg,
    integral_indicator₀ (nullMeasurableSet_le (hd.const_mul γ) aemeasurable_const)] at hderiv
  refine hderiv.congr_of_eventuallyEq ?_
  filter_upwards [eventually_gt_nhds (half_lt_self hγ)] with t ht
  simp only [hinge_min hγ ht]

private theorem integrable_indicator_of_mul_le_one (hd : AEMeasurable d μ) (hd₀ : ∀ x, 0 ≤ d x)
    (hγ : 0 < γ) {s : Set α} (hs : NullMeasurableSet s μ) (h : ∀ x ∈ s, γ * d x ≤ 1) :
    Integrable (s.indicator d) μ := by
  refine .of_bound (hd.indicator₀ hs).aestronglyMeasurable (1 / γ) (ae_of_all _ fun x ↦ ?_)
  by_cases hx : x ∈ s
  · rw [indicator_of_mem hx, Real.norm_of_nonneg (hd₀ x), le_div_iff₀' hγ]
    exact h x hx
  · rw [indicator_of_notMem hx, norm_zero]
    positivity

/-- A level set that adds nothing to the integral of `d` is null. -/
theorem ae_mul_ne_one_of_setIntegral_eq (hd : AEMeasurable d μ) (hd₀ : ∀ x, 0 ≤ d x) (hγ : 0 < γ)
    (h : ∫ x in {x | γ * d x < 1}, d x ∂μ = ∫ x in {x | γ * d x ≤ 1}, d x ∂μ) :
    ∀ᵐ x ∂μ, γ * d x ≠ 1 := by
  have hlt : NullMeasurableSet {x | γ * d x < 1} μ :=
    nullMeasurableSet_lt (hd.const_mul γ) aemeasurable_const
  have hle : NullMeasurableSet {x | γ * d x ≤ 1} μ :=
    nullMeasurableSet_le (hd.const_mul γ) aemeasurable_const
  have hsub : {x | γ * d x < 1} ⊆ {x | γ * d x ≤ 1} := fun x (hx : γ * d x < 1) ↦ hx.le
  rw [← integral_indicator₀ hlt, ← integral_indicator₀ hle,
    integral_eq_iff_of_ae_le (integrable_indicator_of_mul_le_one hd hd₀ hγ hlt hsub)
      (integrable_indicator_of_mul_le_one hd hd₀ hγ hle fun _ hx ↦ hx)
      (ae_of_all _ (indicator_le_indicator_of_subset hsub hd₀))] at h
  filter_upwards [h] with x hx hone
  rw [indicator_of_notMem (s := {x | γ * d x < 1}) hone.not_lt,
    indicator_of_mem (s := {x | γ * d x ≤ 1}) hone.le] at hx
  simp [← hx] at hone

theorem integral_hinge (hd : AEMeasurable d μ) (hd₀ : ∀ x, 0 ≤ d x) (hγ : 0 < γ) :
    ∫ x, max (1 - γ * d x) 0 ∂μ =
      μ.real {x | γ * d x ≤ 1} - γ * ∫ x in {x | γ * d x ≤ 1}, d x ∂μ := by
  have hs : NullMeasurableSet {x | γ * d x ≤ 1} μ :=
    nullMeasurableSet_le (hd.const_mul γ) aemeasurable_const
  have hsplit (x : α) : max (1 - γ * d x) 0 =
      {x | γ * d x ≤ 1}.indicator (fun _ ↦ 1) x - γ * {x | γ * d x ≤ 1}.indicator d x := by
    obtain h | h := le_or_gt (γ * d x) 1
    · simp [h]
    · simp [h.not_ge, h.le]
  simp only [hsplit]
  rw [integral_sub ((integrable_const (1 : ℝ)).indicator₀ hs)
      ((integrable_indicator_of_mul_le_one hd hd₀ hγ hs fun _ hx ↦ hx).const_mul γ),
    integral_const_mul, integral_indicator₀ hs, integral_indicator₀ hs, setIntegral_const,
    smul_eq_mul, mul_one]

/-- Let `γ` minimize `t * δ + ∫ x, max (1 - t * d x) 0 ∂μ` over `t ≥ 0`. If the set where
`γ * d x = 1` adds nothing to the integral of `d`, then the minimum is the measure of the set where
`γ * d x ≤ 1`. -/
theorem mul_add_integral_hinge_eq_measureReal (hd : AEMeasurable d μ) (hd₀ : ∀ x, 0 ≤ d x)
    (hγ : 0 ≤ γ) (hmin : IsMinOn (fun t ↦ t * δ + ∫ x, max (1 - t * d x) 0 ∂μ) (Ici 0) γ)
    (h : ∫ x in {x | γ * d x < 1}, d x ∂μ = ∫ x in {x | γ * d x ≤ 1}, d x ∂μ) :
    γ * δ + ∫ x, max (1 - γ * d x) 0 ∂μ = μ.real {x | γ * d x ≤ 1} := by
  obtain rfl | hγ := hγ.eq_or_lt
  · simp
  have hzero := (hmin.isLocalMin (Ici_mem_nhds hγ)).hasDerivAt_eq_zero <|
    (hasDerivAt_mul_const δ).fun_add <|
      hasDerivAt_integral_hinge hd hd₀ hγ (ae_mul_ne_one_of_setIntegral_eq hd hd₀ hγ h)
  rw [integral_hinge hd hd₀ hγ, ← add_neg_eq_zero.1 hzero, add_sub_cancel]

end MeasureTheory
