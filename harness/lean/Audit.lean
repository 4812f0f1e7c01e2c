import Audit.Landmarks
import Audit.Replay
import Audit.Reply

/-! Reports what each declaration rests on, and replays declarations in the kernel. -/

open Lean Audit

structure Request where
  sources : Sources
  /-- The modules whose declarations are reported and replayed. -/
  audit : Array Name
  /-- Further modules that are audited as soon as they are imported. -/
  own : Array Name
  /-- The modules that are replayed as far as the audited ones reach into them. -/
  untrusted : Array Name
  replay : Bool
  /-- The keys of earlier replays that found nothing wrong. -/
  verified : Array String
  /-- The names in missions, and whether they may be those of a dependency's constants. -/
  landmarks : Array String
  anywhere : Bool
  /-- Whether to give each declaration's docstring, and its real name if a macro hid it. -/
  docstrings : Bool
  /-- Whether only to look for damage, in every built module. -/
  inspect : Bool
  deriving FromJson

def unreadable (orphans damaged : Array Name) : String :=
  (json% {orphans: $(orphans.map (·.spelt)), damaged: $(damaged.map (·.spelt))}).compress

/-- Each module outside the toolchain. `verified` is the key of its replay, if that went well. -/
def describeModules (modules : Array Audit.Module) (verified : Nat → Option String) : Json :=
  toJson <| (Array.range modules.size).filterMap fun position =>
    let module := modules[position]!
    if module.isCore then none else some <| json% {
      name: $(module.name.spelt), files: $(module.files), key: $(toString module.key),
      imports: $(module.imports.map (modules[·]!.name.spelt)), verified: $(verified position)}

unsafe def main : IO UInt32 := serve fun (request : Request) => do
  let oleans := request.sources.oleans
  if request.inspect then return unreadable #[] (← findDamaged oleans)
  let own := Std.HashSet.ofArray (request.audit ++ request.own)
  let replayable := own.insertMany request.untrusted
  let byContent name := request.replay && replayable.contains name
  let shelves := { oleans, byContent, toolchain := ← getLibDir request.sources.sysroot }
  let (_, { modules, position, orphans, damaged }) ← (request.audit.mapM (load shelves)).run {}
  unless orphans.isEmpty && damaged.isEmpty do return unreadable orphans damaged

  let audited := modules.map (own.contains ·.name)
  let auditedPositions := (Array.range modules.size).filter (audited[·]!)
  let index ← Runtime.markPersistent (Index.build modules)
  let landmarks := index.landmarks audited request.landmarks request.anywhere
  let roots := auditedPositions.flatMap index.nodesOf ++
    landmarks.filter (!audited[index.moduleOf[·]!]!)
  let graph ← Runtime.markPersistent (index.explore roots)
  let outlines := (Array.range modules.size).map fun i =>
    if audited[i]! then let task := Task.spawn fun _ => index.outline i; Thunk.mk fun _ => task.get
    else Thunk.mk fun _ => index.outline i

  let replayKeys := modules.mapIdx fun i module =>
    if byContent module.name then some (toString (graph.replayKey i)) else none
  let verified := Std.HashSet.ofArray request.verified
  let rejected ← graph.replay (replayKeys.map (·.any (!verified.contains ·)))
  let footing := graph.footing rejected.keysArray
  let facts : Facts := { graph, footing with outlines, rejected }

  let summaries := facts.summarize position landmarks
  let faulty := Std.HashSet.ofList (rejected.keys.map (graph.moduleOf[·]!))
  let assumptions := summaries.fold (init := []) fun found _ summary =>
    summary.declares.toList.map (fun node => (toString node, facts.assumption node)) ++ found
  let written := if request.docstrings then roots.toList else []
  let rest := Task.spawn fun _ => Json.compress <| json% {
    modules: $(describeModules modules fun i => replayKeys[i]!.filter fun _ => !faulty.contains i),
    assumptions: $(Json.mkObj assumptions), duplicates: $(facts.duplicates audited),
    uses: $(facts.uses (modules.map (replayable.contains ·.name)) landmarks),
    docstrings: $(facts.docstrings (if request.docstrings then auditedPositions else #[])),
    hygienic_names: $(facts.hygienicNames (summaries.keys ++ written))}
  let rows := facts.allRows { audited, summaries, landmarks := .ofArray landmarks }
  return s!"\{\"rows\":{rows},\"survey\":{rest.get}}"
