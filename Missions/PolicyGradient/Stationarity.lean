/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.PolicyGradient.Defs

import Mathlib.Analysis.Calculus.FDeriv.Add
import Missions.ForMathlib.Analysis.Calculus.Gradient.Projected
import Missions.PolicyGradient.Domination
import Missions.PolicyGradient.Gradient
import Missions.PolicyGradient.Policies

/-!
# Projected gradient ascent reaches a nearly stationary policy

The theory of projected gradient descent, applied to $-V^\pi(\mu)$: some step is short, and the
policy after a short step is nearly stationary (Proposition B.1). By gradient domination, it is then
nearly optimal.
-/

public section

open MarkovDecision
open scoped Gradient RealInnerProductSpace

namespace PolicyGradient

variable {S A : Type*} [Fintype S] [DecidableEq S] [Fintype A] {P : S → A → S → ℝ} {r : S → A → ℝ}
  {γ β η ε D : ℝ} {μ ρ : S → ℝ} {proj : EuclideanSpace ℝ (S × A) → EuclideanSpace ℝ (S × A)}
  {π πNext πBar πStar v : EuclideanSpace ℝ (S × A)} {run : ℕ → EuclideanSpace ℝ (S × A)}

private theorem hasGradientAt_neg_objective (hM : IsMDP P r γ) (hπ : π ∈ policies S A) :
    HasGradientAt (fun w ↦ -objective P r γ μ w) (-∇ (objective P r γ μ) π) π := by
  rw [hasGradientAt_iff_hasFDerivAt, map_neg]
  exact (hasGradientAt_objective hM hπ μ).differentiableAt.hasGradientAt.hasFDerivAt.neg

variable (hproj : IsNearestPointMap (policies S A) proj)
  (hsmooth : ∀ π₁ ∈ policies S A, ∀ π₂ ∈ policies S A,
    ‖∇ (objective P r γ μ) π₁ - ∇ (objective P r γ μ) π₂‖ ≤ β * ‖π₁ - π₂‖)
include hproj hsmooth

