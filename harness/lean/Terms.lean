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

def errorsOf (log : MessageLog) : IO (Array Json) :=
  (log.reportedPlusUnreported.toArray.filter (·.severity matches .error)).mapM fun message =>
    return Json.mkObj [("line", toJson message.pos.line), ("message", ← message.data.toString)]

def elaborate (path : String) : IO (Environment × Array Json) := do
  let input := Parser.mkInputContext (← IO.FS.readFile path) path
  let (header, state, log) ← Parser.parseHeader input
  let (env, log) ← Elab.processHeader header options log input (leakEnv := true) (mainModule := `_file)
  if log.hasErrors then return (env, ← errorsOf log)
  let done ← Elab.IO.processCommands input state (Elab.Command.mkState env log options)
  let env := done.commandState.env.setExporting false
  return (env, ← errorsOf done.commandState.messages)

def load (request : Request) : IO (Environment × Array Json) := do
  if let some path := request.file then return ← elaborate path
  let imports := request.modules.map ({ module := ·.toName })
  return (← importModules imports options (leakEnv := true) (loadExts := true), #[])

def answer (request : Request) (errors : Array Json) : M Json := do
  let named ← request.names.filterMapM (resolve ·.toName)
  let scanned ← request.scan.flatMapM (claimsOfModule ·.toName)
  let own ← if request.file.isSome then claimsOfFile else pure #[]
  let statements ← (named ++ scanned ++ own).mapM statement
  let definitions := (← get).definitions.toList.map fun (name, value) => (name.toString, value)
  let signatures ← (if request.signatures then request.known else #[]).mapM fun (name, _) =>
    return (name, ← parameters name.toName)
  return Json.mkObj [("statements", .arr (statements.filter (!·.isNull))),
    ("definitions", .mkObj definitions), ("errors", .arr errors),
    ("signatures", .mkObj signatures.toList)]

unsafe def main : IO UInt32 := serve fun (request : Request) => do
  initSearchPath request.sysroot
  enableInitializersExecution
  let (env, errors) ← load request
  let known := request.known.foldl (fun known (name, ignored) => known.insert name.toName ignored) {}
  let context := { fileName := "", fileMap := default, options, maxRecDepth := 2000 }
  let result ← ((answer request errors).run { known }).run' {} |>.run'.toIO' context { env }
  return result.compress
