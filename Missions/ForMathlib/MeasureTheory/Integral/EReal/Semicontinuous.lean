/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Measure.ProbabilityMeasure
public import Missions.ForMathlib.MeasureTheory.Integral.EReal.Basic

import Missions.ForMathlib.MeasureTheory.Integral.EReal.Bochner
import Missions.ForMathlib.MeasureTheory.Measure.Portmanteau

/-!
# The integral of an upper semicontinuous function under weak convergence

If `f ≤ C`, then the integral of `f` is `C` less the integral of the nonnegative function `C - f`,
to which the portmanteau theorem applies.

## Main results

* `UpperSemicontinuous.eintegral_probabilityMeasure`: `μ ↦ ∫ᵉ x, f x ∂μ` is upper semicontinuous if
  `f` is upper semicontinuous and bounded above.
-/

public section

open MeasureTheory
open scoped ENNReal

variable {Ω : Type*} [MeasurableSpace Ω] {f : Ω → ℝ} {C : ℝ}

theorem MeasureTheory.eintegral_eq_neg_lintegral_add (hf : Measurable f) (hC : ∀ x, f x ≤ C)
    (μ : Measure Ω) [IsProbabilityMeasure μ] :
    ∫ᵉ x, f x ∂μ = -((∫⁻ x, .ofReal (C - f x) ∂μ : ℝ≥0∞) : EReal) + C := by
  have h (x : Ω) : (f x : EReal) = -(ENNReal.ofReal (C - f x) : EReal) + C := by
    rw [EReal.coe_ennreal_ofReal, max_eq_left (sub_nonneg.2 (hC x)), ← EReal.coe_neg,
      ← EReal.coe_add, neg_sub, sub_add_cancel]
  simp_rw [h]
  rw [eintegral_add_coe (by fun_prop) (integrable_const C), eintegral_neg_coe_ennreal,
    integral_const, probReal_univ, one_smul]

/-- The integral of an upper semicontinuous function that is bounded above is upper semicontinuous
for weak convergence of probability measures. It may be $-∞$. -/
theorem UpperSemicontinuous.eintegral_probabilityMeasure [TopologicalSpace Ω]
    [OpensMeasurableSpace Ω] [HasOuterApproxClosed Ω] (hf : UpperSemicontinuous f)
    (hC : ∀ x, f x ≤ C) :
    UpperSemicontinuous fun μ : ProbabilityMeasure Ω ↦ ∫ᵉ x, f x ∂(μ : Measure Ω) := by
  have hgap : LowerSemicontinuous fun x ↦ ENNReal.ofReal (C - f x) :=
    (ENNReal.continuous_ofReal.comp (continuous_sub_left C)).comp_upperSemicontinuous_antitone
      hf fun _ _ h ↦ ENNReal.ofReal_le_ofReal (sub_le_sub_left h C)
  have hneg : UpperSemicontinuous fun μ : ProbabilityMeasure Ω ↦
      -((∫⁻ x, .ofReal (C - f x) ∂μ : ℝ≥0∞) : EReal) :=
    continuous_coe_ennreal_ereal.neg.comp_lowerSemicontinuous_antitone
      hgap.lintegral_probabilityMeasure
      fun _ _ h ↦ EReal.neg_le_neg_iff.2 (EReal.coe_ennreal_le_coe_ennreal_iff.2 h)
  simp only [eintegral_eq_neg_lintegral_add hf.measurable hC]
  exact hneg.add' upperSemicontinuous_const fun _ ↦
    EReal.continuousAt_add (.inr (EReal.coe_ne_bot C)) (.inr (EReal.coe_ne_top C))
