/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Convex.Basic
public import Mathlib.Data.Real.Basic

import Mathlib.Algebra.Order.Archimedean.Real.Basic
import Mathlib.Tactic.Linarith
import Mathlib.Tactic.LinearCombination

/-!
# A Lagrange multiplier for one convex constraint

Think of a convex set in the plane as the pairs (cost, value) that can be achieved. If the budget
`δ` leaves some slack, then the constraint `cost ≤ δ` can be replaced by a price on the cost.
The set need be neither closed nor bounded.
-/

public section

open Set

/-- A **Lagrange multiplier** for one inequality constraint, under Slater's condition. If a convex
set in the plane has a point left of `δ`, and has height at most `W` up to `δ`, then it lies below a
line of nonnegative slope through `(δ, W)`. -/
theorem Convex.exists_nonneg_forall_sub_mul_le {C : Set (ℝ × ℝ)} (hC : Convex ℝ C) {δ W : ℝ}
    (hδ : ∃ p ∈ C, p.1 < δ) (hW : ∀ p ∈ C, p.1 ≤ δ → p.2 ≤ W) :
    ∃ γ, 0 ≤ γ ∧ ∀ p ∈ C, p.2 - γ * p.1 ≤ W - γ * δ := by
  -- Seen from `(δ, W)`, no point on the right has a greater slope than a point on the left.
  have hslope {p q : ℝ × ℝ} (hp : p ∈ C) (hq : q ∈ C) (hpδ : p.1 < δ) (hqδ : δ < q.1) :
      (q.2 - W) / (q.1 - δ) ≤ (W - p.2) / (δ - p.1) := by
    obtain ⟨a, b, ha, hb, hab, rfl⟩ := Ioo_subset_openSegment (𝕜 := ℝ) ⟨hpδ, hqδ⟩
    have h : a * p.2 + b * q.2 ≤ W := hW _ (hC hp hq ha.le hb.le hab) le_rfl
    obtain rfl := eq_sub_of_add_eq hab
    rw [div_le_div_iff₀ (sub_pos.2 hqδ) (sub_pos.2 hpδ), smul_eq_mul, smul_eq_mul]
    linear_combination mul_le_mul_of_nonneg_left h (sub_pos.2 (hpδ.trans hqδ)).le
  let L := (fun p : ℝ × ℝ ↦ (W - p.2) / (δ - p.1)) '' {p ∈ C | p.1 < δ}
  have hL : 0 ∈ lowerBounds L := forall_mem_image.2 fun p hp ↦
    div_nonneg (sub_nonneg.2 (hW p hp.1 hp.2.le)) (sub_pos.2 hp.2).le
  have hne : L.Nonempty := Nonempty.image _ hδ
  refine ⟨sInf L, le_csInf hne hL, fun p hp ↦ ?_⟩
  obtain h | h | h := lt_trichotomy p.1 δ
  · linarith [(le_div_iff₀ (sub_pos.2 h)).1 (csInf_le ⟨0, hL⟩ ⟨p, ⟨hp, h⟩, rfl⟩)]
  · simpa [h] using hW p hp h.le
  · linarith [(div_le_iff₀ (sub_pos.2 h)).1 <|
      le_csInf hne (forall_mem_image.2 fun q hq ↦ hslope hq.1 hp hq.2 h)]
