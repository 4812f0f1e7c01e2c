/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Calculus.Gradient.Basic
public import Missions.ForMathlib.Analysis.InnerProductSpace.NearestPoint
public import Missions.ForMathlib.Probability.MarkovDecision.Defs

/-!
# Projected policy gradient: definitions

The method optimizes the action probabilities directly, as a point of `EuclideanSpace ℝ (S × A)`.
Norms are therefore $\ell_2$ norms, and `∇` is Mathlib's gradient.

The statements also rest on these definitions, under `Missions.ForMathlib`:

* `Probability.MarkovDecision.Defs`: the process, its policies, values and visitation distributions.
* `Analysis.InnerProductSpace.NearestPoint`: `IsNearestPointMap`.
* `Analysis.Calculus.Gradient.Projected`: `gradientMapping`, for Theorem E.1 alone.

The processes of the examples are defined with them, in `Chain.lean` and `Examples.lean`.
-/

@[expose] public section

open MarkovDecision
open scoped Gradient

namespace PolicyGradient

/-- The set $\Delta(\mathcal A)^{|\mathcal S|}$ of policies, inside the parameter space. -/
def policies (S A : Type*) [Fintype A] : Set (EuclideanSpace ℝ (S × A)) :=
  {π | IsPolicy π.ofLp}

variable {S A : Type*} [Fintype S] [DecidableEq S] [Fintype A]
  (P : S → A → S → ℝ) (r : S → A → ℝ) (γ : ℝ) (μ : S → ℝ)

/-- The objective $V^\pi(\mu) = \sum_s \mu(s) V^\pi(s)$, on the whole parameter space. -/
noncomputable def objective (π : EuclideanSpace ℝ (S × A)) : ℝ :=
  ∑ s, μ s * value P r γ π s

/-- The step size $\eta = (1 - \gamma)^3 / (2 \gamma |\mathcal A|)$ of Theorem 4.1. -/
noncomputable def stepSize (A : Type*) [Fintype A] (γ : ℝ) : ℝ :=
  (1 - γ) ^ 3 / (2 * γ * Fintype.card A)

/-- The sequence `run` is projected gradient ascent on $V^\pi(\mu)$, with step size `η` and
projection `proj`. -/
structure IsRun (η : ℝ) (proj : EuclideanSpace ℝ (S × A) → EuclideanSpace ℝ (S × A))
    (run : ℕ → EuclideanSpace ℝ (S × A)) : Prop where
  /-- The run starts at a policy. -/
  zero_mem : run 0 ∈ policies S A
  /-- Each step moves along the gradient, and projects. -/
  succ_eq : ∀ t, run (t + 1) = proj (run t + η • ∇ (objective P r γ μ) (run t))

end PolicyGradient
