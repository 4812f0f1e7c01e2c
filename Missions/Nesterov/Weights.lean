/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.Nesterov.Defs

/-!
# The weights of the accelerated method

$λ_{t+1}$ is the positive root of $λ^2 - λ = λ_t^2$, and exceeds $λ_t$ by at least $1/2$.
The excess dies away, so $λ_t/t$ tends to $1/2$.
-/

public section

open Filter
open scoped Topology

namespace Nesterov

variable {s t : ℕ}

@[simp]
theorem lam_zero : lam 0 = 0 := by
  rw [lam]

@[simp]
theorem lam_one : lam 1 = 1 := by
  simp [lam]

@[simp]
theorem gamma_one : gamma 1 = 0 := by
  simp [gamma]

/-- **The λ identity.** $λ_{s-1}^2 = λ_s^2 - λ_s$ for $s ≥ 1$. -/
theorem lam_sub_one_sq (hs : 1 ≤ s) : lam (s - 1) ^ 2 = lam s ^ 2 - lam s := by
  obtain ⟨s, rfl⟩ := Nat.exists_eq_add_of_le' hs
  rw [Nat.add_sub_cancel, lam]
  linear_combination -Real.sq_sqrt (by positivity : 0 ≤ 1 + 4 * lam s ^ 2) / 4

theorem lam_add_half_le (t : ℕ) : lam t + 1 / 2 ≤ lam (t + 1) := by
  have : 2 * lam t ≤ √(1 + 4 * lam t ^ 2) := Real.le_sqrt_of_sq_le (by linarith)
  rw [lam]
  linarith

theorem one_le_lam (ht : 1 ≤ t) : 1 ≤ lam t := by
  induction t, ht using Nat.le_induction with
  | base => exact lam_one.ge
  | succ t _ ih => linarith [lam_add_half_le t]

theorem lam_pos (ht : 1 ≤ t) : 0 < lam t :=
  one_pos.trans_le (one_le_lam ht)

/-- **Growth of λ.** $λ_{t-1} ≥ t/2$ for $t ≥ 2$. The book gives no range, and the bound fails at
$t = 1$. -/
theorem half_le_lam_sub_one (ht : 2 ≤ t) : (t : ℝ) / 2 ≤ lam (t - 1) := by
  induction t, ht using Nat.le_induction with
  | base => simp
  | succ t ht ih =>
    have := lam_add_half_le (t - 1)
    rw [Nat.sub_add_cancel (by lia)] at this
    rw [Nat.add_sub_cancel, Nat.cast_succ]
    linarith

theorem half_le_lam (t : ℕ) : (t : ℝ) / 2 ≤ lam t := by
  induction t with
  | zero => simp
  | succ t ih =>
    rw [Nat.cast_succ]
    linarith [lam_add_half_le t]

/-- The weights stay below a line of any slope above `1 / 2`. -/
theorem lam_le_mul_add {ε : ℝ} (hε : 0 < ε) (t : ℕ) : lam t ≤ (1 / 2 + ε) * t + ε⁻¹ := by
  induction t with
  | zero => simp [hε.le]
  | succ t ih =>
    have hlam : 0 ≤ lam t := le_trans (by positivity) (half_le_lam t)
    have hsqrt : √(1 + 4 * lam t ^ 2) ≤ 2 * ((1 / 2 + ε) * t + ε⁻¹ + ε) := by
      refine Real.sqrt_le_iff.2 ⟨by positivity, ?_⟩
      linarith [pow_le_pow_left₀ hlam ih 2, mul_inv_cancel₀ hε.ne', sq_nonneg ε,
        show 0 ≤ (1 / 2 + ε) * t * ε by positivity]
    rw [lam, Nat.cast_succ]
    linarith

theorem tendsto_lam_div : Tendsto (fun t : ℕ ↦ lam t / t) atTop (𝓝 (1 / 2)) := by
  refine tendsto_order.2 ⟨fun a ha ↦ ?_, fun a ha ↦ ?_⟩
  · filter_upwards [eventually_gt_atTop 0] with t ht
    exact ha.trans_le ((le_div_iff₀ (by positivity)).2 (by linarith [half_le_lam t]))
  · obtain ⟨ε, hε, rfl⟩ : ∃ ε, 0 < ε ∧ a = 1 / 2 + 2 * ε :=
      ⟨(a - 1 / 2) / 2, by linarith, by ring⟩
    filter_upwards [eventually_gt_atTop 0,
      (tendsto_natCast_atTop_atTop.const_mul_atTop hε).eventually_gt_atTop ε⁻¹] with t ht hlarge
    exact (div_lt_iff₀ (by positivity)).2 (by linarith [lam_le_mul_add hε t])

end Nesterov
