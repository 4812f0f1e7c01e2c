import Sources

/-! # Source files, of which those with the same header share one import -/

open Lean

namespace Files

/-- A file, and the name of the module that it is elaborated as. -/
structure File where
  path : String
  module : String
  deriving FromJson

/-- A file whose header has been processed. If that failed, `state.messages` says why. -/
structure Opened where
  input : Parser.InputContext
  parser : Parser.ModuleParserState
  state : Elab.Command.State

/-- Processes the header of each file. Importing takes seconds, so equal headers do it once. -/
unsafe def openAll (sources : Sources) (files : Array File) (options : Options) :
    IO (Array Opened) := do
  let arts ← sources.artifacts
  let mut imported : Array (Syntax × Environment) := #[]
  let mut opened := #[]
  for file in files do
    let input := Parser.mkInputContext (← IO.FS.readFile file.path) file.path
    let (header, parser, log) ← Parser.parseHeader input
    let (env, log) ← match imported.find? (·.1 == header.raw) with
      | some (_, env) => pure (env.setMainModule file.module.toName, log)
      | none => do
        enableInitializersExecution
        let header : Elab.HeaderSyntax := header
        Elab.processHeaderCore header.startPos header.imports header.isModule options log input
          (leakEnv := true) (mainModule := file.module.toName) (arts := arts)
    unless log.hasErrors do imported := imported.push (header.raw, env)
    opened := opened.push { input, parser, state := Elab.Command.mkState env log options }
  return opened

/-- Does the jobs on all cores, and gives their results in order. -/
def inParallel {α : Type} (jobs : Array (IO α)) : IO (Array α) := do
  (← jobs.mapM (IO.asTask ·)).mapM fun task => IO.ofExcept task.get

end Files
