/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.SqrtLasso.Defs

import Missions.SqrtLasso.Costs

/-!
# The square-root LASSO is a distributionally robust estimator

Minimizing the worst-case square loss over an optimal-transport ball around the data is the same as
minimizing $\sqrt{\mathrm{MSE}_n(β)} + \sqrt δ\, ‖β‖_p$.

## Main results

* `SqrtLasso.worstCase_jointCost`, `SqrtLasso.iInf_worstCase_jointCost`: Proposition 2.
* `SqrtLasso.worstCase_predictorCost`, `SqrtLasso.iInf_worstCase_predictorCost`: Theorem 1, for
  every $q ∈ [1, ∞]$. The versions ending in `_of_one_lt` have the paper's range $q ∈ (1, ∞]$.
* `SqrtLasso.isMinOn_worstCase_top_iff`: for $q = ∞$ the robust estimators are exactly the
  square-root LASSO estimators.

## References

* J. Blanchet, Y. Kang, K. Murthy, *Robust Wasserstein Profile Inference and Applications to Machine
  Learning*, J. Appl. Probab. 56(3), 2019; arXiv:1610.05627v4.
-/

public section

open MeasureTheory Set WithLp
open scoped ENNReal

namespace SqrtLasso

variable {d n : ℕ} (p q : ℝ≥0∞) [p.HolderConjugate q] (X : Fin n → Fin d → ℝ) (Y : Fin n → ℝ)
  {δ : ℝ}

/-! ### Proposition 2 -/

/-- **Proposition 2**, for each $β$. Under the squared $ℓ_q$ cost, the worst-case expected square
loss is $(\sqrt{\mathrm{MSE}_n(β)} + \sqrt δ\, ‖(-β, 1)‖_p)^2$. The paper's $q > 1$ is not
needed. -/
theorem worstCase_jointCost (hn : 0 < n) (hδ : 0 ≤ δ) (β : Fin d → ℝ) :
    worstCase (jointCost q) (squareLoss β) (empiricalMeasure fun i ↦ (X i, Y i)) δ =
      ENNReal.ofReal ((√(mse X Y β) + √δ * ‖toLp p (stack (-β, 1))‖) ^ 2) :=
  have : Fact (1 ≤ q) := ⟨ENNReal.HolderConjugate.one_le q p⟩
  (hasSlope_jointCost p q β).worstCase_eq (continuous_jointCost q).measurable hn _ hδ

/-- **Proposition 2**, identity (13). Under the squared $ℓ_q$ cost, the value of the robust
regression problem is $\inf_β (\sqrt{\mathrm{MSE}_n(β)} + \sqrt δ\, ‖(-β, 1)‖_p)^2$. The paper's
$q > 1$ is not needed. -/
theorem iInf_worstCase_jointCost (hn : 0 < n) (hδ : 0 ≤ δ) :
    ⨅ β, worstCase (jointCost q) (squareLoss β) (empiricalMeasure fun i ↦ (X i, Y i)) δ =
      ENNReal.ofReal (⨅ β, (√(mse X Y β) + √δ * ‖toLp p (stack (-β, 1))‖) ^ 2) := by
  simp only [worstCase_jointCost p q X Y hn hδ, ENNReal.ofReal_iInf]

/-! ### Theorem 1 -/

/-- **Theorem 1** for each $β$, and for every $q ∈ [1, ∞]$. Under the cost $N_q^2$, the worst-case
expected square loss is $(\sqrt{\mathrm{MSE}_n(β)} + \sqrt δ\, ‖β‖_p)^2$. -/
theorem worstCase_predictorCost (hn : 0 < n) (hδ : 0 ≤ δ) (β : Fin d → ℝ) :
    worstCase (predictorCost q) (squareLoss β) (empiricalMeasure fun i ↦ (X i, Y i)) δ =
      ENNReal.ofReal ((√(mse X Y β) + √δ * ‖toLp p β‖) ^ 2) :=
  have : Fact (1 ≤ q) := ⟨ENNReal.HolderConjugate.one_le q p⟩
  (hasSlope_predictorCost p q β).worstCase_eq (lowerSemicontinuous_predictorCost q).measurable
    hn _ hδ

/-- **Theorem 1** for every $q ∈ [1, ∞]$. Under the cost $N_q^2$, the value of the robust regression
problem is $\inf_β (\sqrt{\mathrm{MSE}_n(β)} + \sqrt δ\, ‖β‖_p)^2$. -/
theorem iInf_worstCase_predictorCost (hn : 0 < n) (hδ : 0 ≤ δ) :
    ⨅ β, worstCase (predictorCost q) (squareLoss β) (empiricalMeasure fun i ↦ (X i, Y i)) δ =
      ENNReal.ofReal (⨅ β, (√(mse X Y β) + √δ * ‖toLp p β‖) ^ 2) := by
  simp only [worstCase_predictorCost p q X Y hn hδ, ENNReal.ofReal_iInf]

