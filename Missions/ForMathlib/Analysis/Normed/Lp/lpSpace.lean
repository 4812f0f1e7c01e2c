/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Normed.Lp.lpSpace

/-!
# The distance between bounded real functions

The distance in `ℓ^∞(α, ℝ)` is the least nonnegative bound on the pointwise differences.
-/

public section

open scoped ENNReal lp

namespace lp

variable {α : Type*}

theorem abs_sub_le_dist (u w : ℓ^∞(α, ℝ)) (x : α) : |u x - w x| ≤ dist u w :=
  (norm_apply_le_norm ENNReal.top_ne_zero (u - w) x).trans_eq (dist_eq_norm u w).symm

theorem dist_le_of_forall_abs_sub_le {u w : ℓ^∞(α, ℝ)} {ε : ℝ} (hε : 0 ≤ ε)
    (h : ∀ x, |u x - w x| ≤ ε) : dist u w ≤ ε :=
  (dist_eq_norm u w).trans_le (norm_le_of_forall_le hε h)

end lp
