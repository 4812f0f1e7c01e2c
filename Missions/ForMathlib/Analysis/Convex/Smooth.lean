/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.InnerProductSpace.Basic

/-!
# A converse of the descent lemma

Suppose that at each point `x`, a function lies above a plane of slope `g x` that touches it there,
and at most `β / 2 * ‖y - x‖ ^ 2` above that plane at `y`. Then `g` is `β`-Lipschitz. So the
smoothness of a convex function can be read off its values.

## Main results

* `norm_sub_sq_le_of_quadratic_bounds`: the height above the plane bounds the change of slope.
* `norm_sub_le_of_quadratic_bounds`: the slope is `β`-Lipschitz.
-/

public section

open scoped RealInnerProductSpace

variable {E : Type*} [NormedAddCommGroup E] [InnerProductSpace ℝ E] {f : E → ℝ} {g : E → E} {β : ℝ}

/-- If a convex function lies below a quadratic at each point, then its height above a supporting
plane bounds the change in its slope. -/
theorem norm_sub_sq_le_of_quadratic_bounds (hβ : 0 < β) (hlower : ∀ x y, f x + ⟪g x, y - x⟫ ≤ f y)
    (hupper : ∀ x y, f y ≤ f x + ⟪g x, y - x⟫ + β / 2 * ‖y - x‖ ^ 2) (x y : E) :
    ‖g y - g x‖ ^ 2 ≤ 2 * β * (f y - f x - ⟪g x, y - x⟫) := by
  -- Compare the plane at `x` with the quadratic at `y`, where they are closest.
  obtain ⟨d, hd⟩ : ∃ d, g y - g x = β • d := ⟨_, (smul_inv_smul₀ hβ.ne' _).symm⟩
  have h₁ := hlower x (y - d)
  have h₂ := hupper y (y - d)
  have h₃ : ⟪g y, d⟫ - ⟪g x, d⟫ = β * ‖d‖ ^ 2 := by
    rw [← inner_sub_left, hd, real_inner_smul_left, real_inner_self_eq_norm_sq]
  rw [sub_right_comm, inner_sub_right] at h₁
  rw [sub_sub_cancel_left, inner_neg_right, norm_neg] at h₂
  rw [hd, norm_smul, Real.norm_of_nonneg hβ.le]
  linear_combination 2 * β * (h₁ + h₂ - h₃)

/-- A convex function that satisfies the conclusion of the descent lemma has a `β`-Lipschitz
gradient. -/
theorem norm_sub_le_of_quadratic_bounds (hβ : 0 < β) (hlower : ∀ x y, f x + ⟪g x, y - x⟫ ≤ f y)
    (hupper : ∀ x y, f y ≤ f x + ⟪g x, y - x⟫ + β / 2 * ‖y - x‖ ^ 2) (x y : E) :
    ‖g x - g y‖ ≤ β * ‖x - y‖ := by
  refine le_of_sq_le_sq ?_ (by positivity)
  linear_combination norm_sub_sq_le_of_quadratic_bounds hβ hlower hupper y x + 2 * β * hupper y x
