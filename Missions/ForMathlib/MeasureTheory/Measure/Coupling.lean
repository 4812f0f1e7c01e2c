/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Measure.Prod

/-!
# Couplings and the optimal transport cost

## Main definitions

* `MeasureTheory.Measure.IsCoupling π μ ν`: the marginals of `π` are `μ` and `ν`.
* `MeasureTheory.transportCost c μ ν`: the infimum of `∫⁻ c dπ` over the couplings of `μ` and `ν`.

## Main results

* `MeasureTheory.lintegral_le_mul_transportCost_add`: weak Kantorovich duality.
-/

@[expose] public section

open Filter Function Topology
open scoped ENNReal

namespace MeasureTheory

variable {α β : Type*} [MeasurableSpace α] [MeasurableSpace β] {π : Measure (α × β)}
  {μ : Measure α} {ν : Measure β} {c : α → β → ℝ≥0∞} {f : α → ℝ≥0∞} {g : β → ℝ≥0∞} {γ : ℝ≥0∞}

/-- A measure `π` on a product is a *coupling* of `μ` and `ν` if these are its two marginals. -/
structure Measure.IsCoupling (π : Measure (α × β)) (μ : Measure α) (ν : Measure β) : Prop where
  /-- The first marginal is `μ`. -/
  fst_eq : π.fst = μ
  /-- The second marginal is `ν`. -/
  snd_eq : π.snd = ν

/-- The *optimal transport cost* from `μ` to `ν`, where `c x y` is the unit price of the route
from `x` to `y`. It is `∞` if the two measures have no coupling. -/
noncomputable def transportCost (c : α → β → ℝ≥0∞) (μ : Measure α) (ν : Measure β) : ℝ≥0∞ :=
  ⨅ (π : Measure (α × β)) (_ : π.IsCoupling μ ν), ∫⁻ z, c z.1 z.2 ∂π

namespace Measure.IsCoupling

/-- A coupling of probability measures is a probability measure. -/
theorem isProbabilityMeasure [IsProbabilityMeasure μ] (h : π.IsCoupling μ ν) :
    IsProbabilityMeasure π :=
  ⟨by rw [← fst_univ, h.fst_eq, measure_univ]⟩

theorem transportCost_le (h : π.IsCoupling μ ν) : transportCost c μ ν ≤ ∫⁻ z, c z.1 z.2 ∂π :=
  iInf₂_le π h

/-- Integrate the inequality `f x ≤ γ * c x y + g y` against a coupling of finite cost. -/
theorem lintegral_le_mul_add (h : π.IsCoupling μ ν) (hc : Measurable (uncurry c))
    (hπ : ∫⁻ z, c z.1 z.2 ∂π ≠ ∞) (hg : AEMeasurable g ν)
    (hfg : ∀ x y, c x y < ∞ → f x ≤ γ * c x y + g y) :
    ∫⁻ x, f x ∂μ ≤ γ * ∫⁻ z, c z.1 z.2 ∂π + ∫⁻ y, g y ∂ν := by
  obtain ⟨rfl, rfl⟩ := h
  calc ∫⁻ x, f x ∂π.fst
    _ ≤ ∫⁻ z, f z.1 ∂π := lintegral_map_le ..
    _ ≤ ∫⁻ z, γ * c z.1 z.2 + g z.2 ∂π :=
      lintegral_mono_ae <| (ae_lt_top hc hπ).mono fun z ↦ hfg z.1 z.2
    _ = ∫⁻ z, γ * c z.1 z.2 ∂π + ∫⁻ z, g z.2 ∂π := lintegral_add_left (hc.const_mul γ) _
    _ = γ * ∫⁻ z, c z.1 z.2 ∂π + ∫⁻ y, g y ∂π.snd :=
      congr_arg₂ _ (lintegral_const_mul γ hc) (lintegral_map' hg measurable_snd.aemeasurable).symm

end Measure.IsCoupling

theorem transportCost_lt_iff {t : ℝ≥0∞} :
    transportCost c μ ν < t ↔
      ∃ π : Measure (α × β), π.IsCoupling μ ν ∧ ∫⁻ z, c z.1 z.2 ∂π < t := by
  simp only [transportCost, iInf_lt_iff, exists_prop]

/-- **Weak Kantorovich duality**, with a multiplier `γ`. Pairs at infinite cost are not constrained,
even when `γ = 0`. -/
theorem lintegral_le_mul_transportCost_add (hc : Measurable (uncurry c))
    (hμν : transportCost c μ ν < ∞) (hγ : γ ≠ ∞) (hg : AEMeasurable g ν)
    (hfg : ∀ x y, c x y < ∞ → f x ≤ γ * c x y + g y) :
    ∫⁻ x, f x ∂μ ≤ γ * transportCost c μ ν + ∫⁻ y, g y ∂ν := by
  have := nhdsGT_neBot_of_exists_gt ⟨∞, hμν⟩
  have hcont : Continuous fun t ↦ γ * t + ∫⁻ y, g y ∂ν :=
    (ENNReal.continuous_const_mul hγ).add continuous_const
  refine ge_of_tendsto (x := 𝓝[>] transportCost c μ ν) hcont.continuousWithinAt ?_
  filter_upwards [self_mem_nhdsWithin] with t ht
  obtain ⟨π, hπ, hlt⟩ := transportCost_lt_iff.1 ht
  grw [hπ.lintegral_le_mul_add hc hlt.ne_top hg hfg, hlt.le]

end MeasureTheory
