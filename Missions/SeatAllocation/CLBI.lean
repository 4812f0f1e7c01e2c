/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.SeatAllocation.Booking
public import Missions.SeatAllocation.Defs

import Mathlib.Analysis.Calculus.Deriv.Add
import Mathlib.Analysis.Calculus.Deriv.Mul

/-!
# Functions that are concave and linear between integers

The one-sided derivatives of a CLBI function `g` are its increments `g (m + 1) - g m`, and these
decrease. So the subdifferentials at the integers leave no gaps between them.

## Main results

* `SeatAllocation.IsCLBI.exists_nat_inSubdifferential`: the covering property.
* `SeatAllocation.IsLinearBetweenIntegers.book`, `SeatAllocation.isLinearBetweenIntegers_integral`:
  linearity between integers survives a booking with integer data, and an expectation.
-/

public section

open MeasureTheory Set

namespace SeatAllocation

variable {g : ℝ → ℝ} {m : ℕ} {s : ℝ}

theorem isLinearBetweenIntegers_iff : IsLinearBetweenIntegers g ↔
    ∀ m : ℕ, ∃ a d, ∀ s ∈ Icc (m : ℝ) (m + 1), g s = a + d * (s - m) := by
  refine ⟨fun h m ↦ ⟨_, _, h m⟩, fun h m s hs ↦ ?_⟩
  obtain ⟨a, d, h⟩ := h m
  rw [h s hs, h m (by simp), h (m + 1) (by simp)]
  ring

