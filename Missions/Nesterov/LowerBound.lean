/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.Nesterov.Defs

import Missions.Nesterov.Chain
import Missions.Nesterov.Main
import Missions.Nesterov.Span

/-!
# The accelerated rate is optimal

In dimension at least $2t + 1$, no method that stays in the span of its gradients can guarantee a
gap below $3βR^2/(32(t + 1)^2)$ after $t$ gradients. Theorem 3.19 guarantees $64/3$ times that.

## Main results

* `Nesterov.exists_forall_le_gap`: Theorem 3.14, for each point in the span of the gradients.
* `Nesterov.exists_forall_le_gap_iterate`: Theorem 3.14, for the points of the method.
* `Nesterov.exists_forall_gap_le_mul_gap`: the two worst cases, side by side.

## Implementation notes

The book leaves the distance from the start to the minimizer free, and so `f = 0` with the
minimizer `0` satisfies its statement. Here that distance is any given `R > 0`.
-/

public section

open Set

namespace Nesterov

variable {n t : ℕ} {β R : ℝ}

/-- **Theorem 3.14**, for the whole span. Let $n ≥ 2t + 1$, $β > 0$ and $R > 0$. Some convex,
$β$-smooth $f$ on $ℝ^n$ has a minimizer $x^*$ of norm $R$ with this property. For every span method,
every linear combination $z$ of its first $t$ gradients has
$f(z) - f(x^*) ≥ 3βR^2/(32(t + 1)^2)$. The function is chosen before the method. -/
theorem exists_forall_le_gap (hn : 2 * t + 1 ≤ n) (hβ : 0 < β) (hR : 0 < R) :
    ∃ (f : EuclideanSpace ℝ (Fin n) → ℝ) (g : EuclideanSpace ℝ (Fin n) → EuclideanSpace ℝ (Fin n))
      (xStar : EuclideanSpace ℝ (Fin n)),
      IsSmooth f g β ∧ ConvexOn ℝ univ f ∧ IsMinOn f univ xStar ∧ ‖xStar‖ = R ∧
      ∀ x, IsSpanMethod g x → ∀ z, InGradientSpan g x t z →
        3 * β * R ^ 2 / (32 * (t + 1) ^ 2) ≤ f z - f xStar :=
  exists_forall_le_gap_of_orthonormal
    ((EuclideanSpace.basisFun (Fin n) ℝ).orthonormal.comp _ (Fin.castLE_injective hn)) hβ hR

/-- **Theorem 3.14.** Let $n ≥ 2t + 1$, $β > 0$ and $R > 0$. Some convex, $β$-smooth $f$ on $ℝ^n$
has a minimizer $x^*$ of norm $R$ such that every span method has
$f(x_s) - f(x^*) ≥ 3β‖x_1 - x^*‖^2/(32(t + 1)^2)$ for $1 ≤ s ≤ t + 1$. The book stops at $s = t$,
and does not fix $R$. -/
theorem exists_forall_le_gap_iterate (hn : 2 * t + 1 ≤ n) (hβ : 0 < β) (hR : 0 < R) :
    ∃ (f : EuclideanSpace ℝ (Fin n) → ℝ) (g : EuclideanSpace ℝ (Fin n) → EuclideanSpace ℝ (Fin n))
      (xStar : EuclideanSpace ℝ (Fin n)),
      IsSmooth f g β ∧ ConvexOn ℝ univ f ∧ IsMinOn f univ xStar ∧ ‖xStar‖ = R ∧
      ∀ x, IsSpanMethod g x → ∀ s ∈ Finset.Icc 1 (t + 1),
        3 * β * ‖x 1 - xStar‖ ^ 2 / (32 * (t + 1) ^ 2) ≤ f (x s) - f xStar := by
  obtain ⟨f, g, xStar, hf, hconv, hmin, hnorm, hgap⟩ := exists_forall_le_gap hn hβ hR
  refine ⟨f, g, xStar, hf, hconv, hmin, hnorm, fun x hx s hs ↦ ?_⟩
  rw [hx.start, zero_sub, norm_neg, hnorm]
  exact hgap x hx _ (hx.inGradientSpan (Finset.mem_Icc.1 hs).1 (Finset.mem_Icc.1 hs).2)

/-- **The accelerated method is optimal up to the factor $64/3$.** Let $n ≥ 2t + 1$, $β > 0$ and
$R > 0$. Some convex, $β$-smooth $f$ on $ℝ^n$ has a minimizer $x^*$ of norm $R$ with this property.
Let $z$ be any combination of the first $t$ gradients of a span method on $f$. Let $h$ be any
convex, $β$-smooth function, with a minimizer $w$ within $R$ of the start of an accelerated run
$(u, v)$. Then $h(v_{t+1}) - h(w) ≤ \frac{64}3 (f(z) - f(x^*))$.

This compares worst cases. On a given function, another method may do far better. -/
theorem exists_forall_gap_le_mul_gap (hn : 2 * t + 1 ≤ n) (hβ : 0 < β) (hR : 0 < R) :
    ∃ (f : EuclideanSpace ℝ (Fin n) → ℝ) (g : EuclideanSpace ℝ (Fin n) → EuclideanSpace ℝ (Fin n))
      (xStar : EuclideanSpace ℝ (Fin n)),
      IsSmooth f g β ∧ ConvexOn ℝ univ f ∧ IsMinOn f univ xStar ∧ ‖xStar‖ = R ∧
      ∀ x, IsSpanMethod g x → ∀ z, InGradientSpan g x t z →
        ∀ (h : EuclideanSpace ℝ (Fin n) → ℝ) (h' w u v), IsSmooth h h' β → ConvexOn ℝ univ h →
          IsMinOn h univ w → IsRun (gradientStep h' β) u v → ‖u 1 - w‖ ≤ R →
          h (v (t + 1)) - h w ≤ 64 / 3 * (f z - f xStar) := by
  obtain ⟨f, g, xStar, hf, hconv, hmin, hnorm, hgap⟩ := exists_forall_le_gap hn hβ hR
  refine ⟨f, g, xStar, hf, hconv, hmin, hnorm, fun x hx z hz h h' w u v hh hc hw hrun hu ↦ ?_⟩
  calc h (v (t + 1)) - h w
    _ ≤ 2 * β * ‖u 1 - w‖ ^ 2 / (t + 1) ^ 2 := by
      simpa only [Nat.cast_succ] using gap_le hh hc hβ hw hrun (Nat.le_add_left 1 t)
    _ ≤ 2 * β * R ^ 2 / (t + 1) ^ 2 := by gcongr
    _ = 64 / 3 * (3 * β * R ^ 2 / (32 * (t + 1) ^ 2)) := by field
    _ ≤ 64 / 3 * (f z - f xStar) := by grw [hgap x hx z hz]

end Nesterov
