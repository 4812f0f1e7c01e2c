/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.ForMathlib.MeasureTheory.Integral.EReal.Bochner
public import Missions.ForMathlib.MeasureTheory.Transport.Envelope

/-!
# Weak duality for the worst case under a transport budget

If `f y ≤ φ x + γ * c x y` wherever the cost is finite, with `0 ≤ γ`, then no plan that starts from
`μ` and costs at most `δ` gives `f` an integral above `γ * δ + ∫ᵉ x, φ x ∂μ`.

## Main results

* `MeasureTheory.IsBudgetPlan.eintegral_le_add_eintegral`: the bound for one plan and any such `φ`.
* `MeasureTheory.worstCaseIntegral_le`: the bound on the worst case, with the envelope as `φ`.
-/

public section

open Function
open scoped ENNReal

namespace MeasureTheory

variable {α β : Type*} [MeasurableSpace α] [MeasurableSpace β] {c : α → β → ℝ≥0∞} {f : β → ℝ}
  {φ : α → EReal} {μ : Measure α} {π : Measure (α × β)} {γ δ : ℝ}

namespace IsBudgetPlan

theorem isProbabilityMeasure (h : IsBudgetPlan c μ δ π) [IsProbabilityMeasure μ] :
    IsProbabilityMeasure π :=
  ⟨by rw [← Measure.fst_univ, h.fst_eq, measure_univ]⟩

theorem lintegral_ne_top (h : IsBudgetPlan c μ δ π) : ∫⁻ p, c p.1 p.2 ∂π ≠ ∞ :=
  ne_top_of_le_ne_top ENNReal.ofReal_ne_top h.lintegral_le

theorem eintegral_le_worstCaseIntegral (h : IsBudgetPlan c μ δ π) (f : β → ℝ) :
    ∫ᵉ p, f p.2 ∂π ≤ worstCaseIntegral c f μ δ :=
  le_iSup₂_of_le π h le_rfl

/-- The integral of `φ x + γ * c x y` against a plan depends only on the plan's first marginal and
its cost. -/
theorem eintegral_add_mul_cost (hπ : IsBudgetPlan c μ δ π)
    (hc : Measurable (uncurry c)) (hφ : AEMeasurable φ μ) (γ : ℝ) :
    ∫ᵉ p, φ p.1 + (γ * (c p.1 p.2).toReal : ℝ) ∂π =
      (γ * (∫⁻ p, c p.1 p.2 ∂π).toReal : ℝ) + ∫ᵉ x, φ x ∂μ := by
  have hc' : AEMeasurable (fun p : α × β ↦ c p.1 p.2) π := hc.aemeasurable
  have hfin := hπ.lintegral_ne_top
  obtain rfl := hπ.fst_eq
  rw [eintegral_add_coe (f := fun p : α × β ↦ φ p.1) (hφ.comp_measurable measurable_fst)
      ((integrable_toReal_of_lintegral_ne_top hc' hfin).const_mul γ),
    integral_const_mul, integral_toReal hc' (ae_lt_top' hc' hfin), add_comm, Measure.fst,
    eintegral_map hφ measurable_fst.aemeasurable]

/-- **Weak duality**, for one plan and one feasible point `(γ, φ)` of the dual problem. -/
theorem eintegral_le_add_eintegral (hπ : IsBudgetPlan c μ δ π)
    (hc : Measurable (uncurry c)) (hδ : 0 ≤ δ) (hγ : 0 ≤ γ) (hφ : AEMeasurable φ μ)
    (h : ∀ x y, c x y ≠ ∞ → (f y : EReal) ≤ φ x + (γ * (c x y).toReal : ℝ)) :
    ∫ᵉ p, f p.2 ∂π ≤ (γ * δ : ℝ) + ∫ᵉ x, φ x ∂μ :=
  calc ∫ᵉ p, f p.2 ∂π
  _ ≤ ∫ᵉ p, φ p.1 + (γ * (c p.1 p.2).toReal : ℝ) ∂π :=
    eintegral_mono_ae <| (ae_lt_top hc hπ.lintegral_ne_top).mono fun p hp ↦ h p.1 p.2 hp.ne
  _ ≤ (γ * δ : ℝ) + ∫ᵉ x, φ x ∂μ := by
    rw [hπ.eintegral_add_mul_cost hc hφ]
    exact add_le_add_left (EReal.coe_le_coe_iff.2 <| mul_le_mul_of_nonneg_left
      (ENNReal.toReal_le_of_le_ofReal hδ hπ.lintegral_le) hγ) _

end IsBudgetPlan

/-- **Weak duality**: every price `γ ≥ 0` gives an upper bound on the worst case. -/
theorem worstCaseIntegral_le [StandardBorelSpace α] [StandardBorelSpace β] [SFinite μ]
    (hc : Measurable (uncurry c)) (hf : Measurable f) (hδ : 0 ≤ δ) (hγ : 0 ≤ γ) :
    worstCaseIntegral c f μ δ ≤ (γ * δ : ℝ) + ∫ᵉ x, costEnvelope c f γ x ∂μ :=
  iSup₂_le fun _ hπ ↦ hπ.eintegral_le_add_eintegral hc hδ hγ
    ((universallyMeasurable_costEnvelope hc hf γ).aemeasurable μ) fun _ _ ↦ le_costEnvelope_add

end MeasureTheory
