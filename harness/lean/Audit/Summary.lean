import Audit.Authors
import Audit.Footing

/-! Folds what is known against each constant into its declaration. -/

open Lean

namespace Audit

structure Facts extends Graph, Footing where
  outlines : Array (Thunk Outline)
  rejected : Std.HashMap Nat String

namespace Facts

variable (facts : Facts)

def outlineOf (node : Nat) : Outline :=
  (facts.outlines[facts.moduleOf[node]!]?.map (·.get)).get!

def owner (node : Nat) : Nat := (facts.outlineOf node).owner node

def isSorry (node : Nat) : Bool :=
  facts.constants[node]!.name == ``sorryAx && (facts.module node).isCore

/-- Whether it is one of the toolchain's unsafe axioms, such as `lcProof`. Unsafe code may use
these, since no theorem can use unsafe code. -/
def isForUnsafeCode (node : Nat) : Bool :=
  facts.constants[node]!.isUnsafe && (facts.module node).isCore

/-- What a node rests on beyond the standard axioms. -/
def restsOn (node : Nat) : Array Nat :=
  let constant := facts.constants[node]!
  let sources := facts.under.getD node #[]
  if constant.isUnsafe || constant.isPartial then sources.filter (!facts.isForUnsafeCode ·)
  else sources

def doubtful (node : Nat) : Bool := !(facts.restsOn node).isEmpty

/-- Whether a node is an extra axiom, or a use of the compiler. -/
def isAssumption (node : Nat) : Bool :=
  let isAxiom := facts.constants[node]!.isAxiom && !facts.isSorry node
  (isAxiom || facts.compilerUses.contains node) && !facts.isForUnsafeCode node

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

/-- What is known against a declaration. -/
structure Summary where
  restsOn : Array Nat := #[]
  /-- The lines of its own sorries; 0 where that is not known. -/
  sorries : Array Nat := #[]
  /-- The declarations through which it comes by a sorry, an axiom or a rejection. -/
  via : Array Nat := #[]
  rejection : Option String := none
  /-- The assumptions among its own constants. -/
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
  let owner := facts.owner node
  let (gaps, others) := facts.edges[node]!.partition facts.isSorry
  let mut via := (others.filter facts.doubtful).map facts.owner
  let mut all := all
  unless gaps.isEmpty do
    for label in sorryLabels facts.constants[node]! do
      let (author, line) := facts.author position node label
      via := via.push author
      all := all.update author fun s =>
        { s with sorries := union s.sorries #[line.getD 0], restsOn := union s.restsOn gaps }
  return all.update owner fun s => { s with
    restsOn := union s.restsOn (facts.restsOn node)
    via := s.via ++ via.filter (· != owner)
    rejection := s.rejection <|> facts.rejected[node]?
    declares := if facts.isAssumption node then s.declares.push node else s.declares }

/-- Summarize the declarations that are in doubt. A helper, such as a field, has a summary of its
own only if it is one of the `landmarks`. -/
def Facts.summarize (facts : Facts) (position : Std.HashMap Name Nat) (landmarks : Array Nat) :
    Summaries :=
  let doubtful := facts.under.keysArray.filter fun node => facts.doubtful node && !facts.isSorry node
  let all := (doubtful.qsort (· < ·)).foldl (facts.explain position) {}
  let helpers := landmarks.filter fun node => facts.doubtful node && facts.owner node != node
  helpers.foldl (init := all) fun all node =>
    all.insert node { restsOn := facts.restsOn node, via := #[facts.owner node] }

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
