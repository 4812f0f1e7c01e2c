/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Measure.HasOuterApproxClosed
public import Mathlib.MeasureTheory.Measure.Regular

/-!
# Bounded continuous functions determine the order on finite measures

## Main results

* `MeasureTheory.Measure.le_of_forall_lintegral_le`: if `∫⁻ f ∂μ ≤ ∫⁻ f ∂ν` for every bounded
  continuous `f ≥ 0`, then `μ ≤ ν`.
-/

public section

open scoped BoundedContinuousFunction NNReal

namespace MeasureTheory.Measure

variable {Ω : Type*} [MeasurableSpace Ω] [TopologicalSpace Ω] [OpensMeasurableSpace Ω]
  [HasOuterApproxClosed Ω] {μ ν : Measure Ω} [IsFiniteMeasure μ] [IsFiniteMeasure ν]

/-- Finite measures can be compared by integrating nonnegative bounded continuous functions. -/
theorem le_of_forall_lintegral_le [μ.WeaklyRegular]
    (h : ∀ f : Ω →ᵇ ℝ≥0, ∫⁻ x, f x ∂μ ≤ ∫⁻ x, f x ∂ν) : μ ≤ ν := by
  refine le_iff.2 fun s hs ↦ ?_
  rw [hs.measure_eq_iSup_isClosed_of_ne_top (measure_ne_top μ s)]
  refine iSup₂_le fun F hFs ↦ iSup_le fun hF ↦ le_trans ?_ (measure_mono hFs)
  exact le_of_tendsto_of_tendsto' (HasOuterApproxClosed.tendsto_lintegral_apprSeq hF μ)
    (HasOuterApproxClosed.tendsto_lintegral_apprSeq hF ν) fun _ ↦ h _

end MeasureTheory.Measure
