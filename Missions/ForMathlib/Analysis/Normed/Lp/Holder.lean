/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Normed.Lp.PiLp

/-!
# Hölder's inequality for `PiLp`, and its equality case

For conjugate exponents `p q : ℝ≥0∞`, the pairs `(1, ∞)` and `(∞, 1)` included, the `ℓᵖ` norm of a
finite real vector is the largest value of its dot product with a vector in the unit ball of `ℓ^q`.

## Main results

* `PiLp.sum_norm_mul_norm_le`, `PiLp.abs_dotProduct_le`: Hölder's inequality.
* `PiLp.exists_dotProduct_eq_norm`: it is attained.
-/

public section

open Finset WithLp
open scoped ENNReal

namespace PiLp

variable {ι : Type*} [Fintype ι] {E F : ι → Type*} [∀ i, SeminormedAddCommGroup (E i)]
  [∀ i, SeminormedAddCommGroup (F i)] {p q : ℝ≥0∞}

/-- The `ℓᵖ` norm is monotone in the norms of the coordinates. -/
theorem norm_le_norm_of_forall_le [Fact (1 ≤ p)] {x : PiLp p E} {y : PiLp p F}
    (h : ∀ i, ‖x i‖ ≤ ‖y i‖) : ‖x‖ ≤ ‖y‖ := by
  obtain rfl | hp := p.dichotomy
  · exact ciSup_mono (Set.finite_range _).bddAbove h
  · rw [norm_eq_sum (one_pos.trans_le hp), norm_eq_sum (one_pos.trans_le hp)]
    gcongr with i
    exacts [sum_nonneg fun _ _ ↦ by positivity, h i]

private theorem sum_norm_mul_norm_le_of_one_top (x : PiLp 1 E) (y : PiLp ∞ F) :
    ∑ i, ‖x i‖ * ‖y i‖ ≤ ‖x‖ * ‖y‖ := by
  rw [norm_eq_of_L1, sum_mul]
  gcongr with i
  exact norm_apply_le y i

private theorem holderConjugate_cases (p q : ℝ≥0∞) [p.HolderConjugate q] :
    p = 1 ∧ q = ∞ ∨ p = ∞ ∧ q = 1 ∨ p.toReal.HolderConjugate q.toReal := by
  by_cases hq : q = ∞
  · exact .inl ⟨(ENNReal.HolderConjugate.eq_top_iff_eq_one q p).1 hq, hq⟩
  by_cases hp : p = ∞
  · exact .inr <| .inl ⟨hp, (ENNReal.HolderConjugate.eq_top_iff_eq_one p q).1 hp⟩
  exact .inr <| .inr <| ENNReal.HolderConjugate.toReal_of_ne_top hp hq

/-- **Hölder's inequality** for `PiLp`. -/
theorem sum_norm_mul_norm_le [p.HolderConjugate q] (x : PiLp p E) (y : PiLp q F) :
    ∑ i, ‖x i‖ * ‖y i‖ ≤ ‖x‖ * ‖y‖ := by
  obtain ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ | h := holderConjugate_cases p q
  · exact sum_norm_mul_norm_le_of_one_top x y
  · simpa only [mul_comm] using sum_norm_mul_norm_le_of_one_top y x
  · rw [norm_eq_sum h.pos, norm_eq_sum h.symm.pos]
    simpa only [abs_norm] using Real.inner_le_Lp_mul_Lq univ (‖x ·‖) (‖y ·‖) h

/-- The `ℓᵖ` norm is a weighted sum of the norms of the coordinates, with weights in the unit ball
of `ℓ^q`. -/
theorem exists_sum_norm_mul_eq_norm (q : ℝ≥0∞) [p.HolderConjugate q] (x : PiLp p E) :
    ∃ w : ι → ℝ, ‖toLp q w‖ ≤ 1 ∧ ∑ i, ‖x i‖ * w i = ‖x‖ := by
  classical
  obtain ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ | h := holderConjugate_cases p q
  · exact ⟨1, Real.iSup_le (by simp) zero_le_one, by simp [norm_eq_of_L1]⟩
  · cases isEmpty_or_nonempty ι
    · exact ⟨0, by simp, by simp [norm_eq_ciSup]⟩
    obtain ⟨i, hi⟩ := exists_eq_ciSup_of_finite (f := (‖x ·‖))
    exact ⟨Pi.single i 1, by simp, by simp [norm_eq_ciSup, Pi.single_apply, hi]⟩
  · obtain ⟨w, hw, hxw⟩ := (NNReal.isGreatest_Lp univ (‖x ·‖₊) h).1
    refine ⟨fun i ↦ w i, ?_, ?_⟩
    · rw [norm_eq_sum h.symm.pos]
      refine Real.rpow_le_one (sum_nonneg fun _ _ ↦ by positivity) ?_ (by positivity)
      simpa using NNReal.coe_le_coe.2 hw
    · simpa [norm_eq_sum h.pos] using congr(NNReal.toReal $hxw)

variable (p q) [p.HolderConjugate q]

/-- **Hölder's inequality** for the dot product of real vectors. -/
theorem abs_dotProduct_le (x y : ι → ℝ) : |x ⬝ᵥ y| ≤ ‖toLp p x‖ * ‖toLp q y‖ :=
  (abs_sum_le_sum_abs ..).trans <| by simpa using sum_norm_mul_norm_le (toLp p x) (toLp q y)

/-- **Hölder's inequality is attained** on the unit ball of `ℓ^q`. -/
theorem exists_dotProduct_eq_norm (x : ι → ℝ) :
    ∃ y : ι → ℝ, ‖toLp q y‖ ≤ 1 ∧ x ⬝ᵥ y = ‖toLp p x‖ := by
  have : Fact (1 ≤ q) := ⟨ENNReal.HolderConjugate.one_le q p⟩
  obtain ⟨w, hw, hxw⟩ := exists_sum_norm_mul_eq_norm q (toLp p x)
  refine ⟨fun i ↦ SignType.sign (x i) * w i, (norm_le_norm_of_forall_le fun i ↦ ?_).trans hw, ?_⟩
  · change ‖SignType.sign (x i) * w i‖ ≤ ‖w i‖
    cases SignType.sign (x i) <;> simp
  · simpa [dotProduct, ← mul_assoc] using hxw

end PiLp
