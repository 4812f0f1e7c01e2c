/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.PolicyGradient.Defs

import Missions.PolicyGradient.Gradient
import Missions.PolicyGradient.Policies
import Missions.PolicyGradient.Stationarity

/-!
# Projected policy gradient finds a nearly optimal policy

## Main results

* `PolicyGradient.exists_objective_sub_le`: the bound with constant 32, against any policy.
* `PolicyGradient.exists_optimal_sub_le`: Theorem 4.1, with the paper's constant 64.

## References

* A. Agarwal, S. M. Kakade, J. D. Lee, G. Mahajan, *On the Theory of Policy Gradient Methods:
  Optimality, Approximation, and Distribution Shift*, JMLR 22(98), 2021
-/

public section

open Fintype MarkovDecision
open scoped Gradient

namespace PolicyGradient

variable {S A : Type*} [Fintype S] [DecidableEq S] [Fintype A] {P : S → A → S → ℝ} {r : S → A → ℝ}
  {γ β D ε : ℝ} {μ ρ : S → ℝ} {proj : EuclideanSpace ℝ (S × A) → EuclideanSpace ℝ (S × A)}
  {πStar : EuclideanSpace ℝ (S × A)} {run : ℕ → EuclideanSpace ℝ (S × A)} {T : ℕ}

/-- The rate of projected gradient ascent with step size `1 / β`, for any Lipschitz constant `β` of
the gradient. -/
theorem exists_objective_sub_le_sqrt (hM : IsMDP P r γ) (hμ : μ ∈ stdSimplex ℝ S)
    (hρ : ρ ∈ stdSimplex ℝ S) (hβ : 0 < β)
    (hsmooth : ∀ π ∈ policies S A, ∀ π' ∈ policies S A,
      ‖∇ (objective P r γ μ) π - ∇ (objective P r γ μ) π'‖ ≤ β * ‖π - π'‖)
    (hproj : IsNearestPointMap (policies S A) proj) (hrun : IsRun P r γ μ β⁻¹ proj run)
    (hπStar : πStar ∈ policies S A) (hD : ∀ s, visitation P γ πStar ρ s ≤ D * μ s) (hT : 0 < T) :
    ∃ t ≤ T, objective P r γ ρ πStar - objective P r γ ρ (run t) ≤
      √(16 * β * card S * D ^ 2 / (1 - γ) ^ 3 / T) := by
  -- Some step `t < T` is short. So iterate `t + 1` is nearly stationary, and by gradient domination
  -- it is nearly as good as `πStar`.
  obtain ⟨t, ht, hshort⟩ := exists_norm_sub_sq_le hproj hsmooth hM hμ hβ hrun hT
  have hgap := objective_sub_le_norm_sub hproj hsmooth hM hμ hρ hβ hrun hπStar hD t
  refine ⟨t + 1, ht, hgap.trans (Real.le_sqrt_of_sq_le ?_)⟩
  rw [div_pow, mul_pow, mul_pow, mul_pow, Real.sq_sqrt (by positivity)]
  grw [hshort]
  apply le_of_eq
  field [hM.one_sub_pos.ne']

/-- **Theorem 4.1 with 32 in place of 64.** The saving comes from the diameter of the set of
policies, bounded here by $\sqrt{2 |\mathcal S|}$ and in the paper by $2 \sqrt{|\mathcal S|}$. The
policy $\pi^\star$ to compete with need not be optimal. -/
theorem exists_objective_sub_le (hM : IsMDP P r γ) (hγ : 0 < γ) (hμ : μ ∈ stdSimplex ℝ S)
    (hρ : ρ ∈ stdSimplex ℝ S) (hproj : IsNearestPointMap (policies S A) proj)
    (hrun : IsRun P r γ μ (stepSize A γ) proj run) (hπStar : πStar ∈ policies S A)
    (hD : ∀ s, visitation P γ πStar ρ s ≤ D * μ s) (hε : 0 < ε)
    (hT : 32 * γ * card S * card A / ((1 - γ) ^ 6 * ε ^ 2) * D ^ 2 < T) :
    ∃ t ≤ T, objective P r γ ρ πStar - objective P r γ ρ (run t) ≤ ε := by
  have := hM.one_sub_pos
  have : 0 < card A := card_pos_iff.2 <|
    (nonempty_of_mem_stdSimplex hμ).elim (IsPolicy.nonempty hπStar)
  have hT₀ : (0 : ℝ) < T := hT.trans_le' (by positivity)
  rw [stepSize, ← inv_div] at hrun
  obtain ⟨t, ht, h⟩ := exists_objective_sub_le_sqrt hM hμ hρ (by positivity)
    (fun _ hπ _ hπ' ↦ norm_gradient_objective_sub_le hM hμ hπ hπ') hproj hrun hπStar hD
    (Nat.cast_pos.1 hT₀)
  refine ⟨t, ht, h.trans ?_⟩
  rw [Real.sqrt_le_left hε.le, div_le_iff₀ hT₀]
  grw [← hT]
  apply le_of_eq
  field

/-- **Convergence of projected policy gradient** (Agarwal, Kakade, Lee and Mahajan, Theorem 4.1).
Run projected gradient ascent on $V^\pi(\mu)$ from any policy, with step size
$\eta = (1 - \gamma)^3 / (2 \gamma |\mathcal A|)$. Let $\pi^\star$ be optimal, with
$d^{\pi^\star}_\rho \le D \mu$ at every state. Then
$\min_{t \le T} \{V^\star(\rho) - V^{(t)}(\rho)\} \le \epsilon$ whenever
$T > \frac{64 \gamma |\mathcal S| |\mathcal A|}{(1 - \gamma)^6 \epsilon^2} D^2$.

The paper prints the minimum over $t < T$, which is false; its proof gives $t \le T$. That
$\pi^\star$ is optimal, and not just a policy, is assumed only to mirror the paper. -/
theorem exists_optimal_sub_le (hM : IsMDP P r γ) (hγ : 0 < γ) (hμ : μ ∈ stdSimplex ℝ S)
    (hρ : ρ ∈ stdSimplex ℝ S) (hproj : IsNearestPointMap (policies S A) proj)
    (hrun : IsRun P r γ μ (stepSize A γ) proj run) (hπStar : IsOptimalPolicy P r γ πStar)
    (hD : ∀ s, visitation P γ πStar ρ s ≤ D * μ s) (hε : 0 < ε)
    (hT : 64 * γ * card S * card A / ((1 - γ) ^ 6 * ε ^ 2) * D ^ 2 < T) :
    ∃ t ≤ T, objective P r γ ρ πStar - objective P r γ ρ (run t) ≤ ε :=
  exists_objective_sub_le hM hγ hμ hρ hproj hrun hπStar.isPolicy hD hε <|
    hT.trans_le' (by gcongr; norm_num)

end PolicyGradient
