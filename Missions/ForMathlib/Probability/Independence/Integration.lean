/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Integral.Bochner.Basic
public import Missions.ForMathlib.Probability.Independence.Basic

import Mathlib.MeasureTheory.Integral.Prod

/-!
# Integrating out independent random variables one at a time

## Main results

* `ProbabilityTheory.IndepFun.integral_eq_integral_integral`: for independent `Y` and `Z`, the
  expectation of `F (Y, Z)` can be taken first over `Z`, with `Y` fixed, and then over `Y`.
* `ProbabilityTheory.iIndepFun.integral_eq_integral_integral_update`: the same for one member of an
  independent family and all the others.
-/

public section

open Function MeasureTheory

namespace ProbabilityTheory

variable {Ω E : Type*} [MeasurableSpace Ω] {μ : Measure Ω} [NormedAddCommGroup E] [NormedSpace ℝ E]

/-- For independent `Y` and `Z`, the expectation of `F (Y, Z)` is an iterated integral. -/
theorem IndepFun.integral_eq_integral_integral [IsFiniteMeasure μ] {β γ : Type*}
    [MeasurableSpace β] [MeasurableSpace γ] {Y : Ω → β} {Z : Ω → γ} {F : β × γ → E}
    (h : IndepFun Y Z μ) (hY : AEMeasurable Y μ) (hZ : AEMeasurable Z μ)
    (hF : StronglyMeasurable F) (hint : Integrable (fun ω ↦ F (Y ω, Z ω)) μ) :
    ∫ ω, F (Y ω, Z ω) ∂μ = ∫ ω, ∫ ω', F (Y ω, Z ω') ∂μ ∂μ := by
  have hlaw := h.map_prod_eq_prod_map_map hY hZ
  have hprod : Integrable F ((μ.map Y).prod (μ.map Z)) :=
    hlaw ▸ (integrable_map_measure hF.aestronglyMeasurable (hY.prodMk hZ)).2 hint
  rw [← integral_map (hY.prodMk hZ) hF.aestronglyMeasurable, hlaw, integral_prod F hprod,
    integral_map hY hF.integral_prod_right'.aestronglyMeasurable]
  congr with ω
  exact integral_map hZ (hF.comp_measurable measurable_prodMk_left).aestronglyMeasurable

/-- The expectation of a function of independent random variables can be taken first with the
variable `X i` fixed, and then over `X i`. -/
theorem iIndepFun.integral_eq_integral_integral_update {ι : Type*} [DecidableEq ι] {β : ι → Type*}
    [∀ i, MeasurableSpace (β i)] {X : ∀ i, Ω → β i} {F : (∀ i, β i) → E} (h : iIndepFun X μ)
    (hX : ∀ i, Measurable (X i)) (hF : StronglyMeasurable F)
    (hint : Integrable (fun ω ↦ F (X · ω)) μ) (i : ι) :
    ∫ ω, F (X · ω) ∂μ = ∫ ω, ∫ ω', F (update (X · ω') i (X i ω)) ∂μ ∂μ := by
  have := h.isProbabilityMeasure
  obtain ⟨ω₀⟩ := μ.nonempty_of_neZero
  simpa using (h.indepFun_update hX i (X i ω₀)).integral_eq_integral_integral
    (F := fun z ↦ F (update z.2 i z.1)) (hX i).aemeasurable
    (measurable_update_left.comp (measurable_pi_lambda _ hX)).aemeasurable
    (hF.comp_measurable (measurable_update'.comp measurable_swap)) (by simpa using hint)

end ProbabilityTheory
