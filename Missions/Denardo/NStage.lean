/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.Denardo.Contraction

import Missions.ForMathlib.Analysis.Normed.Lp.Monotone
import Missions.ForMathlib.Analysis.Normed.Lp.lpSpace

/-!
# Contraction in `N` stages

Theorem 4 asks only that `N` stages of each policy contract. Then neither $A$ nor $A^N$ need be a
contraction with that modulus. But $E$ is one: it is the maximization operator of another dynamic
program, whose decisions are whole policies. Monotonicity ties its fixed point to $A$.

## Main results

* `Denardo.exists_isNStageOperator`: the operator $E$ exists.
* `Denardo.IsNStageContraction.existsUnique_isPolicyReturn`,
  `Denardo.IsNStageContraction.apply_eq_self_iff`: Theorem 4 (a).
* `Denardo.IsNStageContraction.dist_policyReturn_le`: Theorem 4 (b).
* `Denardo.IsNStageContraction.dist_nStageOperator_le`: Theorem 4 (c).
* `Denardo.IsNStageContraction.exists_isOptimalReturn`: Theorem 4 (d).
* `Denardo.IsNStageContraction.dist_iterate_maxOperator_le`: Theorem 4 (e).
-/

public section

open Function
open scoped ENNReal lp

namespace Denardo

variable {Ω : Type*} {D : Ω → Type*} {h : ∀ x, D x → ℓ^∞(Ω, ℝ) → ℝ} {N : ℕ} {c ε : ℝ}
  {H : (∀ x, D x) → ℓ^∞(Ω, ℝ) → ℓ^∞(Ω, ℝ)} {A E : ℓ^∞(Ω, ℝ) → ℓ^∞(Ω, ℝ)}
  {v : (∀ x, D x) → ℓ^∞(Ω, ℝ)} {f u w : ℓ^∞(Ω, ℝ)} {δ : ∀ x, D x}

/-! ### Consequences of monotonicity alone -/

theorem IsMonotone.iterate (hmono : IsMonotone H) : ∀ n : ℕ, IsMonotone fun δ ↦ (H δ)^[n]
  | 0 => fun _ _ _ huw ↦ huw
  | n + 1 => fun δ u w huw ↦ IsMonotone.iterate hmono n δ _ _ (hmono δ u w huw)

theorem policyOperator_le_maxOperator (hH : IsPolicyOperator h H) (hA : IsMaxOperator h A)
    (hmono : IsMonotone H) (huw : ∀ x, u x ≤ w x) (δ : ∀ x, D x) (x : Ω) : H δ u x ≤ A w x :=
  (hmono δ u w huw x).trans <| (hH δ w x).trans_le (hA.le_apply x (δ x) w)

/-- Some policy comes within `ε` of $Aw$ at every state. -/
theorem exists_maxOperator_le_add (hH : IsPolicyOperator h H) (hA : IsMaxOperator h A) (hε : 0 < ε)
    (w : ℓ^∞(Ω, ℝ)) : ∃ δ, ∀ x, A w x ≤ H δ w x + ε := by
  have (x : Ω) : ∃ d, A w x ≤ h x d w + ε := by
    obtain ⟨_, ⟨d, rfl⟩, hlt, -⟩ := (hA w x).exists_between (sub_lt_self _ hε)
    exact ⟨d, sub_le_iff_le_add.1 hlt.le⟩
  choose δ hδ using this
  exact ⟨δ, fun x ↦ hH δ w x ▸ hδ x⟩

/-- The maximization operator is monotone. -/
theorem maxOperator_mono (hH : IsPolicyOperator h H) (hA : IsMaxOperator h A) (hmono : IsMonotone H)
    (huw : ∀ x, u x ≤ w x) (x : Ω) : A u x ≤ A w x :=
  le_of_forall_pos_le_add fun _ hε ↦ by
    obtain ⟨δ, hδ⟩ := exists_maxOperator_le_add hH hA hε u
    linarith [hδ x, policyOperator_le_maxOperator hH hA hmono huw δ x]

/-- Keeping to one policy is no better than choosing afresh at each stage: $H_δ^n w ≤ A^n w$. -/
theorem iterate_policyOperator_le (hH : IsPolicyOperator h H) (hA : IsMaxOperator h A)
    (hmono : IsMonotone H) (n : ℕ) (w : ℓ^∞(Ω, ℝ)) (δ : ∀ x, D x) (x : Ω) :
    (H δ)^[n] w x ≤ A^[n] w x := by
  induction n generalizing x with
  | zero => exact le_rfl
  | succ n ih =>
    rw [iterate_succ_apply', iterate_succ_apply']
    exact policyOperator_le_maxOperator hH hA hmono ih δ x

