/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.PolicyGradient.Defs

import Missions.ForMathlib.Probability.MarkovDecision.Flow
import Missions.ForMathlib.Probability.MarkovDecision.Value
import Missions.PolicyGradient.Gradient

/-!
# A chain whose reward is hard to find

The states are `0, …, H` and the dead end `H + 1`. At a state below `H`, action `0` goes on to the
next state, and action `1` leads to the dead end. The last two states are absorbing, and only `H`
pays. So a policy that starts at `0` earns something only if it goes on `H` times in a row.

## Main results

* `PolicyGradient.Chain.value_of_isOptimalPolicy`: the optimal value is $\gamma^H / (1 - \gamma)$.
* `PolicyGradient.Chain.value_le`, `PolicyGradient.Chain.mul_gradient_sub_le`: a policy that goes on
  with probability at most $q$ has a value and a gradient of order $q^H$.
-/

@[expose] public section

open Finset MarkovDecision
open scoped Gradient

namespace PolicyGradient.Chain

/-- Below `H`, action `0` leads to the next state and action `1` to the dead end `H + 1`. The states
`H` and `H + 1` lead to themselves. -/
def next (H : ℕ) (s : Fin (H + 2)) (a : Fin 2) : Fin (H + 2) :=
  if s.val < H then if a = 0 then s + 1 else Fin.last (H + 1) else s

/-- The chain moves to `next H s a` with certainty. -/
def kernel (H : ℕ) (s : Fin (H + 2)) (a : Fin 2) : Fin (H + 2) → ℝ :=
  Pi.single (next H s a) 1

/-- State `H` pays `1`, and the others nothing. -/
def reward (H : ℕ) (s : Fin (H + 2)) (_ : Fin 2) : ℝ :=
  if s.val = H then 1 else 0

variable {H k : ℕ} {γ q : ℝ} {π : Fin (H + 2) × Fin 2 → ℝ} {s : Fin (H + 2)}

