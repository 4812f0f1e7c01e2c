import Lean
import Protocol

/-! Prints declarations for people to read. -/

open Lean Meta
open PrettyPrinter hiding ppExpr

namespace Statements

def signature (name : Name) : MetaM Format := do
  let info ← getConstInfo name
  let (stx, _) ← delabCore (.const name (info.levelParams.map .param))
    (delab := Delaborator.delabConstWithSignature (universes := false))
  ppTerm ⟨stx⟩

/-- Each part is laid out by itself, so that one long line does not break the others. -/
def indented (parts : List Format) : String :=
  String.join <| parts.map fun part =>
    "\n  " ++ (Format.group part).pretty 96 (indent := 2) (column := 2)

/-- The equations of a recursive definition, or the value of a plain one. -/
def body (info : ConstantInfo) (value : Expr) : MetaM String := do
  if ← isRecursiveDefinition info.name then
    if let some equations ← getEqnsFor? info.name then
      return " where" ++ indented (← equations.toList.mapM fun equation => do
        forallTelescope (← getConstInfo equation).type fun xs e => do
          ppExpr (← mkForallFVars (← xs.filterM isProof) e))
  lambdaBoundedTelescope value (named info.type) fun _ e => return " :=" ++ indented [← ppExpr e]
where
  /-- The number of binders that the signature shows before its colon. -/
  named : Expr → Nat
    | .forallE name _ rest kind =>
      if name.hasMacroScopes && kind.isExplicit && !rest.hasLooseBVar 0 then 0 else named rest + 1
    | _ => 0

def constructors (type : InductiveVal) : MetaM String := do
  unless isStructure (← getEnv) type.name do
    return " where" ++ indented (← type.ctors.mapM fun name => return "| " ++ (← signature name))
  forallTelescope (← getConstInfo type.ctors.head!).type fun xs _ => do
    return " where" ++ indented (← (xs.toList.drop type.numParams).mapM fun field =>
      return f!"{← field.fvarId!.getUserName} :" ++
        .nest 2 (.line ++ (← ppExpr (← inferType field))))

/-- A declaration as it reads inside its own namespace, with the usual notations open. -/
def print (info : ConstantInfo) : MetaM String := do
  let space := info.name.typed.getPrefix
  for scope in [space, space.getRoot, `ENNReal, `NNReal, `InnerProductSpace, `Topology, `Gradient] do
    activateScoped scope
  let opened := [`MeasureTheory, `ProbabilityTheory].map (OpenDecl.simple · [])
  withTheReader Core.Context ({ · with currNamespace := space, openDecls := opened }) do
    let rest ← match info with
      | .defnInfo { value, .. } => if ← isProp info.type then pure "" else body info value
      | .inductInfo type => constructors type
      | _ => pure ""
    return (← signature info.name).pretty 96 ++ rest

end Statements
