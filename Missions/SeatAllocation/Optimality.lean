/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.SeatAllocation.Derivatives

import Mathlib.Analysis.Convex.Deriv

/-!
# The first-order condition is sufficient

If $ER_k$ is concave and $f_{k+1} \in \delta ER_k[p_k]$, then `le_book` says that protecting $p_k$
seats is best whatever the demand of class $k + 1$, and `concaveOn_book` that concavity passes to
the next class. Both statements survive the expectation, and induction on $k$ does the rest.

## Main results

* `SeatAllocation.concaveOn_expectedRevenue_succ`: Corollary 1.
* `SeatAllocation.FirstOrderCondition.concaveOn_condExpectedRevenue`,
  `SeatAllocation.FirstOrderCondition.isOptimal`: Theorem 1.
-/

public section

open MeasureTheory ProbabilityTheory Set

namespace SeatAllocation

/-- A concave function lies below each line whose slope is in its subdifferential. -/
theorem InSubdifferential.le_add_mul {c b : ℝ} {g : ℝ → ℝ} (h : InSubdifferential c g b)
    (hg : ConcaveOn ℝ (Ici 0) g) (hb : 0 ≤ b) (t : ℝ) (ht : 0 ≤ t) : g t ≤ g b + c * (t - b) := by
  obtain htb | rfl | hbt := lt_trichotomy t b
  · obtain ⟨l, hl, hcl⟩ := h.left.resolve_left (ht.trans_lt htb).ne'
    have := hcl.trans (hg.le_slope_of_hasDerivWithinAt_Iio ht hb htb (hl.mono Iio_subset_Iic_self))
    rw [slope_def_field, le_div_iff₀ (sub_pos.2 htb)] at this
    linarith
  · simp
  · obtain ⟨r, hr, hrc⟩ := h.right
    have := (hg.slope_le_of_hasDerivWithinAt_Ioi hb ht hbt (hr.mono Ioi_subset_Ici_self)).trans hrc
    rw [slope_def_field, div_le_iff₀ (sub_pos.2 hbt)] at this
    linarith

variable {Ω : Type*} [MeasurableSpace Ω] {P : Measure Ω} [IsProbabilityMeasure P] {X : ℕ → Ω → ℝ}
  {f p : ℕ → ℝ} {k : ℕ}

theorem concaveOn_expectedRevenue_one (hX : IsDemand X) (hf : 0 ≤ f 1) :
    ConcaveOn ℝ (Ici 0) (expectedRevenue P X f p 1) :=
  integral_concaveOn_of_integrand_ae (convex_Ici 0) (.of_forall fun _ ↦ concaveOn_revenue_one hf)
    fun s _ ↦ integrable_revenue (p := 0) hX (fun _ _ ↦ le_rfl) le_rfl s

/-- **Corollary 1.** If $ER_k$ is concave on $[0, \infty)$ and $f_{k+1} \in \delta ER_k[p_k]$, then
$ER_{k+1}$ is concave on $[0, \infty)$. The fares need not decrease. -/
theorem concaveOn_expectedRevenue_succ (hX : IsDemand X) (hind : iIndepFun X P) (hp : IsPolicy p)
    (hk : 1 ≤ k) (hconc : ConcaveOn ℝ (Ici 0) (expectedRevenue P X f p k))
    (hsub : InSubdifferential (f (k + 1)) (expectedRevenue P X f p k) (p k)) :
    ConcaveOn ℝ (Ici 0) (expectedRevenue P X f p (k + 1)) := by
  rw [expectedRevenue_succ hX hp hk hind]
  exact integral_concaveOn_of_integrand_ae (convex_Ici 0)
    (.of_forall fun ω ↦
      concaveOn_book hconc (hp k hk) (hsub.le_add_mul hconc (hp k hk)) (hX.nonneg _ ω))
    fun s _ ↦ integrable_book hX hp hk s

/-- $ER_k$ is concave if the levels before $p_k$ satisfy (20). -/
theorem concaveOn_expectedRevenue_of_forall_lt (hX : IsDemand X) (hind : iIndepFun X P)
    (hp : IsPolicy p) (hf : 0 ≤ f 1) (hk : 1 ≤ k)
    (hsub : ∀ j, 1 ≤ j → j < k → InSubdifferential (f (j + 1)) (expectedRevenue P X f p j) (p j)) :
    ConcaveOn ℝ (Ici 0) (expectedRevenue P X f p k) := by
  induction k, hk using Nat.le_induction with
  | base => exact concaveOn_expectedRevenue_one hX hf
  | succ k hk ih =>
    exact concaveOn_expectedRevenue_succ hX hind hp hk (ih fun j hj hjk ↦ hsub j hj (by lia))
      (hsub k hk k.lt_add_one)

