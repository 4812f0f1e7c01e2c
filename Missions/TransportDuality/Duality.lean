/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.TransportDuality.Envelope

import Missions.ForMathlib.MeasureTheory.Transport.Duality

/-!
# Weak and strong duality

The primal value is an instance of `MeasureTheory.worstCaseIntegral`, so it equals $J(λ, φ_λ)$ for
some $λ ≥ 0$. With weak duality this gives everything in this file. Upper semicontinuity of `f` is
not needed: it is enough that `f` is Borel.

## Main results

* `TransportDuality.primalValue_le_dualValue`: weak duality (5).
* `TransportDuality.primalValue_eq_dualValue`: strong duality.
* `TransportDuality.dualValue_marginalSupport_le`: Proposition 7.
* `TransportDuality.primalValue_eq_iInf`: formula (9).
-/

public section

open MeasureTheory Set

namespace TransportDuality

variable {S : Type*} [MeasurableSpace S] {c : S → S → ℝ} {f : S → ℝ} {μ : Measure S} {δ γ : ℝ}
  {π : Measure (S × S)} {φ : S → EReal} {K : Set S}

theorem IsPrimalFeasible.le_primalValue (hπ : IsPrimalFeasible c μ δ π) :
    primalObjective f π ≤ primalValue c f μ δ :=
  le_iSup₂_of_le π hπ le_rfl

theorem IsDualFeasible.dualValue_le (hφ : IsDualFeasible c f K γ φ) :
    dualValue c f μ δ K ≤ dualObjective μ δ γ φ :=
  iInf₂_le_of_le γ φ (iInf_le _ hφ)

theorem IsPrimalFeasible.isBudgetPlan (hπ : IsPrimalFeasible c μ δ π) :
    IsBudgetPlan (fun x y ↦ .ofReal (c x y)) μ δ π :=
  ⟨hπ.fst_eq, hπ.planCost_le⟩

variable [IsProbabilityMeasure μ]

/-- The primal value is an instance of the one for costs in $[0, ∞]$. -/
theorem primalValue_eq_worstCaseIntegral :
    primalValue c f μ δ = worstCaseIntegral (fun x y ↦ .ofReal (c x y)) f μ δ :=
  iSup_congr fun _ ↦ iSup_congr_Prop
    ⟨(·.isBudgetPlan), fun h ↦ ⟨h.isProbabilityMeasure, h.fst_eq, h.lintegral_le⟩⟩ fun _ ↦ rfl

variable [TopologicalSpace S] [PolishSpace S] [BorelSpace S]

/-- **Weak duality (5)** for a feasible pair: $I(π) ≤ J(λ, φ)$. Assumption (A2) is not needed, and
$δ$ may be zero. -/
theorem primalObjective_le_dualObjective (hc : AssumptionA1 c) (hδ : 0 ≤ δ)
    (hπ : IsPrimalFeasible c μ δ π) (hφ : IsDualFeasible c f univ γ φ) :
    primalObjective f π ≤ dualObjective μ δ γ φ := by
  refine hπ.isBudgetPlan.eintegral_le_add_eintegral hc.measurable_ofReal hδ hφ.nonneg
    (hφ.universallyMeasurable.aemeasurable μ) fun x y _ ↦ ?_
  rw [ENNReal.toReal_ofReal (hc.nonneg x y)]
  exact hφ.le_add x trivial y trivial

/-- **Weak duality (5)**: $I ≤ J$. Assumption (A2) is not needed, and $δ$ may be zero. -/
theorem primalValue_le_dualValue (hc : AssumptionA1 c) (hδ : 0 ≤ δ) :
    primalValue c f μ δ ≤ dualValue c f μ δ univ :=
  iSup₂_le fun _ hπ ↦ le_iInf₂ fun _ _ ↦ le_iInf (primalObjective_le_dualObjective hc hδ hπ)

/-- The primal value is $J(λ, φ_λ)$ for some $λ ≥ 0$. -/
theorem exists_primalValue_eq_dualObjective (hc : AssumptionA1 c) (hf : Measurable f)
    (hfμ : Integrable f μ) (hδ : 0 < δ) :
    ∃ γ, 0 ≤ γ ∧ primalValue c f μ δ = dualObjective μ δ γ (envelope c f γ) := by
  simpa only [primalValue_eq_worstCaseIntegral, dualObjective, hc.costEnvelope_eq] using
    exists_worstCaseIntegral_eq hc.measurable_ofReal (by simp [hc.apply_self]) hf hfμ hδ

theorem dualValue_le_primalValue (hc : AssumptionA1 c) (hf : Measurable f) (hfμ : Integrable f μ)
    (hδ : 0 < δ) (K : Set S) : dualValue c f μ δ K ≤ primalValue c f μ δ := by
  obtain ⟨γ, hγ, h⟩ := exists_primalValue_eq_dualObjective hc hf hfμ hδ
  exact (isDualFeasible_envelope hc hf hγ K).dualValue_le.trans h.ge

/-- Strong duality, $I = J$, for a Borel integrable $f$. -/
theorem primalValue_eq_dualValue (hc : AssumptionA1 c) (hf : Measurable f) (hfμ : Integrable f μ)
    (hδ : 0 < δ) : primalValue c f μ δ = dualValue c f μ δ univ :=
  (primalValue_le_dualValue hc hδ.le).antisymm (dualValue_le_primalValue hc hf hfμ hδ univ)

/-- **Proposition 7.** $\inf \{J(λ, φ) : (λ, φ) ∈ Λ(S_π)\} ≤ I$. The paper assumes
$π ∈ E$ and $f$ upper semicontinuous; any measure $π$ and any Borel integrable $f$ will do. -/
theorem dualValue_marginalSupport_le (hc : AssumptionA1 c) (hf : Measurable f)
    (hfμ : Integrable f μ) (hδ : 0 < δ) (π : Measure (S × S)) :
    dualValue c f μ δ (marginalSupport π) ≤ primalValue c f μ δ :=
  dualValue_le_primalValue hc hf hfμ hδ _

/-- **Formula (9).** $I = \inf_{λ ≥ 0} \{λ δ + E_μ[\sup_y \{f(y) - λ c(X, y)\}]\}$, where both sides
may be $+∞$. It is enough that $f$ is Borel and integrable. -/
theorem primalValue_eq_iInf (hc : AssumptionA1 c) (hf : Measurable f) (hfμ : Integrable f μ)
    (hδ : 0 < δ) :
    primalValue c f μ δ = ⨅ (γ : ℝ) (_ : 0 ≤ γ), (γ * δ : ℝ) + ∫ᵉ x, envelope c f γ x ∂μ := by
  obtain ⟨γ, hγ, h⟩ := exists_primalValue_eq_dualObjective hc hf hfμ hδ
  refine le_antisymm (le_iInf₂ fun γ hγ ↦ ?_) (iInf₂_le_of_le γ hγ h.ge)
  exact (primalValue_le_dualValue hc hδ.le).trans (isDualFeasible_envelope hc hf hγ _).dualValue_le

end TransportDuality
