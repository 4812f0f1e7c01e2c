/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.SqrtLasso.Defs

import Missions.ForMathlib.Analysis.Normed.Lp.Holder
import Missions.ForMathlib.Analysis.SpecialFunctions.Log.Softplus
import Missions.SqrtLasso.Costs
import Missions.SqrtLasso.Duality
import Missions.SqrtLasso.WeakDuality

/-!
# Regularized classifiers are distributionally robust

Under the cost $N_q$, the worst-case expected loss of logistic regression, and that of the support
vector machine, is the mean loss on the data plus $δ ‖β‖_p$.

Both losses are functions $ψ$ of the *margin* $y β^T x$ that are nonnegative, 1-Lipschitz, and at
least $-m$ at $m$. A move of cost $t$ changes the margin by at most $‖β‖_p t$, and some such move
lowers it by that much. So $φ_γ$ is the loss itself for $γ ≥ ‖β‖_p$, and is infinite for smaller
$γ$. Proposition 1 then gives the worst case, which need not be attained.

## Main results

* `SqrtLasso.worstCase_marginLoss`: the worst case, for any such $ψ$.
* `SqrtLasso.worstCase_logisticLoss`, `SqrtLasso.worstCase_hingeLoss`: Theorem 2, for each $β$.
* `SqrtLasso.iInf_worstCase_logisticLoss`, `SqrtLasso.iInf_worstCase_hingeLoss`: Theorem 2, for the
  infimum over $β$.

## References

* J. Blanchet, Y. Kang, K. Murthy, *Robust Wasserstein Profile Inference and Applications to Machine
  Learning*, J. Appl. Probab. 56(3), 2019; arXiv:1610.05627v4.
-/

public section

open MeasureTheory WithLp
open scoped ENNReal

namespace SqrtLasso

/-! ### Losses that grow linearly with the cost -/

section LinearGrowth

variable {Z : Type*} {c : Z → Z → ℝ≥0∞} {l : Z → ℝ} {z : Z} {a b γ : ℝ}

/-- If no move gains more than its price, then the datum stays where it is. -/
theorem phi_eq_ofReal (hc₀ : c z z = 0) (h : ∀ u, c u z < ∞ → l u ≤ l z + γ * (c u z).toReal) :
    phi c l γ z = ENNReal.ofReal (l z) :=
  le_antisymm (iSup₂_le fun u hu ↦ ENNReal.ofReal_le_ofReal (sub_le_iff_le_add.2 (h u hu)))
    (le_iSup₂_of_le z (by simp [hc₀]) (by simp [hc₀]))

/-- If the loss can grow at a rate `b` above the price `γ`, then there is no limit to the gain. -/
theorem phi_eq_top (hγ : 0 ≤ γ) (hb : γ < b)
    (h : ∀ t ≥ 0, ∃ u, c u z ≤ ENNReal.ofReal t ∧ a + b * t ≤ l u) : phi c l γ z = ∞ := by
  refine ENNReal.eq_top_of_forall_nnreal_le fun r ↦ ?_
  have hbγ : 0 < b - γ := sub_pos.2 hb
  obtain ⟨t, ht, hgain⟩ : ∃ t ≥ 0, (b - γ) * t = |r - a| :=
    ⟨|r - a| / (b - γ), by positivity, mul_div_cancel₀ _ hbγ.ne'⟩
  obtain ⟨u, hc, hl⟩ := h t ht
  rw [← ENNReal.ofReal_coe_nnreal]
  refine le_iSup₂_of_le u (hc.trans_lt ENNReal.ofReal_lt_top) (ENNReal.ofReal_le_ofReal ?_)
  linarith [mul_le_mul_of_nonneg_left (ENNReal.toReal_le_of_le_ofReal ht hc) hγ,
    le_abs_self (r - a)]

end LinearGrowth

/-! ### Lipschitz functions of the margin -/

variable {d n : ℕ} (p q : ℝ≥0∞) [p.HolderConjugate q] {ψ : ℝ → ℝ} {z : Point d} {γ δ : ℝ}

