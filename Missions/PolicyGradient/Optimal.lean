/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.ForMathlib.Probability.MarkovDecision.Defs

import Missions.Denardo.Finite
import Missions.Denardo.Main
import Missions.ForMathlib.Analysis.Normed.Lp.lpSpace
import Missions.ForMathlib.Probability.MarkovDecision.Value

/-!
# An optimal policy exists

Theorem 4.1 takes an optimal policy as given. A finite Markov decision process is one of Denardo's
dynamic programs, with the simplex over the actions as the decision set of every state, so his
Theorem 3 and Corollary 2 supply one.
-/

public section

open Denardo Finset MarkovDecision
open scoped ENNReal lp

namespace PolicyGradient

variable {S A : Type*} [Fintype S] [Fintype A] {P : S → A → S → ℝ} {r : S → A → ℝ} {γ : ℝ}

/-- The return of drawing an action from `d` in state `s`, if the future is worth `w`. -/
private def mixedReturn (P : S → A → S → ℝ) (r : S → A → ℝ) (γ : ℝ) (s : S) (d : stdSimplex ℝ A)
    (w : ℓ^∞(S, ℝ)) : ℝ :=
  ∑ a, d.1 a * (r s a + γ * ∑ s', P s a s' * w s')

private theorem continuous_mixedReturn (s : S) (w : ℓ^∞(S, ℝ)) :
    Continuous fun d ↦ mixedReturn P r γ s d w :=
  Continuous.comp (g := fun d : A → ℝ ↦ ∑ a, d a * (r s a + γ * ∑ s', P s a s' * w s'))
    (by fun_prop) continuous_subtype_val

/-- Raising the value of the future by at most `c` raises each return by at most `γ * c`. -/
private theorem mixedReturn_sub_le (hM : IsMDP P r γ) {u w : ℓ^∞(S, ℝ)} {c : ℝ}
    (h : ∀ s, u s - w s ≤ c) (s : S) (d : stdSimplex ℝ A) :
    mixedReturn P r γ s d u - mixedReturn P r γ s d w ≤ γ * c := by
  simp only [mixedReturn, ← sum_sub_distrib, ← mul_sub, add_sub_add_left_eq_sub]
  exact dotProduct_le_of_mem_stdSimplex d.2 fun a ↦ mul_le_mul_of_nonneg_left
    (dotProduct_le_of_mem_stdSimplex (hM.transition_mem s a) h) hM.discount_nonneg

private theorem isContraction_mixedReturn (hM : IsMDP P r γ) :
    IsContraction (mixedReturn P r γ) γ where
  nonneg := hM.discount_nonneg
  lt_one := hM.discount_lt_one
  abs_sub_le s d u w := by
    have h (s : S) := abs_sub_le_iff.1 (lp.abs_sub_le_dist u w s)
    exact abs_sub_le_iff.2
      ⟨mixedReturn_sub_le hM (fun s ↦ (h s).1) s d, mixedReturn_sub_le hM (fun s ↦ (h s).2) s d⟩

private theorem isMonotone_mixedReturn (hM : IsMDP P r γ) :
    IsMonotone (policyOperator (mixedReturn P r γ)) := fun δ _ _ h s ↦ by
  simpa using mixedReturn_sub_le hM (fun s ↦ sub_nonpos.2 (h s)) s (δ s)

/-- **Every finite Markov decision process with an action has an optimal policy**, which is best
from every state at once. This is Denardo's Theorem 3 with his Corollary 2, where each decision set
is the simplex over the actions. -/
theorem exists_isOptimalPolicy [DecidableEq S] [Nonempty A] (hM : IsMDP P r γ) :
    ∃ πStar, IsOptimalPolicy P r γ πStar := by
  let table (δ : S → stdSimplex ℝ A) (p : S × A) : ℝ := (δ p.1).1 p.2
  have htable (δ) : IsPolicy (table δ) := fun s ↦ (δ s).2
  -- By the Bellman equation, the value of a policy is its return in Denardo's sense.
  have hv : IsPolicyReturn (policyOperator (mixedReturn P r γ))
      fun δ ↦ ofFun (value P r γ (table δ)) :=
    fun δ ↦ lp.ext (hM.average_actionValue_self (htable δ))
  obtain ⟨δStar, hopt⟩ := exists_optimal_policy (isPolicyOperator_policyOperator _)
    (isMaxOperator_maxOperator _ fun w s ↦ (isCompact_range (continuous_mixedReturn s w)).bddAbove)
    (isContraction_mixedReturn hM) (isMonotone_mixedReturn hM) hv
    fun w s ↦ (continuous_mixedReturn s w).upperSemicontinuous
  exact ⟨table δStar, htable δStar, fun π hπ ↦ hopt fun s ↦ ⟨_, hπ s⟩⟩

end PolicyGradient
