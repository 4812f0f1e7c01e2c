/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Measure.ProbabilityMeasure
public import Missions.TransportDuality.Defs

import Mathlib.MeasureTheory.Measure.Prokhorov
import Missions.ForMathlib.MeasureTheory.Integral.EReal.Semicontinuous
import Missions.ForMathlib.MeasureTheory.Measure.Portmanteau
import Missions.TransportDuality.Duality

/-!
# Worst-case plans on a compact space

The feasible plans form a closed set for weak convergence, which is compact when `S` is. Then `f` is
bounded above, so $I(π)$ is upper semicontinuous in $π$, and has a maximum.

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
    primalObjective f π = -((∫⁻ p, .ofReal (C - f p.2) ∂π : ℝ≥0∞) : EReal) + C :=
  eintegral_eq_neg_lintegral_add (f := fun p : S × S ↦ f p.2) (hf.comp measurable_snd)
    (fun p ↦ hC p.2) π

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

/-- The primal value is attained if the feasible set is compact and the objective is upper
semicontinuous on it. -/
theorem exists_primalObjective_eq_primalValue_of_isCompact (hc : AssumptionA1 c)
    (hcompact : IsCompact {π : ProbabilityMeasure (S × S) | IsPrimalFeasible c μ δ π})
    (hI : UpperSemicontinuousOn (fun π : ProbabilityMeasure (S × S) ↦ primalObjective f π.toMeasure)
      {π | IsPrimalFeasible c μ δ π.toMeasure}) :
    ∃ π, IsPrimalFeasible c μ δ π ∧ primalObjective f π = primalValue c f μ δ := by
  have hdiag : IsPrimalFeasible c μ δ _ := isPrimalFeasible_map_diag hc
  obtain ⟨π, hπ, hmax⟩ :=
    hI.exists_isMaxOn ⟨⟨_, hdiag.isProbabilityMeasure⟩, by exact hdiag⟩ hcompact
  exact ⟨π, hπ, (IsPrimalFeasible.le_primalValue hπ).antisymm
    (iSup₂_le fun ρ hρ ↦ isMaxOn_iff.1 hmax ⟨ρ, hρ.isProbabilityMeasure⟩ hρ)⟩

variable [CompactSpace S]

/-- On a compact space some feasible plan attains the primal value. -/
theorem exists_primalObjective_eq_primalValue (hc : AssumptionA1 c) (hf : UpperSemicontinuous f) :
    ∃ π, IsPrimalFeasible c μ δ π ∧ primalObjective f π = primalValue c f μ δ := by
  obtain ⟨C, hC⟩ := (hf.upperSemicontinuousOn univ).bddAbove_of_isCompact isCompact_univ
  have hsnd : UpperSemicontinuous fun p : S × S ↦ f p.2 := hf.comp continuous_snd
  exact exists_primalObjective_eq_primalValue_of_isCompact hc
    (isClosed_isPrimalFeasible hc.lowerSemicontinuous).isCompact
    ((hsnd.eintegral_probabilityMeasure fun p ↦ hC ⟨p.2, trivial, rfl⟩).upperSemicontinuousOn _)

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
