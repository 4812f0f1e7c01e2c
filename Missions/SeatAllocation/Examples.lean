/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.MeasureTheory.Measure.Lebesgue.Basic
public import Missions.SeatAllocation.Main
public import Missions.SeatAllocation.ProbabilityConditions

import Missions.ForMathlib.Probability.Independence.Basic

/-!
# Nested seat allocation: two instances, and two errata

## Main results

* `SeatAllocation.ThreeClasses.exists_isOptimal`: Theorem 2 applied to three classes with random
  demand, with the first protection level computed by Littlewood's rule.
* `SeatAllocation.UniformDemand.isOptimal`: Theorem 3 applied to a continuous demand.
* `SeatAllocation.not_integerOptimumForAnyFares`: Theorem 2 needs positive fares.
* `SeatAllocation.not_isOptimal_of_negative_fares`: without them, no policy need be optimal.
* `SeatAllocation.not_rightDerivFormulaEverywhere`: equation (28) needs `p k ≤ s`.
-/

@[expose] public section

open MeasureTheory ProbabilityTheory Set

namespace SeatAllocation

/-! ### Three classes with uniform demand -/

namespace ThreeClasses

/-- The law of three independent draws, each uniform on $\{0, \dots, 4\}$. -/
noncomputable abbrev law : Measure (Fin 3 → Fin 5) :=
  .pi fun _ ↦ uniformOn univ

/-- The three draws are the demands of the classes `1`, `2` and `3`. No other class has any. -/
def demand : ℕ → (Fin 3 → Fin 5) → ℕ
  | 1, ω => ω 0
  | 2, ω => ω 1
  | 3, ω => ω 2
  | _, _ => 0

/-- The fares $6, 3, 2, \dots$. -/
noncomputable def fare (k : ℕ) : ℝ :=
  6 / k

theorem isDemand : IsDemand fun k ω ↦ (demand k ω : ℝ) :=
  ⟨fun _ ↦ .of_discrete, fun _ _ ↦ Nat.cast_nonneg _⟩

theorem iIndepFun_demand : iIndepFun (fun k ω ↦ (demand k ω : ℝ)) law := by
  refine .of_precomp_of_const (e := fun j : Fin 3 ↦ j.val + 1)
    ((add_left_injective 1).comp Fin.val_injective) ?_ fun k hk ↦ ⟨0, ?_⟩
  · have h : ∀ (j : Fin 3) ω, demand (j.val + 1) ω = ω j := fun | 0, _ | 1, _ | 2, _ => rfl
    simp only [h]
    exact iIndepFun_pi (X := fun _ (n : Fin 5) ↦ (n.val : ℝ)) fun _ ↦ .of_discrete
  · ext ω
    rw [demand, Nat.cast_zero]
    exacts [fun h ↦ hk ⟨0, h.symm⟩, fun h ↦ hk ⟨1, h.symm⟩, fun h ↦ hk ⟨2, h.symm⟩]

theorem law_le_demand_one (n : ℕ) : law.real {ω | n ≤ demand 1 ω} = (5 - n : ℕ) / 5 := by
  have hcard : Finset.card {i : Fin 5 | n ≤ i} = 5 - n := by
    rw [Finset.card_filter, Fin.sum_univ_five]
    grind
  have hset : {ω | n ≤ demand 1 ω} = Function.eval 0 ⁻¹' ↑({i | n ≤ i.val} : Finset (Fin 5)) := by
    ext
    simp [demand]
  rw [hset, measureReal_def, law,
    (measurePreserving_eval _ 0).measure_preimage MeasurableSet.of_discrete.nullMeasurableSet,
    uniformOn_univ, Measure.count_apply_finset, hcard, ENNReal.toReal_div, ENNReal.toReal_natCast]
  simp

/-- **Theorem 2 is not vacuous.** Three classes with fares $6, 3, 2$ and independent demands,
uniform on $\{0, \dots, 4\}$, meet its hypotheses. By Littlewood's rule, the optimal policy that it
gives protects two seats for the first class. -/
theorem exists_isOptimal :
    ∃ p : ℕ → ℕ, p 1 = 2 ∧ IsOptimal law (fun k ω ↦ demand k ω) fare fun k ↦ p k := by
  have hanti (k) (hk : 1 ≤ k) : fare (k + 1) < fare k := by unfold fare; gcongr; lia
  obtain ⟨p, hfoc, hopt⟩ := exists_nat_isOptimal isDemand iIndepFun_demand (fun _ _ ↦ ⟨_, rfl⟩)
    hanti fun k hk ↦ by unfold fare; positivity
  refine ⟨p, ?_, hopt⟩
  have hrule := (inSubdifferential_expectedRevenue_one_iff isDemand
    (hanti 1 le_rfl).le).1 (hfoc 1 le_rfl)
  simp only [Nat.cast_lt, Nat.cast_le, ← Nat.add_one_le_iff, law_le_demand_one, fare, Nat.cast_one,
    Nat.cast_ofNat] at hrule
  have h₁ : 5 - (p 1 + 1) < 3 := (Nat.cast_lt_ofNat (α := ℝ)).1 (by linarith [hrule.1])
  have h₂ : 2 < 5 - p 1 := (Nat.ofNat_lt_cast (α := ℝ)).1 (by linarith [hrule.2])
  lia

