/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.ForMathlib.Probability.MarkovDecision.Value

/-!
# How values depend on the policy

Values and action values are continuous at each policy, as functions of an arbitrary table, and
Lipschitz on the policies. So is $N_\pi \sum_a u(\cdot, a) Q^\pi(\cdot, a)$, which is the derivative
of the value in the direction `u`.
-/

public section

open Filter Matrix Topology

namespace MarkovDecision.IsMDP

variable {S A : Type*} [Fintype S] [Fintype A]
  {P : S → A → S → ℝ} {r : S → A → ℝ} {γ : ℝ} {π π' : S × A → ℝ} (hM : IsMDP P r γ)
include hM

/-- The condition under which the series converge holds on a neighbourhood of each policy. -/
theorem eventually_mul_rowNorm_lt_one (hπ : IsPolicy π) : ∀ᶠ w in 𝓝 π, γ * rowNorm w < 1 :=
  ContinuousAt.eventually_lt (by fun_prop) continuousAt_const (hM.mul_rowNorm_lt_one hπ)

variable [DecidableEq S]

theorem continuousAt_value (hπ : IsPolicy π) : ContinuousAt (value P r γ) π := by
  have h := hM.mul_rowNorm_lt_one hπ
  have hbound : ContinuousAt
      (fun w ↦ rowNorm (w - π) * ‖actionValue P r γ π‖ / (1 - γ * rowNorm w)) π :=
    .div (by fun_prop) (by fun_prop) (sub_pos.2 h).ne'
  refine tendsto_sub_nhds_zero_iff.1 (squeeze_zero_norm' ?_ (by simpa using hbound.tendsto))
  filter_upwards [hM.eventually_mul_rowNorm_lt_one hπ] with w hw
  rw [hM.value_sub_value hw h]
  exact (hM.norm_occupancy_mulVec_le_of_lt hw _).trans <|
    div_le_div_of_nonneg_right (norm_average_le _ _) (sub_pos.2 hw).le

theorem continuousAt_actionValue (hπ : IsPolicy π) (s : S) (a : A) :
    ContinuousAt (fun w ↦ actionValue P r γ w s a) π := by
  have : Continuous fun v : S → ℝ ↦ r s a + γ * ∑ s', P s a s' * v s' := by fun_prop
  exact this.continuousAt.comp (hM.continuousAt_value hπ)

theorem norm_occupancy_mulVec_average_le (hπ : IsPolicy π) (hπ' : IsPolicy π') (u : S × A → ℝ) :
    ‖occupancy P γ π *ᵥ average u (actionValue P r γ π')‖ ≤ rowNorm u / (1 - γ) ^ 2 := by
  rw [sq, ← div_div, ← mul_one_div (rowNorm u)]
  exact hM.norm_occupancy_mulVec_le hπ <| (norm_average_le _ _).trans <|
    mul_le_mul_of_nonneg_left (hM.norm_actionValue_le hπ') (rowNorm_nonneg u)

theorem norm_value_sub_le (hπ : IsPolicy π) (hπ' : IsPolicy π') :
    ‖value P r γ π - value P r γ π'‖ ≤ rowNorm (π - π') / (1 - γ) ^ 2 := by
  rw [hM.value_sub_value (hM.mul_rowNorm_lt_one hπ) (hM.mul_rowNorm_lt_one hπ')]
  exact hM.norm_occupancy_mulVec_average_le hπ hπ' _

theorem norm_actionValue_sub_le (hπ : IsPolicy π) (hπ' : IsPolicy π') :
    ‖actionValue P r γ π - actionValue P r γ π'‖ ≤ γ * (rowNorm (π - π') / (1 - γ) ^ 2) := by
  rw [actionValue_eq, actionValue_eq, add_sub_add_left_eq_sub, ← smul_sub, ← expectNext_sub]
  exact (hM.norm_smul_expectNext_le _).trans <|
    mul_le_mul_of_nonneg_left (hM.norm_value_sub_le hπ hπ') hM.discount_nonneg

/-- The derivative of the value in the direction `u` is Lipschitz on the policies. -/
theorem norm_occupancy_mulVec_average_sub_le (hπ : IsPolicy π) (hπ' : IsPolicy π')
    (u : S × A → ℝ) :
    ‖occupancy P γ π *ᵥ average u (actionValue P r γ π) -
        occupancy P γ π' *ᵥ average u (actionValue P r γ π')‖ ≤
      2 * γ / (1 - γ) ^ 3 * (rowNorm (π - π') * rowNorm u) := by
  -- The resolvent identity splits the difference in two: the change in the action values, and the
  -- change in the transition matrix. Each accounts for half of the bound.
  have hQ := (norm_average_le u _).trans <|
    mul_le_mul_of_nonneg_left (hM.norm_actionValue_sub_le hπ hπ') (rowNorm_nonneg u)
  have hP := (hM.norm_smul_transition_mulVec_le (π - π') _).trans <|
    mul_le_mul_of_nonneg_left (hM.norm_occupancy_mulVec_average_le hπ' hπ' u)
      (mul_nonneg hM.discount_nonneg (rowNorm_nonneg _))
  rw [hM.occupancy_mulVec_sub_occupancy_mulVec (hM.mul_rowNorm_lt_one hπ)
    (hM.mul_rowNorm_lt_one hπ'), ← average_sub]
  refine (hM.norm_occupancy_mulVec_le hπ (norm_add_le_of_le hQ hP)).trans_eq ?_
  field [hM.one_sub_pos.ne']

end MarkovDecision.IsMDP
