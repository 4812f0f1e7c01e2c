/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.Nesterov.Main

import Missions.ForMathlib.Analysis.Calculus.Gradient.Lipschitz
import Missions.ForMathlib.Analysis.Convex.Gradient
import Missions.Nesterov.Potential

/-!
# An instance of Theorem 3.19

The quadratic $f(a, b) = (a^2 + 4b^2)/2$ on the plane meets every hypothesis of Theorem 3.19, with
$β = 4$. Its two curvatures differ, so a gradient step does not land on the minimizer.
-/

@[expose] public section

open Set
open scoped RealInnerProductSpace

namespace Nesterov

/-- The quadratic $(a^2 + 4b^2)/2$ on the plane. -/
noncomputable def quadratic (z : EuclideanSpace ℝ (Fin 2)) : ℝ :=
  (z 0 ^ 2 + 4 * z 1 ^ 2) / 2

/-- The gradient $(a, 4b)$ of `quadratic`. -/
def quadraticGradient (z : EuclideanSpace ℝ (Fin 2)) : EuclideanSpace ℝ (Fin 2) :=
  !₂[z 0, 4 * z 1]

@[simp]
theorem quadratic_zero : quadratic 0 = 0 := by
  simp [quadratic]

theorem quadratic_nonneg (z : EuclideanSpace ℝ (Fin 2)) : 0 ≤ quadratic z := by
  unfold quadratic
  positivity

theorem quadratic_sub_sub_inner (z w : EuclideanSpace ℝ (Fin 2)) :
    quadratic w - quadratic z - ⟪quadraticGradient z, w - z⟫ = quadratic (w - z) := by
  simp only [quadratic, quadraticGradient, PiLp.inner_apply, Real.inner_apply, Fin.sum_univ_two,
    PiLp.sub_apply, Matrix.cons_val_zero, Matrix.cons_val_one]
  ring

theorem isSmooth_quadratic : IsSmooth quadratic quadraticGradient 4 where
  hasGradientAt z := hasGradientAt_of_abs_sub_sub_inner_le 2 fun w ↦ by
    rw [quadratic_sub_sub_inner, abs_of_nonneg (quadratic_nonneg _),
      EuclideanSpace.real_norm_sq_eq, Fin.sum_univ_two, quadratic]
    linarith [sq_nonneg ((w - z) 0)]
  norm_sub_le z w := by
    refine le_of_sq_le_sq ?_ (by positivity)
    simp only [mul_pow, EuclideanSpace.real_norm_sq_eq, Fin.sum_univ_two, quadraticGradient,
      PiLp.sub_apply, Matrix.cons_val_zero, Matrix.cons_val_one]
    linarith [sq_nonneg (z 0 - w 0)]

theorem convexOn_quadratic : ConvexOn ℝ univ quadratic :=
  convex_univ.convexOn_of_add_inner_le quadraticGradient fun z _ w _ ↦ by
    linarith [quadratic_sub_sub_inner z w, quadratic_nonneg (w - z)]

theorem isMinOn_quadratic : IsMinOn quadratic univ 0 :=
  isMinOn_univ_iff.2 fun z ↦ quadratic_zero.trans_le (quadratic_nonneg z)

/-- Theorem 3.19 is not vacuous. On $f(a, b) = (a^2 + 4b^2)/2$, with $β = 4$, there is a run from
$(1, 1)$, and the theorem gives it $f(y_t) ≤ 16/t^2$. -/
theorem exists_isRun_quadratic_le :
    ∃ x y, IsRun (gradientStep quadraticGradient 4) x y ∧ x 1 = !₂[1, 1] ∧
      ∀ t, 1 ≤ t → quadratic (y t) ≤ 16 / t ^ 2 := by
  obtain ⟨x, y, hrun, hx⟩ := exists_isRun (gradientStep quadraticGradient 4) !₂[1, 1]
  refine ⟨x, y, hrun, hx, fun t ht ↦ ?_⟩
  have := gap_le_euclidean isSmooth_quadratic convexOn_quadratic four_pos isMinOn_quadratic hrun ht
  norm_num [hx, EuclideanSpace.real_norm_sq_eq] at this
  exact this

end Nesterov
