/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.Denardo.Finite

import Missions.Denardo.Main
import Missions.Denardo.NStage
import Missions.ForMathlib.Analysis.Normed.Lp.lpSpace

/-!
# Instances of Theorems 3 and 4, and why they need their hypotheses

Each model has two states, and two decisions at each.

## Main results

* `Denardo.exists_isOptimalReturn_travel`: Theorem 3 computes the optimal return of a discounted
  problem.
* `Denardo.not_optimalWithoutMonotonicity`: without monotonicity, the fixed point can differ from
  the optimal return.
* `Denardo.exists_isOptimalReturn_stopping`: Theorem 4 computes the optimal return of a problem to
  which Theorem 3 does not apply.
* `Denardo.exists_lt_dist_iterate_stopping`: Theorem 4 (e) fails above the optimal return.
-/

@[expose] public section

open scoped ENNReal lp

namespace Denardo

private theorem iSup_fin_two (f : Fin 2 → ℝ) : ⨆ d, f d = max (f 0) (f 1) :=
  eq_of_forall_ge_iff fun a ↦ by
    rw [ciSup_le_iff (Set.finite_range f).bddAbove, Fin.forall_fin_two, max_le_iff]

/-! ### A discounted problem -/

/-- The decision `d` is the next state, and the future is discounted by `1 / 2`. Staying pays `1` at
state `0` and `4` at state `1`; moving pays nothing. -/
noncomputable def travel (x d : Fin 2) (w : ℓ^∞(Fin 2, ℝ)) : ℝ :=
  ![![1, 0], ![0, 4]] x d + w d / 2

theorem isContraction_travel : IsContraction travel (1 / 2) where
  nonneg := by norm_num
  lt_one := by norm_num
  abs_sub_le x d u w := by
    rw [travel, travel, add_sub_add_left_eq_sub, ← sub_div, abs_div, abs_two]
    linarith [lp.abs_sub_le_dist u w d]

theorem isMonotone_travel : IsMonotone (policyOperator travel) := fun δ u w huw x ↦ by
  simp only [policyOperator_apply, travel]
  linarith [huw (δ x)]

/-- Theorem 3 is not vacuous. Staying pays $1$ at one state and $4$ at the other, moving pays
nothing, and the discount is $1/2$. The policies have returns, and since $(4, 8)$ solves $Av = v$,
the theorem shows that it is the optimal return. At the first state it is best to forgo the reward
and move. -/
theorem exists_isOptimalReturn_travel :
    ∃ v, IsPolicyReturn (policyOperator travel) v ∧ IsOptimalReturn v ![4, 8] := by
  have hH := isPolicyOperator_policyOperator travel
  obtain ⟨v, hv, -⟩ := existsUnique_isPolicyReturn hH isContraction_travel
  obtain ⟨vStar, -, hunique, hopt⟩ := exists_fixedPoint_isOptimalReturn hH
    (isMaxOperator_maxOperator_of_finite travel) isContraction_travel isMonotone_travel hv
  obtain rfl : ofFun ![4, 8] = vStar := hunique _ <| lp.ext <| funext fun x ↦ by
    fin_cases x <;> norm_num [iSup_fin_two, travel]
  exact ⟨v, hv, hopt⟩

/-! ### Contraction alone is not enough -/

/-- Theorem 3 without the monotonicity assumption, for $n$ states and $m$ decisions. It is false.
This is a limit of the result, which the paper itself points out. -/
def OptimalWithoutMonotonicity : Prop :=
  ∀ (n m : ℕ) (h : Fin n → Fin m → ℓ^∞(Fin n, ℝ) → ℝ) (c : ℝ)
    (H : (Fin n → Fin m) → ℓ^∞(Fin n, ℝ) → ℓ^∞(Fin n, ℝ)) (A : ℓ^∞(Fin n, ℝ) → ℓ^∞(Fin n, ℝ))
    (v : (Fin n → Fin m) → ℓ^∞(Fin n, ℝ)) (vStar : ℓ^∞(Fin n, ℝ)),
    IsPolicyOperator h H → IsMaxOperator h A → IsContraction h c → IsPolicyReturn H v →
    A vStar = vStar → IsOptimalReturn v vStar

/-- State `1` pays `0` or `1`, by choice, and state `0` loses half of what state `1` is worth. -/
noncomputable def rivalry (x d : Fin 2) (w : ℓ^∞(Fin 2, ℝ)) : ℝ :=
  ![-w 1 / 2, ![0, 1] d] x

theorem isContraction_rivalry : IsContraction rivalry (1 / 2) where
  nonneg := by norm_num
  lt_one := by norm_num
  abs_sub_le := Fin.forall_fin_two.2 ⟨fun d u w ↦ by
    simp only [rivalry, Matrix.cons_val_zero]
    rw [← sub_div, neg_sub_neg, abs_div, abs_two, abs_sub_comm]
    linarith [lp.abs_sub_le_dist u w 1], fun d u w ↦ by simp [rivalry]⟩

/-- **Theorem 3 needs monotonicity.** Let one state pay $0$ or $1$, by choice, and let the other
return minus half the value of the first. This is a contraction. At that other state the fixed point
of $A$ is $-1/2$, but the policy that takes $0$ returns $0$. -/
theorem exists_lt_policyReturn_rivalry :
    ∃ v vStar, IsPolicyReturn (policyOperator rivalry) v ∧ maxOperator rivalry vStar = vStar ∧
      ∃ δ, vStar 0 < v δ 0 :=
  ⟨fun δ ↦ ofFun ![-![0, 1] (δ 1) / 2, ![0, 1] (δ 1)], ofFun ![-1 / 2, 1],
    fun δ ↦ lp.ext <| funext fun x ↦ by fin_cases x <;> rfl,
    lp.ext <| funext fun x ↦ by fin_cases x <;> simp [iSup_fin_two, rivalry],
    fun _ ↦ 0, by norm_num⟩

