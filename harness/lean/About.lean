import Protocol
import OwnConstants

/-!
# What the check tells of a statement, besides its verdict

Its place, the `def … : Prop`s that it uses, and slips that show in the elaborated term.
-/

open Lean Meta

namespace About

/-- A constant's module, or nothing in the file being elaborated. -/
def moduleOf (env : Environment) (name : Name) : Option String :=
  env.getModuleIdxFor? name |>.map (env.header.modules[·.toNat]!.module.spelt)

/-- The name of the type of a quotient or a difference, if it is ℕ or ℤ, and its operands. -/
def wholeOperation? (operation : Name) (e : Expr) : Option (String × Expr × Expr) := do
  guard (e.isAppOfArity operation 6)
  let type ← [(``Nat, "ℕ"), (``Int, "ℤ")].lookup (← (e.getArg! 2).constName?)
  return (type, (e.getArg! 4).consumeMData, (e.getArg! 5).consumeMData)

/-- Says what is lost by arithmetic on numerals at the head of `e`, if anything is. -/
def lossAt? (e : Expr) : Option String :=
  let quotient := do
    let (type, a, b) ← wholeOperation? ``HDiv.hDiv e
    let (a, b) := (← a.nat?, ← b.nat?)
    guard (a % b != 0)
    return s!"{a} / {b} is computed in {type}, where it is {a / b}"
  let difference := do
    let ("ℕ", a, b) ← wholeOperation? ``HSub.hSub e | none
    let (a, b) := (← a.nat?, ← b.nat?)
    guard (a < b)
    return s!"{a} - {b} is computed in ℕ, where it is 0"
  let exponent := do
    guard (e.isAppOfArity ``HPow.hPow 6)
    let (type, a, b) ← wholeOperation? ``HDiv.hDiv e.appArg!.consumeMData
    guard b.nat?.isNone
    return s!"the exponent {← a.nat?} / … is computed in {type}, so it is rounded down"
  quotient <|> difference <|> exponent

def losses (e : Expr) : MetaM (Array String) := do
  if (e.find? (lossAt? · |>.isSome)).isNone then return #[]
  let found ← IO.mkRef #[]
  e.forEach fun part => do
    if let some loss := lossAt? part then found.modify (·.push loss)
  found.get

/-- Constants whose last argument binds a variable that the reader could take for an outer one. -/
def binders : List Name := [``Exists, `ExistsUnique, `Finset.sum, `Finset.prod]

/-- The variables that a quantifier or a sum binds while a variable of that name is in scope. -/
partial def shadowed (e : Expr) (isBinder := false) :
    StateRefT (ExprSet × Array Name) MetaM Unit := do
  if (← get).1.contains e || (e.find? (·.isBinding)).isNone then return
  modify fun (seen, found) => (seen.insert e, found)
  match e with
  | .forallE name type body info | .lam name type body info =>
    if let some outer := (← getLCtx).findFromUserName? name then
      let isVariable := !name.hasMacroScopes && !info.isInstImplicit && !(← isProp outer.type)
      if isVariable && (isBinder || (e.isForall && (← isProp e))) then
        modify fun (seen, found) => (seen, found.push name)
    shadowed type
    withLocalDecl name info type fun x => shadowed (body.instantiate1 x)
  | .app f argument =>
    if ← isProof e then return
    shadowed f
    shadowed argument (f.getAppFn.constName?.any binders.contains)
  | .letE _ _ value body _ => shadowed (body.instantiate1 value)
  | .mdata _ inner | .proj _ _ inner => shadowed inner isBinder
  | _ => pure ()

def warning (kind message : String) : Json :=
  Json.mkObj [("kind", kind), ("message", message)]

def warnings (claim : Expr) (reached : Array ConstantInfo) : MetaM (List Json) := do
  let env ← getEnv
  let (_, _, twice) ← (shadowed claim).run ({}, #[])
  let mut lost ← losses claim
  for info in reached do
    if let .defnInfo { name, value, .. } := info then
      unless Terms.isLibrary env name do
        lost := lost ++ (← losses value).map (s!"in the definition of {name.typed}, {·}")
  return twice.toList.eraseDups.map (warning "shadowed"
      s!"{·} is bound twice, and the two are different variables") ++
    lost.toList.eraseDups.map (warning "whole-number-arithmetic")

/-- The names of the leading implicit variables. Lean may have bound some of them by itself. -/
def implicitVariables : Expr → List String
  | .forallE name _ body info =>
    if info.isImplicit && !name.hasMacroScopes then name.toString :: implicitVariables body
    else implicitVariables body
  | _ => []

def about (name : Name) : MetaM Json := withCurrHeartbeats do
  let env ← getEnv
  let info ← getConstInfo name
  let isTheorem ← isProp info.type
  let claim := if isTheorem then info.type else info.value?.getD info.type
  let reached := reachedConstants env claim.getUsedConstants
  let words := reached.filter fun other => other.isDefinition && other.type.isProp
  let ranges ← findDeclarationRangesCore? name
  return Json.mkObj [
    ("module", toJson (moduleOf env name)),
    ("is_private", isPrivateName name),
    ("line", toJson (ranges.map (·.selectionRange.pos.line))),
    ("last_line", toJson (ranges.map (·.range.endPos.line))),
    ("implicit", toJson (implicitVariables info.type)),
    ("warnings", toJson (← tryCatchRuntimeEx (warnings claim reached) fun _ => pure [])),
    ("vocabulary", toJson (words.map fun word => (moduleOf env word.name, word.name.typed)))]

end About
