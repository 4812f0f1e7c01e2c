import Lean

/-! All that differs between the versions of Lean. `first` takes the earliest form that the
compiling Lean accepts, so the newest form comes first. -/

open Lean System

namespace Compatibility

/-- Exit without freeing what was loaded, which would take longer than the work. -/
def exitAtOnce : IO UInt32 := by
  first
  | exact IO.Process.forceExit 0
  | exact IO.Process.exit 0

/-- Have the kernel check a declaration, with no limit on its work. -/
def checkInKernel (env : Kernel.Environment) (declaration : Declaration) :
    Except Kernel.Exception Kernel.Environment := by
  first
  | exact env.addDeclCore 0 0 declaration none
  | exact env.addDeclCore 0 declaration none

/-- The files of a compiled module: the parts of its `.olean`, and those of its code. -/
def artifacts (oleans code : Array FilePath) : ImportArtifacts := by
  first
  | exact ImportArtifacts.ofArrays #[oleans, code]
  | exact ImportArtifacts.ofArray (oleans.extract 0 1 ++ code ++ oleans.extract 1)

/-- A context with no limit on time, inside a namespace and with others open. -/
def coreContext (options : Options) (inside : Name := .anonymous) (opened : List Name := []) :
    Core.Context :=
  { fileName := "", fileMap := default, options, maxHeartbeats := 0, maxRecDepth := 100000,
    currNamespace := inside, openDecls := opened.map (OpenDecl.simple · []) }

/-- Run `work`, and raise an exception once it has taken Lean's usual share of time. -/
def withUsualLimit {α : Type} (work : MetaM α) : MetaM α :=
  withCurrHeartbeats <| withTheReader Core.Context ({ · with maxHeartbeats := 200000 * 1000 }) work

-- Derived here, so that it compares whatever fields this Lean has.
deriving instance BEq for InductiveVal

end Compatibility
