/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.ForMathlib.MeasureTheory.Transport.WeakDuality

import Missions.ForMathlib.Analysis.Convex.LagrangeMultiplier
import Missions.ForMathlib.MeasureTheory.Constructions.Polish.Selection

/-!
# Strong duality for the worst case under a transport budget

On a standard Borel space, the worst case of the integral of `f` over the plans that start from `μ`
and cost at most `δ > 0` is the minimum over `γ ≥ 0` of `γ * δ + ∫ᵉ x, costEnvelope c f γ x ∂μ`.
The cost may be infinite, and neither it nor `f` need be semicontinuous.

## Main results

* `MeasureTheory.isLeast_worstCaseIntegral`: strong duality, with the dual minimum attained.

## Proof outline

The pairs (cost, value) of the plans for which both are finite form a convex subset of the plane.
It contains a point of cost `0 < δ`, so if the worst case `W` is finite, the set lies below a line
through `(δ, W)` of some slope `γ ≥ 0`. That bounds value minus `γ` times cost over all such plans.
By measurable selection, the same bound holds for the integral of the envelope.

## References

* J. Blanchet and K. Murthy, *Quantifying distributional model risk via optimal transport*,
  Theorem 1, which has a finite lower semicontinuous cost and an upper semicontinuous `f`
-/

public section

open Function Set
open scoped ENNReal NNReal

namespace MeasureTheory

variable {S : Type*} [MeasurableSpace S] {c : S → S → ℝ≥0∞} {f : S → ℝ} {μ : Measure S} {γ δ M : ℝ}

/-- The pairs (cost, value) of the plans from `μ` for which both are finite. -/
private def outcomes (c : S → S → ℝ≥0∞) (f : S → ℝ) (μ : Measure S) : Set (ℝ × ℝ) :=
  {z | ∃ π : Measure (S × S), π.fst = μ ∧ ∫⁻ p, c p.1 p.2 ∂π ≠ ∞ ∧ Integrable (fun p ↦ f p.2) π ∧
    z = ((∫⁻ p, c p.1 p.2 ∂π).toReal, ∫ p, f p.2 ∂π)}

/-- Plans can be mixed. -/
private theorem convex_outcomes : Convex ℝ (outcomes c f μ) := by
  rintro _ ⟨π, hπ, hcπ, hfπ, rfl⟩ _ ⟨ρ, hρ, hcρ, hfρ, rfl⟩ a b ha hb hab
  lift a to ℝ≥0 using ha
  lift b to ℝ≥0 using hb
  have hcost : ∫⁻ p, c p.1 p.2 ∂(a • π + b • ρ) =
      a * ∫⁻ p, c p.1 p.2 ∂π + b * ∫⁻ p, c p.1 p.2 ∂ρ := by
    rw [lintegral_add_measure, lintegral_smul_measure, lintegral_smul_measure]
    simp only [ENNReal.smul_def, smul_eq_mul]
  refine ⟨a • π + b • ρ, ?_, by rw [hcost]; finiteness,
    hfπ.smul_measure_nnreal.add_measure hfρ.smul_measure_nnreal, ?_⟩
  · rw [Measure.fst] at hπ hρ
    rw [Measure.fst_add, Measure.fst, Measure.fst, Measure.map_smul, Measure.map_smul, hπ, hρ,
      ← add_smul, show a + b = 1 from mod_cast hab, one_smul]
  · rw [hcost, ENNReal.toReal_add (by finiteness) (by finiteness),
      integral_add_measure hfπ.smul_measure_nnreal hfρ.smul_measure_nnreal]
    simp [NNReal.smul_def]