end ThreeClasses

/-! ### A continuous demand -/

namespace UniformDemand

/-- The uniform law on $(0, 1]$. -/
noncomputable def law : Measure ℝ :=
  volume.restrict (Ioc 0 1)

instance : IsProbabilityMeasure law :=
  ⟨by simp [law]⟩

/-- The draw is the demand of class `1`. Every other class asks for one seat. -/
noncomputable def demand (k : ℕ) (ω : ℝ) : ℝ :=
  if k = 1 then max ω 0 else 1

/-- The protection levels $p_k = k - 1 / (k + 1)$. -/
noncomputable def protection (k : ℕ) : ℝ :=
  k - 1 / (k + 1)

theorem isDemand : IsDemand demand where
  measurable k := by unfold demand; split_ifs <;> fun_prop
  nonneg k ω := by unfold demand; positivity

theorem iIndepFun_demand : iIndepFun demand law :=
  .of_precomp_of_const (e := fun _ : Unit ↦ 1) (Function.injective_of_subsingleton _)
    .of_subsingleton fun _ hk ↦ ⟨1, funext fun _ ↦ if_neg fun h ↦ hk ⟨(), h.symm⟩⟩

private theorem one_div_succ_le_one (k : ℕ) : 1 / (k + 1 : ℝ) ≤ 1 := by
  simpa using Nat.one_div_le_one_div (α := ℝ) k.zero_le

theorem isPolicy_protection : IsPolicy protection := fun k hk ↦
  sub_nonneg.2 ((one_div_succ_le_one k).trans (Nat.one_le_cast.2 hk))

theorem sum_demand {k : ℕ} (hk : 1 ≤ k) (ω : ℝ) :
    ∑ i ∈ Finset.Icc 1 k, demand i ω = max ω 0 + k - 1 := by
  induction k, hk using Nat.le_induction with
  | base => simp [demand]
  | succ k hk ih =>
    rw [Finset.sum_Icc_succ_top (by lia), ih, demand, if_neg (by lia), Nat.cast_succ]
    ring

theorem exceedsLevels_iff {k : ℕ} (hk : 1 ≤ k) (ω : ℝ) :
    ExceedsLevels protection (demand · ω) k ↔ 1 - 1 / (k + 1 : ℝ) < ω := by
  refine ⟨fun h ↦ ?_, fun h j hj ↦ ?_⟩
  · have hlt := h.lt_sum hk
    rw [sum_demand hk, protection] at hlt
    obtain hω | hω := max_choice ω 0 <;> linarith [one_div_succ_le_one k]
  · rw [Finset.mem_Icc] at hj
    rw [sum_demand hj.1, protection]
    linarith [le_max_left ω 0, Nat.one_div_le_one_div (α := ℝ) hj.2]

/-- The levels $p_k = k - 1 / (k + 1)$ satisfy (31) for the fares $f_k = 1 / k$. -/
theorem probabilityCondition {k : ℕ} (hk : 1 ≤ k) :
    ProbabilityCondition law demand (1 / ·) protection k := by
  have hset : {ω | ExceedsLevels protection (demand · ω) k} = Ioi (1 - 1 / (k + 1 : ℝ)) :=
    Set.ext (exceedsLevels_iff hk)
  rw [ProbabilityCondition, hset, law, measureReal_restrict_apply measurableSet_Ioi, inter_comm,
    Ioc_inter_Ioi, max_eq_right (sub_nonneg.2 (one_div_succ_le_one k)),
    Real.volume_real_Ioc_of_le (sub_le_self _ (by positivity))]
  simp

/-- **Theorem 3 is not vacuous.** Let the demand of class 1 be uniform on $(0, 1]$, let every other
class ask for one seat, and let $f_k = 1 / k$. The levels $p_k = k - 1 / (k + 1)$ meet its
hypotheses, so they are optimal. -/
theorem isOptimal : IsOptimal law demand (1 / ·) protection :=
  (isOptimal_of_probabilityCondition isDemand iIndepFun_demand isPolicy_protection
    (fun k hk ↦ by gcongr; lia) fun _ ↦ probabilityCondition).2

end UniformDemand

/-! ### Errata

In both counterexamples each class asks for exactly one seat.
-/

private theorem isDemand_one : IsDemand fun _ (_ : Fin 1) ↦ 1 :=
  ⟨fun _ ↦ measurable_const, fun _ _ ↦ zero_le_one⟩

private theorem isIntegerValued_one : IsIntegerValued fun _ (_ : Fin 1) ↦ 1 :=
  fun _ _ ↦ ⟨1, Nat.cast_one.symm⟩

private theorem iIndepFun_one : iIndepFun (fun (_ : ℕ) (_ : Fin 1) ↦ (1 : ℝ)) (.dirac 0) :=
  .of_precomp_of_const (e := Empty.elim) (Function.injective_of_subsingleton _) .of_subsingleton
    fun _ _ ↦ ⟨1, rfl⟩

