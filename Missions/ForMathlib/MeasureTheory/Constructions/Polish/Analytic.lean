/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Constructions.Polish.Basic
public import Missions.ForMathlib.MeasureTheory.Measure.UniversallyMeasurable

/-!
# Analytic sets are universally measurable

An analytic set need not be Borel, but every finite measure approximates it from inside by closed
sets. So it is universally measurable, and so is a partial supremum of a Borel function.

## Main results

* `MeasureTheory.AnalyticSet.exists_isClosed_subset_le_measure`: inner approximation.
* `MeasureTheory.AnalyticSet.universallyMeasurableSet`: Lusin's theorem.
* `Measurable.universallyMeasurable_iSup`: `x ↦ ⨆ y, g x y` is universally measurable.

## References

* D. Bertsekas and S. Shreve, *Stochastic Optimal Control: The Discrete-Time Case*, Chapter 7
-/

public section

open Filter Function Set Topology
open scoped ENNReal

namespace MeasureTheory

variable {α β γ : Type*} [MeasurableSpace α]

/-- If the range of a map on `ℕ → ℕ` has outer measure more than `r`, then the coordinates can be
bounded one after another while the image keeps outer measure more than `r`. -/
private theorem exists_antitone_lt_measure_image {μ : Measure α} {f : (ℕ → ℕ) → α} {r : ℝ≥0∞}
    (hr : r < μ (range f)) :
    ∃ N : ℕ → Set (ℕ → ℕ), Antitone N ∧ (∀ k, r < μ (f '' N k)) ∧
      ∀ k, ∃ b, ∀ σ ∈ N (k + 1), σ k ≤ b := by
  have step (k : ℕ) (s : Set (ℕ → ℕ)) (hs : r < μ (f '' s)) :
      ∃ b, r < μ (f '' (s ∩ {σ | σ k ≤ b})) := by
    have hmono : Monotone fun b ↦ f '' (s ∩ {σ | σ k ≤ b}) :=
      fun _ _ h ↦ image_mono fun _ hσ ↦ ⟨hσ.1, le_trans hσ.2 h⟩
    rw [← lt_iSup_iff, ← hmono.measure_iUnion, ← image_iUnion]
    exact hs.trans_le <| measure_mono <| image_mono fun σ hσ ↦ mem_iUnion.2 ⟨σ k, hσ, le_refl (σ k)⟩
  choose! b hb using step
  let N (n : ℕ) : Set (ℕ → ℕ) := n.rec univ fun k s ↦ s ∩ {σ | σ k ≤ b k s}
  refine ⟨N, antitone_nat_of_succ_le fun _ ↦ inter_subset_left, fun k ↦ ?_,
    fun k ↦ ⟨b k (N k), fun _ hσ ↦ hσ.2⟩⟩
  induction k with
  | zero => rwa [← image_univ] at hr
  | succ k ih => exact hb k _ ih

section Topology

variable [TopologicalSpace α] [T2Space α]

omit [MeasurableSpace α] in
/-- If each coordinate is eventually bounded on a decreasing sequence of subsets of `ℕ → ℕ`, then a
point that adheres to all their images under a continuous map is a value of that map. -/
private theorem iInter_closure_image_subset_range {f : (ℕ → ℕ) → α} (hf : Continuous f)
    {N : ℕ → Set (ℕ → ℕ)} (hN : Antitone N) (hb : ∀ k, ∃ b, ∀ σ ∈ N (k + 1), σ k ≤ b) :
    ⋂ k, closure (f '' N k) ⊆ range f := by
  intro x hx
  -- Take an ultrafilter that contains every `N k` and along which `f` tends to `x`.
  have : (comap f (𝓝 x) ⊓ ⨅ k, 𝓟 (N k)).NeBot := by
    refine ((nhds_basis_opens x).comap f).inf_basis_neBot_iff
      (hasBasis_iInf_principal hN.directed_ge) |>.2 fun U hU k _ ↦ ?_
    obtain ⟨_, hσU, σ, hσ, rfl⟩ := mem_closure_iff.1 (mem_iInter.1 hx k) U hU.2 hU.1
    exact ⟨σ, hσU, hσ⟩
  obtain ⟨u, hu⟩ := Ultrafilter.exists_le (comap f (𝓝 x) ⊓ ⨅ k, 𝓟 (N k))
  simp only [le_inf_iff, le_iInf_iff, le_principal_iff, ← tendsto_iff_comap] at hu
  -- Along it each coordinate takes finitely many values, so it converges.
  have hlim (k : ℕ) : ∃ n, Tendsto (fun σ : ℕ → ℕ ↦ σ k) u (𝓝 n) := by
    obtain ⟨b, hb⟩ := hb k
    obtain ⟨n, -, hn⟩ := (finite_Iic b).isCompact.ultrafilter_le_nhds (u.map (· k))
      (le_principal_iff.2 <| mem_map.2 <| mem_of_superset (hu.2 (k + 1)) hb)
    exact ⟨n, hn⟩
  choose σ hσ using hlim
  exact ⟨σ, tendsto_nhds_unique ((hf.tendsto σ).comp (tendsto_pi_nhds.2 hσ)) hu.1⟩

