/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.SeatAllocation.Recursion

import Mathlib.MeasureTheory.Integral.DominatedConvergence
import Missions.ForMathlib.Analysis.Calculus.ParametricIntegral

/-!
# The one-sided derivatives of the expected revenue

Each formula here is a derivative of the revenue, or of one booking step, passed under the
expectation.

## Main results

* `SeatAllocation.hasDerivWithinAt_expectedRevenue_one_Ici` and `…_Iic`: equation (27).
* `SeatAllocation.inSubdifferential_expectedRevenue_one_iff`: Littlewood's rule.
* `SeatAllocation.hasDerivWithinAt_expectedRevenue_succ_Ici` and `…_Iic`: equations (28) and (29).
* `SeatAllocation.exists_forall_hasDerivWithinAt_expectedRevenue_lt`: inequality (30).
-/

public section

open Filter MeasureTheory ProbabilityTheory Set
open scoped Topology

namespace SeatAllocation

variable {Ω : Type*} [MeasurableSpace Ω] {P : Measure Ω} [IsProbabilityMeasure P] {X : ℕ → Ω → ℝ}
  {f p : ℕ → ℝ} {k : ℕ} {s : ℝ} {r l : ℝ → ℝ}

theorem hasDerivWithinAt_expectedRevenue {d : Ω → ℝ} {S : Set ℝ} (hX : IsDemand X)
    (hp : IsPolicy p) (hk : 1 ≤ k) (hd : ∀ ω, HasDerivWithinAt (revenue f p (X · ω) k) (d ω) S s) :
    HasDerivWithinAt (expectedRevenue P X f p k) (∫ ω, d ω ∂P) S s := by
  obtain ⟨K, hK⟩ := exists_lipschitzWith_revenue f p hk
  exact hasDerivWithinAt_integral_of_lipschitzWith (integrable_revenue hX hp hk)
    (integrable_const (K : ℝ)) (.of_forall fun ω ↦ hK _ (hX.nonneg · ω)) (.of_forall hd)

theorem hasDerivWithinAt_expectedRevenue_succ {d : Ω → ℝ} {S : Set ℝ} (hX : IsDemand X)
    (hind : iIndepFun X P) (hp : IsPolicy p) (hk : 1 ≤ k)
    (hd : ∀ ω, HasDerivWithinAt (book (f (k + 1)) (p k) (X (k + 1) ω) (expectedRevenue P X f p k))
      (d ω) S s) :
    HasDerivWithinAt (expectedRevenue P X f p (k + 1)) (∫ ω, d ω ∂P) S s := by
  obtain ⟨K, hK⟩ := exists_lipschitzWith_expectedRevenue P f hX hp hk
  rw [expectedRevenue_succ hX hp hk hind]
  exact hasDerivWithinAt_integral_of_lipschitzWith (L := fun _ ↦ ‖f (k + 1)‖₊ + K)
    (integrable_book hX hp hk) (integrable_const _) (.of_forall fun _ ↦ lipschitzWith_book hK)
    (.of_forall hd)

/-! ### One class

$ER_1$ does not depend on the policy, so the proofs take the zero policy. -/

/-- **Equation (27)**, right derivative: $\delta_+ ER_1[s] = f_1 \Pr[X_1 > s]$. Neither integer
demand nor $f_1 \ge 0$ is needed. -/
theorem hasDerivWithinAt_expectedRevenue_one_Ici (hX : IsDemand X) (s : ℝ) :
    HasDerivWithinAt (expectedRevenue P X f p 1) (f 1 * P.real {ω | s < X 1 ω}) (Ici s) s :=
  (hasDerivWithinAt_expectedRevenue (p := 0) hX (fun _ _ ↦ le_rfl) le_rfl fun _ ↦
    hasDerivWithinAt_revenue_one_Ici s).congr_deriv <| (integral_indicator_const (f 1)
      (measurableSet_lt measurable_const (hX.measurable 1))).trans (mul_comm _ _)

/-- **Equation (27)**, left derivative: $\delta_- ER_1[s] = f_1 \Pr[X_1 \ge s]$. Neither integer
demand nor $f_1 \ge 0$ is needed. -/
theorem hasDerivWithinAt_expectedRevenue_one_Iic (hX : IsDemand X) (s : ℝ) :
    HasDerivWithinAt (expectedRevenue P X f p 1) (f 1 * P.real {ω | s ≤ X 1 ω}) (Iic s) s :=
  (hasDerivWithinAt_expectedRevenue (p := 0) hX (fun _ _ ↦ le_rfl) le_rfl fun _ ↦
    hasDerivWithinAt_revenue_one_Iic s).congr_deriv <| (integral_indicator_const (f 1)
      (measurableSet_le measurable_const (hX.measurable 1))).trans (mul_comm _ _)

