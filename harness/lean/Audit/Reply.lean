import Audit.Summary

/-! Writes declarations as JSON. `harness/audit/extract.py` says what each field means. A reply can
list a few hundred thousand, so each is a short row, and each module is written in its own task. -/

open Lean

namespace Audit

def kind : ConstantInfo → String
  | .thmInfo _ => "theorem"
  | .axiomInfo _ => "axiom"
  | constant =>
    if constant.isUnsafe || constant.isPartial then "unsafe"
    else if constant.type.getForallBody.isProp then "proposition"
    else if constant.isInductive then "type" else "definition"

def numbers (values : Array Nat) : Json :=
  toJson (values.qsort (· < ·)).eraseReps

def Facts.doubt (facts : Facts) (node : Nat) (summary : Summary) : Json :=
  let columns := (facts.outlineOf node).range[node]?.map fun r => (r.pos.column, r.endPos.column)
  json% {
    has_sorry_below: $(summary.restsOn.any facts.isSorry),
    assumptions: $(numbers (summary.restsOn.filter facts.isAssumption)),
    declares: $(numbers summary.declares), sorries: $(numbers summary.sorries),
    via: $(numbers summary.via), rejection: $(summary.rejection),
    unsound: $(summary.restsOn.any fun n => facts.rejected.contains n || facts.isForUnsafeCode n),
    columns: $(columns.getD (0, 0))}

/-- An extra axiom, or a use of the compiler. -/
def Facts.assumption (facts : Facts) (node : Nat) : Json :=
  let name := facts.constants[node]!.name
  let use := if facts.constants[node]!.isAxiom then none else facts.compilerUses[node]?
  let isNative := name.components.contains `_native
  json% {
    name: $((use.getD name.typed).toString), real_name: $(name.toString),
    «private»: $(use.isNone && isPrivateName name), declaration: $(facts.owner node),
    trusts_compiler: $(use.isSome || isNative)}

structure Selection where
  audited : Array Bool
  summaries : Summaries
  landmarks : Std.HashSet Nat

/-- The rows of one module, in the order of its file. -/
def Facts.rows (facts : Facts) (selection : Selection) (position : Nat) : String := Id.run do
  let outline := (facts.outlines[position]?.map (·.get)).get!
  let nodes := facts.nodesOf position
  let start := facts.start[position]!
  let mut marks := facts.marks.extract start (start + nodes.size)
  for (helper, owner) in outline.parent do
    marks := marks.set! (owner - start) (marks[owner - start]! ||| facts.marks[helper]!)
  let mut rows : Array (Nat × String × String) := #[]
  for node in nodes do
    let summary := selection.summaries[node]?
    let atFault := summary.any fun s => !s.sorries.isEmpty || s.rejection.isSome || !s.declares.isEmpty
    let listed := selection.audited[position]! &&
      (atFault || (outline.owner node == node && !facts.madeOnDemand outline node))
    unless listed || summary.isSome || selection.landmarks.contains node do continue
    let constant := facts.constants[node]!
    let name := constant.name.typed.toString
    let range := outline.range[node]?
    let lines := range.elim "null,null" fun r => s!"{r.pos.line},{r.endPos.line}"
    let doubt := summary.elim "null" fun s => (facts.doubt node s).compress
    let standard := (marks[node - start]! &&& 7).toNat
    rows := rows.push (range.elim 0 (·.pos.line), name,
      s!"[{node},{Json.renderString name},\"{kind constant}\",{lines},\
        {isPrivateName constant.name},{listed},{standard},{doubt}]")
  let sorted := rows.qsort fun a b => a.1 < b.1 || (a.1 == b.1 && a.2.1 < b.2.1)
  return ",".intercalate (sorted.map (·.2.2)).toList

/-- The rows of every module that has any, by its name. -/
def Facts.allRows (facts : Facts) (selection : Selection) : String :=
  let wanted := (selection.summaries.keys ++ selection.landmarks.toList).foldl
    (·.set! facts.moduleOf[·]! true) selection.audited
  let tasks := ((List.range wanted.size).filter (wanted[·]!)).map fun position => Task.spawn fun _ =>
    s!"{Json.renderString facts.modules[position]!.name.spelt}:[{facts.rows selection position}]"
  "{" ++ ",".intercalate (tasks.map (·.get)) ++ "}"

/-- The docstring of each declaration of the modules at these positions. -/
def Facts.docstrings (facts : Facts) (positions : Array Nat) : Json :=
  .mkObj <| Array.toList <| positions.flatMap fun position =>
    facts.modules[position]!.docstrings.filterMap fun (name, text) => do
      let node ← (facts.resolve position name #[]).find? (facts.moduleOf[·]! == position)
      guard (facts.owner node == node)
      return (toString node, toJson text)

/-- The real name of each declaration whose name a macro made unique. -/
def Facts.hygienicNames (facts : Facts) (nodes : List Nat) : Json :=
  .mkObj <| nodes.filterMap fun node =>
    let name := facts.constants[node]!.name
    if name.hasMacroScopes then some (toString node, toJson name.toString) else none

end Audit
