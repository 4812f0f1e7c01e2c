import OwnConstants

/-! # The standard that a certificate must meet: the audit's standard for `proved` -/

open Lean

namespace Certificates

def standardAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

/-- Whether these constants rest on no sorry, no `native_decide` and no other extra axiom. -/
def restOnStandardAxioms (names : Array Name) : CoreM Bool := do
  let env ← getEnv
  (reachedConstants env names (throughProofs := true)).allM fun info => do
    if info matches .axiomInfo _ && !Terms.isLibrary env info.name then return false
    if Terms.isLibrary env info.name then
      return (← collectAxioms info.name).all standardAxioms.contains
    return !info.isUnsafe && !info.isPartial

/-- A copy of a theorem or a definition under another name, for the kernel to check again. -/
def copy? (name : Name) : ConstantInfo → Option Declaration
  | .thmInfo info => some (.thmDecl { info with name, all := [name] })
  | .defnInfo info => some (.defnDecl { info with name, all := [name] })
  | .opaqueInfo info => some (.opaqueDecl { info with name, all := [name] })
  | _ => none

/-- Whether the constants can be put in an order in which each uses only earlier ones. -/
partial def areWellFounded (infos : Array ConstantInfo) : Bool :=
  let names : NameSet := infos.foldl (·.insert ·.name) {}
  let later := infos.filter (·.getUsedConstantsAsSet.toList.any names.contains)
  later.isEmpty || (later.size < infos.size && areWellFounded later)

/-- Whether the kernel accepts a theorem, and every proof and definition of the project under it.
A file can switch the kernel off, so it is not enough that they are in the environment. -/
def passesKernel (name : Name) : CoreM Bool := do
  let env ← getEnv
  let own := (reachedConstants env #[name] (throughProofs := true)).filter fun info =>
    !Terms.isLibrary env info.name && (copy? name info).isSome
  pure (areWellFounded own) <&&> own.allM fun info => do
    let some declaration := copy? (name.str "checkedAgain") info | return false
    withOptions (·.setBool `debug.skipKernelTC false) <| withoutModifyingEnv <|
      tryCatchRuntimeEx (addDecl declaration *> pure true) fun _ => pure false

end Certificates
