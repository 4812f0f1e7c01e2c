/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Probability.Independence.Basic
public import Missions.SeatAllocation.Revenue

import Missions.ForMathlib.Analysis.Calculus.ParametricIntegral
import Missions.ForMathlib.Probability.Independence.Integration

/-!
# The recursion for the expected revenue

The revenue is integrable whatever the tails of the demands, because only `s` seats can be sold.

## Main results

* `SeatAllocation.expectedRevenue_succ`: for independent demands, $ER_{k+1}$ is the expectation over
  $X_{k+1}$ of one booking step applied to $ER_k$. This is the only use of independence.
-/

public section

open Function MeasureTheory ProbabilityTheory

namespace SeatAllocation

variable {Ω : Type*} [MeasurableSpace Ω] {P : Measure Ω} {X : ℕ → Ω → ℝ} {f p q : ℕ → ℝ} {k : ℕ}

theorem expectedRevenue_congr (h : ∀ i < k, p i = q i) :
    expectedRevenue P X f p k = expectedRevenue P X f q k := by
  ext s
  simp only [expectedRevenue, revenue_congr h fun _ _ ↦ rfl]

variable [IsProbabilityMeasure P] (hX : IsDemand X) (hp : IsPolicy p) (hk : 1 ≤ k)
include hX hp hk

theorem integrable_revenue (s : ℝ) : Integrable (fun ω ↦ revenue f p (X · ω) k s) P := by
  obtain ⟨K, hK⟩ := exists_lipschitzWith_revenue f p hk
  refine .of_lipschitzWith (x := 0) ?_ (.of_forall fun ω ↦ hK _ (hX.nonneg · ω))
    ((measurable_revenue f p k measurable_const).comp
      (measurable_pi_lambda _ hX.measurable)).aestronglyMeasurable
  simp [fun ω ↦ revenue_apply_zero (f := f) hp (hX.nonneg · ω) hk]

variable (P f) in
theorem exists_lipschitzWith_expectedRevenue : ∃ K, LipschitzWith K (expectedRevenue P X f p k) :=
  (exists_lipschitzWith_revenue f p hk).imp fun _ hK ↦
    lipschitzWith_integral (integrable_revenue hX hp hk) (.of_forall fun ω ↦ hK _ (hX.nonneg · ω))

theorem integrable_book (s : ℝ) :
    Integrable (fun ω ↦ book (f (k + 1)) (p k) (X (k + 1) ω) (expectedRevenue P X f p k) s) P := by
  obtain ⟨K, hK⟩ := exists_lipschitzWith_expectedRevenue P f hX hp hk
  refine .of_lipschitzWith (x := 0) ?_ (.of_forall fun _ ↦ lipschitzWith_book hK) ?_
  · simp [book_of_le (hX.nonneg _ _) (hp k hk)]
  · have := hK.continuous.measurable
    have := hX.measurable (k + 1)
    exact Measurable.aestronglyMeasurable (by unfold book sold; fun_prop)

theorem condExpectedRevenue_succ {y : ℝ} (hy : 0 ≤ y) :
    condExpectedRevenue P X f p (k + 1) y =
      book (f (k + 1)) (p k) y (expectedRevenue P X f p k) := by
  have h (ω : Ω) : revenue f p (fun i ↦ if i = k + 1 then y else X i ω) (k + 1) =
      book (f (k + 1)) (p k) y (revenue f p (X · ω) k) := by
    rw [revenue_succ hk (by simpa), if_pos rfl,
      revenue_congr (fun _ _ ↦ rfl) fun i hi ↦ if_neg (by lia)]
  ext s
  simp [condExpectedRevenue, expectedRevenue, h, book,
    integral_add (integrable_const _) (integrable_revenue (P := P) hX hp hk _)]

/-- The expected revenue obeys the recursion of the revenue, averaged over the new demand. -/
theorem expectedRevenue_succ (hind : iIndepFun X P) :
    expectedRevenue P X f p (k + 1) =
      fun s ↦ ∫ ω, book (f (k + 1)) (p k) (X (k + 1) ω) (expectedRevenue P X f p k) s ∂P := by
  ext s
  rw [expectedRevenue, hind.integral_eq_integral_integral_update hX.measurable
    (measurable_revenue f p _ measurable_const).stronglyMeasurable
    (integrable_revenue hX hp (Nat.le_add_left 1 k) s) (k + 1)]
  simp only [← condExpectedRevenue_succ hX hp hk (hX.nonneg _ _), condExpectedRevenue,
    funext (update_apply _ _ _)]

end SeatAllocation
