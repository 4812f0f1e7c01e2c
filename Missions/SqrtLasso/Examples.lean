/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.SqrtLasso.Defs

import Missions.SqrtLasso.Classification
import Missions.SqrtLasso.Costs
import Missions.SqrtLasso.Main

/-!
# Instances of Theorems 1 and 2, and two false variants

## Main results

* `SqrtLasso.worstCase_example`: Theorem 1 on two data points in the plane.
* `SqrtLasso.worstCase_hingeLoss_example`, `SqrtLasso.worstCase_logisticLoss_example`: Theorem 2 on
  two labelled points in the plane.
* `SqrtLasso.not_printedClosedForm`: (28) is false as printed.
* `SqrtLasso.not_naiveStrongDuality`: Proposition 1 is false if $0 · ∞ = 0$ in $φ_0$.
-/

@[expose] public section

open Function MeasureTheory WithLp
open scoped ENNReal

namespace SqrtLasso

/-- Theorem 1 on the data $((1, 0), 2)$ and $((1, 3), 2)$, with $q = ∞$, $δ = 4$ and $β = (1, -2)$.
The residuals are $1$ and $7$, so $\mathrm{MSE} = 25$, and the worst-case expected loss is
$(5 + 2 · 3)^2 = 121$. -/
theorem worstCase_example :
    worstCase (predictorCost ∞) (squareLoss ![1, -2])
      (empiricalMeasure fun i ↦ (![![1, 0], ![1, 3]] i, ![2, 2] i)) 4 = 121 := by
  have hmse : mse ![![1, 0], ![1, 3]] ![2, 2] ![1, -2] = 5 ^ 2 := by norm_num [mse, dotProduct]
  have hδ : √4 = 2 := by rw [Real.sqrt_eq_iff_eq_sq] <;> norm_num
  rw [worstCase_predictorCost_of_one_lt 1 ∞ ![![1, 0], ![1, 3]] ![2, 2] ENNReal.one_lt_top
    (Nat.succ_pos _) zero_le_four, hmse, hδ, Real.sqrt_sq (by norm_num)]
  norm_num [PiLp.norm_eq_of_L1]

/-- Theorem 2 on the data $((1, 1), 1)$ and $((1, 3), -1)$, with $q = ∞$, $δ = 2$ and $β = (1, -2)$.
The margins are $-1$ and $5$, so the hinge losses are $2$ and $0$, and the worst-case expected loss
is $1 + 2 · 3 = 7$. -/
theorem worstCase_hingeLoss_example :
    worstCase (predictorDist ∞) (hingeLoss ![1, -2])
      (empiricalMeasure fun i ↦ (![![1, 1], ![1, 3]] i, ![1, -1] i)) 2 = 7 := by
  rw [worstCase_hingeLoss 1 ∞ ![![1, 1], ![1, 3]] ![1, -1] (by simp [Fin.forall_fin_two])
    (Nat.succ_pos _) zero_le_two]
  norm_num [hingeLoss, margin, dotProduct, PiLp.norm_eq_of_L1]

/-- Theorem 2 on the data $((1, 1), 1)$ and $((1, 3), -1)$, with $q = ∞$, $δ = 2$ and $β = (1, -2)$.
The margins are $-1$ and $5$, and the adversary adds $2 · 3 = 6$ to the mean logistic loss. -/
theorem worstCase_logisticLoss_example :
    worstCase (predictorDist ∞) (logisticLoss ![1, -2])
      (empiricalMeasure fun i ↦ (![![1, 1], ![1, 3]] i, ![1, -1] i)) 2 =
      ENNReal.ofReal ((Real.log (1 + Real.exp 1) + Real.log (1 + Real.exp (-5))) / 2 + 6) := by
  rw [worstCase_logisticLoss 1 ∞ ![![1, 1], ![1, 3]] ![1, -1] (by simp [Fin.forall_fin_two])
    (Nat.succ_pos _) zero_le_two]
  norm_num [logisticLoss, margin, dotProduct, PiLp.norm_eq_of_L1]

