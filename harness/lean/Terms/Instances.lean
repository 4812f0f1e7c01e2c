import Terms.Basic

/-!
# Which instances may be left out

The evaluator picks an operation by its type. That is right only for the instance that the library
itself gives the type, so any other instance has to be unfolded or reported.
-/

open Lean Meta

namespace Terms

/-- Whether all instances of this type are equal. -/
def isSubsingletonClass (type : Expr) : MetaM Bool := do
  if ← isProp type then return true
  return [some ``Decidable, some `Fintype].contains (← isClass? type)

def isProjectInstance (name : Name) : MetaM Bool := do
  if isLibrary (← getEnv) name then return false
  let type := (← getConstInfo name).type
  return (← isClass? type).isSome && !(← isSubsingletonClass type)

private def checkStandard (inst : Expr) : MetaM Bool := do
  let type ← inferType inst
  if ← isSubsingletonClass type then return true
  if ← inst.getUsedConstants.anyM isProjectInstance then return false
  -- The evaluator reads `==` as equality, which it is free to choose where that is a variable.
  if type.isAppOfArity ``BEq 1 && !inst.isFVar then
    let lawful := mkApp2 (.const ``LawfulBEq type.getAppFn.constLevels!) type.appArg! inst
    if (← synthInstance? lawful).isNone then return false
  let some found ← synthInstance? type | return false
  pure (found == inst) <||> isDefEq found inst

/-- Whether an instance is the one that Lean finds, and is built from the library's alone. -/
def isStandard (inst : Expr) : M Bool := do
  if let some answer := (← get).standard[inst]? then return answer
  let answer ← orOnError (checkStandard inst) (pure false)
  modify fun s => { s with standard := s.standard.insert inst answer }
  return answer

end Terms
