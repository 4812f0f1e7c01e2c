/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Measure.Prod
public import Missions.ForMathlib.MeasureTheory.Integral.EReal.Basic

/-!
# The worst case of an integral under a transport budget

An adversary may move the mass of a measure `μ`, paying `c x y` for each unit moved from `x` to `y`
and at most `δ` in all, so as to make the integral of `f` as large as possible. This file defines
that problem and the envelope that appears in its dual. The integral `∫ᵉ` is defined in
`Missions.ForMathlib.MeasureTheory.Integral.EReal.Basic`.

## Main definitions

* `MeasureTheory.IsBudgetPlan`: the plans open to the adversary.
* `MeasureTheory.worstCaseIntegral`: the value of the problem.
* `MeasureTheory.costEnvelope`: the most that a unit of mass at `x` can earn when the budget is
  replaced by a price `γ` on the cost.

## References

* J. Blanchet and K. Murthy, *Quantifying distributional model risk via optimal transport*
-/

@[expose] public section

open scoped ENNReal

namespace MeasureTheory

variable {α β : Type*}

/-- The envelope $\varphi_\gamma(x) = \sup \{f(y) - \gamma c(x,y) : c(x,y) < \infty\}$. The
condition on the cost applies at $\gamma = 0$ too. -/
noncomputable def costEnvelope (c : α → β → ℝ≥0∞) (f : β → ℝ) (γ : ℝ) (x : α) : EReal :=
  ⨆ (y) (_ : c x y ≠ ∞), ((f y - γ * (c x y).toReal : ℝ) : EReal)

variable [MeasurableSpace α] [MeasurableSpace β]

/-- A transport plan `π` that starts from `μ` and costs at most `δ`. Its second marginal is free. -/
structure IsBudgetPlan (c : α → β → ℝ≥0∞) (μ : Measure α) (δ : ℝ) (π : Measure (α × β)) : Prop where
  /-- The first marginal is `μ`. -/
  fst_eq : π.fst = μ
  /-- The total cost is at most `δ`. -/
  lintegral_le : ∫⁻ p, c p.1 p.2 ∂π ≤ ENNReal.ofReal δ

/-- The supremum of $\int f(y) \,d\pi(x,y)$ over the plans $\pi$ that start from $\mu$ and cost at
most $\delta$. -/
noncomputable def worstCaseIntegral (c : α → β → ℝ≥0∞) (f : β → ℝ) (μ : Measure α) (δ : ℝ) :
    EReal :=
  ⨆ (π) (_ : IsBudgetPlan c μ δ π), ∫ᵉ p, f p.2 ∂π

end MeasureTheory
