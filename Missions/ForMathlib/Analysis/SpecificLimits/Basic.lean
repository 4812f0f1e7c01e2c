/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.SpecificLimits.Basic

/-!
# Weights that make a sequence summable

A variant of `ENNReal.exists_pos_tsum_mul_lt_of_countable` in which the weights sum to one, so that
they can mix probability measures.
-/

public section

open scoped ENNReal

/-- Countably many finite numbers have a finite mean under some positive weights. -/
theorem ENNReal.exists_tsum_eq_one_tsum_mul_lt_top {a : ℕ → ℝ≥0∞} (ha : ∀ n, a n ≠ ∞) :
    ∃ w : ℕ → ℝ≥0∞, (∀ n, w n ≠ 0) ∧ ∑' n, w n = 1 ∧ ∑' n, w n * a n < ∞ := by
  obtain ⟨v, hv, hsum⟩ := ENNReal.exists_pos_tsum_mul_lt_of_countable ENNReal.top_ne_zero
    (fun n ↦ 1 + a n) (by simpa using ha)
  simp only [one_add_mul, ENNReal.tsum_add, ENNReal.add_lt_top] at hsum
  have hv₀ (n : ℕ) : (v n : ℝ≥0∞) ≠ 0 := ENNReal.coe_ne_zero.2 (hv n).ne'
  have hne : ∑' n, (v n : ℝ≥0∞) ≠ 0 := fun h ↦ hv₀ 0 (ENNReal.tsum_eq_zero.1 h 0)
  refine ⟨fun n ↦ (∑' n, (v n : ℝ≥0∞))⁻¹ * v n,
    fun n ↦ mul_ne_zero (ENNReal.inv_ne_zero.2 hsum.1.ne) (hv₀ n), ?_, ?_⟩
  · rw [ENNReal.tsum_mul_left, ENNReal.inv_mul_cancel hne hsum.1.ne]
  · simp_rw [mul_assoc, ENNReal.tsum_mul_left, mul_comm _ (a _)]
    exact ENNReal.mul_lt_top (ENNReal.inv_ne_top.2 hne).lt_top hsum.2
