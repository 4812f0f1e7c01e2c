import Audit.Authors

/-! Folds what is known of each constant into its declaration. -/

open Lean

namespace Audit

structure Facts extends Graph where
  outlines : Array (Thunk Outline)
  rejected : Std.HashMap Nat String
  /-- The axioms and rejected constants that each node rests on. -/
  under : Array (Array Nat)
  /-- Lean's own `propext`, `Classical.choice` and `Quot.sound`. -/
  standard : Array Nat

namespace Facts

variable (facts : Facts)

def outlineOf (node : Nat) : Outline :=
  (facts.outlines[facts.moduleOf[node]!]?.map (·.get)).get!

def owner (node : Nat) : Nat := (facts.outlineOf node).owner node

/-- Unsafe code may use unsafe axioms such as `lcProof`, since no theorem can use unsafe code. -/
def footing (node : Nat) : Array Nat :=
  let constant := facts.constants[node]!
  if constant.isUnsafe || constant.isPartial then
    facts.under[node]!.filter fun n => facts.rejected.contains n || !facts.constants[n]!.isUnsafe
  else facts.under[node]!

def doubtful (node : Nat) : Bool := (facts.footing node).any (!facts.standard.contains ·)

/-- A name that tells a private constant, or a home-made `propext`, from its namesakes. -/
def label (node : Nat) : String :=
  let name := facts.constants[node]!.name
  let imitation := [``propext, ``Classical.choice, ``Quot.sound].contains name.typed &&
    !facts.standard.contains node
  if isPrivateName name || imitation then s!"{name.typed} (in {(facts.module node).name.plain})"
  else name.typed.toString

/-- The declaration in which a sorry of `node` was typed, and the line. Lean copies terms between
declarations, as in a mutual block, so this need not be the owner of `node`. -/
def author (position : Std.HashMap Name Nat) (node : Nat) (label : Option DeclarationLocation) :
    Nat × Option Nat :=
  let own := facts.owner node
  Option.getD (dflt := (own, none)) do
    let { module, range := { pos, .. } } ← label
    let home ← position[module]?
    let outline := (← facts.outlines[home]?).get
    if outline.range[own]?.any (encloses · pos) then return (own, some pos.line)
    return (← outline.at? pos, some pos.line)

end Facts

structure Summary where
  footing : Array Nat := #[]
  /-- The lines of its own sorries; 0 where that is not known. -/
  sorries : Array Nat := #[]
  /-- The declarations through which it comes by a sorry, an axiom or a rejection. -/
  via : Array Nat := #[]
  rejection : Option String := none
  /-- The axioms among its own constants. -/
  declares : Array Nat := #[]
  deriving Inhabited

def union (a b : Array Nat) : Array Nat :=
  if a.isEmpty then b else b.foldl (fun a x => if a.contains x then a else a.push x) a

abbrev Summaries := Std.HashMap Nat Summary

def Summaries.update (all : Summaries) (node : Nat) (f : Summary → Summary) : Summaries :=
  all.alter node fun summary => f (summary.getD {})

/-- Record why a node is in doubt. -/
def Facts.explain (facts : Facts) (position : Std.HashMap Name Nat) (all : Summaries) (node : Nat) :
    Summaries := Id.run do
  let constant := facts.constants[node]!
  let owner := facts.owner node
  let (gaps, others) := facts.edges[node]!.partition (facts.constants[·]!.name == ``sorryAx)
  let mut via := (others.filter facts.doubtful).map facts.owner
  let mut all := all
  unless gaps.isEmpty do
    for label in sorryLabels constant do
      let (author, line) := facts.author position node label
      via := via.push author
      all := all.update author fun s =>
        { s with sorries := union s.sorries #[line.getD 0], footing := union s.footing gaps }
  return all.update owner fun s => { s with
    via := s.via ++ via.filter (· != owner)
    rejection := s.rejection <|> facts.rejected[node]?
    declares := if constant.isAxiom then s.declares.push node else s.declares }

/-- Summarize the declarations of the `audited` modules, and the doubtful ones below them. -/
def Facts.summarize (facts : Facts) (position : Std.HashMap Name Nat) (audited : Array Bool) :
    Summaries := Id.run do
  let mut all : Summaries := {}
  for node in facts.reached do
    let doubtful := facts.doubtful node && facts.constants[node]!.name != ``sorryAx
    if doubtful || audited[facts.moduleOf[node]!]! then
      all := all.update (facts.owner node) fun s =>
        { s with footing := union s.footing (facts.footing node) }
    if doubtful then all := facts.explain position all node
  return all

/-- The `landmarks` that a node uses, directly or through other constants of the project. -/
def Facts.nearest (facts : Facts) (inProject : Array Bool) (landmarks : Std.HashSet Nat)
    (start : Nat) : Array Nat := Id.run do
  let mut seen : Std.HashSet Nat := {start}
  let mut pending := #[start]
  let mut found := #[]
  while !pending.isEmpty do
    let node := pending.back!
    pending := pending.pop
    for target in facts.edges[node]! do
      if inProject[facts.moduleOf[target]!]! && !seen.contains target then
        seen := seen.insert target
        if landmarks.contains target then found := found.push target
        else pending := pending.push target
  return found

/-- Pairs of written declarations that share a name, and that some module imports together. -/
def Facts.duplicates (facts : Facts) (audited : Array Bool) : Array (Nat × Nat) := Id.run do
  let mut pairs := #[]
  for (_, nodes) in facts.shared do
    unless nodes.any (audited[facts.moduleOf[·]!]!) do continue
    let written := nodes.filter fun node => (facts.outlineOf node).range.contains node
    for second in written do
      let meets first := first < second && facts.modules.any fun module =>
        [first, second].all (module.visible.testBit facts.moduleOf[·]!)
      if let some first := written.find? meets then pairs := pairs.push (first, second)
  return pairs

end Audit
