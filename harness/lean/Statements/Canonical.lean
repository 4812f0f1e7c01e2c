import Lean
import Protocol

/-! Writes out a statement so that only its meaning shows: no binder names, no positions and no
proofs. Each distinct subterm is one line, which refers to earlier lines by number. -/

open Lean Meta

namespace Statements

structure Context where
  inProject : Name → Bool
  levels : List Name := []
  /-- The bound variables in scope, outermost first. -/
  bound : Array Expr := #[]

structure State where
  lines : Array String := #[]
  numbers : Std.HashMap String Nat := {}
  seen : Std.HashMap (Expr × Nat × List Name) Nat := {}
  /-- The project's definitions that were mentioned by name. -/
  mentions : NameSet := {}

abbrev M := ReaderT Context <| StateRefT State MetaM

def line (text : String) : M Nat := do
  if let some number := (← get).numbers[text]? then return number
  modifyGet fun s => (s.lines.size,
    { s with lines := s.lines.push text, numbers := s.numbers.insert text s.lines.size })

def level (u : Level) : M String := do
  let names := (← read).levels
  return toString <| u.instantiateParams names <|
    (List.range names.length).map fun i => .param (.num `u i)

def mention (name : Name) : M Unit := do
  if (← read).inProject name then modify fun s => { s with mentions := s.mentions.insert name }

/-- Lean names its helpers, such as `match_1`, by where they were first needed. So they are
written out in place. -/
def isHelper (constant : ConstantInfo) : M Bool := do
  let .defnInfo { safety := .safe, name, .. } := constant | return false
  unless (← read).inProject name do return false
  return (← isProjectionFn name) || (← findDeclarationRangesCore? name).isNone

partial def term (e : Expr) : M Nat := withIncRecDepth do
  let key := (e, (← read).bound.size, (← read).levels)
  if let some number := (← get).seen[key]? then return number
  let number ← if ← isProof e then line "proof" else shape e
  modify fun s => { s with seen := s.seen.insert key number }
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
    mention <| match info with
      | .ctorInfo info => info.induct
      | .recInfo info => info.all.headD name
      | _ => name
    line s!"const {name.typed} {← levels.mapM level}"
  shape : Expr → M Nat
    | .app f a => do line s!"app {← term f} {← term a}"
    | .lam _ type body _ => binder "fun" type body
    | .forallE _ type body _ => binder "forall" type body
    | .letE _ _ value body _ => term (body.instantiate1 value)
    | .mdata _ e => term e
    | .proj name i e => do mention name; line s!"proj {name.typed} {i} {← term e}"
    | .const name levels => constant name levels
    | .sort u => do line s!"sort {← level u}"
    | .lit (.natVal n) => line s!"nat {n}"
    | .lit (.strVal s) => line s!"string {s.quote}"
    | e => do line s!"var {(← read).bound.size - (← read).bound.idxOf e}"

/-- The text of a constant's meaning, and the project's definitions that it mentions. A theorem
means its type; a definition also its value, and an inductive type its constructors. -/
def canonical (inProject : Name → Bool) (info : ConstantInfo) : MetaM (String × Array Name) := do
  let write : M Unit := do
    discard <| line s!"type {← term info.type}"
    if let .inductInfo type := info then
      discard <| line s!"parameters {type.numParams}"
      for name in type.ctors do
        discard <| line s!"constructor {name.typed} {← term (← getConstInfo name).type}"
    else if let some value := info.value? (allowOpaque := true) then
      unless ← isProp info.type do discard <| line s!"value {← term value}"
  let (_, state) ← (write.run { inProject, levels := info.levelParams }).run {}
  return ("\n".intercalate state.lines.toList, state.mentions.toArray.filter (· != info.name))

end Statements
