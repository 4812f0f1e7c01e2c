/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.SqrtLasso.Defs

import Missions.SqrtLasso.OneVariable
import Missions.SqrtLasso.WeakDuality

/-!
# The worst case of a squared residual

A single argument gives both Theorem 1 and Proposition 2. All that it needs to know of a cost
`c` and a residual `r` is that a budget of $t^2$ can increase $|r|$ by $bt$, and by no more.

## Main results

* `SqrtLasso.HasSlope.phi_eq`: the closed form of $φ_γ$ for the loss $r^2$.
* `SqrtLasso.HasSlope.worstCase_eq`: the worst-case expected loss is $(\sqrt M + \sqrt δ\, b)^2$,
  where $M$ is the mean loss on the data.

The upper bound is weak duality followed by (29). For the lower bound we move each datum by a
distance proportional to its residual. So strong duality is not used, and $δ = 0$ is no special
case.
-/

public section

open Finset Function MeasureTheory
open scoped ENNReal

namespace SqrtLasso

variable {Z : Type*} {n : ℕ} {c : Z → Z → ℝ≥0∞} {r : Z → ℝ} {b γ δ : ℝ}

/-- The mean of nonnegative reals is the same in `ℝ≥0∞`. -/
theorem sum_ofReal_div (hn : 0 < n) {f : Fin n → ℝ} (hf : ∀ i, 0 ≤ f i) :
    (∑ i, ENNReal.ofReal (f i)) / n = ENNReal.ofReal ((∑ i, f i) / n) := by
  rw [ENNReal.ofReal_div_of_pos (Nat.cast_pos.2 hn), ENNReal.ofReal_natCast,
    ENNReal.ofReal_sum_of_nonneg fun i _ ↦ hf i]

private theorem sum_sq_div_nonneg (a : Fin n → ℝ) : 0 ≤ (∑ i, a i ^ 2) / n :=
  div_nonneg (sum_nonneg fun _ _ ↦ sq_nonneg _) n.cast_nonneg