/-- **The operator $E$ exists.** Under monotonicity, $\sup_δ H_δ^N w$ is a bounded function, since
it lies between $H_δ^N w$, for any one policy, and $A^N w$. -/
theorem exists_isNStageOperator (hH : IsPolicyOperator h H) (hA : IsMaxOperator h A)
    (hmono : IsMonotone H) (N : ℕ) : ∃ E, IsNStageOperator H N E := by
  have := hA.nonempty
  choose E hE using fun w ↦ lp.exists_forall_isLUB (iterate_policyOperator_le hH hA hmono N w)
  exact ⟨E, hE⟩

/-- $E$ is the maximization operator of the program whose decisions are whole policies. -/
theorem IsNStageOperator.isMaxOperator (hE : IsNStageOperator H N E) :
    IsMaxOperator (fun x δ w ↦ (H δ)^[N] w x) E :=
  hE

namespace IsNStageContraction

variable (hc : IsNStageContraction H N c)
include hc

/-! ### Consequences of contraction alone -/

theorem contractingWith (δ : ∀ x, D x) : ContractingWith c.toNNReal (H δ)^[N] :=
  ⟨Real.toNNReal_lt_one.2 hc.lt_one, .of_dist_le' (hc.dist_iterate_le δ)⟩

/-- The program whose decisions are whole policies is a contraction in one stage. -/
theorem isContraction : IsContraction (fun x δ w ↦ (H δ)^[N] w x) c :=
  ⟨hc.nonneg, hc.lt_one, fun x δ u w ↦ (lp.abs_sub_le_dist _ _ x).trans (hc.dist_iterate_le δ u w)⟩

/-- **Theorem 4 (a).** The fixed point of $H_δ^N$ is a fixed point of $H_δ$, and the only one. -/
theorem apply_eq_self_iff (hu : (H δ)^[N] u = u) (w : ℓ^∞(Ω, ℝ)) : H δ w = w ↔ w = u := by
  refine ⟨fun hw ↦ (hc.contractingWith δ).fixedPoint_unique' (iterate_fixed hw N) hu, ?_⟩
  rintro rfl
  rw [(hc.contractingWith δ).fixedPoint_unique hu]
  exact (hc.contractingWith δ).isFixedPt_fixedPoint_iterate

/-- Under the $N$-stage contraction assumption every policy $δ$ has exactly one return function, the
bounded solution of $H_δ v_δ = v_δ$. -/
theorem existsUnique_isPolicyReturn : ∃! v, IsPolicyReturn H v :=
  ⟨fun δ ↦ (hc.contractingWith δ).fixedPoint,
    fun δ ↦ (hc.contractingWith δ).isFixedPt_fixedPoint_iterate,
    fun _ hv ↦ funext fun δ ↦ (hc.contractingWith δ).fixedPoint_unique (iterate_fixed (hv δ) N)⟩

