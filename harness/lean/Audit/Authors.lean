import Audit.Graph

/-! Relates constants, and the sorries in them, to the declarations that somebody wrote. -/

open Lean

namespace Audit

def encloses (range : DeclarationRange) (position : Position) : Bool :=
  !position.lt range.pos && !range.endPos.lt position

/-- The declarations of one module. -/
structure Outline where
  /-- The node of the declaration that each helper belongs to. -/
  parent : Std.HashMap Nat Nat := {}
  range : Std.HashMap Nat DeclarationRange := {}
  deriving Inhabited

def Outline.owner (outline : Outline) (node : Nat) : Nat :=
  outline.parent.getD node node

/-- A helper is named after its parent, and has either no place in the file (`match_1`, `_unary`)
or one inside its parent (a constructor, a field, a `where` clause). -/
partial def Index.outline (index : Index) (position : Nat) : Outline := Id.run do
  let ranges := Std.HashMap.ofArray index.modules[position]!.ranges
  let mut range : Std.HashMap Nat DeclarationRange := {}
  let mut written : Std.HashMap Name Nat := {}
  for node in index.nodesOf position do
    let name := index.constants[node]!.name
    if let some found := ranges[name]? then
      range := range.insert node found.range
      written := written.insert name.typed node
  let rec owner (node : Nat) (stem : Name) : Nat :=
    if stem.isAnonymous then node else
    match written[stem]? with
    | some parent =>
      let inside := range[node]?.all (encloses range[parent]! ·.pos)
      owner (if inside then parent else node) stem.getPrefix
    | none => owner node stem.getPrefix
  let mut parent := {}
  for node in index.nodesOf position do
    let found := owner node index.constants[node]!.name.typed.getPrefix
    if found != node then parent := parent.insert node found
  return { parent, range }

/-- Whether a constant with no parent in its module was made on demand, as equation lemmas are. -/
def Index.madeOnDemand (index : Index) (outline : Outline) (node : Nat) : Bool :=
  let name := index.constants[node]!.name
  !outline.range.contains node &&
    (name.typed.isInternalDetail || index.named.contains name.getPrefix ||
      index.named.contains name.typed.getPrefix)

/-- The declaration that spans `position`; the outermost, if several do. -/
def Outline.at? (outline : Outline) (position : Position) : Option Nat :=
  outline.range.fold (init := none) fun best node range =>
    if encloses range position && best.all (range.pos.lt outline.range[·]!.pos)
    then some (outline.owner node) else best

/-- Where each sorry in a constant was typed, if it says. -/
partial def sorryLabels (constant : ConstantInfo) : Array (Option DeclarationLocation) :=
  let rec visit (e : Expr) : StateM (ExprSet × Array (Option DeclarationLocation)) Unit := do
    if (← get).1.contains e then return
    modify fun (seen, labels) => (seen.insert e, labels)
    if e.isAppOf ``sorryAx then
      modify fun (seen, labels) => (seen, labels.push (Meta.isLabeledSorry? e >>= (·.module?)))
      e.getAppArgs.forM visit
    else e.foldlM (fun _ child => visit child) ()
  (((terms constant).forM visit).run ({}, #[])).2.2

end Audit