/-- Theorem 3 is false without the monotonicity assumption. -/
theorem not_optimalWithoutMonotonicity : ¬OptimalWithoutMonotonicity := by
  intro h
  obtain ⟨v, vStar, hv, hvStar, δ, hlt⟩ := exists_lt_policyReturn_rivalry
  have hopt := h 2 2 rivalry _ _ _ v vStar (isPolicyOperator_policyOperator _)
    (isMaxOperator_maxOperator_of_finite _) isContraction_rivalry hv hvStar
  exact hlt.not_ge ((hopt 0).1 ⟨δ, rfl⟩)

/-! ### A contraction in two stages, but not in one -/

/-- State `0` pays `1`. The process then stays there, with discount `1 / 2`, or moves to state `1`,
with no discount. At state `1` it stops. -/
noncomputable def stopping (x d : Fin 2) (w : ℓ^∞(Fin 2, ℝ)) : ℝ :=
  ![1 + ![w 0 / 2, w 1] d, 0] x

/-- The stopping problem is not a contraction in one stage, so Theorem 3 does not apply to it. -/
theorem not_isContraction_stopping (c : ℝ) : ¬IsContraction stopping c := fun hc ↦ by
  have hdist : dist (ofFun ![0, 1]) (ofFun ![0, 0]) ≤ 1 :=
    lp.dist_le_of_forall_abs_sub_le zero_le_one (by simp [Fin.forall_fin_two])
  have := (hc.abs_sub_le 0 1 _ _).trans (mul_le_of_le_one_right hc.nonneg hdist)
  exact hc.lt_one.not_ge (by simpa [stopping] using this)

/-- The stopping problem is a contraction in two stages, with modulus $1/4$. -/
theorem isNStageContraction_stopping : IsNStageContraction (policyOperator stopping) 2 (1 / 4) where
  nonneg := by norm_num
  lt_one := by norm_num
  dist_le δ u w := lp.dist_le_of_forall_abs_sub_le dist_nonneg fun x ↦ by
    have h₀ := abs_le.1 (lp.abs_sub_le_dist u w 0)
    have h₁ := abs_le.1 (lp.abs_sub_le_dist u w 1)
    rw [policyOperator_apply, policyOperator_apply, abs_le]
    generalize δ x = d
    fin_cases x <;> fin_cases d <;> dsimp [stopping] <;> constructor <;> linarith
  dist_iterate_le δ u w := lp.dist_le_of_forall_abs_sub_le (by positivity) fun x ↦ by
    have h₀ := abs_le.1 (lp.abs_sub_le_dist u w 0)
    rw [abs_le]
    fin_cases x <;> dsimp [stopping]
    · generalize δ 0 = d
      fin_cases d <;> dsimp <;> constructor <;> linarith
    · constructor <;> linarith

theorem isMonotone_stopping : IsMonotone (policyOperator stopping) := fun δ u w huw x ↦ by
  rw [policyOperator_apply, policyOperator_apply]
  generalize δ x = d
  fin_cases x <;> fin_cases d <;> dsimp [stopping] <;> linarith [huw 0, huw 1]

/-- Theorem 4 is not vacuous. One state pays $1$, and then the process stays there, with discount
$1/2$, or moves with no discount to a state where it stops. The policies have returns, and since
$(2, 0)$ solves $Av = v$, the theorem shows that it is the optimal return. -/
theorem exists_isOptimalReturn_stopping :
    ∃ v, IsPolicyReturn (policyOperator stopping) v ∧ IsOptimalReturn v ![2, 0] := by
  have hH := isPolicyOperator_policyOperator stopping
  have hA := isMaxOperator_maxOperator_of_finite stopping
  obtain ⟨v, hv, -⟩ := isNStageContraction_stopping.existsUnique_isPolicyReturn
  obtain ⟨E, hE⟩ := exists_isNStageOperator hH hA isMonotone_stopping 2
  obtain ⟨f, hf, -, hunique⟩ :=
    isNStageContraction_stopping.exists_isOptimalReturn hH hA isMonotone_stopping hE hv
  obtain rfl : ofFun ![2, 0] = f := (hunique _).1 <| lp.ext <| funext fun x ↦ by
    fin_cases x <;> norm_num [iSup_fin_two, stopping]
  exact ⟨v, hv, hf⟩

/-- **Theorem 4 (e) needs $w ≤ f$.** In the stopping problem, with $f = (2, 0)$, two steps of $A$
take $w = (2, 3)$ to $(3, 0)$. The distance to $f$ shrinks by the factor $1/3$, and not $1/4$. -/
theorem exists_lt_dist_iterate_stopping :
    ∃ w, 1 / 4 * dist w (ofFun ![2, 0]) < dist ((maxOperator stopping)^[2] w) (ofFun ![2, 0]) := by
  have hdist : dist (ofFun ![2, 3]) (ofFun ![2, 0]) ≤ 3 :=
    lp.dist_le_of_forall_abs_sub_le zero_le_three (by simp [Fin.forall_fin_two])
  have hstep : (maxOperator stopping)^[2] (ofFun ![2, 3]) 0 = 3 := by
    norm_num [iSup_fin_two, stopping]
  refine ⟨ofFun ![2, 3], (lp.abs_sub_le_dist _ _ 0).trans_lt' ?_⟩
  grw [hstep, hdist]
  norm_num

end Denardo