/-- A policy is best for $k$ classes if its levels before $p_k$ satisfy (20). -/
theorem expectedRevenue_le_of_forall_lt {q : ℕ → ℝ} {s : ℝ} (hX : IsDemand X) (hind : iIndepFun X P)
    (hp : IsPolicy p) (hq : IsPolicy q) (hf : 0 ≤ f 1) (hk : 1 ≤ k)
    (hsub : ∀ j, 1 ≤ j → j < k → InSubdifferential (f (j + 1)) (expectedRevenue P X f p j) (p j))
    (hs : 0 ≤ s) : expectedRevenue P X f q k s ≤ expectedRevenue P X f p k s := by
  induction k, hk using Nat.le_induction generalizing s with
  | base => exact le_rfl
  | succ k hk ih =>
    have hbefore (j) (hj : 1 ≤ j) (hjk : j < k) := hsub j hj (by lia)
    have hconc := concaveOn_expectedRevenue_of_forall_lt hX hind hp hf hk hbefore
    rw [expectedRevenue_succ hX hq hk hind, expectedRevenue_succ hX hp hk hind]
    refine integral_mono (integrable_book hX hq hk s) (integrable_book hX hp hk s) fun ω ↦ ?_
    -- First let `p` manage the seats that `q` leaves; then let `p` also choose how many to leave.
    have hsold := sold_le_seats (y := X (k + 1) ω) (hq k hk) hs
    exact (add_le_add le_rfl (ih hbefore (sub_nonneg.2 hsold))).trans <|
      le_book hconc (hp k hk) ((hsub k hk k.lt_add_one).le_add_mul hconc (hp k hk))
        (sold_nonneg (hX.nonneg _ ω)) sold_le_demand hsold

namespace FirstOrderCondition

variable (hfoc : FirstOrderCondition P X f p) (hX : IsDemand X)
include hfoc hX

/-- Under (20), the highest fare is positive as soon as it exceeds the second. -/
theorem fare_one_pos (hf : f 2 < f 1) : 0 < f 1 := by
  have := ((inSubdifferential_expectedRevenue_one_iff hX hf.le).1 (hfoc 1 le_rfl)).1
  by_contra! h
  linarith [mul_le_mul_of_nonpos_left (measureReal_le_one (μ := P) (s := {ω | p 1 < X 1 ω})) h]

variable (hind : iIndepFun X P) (hp : IsPolicy p)
include hind hp

theorem concaveOn_expectedRevenue (hf : 0 ≤ f 1) (hk : 1 ≤ k) :
    ConcaveOn ℝ (Ici 0) (expectedRevenue P X f p k) :=
  concaveOn_expectedRevenue_of_forall_lt hX hind hp hf hk fun j hj _ ↦ hfoc j hj

/-- A policy that satisfies (20) is optimal, in whatever order the fares come. -/
theorem isOptimal_of_nonneg (hf : 0 ≤ f 1) : IsOptimal P X f p := fun _ hq _ hk _ ↦
  expectedRevenue_le_of_forall_lt hX hind hp hq hf hk fun j hj _ ↦ hfoc j hj

/-- **Theorem 1**, concavity. Under (20), $E[R_{k+1}[s] \mid X_{k+1} = y]$ is a concave function of
$s \ge 0$, for each $y \ge 0$. Of the order of the fares only $f_2 < f_1$ is needed, and no fare is
assumed positive. -/
theorem concaveOn_condExpectedRevenue (hf : f 2 < f 1) (hk : 1 ≤ k) {y : ℝ} (hy : 0 ≤ y) :
    ConcaveOn ℝ (Ici 0) (condExpectedRevenue P X f p (k + 1) y) := by
  have hconc := hfoc.concaveOn_expectedRevenue hX hind hp (hfoc.fare_one_pos hX hf).le hk
  rw [condExpectedRevenue_succ hX hp hk hy]
  exact concaveOn_book hconc (hp k hk) ((hfoc k hk).le_add_mul hconc (hp k hk)) hy

/-- **Theorem 1**, optimality. A policy that satisfies (20) is optimal. Of the order of the fares
only $f_2 < f_1$ is needed, and no fare is assumed positive. -/
theorem isOptimal (hf : f 2 < f 1) : IsOptimal P X f p :=
  hfoc.isOptimal_of_nonneg hX hind hp (hfoc.fare_one_pos hX hf).le

end FirstOrderCondition

end SeatAllocation
