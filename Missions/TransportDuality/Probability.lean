/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.TransportDuality.Defs

import Mathlib.MeasureTheory.Integral.IntegrableOn
import Missions.ForMathlib.MeasureTheory.Integral.EReal.Bochner
import Missions.ForMathlib.MeasureTheory.Integral.Hinge
import Missions.ForMathlib.MeasureTheory.Transport.Ball
import Missions.TransportDuality.Duality

/-!
# The worst-case probability of a set

Take for $f$ the indicator of a set $A$, and let $c(x, A)$ be the cost of reaching $A$ from $x$. The
envelope is then $(1 - λ c(x, A))^+$, so by Theorem 1 the worst case over plans is the minimum of
$G(λ) = λ δ + E_μ[(1 - λ c(X, A))^+]$. The worst case over the measures in the ball is the same: the
second marginal of a feasible plan lies in the ball, and weak duality holds on the whole ball.

## Main results

* `TransportDuality.exists_isMinOn_probabilityBound`: $G$ has a minimizer.
* `TransportDuality.worstCaseProbability_eq_probabilityBound`: the worst case is the minimum of $G$.
* `TransportDuality.worstCaseProbability_eq_measure`: Theorem 3.

## References

* J. Blanchet and K. Murthy, *Quantifying distributional model risk via optimal transport*,
  Math. Oper. Res. 44(2), 2019, Theorem 3
-/

public section

open MeasureTheory Set
open scoped ENNReal

namespace TransportDuality

variable {S : Type*} {c : S → S → ℝ} {A : Set S} {δ γ : ℝ}

section Plan

variable [MeasurableSpace S] {μ : Measure S}

/-- The second marginal of a feasible plan lies in the ball. -/
theorem primalValue_indicator_le (hA : MeasurableSet A) :
    primalValue c (A.indicator 1) μ δ ≤ worstCaseProbability c μ δ A := by
  refine iSup₂_le fun π hπ ↦ ?_
  have := hπ.isProbabilityMeasure
  have hone (y : S) : ((A.indicator 1 y : ℝ) : EReal) = (A.indicator 1 y : ℝ≥0∞) := by
    by_cases hy : y ∈ A <;> simp [hy]
  have hcoupling : π.IsCoupling μ π.snd := ⟨hπ.fst_eq, rfl⟩
  simp only [primalObjective, hone]
  rw [eintegral_coe_ennreal, EReal.coe_ennreal_le_coe_ennreal_iff,
    ← lintegral_map (measurable_one.indicator hA) measurable_snd, lintegral_indicator_one hA]
  exact le_iSup₂_of_le π.snd inferInstance <|
    le_iSup_of_le (hcoupling.transportCost_le.trans hπ.planCost_le) le_rfl

end Plan

variable [TopologicalSpace S]

theorem AssumptionA1.costToSet_nonneg (hc : AssumptionA1 c) (A : Set S) (x : S) :
    0 ≤ costToSet c A x :=
  Real.sInf_nonneg (forall_mem_image.2 fun y _ ↦ hc.nonneg x y)

theorem AssumptionA1.indicator_sub_le (hc : AssumptionA1 c) (hγ : 0 ≤ γ) (x y : S) :
    A.indicator 1 y - γ * c x y ≤ max (1 - γ * costToSet c A x) 0 := by
  by_cases hy : y ∈ A
  · have hle : costToSet c A x ≤ c x y :=
      csInf_le ⟨0, forall_mem_image.2 fun y _ ↦ hc.nonneg x y⟩ (mem_image_of_mem _ hy)
    rw [indicator_of_mem hy, Pi.one_apply]
    exact le_max_of_le_left (sub_le_sub_left (mul_le_mul_of_nonneg_left hle hγ) 1)
  · rw [indicator_of_notMem hy]
    exact le_max_of_le_right (sub_le_self 0 (mul_nonneg hγ (hc.nonneg x y)))

