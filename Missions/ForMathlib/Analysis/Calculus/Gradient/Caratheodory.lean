/-
Copyright (c) 2027 The Missions contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The Missions contributors
-/
module

public import Mathlib.Analysis.Calculus.Gradient.Basic

/-!
# Carathéodory's criterion for gradients

If $f(y) - f(x) = \langle g(y), y - x \rangle$ near $x$ and $g$ is continuous at $x$, then $g(x)$ is
the gradient of $f$ at $x$.
-/

public section

open Asymptotics Topology
open scoped InnerProductSpace

variable {𝕜 E : Type*} [RCLike 𝕜] [NormedAddCommGroup E] [InnerProductSpace 𝕜 E] [CompleteSpace E]
  {f : E → 𝕜} {g : E → E} {x : E}

/-- **Carathéodory's criterion**: a slope that is continuous at `x` gives the gradient at `x`. -/
theorem ContinuousAt.hasGradientAt_of_sub_eq_inner (hg : ContinuousAt g x)
    (h : ∀ᶠ y in 𝓝 x, f y - f x = ⟪g y, y - x⟫_𝕜) : HasGradientAt f (g x) x := by
  rw [hasGradientAt_iff_isLittleO, isLittleO_iff]
  intro c hc
  filter_upwards [h, Metric.tendsto_nhds.1 hg c hc] with y hy hgy
  grw [hy, ← inner_sub_left, norm_inner_le_norm, ← dist_eq_norm (g y), hgy]