/-- A vector of absolute values is its root mean square times a vector of mean square one. -/
private theorem exists_abs_eq_sqrt_mul (hn : 0 < n) (a : Fin n → ℝ) :
    ∃ w : Fin n → ℝ, (∑ i, w i ^ 2) / n = 1 ∧
      ∀ i, 0 ≤ w i ∧ |a i| = √((∑ j, a j ^ 2) / n) * w i := by
  obtain h | h := (sum_nonneg fun i (_ : i ∈ univ) ↦ sq_nonneg (a i)).eq_or_lt'
  · have ha : ∀ i, a i = 0 := by simpa [sum_eq_zero_iff_of_nonneg, sq_nonneg] using h
    exact ⟨1, by simp [hn.ne'], by simp [ha]⟩
  · have hM : 0 < (∑ j, a j ^ 2) / n := by positivity
    refine ⟨fun i ↦ |a i| / √((∑ j, a j ^ 2) / n), ?_, fun i ↦ ⟨by positivity, ?_⟩⟩
    · simp only [div_pow, sq_abs, Real.sq_sqrt hM.le, ← sum_div]
      rw [div_right_comm, div_self hM.ne']
    · exact (mul_div_cancel₀ _ (Real.sqrt_pos.2 hM).ne').symm

/-- `HasSlope c r b` says that moving a point at a cost of at most `t ^ 2` can increase `|r|` by
`b * t`, and by no more. -/
structure HasSlope (c : Z → Z → ℝ≥0∞) (r : Z → ℝ) (b : ℝ) : Prop where
  /-- The slope is nonnegative. -/
  nonneg : 0 ≤ b
  /-- A move of cost `t ^ 2` increases `|r|` by at most `b * t`. -/
  exists_abs_le (u z : Z) : c u z < ∞ →
    ∃ t ≥ 0, c u z = ENNReal.ofReal (t ^ 2) ∧ |r u| ≤ |r z| + b * t
  /-- Some move of cost at most `t ^ 2` increases `|r|` by `b * t`. -/
  exists_abs_eq (z : Z) (t : ℝ) : 0 ≤ t →
    ∃ u, c u z ≤ ENNReal.ofReal (t ^ 2) ∧ |r u| = |r z| + b * t

namespace HasSlope

/-- Only the distance `t` by which a datum moves is left to choose. -/
theorem phi_eq_iSup (h : HasSlope c r b) (hγ : 0 ≤ γ) (z : Z) :
    phi c (r · ^ 2) γ z =
      ⨆ (t : ℝ) (_ : 0 ≤ t), ENNReal.ofReal ((|r z| + b * t) ^ 2 - γ * t ^ 2) := by
  refine le_antisymm (iSup₂_le fun u hu ↦ ?_) (iSup₂_le fun t ht ↦ ?_)
  · obtain ⟨t, ht, hc, hr⟩ := h.exists_abs_le u z hu
    refine le_iSup₂_of_le t ht (ENNReal.ofReal_le_ofReal ?_)
    simp only [hc, ENNReal.toReal_ofReal (sq_nonneg t), ← sq_abs (r u)]
    gcongr
  · obtain ⟨u, hc, hr⟩ := h.exists_abs_eq z t ht
    refine le_iSup₂_of_le u (hc.trans_lt ENNReal.ofReal_lt_top) (ENNReal.ofReal_le_ofReal ?_)
    rw [← hr, sq_abs]
    gcongr
    exact ENNReal.toReal_le_of_le_ofReal (sq_nonneg t) hc

/-- The closed form of $φ_γ$ for a squared residual. -/
theorem phi_eq (h : HasSlope c r b) (hγ : 0 ≤ γ) (z : Z) :
    phi c (r · ^ 2) γ z =
      if b ^ 2 < γ then ENNReal.ofReal (r z ^ 2 * γ / (γ - b ^ 2))
      else if γ = b ^ 2 ∧ (r z = 0 ∨ b = 0) then ENNReal.ofReal (r z ^ 2) else ∞ := by
  simp only [h.phi_eq_iSup hγ, iSup_sq_sub_mul_sq (mul_nonneg (abs_nonneg _) h.nonneg), sq_abs,
    abs_eq_zero]

/-- For $γ > b^2$ the dual objective is the function that (29) minimizes. -/
theorem dualObjective_eq (h : HasSlope c r b) (hn : 0 < n) (data : Fin n → Z) (hδ : 0 ≤ δ)
    (hγ : b ^ 2 < γ) :
    dualObjective c (r · ^ 2) data δ γ =
      ENNReal.ofReal (γ * δ + γ / (γ - b ^ 2) * ((∑ i, r (data i) ^ 2) / n)) := by
  have hγ₀ : 0 ≤ γ := (sq_nonneg b).trans hγ.le
  have hk : 0 < γ - b ^ 2 := sub_pos.2 hγ
  have hM := sum_sq_div_nonneg fun i ↦ r (data i)
  simp only [dualObjective, h.phi_eq hγ₀, if_pos hγ]
  rw [sum_ofReal_div hn fun i ↦ by positivity, ENNReal.ofReal_add (by positivity) (by positivity),
    ← sum_div, ← sum_mul]
  congr 2
  ring

variable [MeasurableSpace Z] [MeasurableSingletonClass Z]

/-- The upper bound, by weak duality and (29). -/
theorem worstCase_le (h : HasSlope c r b) (hc : Measurable (uncurry c)) (hn : 0 < n)
    (data : Fin n → Z) (hδ : 0 ≤ δ) :
    worstCase c (r · ^ 2) (empiricalMeasure data) δ ≤
      ENNReal.ofReal ((√((∑ i, r (data i) ^ 2) / n) + √δ * b) ^ 2) := by
  have hW (γ : ℝ) (hγ : b ^ 2 < γ) :=
    (worstCase_le_dualObjective hc data ((sq_nonneg b).trans hγ.le)).trans_eq
      (h.dualObjective_eq hn data hδ hγ)
  have hglb := isGLB_dual (sum_sq_div_nonneg fun i ↦ r (data i)) h.nonneg hδ
  rw [mul_comm √δ, ENNReal.le_ofReal_iff_toReal_le
    (ne_top_of_le_ne_top ENNReal.ofReal_ne_top (hW _ (lt_add_one _))) (sq_nonneg _)]
  refine hglb.2 <| Set.forall_mem_image.2 fun γ hγ ↦ ?_
  exact ENNReal.toReal_le_of_le_ofReal ((sq_nonneg _).trans (hglb.1 ⟨γ, hγ, rfl⟩)) (hW γ hγ)

/-- The bound is attained by moving each datum a distance proportional to its residual, or all by
the same distance if every residual is zero. -/
theorem exists_lintegral_eq (h : HasSlope c r b) (hn : 0 < n) (data : Fin n → Z) (hδ : 0 ≤ δ) :
    ∃ moved : Fin n → Z,
      transportCost c (empiricalMeasure moved) (empiricalMeasure data) ≤ ENNReal.ofReal δ ∧
      ∫⁻ u, ENNReal.ofReal (r u ^ 2) ∂empiricalMeasure moved =
        ENNReal.ofReal ((√((∑ i, r (data i) ^ 2) / n) + √δ * b) ^ 2) := by
  obtain ⟨w, hw, hrw⟩ := exists_abs_eq_sqrt_mul hn fun i ↦ r (data i)
  have mean (s : ℝ) : (∑ i, ENNReal.ofReal ((s * w i) ^ 2)) / n = ENNReal.ofReal (s ^ 2) := by
    rw [sum_ofReal_div hn fun _ ↦ sq_nonneg _]
    simp only [mul_pow, ← mul_sum, mul_div_assoc, hw, mul_one]
  choose moved hc hr using
    fun i ↦ h.exists_abs_eq (data i) (√δ * w i) (mul_nonneg δ.sqrt_nonneg (hrw i).1)
  refine ⟨moved, (transportCost_empiricalMeasure_le ..).trans ?_, ?_⟩
  · rw [Fintype.card_fin, ← Real.sq_sqrt hδ, ← mean]
    gcongr with i
    exact hc i
  · rw [lintegral_empiricalMeasure, Fintype.card_fin, ← mean]
    congr! 3 with i
    rw [← sq_abs, hr, (hrw i).2]
    ring

/-- The worst-case expectation of a squared residual of slope `b`. -/
theorem worstCase_eq (h : HasSlope c r b) (hc : Measurable (uncurry c)) (hn : 0 < n)
    (data : Fin n → Z) (hδ : 0 ≤ δ) :
    worstCase c (r · ^ 2) (empiricalMeasure data) δ =
      ENNReal.ofReal ((√((∑ i, r (data i) ^ 2) / n) + √δ * b) ^ 2) := by
  have : NeZero n := ⟨hn.ne'⟩
  obtain ⟨moved, hcost, hloss⟩ := h.exists_lintegral_eq hn data hδ
  exact (h.worstCase_le hc hn data hδ).antisymm (hloss.ge.trans (lintegral_le_worstCase hcost))

end HasSlope

end SqrtLasso
