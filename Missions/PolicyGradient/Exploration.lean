/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.PolicyGradient.Chain

import Missions.PolicyGradient.Optimal
import Missions.PolicyGradient.Policies

/-!
# Without exploration, policy gradient can need exponentially many steps

Theorem 4.1 needs a start distribution that covers the states which an optimal policy visits. On the
chain of length `H`, started at its first state, the gradient at the uniform policy is exponentially
small. So the run stays near that policy, and earns next to nothing, for exponentially many steps.

## Main results

* `PolicyGradient.Chain.value_run_le`: the bound, for any discount and step size.
* `PolicyGradient.Chain.exists_isRun_le_value_sub`: with the step size of Theorem 4.1 and the
  discount $H / (H + 1)$, the gap stays above $(H + 1) / (4e)$ for $(4/3)^H$ steps.
-/

public section

open MarkovDecision Real
open scoped Gradient

namespace PolicyGradient.Chain

variable {H t : ℕ} {γ η : ℝ} {πStar : Fin (H + 2) × Fin 2 → ℝ}
  {proj : EuclideanSpace ℝ (Fin (H + 2) × Fin 2) → EuclideanSpace ℝ (Fin (H + 2) × Fin 2)}
  {run : ℕ → EuclideanSpace ℝ (Fin (H + 2) × Fin 2)}

/-- For exponentially many steps, the run goes on with probability at most `3 / 4`. -/
theorem run_apply_le (hM : IsMDP (kernel H) (reward H) γ) (hη : 0 ≤ η)
    (hproj : IsNearestPointMap (policies (Fin (H + 2)) (Fin 2)) proj)
    (hrun : IsRun (kernel H) (reward H) γ (Pi.single 0 1) η proj run) (h₀ : ∀ p, run 0 p = 1 / 2)
    (ht : 8 * η * t ≤ 3 * (1 - γ) * (4 / 3) ^ H) (s : Fin (H + 2)) (hs : s.val < H) :
    run t (s, 0) ≤ 3 / 4 := by
  have hγ₀ := hM.discount_nonneg
  have hγ₁ := hM.one_sub_pos
  -- Until some probability passes `3 / 4`, a step raises each by at most `c`.
  set c := 2 / 3 * η * ((3 / 4) ^ H / (1 - γ)) with hc
  have hc₀ : 0 ≤ c := by positivity
  have htc : t * c ≤ 1 / 4 :=
    calc t * c = 8 * η * t * ((3 / 4) ^ H / (1 - γ) / 12) := by rw [hc]; ring
      _ ≤ 3 * (1 - γ) * (4 / 3) ^ H * ((3 / 4) ^ H / (1 - γ) / 12) := by grw [ht]
      _ = 1 / 4 := by rw [div_pow, div_pow]; field
  suffices run t (s, 0) ≤ 1 / 2 + t * c by linarith
  clear ht
  induction t generalizing s with
  | zero => simp [h₀]
  | succ t ih =>
    rw [Nat.cast_succ] at htc ⊢
    replace ih (s) (hs) := ih s hs (by linarith)
    have hgrad := mul_gradient_sub_le (q := 3 / 4) hM (hrun.mem hproj t) (by norm_num)
      (fun s hs ↦ by linarith [ih s hs]) hs
    have hpow : (γ * (3 / 4)) ^ H / (1 - γ) ≤ (3 / 4) ^ H / (1 - γ) := by
      gcongr
      linarith
    rw [hrun.succ_eq]
    refine (proj_add_apply_zero_le hproj (hrun.mem hproj t) hc₀ ?_).trans (by linarith [ih s hs])
    simp only [PiLp.smul_apply, smul_eq_mul]
    linarith [mul_le_mul_of_nonneg_left (hgrad.trans hpow) hη]

/-- **Without exploration, policy gradient can need exponentially many steps.** On the chain of
length $H$, run projected gradient ascent on the value of the first state, from the uniform policy,
with any step size $\eta$. Then $V^{(t)}(0) \le (3/4)^H V^\star(0)$ for as long as
$8 \eta t \le 3 (1 - \gamma) (4/3)^H$. -/
theorem value_run_le (hγ₀ : 0 ≤ γ) (hγ₁ : γ < 1) (hη : 0 ≤ η)
    (hproj : IsNearestPointMap (policies (Fin (H + 2)) (Fin 2)) proj)
    (hrun : IsRun (kernel H) (reward H) γ (Pi.single 0 1) η proj run) (h₀ : ∀ p, run 0 p = 1 / 2)
    (hπStar : IsOptimalPolicy (kernel H) (reward H) γ πStar)
    (ht : 8 * η * t ≤ 3 * (1 - γ) * (4 / 3) ^ H) :
    value (kernel H) (reward H) γ (run t) 0 ≤
      (3 / 4) ^ H * value (kernel H) (reward H) γ πStar 0 := by
  have hM := isMDP H hγ₀ hγ₁
  rw [value_of_isOptimalPolicy hM hπStar, ← mul_div_assoc, ← mul_pow, mul_comm]
  exact value_le hM (hrun.mem hproj t) (by norm_num) (run_apply_le hM hη hproj hrun h₀ ht)
    (zero_add H)

