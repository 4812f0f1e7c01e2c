import Terms.Inductives
import Terms.Instances

/-!
# From `Expr` to JSON

The project's definitions are always exported. A library definition with no meaning of its own is
exported when all that it reaches has one.
-/

open Lean Meta

namespace Terms

/-- The arguments that are kept, and how many of them are implicit at the front. -/
def keptArguments (type : Expr) (args : Array Expr) : MetaM (Array Expr × Nat) :=
  forallBoundedTelescope type args.size fun params _ => do
    let kept ← (params.zip args).filterM fun (param, _) => return !(← isErased (← inferType param))
    let explicit ← kept.mapM fun (param, _) => return (← param.fvarId!.getBinderInfo).isExplicit
    return (kept.map (·.2), (explicit.takeWhile not).size)

def strangeInstance? (args : Array Expr) : M (Option Expr) :=
  args.findM? fun arg => return (← isClass? (← inferType arg)).isSome && !(← isStandard arg)

/-- A constructor, projection or case split of an open type, as one of the exporter's own constants:
its name, the arguments that it starts with, and how many of Lean's are then skipped. -/
def ownOperation? (name : Name) : M (Option (String × Array Json × Nat)) := do
  let env ← getEnv
  if let some (.ctorInfo info) := env.find? name then
    if ← isRecord info.induct then return some ("record.mk", #[], info.numParams)
    unless (← isOpen info.induct) && (← getConstInfoInduct info.induct).numIndices == 0 do return none
    return some ("#construct", #[text (← writtenConstructor info), numeral info.cidx], info.numParams)
  if let some info := env.getProjectionFnInfo? name then
    if ← isOpen info.ctorName.getPrefix then return some ("record.get", #[numeral info.i], info.numParams)
  if isCasesOnRecursor env name && (← isOpen name.getPrefix) then
    let info ← getConstInfoInduct name.getPrefix
    if info.numIndices == 0 && !info.type.getForallBody.isProp then
      return some ("#cases", #[], info.numParams + 1)
  return none

mutual

partial def term (e : Expr) : M Json := withIncRecDepth do
  let size ← modifyGet fun s => (s.size, { s with size := s.size + 1 })
  if size > maxSize then throwError "the term has more than {maxSize} nodes"
  let e := e.consumeMData.headBeta
  if ← isErased (← inferType e) then return .null
  if e.getAppFn.isConstOf ``sorryAx then return ← gap "a sorry or an error in the statement"
  match e with
  | .fvar id => return toJson ((← read).levels.get! id)
  | .lit (.natVal n) => return numeral n
  | .lit (.strVal s) => return text s
  | .sort level => return .str (if level.isZero then "#prop" else "#type")
  | .mdata _ inner => term inner
  | .letE _ _ value body _ => term (body.instantiate1 value)
  | .proj name index value => term (← projections name value)[index]!
  | .lam name type body info => bound "l" name type body info
  | .forallE name type body info => quantified (← isErased e) name type body info
  | .const .. | .app .. => applied e
  | _ => gap "an unfinished term"

partial def bound (tag : String) (name : Name) (type body : Expr) (info : BinderInfo) : M Json := do
  let domain ← term type
  withLocalDecl name info type fun x =>
    binder tag name domain <$> (if tag == "imp" then id else withLevel x) (term (body.instantiate1 x))

partial def quantified (isClaim : Bool) (name : Name) (type body : Expr) (info : BinderInfo) :
    M Json := do
  let tag ← if !isClaim then pure "p" else if ← isErased type then pure "imp" else pure "all"
  bound tag name type body info

partial def applied (e : Expr) : M Json := e.withApp fun f args => do
  let .const name levels := f | return application (← term f) (← args.mapM term)
  let arity := (← getConstInfo name).type.getNumHeadForalls
  if args.size < arity then
    return ← term (← forallBoundedTelescope (← inferType e) (arity - args.size) fun xs _ =>
      mkLambdaFVars xs (mkAppN e xs))
  let env ← getEnv
  let known := (← read).known.contains name && isLibrary env name
  unless known do
    if let some e ← inline? name levels args then return ← term e
    if let some e := decisionAsIf? name levels args then return ← term e
    if let some e ← recursorAsCases? name levels args then return ← term e
  let strange ← strangeInstance? (args.extract 0 arity)
  -- The evaluator has no operations on an open type, so there the instance is unfolded too.
  if strange.isSome || !known || (env.isProjectionFn name && (← hasOpenType args)) then
    if let some e ← unfoldProjInst? e then
      if strange.isSome || !isLibrary env name then return ← term e
      if let some unfolded ← orOnError (some <$> deeper (term e)) (pure none) then return unfolded
      unless known do return ← gap name.toString
  if let some inst := strange then
    return ← gap s!"{name} under the instance {inst.getAppFn.constName?.getD `given}"
  return application (← call known name (args.extract 0 arity)) (← (args.extract arity).mapM term)

partial def call (known : Bool) (name : Name) (args : Array Expr) : M Json := do
  if let some (operation, first, skipped) ← ownOperation? name then
    return ownConstant operation (first ++ (← (args.extract skipped).mapM term))
  unless ← pure known <||> define name do return ← gap name.toString
  let (kept, hidden) ← keptArguments (← getConstInfo name).type args
  let ignored := (((← read).known.find? name).filter fun _ => known).getD #[]
  let args ← kept.mapIdxM fun i arg => if ignored.contains i then pure .null else term arg
  return constant name args hidden

partial def deeper (k : M Json) : M Json := do
  if (← read).unfolding ≥ maxUnfolding then throwError "too deep"
  withReader (fun c => { c with unfolding := c.unfolding + 1 }) k

/-- Exports a definition, once, and says whether that worked. -/
partial def define (name : Name) : M Bool := do
  if let some usable := (← get).usable.find? name then return usable
  let before := (← get).definitions
  modify fun s => { s with usable := s.usable.insert name true }
  let library := isLibrary (← getEnv) name
  let run := withLCtx {} {} <| withReader ({ · with levels := {}, depth := 0 }) <|
    (if library then deeper else id) (definition library (← getConstInfo name))
  let some value ← orOnError (some <$> run) (pure none) | forget name before; return false
  modify fun s => { s with definitions := s.definitions.insert name value }
  return true

/-- Gives up on a definition, and drops those that were exported only for its sake. -/
partial def forget (name : Name) (before : NameMap Json) : M Unit :=
  modify fun s =>
    let usable := s.definitions.foldl (init := s.usable) fun usable other _ =>
      if before.contains other then usable else usable.erase other
    { s with definitions := before, usable := usable.insert name false }

partial def definition (library : Bool) (info : ConstantInfo) : M Json :=
  forallBoundedTelescope info.type info.type.getNumHeadForalls fun params result => do
    -- The library's type synonyms carry other instances than the types that they stand for.
    if library && buildsType info.type && !(← isOpen info.name) then throwError "a library type"
    if (← getEnv).isProjectionFn info.name then throwError "a field of a class or a closed type"
    if info.isUnsafe || info.isPartial then throwError "not a total definition"
    let kept ← params.filterM fun param => return !(← isErased (← inferType param))
    let value ← abstract kept.toList (definitionBody info params result)
    return Json.mkObj [("arity", toJson kept.size), ("value", value)]

partial def definitionBody (info : ConstantInfo) (params : Array Expr) (result : Expr) : M Json := do
  match info with
  | .defnInfo info => term (← rightSide info params)
  | .inductInfo info =>
    if result.isProp && isStructure (← getEnv) info.name && !info.isRec then
      term (← conjunction info params)
    else if !(← isOpen info.name) then throwError "a class or a closed type"
    else if result.isProp then term (← someConstructorApplies info params)
    else if ← isRecord info.name then
      return ownConstant "record" #[← term (← fieldBinders info.ctors.head! params)]
    else inductiveType info params
  | _ => throwError "no definition"

partial def inductiveType (info : InductiveVal) (params : Array Expr) : M Json := do
  unless info.numIndices == 0 && params.size == info.numParams do throwError "an indexed family"
  let (kept, _) ← keptArguments info.type params
  let constructors ← info.ctors.toArray.flatMapM fun name => do
    let ctor ← getConstInfoCtor name
    let isRecursive := (← isRecursiveConstructor info ctor).toNat
    return #[text (← writtenConstructor ctor), numeral isRecursive, ← term (← fieldBinders name params)]
  let head := #[text (privateToUserName info.name).toString, numeral kept.size]
  return ownConstant "#inductive" (head ++ (← kept.mapM term) ++ constructors)

partial def abstract (params : List Expr) (body : M Json) : M Json := do
  let param :: rest := params | body
  let type ← term (← inferType param)
  binder "l" (← param.fvarId!.getUserName) type <$> withLevel param (abstract rest body)

end

end Terms
