import Lean

/-!
# The exporter's monad, and the JSON form of a term

| JSON | term |
| --- | --- |
| `3` | the variable bound at depth 3, counted from the outside |
| `null` | a proof, an instance, or an argument that is ignored |
| `"Real"` | a constant with no arguments |
| `"#type"`, `"#prop"` | a universe |
| `["c", name, hidden, args…]` | a constant, fully applied; the first `hidden` are implicit |
| `["n", 5]` | a natural number |
| `["s", text]` | a string |
| `["a", f, args…]` | an application |
| `["l", name, type, body]` | a function |
| `["p", name, type, body]` | a function type |
| `["all", name, type, body]` | a universal quantifier |
| `["imp", name, hypothesis, body]` | an implication or an instance binder; it binds no variable |
| `["x", reason]` | something that cannot be exported |

A constant's proof and instance arguments are left out. These constants are the exporter's own:

| constant | meaning |
| --- | --- |
| `record fields` | a structure; `fields` is a function whose binders are the fields |
| `record.mk values…`, `record.get place value` | its constructor and projections |
| `#inductive name count params… (ctor isRecursive fields)…` | any other inductive type |
| `#construct ctor number values…`, `#cases value alternatives…` | its constructors and case split |
-/

open Lean Meta

namespace Terms

structure Context where
  /-- The constants to which the evaluator gives a meaning, each with the arguments that it
  ignores. -/
  known : NameMap (Array Nat)
  /-- The depth at which each variable in scope was bound. -/
  levels : FVarIdMap Nat := {}
  depth : Nat := 0
  /-- How many library definitions are being unfolded, one inside the other. -/
  unfolding : Nat := 0

structure State where
  definitions : NameMap Json := {}
  /-- Whether each definition met so far can be used. One in progress counts as usable. -/
  usable : NameMap Bool := {}
  standard : Std.HashMap Expr Bool := {}
  /-- The nodes written for the current statement. -/
  size : Nat := 0

abbrev M := ReaderT Context <| StateRefT State MetaM

def maxSize := 50000
def maxUnfolding := 16

def libraryRoots : List Name := [`Init, `Std, `Lean, `Batteries, `Mathlib]

/-- The first part of the name of the module from which a constant was imported. -/
def rootOf? (env : Environment) (name : Name) : Option Name :=
  (env.getModuleIdxFor? name).map (env.header.modules[·.toNat]!.module.getRoot)

/-- Whether a constant comes from Lean or Mathlib, whose names the evaluator may trust. -/
def isLibrary (env : Environment) (name : Name) : Bool :=
  (rootOf? env name).any libraryRoots.contains

def node (tag : String) (rest : Array Json) : Json := .arr (#[.str tag] ++ rest)

def constant (name : Name) (args : Array Json := #[]) (hidden := 0) : Json :=
  if args.isEmpty then .str name.toString
  else node "c" (#[.str name.toString, toJson hidden] ++ args)

def ownConstant (name : String) (args : Array Json) : Json :=
  node "c" (#[.str name, toJson (0 : Nat)] ++ args)

def numeral (n : Nat) : Json := node "n" #[toJson n]

def text (s : String) : Json := node "s" #[.str s]

def application (f : Json) (args : Array Json) : Json :=
  if args.isEmpty then f else node "a" (#[f] ++ args)

def binder (tag : String) (name : Name) (type body : Json) : Json :=
  let shown := if name.hasMacroScopes then "_" else name.toString (escape := false)
  node tag #[.str shown, type, body]

/-- Marks a gap. A library definition is of use only when it has none, so there this fails. -/
def gap (reason : String) : M Json := do
  if (← read).unfolding > 0 then throwError reason
  return node "x" #[.str reason]

def withLevel (x : Expr) (k : M α) : M α :=
  withReader (fun c => { c with levels := c.levels.insert x.fvarId! c.depth, depth := c.depth + 1 }) k

/-- Whether the inhabitants of a type are left out: proofs and instances. -/
def isErased (type : Expr) : MetaM Bool := isProp type <||> Option.isSome <$> isClass? type

def orOnError (x : M α) (fallback : M α) : M α := tryCatchRuntimeEx x fun _ => fallback

end Terms