/-- A move of cost $t$ changes the margin by at most $‖β‖_p t$. -/
theorem abs_margin_sub_le (hz : |z.2| = 1) (β : Fin d → ℝ) {u : Point d}
    (hu : predictorDist q u z < ∞) :
    |margin β u - margin β z| ≤ ‖toLp p β‖ * (predictorDist q u z).toReal := by
  have : Fact (1 ≤ q) := ⟨ENNReal.HolderConjugate.one_le q p⟩
  have h : u.2 = z.2 := by_contra fun h ↦ hu.ne (if_neg h)
  rw [predictorDist, if_pos h, ENNReal.toReal_ofReal (norm_nonneg _), margin, margin, h, ← mul_sub,
    abs_mul, hz, one_mul, ← dotProduct_sub]
  exact PiLp.abs_dotProduct_le p q ..

/-- Some move of cost at most $t$ lowers the margin by $‖β‖_p t$. -/
theorem exists_margin_eq_sub (hz : |z.2| = 1) (β : Fin d → ℝ) {t : ℝ} (ht : 0 ≤ t) :
    ∃ u, predictorDist q u z ≤ ENNReal.ofReal t ∧ margin β u = margin β z - ‖toLp p β‖ * t := by
  have : Fact (1 ≤ q) := ⟨ENNReal.HolderConjugate.one_le q p⟩
  obtain ⟨v, hv, hβv⟩ := PiLp.exists_dotProduct_eq_norm p q β
  refine ⟨(z.1 + (-t * z.2) • v, z.2), (if_pos rfl).trans_le (ENNReal.ofReal_le_ofReal ?_), ?_⟩
  · rw [add_sub_cancel_left, toLp_smul, norm_smul, Real.norm_eq_abs, abs_mul, hz, mul_one, abs_neg,
      abs_of_nonneg ht]
    exact mul_le_of_le_one_right ht hv
  · have hsq : z.2 ^ 2 = 1 := by rw [← sq_abs, hz, one_pow]
    simp only [margin, dotProduct_add, dotProduct_smul, hβv, smul_eq_mul]
    linear_combination -(‖toLp p β‖ * t) * hsq

/-- At a price of at least $‖β‖_p$, no move pays. -/
theorem phi_marginLoss_of_le (hψ : ∀ a b, |ψ a - ψ b| ≤ |a - b|) (hz : |z.2| = 1) {β : Fin d → ℝ}
    (hγ : ‖toLp p β‖ ≤ γ) :
    phi (predictorDist q) (fun u ↦ ψ (margin β u)) γ z = ENNReal.ofReal (ψ (margin β z)) := by
  have : Fact (1 ≤ q) := ⟨ENNReal.HolderConjugate.one_le q p⟩
  refine phi_eq_ofReal (predictorDist_self q z) fun u hu ↦ sub_le_iff_le_add'.1 ?_
  calc ψ (margin β u) - ψ (margin β z)
    _ ≤ |margin β u - margin β z| := (le_abs_self _).trans (hψ ..)
    _ ≤ ‖toLp p β‖ * (predictorDist q u z).toReal := abs_margin_sub_le p q hz β hu
    _ ≤ γ * (predictorDist q u z).toReal := by gcongr

/-- At a price below $‖β‖_p$, it pays to move ever further against the label. -/
theorem phi_marginLoss_of_lt (hψ : ∀ m, -m ≤ ψ m) (hz : |z.2| = 1) {β : Fin d → ℝ} (hγ₀ : 0 ≤ γ)
    (hγ : γ < ‖toLp p β‖) : phi (predictorDist q) (fun u ↦ ψ (margin β u)) γ z = ∞ := by
  refine phi_eq_top (a := -margin β z) hγ₀ hγ fun t ht ↦ ?_
  obtain ⟨u, hc, hu⟩ := exists_margin_eq_sub p q hz β ht
  exact ⟨u, hc, by linarith [hψ (margin β u)]⟩

variable (X : Fin n → Fin d → ℝ) (Y : Fin n → ℝ)

