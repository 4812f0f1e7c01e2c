/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Normed.Module.Basic
public import Missions.ForMathlib.Analysis.Convex.StdSimplex
public import Missions.ForMathlib.Probability.MarkovDecision.Defs

/-!
# One step of a Markov decision process

The algebra of averaging over an action and over the next state, with bounds in the maximum norm.

## Main definitions

* `MarkovDecision.rowNorm u`: the norm $\max_s \sum_a |u(s, a)|$ of a table. It bounds the
  operator `average u`, and is at most `1` on policies.
* `MarkovDecision.expectNext P v`: the expectation of `v` at the next state.
-/

@[expose] public section

open Finset Matrix

namespace MarkovDecision

variable {S A : Type*} {P : S → A → S → ℝ} {r : S → A → ℝ} {γ : ℝ} {π : S × A → ℝ}

/-! ### Averages over an action -/

section Average

variable [Fintype A]

theorem sub_average (u w : S × A → ℝ) (q : S → A → ℝ) :
    average (u - w) q = average u q - average w q := by
  ext s
  simp [average, sub_mul]

theorem average_add (u : S × A → ℝ) (q q' : S → A → ℝ) :
    average u (q + q') = average u q + average u q' := by
  ext s
  simp [average, mul_add, sum_add_distrib]

theorem average_sub (u : S × A → ℝ) (q q' : S → A → ℝ) :
    average u (q - q') = average u q - average u q' := by
  ext s
  simp [average, mul_sub]

theorem average_smul (u : S × A → ℝ) (c : ℝ) (q : S → A → ℝ) :
    average u (c • q) = c • average u q := by
  ext s
  simp [average, mul_sum, mul_left_comm]

theorem transition_sub (u w : S × A → ℝ) :
    transition P (u - w) = transition P u - transition P w := by
  ext s s'
  simp [transition, sub_mul]

theorem IsPolicy.nonneg (hπ : IsPolicy π) (s : S) (a : A) : 0 ≤ π (s, a) :=
  (hπ s).1 a

theorem IsPolicy.sum_eq_one (hπ : IsPolicy π) (s : S) : ∑ a, π (s, a) = 1 :=
  (hπ s).2

theorem IsPolicy.nonempty (hπ : IsPolicy π) (s : S) : Nonempty A :=
  nonempty_of_mem_stdSimplex (hπ s)

theorem IsPolicy.average_const (hπ : IsPolicy π) (v : S → ℝ) : average π (fun s _ ↦ v s) = v := by
  ext s
  simp [average, ← sum_mul, hπ.sum_eq_one]

theorem IsPolicy.average_le (hπ : IsPolicy π) {q : S → A → ℝ} {s : S} {c : ℝ}
    (h : ∀ a, q s a ≤ c) : average π q s ≤ c :=
  dotProduct_le_of_mem_stdSimplex (hπ s) h

/-- The deterministic policy that takes action `f s` in state `s`. -/
def deterministic [DecidableEq A] (f : S → A) (p : S × A) : ℝ :=
  if f p.1 = p.2 then 1 else 0

theorem isPolicy_deterministic [DecidableEq A] (f : S → A) : IsPolicy (deterministic f) :=
  fun s ↦ ite_eq_mem_stdSimplex ℝ (f s)

@[simp]
theorem average_deterministic [DecidableEq A] (f : S → A) (q : S → A → ℝ) (s : S) :
    average (deterministic f) q s = q s (f s) := by
  simp [average, deterministic]

/-- If every state has an action, some policy is greedy for `q`. -/
theorem exists_isPolicy_forall_le_average (hA : S → Nonempty A) (q : S → A → ℝ) :
    ∃ π, IsPolicy π ∧ ∀ s a, q s a ≤ average π q s := by
  classical
  choose f hf using fun s ↦ have := hA s; Finite.exists_max (q s)
  exact ⟨deterministic f, isPolicy_deterministic f, by simpa using hf⟩

end Average

/-! ### Expectations over the next state -/

variable [Fintype S]

/-- The expectation of `v` at the state that follows action `a` in state `s`. -/
def expectNext (P : S → A → S → ℝ) (v : S → ℝ) (s : S) (a : A) : ℝ :=
  P s a ⬝ᵥ v

theorem expectNext_sub (v w : S → ℝ) : expectNext P (v - w) = expectNext P v - expectNext P w := by
  ext s a
  exact dotProduct_sub ..

theorem IsMDP.one_sub_pos (hM : IsMDP P r γ) : 0 < 1 - γ :=
  sub_pos.2 hM.discount_lt_one

variable [Fintype A]

theorem transition_mulVec (u : S × A → ℝ) (v : S → ℝ) :
    transition P u *ᵥ v = average u (expectNext P v) := by
  ext s
  exact dotProduct_assoc (fun a ↦ u (s, a)) v (of (P s))

theorem IsMDP.transition_nonneg (hM : IsMDP P r γ) (hπ : IsPolicy π) (s s' : S) :
    0 ≤ transition P π s s' :=
  sum_nonneg fun a _ ↦ mul_nonneg (hπ.nonneg s a) ((hM.transition_mem s a).1 s')

theorem IsMDP.transition_mulVec_one (hM : IsMDP P r γ) (hπ : IsPolicy π) :
    transition P π *ᵥ 1 = 1 := by
  ext s
  simp [transition_mulVec, average, expectNext, dotProduct_one, (hM.transition_mem _ _).2,
    hπ.sum_eq_one]

/-! ### Bounds in the maximum norm -/

/-- The largest sum $\sum_a |u(s, a)|$ over the states `s`. -/
noncomputable def rowNorm (u : S × A → ℝ) : ℝ :=
  ‖fun s ↦ ∑ a, |u (s, a)|‖

theorem rowNorm_nonneg (u : S × A → ℝ) : 0 ≤ rowNorm u :=
  norm_nonneg _

@[simp]
theorem rowNorm_zero : rowNorm (0 : S × A → ℝ) = 0 := by
  simp [rowNorm, ← Pi.zero_def]

@[fun_prop]
theorem continuous_rowNorm : Continuous (rowNorm : (S × A → ℝ) → ℝ) := by
  unfold rowNorm
  fun_prop

theorem rowNorm_le {u : S × A → ℝ} {c : ℝ} (hc : 0 ≤ c) (h : ∀ s, ∑ a, |u (s, a)| ≤ c) :
    rowNorm u ≤ c :=
  (pi_norm_le_iff_of_nonneg hc).2 fun s ↦
    (Real.norm_of_nonneg (sum_nonneg fun _ _ ↦ abs_nonneg _)).trans_le (h s)

theorem sum_abs_le_rowNorm (u : S × A → ℝ) (s : S) : ∑ a, |u (s, a)| ≤ rowNorm u :=
  (Real.le_norm_self _).trans (norm_le_pi_norm (fun s ↦ ∑ a, |u (s, a)|) s)

theorem IsPolicy.rowNorm_le_one (hπ : IsPolicy π) : rowNorm π ≤ 1 :=
  rowNorm_le zero_le_one fun s ↦ (sum_abs_of_mem_stdSimplex (hπ s)).le

theorem norm_average_le (u : S × A → ℝ) (q : S → A → ℝ) : ‖average u q‖ ≤ rowNorm u * ‖q‖ :=
  (pi_norm_le_iff_of_nonneg (mul_nonneg (rowNorm_nonneg u) (norm_nonneg q))).2 fun s ↦
    (abs_dotProduct_le_sum_abs_mul_norm (fun a ↦ u (s, a)) (q s)).trans <|
      mul_le_mul (sum_abs_le_rowNorm u s) (norm_le_pi_norm q s) (norm_nonneg _) (rowNorm_nonneg u)

theorem IsMDP.norm_reward_le (hM : IsMDP P r γ) : ‖r‖ ≤ 1 := by
  simp only [pi_norm_le_iff_of_nonneg zero_le_one]
  exact fun s a ↦ (Real.norm_of_nonneg (hM.reward_mem s a).1).trans_le (hM.reward_mem s a).2

theorem IsMDP.norm_smul_expectNext_le (hM : IsMDP P r γ) (v : S → ℝ) :
    ‖γ • expectNext P v‖ ≤ γ * ‖v‖ := by
  rw [norm_smul, Real.norm_of_nonneg hM.discount_nonneg]
  refine mul_le_mul_of_nonneg_left ?_ hM.discount_nonneg
  simp only [pi_norm_le_iff_of_nonneg (norm_nonneg v)]
  exact fun s a ↦ abs_dotProduct_le_of_mem_stdSimplex (hM.transition_mem s a) v

theorem IsMDP.norm_smul_transition_mulVec_le (hM : IsMDP P r γ) (u : S × A → ℝ) (v : S → ℝ) :
    ‖(γ • transition P u) *ᵥ v‖ ≤ γ * rowNorm u * ‖v‖ := by
  rw [smul_mulVec, transition_mulVec, ← average_smul, mul_comm γ, mul_assoc]
  exact (norm_average_le _ _).trans <|
    mul_le_mul_of_nonneg_left (hM.norm_smul_expectNext_le v) (rowNorm_nonneg u)

theorem IsMDP.mul_rowNorm_le (hM : IsMDP P r γ) (hπ : IsPolicy π) : γ * rowNorm π ≤ γ :=
  mul_le_of_le_one_right hM.discount_nonneg hπ.rowNorm_le_one

theorem IsMDP.mul_rowNorm_lt_one (hM : IsMDP P r γ) (hπ : IsPolicy π) : γ * rowNorm π < 1 :=
  (hM.mul_rowNorm_le hπ).trans_lt hM.discount_lt_one

end MarkovDecision
