/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.ForMathlib.MeasureTheory.Measure.Coupling

/-!
# The empirical measure of a finite family

## Main definitions

* `MeasureTheory.empiricalMeasure x`: the average of the Dirac masses at the points `x i`.

## Main results

* `MeasureTheory.lintegral_empiricalMeasure`: integrals are sample means.
* `MeasureTheory.transportCost_empiricalMeasure_le`: matching two samples point by point bounds the
  transport cost between their empirical measures.
-/

@[expose] public section

open scoped ENNReal

namespace MeasureTheory

variable {ι α β : Type*} [Fintype ι] [MeasurableSpace α] [MeasurableSpace β]

/-- The *empirical measure* of a finite family: each index carries the same mass, so a repeated
point counts with its multiplicity. It is `0` for the empty family. -/
noncomputable def empiricalMeasure (x : ι → α) : Measure α :=
  (Fintype.card ι : ℝ≥0∞)⁻¹ • ∑ i, Measure.dirac (x i)

instance [Nonempty ι] (x : ι → α) : IsProbabilityMeasure (empiricalMeasure x) :=
  ⟨by simp [empiricalMeasure, ENNReal.inv_mul_cancel]⟩

theorem map_empiricalMeasure {f : α → β} (hf : Measurable f) (x : ι → α) :
    (empiricalMeasure x).map f = empiricalMeasure fun i ↦ f (x i) := by
  simp only [empiricalMeasure, Measure.map_smul, Measure.map_finset_sum' hf.aemeasurable,
    Measure.map_dirac' hf]

theorem isCoupling_empiricalMeasure (x : ι → α) (y : ι → β) :
    (empiricalMeasure fun i ↦ (x i, y i)).IsCoupling (empiricalMeasure x) (empiricalMeasure y) :=
  ⟨map_empiricalMeasure measurable_fst _, map_empiricalMeasure measurable_snd _⟩

variable [MeasurableSingletonClass α]

theorem aemeasurable_empiricalMeasure (x : ι → α) (f : α → β) :
    AEMeasurable f (empiricalMeasure x) := by
  rw [empiricalMeasure, ← Measure.sum_fintype]
  exact (AEMeasurable.sum_measure fun _ ↦ aemeasurable_dirac).smul_measure _

theorem lintegral_empiricalMeasure (x : ι → α) (f : α → ℝ≥0∞) :
    ∫⁻ a, f a ∂empiricalMeasure x = (∑ i, f (x i)) / Fintype.card ι := by
  simp [empiricalMeasure, ENNReal.div_eq_inv_mul]

theorem transportCost_empiricalMeasure_le [MeasurableSingletonClass β] (c : α → β → ℝ≥0∞)
    (x : ι → α) (y : ι → β) :
    transportCost c (empiricalMeasure x) (empiricalMeasure y) ≤
      (∑ i, c (x i) (y i)) / Fintype.card ι :=
  (isCoupling_empiricalMeasure x y).transportCost_le.trans_eq (lintegral_empiricalMeasure ..)

end MeasureTheory
