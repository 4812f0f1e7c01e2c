/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.Nesterov.Defs

import Mathlib.Analysis.Calculus.LocalExtr.Basic
import Missions.ForMathlib.Analysis.Calculus.Gradient.Lipschitz
import Missions.ForMathlib.Analysis.Convex.Gradient

/-!
# One step

Every rate in this folder uses one inequality about a single step, `Nesterov.IsDescentStep`. This
file proves it for the gradient step on a smooth convex function.

## Main results

* `Nesterov.gradientStep_sub_le`: Lemma 3.6.
* `Nesterov.succ_sub_le_inner_gradient`, `Nesterov.succ_sub_le`: the two forms of (3.23).
* `Nesterov.gap_succ_le`: (3.24).
-/

@[expose] public section

open Set
open scoped RealInnerProductSpace

namespace Nesterov

variable {E : Type*} [NormedAddCommGroup E] [InnerProductSpace ℝ E] {f : E → ℝ} {g : E → E} {β : ℝ}
  {x y : ℕ → E} {xStar : E} {s : ℕ}

/-- The step `T` lowers `F` as a gradient step of length `1 / β` lowers a `β`-smooth convex
function, with `β • (z - T z)` in the place of the gradient at `z`. -/
def IsDescentStep (F : E → ℝ) (β : ℝ) (T : E → E) : Prop :=
  ∀ z w, F (T z) - F w ≤ β * ⟪z - T z, z - w⟫ - β / 2 * ‖z - T z‖ ^ 2

/-- A descent step under a constraint: `T` lands in `C`, and competes only with the points of `C`.
It may start anywhere, since extrapolation can leave `C`. -/
structure IsDescentStepOn (C : Set E) (F : E → ℝ) (β : ℝ) (T : E → E) : Prop where
  /-- The step lands in `C`. -/
  mem : ∀ z, T z ∈ C
  /-- The inequality of a descent step holds against each point of `C`. -/
  sub_le : ∀ z, ∀ w ∈ C, F (T z) - F w ≤ β * ⟪z - T z, z - w⟫ - β / 2 * ‖z - T z‖ ^ 2

theorem isDescentStepOn_univ {T : E → E} : IsDescentStepOn univ f β T ↔ IsDescentStep f β T :=
  ⟨fun h z w ↦ h.sub_le z w trivial, fun h ↦ ⟨fun _ ↦ trivial, fun z w _ ↦ h z w⟩⟩

theorem smul_sub_gradientStep (hβ : β ≠ 0) (z : E) : β • (z - gradientStep g β z) = g z := by
  simp [gradientStep, hβ]

/-- The right side of Lemma 3.6, written with the step in place of the gradient. -/
private theorem inner_sub_norm_sq_eq (hβ : 0 < β) (z v : E) :
    ⟪g z, v⟫ - 1 / (2 * β) * ‖g z‖ ^ 2 =
      β * ⟪z - gradientStep g β z, v⟫ - β / 2 * ‖z - gradientStep g β z‖ ^ 2 := by
  rw [← smul_sub_gradientStep (g := g) hβ.ne' z, real_inner_smul_left,
    norm_smul_of_nonneg hβ.le]
  field_simp

variable [CompleteSpace E]

/-- Inequality (3.4), the descent lemma on the whole space. -/
theorem IsSmooth.le_add_inner_add (hf : IsSmooth f g β) (z w : E) :
    f w ≤ f z + ⟪g z, w - z⟫ + β / 2 * ‖w - z‖ ^ 2 :=
  convex_univ.le_add_inner_add_of_lipschitz_gradient (fun z _ ↦ hf.hasGradientAt z)
    (fun z _ w _ ↦ hf.norm_sub_le z w) trivial trivial

/-- The gap of a smooth function grows at most quadratically away from a minimizer. -/
theorem IsSmooth.sub_le_of_isMinOn (hf : IsSmooth f g β) (hmin : IsMinOn f univ xStar) (z : E) :
    f z - f xStar ≤ β / 2 * ‖z - xStar‖ ^ 2 := by
  have hzero : g xStar = 0 := by
    simpa using
      (hmin.isLocalMin Filter.univ_mem).hasFDerivAt_eq_zero (hf.hasGradientAt xStar).hasFDerivAt
  simpa [hzero, add_comm] using hf.le_add_inner_add xStar z

