/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.Nesterov.Defs

import Missions.ForMathlib.Analysis.Calculus.Gradient.Lipschitz
import Missions.ForMathlib.Analysis.Convex.Gradient
import Missions.ForMathlib.Analysis.Convex.Smooth
import Missions.Nesterov.Span

/-!
# A function that is hard for every span method

Read the coordinates $z_1, …, z_m$ of a point along `m` orthonormal vectors as the heights of a
chain, whose ends are fixed at $z_0 = a$ and $z_{m+1} = 0$. The function is the energy of the chain,
$\frac β8 \sum_{i=0}^m (z_i - z_{i+1})^2$, which is least when the chain is straight.

A gradient moves a node only if it or a neighbour is off the ground. So `t` gradients lift only the
first `t` nodes, and the chain must fall from `a` to `0` in `t + 1` links. For `m = 2 * t + 1`, that
takes at least twice the least energy.

## Main results

* `Nesterov.exists_forall_le_gap_of_orthonormal`: the lower bound, in any real Hilbert space with
  `2 * t + 1` orthonormal vectors.
-/

public section

open Finset
open scoped RealInnerProductSpace

namespace Nesterov

/-- By Cauchy–Schwarz, equal steps are the cheapest way from `p 0` to `p k`. -/
private theorem sq_sub_le_mul_sum_sq (p : ℕ → ℝ) (k : ℕ) :
    (p 0 - p k) ^ 2 ≤ k * ∑ i ∈ range k, (p i - p (i + 1)) ^ 2 := by
  simpa only [one_mul, sum_range_sub', one_pow, sum_const, card_range, nsmul_one] using
    sum_mul_sq_le_sq_mul_sq (range k) (fun _ ↦ (1 : ℝ)) fun i ↦ p i - p (i + 1)

private theorem sum_range_sub_sq (m : ℕ) :
    ∑ j ∈ range m, ((m : ℝ) - j) ^ 2 = m * (m + 1) * (2 * m + 1) / 6 := by
  induction m with
  | zero => simp
  | succ m ih =>
    simp only [sum_range_succ', Nat.cast_succ, add_sub_add_right_eq_sub, ih, Nat.cast_zero]
    ring

variable {E : Type*} [NormedAddCommGroup E] {m i j k t : ℕ} {e : Fin m → E} {β a R : ℝ}
  {x : ℕ → E} {z : E}

/-! ### The chain and its energy -/

/-- The direction in which node `i` moves. It is zero at both ends, which are fixed. -/
private def axis (e : Fin m → E) : ℕ → E
  | 0 => 0
  | i + 1 => if h : i < m then e ⟨i, h⟩ else 0

@[simp]
private theorem axis_zero : axis e 0 = 0 := rfl

@[simp]
private theorem axis_succ (i : Fin m) : axis e (i + 1) = e i := dif_pos i.2

@[simp]
private theorem axis_last : axis e (m + 1) = 0 := dif_neg m.lt_irrefl

variable [InnerProductSpace ℝ E]

/-- The height of node `i`, when node `0` is held at `a`. -/
private noncomputable def height (e : Fin m → E) (a : ℝ) (z : E) (i : ℕ) : ℝ :=
  (if i = 0 then a else 0) + ⟪axis e i, z⟫

/-- The energy of the chain. -/
private noncomputable def energy (e : Fin m → E) (β a : ℝ) (z : E) : ℝ :=
  β / 8 * ∑ i ∈ range (m + 1), (height e a z i - height e a z (i + 1)) ^ 2

/-- The gradient of the energy. -/
private noncomputable def energyGradient (e : Fin m → E) (β a : ℝ) (z : E) : E :=
  ∑ i ∈ range (m + 1),
    (β / 4 * (height e a z i - height e a z (i + 1))) • (axis e i - axis e (i + 1))

private theorem height_zero : height e a z 0 = a := by
  simp [height]

private theorem height_succ : height e a z (i + 1) = ⟪axis e (i + 1), z⟫ := by
  simp [height]

private theorem energy_nonneg (hβ : 0 ≤ β) : 0 ≤ energy e β a z :=
  mul_nonneg (by positivity) (sum_nonneg fun _ _ ↦ sq_nonneg _)

/-- The energy is quadratic, so the remainder of its linear approximation is again an energy. -/
private theorem energy_eq_add (z w : E) :
    energy e β a w = energy e β a z + ⟪energyGradient e β a z, w - z⟫ + energy e β 0 (w - z) := by
  simp only [energy, energyGradient, sum_inner, mul_sum, ← sum_add_distrib]
  refine sum_congr rfl fun i _ ↦ ?_
  simp only [height, ite_self, real_inner_smul_left, inner_sub_left, inner_sub_right]
  ring

private theorem energy_zero_le (he : Orthonormal ℝ e) (hβ : 0 ≤ β) (z : E) :
    energy e β 0 z ≤ β / 2 * ‖z‖ ^ 2 := by
  have hbessel : ∑ i ∈ range m, ⟪axis e (i + 1), z⟫ ^ 2 ≤ ‖z‖ ^ 2 := by
    simpa [sum_range] using he.sum_inner_products_le (s := univ) z
  calc energy e β 0 z
    _ ≤ β / 8 * ∑ i ∈ range (m + 1), 2 * (⟪axis e i, z⟫ ^ 2 + ⟪axis e (i + 1), z⟫ ^ 2) := by
      simp only [energy, height, ite_self, zero_add]
      gcongr with i
      linarith [sq_nonneg (⟪axis e i, z⟫ + ⟪axis e (i + 1), z⟫)]
    _ = β / 2 * ∑ i ∈ range m, ⟪axis e (i + 1), z⟫ ^ 2 := by
      rw [← mul_sum, sum_add_distrib, sum_range_succ', sum_range_succ, axis_zero, axis_last,
        inner_zero_left]
      ring
    _ ≤ β / 2 * ‖z‖ ^ 2 := by gcongr

private theorem energy_add_inner_le (hβ : 0 ≤ β) (z w : E) :
    energy e β a z + ⟪energyGradient e β a z, w - z⟫ ≤ energy e β a w :=
  (le_add_of_nonneg_right (energy_nonneg hβ)).trans_eq (energy_eq_add z w).symm

private theorem isSmooth_energy [CompleteSpace E] (he : Orthonormal ℝ e) (hβ : 0 < β) :
    IsSmooth (energy e β a) (energyGradient e β a) β where
  hasGradientAt z := hasGradientAt_of_abs_sub_sub_inner_le (β / 2) fun w ↦ by
    rw [energy_eq_add z w, sub_sub, add_sub_cancel_left, abs_of_nonneg (energy_nonneg hβ.le)]
    exact energy_zero_le he hβ.le _
  norm_sub_le := norm_sub_le_of_quadratic_bounds hβ (energy_add_inner_le hβ.le) fun z w ↦ by
    grw [energy_eq_add z w, energy_zero_le he hβ.le]

/-- The least energy of a chain that reaches the ground within `k + 1` links. -/
private theorem le_energy (hβ : 0 ≤ β) (hk : k ≤ m) (hz : ⟪axis e (k + 1), z⟫ = 0) :
    β / 8 * (a ^ 2 / (k + 1)) ≤ energy e β a z := by
  have h := sq_sub_le_mul_sum_sq (height e a z) (k + 1)
  rw [height_zero, height_succ, hz, sub_zero, Nat.cast_succ, ← div_le_iff₀' (by positivity)] at h
  refine mul_le_mul_of_nonneg_left (h.trans ?_) (by positivity)
  exact sum_le_sum_of_subset_of_nonneg (range_mono (by lia)) fun _ _ _ ↦ sq_nonneg _

/-! ### The straight chain -/

/-- The straight chain that falls by `1` along each link. -/
private noncomputable def ramp (e : Fin m → E) : E :=
  ∑ j : Fin m, ((m : ℝ) - j) • e j

private theorem norm_ramp_sq (he : Orthonormal ℝ e) :
    ‖ramp e‖ ^ 2 = m * (m + 1) * (2 * m + 1) / 6 := by
  rw [← real_inner_self_eq_norm_sq, ramp, he.inner_sum, ← sum_range_sub_sq, sum_range]
  simp [sq]

private theorem height_smul_ramp (he : Orthonormal ℝ e) (d : ℝ) (hi : i ≤ m + 1) :
    height e (d * (m + 1)) (d • ramp e) i = d * (m + 1 - i) := by
  obtain _ | i := i
  · simp [height_zero]
  obtain rfl | hi := (Nat.le_of_succ_le_succ hi).eq_or_lt
  · simp [height_succ]
  · rw [height_succ, axis_succ ⟨i, hi⟩, real_inner_smul_right, ramp, he.inner_right_fintype]
    simp

private theorem energy_smul_ramp (he : Orthonormal ℝ e) (d : ℝ) :
    energy e β (d * (m + 1)) (d • ramp e) = β / 8 * ((m + 1) * d ^ 2) := by
  rw [energy, sum_eq_card_nsmul (b := d ^ 2), card_range, nsmul_eq_mul, Nat.cast_succ]
  intro i hi
  rw [height_smul_ramp he d (mem_range.1 hi).le,
    height_smul_ramp he d (i := i + 1) (mem_range.1 hi), Nat.cast_succ]
  ring

private theorem isMinOn_energy (he : Orthonormal ℝ e) (hβ : 0 ≤ β) (d : ℝ) :
    IsMinOn (energy e β (d * (m + 1))) Set.univ (d • ramp e) := by
  refine isMinOn_univ_iff.2 fun z ↦ le_of_eq_of_le ?_ (le_energy hβ le_rfl (by simp))
  rw [energy_smul_ramp he]
  field_simp

/-! ### Each gradient lifts one more node -/

private theorem inner_axis_axis (he : Orthonormal ℝ e) (hij : i ≠ j) :
    ⟪axis e i, axis e j⟫ = 0 := by
  obtain _ | i := i
  · simp
  obtain _ | j := j
  · simp
  simp only [axis]
  split_ifs
  · exact he.inner_eq_zero (by simpa using hij)
  all_goals simp

private theorem inner_axis_energyGradient (he : Orthonormal ℝ e)
    (hz : ∀ i, k < i → ⟪axis e i, z⟫ = 0) (hj : k + 1 < j) :
    ⟪axis e j, energyGradient e β a z⟫ = 0 := by
  rw [energyGradient, inner_sum]
  refine sum_eq_zero fun i _ ↦ ?_
  rw [real_inner_smul_right, inner_sub_right]
  obtain hi | hi := le_or_gt i k
  · rw [inner_axis_axis he (by lia), inner_axis_axis he (by lia), sub_self, mul_zero]
  · simp [height, hz i hi, hz (i + 1) (by lia), Nat.ne_zero_of_lt hi]

private theorem inner_axis_of_inGradientSpan (he : Orthonormal ℝ e)
    (hx : IsSpanMethod (energyGradient e β a) x) (hz : InGradientSpan (energyGradient e β a) x t z)
    (hi : t < i) : ⟪axis e i, z⟫ = 0 := by
  induction t using Nat.strong_induction_on generalizing z i with | _ t ih
  obtain ⟨c, rfl⟩ := hz
  rw [inner_sum]
  refine sum_eq_zero fun s hs ↦ ?_
  obtain ⟨hs, hst⟩ := mem_Icc.1 hs
  have hxs (j : ℕ) (hj : s - 1 < j) : ⟪axis e j, x s⟫ = 0 :=
    ih (s - 1) (by lia) (hx.inGradientSpan hs (by lia)) hj
  rw [real_inner_smul_right, inner_axis_energyGradient he hxs (by lia), mul_zero]

/-! ### The lower bound -/

/-- **Theorem 3.14 in a Hilbert space** that has $2t + 1$ orthonormal vectors. Some convex,
$β$-smooth $f$ has a minimizer $x^*$ of norm $R$, and $f(z) - f(x^*) ≥ 3βR^2/(32(t + 1)^2)$ for
every span method and every $z$ in the span of its first $t$ gradients. -/
theorem exists_forall_le_gap_of_orthonormal [CompleteSpace E] {e : Fin (2 * t + 1) → E}
    (he : Orthonormal ℝ e) (hβ : 0 < β) (hR : 0 < R) :
    ∃ (f : E → ℝ) (g : E → E) (xStar : E), IsSmooth f g β ∧ ConvexOn ℝ Set.univ f ∧
      IsMinOn f Set.univ xStar ∧ ‖xStar‖ = R ∧
      ∀ x, IsSpanMethod g x → ∀ z, InGradientSpan g x t z →
        3 * β * R ^ 2 / (32 * (t + 1) ^ 2) ≤ f z - f xStar := by
  have hramp := norm_ramp_sq he
  push_cast at hramp
  have hpos : 0 < ‖ramp e‖ := lt_of_pow_lt_pow_left₀ 2 (norm_nonneg _) <| by
    rw [hramp, zero_pow two_ne_zero]
    positivity
  have hle : ‖ramp e‖ ^ 2 ≤ 8 / 3 * (t + 1) ^ 3 := by
    linarith [sq_nonneg (t : ℝ), t.cast_nonneg (α := ℝ)]
  -- The slope `d` puts the straight chain at distance `R` from the origin.
  obtain ⟨d, hd, rfl⟩ : ∃ d, 0 ≤ d ∧ d * ‖ramp e‖ = R :=
    ⟨R / ‖ramp e‖, by positivity, div_mul_cancel₀ _ hpos.ne'⟩
  refine ⟨_, _, d • ramp e, isSmooth_energy he hβ,
    convex_univ.convexOn_of_add_inner_le _ fun z _ w _ ↦ energy_add_inner_le hβ.le z w,
    isMinOn_energy he hβ.le d, norm_smul_of_nonneg hd _, fun x hx z hz ↦ ?_⟩
  grw [← le_energy hβ.le (by lia) (inner_axis_of_inGradientSpan he hx hz t.lt_add_one) (z := z),
    energy_smul_ramp he, mul_pow d ‖ramp e‖, hle]
  apply le_of_eq
  push_cast
  field

end Nesterov
