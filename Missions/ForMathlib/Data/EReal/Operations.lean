/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Data.EReal.Operations

import Mathlib.Tactic.Linarith

/-!
# Positive parts and differences in the extended reals

## Main results

* `EReal.toENNReal_le_iff`, `EReal.toENNReal_iSup`: the positive part is left adjoint to the
  inclusion of `ℝ≥0∞`, so it preserves suprema.
* `EReal.coe_toENNReal_sub_coe_toENNReal_neg`: the splitting into positive and negative parts.
-/

public section

open scoped ENNReal

namespace EReal

theorem coe_sub_eq_iff_eq_add {a b : ℝ} {x : EReal} :
    ((a - b : ℝ) : EReal) = x ↔ (a : EReal) = x + b :=
  ⟨fun h ↦ by rw [← h, coe_sub, sub_add_cancel], fun h ↦ by rw [coe_sub, h, add_sub_cancel_right]⟩

/-! ### The positive part -/

theorem toENNReal_le_iff {x : EReal} {a : ℝ≥0∞} : x.toENNReal ≤ a ↔ x ≤ a := by
  rw [← coe_ennreal_le_coe_ennreal_iff, coe_toENNReal_eq_max, max_le_iff,
    and_iff_right (coe_ennreal_nonneg a)]

theorem toENNReal_iSup {ι : Sort*} (f : ι → EReal) :
    (⨆ i, f i).toENNReal = ⨆ i, (f i).toENNReal :=
  eq_of_forall_ge_iff fun _ ↦ by simp only [toENNReal_le_iff, iSup_le_iff]

/-- An extended real is its positive part minus its negative part. -/
theorem coe_toENNReal_sub_coe_toENNReal_neg (x : EReal) :
    (x.toENNReal : EReal) - (-x).toENNReal = x := by
  obtain h | h := le_total 0 x <;> simp [h]

/-! ### Differences of nonnegative numbers -/

theorem coe_ennreal_add_sub_add_comm (a b c d : ℝ≥0∞) :
    ((a + b : ℝ≥0∞) : EReal) - (c + d : ℝ≥0∞) = (a - c) + (b - d) := by
  rw [coe_ennreal_add, coe_ennreal_add, add_sub_add_comm (by simp) (by simp)]

/-- Adding the same finite amount to both terms leaves a difference unchanged. -/
theorem coe_ennreal_add_sub_add_right (a b : ℝ≥0∞) {c : ℝ≥0∞} (hc : c ≠ ∞) :
    ((a + c : ℝ≥0∞) : EReal) - (b + c : ℝ≥0∞) = a - b := by
  rw [coe_ennreal_add_sub_add_comm, sub_self (x := c) (by simpa) (by simp), add_zero]

/-- The negative part of `a - b` is the truncated difference `b - a`, unless both are infinite. -/
theorem toENNReal_neg_coe_ennreal_sub {a b : ℝ≥0∞} (h : a ≠ ∞ ∨ b ≠ ∞) :
    (-((a : EReal) - b)).toENNReal = b - a := by
  rw [neg_sub (by simp) (by simpa using h), add_comm, ← sub_eq_add_neg,
    toENNReal_sub (coe_ennreal_nonneg a), toENNReal_coe, toENNReal_coe]

/-- If raising `a` and lowering `b` does not raise a finite difference `a - b`, then neither term
has moved. -/
theorem le_of_coe_ennreal_sub_le {a b a' b' : ℝ≥0∞} (ha : a ≤ a') (hb : b' ≤ b)
    (hbot : (a - b : EReal) ≠ ⊥) (htop : (a' - b' : EReal) ≠ ⊤) (h : (a' - b' : EReal) ≤ a - b) :
    (a ≠ ∞ ∧ a' ≤ a) ∧ b' ≠ ∞ ∧ b ≤ b' := by
  lift b to NNReal using by rintro rfl; simp at hbot
  lift b' to NNReal using ne_top_of_le_ne_top ENNReal.coe_ne_top hb
  lift a' to NNReal using by rintro rfl; simp at htop
  lift a to NNReal using ne_top_of_le_ne_top ENNReal.coe_ne_top ha
  simp only [coe_nnreal_eq_coe_real, ← coe_sub, EReal.coe_le_coe_iff,
    ENNReal.coe_le_coe, ← NNReal.coe_le_coe] at ha hb h ⊢
  exact ⟨⟨ENNReal.coe_ne_top, by linarith⟩, ENNReal.coe_ne_top, by linarith⟩

end EReal
