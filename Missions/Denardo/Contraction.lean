/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Topology.MetricSpace.Contracting
public import Missions.Denardo.Defs

import Missions.ForMathlib.Analysis.Normed.Lp.lpSpace

/-!
# Consequences of the contraction assumption

The policy operators and the maximization operator are contractions of the complete space of bounded
functions, so each has exactly one fixed point. Monotonicity plays no part in this file.

## Main results

* `Denardo.existsUnique_isPolicyReturn`: every policy has a return function.
* `Denardo.dist_policyReturn_le`: Theorem 1.
* `Denardo.dist_maxOperator_le`: Theorem 2.
* `Denardo.existsUnique_fixedPoint`: equation (4) has exactly one solution.
* `Denardo.exists_residual_le`, `Denardo.dist_policyReturn_le_of_residual_le`,
  `Denardo.policyReturn_eq_of_residual_eq_zero`: Corollary 1.
-/

public section

open scoped ENNReal lp

namespace Denardo

variable {Ω : Type*} {D : Ω → Type*} {h : ∀ x, D x → ℓ^∞(Ω, ℝ) → ℝ} {c ε : ℝ}
  {H : (∀ x, D x) → ℓ^∞(Ω, ℝ) → ℓ^∞(Ω, ℝ)} {A : ℓ^∞(Ω, ℝ) → ℓ^∞(Ω, ℝ)}
  {v : (∀ x, D x) → ℓ^∞(Ω, ℝ)} {vStar : ℓ^∞(Ω, ℝ)} {δ : ∀ x, D x}

/-! ### The policy operators -/

/-- The operator of each policy is a contraction. -/
theorem IsPolicyOperator.contractingWith (hH : IsPolicyOperator h H) (hc : IsContraction h c)
    (δ : ∀ x, D x) : ContractingWith c.toNNReal (H δ) :=
  ⟨Real.toNNReal_lt_one.2 hc.lt_one, .of_dist_le' fun u w ↦
    lp.dist_le_of_forall_abs_sub_le (mul_nonneg hc.nonneg dist_nonneg) fun x ↦ by
      rw [hH, hH]
      exact hc.abs_sub_le ..⟩

/-- Under the contraction assumption every policy $δ$ has exactly one return function, the bounded
solution of $H_δ v_δ = v_δ$. -/
theorem existsUnique_isPolicyReturn (hH : IsPolicyOperator h H) (hc : IsContraction h c) :
    ∃! v, IsPolicyReturn H v :=
  ⟨fun δ ↦ (hH.contractingWith hc δ).fixedPoint,
    fun δ ↦ (hH.contractingWith hc δ).fixedPoint_isFixedPt,
    fun _ hv ↦ funext fun δ ↦ (hH.contractingWith hc δ).fixedPoint_unique (hv δ)⟩

/-- **Theorem 1.** The residual of any bounded $w$ controls its distance to a policy's return:
$ρ(v_δ, w) ≤ ρ(H_δ w, w)/(1 - c)$. -/
theorem dist_policyReturn_le (hH : IsPolicyOperator h H) (hc : IsContraction h c)
    (hv : IsPolicyReturn H v) (δ : ∀ x, D x) (w : ℓ^∞(Ω, ℝ)) :
    dist (v δ) w ≤ dist (H δ w) w / (1 - c) := by
  rw [dist_comm (v δ), dist_comm (H δ w), ← Real.coe_toNNReal c hc.nonneg]
  exact (hH.contractingWith hc δ).dist_le_of_fixedPoint w (hv δ)

/-! ### The maximization operator -/

theorem IsMaxOperator.le_apply (hA : IsMaxOperator h A) (x : Ω) (d : D x) (w : ℓ^∞(Ω, ℝ)) :
    h x d w ≤ A w x :=
  (hA w x).1 ⟨d, rfl⟩

theorem IsMaxOperator.apply_le (hA : IsMaxOperator h A) {x : Ω} {w : ℓ^∞(Ω, ℝ)} {a : ℝ}
    (ha : ∀ d, h x d w ≤ a) : A w x ≤ a :=
  (hA w x).2 (Set.forall_mem_range.2 ha)