/-- Proposition B.1 for a feasible direction of any length. -/
theorem inner_sub_gradient_le (hπ : π ∈ policies S A) (hη : 0 < η)
    (hnext : πNext = proj (π + η • ∇ (objective P r γ μ) π)) (hπBar : πBar ∈ policies S A) :
    ⟪πBar - πNext, ∇ (objective P r γ μ) πNext⟫ ≤
      ‖πNext - π‖ / η * (η * β + 1) * ‖πBar - πNext‖ := by
  have := hproj.neg_inner_le_norm_gradientMapping_mul (g := fun w ↦ -∇ (objective P r γ μ) w)
    (β := β) convex_policies (by simpa only [← neg_sub', norm_neg] using hsmooth) hη hπ hπBar
  rwa [norm_gradientMapping hη.le, smul_neg, sub_neg_eq_add, ← hnext, inner_neg_left, neg_neg,
    real_inner_comm, norm_sub_rev π] at this

/-- **Near-stationarity** (Proposition B.1). Let $\nabla V(\mu)$ be $\beta$-Lipschitz on the
policies, and let $\pi^+$ be the iterate after $\pi$. If the gradient mapping $(\pi^+ - \pi) / \eta$
has norm at most $\epsilon$, then $v^\top \nabla V^{\pi^+}(\mu) \le \epsilon (\eta\beta + 1)$
whenever $\|v\|_2 \le 1$ and $\pi^+ + v$ is a policy.

The directions are those feasible at $\pi^+$, as in the paper's proof. Nothing is assumed about the
process beyond smoothness. -/
theorem inner_gradient_le_of_norm_sub_div_le (hβ : 0 ≤ β) (hπ : π ∈ policies S A) (hη : 0 < η)
    (hnext : πNext = proj (π + η • ∇ (objective P r γ μ) π)) (hε : ‖πNext - π‖ / η ≤ ε)
    (hv : ‖v‖ ≤ 1) (hfeasible : πNext + v ∈ policies S A) :
    ⟪v, ∇ (objective P r γ μ) πNext⟫ ≤ ε * (η * β + 1) := by
  have := inner_sub_gradient_le hproj hsmooth hπ hη hnext hfeasible
  rw [add_sub_cancel_left] at this
  grw [this, hv, mul_one, hε]

/-- After a short step of size `1 / β`, the policy is nearly as good as `πStar`. -/
theorem objective_sub_le_norm_sub (hM : IsMDP P r γ) (hμ : μ ∈ stdSimplex ℝ S)
    (hρ : ρ ∈ stdSimplex ℝ S) (hβ : 0 < β) (hrun : IsRun P r γ μ β⁻¹ proj run)
    (hπStar : πStar ∈ policies S A) (hD : ∀ s, visitation P γ πStar ρ s ≤ D * μ s) (t : ℕ) :
    objective P r γ ρ πStar - objective P r γ ρ (run (t + 1)) ≤
      D * (‖run (t + 1) - run t‖ / β⁻¹ * 2 * √(2 * Fintype.card S)) / (1 - γ) := by
  have hmem := hrun.mem hproj
  refine objective_sub_le_of_visitation_le hM hμ hρ (hmem (t + 1)) hπStar (fun πBar hπBar ↦ ?_) hD
  grw [inner_sub_gradient_le hproj hsmooth (hmem t) (inv_pos.2 hβ) (hrun.succ_eq t) hπBar,
    inv_mul_cancel₀ hβ.ne', one_add_one_eq_two, norm_sub_le_of_mem_policies hπBar (hmem _)]

/-- A step of size `1 / β` gains at least $\|G\|^2 / (2\beta)$, where $G$ is the gradient
mapping. -/
theorem norm_sub_sq_le_objective_sub (hM : IsMDP P r γ) (hβ : 0 < β)
    (hrun : IsRun P r γ μ β⁻¹ proj run) (t : ℕ) :
    (‖run (t + 1) - run t‖ / β⁻¹) ^ 2 ≤
      2 * β * (objective P r γ μ (run (t + 1)) - objective P r γ μ (run t)) := by
  have h := hproj.norm_gradientMapping_sq_le convex_policies
    (fun _ ↦ hasGradientAt_neg_objective (μ := μ) hM)
    (by simpa only [← neg_sub', norm_neg] using hsmooth) hβ (hrun.mem hproj t)
  rwa [norm_gradientMapping (inv_pos.2 hβ).le, smul_neg, sub_neg_eq_add (run t), ← hrun.succ_eq,
    norm_sub_rev, neg_sub_neg] at h

/-- With step size `1 / β`, one of the first `T` steps is short. -/
theorem exists_norm_sub_sq_le (hM : IsMDP P r γ) (hμ : μ ∈ stdSimplex ℝ S) (hβ : 0 < β)
    (hrun : IsRun P r γ μ β⁻¹ proj run) {T : ℕ} (hT : 0 < T) :
    ∃ t < T, (‖run (t + 1) - run t‖ / β⁻¹) ^ 2 ≤ 2 * β * (1 / (1 - γ)) / T := by
  obtain ⟨t, ht, h⟩ := hproj.exists_norm_gradientMapping_sq_le convex_policies
    (fun _ ↦ hasGradientAt_neg_objective (μ := μ) hM)
    (by simpa only [← neg_sub', norm_neg] using hsmooth) hβ
    (fun π hπ ↦ neg_le_neg (objective_mem_Icc hM hμ hπ).2) hrun.zero_mem
    (by simpa only [smul_neg, sub_neg_eq_add] using hrun.succ_eq) hT
  rw [norm_gradientMapping (inv_pos.2 hβ).le, smul_neg, sub_neg_eq_add, ← hrun.succ_eq,
    norm_sub_rev] at h
  refine ⟨t, ht, h.trans ?_⟩
  gcongr 2
  linarith [(objective_mem_Icc hM hμ hrun.zero_mem).1]

end PolicyGradient
