/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Integral.Bochner.Basic
public import Missions.TransportDuality.Defs

import Missions.ForMathlib.MeasureTheory.Integral.EReal.Bochner
import Missions.TransportDuality.Main
import Missions.TransportDuality.OptimalPlan
import Missions.TransportDuality.Probability
import Missions.TransportDuality.Slackness

/-!
# Instances and an erratum

## Main results

* `TransportDuality.primalValue_sq_id`: under the squared cost on `ℝ`, a budget of `r ^ 2` raises
  the mean by exactly `r`.
* `TransportDuality.dualValue_sq_id_coin`: Theorem 1 for a fair coin.
* `TransportDuality.exists_optimal_plan_coin`: Corollary 1 for that coin.
* `TransportDuality.worstCaseProbability_coin`: Theorem 3 for that coin.
* `TransportDuality.worstCaseProbability_coin_ne`: Theorem 3 needs its two integrals to agree.
* `TransportDuality.not_slacknessWithoutFiniteness`: the "only if" part of Theorem 1 needs
  $J(λ, φ_λ) < ∞$.
-/

@[expose] public section

open MeasureTheory Set
open scoped ENNReal

namespace TransportDuality

/-! ### The worst-case mean under the squared cost -/

section Mean

variable {μ : Measure ℝ} [IsProbabilityMeasure μ] {r : ℝ}

/-- The squared distance on $ℝ$ satisfies (A1). -/
theorem assumptionA1_sq : AssumptionA1 fun x y : ℝ ↦ (x - y) ^ 2 where
  nonneg _ _ := sq_nonneg _
  lowerSemicontinuous := Continuous.lowerSemicontinuous (by fun_prop)
  eq_zero_iff := by simp [sub_eq_zero]

/-- At the price $λ = 1 / (2r)$, the best move from $x$ is to $x + r$. -/
theorem envelope_sq_id (hr : 0 < r) (x : ℝ) :
    envelope (fun x y ↦ (x - y) ^ 2) id (2 * r)⁻¹ x =
      (x + r - (2 * r)⁻¹ * (x - (x + r)) ^ 2 : ℝ) := by
  refine le_antisymm (iSup_le fun y ↦ EReal.coe_le_coe_iff.2 ?_) (le_iSup_of_le (x + r) le_rfl)
  rw [id]
  field_simp
  linarith [sq_nonneg (x + r - y)]

theorem planCost_sq_shift (r : ℝ) :
    planCost (fun x y ↦ (x - y) ^ 2) (μ.map fun x ↦ (x, x + r)) = .ofReal (r ^ 2) := by
  rw [planCost, lintegral_map (by fun_prop) (by fun_prop)]
  simp

theorem isPrimalFeasible_sq_shift (r : ℝ) :
    IsPrimalFeasible (fun x y ↦ (x - y) ^ 2) μ (r ^ 2) (μ.map fun x ↦ (x, x + r)) where
  isProbabilityMeasure := Measure.isProbabilityMeasure_map (by fun_prop)
  fst_eq := (Measure.fst_map_prodMk (by fun_prop)).trans Measure.map_id
  planCost_le := (planCost_sq_shift r).le

/-- Shifting all mass by $r$ satisfies complementary slackness at the price $λ = 1 / (2r)$. -/
theorem complementarySlackness_sq_shift (hr : 0 < r) :
    ComplementarySlackness (fun x y ↦ (x - y) ^ 2) id (r ^ 2) (2 * r)⁻¹
      (μ.map fun x ↦ (x, x + r)) where
  ae_eq_envelope := by
    simp only [envelope_sq_id hr, EReal.coe_eq_coe_iff, id]
    exact (ae_map_iff (by fun_prop) (measurableSet_eq_fun (by fun_prop) (by fun_prop))).2
      (.of_forall fun _ ↦ rfl)
  mul_sub_eq_zero := by simp [planCost_sq_shift, sq_nonneg]

