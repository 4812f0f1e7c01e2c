import Audit.Modules

/-! The graph of constants. A node is one constant of one module, so a theorem that two modules
declare is two nodes, and whoever can see both depends on both. -/

open Lean

namespace Audit

structure Index where
  modules : Array Module
  /-- The first node of each module. -/
  start : Array Nat := #[]
  constants : Array ConstantInfo := #[]
  moduleOf : Array Nat := #[]
  /-- The first node with each name. -/
  named : Std.HashMap Name Nat := {}
  /-- All nodes of each name that several modules declare. -/
  shared : Std.HashMap Name (Array Nat) := {}

def Index.build (modules : Array Module) : Index := Id.run do
  let total := modules.foldl (· + ·.data.constants.size) 0
  let mut named : Std.HashMap Name Nat := .emptyWithCapacity total
  let mut shared : Std.HashMap Name (Array Nat) := {}
  let mut start := #[]
  let mut moduleOf := Array.emptyWithCapacity total
  for module in modules, position in 0...modules.size do
    start := start.push moduleOf.size
    for name in module.data.constNames do
      let node := moduleOf.size
      let (earlier, grown) := named.getThenInsertIfNew? name node
      named := grown
      if let some first := earlier then
        shared := shared.alter name fun nodes => (nodes.getD #[first]).push node
      moduleOf := moduleOf.push position
  return { modules, start, moduleOf, named, shared,
           constants := modules.flatMap (·.data.constants) }

def Index.nodesOf (index : Index) (position : Nat) : Array Nat :=
  Array.range' index.start[position]! index.modules[position]!.data.constants.size

def Index.module (index : Index) (node : Nat) : Module :=
  index.modules[index.moduleOf[node]!]!

/-- Add to `found` the nodes that `name` can mean in the module at `position`. -/
def Index.resolve (index : @& Index) (position : Nat) (name : @& Name) (found : Array Nat) :
    Array Nat :=
  match index.shared[name]? with
  | some nodes =>
    match nodes.find? (index.moduleOf[·]! == position) with
    | some own => found.push own
    | none => found ++ nodes.filter (index.modules[position]!.visible.testBit index.moduleOf[·]!)
  | none => match index.named[name]? with
    | some node => found.push node
    | none => found

/-- The subterms of one constant that have been seen. A slot of `table` holds an address and the
`round` that wrote it, so that the table needs no clearing between constants. -/
structure Walk where
  table : Array Nat := .replicate 0x8000 0
  overflow : Std.HashSet Nat := {}
  round : USize := 0
  found : Array Nat := #[]

mutual

unsafe def Walk.visit (index : @& Index) (position : Nat) (e : @& Expr) (walk : Walk) : Walk :=
  let address := ptrAddrUnsafe e >>> 3
  let entry := (address <<< 16 ||| walk.round).toNat
  let slot := (address &&& 0x7fff).toNat
  let held := walk.table[slot]!
  if held == entry then walk
  else if held.toUSize &&& 0xffff != walk.round then
    Walk.enter index position e { walk with table := walk.table.set! slot entry }
  else if walk.overflow.contains entry then walk
  else Walk.enter index position e { walk with overflow := walk.overflow.insert entry }

unsafe def Walk.enter (index : @& Index) (position : Nat) (e : @& Expr) (walk : Walk) : Walk :=
  match e with
  | .app a b | .lam _ a b _ | .forallE _ a b _ =>
    (walk.visit index position a).visit index position b
  | .letE _ a b c _ =>
    ((walk.visit index position a).visit index position b).visit index position c
  | .mdata _ a => walk.visit index position a
  | .proj name _ a =>
    Walk.visit index position a { walk with found := index.resolve position name walk.found }
  | .const name _ => { walk with found := index.resolve position name walk.found }
  | _ => walk

end

def terms : ConstantInfo → List Expr
  | .recInfo info => info.type :: info.rules.map (·.rhs)
  | constant => constant.type :: (constant.value? (allowOpaque := true)).toList

/-- The constants that the kernel declares together with this one. -/
def companions : ConstantInfo → List Name
  | .inductInfo info => info.all ++ info.ctors
  | .ctorInfo info => [info.induct]
  | .recInfo info => info.all
  | _ => []

/-- What each node mentions. A walk has 16 bits for its round, so `nodes` must be short. -/
unsafe def Index.mentions (index : Index) (nodes : Array Nat) : Array (Array Nat) := Id.run do
  let mut walk : Walk := {}
  let mut all := #[]
  for node in nodes do
    let constant := index.constants[node]!
    let position := index.moduleOf[node]!
    let found := (companions constant).foldr (index.resolve position) #[]
    walk := { walk with round := walk.round + 1, overflow := {}, found }
    for term in terms constant do walk := walk.visit index position term
    all := all.push walk.found
  return all

structure Graph extends Index where
  /-- The nodes that the roots reach. -/
  reached : Array Nat
  isReached : Array Bool
  /-- What each reached node mentions. -/
  edges : Array (Array Nat)

/-- Follow every mention from `roots`, a wave at a time, on all cores. -/
unsafe def Index.explore (index : Index) (roots : Array Nat) : Graph := Id.run do
  let mut edges := Array.replicate index.constants.size #[]
  let mut seen := roots.foldl (·.set! · true) (Array.replicate index.constants.size false)
  let mut reached := #[]
  let mut wave := roots
  while !wave.isEmpty do
    reached := reached ++ wave
    let batches := (Array.range ((wave.size + 511) / 512)).map fun i =>
      let batch := wave.extract (512 * i) (512 * (i + 1))
      (batch, Task.spawn fun _ => index.mentions batch)
    wave := #[]
    for (batch, task) in batches do
      for node in batch, targets in task.get do
        edges := edges.set! node targets
        for target in targets do
          unless seen[target]! do
            seen := seen.set! target true
            wave := wave.push target
  return { index with reached, isReached := seen, edges }

end Audit
