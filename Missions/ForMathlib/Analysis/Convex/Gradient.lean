/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Calculus.Gradient.Basic

import Mathlib.Analysis.Convex.Deriv

/-!
# The gradient inequality of convexity

A convex function lies above its tangent planes. Conversely, a function that has a supporting plane
at each point of a convex set is convex there.

## Main results

* `ConvexOn.add_le_of_hasFDerivWithinAt`: the inequality in a normed space.
* `ConvexOn.add_inner_le_of_hasGradientAt`: the inequality in a Hilbert space.
* `Convex.convexOn_of_add_inner_le`: the converse.
-/

public section

open scoped RealInnerProductSpace

variable {E : Type*} [NormedAddCommGroup E] {s : Set E} {f : E → ℝ} {x y : E}

/-- A convex function lies above its linear approximation at any point. -/
theorem ConvexOn.add_le_of_hasFDerivWithinAt [NormedSpace ℝ E] {f' : E →L[ℝ] ℝ}
    (hf : ConvexOn ℝ s f) (hx : x ∈ s) (hy : y ∈ s) (hf' : HasFDerivWithinAt f f' s x) :
    f x + f' (y - x) ≤ f y := by
  have hline := hf'.comp_hasDerivWithinAt_of_eq (0 : ℝ)
    (AffineMap.hasDerivWithinAt_lineMap (a := x) (b := y)) (Set.mapsTo_preimage _ s) (by simp)
  have := (hf.comp_affineMap (AffineMap.lineMap x y)).le_slope_of_hasDerivWithinAt
    (by simpa) (by simpa) zero_lt_one hline
  rw [← le_sub_iff_add_le']
  simpa [slope_def_field] using this

variable [InnerProductSpace ℝ E]

/-- The **gradient inequality**: a convex function lies above its tangent planes. -/
theorem ConvexOn.add_inner_le_of_hasGradientAt [CompleteSpace E] {v : E} (hf : ConvexOn ℝ s f)
    (hx : x ∈ s) (hy : y ∈ s) (hv : HasGradientAt f v x) : f x + ⟪v, y - x⟫ ≤ f y :=
  hf.add_le_of_hasFDerivWithinAt hx hy hv.hasFDerivAt.hasFDerivWithinAt

/-- A function with a subgradient at each point of a convex set is convex on that set. -/
theorem Convex.convexOn_of_add_inner_le (hs : Convex ℝ s) (g : E → E)
    (h : ∀ x ∈ s, ∀ y ∈ s, f x + ⟪g x, y - x⟫ ≤ f y) : ConvexOn ℝ s f := by
  refine ⟨hs, fun x hx y hy a b ha hb hab ↦ ?_⟩
  have h₁ := h _ (hs hx hy ha hb hab) x hx
  have h₂ := h _ (hs hx hy ha hb hab) y hy
  obtain rfl := eq_sub_of_add_eq hab
  simp only [inner_sub_right, inner_add_right, real_inner_smul_right, smul_eq_mul] at h₁ h₂ ⊢
  linear_combination (1 - b) * h₁ + b * h₂
