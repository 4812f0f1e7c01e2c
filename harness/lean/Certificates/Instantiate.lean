import Lean

/-!
# Applying a claim to the values of a counterexample

The result is the text of a term such as `claim (-1) 2 ?_`, with a hole for each hypothesis.
-/

open Lean Meta

namespace Certificates

/-- A proof applied to some arguments. It has two spellings, since `@` is needed only if an
implicit argument is given. -/
structure Application where
  plain : String
  explicit : String
  needsExplicit := false

def Application.text (application : Application) : String :=
  if application.needsExplicit then application.explicit else application.plain

def Application.push (application : Application) (argument : String) : Application :=
  { application with
    plain := s!"{application.plain} {argument}", explicit := s!"{application.explicit} {argument}" }

/-- A field, such as `And.left`, of a proof of two propositions. -/
def Application.field (application : Application) (field : Name) : Application where
  plain := s!"({application.text}).{field.getString!}"
  explicit := s!"@{field} _ _ ({application.text})"

def asArgument (value : String) : String :=
  if value.toList.all (fun c => c.isAlphanum || c == '_') then value else s!"({value})"

/-- If a hypothesis is `∀ x y, f x y = …` for an `f` among `unknown`: that `f`, and a proof by
`rfl`, from which Lean works out what `f` is. -/
def definitionOf? (unknown : List Expr) (hypothesis : Expr) : MetaM (Option (Expr × String)) :=
  forallTelescope hypothesis fun xs equation => do
    let some (_, left, right) := equation.cleanupAnnotations.eq? | return none
    let some defined := unknown.find? fun f => left == mkAppN f xs || right == mkAppN f xs
      | return none
    let blanks := String.join (xs.toList.map fun _ => " _")
    return (defined, if xs.isEmpty then "rfl" else s!"(fun{blanks} => rfl)")

/-- The ways to use up `values` on a proof of `claim`, going through `∀`, `→`, `∧`, `↔` and
definitions. `fuel` bounds the unfolding of recursive ones. A variable with no value is `unknown`
until a hypothesis defines it. -/
partial def applications (proof : Application) (claim : Expr) (values : List (Option String))
    (unknown : List Expr := []) (fuel := 8) : MetaM (List String) := do
  let claim := claim.cleanupAnnotations.headBeta
  if let .forallE name type body info := claim then
    let proof := { proof with needsExplicit := proof.needsExplicit || !info.isExplicit }
    return ← withLocalDecl name info type fun x => do
      let give (argument : String) (rest : List (Option String)) (unknown : List Expr) :=
        applications (proof.push argument) (body.instantiate1 x) rest unknown fuel
      if ← isProp type then
        if let some (defined, byRfl) ← definitionOf? unknown type then
          return ← give byRfl values (unknown.erase defined)
        return ← give "?_" values unknown
      if (← isClass? type).isSome then
        return ← give (if info.isInstImplicit then "_" else "inferInstance") values unknown
      match values with
      | some value :: rest => give (asArgument value) rest unknown
      | none :: rest => give "_" rest (x :: unknown)
      | [] => return if unknown.isEmpty then [proof.text] else []
  if values.isEmpty then return if unknown.isEmpty then [proof.text] else []
  let within (proof : Application) (part : Expr) := applications proof part values unknown fuel
  if let some (a, b) := claim.and? then
    return (← within (proof.field ``And.left) a) ++ (← within (proof.field ``And.right) b)
  if let some (a, b) := claim.iff? then
    return (← within (proof.field ``Iff.mp) (← mkArrow a b)) ++
      (← within (proof.field ``Iff.mpr) (← mkArrow b a))
  if let .letE _ _ value body _ := claim then return ← within proof (body.instantiate1 value)
  let some unfolded ← unfoldDefinition? claim | return []
  if fuel == 0 then return [] else applications proof unfolded values unknown (fuel - 1)

end Certificates
