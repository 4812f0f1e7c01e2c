/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.Nesterov.Defs

/-!
# Methods that stay in the span of their gradients

## Main results

* `Nesterov.inGradientSpan_iff`: `InGradientSpan` is membership in Mathlib's `Submodule.span`.
* `Nesterov.IsRun.isSpanMethod`: the accelerated method, started at `0`, is such a method.
-/

public section

open Set Submodule

namespace Nesterov

variable {E : Type*} [NormedAddCommGroup E] [InnerProductSpace ℝ E] {g : E → E} {β : ℝ}
  {x y : ℕ → E} {z : E} {s t : ℕ}

theorem inGradientSpan_iff : InGradientSpan g x t z ↔ z ∈ span ℝ ((g ∘ x) '' Icc 1 t) := by
  rw [← Finset.coe_Icc, mem_span_image_finset_iff_exists_fun']
  rfl

theorem inGradientSpan_zero : InGradientSpan g x t 0 :=
  inGradientSpan_iff.2 (zero_mem _)

theorem InGradientSpan.mono (hz : InGradientSpan g x s z) (hst : s ≤ t) : InGradientSpan g x t z :=
  inGradientSpan_iff.2 <|
    span_mono (image_mono (Icc_subset_Icc_right hst)) (inGradientSpan_iff.1 hz)

/-- The first `t + 1` points of a span method are combinations of its first `t` gradients. -/
theorem IsSpanMethod.inGradientSpan (hx : IsSpanMethod g x) (hs : 1 ≤ s) (hst : s ≤ t + 1) :
    InGradientSpan g x t (x s) := by
  obtain ⟨s, rfl⟩ := Nat.exists_eq_add_of_le' hs
  obtain rfl | hs := s.eq_zero_or_pos
  · exact hx.start ▸ inGradientSpan_zero
  · exact (hx.step s hs).mono (by lia)

private theorem IsRun.inGradientSpan_and (hrun : IsRun (gradientStep g β) x y) (hx₁ : x 1 = 0)
    (t : ℕ) : InGradientSpan g x t (x (t + 1)) ∧ InGradientSpan g x t (y (t + 1)) := by
  induction t with
  | zero => simp [← hrun.start, hx₁, inGradientSpan_zero]
  | succ t ih =>
    have hx := inGradientSpan_iff.1 (ih.1.mono (t.le_add_right 1))
    have hy := inGradientSpan_iff.1 (ih.2.mono (t.le_add_right 1))
    have hnext : y (t + 1 + 1) ∈ span ℝ ((g ∘ x) '' Icc 1 (t + 1)) := by
      rw [hrun.step (t + 1) t.succ_pos, gradientStep]
      exact sub_mem hx (smul_mem _ _ (subset_span ⟨t + 1, ⟨t.succ_pos, le_rfl⟩, rfl⟩))
    rw [inGradientSpan_iff, inGradientSpan_iff, hrun.extrapolate (t + 1) t.succ_pos]
    exact ⟨add_mem (smul_mem _ _ hnext) (smul_mem _ _ hy), hnext⟩

/-- Started at $0$, the accelerated method stays in the span of its gradients. -/
theorem IsRun.isSpanMethod (hrun : IsRun (gradientStep g β) x y) (hx₁ : x 1 = 0) :
    IsSpanMethod g x :=
  ⟨hx₁, fun t _ ↦ (hrun.inGradientSpan_and hx₁ t).1⟩

/-- Started at $0$, the accelerated method has $y_{t+1}$ in the span of its first $t$ gradients. -/
theorem IsRun.inGradientSpan (hrun : IsRun (gradientStep g β) x y) (hx₁ : x 1 = 0) (t : ℕ) :
    InGradientSpan g x t (y (t + 1)) :=
  (hrun.inGradientSpan_and hx₁ t).2

end Nesterov
