/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.SqrtLasso.Defs

/-!
# Weak duality

Every multiplier $γ ≥ 0$ bounds the worst-case expected loss from above. This half of Proposition 1
needs no topology, and holds for $δ = 0$ too.
-/

public section

open Function MeasureTheory
open scoped ENNReal

namespace SqrtLasso

variable {Z : Type*} {n : ℕ} {c : Z → Z → ℝ≥0∞} {l : Z → ℝ} {γ δ : ℝ}

theorem ofReal_le_mul_add_phi (hγ : 0 ≤ γ) {u z : Z} (h : c u z < ∞) :
    ENNReal.ofReal (l u) ≤ ENNReal.ofReal γ * c u z + phi c l γ z := by
  rw [← tsub_le_iff_left]
  refine le_iSup₂_of_le u h ?_
  rw [ENNReal.ofReal_sub _ (by positivity), ENNReal.ofReal_mul hγ, ENNReal.ofReal_toReal h.ne]

variable [MeasurableSpace Z]

theorem lintegral_le_worstCase {P μ : Measure Z} [hP : IsProbabilityMeasure P]
    (h : transportCost c P μ ≤ ENNReal.ofReal δ) :
    ∫⁻ u, ENNReal.ofReal (l u) ∂P ≤ worstCase c l μ δ :=
  le_iSup₂_of_le P hP <| le_iSup_of_le h le_rfl

/-- **Proposition 1**, weak duality: for every $γ ≥ 0$ the worst-case expected loss is at most
$γδ + \frac1n \sum_i φ_γ(z_i)$. Of the proposition's hypotheses, only the measurability of the cost
is needed. -/
theorem worstCase_le_dualObjective [MeasurableSingletonClass Z] (hc : Measurable (uncurry c))
    (data : Fin n → Z) (hγ : 0 ≤ γ) :
    worstCase c l (empiricalMeasure data) δ ≤ dualObjective c l data δ γ := by
  refine iSup₂_le fun P _ ↦ iSup_le fun hP ↦ ?_
  refine (lintegral_le_mul_transportCost_add hc (hP.trans_lt ENNReal.ofReal_lt_top)
    ENNReal.ofReal_ne_top (aemeasurable_empiricalMeasure data (phi c l γ))
    fun _ _ ↦ ofReal_le_mul_add_phi hγ).trans ?_
  rw [lintegral_empiricalMeasure, Fintype.card_fin, dualObjective, ENNReal.ofReal_mul hγ]
  gcongr

end SqrtLasso