theorem dist_iterate_self_le (δ : ∀ x, D x) (w : ℓ^∞(Ω, ℝ)) (n : ℕ) :
    dist ((H δ)^[n] w) w ≤ n * dist (H δ w) w := by
  induction n with
  | zero => simp
  | succ n ih =>
    rw [iterate_succ_apply', Nat.cast_succ]
    linarith [dist_triangle (H δ ((H δ)^[n] w)) (H δ w) w, hc.dist_le δ ((H δ)^[n] w) w]

/-- **Theorem 4 (b).** The residual of any bounded $w$ controls its distance to a policy's return:
$ρ(v_δ, w) ≤ N ρ(H_δ w, w)/(1 - c)$. -/
theorem dist_policyReturn_le (hv : IsPolicyReturn H v) (δ : ∀ x, D x) (w : ℓ^∞(Ω, ℝ)) :
    dist (v δ) w ≤ N * dist (H δ w) w / (1 - c) := by
  have := (hc.contractingWith δ).dist_le_of_fixedPoint w (iterate_fixed (hv δ) N)
  rw [dist_comm w, dist_comm w, Real.coe_toNNReal c hc.nonneg] at this
  exact this.trans <|
    div_le_div_of_nonneg_right (hc.dist_iterate_self_le δ w N) (sub_nonneg.2 hc.lt_one.le)

/-- **Theorem 4 (c).** The operator $E$ has modulus at most $c$: $ρ(Eu, Ew) ≤ c\,ρ(u, w)$. -/
theorem dist_nStageOperator_le (hE : IsNStageOperator H N E) (u w : ℓ^∞(Ω, ℝ)) :
    dist (E u) (E w) ≤ c * dist u w :=
  dist_maxOperator_le hE.isMaxOperator hc.isContraction u w

/-! ### The optimal return -/

/-- If $H_δ^N w ≤ w$ then $v_δ ≤ w$. -/
theorem policyReturn_le (hmono : IsMonotone H) (hv : IsPolicyReturn H v)
    (hw : ∀ x, (H δ)^[N] w x ≤ w x) (x : Ω) : v δ x ≤ w x := by
  simpa using lp.le_add_div_of_sub_apply_le (u := v δ) (w := w) (hmono.iterate N δ)
    (hc.contractingWith δ) le_rfl (fun x ↦ by simpa [iterate_fixed (hv δ) N] using hw x) x

/-- If $w ≤ H_δ w + ε$ then $w ≤ v_δ + Nε/(1 - c)$. -/
theorem le_policyReturn_add (hmono : IsMonotone H) (hv : IsPolicyReturn H v) (hε : 0 ≤ ε)
    (hw : ∀ x, w x ≤ H δ w x + ε) (x : Ω) : w x ≤ v δ x + N * ε / (1 - c) := by
  have hiter (n : ℕ) (x : Ω) : w x ≤ (H δ)^[n] w x + n * ε := by
    induction n generalizing x with
    | zero => simp
    | succ n ih =>
      have := lp.apply_le_apply_add (hmono δ) (.mk_one (hc.dist_le δ)) (by positivity) ih x
      rw [NNReal.coe_one] at this
      rw [iterate_succ_apply', Nat.cast_succ]
      linarith [hw x]
  rw [← Real.coe_toNNReal c hc.nonneg]
  refine lp.le_add_div_of_sub_apply_le (T := (H δ)^[N]) (hmono.iterate N δ) (hc.contractingWith δ)
    (by positivity) (fun x ↦ ?_) x
  rw [iterate_fixed (hv δ) N]
  linarith [hiter N x]

/-- If $w ≤ Aw$ then $w$ lies below the optimal return. -/
theorem le_optimalReturn (hH : IsPolicyOperator h H) (hA : IsMaxOperator h A) (hmono : IsMonotone H)
    (hv : IsPolicyReturn H v) (hf : IsOptimalReturn v f) (hw : ∀ x, w x ≤ A w x) (x : Ω) :
    w x ≤ f x := by
  refine le_of_forall_pos_le_add fun ε' hε' ↦ ?_
  obtain ⟨ε, hε, hsmall⟩ := exists_pos_mul_lt hε' (N / (1 - c))
  obtain ⟨δ, hδ⟩ := exists_maxOperator_le_add hH hA hε w
  exact (hc.le_policyReturn_add hmono hv hε.le (fun x ↦ (hw x).trans (hδ x)) x).trans <|
    add_le_add ((hf x).1 ⟨δ, rfl⟩) ((mul_div_right_comm ..).trans_le hsmall.le)

/-- The optimal return is a fixed point of $A$. -/
theorem maxOperator_optimalReturn (hH : IsPolicyOperator h H) (hA : IsMaxOperator h A)
    (hmono : IsMonotone H) (hv : IsPolicyReturn H v) (hf : IsOptimalReturn v f) : A f = f := by
  have hle (x : Ω) : f x ≤ A f x := (hf x).2 <| Set.forall_mem_range.2 fun δ ↦
    hv δ ▸ policyOperator_le_maxOperator hH hA hmono (fun x ↦ (hf x).1 ⟨δ, rfl⟩) δ x
  exact lp.ext <| funext fun x ↦
    (hc.le_optimalReturn hH hA hmono hv hf (maxOperator_mono hH hA hmono hle) x).antisymm (hle x)

/-- The optimal return is a fixed point of $E$. -/
theorem nStageOperator_optimalReturn (hH : IsPolicyOperator h H) (hA : IsMaxOperator h A)
    (hmono : IsMonotone H) (hE : IsNStageOperator H N E) (hv : IsPolicyReturn H v)
    (hf : IsOptimalReturn v f) : E f = f := by
  refine lp.ext <| funext fun x ↦ le_antisymm (hE.isMaxOperator.apply_le fun δ ↦ ?_) <|
    (hf x).2 <| Set.forall_mem_range.2 fun δ ↦ ?_
  · simpa only [iterate_fixed (hc.maxOperator_optimalReturn hH hA hmono hv hf)] using
      iterate_policyOperator_le hH hA hmono N f δ x
  · calc v δ x = (H δ)^[N] (v δ) x := by rw [iterate_fixed (hv δ)]
      _ ≤ (H δ)^[N] f x := hmono.iterate N δ _ _ (fun x ↦ (hf x).1 ⟨δ, rfl⟩) x
      _ ≤ E f x := hE.isMaxOperator.le_apply x δ f

/-- **Theorem 4 (d).** Under the $N$-stage contraction and monotonicity assumptions, the optimal
return $f(x) = \sup_δ v_δ(x)$ is a bounded function. It is the only fixed point of $E$, and the only
fixed point of $A$. -/
theorem exists_isOptimalReturn (hH : IsPolicyOperator h H) (hA : IsMaxOperator h A)
    (hmono : IsMonotone H) (hE : IsNStageOperator H N E) (hv : IsPolicyReturn H v) :
    ∃ f : ℓ^∞(Ω, ℝ), IsOptimalReturn v f ∧ (∀ w, E w = w ↔ w = f) ∧ ∀ w, A w = w ↔ w = f := by
  have := hA.nonempty
  -- The fixed point `u` of `E` lies above every return, so their supremum is bounded.
  obtain ⟨u, hu, hunique⟩ := existsUnique_fixedPoint hE.isMaxOperator hc.isContraction
  obtain ⟨f, hf⟩ := lp.exists_forall_isLUB fun δ ↦ hc.policyReturn_le (δ := δ) (w := u) hmono hv
    fun x ↦ (hE.isMaxOperator.le_apply x δ u).trans_eq (by rw [hu])
  obtain rfl := hunique f (hc.nStageOperator_optimalReturn hH hA hmono hE hv hf)
  refine ⟨f, hf, fun w ↦ ⟨hunique w, fun hw ↦ hw ▸ hu⟩, fun w ↦
    ⟨fun hw ↦ ?_, fun hw ↦ hw ▸ hc.maxOperator_optimalReturn hH hA hmono hv hf⟩⟩
  refine lp.ext <| funext fun x ↦
    (hc.le_optimalReturn hH hA hmono hv hf (fun x ↦ by rw [hw]) x).antisymm <|
      (hf x).2 <| Set.forall_mem_range.2 fun δ ↦ hc.policyReturn_le hmono hv (fun x ↦ ?_) x
  simpa only [iterate_fixed hw] using iterate_policyOperator_le hH hA hmono N w δ x

/-- **Theorem 4 (e).** From below the optimal return $f$, value iteration contracts in $N$ stages:
if $w ≤ f$ then $ρ(A^N w, f) ≤ c\,ρ(w, f)$. -/
theorem dist_iterate_maxOperator_le (hH : IsPolicyOperator h H) (hA : IsMaxOperator h A)
    (hmono : IsMonotone H) (hv : IsPolicyReturn H v) (hf : IsOptimalReturn v f)
    (hw : ∀ x, w x ≤ f x) : dist (A^[N] w) f ≤ c * dist w f := by
  -- `A^[N] w` lies between `E w` and `f = E f`.
  obtain ⟨E, hE⟩ := exists_isNStageOperator hH hA hmono N
  have hle : ∀ x, A^[N] w x ≤ f x :=
    Iterate.rec (fun u : ℓ^∞(Ω, ℝ) ↦ ∀ x, u x ≤ f x) hw (fun u hu x ↦ by
      simpa only [hc.maxOperator_optimalReturn hH hA hmono hv hf] using
        maxOperator_mono hH hA hmono hu x) N
  have hdist := hc.dist_nStageOperator_le hE w f
  rw [hc.nStageOperator_optimalReturn hH hA hmono hE hv hf] at hdist
  refine lp.dist_le_of_forall_abs_sub_le (mul_nonneg hc.nonneg dist_nonneg) fun x ↦ ?_
  have hge : E w x ≤ A^[N] w x :=
    hE.isMaxOperator.apply_le fun δ ↦ iterate_policyOperator_le hH hA hmono N w δ x
  rw [abs_of_nonpos (sub_nonpos.2 (hle x))]
  linarith [neg_le_of_abs_le (lp.abs_sub_le_dist (E w) f x)]

end IsNStageContraction

end Denardo
