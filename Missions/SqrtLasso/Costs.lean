/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.SqrtLasso.Slope

import Missions.ForMathlib.Analysis.Normed.Lp.Holder

/-!
# The costs, and the closed forms for the square loss

Each cost is lower semicontinuous.

By Hölder's inequality and its equality case, the residual $y - β^T x$ has slope $‖β‖_p$ for the
cost $N_q^2$, and slope $‖(-β, 1)‖_p$ for the squared $ℓ_q$ cost.

## Main results

* `SqrtLasso.phi_jointCost`: the closed form (28).
* `SqrtLasso.phi_predictorCost`: the closed form for $N_q^2$.
-/

public section

open Function WithLp
open scoped ENNReal

namespace SqrtLasso

variable {d : ℕ} (p q : ℝ≥0∞) {γ : ℝ}

/-! ### Semicontinuity -/

theorem continuous_jointCost [Fact (1 ≤ q)] : Continuous (uncurry (jointCost (d := d) q)) := by
  have : Continuous (stack (d := d)) :=
    Continuous.finSnoc (A := fun _ ↦ ℝ) continuous_fst continuous_snd
  exact ENNReal.continuous_ofReal.comp (by fun_prop)

/-- A continuous cost stays lower semicontinuous when a change of the response is forbidden. -/
private theorem lowerSemicontinuous_ite_snd_eq {f : Point d × Point d → ℝ} (hf : Continuous f) :
    LowerSemicontinuous fun w : Point d × Point d ↦
      if w.1.2 = w.2.2 then ENNReal.ofReal (f w) else ∞ := by
  have hopen : IsOpen {w : Point d × Point d | w.1.2 ≠ w.2.2} :=
    isOpen_ne_fun (by fun_prop) (by fun_prop)
  convert (ENNReal.continuous_ofReal.comp hf).lowerSemicontinuous.sup
    (hopen.lowerSemicontinuous_indicator (le_top (a := 0))) using 2 with w
  by_cases h : w.1.2 = w.2.2 <;> simp [h]

theorem lowerSemicontinuous_predictorCost [Fact (1 ≤ q)] :
    LowerSemicontinuous (uncurry (predictorCost (d := d) q)) :=
  lowerSemicontinuous_ite_snd_eq (by fun_prop)

theorem lowerSemicontinuous_predictorDist [Fact (1 ≤ q)] :
    LowerSemicontinuous (uncurry (predictorDist (d := d) q)) :=
  lowerSemicontinuous_ite_snd_eq (by fun_prop)

@[simp]
theorem predictorCost_self [Fact (1 ≤ q)] (z : Point d) : predictorCost q z z = 0 := by
  simp [predictorCost]

@[simp]
theorem predictorDist_self [Fact (1 ≤ q)] (z : Point d) : predictorDist q z z = 0 := by
  simp [predictorDist]

/-! ### Slopes -/

theorem stack_dotProduct_stack (u z : Point d) : stack u ⬝ᵥ stack z = u.1 ⬝ᵥ z.1 + u.2 * z.2 := by
  simp [stack, dotProduct, Fin.sum_univ_castSucc]

theorem stack_surjective : Surjective (stack (d := d)) :=
  fun v ↦ ⟨(Fin.init v, v (Fin.last d)), Fin.snoc_init_self v⟩

variable [p.HolderConjugate q]

private theorem abs_sub_dotProduct_le (a : ℝ) (β u x : Fin d → ℝ) :
    |a - β ⬝ᵥ u| ≤ |a - β ⬝ᵥ x| + ‖toLp p β‖ * ‖toLp q (u - x)‖ := by
  grw [← PiLp.abs_dotProduct_le p q, ← abs_sub, dotProduct_sub, sub_sub_sub_cancel_right]

private theorem exists_abs_sub_dotProduct_eq (a : ℝ) (β x : Fin d → ℝ) {t : ℝ} (ht : 0 ≤ t) :
    ∃ u, ‖toLp q (u - x)‖ ^ 2 ≤ t ^ 2 ∧ |a - β ⬝ᵥ u| = |a - β ⬝ᵥ x| + ‖toLp p β‖ * t := by
  have : Fact (1 ≤ p) := ⟨ENNReal.HolderConjugate.one_le p q⟩
  have : Fact (1 ≤ q) := ⟨ENNReal.HolderConjugate.one_le q p⟩
  obtain ⟨v, hv, hβv⟩ := PiLp.exists_dotProduct_eq_norm p q β
  have hnorm (s : ℝ) : ‖toLp q (x + s • v - x)‖ ^ 2 ≤ s ^ 2 := by
    grw [add_sub_cancel_left, toLp_smul, norm_smul, hv, mul_one, Real.norm_eq_abs, sq_abs]
  have hbt : 0 ≤ ‖toLp p β‖ * t := by positivity
  -- Move along `v` or against it, whichever takes the residual away from zero.
  obtain h | h := le_total (a - β ⬝ᵥ x) 0
  · refine ⟨x + t • v, hnorm t, ?_⟩
    rw [dotProduct_add, dotProduct_smul, hβv, smul_eq_mul, abs_of_nonpos h, abs_of_nonpos] <;>
      linarith
  · refine ⟨x + (-t) • v, (hnorm _).trans_eq (neg_sq t), ?_⟩
    rw [dotProduct_add, dotProduct_smul, hβv, smul_eq_mul, abs_of_nonneg h, abs_of_nonneg] <;>
      linarith

