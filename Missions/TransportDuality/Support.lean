/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.TransportDuality.Defs

import Missions.ForMathlib.Analysis.SpecificLimits.Basic
import Missions.TransportDuality.Envelope

/-!
# A plan of full support

Lemma 8 removes the restriction $y ∈ S_π$ from the envelope. The paper uses measurable selection.
We show instead that one plan in $E$ has $S_π = S$: for each point of a dense sequence take a plan
that sends some mass there, and mix these plans with weights that decay fast enough.

## Main results

* `TransportDuality.exists_marginalSupport_eq_univ`: some $π ∈ E$ has $S_π = S$.
* `TransportDuality.iSup_eintegral_envelopeOn_marginalSupport`: Lemma 8.
-/

public section

open MeasureTheory Set TopologicalSpace
open scoped ENNReal

namespace TransportDuality

variable {S : Type*} [MeasurableSpace S] {c : S → S → ℝ} {f : S → ℝ} {μ : Measure S}

/-- Countably many plans in $E$ are absolutely continuous with respect to a single one. -/
theorem exists_isIntegrablePlan_forall_absolutelyContinuous (hf : Measurable f)
    {π : ℕ → Measure (S × S)} (hπ : ∀ n, IsIntegrablePlan c f μ (π n)) :
    ∃ ρ, IsIntegrablePlan c f μ ρ ∧ ∀ n, π n ≪ ρ := by
  obtain ⟨w, hw₀, hw₁, hw⟩ := ENNReal.exists_tsum_eq_one_tsum_mul_lt_top
    (a := fun n ↦ planCost c (π n) + ∫⁻ p, ‖f p.2‖ₑ ∂π n)
    fun n ↦ ENNReal.add_ne_top.2 ⟨(hπ n).planCost_lt_top.ne, (hπ n).integrable.2.ne⟩
  simp only [mul_add, ENNReal.tsum_add, ENNReal.add_lt_top] at hw
  have (n : ℕ) := (hπ n).isProbabilityMeasure
  refine ⟨.sum fun n ↦ w n • π n, ⟨⟨by simpa using hw₁⟩, ?_, by simpa [planCost] using hw.1,
    (hf.comp measurable_snd).aestronglyMeasurable, by simpa [HasFiniteIntegral] using hw.2⟩,
    fun n ↦ Measure.absolutelyContinuous_sum_right n (Measure.absolutelyContinuous_smul (hw₀ n))⟩
  ext s hs
  have h (n : ℕ) : π n (Prod.fst ⁻¹' s) = μ s := by rw [← Measure.fst_apply hs, (hπ n).fst_eq]
  simp [Measure.fst_apply hs, Measure.sum_apply_of_countable, h, ENNReal.tsum_mul_right, hw₁]

variable [IsProbabilityMeasure μ] [TopologicalSpace S] [PolishSpace S] [BorelSpace S]

/-- Some plan in $E$ sends mass to a given point `y`: it moves there all the points whose cost is
below a large bound, and leaves the others in place. -/
theorem exists_isIntegrablePlan_mem_support (hc : AssumptionA1 c) (hf : Measurable f)
    (hfμ : Integrable f μ) (y : S) : ∃ π, IsIntegrablePlan c f μ π ∧ y ∈ π.snd.support := by
  obtain ⟨n, hn⟩ : ∃ n : ℕ, 0 < μ {x | c x y ≤ n} := by
    refine exists_measure_pos_of_not_measure_iUnion_null ?_
    simp [iUnion_eq_univ_iff (f := fun n : ℕ ↦ {x | c x y ≤ n}) |>.2 fun x ↦ exists_nat_ge (c x y)]
  have hA : MeasurableSet {x | c x y ≤ n} :=
    measurableSet_le hc.measurable.of_uncurry_right measurable_const
  let T (x : S) : S := if c x y ≤ n then y else x
  have hT : Measurable T := .ite hA measurable_const measurable_id
  have hgraph : AEMeasurable (fun x ↦ (x, T x)) μ := by fun_prop
  refine ⟨μ.map fun x ↦ (x, T x), ⟨Measure.isProbabilityMeasure_map hgraph,
    (Measure.fst_map_prodMk hT).trans Measure.map_id, ?_, ?_⟩, ?_⟩
  · refine lt_of_le_of_lt ?_ (ENNReal.ofReal_lt_top (r := n))
    grw [planCost, lintegral_map_le]
    refine lintegral_le_const (.of_forall fun x ↦ ENNReal.ofReal_le_ofReal ?_)
    by_cases h : c x y ≤ n <;> simp [T, h, hc.apply_self]
  · rw [integrable_map_measure (Measurable.aestronglyMeasurable (by fun_prop)) hgraph]
    refine ((integrable_const ‖f y‖).add hfμ.norm).mono' (hf.comp hT).aestronglyMeasurable
      (.of_forall fun x ↦ ?_)
    by_cases h : c x y ≤ n <;> simp [T, h]
  · rw [Measure.snd_map_prodMk measurable_id', Measure.mem_support_iff_forall]
    refine fun U hU ↦ hn.trans_le <| le_trans (measure_mono fun x (hx : c x y ≤ n) ↦ ?_)
      (Measure.le_map_apply hT.aemeasurable U)
    simpa [T, hx] using mem_of_mem_nhds hU

/-- Some plan in $E$ has $S_π = S$. -/
theorem exists_marginalSupport_eq_univ (hc : AssumptionA1 c) (hf : Measurable f)
    (hfμ : Integrable f μ) : ∃ π, IsIntegrablePlan c f μ π ∧ marginalSupport π = univ := by
  have := nonempty_of_isProbabilityMeasure μ
  choose π hπ hmem using fun n ↦ exists_isIntegrablePlan_mem_support hc hf hfμ (denseSeq S n)
  obtain ⟨ρ, hρ, hac⟩ := exists_isIntegrablePlan_forall_absolutelyContinuous hf hπ
  refine ⟨ρ, hρ, eq_univ_of_forall fun y ↦ .inr ?_⟩
  exact (denseRange_denseSeq S).induction_on (p := (· ∈ ρ.snd.support)) y Measure.isClosed_support
    fun n ↦ ((hac n).map measurable_snd).support_mono (hmem n)

/-- **Lemma 8.** $\sup_{π ∈ E} ∫ φ^{S_π}_λ \, dμ = ∫ φ_λ \, dμ$. It is enough that $f$ is Borel and
integrable, and $λ$ may have either sign. -/
theorem iSup_eintegral_envelopeOn_marginalSupport (hc : AssumptionA1 c) (hf : Measurable f)
    (hfμ : Integrable f μ) (γ : ℝ) :
    ⨆ (π) (_ : IsIntegrablePlan c f μ π), ∫ᵉ x, envelopeOn c f (marginalSupport π) γ x ∂μ =
      ∫ᵉ x, envelope c f γ x ∂μ := by
  obtain ⟨π, hπ, h⟩ := exists_marginalSupport_eq_univ hc hf hfμ
  exact le_antisymm (iSup₂_le fun _ _ ↦ eintegral_mono (envelopeOn_le_envelope _))
    (le_iSup₂_of_le π hπ (by rw [h, envelopeOn_univ]))

end TransportDuality
