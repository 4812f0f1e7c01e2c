/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.PolicyGradient.Defs

import Missions.ForMathlib.Analysis.SpecificLimits.Recurrence
import Missions.PolicyGradient.Domination
import Missions.PolicyGradient.Gradient
import Missions.PolicyGradient.Policies
import Missions.PolicyGradient.Stationarity

/-!
# Every iterate converges at the rate `1 / t`

Theorem 4.1 bounds the best iterate, at the rate $1 / \sqrt t$. When the method is judged by the
distribution that it optimizes for, the same run does better. A step gains a multiple of its squared
length, and gradient domination bounds the next gap by that length. So each step lowers the gap by a
multiple of its square.

## Main results

* `PolicyGradient.objective_sub_le_div`: the bound against any policy.
* `PolicyGradient.optimal_sub_le_div`: the bound against an optimal policy.
-/

public section

open Fintype MarkovDecision
open scoped Gradient

namespace PolicyGradient

variable {S A : Type*} [Fintype S] [DecidableEq S] [Fintype A] {P : S → A → S → ℝ} {r : S → A → ℝ}
  {γ β D : ℝ} {μ : S → ℝ} {proj : EuclideanSpace ℝ (S × A) → EuclideanSpace ℝ (S × A)}
  {πStar : EuclideanSpace ℝ (S × A)} {run : ℕ → EuclideanSpace ℝ (S × A)} {t : ℕ}

/-- The square of the gap after a step of size `1 / β` is at most a multiple of the step's gain. -/
theorem objective_sub_sq_le (hM : IsMDP P r γ) (hμ : μ ∈ stdSimplex ℝ S) (hβ : 0 < β)
    (hsmooth : ∀ π ∈ policies S A, ∀ π' ∈ policies S A,
      ‖∇ (objective P r γ μ) π - ∇ (objective P r γ μ) π'‖ ≤ β * ‖π - π'‖)
    (hproj : IsNearestPointMap (policies S A) proj) (hrun : IsRun P r γ μ β⁻¹ proj run)
    (hπStar : πStar ∈ policies S A) (hD : ∀ s, visitation P γ πStar μ s ≤ D * μ s)
    (ht : 0 ≤ objective P r γ μ πStar - objective P r γ μ (run (t + 1))) :
    (objective P r γ μ πStar - objective P r γ μ (run (t + 1))) ^ 2 ≤
      16 * β * card S * D ^ 2 / (1 - γ) ^ 2 *
        (objective P r γ μ (run (t + 1)) - objective P r γ μ (run t)) := by
  have hgap := objective_sub_le_norm_sub hproj hsmooth hM hμ hμ hβ hrun hπStar hD t
  refine (pow_le_pow_left₀ ht hgap 2).trans ?_
  rw [div_pow, mul_pow, mul_pow, mul_pow, Real.sq_sqrt (by positivity)]
  grw [norm_sub_sq_le_objective_sub hproj hsmooth hM hβ hrun t]
  apply le_of_eq
  ring

/-- The rate $1 / t$, against a policy $\pi^\star$ that need not be optimal. -/
theorem objective_sub_le_div (hM : IsMDP P r γ) (hγ : 0 < γ) (hμ : μ ∈ stdSimplex ℝ S)
    (hproj : IsNearestPointMap (policies S A) proj) (hrun : IsRun P r γ μ (stepSize A γ) proj run)
    (hπStar : πStar ∈ policies S A) (hD : ∀ s, visitation P γ πStar μ s ≤ D * μ s) (t : ℕ) :
    objective P r γ μ πStar - objective P r γ μ (run t) ≤
      64 * card S * card A * D ^ 2 / ((1 - γ) ^ 5 * (t + 2)) := by
  have hγ₁ := hM.one_sub_pos
  have hne := nonempty_of_mem_stdSimplex hμ
  have hS : (1 : ℝ) ≤ card S := Nat.one_le_cast.2 card_pos
  have hA : (1 : ℝ) ≤ card A :=
    Nat.one_le_cast.2 <| card_pos_iff.2 <| hne.elim (IsPolicy.nonempty hπStar)
  have hD₁ := one_le_of_mem_stdSimplex_of_le_mul (hM.visitation_mem_stdSimplex hπStar hμ) hμ hD
  rw [stepSize, ← inv_div] at hrun
  set K := 32 * card S * card A * D ^ 2 / (1 - γ) ^ 5 with hK
  have hK₀ : 0 < K := by positivity
  refine (le_div_add_two_of_add_sq_div_le
    (a := fun t ↦ objective P r γ μ πStar - objective P r γ μ (run t)) hK₀ ?_
    (fun t ht ↦ ?_) t).trans_eq (by rw [hK]; field)
  · calc objective P r γ μ πStar - objective P r γ μ (run 0) ≤ 1 / (1 - γ) := by
          linarith [(objective_mem_Icc hM hμ hπStar).2, (objective_mem_Icc hM hμ hrun.zero_mem).1]
      _ ≤ K := div_le_div₀ (by positivity) (by grw [← hS, ← hA, ← hD₁]; norm_num) (by positivity)
          (pow_le_of_le_one hγ₁.le (sub_le_self _ hγ.le) (by norm_num))
  · have hsq := objective_sub_sq_le hM hμ (by positivity)
      (fun _ hπ _ hπ' ↦ norm_gradient_objective_sub_le hM hμ hπ hπ') hproj hrun hπStar hD ht.le
    set gap := objective P r γ μ πStar - objective P r γ μ (run (t + 1)) with hgap
    set gain := objective P r γ μ (run (t + 1)) - objective P r γ μ (run t) with hgain
    have hle : gap ^ 2 / K ≤ γ * gain :=
      (div_le_iff₀ hK₀).2 <| hsq.trans_eq (by rw [hK]; field)
    have hgain₀ : 0 ≤ gain := nonneg_of_mul_nonneg_right (hle.trans' (by positivity)) hγ
    linarith [mul_le_of_le_one_left hgain₀ hM.discount_lt_one.le]

/-- **Every iterate converges at the rate $1 / t$.** Run projected gradient ascent as in
Theorem 4.1, and let $\pi^\star$ be optimal, with $d^{\pi^\star}_\mu \le D \mu$ at every state. Then
$V^\star(\mu) - V^{(t)}(\mu) \le
\frac{64 |\mathcal S| |\mathcal A| D^2}{(1 - \gamma)^5 (t + 2)}$ for every $t$.

The discount must be positive: at $\gamma = 0$ the step size is $0$ in Lean, and the run stands
still. -/
theorem optimal_sub_le_div (hM : IsMDP P r γ) (hγ : 0 < γ) (hμ : μ ∈ stdSimplex ℝ S)
    (hproj : IsNearestPointMap (policies S A) proj) (hrun : IsRun P r γ μ (stepSize A γ) proj run)
    (hπStar : IsOptimalPolicy P r γ πStar) (hD : ∀ s, visitation P γ πStar μ s ≤ D * μ s) (t : ℕ) :
    objective P r γ μ πStar - objective P r γ μ (run t) ≤
      64 * card S * card A * D ^ 2 / ((1 - γ) ^ 5 * (t + 2)) :=
  objective_sub_le_div hM hγ hμ hproj hrun hπStar.isPolicy hD t

end PolicyGradient
