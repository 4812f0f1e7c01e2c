import Statements.Canonical

/-! Prints declarations for people to read. -/

open Lean Meta
open PrettyPrinter hiding ppExpr

namespace Statements

/-- Printing stops after so many steps, since a term that repeats its parts can be vast. -/
def printOptions : Options :=
  Options.empty.set `pp.unicode.fun true |>.set `pp.deepTerms true
    |>.set `pp.maxSteps (20000 : Nat) |>.set `maxRecDepth (100000 : Nat)

/-- A declaration is printed as it reads inside its own namespace. -/
def printContext (name : Name) : Core.Context :=
  Compatibility.coreContext printOptions name.typed.getPrefix [`MeasureTheory, `ProbabilityTheory]

def signature (name : Name) : MetaM Format := do
  let info ← getConstInfo name
  let (stx, _) ← delabCore (.const name (info.levelParams.map .param))
    (delab := Delaborator.delabConstWithSignature (universes := false))
  ppTerm ⟨stx⟩

/-- Each part is laid out by itself, so that one long line does not break the others. -/
def indented (parts : List Format) : String :=
  String.join <| parts.map fun part =>
    "\n  " ++ (Format.group part).pretty 96 (indent := 2) (column := 2)

/-- A definition's value as it was written, before Lean compiled its recursion away. -/
def writtenValue? (info : ConstantInfo) : MetaM (Option Expr) := do
  let some value := info.value? (allowOpaque := true) | return none
  if ← isProp info.type then return none
  if info matches .opaqueInfo _ then
    let isArbitrary := [``Inhabited.default, ``Classical.ofNonempty].any value.getLambdaBody.isAppOf
    return if isArbitrary || (← replacement? info) matches some (.partial _) then none else value
  unless ← isRecursiveDefinition info.name do return value
  let some equation ← getUnfoldEqnFor? info.name | return value
  forallTelescope (← getConstInfo equation).type fun xs e => mkLambdaFVars xs e.appArg!

/-- The number of binders that a signature shows before its colon. -/
def namedBinders : Expr → Nat
  | .forallE name _ rest kind =>
    if name.hasMacroScopes && kind.isExplicit && !rest.hasLooseBVar 0 then 0
    else namedBinders rest + 1
  | _ => 0

/-- The cases of a function that matches on all its arguments, with the author's patterns. -/
def cases? (value : Expr) : MetaM (Option (List Format)) :=
  lambdaTelescope value fun xs body => do
    let some matcher ← matchMatcherApp? body | return none
    let isPlain := !xs.isEmpty && matcher.discrs == xs && matcher.remaining.isEmpty &&
      matcher.alts.all fun alt => xs.all (!alt.containsFVar ·.fvarId!)
    unless isPlain do return none
    let `(match $[$_:matchDiscr],* with $alts:matchAlt*) ← delab body | return none
    some <$> alts.toList.mapM fun (alt : TSyntax ``Parser.Term.matchAlt) => do
      let `(Parser.Term.matchAltExpr| | $patterns,* => $result) := alt.raw | throwError "no case"
      let shown : List Format ← patterns.getElems.toList.mapM fun pattern => ppTerm pattern
      return f!"| {Format.joinSep shown ", "} =>" ++ .nest 2 (.line ++ (← ppTerm result))

def body (info : ConstantInfo) (value : Expr) : MetaM String :=
  lambdaBoundedTelescope value (namedBinders info.type) fun _ rest => do
    if let some cases ← try cases? rest catch _ => pure none then return indented cases
    return " :=" ++ indented [← ppExpr rest]

/-- A field or constructor, below its docstring. -/
def documented (name : Option Name) (shown : Format) : MetaM (List Format) := do
  let some name := name | return [shown]
  let some text ← findDocString? (← getEnv) name | return [shown]
  let words := (text.splitOn "\n").flatMap (·.splitOn " ") |>.filter (!·.isEmpty)
  return [.fill (Format.joinSep ("/--" :: words ++ ["-/"]) .line), shown]

def constructors (type : InductiveVal) : MetaM String := do
  let env ← getEnv
  unless isStructure env type.name do
    return " where" ++ indented (← type.ctors.flatMapM fun name => do
      documented name ("| " ++ (← signature name)))
  forallTelescope (← getConstInfo type.ctors.head!).type fun xs _ => do
    return " where" ++ indented (← (xs.toList.drop type.numParams).flatMapM fun field => do
      let name ← field.fvarId!.getUserName
      documented (getProjFnForField? env type.name name)
        (f!"{name} :" ++ .nest 2 (.line ++ (← ppExpr (← inferType field)))))

/-- What must be said before a definition's name, since it changes what can be proved or run. -/
def modifiers (info : ConstantInfo) : MetaM String := do
  if ← isProp info.type then return ""
  let sealed := if info matches .opaqueInfo _ then "opaque " else ""
  return match ← replacement? info with
    | some (.implementedBy code) => s!"@[implemented_by {code.typed}]\n{sealed}"
    | some (.extern symbols) => s!"@[{" ".intercalate ("extern" :: symbols.map String.quote)}]\n{sealed}"
    | some (.partial _) => "partial "
    | none => sealed

/-- A declaration with the usual notations open, and the constants that occur in it. -/
def print (info : ConstantInfo) : MetaM (String × Array Name) := do
  let space := info.name.typed.getPrefix
  for scope in [space, space.getRoot, `ENNReal, `NNReal, `InnerProductSpace, `Topology, `Gradient] do
    activateScoped scope
  let (rest, terms) ← match info, ← writtenValue? info with
    | .inductInfo type, _ => pure (← constructors type, (← type.ctors.mapM getConstInfo).map (·.type))
    | _, some value => pure (← body info value, [value])
    | _, none => pure ("", [])
  let text := (← modifiers info) ++ (← signature info.name).pretty 96 ++ rest
  let used := (info.type :: terms).foldl (·.insertMany ·.getUsedConstants) ({} : Std.HashSet Name)
  -- Lean marks a private name with a dagger outside its own file.
  let hidden := (used.insert info.name).toList.filter isPrivateName |>.map (·.typed.components.getLastD .anonymous |>.toString)
  return (hidden.foldl (fun text name => text.replace s!"{name}✝" name) text, used.toArray)

end Statements