/-- **Littlewood's rule.** Condition (20) at $k = 1$ reads
$f_1 \Pr[X_1 > p_1] \le f_2 \le f_1 \Pr[X_1 \ge p_1]$. The demand need not be integer, and of
$f_1 > f_2 > 0$ only $f_2 \le f_1$ is needed. -/
theorem inSubdifferential_expectedRevenue_one_iff (hX : IsDemand X) (hf : f 2 ≤ f 1) :
    InSubdifferential (f 2) (expectedRevenue P X f p 1) (p 1) ↔
      f 1 * P.real {ω | p 1 < X 1 ω} ≤ f 2 ∧ f 2 ≤ f 1 * P.real {ω | p 1 ≤ X 1 ω} := by
  have hright := hasDerivWithinAt_expectedRevenue_one_Ici (P := P) (f := f) (p := p) hX (p 1)
  have hleft := hasDerivWithinAt_expectedRevenue_one_Iic (P := P) (f := f) (p := p) hX (p 1)
  refine ⟨fun ⟨⟨r, hr, hrf⟩, hl⟩ ↦ ⟨?_, ?_⟩, fun h ↦ ⟨⟨_, hright, h.1⟩, .inr ⟨_, hleft, h.2⟩⟩⟩
  · rwa [(uniqueDiffWithinAt_Ici _).eq_deriv _ hright hr]
  · obtain h₀ | ⟨l, hl, hfl⟩ := hl
    · simpa [h₀, hX.nonneg]
    · rwa [(uniqueDiffWithinAt_Iic _).eq_deriv _ hleft hl]

/-! ### One more class -/

