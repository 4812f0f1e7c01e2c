import About
import Files
import Terms.Statements

/-!
# The term exporter

Reads a `Request` as JSON on stdin, and writes one line of JSON: a list of exports, each with
statements and the definitions that they reach. There is one for each file or, with no files, one
for the modules. `Terms.Basic` describes the form of a term.
-/

open Lean Meta Terms

structure Request where
  sources : Sources
  /-- The modules to import, unless files are given. -/
  modules : Array String
  /-- Files to elaborate, with their proofs skipped. All their statements are exported. -/
  files : Array Files.File
  /-- Write the compiled form of the one file here, in spite of any errors, and export nothing. -/
  output : Option String
  /-- Declarations to export, by the name that their author typed, and their module if it matters. -/
  names : Array (String × Option String)
  /-- Modules whose statements are all exported. -/
  scan : Array String
  /-- The constants to which the evaluator gives a meaning, and the arguments that it ignores. -/
  known : Array (String × Array Nat)
  /-- Whether to report the parameters of each of those constants. -/
  signatures : Bool
  deriving FromJson

def options : Options :=
  Options.empty |>.setBool `debug.byAsSorry true |>.setBool `Elab.async false
    |>.set `maxSynthPendingDepth (3 : Nat) |>.set `maxRecDepth (2000 : Nat)

/-- The errors that are not inside a theorem whose statement is whole. -/
def errorsOutsideProofs (log : MessageLog) : MetaM (Array Json) := do
  let errors := log.reportedPlusUnreported.toArray.filter (·.severity matches .error)
  if errors.isEmpty then return #[]
  let theorems ← (← constantsOfFile).filterM fun info => pure !info.type.hasSorry <&&> isProp info.type
  let ranges ← theorems.filterMapM (findDeclarationRangesCore? ·.name)
  let outside := errors.filter fun error =>
    !ranges.any fun r => r.range.pos.line ≤ error.pos.line && error.pos.line ≤ r.range.endPos.line
  outside.mapM fun error =>
    return Json.mkObj [("line", toJson error.pos.line), ("message", ← error.data.toString)]

/-- The imported declarations that were typed with this name: in one module, or else in any. -/
def namesakes (env : Environment) (name : String) : Option String → IO (Array Name)
  | some module => return (← findDeclaration env module.toName name).toArray
  | none => do
    let hidden := env.header.moduleNames.map (mkPrivateNameCore · name.toName)
    return (#[name.toName] ++ hidden).filter env.contains

/-- The statements of a module. It is an error if another module's namesake hides one. -/
def scan (module : Name) : MetaM (Array Name) := do
  let env ← getEnv
  let claims ← claimsOfModule module
  for claim in claims do
    if env.getModuleIdxFor? claim != env.getModuleIdx? module then
      discard (findDeclaration env module claim.toString)
  return claims

def answer (request : Request) (log : MessageLog) : M Json := do
  let env ← getEnv
  let errors ← errorsOutsideProofs log
  let named ← request.names.flatMapM fun (name, module) => namesakes env name module
  let scanned ← request.scan.flatMapM (scan ·.toName)
  let own ← if request.files.isEmpty || request.output.isSome then pure #[]
    else inWrittenOrder (← constantsOfFile)
  let statements ← (named ++ scanned ++ own).mapM fun name =>
    return (← statement name).setObjVal! "about" (← About.about name)
  let definitions := (← get).definitions.toList.map fun (name, value) => (name.toString, value)
  let signatures ← (if request.signatures then request.known else #[]).mapM fun (name, _) =>
    return (name, ← parameters name.toName)
  return Json.mkObj [("statements", .arr statements),
    ("definitions", .mkObj definitions), ("errors", .arr errors),
    ("signatures", .mkObj signatures.toList)]

def exportFrom (request : Request) (env : Environment) (log : MessageLog) : IO Json := do
  let known := request.known.foldl (fun known (name, ignored) => known.insert name.toName ignored) {}
  let context := { Compatibility.coreContext options with
    maxRecDepth := 2000, maxHeartbeats := Core.getMaxHeartbeats options }
  ((answer request log).run { known }).run' {} |>.run'.toIO' context { env }

def exportFile (request : Request) (file : Files.Opened) : IO Json := do
  if file.state.messages.hasErrors then
    return ← exportFrom request file.state.env file.state.messages
  let done ← Elab.IO.processCommands file.input file.parser file.state
  let env := done.commandState.env.setExporting false
  if let some path := request.output then writeModule env path
  exportFrom request env done.commandState.messages

unsafe def main : IO UInt32 := serve fun (request : Request) => do
  let exports ← if request.files.isEmpty then do
      let env ← request.sources.load (request.modules.map (·.toName)) options (loadExts := true)
      pure #[← exportFrom request env {}]
    else do
      let files ← Files.openAll request.sources request.files options
      Files.inParallel (files.map (exportFile request))
  return (Json.arr exports).compress
