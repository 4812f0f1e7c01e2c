/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.ForMathlib.Probability.MarkovDecision.Policy
public import Missions.PolicyGradient.Defs

/-!
# The set of policies

The policies form a closed convex set of diameter at most $\sqrt{2 |\mathcal S|}$. It has a
nearest-point map, and projected gradient ascent has a run from each policy, which stays in the set.
-/

public section

open Finset MarkovDecision
open scoped Gradient

namespace PolicyGradient

variable {S A : Type*} [Fintype A] {π π' : EuclideanSpace ℝ (S × A)}

theorem convex_policies : Convex ℝ (policies S A) :=
  fun _ hπ _ hπ' _ _ ha hb hab s ↦ convex_stdSimplex ℝ A (hπ s) (hπ' s) ha hb hab

theorem isClosed_policies : IsClosed (policies S A) := by
  simp only [policies, IsPolicy, Set.ofPred_forall]
  exact isClosed_iInter fun s ↦ (isClosed_stdSimplex ℝ A).preimage (by fun_prop)

theorem toLp_deterministic_mem_policies [DecidableEq A] (f : S → A) :
    WithLp.toLp 2 (deterministic f) ∈ policies S A :=
  isPolicy_deterministic f

variable [Fintype S]

/-- If there is an action, the set of policies has a nearest-point map. -/
theorem exists_isNearestPointMap_policies [Nonempty A] :
    ∃ proj, IsNearestPointMap (policies S A) proj := by
  classical
  exact exists_isNearestPointMap
    ⟨_, toLp_deterministic_mem_policies fun _ ↦ Classical.arbitrary A⟩
    isClosed_policies convex_policies

/-- The projection acts state by state: the projection inequality holds in each row. -/
theorem sum_sub_mul_sub_nonpos {proj : EuclideanSpace ℝ (S × A) → EuclideanSpace ℝ (S × A)}
    (hproj : IsNearestPointMap (policies S A) proj) (x : EuclideanSpace ℝ (S × A))
    (hπ : π ∈ policies S A) (s : S) :
    ∑ a, (π (s, a) - proj x (s, a)) * (x (s, a) - proj x (s, a)) ≤ 0 := by
  classical
  have hmem : WithLp.toLp 2 (fun p ↦ if p.1 = s then π p else proj x p) ∈ policies S A :=
    fun s' ↦ by
      by_cases h : s' = s <;> simp only [h, ↓reduceIte]
      exacts [hπ s, hproj.mem x s']
  have := hproj.inner_sub_nonpos convex_policies x hmem
  rw [PiLp.inner_apply, Fintype.sum_prod_type,
    Fintype.sum_eq_single s fun s' hs' ↦ by simp [hs']] at this
  simpa using this

/-- With two actions, a projected step in the direction `g` raises the probability of the first by
at most half of its lead in `g`. -/
theorem proj_add_apply_zero_le {π g : EuclideanSpace ℝ (S × Fin 2)}
    {proj : EuclideanSpace ℝ (S × Fin 2) → EuclideanSpace ℝ (S × Fin 2)}
    (hproj : IsNearestPointMap (policies S (Fin 2)) proj) (hπ : π ∈ policies S (Fin 2)) {s : S}
    {c : ℝ} (hc : 0 ≤ c) (hg : g (s, 0) - g (s, 1) ≤ 2 * c) :
    proj (π + g) (s, 0) ≤ π (s, 0) + c := by
  have hrow := sum_sub_mul_sub_nonpos hproj (π + g) hπ s
  have hπ₁ := IsPolicy.sum_eq_one hπ s
  have hproj₁ := IsPolicy.sum_eq_one (hproj.mem (π + g)) s
  simp only [Fin.sum_univ_two, PiLp.add_apply] at hrow hπ₁ hproj₁
  rw [eq_sub_of_add_eq' hπ₁, eq_sub_of_add_eq' hproj₁] at hrow
  by_contra! h
  have hpos : 0 < proj (π + g) (s, 0) - π (s, 0) := by linarith
  linarith [mul_pos hpos (sub_pos.2 h), mul_le_mul_of_nonneg_left hg hpos.le]

/-- The set of policies has diameter at most $\sqrt{2 |\mathcal S|}$, which improves on the paper's
$2 \sqrt{|\mathcal S|}$. -/
theorem norm_sub_le_of_mem_policies (hπ : π ∈ policies S A) (hπ' : π' ∈ policies S A) :
    ‖π - π'‖ ≤ √(2 * Fintype.card S) := by
  refine Real.le_sqrt_of_sq_le ?_
  rw [EuclideanSpace.real_norm_sq_eq, Fintype.sum_prod_type]
  refine (sum_le_sum fun s _ ↦ sum_sub_sq_le_two_of_mem_stdSimplex (hπ s) (hπ' s)).trans_eq ?_
  simp [mul_comm]

theorem rowNorm_le_sqrt_card_mul_norm (u : EuclideanSpace ℝ (S × A)) :
    rowNorm u.ofLp ≤ √(Fintype.card A) * ‖u‖ := by
  refine rowNorm_le (by positivity) fun s ↦ ?_
  have hrow : √(∑ a, u (s, a) ^ 2) ≤ ‖u‖ := by
    rw [Real.sqrt_le_left (norm_nonneg u), EuclideanSpace.real_norm_sq_eq, Fintype.sum_prod_type]
    exact single_le_sum (f := fun s ↦ ∑ a, u (s, a) ^ 2)
      (fun _ _ ↦ sum_nonneg fun _ _ ↦ sq_nonneg _) (mem_univ s)
  grw [← hrow]
  simpa using Real.sum_mul_le_sqrt_mul_sqrt univ (fun _ ↦ 1) fun a ↦ |u (s, a)|

variable [DecidableEq S] {P : S → A → S → ℝ} {r : S → A → ℝ} {γ : ℝ} {μ : S → ℝ} {η : ℝ}
  {proj : EuclideanSpace ℝ (S × A) → EuclideanSpace ℝ (S × A)} {run : ℕ → EuclideanSpace ℝ (S × A)}

variable (P r γ μ η proj) in
/-- Projected gradient ascent has a run from each policy. -/
theorem exists_isRun (hπ : π ∈ policies S A) : ∃ run, IsRun P r γ μ η proj run ∧ run 0 = π :=
  ⟨fun t ↦ (fun w ↦ proj (w + η • ∇ (objective P r γ μ) w))^[t] π,
    ⟨hπ, fun t ↦ Function.iterate_succ_apply' _ t π⟩, rfl⟩

theorem IsRun.mem (hrun : IsRun P r γ μ η proj run)
    (hproj : IsNearestPointMap (policies S A) proj) : ∀ t, run t ∈ policies S A
  | 0 => hrun.zero_mem
  | t + 1 => hrun.succ_eq t ▸ hproj.mem _

end PolicyGradient
