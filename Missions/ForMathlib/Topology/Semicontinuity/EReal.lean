/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Topology.Instances.EReal.Lemmas
public import Mathlib.Topology.Semicontinuity.Basic

/-!
# Uniform limits of semicontinuous functions into the extended reals

## Main results

* `EReal.upperSemicontinuousOn_of_forall_exists_le_add`: a function is upper semicontinuous on a set
  if upper semicontinuous functions approach it from below, uniformly on that set.
-/

public section

/-- A uniform limit from below of upper semicontinuous functions is upper semicontinuous. -/
theorem EReal.upperSemicontinuousOn_of_forall_exists_le_add {α : Type*} [TopologicalSpace α]
    {f : α → EReal} {s : Set α} (h : ∀ ε : ℝ, 0 < ε → ∃ g : α → EReal,
      UpperSemicontinuousOn g s ∧ ∀ x ∈ s, g x ≤ f x ∧ f x ≤ g x + ε) :
    UpperSemicontinuousOn f s := by
  intro x hx y hy
  obtain ⟨b, hxb, hby⟩ := EReal.exists_between_coe_real hy
  obtain ⟨a, hxa, hab⟩ := EReal.exists_between_coe_real hxb
  obtain ⟨g, hg, hgf⟩ := h (b - a) (_root_.sub_pos.2 (EReal.coe_lt_coe_iff.1 hab))
  filter_upwards [hg x hx a ((hgf x hx).1.trans_lt hxa), self_mem_nhdsWithin] with z hza hz
  calc f z
    _ ≤ a + (b - a : ℝ) := (hgf z hz).2.trans (add_le_add hza.le le_rfl)
    _ < y := by rwa [← EReal.coe_add, _root_.add_sub_cancel]