theorem hasSlope_predictorCost (β : Fin d → ℝ) :
    HasSlope (predictorCost q) (fun z ↦ z.2 - β ⬝ᵥ z.1) ‖toLp p β‖ := by
  have : Fact (1 ≤ p) := ⟨ENNReal.HolderConjugate.one_le p q⟩
  have : Fact (1 ≤ q) := ⟨ENNReal.HolderConjugate.one_le q p⟩
  refine ⟨norm_nonneg _, fun u z hc ↦ ?_, fun z t ht ↦ ?_⟩
  · have h : u.2 = z.2 := by_contra fun h ↦ hc.ne (if_neg h)
    exact ⟨_, norm_nonneg _, if_pos h, h ▸ abs_sub_dotProduct_le p q u.2 β u.1 z.1⟩
  · obtain ⟨x, hx, hβx⟩ := exists_abs_sub_dotProduct_eq p q z.2 β z.1 ht
    exact ⟨(x, z.2), (if_pos rfl).trans_le (ENNReal.ofReal_le_ofReal hx), hβx⟩

theorem hasSlope_jointCost (β : Fin d → ℝ) :
    HasSlope (jointCost q) (fun z ↦ z.2 - β ⬝ᵥ z.1) ‖toLp p (stack (-β, 1))‖ := by
  have : Fact (1 ≤ p) := ⟨ENNReal.HolderConjugate.one_le p q⟩
  have : Fact (1 ≤ q) := ⟨ENNReal.HolderConjugate.one_le q p⟩
  have hr (z : Point d) : |z.2 - β ⬝ᵥ z.1| = |0 - stack (-β, 1) ⬝ᵥ stack z| := by
    rw [zero_sub, abs_neg, stack_dotProduct_stack, neg_dotProduct, one_mul, neg_add_eq_sub]
  refine ⟨norm_nonneg _, fun u z _ ↦ ?_, fun z t ht ↦ ?_⟩ <;> simp only [hr]
  · exact ⟨_, norm_nonneg _, rfl, abs_sub_dotProduct_le p q ..⟩
  · obtain ⟨v, hv, hβv⟩ := exists_abs_sub_dotProduct_eq p q 0 (stack (-β, 1)) (stack z) ht
    obtain ⟨u, rfl⟩ := stack_surjective v
    exact ⟨u, ENNReal.ofReal_le_ofReal hv, hβv⟩

/-! ### Closed forms -/

/-- **(28)**, corrected. Let $a = y - β^T x$ and $b = ‖(-β, 1)‖_p$. For the square loss and the
squared $ℓ_q$ cost, $φ_γ(x, y)$ is $a^2 γ / (γ - b^2)$ if $γ > b^2$, is $0$ if $γ = b^2$ and
$a = 0$, and is $+∞$ otherwise. The paper prints $+∞$ for all $γ ≤ b^2$. Here $q = 1$ is allowed. -/
theorem phi_jointCost (β : Fin d → ℝ) (hγ : 0 ≤ γ) (z : Point d) :
    phi (jointCost q) (squareLoss β) γ z =
      if ‖toLp p (stack (-β, 1))‖ ^ 2 < γ then
        ENNReal.ofReal (squareLoss β z * γ / (γ - ‖toLp p (stack (-β, 1))‖ ^ 2))
      else if γ = ‖toLp p (stack (-β, 1))‖ ^ 2 ∧ z.2 = β ⬝ᵥ z.1 then 0 else ∞ := by
  have : Fact (1 ≤ p) := ⟨ENNReal.HolderConjugate.one_le p q⟩
  have hβ : stack (-β, 1) ≠ 0 := fun h ↦ by simpa [stack] using congr($h (Fin.last d))
  refine ((hasSlope_jointCost p q β).phi_eq hγ z).trans (if_congr .rfl rfl ?_)
  exact if_ctx_congr (by simp [hβ, sub_eq_zero]) (fun h ↦ by simp [h.2]) fun _ ↦ rfl

/-- **The last display in the outline of the proof of Theorem 1**, corrected. Let $a = y - β^T x$
and $b = ‖β‖_p$. For the square loss and the cost $N_q^2$, $φ_γ(x, y)$ is $a^2 γ / (γ - b^2)$ if
$γ > b^2$, is $a^2$ if $γ = b^2$ and either $a = 0$ or $β = 0$, and is $+∞$ otherwise. The paper
prints $+∞$ for all $γ ≤ b^2$. Here $q = 1$ is allowed. -/
theorem phi_predictorCost (β : Fin d → ℝ) (hγ : 0 ≤ γ) (z : Point d) :
    phi (predictorCost q) (squareLoss β) γ z =
      if ‖toLp p β‖ ^ 2 < γ then ENNReal.ofReal (squareLoss β z * γ / (γ - ‖toLp p β‖ ^ 2))
      else if γ = ‖toLp p β‖ ^ 2 ∧ (z.2 = β ⬝ᵥ z.1 ∨ β = 0) then ENNReal.ofReal (squareLoss β z)
      else ∞ := by
  have : Fact (1 ≤ p) := ⟨ENNReal.HolderConjugate.one_le p q⟩
  refine ((hasSlope_predictorCost p q β).phi_eq hγ z).trans (if_congr .rfl rfl ?_)
  exact if_congr (by simp [sub_eq_zero]) rfl rfl

end SqrtLasso
