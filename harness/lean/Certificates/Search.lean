import Certificates.Standard
import Protocol

/-!
# Closing the goals of a certificate

Each goal is a fact about particular values. The tactics to try come as text, and one that the file
does not import fails to parse. Every attempt is bounded by heartbeats, so a search repeats exactly.
-/

open Lean Meta Elab

namespace Certificates

structure Method where
  /-- In these, `[definitions]` stands for the project's definitions that a goal uses, and
  `[lemmas]` for those together with the lemmas that suit it. -/
  tactics : Array String
  /-- A constant, and simp lemmas for the goals that mention it. Each may open with `↓`. -/
  lemmas : Array (String × Array String)
  /-- Heartbeats, in the thousands that `maxHeartbeats` counts: for one tactic, and for a proof. -/
  perTactic : Nat
  perProof : Nat
  deriving FromJson

structure Search extends Method where
  /-- The heartbeat at which the search gives up. -/
  deadline : Nat

/-- Runs a tactic, and gives the goals that it leaves. If it fails, the state is as before. -/
def Search.run? (search : Search) (goal : MVarId) (text : String) : TermElabM (Option (List MVarId)) := do
  if (← IO.getNumHeartbeats) > search.deadline then return none
  let .ok tactic := Parser.runParserCategory (← getEnv) `tactic s!"({text})" | return none
  let saved ← saveState
  let limited (context : Core.Context) := { context with
    maxHeartbeats := search.perTactic * 1000
    options := context.options.set `maxHeartbeats search.perTactic }
  let attempt := withTheReader Core.Context limited <| withCurrHeartbeats do
    let goals ← Term.withoutErrToSorry <| Term.withSynthesize <|
      Tactic.run goal (Tactic.withoutRecover (Tactic.evalTactic tactic))
    if ← MonadLog.hasErrors then failure
    return some goals
  tryCatchRuntimeEx attempt fun _ => do saved.restore; return none

/-- Whether a tactic proves a goal from the standard axioms. The state is left as it was. -/
def Search.closes (search : Search) (goal : MVarId) (text : String) : TermElabM Bool := do
  let saved ← saveState
  let closed ← if let some [] ← search.run? goal text then
      restOnStandardAxioms (← instantiateMVars (.mvar goal)).getUsedConstants
    else pure false
  saved.restore
  return closed

def nameHere (name : Name) : MetaM String := toString <$> unresolveNameGlobal name

/-- The definitions among `reached` that the project's author wrote. -/
def definitionsIn (reached : Array ConstantInfo) : MetaM (Array String) := do
  let env ← getEnv
  let written := reached.filter fun info =>
    let name := info.name
    info.isDefinition && !Terms.isLibrary env name && !name.typed.isInternalDetail &&
      !isInstanceCore env name && !isAuxRecursor env name && !env.isProjectionFn name
  written.mapM (nameHere ·.name)

/-- `-name` for each simp lemma about `reached` that is not proved here. The refuted statement
itself may be one. -/
def unprovedSimpLemmas (reached : Array ConstantInfo) : MetaM (Array String) := do
  let env ← getEnv
  let isAtHand (name : Name) := Terms.isLibrary env name || reached.any (·.name == name)
  let own := (← getSimpTheorems).lemmaNames.fold (init := #[]) fun own origin =>
    match origin with
    | .decl name .. => if Terms.isLibrary env name then own else own.push name
    | _ => own
  let unproved ← (own.qsort Name.lt).filterM fun name =>
    pure ((env.find? name).any (·.type.getUsedConstants.all isAtHand)) <&&>
      not <$> restOnStandardAxioms #[name]
  unproved.mapM fun name => return s!"-{← nameHere name}"

/-- The method's lemmas for the constants among `reached`, as far as the file imports them. -/
def Search.lemmasFor (search : Search) (reached : Array ConstantInfo) : MetaM (Array String) := do
  let env ← getEnv
  let suitable := search.lemmas.filter fun (constant, _) => reached.any (·.name == constant.toName)
  let lemmas := (suitable.flatMap (·.2)).toList.eraseDups.toArray
  return lemmas.filter fun text => env.contains (text.replace "↓" "").toName

/-- A tactic's text with its list of simp lemmas filled in. -/
def filled (template : String) (facts : Array String) : String :=
  let list := if facts.isEmpty then "" else s!" [{", ".intercalate facts.toList}]"
  (template.replace " [definitions]" list).replace " [lemmas]" list

/-- The first tactic that closes a goal, with no lemma in its list that it can do without. -/
def Search.tacticFor? (search : Search) (goal : MVarId) : TermElabM (Option String) := do
  let type ← instantiateMVars (← goal.getType)
  let reached := reachedConstants (← getEnv) type.getUsedConstants
  let definitions := (← definitionsIn reached) ++ (← unprovedSimpLemmas reached)
  let lemmas := definitions ++ (← search.lemmasFor reached)
  let mut tried : Array String := #[]
  for template in search.tactics do
    let mut facts := if (template.splitOn "[lemmas]").length > 1 then lemmas
      else if (template.splitOn "[definitions]").length > 1 then definitions else #[]
    if tried.contains (filled template facts) then continue
    tried := tried.push (filled template facts)
    unless ← search.closes goal (filled template facts) do continue
    for fact in facts.reverse do
      if ← search.closes goal (filled template (facts.erase fact)) then facts := facts.erase fact
    return filled template facts
  return none

/-- The lines of a proof of `¬ claim` that uses it in the given way. -/
def Search.proof? (search : Search) (claim : Expr) (application : String) :
    TermElabM (Option (Array String)) := do
  let opening := s!"refine fun claim => absurd ({application}) ?_"
  let goal ← mkFreshExprSyntheticOpaqueMVar (mkNot claim)
  let some goals ← search.run? goal.mvarId! opening | return none
  let mut lines := #[opening]
  for goal in goals do
    let some tactic ← search.tacticFor? goal | return none
    -- A later goal may mention this proof.
    if ← goals.anyM fun other => return !(← occursCheck goal (← other.getType)) then
      discard (search.run? goal tactic)
    lines := lines.push (if goals.length == 1 then tactic else s!"· {tactic}")
  return lines

end Certificates
