/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.InnerProductSpace.Basic

import Mathlib.Analysis.InnerProductSpace.Projection.Minimal

/-!
# Nearest-point maps

`IsNearestPointMap C proj` says that `proj` sends each point to a nearest point of `C`.

## Main results

* `exists_isNearestPointMap`: a nonempty closed convex subset of a real Hilbert space has one.
* `IsNearestPointMap.inner_sub_nonpos`: the projection inequality on a convex set.
-/

@[expose] public section

open scoped RealInnerProductSpace

variable {E : Type*} [NormedAddCommGroup E] {C : Set E} {proj : E → E} {y : E}

/-- The map `proj` sends each point to a nearest point of `C`. -/
structure IsNearestPointMap (C : Set E) (proj : E → E) : Prop where
  /-- Its values lie in `C`. -/
  mem : ∀ x, proj x ∈ C
  /-- No point of `C` is nearer. -/
  norm_sub_le : ∀ x, ∀ y ∈ C, ‖x - proj x‖ ≤ ‖x - y‖

theorem isNearestPointMap_iff_norm_eq_iInf :
    IsNearestPointMap C proj ↔ ∀ x, proj x ∈ C ∧ ‖x - proj x‖ = ⨅ y : C, ‖x - y‖ := by
  have hbdd (x : E) : BddBelow (Set.range fun y : C ↦ ‖x - y‖) :=
    ⟨0, Set.forall_mem_range.2 fun _ ↦ norm_nonneg _⟩
  refine ⟨fun h x ↦ ⟨h.mem x, ?_⟩, fun h ↦
    ⟨fun x ↦ (h x).1, fun x y hy ↦ (h x).2.trans_le (ciInf_le (hbdd x) ⟨y, hy⟩)⟩⟩
  have : Nonempty C := ⟨⟨_, h.mem x⟩⟩
  exact le_antisymm (le_ciInf fun y ↦ h.norm_sub_le x y y.2) (ciInf_le (hbdd x) ⟨_, h.mem x⟩)

variable [InnerProductSpace ℝ E]

/-- A nonempty closed convex subset of a real Hilbert space has a nearest-point map. -/
theorem exists_isNearestPointMap [CompleteSpace E] (hne : C.Nonempty) (hclosed : IsClosed C)
    (hC : Convex ℝ C) : ∃ proj, IsNearestPointMap C proj := by
  choose proj h using exists_norm_eq_iInf_of_complete_convex hne hclosed.isComplete hC
  exact ⟨proj, isNearestPointMap_iff_norm_eq_iInf.2 h⟩

/-- **The projection inequality**: seen from the nearest point to `x` in a convex set, no point of
the set makes an acute angle with `x`. -/
theorem IsNearestPointMap.inner_sub_nonpos (hproj : IsNearestPointMap C proj) (hC : Convex ℝ C)
    (x : E) (hy : y ∈ C) : ⟪x - proj x, y - proj x⟫ ≤ 0 :=
  (norm_eq_iInf_iff_real_inner_le_zero hC (hproj.mem x)).1
    (isNearestPointMap_iff_norm_eq_iInf.1 hproj x).2 y hy