/-- Let $ψ$ be 1-Lipschitz, with $ψ(m) ≥ 0$ and $ψ(m) ≥ -m$, and let each label be $1$ or $-1$.
Under the cost $N_q$, the worst-case expectation of $ψ(Y β^T X)$ is its mean on the data plus
$δ ‖β‖_p$. -/
theorem worstCase_marginLoss (hψ : ∀ a b, |ψ a - ψ b| ≤ |a - b|) (hψ₀ : ∀ m, 0 ≤ ψ m)
    (hψ₁ : ∀ m, -m ≤ ψ m) (hY : ∀ i, Y i = 1 ∨ Y i = -1) (hn : 0 < n) (hδ : 0 ≤ δ)
    (β : Fin d → ℝ) :
    worstCase (predictorDist q) (fun z ↦ ψ (margin β z)) (empiricalMeasure fun i ↦ (X i, Y i)) δ =
      ENNReal.ofReal ((∑ i, ψ (margin β (X i, Y i))) / n + δ * ‖toLp p β‖) := by
  have : Fact (1 ≤ p) := ⟨ENNReal.HolderConjugate.one_le p q⟩
  have : Fact (1 ≤ q) := ⟨ENNReal.HolderConjugate.one_le q p⟩
  have : NeZero n := ⟨hn.ne'⟩
  have hc := lowerSemicontinuous_predictorDist (d := d) q
  have habs (i : Fin n) : |(X i, Y i).2| = 1 := (abs_eq zero_le_one).2 (hY i)
  have hdual {γ : ℝ} (hγ : ‖toLp p β‖ ≤ γ) :
      dualObjective (predictorDist q) (fun z ↦ ψ (margin β z)) (fun i ↦ (X i, Y i)) δ γ =
        ENNReal.ofReal ((∑ i, ψ (margin β (X i, Y i))) / n + δ * γ) := by
    simp only [dualObjective, phi_marginLoss_of_le p q hψ (habs _) hγ]
    rw [sum_ofReal_div hn fun _ ↦ hψ₀ _, add_comm, mul_comm γ, ENNReal.ofReal_add
      (div_nonneg (Finset.sum_nonneg fun _ _ ↦ hψ₀ _) n.cast_nonneg)
      (mul_nonneg hδ ((norm_nonneg _).trans hγ))]
  refine le_antisymm
    ((worstCase_le_dualObjective hc.measurable _ (norm_nonneg _)).trans_eq (hdual le_rfl)) ?_
  obtain rfl | hpos := hδ.eq_or_lt
  · -- Strong duality needs a positive budget. With none, leave the data where they are.
    refine le_trans ?_ <| lintegral_le_worstCase (P := empiricalMeasure fun i ↦ (X i, Y i)) <|
      (transportCost_empiricalMeasure_le ..).trans (by simp)
    rw [lintegral_empiricalMeasure, Fintype.card_fin, sum_ofReal_div hn fun _ ↦ hψ₀ _, zero_mul,
      add_zero]
  have hl : Continuous fun z ↦ ψ (margin β z) :=
    (LipschitzWith.mk_one hψ).continuous.comp (by unfold margin dotProduct; fun_prop)
  obtain ⟨γ, hγ₀, hW⟩ := (isLeast_dualObjective hc (predictorDist_self q) hl.upperSemicontinuous
    (fun _ ↦ hψ₀ _) hn (fun i ↦ (X i, Y i)) hpos).1
  rw [← hW]
  obtain hγ | hγ := le_or_gt ‖toLp p β‖ γ
  · rw [hdual hγ]
    gcongr
  · simp [dualObjective, phi_marginLoss_of_lt p q hψ₁ (habs _) hγ₀ hγ, hn.ne', ENNReal.top_div]

/-! ### Theorem 2 -/

/-- **Theorem 2** of Blanchet, Kang and Murthy, for logistic regression and each $β$. Let each label
be $1$ or $-1$, $q ∈ [1, ∞]$, $1/p + 1/q = 1$, $δ ≥ 0$ and $c = N_q$. Then
$$\sup_{P : D_c(P, P_n) ≤ δ} E_P[\log(1 + e^{-Y β^T X})]
  = \frac1n \sum_i \log(1 + e^{-Y_i β^T X_i}) + δ ‖β‖_p.$$ -/
theorem worstCase_logisticLoss (hY : ∀ i, Y i = 1 ∨ Y i = -1) (hn : 0 < n) (hδ : 0 ≤ δ)
    (β : Fin d → ℝ) :
    worstCase (predictorDist q) (logisticLoss β) (empiricalMeasure fun i ↦ (X i, Y i)) δ =
      ENNReal.ofReal ((∑ i, logisticLoss β (X i, Y i)) / n + δ * ‖toLp p β‖) :=
  worstCase_marginLoss p q X Y (ψ := fun m ↦ Real.log (1 + Real.exp (-m)))
    (fun a b ↦ (Real.abs_log_one_add_exp_sub_le ..).trans_eq (by rw [neg_sub_neg, abs_sub_comm]))
    (fun _ ↦ Real.log_one_add_exp_nonneg _) (fun _ ↦ Real.le_log_one_add_exp _) hY hn hδ β

/-- **Theorem 2** of Blanchet, Kang and Murthy, for the support vector machine and each $β$. Let
each label be $1$ or $-1$, $q ∈ [1, ∞]$, $1/p + 1/q = 1$, $δ ≥ 0$ and $c = N_q$. Then
$$\sup_{P : D_c(P, P_n) ≤ δ} E_P[(1 - Y β^T X)^+]
  = \frac1n \sum_i (1 - Y_i β^T X_i)^+ + δ ‖β‖_p.$$ -/
theorem worstCase_hingeLoss (hY : ∀ i, Y i = 1 ∨ Y i = -1) (hn : 0 < n) (hδ : 0 ≤ δ)
    (β : Fin d → ℝ) :
    worstCase (predictorDist q) (hingeLoss β) (empiricalMeasure fun i ↦ (X i, Y i)) δ =
      ENNReal.ofReal ((∑ i, hingeLoss β (X i, Y i)) / n + δ * ‖toLp p β‖) :=
  worstCase_marginLoss p q X Y (ψ := fun m ↦ max (1 - m) 0)
    (fun a b ↦ (abs_max_sub_max_le_abs ..).trans_eq (by rw [sub_sub_sub_cancel_left, abs_sub_comm]))
    (fun _ ↦ le_max_right ..) (fun _ ↦ le_max_of_le_left (by linarith)) hY hn hδ β

/-- **Theorem 2**, for logistic regression. Under the cost $N_q$, the robust problem has the same
value as logistic regression with the penalty $δ ‖β‖_p$. -/
theorem iInf_worstCase_logisticLoss (hY : ∀ i, Y i = 1 ∨ Y i = -1) (hn : 0 < n) (hδ : 0 ≤ δ) :
    ⨅ β, worstCase (predictorDist q) (logisticLoss β) (empiricalMeasure fun i ↦ (X i, Y i)) δ =
      ENNReal.ofReal (⨅ β, (∑ i, logisticLoss β (X i, Y i)) / n + δ * ‖toLp p β‖) := by
  simp only [worstCase_logisticLoss p q X Y hY hn hδ, ENNReal.ofReal_iInf]

/-- **Theorem 2**, for the support vector machine. Under the cost $N_q$, the robust problem has the
same value as the support vector machine with the penalty $δ ‖β‖_p$. -/
theorem iInf_worstCase_hingeLoss (hY : ∀ i, Y i = 1 ∨ Y i = -1) (hn : 0 < n) (hδ : 0 ≤ δ) :
    ⨅ β, worstCase (predictorDist q) (hingeLoss β) (empiricalMeasure fun i ↦ (X i, Y i)) δ =
      ENNReal.ofReal (⨅ β, (∑ i, hingeLoss β (X i, Y i)) / n + δ * ‖toLp p β‖) := by
  simp only [worstCase_hingeLoss p q X Y hY hn hδ, ENNReal.ofReal_iInf]

end SqrtLasso
