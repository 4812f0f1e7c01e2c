/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.ForMathlib.MeasureTheory.Transport.Defs
public import Missions.TransportDuality.Defs

import Missions.ForMathlib.MeasureTheory.Transport.Envelope

/-!
# The envelope

## Main results

* `TransportDuality.universallyMeasurable_envelope`: $φ_λ$ is universally measurable.
* `TransportDuality.isDualFeasible_envelope`: $(λ, φ_λ)$ is dual feasible for every $λ ≥ 0$.
* `TransportDuality.envelopeOn_iUnion_le_liminf`: Lemma 16.
-/

public section

open Filter Function MeasureTheory Set Topology

namespace TransportDuality

variable {S : Type*} {c : S → S → ℝ} {f : S → ℝ} {γ : ℝ}

theorem le_envelope (c : S → S → ℝ) (f : S → ℝ) (γ : ℝ) (x y : S) :
    ((f y - γ * c x y : ℝ) : EReal) ≤ envelope c f γ x :=
  le_iSup (fun y ↦ ((f y - γ * c x y : ℝ) : EReal)) y

theorem le_envelope_add (c : S → S → ℝ) (f : S → ℝ) (γ : ℝ) (x y : S) :
    (f y : EReal) ≤ envelope c f γ x + (γ * c x y : ℝ) := by
  grw [← le_envelope c f γ x y, ← EReal.coe_add, sub_add_cancel]

@[simp]
theorem envelopeOn_univ : envelopeOn c f univ γ = envelope c f γ :=
  funext fun _ ↦ iSup_univ

theorem envelopeOn_le_envelope (K : Set S) : envelopeOn c f K γ ≤ envelope c f γ :=
  fun x ↦ iSup₂_le fun y _ ↦ le_envelope c f γ x y

/-- **Lemma 16.** If the sets $S_n$ increase and $λ_n → λ$, then
$φ^{⋃ S_n}_λ(x) ≤ \liminf φ^{S_n}_{λ_n}(x)$. No assumption on $c$, $f$ or the sign of $λ$ is
needed. -/
theorem envelopeOn_iUnion_le_liminf {Ks : ℕ → Set S} {γs : ℕ → ℝ} (hKs : Monotone Ks)
    (hγs : Tendsto γs atTop (𝓝 γ)) (x : S) :
    envelopeOn c f (⋃ n, Ks n) γ x ≤ liminf (fun n ↦ envelopeOn c f (Ks n) (γs n) x) atTop := by
  refine iSup₂_le fun y hy ↦ ?_
  obtain ⟨m, hm⟩ := mem_iUnion.1 hy
  rw [← (EReal.tendsto_coe.2 ((hγs.mul_const (c x y)).const_sub (f y))).liminf_eq]
  refine liminf_le_liminf ?_
  filter_upwards [eventually_ge_atTop m] with n hn using le_iSup₂_of_le y (hKs hn hm) le_rfl

variable [TopologicalSpace S]

theorem AssumptionA1.apply_self (hc : AssumptionA1 c) (x : S) : c x x = 0 :=
  (hc.eq_zero_iff x x).2 rfl

theorem AssumptionA1.self_le_envelope (hc : AssumptionA1 c) (x : S) :
    (f x : EReal) ≤ envelope c f γ x := by
  simpa [hc.apply_self] using le_envelope c f γ x x

/-- The envelope is an instance of the one for costs in $[0, ∞]$. -/
theorem AssumptionA1.costEnvelope_eq (hc : AssumptionA1 c) :
    costEnvelope (fun x y ↦ .ofReal (c x y)) f γ = envelope c f γ :=
  funext fun x ↦ costEnvelope_ofReal (hc.nonneg x)

variable [PolishSpace S] [MeasurableSpace S] [BorelSpace S]

theorem AssumptionA1.measurable (hc : AssumptionA1 c) : Measurable (uncurry c) :=
  hc.lowerSemicontinuous.measurable

theorem AssumptionA1.measurable_ofReal (hc : AssumptionA1 c) :
    Measurable (uncurry fun x y ↦ ENNReal.ofReal (c x y)) :=
  hc.measurable.ennreal_ofReal

/-- **Universal measurability of $φ_λ$** (Section 4.2). It is enough that $f$ is Borel, and $λ$ may
have either sign. -/
theorem universallyMeasurable_envelope (hc : AssumptionA1 c) (hf : Measurable f) (γ : ℝ) :
    UniversallyMeasurable (envelope c f γ) := by
  rw [← hc.costEnvelope_eq]
  exact universallyMeasurable_costEnvelope hc.measurable_ofReal hf γ

theorem isDualFeasible_envelope (hc : AssumptionA1 c) (hf : Measurable f) (hγ : 0 ≤ γ) (K : Set S) :
    IsDualFeasible c f K γ (envelope c f γ) :=
  ⟨hγ, universallyMeasurable_envelope hc hf γ, fun x _ y _ ↦ le_envelope_add c f γ x y⟩

end TransportDuality