theorem val_next_zero (hs : s.val < H) : (next H s 0).val = s.val + 1 := by
  rw [next, if_pos hs, if_pos rfl, Fin.val_add_one_of_lt' (by omega)]

theorem next_one (hs : s.val < H) : next H s 1 = Fin.last (H + 1) := by
  simp [next, hs]

theorem next_of_le (hs : H ≤ s.val) (a : Fin 2) : next H s a = s :=
  if_neg hs.not_gt

/-- For a discount in $[0, 1)$, the chain is a Markov decision process. -/
theorem isMDP (H : ℕ) (hγ₀ : 0 ≤ γ) (hγ₁ : γ < 1) : IsMDP (kernel H) (reward H) γ where
  transition_mem _ _ := single_mem_stdSimplex ℝ _
  reward_mem s _ := by unfold reward; split_ifs <;> simp
  discount_nonneg := hγ₀
  discount_lt_one := hγ₁

theorem actionValue_apply (s : Fin (H + 2)) (a : Fin 2) :
    actionValue (kernel H) (reward H) γ π s a =
      reward H s a + γ * value (kernel H) (reward H) γ π (next H s a) :=
  congrArg (reward H s a + γ * ·) (single_one_dotProduct _ _)

/-- A state below `H` can be reached only from the one before it. -/
theorem transition_apply {s' : Fin (H + 2)} (hs' : s'.val < H) (s : Fin (H + 2)) :
    transition (kernel H) π s s' = if s'.val = s.val + 1 then π (s, 0) else 0 := by
  simp only [transition, Matrix.of_apply, Fin.sum_univ_two, kernel, Pi.single_apply, Fin.ext_iff]
  obtain hs | hs := lt_or_ge s.val H
  · simp [val_next_zero hs, next_one hs, show s'.val ≠ H + 1 by omega]
  · simp [next_of_le hs, show s'.val ≠ s.val by omega, show s'.val ≠ s.val + 1 by omega]

variable (hM : IsMDP (kernel H) (reward H) γ)
include hM

/-! ### Values -/

theorem value_of_le (hπ : IsPolicy π) (hs : H ≤ s.val) :
    value (kernel H) (reward H) γ π s = (if s.val = H then 1 else 0) / (1 - γ) := by
  have := congrFun (hM.average_actionValue_self hπ) s
  simp only [average, actionValue_apply, next_of_le hs, reward, ← sum_mul, hπ.sum_eq_one] at this
  rw [eq_div_iff hM.one_sub_pos.ne']
  linarith

theorem actionValue_one (hπ : IsPolicy π) (hs : s.val < H) :
    actionValue (kernel H) (reward H) γ π s 1 = 0 := by
  rw [actionValue_apply, next_one hs, value_of_le hM hπ (by simp)]
  simp [reward, hs.ne]

theorem value_of_lt (hπ : IsPolicy π) (hs : s.val < H) :
    value (kernel H) (reward H) γ π s =
      γ * π (s, 0) * value (kernel H) (reward H) γ π (next H s 0) := by
  rw [← congrFun (hM.average_actionValue_self hπ) s, average, Fin.sum_univ_two,
    actionValue_one hM hπ hs, actionValue_apply, reward, if_neg hs.ne]
  ring

/-- The value, `k` steps before the reward, of a policy that goes on with probability at most
`q`. -/
theorem value_le (hπ : IsPolicy π) (hq₀ : 0 ≤ q) (hq : ∀ s, s.val < H → π (s, 0) ≤ q)
    (hk : s.val + k = H) : value (kernel H) (reward H) γ π s ≤ (γ * q) ^ k / (1 - γ) := by
  induction k generalizing s with
  | zero => rw [value_of_le hM hπ hk.ge, if_pos (by omega), pow_zero]
  | succ k ih =>
    have hs : s.val < H := by omega
    rw [value_of_lt hM hπ hs, pow_succ', mul_div_assoc]
    exact mul_le_mul (mul_le_mul_of_nonneg_left (hq s hs) hM.discount_nonneg)
      (ih (by rw [val_next_zero hs]; omega)) (hM.value_nonneg hπ _)
      (mul_nonneg hM.discount_nonneg hq₀)

/-- **The optimal value** of the start of the chain is $\gamma^H / (1 - \gamma)$. -/
theorem value_of_isOptimalPolicy (hπ : IsOptimalPolicy (kernel H) (reward H) γ π) :
    value (kernel H) (reward H) γ π 0 = γ ^ H / (1 - γ) := by
  have hgo := isPolicy_deterministic fun _ : Fin (H + 2) ↦ (0 : Fin 2)
  have hvalue (k : ℕ) (s : Fin (H + 2)) (hk : s.val + k = H) :
      value (kernel H) (reward H) γ (deterministic fun _ ↦ 0) s = γ ^ k / (1 - γ) := by
    induction k generalizing s with
    | zero => rw [value_of_le hM hgo hk.ge, if_pos (by omega), pow_zero]
    | succ k ih =>
      have hs : s.val < H := by omega
      rw [value_of_lt hM hgo hs, ih _ (by rw [val_next_zero hs]; omega), deterministic, if_pos rfl]
      ring
  refine le_antisymm ?_ ((hvalue H 0 (zero_add H)).ge.trans (hπ.value_le _ hgo 0))
  simpa using value_le (s := 0) hM hπ.isPolicy zero_le_one
    (fun s _ ↦ (mem_Icc_of_mem_stdSimplex (hπ.isPolicy s) 0).2) (zero_add H)

/-! ### Visits and the gradient -/

/-- How often a policy that goes on with probability at most `q` visits a state below `H`. -/
theorem visitation_le (hπ : IsPolicy π) (hq₀ : 0 ≤ q) (hq : ∀ s, s.val < H → π (s, 0) ≤ q)
    (hs : s.val < H) :
    visitation (kernel H) γ π (Pi.single 0 1) s ≤ (1 - γ) * (γ * q) ^ s.val := by
  have hγ₀ := hM.discount_nonneg
  have hγ₁ := hM.one_sub_pos
  induction s using Fin.induction with
  | zero => rw [hM.visitation_apply hπ]; simp [transition_apply hs]
  | succ i ih =>
    have hi : i.castSucc.val < H := Nat.lt_of_succ_lt hs
    have hπ₀ := hπ.nonneg i.castSucc 0
    calc visitation (kernel H) γ π (Pi.single 0 1) i.succ
        = γ * (visitation (kernel H) γ π (Pi.single 0 1) i.castSucc * π (i.castSucc, 0)) := by
          rw [hM.visitation_apply hπ, Fintype.sum_eq_single i.castSucc fun s hne ↦ ?_]
          · simp [transition_apply hs]
          · have : i.succ.val ≠ s.val + 1 := fun h ↦ hne (Fin.ext (Nat.succ.inj h).symm)
            rw [transition_apply hs, if_neg this, mul_zero]
      _ ≤ γ * ((1 - γ) * (γ * q) ^ i.val * q) := by
          gcongr
          exacts [ih hi, hq _ hi]
      _ = (1 - γ) * (γ * q) ^ i.succ.val := by rw [Fin.val_succ]; ring

/-- At a policy that goes on with probability at most `q`, the gradient favours going on by at most
$\gamma^H q^{H - 1} / (1 - \gamma)$. -/
theorem mul_gradient_sub_le {π : EuclideanSpace ℝ (Fin (H + 2) × Fin 2)} (hπ : IsPolicy π.ofLp)
    (hq₀ : 0 ≤ q) (hq : ∀ s, s.val < H → π (s, 0) ≤ q) (hs : s.val < H) :
    q * (∇ (objective (kernel H) (reward H) γ (Pi.single 0 1)) π (s, 0) -
      ∇ (objective (kernel H) (reward H) γ (Pi.single 0 1)) π (s, 1)) ≤ (γ * q) ^ H / (1 - γ) := by
  have hγ₀ := hM.discount_nonneg
  have hγ₁ := hM.one_sub_pos
  have hV := hM.value_nonneg hπ (next H s 0)
  obtain ⟨k, hk⟩ : ∃ k, s.val + 1 + k = H := Nat.le.dest hs
  rw [gradient_objective_apply hM hπ, gradient_objective_apply hM hπ, actionValue_one hM hπ hs,
    actionValue_apply, reward, if_neg hs.ne, mul_zero, sub_zero, zero_add]
  calc _ ≤ q * (1 / (1 - γ) * ((1 - γ) * (γ * q) ^ s.val) * (γ * ((γ * q) ^ k / (1 - γ)))) := by
        gcongr
        exacts [visitation_le hM hπ hq₀ hq hs, value_le hM hπ hq₀ hq (by rwa [val_next_zero hs])]
    _ = (γ * q) ^ (s.val + 1 + k) / (1 - γ) := by rw [pow_add, pow_succ]; field
    _ = (γ * q) ^ H / (1 - γ) := by rw [hk]

end PolicyGradient.Chain
