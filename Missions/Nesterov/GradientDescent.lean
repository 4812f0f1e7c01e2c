/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.Nesterov.Step

/-!
# Gradient descent without acceleration

Iterating a descent step, with no extrapolation, gives the rate $1/t$. The potential is
$(t - 1)(F(x_t) - F(x^*)) + \frac β2 ‖x_t - x^*‖^2$.

## Main results

* `Nesterov.gradientDescent_gap_le_half`: the rate with the constant `1 / 2`.
* `Nesterov.gradientDescent_gap_le`: Theorem 3.3, with the book's constant `2`.
-/

public section

open Set

namespace Nesterov

variable {E : Type*} [NormedAddCommGroup E] [InnerProductSpace ℝ E] {F f : E → ℝ} {T g : E → E}
  {β : ℝ} {x : ℕ → E} {t : ℕ}

namespace IsDescentStep

/-- After a descent step, the gap to `w` is at most what the step gained in squared distance. -/
theorem sub_le (hT : IsDescentStep F β T) (z w : E) :
    F (T z) - F w ≤ β / 2 * (‖z - w‖ ^ 2 - ‖T z - w‖ ^ 2) := by
  rw [← sub_sub_sub_cancel_left w (T z) z, norm_sub_sq_real (z - w), real_inner_comm]
  linear_combination hT z w

/-- A descent step does not increase the objective. -/
theorem apply_le (hT : IsDescentStep F β T) (hβ : 0 ≤ β) (z : E) : F (T z) ≤ F z :=
  sub_nonpos.1 <| (hT.sub_le z z).trans <| mul_nonpos_of_nonneg_of_nonpos (by positivity) (by simp)

/-- Along the iterates of a descent step, the potential never exceeds its first value. -/
theorem potential_le (hT : IsDescentStep F β T) (hβ : 0 ≤ β)
    (hx : ∀ s, 1 ≤ s → x (s + 1) = T (x s)) (xStar : E) (ht : 1 ≤ t) :
    (t - 1) * (F (x t) - F xStar) + β / 2 * ‖x t - xStar‖ ^ 2 ≤ β / 2 * ‖x 1 - xStar‖ ^ 2 := by
  induction t, ht using Nat.le_induction with
  | base => simp
  | succ s hs ih =>
    have := mul_le_mul_of_nonneg_left (hT.apply_le hβ (x s))
      (sub_nonneg.2 (Nat.one_le_cast.2 hs))
    rw [hx s hs, Nat.cast_succ]
    linear_combination ih + this + hT.sub_le (x s) xStar

end IsDescentStep

variable [CompleteSpace E]

/-- **Theorem 3.3 with a quarter of its constant.** Gradient descent with steps of length $1/β$ has
$f(x_t) - f(x^*) ≤ β‖x_1 - x^*‖^2/(2(t - 1))$ for $t ≥ 2$. The point $x^*$ need not be a
minimizer. -/
theorem gradientDescent_gap_le_half (hf : IsSmooth f g β) (hconv : ConvexOn ℝ univ f) (hβ : 0 < β)
    (hx : ∀ s, 1 ≤ s → x (s + 1) = gradientStep g β (x s)) (xStar : E) (ht : 2 ≤ t) :
    f (x t) - f xStar ≤ β / 2 * ‖x 1 - xStar‖ ^ 2 / (t - 1) := by
  rw [le_div_iff₀' (sub_pos.2 (Nat.one_lt_cast.2 ht))]
  exact le_of_add_le_of_nonneg_left
    ((isDescentStep_gradientStep hf hconv hβ).potential_le hβ.le hx xStar (by lia)) (by positivity)

/-- **Theorem 3.3.** On a convex, $β$-smooth function, gradient descent with steps of length $1/β$
has $f(x_t) - f(x^*) ≤ 2β‖x_1 - x^*‖^2/(t - 1)$ for $t ≥ 2$. The point $x^*$ need not be a
minimizer. -/
theorem gradientDescent_gap_le (hf : IsSmooth f g β) (hconv : ConvexOn ℝ univ f) (hβ : 0 < β)
    (hx : ∀ s, 1 ≤ s → x (s + 1) = gradientStep g β (x s)) (xStar : E) (ht : 2 ≤ t) :
    f (x t) - f xStar ≤ 2 * β * ‖x 1 - xStar‖ ^ 2 / (t - 1) := by
  have : (0 : ℝ) < t - 1 := sub_pos.2 (Nat.one_lt_cast.2 ht)
  refine (gradientDescent_gap_le_half hf hconv hβ hx xStar ht).trans ?_
  gcongr
  linarith

end Nesterov
