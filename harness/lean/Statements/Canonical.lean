import Protocol

/-! Writes out a statement so that only its meaning shows: no binder names, no positions and no
proofs. Each distinct subterm is one line, which refers to earlier lines by number. -/

open Lean Meta

namespace Statements

structure Context where
  inProject : Name → Bool
  /-- Write only the terms, just as they are: with the positions inside `sorry` and `panic!`, and
  with nothing of what kind of constant it is, which namesake is meant, or what code runs. -/
  bare : Bool
  mostSubterms : Nat
  levels : List Name := []
  /-- The bound variables in scope, outermost first. -/
  bound : Array Expr := #[]

structure State where
  lines : Array String := #[]
  numbers : Std.HashMap String Nat := {}
  seen : Std.HashMap (Expr × Nat × List Name) Nat := {}
  /-- The project's definitions that were mentioned by name, in order, and the place of each. -/
  mentions : Array Name := #[]
  places : NameMap Nat := {}
  /-- Whether a sorry was met that stands for data, and not for a proof. -/
  hasGap : Bool := false

abbrev M := ReaderT Context <| StateRefT State MetaM

def line (text : String) : M Nat := do
  if let some number := (← get).numbers[text]? then return number
  modifyGet fun s => (s.lines.size,
    { s with lines := s.lines.push text, numbers := s.numbers.insert text s.lines.size })

def level (u : Level) : M String := do
  let names := (← read).levels
  return toString <| u.instantiateParams names <|
    (List.range names.length).map fun i => .param (.num `u i)

/-- How to write `name`, which belongs to the declaration `owner`. One of the project's is written
with its place among the mentions, since private namesakes are typed alike. -/
def mention (name : Name) (owner := name) : M String := do
  unless (← read).inProject owner do return toString name.typed
  unless (← get).places.contains owner do
    modify fun s =>
      { s with places := s.places.insert owner s.mentions.size, mentions := s.mentions.push owner }
  if (← read).bare then return toString name.typed
  return s!"{name.typed}@{((← get).places.find? owner).getD 0}"

/-- Lean names its helpers, such as `match_1`, by where they were first needed. So they are
written out in place. -/
def isHelper (constant : ConstantInfo) : M Bool := do
  let .defnInfo { safety := .safe, name, .. } := constant | return false
  unless (← read).inProject name do return false
  return (← isProjectionFn name) || (← findDeclarationRangesCore? name).isNone

/-- An equal term without what only tells the user where or why: the label of a `sorry`, the place
and message of a `panic!`, or the default of an argument. -/
def withoutRemarks (e : Expr) : M Expr := do
  if (← read).bare then return e
  if e.isAppOfArity ``sorryAx 2 || (e.isAppOfArity ``sorryAx 3 && (isLabeledSorry? e).isSome) then
    modify ({ · with hasGap := true })
    let type ← inferType e
    return .app (.const ``sorryAx [(← getLevel type).normalize]) type
  if e.isAppOfArity ``panicWithPosWithDecl 7 || e.isAppOfArity ``panicWithPos 6 then
    return mkAppN (.const ``panic e.getAppFn.constLevels!) (e.getAppArgs.extract 0 2)
  return if e.isAutoParam || e.isOptParam then e.consumeTypeAnnotations else e

partial def term (e : Expr) : M Nat := withIncRecDepth do
  let key := (e, (← read).bound.size, (← read).levels)
  if let some number := (← get).seen[key]? then return number
  let number ← if ← isProof e then line "proof" else shape (← withoutRemarks e)
  modify fun s => { s with seen := s.seen.insert key number }
  if (← get).seen.size > (← read).mostSubterms then throwError "too many subterms"
  return number
where
  under (x body : Expr) : M Nat :=
    withReader (fun c => { c with bound := c.bound.push x }) (term (body.instantiate1 x))
  binder (tag : String) (type body : Expr) : M Nat := do
    line s!"{tag} {← term type} {← withLocalDeclD `x type (under · body)}"
  constant (name : Name) (levels : List Level) : M Nat := do
    let info ← getConstInfo name
    if ← isHelper info then
      return ← withReader ({ · with bound := #[] }) (term (info.instantiateValueLevelParams! levels))
    let owner := match info with
      | .ctorInfo info => info.induct
      | .recInfo info => info.all.headD name
      | _ => name
    line s!"const {← mention name owner} {← levels.mapM level}"
  shape : Expr → M Nat
    | .app f a => do line s!"app {← term f} {← term a}"
    | .lam _ type body _ => binder "fun" type body
    | .forallE _ type body _ => binder "forall" type body
    | .letE _ _ value body _ => term (body.instantiate1 value)
    | .mdata _ e => term e
    | .proj name i e => do line s!"proj {← mention name} {i} {← term e}"
    | .const name levels => constant name levels
    | .sort u => do line s!"sort {← level u}"
    | .lit (.natVal n) => line s!"nat {n}"
    | .lit (.strVal s) => line s!"string {s.quote}"
    | e => do line s!"var {(← read).bound.size - (← read).bound.idxOf e}"

/-- Code that runs in place of what the kernel sees of a definition. -/
inductive Replacement where
  | implementedBy (code : Name)
  | «partial» (code : Name)
  | extern (symbols : List String)

def replacement? (info : ConstantInfo) : MetaM (Option Replacement) := do
  let env ← getEnv
  if let some code := Compiler.getImplementedBy? env info.name then return some (.implementedBy code)
  if let some data := getExternAttrData? env info.name then
    return some <| .extern <| data.entries.filterMap fun
      | .standard _ symbol | .inline _ symbol => some symbol
      | _ => none
  -- Lean runs a constant of this name if there is one, and makes one for each recursive definition.
  let code := Compiler.mkUnsafeRecName info.name
  unless env.contains code do return none
  if info matches .opaqueInfo _ then return some (.partial code)
  return (← findDeclarationRangesCore? code).map fun _ => .implementedBy code

/-- What a constant is beyond its terms. A proof is a proof, however it was declared. -/
def nature (info : ConstantInfo) : M Unit := do
  if info.isUnsafe then discard <| line "unsafe"
  if ← isProp info.type then return
  if info matches .opaqueInfo _ then discard <| line "opaque"
  match ← replacement? info with
  | some (.implementedBy code) | some (.partial code) => discard <| line s!"runs {← mention code}"
  | some (.extern symbols) => discard <| line s!"extern {symbols.map String.quote}"
  | none => pure ()

/-- Some lines of text, and the project's definitions that they mention. -/
structure Text where
  lines : String
  mentions : Array String
  deriving ToJson

def State.text (state : State) : Text :=
  ⟨"\n".intercalate state.lines.toList, state.mentions.map toString⟩

/-- The text of a constant's type, and the state after all of its meaning. A theorem means its
type; a definition also its value, and an inductive type its constructors. -/
def canonical (context : Context) (info : ConstantInfo) : MetaM (Text × State) := do
  let write : M Text := do
    discard <| line s!"type {← term info.type}"
    let ofType := (← get).text
    modify ({ · with hasGap := false })
    if let .inductInfo type := info then
      discard <| line s!"parameters {type.numParams}"
      for name in type.ctors do
        discard <| line s!"constructor {name.typed} {← term (← getConstInfo name).type}"
    else if let some value := info.value? (allowOpaque := true) then
      unless ← isProp info.type do discard <| line s!"value {← term value}"
    unless context.bare do nature info
    return ofType
  (write.run { context with levels := info.levelParams }).run {}

end Statements