variable [OpensMeasurableSpace α] {s : Set α}

/-- The outer measure of an analytic set is approached by the measures of its closed subsets. -/
theorem AnalyticSet.exists_isClosed_subset_le_measure (hs : AnalyticSet s) {μ : Measure α}
    [IsFiniteMeasure μ] {r : ℝ≥0∞} (hr : r < μ s) : ∃ F ⊆ s, IsClosed F ∧ r ≤ μ F := by
  rw [AnalyticSet] at hs
  obtain rfl | ⟨f, hf, rfl⟩ := hs
  · simp at hr
  obtain ⟨N, hN, hrN, hb⟩ := exists_antitone_lt_measure_image hr
  refine ⟨_, iInter_closure_image_subset_range hf hN hb,
    isClosed_iInter fun _ ↦ isClosed_closure, ?_⟩
  have hanti : Antitone fun k ↦ closure (f '' N k) := fun _ _ h ↦ closure_mono (image_mono (hN h))
  rw [hanti.measure_iInter (fun _ ↦ isClosed_closure.nullMeasurableSet) ⟨0, measure_ne_top _ _⟩]
  exact le_iInf fun k ↦ (hrN k).le.trans (measure_mono subset_closure)

/-- **Lusin's theorem**: an analytic set in a Hausdorff space is universally measurable. -/
theorem AnalyticSet.universallyMeasurableSet (hs : AnalyticSet s) : UniversallyMeasurableSet s := by
  intro μ _
  obtain h | h := eq_zero_or_pos (μ s)
  · exact .of_null h
  obtain ⟨r, -, hr, hlim⟩ := exists_seq_strictMono_tendsto' h
  choose F hFs hF hrF using fun n ↦ hs.exists_isClosed_subset_le_measure (hr n).2
  have hmeas : NullMeasurableSet (⋃ n, F n) μ := .iUnion fun n ↦ (hF n).nullMeasurableSet
  refine hmeas.congr <|
    ae_eq_of_subset_of_measure_ge (iUnion_subset hFs) ?_ hmeas (measure_ne_top _ _)
  exact le_of_tendsto' hlim fun n ↦ (hrF n).trans (measure_mono (subset_iUnion F n))

/-- An analytic set is null-measurable for every s-finite measure. -/
theorem AnalyticSet.nullMeasurableSet (hs : AnalyticSet s) (μ : Measure α) [SFinite μ] :
    NullMeasurableSet s μ :=
  hs.universallyMeasurableSet.nullMeasurableSet μ

end Topology

variable [StandardBorelSpace α] [MeasurableSpace β] [StandardBorelSpace β]

/-- A Borel image of a Borel set is universally measurable. -/
theorem _root_.MeasurableSet.universallyMeasurableSet_image {s : Set α} (hs : MeasurableSet s)
    {f : α → β} (hf : Measurable f) : UniversallyMeasurableSet (f '' s) :=
  letI := upgradeStandardBorel β
  (hs.analyticSet_image hf).universallyMeasurableSet

/-- The supremum of a Borel function over one of its two variables is universally measurable. -/
theorem _root_.Measurable.universallyMeasurable_iSup [CompleteLinearOrder γ] [TopologicalSpace γ]
    [OrderTopology γ] [SecondCountableTopology γ] [MeasurableSpace γ] [BorelSpace γ]
    {g : α → β → γ} (hg : Measurable (uncurry g)) : UniversallyMeasurable fun x ↦ ⨆ y, g x y := by
  refine measurable_of_Ioi (mδ := universalCompletion α) fun t ↦ ?_
  have : (fun x ↦ ⨆ y, g x y) ⁻¹' Ioi t = Prod.fst '' (uncurry g ⁻¹' Ioi t) := by
    ext x
    simp [lt_iSup_iff]
  rw [this]
  exact (hg measurableSet_Ioi).universallyMeasurableSet_image measurable_fst

end MeasureTheory
