/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Convex.StdSimplex
public import Mathlib.Data.Matrix.Mul
public import Mathlib.Topology.Algebra.InfiniteSum.Defs

/-!
# Finite discounted Markov decision processes

A process has finite types `S` of states and `A` of actions. Action `a` in state `s` earns `r s a`
and leads to state `s'` with probability `P s a s'`; a reward `t` steps ahead is discounted by
`γ ^ t`. A policy `π` takes action `a` in state `s` with probability `π (s, a)`.

Every definition applies to an arbitrary table `π : S × A → ℝ`, so that values can be differentiated
with respect to the policy. The series converge at and near every policy.

## References

* A. Agarwal, S. M. Kakade, J. D. Lee, G. Mahajan, *On the Theory of Policy Gradient Methods:
  Optimality, Approximation, and Distribution Shift*, JMLR 22(98), 2021, Section 3
-/

@[expose] public section

open Matrix

namespace MarkovDecision

variable {S A : Type*} [Fintype S] [DecidableEq S] [Fintype A]
  (P : S → A → S → ℝ) (r : S → A → ℝ) (γ : ℝ)

/-- The transition probabilities `P`, the rewards `r` and the discount factor `γ` form a finite
discounted Markov decision process. -/
structure IsMDP : Prop where
  /-- The next state has a probability distribution. -/
  transition_mem : ∀ s a, P s a ∈ stdSimplex ℝ S
  /-- Rewards lie in $[0, 1]$. -/
  reward_mem : ∀ s a, r s a ∈ Set.Icc 0 1
  /-- The discount factor is nonnegative. -/
  discount_nonneg : 0 ≤ γ
  /-- The discount factor is less than one. -/
  discount_lt_one : γ < 1

/-- The table `π` is a policy: at each state it is a probability distribution over the actions. -/
def IsPolicy (π : S × A → ℝ) : Prop :=
  ∀ s, (fun a ↦ π (s, a)) ∈ stdSimplex ℝ A

/-- The average $\sum_a \pi(a \mid s) q(s, a)$ of `q` over the action that `π` takes at `s`. -/
def average (π : S × A → ℝ) (q : S → A → ℝ) (s : S) : ℝ :=
  ∑ a, π (s, a) * q s a

/-- The transition matrix $P_\pi$ of the states under `π`. The entry `(s, s')` of its `t`-th power
is the probability of being at `s'` after `t` steps from `s`. -/
def transition (π : S × A → ℝ) : Matrix S S ℝ :=
  of fun s s' ↦ ∑ a, π (s, a) * P s a s'

/-- The value $V^\pi(s) = \sum_t \gamma^t \mathbb E[r(s_t, a_t) \mid s_0 = s]$. -/
noncomputable def value (π : S × A → ℝ) (s : S) : ℝ :=
  ∑' t : ℕ, γ ^ t * (transition P π ^ t *ᵥ average π r) s

/-- The action value $Q^\pi(s, a) = r(s, a) + \gamma \sum_{s'} P(s' \mid s, a) V^\pi(s')$. -/
noncomputable def actionValue (π : S × A → ℝ) (s : S) (a : A) : ℝ :=
  r s a + γ * ∑ s', P s a s' * value P r γ π s'

/-- The advantage $A^\pi(s, a) = Q^\pi(s, a) - V^\pi(s)$. -/
noncomputable def advantage (π : S × A → ℝ) (s : S) (a : A) : ℝ :=
  actionValue P r γ π s a - value P r γ π s

/-- The discounted state visitation distribution
$d^\pi_\rho(s) = (1 - \gamma) \sum_t \gamma^t \Pr(s_t = s \mid s_0 \sim \rho)$. -/
noncomputable def visitation (π : S × A → ℝ) (ρ : S → ℝ) (s : S) : ℝ :=
  (1 - γ) * ∑' t : ℕ, γ ^ t * (ρ ᵥ* transition P π ^ t) s

/-- The table `π` is a policy with the greatest value at every state. -/
structure IsOptimalPolicy (π : S × A → ℝ) : Prop where
  /-- It is a policy. -/
  isPolicy : IsPolicy π
  /-- No policy does better from any state. -/
  value_le : ∀ π', IsPolicy π' → ∀ s, value P r γ π' s ≤ value P r γ π s

end MarkovDecision
