import Certificates.Instantiate
import Certificates.Search
import Certificates.Statement
import Files

/-!
# Turns counterexamples into proofs

Each file is elaborated, with the proofs of its theorems skipped, as far as its last refuted
statement. Right after each such statement, a proof of its negation is looked for. The text that is
found is then elaborated there as a whole, and is given out only if it meets the audit's standard.

The reply has a list for each file, with a certificate or `null` for each of its counterexamples.
-/

open Lean Meta Elab Command Certificates

structure Counterexample where
  /-- The name of the statement, as its author typed it. -/
  name : String
  /-- Lean terms for its leading variables, and for those of a `∀` inside its conclusion.
  A value that cannot be written may still follow from a hypothesis that defines it. -/
  values : List (Option String)
  innerValues : List (Option String)
  deriving FromJson

structure Request where
  sources : Sources
  files : Array Files.File
  /-- A list for each file. -/
  counterexamples : Array (Array Counterexample)
  method : Method
  deriving FromJson

def options : Options :=
  Options.empty |>.setBool `debug.proofAsSorry true |>.setBool `Elab.async false

def mostApplications := 6

def certificate? (method : Method) (info : ConstantInfo) (counterexample : Counterexample) :
    CommandElabM (Option String) := do
  modifyScope fun scope => { scope with opts := scope.opts.setBool `debug.proofAsSorry false }
  modify ({ · with messages := {} })
  let claim ← liftTermElabM (claimOf info)
  let some heading ← heading? info.name claim | return none
  let uses (values : List (Option String)) := liftTermElabM <|
    applications { plain := "claim", explicit := "@claim" } claim values
  let deepest ← uses (counterexample.values ++ counterexample.innerValues)
  let ways := (deepest.take mostApplications ++ (← uses counterexample.values)).eraseDups
  let search := { method with deadline := (← IO.getNumHeartbeats) + method.perProof * 1000 : Search }
  ways.findSomeM? fun application => do
    let some lines ← withoutModifyingEnv <| liftTermElabM <|
      withTheReader Core.Context ({ · with maxHeartbeats := 0 }) (search.proof? claim application)
      | return none
    let text := "\n  ".intercalate (s!"{heading} := by" :: lines.toList)
    withTheorem info.name text fun certificate => do
      let isSound ← negates claim certificate <&&> restOnStandardAxioms #[certificate.name] <&&>
        passesKernel certificate.name
      return if isSound then some text else none

/-- Elaborates a file, and starts the search for each certificate as soon as its statement exists. -/
def startSearches (method : Method) (counterexamples : Array Counterexample) :
    Frontend.FrontendM (Array (Option (Task (Except IO.Error (Option String))))) := do
  let mut searches := counterexamples.map fun _ => none
  let mut atEnd := (← get).commandState.messages.hasErrors
  while !atEnd && searches.any (·.isNone) do
    atEnd ← Frontend.processCommand
    let (context, state) := (← read, ← get)
    let env := state.commandState.env
    for counterexample in counterexamples, index in List.range counterexamples.size do
      let some info := findTyped? env counterexample.name.toName | continue
      if searches[index]!.isNone && (env.getModuleIdxFor? info.name).isNone then
        let job := Frontend.runCommandElabM (certificate? method info counterexample)
        searches := searches.set! index (some (← IO.asTask ((job.run context).run' state)))
  return searches

unsafe def main : IO UInt32 := serve fun (request : Request) => do
  let files ← Files.openAll request.sources request.files options
  let searches ← (files.zip request.counterexamples).mapM fun (file, counterexamples) =>
    ((startSearches request.method counterexamples).run { inputCtx := file.input }).run'
      { commandState := file.state, parserState := file.parser, cmdPos := file.parser.pos }
  let certificates := searches.map (·.map (·.bind (·.get.toOption.join)))
  return (toJson certificates).compress
