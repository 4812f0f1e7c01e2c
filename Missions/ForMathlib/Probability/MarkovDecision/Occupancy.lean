/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Topology.Instances.Matrix
public import Missions.ForMathlib.Probability.MarkovDecision.Policy

import Missions.ForMathlib.Analysis.SpecificLimits.Matrix

/-!
# The occupancy matrix of a policy

The series $N_\pi = \sum_t (\gamma P_\pi)^t$ converges to the inverse of $1 - \gamma P_\pi$ whenever
`γ * rowNorm π < 1`, an open condition that holds at every policy. The value is $N_\pi$ applied to
the expected rewards, and the visitation distribution is $(1 - \gamma) \rho^\top N_\pi$.
-/

@[expose] public section

open Finset Matrix

namespace MarkovDecision

variable {S A : Type*} [Fintype S] [DecidableEq S] [Fintype A]
  {P : S → A → S → ℝ} {r : S → A → ℝ} {γ : ℝ} {π π' : S × A → ℝ} {ρ : S → ℝ}

/-- The matrix $\sum_t (\gamma P_\pi)^t$ of expected discounted numbers of visits. -/
noncomputable def occupancy (P : S → A → S → ℝ) (γ : ℝ) (π : S × A → ℝ) : Matrix S S ℝ :=
  ∑' t : ℕ, (γ • transition P π) ^ t

namespace IsMDP

variable (hM : IsMDP P r γ)
include hM

/-! ### Tables near a policy -/

theorem summable_pow (h : γ * rowNorm π < 1) : Summable fun t : ℕ ↦ (γ • transition P π) ^ t :=
  summable_pow_of_norm_mulVec_le (mul_nonneg hM.discount_nonneg (rowNorm_nonneg π)) h
    (hM.norm_smul_transition_mulVec_le π)

theorem hasSum_occupancy (h : γ * rowNorm π < 1) (s s' : S) :
    HasSum (fun t : ℕ ↦ γ ^ t * (transition P π ^ t) s s') (occupancy P γ π s s') := by
  have : HasSum (fun t : ℕ ↦ ((γ • transition P π) ^ t) s s') (occupancy P γ π s s') :=
    Pi.hasSum.1 (Pi.hasSum.1 (hM.summable_pow h).hasSum s) s'
  simpa [smul_pow] using this

theorem hasSum_occupancy_mulVec (h : γ * rowNorm π < 1) (b : S → ℝ) (s : S) :
    HasSum (fun t : ℕ ↦ γ ^ t * (transition P π ^ t *ᵥ b) s) ((occupancy P γ π *ᵥ b) s) := by
  simpa only [mulVec_apply_eq_sum, mul_sum, mul_assoc] using
    hasSum_sum (s := univ) fun s' _ ↦ (hM.hasSum_occupancy h s s').mul_right (b s')

theorem hasSum_vecMul_occupancy (h : γ * rowNorm π < 1) (ρ : S → ℝ) (s : S) :
    HasSum (fun t : ℕ ↦ γ ^ t * (ρ ᵥ* transition P π ^ t) s) ((ρ ᵥ* occupancy P γ π) s) := by
  simpa only [vecMul_apply_eq_sum, mul_sum, mul_left_comm] using
    hasSum_sum (s := univ) fun s' _ ↦ (hM.hasSum_occupancy h s' s).mul_left (ρ s')

theorem value_eq (h : γ * rowNorm π < 1) : value P r γ π = occupancy P γ π *ᵥ average π r :=
  funext fun s ↦ (hM.hasSum_occupancy_mulVec h _ s).tsum_eq

theorem visitation_eq (h : γ * rowNorm π < 1) (ρ : S → ℝ) :
    visitation P γ π ρ = (1 - γ) • (ρ ᵥ* occupancy P γ π) :=
  funext fun s ↦ congrArg ((1 - γ) * ·) (hM.hasSum_vecMul_occupancy h ρ s).tsum_eq

theorem dotProduct_occupancy_mulVec (h : γ * rowNorm π < 1) (ρ b : S → ℝ) :
    ρ ⬝ᵥ occupancy P γ π *ᵥ b = visitation P γ π ρ ⬝ᵥ b / (1 - γ) := by
  rw [hM.visitation_eq h, smul_dotProduct, smul_eq_mul, dotProduct_mulVec,
    mul_div_cancel_left₀ _ hM.one_sub_pos.ne']

/-- $N_\pi b$ is the only solution of $v = b + \gamma P_\pi v$. -/
theorem occupancy_mulVec_eq_iff (h : γ * rowNorm π < 1) {b v : S → ℝ} :
    occupancy P γ π *ᵥ b = v ↔ b + (γ • transition P π) *ᵥ v = v := by
  have : b + (γ • transition P π) *ᵥ v = v ↔ b = (1 - γ • transition P π) *ᵥ v := by
    rw [sub_mulVec, one_mulVec, eq_sub_iff_add_eq]
  rw [this, occupancy]
  constructor <;> rintro rfl
  · rw [mulVec_mulVec, (hM.summable_pow h).one_sub_mul_tsum_pow, one_mulVec]
  · rw [mulVec_mulVec, (hM.summable_pow h).tsum_pow_mul_one_sub, one_mulVec]

theorem add_mulVec_occupancy_mulVec (h : γ * rowNorm π < 1) (b : S → ℝ) :
    b + (γ • transition P π) *ᵥ occupancy P γ π *ᵥ b = occupancy P γ π *ᵥ b :=
  (hM.occupancy_mulVec_eq_iff h).1 rfl

/-- The resolvent identity. -/
theorem occupancy_mulVec_sub_occupancy_mulVec (h : γ * rowNorm π < 1) (h' : γ * rowNorm π' < 1)
    (b b' : S → ℝ) :
    occupancy P γ π *ᵥ b - occupancy P γ π' *ᵥ b' =
      occupancy P γ π *ᵥ (b - b' + (γ • transition P (π - π')) *ᵥ occupancy P γ π' *ᵥ b') := by
  rw [eq_comm, hM.occupancy_mulVec_eq_iff h, transition_sub, smul_sub, sub_mulVec, mulVec_sub]
  linear_combination hM.add_mulVec_occupancy_mulVec h b - hM.add_mulVec_occupancy_mulVec h' b'

theorem norm_occupancy_mulVec_le_of_lt (h : γ * rowNorm π < 1) (b : S → ℝ) :
    ‖occupancy P γ π *ᵥ b‖ ≤ ‖b‖ / (1 - γ * rowNorm π) := by
  have := norm_add_le_of_le (le_refl ‖b‖)
    (hM.norm_smul_transition_mulVec_le π (occupancy P γ π *ᵥ b))
  rw [hM.add_mulVec_occupancy_mulVec h] at this
  rw [le_div_iff₀ (sub_pos.2 h)]
  linarith

/-! ### Policies -/

theorem norm_occupancy_mulVec_le (hπ : IsPolicy π) {b : S → ℝ} {c : ℝ} (hb : ‖b‖ ≤ c) :
    ‖occupancy P γ π *ᵥ b‖ ≤ c / (1 - γ) :=
  (hM.norm_occupancy_mulVec_le_of_lt (hM.mul_rowNorm_lt_one hπ) b).trans <|
    div_le_div₀ ((norm_nonneg b).trans hb) hb hM.one_sub_pos
      (sub_le_sub_left (hM.mul_rowNorm_le hπ) 1)

/-- The start distribution alone contributes $(1 - \gamma) \rho$ to $d^\pi_\rho$. -/
theorem mul_le_visitation (hπ : IsPolicy π) (hρ : ∀ s, 0 ≤ ρ s) (s : S) :
    (1 - γ) * ρ s ≤ visitation P γ π ρ s := by
  refine mul_le_mul_of_nonneg_left ?_ hM.one_sub_pos.le
  have hsum := (hM.hasSum_vecMul_occupancy (hM.mul_rowNorm_lt_one hπ) ρ s).summable
  simpa using hsum.le_tsum 0 fun t _ ↦ mul_nonneg (pow_nonneg hM.discount_nonneg t) <|
    sum_nonneg fun s' _ ↦ mul_nonneg (hρ s') (pow_apply_nonneg (hM.transition_nonneg hπ) t s' s)

/-- The visitation distribution is a probability distribution. -/
theorem visitation_mem_stdSimplex (hπ : IsPolicy π) (hρ : ρ ∈ stdSimplex ℝ S) :
    visitation P γ π ρ ∈ stdSimplex ℝ S := by
  have h := hM.mul_rowNorm_lt_one hπ
  have hone : occupancy P γ π *ᵥ ((1 - γ) • 1) = 1 := by
    rw [hM.occupancy_mulVec_eq_iff h, smul_mulVec, hM.transition_mulVec_one hπ, ← add_smul,
      sub_add_cancel, one_smul]
  refine ⟨fun s ↦ (hM.mul_le_visitation hπ hρ.1 s).trans' (mul_nonneg hM.one_sub_pos.le (hρ.1 s)),
    ?_⟩
  rw [← dotProduct_one, hM.visitation_eq h, smul_dotProduct, ← dotProduct_smul,
    ← dotProduct_mulVec, hone, dotProduct_one, hρ.2]

end IsMDP

end MarkovDecision
