import Audit.Graph

/-! Works out what each constant rests on: axioms, the compiler, and what the kernel rejected. -/

open Lean

namespace Audit

/-- The marks of a node are bits. The lowest three say which of these axioms it rests on. -/
def standardAxioms : List Name := [``Classical.choice, ``Quot.sound, ``propext]

/-- It rests on something else too. -/
def otherMark : UInt8 := 8

/-- It is one of `compilerConstants`. This mark is not passed on. -/
def compilerMark : UInt8 := 16

def inheritedMarks : UInt8 := 15

/-- Through these a proof trusts the compiler. Newer tactics declare an axiom for each use. -/
def compilerConstants : List Name :=
  [`Lean.ofReduceBool, `Lean.ofReduceNat, `Lean.trustCompiler, `Lean.reduceBool, `Lean.reduceNat]

structure Footing where
  marks : ByteArray
  /-- The nodes that mention one of `compilerConstants`, each with that constant. -/
  compilerUses : Std.HashMap Nat Name
  /-- For each node with `otherMark`, the other axioms, compiler uses and rejected nodes below. -/
  under : Std.HashMap Nat (Array Nat)

/-- The toolchain's own constant of this name, and not a namesake. -/
def Graph.coreNode? (graph : Graph) (name : Name) : Option Nat :=
  (graph.shared.getD name graph.named[name]?.toArray).find? (graph.module · |>.isCore)

/-- The marks that nodes have in themselves, and the nodes that have `otherMark` in themselves. -/
def Graph.ownMarks (graph : Graph) (rejected : Array Nat) : ByteArray × Array Nat := Id.run do
  let mut marks : ByteArray := ⟨.replicate graph.constants.size 0⟩
  for name in standardAxioms, bit in [1, 2, 4] do
    if let some node := graph.coreNode? name then marks := marks.set! node bit
  for node in compilerConstants.filterMap graph.coreNode? do marks := marks.set! node compilerMark
  let axioms := graph.reached.filter fun node => graph.constants[node]!.isAxiom && marks[node]! == 0
  let sources := axioms ++ rejected.filter (!graph.constants[·]!.isAxiom)
  return (sources.foldl (·.set! · otherMark) marks, sources)

/-- Pass marks on to users, a module at a time, and find the uses of the compiler. Within a module
they are passed on until nothing changes, which is right on cycles too, such as the one between a
type and its constructors. -/
def Graph.spreadMarks (graph : Graph) (marks : ByteArray) : ByteArray × Array Nat := Id.run do
  let mut marks := marks
  let mut compilerUses := #[]
  let mut users : Array (Array Nat) := .replicate graph.constants.size #[]
  for position in 0...graph.modules.size do
    let start := graph.start[position]!
    let mut pending := #[]
    for node in start...(start + graph.modules[position]!.data.constants.size) do
      let mut found : UInt8 := 0
      for target in graph.edges[node]! do
        found := found ||| marks[target]!
        if start ≤ target then users := users.modify target (·.push node)
      if found &&& compilerMark != 0 && marks[node]! != compilerMark then
        compilerUses := compilerUses.push node
        found := found ||| otherMark
      marks := marks.set! node (marks[node]! ||| (found &&& inheritedMarks))
      if marks[node]! != 0 then pending := pending.push node
    while !pending.isEmpty do
      let node := pending.back!
      pending := pending.pop
      for user in users[node]! do
        let grown := marks[user]! ||| (marks[node]! &&& inheritedMarks)
        if grown != marks[user]! then
          marks := marks.set! user grown
          pending := pending.push user
  return (marks, compilerUses)

/-- For each node with `otherMark`, the `sources` that it reaches. Such nodes are usually few. -/
def Graph.sourcesUnder (graph : Graph) (marks : ByteArray) (sources : Array Nat) :
    Std.HashMap Nat (Array Nat) := Id.run do
  let marked (node : Nat) := marks[node]! &&& otherMark != 0
  let mut users : Std.HashMap Nat (Array Nat) := {}
  for node in graph.reached.filter marked do
    for target in graph.edges[node]!.filter marked do
      users := users.alter target fun known => (known.getD #[]).push node
  let mut under : Std.HashMap Nat (Array Nat) := {}
  for source in sources do
    let mut pending := #[source]
    while !pending.isEmpty do
      let node := pending.back!
      pending := pending.pop
      if (under.getD node #[]).back? != some source then
        under := under.alter node fun known => (known.getD #[]).push source
        pending := pending ++ users.getD node #[]
  return under

def Graph.footing (graph : Graph) (rejected : Array Nat) : Footing :=
  let (own, sources) := graph.ownMarks rejected
  let (marks, uses) := graph.spreadMarks own
  let mentioned (node : Nat) :=
    graph.constants[(graph.edges[node]!.find? (own[·]! == compilerMark)).getD node]!.name
  { marks, compilerUses := .ofArray (uses.map fun node => (node, mentioned node)),
    under := graph.sourcesUnder marks (sources ++ uses.filter (own[·]! != otherMark)) }

end Audit
