import Audit.Graph

/-! Sends constants through the kernel again. One environment grows in dependency order, and each
declaration is checked, in a task of its own, against the environment as it was just before. So
nothing is imported twice, no proof can use itself, and one rejection does not hide the next. -/

open Lean

namespace Audit

@[extern "lean_environment_add"]
opaque addUnchecked (env : Kernel.Environment) (constant : ConstantInfo) : Kernel.Environment := env

@[extern "lean_environment_mark_quot_init"]
opaque withQuotients (env : Kernel.Environment) : Kernel.Environment := env

/-- Whether a stored part of an inductive type is the one that the kernel has just derived. -/
def sameAsDerived : ConstantInfo → Option ConstantInfo → Bool
  | .ctorInfo a, some (.ctorInfo b) => a == b
  | .recInfo a, some (.recInfo b) => a == b
  | .inductInfo a, some (.inductInfo b) => a == b
  | _, _ => false

def inductiveDeclaration (block : Array ConstantInfo) : Option Declaration := do
  let find name := block.find? (·.name == name)
  let first ← block.findSome? fun | .inductInfo info => some info | _ => none
  let types ← first.all.mapM fun name => do
    let .inductInfo info ← find name | none
    let ctors ← info.ctors.mapM fun name => return { name, type := (← find name).type }
    return { name, type := info.type, ctors }
  return .inductDecl first.levelParams first.numParams types first.isUnsafe

/-- Unsafe and partial definitions may call themselves. The kernel lets no proof use them. -/
def mayRecurse : ConstantInfo → Bool
  | .defnInfo info => info.safety != .safe
  | _ => false

def declaration (block : Array ConstantInfo) : Option Declaration :=
  match block with
  | #[.thmInfo info] => some (.thmDecl info)
  | #[.axiomInfo info] => some (.axiomDecl info)
  | #[.opaqueInfo info] => some (.opaqueDecl info)
  | #[.defnInfo info] =>
    if info.safety == .safe then some (.defnDecl info)
    else some (.mutualDefnDecl [{ info with name := info.name.num 0 }])
  | _ => inductiveDeclaration block

/-- Why the kernel rejects a block of constants, if it does. -/
def objection (env : Kernel.Environment) (block : Array ConstantInfo) : BaseIO (Option String) := do
  let some declaration := declaration block | return "it belongs to no inductive type"
  match Compatibility.checkInKernel env declaration with
  | .error (.declTypeMismatch ..) => return "its proof or value does not have the stated type"
  | .error error => return ((← (error.toMessageData {}).toString).splitOn "\n").head!
  | .ok env =>
    if declaration matches .inductDecl .. && !block.all fun c => sameAsDerived c (env.find? c.name)
    then return "its constructors or recursors are not those that the kernel derives"
    else return none

/-- The name shared by constants that enter the kernel together. -/
def Graph.blockName (graph : Graph) (node : Nat) : Name :=
  match graph.constants[node]! with
  | .inductInfo info => info.all.headD info.name
  | .recInfo info => info.all.headD info.name
  | .ctorInfo info =>
    let types := graph.resolve graph.moduleOf[node]! info.induct #[]
    match types.map (graph.constants[·]!) with
    | #[ConstantInfo.inductInfo type] => type.all.headD info.induct
    | _ => info.name
  | constant => constant.name

/-- The blocks of a module that are reached, each after those that it mentions. -/
partial def Graph.blocks (graph : Graph) (position : Nat) : Array (Array Nat) :=
  let nodes := graph.nodesOf position
  let members := nodes.groupByKey graph.blockName
  let rec visit (node : Nat) : StateM (NameHashSet × Array (Array Nat)) Unit := do
    let name := graph.blockName node
    if (← get).1.contains name then return
    modify fun (seen, order) => (seen.insert name, order)
    for member in members[name]! do
      for target in graph.edges[member]! do
        if graph.moduleOf[target]! == position then visit target
    modify fun (seen, order) => (seen, order.push members[name]!)
  (((nodes.filter (graph.isReached[·]!)).forM visit).run ({}, #[])).2.2

/-- Start the checks of one module. `env` lacks the names that several modules declare. -/
def Graph.startChecks (graph : Graph) (env : Kernel.Environment) (position : Nat) :
    BaseIO (Array (Array Nat × Task (Option String))) := do
  let mut env := env
  for (name, _) in graph.shared do
    if let some node := (graph.resolve position name #[])[0]? then
      if graph.moduleOf[node]! != position then env := addUnchecked env graph.constants[node]!
  let start env block := (block, ·) <$> (objection env (block.map (graph.constants[·]!))).asTask
  let mut checks := #[]
  let mut recursive := #[]
  for block in graph.blocks position do
    if block.all (mayRecurse graph.constants[·]!) then recursive := recursive.push block
    else checks := checks.push (← start env block)
    env := block.foldl (addUnchecked · graph.constants[·]!) env
  return checks ++ (← recursive.mapM (start env))

/-- Stands for one replay of a module: its content, and how much of it is reached. -/
def Graph.replayKey (graph : Graph) (position : Nat) : UInt64 :=
  (graph.nodesOf position).foldl (init := graph.modules[position]!.key) fun key node =>
    mixHash key (hash graph.isReached[node]!)

/-- Replay what is reached of the `wanted` modules. Return the rejected nodes with the reasons. -/
def Graph.replay (graph : Graph) (wanted : Array Bool) : IO (Std.HashMap Nat String) := do
  unless wanted.any id do return {}
  let mut env := withQuotients (← importModules #[] {}).toKernelEnv
  let mut checks := #[]
  for module in graph.modules, position in 0...graph.modules.size do
    if wanted[position]! then checks := checks ++ (← graph.startChecks env position)
    -- The kernel also looks up constants that no term mentions: those behind its literals.
    let builtIn := module.name.getRoot == `Init
    for node in graph.nodesOf position, name in module.data.constNames do
      if (builtIn || graph.isReached[node]!) && !graph.shared.contains name then
        env := addUnchecked env graph.constants[node]!
  let mut rejected := {}
  for (block, task) in checks do
    if let some reason := task.get then rejected := block.foldl (·.insert · reason) rejected
  return rejected

end Audit
