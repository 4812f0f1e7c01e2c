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

/-- The ways to use up `values` on a proof of `claim`, going through `∀`, `→`, `∧`, `↔` and
definitions. `fuel` bounds the unfolding of recursive ones. -/
partial def applications (proof : Application) (claim : Expr) (values : List String)
    (fuel := 8) : MetaM (List String) := do
  let claim := claim.cleanupAnnotations.headBeta
  if let .forallE name type body info := claim then
    let proof := { proof with needsExplicit := proof.needsExplicit || !info.isExplicit }
    let give (argument : String) (rest : List String) := withLocalDecl name info type fun x =>
      applications (proof.push argument) (body.instantiate1 x) rest fuel
    if ← isProp type then return ← give "?_" values
    if (← isClass? type).isSome then
      return ← give (if info.isInstImplicit then "_" else "inferInstance") values
    let value :: rest := values | return [proof.text]
    return ← give (asArgument value) rest
  if values.isEmpty then return [proof.text]
  let within (proof : Application) (part : Expr) := applications proof part values fuel
  if let some (a, b) := claim.and? then
    return (← within (proof.field ``And.left) a) ++ (← within (proof.field ``And.right) b)
  if let some (a, b) := claim.iff? then
    return (← within (proof.field ``Iff.mp) (← mkArrow a b)) ++
      (← within (proof.field ``Iff.mpr) (← mkArrow b a))
  if let .letE _ _ value body _ := claim then return ← within proof (body.instantiate1 value)
  let some unfolded ← unfoldDefinition? claim | return []
  if fuel == 0 then return [] else applications proof unfolded values (fuel - 1)

end Certificates
