import Lean
import Protocol

/-! Elaborates one file again, to find its unfinished examples. An example leaves no constant, so
once its warning is silenced only the elaborator can tell. -/

open Lean Elab Command

structure Request where
  sysroot : String
  file : String
  setup : ModuleSetup
  deriving FromJson

builtin_initialize unfinished : IO.Ref (Array Position) ← IO.mkRef #[]

/-- Takes the place of Lean's elaborator for examples. It sees the warning before `#guard_msgs`
can drop it, whatever `warn.sorry` says and whichever macro wrote the example. -/
def watchExample : CommandElab := fun stx => do
  unless stx[1].isOfKind ``Parser.Command.example do throwUnsupportedSyntax
  let before ← modifyGet fun s => (s.messages, { s with messages := {} })
  try
    withScope (fun s => { s with opts := warn.sorry.set (Elab.async.set s.opts false) true }) do
      elabDeclaration stx
    if (← get).messages.toList.any (·.data.hasTag (· == `hasSorry)) then
      let position := (← getFileMap).toPosition (stx[1].getPos?.getD (← getRefPos))
      unfinished.modify (·.push position)
  finally
    -- The file has built, so an error can only be the warning that was meant to be silent.
    modify fun s => { s with messages := before }

builtin_initialize
  commandElabAttribute.addBuiltin ``Parser.Command.declaration ``watchExample watchExample

unsafe def main : IO UInt32 := serve fun (request : Request) => do
  initSearchPath request.sysroot
  enableInitializersExecution
  let before ← IO.setStdout (← IO.getStderr)
  discard <| runFrontend (← IO.FS.readFile request.file) {} request.file request.setup.name
    (setup? := request.setup)
  discard <| IO.setStdout before
  return (toJson ((← unfinished.get).map (·.line))).compress
