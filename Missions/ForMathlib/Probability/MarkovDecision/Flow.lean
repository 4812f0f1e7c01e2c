/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.ForMathlib.Probability.MarkovDecision.Defs

import Missions.ForMathlib.Probability.MarkovDecision.Occupancy

/-!
# The flow equation

The visitation distribution solves the adjoint of the Bellman equation: a visit to a state is the
start, or follows a visit to some state.
-/

public section

open Matrix

namespace MarkovDecision

variable {S A : Type*} [Fintype S] [DecidableEq S] [Fintype A]
  {P : S → A → S → ℝ} {r : S → A → ℝ} {γ : ℝ} {π : S × A → ℝ}

/-- **The flow equation**: $d^\pi_\rho = (1 - \gamma) \rho + \gamma d^\pi_\rho P_\pi$. -/
theorem IsMDP.visitation_apply (hM : IsMDP P r γ) (hπ : IsPolicy π) (ρ : S → ℝ) (s' : S) :
    visitation P γ π ρ s' =
      (1 - γ) * ρ s' + γ * ∑ s, visitation P γ π ρ s * transition P π s s' := by
  have h := hM.mul_rowNorm_lt_one hπ
  have : visitation P γ π ρ ᵥ* (1 - γ • transition P π) = (1 - γ) • ρ := by
    rw [hM.visitation_eq h, smul_vecMul, vecMul_vecMul, occupancy,
      (hM.summable_pow h).tsum_pow_mul_one_sub, vecMul_one]
  rw [vecMul_sub, vecMul_one, vecMul_smul, sub_eq_iff_eq_add] at this
  exact congrFun this s'

end MarkovDecision
