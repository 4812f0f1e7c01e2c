/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.ForMathlib.MeasureTheory.Transport.Defs
public import Missions.SqrtLasso.Defs

import Missions.ForMathlib.MeasureTheory.Transport.Duality
import Missions.SqrtLasso.WeakDuality

/-!
# Proposition 1: strong duality around an empirical distribution

The general theorem `MeasureTheory.exists_worstCaseIntegral_eq` fixes one marginal of a transport
plan and leaves the other free. The free marginal of a plan within budget lies in the ball
$D_c(P, P_n) ≤ δ$, so the worst case over that ball is at least the dual value. Weak duality gives
the other inequality.

The general theorem takes the datum as the first argument of the cost, hence `swap c` below.
-/

public section

open Function MeasureTheory
open scoped ENNReal

namespace SqrtLasso

variable {Z : Type*} {n : ℕ} {c : Z → Z → ℝ≥0∞} {l : Z → ℝ} {δ : ℝ}

/-- `phi` agrees with the supremum (11) taken in the extended reals, with no cut-off at `0`. -/
theorem coe_phi {z : Z} (hc₀ : c z z = 0) (hl₀ : 0 ≤ l z) (γ : ℝ) :
    (phi c l γ z : EReal) = costEnvelope (swap c) l γ z := by
  have h : 0 ≤ costEnvelope (swap c) l γ z :=
    (EReal.coe_nonneg.2 hl₀).trans (self_le_costEnvelope hc₀)
  rw [← EReal.coe_toENNReal h, toENNReal_costEnvelope]
  simp only [phi, lt_top_iff_ne_top, swap]

variable [MeasurableSpace Z]

/-- The free marginal of a plan within budget lies in the transport ball. -/
theorem worstCaseIntegral_le_worstCase (hl : Measurable l) (hl₀ : ∀ z, 0 ≤ l z) (μ : Measure Z)
    [IsProbabilityMeasure μ] : worstCaseIntegral (swap c) l μ δ ≤ worstCase c l μ δ := by
  refine iSup₂_le fun π hπ ↦ ?_
  have := hπ.isProbabilityMeasure
  have hswap : (π.map Prod.swap).IsCoupling π.snd μ :=
    ⟨Measure.fst_map_swap, Measure.snd_map_swap.trans hπ.fst_eq⟩
  rw [eintegral_of_nonneg fun _ ↦ EReal.coe_nonneg.2 (hl₀ _), EReal.coe_ennreal_le_coe_ennreal_iff]
  exact (lintegral_map hl.ennreal_ofReal measurable_snd).ge.trans <|
    lintegral_le_worstCase (P := π.snd) <|
      hswap.transportCost_le.trans <| (lintegral_map_le ..).trans hπ.lintegral_le

/-- Strong duality for a Borel cost and a Borel loss. -/
theorem exists_worstCase_eq_dualObjective_of_measurable [StandardBorelSpace Z]
    (hc : Measurable (uncurry c)) (hc₀ : ∀ z, c z z = 0) (hl : Measurable l) (hl₀ : ∀ z, 0 ≤ l z)
    (hn : 0 < n) (data : Fin n → Z) (hδ : 0 < δ) :
    ∃ γ ≥ 0, worstCase c l (empiricalMeasure data) δ = dualObjective c l data δ γ := by
  have : NeZero n := ⟨hn.ne'⟩
  have hint : Integrable l (empiricalMeasure data) := by
    refine ⟨hl.aestronglyMeasurable, ?_⟩
    rw [HasFiniteIntegral, lintegral_empiricalMeasure]
    exact ENNReal.div_lt_top (by simp) (by simp [hn.ne'])
  obtain ⟨γ, hγ, h⟩ :=
    exists_worstCaseIntegral_eq (c := swap c) (hc.comp measurable_swap) hc₀ hl hint hδ
  refine ⟨γ, hγ, (worstCase_le_dualObjective hc data hγ).antisymm ?_⟩
  rw [← EReal.coe_ennreal_le_coe_ennreal_iff]
  refine le_of_eq_of_le ?_ (worstCaseIntegral_le_worstCase hl hl₀ _)
  simp only [h, ← coe_phi (hc₀ _) (hl₀ _), eintegral_coe_ennreal, lintegral_empiricalMeasure]
  rw [dualObjective, EReal.coe_ennreal_add, EReal.coe_ennreal_ofReal, max_eq_left (by positivity),
    Fintype.card_fin]

/-- **Proposition 1.** Take a lower semicontinuous cost $c$, possibly infinite, with $c(z, z) = 0$;
an upper semicontinuous loss $l ≥ 0$; and $δ > 0$. Then
$$\sup_{P : D_c(P, P_n) ≤ δ} E_P[l] = \min_{γ ≥ 0} \Big\{γδ + \frac1n \sum_i φ_γ(z_i)\Big\},$$
where both sides may be infinite. The conditions $l ≥ 0$ and $δ > 0$ are restrictions of the printed
statement. The space may be any Polish space, and the cost may vanish off the diagonal too. -/
theorem isLeast_dualObjective [TopologicalSpace Z] [PolishSpace Z] [BorelSpace Z]
    (hc : LowerSemicontinuous (uncurry c)) (hc₀ : ∀ z, c z z = 0) (hl : UpperSemicontinuous l)
    (hl₀ : ∀ z, 0 ≤ l z) (hn : 0 < n) (data : Fin n → Z) (hδ : 0 < δ) :
    IsLeast (dualObjective c l data δ '' Set.Ici 0) (worstCase c l (empiricalMeasure data) δ) := by
  obtain ⟨γ, hγ, h⟩ :=
    exists_worstCase_eq_dualObjective_of_measurable hc.measurable hc₀ hl.measurable hl₀ hn data hδ
  exact ⟨⟨γ, hγ, h.symm⟩,
    Set.forall_mem_image.2 fun _ ↦ worstCase_le_dualObjective hc.measurable data⟩

end SqrtLasso