/-- **Theorem 1** of Blanchet, Kang and Murthy, in the form that its proof establishes. Let
$q ∈ (1, ∞]$, $1/p + 1/q = 1$, $δ ≥ 0$ and $c = N_q^2$. For each $β$,
$$\sup_{P : D_c(P, P_n) ≤ δ} E_P[(Y - β^T X)^2]
  = (\sqrt{\mathrm{MSE}_n(β)} + \sqrt δ\, ‖β‖_p)^2.$$
The theorem prints no range for $q$; this is the range of Proposition 2.

The hypotheses $q > 1$ and $δ ≥ 0$ are there only to mirror the source: the identity holds at
$q = 1$ too, and both sides treat a negative $δ$ as $0$. -/
theorem worstCase_predictorCost_of_one_lt (_hq : 1 < q) (hn : 0 < n) (hδ : 0 ≤ δ) (β : Fin d → ℝ) :
    worstCase (predictorCost q) (squareLoss β) (empiricalMeasure fun i ↦ (X i, Y i)) δ =
      ENNReal.ofReal ((√(mse X Y β) + √δ * ‖toLp p β‖) ^ 2) :=
  worstCase_predictorCost p q X Y hn hδ β

/-- **Theorem 1** of Blanchet, Kang and Murthy, as printed. Let $q ∈ (1, ∞]$, $1/p + 1/q = 1$,
$δ ≥ 0$ and $c = N_q^2$. Then
$$\inf_β \sup_{P : D_c(P, P_n) ≤ δ} E_P[(Y - β^T X)^2]
  = \inf_β (\sqrt{\mathrm{MSE}_n(β)} + \sqrt δ\, ‖β‖_p)^2.$$

The hypotheses $q > 1$, $δ ≥ 0$ and $n ≥ 1$ are there only to mirror the source: the identity holds
at $q = 1$ too, both sides treat a negative $δ$ as $0$, and with no data both are $0$. -/
theorem iInf_worstCase_predictorCost_of_one_lt (_hq : 1 < q) (hn : 0 < n) (hδ : 0 ≤ δ) :
    ⨅ β, worstCase (predictorCost q) (squareLoss β) (empiricalMeasure fun i ↦ (X i, Y i)) δ =
      ENNReal.ofReal (⨅ β, (√(mse X Y β) + √δ * ‖toLp p β‖) ^ 2) :=
  iInf_worstCase_predictorCost p q X Y hn hδ

/-! ### Consequences -/

include p in
/-- The supremum in Theorem 1 is attained, by the empirical distribution of $n$ moved data
points. -/
theorem exists_lintegral_eq_worstCase (hn : 0 < n) (hδ : 0 ≤ δ) (β : Fin d → ℝ) :
    ∃ moved : Fin n → Point d,
      transportCost (predictorCost q) (empiricalMeasure moved)
        (empiricalMeasure fun i ↦ (X i, Y i)) ≤ ENNReal.ofReal δ ∧
      ∫⁻ u, ENNReal.ofReal (squareLoss β u) ∂empiricalMeasure moved =
        worstCase (predictorCost q) (squareLoss β) (empiricalMeasure fun i ↦ (X i, Y i)) δ := by
  rw [worstCase_predictorCost p q X Y hn hδ]
  exact (hasSlope_predictorCost p q β).exists_lintegral_eq hn (fun i ↦ (X i, Y i)) hδ

/-- A vector $β$ minimizes the worst-case loss under the cost $N_q^2$ if and only if it minimizes
$\sqrt{\mathrm{MSE}_n(β)} + \sqrt δ\, ‖β‖_p$. -/
theorem isMinOn_worstCase_iff (hn : 0 < n) (hδ : 0 ≤ δ) (β : Fin d → ℝ) :
    IsMinOn (fun β' ↦ worstCase (predictorCost q) (squareLoss β')
      (empiricalMeasure fun i ↦ (X i, Y i)) δ) univ β ↔
      IsMinOn (fun β' ↦ √(mse X Y β') + √δ * ‖toLp p β'‖) univ β := by
  have : Fact (1 ≤ p) := ⟨ENNReal.HolderConjugate.one_le p q⟩
  simp only [isMinOn_univ_iff, worstCase_predictorCost p q X Y hn hδ]
  refine forall_congr' fun β' ↦ ?_
  rw [ENNReal.ofReal_le_ofReal_iff (sq_nonneg _), sq_le_sq₀ (by positivity) (by positivity)]

/-- **The square-root LASSO.** A vector $β$ minimizes the worst-case loss under the cost $N_∞^2$ if
and only if it minimizes $\sqrt{\mathrm{MSE}_n(β)} + \sqrt δ \sum_j |β_j|$. -/
theorem isMinOn_worstCase_top_iff (hn : 0 < n) (hδ : 0 ≤ δ) (β : Fin d → ℝ) :
    IsMinOn (fun β' ↦ worstCase (predictorCost ∞) (squareLoss β')
      (empiricalMeasure fun i ↦ (X i, Y i)) δ) univ β ↔
      IsMinOn (fun β' ↦ √(mse X Y β') + √δ * ∑ j, |β' j|) univ β := by
  simpa only [PiLp.norm_eq_of_L1, Real.norm_eq_abs] using isMinOn_worstCase_iff 1 ∞ X Y hn hδ β

end SqrtLasso
