import Terms.Unfold

/-!
# Inductive types and predicates

Data is built by constructors and taken apart by case splits. A predicate becomes a recursive
definition, with an alternative for each of its constructors.
-/

open Lean Meta

namespace Terms

/-- Whether the evaluator may work with this inductive type through its constructors.

Mathlib's own are left closed: their values, such as filters, have forms of their own there. -/
def isOpen (name : Name) : M Bool := do
  let env ← getEnv
  unless env.find? name matches some (.inductInfo _) do return false
  if isClass env name then return false
  unless isLibrary env name do return true
  if (← read).known.contains name then return false
  return [some `Init, some `Std, some `Batteries].contains (rootOf? env name)

/-- Whether the values of this type are plain rows of fields. -/
def isRecord (name : Name) : M Bool := do
  unless (← isOpen name) && isStructure (← getEnv) name do return false
  return !(← getConstInfoInduct name).isRec

/-- Whether one of these arguments is an open type or monad, on which the evaluator has no operations. -/
def hasOpenType (args : Array Expr) : M Bool :=
  args.anyM fun arg => do
    unless (← isTypeFormer arg) && !(← isProp arg) do return false
    (← whnfR arg).getAppFn.constName?.elim (pure false) isOpen

/-- The type of a constructor's fields, and of what it builds, at the parameters of a type. -/
def constructorType (ctor : Name) (levels : List Level) (params : Array Expr) : MetaM Expr := do
  instantiateForall ((← getConstInfo ctor).instantiateTypeLevelParams levels) params

/-- A recursor that makes no recursive call, as a case split. Lean compiles `match` to these. -/
def recursorAsCases? (name : Name) (levels : List Level) (args : Array Expr) :
    MetaM (Option Expr) := do
  let .recInfo info ← getConstInfo name | return none
  let some own := info.all.idxOf? name.getPrefix | return none
  unless info.numIndices == 0 && name == mkRecName name.getPrefix do return none
  let type ← getConstInfoInduct name.getPrefix
  let typeLevels := levels.drop (levels.length - type.levelParams.length)
  let (params, shared) := (args.extract 0 info.numParams, args.extract 0 info.getFirstIndexIdx)
  let alternatives ← info.rules.toArray.mapM fun rule => do
    forallBoundedTelescope (← constructorType rule.ctor typeLevels params) rule.nfields fun fields _ => do
      let right := rule.rhs.instantiateLevelParams info.levelParams levels
      mkLambdaFVars fields (← Core.betaReduce (mkAppN right (shared ++ fields)))
  let recursiveCall ← Core.betaReduce (mkAppN (.const name levels) shared)
  if alternatives.any (recursiveCall.occurs ·) then return none
  let split := params ++ #[args[info.numParams + own]!, args[info.getMajorIdx]!] ++ alternatives
  return mkAppN (.const (mkCasesOnName type.name) levels) (split ++ args.extract (info.getMajorIdx + 1))

/-- A case split on a decision, as an `if`. The decision itself is an instance, and is left out. -/
def decisionAsIf? (name : Name) (levels : List Level) (args : Array Expr) : Option Expr := do
  guard (name == ``Decidable.casesOn && args.size ≥ 5)
  let split := #[args[1]!.beta #[args[2]!], args[0]!, args[2]!, args[4]!, args[3]!]
  return mkAppN (.const ``dite levels) (split ++ args.extract 5)

/-- What is known while the arguments of a predicate are matched against one of its constructors. -/
structure Matching where
  /-- The constructor's fields that have no value yet, its premises included. -/
  pending : Array Expr
  fields : Array Expr := #[]
  /-- The value that was found for each of `fields`. -/
  values : Array Expr := #[]
  equations : Array Expr := #[]

/-- The claim that remains: the other fields exist, and meet the equations and the premises. -/
def Matching.remainder (matching : Matching) : MetaM Expr := do
  let claim ← existence matching.pending (matching.equations.foldr mkAnd (mkConst ``True))
  return claim.replaceFVars matching.fields matching.values

/-- The claim that each value has the shape of its pattern, with the rest of a constructor's claim. -/
partial def Matching.run (matching : Matching) : List (Expr × Expr) → MetaM Expr
  | [] => matching.remainder
  | (value, pattern) :: rest => do
    if ← isProof pattern then return ← matching.run rest
    if matching.pending.contains pattern then
      return ← Matching.run { matching with
        pending := matching.pending.erase pattern
        fields := matching.fields.push pattern, values := matching.values.push value } rest
    let binds := matching.pending.any (pattern.containsFVar ·.fvarId!)
    let some (ctor, args) ← if binds then constructorApp'? pattern else pure none
      | Matching.run { matching with equations := matching.equations.push (← mkEq value pattern) } rest
    let info ← getConstInfoInduct ctor.induct
    unless info.numIndices == 0 do throwError "a pattern in an indexed family"
    let type ← whnf (← inferType value)
    let (levels, params) := (type.getAppFn.constLevels!, type.getAppArgs)
    let alternatives ← info.ctors.toArray.mapM fun other => do
      forallTelescope (← constructorType other levels params) fun parts _ => do
        let pairs := (parts.zip (args.extract ctor.numParams)).toList
        mkLambdaFVars parts (← if other == ctor.name then matching.run (pairs ++ rest) else pure (mkConst ``False))
    let motive := Expr.lam `_ type (.sort .zero) .default
    let split := Expr.const (mkCasesOnName info.name) (Level.succ .zero :: levels)
    return mkAppN split (params ++ #[motive, value] ++ alternatives)

/-- The claim that one of a predicate's constructors applies to these arguments.

Wherever an evaluation of this ends, all its fixed points agree, and so the least one does too. -/
def someConstructorApplies (info : InductiveVal) (args : Array Expr) : MetaM Expr := do
  let (params, indices) := (args.extract 0 info.numParams, args.extract info.numParams)
  for index in indices do
    if (← inferType index).hasAnyFVar (indices.contains <| .fvar ·) then
      throwError "a predicate whose indices depend on each other"
  let alternatives ← info.ctors.mapM fun ctor => do
    forallTelescope (← instantiateForall (← getConstInfo ctor).type params) fun fields result =>
      Matching.run { pending := fields } (indices.zip (result.getAppArgs.extract info.numParams)).toList
  return alternatives.foldr mkOr (mkConst ``False)

/-- How to write a constructor before its fields, all of them given. -/
def writtenConstructor (info : ConstructorVal) : MetaM String :=
  forallTelescope info.type fun args _ => do
    let name := (privateToUserName info.name).toString
    let areExplicit ← (args.extract info.numParams).allM fun field =>
      return (← field.fvarId!.getBinderInfo).isExplicit
    return if areExplicit then name else "@" ++ name ++ String.join (List.replicate info.numParams " _")

/-- Whether a constructor has a field of its own type, or of one that is declared with it. -/
def isRecursiveConstructor (type : InductiveVal) (info : ConstructorVal) : MetaM Bool :=
  forallTelescope info.type fun args _ => args.anyM fun field =>
    return (← inferType field).getUsedConstants.any type.all.contains

end Terms