theorem isLinearBetweenIntegers_integral {Ω : Type*} [MeasurableSpace Ω] {P : Measure Ω}
    {F : Ω → ℝ → ℝ} (hint : ∀ s, Integrable (F · s) P) (hF : ∀ ω, IsLinearBetweenIntegers (F ω)) :
    IsLinearBetweenIntegers fun s ↦ ∫ ω, F ω s ∂P := by
  intro m s hs
  simp only [fun ω ↦ hF ω m s hs]
  rw [integral_add (hint _) (((hint _).sub' (hint _)).mul_const _), integral_mul_const,
    integral_sub (hint _) (hint _)]

namespace IsLinearBetweenIntegers

variable (hg : IsLinearBetweenIntegers g)
include hg

/-- With an integer protection level and an integer demand, booking adds corners only at
integers. -/
protected theorem book (c : ℝ) (b y : ℕ) : IsLinearBetweenIntegers (book c b y g) := by
  refine isLinearBetweenIntegers_iff.2 fun m ↦ ?_
  obtain hmb | hbm := Nat.lt_or_ge m b
  · refine ⟨_, _, fun s hs ↦ (book_of_le y.cast_nonneg ?_).trans (hg m s hs)⟩
    exact hs.2.trans (mod_cast hmb)
  obtain hmy | hym := Nat.lt_or_ge m (b + y)
  · refine ⟨c * (m - b) + g b, c, fun s hs ↦ ?_⟩
    rw [book_of_mem_Icc ⟨le_trans (mod_cast hbm) hs.1, hs.2.trans (mod_cast hmy)⟩]
    ring
  · obtain ⟨n, rfl⟩ : ∃ n, m = n + y := ⟨m - y, by lia⟩
    refine ⟨c * y + g n, g (n + 1) - g n, fun s hs ↦ ?_⟩
    rw [book_of_ge (le_trans (mod_cast hym) hs.1)]
    push_cast at hs ⊢
    rw [hg n (s - y) ⟨by linarith [hs.1], by linarith [hs.2]⟩]
    ring

theorem hasDerivWithinAt_Icc (hs : s ∈ Icc (m : ℝ) (m + 1)) :
    HasDerivWithinAt g (g (m + 1) - g m) (Icc (m : ℝ) (m + 1)) s :=
  ((((hasDerivWithinAt_id s _).sub_const (m : ℝ)).const_mul _).const_add (g m)).congr_deriv
    (mul_one _) |>.congr_of_mem (hg m) hs

theorem hasDerivWithinAt_Ici (hs : s ∈ Ico (m : ℝ) (m + 1)) :
    HasDerivWithinAt g (g (m + 1) - g m) (Ici s) s :=
  (hg.hasDerivWithinAt_Icc (Ico_subset_Icc_self hs)).mono_of_mem_nhdsWithin
    (Icc_mem_nhdsGE_of_mem hs)

theorem hasDerivWithinAt_Iic (hs : s ∈ Ioc (m : ℝ) (m + 1)) :
    HasDerivWithinAt g (g (m + 1) - g m) (Iic s) s :=
  (hg.hasDerivWithinAt_Icc (Ioc_subset_Icc_self hs)).mono_of_mem_nhdsWithin
    (Icc_mem_nhdsLE_of_mem hs)

/-- `c` lies in the subdifferential at the first integer where the increment is at most `c`. -/
theorem inSubdifferential_of_isLeast {c : ℝ} {n : ℕ}
    (hn : IsLeast {m : ℕ | g (m + 1) - g m ≤ c} n) : InSubdifferential c g n := by
  refine ⟨⟨_, hg.hasDerivWithinAt_Ici (by simp), hn.1⟩, ?_⟩
  obtain _ | m := n
  · simp
  · exact .inr ⟨_, hg.hasDerivWithinAt_Iic (m := m) (by simp),
      le_of_not_ge fun h ↦ m.not_succ_le_self (hn.2 h)⟩

end IsLinearBetweenIntegers

namespace IsCLBI

theorem antitone_increment (hg : IsCLBI g) : Antitone fun m : ℕ ↦ g (m + 1) - g m :=
  antitone_nat_of_succ_le fun m ↦ by
    simpa using hg.concaveOn.slope_anti_adjacent (mem_Ici.2 m.cast_nonneg)
      (mem_Ici.2 (by positivity)) (lt_add_one (m : ℝ)) (lt_add_one _)

/-- **The covering property** (p. 132). If $g$ is CLBI, $0 \le s_1 < s_2$ and
$\delta_+ g(s_2) < c < \delta_- g(s_1)$, then $c \in \delta g(n)$ for an integer
$n \in [s_1, s_2]$. Since $\delta_- g(0) = +\infty$, the second inequality always holds for
$s_1 = 0$. -/
theorem exists_nat_inSubdifferential {c s₁ s₂ : ℝ} (hg : IsCLBI g) (hs₁ : 0 ≤ s₁) (hs : s₁ < s₂)
    (hright : ∃ r, HasDerivWithinAt g r (Ici s₂) s₂ ∧ r < c)
    (hleft : s₁ = 0 ∨ ∃ l, HasDerivWithinAt g l (Iic s₁) s₁ ∧ c < l) :
    ∃ n : ℕ, (n : ℝ) ∈ Icc s₁ s₂ ∧ InSubdifferential c g n := by
  -- Take the first `n` whose increment is at most `c`. The increment at `⌊s₂⌋` is small enough,
  -- and those to the left of `s₁` are not.
  obtain ⟨r, hr, hrc⟩ := hright
  have hs₂ : s₂ ∈ Ico (⌊s₂⌋₊ : ℝ) (⌊s₂⌋₊ + 1) :=
    ⟨Nat.floor_le (hs₁.trans hs.le), Nat.lt_floor_add_one s₂⟩
  obtain rfl := (uniqueDiffWithinAt_Ici s₂).eq_deriv _ hr (hg.linear.hasDerivWithinAt_Ici hs₂)
  obtain ⟨n, hn⟩ : ∃ n, IsLeast {m : ℕ | g (m + 1) - g m ≤ c} n :=
    ⟨_, isLeast_csInf ⟨⌊s₂⌋₊, hrc.le⟩⟩
  refine ⟨n, ⟨?_, (Nat.cast_le.2 (hn.2 hrc.le)).trans hs₂.1⟩,
    hg.linear.inSubdifferential_of_isLeast hn⟩
  obtain rfl | ⟨l, hl, hcl⟩ := hleft
  · exact n.cast_nonneg
  by_contra! hns
  have hnm := Nat.lt_ceil.2 hns
  obtain ⟨m, hm⟩ := Nat.exists_eq_add_one_of_ne_zero hnm.ne_bot
  obtain rfl := (uniqueDiffWithinAt_Iic s₁).eq_deriv _ hl <|
    hg.linear.hasDerivWithinAt_Iic (m := m) (by simpa using (Nat.ceil_eq_iff m.succ_ne_zero).1 hm)
  exact hcl.not_ge ((hg.antitone_increment (by lia : n ≤ m)).trans hn.1)

end IsCLBI

end SeatAllocation