/-- The expectation of a function of an integer variable that equals `c` from `N` on. -/
private theorem integral_ite_eq_add_sum {Y : Ω → ℝ} (hY : Measurable Y)
    (hint : ∀ ω, ∃ n : ℕ, Y ω = n) {A : Set ℝ} [DecidablePred (· ∈ A)] (hA : MeasurableSet A)
    {N : ℕ} (hN : ∀ n : ℕ, N ≤ n ↔ (n : ℝ) ∈ A) (c : ℝ) (φ : ℝ → ℝ) :
    ∫ ω, (if Y ω ∈ A then c else φ (Y ω)) ∂P =
      c * P.real (Y ⁻¹' A) + ∑ i ∈ Finset.range N, φ i * P.real {ω | Y ω = i} := by
  have hsplit (ω : Ω) : (if Y ω ∈ A then c else φ (Y ω)) = (Y ⁻¹' A).indicator (fun _ ↦ c) ω +
      ∑ i ∈ Finset.range N, {ω | Y ω = i}.indicator (fun _ ↦ φ i) ω := by
    obtain ⟨n, hn⟩ := hint ω
    by_cases h : N ≤ n <;> simp [indicator, hn, ← hN, ← not_le, h]
  have hmeas (i : ℕ) : MeasurableSet {ω | Y ω = i} := hY (measurableSet_singleton _)
  have hterm (i) (_ : i ∈ Finset.range N) := (integrable_const (μ := P) (φ i)).indicator (hmeas i)
  simp only [hsplit]
  rw [integral_add ((integrable_const c).indicator (hY hA)) (integrable_finsetSum _ hterm),
    integral_finsetSum _ hterm]
  simp [hY hA, hmeas, mul_comm]

/-- **Equation (28).** For integer demand and any policy, let $ER_k$ have the right derivative
$r(t)$ at each $t \ge 0$. Then, for $s \ge p_k$,
$$\delta_+ ER_{k+1}[s] = f_{k+1} \Pr[X_{k+1} > s - p_k]
  + \sum_{i=0}^{\lfloor s - p_k \rfloor} r(s - i) \Pr[X_{k+1} = i].$$
The source omits the range of $s$; the formula fails below $p_k$. -/
theorem hasDerivWithinAt_expectedRevenue_succ_Ici (hX : IsDemand X) (hind : iIndepFun X P)
    (hint : IsIntegerValued X) (hp : IsPolicy p) (hk : 1 ≤ k)
    (hr : ∀ t, 0 ≤ t → HasDerivWithinAt (expectedRevenue P X f p k) (r t) (Ici t) t)
    (hs : p k ≤ s) :
    HasDerivWithinAt (expectedRevenue P X f p (k + 1))
      (f (k + 1) * P.real {ω | s - p k < X (k + 1) ω} +
        ∑ i ∈ Finset.range (⌊s - p k⌋₊ + 1), r (s - i) * P.real {ω | X (k + 1) ω = i})
      (Ici s) s := by
  refine (hasDerivWithinAt_expectedRevenue_succ hX hind hp hk fun ω ↦
    hasDerivWithinAt_book_Ici (hp k hk) (hX.nonneg _ ω) hr ((hp k hk).trans hs)).congr_deriv ?_
  simp only [if_neg hs.not_gt]
  exact integral_ite_eq_add_sum (hX.measurable _) (hint _) measurableSet_Ioi
    (fun _ ↦ Nat.floor_lt (sub_nonneg.2 hs)) _ fun y ↦ r (s - y)

/-- **Equation (29).** For integer demand and any policy, let $ER_k$ have the left derivative
$\ell(t)$ at each $t > 0$. Then, for $s > p_k$,
$$\delta_- ER_{k+1}[s] = f_{k+1} \Pr[X_{k+1} \ge s - p_k]
  + \sum_{i=0}^{\lceil s - p_k \rceil - 1} \ell(s - i) \Pr[X_{k+1} = i].$$
The source omits the range of $s$. -/
theorem hasDerivWithinAt_expectedRevenue_succ_Iic (hX : IsDemand X) (hind : iIndepFun X P)
    (hint : IsIntegerValued X) (hp : IsPolicy p) (hk : 1 ≤ k)
    (hl : ∀ t, 0 < t → HasDerivWithinAt (expectedRevenue P X f p k) (l t) (Iic t) t)
    (hs : p k < s) :
    HasDerivWithinAt (expectedRevenue P X f p (k + 1))
      (f (k + 1) * P.real {ω | s - p k ≤ X (k + 1) ω} +
        ∑ i ∈ Finset.range ⌈s - p k⌉₊, l (s - i) * P.real {ω | X (k + 1) ω = i})
      (Iic s) s := by
  refine (hasDerivWithinAt_expectedRevenue_succ hX hind hp hk fun _ ↦
    hasDerivWithinAt_book_Iic (hp k hk) hl hs).congr_deriv ?_
  exact integral_ite_eq_add_sum (hX.measurable _) (hint _) measurableSet_Ici
    (fun _ ↦ Nat.ceil_le) _ fun y ↦ l (s - y)

/-! ### Many seats -/

variable (P f) in
/-- The expected revenue has right derivatives, and they tend to zero. -/
theorem exists_hasDerivWithinAt_expectedRevenue (hX : IsDemand X) (hp : IsPolicy p) (hk : 1 ≤ k) :
    ∃ r : ℝ → ℝ, (∀ s, 0 ≤ s → HasDerivWithinAt (expectedRevenue P X f p k) (r s) (Ici s) s) ∧
      Tendsto r atTop (𝓝 0) := by
  -- The right derivatives of the revenue vanish in the end, and its Lipschitz constant
  -- dominates them.
  choose r hr hr₀ using fun ω ↦ exists_hasDerivWithinAt_revenue f hp (hX.nonneg · ω) hk
  obtain ⟨K, hK⟩ := exists_lipschitzWith_revenue f p hk
  refine ⟨_, fun s hs ↦ hasDerivWithinAt_expectedRevenue hX hp hk (hr · s hs), ?_⟩
  have hacc (s : ℝ) := (uniqueDiffWithinAt_Ici s).accPt
  rw [← integral_zero Ω ℝ (μ := P)]
  refine tendsto_integral_filter_of_norm_le_const ?_ ⟨K, ?_⟩
    (.of_forall fun ω ↦ tendsto_const_nhds.congr' (hr₀ ω).symm)
  all_goals filter_upwards [eventually_ge_atTop 0] with s hs
  · exact aestronglyMeasurable_of_hasDerivWithinAt (hacc s)
      (fun t ↦ (integrable_revenue hX hp hk t).1) (.of_forall (hr · s hs))
  · exact .of_forall fun ω ↦ (hr ω s hs).norm_le_of_lipschitzWith (hacc s) (hK _ (hX.nonneg · ω))

/-- **Inequality (30).** From some $s$ on, $ER_{k+1}$ has a right derivative, and
$\delta_+ ER_{k+1}[s] < f_{k+2}$.

The source prints this for $k \ge 2$ and uses it for $k \ge 1$; it holds for every $k \ge 0$. The
demands need be neither integer nor independent, and of the fares only $f_{k+2}$ must be
positive. -/
theorem exists_forall_hasDerivWithinAt_expectedRevenue_lt (hX : IsDemand X) (hp : IsPolicy p)
    (hf : 0 < f (k + 2)) : ∃ s₀, ∀ s, s₀ ≤ s →
      ∃ r, HasDerivWithinAt (expectedRevenue P X f p (k + 1)) r (Ici s) s ∧ r < f (k + 2) := by
  obtain ⟨r, hr, hr₀⟩ := exists_hasDerivWithinAt_expectedRevenue P f hX hp k.succ_pos
  refine eventually_atTop.1 ?_
  filter_upwards [eventually_ge_atTop 0, hr₀.eventually_lt_const hf] with s hs hlt
  exact ⟨r s, hr s hs, hlt⟩

end SeatAllocation
