/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Integral.Bochner.Basic
public import Mathlib.MeasureTheory.VectorMeasure.Decomposition.Jordan
public import Mathlib.Topology.ContinuousMap.Bounded.Basic

import Mathlib.MeasureTheory.Integral.BoundedContinuousFunction
import Missions.ForMathlib.MeasureTheory.Measure.HasOuterApproxClosed

/-!
# Signed measures with a negative part

In the paper's Fenchel duality argument, Lemma 15 shows that only nonnegative measures matter. If
$π^- ≤ π^+$ fails, some bounded continuous $h ≥ 0$ has $∫ h \, dπ^+ < ∫ h \, dπ^-$. Adding a large
multiple of $h$ to a constant above $f$ makes the signed integral as small as we like.

## Main results

* `TransportDuality.exists_le_and_integral_posPart_sub_negPart_lt`: Lemma 15.
-/

public section

open BoundedContinuousFunction MeasureTheory Set TopologicalSpace
open scoped NNReal

namespace TransportDuality

section

variable {Ω : Type*} [TopologicalSpace Ω] [PseudoMetrizableSpace Ω] [MeasurableSpace Ω]
  [BorelSpace Ω] {μ ν : Measure Ω} [IsFiniteMeasure μ] [IsFiniteMeasure ν]

theorem exists_nonneg_and_integral_lt (h : ¬ν ≤ μ) :
    ∃ g : Ω →ᵇ ℝ, (∀ x, 0 ≤ g x) ∧ ∫ x, g x ∂μ < ∫ x, g x ∂ν := by
  contrapose! h
  refine Measure.le_of_forall_lintegral_le fun g ↦ ?_
  rw [lintegral_coe_eq_integral _ (g.integrable_of_nnreal ν),
    lintegral_coe_eq_integral _ (g.integrable_of_nnreal μ)]
  exact ENNReal.ofReal_le_ofReal <| h (g.comp _ NNReal.isometry_coe.lipschitz) fun x ↦ (g x).2

/-- Unless $ν ≤ μ$, the difference $∫ g \, dμ - ∫ g \, dν$ is unbounded below on the bounded
continuous functions $g ≥ C$. -/
theorem exists_le_and_integral_sub_lt (h : ¬ν ≤ μ) (C M : ℝ) :
    ∃ g : Ω →ᵇ ℝ, (∀ x, C ≤ g x) ∧ ∫ x, g x ∂μ - ∫ x, g x ∂ν < M := by
  obtain ⟨g, hg, hlt⟩ := exists_nonneg_and_integral_lt h
  obtain ⟨n, hn⟩ := exists_lt_nsmul (sub_pos.2 hlt) (μ.real univ * C - ν.real univ * C - M)
  refine ⟨(n : ℝ) • g + const Ω C, fun x ↦ le_add_of_nonneg_left (mul_nonneg n.cast_nonneg (hg x)),
    ?_⟩
  rw [integral_add_const, integral_add_const]
  simp only [BoundedContinuousFunction.coe_smul, smul_eq_mul, integral_const_mul]
  linarith [nsmul_eq_mul n (∫ x, g x ∂ν - ∫ x, g x ∂μ)]

end

variable {S : Type*} [TopologicalSpace S] [PolishSpace S] [MeasurableSpace S] [BorelSpace S]

/-- **Lemma 15.** Let $S$ be compact and $f$ upper semicontinuous. Let $π^+ - π^-$ be the Jordan
decomposition of a finite signed measure on $S × S$, with $π^+(A) = 0 < π^-(A)$. Then
$∫ g \, dπ^+ - ∫ g \, dπ^-$ is unbounded below on the bounded continuous $g$ with $g(x, y) ≥ f(y)$.
The set $A$ need not be Borel. -/
theorem exists_le_and_integral_posPart_sub_negPart_lt [CompactSpace S] {f : S → ℝ}
    {s : SignedMeasure (S × S)} {A : Set (S × S)} (hf : UpperSemicontinuous f)
    (hpos : s.toJordanDecomposition.posPart A = 0) (hneg : 0 < s.toJordanDecomposition.negPart A)
    (M : ℝ) :
    ∃ g : S × S →ᵇ ℝ, (∀ x y, f y ≤ g (x, y)) ∧
      ∫ p, g p ∂s.toJordanDecomposition.posPart - ∫ p, g p ∂s.toJordanDecomposition.negPart <
        M := by
  obtain ⟨C, hC⟩ := (hf.upperSemicontinuousOn univ).bddAbove_of_isCompact isCompact_univ
  obtain ⟨g, hg, hlt⟩ :=
    exists_le_and_integral_sub_lt (fun h ↦ (hpos.trans_lt hneg).not_ge (Measure.le_iff'.1 h A)) C M
  exact ⟨g, fun x y ↦ (hC ⟨y, trivial, rfl⟩).trans (hg _), hlt⟩

end TransportDuality
