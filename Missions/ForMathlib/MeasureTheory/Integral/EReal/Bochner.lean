/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Integral.Bochner.Basic
public import Missions.ForMathlib.MeasureTheory.Integral.EReal.Basic

import Mathlib.MeasureTheory.Integral.IntegrableOn
import Missions.ForMathlib.Data.EReal.Operations

/-!
# The extended-real integral and integrable functions

## Main results

* `MeasureTheory.Integrable.eintegral_coe`: on integrable real functions the extended-real integral
  is the Bochner integral.
* `MeasureTheory.eintegral_add_coe`: it is additive when one of the two summands is integrable.
-/

public section

open scoped ENNReal

namespace MeasureTheory

variable {α : Type*} [MeasurableSpace α] {μ : Measure α} {f : α → EReal} {g : α → ℝ}

/-- The extended-real integral of an integrable real function is its Bochner integral. -/
theorem Integrable.eintegral_coe (hg : Integrable g μ) : ∫ᵉ x, g x ∂μ = (∫ x, g x ∂μ : ℝ) := by
  rw [integral_eq_lintegral_pos_part_sub_lintegral_neg_part hg, EReal.coe_sub,
    EReal.coe_ennreal_toReal hg.lintegral_lt_top.ne,
    EReal.coe_ennreal_toReal hg.fun_neg.lintegral_lt_top.ne]
  simp only [eintegral, ← EReal.coe_neg, EReal.real_coe_toENNReal]

/-- Adding an integrable function adds its integral, even when `∫ᵉ x, f x ∂μ` is `∞ - ∞`. -/
theorem eintegral_add_coe (hf : AEMeasurable f μ) (hg : Integrable g μ) :
    ∫ᵉ x, f x + g x ∂μ = ∫ᵉ x, f x ∂μ + (∫ x, g x ∂μ : ℝ) := by
  -- Split `f + g` as `(f⁺ + g⁺) - (f⁻ + g⁻)`. The overlap of the two parts is at most `|g|`.
  let u x := (f x).toENNReal + (g x : EReal).toENNReal
  let v x := (-f x).toENNReal + (-g x : EReal).toENNReal
  have hg' := hg.aemeasurable.coe_real_ereal
  have hsplit (x : α) : f x + g x = (u x : EReal) - v x := by
    simp only [u, v, EReal.coe_ennreal_add_sub_add_comm, EReal.coe_toENNReal_sub_coe_toENNReal_neg]
  have hmin (x : α) : min (u x) (v x) ≤ ‖g x‖ₑ := by
    obtain h | h := le_total (f x) 0
    · exact min_le_of_left_le <| by simpa [u, h] using Real.ofReal_le_enorm (g x)
    · exact min_le_of_right_le <| by simpa [v, h] using Real.ofReal_le_enorm (-g x)
  simp only [hsplit]
  rw [eintegral_coe_ennreal_sub (u := u) (v := v) (hf.ereal_toENNReal.add hg'.ereal_toENNReal)
      (hf.neg.ereal_toENNReal.add hg'.neg.ereal_toENNReal)
      ((lintegral_mono hmin).trans_lt hg.2).ne,
    lintegral_add_left' hf.ereal_toENNReal, lintegral_add_left' hf.fun_neg.ereal_toENNReal,
    EReal.coe_ennreal_add_sub_add_comm, ← hg.eintegral_coe, eintegral, eintegral]

end MeasureTheory
