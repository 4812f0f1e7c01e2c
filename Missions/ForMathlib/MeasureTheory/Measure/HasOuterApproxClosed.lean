/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Measure.HasOuterApproxClosed

/-!
# Bounded continuous functions determine the order on finite measures

## Main results

* `MeasureTheory.Measure.le_of_forall_lintegral_le`: if `∫⁻ f ∂ν ≤ ∫⁻ f ∂μ` for every bounded
  continuous `f ≥ 0`, then `ν ≤ μ`.
* `MeasureTheory.Measure.exists_le_integral_sub_lt`: otherwise `∫ g ∂μ - ∫ g ∂ν` is unbounded below
  on the bounded continuous functions above a given constant.
-/

public section

open scoped BoundedContinuousFunction NNReal

namespace MeasureTheory.Measure

variable {Ω : Type*} [MeasurableSpace Ω] [TopologicalSpace Ω] [OpensMeasurableSpace Ω]
  [HasOuterApproxClosed Ω] {μ ν : Measure Ω} [IsFiniteMeasure μ] [IsFiniteMeasure ν]
  [ν.WeaklyRegular]

/-- Finite measures can be compared by integrating nonnegative bounded continuous functions. -/
theorem le_of_forall_lintegral_le (h : ∀ f : Ω →ᵇ ℝ≥0, ∫⁻ x, f x ∂ν ≤ ∫⁻ x, f x ∂μ) : ν ≤ μ := by
  refine le_iff.2 fun s hs ↦ ?_
  rw [hs.measure_eq_iSup_isClosed_of_ne_top (measure_ne_top ν s)]
  refine iSup₂_le fun F hFs ↦ iSup_le fun hF ↦ le_trans ?_ (measure_mono hFs)
  exact le_of_tendsto_of_tendsto' (HasOuterApproxClosed.tendsto_lintegral_apprSeq hF ν)
    (HasOuterApproxClosed.tendsto_lintegral_apprSeq hF μ) fun _ ↦ h _

theorem exists_nonneg_integral_lt (h : ¬ν ≤ μ) :
    ∃ g : Ω →ᵇ ℝ, (∀ x, 0 ≤ g x) ∧ ∫ x, g x ∂μ < ∫ x, g x ∂ν := by
  contrapose! h
  refine le_of_forall_lintegral_le fun g ↦ ?_
  rw [lintegral_coe_eq_integral _ (g.integrable_of_nnreal ν),
    lintegral_coe_eq_integral _ (g.integrable_of_nnreal μ)]
  exact ENNReal.ofReal_le_ofReal <| h (g.comp _ NNReal.isometry_coe.lipschitz) fun x ↦ (g x).2

/-- Unless $ν ≤ μ$, the difference $∫ g \, dμ - ∫ g \, dν$ is unbounded below on the bounded
continuous functions $g ≥ C$. -/
theorem exists_le_integral_sub_lt (h : ¬ν ≤ μ) (C M : ℝ) :
    ∃ g : Ω →ᵇ ℝ, (∀ x, C ≤ g x) ∧ ∫ x, g x ∂μ - ∫ x, g x ∂ν < M := by
  obtain ⟨g, hg, hlt⟩ := exists_nonneg_integral_lt h
  obtain ⟨n, hn⟩ := exists_lt_nsmul (sub_pos.2 hlt) (μ.real .univ * C - ν.real .univ * C - M)
  refine ⟨(n : ℝ) • g + .const Ω C,
    fun x ↦ le_add_of_nonneg_left (mul_nonneg n.cast_nonneg (hg x)), ?_⟩
  rw [BoundedContinuousFunction.integral_add_const, BoundedContinuousFunction.integral_add_const]
  simp only [BoundedContinuousFunction.coe_smul, smul_eq_mul, integral_const_mul]
  linarith [nsmul_eq_mul n (∫ x, g x ∂ν - ∫ x, g x ∂μ)]

end MeasureTheory.Measure
