/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Integral.Lebesgue.Add
public import Missions.ForMathlib.MeasureTheory.Constructions.Polish.Analytic

/-!
# Measurable selection

## Main results

* `MeasureTheory.exists_measurable_forall_mem`: the Kuratowski–Ryll-Nardzewski theorem.
* `MeasureTheory.AnalyticSet.exists_universallyMeasurable_selection`: the Jankov–von Neumann
  theorem.
* `MeasurableSet.exists_measurable_ae_selection`: a Borel set in a product has a Borel selection
  above almost every point of its projection.
* `MeasureTheory.lintegral_iSup_eq_iSup_measurable`: the integral of a pointwise supremum is the
  supremum of the integrals along measurable choices.

## References

* D. Bertsekas and S. Shreve, *Stochastic Optimal Control: The Discrete-Time Case*, Chapter 7
-/

public section

open Filter Function Metric Set TopologicalSpace Topology
open scoped ENNReal

namespace MeasureTheory

variable {α β : Type*}

/-- If nested nonempty subsets of a closed set lie in balls of radius `2⁻ⁿ`, then the centres
converge to a point of the closed set. -/
private theorem exists_tendsto_of_subset_ball [PseudoMetricSpace β] [CompleteSpace β] {F : Set β}
    {s : ℕ → Set β} {u : ℕ → β} (hF : IsClosed F) (hne : ∀ n, (s n).Nonempty)
    (hs : ∀ n, s (n + 1) ⊆ s n) (hsF : ∀ n, s n ⊆ F) (hu : ∀ n, s n ⊆ ball (u n) ((1 / 2) ^ n)) :
    ∃ z ∈ F, Tendsto u atTop (𝓝 z) := by
  choose y hy using hne
  have hdist (n : ℕ) : dist (y n) (y (n + 1)) ≤ 2 * (1 / 2) ^ n := by
    linarith [dist_triangle_right (y n) (y (n + 1)) (u n), mem_ball.1 (hu n (hy n)),
      mem_ball.1 (hu n (hs n (hy (n + 1))))]
  obtain ⟨z, hz⟩ :=
    cauchySeq_tendsto_of_complete (cauchySeq_of_le_geometric _ _ one_half_lt_one hdist)
  refine ⟨z, hF.mem_of_tendsto hz (.of_forall fun n ↦ hsF n (hy n)), hz.congr_dist ?_⟩
  exact squeeze_zero (fun _ ↦ dist_nonneg) (fun n ↦ (mem_ball.1 (hu n (hy n))).le)
    (tendsto_pow_atTop_nhds_zero_of_lt_one one_half_pos.le one_half_lt_one)

section ClosedValues

variable {mα : MeasurableSpace α} [MeasurableSpace β] [Nonempty β] {F : α → Set β}

/-- A weakly measurable set-valued map with nonempty values stays so when it is cut down to the
balls of radius `ε` about a suitable measurable function. -/
private theorem exists_measurable_inter_ball [PseudoMetricSpace β] [SeparableSpace β] {ε : ℝ}
    (hε : 0 < ε) (hne : ∀ x, (F x).Nonempty)
    (hF : ∀ U, IsOpen U → MeasurableSet {x | (F x ∩ U).Nonempty}) :
    ∃ g : α → β, Measurable g ∧ (∀ x, (F x ∩ ball (g x) ε).Nonempty) ∧
      ∀ U, IsOpen U → MeasurableSet {x | (F x ∩ ball (g x) ε ∩ U).Nonempty} := by
  classical
  obtain ⟨u, hu⟩ := exists_dense_seq β
  have hex (x : α) : ∃ n, (F x ∩ ball (u n) ε).Nonempty :=
    let ⟨y, hy⟩ := hne x
    (hu.exists_dist_lt y hε).imp fun _ hn ↦ ⟨y, hy, hn⟩
  have hball (n : ℕ) := hF (ball (u n) ε) isOpen_ball
  refine ⟨fun x ↦ u (Nat.find (hex x)), measurable_from_nat.comp (measurable_find hex hball),
    fun x ↦ Nat.find_spec (hex x), fun U hU ↦ ?_⟩
  simp only [inter_assoc]
  exact Measurable.setOf <| .find (f := fun n x ↦ (F x ∩ (ball (u n) ε ∩ U)).Nonempty)
    (fun n ↦ (hF _ (isOpen_ball.inter hU)).mem) hball hex

