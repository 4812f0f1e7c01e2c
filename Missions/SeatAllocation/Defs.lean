/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Calculus.Deriv.Basic
public import Mathlib.MeasureTheory.Integral.Bochner.Basic

/-!
# Nested seat allocation: definitions

The seats of one flight are sold to fare classes `1, 2, …`. Class `k` has the fare `f k` and the
random demand `X k`, and the cheaper classes book first. The protection level `p k` is the number
of seats held back for the classes `1, …, k` together: class `k + 1` cannot buy any of the last
`p k` seats.

There is no class `0`. The revenue depends on none of `f 0`, `p 0` and `X 0`; the dummy `X 0` may be
taken to be `0`, which meets every hypothesis on the demands.

## References

* S. L. Brumelle and J. I. McGill, *Airline Seat Allocation with Multiple Nested Fare Classes*,
  Operations Research 41(1), 1993
-/

@[expose] public section

open MeasureTheory Set

namespace SeatAllocation

/-- The revenue $R_k[s; p; x]$ that the `k` highest classes bring from `s` seats, with fares `f`,
protection levels `p` and demands `x`: equations (8) and (9). -/
noncomputable def revenue (f p x : ℕ → ℝ) : ℕ → ℝ → ℝ
  | 0, _ => 0
  | 1, s => if s < x 1 then f 1 * s else f 1 * x 1
  | k + 2, s =>
    if s < p (k + 1) then revenue f p x (k + 1) s
    else if s < p (k + 1) + x (k + 2) then
      (s - p (k + 1)) * f (k + 2) + revenue f p x (k + 1) (p (k + 1))
    else x (k + 2) * f (k + 2) + revenue f p x (k + 1) (s - x (k + 2))

/-- A policy is a sequence of nonnegative protection levels $p_1, p_2, \dots$. -/
def IsPolicy (p : ℕ → ℝ) : Prop :=
  ∀ k, 1 ≤ k → 0 ≤ p k

/-- For $j = 1, \dots, k$, the `j` highest classes together ask for more seats than are protected
for them: $x_1 + \dots + x_j > p_j$. -/
def ExceedsLevels (p x : ℕ → ℝ) (k : ℕ) : Prop :=
  ∀ j ∈ Finset.Icc 1 k, p j < ∑ i ∈ Finset.Icc 1 j, x i

/-- `c` lies in the subdifferential $\delta g(t) = [\delta_+ g(t), \delta_- g(t)]$, with the
convention $\delta_- g(0) = +\infty$. The one-sided derivatives must exist. -/
structure InSubdifferential (c : ℝ) (g : ℝ → ℝ) (t : ℝ) : Prop where
  /-- There is a right derivative, and it does not exceed `c`. -/
  right : ∃ r, HasDerivWithinAt g r (Ici t) t ∧ r ≤ c
  /-- Except at `0`, there is a left derivative, and `c` does not exceed it. -/
  left : t = 0 ∨ ∃ l, HasDerivWithinAt g l (Iic t) t ∧ c ≤ l

/-- On each interval $[m, m + 1]$ with $m = 0, 1, 2, \dots$, the function `g` equals its chord. -/
def IsLinearBetweenIntegers (g : ℝ → ℝ) : Prop :=
  ∀ m : ℕ, ∀ s ∈ Icc (m : ℝ) (m + 1), g s = g m + (g (m + 1) - g m) * (s - m)

/-- `g` is CLBI: concave, and linear between integers. -/
structure IsCLBI (g : ℝ → ℝ) : Prop where
  /-- `g` is concave on $[0, \infty)$. -/
  concaveOn : ConcaveOn ℝ (Ici 0) g
  /-- `g` is linear between consecutive natural numbers. -/
  linear : IsLinearBetweenIntegers g

variable {Ω : Type*}

/-- Every demand is a natural number. -/
def IsIntegerValued (X : ℕ → Ω → ℝ) : Prop :=
  ∀ k ω, ∃ n : ℕ, X k ω = n

variable [MeasurableSpace Ω]

/-- The demands are nonnegative random variables. They need be neither bounded nor integrable.
Their independence is the separate hypothesis `iIndepFun X P`. -/
structure IsDemand (X : ℕ → Ω → ℝ) : Prop where
  /-- Each demand is measurable. -/
  measurable : ∀ k, Measurable (X k)
  /-- Each demand is nonnegative. -/
  nonneg : ∀ k ω, 0 ≤ X k ω

variable (P : Measure Ω) (X : ℕ → Ω → ℝ) (f p : ℕ → ℝ)

/-- The expected revenue $ER_k[s; p; X]$ of the `k` highest classes from `s` seats. -/
noncomputable def expectedRevenue (k : ℕ) (s : ℝ) : ℝ :=
  ∫ ω, revenue f p (fun i ↦ X i ω) k s ∂P

/-- The expected revenue of the `k` highest classes from `s` seats, with the demand of class `k`
fixed at `y`. -/
noncomputable def condExpectedRevenue (k : ℕ) (y s : ℝ) : ℝ :=
  ∫ ω, revenue f p (fun i ↦ if i = k then y else X i ω) k s ∂P

/-- Condition (20): $f_{k+1} \in \delta ER_k[p_k]$ for every $k \ge 1$. -/
def FirstOrderCondition : Prop :=
  ∀ k, 1 ≤ k → InSubdifferential (f (k + 1)) (expectedRevenue P X f p k) (p k)

/-- Condition (31) at `k`:
$f_1 \Pr[X_1 > p_1, X_1 + X_2 > p_2, \dots, X_1 + \dots + X_k > p_k] = f_{k+1}$. -/
def ProbabilityCondition (k : ℕ) : Prop :=
  f 1 * P.real {ω | ExceedsLevels p (fun i ↦ X i ω) k} = f (k + 1)

/-- No policy, integer or not, has a greater expected revenue than `p`, for any number of classes
and any number of seats. -/
def IsOptimal : Prop :=
  ∀ q, IsPolicy q → ∀ k, 1 ≤ k → ∀ s, 0 ≤ s →
    expectedRevenue P X f q k s ≤ expectedRevenue P X f p k s

end SeatAllocation
