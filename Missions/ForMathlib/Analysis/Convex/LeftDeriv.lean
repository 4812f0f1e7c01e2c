/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Convex.Deriv

/-!
# The left derivative of a concave function

## Main results

* `ConcaveOn.exists_hasDerivWithinAt_Iic`: inside its domain, a concave function has a left
  derivative, which is at least its right derivative.
-/

public section

open Set

/-- Inside its domain, a concave function has a left derivative, which is at least its right
derivative. -/
theorem ConcaveOn.exists_hasDerivWithinAt_Iic {s : Set ℝ} {g : ℝ → ℝ} {x r : ℝ}
    (hg : ConcaveOn ℝ s g) (hx : x ∈ interior s) (hr : HasDerivWithinAt g r (Ici x) x) :
    ∃ l, HasDerivWithinAt g l (Iic x) x ∧ r ≤ l := by
  have hle := hg.neg.leftDeriv_le_rightDeriv_of_mem_interior hx
  rw [hr.neg.Ioi_of_Ici.derivWithin (uniqueDiffWithinAt_Ioi x)] at hle
  refine ⟨_, ?_, le_neg.1 hle⟩
  simpa only [neg_neg] using (hg.neg.hasDerivWithinAt_leftDeriv_of_mem_interior hx).neg.Iic_of_Iio
