/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Calculus.Deriv.Basic

import Mathlib.Analysis.Calculus.Deriv.Add
import Mathlib.Analysis.Calculus.Deriv.Comp
import Mathlib.Analysis.Calculus.Deriv.Mul

/-!
# Booking one class

A class with fare `c` and demand `y` books first, against the protection level `b`, and the `t`
seats that it leaves are worth `g t`. Then `s` seats are worth `book c b y g s`. Both the revenue
and the expected revenue are built by this step, so its properties are proved once, here, for any
function `g`. No probability is involved.

## Main results

* `SeatAllocation.hasDerivWithinAt_book_Ici`, `SeatAllocation.hasDerivWithinAt_book_Iic`: the
  one-sided derivatives.
* `SeatAllocation.le_book`: if `g` is concave with supergradient `c` at `b`, then protecting `b`
  seats is better than any other way to serve the class.
* `SeatAllocation.concaveOn_book`: in that case the step preserves concavity.
-/

@[expose] public section

open Filter Set
open scoped NNReal Topology

namespace SeatAllocation

/-- The number of seats, out of `s`, sold to a demand `y` when `b` seats are protected. -/
noncomputable def sold (b y s : ℝ) : ℝ :=
  min y (max (s - b) 0)

/-- The worth of `s` seats when a class with fare `c` and demand `y` books against the protection
level `b`, and the `t` seats left over are worth `g t`. -/
noncomputable def book (c b y : ℝ) (g : ℝ → ℝ) (s : ℝ) : ℝ :=
  c * sold b y s + g (s - sold b y s)

variable {c b y s u : ℝ} {g r l : ℝ → ℝ} {S : Set ℝ}

theorem sold_nonneg (hy : 0 ≤ y) : 0 ≤ sold b y s :=
  le_min hy (le_max_right _ _)

theorem sold_le_demand : sold b y s ≤ y :=
  min_le_left _ _

theorem sold_le_seats (hb : 0 ≤ b) (hs : 0 ≤ s) : sold b y s ≤ s :=
  min_le_of_right_le (max_le (sub_le_self s hb) hs)

/-! ### The three pieces -/

/-- All seats are protected. -/
theorem book_of_le (hy : 0 ≤ y) (hs : s ≤ b) : book c b y g s = g s := by
  simp [book, sold, hs, hy]

/-- The class takes all the seats that are not protected. -/
theorem book_of_mem_Icc (hs : s ∈ Icc b (b + y)) : book c b y g s = c * (s - b) + g b := by
  simp [book, show sold b y s = s - b by grind [sold]]

/-- The whole demand is served. -/
theorem book_of_ge (hs : b + y ≤ s) : book c b y g s = c * y + g (s - y) := by
  simp [book, show sold b y s = y by grind [sold]]

/-! ### Regularity -/

theorem lipschitzWith_book {K : ℝ≥0} (hg : LipschitzWith K g) :
    LipschitzWith (‖c‖₊ + K) (book c b y g) := by
  have hsold : LipschitzWith 1 (sold b y) := .of_le_add fun s t ↦ by grind [sold, Real.dist_eq]
  have hleft : LipschitzWith 1 fun s ↦ s - sold b y s :=
    .of_le_add fun s t ↦ by grind [sold, Real.dist_eq]
  simpa using! ((lipschitzWith_smul c).comp hsold).add (hg.comp hleft)

private theorem hasDerivWithinAt_book_of_mem_Icc (hs : s ∈ S) (hS : Icc b (b + y) ∈ 𝓝[S] s) :
    HasDerivWithinAt (book c b y g) c S s :=
  ((((hasDerivWithinAt_id s S).sub_const b).const_mul c).add_const (g b)).congr_deriv (mul_one c)
    |>.congr_of_eventuallyEq_of_mem (mem_of_superset hS fun _ ↦ book_of_mem_Icc) hs

private theorem hasDerivWithinAt_book_of_ge {d : ℝ} {T : Set ℝ} (hs : s ∈ S)
    (hS : Ici (b + y) ∈ 𝓝[S] s) (hg : HasDerivWithinAt g d T (s - y)) (hT : MapsTo (· - y) S T) :
    HasDerivWithinAt (book c b y g) d S s :=
  ((hg.comp s ((hasDerivWithinAt_id s S).sub_const y) hT).const_add (c * y)).congr_deriv (mul_one d)
    |>.congr_of_eventuallyEq_of_mem (mem_of_superset hS fun _ ↦ book_of_ge) hs

