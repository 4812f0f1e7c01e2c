import Terms.Basic

/-! # Steps that bring a term into the evaluator's language, keeping its meaning -/

open Lean Meta

namespace Terms

def projections (structName : Name) (value : Expr) : MetaM (Array Expr) := do
  (getStructureFields (← getEnv) structName).mapM (mkProjection value ·)

/-- Turns a case split on a structure into projections. -/
def splitStructure? (name : Name) (args : Array Expr) : MetaM (Option Expr) := do
  let env ← getEnv
  unless isCasesOnRecursor env name && isStructure env name.getPrefix do return none
  let major := (← getConstInfoInduct name.getPrefix).numParams + 1
  let fields ← projections name.getPrefix args[major]!
  return args[major + 1]!.beta (fields ++ args.extract (major + 2))

/-- Whether a constant of this type builds a type, as opposed to a value or a proposition. -/
def buildsType (type : Expr) : Bool := type.getForallBody.isSort && !type.getForallBody.isProp

/-- Expands a `match` or an abbreviation of a type in place. -/
def inline? (name : Name) (levels : List Level) (args : Array Expr) : MetaM (Option Expr) := do
  if let some e ← splitStructure? name args then return e
  let info@(.defnInfo _) ← getConstInfo name | return none
  let env ← getEnv
  if isMatcherCore env name || isSparseCasesOn env name ||
      (buildsType info.type && (← isReducible name) && !env.isProjectionFn name) then
    return (← instantiateValueLevelParams info levels).beta args
  return none

/-- The right side of a definition at these parameters: a recursive one's from its equation. -/
def rightSide (info : DefinitionVal) (params : Array Expr) : MetaM Expr := do
  let some equation ← getUnfoldEqnFor? info.name | return info.value.beta params
  let type ← inferType (.const equation (info.levelParams.map .param))
  let count := type.getNumHeadForalls
  let some (_, _, right) := (← instantiateForall type (params.extract 0 count)).eq?
    | throwError "unexpected equation {equation}"
  return right.beta (params.extract count)

/-- Runs `k` on the fields of a constructor at these parameters. -/
def withFields (ctor : Name) (params : Array Expr) (k : Array Expr → MetaM α) : MetaM α := do
  let type ← instantiateForall (← getConstInfo ctor).type params
  forallTelescope type fun fields _ => k fields

/-- The claim that these fields have values, and that `last` then holds. -/
def existence (fields : Array Expr) (last : Expr) : MetaM Expr :=
  fields.foldrM (init := last) fun field rest => do
    let type ← inferType field
    if (← isProof field) && !rest.containsFVar field.fvarId! then
      return if rest.isConstOf ``True then type else mkAnd type rest
    return mkApp2 (.const ``Exists [← getLevel type]) type (← mkLambdaFVars #[field] rest)

/-- A structure of proofs, as the conjunction of its fields. -/
def conjunction (info : InductiveVal) (params : Array Expr) : MetaM Expr :=
  withFields info.ctors.head! params (existence · (mkConst ``True))

/-- The fields of a constructor, as a function of them. Only its binders matter. -/
def fieldBinders (ctor : Name) (params : Array Expr) : MetaM Expr :=
  withFields ctor params (mkLambdaFVars · (mkConst ``True))

end Terms
