/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Integral.Bochner.Basic
public import Mathlib.MeasureTheory.Measure.Support
public import Missions.ForMathlib.MeasureTheory.Integral.EReal.Basic
public import Missions.ForMathlib.MeasureTheory.Measure.Coupling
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
* `Measure.Coupling`: `transportCost`, the optimal transport cost $d_c$, for Theorem 3 alone.
* `Transport.Defs`: the problem for costs in $[0, ∞]$, for the general duality theorem alone.

The definitions `envelope` and `primalValue` repeat those of `Transport.Defs` on purpose, so that
Theorem 1 reads as in the paper, with a real cost. `AssumptionA1.costEnvelope_eq` and
`primalValue_eq_worstCaseIntegral` prove that the copies agree.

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

/-! ### The growth assumptions of Corollary 1 -/

/-- A function on $[0, ∞)$ that is nonnegative and nondecreasing, and tends to infinity. -/
structure IsGrowthRate (g : ℝ → ℝ) : Prop where
  /-- It is nonnegative. -/
  nonneg : ∀ r, 0 ≤ r → 0 ≤ g r
  /-- It is nondecreasing. -/
  monotoneOn : MonotoneOn g (Set.Ici 0)
  /-- It passes every bound. -/
  unbounded : ∀ M, ∃ r, 0 ≤ r ∧ M ≤ g r

/-- Assumption (A3): the cost of a long move grows with its length. -/
structure AssumptionA3 [PseudoMetricSpace S] (c : S → S → ℝ) (g : ℝ → ℝ) (C : ℝ) : Prop where
  /-- The lower bound tends to infinity. -/
  isGrowthRate : IsGrowthRate g
  /-- The length from which it applies is positive. -/
  pos : 0 < C
  /-- A move longer than $C$ costs at least $g$ of its length. -/
  le_cost : ∀ x y, C < dist x y → g (dist x y) ≤ c x y

/-- Assumption (A4): the gain from a move is bounded in terms of its length, and grows more slowly
than its cost. -/
structure AssumptionA4 [PseudoMetricSpace S] (c : S → S → ℝ) (f : S → ℝ) (h : ℝ → ℝ) (K : ℝ) :
    Prop where
  /-- The upper bound tends to infinity. -/
  isGrowthRate : IsGrowthRate h
  /-- Its factor is positive. -/
  pos : 0 < K
  /-- A move of length $r$ gains at most $K (1 + h(r))$. -/
  sub_le : ∀ x y, f y - f x ≤ K * (1 + h (dist x y))
  /-- A move that is long enough gains at most $ε (1 + c(x, y))$. -/
  sub_le_cost : ∀ ε, 0 < ε → ∃ R, ∀ x y, R < dist x y → f y - f x ≤ ε * (1 + c x y)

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

/-! ### The vocabulary of Theorem 3 -/

/-- The cost $c(x, A) = \inf_{y ∈ A} c(x, y)$ of reaching a set. It is meant for a nonempty set. -/
def costToSet (c : S → S → ℝ) (A : Set S) (x : S) : ℝ :=
  sInf ((fun y ↦ c x y) '' A)

/-- The worst-case probability of a set: the supremum of $P(A)$ over the probability measures $P$
whose optimal transport cost $d_c(μ, P)$ is at most $δ$. -/
def worstCaseProbability (c : S → S → ℝ) (μ : Measure S) (δ : ℝ) (A : Set S) : ℝ≥0∞ :=
  ⨆ (P : Measure S) (_ : IsProbabilityMeasure P)
    (_ : transportCost (fun x y ↦ ENNReal.ofReal (c x y)) μ P ≤ ENNReal.ofReal δ), P A

/-- The dual objective for a set, $G(λ) = λ δ + E_μ[(1 - λ c(X, A))^+]$. -/
def probabilityBound (c : S → S → ℝ) (μ : Measure S) (δ : ℝ) (A : Set S) (γ : ℝ) : ℝ :=
  γ * δ + ∫ x, max (1 - γ * costToSet c A x) 0 ∂μ

end TransportDuality
