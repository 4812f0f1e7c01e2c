/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Missions.Denardo.Defs

/-!
# Finitely many states

On a finite state space every function is bounded, so the policy operators always exist, and the
maximization operator exists as soon as its suprema do.
-/

@[expose] public section

open scoped ENNReal lp

namespace Denardo

variable {Ω : Type*} [Finite Ω] {D : Ω → Type*}

/-- A function on a finite state space, as a bounded function. -/
def ofFun (f : Ω → ℝ) : ℓ^∞(Ω, ℝ) :=
  ⟨f, Memℓp.all (p := ∞) f⟩

@[simp]
theorem coe_ofFun (f : Ω → ℝ) : ⇑(ofFun f) = f :=
  rfl

variable (h : ∀ x, D x → ℓ^∞(Ω, ℝ) → ℝ)

/-- The operator of the policy `δ`, on a finite state space. -/
def policyOperator (δ : ∀ x, D x) (w : ℓ^∞(Ω, ℝ)) : ℓ^∞(Ω, ℝ) :=
  ofFun fun x ↦ h x (δ x) w

/-- The maximization operator, on a finite state space. -/
noncomputable def maxOperator (w : ℓ^∞(Ω, ℝ)) : ℓ^∞(Ω, ℝ) :=
  ofFun fun x ↦ ⨆ d, h x d w

@[simp]
theorem policyOperator_apply (δ : ∀ x, D x) (w : ℓ^∞(Ω, ℝ)) (x : Ω) :
    policyOperator h δ w x = h x (δ x) w :=
  rfl

@[simp]
theorem maxOperator_apply (w : ℓ^∞(Ω, ℝ)) (x : Ω) : maxOperator h w x = ⨆ d, h x d w :=
  rfl

theorem isPolicyOperator_policyOperator : IsPolicyOperator h (policyOperator h) :=
  policyOperator_apply h

theorem isMaxOperator_maxOperator [∀ x, Nonempty (D x)]
    (hbdd : ∀ w x, BddAbove (Set.range fun d ↦ h x d w)) : IsMaxOperator h (maxOperator h) :=
  fun w x ↦ isLUB_ciSup (hbdd w x)

theorem isMaxOperator_maxOperator_of_finite [∀ x, Nonempty (D x)] [∀ x, Finite (D x)] :
    IsMaxOperator h (maxOperator h) :=
  isMaxOperator_maxOperator h fun _ _ ↦ (Set.finite_range _).bddAbove

end Denardo
