import Protocol
import Terms.Export

/-! # Finding the statements of a module or a file, and exporting each -/

open Lean Meta

namespace Terms

/-- What a declaration claims: a theorem's type, or a proposition's body at any parameters. -/
def claim? (info : ConstantInfo) : MetaM (Option Expr) := do
  if ← isProp info.type then return info.type
  unless info.isDefinition && info.type.getForallBody.isProp do return none
  let .defnInfo info := info | return none
  forallTelescope info.type fun params _ => do mkForallFVars params (← rightSide info params)

/-- Whether somebody wrote this declaration as a claim: a theorem, an axiom or a closed `Prop`. -/
def isWrittenClaim (info : ConstantInfo) : MetaM Bool := do
  let env ← getEnv
  if (privateToUserName info.name).isInternalDetail || env.isProjectionFn info.name then return false
  if isInstanceCore env info.name || info.isCtor || info matches .recInfo _ then return false
  if isAuxRecursor env info.name || isNoConfusion env info.name then return false
  pure (info.isDefinition && info.type.isProp) <||> isProp info.type

def inWrittenOrder (infos : Array ConstantInfo) : MetaM (Array Name) := do
  let placed ← (← infos.filterM isWrittenClaim).filterMapM fun info =>
    return (← findDeclarationRangesCore? info.name).map (·.range.pos.line, info.name)
  return (placed.qsort fun a b => a.1 < b.1 || (a.1 == b.1 && a.2.lt b.2)).map (·.2)

def claimsOfModule (module : Name) : MetaM (Array Name) := do
  let env ← getEnv
  let some index := env.getModuleIdx? module | return #[]
  inWrittenOrder env.header.moduleData[index.toNat]!.constants

def constantsOfFile : MetaM (Array ConstantInfo) :=
  return (← getEnv).constants.foldStage2 (fun infos _ info => infos.push info) #[]

/-- Finds a declaration by the name that its author typed, which may be private. -/
def resolve (name : Name) : MetaM (Option Name) := do
  let env ← getEnv
  let hidden := env.header.moduleNames.map (mkPrivateNameCore · name)
  return (#[name] ++ hidden).find? env.contains

private def exportClaim (info : ConstantInfo) : M Json := do
  (← claim? info).elim (gap "a declaration that claims nothing") term

def statement (name : Name) : M Json := withCurrHeartbeats do
  modify ({ · with size := 0 })
  let info ← getConstInfo name
  let claim ← tryCatchRuntimeEx (exportClaim info) fun error => do
    gap (← error.toMessageData.toString)
  return Json.mkObj [("name", name.typed.toString),
    ("is_theorem", ← isProp info.type), ("term", claim)]

/-- The names of a constant's kept parameters, for checking the evaluator's tables. -/
def parameters (name : Name) : MetaM Json := do
  let some info := (← getEnv).find? name | return .null
  forallBoundedTelescope info.type info.type.getNumHeadForalls fun params _ => do
    let (kept, _) ← keptArguments info.type params
    toJson <$> kept.mapM fun param => return (← param.fvarId!.getUserName).eraseMacroScopes

end Terms
