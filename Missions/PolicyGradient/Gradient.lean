/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.ForMathlib.Probability.MarkovDecision.Occupancy
public import Missions.PolicyGradient.Defs

import Missions.ForMathlib.Analysis.Calculus.Gradient.Caratheodory
import Missions.ForMathlib.Probability.MarkovDecision.Perturbation
import Missions.PolicyGradient.Policies

/-!
# The gradient of the value, and its smoothness

## Main results

* `PolicyGradient.gradient_objective_apply`: equation (7), the gradient at a policy.
* `PolicyGradient.norm_gradient_value_sub_le`: Lemma D.3, the gradient is Lipschitz on the policies.
-/

public section

open Finset MarkovDecision Matrix WithLp
open scoped Gradient RealInnerProductSpace

namespace PolicyGradient

variable {S A : Type*} [Fintype S] [Fintype A]
  {P : S → A → S → ℝ} {r : S → A → ℝ} {γ : ℝ} {μ : S → ℝ} {π π' : EuclideanSpace ℝ (S × A)}

private theorem inner_toLp_mul (d : S → ℝ) (q : S → A → ℝ) (u : EuclideanSpace ℝ (S × A)) :
    ⟪toLp 2 fun p : S × A ↦ d p.1 * q p.1 p.2, u⟫ = d ⬝ᵥ average u.ofLp q := by
  simp [PiLp.inner_apply, dotProduct, average, Fintype.sum_prod_type, mul_sum, mul_left_comm]

variable [DecidableEq S]

theorem objective_sub_objective :
    objective P r γ μ π - objective P r γ μ π' = μ ⬝ᵥ (value P r γ π - value P r γ π') :=
  (dotProduct_sub ..).symm

@[simp]
theorem objective_single (s : S) :
    objective P r γ (Pi.single s 1) = fun π : EuclideanSpace ℝ (S × A) ↦ value P r γ π s :=
  funext fun _ ↦ single_one_dotProduct s _

theorem objective_mem_Icc (hM : IsMDP P r γ) (hμ : μ ∈ stdSimplex ℝ S) (hπ : π ∈ policies S A) :
    objective P r γ μ π ∈ Set.Icc 0 (1 / (1 - γ)) :=
  ⟨sum_nonneg fun s _ ↦ mul_nonneg (hμ.1 s) (hM.value_nonneg hπ s),
    (le_of_abs_le (abs_dotProduct_le_of_mem_stdSimplex hμ _)).trans (hM.norm_value_le hπ)⟩

/-! ### The gradient -/

/-- **The policy gradient** (equation (7)). As a function of an unconstrained table, the objective
is differentiable at each policy $\pi$, and its gradient there has the entries
$\frac1{1 - \gamma} d^\pi_\mu(s) Q^\pi(s, a)$. The weights $\mu$ may be any real numbers. -/
theorem hasGradientAt_objective (hM : IsMDP P r γ) (hπ : π ∈ policies S A) (μ : S → ℝ) :
    HasGradientAt (objective P r γ μ)
      (toLp 2 fun p ↦ 1 / (1 - γ) * visitation P γ π μ p.1 * actionValue P r γ π p.1 p.2) π := by
  -- By the performance difference lemma, the slope from `π` to a nearby table `w` is the claimed
  -- gradient with `Q^w` in place of `Q^π`; and `Q^w` is continuous in `w`.
  have h := hM.mul_rowNorm_lt_one hπ
  have hofLp : ContinuousAt (ofLp : EuclideanSpace ℝ (S × A) → _) π := by fun_prop
  let d (s : S) := 1 / (1 - γ) * visitation P γ π μ s
  refine ContinuousAt.hasGradientAt_of_sub_eq_inner
    (g := fun w : EuclideanSpace ℝ (S × A) ↦ toLp 2 fun p ↦ d p.1 * actionValue P r γ w p.1 p.2)
    ?_ ?_
  · exact (PiLp.continuous_toLp 2 _).continuousAt.comp <| continuousAt_pi.2 fun p ↦
      continuousAt_const.mul ((hM.continuousAt_actionValue hπ p.1 p.2).comp hofLp)
  · filter_upwards [hofLp.eventually (hM.eventually_mul_rowNorm_lt_one hπ)] with w hw
    rw [← neg_sub π, ← neg_sub (objective P r γ μ π), inner_neg_right, inner_toLp_mul,
      objective_sub_objective, hM.value_sub_value h hw, hM.dotProduct_occupancy_mulVec h,
      ← one_div_mul_eq_div, ← smul_eq_mul, ← smul_dotProduct]
    rfl

/-- **Equation (7)**, entry by entry: at a policy,
$\partial V^\pi(\mu) / \partial \pi(a \mid s) = \frac1{1 - \gamma} d^\pi_\mu(s) Q^\pi(s, a)$. -/
theorem gradient_objective_apply (hM : IsMDP P r γ) (hπ : π ∈ policies S A) (μ : S → ℝ) (s : S)
    (a : A) :
    ∇ (objective P r γ μ) π (s, a) =
      1 / (1 - γ) * visitation P γ π μ s * actionValue P r γ π s a := by
  rw [(hasGradientAt_objective hM hπ μ).gradient]

