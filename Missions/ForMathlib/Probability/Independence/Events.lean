/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.ForMathlib.Probability.Independence.Integration

import Mathlib.MeasureTheory.Integral.Bochner.Set

/-!
# The probability of an event about independent random variables

## Main results

* `ProbabilityTheory.iIndepFun.measureReal_eq_integral_update`: the law of total probability, over
  the values of one member of an independent family.
-/

public section

open Function MeasureTheory

namespace ProbabilityTheory

/-- The probability of an event about independent random variables can be taken first with the
variable `X i` fixed, and then averaged over `X i`. -/
theorem iIndepFun.measureReal_eq_integral_update {Ω ι : Type*} [MeasurableSpace Ω] {μ : Measure Ω}
    [DecidableEq ι] {β : ι → Type*} [∀ i, MeasurableSpace (β i)] {X : ∀ i, Ω → β i}
    {A : (∀ i, β i) → Prop} (h : iIndepFun X μ) (hX : ∀ i, Measurable (X i)) (hA : Measurable A)
    (i : ι) :
    μ.real {ω | A (X · ω)} = ∫ ω, μ.real {ω' | A (update (X · ω') i (X i ω))} ∂μ := by
  have := h.isProbabilityMeasure
  have hall : Measurable fun ω ↦ (X · ω) := measurable_pi_lambda _ hX
  have hprob {Y : Ω → ∀ i, β i} (hY : Measurable Y) :
      ∫ ω, {x | A x}.indicator (1 : (∀ i, β i) → ℝ) (Y ω) ∂μ = μ.real {ω | A (Y ω)} :=
    integral_indicator_one (hY hA.setOf)
  rw [← hprob hall, h.integral_eq_integral_integral_update hX
    (stronglyMeasurable_one.indicator hA.setOf)
    ((integrable_const (1 : ℝ)).indicator (hall hA.setOf)) i]
  exact integral_congr_ae (.of_forall fun ω ↦ hprob (measurable_update_left.comp hall))

end ProbabilityTheory
