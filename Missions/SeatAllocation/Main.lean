/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.SeatAllocation.Optimality

/-!
# Integer demand has an optimal integer policy

The protection levels are chosen one at a time. If $ER_k$ is CLBI, then by (30) and the covering
property some integer $p_k$ satisfies (20), and with that choice $ER_{k+1}$ is CLBI again. The
resulting policy is optimal by Theorem 1.

## Main results

* `SeatAllocation.isCLBI_expectedRevenue_one`, `SeatAllocation.isCLBI_expectedRevenue_succ`: the
  start and the step of the induction.
* `SeatAllocation.exists_nat_isOptimal`: Theorem 2.

## References

* S. L. Brumelle and J. I. McGill, *Airline Seat Allocation with Multiple Nested Fare Classes*,
  Operations Research 41(1), 1993
-/

public section

open MeasureTheory ProbabilityTheory Set

namespace SeatAllocation

theorem isPolicy_natCast (p : ℕ → ℕ) : IsPolicy fun k ↦ p k :=
  fun k _ ↦ (p k).cast_nonneg

variable {Ω : Type*} [MeasurableSpace Ω] {P : Measure Ω} {X : ℕ → Ω → ℝ} {f p : ℕ → ℝ} {k : ℕ}

variable (P X f) in
/-- The least integer that satisfies (20) at `k`, given the levels chosen before it. -/
private noncomputable def level (k : ℕ) : ℕ :=
  sInf {n : ℕ | InSubdifferential (f (k + 1))
    (expectedRevenue P X f (fun i ↦ if _ : i < k then (level i : ℕ) else 0) k) n}

private theorem level_eq (k : ℕ) : level P X f k = sInf {n : ℕ |
    InSubdifferential (f (k + 1)) (expectedRevenue P X f (fun i ↦ level P X f i) k) n} := by
  rw [level, expectedRevenue_congr (q := fun i ↦ level P X f i) (by simp +contextual)]

variable [IsProbabilityMeasure P]

/-- **Equation (27)**, shape: for integer demand, $ER_1$ is CLBI. The hypothesis $f_1 \ge 0$ is
implicit in the source; without it $ER_1$ is convex. -/
theorem isCLBI_expectedRevenue_one (hX : IsDemand X) (hint : IsIntegerValued X) (hf : 0 ≤ f 1) :
    IsCLBI (expectedRevenue P X f p 1) where
  concaveOn := concaveOn_expectedRevenue_one hX hf
  linear := isLinearBetweenIntegers_integral
    (integrable_revenue (p := 0) hX (fun _ _ ↦ le_rfl) le_rfl) fun ω ↦
    isLinearBetweenIntegers_revenue_one (hint 1 ω)

/-- **CLBI propagation** (p. 133). For integer demand, if $ER_k$ is CLBI and the integer $p_k$
satisfies (20), then $ER_{k+1}$ is CLBI. The source asks the same of $p_1, \dots, p_{k-1}$, which
is not needed. -/
theorem isCLBI_expectedRevenue_succ (hX : IsDemand X) (hind : iIndepFun X P)
    (hint : IsIntegerValued X) (hp : IsPolicy p) (hk : 1 ≤ k) (hpk : ∃ n : ℕ, p k = n)
    (hclbi : IsCLBI (expectedRevenue P X f p k))
    (hsub : InSubdifferential (f (k + 1)) (expectedRevenue P X f p k) (p k)) :
    IsCLBI (expectedRevenue P X f p (k + 1)) := by
  refine ⟨concaveOn_expectedRevenue_succ hX hind hp hk hclbi.concaveOn hsub, ?_⟩
  rw [expectedRevenue_succ hX hp hk hind]
  refine isLinearBetweenIntegers_integral (integrable_book hX hp hk) fun ω ↦ ?_
  obtain ⟨b, hb⟩ := hpk
  obtain ⟨y, hy⟩ := hint (k + 1) ω
  rw [hb, hy]
  exact hclbi.linear.book _ b y

/-- If $ER_k$ is CLBI and the next fare is positive, then some integer satisfies (20) at `k`. -/
theorem exists_nat_inSubdifferential_expectedRevenue (hX : IsDemand X) (hp : IsPolicy p)
    (hk : 1 ≤ k) (hf : 0 < f (k + 1)) (hclbi : IsCLBI (expectedRevenue P X f p k)) :
    ∃ n : ℕ, InSubdifferential (f (k + 1)) (expectedRevenue P X f p k) n := by
  obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le' hk
  obtain ⟨s₀, hs₀⟩ := exists_forall_hasDerivWithinAt_expectedRevenue_lt (P := P) hX hp hf
  obtain ⟨n, -, hn⟩ := hclbi.exists_nat_inSubdifferential le_rfl (lt_max_of_lt_right one_pos)
    (hs₀ _ (le_max_left s₀ 1)) (.inl rfl)
  exact ⟨n, hn⟩

/-- For integer demand and positive fares, in any order, some integer policy satisfies (20). -/
theorem exists_nat_firstOrderCondition (hX : IsDemand X) (hind : iIndepFun X P)
    (hint : IsIntegerValued X) (hpos : ∀ k, 1 ≤ k → 0 < f k) :
    ∃ p : ℕ → ℕ, FirstOrderCondition P X f fun k ↦ p k := by
  have hp := isPolicy_natCast (level P X f)
  set ER := expectedRevenue P X f fun k ↦ level P X f k
  have hsub (k) (hk : 1 ≤ k) (h : IsCLBI (ER k)) :
      InSubdifferential (f (k + 1)) (ER k) (level P X f k) := by
    rw [level_eq]
    exact Nat.sInf_mem (exists_nat_inSubdifferential_expectedRevenue hX hp hk (hpos _ k.succ_pos) h)
  refine ⟨level P X f, fun k hk ↦ hsub k hk ?_⟩
  induction k, hk using Nat.le_induction with
  | base => exact isCLBI_expectedRevenue_one hX hint (hpos 1 le_rfl).le
  | succ k hk ih => exact isCLBI_expectedRevenue_succ hX hind hint hp hk ⟨_, rfl⟩ ih (hsub k hk ih)

/-- **Theorem 2** of Brumelle and McGill. Let the demands be independent and integer valued, and
the fares positive and decreasing. Then some policy $p$ of integer protection levels satisfies
(20), and $ER_k[s; q; X] \le ER_k[s; p; X]$ for every real policy $q$, every $k \ge 1$ and every
$s \ge 0$. The source leaves it implicit that the fares are positive; without that the theorem is
false.

That the fares decrease is assumed only to mirror the source. That $P$ is a probability measure
follows from independence, and that the demands are nonnegative from their being natural numbers:
these too only mirror the source. What `hX` adds is measurability, without which the expectations
would be junk values. -/
theorem exists_nat_isOptimal (hX : IsDemand X) (hind : iIndepFun X P) (hint : IsIntegerValued X)
    (hanti : ∀ k, 1 ≤ k → f (k + 1) < f k) (hpos : ∀ k, 1 ≤ k → 0 < f k) :
    ∃ p : ℕ → ℕ, FirstOrderCondition P X f (fun k ↦ p k) ∧ IsOptimal P X f fun k ↦ p k :=
  (exists_nat_firstOrderCondition hX hind hint hpos).imp fun p hfoc ↦
    ⟨hfoc, hfoc.isOptimal hX hind (isPolicy_natCast p) (hanti 1 le_rfl)⟩

end SeatAllocation