/-- **The worst-case mean.** With $c(x, y) = (x - y)^2$ on $ℝ$ and budget $r^2$, the largest mean is
$E_μ[X] + r$. Theorem 1 certifies the plan that shifts all mass by $r$. -/
theorem primalValue_sq_id (hμ : Integrable id μ) (hr : 0 < r) :
    primalValue (fun x y ↦ (x - y) ^ 2) id μ (r ^ 2) = (∫ x, x ∂μ + r : ℝ) := by
  rw [← (optimal_of_complementarySlackness assumptionA1_sq continuous_id.upperSemicontinuous hμ
    (by positivity) (isPrimalFeasible_sq_shift r) (by positivity)
    (complementarySlackness_sq_shift hr)).1, primalObjective,
    eintegral_map (by fun_prop) (by fun_prop)]
  refine (hμ.add (integrable_const r)).eintegral_coe.trans ?_
  rw [integral_add' hμ (integrable_const r)]
  simp

end Mean

/-- A fair coin with the values `0` and `1`. -/
noncomputable def coin : Measure ℝ :=
  (2⁻¹ : ℝ≥0∞) • (.dirac 0 + .dirac 1)

instance : IsProbabilityMeasure coin :=
  ⟨by simp [coin, ENNReal.inv_two_add_inv_two]⟩

theorem integrable_coin (f : ℝ → ℝ) : Integrable f coin :=
  ((integrable_dirac enorm_lt_top).add_measure (integrable_dirac enorm_lt_top)).smul_measure
    (by simp)

theorem integral_coin (f : ℝ → ℝ) : ∫ x, f x ∂coin = (f 0 + f 1) / 2 := by
  rw [coin, integral_smul_measure,
    integral_add_measure (integrable_dirac enorm_lt_top) (integrable_dirac enorm_lt_top)]
  simp [div_eq_inv_mul]

/-- **Theorem 1 for a fair coin** on $\{0, 1\} ⊆ ℝ$, with $c(x, y) = (x - y)^2$, $f(y) = y$ and
$δ = 4$: every hypothesis holds, and $J = I = 5/2$. -/
theorem dualValue_sq_id_coin : dualValue (fun x y ↦ (x - y) ^ 2) id coin 4 univ = (5 / 2 : ℝ) := by
  have hcoin := integrable_coin id
  rw [← strong_duality assumptionA1_sq continuous_id.upperSemicontinuous hcoin four_pos,
    show (4 : ℝ) = 2 ^ 2 by norm_num, primalValue_sq_id hcoin two_pos, EReal.coe_eq_coe_iff,
    integral_coin]
  norm_num

/-! ### A worst-case plan for the coin -/

theorem isGrowthRate_id : IsGrowthRate fun r ↦ r :=
  ⟨fun _ h ↦ h, fun _ _ _ _ h ↦ h, fun M ↦ ⟨|M|, abs_nonneg M, le_abs_self M⟩⟩

/-- The squared distance on $ℝ$ satisfies (A3), with $g(r) = r$ and $C = 1$. -/
theorem assumptionA3_sq : AssumptionA3 (fun x y : ℝ ↦ (x - y) ^ 2) (fun r ↦ r) 1 where
  isGrowthRate := isGrowthRate_id
  pos := one_pos
  le_cost x y h := by
    rw [Real.dist_eq] at h ⊢
    nlinarith [sq_abs (x - y)]

/-- The squared distance on $ℝ$ and $f(y) = y$ satisfy (A4), with $h(r) = r$ and $K = 1$. -/
theorem assumptionA4_sq_id : AssumptionA4 (fun x y : ℝ ↦ (x - y) ^ 2) id (fun r ↦ r) 1 where
  isGrowthRate := isGrowthRate_id
  pos := one_pos
  sub_le x y := by
    rw [Real.dist_eq, id, id]
    linarith [neg_abs_le (x - y)]
  sub_le_cost ε hε := ⟨1 / ε, fun x y h ↦ by
    rw [Real.dist_eq, div_lt_iff₀ hε] at h
    rw [id, id, ← sq_abs]
    linarith [neg_abs_le (x - y), mul_le_mul_of_nonneg_left h.le (abs_nonneg (x - y))]⟩

/-- **Corollary 1 for a fair coin**, with $c(x, y) = (x - y)^2$, $f(y) = y$ and $δ = 4$: every
hypothesis holds at $λ = 1/4$, so some feasible plan has the mean $5/2$. -/
theorem exists_optimal_plan_coin : ∃ π, IsPrimalFeasible (fun x y ↦ (x - y) ^ 2) coin 4 π ∧
    primalObjective id π = (5 / 2 : ℝ) := by
  have hf : UpperSemicontinuous (id : ℝ → ℝ) := continuous_id.upperSemicontinuous
  have hJ := (optimal_of_complementarySlackness assumptionA1_sq hf (integrable_coin id)
    (by positivity) (isPrimalFeasible_sq_shift 2) (by positivity)
    (complementarySlackness_sq_shift two_pos)).2.1
  rw [show (2 : ℝ) ^ 2 = 4 by norm_num] at hJ
  have hvalue := hJ.trans dualValue_sq_id_coin
  obtain ⟨π, hπ, hI, hIJ⟩ := exists_optimal_plan_of_dual_optimal assumptionA1_sq hf
    (integrable_coin id) assumptionA3_sq assumptionA4_sq_id four_pos (by positivity) hJ
    (hvalue.trans_lt (EReal.coe_lt_top _))
  exact ⟨π, hπ, hI.trans (hIJ.trans hvalue)⟩

/-! ### The worst-case probability that the coin shows at least 2 -/

theorem costToSet_sq_Ici {a x : ℝ} (h : x ≤ a) :
    costToSet (fun x y ↦ (x - y) ^ 2) (Ici a) x = (x - a) ^ 2 :=
  IsLeast.csInf_eq ⟨⟨a, mem_Ici.2 le_rfl, rfl⟩, forall_mem_image.2 fun y (hy : a ≤ y) ↦
    show (x - a) ^ 2 ≤ (x - y) ^ 2 by nlinarith⟩

theorem probabilityBound_coin (δ γ : ℝ) :
    probabilityBound (fun x y ↦ (x - y) ^ 2) coin δ (Ici 2) γ =
      γ * δ + (max (1 - γ * 4) 0 + max (1 - γ) 0) / 2 := by
  rw [probabilityBound, integral_coin, costToSet_sq_Ici zero_le_two, costToSet_sq_Ici one_le_two]
  norm_num

/-- **Theorem 3 for a fair coin**, with $c(x, y) = (x - y)^2$, $A = [2, ∞)$ and $δ = 1/2$: every
hypothesis holds at $λ^* = 1/2$. The budget just pays for moving the mass at $1$, so the worst-case
probability is $1/2$. -/
theorem worstCaseProbability_coin :
    worstCaseProbability (fun x y ↦ (x - y) ^ 2) coin (1 / 2) (Ici 2) = 2⁻¹ := by
  rw [worstCaseProbability_eq_measure (γ := 1 / 2) assumptionA1_sq measurableSet_Ici nonempty_Ici
    one_half_pos one_half_pos.le]
  · norm_num [coin, indicator_apply, costToSet_sq_Ici]
  · refine isMinOn_iff.2 fun t _ ↦ ?_
    rw [probabilityBound_coin, probabilityBound_coin]
    norm_num
    linarith [le_max_right (1 - t * 4) 0, le_max_left (1 - t) 0]
  · congr 1
    refine Measure.restrict_congr_set ?_
    rw [ae_eq_set]
    norm_num [coin, indicator_apply, costToSet_sq_Ici]

/-- **Theorem 3 needs its two integrals to agree.** With $δ = 1/4$ instead, $λ^* = 1$ is a
minimizer, but the budget pays for only half of the mass at $1$. The worst-case probability is
$1/4$, where the formula gives $1/2$. -/
theorem worstCaseProbability_coin_ne :
    IsMinOn (probabilityBound (fun x y ↦ (x - y) ^ 2) coin (1 / 4) (Ici 2)) (Ici 0) 1 ∧
      worstCaseProbability (fun x y ↦ (x - y) ^ 2) coin (1 / 4) (Ici 2) = .ofReal (1 / 4) ∧
      coin {x | 1 * costToSet (fun x y ↦ (x - y) ^ 2) (Ici 2) x ≤ 1} = 2⁻¹ := by
  have hvalue : probabilityBound (fun x y ↦ (x - y) ^ 2) coin (1 / 4) (Ici 2) 1 = 1 / 4 := by
    norm_num [probabilityBound_coin]
  have hmin : IsMinOn (probabilityBound (fun x y ↦ (x - y) ^ 2) coin (1 / 4) (Ici 2)) (Ici 0) 1 :=
    isMinOn_iff.2 fun t _ ↦ by
      rw [hvalue, probabilityBound_coin]
      linarith [le_max_right (1 - t * 4) 0, le_max_left (1 - t) 0, le_max_right (1 - t) 0]
  refine ⟨hmin, ?_, by norm_num [coin, indicator_apply, costToSet_sq_Ici]⟩
  rw [worstCaseProbability_eq_probabilityBound assumptionA1_sq measurableSet_Ici nonempty_Ici
    (by norm_num) zero_le_one hmin, hvalue]

/-! ### Optimality does not imply slackness when the value is infinite -/

/-- The "only if" part of Theorem 1 on $S = ℝ$, without $J(λ, φ_λ) < ∞$. That is a hypothesis left
implicit in the paper. -/
def SlacknessWithoutFiniteness : Prop :=
  ∀ (c : ℝ → ℝ → ℝ) (f : ℝ → ℝ) (μ : Measure ℝ) [IsProbabilityMeasure μ] (δ γ : ℝ)
    (π : Measure (ℝ × ℝ)), AssumptionA1 c → UpperSemicontinuous f → Integrable f μ → 0 < δ →
    IsPrimalFeasible c μ δ π → 0 ≤ γ → primalObjective f π = primalValue c f μ δ →
    dualObjective μ δ γ (envelope c f γ) = dualValue c f μ δ univ →
    primalObjective f π = dualObjective μ δ γ (envelope c f γ) → ComplementarySlackness c f δ γ π

/-- The distance on $ℝ$, capped at one, satisfies (A1). -/
theorem assumptionA1_min_abs_one : AssumptionA1 fun x y : ℝ ↦ min |x - y| 1 where
  nonneg _ _ := by positivity
  lowerSemicontinuous := Continuous.lowerSemicontinuous (by fun_prop)
  eq_zero_iff _ _ := by grind

/-- The St Petersburg plan moves the mass $2^{-n}$ from $0$ to $2^n$, for each $n ≥ 1$. -/
noncomputable def petersburgPlan : Measure (ℝ × ℝ) :=
  .sum fun n : ℕ ↦ (2⁻¹ ^ (n + 1) : ℝ≥0∞) • .dirac (0, 2 ^ (n + 1))

theorem isPrimalFeasible_petersburgPlan :
    IsPrimalFeasible (fun x y ↦ min |x - y| 1) (.dirac 0) 1 petersburgPlan := by
  have hsum : ∑' n : ℕ, (2⁻¹ ^ (n + 1) : ℝ≥0∞) = 1 := by
    simp [ENNReal.tsum_geometric_add_one, ENNReal.inv_mul_cancel]
  have : IsProbabilityMeasure petersburgPlan := ⟨by simpa [petersburgPlan] using hsum⟩
  refine ⟨this, ?_, lintegral_le_const (.of_forall fun _ ↦ by gcongr; exact min_le_right _ _)⟩
  ext s hs
  by_cases h : 0 ∈ s <;>
    simp [petersburgPlan, Measure.fst_apply hs, Measure.sum_apply_of_countable, h, hsum]

theorem primalObjective_petersburgPlan : primalObjective (|·|) petersburgPlan = ⊤ := by
  rw [primalObjective, eintegral_of_nonneg fun _ ↦ EReal.coe_nonneg.2 (abs_nonneg _)]
  simp only [EReal.real_coe_toENNReal]
  simp [petersburgPlan, ← mul_pow, ENNReal.inv_mul_cancel]

/-- Take $c(x, y) = \min(|x - y|, 1)$, $f(y) = |y|$, $μ$ the unit mass at $0$, $δ = 1$ and $λ = 0$.
The St Petersburg plan has $I(π) = ∞$, so it is optimal, and so is $(0, φ_0)$. But $φ_0 = ∞$ is
attained nowhere. -/
theorem not_slacknessWithoutFiniteness : ¬SlacknessWithoutFiniteness := by
  intro h
  have hc := assumptionA1_min_abs_one
  have hπ := isPrimalFeasible_petersburgPlan
  have hφ := isDualFeasible_envelope (f := (|·|)) hc continuous_abs.measurable le_rfl univ
  obtain ⟨hI, hJ, hIJ⟩ := optimal_of_primalObjective_eq hc zero_le_one hπ hφ <|
    (primalObjective_le_dualObjective hc zero_le_one hπ hφ).antisymm
      (le_top.trans primalObjective_petersburgPlan.ge)
  have := hπ.isProbabilityMeasure
  obtain ⟨p, hp⟩ := (h _ _ _ _ _ _ hc continuous_abs.upperSemicontinuous
    (integrable_dirac enorm_lt_top) one_pos hπ le_rfl hI hJ hIJ).ae_eq_envelope.exists
  have hle := EReal.coe_le_coe_iff.1 ((le_envelope _ _ _ p.1 (|p.2| + 1)).trans hp.ge)
  linarith [le_abs_self (|p.2| + 1)]

end TransportDuality