/-- Theorem 2 for decreasing fares of any sign, on a finite probability space. That the fares are
positive is a hypothesis left implicit in the source. -/
def IntegerOptimumForAnyFares : Prop :=
  ∀ (n : ℕ) (P : Measure (Fin n)) [IsProbabilityMeasure P] (X : ℕ → Fin n → ℝ) (f : ℕ → ℝ),
    IsDemand X → iIndepFun X P → IsIntegerValued X → (∀ k, 1 ≤ k → f (k + 1) < f k) →
      ∃ p : ℕ → ℕ, FirstOrderCondition P X f (fun k ↦ p k) ∧ IsOptimal P X f fun k ↦ p k

/-- With the fares $f_k = -k$ no policy satisfies (20) at $k = 1$: every right derivative of $ER_1$
is at least $-1$, and $f_2 = -2$. -/
theorem not_integerOptimumForAnyFares : ¬IntegerOptimumForAnyFares := fun h ↦ by
  obtain ⟨p, hfoc, -⟩ := h 1 (.dirac 0) _ (fun k ↦ -k) isDemand_one iIndepFun_one
    isIntegerValued_one (by simp)
  have := hfoc.fare_one_pos isDemand_one (by norm_num)
  norm_num at this

/-- With the fares $f_k = -k$ and demands of one seat, no policy is optimal, integer or not. Class
2 should never be served, but whatever $p_1$ is, it gets a seat once there are enough of them. -/
theorem not_isOptimal_of_negative_fares (p : ℕ → ℝ) :
    ¬IsOptimal (.dirac 0) (fun _ (_ : Fin 1) ↦ 1) (fun k ↦ -k) p := fun h ↦ by
  obtain ⟨s, hs, hps⟩ : ∃ s : ℝ, 2 ≤ s ∧ p 1 + 1 ≤ s := ⟨_, le_max_left _ _, le_max_right _ _⟩
  have hle := h (fun _ ↦ s) (fun _ _ ↦ by linarith) (1 + 1) (by lia) s (by linarith)
  simp only [expectedRevenue, integral_dirac,
    revenue_succ (x := fun _ ↦ 1) le_rfl zero_le_one, revenue_one] at hle
  rw [book_of_le zero_le_one le_rfl, book_of_ge hps, min_eq_right (by linarith),
    min_eq_right (by linarith)] at hle
  norm_num at hle

/-- Equation (28) at every $s \ge 0$, on a finite probability space. Its range $s \ge p_k$ is
a hypothesis left implicit in the source. -/
def RightDerivFormulaEverywhere : Prop :=
  ∀ (n : ℕ) (P : Measure (Fin n)) [IsProbabilityMeasure P] (X : ℕ → Fin n → ℝ) (f p : ℕ → ℝ)
    (k : ℕ) (s : ℝ) (r : ℝ → ℝ), IsDemand X → iIndepFun X P → IsIntegerValued X →
    (∀ k, 1 ≤ k → f (k + 1) < f k) → (∀ k, 1 ≤ k → 0 < f k) → IsPolicy p → 1 ≤ k →
    (∀ t, 0 ≤ t → HasDerivWithinAt (expectedRevenue P X f p k) (r t) (Ici t) t) → 0 ≤ s →
      HasDerivWithinAt (expectedRevenue P X f p (k + 1))
        (f (k + 1) * P.real {ω | s - p k < X (k + 1) ω} +
          ∑ i ∈ Finset.range (⌊s - p k⌋₊ + 1), r (s - i) * P.real {ω | X (k + 1) ω = i})
        (Ici s) s

/-- Below $p_k$ class $k + 1$ gets no seat, so $ER_{k+1} = ER_k$ there. With demands of one seat,
fares $6, 3, \dots$ and $p_1 = 1$, the right derivative of $ER_2$ at $0$ is $6$, and (28) gives $3$.
No demand is ever $0$, so it does not matter whether a sum up to a negative index is read as empty
or as its term $i = 0$. -/
theorem not_rightDerivFormulaEverywhere : ¬RightDerivFormulaEverywhere := fun h ↦ by
  have hp : IsPolicy fun _ ↦ 1 := fun _ _ ↦ zero_le_one
  have hr (t : ℝ) (_ : 0 ≤ t) :=
    hasDerivWithinAt_expectedRevenue_one_Ici (P := .dirac 0) (f := (6 / ·)) (p := fun _ ↦ 1)
      isDemand_one t
  have hfalse := h 1 (.dirac 0) _ _ _ 1 0 _ isDemand_one iIndepFun_one isIntegerValued_one
    (fun k hk ↦ by gcongr; lia) (fun k hk ↦ by positivity) hp le_rfl hr le_rfl
  have htrue := hasDerivWithinAt_expectedRevenue_succ isDemand_one iIndepFun_one hp le_rfl fun _ ↦
    hasDerivWithinAt_book_Ici zero_le_one zero_le_one hr le_rfl
  have := (uniqueDiffWithinAt_Ici 0).eq_deriv _ htrue hfalse
  norm_num [Nat.floor_of_nonpos] at this

end SeatAllocation