/-- The envelope of an indicator: either move to the set as cheaply as possible, or stay. -/
theorem envelope_indicator (hc : AssumptionA1 c) (hne : A.Nonempty) (hγ : 0 ≤ γ) (x : S) :
    envelope c (A.indicator 1) γ x = (max (1 - γ * costToSet c A x) 0 : ℝ) := by
  refine le_antisymm (iSup_le fun y ↦ EReal.coe_le_coe_iff.2 (hc.indicator_sub_le hγ x y))
    (EReal.le_of_forall_lt_iff_le.1 fun z hz ↦ EReal.coe_le_coe_iff.2 (max_le ?_ ?_))
  · have hmove (y : S) (hy : y ∈ A) : 1 - γ * c x y ≤ z := by
      have h := EReal.coe_le_coe_iff.1 ((le_envelope c _ γ x y).trans hz.le)
      rwa [indicator_of_mem hy] at h
    obtain rfl | hγ := hγ.eq_or_lt
    · simpa using hmove _ hne.some_mem
    have hle : (1 - z) / γ ≤ costToSet c A x := le_csInf (hne.image _) <|
      forall_mem_image.2 fun y hy ↦ (div_le_iff₀' hγ).2 (sub_le_comm.1 (hmove y hy))
    exact sub_le_comm.1 ((div_le_iff₀' hγ).1 hle)
  · exact (indicator_nonneg (fun _ _ ↦ zero_le_one) x).trans
      (EReal.coe_le_coe_iff.1 ((hc.self_le_envelope x).trans hz.le))

variable [PolishSpace S] [MeasurableSpace S] [BorelSpace S]

/-- The cost of reaching a Borel set is universally measurable. -/
theorem universallyMeasurable_costToSet (hc : AssumptionA1 c) (hA : MeasurableSet A)
    (hne : A.Nonempty) : UniversallyMeasurable (costToSet c A) := by
  refine measurable_of_Iio (mδ := universalCompletion S) fun r ↦ ?_
  obtain hr | hr := le_or_gt r 0
  · have h : costToSet c A ⁻¹' Iio r = ∅ :=
      eq_empty_of_forall_notMem fun x ↦ (hr.trans (hc.costToSet_nonneg A x)).not_gt
    rw [h]
    exact MeasurableSet.universallyMeasurableSet (α := S) .empty
  · have h : costToSet c A ⁻¹' Iio r = envelope c (A.indicator 1) r⁻¹ ⁻¹' Ioi 0 := by
      ext x
      simp only [mem_preimage, mem_Iio, mem_Ioi, envelope_indicator hc hne (inv_pos.2 hr).le,
        EReal.coe_pos, lt_max_iff, lt_irrefl, or_false, sub_pos, inv_mul_lt_one₀ hr]
    rw [h]
    exact universallyMeasurable_envelope hc (measurable_one.indicator hA) _ measurableSet_Ioi

variable {μ : Measure S} [IsProbabilityMeasure μ]

theorem integrable_hinge_costToSet (hc : AssumptionA1 c) (hA : MeasurableSet A) (hne : A.Nonempty)
    (hγ : 0 ≤ γ) : Integrable (fun x ↦ max (1 - γ * costToSet c A x) 0) μ :=
  integrable_hinge ((universallyMeasurable_costToSet hc hA hne).aemeasurable μ)
    (hc.costToSet_nonneg A) hγ

/-- **Weak duality** on the ball: each price $λ ≥ 0$ bounds the worst-case probability by
$G(λ)$. -/
theorem worstCaseProbability_le (hc : AssumptionA1 c) (hA : MeasurableSet A) (hne : A.Nonempty)
    (hδ : 0 ≤ δ) (hγ : 0 ≤ γ) :
    worstCaseProbability c μ δ A ≤ .ofReal (probabilityBound c μ δ A γ) := by
  have hint := integrable_hinge_costToSet (μ := μ) hc hA hne hγ
  refine iSup₂_le fun P _ ↦ iSup_le fun hP ↦ ?_
  have hnonneg (x : S) : 0 ≤ max (1 - γ * costToSet c A x) 0 := le_max_right _ _
  have hmean : 0 ≤ ∫ x, max (1 - γ * costToSet c A x) 0 ∂μ := integral_nonneg hnonneg
  rw [← lintegral_indicator_one hA, probabilityBound, ENNReal.ofReal_add (mul_nonneg hγ hδ) hmean,
    ENNReal.ofReal_mul hγ, ofReal_integral_eq_lintegral_ofReal hint (ae_of_all _ hnonneg)]
  refine lintegral_le_of_transportCost_le hc.measurable_ofReal hP ENNReal.ofReal_ne_top
    ENNReal.ofReal_ne_top hint.aemeasurable.ennreal_ofReal fun x y _ ↦ ?_
  have hone : (A.indicator 1 y : ℝ≥0∞) = .ofReal (A.indicator 1 y) := by
    by_cases hy : y ∈ A <;> simp [hy]
  rw [hone, ← ENNReal.ofReal_mul hγ]
  exact (ENNReal.ofReal_le_ofReal (sub_le_iff_le_add'.1 (hc.indicator_sub_le hγ x y))).trans
    ENNReal.ofReal_add_le

omit [TopologicalSpace S] [PolishSpace S] [BorelSpace S] [IsProbabilityMeasure μ] in
theorem probabilityBound_nonneg (hδ : 0 ≤ δ) (hγ : 0 ≤ γ) : 0 ≤ probabilityBound c μ δ A γ :=
  add_nonneg (mul_nonneg hγ hδ) (integral_nonneg fun _ ↦ le_max_right _ _)

/-- **Strong duality** on the ball: some price $λ ≥ 0$ closes the gap. -/
theorem exists_worstCaseProbability_eq (hc : AssumptionA1 c) (hA : MeasurableSet A)
    (hne : A.Nonempty) (hδ : 0 < δ) :
    ∃ γ, 0 ≤ γ ∧ worstCaseProbability c μ δ A = .ofReal (probabilityBound c μ δ A γ) := by
  obtain ⟨γ, hγ, h⟩ := exists_primalValue_eq_dualObjective (f := A.indicator 1) (μ := μ) hc
    (measurable_one.indicator hA) ((integrable_const (1 : ℝ)).indicator hA) hδ
  refine ⟨γ, hγ, (worstCaseProbability_le hc hA hne hδ.le hγ).antisymm ?_⟩
  rw [← EReal.coe_ennreal_le_coe_ennreal_iff]
  refine le_of_eq_of_le ?_ (primalValue_indicator_le hA)
  rw [EReal.coe_ennreal_ofReal, max_eq_left (probabilityBound_nonneg hδ.le hγ), h]
  simp only [dualObjective, envelope_indicator hc hne hγ]
  rw [(integrable_hinge_costToSet hc hA hne hγ).eintegral_coe, probabilityBound, EReal.coe_add]

/-- The function $G(λ) = λ δ + E_μ[(1 - λ c(X, A))^+]$ has a minimizer $λ^* ≥ 0$, as Theorem 3
supposes. -/
theorem exists_isMinOn_probabilityBound (hc : AssumptionA1 c) (hA : MeasurableSet A)
    (hne : A.Nonempty) (hδ : 0 < δ) :
    ∃ γ, 0 ≤ γ ∧ IsMinOn (probabilityBound c μ δ A) (Ici 0) γ := by
  obtain ⟨γ, hγ, h⟩ := exists_worstCaseProbability_eq (μ := μ) hc hA hne hδ
  exact ⟨γ, hγ, isMinOn_iff.2 fun t ht ↦
    (ENNReal.ofReal_le_ofReal_iff (probabilityBound_nonneg hδ.le ht)).1
      (h.ge.trans (worstCaseProbability_le hc hA hne hδ.le ht))⟩

/-- The largest probability of a nonempty Borel set $A$ on the transport ball is the minimum over
$λ ≥ 0$ of $G(λ) = λ δ + E_μ[(1 - λ c(X, A))^+]$. -/
theorem worstCaseProbability_eq_probabilityBound (hc : AssumptionA1 c) (hA : MeasurableSet A)
    (hne : A.Nonempty) (hδ : 0 < δ) (hγ : 0 ≤ γ)
    (hmin : IsMinOn (probabilityBound c μ δ A) (Ici 0) γ) :
    worstCaseProbability c μ δ A = .ofReal (probabilityBound c μ δ A γ) := by
  obtain ⟨t, ht, h⟩ := exists_worstCaseProbability_eq (μ := μ) hc hA hne hδ
  exact (worstCaseProbability_le hc hA hne hδ.le hγ).antisymm
    ((ENNReal.ofReal_le_ofReal (isMinOn_iff.1 hmin t ht)).trans h.ge)

/-- **Theorem 3.** Let $λ^* ≥ 0$ minimize $λ δ + E_μ[(1 - λ c(X, A))^+]$. Suppose that $c(x, A)$ has
the same integral over $\{λ^* c(x, A) < 1\}$ as over $\{λ^* c(x, A) ≤ 1\}$. Then
$$\sup \{P(A) : d_c(μ, P) ≤ δ\} = μ\{x : λ^* c(x, A) ≤ 1\}.$$
The paper takes $A$ closed; any nonempty Borel set will do. -/
theorem worstCaseProbability_eq_measure (hc : AssumptionA1 c) (hA : MeasurableSet A)
    (hne : A.Nonempty) (hδ : 0 < δ) (hγ : 0 ≤ γ)
    (hmin : IsMinOn (probabilityBound c μ δ A) (Ici 0) γ)
    (h : ∫ x in {x | γ * costToSet c A x < 1}, costToSet c A x ∂μ =
      ∫ x in {x | γ * costToSet c A x ≤ 1}, costToSet c A x ∂μ) :
    worstCaseProbability c μ δ A = μ {x | γ * costToSet c A x ≤ 1} := by
  rw [worstCaseProbability_eq_probabilityBound hc hA hne hδ hγ hmin, probabilityBound,
    mul_add_integral_hinge_eq_measureReal
      ((universallyMeasurable_costToSet hc hA hne).aemeasurable μ) (hc.costToSet_nonneg A) hγ hmin
      h, ofReal_measureReal]

end TransportDuality
