/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.PolicyGradient.Defs

import Missions.ForMathlib.Probability.MarkovDecision.Value
import Missions.PolicyGradient.Gradient

/-!
# Gradient domination

Lemma 4.1 stands in for concavity: the shortfall of a policy is at most its steepest feasible slope,
times a coefficient that measures how well the start distribution covers the states.
-/

public section

open Finset MarkovDecision Matrix WithLp
open scoped Gradient RealInnerProductSpace

namespace PolicyGradient

variable {S A : Type*} [Fintype S] [DecidableEq S] [Fintype A] {P : S → A → S → ℝ} {r : S → A → ℝ}
  {γ D D₁ G : ℝ} {μ ρ : S → ℝ} {π πStar : EuclideanSpace ℝ (S × A)}

/-- **Gradient domination** (Lemma 4.1, the sharper form). We have
$V^{\pi^\star}(\rho) - V^\pi(\rho) \le D_1 G$, provided that
$d^{\pi^\star}_\rho \le D_1 d^\pi_\mu$ at every state and that no policy $\bar\pi$ has a slope
$(\bar\pi - \pi)^\top \nabla V^\pi(\mu)$ above $G$. The policy $\pi^\star$ need not be optimal. -/
theorem objective_sub_le_of_visitation_le_visitation (hM : IsMDP P r γ) (hμ : μ ∈ stdSimplex ℝ S)
    (hρ : ρ ∈ stdSimplex ℝ S) (hπ : π ∈ policies S A) (hπStar : πStar ∈ policies S A)
    (hG : ∀ πBar ∈ policies S A, ⟪πBar - π, ∇ (objective P r γ μ) π⟫ ≤ G)
    (hD₁ : ∀ s, visitation P γ πStar ρ s ≤ D₁ * visitation P γ π μ s) :
    objective P r γ ρ πStar - objective P r γ ρ π ≤ D₁ * G := by
  -- In the performance difference lemma, replace the actions of `πStar` by those of a policy `πBar`
  -- that is greedy for the advantage. All terms are then nonnegative, so the weights can be raised.
  obtain ⟨πBar, hπBar, hmax⟩ := hM.exists_isPolicy_average_advantage_le hπ
  have hd := hM.visitation_mem_stdSimplex hπStar hρ
  have hD₁₀ : 0 ≤ D₁ := zero_le_one.trans <|
    one_le_of_mem_stdSimplex_of_le_mul hd (hM.visitation_mem_stdSimplex hπ hμ) hD₁
  calc objective P r γ ρ πStar - objective P r γ ρ π
      = visitation P γ πStar ρ ⬝ᵥ average πStar (advantage P r γ π) / (1 - γ) := by
        rw [objective_sub_objective, hM.dotProduct_value_sub_value hπStar hπ]
    _ ≤ (D₁ • visitation P γ π μ) ⬝ᵥ average πBar (advantage P r γ π) / (1 - γ) :=
        div_le_div_of_nonneg_right (sum_le_sum fun s _ ↦ mul_le_mul_of_nonneg (hD₁ s)
          ((hmax s).2 _ hπStar) (hd.1 s) (hmax s).1) hM.one_sub_pos.le
    _ = D₁ * ⟪toLp 2 πBar - π, ∇ (objective P r γ μ) π⟫ := by
        rw [inner_gradient_objective hM hπ, hM.average_advantage hπBar hπ, smul_dotProduct,
          hM.dotProduct_occupancy_mulVec (hM.mul_rowNorm_lt_one hπ), smul_eq_mul, mul_div_assoc,
          ofLp_sub]
    _ ≤ D₁ * G := mul_le_mul_of_nonneg_left (hG _ hπBar) hD₁₀

/-- **Gradient domination** (Lemma 4.1). We have
$V^{\pi^\star}(\rho) - V^\pi(\rho) \le D G / (1 - \gamma)$, provided that
$d^{\pi^\star}_\rho \le D \mu$ at every state and that no policy $\bar\pi$ has a slope
$(\bar\pi - \pi)^\top \nabla V^\pi(\mu)$ above $G$. The policy $\pi^\star$ need not be optimal. -/
theorem objective_sub_le_of_visitation_le (hM : IsMDP P r γ) (hμ : μ ∈ stdSimplex ℝ S)
    (hρ : ρ ∈ stdSimplex ℝ S) (hπ : π ∈ policies S A) (hπStar : πStar ∈ policies S A)
    (hG : ∀ πBar ∈ policies S A, ⟪πBar - π, ∇ (objective P r γ μ) π⟫ ≤ G)
    (hD : ∀ s, visitation P γ πStar ρ s ≤ D * μ s) :
    objective P r γ ρ πStar - objective P r γ ρ π ≤ D * G / (1 - γ) := by
  have := hM.one_sub_pos
  have := one_le_of_mem_stdSimplex_of_le_mul (hM.visitation_mem_stdSimplex hπStar hρ) hμ hD
  rw [mul_div_right_comm]
  refine objective_sub_le_of_visitation_le_visitation hM hμ hρ hπ hπStar hG fun s ↦ ?_
  calc visitation P γ πStar ρ s ≤ D * μ s := hD s
    _ = D / (1 - γ) * ((1 - γ) * μ s) := by field
    _ ≤ D / (1 - γ) * visitation P γ π μ s := by grw [hM.mul_le_visitation hπ hμ.1]

end PolicyGradient
