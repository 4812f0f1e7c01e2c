import Audit.Replay
import Audit.Summary

/-! Reports what each declaration rests on, and replays declarations in the kernel. -/

open Lean Audit

structure Request where
  sysroot : String
  /-- The modules whose declarations are reported. -/
  audit : Array Name
  /-- The modules of the project and of its path dependencies. They are audited and replayed as
  soon as they are imported, but only the project's are reported in full. -/
  own : Array Name
  «local» : Array Name
  replay : Bool
  /-- The keys of modules that have been replayed before. -/
  verified : Array String
  /-- The declarations whose dependencies on each other are wanted. -/
  landmarks : Array String
  deriving FromJson

def kind : ConstantInfo → String
  | .thmInfo _ => "theorem"
  | .axiomInfo _ => "axiom"
  | constant =>
    if constant.isUnsafe || constant.isPartial then "unsafe"
    else if constant.type.getForallBody.isProp then "proposition"
    else if constant.isInductive then "type" else "definition"

def numbers (values : Array Nat) : Json :=
  toJson (values.qsort (· < ·)).eraseReps

/-- One declaration. Fields that are empty or false are left out, to keep large replies short. -/
def describe (facts : Facts) (audited : Array Bool) (node : Nat) (summary : Summary) : String :=
  let constant := facts.constants[node]!
  let outline := facts.outlineOf node
  let atFault := !summary.sorries.isEmpty || summary.rejection.isSome || !summary.declares.isEmpty
  let listed := audited[facts.moduleOf[node]!]! && (atFault || !facts.madeOnDemand outline node)
  let axioms := summary.footing.filter (facts.constants[·]!.isAxiom)
  let range := outline.range[node]?
  let field (key : String) (wanted : Bool) (value : Unit → Json) :=
    if wanted then s!",\"{key}\":{(value ()).compress}" else ""
  s!"\{\"id\":{node},\"name\":{(toJson constant.name.typed.toString).compress}" ++
    s!",\"module\":{(toJson (facts.module node).name.plain).compress},\"kind\":\"{kind constant}\"" ++
    field "line" range.isSome (fun _ => toJson range.get!.pos.line) ++
    field "end_line" range.isSome (fun _ => toJson range.get!.endPos.line) ++
    field "private" (isPrivateName constant.name) (fun _ => true) ++
    field "listed" (!listed) (fun _ => false) ++
    field "axioms" (!axioms.isEmpty) (fun _ => toJson ((axioms.map facts.label).qsort (· < ·))) ++
    field "declares" (!summary.declares.isEmpty) (fun _ => toJson (summary.declares.map facts.label)) ++
    field "sorries" (!summary.sorries.isEmpty) (fun _ => numbers summary.sorries) ++
    field "via" (!summary.via.isEmpty) (fun _ => numbers summary.via) ++
    field "rejection" summary.rejection.isSome (fun _ => toJson summary.rejection) ++
    field "unsound" (summary.footing.any facts.rejected.contains) (fun _ => true) ++ "}"

def describeAll (facts : Facts) (audited : Array Bool) (summaries : Summaries) : String :=
  let nodes := (Array.range facts.constants.size).filter summaries.contains
  let tasks := (List.range ((nodes.size + 4095) / 4096)).map fun i => Task.spawn fun _ =>
    let batch := nodes.extract (4096 * i) (4096 * (i + 1))
    ",".intercalate (batch.map fun node => describe facts audited node summaries[node]!).toList
  ",".intercalate (tasks.map (·.get))

def landmarkUses (facts : Facts) (inProject : Array Bool) (names : Array String) : Json :=
  let names := Std.HashSet.ofArray names
  let nodes := if names.isEmpty then #[] else facts.reached.filter fun node =>
    inProject[facts.moduleOf[node]!]! && names.contains facts.constants[node]!.name.typed.toString
  let landmarks := Std.HashSet.ofArray nodes
  .mkObj <| nodes.toList.map fun node =>
    (toString node, numbers (facts.nearest inProject landmarks node))

unsafe def main : IO UInt32 := serve fun (request : Request) => do
  let search ← addSearchPathFromEnv (← getBuiltinSearchPath request.sysroot)
  let own := Std.HashSet.ofArray (request.audit ++ request.own)
  let replayable := own.insertMany request.local
  let byContent name := request.replay && replayable.contains name
  let (_, { modules, position }) ← (request.audit.mapM (load search byContent)).run {}
  let isCore (module : Audit.Module) := module.files[0]!.toString.startsWith request.sysroot
  let audited := modules.map (own.contains ·.name)
  let inProject := modules.map (replayable.contains ·.name)
  let verified := Std.HashSet.ofArray request.verified

  let index ← Runtime.markPersistent (Index.build modules)
  let roots := (Array.range modules.size).filter (inProject[·]!) |>.flatMap index.nodesOf
  let graph ← Runtime.markPersistent (index.explore roots)
  let rejected ← graph.replay fun m => byContent m.name && !verified.contains (toString m.key)
  let outlines := (Array.range modules.size).map fun i =>
    if audited[i]! then let task := Task.spawn fun _ => index.outline i; Thunk.mk fun _ => task.get
    else Thunk.mk fun _ => index.outline i
  let sources := graph.reached.filter fun n => graph.constants[n]!.isAxiom || rejected.contains n
  let standard := sources.filter fun node => isCore (graph.module node) &&
    [``propext, ``Classical.choice, ``Quot.sound].contains graph.constants[node]!.name
  let facts : Facts := { graph with outlines, rejected, standard, under := graph.spread sources }

  let faulty := Std.HashSet.ofList (rejected.keys.map fun node => (graph.module node).name)
  let described := (modules.filter (!isCore ·)).map fun module => json% {
    name: $(module.name.plain), files: $(module.files), key: $(toString module.key),
    imports: $(module.imports.map (modules[·]!.name.plain)),
    replayed: $(byContent module.name && !faulty.contains module.name)}
  let declarations := describeAll facts audited (facts.summarize position audited)
  return s!"\{\"modules\":{(toJson described).compress},\"declarations\":[{declarations}]," ++
    s!"\"duplicates\":{(toJson (facts.duplicates audited)).compress}," ++
    s!"\"uses\":{(landmarkUses facts inProject request.landmarks).compress}}"