/-- The **Kuratowski–Ryll-Nardzewski selection theorem**: a weakly measurable map into the nonempty
closed subsets of a Polish space has a measurable selection. -/
theorem exists_measurable_forall_mem [TopologicalSpace β] [PolishSpace β] [BorelSpace β]
    (hne : ∀ x, (F x).Nonempty) (hclosed : ∀ x, IsClosed (F x))
    (hF : ∀ U, IsOpen U → MeasurableSet {x | (F x ∩ U).Nonempty}) :
    ∃ g : α → β, Measurable g ∧ ∀ x, g x ∈ F x := by
  -- Cut `F` down again and again, to balls of radius `2⁻ⁿ` with measurable centres. The centres
  -- converge in `F x`.
  let := upgradeIsCompletelyMetrizable β
  choose! g hg hgne hgF using fun (n : ℕ) (G : α → Set β) ↦
    exists_measurable_inter_ball (mα := mα) (F := G) (pow_pos (one_half_pos (α := ℝ)) n)
  let G (n : ℕ) : α → Set β := n.rec F fun k G x ↦ G x ∩ ball (g k G x) ((1 / 2) ^ k)
  have hG (n : ℕ) : (∀ x, (G n x).Nonempty) ∧ (∀ x, G n x ⊆ F x) ∧
      ∀ U, IsOpen U → MeasurableSet {x | (G n x ∩ U).Nonempty} := by
    induction n with
    | zero => exact ⟨hne, fun _ ↦ subset_rfl, hF⟩
    | succ n ih =>
      exact ⟨hgne n _ ih.1 ih.2.2, fun x _ hy ↦ ih.2.1 x hy.1, hgF n _ ih.1 ih.2.2⟩
  have hlim (x : α) : ∃ z ∈ F x, Tendsto (fun n ↦ g n (G n) x) atTop (𝓝 z) :=
    exists_tendsto_of_subset_ball (s := fun n ↦ G (n + 1) x) (hclosed x) (fun n ↦ (hG (n + 1)).1 x)
      (fun _ ↦ inter_subset_left) (fun n ↦ (hG (n + 1)).2.1 x) fun _ ↦ inter_subset_right
  choose z hzF hz using hlim
  exact ⟨z, measurable_of_tendsto_metrizable (fun n ↦ hg n _ (hG n).1 (hG n).2.2)
    (tendsto_pi_nhds.2 hz), hzF⟩

end ClosedValues

variable [MeasurableSpace α] [MeasurableSpace β] [Nonempty β]

section Analytic

variable [TopologicalSpace α] [T2Space α] [OpensMeasurableSpace α] [TopologicalSpace β]
  [BorelSpace β]

/-- A continuous map on a Polish space has a universally measurable right inverse on its range. -/
theorem _root_.Continuous.exists_universallyMeasurable_rightInvOn [PolishSpace β] {f : β → α}
    (hf : Continuous f) : ∃ g : α → β, UniversallyMeasurable g ∧ RightInvOn g f (range f) := by
  refine exists_measurable_forall_mem (mα := universalCompletion α)
    (F := fun x ↦ {y | x ∈ range f → f y = x}) (fun x ↦ ?_) (fun x ↦ ?_) fun U hU μ _ ↦ ?_
  · exact ⟨invFun f x, invFun_eq⟩
  · exact isClosed_imp isOpen_const (isClosed_eq hf continuous_const)
  · have : {x | ({y | x ∈ range f → f y = x} ∩ U).Nonempty} =
        f '' U ∪ (range f)ᶜ ∩ {_x | U.Nonempty} := by
      ext x
      by_cases hx : x ∈ range f
      · simp [-mem_range, hx, Set.Nonempty, and_comm]
      · simp [-mem_range, -mem_image, hx, notMem_subset (image_subset_range f U) hx]
    rw [this]
    exact ((hU.analyticSet_image hf).nullMeasurableSet μ).union <|
      ((analyticSet_range_of_polishSpace hf).nullMeasurableSet μ).compl.inter (.const _)

