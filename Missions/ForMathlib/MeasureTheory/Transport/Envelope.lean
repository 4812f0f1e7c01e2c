/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.ForMathlib.MeasureTheory.Constructions.Polish.Analytic
public import Missions.ForMathlib.MeasureTheory.Transport.Defs

import Missions.ForMathlib.Data.EReal.Operations

/-!
# The envelope of a function under a transport cost

Order properties of `MeasureTheory.costEnvelope`, and its universal measurability. The envelope is
a supremum over an uncountable set, so it need not be Borel even if the cost and the function are.

## Main results

* `MeasureTheory.universallyMeasurable_costEnvelope`: the envelope is universally measurable.
* `MeasureTheory.costEnvelope_eq_iSup_add`: if staying put is free, the envelope is the function
  plus the largest gain from a move.
-/

public section

open Function
open scoped ENNReal

namespace MeasureTheory

variable {α β : Type*} {c : α → β → ℝ≥0∞} {f : β → ℝ} {γ : ℝ} {x : α} {y : β}

theorem le_costEnvelope (h : c x y ≠ ∞) :
    ((f y - γ * (c x y).toReal : ℝ) : EReal) ≤ costEnvelope c f γ x :=
  le_iSup₂_of_le y h le_rfl

theorem costEnvelope_le_iff {a : EReal} :
    costEnvelope c f γ x ≤ a ↔ ∀ y, c x y ≠ ∞ → ((f y - γ * (c x y).toReal : ℝ) : EReal) ≤ a :=
  iSup₂_le_iff

/-- The envelope satisfies the constraint of the dual problem. -/
theorem le_costEnvelope_add (h : c x y ≠ ∞) :
    (f y : EReal) ≤ costEnvelope c f γ x + (γ * (c x y).toReal : ℝ) :=
  (EReal.sub_le_iff_le_add (.inl (EReal.coe_ne_bot _)) (.inl (EReal.coe_ne_top _))).1
    (le_costEnvelope h)

theorem self_le_costEnvelope {c : α → α → ℝ≥0∞} {f : α → ℝ} (h : c x x = 0) :
    (f x : EReal) ≤ costEnvelope c f γ x :=
  le_iSup₂_of_le x (by simp [h]) (by simp [h])

/-- For a finite cost no point is left out of the envelope. -/
theorem costEnvelope_ofReal {c : α → β → ℝ} (hc : ∀ y, 0 ≤ c x y) :
    costEnvelope (fun x y ↦ .ofReal (c x y)) f γ x = ⨆ y, ((f y - γ * c x y : ℝ) : EReal) := by
  simp [costEnvelope, hc]

/-- The positive part of the envelope is the supremum of the positive parts. -/
theorem toENNReal_costEnvelope :
    (costEnvelope c f γ x).toENNReal =
      ⨆ (y) (_ : c x y ≠ ∞), ENNReal.ofReal (f y - γ * (c x y).toReal) := by
  simp only [costEnvelope, EReal.toENNReal_iSup, EReal.real_coe_toENNReal]

/-- If staying at `x` is free, the envelope at `x` is `f x` plus the largest gain from a move. -/
theorem costEnvelope_eq_iSup_add {c : α → α → ℝ≥0∞} {f : α → ℝ} (h : c x x = 0) :
    costEnvelope c f γ x =
      (⨆ (y) (_ : c x y ≠ ∞), ENNReal.ofReal (f y - γ * (c x y).toReal - f x) : ℝ≥0∞) + f x := by
  have hnonneg : 0 ≤ costEnvelope c f γ x - f x :=
    (EReal.sub_nonneg (by simp) (by simp)).2 (self_le_costEnvelope h)
  have hgain : (costEnvelope c f γ x - f x).toENNReal =
      ⨆ (y) (_ : c x y ≠ ∞), ENNReal.ofReal (f y - γ * (c x y).toReal - f x) :=
    eq_of_forall_ge_iff fun a ↦ by
      simp only [iSup_le_iff, ← EReal.real_coe_toENNReal, EReal.toENNReal_le_iff,
        EReal.coe_sub _ (f x), costEnvelope_le_iff,
        EReal.sub_le_iff_le_add (.inl (EReal.coe_ne_bot _)) (.inl (EReal.coe_ne_top _))]
  rw [← hgain, EReal.coe_toENNReal hnonneg, EReal.sub_add_cancel]

/-- The envelope of a Borel function under a Borel cost is universally measurable. -/
theorem universallyMeasurable_costEnvelope [MeasurableSpace α] [StandardBorelSpace α]
    [MeasurableSpace β] [StandardBorelSpace β] (hc : Measurable (uncurry c)) (hf : Measurable f)
    (γ : ℝ) : UniversallyMeasurable (costEnvelope c f γ) := by
  refine Measurable.universallyMeasurable_iSup ?_
  simp only [iSup_eq_if]
  exact .ite (hc (measurableSet_singleton ∞).compl)
    ((hf.comp measurable_snd).sub (hc.ennreal_toReal.const_mul γ)).coe_real_ereal measurable_const

end MeasureTheory
