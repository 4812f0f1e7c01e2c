import Protocol
import Lean

/-!
# The first lines of a certificate

Printed terms do not always read back as themselves. So each way of printing the statement, from
the plainest to the most explicit, is elaborated where the user will paste it, until one gives the
negation of the very statement.
-/

open Lean Meta Elab Command

namespace Certificates

/-- What a declaration claims. A counterexample lives in `Type`, so that is the universe taken. -/
def claimOf (info : ConstantInfo) : MetaM Expr := do
  let levels := info.levelParams.map fun u =>
    if (info.type.find? (· == .sort (.param u))).isSome then Level.zero.succ else .zero
  let type := info.instantiateTypeLevelParams levels
  if ← isProp type then return type
  forallTelescope type fun xs _ => mkForallFVars xs (mkAppN (.const info.name levels) xs)

def printingStyles : List (List Name) :=
  let typed := [`pp.funBinderTypes, `pp.coercions.types]
  [[], typed, `pp.numericTypes :: typed, `pp.analyze :: typed, [`pp.explicit], [`pp.all]]

def print (style : List Name) (e : Expr) : MetaM String :=
  let switches := [`pp.proofs, `pp.deepTerms] ++ style
  withOptions (fun options => switches.foldl (·.setBool · true) options) do
    return (← ppExpr e).pretty 92 (indent := 4) (column := 4)

/-- The name of a declaration's certificate, in full. -/
def certificateName (original : Name) : Name := original.typed.appendAfter "_refuted"

/-- The declaration of the file at hand that was typed with this name. -/
def findTyped? (env : Environment) (name : Name) : Option ConstantInfo :=
  env.find? (mkPrivateName env name) <|> env.find? name

/-- Elaborates a theorem that is to be the certificate of `original`, and gives it to `inspect`,
unless it has an error. The state is left as it was. -/
def withTheorem {α : Type} (original : Name) (text : String)
    (inspect : ConstantInfo → MetaM (Option α)) : CommandElabM (Option α) := do
  let .ok command := Parser.runParserCategory (← getEnv) `command text | return none
  let saved ← get
  try
    modify ({ · with messages := {} })
    withReader ({ · with fileMap := text.toFileMap }) (elabCommand command)
    if (← get).messages.hasErrors then return none
    let some info := findTyped? (← getEnv) (certificateName original) | return none
    liftTermElabM (inspect info)
  catch _ => return none
  finally set saved

/-- Whether a theorem states the negation of `claim`, and nothing else. -/
def negates (claim : Expr) (info : ConstantInfo) : MetaM Bool :=
  pure (info.levelParams.isEmpty && !info.type.hasSorry) <&&>
    withReducibleAndInstances (isDefEq info.type (mkNot claim))

/-- A line that keeps out the section variables that Lean has added to a theorem. -/
def omitLine (info : ConstantInfo) : MetaM String :=
  forallTelescope info.type fun variables _ => do
    let listed ← variables.mapM fun x => do
      let declaration ← x.fvarId!.getDecl
      if declaration.binderInfo.isInstImplicit then return s!"[{← ppExpr declaration.type}]"
      return toString declaration.userName
    return if listed.isEmpty then "" else s!"omit {" ".intercalate listed.toList} in\n"

/-- `theorem NAME_refuted : ¬ …`, as it must be written here. -/
def heading? (original : Name) (claim : Expr) : CommandElabM (Option String) := do
  let (name, space) := (certificateName original, ← getCurrNamespace)
  let isInside := space.isPrefixOf name && space != name
  let typed := if isInside then name.replacePrefix space .anonymous else `_root_ ++ name
  let keyword := if isPrivateName original && (← getEnv).header.isModule then "private theorem"
    else "theorem"
  printingStyles.findSomeM? fun style => do
    let statement ← liftTermElabM (print style claim)
    let gap := if statement.length + (toString typed).length < 80 then " " else "\n    "
    let plain := s!"{keyword} {typed} :{gap}¬ ({statement})"
    let trial (text : String) := s!"set_option warningAsError false in\n{text} := sorry"
    let some omitted ← withTheorem original (trial plain) (some <$> omitLine ·) | return none
    withTheorem original (trial (omitted ++ plain)) fun info =>
      return if ← negates claim info then some (omitted ++ plain) else none

end Certificates