/-- With the discount $\gamma = H / (H + 1)$ the optimal value is not small: it is at least
$(H + 1) / e$. -/
theorem div_exp_le_value (hH : 0 < H) (hγ : γ = H / (H + 1))
    (hπStar : IsOptimalPolicy (kernel H) (reward H) γ πStar) :
    (H + 1) / exp 1 ≤ value (kernel H) (reward H) γ πStar 0 := by
  have hγ₁ : 1 - γ = (H + 1 : ℝ)⁻¹ := by rw [hγ]; field
  have hinv : γ = (1 + (H : ℝ)⁻¹)⁻¹ := by rw [hγ]; field
  have hM := isMDP (γ := γ) H (by rw [hγ]; positivity) (sub_pos.1 (by rw [hγ₁]; positivity))
  rw [value_of_isOptimalPolicy hM hπStar, hγ₁, div_inv_eq_mul, hinv, inv_pow, inv_mul_eq_div]
  gcongr
  exact one_add_inv_pow_le_exp

/-- **The run of Theorem 4.1 can stall.** On the chain of length $H \ge 1$, with the discount
$H / (H + 1)$ and the theorem's step size, there is a run from the uniform policy. For $(4/3)^H$
steps, it falls short of the optimal value by at least $(H + 1) / (4e)$. -/
theorem exists_isRun_le_value_sub (hH : 0 < H) (hγ : γ = H / (H + 1)) :
    ∃ proj run πStar, IsNearestPointMap (policies (Fin (H + 2)) (Fin 2)) proj ∧
      IsRun (kernel H) (reward H) γ (Pi.single 0 1) (stepSize (Fin 2) γ) proj run ∧
      (∀ p, run 0 p = 1 / 2) ∧ IsOptimalPolicy (kernel H) (reward H) γ πStar ∧
      ∀ t : ℕ, (t : ℝ) ≤ (4 / 3) ^ H → (H + 1) / (4 * exp 1) ≤
        value (kernel H) (reward H) γ πStar 0 - value (kernel H) (reward H) γ (run t) 0 := by
  have hH₁ : (1 : ℝ) ≤ H := Nat.one_le_cast.2 hH
  have hhalf : 1 / 2 ≤ γ := by rw [hγ, le_div_iff₀ (by positivity)]; linarith
  have hγ₀ : 0 < γ := by linarith
  have hγ₁ : γ < 1 := by rw [hγ, div_lt_one (by positivity)]; linarith
  have hpos := sub_pos.2 hγ₁
  have hη₀ : 0 ≤ stepSize (Fin 2) γ := by unfold stepSize; positivity
  have hη : 8 * stepSize (Fin 2) γ ≤ 3 * (1 - γ) := by
    rw [stepSize, Fintype.card_fin, Nat.cast_ofNat, ← mul_div_assoc, div_le_iff₀ (by positivity)]
    have : 8 * (1 - γ) ^ 2 ≤ 12 * γ := by nlinarith
    linarith [mul_le_mul_of_nonneg_left this hpos.le]
  obtain ⟨proj, hproj⟩ := exists_isNearestPointMap_policies (S := Fin (H + 2)) (A := Fin 2)
  obtain ⟨πStar, hπStar⟩ := exists_isOptimalPolicy (isMDP H hγ₀.le hγ₁)
  have huniform : WithLp.toLp 2 (fun _ ↦ 1 / 2) ∈ policies (Fin (H + 2)) (Fin 2) :=
    fun _ ↦ by norm_num [stdSimplex]
  obtain ⟨run, hrun, h₀⟩ := exists_isRun (kernel H) (reward H) γ (Pi.single 0 1)
    (stepSize (Fin 2) γ) proj huniform
  replace h₀ (p) : run 0 p = 1 / 2 := by rw [h₀]
  refine ⟨proj, run, πStar, hproj, hrun, h₀, hπStar, fun t ht ↦ ?_⟩
  have hstar := div_exp_le_value hH hγ hπStar
  have hle := value_run_le (t := t) hγ₀.le hγ₁ hη₀ hproj hrun h₀ hπStar (by grw [hη, ht])
  have hpow : (3 / 4 : ℝ) ^ H ≤ 3 / 4 := pow_le_of_le_one (by norm_num) (by norm_num) hH.ne'
  rw [mul_comm, ← div_div]
  linarith [mul_le_mul_of_nonneg_right hpow (hstar.trans' (by positivity))]

end PolicyGradient.Chain
