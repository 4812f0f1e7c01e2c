/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Measure.ProbabilityMeasure

import Mathlib.MeasureTheory.Measure.Portmanteau

/-!
# Semicontinuity of integrals under weak convergence

The portmanteau theorem says that `μ ↦ μ G` is lower semicontinuous for an open set `G`. We extend
this from indicators of open sets to all lower semicontinuous functions with values in `[0, ∞]`.
Rounding such a function down to a multiple of `ε` writes it as a series of indicators of open
sets, so no countability assumption is needed.

## Main results

* `LowerSemicontinuous.lintegral_probabilityMeasure`: `μ ↦ ∫⁻ x, f x ∂μ` is lower semicontinuous
  if `f` is.
-/

public section

open Filter MeasureTheory Set
open scoped ENNReal NNReal

/-- The largest multiple of `ε` below `a`, written as a series. -/
private noncomputable def roundDown (ε a : ℝ≥0∞) : ℝ≥0∞ :=
  ∑' k : ℕ, if (k + 1) * ε < a then ε else 0

private theorem roundDown_le (ε a : ℝ≥0∞) : roundDown ε a ≤ a := by
  refine ENNReal.tsum_le_of_sum_range_le fun n ↦ ?_
  induction n with
  | zero => simp
  | succ n ih =>
    by_cases h : (n + 1) * ε < a
    · refine (Finset.sum_le_card_nsmul _ _ ε fun k _ ↦ ?_).trans (by simpa using h.le)
      split_ifs <;> simp
    · rwa [Finset.sum_range_succ, if_neg h, add_zero]

private theorem le_roundDown_add {ε : ℝ≥0∞} (hε : ε ≠ 0) (a : ℝ≥0∞) : a ≤ roundDown ε a + ε := by
  by_contra! h
  -- Otherwise induction shows that every term of the series is `ε`, so that its sum is infinite.
  have key (n : ℕ) : n * ε ≤ ∑ k ∈ Finset.range n, if (k + 1) * ε < a then ε else 0 := by
    induction n with
    | zero => simp
    | succ n ih =>
      have hn : (n + 1) * ε < a := lt_of_le_of_lt (by
        rw [add_one_mul]
        exact add_le_add (ih.trans (ENNReal.sum_le_tsum _)) le_rfl) h
      rw [Finset.sum_range_succ, if_pos hn, Nat.cast_succ, add_one_mul]
      exact add_le_add ih le_rfl
  obtain ⟨n, hn⟩ := ENNReal.exists_nat_mul_gt hε (le_self_add.trans_lt h).ne_top
  exact hn.not_ge ((key n).trans (ENNReal.sum_le_tsum _))

variable {Ω : Type*} [MeasurableSpace Ω]

private theorem lintegral_roundDown {f : Ω → ℝ≥0∞} (hf : Measurable f) (ε : ℝ≥0∞) (μ : Measure Ω) :
    ∫⁻ x, roundDown ε (f x) ∂μ = ∑' k : ℕ, ε * μ (f ⁻¹' Ioi ((k + 1) * ε)) := by
  simp_rw [← lintegral_indicator_const (hf measurableSet_Ioi)]
  rw [← lintegral_tsum fun k ↦ (measurable_const.indicator (hf measurableSet_Ioi)).aemeasurable]
  simp [roundDown, indicator]

private theorem lintegral_eq_iSup_lintegral_roundDown (f : Ω → ℝ≥0∞) (μ : Measure Ω)
    [IsProbabilityMeasure μ] : ∫⁻ x, f x ∂μ = ⨆ ε : ℝ≥0, ∫⁻ x, roundDown ε (f x) ∂μ := by
  refine le_antisymm (ENNReal.le_of_forall_pos_le_add fun ε hε _ ↦ ?_)
    (iSup_le fun ε ↦ lintegral_mono fun x ↦ roundDown_le _ _)
  calc ∫⁻ x, f x ∂μ
    _ ≤ ∫⁻ x, roundDown ε (f x) + ε ∂μ :=
      lintegral_mono fun x ↦ le_roundDown_add (ENNReal.coe_ne_zero.2 hε.ne') _
    _ = ∫⁻ x, roundDown ε (f x) ∂μ + ε := by simp [lintegral_add_right _ measurable_const]
    _ ≤ _ := add_le_add (le_iSup (fun ε : ℝ≥0 ↦ ∫⁻ x, roundDown ε (f x) ∂μ) ε) le_rfl

variable [TopologicalSpace Ω] [OpensMeasurableSpace Ω] [HasOuterApproxClosed Ω]

/-- The probability of an open set is lower semicontinuous for weak convergence. -/
theorem IsOpen.lowerSemicontinuous_probabilityMeasure_apply {G : Set Ω} (hG : IsOpen G) :
    LowerSemicontinuous fun μ : ProbabilityMeasure Ω ↦ (μ : Measure Ω) G :=
  lowerSemicontinuous_iff_le_liminf.2 fun _ ↦
    ProbabilityMeasure.le_liminf_measure_open_of_tendsto tendsto_id hG

/-- The integral of a lower semicontinuous function with values in $[0, ∞]$ is lower semicontinuous
for weak convergence of probability measures. -/
theorem LowerSemicontinuous.lintegral_probabilityMeasure {f : Ω → ℝ≥0∞}
    (hf : LowerSemicontinuous f) :
    LowerSemicontinuous fun μ : ProbabilityMeasure Ω ↦ ∫⁻ x, f x ∂μ := by
  simp_rw [lintegral_eq_iSup_lintegral_roundDown f, lintegral_roundDown hf.measurable]
  refine lowerSemicontinuous_iSup fun ε ↦ lowerSemicontinuous_tsum fun k ↦ ?_
  exact (ENNReal.continuous_const_mul ENNReal.coe_ne_top).comp_lowerSemicontinuous
    (hf.isOpen_preimage _).lowerSemicontinuous_probabilityMeasure_apply
    fun _ _ h ↦ mul_le_mul' le_rfl h
