import Sources
import Statements.Print

/-! Describes declarations, and every definition of the project that their statements reach. -/

open Lean Meta Statements

/-- A declaration's module, and its name there. -/
abbrev Target := Name × String

structure Request where
  sources : Sources
  targets : Array Target
  /-- Theorems, each with a definition that it may disprove. -/
  disproofs : Array (Target × Target)
  /-- The modules whose definitions count as the project's. -/
  project : Array Name
  /-- Whether to print them too, for which the imported notations have to be loaded. -/
  print : Bool
  /-- See `Statements.Context`. -/
  bare : Bool
  mostSubterms : Nat
  deriving FromJson

/-- A name, with where it was declared. -/
def place (name : Name) : MetaM (List (String × Json)) :=
  return [("name", toJson name.typed.toString),
    ("module", toJson ((← findModuleOf? name).map (·.spelt))),
    ("line", toJson ((← findDeclarationRangesCore? name).map (·.range.pos.line)))]

def printed (inProject : Name → Bool) (info : ConstantInfo) : MetaM (List (String × Json)) := do
  let (text, used) ← print info
  let written ← (used.filter fun name => inProject name && name != info.name).filterM fun name =>
    return (← findDeclarationRangesCore? name).isSome
  let names ← (written.qsort Name.lt).mapM fun name => Json.mkObj <$> place name
  let doc ← findDocString? (← getEnv) info.name
  return [("text", toJson text), ("doc", toJson (doc.getD "")), ("names", .arr names)]

/-- A constant as JSON, and the definitions that it mentions. -/
def describe (request : Request) (inProject : Name → Bool) (name : Name) :
    MetaM (Json × Array Name) := do
  let info ← getConstInfo name
  let context := { inProject, bare := request.bare, mostSubterms := request.mostSubterms }
  let written ← tryCatchRuntimeEx (some <$> canonical context info) fun error => do
    if error.isMaxRecDepth || (← error.toMessageData.toString) == "too many subterms" then pure none
    else throw error
  let some (ofType, state) := written | return (.mkObj (← place name), #[])
  let isProof ← isProp info.type
  let code := match ← replacement? info with
    | some (.implementedBy code) => s!"is implemented by {code.typed}"
    | some (.extern _) => "is extern"
    | some (.partial _) => "is partial"
    | none => ""
  let facts := [("of_type", toJson ofType), ("whole", toJson state.text),
    ("has_gap", toJson (state.hasGap && !info.isInductive)), ("code", toJson (if isProof then "" else code)),
    ("is_proof", toJson (isProof && !info.isUnsafe && !info.isPartial)),
    ("is_claim", toJson (← whnfD info.type).isProp)]
  let shown ← if request.print then printed inProject info else pure []
  return (.mkObj ((← place name) ++ facts ++ shown), state.mentions)

/-- Whether the type of `proof` is the negation of `claim`, taken for all values of its parameters. -/
def disproves (proof claim : Name) : MetaM Bool :=
  tryCatchRuntimeEx (handler := fun _ => pure false) <| Compatibility.withUsualLimit do
    let stated ← mkConstWithFreshMVarLevels claim
    let closed ← forallTelescopeReducing (← inferType stated) fun xs result => do
      if (← whnfD result).isProp then some <$> mkForallFVars xs (mkAppN stated xs) else pure none
    let some closed := closed | return false
    isDefEq (← getConstInfo proof).type (mkNot closed)

unsafe def main : IO UInt32 := serve fun (request : Request) => do
  let modules := (Std.HashSet.ofArray (request.targets.map (·.1))).toArray.qsort Name.lt
  let env ← request.sources.load modules {} (loadExts := request.print)
  let isOwn := env.header.moduleNames.map (Std.HashSet.ofArray request.project).contains
  let inProject name := (env.getModuleIdxFor? name).any (isOwn[·.toNat]!)
  let find : Target → IO Name := fun (module, name) => do
    (← findDeclaration env module name).getDM (throw <| .userError s!"{module} does not declare {name}")
  let targets ← request.targets.mapM find
  let mut described : Std.HashMap Name Json := {}
  let mut wave := targets
  while !wave.isEmpty do
    let names := (Std.HashSet.ofArray wave).toArray.filter (!described.contains ·)
    let tasks ← names.mapM fun name =>
      IO.asTask ((describe request inProject name).toIO (printContext name) { env })
    wave := #[]
    for name in names, task in tasks do
      let ((json, mentions), _) ← IO.ofExcept task.get
      described := described.insert name json
      wave := wave ++ mentions
  let disproofs ← request.disproofs.mapM fun (proof, claim) => do
    return (← (disproves (← find proof) (← find claim)).toIO (printContext .anonymous) { env }).1
  let constants := Json.mkObj (described.toList.map fun (name, json) => (toString name, json))
  return (json% {
    targets: $(targets.map toString), constants: $constants, disproofs: $disproofs}).compress
