/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Calculus.Gradient.Basic

/-!
# Nesterov's accelerated method: definitions

The method alternates a step `T` with an extrapolation. With `T = gradientStep g β` it is
accelerated gradient descent; with a proximal map after the gradient step it is FISTA. The book
counts time from `1`, so nothing is asked of a sequence at `0`.

The lower bound is about *span methods*, which move only along the gradients that they have seen.

## References

* S. Bubeck, *Convex Optimization: Algorithms and Complexity*, Foundations and Trends in Machine
  Learning 8 (2015), §3.5 and §3.7.2
* A. Beck and M. Teboulle, *A fast iterative shrinkage-thresholding algorithm for linear inverse
  problems*, SIAM Journal on Imaging Sciences 2 (2009)
-/

@[expose] public section

namespace Nesterov

/-- The weights $λ_0 = 0$ and $λ_{t+1} = (1 + \sqrt{1 + 4λ_t^2})/2$. -/
noncomputable def lam : ℕ → ℝ
  | 0 => 0
  | t + 1 => (1 + √(1 + 4 * lam t ^ 2)) / 2

/-- The extrapolation coefficients $γ_t = (1 - λ_t)/λ_{t+1}$. The denominator is at least `1`. -/
noncomputable def gamma (t : ℕ) : ℝ :=
  (1 - lam t) / lam (t + 1)

variable {E : Type*} [NormedAddCommGroup E]

/-- `prox z` minimizes $w ↦ r(w) + \frac β2 ‖w - z‖^2$: it is the proximal map of $r/β$. -/
def IsProx (r : E → ℝ) (β : ℝ) (prox : E → E) : Prop :=
  ∀ z w, r (prox z) + β / 2 * ‖prox z - z‖ ^ 2 ≤ r w + β / 2 * ‖w - z‖ ^ 2

/-- `prox z` minimizes $w ↦ r(w) + \frac β2 ‖w - z‖^2$ over the set `C`. -/
structure IsProxOn (C : Set E) (r : E → ℝ) (β : ℝ) (prox : E → E) : Prop where
  /-- Its values lie in `C`. -/
  mem : ∀ z, prox z ∈ C
  /-- No point of `C` does better. -/
  le : ∀ z, ∀ w ∈ C, r (prox z) + β / 2 * ‖prox z - z‖ ^ 2 ≤ r w + β / 2 * ‖w - z‖ ^ 2

variable [InnerProductSpace ℝ E]

/-- `f` is `β`-smooth, with gradient `g`. -/
structure IsSmooth [CompleteSpace E] (f : E → ℝ) (g : E → E) (β : ℝ) : Prop where
  /-- `g` is the gradient of `f`. -/
  hasGradientAt : ∀ z, HasGradientAt f (g z) z
  /-- The gradient is `β`-Lipschitz. -/
  norm_sub_le : ∀ z w, ‖g z - g w‖ ≤ β * ‖z - w‖

/-- A step of length `1 / β` from `z` against the gradient `g`. -/
noncomputable def gradientStep (g : E → E) (β : ℝ) (z : E) : E :=
  z - (1 / β) • g z

/-- `x` and `y` are a run of the accelerated method with the step `T`. The book misprints the first
coefficient of the extrapolation as $γ_s$. -/
structure IsRun (T : E → E) (x y : ℕ → E) : Prop where
  /-- Both sequences start at the same point. -/
  start : x 1 = y 1
  /-- The next `y` is one step from `x`. -/
  step : ∀ t, 1 ≤ t → y (t + 1) = T (x t)
  /-- The next `x` lies on the line through the last two terms of `y`. -/
  extrapolate : ∀ t, 1 ≤ t → x (t + 1) = (1 - gamma t) • y (t + 1) + gamma t • y t

/-- `z` is a linear combination of the gradients at `x 1`, …, `x t`. -/
def InGradientSpan (g : E → E) (x : ℕ → E) (t : ℕ) (z : E) : Prop :=
  ∃ c : ℕ → ℝ, ∑ s ∈ Finset.Icc 1 t, c s • g (x s) = z

/-- `x` lists the points at which a *span method* asks for the gradient `g`. The coefficients of its
steps are arbitrary, and may even depend on the function. -/
structure IsSpanMethod (g : E → E) (x : ℕ → E) : Prop where
  /-- The method starts at the origin. -/
  start : x 1 = 0
  /-- Each later point is a linear combination of the gradients seen so far. -/
  step : ∀ t, 1 ≤ t → InGradientSpan g x t (x (t + 1))

end Nesterov
