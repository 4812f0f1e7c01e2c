/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.Nesterov.Huber
public import Missions.Nesterov.Main

import Missions.ForMathlib.Analysis.Calculus.Gradient.Lipschitz
import Missions.ForMathlib.Analysis.Convex.Gradient
import Missions.Nesterov.Fista
import Missions.Nesterov.LowerBound
import Missions.Nesterov.Potential
import Missions.Nesterov.SlowDescent
import Missions.Nesterov.Span

/-!
# Instances

Each theorem here applies a result of this folder to data that meet all of its hypotheses.

The quadratic $f(a, b) = (a^2 + 4b^2)/2$ on the plane meets every hypothesis of Theorem 3.19, with
$β = 4$. Its two curvatures differ, so a gradient step does not land on the minimizer. The
constrained methods run on a half-line that excludes the free minimizer. The lower bound is applied
to the accelerated method itself.
-/

@[expose] public section

open Set
open scoped RealInnerProductSpace

namespace Nesterov

/-! ### Theorem 3.19 -/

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

/-! ### Plain descent -/

/-- On some convex, $1$-smooth function on the line, seven accelerated steps from $1$ reach a lower
value than seven plain steps. -/
theorem exists_isRun_lt_gradientDescent :
    ∃ (f g : ℝ → ℝ) (x y : ℕ → ℝ), IsSmooth f g 1 ∧ ConvexOn ℝ univ f ∧
      IsRun (gradientStep g 1) x y ∧ x 1 = 1 ∧ f (y 8) < f ((gradientStep g 1)^[7] 1) := by
  obtain ⟨f, g, hf, hconv, hmin, hslow⟩ := exists_lt_gradientDescent_gap one_pos one_pos le_rfl
  obtain ⟨x, y, hrun, hx⟩ := exists_isRun (gradientStep g 1) 1
  have hfast := gap_le hf hconv one_pos hmin hrun (t := 8) (by lia)
  rw [hx, sub_zero, norm_one] at hfast
  push_cast at hfast hslow
  exact ⟨f, g, x, y, hf, hconv, hrun, hx, by linarith⟩

/-! ### Constraints -/

theorem isProxOn_Ici : IsProxOn (Ici 1) (fun z : ℝ ↦ z) 1 fun z ↦ max 1 (z - 1) := by
  refine ⟨fun z ↦ mem_Ici.2 (le_max_left _ _), fun z w hw ↦ ?_⟩
  simp only [Real.norm_eq_abs, sq_abs]
  obtain hz | hz := le_total 1 (z - 1)
  · rw [max_eq_right hz]
    linarith [sq_nonneg (w - z + 1)]
  · rw [max_eq_left hz]
    linarith [sq_nonneg (w - 1), mul_nonneg (sub_nonneg.2 (mem_Ici.1 hw)) (sub_nonneg.2 hz)]

/-- FISTA on $[1, ∞)$, for the Huber function $f$ with threshold $1$ and $r(z) = z$. There is a run
from $9$, and it has $f(y_t) + y_t - 3/2 ≤ 128/t^2$. -/
theorem exists_isRun_fista_Ici_le :
    ∃ x y, IsRun (fun z ↦ max 1 (gradientStep (clip 1) 1 z - 1)) x y ∧ x 1 = 9 ∧
      ∀ t, 2 ≤ t → huber 1 (y t) + y t - 3 / 2 ≤ 128 / t ^ 2 := by
  obtain ⟨x, y, hrun, hx⟩ := exists_isRun (fun z ↦ max 1 (gradientStep (clip 1) 1 z - 1)) 9
  refine ⟨x, y, hrun, hx, fun t ht ↦ ?_⟩
  have := fista_gap_le_of_mem (r := fun z ↦ z) (isSmooth_huber zero_le_one)
    (convexOn_huber zero_le_one) (convexOn_id (convex_Ici 1)) one_pos isProxOn_Ici hrun
    (mem_Ici.2 le_rfl) ht
  rw [hx, huber_of_le zero_le_one le_rfl, Real.norm_eq_abs, sq_abs] at this
  linear_combination this

