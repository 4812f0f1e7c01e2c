/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.TransportDuality.Duality

import Missions.ForMathlib.Data.EReal.Operations
import Missions.ForMathlib.MeasureTheory.Transport.WeakDuality

/-!
# Complementary slackness

For a feasible plan, weak duality is the chain
$$I(π) ≤ ∫ (φ_λ(x) + λ c(x, y)) \, dπ = λ ∫ c \, dπ + ∫ φ_λ \, dμ ≤ J(λ, φ_λ).$$
Each slackness condition makes one of the two inequalities an equality. Conversely, if the two ends
are equal and finite then both conditions hold.

## Main results

* `TransportDuality.ComplementarySlackness.primalObjective_eq`: slackness closes the gap.
* `TransportDuality.ComplementarySlackness.of_primalObjective_eq`: the converse.
-/

public section

open MeasureTheory Set

namespace TransportDuality

variable {S : Type*} [TopologicalSpace S] [PolishSpace S] [MeasurableSpace S] [BorelSpace S]
  {c : S → S → ℝ} {f : S → ℝ} {μ : Measure S} [IsProbabilityMeasure μ] {δ γ : ℝ}
  {π : Measure (S × S)}

/-- The middle term of weak duality. -/
theorem IsPrimalFeasible.eintegral_envelope_add (hπ : IsPrimalFeasible c μ δ π)
    (hc : AssumptionA1 c) (hf : Measurable f) (γ : ℝ) :
    ∫ᵉ p, envelope c f γ p.1 + (γ * c p.1 p.2 : ℝ) ∂π =
      (γ * (planCost c π).toReal : ℝ) + ∫ᵉ x, envelope c f γ x ∂μ := by
  simpa only [ENNReal.toReal_ofReal (hc.nonneg _ _), planCost] using
    hπ.isBudgetPlan.eintegral_add_mul_cost hc.measurable_ofReal
      ((universallyMeasurable_envelope hc hf γ).aemeasurable μ) γ

/-- Complementary slackness implies $I(π) = J(λ, φ_λ)$. -/
theorem ComplementarySlackness.primalObjective_eq (h : ComplementarySlackness c f δ γ π)
    (hc : AssumptionA1 c) (hf : Measurable f) (hπ : IsPrimalFeasible c μ δ π) :
    primalObjective f π = dualObjective μ δ γ (envelope c f γ) := by
  have hcost : γ * (planCost c π).toReal = γ * δ := by linarith [h.mul_sub_eq_zero]
  rw [dualObjective, ← hcost, ← hπ.eintegral_envelope_add hc hf]
  exact eintegral_congr_ae (h.ae_eq_envelope.mono fun _ ↦ EReal.coe_sub_eq_iff_eq_add.1)

omit [PolishSpace S] [BorelSpace S] [IsProbabilityMeasure μ] in
/-- If $J(λ, φ_λ) < ∞$, then the envelope has a real integral, since it lies above $f$. -/
theorem exists_eintegral_envelope_eq_coe (hc : AssumptionA1 c) (hfμ : Integrable f μ)
    (hfin : dualObjective μ δ γ (envelope c f γ) < ⊤) :
    ∃ r : ℝ, ∫ᵉ x, envelope c f γ x ∂μ = r := by
  refine ⟨_, (EReal.coe_toReal (fun htop ↦ hfin.ne ?_) ?_).symm⟩
  · rw [dualObjective, htop, EReal.coe_add_top]
  · exact ne_bot_of_le_ne_bot (EReal.coe_ne_bot _)
      (hfμ.eintegral_coe.ge.trans (eintegral_mono hc.self_le_envelope))

/-- If $I(π) = J(λ, φ_λ) < ∞$, then complementary slackness holds. -/
theorem ComplementarySlackness.of_primalObjective_eq (hc : AssumptionA1 c) (hf : Measurable f)
    (hfμ : Integrable f μ) (hδ : 0 ≤ δ) (hπ : IsPrimalFeasible c μ δ π) (hγ : 0 ≤ γ)
    (hfin : dualObjective μ δ γ (envelope c f γ) < ⊤)
    (h : primalObjective f π = dualObjective μ δ γ (envelope c f γ)) :
    ComplementarySlackness c f δ γ π := by
  -- The integral of the envelope is a real number `r`, so the whole chain is one of real numbers.
  obtain ⟨r, hr⟩ := exists_eintegral_envelope_eq_coe hc hfμ hfin
  have hmid := hπ.eintegral_envelope_add hc hf γ
  rw [hr, ← EReal.coe_add] at hmid
  rw [primalObjective, dualObjective, hr, ← EReal.coe_add] at h
  have hle (p : S × S) := le_envelope_add c f γ p.1 p.2
  have hcost : γ * (planCost c π).toReal = γ * δ := by
    refine le_antisymm (by grw [ENNReal.toReal_le_of_le_ofReal hδ hπ.planCost_le]) ?_
    exact le_of_add_le_add_right <| EReal.coe_le_coe_iff.1 <| h.ge.trans <|
      (eintegral_mono hle).trans hmid.le
  refine ⟨?_, by rw [mul_sub, hcost, sub_self]⟩
  have hφ : AEMeasurable (fun p : S × S ↦ envelope c f γ p.1) π :=
    ((universallyMeasurable_envelope hc hf γ).aemeasurable μ).comp_quasiMeasurePreserving
      ⟨measurable_fst, hπ.fst_eq.absolutelyContinuous⟩
  refine (ae_eq_of_ae_le_of_eintegral_le (.of_forall hle)
    (hf.comp measurable_snd).coe_real_ereal.aemeasurable
    (hφ.add (hc.measurable.const_mul γ).coe_real_ereal.aemeasurable)
    (h.trans_ne (EReal.coe_ne_bot _)) (hmid.trans_ne (EReal.coe_ne_top _))
    (by rw [h, hmid, hcost])).mono fun _ ↦ EReal.coe_sub_eq_iff_eq_add.2

/-- A feasible plan and a feasible dual pair with the same value are both optimal. -/
theorem optimal_of_primalObjective_eq {φ : S → EReal} (hc : AssumptionA1 c) (hδ : 0 ≤ δ)
    (hπ : IsPrimalFeasible c μ δ π) (hφ : IsDualFeasible c f univ γ φ)
    (h : primalObjective f π = dualObjective μ δ γ φ) :
    primalObjective f π = primalValue c f μ δ ∧ dualObjective μ δ γ φ = dualValue c f μ δ univ ∧
      primalObjective f π = dualObjective μ δ γ φ := by
  have hweak : primalValue c f μ δ ≤ dualValue c f μ δ univ := primalValue_le_dualValue hc hδ
  exact ⟨hπ.le_primalValue.antisymm (hweak.trans (hφ.dualValue_le.trans h.ge)),
    (h.ge.trans (hπ.le_primalValue.trans hweak)).antisymm hφ.dualValue_le, h⟩

end TransportDuality
