/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.Nesterov.Defs

import Missions.Nesterov.Potential
import Missions.Nesterov.Weights

/-!
# The rate of accelerated gradient descent

The potential argument, applied to the gradient step on a smooth convex function.

## Main results

* `Nesterov.weighted_gap_sub_le`: (3.25).
* `Nesterov.gap_le_div_lam_sq`: the telescoped bound.
* `Nesterov.gap_le`: the rate in a real Hilbert space.
* `Nesterov.gap_le_euclidean`: Theorem 3.19 as the book states it, in `ℝⁿ`.
-/

public section

open Set

namespace Nesterov

section Hilbert

variable {E : Type*} [NormedAddCommGroup E] [InnerProductSpace ℝ E] [CompleteSpace E] {f : E → ℝ}
  {g : E → E} {β : ℝ} {x y : ℕ → E} {xStar : E} {s t : ℕ}

/-- **(3.25).** With $δ_s = f(y_s) - f(x^*)$ and $s ≥ 1$,
$λ_s^2 δ_{s+1} - λ_{s-1}^2 δ_s ≤ \frac β2 (‖λ_s x_s - (λ_s - 1) y_s - x^*‖^2 -
‖λ_s y_{s+1} - (λ_s - 1) y_s - x^*‖^2)$. The point $x^*$ need not be a minimizer. -/
theorem weighted_gap_sub_le (hf : IsSmooth f g β) (hconv : ConvexOn ℝ univ f) (hβ : 0 < β)
    (hrun : IsRun (gradientStep g β) x y) (xStar : E) (hs : 1 ≤ s) :
    lam s ^ 2 * (f (y (s + 1)) - f xStar) - lam (s - 1) ^ 2 * (f (y s) - f xStar) ≤
      β / 2 * (‖lam s • x s - (lam s - 1) • y s - xStar‖ ^ 2 -
        ‖lam s • y (s + 1) - (lam s - 1) • y s - xStar‖ ^ 2) :=
  hrun.weighted_gap_sub_le (isDescentStep_gradientStep hf hconv hβ) xStar hs

/-- **The telescoped bound.** For $t ≥ 2$, $f(y_t) - f(x^*) ≤ \frac{β}{2λ_{t-1}^2}‖u_1‖^2$, where
$u_1 = λ_1 x_1 - (λ_1 - 1) y_1 - x^*$. The book's display before it misprints $δ_s$ as $δ_s^2$.
The point $x^*$ need not be a minimizer. -/
theorem gap_le_div_lam_sq (hf : IsSmooth f g β) (hconv : ConvexOn ℝ univ f) (hβ : 0 < β)
    (hrun : IsRun (gradientStep g β) x y) (xStar : E) (ht : 2 ≤ t) :
    f (y t) - f xStar ≤
      β / (2 * lam (t - 1) ^ 2) * ‖lam 1 • x 1 - (lam 1 - 1) • y 1 - xStar‖ ^ 2 := by
  simpa using hrun.gap_le_div_lam_sq (isDescentStep_gradientStep hf hconv hβ) hβ.le xStar ht

/-- **Theorem 3.19 in a Hilbert space.** Accelerated gradient descent on a convex, $β$-smooth
function on any real Hilbert space has $f(y_t) - f(x^*) ≤ 2β‖x_1 - x^*‖^2/t^2$ for all $t ≥ 1$. -/
theorem gap_le (hf : IsSmooth f g β) (hconv : ConvexOn ℝ univ f) (hβ : 0 < β)
    (hmin : IsMinOn f univ xStar) (hrun : IsRun (gradientStep g β) x y) (ht : 1 ≤ t) :
    f (y t) - f xStar ≤ 2 * β * ‖x 1 - xStar‖ ^ 2 / t ^ 2 := by
  obtain rfl | ht := ht.eq_or_lt
  · -- No step has been taken yet, and smoothness alone gives the bound.
    rw [hrun.start, Nat.cast_one, one_pow, div_one]
    exact (hf.sub_le_of_isMinOn hmin (y 1)).trans (by gcongr; linarith)
  · exact hrun.gap_le (isDescentStep_gradientStep hf hconv hβ) hβ.le xStar ht

end Hilbert

/-- **Theorem 3.19.** Let $f$ be convex and $β$-smooth on $ℝ^n$, with $β > 0$ and a minimizer $x^*$.
Every run of Nesterov's accelerated gradient descent has
$f(y_t) - f(x^*) ≤ 2β‖x_1 - x^*‖^2/t^2$ for all $t ≥ 1$. The book's proof covers $t ≥ 2$; the case
$t = 1$ follows from (3.4).

The hypothesis $β > 0$ only mirrors the book, whose step $1/β$ needs it. For $β ≤ 0$ the other
hypotheses make $f$ constant, and both sides vanish. -/
theorem gap_le_euclidean {n : ℕ} {f : EuclideanSpace ℝ (Fin n) → ℝ}
    {g : EuclideanSpace ℝ (Fin n) → EuclideanSpace ℝ (Fin n)} {β : ℝ}
    {x y : ℕ → EuclideanSpace ℝ (Fin n)} {xStar : EuclideanSpace ℝ (Fin n)} {t : ℕ}
    (hf : IsSmooth f g β) (hconv : ConvexOn ℝ univ f) (hβ : 0 < β) (hmin : IsMinOn f univ xStar)
    (hrun : IsRun (gradientStep g β) x y) (ht : 1 ≤ t) :
    f (y t) - f xStar ≤ 2 * β * ‖x 1 - xStar‖ ^ 2 / t ^ 2 :=
  gap_le hf hconv hβ hmin hrun ht

end Nesterov