theorem inner_gradient_objective (hM : IsMDP P r γ) (hπ : π ∈ policies S A) (μ : S → ℝ)
    (u : EuclideanSpace ℝ (S × A)) :
    ⟪u, ∇ (objective P r γ μ) π⟫ = μ ⬝ᵥ occupancy P γ π *ᵥ average u (actionValue P r γ π) := by
  rw [real_inner_comm, (hasGradientAt_objective hM hπ μ).gradient,
    hM.dotProduct_occupancy_mulVec (hM.mul_rowNorm_lt_one hπ), ← one_div_mul_eq_div _ (_ ⬝ᵥ _),
    ← smul_eq_mul _ (_ ⬝ᵥ _), ← smul_dotProduct, ← inner_toLp_mul]
  rfl

/-! ### Smoothness -/

/-- Lemma D.3 in a direction `u`. -/
theorem inner_gradient_objective_sub_le (hM : IsMDP P r γ) (hμ : μ ∈ stdSimplex ℝ S)
    (hπ : π ∈ policies S A) (hπ' : π' ∈ policies S A) (u : EuclideanSpace ℝ (S × A)) :
    ⟪u, ∇ (objective P r γ μ) π - ∇ (objective P r γ μ) π'⟫ ≤
      2 * γ * Fintype.card A / (1 - γ) ^ 3 * ‖π - π'‖ * ‖u‖ := by
  have := hM.discount_nonneg
  have := hM.one_sub_pos
  calc ⟪u, ∇ (objective P r γ μ) π - ∇ (objective P r γ μ) π'⟫
    _ ≤ 2 * γ / (1 - γ) ^ 3 * (rowNorm (π - π').ofLp * rowNorm u.ofLp) := by
        rw [inner_sub_right, inner_gradient_objective hM hπ, inner_gradient_objective hM hπ',
          ← dotProduct_sub]
        exact (le_of_abs_le (abs_dotProduct_le_of_mem_stdSimplex hμ _)).trans
          (hM.norm_occupancy_mulVec_average_sub_le hπ hπ' u)
    _ ≤ 2 * γ / (1 - γ) ^ 3 * (√(Fintype.card A) * ‖π - π'‖ * (√(Fintype.card A) * ‖u‖)) := by
        gcongr
        exacts [rowNorm_nonneg _, rowNorm_le_sqrt_card_mul_norm _, rowNorm_le_sqrt_card_mul_norm _]
    _ = 2 * γ * Fintype.card A / (1 - γ) ^ 3 * ‖π - π'‖ * ‖u‖ := by
        rw [mul_mul_mul_comm, Real.mul_self_sqrt (Nat.cast_nonneg _)]
        ring

/-- Lemma D.3 for a random start: for a distribution $\mu$, the gradient of $V^\pi(\mu)$ is
Lipschitz on the policies, with constant $2 \gamma |\mathcal A| / (1 - \gamma)^3$. -/
theorem norm_gradient_objective_sub_le (hM : IsMDP P r γ) (hμ : μ ∈ stdSimplex ℝ S)
    (hπ : π ∈ policies S A) (hπ' : π' ∈ policies S A) :
    ‖∇ (objective P r γ μ) π - ∇ (objective P r γ μ) π'‖ ≤
      2 * γ * Fintype.card A / (1 - γ) ^ 3 * ‖π - π'‖ := by
  have := hM.discount_nonneg
  have := hM.one_sub_pos
  -- Pair the difference `u` of the gradients with itself.
  set u := ∇ (objective P r γ μ) π - ∇ (objective P r γ μ) π'
  obtain h₀ | h₀ := (norm_nonneg u).eq_or_lt
  · rw [← h₀]
    positivity
  exact le_of_mul_le_mul_right ((real_inner_self_eq_norm_mul_norm u).ge.trans
    (inner_gradient_objective_sub_le hM hμ hπ hπ' u)) h₀

/-- **Smoothness** (Lemma D.3). For every start state $s_0$ and all policies $\pi$ and $\pi'$,
$\|\nabla V^\pi(s_0) - \nabla V^{\pi'}(s_0)\|_2 \le
\frac{2 \gamma |\mathcal A|}{(1 - \gamma)^3} \|\pi - \pi'\|_2$. -/
theorem norm_gradient_value_sub_le (hM : IsMDP P r γ) (hπ : π ∈ policies S A)
    (hπ' : π' ∈ policies S A) (s₀ : S) :
    ‖∇ (fun w : EuclideanSpace ℝ (S × A) ↦ value P r γ w s₀) π -
        ∇ (fun w : EuclideanSpace ℝ (S × A) ↦ value P r γ w s₀) π'‖ ≤
      2 * γ * Fintype.card A / (1 - γ) ^ 3 * ‖π - π'‖ := by
  simpa using norm_gradient_objective_sub_le hM (single_mem_stdSimplex ℝ s₀) hπ hπ'

end PolicyGradient