/-- The **Jankov–von Neumann selection theorem**: an analytic set in a product has a universally
measurable selection above its projection. -/
theorem AnalyticSet.exists_universallyMeasurable_selection {s : Set (α × β)} (hs : AnalyticSet s) :
    ∃ g : α → β, UniversallyMeasurable g ∧ ∀ x y, (x, y) ∈ s → (x, g x) ∈ s := by
  rw [AnalyticSet] at hs
  obtain rfl | ⟨f, hf, rfl⟩ := hs
  · exact ⟨fun _ ↦ Classical.arbitrary β, measurable_const.universallyMeasurable, by simp⟩
  obtain ⟨g, hg, hgf⟩ := hf.fst.exists_universallyMeasurable_rightInvOn
  refine ⟨_, hf.snd.measurable.comp_universallyMeasurable hg, fun x y ⟨σ, hσ⟩ ↦ ?_⟩
  exact ⟨g x, Prod.ext (hgf ⟨σ, congrArg Prod.fst hσ⟩) rfl⟩

end Analytic

variable [StandardBorelSpace α] [StandardBorelSpace β]

/-- A Borel set in a product has a Borel selection above almost every point of its projection. -/
theorem _root_.MeasurableSet.exists_measurable_ae_selection {s : Set (α × β)} (hs : MeasurableSet s)
    (μ : Measure α) [SFinite μ] :
    ∃ T : α → β, Measurable T ∧ ∀ᵐ x ∂μ, ∀ y, (x, y) ∈ s → (x, T x) ∈ s := by
  let := upgradeStandardBorel α
  let := upgradeStandardBorel β
  obtain ⟨g, hg, hgs⟩ := hs.analyticSet.exists_universallyMeasurable_selection
  obtain ⟨T, hT, hgT⟩ := hg.aemeasurable μ
  exact ⟨T, hT, hgT.mono fun x hx ↦ hx ▸ hgs x⟩

/-- **Interchange of supremum and integral**: to maximize a Borel integrand at each point is to
maximize its integral over all measurable choices. -/
theorem lintegral_iSup_eq_iSup_measurable {g : α → β → ℝ≥0∞} (hg : Measurable (uncurry g))
    (μ : Measure α) [SFinite μ] :
    ∫⁻ x, ⨆ y, g x y ∂μ = ⨆ (T : α → β) (_ : Measurable T), ∫⁻ x, g x (T x) ∂μ := by
  refine le_antisymm ?_ (iSup₂_le fun T _ ↦ lintegral_mono fun x ↦ le_iSup (g x) (T x))
  -- Take a finite simple function `φ` below the supremum and `r < 1`, and select above `r * φ`.
  rw [lintegral_eq_nnreal]
  refine iSup₂_le fun φ hφ ↦ ENNReal.le_of_forall_lt_one_mul_le fun r hr ↦ ?_
  have hex (x : α) : ∃ y, r * φ x ≤ g x y := by
    obtain h | h := eq_or_ne (φ x) 0
    · simp [h]
    have : r * φ x < φ x := by
      simpa using ENNReal.mul_lt_mul_left (ENNReal.coe_ne_zero.2 h) ENNReal.coe_ne_top hr
    exact (lt_iSup_iff.1 (this.trans_le (hφ x))).imp fun _ ↦ le_of_lt
  have hs : MeasurableSet {p : α × β | r * φ p.1 ≤ g p.1 p.2} :=
    measurableSet_le ((φ.measurable.comp measurable_fst).coe_nnreal_ennreal.const_mul r) hg
  obtain ⟨T, hT, hTs⟩ := hs.exists_measurable_ae_selection μ
  rw [← SimpleFunc.lintegral_eq_lintegral]
  refine le_iSup₂_of_le T hT <| (lintegral_const_mul_le _ _).trans <| lintegral_mono_ae ?_
  exact hTs.mono fun x hx ↦ (hex x).elim hx

end MeasureTheory