/-- Accelerated projected gradient descent on $[1, ∞)$, for the Huber function $f$ with threshold
$1$. There is a run from $9$, and it has $f(y_t) - 1/2 ≤ 128/t^2$. -/
theorem exists_isRun_projected_Ici_le :
    ∃ x y, IsRun (fun z ↦ max 1 (gradientStep (clip 1) 1 z)) x y ∧ x 1 = 9 ∧
      ∀ t, 2 ≤ t → huber 1 (y t) - 1 / 2 ≤ 128 / t ^ 2 := by
  obtain ⟨x, y, hrun, hx⟩ := exists_isRun (fun z ↦ max 1 (gradientStep (clip 1) 1 z)) 9
  refine ⟨x, y, hrun, hx, fun t ht ↦ ?_⟩
  have hproj : IsNearestPointMap (Ici (1 : ℝ)) (max 1) := by
    refine ⟨fun z ↦ mem_Ici.2 (le_max_left _ _), fun z w hw ↦ ?_⟩
    simp only [Real.norm_eq_abs]
    grind
  have := projected_gap_le (isSmooth_huber zero_le_one) (convexOn_huber zero_le_one) (convex_Ici 1)
    one_pos hproj hrun (mem_Ici.2 le_rfl) ht
  rw [hx, huber_of_le zero_le_one le_rfl, Real.norm_eq_abs, sq_abs] at this
  linear_combination this

/-! ### The lower bound -/

/-- The lower bound is not vacuous: the accelerated method is a span method. On some convex,
$1$-smooth function on $ℝ^3$ with a minimizer of norm $1$, its first step from $0$ leaves a gap
between $3/128$ and $1/2$. These bounds differ by the factor $64/3$. -/
theorem exists_isRun_gap_mem_Icc :
    ∃ (f : EuclideanSpace ℝ (Fin 3) → ℝ) (g : EuclideanSpace ℝ (Fin 3) → EuclideanSpace ℝ (Fin 3))
      (xStar : EuclideanSpace ℝ (Fin 3)) (x y : ℕ → EuclideanSpace ℝ (Fin 3)),
      IsSmooth f g 1 ∧ ConvexOn ℝ univ f ∧ IsMinOn f univ xStar ∧ ‖xStar‖ = 1 ∧
      IsRun (gradientStep g 1) x y ∧ IsSpanMethod g x ∧
      f (y 2) - f xStar ∈ Icc (3 / 128 : ℝ) (1 / 2) := by
  obtain ⟨f, g, xStar, hf, hconv, hmin, hnorm, hgap⟩ :=
    exists_forall_le_gap (t := 1) (n := 3) le_rfl one_pos one_pos
  obtain ⟨x, y, hrun, hx⟩ := exists_isRun (gradientStep g 1) 0
  have hlower := hgap x (hrun.isSpanMethod hx) (y 2) (hrun.inGradientSpan hx 1)
  have hupper := gap_le hf hconv one_pos hmin hrun one_le_two
  rw [hx, zero_sub, norm_neg, hnorm] at hupper
  push_cast at hlower hupper
  exact ⟨f, g, xStar, x, y, hf, hconv, hmin, hnorm, hrun, hrun.isSpanMethod hx, by linarith,
    by linarith⟩

/-- The comparison of worst cases is not vacuous. Its hard function on $ℝ^3$ can serve as $h$ too,
with the accelerated run from $0$ on both sides. So the gap of that run after one step is at most
$64/3$ times the gap at any multiple of the first gradient. -/
theorem exists_isRun_gap_le_mul_gap :
    ∃ (f : EuclideanSpace ℝ (Fin 3) → ℝ) (g : EuclideanSpace ℝ (Fin 3) → EuclideanSpace ℝ (Fin 3))
      (xStar : EuclideanSpace ℝ (Fin 3)) (x y : ℕ → EuclideanSpace ℝ (Fin 3)),
      IsSmooth f g 1 ∧ IsMinOn f univ xStar ∧ ‖xStar‖ = 1 ∧ IsRun (gradientStep g 1) x y ∧
      x 1 = 0 ∧ ∀ a : ℝ, f (y 2) - f xStar ≤ 64 / 3 * (f (a • g 0) - f xStar) := by
  obtain ⟨f, g, xStar, hf, hconv, hmin, hnorm, hgap⟩ :=
    exists_forall_gap_le_mul_gap (t := 1) (n := 3) le_rfl one_pos one_pos
  obtain ⟨x, y, hrun, hx⟩ := exists_isRun (gradientStep g 1) 0
  refine ⟨f, g, xStar, x, y, hf, hmin, hnorm, hrun, hx, fun a ↦ ?_⟩
  exact hgap x (hrun.isSpanMethod hx) (a • g 0) ⟨fun _ ↦ a, by simp [hx]⟩ f g xStar x y hf hconv
    hmin hrun (by simp [hx, hnorm])

end Nesterov
