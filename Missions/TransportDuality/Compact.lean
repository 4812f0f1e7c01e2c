/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Measure.ProbabilityMeasure
public import Missions.TransportDuality.Defs

import Mathlib.MeasureTheory.Measure.Prokhorov
import Missions.ForMathlib.MeasureTheory.Integral.EReal.Bochner
import Missions.ForMathlib.MeasureTheory.Measure.Portmanteau
import Missions.TransportDuality.Duality

/-!
# Worst-case plans on a compact space

The feasible plans form a closed set for weak convergence, which is compact when `S` is. If `f ≤ C`,
maximizing $I(π)$ amounts to minimizing $∫ (C - f(y)) \, dπ$, which is lower semicontinuous in $π$.

## Main results

* `TransportDuality.exists_primalObjective_eq_primalValue`: some feasible plan attains $I$.
* `TransportDuality.duality_of_compactSpace`: Proposition 6.
* `TransportDuality.duality_of_compactSpace_of_continuous`: Proposition 5.
-/

public section

open Function MeasureTheory Set
open scoped ENNReal

namespace TransportDuality

variable {S : Type*} [MeasurableSpace S] {c : S → S → ℝ} {f : S → ℝ} {μ : Measure S}
  [IsProbabilityMeasure μ] {δ : ℝ}

theorem primalObjective_eq_neg_lintegral_add {C : ℝ} (hf : Measurable f) (hC : ∀ y, f y ≤ C)
    (π : Measure (S × S)) [IsProbabilityMeasure π] :
    primalObjective f π = -((∫⁻ p, .ofReal (C - f p.2) ∂π : ℝ≥0∞) : EReal) + C := by
  have h (y : S) : (f y : EReal) = -(ENNReal.ofReal (C - f y) : EReal) + C := by
    rw [EReal.coe_ennreal_ofReal, max_eq_left (sub_nonneg.2 (hC y)), ← EReal.coe_neg,
      ← EReal.coe_add, neg_sub, sub_add_cancel]
  simp_rw [primalObjective, h]
  rw [eintegral_add_coe (by fun_prop) (integrable_const C), eintegral_neg_coe_ennreal,
    integral_const, probReal_univ, one_smul]

variable [TopologicalSpace S]

/-- The plan that moves nothing is feasible. -/
theorem isPrimalFeasible_map_diag (hc : AssumptionA1 c) :
    IsPrimalFeasible c μ δ (μ.map fun x ↦ (x, x)) where
  isProbabilityMeasure := Measure.isProbabilityMeasure_map (by fun_prop)
  fst_eq := (Measure.fst_map_prodMk measurable_id).trans Measure.map_id
  planCost_le := (lintegral_map_le _ _).trans (by simp [hc.apply_self])

variable [PolishSpace S] [BorelSpace S]

/-- The feasible set is closed for weak convergence. -/
theorem isClosed_isPrimalFeasible (hc : LowerSemicontinuous (uncurry c)) :
    IsClosed {π : ProbabilityMeasure (S × S) | IsPrimalFeasible c μ δ π} := by
  have hfst := isClosed_eq (ProbabilityMeasure.continuous_map (continuous_fst (X := S) (Y := S)))
    (continuous_const (y := ⟨μ, ‹_›⟩))
  have hcost := (ENNReal.continuous_ofReal.comp_lowerSemicontinuous hc
    ENNReal.ofReal_mono).lintegral_probabilityMeasure.isClosed_preimage (.ofReal δ)
  convert hfst.inter hcost using 1
  exact Set.ext fun π ↦ ⟨fun h ↦ ⟨Subtype.ext h.fst_eq, h.planCost_le⟩,
    fun h ↦ ⟨inferInstance, congrArg Subtype.val h.1, h.2⟩⟩

variable [CompactSpace S]

/-- On a compact space some feasible plan attains the primal value. -/
theorem exists_primalObjective_eq_primalValue (hc : AssumptionA1 c) (hf : UpperSemicontinuous f) :
    ∃ π, IsPrimalFeasible c μ δ π ∧ primalObjective f π = primalValue c f μ δ := by
  obtain ⟨C, hC⟩ := (hf.upperSemicontinuousOn univ).bddAbove_of_isCompact isCompact_univ
  replace hC (y : S) : f y ≤ C := hC ⟨y, trivial, rfl⟩
  have hgap : LowerSemicontinuous fun p : S × S ↦ ENNReal.ofReal (C - f p.2) :=
    (ENNReal.continuous_ofReal.comp (continuous_sub_left C)).comp_upperSemicontinuous_antitone
      (hf.comp continuous_snd) fun _ _ h ↦ ENNReal.ofReal_le_ofReal (sub_le_sub_left h C)
  have hdiag : IsPrimalFeasible c μ δ _ := isPrimalFeasible_map_diag hc
  obtain ⟨π, hπ, hmin⟩ := (hgap.lintegral_probabilityMeasure.lowerSemicontinuousOn _).exists_isMinOn
    ⟨⟨_, hdiag.isProbabilityMeasure⟩, by exact hdiag⟩
    (isClosed_isPrimalFeasible (μ := μ) (δ := δ) hc.lowerSemicontinuous).isCompact
  refine ⟨π, hπ, (IsPrimalFeasible.le_primalValue hπ).antisymm (iSup₂_le fun ρ hρ ↦ ?_)⟩
  have := hρ.isProbabilityMeasure
  simp only [primalObjective_eq_neg_lintegral_add hf.measurable hC]
  refine add_le_add (EReal.neg_le_neg_iff.2 (EReal.coe_ennreal_le_coe_ennreal_iff.2 ?_)) le_rfl
  exact isMinOn_iff.1 hmin ⟨ρ, this⟩ hρ

/-- **Proposition 6.** On a compact space, under (A1) and (A2), $I = J$ and some feasible plan
attains $I$. No lower bound on $f$ and no upper bound on $c$ is assumed. -/
theorem duality_of_compactSpace (hc : AssumptionA1 c) (hf : UpperSemicontinuous f)
    (hfμ : Integrable f μ) (hδ : 0 < δ) :
    primalValue c f μ δ = dualValue c f μ δ univ ∧
      ∃ π, IsPrimalFeasible c μ δ π ∧ primalObjective f π = primalValue c f μ δ :=
  ⟨primalValue_eq_dualValue hc hf.measurable hfμ hδ, exists_primalObjective_eq_primalValue hc hf⟩

/-- **Proposition 5.** On a compact space, for a continuous cost that satisfies (A1), and under
(A2), $I = J$ and some feasible plan attains $I$. This is a special case of Proposition 6. -/
theorem duality_of_compactSpace_of_continuous (hcont : Continuous (uncurry c))
    (hnonneg : ∀ x y, 0 ≤ c x y) (hzero : ∀ x y, c x y = 0 ↔ x = y) (hf : UpperSemicontinuous f)
    (hfμ : Integrable f μ) (hδ : 0 < δ) :
    primalValue c f μ δ = dualValue c f μ δ univ ∧
      ∃ π, IsPrimalFeasible c μ δ π ∧ primalObjective f π = primalValue c f μ δ :=
  duality_of_compactSpace ⟨hnonneg, hcont.lowerSemicontinuous, hzero⟩ hf hfμ hδ

end TransportDuality
