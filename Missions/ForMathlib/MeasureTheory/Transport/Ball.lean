/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.ForMathlib.MeasureTheory.Measure.Coupling

/-!
# Integrals over a ball of the optimal transport cost

## Main results

* `MeasureTheory.transportCost_swap`: reversing every route exchanges the two measures.
* `MeasureTheory.lintegral_le_of_transportCost_le`: weak duality for a measure that can be reached
  from `μ` within a budget. No optimal coupling need exist.
-/

public section

open Function
open scoped ENNReal

namespace MeasureTheory

variable {α β : Type*} [MeasurableSpace α] [MeasurableSpace β] {c : α → β → ℝ≥0∞} {μ : Measure α}
  {ν : Measure β}

theorem Measure.IsCoupling.map_swap {π : Measure (α × β)} (h : π.IsCoupling μ ν) :
    (π.map Prod.swap).IsCoupling ν μ :=
  ⟨Measure.fst_map_swap.trans h.snd_eq, Measure.snd_map_swap.trans h.fst_eq⟩

/-- Reversing every route exchanges the two measures. -/
theorem transportCost_swap (c : α → β → ℝ≥0∞) (μ : Measure α) (ν : Measure β) :
    transportCost (swap c) ν μ = transportCost c μ ν := by
  apply le_antisymm <;>
    exact le_iInf₂ fun _ h ↦ h.map_swap.transportCost_le.trans (lintegral_map_le _ _)

/-- **Weak duality** for a measure `ν` within the transport cost `δ` of `μ`. -/
theorem lintegral_le_of_transportCost_le {f : β → ℝ≥0∞} {g : α → ℝ≥0∞} {γ δ : ℝ≥0∞}
    (hc : Measurable (uncurry c)) (hμν : transportCost c μ ν ≤ δ) (hδ : δ ≠ ∞) (hγ : γ ≠ ∞)
    (hg : AEMeasurable g μ) (hfg : ∀ x y, c x y < ∞ → f y ≤ γ * c x y + g x) :
    ∫⁻ y, f y ∂ν ≤ γ * δ + ∫⁻ x, g x ∂μ := by
  rw [← transportCost_swap] at hμν
  refine (lintegral_le_mul_transportCost_add (c := swap c) (hc.comp measurable_swap)
    (hμν.trans_lt hδ.lt_top) hγ hg fun y x ↦ hfg x y).trans ?_
  gcongr

end MeasureTheory
