/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Normed.Lp.lpSpace

/-!
# Denardo's dynamic programs: definitions

`Ω` is the set of states, and `D x` the set of decisions at `x`. A policy is any `δ : ∀ x, D x`.
Values are bounded functions, `ℓ^∞(Ω, ℝ)`, whose `dist` is the paper's uniform metric $ρ$. The
return `h x d w` is what decision `d` earns at state `x` if the future is worth `w`.

The operators are given as maps into `ℓ^∞(Ω, ℝ)`, together with a predicate that fixes their values.
This is the paper's assumption that they preserve boundedness. Every supremum is an `IsLUB`, so none
has a default value.

## References

* E. V. Denardo, *Contraction mappings in the theory underlying dynamic programming*,
  SIAM Review 9 (1967), 165–177
-/

@[expose] public section

open scoped ENNReal lp

namespace Denardo

variable {Ω : Type*} {D : Ω → Type*}

/-- `H δ` is the operator of the policy `δ`: $(H_δ w)(x) = h(x, δ_x, w)$. -/
def IsPolicyOperator (h : ∀ x, D x → ℓ^∞(Ω, ℝ) → ℝ) (H : (∀ x, D x) → ℓ^∞(Ω, ℝ) → ℓ^∞(Ω, ℝ)) :
    Prop :=
  ∀ δ w x, H δ w x = h x (δ x) w

/-- `A` is the maximization operator: $(Aw)(x) = \sup_d h(x, d, w)$. This forces every decision set
to be nonempty. -/
def IsMaxOperator (h : ∀ x, D x → ℓ^∞(Ω, ℝ) → ℝ) (A : ℓ^∞(Ω, ℝ) → ℓ^∞(Ω, ℝ)) : Prop :=
  ∀ w x, IsLUB (Set.range fun d ↦ h x d w) (A w x)

/-- The contraction assumption, with modulus `c`. -/
structure IsContraction (h : ∀ x, D x → ℓ^∞(Ω, ℝ) → ℝ) (c : ℝ) : Prop where
  /-- The modulus is nonnegative. -/
  nonneg : 0 ≤ c
  /-- The modulus is less than one. -/
  lt_one : c < 1
  /-- Each return is `c`-Lipschitz in the value of the future. -/
  abs_sub_le : ∀ x d u w, |h x d u - h x d w| ≤ c * dist u w

/-- The monotonicity assumption: every policy's operator preserves the pointwise order. -/
def IsMonotone (H : (∀ x, D x) → ℓ^∞(Ω, ℝ) → ℓ^∞(Ω, ℝ)) : Prop :=
  ∀ δ (u w : ℓ^∞(Ω, ℝ)), (∀ x, u x ≤ w x) → ∀ x, H δ u x ≤ H δ w x

/-- `v δ` is the return function of the policy `δ`: $H_δ v_δ = v_δ$. -/
def IsPolicyReturn (H : (∀ x, D x) → ℓ^∞(Ω, ℝ) → ℓ^∞(Ω, ℝ)) (v : (∀ x, D x) → ℓ^∞(Ω, ℝ)) : Prop :=
  ∀ δ, H δ (v δ) = v δ

/-- `f` is the optimal return function: $f(x) = \sup_δ v_δ(x)$. -/
def IsOptimalReturn (v : (∀ x, D x) → ℓ^∞(Ω, ℝ)) (f : Ω → ℝ) : Prop :=
  ∀ x, IsLUB (Set.range fun δ ↦ v δ x) (f x)

/-- The $N$-stage contraction assumption, with modulus `c`. The same `N` and `c` serve every
policy. -/
structure IsNStageContraction (H : (∀ x, D x) → ℓ^∞(Ω, ℝ) → ℓ^∞(Ω, ℝ)) (N : ℕ) (c : ℝ) : Prop where
  /-- The modulus is nonnegative. -/
  nonneg : 0 ≤ c
  /-- The modulus is less than one. -/
  lt_one : c < 1
  /-- One stage of a policy increases no distance. -/
  dist_le : ∀ δ u w, dist (H δ u) (H δ w) ≤ dist u w
  /-- `N` stages of a policy shrink each distance by the factor `c`. -/
  dist_iterate_le : ∀ δ u w, dist ((H δ)^[N] u) ((H δ)^[N] w) ≤ c * dist u w

/-- `E` gives the best return from following one policy for `N` stages:
$(Ew)(x) = \sup_δ (H_δ^N w)(x)$. It differs from $A^N$, which may change policy at each stage. -/
def IsNStageOperator (H : (∀ x, D x) → ℓ^∞(Ω, ℝ) → ℓ^∞(Ω, ℝ)) (N : ℕ) (E : ℓ^∞(Ω, ℝ) → ℓ^∞(Ω, ℝ)) :
    Prop :=
  ∀ w x, IsLUB (Set.range fun δ ↦ (H δ)^[N] w x) (E w x)

end Denardo
