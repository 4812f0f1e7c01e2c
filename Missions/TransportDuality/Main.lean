/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.TransportDuality.Defs

import Missions.TransportDuality.Slackness

/-!
# Optimal-transport duality

The four claims of Theorem 1 of Blanchet and Murthy, in the paper's setting: `S` is Polish, `μ` is a
Borel probability measure, the cost satisfies (A1), `f` is upper semicontinuous and integrable (A2),
and `0 < δ`.

## The hypotheses

* The mission's model breaks each of these alone, and with it a conclusion: that `μ` is a
  probability measure, (A1), `0 < δ`, that the plan is feasible, `0 ≤ γ`, and slackness.
* `not_slacknessWithoutFiniteness` shows that the "only if" part needs a finite value.
* The proofs use that `f` is integrable, except in the "if" part. The model cannot break this alone,
  since every function is integrable for a probability measure with finitely many atoms.
* Each docstring names the hypotheses that are there only to mirror the source.

## References

* J. Blanchet and K. Murthy, *Quantifying distributional model risk via optimal transport*,
  Math. Oper. Res. 44(2), 2019, Theorem 1
-/

public section

open MeasureTheory Set

namespace TransportDuality

variable {S : Type*} [TopologicalSpace S] [PolishSpace S] [MeasurableSpace S] [BorelSpace S]
  {c : S → S → ℝ} {f : S → ℝ} {μ : Measure S} [IsProbabilityMeasure μ] {δ γ : ℝ}
  {π : Measure (S × S)}

/-- **Theorem 1, strong duality.** Under (A1) and (A2), the worst-case expectation over the
transport ball equals the dual value: $I = J$. Upper semicontinuity is there only to mirror the
source: it is enough that $f$ is Borel. -/
theorem strong_duality (hc : AssumptionA1 c) (hf : UpperSemicontinuous f) (hfμ : Integrable f μ)
    (hδ : 0 < δ) : primalValue c f μ δ = dualValue c f μ δ univ :=
  primalValue_eq_dualValue hc hf.measurable hfμ hδ

/-- **Theorem 1, dual attainment.** For some $λ ≥ 0$, the pair $(λ, φ_λ)$ is feasible and attains
the dual value $J$. Upper semicontinuity is there only to mirror the source: it is enough that $f$
is Borel. -/
theorem exists_dualObjective_eq_dualValue (hc : AssumptionA1 c) (hf : UpperSemicontinuous f)
    (hfμ : Integrable f μ) (hδ : 0 < δ) :
    ∃ γ, IsDualFeasible c f univ γ (envelope c f γ) ∧
      dualObjective μ δ γ (envelope c f γ) = dualValue c f μ δ univ := by
  obtain ⟨γ, hγ, h⟩ := exists_primalValue_eq_dualObjective hc hf.measurable hfμ hδ
  exact ⟨γ, isDualFeasible_envelope hc hf.measurable hγ _, h ▸ strong_duality hc hf hfμ hδ⟩

/-- **Theorem 1, complementary slackness, "if".** If a feasible plan $π$ and $λ ≥ 0$ satisfy
$f(y) - λ c(x, y) = φ_λ(x)$ $π$-almost surely and $λ (∫ c \, dπ - δ) = 0$, then $π$ and $(λ, φ_λ)$
are optimal, and $I(π) = J(λ, φ_λ)$. The pair $(λ, φ_λ)$ is feasible for every $λ ≥ 0$.
Assumption (A2) is there only to mirror the source: it is enough that $f$ is Borel. -/
theorem optimal_of_complementarySlackness (hc : AssumptionA1 c) (hf : UpperSemicontinuous f)
    (_hfμ : Integrable f μ) (hδ : 0 < δ) (hπ : IsPrimalFeasible c μ δ π) (hγ : 0 ≤ γ)
    (h : ComplementarySlackness c f δ γ π) :
    primalObjective f π = primalValue c f μ δ ∧
      dualObjective μ δ γ (envelope c f γ) = dualValue c f μ δ univ ∧
      primalObjective f π = dualObjective μ δ γ (envelope c f γ) :=
  optimal_of_primalObjective_eq hc hδ.le hπ (isDualFeasible_envelope hc hf.measurable hγ _)
    (h.primalObjective_eq hc hf.measurable hπ)

/-- **Theorem 1, complementary slackness, "only if".** If $π$ and $(λ, φ_λ)$ are optimal and
$I(π) = J(λ, φ_λ) < ∞$, then both slackness conditions hold. The paper leaves $J(λ, φ_λ) < ∞$
implicit; the claim is false without it. That $π$ and $(λ, φ_λ)$ are optimal, and that $f$ is upper
semicontinuous and not just Borel, is there only to mirror the source. Given optimality, the
equation $I(π) = J(λ, φ_λ)$ is redundant in turn, by strong duality. -/
theorem complementarySlackness_of_optimal (hc : AssumptionA1 c) (hf : UpperSemicontinuous f)
    (hfμ : Integrable f μ) (hδ : 0 < δ) (hπ : IsPrimalFeasible c μ δ π) (hγ : 0 ≤ γ)
    (hfin : dualObjective μ δ γ (envelope c f γ) < ⊤)
    (_hI : primalObjective f π = primalValue c f μ δ)
    (_hJ : dualObjective μ δ γ (envelope c f γ) = dualValue c f μ δ univ)
    (h : primalObjective f π = dualObjective μ δ γ (envelope c f γ)) :
    ComplementarySlackness c f δ γ π :=
  .of_primalObjective_eq hc hf.measurable hfμ hδ.le hπ hγ hfin h

end TransportDuality
