/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Convex.StdSimplex
public import Mathlib.Analysis.Normed.Group.Constructions
public import Mathlib.Analysis.Normed.Group.Real
public import Mathlib.Data.Matrix.Mul

import Missions.ForMathlib.Analysis.Normed.Lp.Holder

/-!
# Averages with weights in the standard simplex

Bounds on `w ⬝ᵥ v` when `w` is a probability vector. The norm of `v : ι → ℝ` is the maximum norm.
-/

public section

open Finset

variable {ι : Type*} [Fintype ι] {v w : ι → ℝ} {c : ℝ}

/-- Hölder's inequality for the exponents `1` and `∞`. -/
theorem abs_dotProduct_le_sum_abs_mul_norm (w v : ι → ℝ) : |w ⬝ᵥ v| ≤ (∑ i, |w i|) * ‖v‖ := by
  simpa [PiLp.norm_eq_of_L1] using PiLp.abs_dotProduct_le 1 ⊤ w v

theorem nonempty_of_mem_stdSimplex (hw : w ∈ stdSimplex ℝ ι) : Nonempty ι :=
  univ_nonempty_iff.1 <| nonempty_of_sum_ne_zero <| hw.2.trans_ne one_ne_zero

theorem sum_abs_of_mem_stdSimplex (hw : w ∈ stdSimplex ℝ ι) : ∑ i, |w i| = 1 := by
  simp only [abs_of_nonneg (hw.1 _), hw.2]

theorem abs_dotProduct_le_of_mem_stdSimplex (hw : w ∈ stdSimplex ℝ ι) (v : ι → ℝ) :
    |w ⬝ᵥ v| ≤ ‖v‖ := by
  simpa [sum_abs_of_mem_stdSimplex hw] using abs_dotProduct_le_sum_abs_mul_norm w v

theorem dotProduct_le_of_mem_stdSimplex (hw : w ∈ stdSimplex ℝ ι) (h : ∀ i, v i ≤ c) :
    w ⬝ᵥ v ≤ c :=
  calc w ⬝ᵥ v ≤ ∑ i, w i * c := sum_le_sum fun i _ ↦ mul_le_mul_of_nonneg_left (h i) (hw.1 i)
    _ = c := by rw [← sum_mul, hw.2, one_mul]

/-- A multiple of a probability vector dominates another only if the factor is at least `1`. -/
theorem one_le_of_mem_stdSimplex_of_le_mul (hv : v ∈ stdSimplex ℝ ι) (hw : w ∈ stdSimplex ℝ ι)
    (h : ∀ i, v i ≤ c * w i) : 1 ≤ c := by
  simpa [← mul_sum, hv.2, hw.2] using sum_le_sum (s := univ) fun i _ ↦ h i

/-- Two probability vectors are at Euclidean distance at most `√2`. -/
theorem sum_sub_sq_le_two_of_mem_stdSimplex (hv : v ∈ stdSimplex ℝ ι) (hw : w ∈ stdSimplex ℝ ι) :
    ∑ i, (v i - w i) ^ 2 ≤ 2 :=
  calc ∑ i, (v i - w i) ^ 2 ≤ ∑ i, (v i + w i) := sum_le_sum fun i _ ↦ by
        obtain ⟨_, _⟩ := mem_Icc_of_mem_stdSimplex hv i
        obtain ⟨_, _⟩ := mem_Icc_of_mem_stdSimplex hw i
        nlinarith
    _ = 2 := by rw [sum_add_distrib, hv.2, hw.2, one_add_one_eq_two]
