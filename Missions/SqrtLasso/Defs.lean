/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Normed.Lp.PiLp
public import Missions.ForMathlib.MeasureTheory.Measure.Empirical

/-!
# Distributionally robust regression and classification: definitions

The vocabulary of Blanchet, Kang and Murthy's Theorems 1 and 2. In a cost `c u z`, the point `z` is
the datum and `u` is the place to which it has been moved.

The statements also rest on these definitions, under `Missions.ForMathlib.MeasureTheory`:

* `Measure.Coupling`: `transportCost`, the optimal transport cost $D_c$ of (7).
* `Measure.Empirical`: `empiricalMeasure`, the empirical distribution $P_n$.

## References

* J. Blanchet, Y. Kang, K. Murthy, *Robust Wasserstein Profile Inference and Applications to Machine
  Learning*, J. Appl. Probab. 56(3), 2019; arXiv:1610.05627v4.
-/

@[expose] public noncomputable section

open MeasureTheory WithLp
open scoped ENNReal

namespace SqrtLasso

variable {Z : Type*} {d n : ℕ}

/-- The worst-case expected loss: the supremum of $E_P[l]$ over the probability measures $P$ with
$D_c(P, μ) ≤ δ$. It is meant for `0 ≤ l` and `0 ≤ δ`, and may be infinite. -/
def worstCase [MeasurableSpace Z] (c : Z → Z → ℝ≥0∞) (l : Z → ℝ) (μ : Measure Z) (δ : ℝ) : ℝ≥0∞ :=
  ⨆ (P : Measure Z) (_ : IsProbabilityMeasure P) (_ : transportCost c P μ ≤ ENNReal.ofReal δ),
    ∫⁻ u, ENNReal.ofReal (l u) ∂P

/-- The function $φ_γ(z) = \sup_u \{l(u) - γ c(u, z)\}$ of (11). Only points $u$ of finite cost
count, even when $γ = 0$. Cutting the terms off at `0` loses nothing when `0 ≤ l z` and
`c z z = 0`, since the term `u = z` is then nonnegative. -/
def phi (c : Z → Z → ℝ≥0∞) (l : Z → ℝ) (γ : ℝ) (z : Z) : ℝ≥0∞ :=
  ⨆ (u : Z) (_ : c u z < ∞), ENNReal.ofReal (l u - γ * (c u z).toReal)

/-- The objective $γδ + \frac1n \sum_i φ_γ(z_i)$ of the dual problem in Proposition 1. -/
def dualObjective (c : Z → Z → ℝ≥0∞) (l : Z → ℝ) (data : Fin n → Z) (δ γ : ℝ) : ℝ≥0∞ :=
  ENNReal.ofReal (γ * δ) + (∑ i, phi c l γ (data i)) / n

/-- A data point: `d` predictors and a response. -/
abbrev Point (d : ℕ) : Type := (Fin d → ℝ) × ℝ

/-- The square loss $l(x, y; β) = (y - β^T x)^2$. -/
def squareLoss (β : Fin d → ℝ) (z : Point d) : ℝ :=
  (z.2 - β ⬝ᵥ z.1) ^ 2

/-- The mean square error $\mathrm{MSE}_n(β)$ on the predictors `X` and the responses `Y`. -/
def mse (X : Fin n → Fin d → ℝ) (Y : Fin n → ℝ) (β : Fin d → ℝ) : ℝ :=
  (∑ i, (Y i - β ⬝ᵥ X i) ^ 2) / n

/-- A data point as one vector, with the response last. The paper's $\bar β$ is `stack (-β, 1)`. -/
def stack (z : Point d) : Fin (d + 1) → ℝ :=
  Fin.snoc z.1 z.2

/-- The cost of Proposition 2: the squared $ℓ_q$ distance in $ℝ^{d+1}$. Both the predictors and the
response may move. -/
def jointCost (q : ℝ≥0∞) (u z : Point d) : ℝ≥0∞ :=
  ENNReal.ofReal (‖toLp q (stack u - stack z)‖ ^ 2)

/-- The cost $N_q^2$ of Theorem 1, see (14): the squared $ℓ_q$ distance between the predictors if
the responses agree, and `∞` otherwise. Only the predictors may move. -/
def predictorCost (q : ℝ≥0∞) (u z : Point d) : ℝ≥0∞ :=
  if u.2 = z.2 then ENNReal.ofReal (‖toLp q (u.1 - z.1)‖ ^ 2) else ∞

/-- The cost $N_q$ of Theorem 2, see (14): the $ℓ_q$ distance between the predictors if the labels
agree, and `∞` otherwise. Unlike `predictorCost`, it is not squared. -/
def predictorDist (q : ℝ≥0∞) (u z : Point d) : ℝ≥0∞ :=
  if u.2 = z.2 then ENNReal.ofReal ‖toLp q (u.1 - z.1)‖ else ∞

/-- The margin $y β^T x$ of a point whose response is a label $y = ±1$. It is positive when $β^T x$
has the sign of the label. -/
def margin (β : Fin d → ℝ) (z : Point d) : ℝ :=
  z.2 * (β ⬝ᵥ z.1)

/-- The loss $\log(1 + e^{-y β^T x})$ of logistic regression. -/
def logisticLoss (β : Fin d → ℝ) (z : Point d) : ℝ :=
  Real.log (1 + Real.exp (-margin β z))

/-- The hinge loss $(1 - y β^T x)^+$ of the support vector machine. -/
def hingeLoss (β : Fin d → ℝ) (z : Point d) : ℝ :=
  max (1 - margin β z) 0

end SqrtLasso
