/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Function.L1Space.Integrable
public import Mathlib.MeasureTheory.Measure.Support
public import Missions.ForMathlib.MeasureTheory.Integral.EReal.Basic
public import Missions.ForMathlib.MeasureTheory.Measure.UniversallyMeasurable

/-!
# Worst-case expectations over an optimal-transport ball: definitions

A baseline model `μ` on `S` may be perturbed by moving mass, at cost `c x y` for a unit moved from
`x` to `y`, within a budget `δ`. The primal problem asks how large the expectation of `f` can
become. The dual problem puts a price `γ` (the paper's $λ$) on the budget.

Values lie in `EReal`. The integral `∫ᵉ` is the difference of the lower Lebesgue integrals of the
positive and negative parts, with $∞ - ∞ = -∞$.

The statements also rest on these definitions, under `Missions.ForMathlib.MeasureTheory`:

* `Integral.EReal.Basic`: the integral `∫ᵉ`.
* `Measure.UniversallyMeasurable`: `UniversallyMeasurable`.
* `Transport.Defs`: the problem for costs in $[0, ∞]$, for the general duality theorem alone.

## References

* J. Blanchet and K. Murthy, *Quantifying distributional model risk via optimal transport*,
  Math. Oper. Res. 44(2), 2019
-/

@[expose] public section

noncomputable section

open Function MeasureTheory
open scoped ENNReal

namespace TransportDuality

variable {S : Type*}

/-- Assumption (A1) on the cost. -/
structure AssumptionA1 [TopologicalSpace S] (c : S → S → ℝ) : Prop where
  /-- The cost is nonnegative. -/
  nonneg : ∀ x y, 0 ≤ c x y
  /-- The cost is jointly lower semicontinuous. -/
  lowerSemicontinuous : LowerSemicontinuous (uncurry c)
  /-- The cost vanishes exactly on the diagonal. -/
  eq_zero_iff : ∀ x y, c x y = 0 ↔ x = y

/-- The envelope $φ_λ(x) = \sup_y \{f(y) - λ c(x, y)\}$. -/
def envelope (c : S → S → ℝ) (f : S → ℝ) (γ : ℝ) (x : S) : EReal :=
  ⨆ y, ((f y - γ * c x y : ℝ) : EReal)

/-- The restricted envelope $φ^K_λ(x) = \sup_{y ∈ K} \{f(y) - λ c(x, y)\}$. -/
def envelopeOn (c : S → S → ℝ) (f : S → ℝ) (K : Set S) (γ : ℝ) (x : S) : EReal :=
  ⨆ y ∈ K, ((f y - γ * c x y : ℝ) : EReal)

variable [MeasurableSpace S]

/-! ### The primal problem -/

/-- The transport cost $∫ c \, dπ$ of a plan. -/
def planCost (c : S → S → ℝ) (π : Measure (S × S)) : ℝ≥0∞ :=
  ∫⁻ p, ENNReal.ofReal (c p.1 p.2) ∂π

/-- Membership of the primal feasible set $Φ_{μ,δ}$. The second marginal of the plan is free: it is
the alternative model. -/
structure IsPrimalFeasible (c : S → S → ℝ) (μ : Measure S) (δ : ℝ) (π : Measure (S × S)) :
    Prop where
  /-- The plan is a probability measure. -/
  isProbabilityMeasure : IsProbabilityMeasure π
  /-- Its first marginal is the baseline. -/
  fst_eq : π.fst = μ
  /-- Its cost is within the budget. -/
  planCost_le : planCost c π ≤ ENNReal.ofReal δ

/-- The primal objective $I(π) = ∫ f(y) \, dπ(x, y)$. -/
def primalObjective (f : S → ℝ) (π : Measure (S × S)) : EReal :=
  ∫ᵉ p, f p.2 ∂π

/-- The primal value $I = \sup \{I(π) : π ∈ Φ_{μ,δ}\}$. -/
def primalValue (c : S → S → ℝ) (f : S → ℝ) (μ : Measure S) (δ : ℝ) : EReal :=
  ⨆ (π) (_ : IsPrimalFeasible c μ δ π), primalObjective f π

/-! ### The dual problem -/

/-- Membership of the dual feasible set $Λ(K)$. It is (6b) for $K = S$ and (29) for $K = S_π$. -/
structure IsDualFeasible (c : S → S → ℝ) (f : S → ℝ) (K : Set S) (γ : ℝ) (φ : S → EReal) :
    Prop where
  /-- The multiplier is nonnegative. -/
  nonneg : 0 ≤ γ
  /-- The potential is universally measurable. -/
  universallyMeasurable : UniversallyMeasurable φ
  /-- $f(y) ≤ φ(x) + λ c(x, y)$ for $x, y ∈ K$. -/
  le_add : ∀ x ∈ K, ∀ y ∈ K, (f y : EReal) ≤ φ x + (γ * c x y : ℝ)

/-- The dual objective $J(λ, φ) = λ δ + ∫ φ \, dμ$. -/
def dualObjective (μ : Measure S) (δ γ : ℝ) (φ : S → EReal) : EReal :=
  (γ * δ : ℝ) + ∫ᵉ x, φ x ∂μ

/-- The infimum of $J(λ, φ)$ over $Λ(K)$. For `K = Set.univ` this is the dual value $J$. -/
def dualValue (c : S → S → ℝ) (f : S → ℝ) (μ : Measure S) (δ : ℝ) (K : Set S) : EReal :=
  ⨅ (γ) (φ) (_ : IsDualFeasible c f K γ φ), dualObjective μ δ γ φ

/-- The complementary slackness conditions of Theorem 1, for a plan of finite cost. -/
structure ComplementarySlackness (c : S → S → ℝ) (f : S → ℝ) (δ γ : ℝ) (π : Measure (S × S)) :
    Prop where
  /-- Mass moves from $x$ only to maximizers of $f(y) - λ c(x, y)$. -/
  ae_eq_envelope : ∀ᵐ p ∂π, ((f p.2 - γ * c p.1 p.2 : ℝ) : EReal) = envelope c f γ p.1
  /-- The budget is exhausted unless $λ = 0$. -/
  mul_sub_eq_zero : γ * ((planCost c π).toReal - δ) = 0

/-! ### The vocabulary of Proposition 7 and Lemma 8 -/

/-- Membership of the set $E$ of plans, in which the budget plays no part. -/
structure IsIntegrablePlan (c : S → S → ℝ) (f : S → ℝ) (μ : Measure S) (π : Measure (S × S)) :
    Prop where
  /-- The plan is a probability measure. -/
  isProbabilityMeasure : IsProbabilityMeasure π
  /-- Its first marginal is the baseline. -/
  fst_eq : π.fst = μ
  /-- Its cost is finite. -/
  planCost_lt_top : planCost c π < ∞
  /-- $f(y)$ is integrable. -/
  integrable : Integrable (fun p ↦ f p.2) π

/-- The set $S_π$: the points that lie in the support of either marginal of the plan. -/
def marginalSupport [TopologicalSpace S] (π : Measure (S × S)) : Set S :=
  π.fst.support ∪ π.snd.support

end TransportDuality
