import Statements.Canonical
import Statements.Print

/-! Describes declarations, and every definition of the project that their statements reach. -/

open Lean Meta Statements

structure Request where
  sysroot : String
  /-- Each declaration's module, and its name as typed. -/
  targets : Array (Name × String)
  /-- The modules whose definitions count as the project's. -/
  «local» : Array Name
  /-- Whether to print them too, for which the imported notations have to be loaded. -/
  print : Bool
  deriving FromJson

def findTyped (env : Environment) (module : Name) (typed : String) : Option Name := do
  let position ← env.getModuleIdx? module
  let names := env.header.moduleData[position.toNat]!.constNames
  if env.getModuleIdxFor? typed.toName == position then typed.toName
  else names.find? (·.typed.toString == typed)

def describe (request : Request) (inProject : Name → Bool) (name : Name) :
    MetaM (Json × Array Name) := do
  let info ← getConstInfo name
  let (text, mentions) ← canonical inProject info
  let shown ← if request.print then print info else pure ""
  let doc ← if request.print then findDocString? (← getEnv) name else pure none
  let line := (← findDeclarationRangesCore? name).map (·.range.pos.line)
  let module := (← findModuleOf? name).map (·.plain)
  return (json% {
    name: $(name.typed), module: $module, line: $line, canonical: $text,
    mentions: $(mentions.map toString), text: $shown, doc: $(doc.getD "")}, mentions)

unsafe def main : IO UInt32 := serve fun (request : Request) => do
  initSearchPath request.sysroot
  enableInitializersExecution
  let imports := request.targets.map ({ module := ·.1 })
  let env ← importModules imports {} (leakEnv := true) (loadExts := request.print)
  let modules := Std.HashSet.ofArray request.local
  let isLocal := env.header.moduleNames.map modules.contains
  let inProject name := (env.getModuleIdxFor? name).any (isLocal[·.toNat]!)
  let options : Options := Options.empty.set `pp.unicode.fun true |>.set `pp.deepTerms true
    |>.set `pp.maxSteps (1000000 : Nat) |>.set `maxRecDepth (100000 : Nat)
  let context : Core.Context :=
    { fileName := "", fileMap := default, options, maxHeartbeats := 0, maxRecDepth := 100000 }
  let targets ← request.targets.mapM fun (module, name) =>
    (findTyped env module name).getDM (throw <| .userError s!"{module} does not declare {name}")
  let mut described : Std.HashMap Name Json := {}
  let mut wave := targets
  while !wave.isEmpty do
    let names := (Std.HashSet.ofArray wave).toArray.filter (!described.contains ·)
    let tasks ← names.mapM fun name =>
      IO.asTask ((describe request inProject name).toIO context { env })
    wave := #[]
    for name in names, task in tasks do
      let ((json, mentions), _) ← IO.ofExcept task.get
      described := described.insert name json
      wave := wave ++ mentions
  let constants := Json.mkObj (described.toList.map fun (name, json) => (toString name, json))
  return (json% {targets: $(targets.map toString), constants: $constants}).compress
