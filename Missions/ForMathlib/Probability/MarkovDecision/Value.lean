/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.ForMathlib.Probability.MarkovDecision.Occupancy

/-!
# The Bellman equation and the performance difference lemma

## Main results

* `MarkovDecision.IsMDP.average_actionValue_self`: the Bellman equation.
* `MarkovDecision.IsMDP.value_sub_value_eq_sum_advantage`: the performance difference lemma.
* `MarkovDecision.IsMDP.isOptimalPolicy_of_actionValue_le`: a policy that no single action improves
  is optimal.

## References

* S. Kakade, J. Langford, *Approximately optimal approximate reinforcement learning*, ICML 2002
-/

public section

open Finset Matrix

namespace MarkovDecision

variable {S A : Type*} [Fintype S] [DecidableEq S] [Fintype A]
  {P : S → A → S → ℝ} {r : S → A → ℝ} {γ : ℝ} {π π' : S × A → ℝ}

theorem actionValue_eq : actionValue P r γ π = r + γ • expectNext P (value P r γ π) := by
  ext s a
  rfl

theorem average_actionValue (u : S × A → ℝ) :
    average u (actionValue P r γ π) = average u r + (γ • transition P u) *ᵥ value P r γ π := by
  rw [actionValue_eq, average_add, average_smul, smul_mulVec, transition_mulVec]

namespace IsMDP

variable (hM : IsMDP P r γ)
include hM

/-! ### The Bellman equation -/

/-- **The Bellman equation**: $V^\pi(s) = \sum_a \pi(a \mid s) Q^\pi(s, a)$. -/
theorem average_actionValue_self (hπ : IsPolicy π) :
    average π (actionValue P r γ π) = value P r γ π := by
  have h := hM.mul_rowNorm_lt_one hπ
  rw [average_actionValue, hM.value_eq h, hM.add_mulVec_occupancy_mulVec h]

/-- The value is the only solution of the Bellman equation. -/
theorem value_eq_iff (hπ : IsPolicy π) {v : S → ℝ} :
    value P r γ π = v ↔ average π (r + γ • expectNext P v) = v := by
  have h := hM.mul_rowNorm_lt_one hπ
  rw [hM.value_eq h, hM.occupancy_mulVec_eq_iff h, average_add, average_smul, smul_mulVec,
    transition_mulVec]

/-! ### Bounds -/

theorem value_nonneg (hπ : IsPolicy π) (s : S) : 0 ≤ value P r γ π s :=
  tsum_nonneg fun t ↦ mul_nonneg (pow_nonneg hM.discount_nonneg t) <| sum_nonneg fun s' _ ↦
    mul_nonneg (pow_apply_nonneg (hM.transition_nonneg hπ) t s s') <|
      sum_nonneg fun a _ ↦ mul_nonneg (hπ.nonneg s' a) (hM.reward_mem s' a).1

theorem norm_value_le (hπ : IsPolicy π) : ‖value P r γ π‖ ≤ 1 / (1 - γ) := by
  rw [hM.value_eq (hM.mul_rowNorm_lt_one hπ)]
  exact hM.norm_occupancy_mulVec_le hπ <| (norm_average_le π r).trans <|
    mul_le_one₀ hπ.rowNorm_le_one (norm_nonneg r) hM.norm_reward_le

theorem norm_actionValue_le (hπ : IsPolicy π) : ‖actionValue P r γ π‖ ≤ 1 / (1 - γ) := by
  have := hM.discount_nonneg
  have := hM.one_sub_pos
  calc ‖actionValue P r γ π‖ ≤ 1 + γ * (1 / (1 - γ)) := by
        grw [actionValue_eq, norm_add_le, hM.norm_reward_le, hM.norm_smul_expectNext_le,
          hM.norm_value_le hπ]
    _ = 1 / (1 - γ) := by field

/-! ### The difference of two values -/

/-- The performance difference lemma in matrix form, for tables that need not be policies. -/
theorem value_sub_value (h : γ * rowNorm π < 1) (h' : γ * rowNorm π' < 1) :
    value P r γ π - value P r γ π' =
      occupancy P γ π *ᵥ average (π - π') (actionValue P r γ π') := by
  rw [average_actionValue, sub_average, hM.value_eq h, hM.value_eq h',
    hM.occupancy_mulVec_sub_occupancy_mulVec h h']

theorem average_advantage (hπ : IsPolicy π) (hπ' : IsPolicy π') :
    average π (advantage P r γ π') = average (π - π') (actionValue P r γ π') := by
  rw [sub_average, hM.average_actionValue_self hπ', ← hπ.average_const (value P r γ π'),
    ← average_sub]
  rfl

/-- Some policy is greedy for the advantage of `π`, and its own advantage is nonnegative. -/
theorem exists_isPolicy_average_advantage_le (hπ : IsPolicy π) :
    ∃ πBar, IsPolicy πBar ∧ ∀ s, 0 ≤ average πBar (advantage P r γ π) s ∧
      ∀ π', IsPolicy π' →
        average π' (advantage P r γ π) s ≤ average πBar (advantage P r γ π) s := by
  obtain ⟨πBar, hπBar, hmax⟩ := exists_isPolicy_forall_le_average hπ.nonempty (advantage P r γ π)
  refine ⟨πBar, hπBar, fun s ↦ ⟨?_, fun _ hπ' ↦ hπ'.average_le (hmax s)⟩⟩
  have := hπ.average_le (hmax s)
  rw [hM.average_advantage hπ hπ] at this
  simpa [average] using this

/-- The performance difference lemma, for any real weights `ρ` on the start state. -/
theorem dotProduct_value_sub_value (hπ : IsPolicy π) (hπ' : IsPolicy π') (ρ : S → ℝ) :
    ρ ⬝ᵥ (value P r γ π - value P r γ π') =
      visitation P γ π ρ ⬝ᵥ average π (advantage P r γ π') / (1 - γ) := by
  have h := hM.mul_rowNorm_lt_one hπ
  rw [hM.value_sub_value h (hM.mul_rowNorm_lt_one hπ'), hM.dotProduct_occupancy_mulVec h,
    hM.average_advantage hπ hπ']

/-- **The performance difference lemma** (Agarwal et al., Lemma 3.2). For policies $\pi$ and $\pi'$,
$V^\pi(s_0) - V^{\pi'}(s_0) = \frac1{1 - \gamma} \mathbb E_{s \sim d^\pi_{s_0}}
\mathbb E_{a \sim \pi(\cdot \mid s)} A^{\pi'}(s, a)$. -/
theorem value_sub_value_eq_sum_advantage (hπ : IsPolicy π) (hπ' : IsPolicy π') (s₀ : S) :
    value P r γ π s₀ - value P r γ π' s₀ = 1 / (1 - γ) *
      ∑ s, visitation P γ π (Pi.single s₀ 1) s * ∑ a, π (s, a) * advantage P r γ π' s a := by
  rw [one_div_mul_eq_div]
  exact (single_one_dotProduct s₀ _).symm.trans (hM.dotProduct_value_sub_value hπ hπ' _)

/-- A policy is optimal if no action has a positive advantage. -/
theorem isOptimalPolicy_of_actionValue_le (hπ : IsPolicy π)
    (h : ∀ s a, actionValue P r γ π s a ≤ value P r γ π s) : IsOptimalPolicy P r γ π := by
  refine ⟨hπ, fun π' hπ' s₀ ↦ ?_⟩
  rw [← sub_nonpos, hM.value_sub_value_eq_sum_advantage hπ' hπ]
  exact mul_nonpos_of_nonneg_of_nonpos (one_div_nonneg.2 hM.one_sub_pos.le) <|
    dotProduct_le_of_mem_stdSimplex
      (hM.visitation_mem_stdSimplex hπ' (single_mem_stdSimplex ℝ s₀))
      fun s ↦ hπ'.average_le fun a ↦ sub_nonpos.2 (h s a)

end IsMDP

end MarkovDecision
