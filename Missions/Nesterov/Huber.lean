/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.Nesterov.Defs

import Mathlib.Analysis.Calculus.Deriv.Mul
import Missions.ForMathlib.Analysis.Calculus.Gradient.Lipschitz
import Missions.ForMathlib.Analysis.Convex.Gradient

/-!
# The Huber function and soft thresholding

The Huber function is convex and `1`-smooth, and its slope never exceeds its threshold, so gradient
methods cross it slowly. Its gradient step is soft thresholding, the proximal map of the absolute
value. Both serve as counterexamples.
-/

@[expose] public section

open Set

namespace Nesterov

variable {β τ z : ℝ}

/-- The point of `[-τ, τ]` nearest to `z`. -/
def clip (τ z : ℝ) : ℝ :=
  max (-τ) (min τ z)

/-- The Huber function with threshold `τ`: it is `z ^ 2 / 2` for `|z| ≤ τ`, and
`τ * |z| - τ ^ 2 / 2` beyond. -/
noncomputable def huber (τ z : ℝ) : ℝ :=
  clip τ z * z - clip τ z ^ 2 / 2

theorem clip_of_le (hτ : 0 ≤ τ) (hz : τ ≤ z) : clip τ z = τ := by
  grind [clip]

theorem huber_zero (hτ : 0 ≤ τ) : huber τ 0 = 0 := by
  simp [huber, clip, hτ]

theorem huber_of_le (hτ : 0 ≤ τ) (hz : τ ≤ z) : huber τ z = τ * z - τ ^ 2 / 2 := by
  rw [huber, clip_of_le hτ hz]

theorem abs_clip_le (hτ : 0 ≤ τ) (z : ℝ) : |clip τ z| ≤ τ := by
  grind [clip]

theorem abs_clip_sub_clip_le (τ z w : ℝ) : |clip τ z - clip τ w| ≤ |z - w| := by
  grind [clip]

theorem clip_mul_sub_clip (hτ : 0 ≤ τ) (z : ℝ) :
    clip τ z * (z - clip τ z) = τ * |z - clip τ z| := by
  obtain ⟨h, hz⟩ | h | ⟨h, hz⟩ :
      clip τ z = -τ ∧ z + τ ≤ 0 ∨ clip τ z = z ∨ clip τ z = τ ∧ τ ≤ z := by
    grind [clip]
  · rw [h, sub_neg_eq_add, abs_of_nonpos hz, neg_mul_comm]
  · simp [h]
  · rw [h, abs_of_nonneg (sub_nonneg.2 hz)]

theorem clip_mul_le (hτ : 0 ≤ τ) (z w : ℝ) : clip τ z * w ≤ τ * |w| := by
  grw [le_abs_self (clip τ z * w), abs_mul, abs_clip_le hτ]

/-- `clip τ z` is a subgradient of the Huber function at `z`. -/
theorem huber_add_mul_le (hτ : 0 ≤ τ) (z w : ℝ) : huber τ z + clip τ z * (w - z) ≤ huber τ w := by
  unfold huber
  linarith [clip_mul_le hτ z (w - clip τ w), clip_mul_sub_clip hτ w,
    sq_nonneg (clip τ z - clip τ w)]

theorem convexOn_huber (hτ : 0 ≤ τ) : ConvexOn ℝ univ (huber τ) :=
  convex_univ.convexOn_of_add_inner_le (clip τ) fun z _ w _ ↦ by
    rw [Real.inner_apply]
    exact huber_add_mul_le hτ z w

theorem isSmooth_huber (hτ : 0 ≤ τ) : IsSmooth (huber τ) (clip τ) 1 where
  hasGradientAt z := hasGradientAt_of_abs_sub_sub_inner_le 1 fun w ↦ by
    have : (clip τ w - clip τ z) * (w - z) ≤ |w - z| * |w - z| := by
      grw [le_abs_self (_ * (w - z)), abs_mul, abs_clip_sub_clip_le]
    rw [Real.inner_apply, Real.norm_eq_abs, abs_of_nonneg (by linarith [huber_add_mul_le hτ z w])]
    linarith [huber_add_mul_le hτ w z]
  norm_sub_le z w := by simpa using abs_clip_sub_clip_le τ z w

theorem isSmooth_mul_huber (hβ : 0 ≤ β) (hτ : 0 ≤ τ) :
    IsSmooth (fun z ↦ β * huber τ z) (fun z ↦ β • clip τ z) β where
  hasGradientAt z := (((isSmooth_huber hτ).hasGradientAt z).hasDerivAt'.const_mul β).hasGradientAt'
  norm_sub_le z w := by
    rw [← smul_sub, norm_smul_of_nonneg hβ]
    exact mul_le_mul_of_nonneg_left (abs_clip_sub_clip_le τ z w) hβ

theorem isMinOn_huber (hτ : 0 ≤ τ) : IsMinOn (huber τ) univ 0 :=
  isMinOn_univ_iff.2 fun z ↦ by
    simpa [show clip τ 0 = 0 by simp [clip, hτ]] using huber_add_mul_le hτ 0 z

/-- Soft thresholding is the proximal map of the absolute value. -/
theorem isProx_abs : IsProx (fun z : ℝ ↦ |z|) 1 fun z ↦ z - clip 1 z := by
  intro z w
  simp only [Real.norm_eq_abs, sq_abs]
  linarith [clip_mul_sub_clip zero_le_one z, clip_mul_le zero_le_one z w,
    sq_nonneg (w - z + clip 1 z)]

end Nesterov
