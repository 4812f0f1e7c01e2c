/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.SeatAllocation.Optimality

import Missions.ForMathlib.Analysis.Convex.LeftDeriv
import Missions.ForMathlib.Probability.Independence.Events

/-!
# The probability conditions are sufficient

Write $S_k = X_1 + \dots + X_k$, and $B_k$ for the event that $S_j > p_j$ for $j = 1, \dots, k$.
Condition (31) is $f_1 \Pr[B_k] = f_{k+1}$. Under the conditions before the $k$-th, the right
derivative of $ER_k$ at $s \ge p_{k-1}$ is $f_1 \Pr[B_{k-1}, S_k > s]$. So the $k$-th says that the
right derivative at $p_k$ is $f_{k+1}$. With concavity this gives (20), and Theorem 1 applies.

The demands are real, and their laws may have atoms.

## Main results

* `SeatAllocation.hasDerivWithinAt_expectedRevenue_of_probabilityCondition`: the right derivative.
* `SeatAllocation.expectedRevenue_le_of_probabilityCondition`: Theorem 3 for `K` classes.
* `SeatAllocation.isOptimal_of_probabilityCondition`: Theorem 3.
-/

public section

open Function MeasureTheory ProbabilityTheory Set

namespace SeatAllocation

variable {f p x : ℕ → ℝ} {k K : ℕ} {s y : ℝ}

/-- The right derivative of a concave function lies in its subdifferential. -/
theorem InSubdifferential.of_hasDerivWithinAt {c : ℝ} {g : ℝ → ℝ} (hg : ConcaveOn ℝ (Ici 0) g)
    (hs : 0 ≤ s) (hc : HasDerivWithinAt g c (Ici s) s) : InSubdifferential c g s :=
  ⟨⟨c, hc, le_rfl⟩, hs.eq_or_lt'.imp_right fun h ↦
    hg.exists_hasDerivWithinAt_Iic (by rwa [interior_Ici]) hc⟩

/-! ### Known demands -/

theorem exceedsLevels_zero : ExceedsLevels p x 0 := by
  simp [ExceedsLevels]

theorem exceedsLevels_succ : ExceedsLevels p x (k + 1) ↔
    ExceedsLevels p x k ∧ p (k + 1) < ∑ i ∈ Finset.Icc 1 (k + 1), x i := by
  simp only [ExceedsLevels, Finset.mem_Icc]
  refine ⟨fun h ↦ ⟨fun j hj ↦ h j (by lia), h _ (by lia)⟩, fun h j hj ↦ ?_⟩
  obtain rfl | hne := eq_or_ne j (k + 1)
  exacts [h.2, h.1 j (by lia)]

theorem ExceedsLevels.lt_sum (h : ExceedsLevels p x k) (hk : 1 ≤ k) :
    p k < ∑ i ∈ Finset.Icc 1 k, x i :=
  h k (Finset.right_mem_Icc.2 hk)

/-- A level that does not rise is exceeded as soon as the one before it is. -/
theorem exceedsLevels_succ_of_le (hk : 1 ≤ k) (hx : 0 ≤ x (k + 1)) (hp : p (k + 1) ≤ p k) :
    ExceedsLevels p x (k + 1) ↔ ExceedsLevels p x k := by
  rw [exceedsLevels_succ, Finset.sum_Icc_succ_top (by lia)]
  exact and_iff_left_of_imp fun h ↦ by linarith [h.lt_sum hk]

private theorem sum_update {j : ℕ} (hj : j ≤ k) :
    ∑ i ∈ Finset.Icc 1 j, update x (k + 1) y i = ∑ i ∈ Finset.Icc 1 j, x i :=
  Finset.sum_update_of_notMem (by rw [Finset.mem_Icc]; lia) _ _

private theorem exceedsLevels_update :
    ExceedsLevels p (update x (k + 1) y) k ↔ ExceedsLevels p x k :=
  forall₂_congr fun j hj ↦ by rw [sum_update (Finset.mem_Icc.1 hj).2]

private theorem measurable_sum (k : ℕ) : Measurable fun x : ℕ → ℝ ↦ ∑ i ∈ Finset.Icc 1 k, x i :=
  Finset.measurable_sum _ fun i _ ↦ measurable_pi_apply i

theorem measurable_exceedsLevels (p : ℕ → ℝ) (k : ℕ) : Measurable fun x ↦ ExceedsLevels p x k :=
  .forall fun j ↦ measurable_const.imp (measurable_const.lt (measurable_sum j))

/-! ### Random demands -/

variable {Ω : Type*} [MeasurableSpace Ω] {P : Measure Ω} {X : ℕ → Ω → ℝ}