/-- (28) as printed: $φ_γ = +∞$ whenever $γ ≤ ‖(-β, 1)‖_p^2$. This is a misprint in the boundary
case, and it does not affect Proposition 2. -/
def PrintedClosedForm : Prop :=
  ∀ (d : ℕ) (p q : ℝ≥0∞) [p.HolderConjugate q] (β : Fin d → ℝ) (γ : ℝ) (z : Point d),
    1 < q → 0 ≤ γ →
    phi (jointCost q) (squareLoss β) γ z =
      if ‖toLp p (stack (-β, 1))‖ ^ 2 < γ then
        ENNReal.ofReal (squareLoss β z * γ / (γ - ‖toLp p (stack (-β, 1))‖ ^ 2))
      else ∞

/-- At $γ = ‖(-β, 1)‖_p^2$, a point on the regression line has $φ_γ = 0$. Take $β = 1$ and the
point $(1, 1)$. -/
theorem not_printedClosedForm : ¬PrintedClosedForm := fun h ↦ by
  have := h 1 2 2 1 (‖toLp 2 (stack (-(1 : Fin 1 → ℝ), 1))‖ ^ 2) (1, 1) ENNReal.one_lt_two
    (sq_nonneg _)
  rw [phi_jointCost 2 2 _ (sq_nonneg _)] at this
  simp at this

/-- Proposition 1 with the convention $0 · ∞ = 0$ in $φ_γ$, so that $φ_0$ is the supremum of the
loss over all points, even those at infinite cost. The paper leaves the opposite convention
implicit; it is a hypothesis that the attainment of the minimum needs. -/
def NaiveStrongDuality : Prop :=
  ∀ (d n : ℕ) (c : Point d → Point d → ℝ≥0∞) (l : Point d → ℝ) (data : Fin n → Point d) (δ : ℝ),
    LowerSemicontinuous (uncurry c) → (∀ z, c z z = 0) → UpperSemicontinuous l → (∀ z, 0 ≤ l z) →
    0 < n → 0 < δ →
    ∃ γ ≥ 0, worstCase c l (empiricalMeasure data) δ = ENNReal.ofReal (γ * δ) +
      (∑ i, ⨆ u, ENNReal.ofReal (l u) - ENNReal.ofReal γ * c u (data i)) / n

/-- Take no predictors, one datum $y = 0$, the cost $N_q^2$ and $δ = 1$. Nothing can move, so the
worst case is $0$. But the dual objective is $γ$ for $γ > 0$, and $+∞$ for $γ = 0$. -/
theorem not_naiveStrongDuality : ¬NaiveStrongDuality := fun h ↦ by
  have hl : Continuous (squareLoss (0 : Fin 0 → ℝ)) := by
    unfold squareLoss dotProduct
    fun_prop
  obtain ⟨γ, hγ, hW⟩ := h 0 1 (predictorCost ∞) (squareLoss 0) (fun _ ↦ (0, 0)) 1
    (lowerSemicontinuous_predictorCost ∞) (predictorCost_self ∞) hl.upperSemicontinuous
    (fun _ ↦ sq_nonneg _) one_pos one_pos
  have hzero : worstCase (predictorCost ∞) (squareLoss (0 : Fin 0 → ℝ))
      (empiricalMeasure fun _ : Fin 1 ↦ (0, 0)) 1 = 0 := by
    rw [worstCase_predictorCost 1 ∞ _ _ one_pos zero_le_one]
    simp [mse, PiLp.norm_eq_of_L1]
  obtain ⟨hγδ, hφ⟩ := add_eq_zero.1 (hW.symm.trans hzero)
  obtain rfl : γ = 0 := hγ.antisymm' (by simpa using hγδ)
  have hloss : ∀ u : Point 0, squareLoss 0 u ≤ 0 := by simpa using hφ
  exact (hloss (0, 1)).not_gt (by simp [squareLoss])

end SqrtLasso
