/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Measure.ProbabilityMeasure
public import Mathlib.MeasureTheory.Measure.Tight
public import Missions.TransportDuality.Defs

import Mathlib.Analysis.Normed.Module.FiniteDimension
import Mathlib.MeasureTheory.Measure.Prokhorov
import Missions.ForMathlib.MeasureTheory.Integral.EReal.Bochner
import Missions.ForMathlib.MeasureTheory.Integral.EReal.Semicontinuous
import Missions.ForMathlib.MeasureTheory.Integral.Hinge
import Missions.ForMathlib.Topology.Semicontinuity.EReal
import Missions.TransportDuality.Compact
import Missions.TransportDuality.Duality

/-!
# A worst-case plan exists

By (A3) a feasible plan moves little mass far, so the feasible set is tight, and hence compact. By
(A4) the objective is, uniformly on that set, close to the integral of
$\min(M, f(y) - ε c(x, y))$ for a small $ε$ and a large $M$. That function is upper semicontinuous
and bounded above, so the objective is upper semicontinuous, and has a maximum.

## Main results

* `TransportDuality.exists_optimal_plan`: a worst-case plan exists, on a proper metric space.
* `TransportDuality.exists_optimal_plan_of_dual_optimal`: Corollary 1, with the paper's hypotheses.

## References

* J. Blanchet and K. Murthy, *Quantifying distributional model risk via optimal transport*,
  Math. Oper. Res. 44(2), 2019, Corollary 1
-/

public section

open Filter MeasureTheory Metric Set
open scoped ENNReal

namespace TransportDuality

variable {S : Type*} {c : S → S → ℝ} {f : S → ℝ} {g h : ℝ → ℝ} {C K δ γ ε : ℝ}

section Growth

variable [PseudoMetricSpace S]

/-- Under (A3), every move that is long enough is dear. -/
theorem AssumptionA3.exists_forall_le (h₃ : AssumptionA3 c g C) (M : ℝ) :
    ∃ R, ∀ x y, R < dist x y → M ≤ c x y := by
  obtain ⟨r, hr, hM⟩ := h₃.isGrowthRate.unbounded M
  refine ⟨max r C, fun x y hxy ↦ ?_⟩
  rw [max_lt_iff] at hxy
  exact hM.trans <|
    (h₃.isGrowthRate.monotoneOn hr (mem_Ici.2 dist_nonneg) hxy.1.le).trans (h₃.le_cost x y hxy.2)

/-- Under (A4), the gain from a move is at most a constant and a small share of its cost. -/
theorem AssumptionA4.exists_forall_le (h₄ : AssumptionA4 c f h K) (hc : AssumptionA1 c)
    (hε : 0 < ε) : ∃ B, ∀ x y, f y ≤ f x + B + ε * c x y := by
  obtain ⟨R, hR⟩ := h₄.sub_le_cost ε hε
  refine ⟨max ε (K * (1 + h R)), fun x y ↦ ?_⟩
  obtain hxy | hxy := lt_or_ge R (dist x y)
  · linarith [hR x y hxy, le_max_left ε (K * (1 + h R))]
  · have hmono := mul_le_mul_of_nonneg_left (h₄.isGrowthRate.monotoneOn (mem_Ici.2 dist_nonneg)
      (mem_Ici.2 (dist_nonneg.trans hxy)) hxy) h₄.pos.le
    linarith [h₄.sub_le x y, le_max_right ε (K * (1 + h R)), mul_nonneg hε.le (hc.nonneg x y)]

end Growth

section Polish

variable [TopologicalSpace S] [PolishSpace S] [MeasurableSpace S] [BorelSpace S] {μ : Measure S}
  {π : Measure (S × S)}

/-- A bound on $f(y)$ by a function of both points, a share of the cost and an integrable function
of $x$ gives a bound on the objective. -/
theorem IsPrimalFeasible.primalObjective_le (hπ : IsPrimalFeasible c μ δ π) (hc : AssumptionA1 c)
    (hδ : 0 ≤ δ) (hε : 0 ≤ ε) {u : S × S → ℝ} {r : S → ℝ} (hu : Measurable u) (hr : Integrable r μ)
    (hle : ∀ p : S × S, f p.2 ≤ u p + (ε * c p.1 p.2 + r p.1)) :
    primalObjective f π ≤ ∫ᵉ p, u p ∂π + (ε * δ + ∫ x, r x ∂μ : ℝ) := by
  have hnonneg : 0 ≤ᵐ[π] fun p ↦ c p.1 p.2 := ae_of_all _ fun p ↦ hc.nonneg p.1 p.2
  have hcost : Integrable (fun p ↦ c p.1 p.2) π := ⟨hc.measurable.aestronglyMeasurable,
    (hasFiniteIntegral_iff_ofReal hnonneg).2 (hπ.planCost_le.trans_lt ENNReal.ofReal_lt_top)⟩
  have hbudget : ∫ p, c p.1 p.2 ∂π ≤ δ := (integral_eq_lintegral_of_nonneg_ae hnonneg
    hcost.1).trans_le (ENNReal.toReal_le_of_le_ofReal hδ hπ.planCost_le)
  obtain rfl : π.map Prod.fst = μ := hπ.fst_eq
  have hfst : Integrable (fun p ↦ r p.1) π := hr.comp_measurable measurable_fst
  calc primalObjective f π
    _ ≤ ∫ᵉ p, (u p : EReal) + (ε * c p.1 p.2 + r p.1 : ℝ) ∂π :=
      eintegral_mono fun p ↦ (EReal.coe_le_coe_iff.2 (hle p)).trans_eq (EReal.coe_add _ _)
    _ = ∫ᵉ p, u p ∂π + (∫ p, ε * c p.1 p.2 + r p.1 ∂π : ℝ) :=
      eintegral_add_coe hu.coe_real_ereal.aemeasurable ((hcost.const_mul ε).add hfst)
    _ ≤ _ := by
      refine add_le_add le_rfl (EReal.coe_le_coe_iff.2 ?_)
      rw [integral_add (hcost.const_mul ε) hfst, integral_const_mul,
        integral_map measurable_fst.aemeasurable hr.1]
      exact add_le_add (mul_le_mul_of_nonneg_left hbudget hε) le_rfl

