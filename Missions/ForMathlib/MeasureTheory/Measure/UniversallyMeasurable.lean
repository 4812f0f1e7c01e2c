/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Measure.AEMeasurable
public import Mathlib.MeasureTheory.Measure.Typeclasses.Probability

/-!
# Universally measurable sets and functions

A set is universally measurable if it lies in the completion of the σ-algebra under every
probability measure. It then lies in the completion under every s-finite measure.

## Main definitions

* `MeasureTheory.UniversallyMeasurableSet`: the universally measurable sets.
* `MeasureTheory.universalCompletion`: the σ-algebra that they form.
* `MeasureTheory.UniversallyMeasurable`: the functions that are measurable for this σ-algebra.

## References

* D. Bertsekas and S. Shreve, *Stochastic Optimal Control: The Discrete-Time Case*, Chapter 7
-/

@[expose] public section

open Set

namespace MeasureTheory

variable {α β γ : Type*} [MeasurableSpace α] [MeasurableSpace β] [MeasurableSpace γ]
  {s : Set α} {f : α → β}

/-- A set is *universally measurable* if it is null-measurable for every probability measure. -/
def UniversallyMeasurableSet (s : Set α) : Prop :=
  ∀ μ : Measure α, IsProbabilityMeasure μ → NullMeasurableSet s μ

/-- A function is *universally measurable* if the preimage of every measurable set is universally
measurable. -/
def UniversallyMeasurable (f : α → β) : Prop :=
  ∀ ⦃t : Set β⦄, MeasurableSet t → UniversallyMeasurableSet (f ⁻¹' t)

variable (α) in
/-- The σ-algebra of universally measurable sets. -/
@[instance_reducible]
def universalCompletion : MeasurableSpace α where
  MeasurableSet' := UniversallyMeasurableSet
  measurableSet_empty _ _ := nullMeasurableSet_empty
  measurableSet_compl _ hs μ hμ := (hs μ hμ).compl
  measurableSet_iUnion _ hs μ hμ := .iUnion fun n ↦ hs n μ hμ

theorem universallyMeasurable_iff_measurable :
    UniversallyMeasurable f ↔ Measurable[universalCompletion α] f :=
  .rfl

theorem _root_.MeasurableSet.universallyMeasurableSet (hs : MeasurableSet s) :
    UniversallyMeasurableSet s :=
  fun _ _ ↦ hs.nullMeasurableSet

theorem _root_.Measurable.universallyMeasurable (hf : Measurable f) : UniversallyMeasurable f :=
  fun _ ht ↦ (hf ht).universallyMeasurableSet

theorem _root_.Measurable.comp_universallyMeasurable {g : β → γ} (hg : Measurable g)
    (hf : UniversallyMeasurable f) : UniversallyMeasurable (g ∘ f) :=
  fun _ ht ↦ hf (hg ht)

/-- A universally measurable set is null-measurable for every s-finite measure. -/
theorem UniversallyMeasurableSet.nullMeasurableSet (hs : UniversallyMeasurableSet s)
    (μ : Measure α) [SFinite μ] : NullMeasurableSet s μ := by
  obtain ⟨ν, _, hμν, -⟩ := exists_isFiniteMeasure_absolutelyContinuous μ
  refine NullMeasurableSet.mono_ac ?_ hμν
  obtain rfl | _ := eq_zero_or_neZero ν
  · exact .of_null rfl
  · exact (hs ((ν univ)⁻¹ • ν) inferInstance).mono_ac (Measure.absolutelyContinuous_smul (by simp))

theorem UniversallyMeasurable.nullMeasurable (hf : UniversallyMeasurable f) (μ : Measure α)
    [SFinite μ] : NullMeasurable f μ :=
  fun _ ht ↦ (hf ht).nullMeasurableSet μ

theorem UniversallyMeasurable.aemeasurable [MeasurableSpace.CountablyGenerated β]
    (hf : UniversallyMeasurable f) (μ : Measure α) [SFinite μ] : AEMeasurable f μ :=
  (hf.nullMeasurable μ).aemeasurable

end MeasureTheory
