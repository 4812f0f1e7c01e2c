/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.SeatAllocation.CLBI

import Mathlib.Analysis.Calculus.Deriv.Mul

/-!
# The revenue for known demands

The revenue of one class is `f 1 * min s (x 1)`, and each further class is one application of
`book`. From this we read off what is needed to take expectations: the revenue is measurable in
the demands, and Lipschitz in the number of seats with a constant that does not depend on them.
-/

public section

open Filter Set

namespace SeatAllocation

variable {f p q x z : ℕ → ℝ} {k : ℕ}

/-! ### One class -/

theorem revenue_one : revenue f p x 1 = fun s ↦ f 1 * min s (x 1) := by
  grind [revenue]

theorem hasDerivWithinAt_revenue_one_Ici (s : ℝ) :
    HasDerivWithinAt (revenue f p x 1) (if s < x 1 then f 1 else 0) (Ici s) s := by
  rw [revenue_one]
  split_ifs with hs
  · exact (hasDerivAt_const_mul (f 1)).hasDerivWithinAt.congr_of_eventuallyEq_of_mem
      (mem_of_superset (Icc_mem_nhdsGE hs) fun t ht ↦ by simp [ht.2]) self_mem_Ici
  · exact (hasDerivWithinAt_const s _ (f 1 * x 1)).congr_of_mem (by grind) self_mem_Ici

theorem hasDerivWithinAt_revenue_one_Iic (s : ℝ) :
    HasDerivWithinAt (revenue f p x 1) (if s ≤ x 1 then f 1 else 0) (Iic s) s := by
  rw [revenue_one]
  split_ifs with hs
  · exact (hasDerivAt_const_mul (f 1)).hasDerivWithinAt.congr_of_mem (by grind) self_mem_Iic
  · exact (hasDerivWithinAt_const s _ (f 1 * x 1)).congr_of_eventuallyEq_of_mem
      (mem_of_superset (Icc_mem_nhdsLE (not_le.1 hs)) fun t ht ↦ by simp [ht.1]) self_mem_Iic

theorem concaveOn_revenue_one (hf : 0 ≤ f 1) : ConcaveOn ℝ (Ici 0) (revenue f p x 1) := by
  rw [revenue_one]
  exact ((concaveOn_id (convex_Ici 0)).inf (concaveOn_const (x 1) (convex_Ici 0))).smul hf

theorem isLinearBetweenIntegers_revenue_one (hx : ∃ n : ℕ, x 1 = n) :
    IsLinearBetweenIntegers (revenue f p x 1) := by
  obtain ⟨n, hn⟩ := hx
  simp only [isLinearBetweenIntegers_iff, revenue_one, hn]
  intro m
  obtain hmn | hnm := Nat.lt_or_ge m n
  · exact ⟨f 1 * m, f 1, fun s hs ↦ by rw [min_eq_left (hs.2.trans (mod_cast hmn))]; ring⟩
  · exact ⟨f 1 * n, 0, fun s hs ↦ by rw [min_eq_right (le_trans (mod_cast hnm) hs.1)]; ring⟩

/-! ### Any number of classes -/

/-- The three cases of equation (9) in one formula. -/
theorem revenue_succ (hk : 1 ≤ k) (hx : 0 ≤ x (k + 1)) :
    revenue f p x (k + 1) = book (f (k + 1)) (p k) (x (k + 1)) (revenue f p x k) := by
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le' hk
  ext s
  rw [revenue]
  split_ifs with h₁ h₂
  · rw [book_of_le hx h₁.le]
  · rw [book_of_mem_Icc ⟨not_lt.1 h₁, h₂.le⟩, mul_comm]
  · rw [book_of_ge (not_lt.1 h₂), mul_comm]

/-- The revenue of `k` classes depends only on their demands and on the levels between them. -/
theorem revenue_congr (hp : ∀ i < k, p i = q i) (hx : ∀ i ≤ k, x i = z i) :
    revenue f p x k = revenue f q z k := by
  induction k using Nat.twoStepInduction with
  | zero => rfl
  | one => simp only [revenue_one, hx 1 le_rfl]
  | more k _ ih =>
    ext s
    simp only [revenue, ih (by grind) (by grind), hp (k + 1) (by lia), hx (k + 2) le_rfl]

theorem measurable_revenue (f p : ℕ → ℝ) (k : ℕ) {s : (ℕ → ℝ) → ℝ} (hs : Measurable s) :
    Measurable fun x ↦ revenue f p x k (s x) := by
  induction k using Nat.twoStepInduction generalizing s with
  | zero => exact measurable_const
  | one => simp only [revenue_one]; fun_prop
  | more k _ ih =>
    simp only [revenue]
    exact .ite (measurableSet_lt hs measurable_const) (ih hs) <|
      .ite (measurableSet_lt hs (by fun_prop)) (.add (by fun_prop) (ih measurable_const))
        (.add (by fun_prop) (ih (by fun_prop)))

theorem revenue_apply_zero (hp : IsPolicy p) (hx : ∀ i, 0 ≤ x i) (hk : 1 ≤ k) :
    revenue f p x k 0 = 0 := by
  induction k, hk using Nat.le_induction with
  | base => simp [revenue_one, hx]
  | succ k hk ih => rw [revenue_succ hk (hx _), book_of_le (hx _) (hp k hk), ih]

theorem exists_lipschitzWith_revenue (f p : ℕ → ℝ) (hk : 1 ≤ k) :
    ∃ K, ∀ x : ℕ → ℝ, (∀ i, 0 ≤ x i) → LipschitzWith K (revenue f p x k) := by
  induction k, hk using Nat.le_induction with
  | base =>
    simp only [revenue_one]
    exact ⟨_, fun x _ ↦ (lipschitzWith_smul (f 1)).comp (.min_const .id (x 1))⟩
  | succ k hk ih =>
    obtain ⟨K, hK⟩ := ih
    exact ⟨_, fun x hx ↦ revenue_succ hk (hx _) ▸ lipschitzWith_book (hK x hx)⟩

/-- The revenue has right derivatives, and they vanish once there are enough seats. -/
theorem exists_hasDerivWithinAt_revenue (f : ℕ → ℝ) (hp : IsPolicy p) (hx : ∀ i, 0 ≤ x i)
    (hk : 1 ≤ k) : ∃ r : ℝ → ℝ,
      (∀ s, 0 ≤ s → HasDerivWithinAt (revenue f p x k) (r s) (Ici s) s) ∧ r =ᶠ[atTop] 0 := by
  induction k, hk using Nat.le_induction with
  | base =>
    exact ⟨_, fun s _ ↦ hasDerivWithinAt_revenue_one_Ici s,
      (eventually_ge_atTop (x 1)).mono fun s hs ↦ if_neg hs.not_gt⟩
  | succ k hk ih =>
    obtain ⟨r, hr, hr₀⟩ := ih
    obtain ⟨a, ha⟩ := eventually_atTop.1 hr₀
    rw [revenue_succ hk (hx _)]
    refine ⟨_, fun s ↦ hasDerivWithinAt_book_Ici (hp k hk) (hx _) hr, ?_⟩
    filter_upwards [eventually_ge_atTop (p k + x (k + 1)), eventually_ge_atTop (a + x (k + 1))]
      with s hsp hsa
    rw [if_neg (by linarith [hx (k + 1)]), if_neg (by linarith)]
    exact ha _ (by linarith)

end SeatAllocation
