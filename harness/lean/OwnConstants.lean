import Terms.Basic

/-! # The project's own constants under a term -/

open Lean

/-- The constants that these names reach. Those of Lean and Mathlib are listed, but not entered,
and neither is the proof of a theorem, unless `throughProofs` is set. -/
def reachedConstants (env : Environment) (starts : Array Name) (throughProofs := false) :
    Array ConstantInfo := Id.run do
  let mut pending := starts.toList
  let mut seen : NameSet := {}
  let mut found := #[]
  while !pending.isEmpty do
    let name := pending.head!
    pending := pending.tail
    if seen.contains name then continue
    seen := seen.insert name
    let some info := env.find? name | continue
    found := found.push info
    if Terms.isLibrary env name || (info matches .thmInfo _ && !throughProofs) then continue
    pending := info.getUsedConstantsAsSet.toList ++ pending
  return found
