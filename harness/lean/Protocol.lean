import Compatibility

/-! Every tool reads one JSON request from stdin, and prints its reply as the last line. -/

open Lean

/-- Run a tool. -/
def serve {α : Type} [FromJson α] (reply : α → IO String) : IO UInt32 := do
  let request ← IO.ofExcept (Json.parse (← (← IO.getStdin).readToEnd) >>= fromJson?)
  let out ← IO.getStdout
  out.putStrLn (← reply request)
  out.flush
  Compatibility.exitAtOnce

/-- A name with no `«»`. -/
def Lean.Name.plain (name : Name) : String :=
  name.toString (escape := false)

/-- The name of a module as the harness spells it. Only a part that could be misread is quoted, so
two modules are never spelt alike. `names.module_name` does the same in Python. -/
def Lean.Name.spelt (module : Name) : String :=
  ".".intercalate <| module.components.map fun part =>
    if part.plain.any (fun c => c == '.' || c == '«') then s!"«{part.plain}»" else part.plain

/-- A name as its author typed it. -/
def Lean.Name.typed (name : Name) : Name :=
  (privateToUserName name).eraseMacroScopes
