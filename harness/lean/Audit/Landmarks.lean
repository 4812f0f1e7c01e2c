import Audit.Summary

/-! The landmarks are the declarations that missions name. This finds them, and how they use each
other. -/

open Lean

namespace Audit

/-- The nodes of the `audited` modules whose author typed one of `names`. If `anywhere` holds, a
name that is none of theirs may be a constant of any module that was read. -/
def Index.landmarks (index : Index) (audited : Array Bool) (names : Array String)
    (anywhere : Bool) : Array Nat := Id.run do
  if names.isEmpty then return #[]
  let wanted := Std.HashSet.ofArray (names.map String.toName)
  let nodes := (Array.range audited.size).filter (audited[·]!) |>.flatMap index.nodesOf
  let own := nodes.filter (wanted.contains index.constants[·]!.name.typed)
  unless anywhere do return own
  let others := own.foldl (·.erase index.constants[·]!.name.typed) wanted
  return own ++ others.toArray.filterMap (index.named[·]?)

/-- The nodes of the modules `inside` that `start` reaches, without going on past any that `stops`. -/
def Facts.walk (facts : Facts) (inside : Array Bool) (stops : Nat → Bool) (start : Nat) :
    Array Nat := Id.run do
  let mut seen : Std.HashSet Nat := {start}
  let mut pending := #[start]
  let mut found := #[]
  while !pending.isEmpty do
    let node := pending.back!
    pending := pending.pop
    for target in facts.edges[node]! do
      if inside[facts.moduleOf[target]!]! && !seen.contains target then
        seen := seen.insert target
        found := found.push target
        unless stops target do pending := pending.push target
  return found

/-- For each landmark: the nearest `landmarks` that it uses, the other theorems that its own proof
names, and which of all those theorems it reaches short of another landmark. -/
def Facts.uses (facts : Facts) (inside : Array Bool) (landmarks : Array Nat) : Json :=
  let isLandmark := (Std.HashSet.ofArray landmarks).contains
  let isWritten (node : Nat) := facts.owner node == node && (facts.outlineOf node).range.contains node
  let isLemma (node : Nat) :=
    facts.constants[node]! matches .thmInfo _ && isWritten node && !isLandmark node
  let direct := landmarks.map fun node => (facts.walk inside isWritten node).filter isLemma
  let isDirect := (Std.HashSet.ofArray direct.flatten).contains
  let sorted (nodes : Array Nat) := nodes.qsort (· < ·)
  .mkObj <| (landmarks.zip direct).toList.map fun (node, lemmas) =>
    let reached := facts.walk inside isLandmark node
    (toString node, json% {
      landmarks: $(sorted (reached.filter isLandmark)), lemmas_named: $(sorted lemmas),
      lemmas_reached: $(sorted (reached.filter isDirect))})

end Audit