/-- The outcome of the plan that moves each `x` to `T x`. -/
private theorem mk_mem_outcomes (hc : Measurable (uncurry c)) (hf : Measurable f) {T : S → S}
    (hT : Measurable T) (hcT : ∫⁻ x, c x (T x) ∂μ ≠ ∞) (hfT : Integrable (fun x ↦ f (T x)) μ) :
    ((∫⁻ x, c x (T x) ∂μ).toReal, ∫ x, f (T x) ∂μ) ∈ outcomes c f μ := by
  have hgraph : Measurable fun x ↦ (x, T x) := measurable_id.prodMk hT
  have hcost : ∫⁻ p, c p.1 p.2 ∂μ.map (fun x ↦ (x, T x)) = ∫⁻ x, c x (T x) ∂μ :=
    lintegral_map hc hgraph
  have hf' : StronglyMeasurable fun p : S × S ↦ f p.2 := (hf.comp measurable_snd).stronglyMeasurable
  refine ⟨μ.map fun x ↦ (x, T x), by rw [Measure.fst_map_prodMk hT, Measure.map_id'], hcost ▸ hcT,
    (integrable_map_measure hf'.aestronglyMeasurable hgraph.aemeasurable).2 hfT, ?_⟩
  rw [hcost, integral_map_of_stronglyMeasurable hgraph hf']

private theorem le_worstCaseIntegral_of_mem_outcomes {z : ℝ × ℝ} (hz : z ∈ outcomes c f μ)
    (hzδ : z.1 ≤ δ) : (z.2 : EReal) ≤ worstCaseIntegral c f μ δ := by
  obtain ⟨π, hπ, hcπ, hfπ, rfl⟩ := hz
  have : IsBudgetPlan c μ δ π :=
    ⟨hπ, (ENNReal.ofReal_toReal hcπ).ge.trans (ENNReal.ofReal_le_ofReal hzδ)⟩
  exact hfπ.eintegral_coe.ge.trans (this.eintegral_le_worstCaseIntegral f)

/-- A bound on value minus `γ` times cost bounds the gain from a map that always pays, and whose
cost and value are finite. -/
private theorem lintegral_gain_le_of_integrable (hc : Measurable (uncurry c)) (hf : Measurable f)
    (hfμ : Integrable f μ) (hM : ∀ z ∈ outcomes c f μ, z.2 - γ * z.1 ≤ M) {T : S → S}
    (hT : Measurable T) (hfin : ∫⁻ x, c x (T x) ∂μ ≠ ∞) (hfT : Integrable (fun x ↦ f (T x)) μ)
    (hpays : ∀ x, f x ≤ f (T x) - γ * (c x (T x)).toReal) :
    ∫⁻ x, .ofReal (f (T x) - γ * (c x (T x)).toReal - f x) ∂μ ≤ .ofReal (M - ∫ x, f x ∂μ) := by
  have hcT : Measurable fun x ↦ c x (T x) := hc.comp (measurable_id.prodMk hT)
  have hγT := (integrable_toReal_of_lintegral_ne_top hcT.aemeasurable hfin).const_mul γ
  rw [← ofReal_integral_eq_lintegral_ofReal ((hfT.sub' hγT).sub' hfμ)
      (ae_of_all _ fun x ↦ sub_nonneg.2 (hpays x)),
    integral_sub (hfT.sub' hγT) hfμ, integral_sub hfT hγT, integral_const_mul,
    integral_toReal hcT.aemeasurable (ae_lt_top hcT hfin)]
  exact ENNReal.ofReal_le_ofReal (sub_le_sub_right (hM _ (mk_mem_outcomes hc hf hT hfin hfT)) _)

section Gain

variable [IsFiniteMeasure μ] (hc : Measurable (uncurry c)) (hc₀ : ∀ x, c x x = 0)
  (hf : Measurable f) (hfμ : Integrable f μ)
include hc hc₀ hf hfμ

/-- A bound on value minus `γ` times cost bounds the gain from following `T` on a set where its
cost and value are bounded: stay put elsewhere. -/
private theorem setLIntegral_gain_le (hM : ∀ z ∈ outcomes c f μ, z.2 - γ * z.1 ≤ M) {T : S → S}
    (hT : Measurable T) {A : Set S} (hA : MeasurableSet A) {n : ℕ}
    (hn : ∀ x ∈ A, c x (T x) ≤ n ∧ ‖f (T x)‖ ≤ n ∧ f x ≤ f (T x) - γ * (c x (T x)).toReal) :
    ∫⁻ x in A, .ofReal (f (T x) - γ * (c x (T x)).toReal - f x) ∂μ ≤
      .ofReal (M - ∫ x, f x ∂μ) := by
  classical
  let U := A.piecewise T id
  have hU : Measurable U := hT.piecewise hA measurable_id
  have hbound (x : S) : c x (U x) ≤ n ∧ ‖f (U x)‖ ≤ n + ‖f x‖ ∧
      f x ≤ f (U x) - γ * (c x (U x)).toReal := by
    by_cases hx : x ∈ A
    · rw [show U x = T x from if_pos hx]
      exact (hn x hx).imp_right (.imp_left (le_add_of_le_of_nonneg · (norm_nonneg _)))
    · simp [U, hx, hc₀]
  have hfin : ∫⁻ x, c x (U x) ∂μ ≠ ∞ :=
    ((lintegral_mono fun x ↦ (hbound x).1).trans_lt (lintegral_const_lt_top (by simp))).ne
  have hfU : Integrable (fun x ↦ f (U x)) μ :=
    ((integrable_const (n : ℝ)).add hfμ.norm).mono' (hf.comp hU).aestronglyMeasurable
      (ae_of_all _ fun x ↦ (hbound x).2.1)
  refine le_trans ?_ (lintegral_gain_le_of_integrable hc hf hfμ hM hU hfin hfU (hbound · |>.2.2))
  exact (setLIntegral_congr_fun hA fun x hx ↦ by simp [U, hx]).trans_le
    (setLIntegral_le_lintegral A _)

/-- A bound on value minus `γ` times cost bounds the gain from any measurable map, when the map is
followed only where that pays. -/
private theorem lintegral_gain_le (hM : ∀ z ∈ outcomes c f μ, z.2 - γ * z.1 ≤ M) {T : S → S}
    (hT : Measurable T) :
    ∫⁻ x, ⨆ _ : c x (T x) ≠ ∞, .ofReal (f (T x) - γ * (c x (T x)).toReal - f x) ∂μ ≤
      .ofReal (M - ∫ x, f x ∂μ) := by
  let A (n : ℕ) := {x | c x (T x) ≤ n ∧ ‖f (T x)‖ ≤ n ∧ f x ≤ f (T x) - γ * (c x (T x)).toReal}
  have hcT : Measurable fun x ↦ c x (T x) := hc.comp (measurable_id.prodMk hT)
  have hA (n : ℕ) : MeasurableSet (A n) :=
    (measurableSet_le hcT measurable_const).inter <|
      (measurableSet_le (hf.comp hT).norm measurable_const).inter <|
      measurableSet_le hf ((hf.comp hT).sub (hcT.ennreal_toReal.const_mul γ))
  have hmono : Monotone A := fun m n h x hx ↦
    ⟨hx.1.trans (mod_cast h), hx.2.1.trans (mod_cast h), hx.2.2⟩
  rw [← setLIntegral_eq_of_support_subset (s := ⋃ n, A n),
    setLIntegral_iUnion_of_directed _ hmono.directed_le]
  · exact iSup_le fun n ↦ (lintegral_mono fun _ ↦ iSup_const_le).trans
      (setLIntegral_gain_le hc hc₀ hf hfμ hM hT (hA n) fun _ ↦ id)
  · intro x hx
    obtain ⟨hfin, hpos⟩ : c x (T x) ≠ ∞ ∧ f x < f (T x) - γ * (c x (T x)).toReal := by
      simpa only [mem_support, ne_eq, ENNReal.iSup_eq_zero, ENNReal.ofReal_eq_zero, sub_nonpos,
        Classical.not_imp, not_le] using hx
    obtain ⟨m, hm⟩ := ENNReal.exists_nat_gt hfin
    obtain ⟨n, hn⟩ := exists_nat_ge ‖f (T x)‖
    exact mem_iUnion.2 ⟨max m n, hm.le.trans (mod_cast le_max_left m n),
      hn.trans (mod_cast le_max_right m n), hpos.le⟩

omit [IsFiniteMeasure μ] in
/-- The outcome of the plan that moves nothing. -/
private theorem zero_mem_outcomes : (0, ∫ x, f x ∂μ) ∈ outcomes c f μ := by
  simpa [hc₀] using mk_mem_outcomes hc hf measurable_id (by simp [hc₀]) hfμ

end Gain

variable [StandardBorelSpace S] [IsFiniteMeasure μ] (hc : Measurable (uncurry c))
  (hc₀ : ∀ x, c x x = 0) (hf : Measurable f) (hfμ : Integrable f μ)
include hc hc₀ hf hfμ

/-- A bound on value minus `γ` times cost bounds the integral of the envelope. -/
private theorem eintegral_costEnvelope_le (hM : ∀ z ∈ outcomes c f μ, z.2 - γ * z.1 ≤ M) :
    ∫ᵉ x, costEnvelope c f γ x ∂μ ≤ M := by
  let g x y := ⨆ _ : c x y ≠ ∞, ENNReal.ofReal (f y - γ * (c x y).toReal - f x)
  have hg : Measurable (uncurry g) := by
    simp only [g, iSup_eq_if]
    exact .ite (hc (measurableSet_singleton ∞).compl) (by fun_prop) measurable_const
  have hgain : ∫⁻ x, ⨆ y, g x y ∂μ ≤ .ofReal (M - ∫ x, f x ∂μ) := by
    cases isEmpty_or_nonempty S
    · simp
    rw [lintegral_iSup_eq_iSup_measurable hg]
    exact iSup₂_le fun T hT ↦ lintegral_gain_le hc hc₀ hf hfμ hM hT
  have hfM : ∫ x, f x ∂μ ≤ M := by simpa using hM _ (zero_mem_outcomes hc hc₀ hf hfμ)
  simp only [costEnvelope_eq_iSup_add (hc₀ _)]
  rw [eintegral_add_coe (hg.universallyMeasurable_iSup.aemeasurable μ).coe_ereal_ennreal hfμ,
    eintegral_coe_ennreal]
  refine EReal.add_le_of_le_sub <| (EReal.coe_ennreal_le_coe_ennreal_iff.2 hgain).trans_eq ?_
  rw [EReal.coe_ennreal_ofReal, max_eq_left (sub_nonneg.2 hfM), EReal.coe_sub]

/-- **Strong duality**: some price `γ ≥ 0` closes the gap in `worstCaseIntegral_le`. -/
theorem exists_worstCaseIntegral_eq (hδ : 0 < δ) :
    ∃ γ : ℝ, 0 ≤ γ ∧ worstCaseIntegral c f μ δ = (γ * δ : ℝ) + ∫ᵉ x, costEnvelope c f γ x ∂μ := by
  suffices ∃ γ : ℝ, 0 ≤ γ ∧ (γ * δ : ℝ) + ∫ᵉ x, costEnvelope c f γ x ∂μ ≤ worstCaseIntegral c f μ δ
    from this.imp fun γ h ↦ ⟨h.1, (worstCaseIntegral_le hc hf hδ.le h.1).antisymm h.2⟩
  have hzero := zero_mem_outcomes hc hc₀ hf hfμ
  have hW (z) (hz : z ∈ outcomes c f μ) := le_worstCaseIntegral_of_mem_outcomes (δ := δ) hz
  generalize worstCaseIntegral c f μ δ = W at hW
  induction W with
  | bot => simpa using hW _ hzero hδ.le
  | top => exact ⟨0, le_rfl, le_top⟩
  | coe W =>
    obtain ⟨γ, hγ, hM⟩ := convex_outcomes.exists_nonneg_forall_sub_mul_le ⟨_, hzero, hδ⟩
      fun z hz hzδ ↦ EReal.coe_le_coe_iff.1 (hW z hz hzδ)
    exact ⟨γ, hγ, (add_comm _ _).trans_le <|
      EReal.add_le_of_le_sub (eintegral_costEnvelope_le hc hc₀ hf hfμ hM)⟩

/-- **Strong duality for Borel costs.** Let $\mu$ be a finite measure on a standard Borel space,
such as a Polish space. Let $f$ be Borel and $\mu$-integrable, let $c$ be a Borel cost with values
in $[0, \infty]$ and $c(x,x) = 0$, and let $\delta > 0$. Then the supremum of
$\int f(y) \,d\pi(x,y)$ over the plans $\pi$ with first marginal $\mu$ and
$\int c \,d\pi \le \delta$ equals
$\min_{\gamma \ge 0} \{\gamma\delta + \int \varphi_\gamma \,d\mu\}$, where
$\varphi_\gamma(x) = \sup \{f(y) - \gamma c(x,y) : c(x,y) < \infty\}$. The minimum is attained, and
may be $+\infty$.

This extends the duality in Theorem 1 of Blanchet and Murthy and in Proposition 1 of Blanchet, Kang
and Murthy: neither $f$ nor $c$ need be semicontinuous, and off the diagonal $c$ may be zero or
infinite. -/
theorem isLeast_worstCaseIntegral (hδ : 0 < δ) :
    IsLeast ((fun γ : ℝ ↦ (γ * δ : ℝ) + ∫ᵉ x, costEnvelope c f γ x ∂μ) '' Ici 0)
      (worstCaseIntegral c f μ δ) :=
  let ⟨γ, hγ, h⟩ := exists_worstCaseIntegral_eq hc hc₀ hf hfμ hδ
  ⟨⟨γ, hγ, h.symm⟩, forall_mem_image.2 fun _ ↦ worstCaseIntegral_le hc hf hδ.le⟩

end MeasureTheory
