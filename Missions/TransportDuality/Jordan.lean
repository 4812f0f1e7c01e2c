/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Integral.Bochner.Basic
public import Mathlib.MeasureTheory.VectorMeasure.Decomposition.Jordan
public import Mathlib.Topology.ContinuousMap.Bounded.Basic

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

open MeasureTheory Set
open scoped BoundedContinuousFunction

namespace TransportDuality

variable {S : Type*} [TopologicalSpace S] [PolishSpace S] [MeasurableSpace S] [BorelSpace S]

/-- **Lemma 15.** On a compact $S$, take a finite signed measure on $S × S$ whose Jordan parts have
$π^+(A) = 0 < π^-(A)$, and an upper semicontinuous $f$. Then $∫ g \, dπ^+ - ∫ g \, dπ^-$ is
unbounded below on the bounded continuous $g$ with $g(x, y) ≥ f(y)$. The set $A$ need not be
Borel. -/
theorem exists_le_and_integral_posPart_sub_negPart_lt [CompactSpace S] {f : S → ℝ}
    {s : SignedMeasure (S × S)} {A : Set (S × S)} (hf : UpperSemicontinuous f)
    (hpos : s.toJordanDecomposition.posPart A = 0) (hneg : 0 < s.toJordanDecomposition.negPart A)
    (M : ℝ) :
    ∃ g : S × S →ᵇ ℝ, (∀ x y, f y ≤ g (x, y)) ∧
      ∫ p, g p ∂s.toJordanDecomposition.posPart - ∫ p, g p ∂s.toJordanDecomposition.negPart <
        M := by
  obtain ⟨C, hC⟩ := (hf.upperSemicontinuousOn univ).bddAbove_of_isCompact isCompact_univ
  obtain ⟨g, hg, hlt⟩ := Measure.exists_le_integral_sub_lt
    (fun h ↦ (hpos.trans_lt hneg).not_ge (Measure.le_iff'.1 h A)) C M
  exact ⟨g, fun x y ↦ (hC ⟨y, trivial, rfl⟩).trans (hg _), hlt⟩

end TransportDuality