/-- The gradient at `z` compares the values of a smooth convex function at any two points. -/
theorem IsSmooth.sub_le_inner_add (hf : IsSmooth f g β) (hconv : ConvexOn ℝ univ f) (z p w : E) :
    f p - f w ≤ ⟪g z, p - w⟫ + β / 2 * ‖z - p‖ ^ 2 := by
  rw [← sub_sub_sub_cancel_right p w z, inner_sub_right, norm_sub_rev]
  linarith [hf.le_add_inner_add z p,
    hconv.add_inner_le_of_hasGradientAt (mem_univ z) (mem_univ w) (hf.hasGradientAt z)]

/-- The gradient step on a smooth convex function is a descent step. -/
theorem isDescentStep_gradientStep (hf : IsSmooth f g β) (hconv : ConvexOn ℝ univ f) (hβ : 0 < β) :
    IsDescentStep f β (gradientStep g β) := by
  intro z w
  have := hf.sub_le_inner_add hconv z (gradientStep g β z) w
  rw [← smul_sub_gradientStep (g := g) hβ.ne' z, real_inner_smul_left,
    ← sub_sub_sub_cancel_left w _ z, inner_sub_right, real_inner_self_eq_norm_sq] at this
  linarith

/-- **Lemma 3.6**, without constraints. For a convex, $β$-smooth $f$ and any points $z$ and $w$,
$f(z - \frac1β ∇f(z)) - f(w) ≤ ∇f(z)^⊤(z - w) - \frac1{2β}‖∇f(z)‖^2$. -/
theorem gradientStep_sub_le (hf : IsSmooth f g β) (hconv : ConvexOn ℝ univ f) (hβ : 0 < β)
    (z w : E) : f (gradientStep g β z) - f w ≤ ⟪g z, z - w⟫ - 1 / (2 * β) * ‖g z‖ ^ 2 :=
  (isDescentStep_gradientStep hf hconv hβ z w).trans_eq (inner_sub_norm_sq_eq hβ z _).symm

/-- **(3.23)**, with the gradient. For $s ≥ 1$,
$f(y_{s+1}) - f(y_s) ≤ ∇f(x_s)^⊤(x_s - y_s) - \frac1{2β}‖∇f(x_s)‖^2$. -/
theorem succ_sub_le_inner_gradient (hf : IsSmooth f g β) (hconv : ConvexOn ℝ univ f) (hβ : 0 < β)
    (hrun : IsRun (gradientStep g β) x y) (hs : 1 ≤ s) :
    f (y (s + 1)) - f (y s) ≤ ⟪g (x s), x s - y s⟫ - 1 / (2 * β) * ‖g (x s)‖ ^ 2 :=
  hrun.step s hs ▸ gradientStep_sub_le hf hconv hβ (x s) (y s)

/-- **(3.23)**, with the step. For $s ≥ 1$,
$f(y_{s+1}) - f(y_s) ≤ β(x_s - y_{s+1})^⊤(x_s - y_s) - \frac β2‖x_s - y_{s+1}‖^2$. -/
theorem succ_sub_le (hf : IsSmooth f g β) (hconv : ConvexOn ℝ univ f) (hβ : 0 < β)
    (hrun : IsRun (gradientStep g β) x y) (hs : 1 ≤ s) :
    f (y (s + 1)) - f (y s) ≤
      β * ⟪x s - y (s + 1), x s - y s⟫ - β / 2 * ‖x s - y (s + 1)‖ ^ 2 :=
  hrun.step s hs ▸ isDescentStep_gradientStep hf hconv hβ (x s) (y s)

/-- **(3.24).** For $s ≥ 1$,
$f(y_{s+1}) - f(x^*) ≤ β(x_s - y_{s+1})^⊤(x_s - x^*) - \frac β2‖x_s - y_{s+1}‖^2$.
The point $x^*$ need not be a minimizer. -/
theorem gap_succ_le (hf : IsSmooth f g β) (hconv : ConvexOn ℝ univ f) (hβ : 0 < β)
    (hrun : IsRun (gradientStep g β) x y) (xStar : E) (hs : 1 ≤ s) :
    f (y (s + 1)) - f xStar ≤
      β * ⟪x s - y (s + 1), x s - xStar⟫ - β / 2 * ‖x s - y (s + 1)‖ ^ 2 :=
  hrun.step s hs ▸ isDescentStep_gradientStep hf hconv hβ (x s) xStar

end Nesterov
