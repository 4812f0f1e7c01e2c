/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Normed.Group.Constructions
public import Mathlib.Analysis.Normed.Group.Real
public import Mathlib.Topology.Instances.Matrix

import Mathlib.Analysis.SpecificLimits.Normed

/-!
# Geometric series of matrices

A criterion for the convergence of $\sum_t X^t$, entry by entry, that needs no norm on matrices.
-/

public section

open Matrix

/-- The geometric series of a matrix that contracts the maximum norm is summable. -/
theorem Matrix.summable_pow_of_norm_mulVec_le {n : Type*} [Fintype n] [DecidableEq n]
    {X : Matrix n n ℝ} {c : ℝ} (hc₀ : 0 ≤ c) (hc₁ : c < 1) (h : ∀ v, ‖X *ᵥ v‖ ≤ c * ‖v‖) :
    Summable fun t : ℕ ↦ X ^ t := by
  have hpow (t : ℕ) (v : n → ℝ) : ‖X ^ t *ᵥ v‖ ≤ c ^ t * ‖v‖ := by
    induction t with
    | zero => simp
    | succ t ih =>
      rw [pow_succ', ← mulVec_mulVec, pow_succ', mul_assoc]
      exact (h _).trans (by gcongr)
  refine Pi.summable.2 fun i ↦ Pi.summable.2 fun j ↦
    (summable_geometric_of_lt_one hc₀ hc₁).of_norm_bounded fun t ↦ ?_
  simpa [Pi.norm_single] using (norm_le_pi_norm _ i).trans (hpow t (Pi.single j 1))