/-- The probability of $B_k$ and $S_{k+1} > s$, as an average over the last demand. -/
theorem measureReal_exceedsLevels_and_lt (hX : IsDemand X) (hind : iIndepFun X P) :
    P.real {ω | ExceedsLevels p (X · ω) k ∧ s < ∑ i ∈ Finset.Icc 1 (k + 1), X i ω} =
      ∫ ω, P.real {ω' | ExceedsLevels p (X · ω') k ∧
        s - X (k + 1) ω < ∑ i ∈ Finset.Icc 1 k, X i ω'} ∂P := by
  refine (hind.measureReal_eq_integral_update hX.measurable ((measurable_exceedsLevels p k).and
    ((measurable_const (a := s)).lt (measurable_sum (k + 1)))) (k + 1)).trans ?_
  simp only [exceedsLevels_update, Finset.sum_Icc_succ_top (Nat.le_add_left 1 k),
    sum_update le_rfl, update_self, sub_lt_iff_lt_add]

/-- Under (31), a fare that falls needs a level that rises. -/
theorem ProbabilityCondition.level_lt (h : ProbabilityCondition P X f p k)
    (h' : ProbabilityCondition P X f p (k + 1)) (hX : IsDemand X) (hk : 1 ≤ k)
    (hf : f (k + 2) < f (k + 1)) : p k < p (k + 1) := by
  by_contra! hp
  have hsame (ω : Ω) := exceedsLevels_succ_of_le (x := (X · ω)) hk (hX.nonneg _ ω) hp
  simp only [ProbabilityCondition, hsame] at h h'
  exact hf.ne (h'.symm.trans h)

variable [IsProbabilityMeasure P]

/-- Under (31), the highest fare is positive as soon as it exceeds the second. -/
theorem ProbabilityCondition.fare_one_pos (h : ProbabilityCondition P X f p 1) (hf : f 2 < f 1) :
    0 < f 1 := by
  by_contra! hneg
  have := mul_le_mul_of_nonpos_left
    (measureReal_le_one (μ := P) (s := {ω | ExceedsLevels p (X · ω) 1})) hneg
  linarith [show f 1 * P.real {ω | ExceedsLevels p (X · ω) 1} = f 2 from h]

section Classes

variable (hX : IsDemand X) (hind : iIndepFun X P) (hp : IsPolicy p)
  (hanti : ∀ j, 1 ≤ j → j < K → f (j + 1) < f j)
  (hcond : ∀ j, 1 ≤ j → j < K → ProbabilityCondition P X f p j)
include hX hind hp hanti hcond

/-- Let the first $K$ fares decrease, and let (31) hold for the levels between them. Then for
$k < K$ and $s \ge p_k$, or any $s$ if $k = 0$,
$$\delta_+ ER_{k+1}[s] = f_1 \Pr[X_1 > p_1, \dots, X_1 + \dots + X_k > p_k,
  X_1 + \dots + X_{k+1} > s].$$ -/
theorem hasDerivWithinAt_expectedRevenue_of_probabilityCondition (hk : k < K)
    (hs : 1 ≤ k → p k ≤ s) :
    HasDerivWithinAt (expectedRevenue P X f p (k + 1))
      (f 1 * P.real {ω | ExceedsLevels p (X · ω) k ∧ s < ∑ i ∈ Finset.Icc 1 (k + 1), X i ω})
      (Ici s) s := by
  induction k generalizing s with
  | zero => simpa [exceedsLevels_zero] using hasDerivWithinAt_expectedRevenue_one_Ici hX s
  | succ k ih =>
    have hk₁ : 1 ≤ k + 1 := Nat.le_add_left 1 k
    have hps := hs hk₁
    have hp₀ := hp _ hk₁
    obtain ⟨r, hr, -⟩ := exists_hasDerivWithinAt_expectedRevenue P f hX hp hk₁
    refine (hasDerivWithinAt_expectedRevenue_succ hX hind hp hk₁ fun ω ↦
      hasDerivWithinAt_book_Ici hp₀ (hX.nonneg _ ω) hr (hp₀.trans hps)).congr_deriv ?_
    rw [measureReal_exceedsLevels_and_lt hX hind, ← integral_const_mul]
    refine integral_congr_ae (.of_forall fun ω ↦ ?_)
    simp only [if_neg hps.not_gt]
    split_ifs with hy
    · -- The new class buys the extra seat, and (31) writes its fare as a probability.
      refine (hcond _ hk₁ hk).symm.trans (congrArg (f 1 * P.real ·) (Set.ext fun ω' ↦ ?_))
      exact iff_self_and.2 fun h ↦ lt_trans (by linarith) (ExceedsLevels.lt_sum h hk₁)
    · -- The extra seat is left to the higher classes, with at least `p (k + 1)` others.
      have hleft : p (k + 1) ≤ s - X (k + 1 + 1) ω := by linarith
      have hderiv := ih (s := s - X (k + 1 + 1) ω) (by lia) fun h ↦
        ((hcond k h (by lia)).level_lt (hcond _ hk₁ hk) hX h (hanti _ hk₁ hk)).le.trans hleft
      rw [(uniqueDiffWithinAt_Ici _).eq_deriv _ (hr _ (hp₀.trans hleft)) hderiv]
      refine congrArg (f 1 * P.real ·) (Set.ext fun ω' ↦ and_congr_left fun h ↦ ?_)
      rw [exceedsLevels_succ, and_iff_left (hleft.trans_lt h)]

/-- Under (31), the right derivative of $ER_k$ at $p_k$ is exactly $f_{k+1}$. -/
theorem hasDerivWithinAt_expectedRevenue_level (hk : 1 ≤ k) (hkK : k < K) :
    HasDerivWithinAt (expectedRevenue P X f p k) (f (k + 1)) (Ici (p k)) (p k) := by
  have h := hcond k hk hkK
  obtain ⟨j, rfl⟩ := Nat.exists_eq_add_of_le' hk
  refine (hasDerivWithinAt_expectedRevenue_of_probabilityCondition hX hind hp hanti hcond (by lia)
    fun hj ↦ ((hcond j hj (by lia)).level_lt h hX hj (hanti _ hk hkK)).le).congr_deriv ?_
  simpa only [ProbabilityCondition, exceedsLevels_succ] using h

/-- The conditions (31) for `K` classes give the conditions (20) for them. -/
theorem inSubdifferential_of_probabilityCondition (hk : 1 ≤ k) (hkK : k < K) :
    InSubdifferential (f (k + 1)) (expectedRevenue P X f p k) (p k) := by
  have hf := (hcond 1 le_rfl (by lia)).fare_one_pos (hanti 1 le_rfl (by lia))
  induction k using Nat.strong_induction_on with | _ k ih
  exact .of_hasDerivWithinAt
    (concaveOn_expectedRevenue_of_forall_lt hX hind hp hf.le hk fun j hj hjk ↦
      ih j hjk hj (hjk.trans hkK))
    (hp k hk) (hasDerivWithinAt_expectedRevenue_level hX hind hp hanti hcond hk hkK)

/-- **Theorem 3** for $K$ classes. Let the demands be independent, and let the first $K$ fares
decrease. If the policy $p$ satisfies (31) for $k = 1, \dots, K - 1$, then
$ER_K[s; q; X] \le ER_K[s; p; X]$ for every policy $q$ and every $s \ge 0$. -/
theorem expectedRevenue_le_of_probabilityCondition {q : ℕ → ℝ} (hq : IsPolicy q) (hs : 0 ≤ s) :
    expectedRevenue P X f q K s ≤ expectedRevenue P X f p K s := by
  obtain rfl | rfl | hK : K = 0 ∨ K = 1 ∨ 1 < K := by lia
  · exact le_rfl
  · exact le_rfl
  exact expectedRevenue_le_of_forall_lt hX hind hp hq
    ((hcond 1 le_rfl hK).fare_one_pos (hanti 1 le_rfl hK)).le hK.le
    (fun _ ↦ inSubdifferential_of_probabilityCondition hX hind hp hanti hcond) hs

end Classes

/-- **Theorem 3** of Brumelle and McGill. Let the demands be independent, and the fares decreasing.
If a policy $p$ satisfies (31),
$$f_1 \Pr[X_1 > p_1, X_1 + X_2 > p_2, \dots, X_1 + \dots + X_k > p_k] = f_{k+1}$$
for every $k \ge 1$, then it satisfies (20) and is optimal. The demands need be neither integer
valued nor continuous. It is not assumed that the fares are positive, or that the levels rise. -/
theorem isOptimal_of_probabilityCondition (hX : IsDemand X) (hind : iIndepFun X P) (hp : IsPolicy p)
    (hanti : ∀ k, 1 ≤ k → f (k + 1) < f k) (hcond : ∀ k, 1 ≤ k → ProbabilityCondition P X f p k) :
    FirstOrderCondition P X f p ∧ IsOptimal P X f p :=
  have hfoc : FirstOrderCondition P X f p := fun k hk ↦
    inSubdifferential_of_probabilityCondition hX hind hp (fun j hj _ ↦ hanti j hj)
      (fun j hj _ ↦ hcond j hj) hk k.lt_add_one
  ⟨hfoc, hfoc.isOptimal hX hind hp (hanti 1 le_rfl)⟩

end SeatAllocation
