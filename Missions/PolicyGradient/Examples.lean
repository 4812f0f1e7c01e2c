/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.ForMathlib.Probability.MarkovDecision.Policy
public import Missions.PolicyGradient.Defs

import Missions.ForMathlib.Probability.MarkovDecision.Value
import Missions.PolicyGradient.Gradient
import Missions.PolicyGradient.LastIterate
import Missions.PolicyGradient.Main
import Missions.PolicyGradient.Policies

/-!
# An instance of both rates, and a counterexample to Theorem 4.1 as printed
-/

@[expose] public section

open MarkovDecision WithLp

namespace PolicyGradient

/-! ### Two states and two actions

Action `0` keeps the state. Action `1` leads to either state with probability `1 / 2`, and pays
`1` in state `1`. Action `0` pays a little at once, so the greedy choice in state `0` is wrong. -/

namespace TwoStates

/-- Action `0` keeps the state; action `1` tosses a fair coin for the next state. -/
noncomputable def kernel (s a s' : Fin 2) : ℝ :=
  if a = 1 then 1 / 2 else if s' = s then 1 else 0

/-- Action `0` pays `1 / 8`; action `1` pays `1` in state `1`, and nothing in state `0`. -/
noncomputable def reward (s a : Fin 2) : ℝ :=
  if a = 0 then 1 / 8 else if s = 1 then 1 else 0

theorem isMDP : IsMDP kernel reward (1 / 2) where
  transition_mem := by norm_num [Fin.forall_fin_two, stdSimplex, kernel]
  reward_mem := by norm_num [Fin.forall_fin_two, reward]
  discount_nonneg := by norm_num
  discount_lt_one := by norm_num

theorem value_deterministic_one :
    value kernel reward (1 / 2) (deterministic fun _ ↦ 1) =
      fun s ↦ if s = 0 then 1 / 2 else 3 / 2 := by
  rw [isMDP.value_eq_iff (isPolicy_deterministic _)]
  norm_num [funext_iff, Fin.forall_fin_two, expectNext, dotProduct, kernel, reward]

/-- It is optimal always to take action `1`. -/
theorem isOptimalPolicy : IsOptimalPolicy kernel reward (1 / 2) (deterministic fun _ ↦ 1) := by
  refine isMDP.isOptimalPolicy_of_actionValue_le (isPolicy_deterministic _) ?_
  simp only [actionValue, value_deterministic_one]
  norm_num [Fin.forall_fin_two, kernel, reward]

/-- **Theorem 4.1 applies to a process with two states and two actions**, with $\gamma = 1/2$ and
uniform $\mu$. The optimal value of state $0$ is $1/2$. From any policy there is a run, and for each
$\epsilon > 0$ it comes within $\epsilon$ of that value in any $T > 32768 / \epsilon^2$ steps. -/
theorem exists_isRun_le_value {π : EuclideanSpace ℝ (Fin 2 × Fin 2)}
    (hπ : π ∈ policies (Fin 2) (Fin 2)) :
    ∃ proj run, IsNearestPointMap (policies (Fin 2) (Fin 2)) proj ∧
      IsRun kernel reward (1 / 2) (fun _ ↦ 1 / 2) (stepSize (Fin 2) (1 / 2)) proj run ∧ run 0 = π ∧
      ∀ ε > 0, ∀ T : ℕ, 32768 / ε ^ 2 < (T : ℝ) →
        ∃ t ≤ T, 1 / 2 - value kernel reward (1 / 2) (run t) 0 ≤ ε := by
  obtain ⟨proj, hproj⟩ := exists_isNearestPointMap_policies (S := Fin 2) (A := Fin 2)
  obtain ⟨run, hrun, h₀⟩ := exists_isRun kernel reward (1 / 2) (fun _ ↦ 1 / 2)
    (stepSize (Fin 2) (1 / 2)) proj hπ
  refine ⟨proj, run, hproj, hrun, h₀, fun ε hε T hT ↦ ?_⟩
  have hρ := single_mem_stdSimplex ℝ (0 : Fin 2)
  have hd := mem_Icc_of_mem_stdSimplex (isMDP.visitation_mem_stdSimplex isOptimalPolicy.isPolicy hρ)
  have := exists_optimal_sub_le (πStar := toLp 2 (deterministic fun _ ↦ 1)) (D := 2) (T := T) isMDP
    one_half_pos (by norm_num [stdSimplex]) hρ hproj hrun isOptimalPolicy
    (fun s ↦ (hd s).2.trans (by norm_num)) hε
    (hT.trans_eq' (by simp only [Fintype.card_fin]; ring))
  simpa only [objective_single, value_deterministic_one, if_true] using this

/-- **The rate $1 / t$ applies to the same process.** The optimal value from the uniform $\mu$ is
$1$. From any policy there is a run, and its iterate $t$ is within $32768 / (t + 2)$ of that
value. -/
theorem exists_isRun_sub_objective_le {π : EuclideanSpace ℝ (Fin 2 × Fin 2)}
    (hπ : π ∈ policies (Fin 2) (Fin 2)) :
    ∃ proj run, IsNearestPointMap (policies (Fin 2) (Fin 2)) proj ∧
      IsRun kernel reward (1 / 2) (fun _ ↦ 1 / 2) (stepSize (Fin 2) (1 / 2)) proj run ∧ run 0 = π ∧
      ∀ t : ℕ, 1 - objective kernel reward (1 / 2) (fun _ ↦ 1 / 2) (run t) ≤ 32768 / (t + 2) := by
  obtain ⟨proj, hproj⟩ := exists_isNearestPointMap_policies (S := Fin 2) (A := Fin 2)
  obtain ⟨run, hrun, h₀⟩ := exists_isRun kernel reward (1 / 2) (fun _ ↦ 1 / 2)
    (stepSize (Fin 2) (1 / 2)) proj hπ
  refine ⟨proj, run, hproj, hrun, h₀, fun t ↦ ?_⟩
  have hμ : (fun _ ↦ 1 / 2) ∈ stdSimplex ℝ (Fin 2) := by norm_num [stdSimplex]
  have hd := mem_Icc_of_mem_stdSimplex (isMDP.visitation_mem_stdSimplex isOptimalPolicy.isPolicy hμ)
  have hopt :
      objective kernel reward (1 / 2) (fun _ ↦ 1 / 2) (toLp 2 (deterministic fun _ ↦ 1)) = 1 := by
    simp only [objective, value_deterministic_one]
    norm_num
  have := optimal_sub_le_div (πStar := toLp 2 (deterministic fun _ ↦ 1)) (D := 2) isMDP one_half_pos
    hμ hproj hrun isOptimalPolicy (fun s ↦ (hd s).2.trans (by norm_num)) t
  rw [hopt, Fintype.card_fin] at this
  exact this.trans_eq (by field)

end TwoStates

/-! ### The range of the minimum -/

/-- Theorem 4.1 as printed, with the minimum over $t < T$. This is a misprint: a short step from
$\pi^{(t)}$ shows that $\pi^{(t+1)}$ is nearly optimal, so the paper's proof gives $t \le T$. -/
def MinBeforeLastIterate : Prop :=
  ∀ (n m : ℕ) (P : Fin n → Fin m → Fin n → ℝ) (r : Fin n → Fin m → ℝ) (γ D ε : ℝ) (μ ρ : Fin n → ℝ)
    (proj : EuclideanSpace ℝ (Fin n × Fin m) → EuclideanSpace ℝ (Fin n × Fin m))
    (πStar : EuclideanSpace ℝ (Fin n × Fin m)) (run : ℕ → EuclideanSpace ℝ (Fin n × Fin m)) (T : ℕ),
    IsMDP P r γ → 0 < γ → μ ∈ stdSimplex ℝ (Fin n) → ρ ∈ stdSimplex ℝ (Fin n) →
    IsNearestPointMap (policies (Fin n) (Fin m)) proj →
    IsRun P r γ μ (stepSize (Fin m) γ) proj run → IsOptimalPolicy P r γ πStar →
    (∀ s, visitation P γ πStar ρ s ≤ D * μ s) → 0 < ε →
    64 * γ * n * m / ((1 - γ) ^ 6 * ε ^ 2) * D ^ 2 < T →
    ∃ t < T, objective P r γ ρ πStar - objective P r γ ρ (run t) ≤ ε

namespace OneState

/-- Action `0` pays `1`, and action `1` pays nothing. -/
private def reward (_ : Fin 1) (a : Fin 2) : ℝ :=
  if a = 0 then 1 else 0

private theorem isMDP : IsMDP (fun _ _ _ ↦ 1) reward (1 / 1000) :=
  ⟨by simp [stdSimplex], by simp [reward, Fin.forall_fin_two], by norm_num, by norm_num⟩

private theorem value_deterministic (a : Fin 2) :
    value (fun _ _ _ ↦ 1) reward (1 / 1000) (deterministic fun _ ↦ a) =
      fun s ↦ 1000 / 999 * reward s a := by
  rw [isMDP.value_eq_iff (isPolicy_deterministic _)]
  fin_cases a <;> norm_num [funext_iff, expectNext, dotProduct, reward]

private theorem isOptimalPolicy :
    IsOptimalPolicy (fun _ _ _ ↦ 1) reward (1 / 1000) (deterministic fun _ ↦ 0) := by
  refine isMDP.isOptimalPolicy_of_actionValue_le (isPolicy_deterministic _) ?_
  simp only [actionValue, value_deterministic]
  norm_num [Fin.forall_fin_two, reward]

end OneState

open OneState in
/-- Let a single state offer a choice between the rewards $1$ and $0$. For $\gamma = 0.001$ and
$\epsilon = 1/2$ the threshold is below $T = 1$, so the initial policy would have to be
$\epsilon$-optimal; but it may always take the action that pays nothing. -/
theorem not_minBeforeLastIterate : ¬MinBeforeLastIterate := by
  intro h
  have hμ : (fun _ ↦ 1) ∈ stdSimplex ℝ (Fin 1) := by simp [stdSimplex]
  have hd := mem_Icc_of_mem_stdSimplex (isMDP.visitation_mem_stdSimplex isOptimalPolicy.isPolicy hμ)
  obtain ⟨proj, hproj⟩ := exists_isNearestPointMap_policies (S := Fin 1) (A := Fin 2)
  obtain ⟨run, hrun, h₀⟩ := exists_isRun (fun _ _ _ ↦ 1) reward (1 / 1000) (fun _ ↦ 1)
    (stepSize (Fin 2) (1 / 1000)) proj (toLp_deterministic_mem_policies fun _ ↦ 1)
  obtain ⟨t, ht, hgap⟩ := h 1 2 _ _ _ 1 (1 / 2) _ _ proj (toLp 2 (deterministic fun _ ↦ 0)) run 1
    isMDP (by norm_num) hμ hμ hproj hrun isOptimalPolicy (fun s ↦ (hd s).2.trans (by norm_num))
    one_half_pos (by norm_num)
  simp only [Nat.lt_one_iff.1 ht, h₀, objective, value_deterministic] at hgap
  norm_num [reward] at hgap

end PolicyGradient