/-- If $f$ grows more slowly than the cost, then the objective is upper semicontinuous on the
feasible set, although $f$ need not be bounded above. -/
theorem upperSemicontinuousOn_primalObjective [IsFiniteMeasure μ] (hc : AssumptionA1 c)
    (hf : UpperSemicontinuous f) (hfμ : Integrable f μ) (hδ : 0 < δ)
    (hslow : ∀ ε, 0 < ε → ∃ B, ∀ x y, f y ≤ f x + B + ε * c x y) :
    UpperSemicontinuousOn (fun π : ProbabilityMeasure (S × S) ↦ primalObjective f π.toMeasure)
      {π | IsPrimalFeasible c μ δ π.toMeasure} := by
  refine EReal.upperSemicontinuousOn_of_forall_exists_le_add fun η hη ↦ ?_
  obtain ⟨ε, hε, hεδ⟩ := exists_pos_mul_lt (half_pos hη) δ
  obtain ⟨B, hB⟩ := hslow ε hε
  have hfB : Integrable (fun x ↦ f x + B) μ := hfμ.add (integrable_const B)
  obtain ⟨M, hM⟩ := (hfB.tendsto_integral_max_sub.eventually (gt_mem_nhds (half_pos hη))).exists
  have hprice : UpperSemicontinuous fun p : S × S ↦ -(ε * c p.1 p.2) :=
    Continuous.comp_lowerSemicontinuous_antitone (g := fun t : ℝ ↦ -(ε * t)) (by fun_prop)
      hc.lowerSemicontinuous fun _ _ h ↦ neg_le_neg (mul_le_mul_of_nonneg_left h hε.le)
  have hu : UpperSemicontinuous fun p : S × S ↦ min M (f p.2 + -(ε * c p.1 p.2)) :=
    upperSemicontinuous_const.inf ((hf.comp continuous_snd).add hprice)
  refine ⟨_, (hu.eintegral_probabilityMeasure fun _ ↦ min_le_left _ _).upperSemicontinuousOn _,
    fun π hπ ↦ ⟨eintegral_mono fun p ↦ EReal.coe_le_coe_iff.2 (min_le_of_right_le ?_), ?_⟩⟩
  · linarith [mul_nonneg hε.le (hc.nonneg p.1 p.2)]
  refine (IsPrimalFeasible.primalObjective_le (r := fun x ↦ max (f x + B - M) 0) hπ hc hδ.le hε.le
    hu.measurable (hfB.sub' (integrable_const M)).pos_part fun p ↦ ?_).trans
    (add_le_add le_rfl (EReal.coe_le_coe_iff.2 (by linarith)))
  rw [← sub_le_iff_le_add, le_min_iff]
  constructor
  · linarith [hB p.1 p.2, le_max_left (f p.1 + B - M) 0]
  · linarith [le_max_right (f p.1 + B - M) 0]

end Polish

section Proper

variable [MetricSpace S] [ProperSpace S] [MeasurableSpace S] [BorelSpace S] {μ : Measure S}
  [IsProbabilityMeasure μ]

/-- If long moves are dear and closed balls are compact, then the feasible set is tight. -/
theorem isTightMeasureSet_isPrimalFeasible (hc : AssumptionA1 c)
    (hfar : ∀ M, ∃ R, ∀ x y, R < dist x y → M ≤ c x y) :
    IsTightMeasureSet {π | IsPrimalFeasible c μ δ π} := by
  refine isTightMeasureSet_iff_exists_isCompact_measure_compl_le.2 fun ε hε ↦ ?_
  have hhalf := ENNReal.half_pos hε.ne'
  obtain ⟨A, hA, hμA⟩ := isTightMeasureSet_iff_exists_isCompact_measure_compl_le.1
    (isTightMeasureSet_singleton (μ := μ)) _ hhalf
  obtain ⟨n, hn⟩ := ENNReal.exists_nat_mul_gt hhalf.ne' (ENNReal.ofReal_ne_top (r := δ))
  obtain ⟨R, hR⟩ := hfar n
  refine ⟨A ×ˢ cthickening R A, hA.prod hA.cthickening, fun π (hπ : IsPrimalFeasible c μ δ π) ↦ ?_⟩
  have hstart : π (Prod.fst ⁻¹' Aᶜ) ≤ ε / 2 := by
    rw [← Measure.fst_apply hA.measurableSet.compl, hπ.fst_eq]
    exact hμA μ rfl
  have hdear : π {p | (n : ℝ≥0∞) ≤ .ofReal (c p.1 p.2)} < ε / 2 := lt_of_mul_lt_mul_left' <|
    ((mul_meas_ge_le_lintegral hc.measurable_ofReal n).trans hπ.planCost_le).trans_lt hn
  refine le_trans (measure_mono fun p hp ↦ ?_) <| (measure_union_le _ _).trans <|
    (add_le_add hstart hdear.le).trans_eq (ENNReal.add_halves ε)
  refine not_or_of_imp fun hx : p.1 ∈ A ↦ ?_
  have hlong : R < dist p.1 p.2 := not_le.1 fun hle ↦
    hp ⟨hx, mem_cthickening_of_dist_le p.2 p.1 R A hx ((dist_comm _ _).trans_le hle)⟩
  exact (ENNReal.ofReal_natCast n).ge.trans (ENNReal.ofReal_le_ofReal (hR _ _ hlong))

/-- If long moves are dear and closed balls are compact, then the feasible set is compact. -/
theorem isCompact_isPrimalFeasible (hc : AssumptionA1 c)
    (hfar : ∀ M, ∃ R, ∀ x y, R < dist x y → M ≤ c x y) :
    IsCompact {π : ProbabilityMeasure (S × S) | IsPrimalFeasible c μ δ π} := by
  rw [← (isClosed_isPrimalFeasible (μ := μ) (δ := δ) hc.lowerSemicontinuous).closure_eq]
  refine isCompact_closure_of_isTightMeasureSet <|
    (isTightMeasureSet_isPrimalFeasible (μ := μ) (δ := δ) hc hfar).subset ?_
  rintro _ ⟨π, hπ, rfl⟩
  exact hπ

/-- **A worst-case plan exists.** On a metric space whose closed balls are compact, under (A1) to
(A4), some feasible plan attains the primal value, and $I = J$. Nothing is asked of the dual
problem. -/
theorem exists_optimal_plan (hc : AssumptionA1 c) (hf : UpperSemicontinuous f)
    (hfμ : Integrable f μ) (h₃ : AssumptionA3 c g C) (h₄ : AssumptionA4 c f h K) (hδ : 0 < δ) :
    ∃ π, IsPrimalFeasible c μ δ π ∧ primalObjective f π = primalValue c f μ δ ∧
      primalValue c f μ δ = dualValue c f μ δ univ := by
  obtain ⟨π, hπ, hmax⟩ := exists_primalObjective_eq_primalValue_of_isCompact hc
    (isCompact_isPrimalFeasible hc h₃.exists_forall_le)
    (upperSemicontinuousOn_primalObjective hc hf hfμ hδ fun _ ↦ h₄.exists_forall_le hc)
  exact ⟨π, hπ, hmax, primalValue_eq_dualValue hc hf.measurable hfμ hδ⟩

end Proper

/-- **Corollary 1.** Let $S$ be a real normed space of finite dimension, which is to say a locally
compact one. Assume (A1) to (A4), and that $(λ, φ_λ)$ is dual optimal with $λ > 0$ and a finite
value. Then some feasible plan $π$ has $I(π) = I = J = J(λ, φ_λ)$. That $λ > 0$ and that the value
is finite are assumed only to mirror the source. -/
theorem exists_optimal_plan_of_dual_optimal [NormedAddCommGroup S] [NormedSpace ℝ S]
    [FiniteDimensional ℝ S] [MeasurableSpace S] [BorelSpace S] {μ : Measure S}
    [IsProbabilityMeasure μ] (hc : AssumptionA1 c) (hf : UpperSemicontinuous f)
    (hfμ : Integrable f μ) (h₃ : AssumptionA3 c g C) (h₄ : AssumptionA4 c f h K) (hδ : 0 < δ)
    (_hγ : 0 < γ) (hJ : dualObjective μ δ γ (envelope c f γ) = dualValue c f μ δ univ)
    (_hfin : dualObjective μ δ γ (envelope c f γ) < ⊤) :
    ∃ π, IsPrimalFeasible c μ δ π ∧ primalObjective f π = primalValue c f μ δ ∧
      primalValue c f μ δ = dualObjective μ δ γ (envelope c f γ) :=
  hJ ▸ exists_optimal_plan hc hf hfμ h₃ h₄ hδ

end TransportDuality