theorem IsMaxOperator.nonempty (hA : IsMaxOperator h A) (x : Ω) : Nonempty (D x) :=
  Set.range_nonempty_iff_nonempty.1 (hA 0 x).nonempty

/-- **Theorem 2.** The maximization operator has modulus at most $c$:
$ρ(Au, Aw) ≤ c\,ρ(u, w)$. -/
theorem dist_maxOperator_le (hA : IsMaxOperator h A) (hc : IsContraction h c) (u w : ℓ^∞(Ω, ℝ)) :
    dist (A u) (A w) ≤ c * dist u w := by
  have key (u w : ℓ^∞(Ω, ℝ)) (x : Ω) : A u x - A w x ≤ c * dist u w :=
    sub_le_iff_le_add.2 <| hA.apply_le fun d ↦ by
      linarith [le_of_abs_le (hc.abs_sub_le x d u w), hA.le_apply x d w]
  exact lp.dist_le_of_forall_abs_sub_le (mul_nonneg hc.nonneg dist_nonneg) fun x ↦
    abs_sub_le_iff.2 ⟨key u w x, dist_comm w u ▸ key w u x⟩

/-- **Equation (4).** The functional equation $Av^* = v^*$ has exactly one bounded solution. -/
theorem existsUnique_fixedPoint (hA : IsMaxOperator h A) (hc : IsContraction h c) :
    ∃! vStar, A vStar = vStar :=
  have hA' : ContractingWith c.toNNReal A :=
    ⟨Real.toNNReal_lt_one.2 hc.lt_one, .of_dist_le' (dist_maxOperator_le hA hc)⟩
  ⟨hA'.fixedPoint, hA'.fixedPoint_isFixedPt, fun _ ↦ hA'.fixedPoint_unique⟩

/-! ### Policies whose return is close to the fixed point -/

/-- **Corollary 1 (i).** If $Av^* = v^*$, then for each $ε > 0$ some policy has
$ρ(H_δ v^*, v^*) ≤ ε(1 - c)$. -/
theorem exists_residual_le (hH : IsPolicyOperator h H) (hA : IsMaxOperator h A)
    (hc : IsContraction h c) (hvStar : A vStar = vStar) (hε : 0 < ε) :
    ∃ δ, dist (H δ vStar) vStar ≤ ε * (1 - c) := by
  have hpos : 0 < ε * (1 - c) := mul_pos hε (sub_pos.2 hc.lt_one)
  have (x : Ω) : ∃ d, |h x d vStar - A vStar x| ≤ ε * (1 - c) := by
    obtain ⟨_, ⟨d, rfl⟩, hlt, hle⟩ := (hA vStar x).exists_between (sub_lt_self _ hpos)
    exact ⟨d, abs_le.2 ⟨by linarith, by linarith⟩⟩
  choose δ hδ using this
  refine ⟨δ, lp.dist_le_of_forall_abs_sub_le hpos.le fun x ↦ ?_⟩
  simpa only [hH δ vStar x, hvStar] using hδ x

/-- **Corollary 1 (ii).** A policy with $ρ(H_δ v^*, v^*) ≤ ε(1 - c)$ has $ρ(v_δ, v^*) ≤ ε$.
The paper's hypotheses $Av^* = v^*$ and $ε > 0$ are not needed. -/
theorem dist_policyReturn_le_of_residual_le (hH : IsPolicyOperator h H) (hc : IsContraction h c)
    (hv : IsPolicyReturn H v) (hδ : dist (H δ vStar) vStar ≤ ε * (1 - c)) :
    dist (v δ) vStar ≤ ε :=
  (dist_policyReturn_le hH hc hv δ vStar).trans ((div_le_iff₀ (sub_pos.2 hc.lt_one)).2 hδ)

/-- **Corollary 1 (iii).** A policy with $ρ(H_δ v^*, v^*) = 0$ has $v_δ = v^*$.
The paper's hypothesis $Av^* = v^*$ is not needed. -/
theorem policyReturn_eq_of_residual_eq_zero (hH : IsPolicyOperator h H) (hc : IsContraction h c)
    (hv : IsPolicyReturn H v) (hδ : dist (H δ vStar) vStar = 0) : v δ = vStar :=
  dist_le_zero.1 <| dist_policyReturn_le_of_residual_le hH hc hv (by rw [hδ, zero_mul])

end Denardo
