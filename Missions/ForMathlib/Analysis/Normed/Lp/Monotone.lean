/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Normed.Lp.lpSpace
public import Mathlib.Topology.MetricSpace.Contracting

import Missions.ForMathlib.Analysis.Normed.Lp.lpSpace

/-!
# Monotone maps of bounded real functions

The space `ℓ^∞(α, ℝ)` carries no order instance, so the pointwise order is spelled out.

## Main results

* `lp.exists_forall_isLUB`: a nonempty family with a bounded upper bound has a bounded supremum.
* `lp.apply_le_apply_add`: a monotone Lipschitz map also respects one-sided bounds.
* `lp.le_add_div_of_sub_apply_le`: the comparison principle for a monotone contraction.
-/

public section

open scoped ENNReal NNReal lp

namespace lp

variable {α ι : Type*} {T : ℓ^∞(α, ℝ) → ℓ^∞(α, ℝ)} {u w : ℓ^∞(α, ℝ)} {K : ℝ≥0} {ε : ℝ}

/-- The pointwise supremum of a nonempty family of bounded functions is bounded, if the family lies
below a bounded function. -/
theorem exists_forall_isLUB [Nonempty ι] {g : ι → ℓ^∞(α, ℝ)} (h : ∀ i x, g i x ≤ w x) :
    ∃ f : ℓ^∞(α, ℝ), ∀ x, IsLUB (Set.range fun i ↦ g i x) (f x) := by
  obtain ⟨i⟩ := ‹Nonempty ι›
  have hbdd (x : α) : BddAbove (Set.range fun i ↦ g i x) := ⟨w x, Set.forall_mem_range.2 (h · x)⟩
  have hmem : Memℓp (fun x ↦ ⨆ i, g i x) ∞ :=
    memℓp_infty ⟨max ‖g i‖ ‖w‖, Set.forall_mem_range.2 fun x ↦
      (abs_le_max_abs_abs (le_ciSup (hbdd x) i) (ciSup_le (h · x))).trans <|
        max_le_max (norm_apply_le_norm ENNReal.top_ne_zero (g i) x)
          (norm_apply_le_norm ENNReal.top_ne_zero w x)⟩
  exact ⟨⟨_, hmem⟩, fun x ↦ isLUB_ciSup (hbdd x)⟩

variable (hmono : ∀ u w : ℓ^∞(α, ℝ), (∀ x, u x ≤ w x) → ∀ x, T u x ≤ T w x)
include hmono

/-- If `T` is monotone and `K`-Lipschitz, then `u ≤ w + ε` gives `T u ≤ T w + K * ε`. -/
theorem apply_le_apply_add (hT : LipschitzWith K T) (hε : 0 ≤ ε) (h : ∀ x, u x ≤ w x + ε) (x : α) :
    T u x ≤ T w x + K * ε := by
  obtain ⟨w', hw'⟩ : ∃ w' : ℓ^∞(α, ℝ), ∀ x, w' x = w x + ε :=
    ⟨w + ε • 1, fun x ↦ congrArg (w x + ·) (mul_one ε)⟩
  have hdist : dist w' w ≤ ε := dist_le_of_forall_abs_sub_le hε fun x ↦ by
    rw [hw', add_sub_cancel_left, abs_of_nonneg hε]
  have hle := hmono u w' (fun x ↦ (h x).trans_eq (hw' x).symm) x
  linarith [le_of_abs_le (abs_sub_le_dist (T w') (T w) x), hT.dist_le_mul_of_le hdist]

/-- **The comparison principle.** For a monotone contraction `T`, if `u - T u ≤ w - T w + ε` then
`u ≤ w + ε / (1 - K)`. -/
theorem le_add_div_of_sub_apply_le (hT : ContractingWith K T) (hε : 0 ≤ ε)
    (h : ∀ x, u x - T u x ≤ w x - T w x + ε) (x : α) : u x ≤ w x + ε / (1 - K) := by
  have : Nonempty α := ⟨x⟩
  -- The largest excess `m` of `u` over `w` is negative, or at most `K * m + ε`.
  obtain ⟨m, hm⟩ : ∃ m, IsLUB (Set.range fun x ↦ u x - w x) m :=
    ⟨_, isLUB_ciSup ⟨dist u w, Set.forall_mem_range.2 fun x ↦ le_of_abs_le (abs_sub_le_dist u w x)⟩⟩
  have hle (x : α) : u x ≤ w x + m := sub_le_iff_le_add'.1 (hm.1 ⟨x, rfl⟩)
  suffices m ≤ ε / (1 - K) by linarith [hle x]
  obtain hm₀ | hm₀ := le_total m 0
  · exact hm₀.trans (div_nonneg hε hT.one_sub_K_pos.le)
  have : m ≤ K * m + ε := hm.2 <| Set.forall_mem_range.2 fun x ↦ by
    linarith [h x, apply_le_apply_add hmono hT.toLipschitzWith hm₀ hle x]
  rw [le_div_iff₀ hT.one_sub_K_pos]
  linarith

end lp
