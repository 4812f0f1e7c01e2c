import Lean.Data.Json
import Lean.PrivateName

/-! Every tool reads one JSON request from stdin, and prints its reply as the last line. -/

open Lean

/-- Run a tool. It exits without freeing what it loaded, which would take longer than the work. -/
def serve {α : Type} [FromJson α] (reply : α → IO String) : IO UInt32 := do
  let request ← IO.ofExcept (Json.parse (← (← IO.getStdin).readToEnd) >>= fromJson?)
  let out ← IO.getStdout
  out.putStrLn (← reply request)
  out.flush
  IO.Process.forceExit 0

/-- The name of a module as its file spells it, with no `«»`. -/
def Lean.Name.plain (name : Name) : String :=
  name.toString (escape := false)

/-- A name as its author typed it. -/
def Lean.Name.typed (name : Name) : Name :=
  (privateToUserName name).eraseMacroScopes
