import Terms.Statements

/-!
# The term exporter

Reads a `Request` as JSON on stdin, and writes statements and the definitions that they reach as
one line of JSON. `Terms.Basic` describes the form of a term.
-/

open Lean Meta Terms

structure Request where
  sysroot : String
  /-- The modules to import, unless a file is given. -/
  modules : Array String
  /-- A file to elaborate, with its proofs skipped. All its statements are exported. -/
  file : Option String
  /-- The file's module name and a path: write its products there, in spite of any errors. -/
  output : Option (String × String)
  /-- Folders of such products, to import before any others. -/
  search : Array String
  /-- Declarations to export. -/
  names : Array String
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

def elaborate (path : String) (output : Option (String × String)) : IO (Environment × MessageLog) := do
  let input := Parser.mkInputContext (← IO.FS.readFile path) path
  let (header, state, log) ← Parser.parseHeader input
  let mainModule := output.elim `_file (·.1.toName)
  let (env, log) ← Elab.processHeader header options log input (mainModule := mainModule)
  if log.hasErrors then return (env, log)
  let done ← Elab.IO.processCommands input state (Elab.Command.mkState env log options)
  let env := done.commandState.env.setExporting false
  if let some (_, products) := output then writeModule env products
  return (env, done.commandState.messages)

def load (request : Request) : IO (Environment × MessageLog) := do
  if let some path := request.file then return ← elaborate path request.output
  let imports := request.modules.map ({ module := ·.toName })
  return (← importModules imports options (leakEnv := true) (loadExts := true), {})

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

def answer (request : Request) (log : MessageLog) : M Json := do
  let errors ← errorsOutsideProofs log
  let named ← request.names.filterMapM (resolve ·.toName)
  let scanned ← request.scan.flatMapM (claimsOfModule ·.toName)
  let own ← if request.file.isSome && request.output.isNone then inWrittenOrder (← constantsOfFile)
    else pure #[]
  let statements ← (named ++ scanned ++ own).mapM statement
  let definitions := (← get).definitions.toList.map fun (name, value) => (name.toString, value)
  let signatures ← (if request.signatures then request.known else #[]).mapM fun (name, _) =>
    return (name, ← parameters name.toName)
  return Json.mkObj [("statements", .arr statements),
    ("definitions", .mkObj definitions), ("errors", .arr errors),
    ("signatures", .mkObj signatures.toList)]

unsafe def main : IO UInt32 := serve fun (request : Request) => do
  initSearchPath request.sysroot
  searchPathRef.modify (request.search.toList.map System.FilePath.mk ++ ·)
  enableInitializersExecution
  let (env, log) ← load request
  let known := request.known.foldl (fun known (name, ignored) => known.insert name.toName ignored) {}
  let context := { fileName := "", fileMap := default, options, maxRecDepth := 2000 }
  let result ← ((answer request log).run { known }).run' {} |>.run'.toIO' context { env }
  return result.compress
