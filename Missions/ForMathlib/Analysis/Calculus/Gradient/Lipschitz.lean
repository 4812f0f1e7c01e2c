/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Calculus.Gradient.Basic

import Mathlib.Analysis.Calculus.Deriv.Pow
import Mathlib.Analysis.Calculus.MeanValue

/-!
# The descent lemma

A function whose derivative is `β`-Lipschitz on a convex set stays within `β / 2 * ‖y - x‖ ^ 2` of
its linear approximation at `x` on that set. The function need not be convex.

## Main results

* `Convex.norm_sub_sub_le_of_lipschitz_fderiv`: the estimate for maps between normed spaces.
* `Convex.abs_sub_sub_inner_le_of_lipschitz_gradient`: the estimate for a real function on a
  Hilbert space, with its two halves `Convex.le_add_inner_add_of_lipschitz_gradient` (the descent
  lemma) and `Convex.add_inner_sub_le_of_lipschitz_gradient`.
* `hasGradientAt_of_abs_sub_sub_inner_le`: conversely, a quadratic estimate identifies the gradient.
-/

public section

open Set
open scoped RealInnerProductSpace

section NormedSpace

variable {E F : Type*} [NormedAddCommGroup E] [NormedSpace ℝ E] [NormedAddCommGroup F]
  [NormedSpace ℝ F] {s : Set E} {f : E → F} {f' : E → E →L[ℝ] F} {β : ℝ} {x y : E}

/-- If the derivative of `f` on a convex set moves away from its value at `x` at rate at most `β`,
then `f y` is within `β / 2 * ‖y - x‖ ^ 2` of the linear approximation at `x`. -/
theorem Convex.norm_sub_sub_le_of_lipschitz_fderiv (hs : Convex ℝ s)
    (hf : ∀ z ∈ s, HasFDerivWithinAt f (f' z) s z) (hf' : ∀ z ∈ s, ‖f' z - f' x‖ ≤ β * ‖z - x‖)
    (hx : x ∈ s) (hy : y ∈ s) : ‖f y - f x - f' x (y - x)‖ ≤ β / 2 * ‖y - x‖ ^ 2 := by
  -- Along the segment from `x` to `y`, the error grows more slowly than the claimed bound.
  have hmem : MapsTo (fun t : ℝ ↦ x + t • (y - x)) (Icc 0 1) s := fun _ ↦ hs.add_smul_sub_mem hx hy
  have herr (t : ℝ) (ht : t ∈ Icc (0 : ℝ) 1) :
      HasDerivWithinAt (fun t : ℝ ↦ f (x + t • (y - x)) - f x - t • f' x (y - x))
        ((f' (x + t • (y - x)) - f' x) (y - x)) (Icc 0 1) t := by
    have hid := hasDerivWithinAt_id t (Icc 0 1)
    have := (hf _ (hmem ht)).comp_hasDerivWithinAt t ((hid.smul_const (y - x)).const_add x) hmem
    exact ((this.sub_const (f x)).sub (hid.smul_const (f' x (y - x)))).congr_deriv (by simp)
  have hbound (t : ℝ) :
      HasDerivAt (fun t ↦ β / 2 * ‖y - x‖ ^ 2 * t ^ 2) (β * (t * ‖y - x‖) * ‖y - x‖) t :=
    ((hasDerivAt_pow 2 t).const_mul _).congr_deriv (by ring)
  have := image_norm_le_of_norm_deriv_right_le_deriv_boundary
    (fun t ht ↦ (herr t ht).continuousWithinAt)
    (fun t ht ↦ (herr t (Ico_subset_Icc_self ht)).mono_of_mem_nhdsWithin (Icc_mem_nhdsGE_of_mem ht))
    (by simp) hbound (fun t ht ↦ ContinuousLinearMap.le_of_opNorm_le _ (by
      simpa [norm_smul, abs_of_nonneg ht.1] using hf' _ (hmem (Ico_subset_Icc_self ht))) _)
    (right_mem_Icc.2 zero_le_one)
  simpa using this

end NormedSpace

variable {E : Type*} [NormedAddCommGroup E] [InnerProductSpace ℝ E] [CompleteSpace E]
  {s : Set E} {f : E → ℝ} {g : E → E} {β : ℝ} {x y : E}

/-- A function with a `β`-Lipschitz gradient on a convex set is within `β / 2 * ‖y - x‖ ^ 2` of its
linear approximation at `x`. -/
theorem Convex.abs_sub_sub_inner_le_of_lipschitz_gradient (hs : Convex ℝ s)
    (hf : ∀ z ∈ s, HasGradientAt f (g z) z) (hg : ∀ z ∈ s, ∀ w ∈ s, ‖g z - g w‖ ≤ β * ‖z - w‖)
    (hx : x ∈ s) (hy : y ∈ s) : |f y - f x - ⟪g x, y - x⟫| ≤ β / 2 * ‖y - x‖ ^ 2 :=
  hs.norm_sub_sub_le_of_lipschitz_fderiv (fun z hz ↦ (hf z hz).hasFDerivAt.hasFDerivWithinAt)
    (fun z hz ↦ by rw [← map_sub, LinearIsometryEquiv.norm_map]; exact hg z hz x hx) hx hy

/-- The **descent lemma**: a function with a `β`-Lipschitz gradient on a convex set lies below a
quadratic that touches it at `x`. -/
theorem Convex.le_add_inner_add_of_lipschitz_gradient (hs : Convex ℝ s)
    (hf : ∀ z ∈ s, HasGradientAt f (g z) z) (hg : ∀ z ∈ s, ∀ w ∈ s, ‖g z - g w‖ ≤ β * ‖z - w‖)
    (hx : x ∈ s) (hy : y ∈ s) : f y ≤ f x + ⟪g x, y - x⟫ + β / 2 * ‖y - x‖ ^ 2 := by
  linarith [(abs_le.1 (hs.abs_sub_sub_inner_le_of_lipschitz_gradient hf hg hx hy)).2]

/-- The descent lemma for maximization: a function with a `β`-Lipschitz gradient on a convex set
lies above a quadratic that touches it at `x`. -/
theorem Convex.add_inner_sub_le_of_lipschitz_gradient (hs : Convex ℝ s)
    (hf : ∀ z ∈ s, HasGradientAt f (g z) z) (hg : ∀ z ∈ s, ∀ w ∈ s, ‖g z - g w‖ ≤ β * ‖z - w‖)
    (hx : x ∈ s) (hy : y ∈ s) : f x + ⟪g x, y - x⟫ - β / 2 * ‖y - x‖ ^ 2 ≤ f y := by
  linarith [(abs_le.1 (hs.abs_sub_sub_inner_le_of_lipschitz_gradient hf hg hx hy)).1]

/-- A linear approximation with a quadratic error is the gradient. -/
theorem hasGradientAt_of_abs_sub_sub_inner_le {v : E} (C : ℝ)
    (h : ∀ y, |f y - f x - ⟪v, y - x⟫| ≤ C * ‖y - x‖ ^ 2) : HasGradientAt f v x :=
  hasGradientAt_iff_isLittleO.2 <|
    (Asymptotics.IsBigO.of_bound C (.of_forall fun y ↦ by simpa using h y)).trans_isLittleO
      (Asymptotics.isLittleO_pow_sub_sub x one_lt_two)