/-- The worth of one more seat. It is protected, or sold, or left over. -/
theorem hasDerivWithinAt_book_Ici (hb : 0 ≤ b) (hy : 0 ≤ y)
    (hr : ∀ t, 0 ≤ t → HasDerivWithinAt g (r t) (Ici t) t) (hs : 0 ≤ s) :
    HasDerivWithinAt (book c b y g) (if s < b then r s else if s - b < y then c else r (s - y))
      (Ici s) s := by
  split_ifs with hsb hsy
  · exact (hr s hs).congr_of_eventuallyEq_of_mem
      (mem_of_superset (Icc_mem_nhdsGE hsb) fun t ht ↦ book_of_le hy ht.2) self_mem_Ici
  · exact hasDerivWithinAt_book_of_mem_Icc self_mem_Ici
      (Icc_mem_nhdsGE_of_mem ⟨by linarith, by linarith⟩)
  · exact hasDerivWithinAt_book_of_ge self_mem_Ici
      (mem_of_superset self_mem_nhdsWithin (Ici_subset_Ici.2 (by linarith)))
      (hr _ (by linarith)) fun t ht ↦ sub_le_sub_right (mem_Ici.1 ht) y

/-- The worth of the last seat, when it is not protected. It is sold, or left over. -/
theorem hasDerivWithinAt_book_Iic (hb : 0 ≤ b)
    (hl : ∀ t, 0 < t → HasDerivWithinAt g (l t) (Iic t) t) (hs : b < s) :
    HasDerivWithinAt (book c b y g) (if s - b ≤ y then c else l (s - y)) (Iic s) s := by
  split_ifs with hsy
  · exact hasDerivWithinAt_book_of_mem_Icc self_mem_Iic (Icc_mem_nhdsLE_of_mem ⟨hs, by linarith⟩)
  · exact hasDerivWithinAt_book_of_ge self_mem_Iic
      (mem_nhdsWithin_of_mem_nhds (Ici_mem_nhds (by linarith)))
      (hl _ (by linarith)) fun t ht ↦ sub_le_sub_right (mem_Iic.1 ht) y

/-! ### The best protection level -/

section Concave

variable (hg : ConcaveOn ℝ (Ici 0) g) (hb : 0 ≤ b) (hc : ∀ t, 0 ≤ t → g t ≤ g b + c * (t - b))
include hg hb hc

/-- Let `g` be concave with supergradient `c` at `b`. Among all numbers `u` of seats that could be
sold, the best is the one that protects `b` seats. -/
theorem le_book (hu : 0 ≤ u) (huy : u ≤ y) (hus : u ≤ s) :
    c * u + g (s - u) ≤ book c b y g s := by
  -- The concave function `g t - c * t` is greatest at `b`, so it grows on the way from `s - u`
  -- to `b`. The number of seats that `book` leaves lies on that way.
  have hconc : ConcaveOn ℝ (Ici 0) fun t ↦ g t - c * t :=
    hg.sub ((LinearMap.lsmul ℝ ℝ c).convexOn (convex_Ici 0))
  have hway : s - sold b y s ∈ segment ℝ (s - u) b := by
    rw [segment_eq_uIcc, mem_uIcc]
    grind [sold]
  have hmax := hc (s - u) (sub_nonneg.2 hus)
  have := hconc.ge_on_segment (sub_nonneg.2 hus) hb hway
  rw [min_eq_left (by linarith)] at this
  rw [book]
  linarith

/-- Booking against the best protection level preserves concavity. -/
theorem concaveOn_book (hy : 0 ≤ y) : ConcaveOn ℝ (Ici 0) (book c b y g) := by
  refine ⟨convex_Ici 0, fun s hs t ht α β hα hβ hαβ ↦ ?_⟩
  -- At a mixture of `s` and `t` one may sell the same mixture of what is sold at `s` and at `t`.
  have hs' := sold_le_seats (y := y) hb hs
  have ht' := sold_le_seats (y := y) hb ht
  obtain ⟨hu, huy⟩ : α • sold b y s + β • sold b y t ∈ Icc 0 y :=
    convex_Icc 0 y ⟨sold_nonneg hy, sold_le_demand⟩ ⟨sold_nonneg hy, sold_le_demand⟩ hα hβ hαβ
  have hmix := hg.2 (sub_nonneg.2 hs') (sub_nonneg.2 ht') hα hβ hαβ
  refine le_trans ?_ (le_book hg hb hc hu huy (by gcongr))
  simp only [book, smul_eq_mul, add_sub_add_comm, ← mul_sub] at hmix ⊢
  linarith

end Concave

end SeatAllocation
