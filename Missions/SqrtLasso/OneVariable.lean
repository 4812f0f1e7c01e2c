/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Real.Sqrt

/-!
# Two optimizations in one variable

## Main results

* `SqrtLasso.iSup_sq_sub_mul_sq`: the supremum of $(a + bt)^2 - γt^2$ over $t ≥ 0$, the distance by
  which one datum is moved. It gives both closed forms of $φ_γ$.
* `SqrtLasso.isGLB_dual`: the infimum (29) over the multiplier $γ$.
-/

public section

open Set
open scoped ENNReal

namespace SqrtLasso

variable {a b γ δ M : ℝ}

/-- For $γ > b^2$ the parabola opens downwards, and has its vertex at $t = ab/(γ - b^2)$. -/
theorem iSup_sq_sub_mul_sq_of_lt (hab : 0 ≤ a * b) (hγ : b ^ 2 < γ) :
    ⨆ (t : ℝ) (_ : 0 ≤ t), ENNReal.ofReal ((a + b * t) ^ 2 - γ * t ^ 2) =
      ENNReal.ofReal (a ^ 2 * γ / (γ - b ^ 2)) := by
  have hk : 0 < γ - b ^ 2 := sub_pos.2 hγ
  refine le_antisymm (iSup₂_le fun t _ ↦ ENNReal.ofReal_le_ofReal ?_) ?_
  · rw [le_div_iff₀ hk]
    linarith [sq_nonneg ((γ - b ^ 2) * t - a * b)]
  · refine le_iSup₂_of_le (a * b / (γ - b ^ 2)) (div_nonneg hab hk.le)
      (ENNReal.ofReal_le_ofReal <| le_of_eq ?_)
    field_simp
    ring

/-- For $γ ≤ b^2$ the function is unbounded, unless it is constant. -/
theorem iSup_sq_sub_mul_sq_eq_top (hγ : γ ≤ b ^ 2) (h : 0 < b ^ 2 - γ + 2 * (a * b)) :
    ⨆ (t : ℝ) (_ : 0 ≤ t), ENNReal.ofReal ((a + b * t) ^ 2 - γ * t ^ 2) = ∞ := by
  refine ENNReal.eq_top_of_forall_nnreal_le fun r ↦ ?_
  obtain ⟨t, ht, hrt⟩ := exists_ge_ge 1 ((r : ℝ) / (b ^ 2 - γ + 2 * (a * b)))
  rw [div_le_iff₀ h] at hrt
  rw [← ENNReal.ofReal_coe_nnreal]
  refine le_iSup₂_of_le t (zero_le_one.trans ht) (ENNReal.ofReal_le_ofReal ?_)
  linarith [sq_nonneg a, mul_le_mul_of_nonneg_left (le_self_pow₀ ht two_ne_zero) (sub_nonneg.2 hγ)]

/-- The supremum of $(a + bt)^2 - γt^2$ over $t ≥ 0$. -/
theorem iSup_sq_sub_mul_sq (hab : 0 ≤ a * b) (γ : ℝ) :
    ⨆ (t : ℝ) (_ : 0 ≤ t), ENNReal.ofReal ((a + b * t) ^ 2 - γ * t ^ 2) =
      if b ^ 2 < γ then ENNReal.ofReal (a ^ 2 * γ / (γ - b ^ 2))
      else if γ = b ^ 2 ∧ (a = 0 ∨ b = 0) then ENNReal.ofReal (a ^ 2) else ∞ := by
  split_ifs with hγ h
  · exact iSup_sq_sub_mul_sq_of_lt hab hγ
  · have (t : ℝ) : (a + b * t) ^ 2 - γ * t ^ 2 = a ^ 2 := by
      obtain ⟨rfl, rfl | rfl⟩ := h <;> ring
    simp only [this]
    exact le_antisymm (iSup₂_le fun _ _ ↦ le_rfl) (le_iSup₂_of_le 0 le_rfl le_rfl)
  · refine iSup_sq_sub_mul_sq_eq_top (not_lt.1 hγ) ?_
    contrapose! h
    exact ⟨by linarith, mul_eq_zero.1 (by linarith)⟩

/-- The inequality of arithmetic and geometric means is sharp, though the bound is not attained when
just one of `s` and `w` vanishes. -/
private theorem exists_mul_sq_add_sq_div_le {s w ε : ℝ} (hs : 0 ≤ s) (hw : 0 ≤ w) (hε : 0 < ε) :
    ∃ k > 0, k * s ^ 2 + w ^ 2 / k ≤ 2 * s * w + ε := by
  obtain ⟨η, hη, hηε⟩ := exists_pos_mul_lt hε (s + w)
  refine ⟨(w + η) / (s + η), by positivity, ?_⟩
  calc (w + η) / (s + η) * s ^ 2 + w ^ 2 / ((w + η) / (s + η))
    _ = (w + η) * s * (s / (s + η)) + (s + η) * w * (w / (w + η)) := by field_simp
    _ ≤ (w + η) * s * 1 + (s + η) * w * 1 := by
      gcongr <;> exact div_le_one_of_le₀ (by linarith) (by positivity)
    _ ≤ 2 * s * w + ε := by linarith

/-- **(29)** and the display after it. For $M, b, δ ≥ 0$,
$$\inf_{γ > b^2} \Big\{γδ + \frac{γ}{γ - b^2} M\Big\} = (\sqrt M + b \sqrt δ)^2.$$
The infimum need not be attained when one of $M$, $b$, $δ$ is zero. -/
theorem isGLB_dual (hM : 0 ≤ M) (hb : 0 ≤ b) (hδ : 0 ≤ δ) :
    IsGLB ((fun γ ↦ γ * δ + γ / (γ - b ^ 2) * M) '' Ioi (b ^ 2)) ((√M + b * √δ) ^ 2) := by
  obtain ⟨m, hm, rfl⟩ : ∃ m ≥ 0, m ^ 2 = M := ⟨√M, M.sqrt_nonneg, Real.sq_sqrt hM⟩
  obtain ⟨s, hs, rfl⟩ : ∃ s ≥ 0, s ^ 2 = δ := ⟨√δ, δ.sqrt_nonneg, Real.sq_sqrt hδ⟩
  rw [Real.sqrt_sq hm, Real.sqrt_sq hs]
  refine ⟨forall_mem_image.2 fun γ hγ ↦ ?_, fun x hx ↦ le_of_forall_pos_le_add fun ε hε ↦ ?_⟩
  · have hk : 0 < γ - b ^ 2 := sub_pos.2 hγ
    rw [← sub_le_iff_le_add', div_mul_eq_mul_div, le_div_iff₀ hk]
    linarith [sq_nonneg ((γ - b ^ 2) * s - b * m)]
  · obtain ⟨k, hk, hkε⟩ := exists_mul_sq_add_sq_div_le hs (mul_nonneg hb hm) hε
    calc x
      _ ≤ (b ^ 2 + k) * s ^ 2 + (b ^ 2 + k) / (b ^ 2 + k - b ^ 2) * m ^ 2 :=
        hx ⟨b ^ 2 + k, lt_add_of_pos_right _ hk, rfl⟩
      _ = m ^ 2 + (b * s) ^ 2 + (k * s ^ 2 + (b * m) ^ 2 / k) := by
        rw [add_sub_cancel_left]
        field_simp
        ring
      _ ≤ (m + b * s) ^ 2 + ε := by linarith

end SqrtLasso
