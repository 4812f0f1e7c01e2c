/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.Denardo.Contraction

import Missions.ForMathlib.Analysis.Normed.Lp.lpSpace

/-!
# The functional equation gives the optimal return

Under contraction and monotonicity, the solution of $Av = v$ is the pointwise supremum of the
returns of all policies. Monotonicity makes it an upper bound, and Corollary 1 makes it the least.

## Main results

* `Denardo.exists_fixedPoint_isOptimalReturn`: Theorem 3.
* `Denardo.exists_policyReturn_eq`: Corollary 2, on when a policy attains the fixed point.
* `Denardo.exists_optimal_policy`: the two together give a policy that is best at every state.
-/

public section

open scoped ENNReal lp

namespace Denardo

variable {Ω : Type*} {D : Ω → Type*} {h : ∀ x, D x → ℓ^∞(Ω, ℝ) → ℝ} {c : ℝ}
  {H : (∀ x, D x) → ℓ^∞(Ω, ℝ) → ℓ^∞(Ω, ℝ)} {A : ℓ^∞(Ω, ℝ) → ℓ^∞(Ω, ℝ)}
  {v : (∀ x, D x) → ℓ^∞(Ω, ℝ)} {vStar : ℓ^∞(Ω, ℝ)}

/-- If $H_δ w ≤ w$ then $v_δ ≤ w$, since the iterates of $H_δ$ from $w$ stay below $w$ and tend to
$v_δ$. -/
theorem policyReturn_le (hH : IsPolicyOperator h H) (hc : IsContraction h c) (hmono : IsMonotone H)
    (hv : IsPolicyReturn H v) {δ : ∀ x, D x} {w : ℓ^∞(Ω, ℝ)} (hw : ∀ x, H δ w x ≤ w x) (x : Ω) :
    v δ x ≤ w x := by
  have hle (n : ℕ) : ∀ x, (H δ)^[n] w x ≤ w x :=
    Function.Iterate.rec (fun u : ℓ^∞(Ω, ℝ) ↦ ∀ x, u x ≤ w x) (fun _ ↦ le_rfl)
      (fun u hu x ↦ (hmono δ u w hu x).trans (hw x)) n
  have hlim := (hH.contractingWith hc δ).tendsto_iterate_fixedPoint w
  rw [← (hH.contractingWith hc δ).fixedPoint_unique (hv δ)] at hlim
  exact le_of_tendsto' (((lp.lipschitzWith_one_eval ∞ x).continuous.tendsto _).comp hlim)
    fun n ↦ hle n x

/-- Under contraction and monotonicity, a solution of $Av^* = v^*$ is the optimal return. -/
theorem isOptimalReturn_of_fixedPoint (hH : IsPolicyOperator h H) (hA : IsMaxOperator h A)
    (hc : IsContraction h c) (hmono : IsMonotone H) (hv : IsPolicyReturn H v)
    (hvStar : A vStar = vStar) : IsOptimalReturn v vStar := by
  refine fun x ↦ ⟨Set.forall_mem_range.2 fun δ ↦ ?_, fun b hb ↦ ?_⟩
  · refine policyReturn_le hH hc hmono hv (fun y ↦ ?_) x
    simpa only [hH δ vStar y, hvStar] using hA.le_apply y (δ y) vStar
  · refine le_of_forall_pos_le_add fun ε hε ↦ ?_
    obtain ⟨δ, hδ⟩ := exists_residual_le hH hA hc hvStar hε
    have hclose :=
      (lp.abs_sub_le_dist _ _ x).trans (dist_policyReturn_le_of_residual_le hH hc hv hδ)
    linarith [neg_le_of_abs_le hclose, hb ⟨δ, rfl⟩]

/-- **Theorem 3.** Under the contraction and monotonicity assumptions, the equation $Av^* = v^*$ has
exactly one bounded solution, and it is the optimal return: $v^*(x) = \sup_δ v_δ(x)$ at every
state $x$. -/
theorem exists_fixedPoint_isOptimalReturn (hH : IsPolicyOperator h H) (hA : IsMaxOperator h A)
    (hc : IsContraction h c) (hmono : IsMonotone H) (hv : IsPolicyReturn H v) :
    ∃ vStar, A vStar = vStar ∧ (∀ w, A w = w → w = vStar) ∧ IsOptimalReturn v vStar :=
  let ⟨vStar, hvStar, hunique⟩ := existsUnique_fixedPoint hA hc
  ⟨vStar, hvStar, hunique, isOptimalReturn_of_fixedPoint hH hA hc hmono hv hvStar⟩

variable [∀ x, TopologicalSpace (D x)] [∀ x, CompactSpace (D x)]

/-- **Corollary 2.** Let $Av^* = v^*$. If each decision set is compact and $d ↦ h(x, d, v^*)$ is
upper semicontinuous, then some policy has $v_δ = v^*$. Monotonicity is not needed, and the decision
sets are nonempty because $A$ exists. -/
theorem exists_policyReturn_eq (hH : IsPolicyOperator h H) (hA : IsMaxOperator h A)
    (hc : IsContraction h c) (hv : IsPolicyReturn H v) (hvStar : A vStar = vStar)
    (husc : ∀ x, UpperSemicontinuous fun d ↦ h x d vStar) : ∃ δ, v δ = vStar := by
  have (x : Ω) : ∃ d, h x d vStar = A vStar x := by
    have := hA.nonempty x
    obtain ⟨d, -, hd⟩ :=
      ((husc x).upperSemicontinuousOn _).exists_isMaxOn Set.univ_nonempty isCompact_univ
    exact ⟨d, (hA.le_apply x d vStar).antisymm (hA.apply_le (isMaxOn_univ_iff.1 hd))⟩
  choose δ hδ using this
  refine ⟨δ, policyReturn_eq_of_residual_eq_zero hH hc hv (dist_eq_zero.2 ?_)⟩
  exact lp.ext <| funext fun x ↦ by rw [hH, hδ, hvStar]

/-- With compact decision sets and upper semicontinuous returns, one policy is at least as good as
every other at every state. This is Theorem 3 together with Corollary 2. -/
theorem exists_optimal_policy (hH : IsPolicyOperator h H) (hA : IsMaxOperator h A)
    (hc : IsContraction h c) (hmono : IsMonotone H) (hv : IsPolicyReturn H v)
    (husc : ∀ w x, UpperSemicontinuous fun d ↦ h x d w) : ∃ δStar, ∀ δ x, v δ x ≤ v δStar x := by
  obtain ⟨vStar, hvStar, -, hopt⟩ := exists_fixedPoint_isOptimalReturn hH hA hc hmono hv
  obtain ⟨δStar, rfl⟩ := exists_policyReturn_eq hH hA hc hv hvStar (husc vStar)
  exact ⟨δStar, fun δ x ↦ (hopt x).1 ⟨δ, rfl⟩⟩

end Denardo
