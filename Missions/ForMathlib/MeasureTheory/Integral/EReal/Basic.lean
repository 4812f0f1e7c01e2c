/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Integral.Lebesgue.Countable

import Missions.ForMathlib.Data.EReal.Operations

/-!
# The integral of an extended-real function

The integral `∫ᵉ x, f x ∂μ` of `f : α → EReal` is the lower Lebesgue integral of its positive part
minus that of its negative part. As always in `EReal`, `∞ - ∞ = -∞`: the integral is `-∞` exactly
when the negative part has infinite integral. With this convention it is monotone on all functions.

## Main results

* `MeasureTheory.eintegral_mono_ae`: monotonicity, with no side condition.
* `MeasureTheory.eintegral_coe_ennreal_sub`: other splittings into two nonnegative parts give the
  same integral.
* `MeasureTheory.ae_eq_of_ae_le_of_eintegral_le`: strict monotonicity where the integral is finite.
-/

@[expose] public section

open scoped ENNReal

namespace MeasureTheory

variable {α β : Type*} [MeasurableSpace α] [MeasurableSpace β] {μ : Measure α} {f g : α → EReal}

/-- The integral $\int f^+ \,d\mu - \int f^- \,d\mu$ of an extended-real function, with lower
Lebesgue integrals and $\infty - \infty = -\infty$. -/
noncomputable def eintegral (μ : Measure α) (f : α → EReal) : EReal :=
  (∫⁻ x, (f x).toENNReal ∂μ : ℝ≥0∞) - (∫⁻ x, (-f x).toENNReal ∂μ : ℝ≥0∞)

@[inherit_doc eintegral]
notation3 "∫ᵉ "(...)", "r:60:(scoped f => f)" ∂"μ:70 => eintegral μ r

theorem eintegral_mono_ae (h : f ≤ᵐ[μ] g) : ∫ᵉ x, f x ∂μ ≤ ∫ᵉ x, g x ∂μ := by
  refine EReal.sub_le_sub ?_ ?_ <;>
    refine EReal.coe_ennreal_le_coe_ennreal_iff.2 <| lintegral_mono_ae <| h.mono fun x hx ↦ ?_
  exacts [EReal.toENNReal_le_toENNReal hx, EReal.toENNReal_le_toENNReal (EReal.neg_le_neg_iff.2 hx)]

theorem eintegral_mono (h : f ≤ g) : ∫ᵉ x, f x ∂μ ≤ ∫ᵉ x, g x ∂μ :=
  eintegral_mono_ae (ae_of_all μ h)

theorem eintegral_congr_ae (h : f =ᵐ[μ] g) : ∫ᵉ x, f x ∂μ = ∫ᵉ x, g x ∂μ :=
  (eintegral_mono_ae h.le).antisymm (eintegral_mono_ae h.symm.le)

theorem eintegral_of_nonneg (hf : ∀ x, 0 ≤ f x) :
    ∫ᵉ x, f x ∂μ = (∫⁻ x, (f x).toENNReal ∂μ : ℝ≥0∞) := by
  simp [eintegral, hf]

@[simp]
theorem eintegral_coe_ennreal (f : α → ℝ≥0∞) : ∫ᵉ x, f x ∂μ = (∫⁻ x, f x ∂μ : ℝ≥0∞) := by
  simp [eintegral_of_nonneg fun x ↦ EReal.coe_ennreal_nonneg (f x)]

@[simp]
theorem eintegral_neg_coe_ennreal (f : α → ℝ≥0∞) :
    ∫ᵉ x, -(f x : EReal) ∂μ = -((∫⁻ x, f x ∂μ : ℝ≥0∞) : EReal) := by
  simp [eintegral, ENNReal.ofReal_of_nonpos]

@[simp]
theorem eintegral_const [IsProbabilityMeasure μ] (a : EReal) : ∫ᵉ _, a ∂μ = a := by
  simp only [eintegral, lintegral_const, measure_univ, mul_one,
    EReal.coe_toENNReal_sub_coe_toENNReal_neg]

@[simp]
theorem eintegral_dirac [MeasurableSingletonClass α] (f : α → EReal) (a : α) :
    ∫ᵉ x, f x ∂Measure.dirac a = f a := by
  simp only [eintegral, lintegral_dirac, EReal.coe_toENNReal_sub_coe_toENNReal_neg]

theorem eintegral_map {g : α → β} {f : β → EReal} (hf : AEMeasurable f (μ.map g))
    (hg : AEMeasurable g μ) : ∫ᵉ y, f y ∂μ.map g = ∫ᵉ x, f (g x) ∂μ := by
  rw [eintegral, eintegral, lintegral_map' hf.ereal_toENNReal hg,
    lintegral_map' hf.fun_neg.ereal_toENNReal hg]

/-- The integral can be computed from any splitting into two nonnegative parts whose overlap has
finite integral. -/
theorem eintegral_coe_ennreal_sub {u v : α → ℝ≥0∞} (hu : AEMeasurable u μ) (hv : AEMeasurable v μ)
    (h : ∫⁻ x, min (u x) (v x) ∂μ ≠ ∞) :
    ∫ᵉ x, (u x : EReal) - v x ∂μ = (∫⁻ x, u x ∂μ : ℝ≥0∞) - (∫⁻ x, v x ∂μ : ℝ≥0∞) := by
  rw [eintegral, ← EReal.coe_ennreal_add_sub_add_right _ _ h, ← lintegral_add_right' _ (hu.min hv),
    ← lintegral_add_right' _ (hu.min hv)]
  congr 2 <;> refine lintegral_congr_ae ?_ <;> filter_upwards [ae_lt_top' (hu.min hv) h] with x hx
  · rw [EReal.toENNReal_sub (EReal.coe_ennreal_nonneg _), EReal.toENNReal_coe, EReal.toENNReal_coe,
      tsub_add_min]
  · rw [EReal.toENNReal_neg_coe_ennreal_sub ((min_lt_iff.1 hx).imp ne_of_lt ne_of_lt), min_comm,
      tsub_add_min]

/-- Two comparable functions with the same finite integral agree almost everywhere. -/
theorem ae_eq_of_ae_le_of_eintegral_le (hfg : f ≤ᵐ[μ] g) (hf : AEMeasurable f μ)
    (hg : AEMeasurable g μ) (hbot : ∫ᵉ x, f x ∂μ ≠ ⊥) (htop : ∫ᵉ x, g x ∂μ ≠ ⊤)
    (h : ∫ᵉ x, g x ∂μ ≤ ∫ᵉ x, f x ∂μ) : f =ᵐ[μ] g := by
  -- The positive parts are comparable and have the same finite integral; so do the negative parts.
  have hpos := hfg.mono fun x hx ↦ EReal.toENNReal_le_toENNReal hx
  have hneg := hfg.mono fun x hx ↦ EReal.toENNReal_le_toENNReal (EReal.neg_le_neg_iff.2 hx)
  obtain ⟨h₁, h₂⟩ :=
    EReal.le_of_coe_ennreal_sub_le (lintegral_mono_ae hpos) (lintegral_mono_ae hneg) hbot htop h
  filter_upwards [ae_eq_of_ae_le_of_lintegral_le hpos h₁.1 hg.ereal_toENNReal h₁.2,
    ae_eq_of_ae_le_of_lintegral_le hneg h₂.1 hf.fun_neg.ereal_toENNReal h₂.2] with x hx₁ hx₂
  rw [← (f x).coe_toENNReal_sub_coe_toENNReal_neg, hx₁, ← hx₂,
    EReal.coe_toENNReal_sub_coe_toENNReal_neg]

end MeasureTheory
