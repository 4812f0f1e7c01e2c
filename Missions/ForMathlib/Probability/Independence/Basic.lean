/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Probability.Independence.Basic

/-!
# Independent families with constant members

## Main results

* `ProbabilityTheory.iIndepFun.indepFun_update`: a member of an independent family is independent
  of the family in which it has been replaced by a constant.
* `ProbabilityTheory.iIndepFun.of_precomp_of_const`: an independent family stays independent when
  constants are added to it.
-/

public section

open Function MeasureTheory Set

namespace ProbabilityTheory

variable {Ω ι κ : Type*} [MeasurableSpace Ω] {μ : Measure Ω} {β : ι → Type*}
  [∀ i, MeasurableSpace (β i)] {X : ∀ i, Ω → β i}

/-- A member of an independent family is independent of all the others together. -/
theorem iIndepFun.indepFun_update [DecidableEq ι] (h : iIndepFun X μ) (hX : ∀ i, Measurable (X i))
    (i : ι) (c : β i) : IndepFun (X i) (fun ω ↦ update (X · ω) i c) μ := by
  rw [IndepFun_iff_Indep]
  refine indep_of_indep_of_le (indep_iSup_of_disjoint (fun j ↦ (hX j).comap_le) h.iIndep
    (disjoint_compl_right (a := {i}))) (le_iSup₂_of_le i rfl le_rfl) (Measurable.comap_le ?_)
  refine @measurable_pi_lambda _ _ _ (_) _ _ fun j ↦ ?_
  obtain rfl | hj := eq_or_ne j i
  · simp
  · simp only [update_of_ne hj]
    exact .of_comap_le (le_iSup₂_of_le j hj le_rfl)

/-- A family is independent if it consists of an independent subfamily and of constants. -/
theorem iIndepFun.of_precomp_of_const {e : κ → ι} (he : Injective e)
    (h : iIndepFun (fun j ↦ X (e j)) μ) (hc : ∀ i ∉ range e, ∃ c, X i = fun _ ↦ c) :
    iIndepFun X μ := by
  have := h.isProbabilityMeasure
  rw [iIndepFun_iff_measure_inter_preimage_eq_mul] at h ⊢
  intro S A hA
  by_cases! hS : ∃ i ∈ S, X i ⁻¹' A i = ∅
  · obtain ⟨i, hi, h₀⟩ := hS
    rw [Finset.prod_eq_zero hi (by simp [h₀])]
    exact measure_mono_null (iInter₂_subset i hi) (by simp [h₀])
  -- No event is empty, so those of the constants are certain and drop out of both sides.
  have huniv (i) (hi : i ∈ S) (hie : i ∉ range e) : X i ⁻¹' A i = univ := by
    obtain ⟨c, hc⟩ := hc i hie
    obtain ⟨ω, hω⟩ := hS i hi
    rw [hc] at hω ⊢
    exact preimage_const_of_mem hω
  rw [← Finset.prod_preimage e S he.injOn _ fun i hi hie ↦ by simp [huniv i hi hie],
    ← h _ fun j hj ↦ hA _ (Finset.mem_preimage.1 hj)]
  congr 1 with ω
  simp only [mem_iInter, Finset.mem_preimage]
  refine ⟨fun H j ↦ H _, fun H i hi ↦ ?_⟩
  by_cases hie : i ∈ range e
  · obtain ⟨j, rfl⟩ := hie
    exact H j hi
  · simp [huniv i hi hie]

end ProbabilityTheory
