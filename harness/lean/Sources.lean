import Protocol

/-! Where each compiled module is. A module is read from the package that has its source, and
never from a search path, on which a leftover of the same name could come first. -/

open Lean System

/-- A package's build folder, and the modules that it owns, each as a path such as `Demo/Main`. -/
structure Folder where
  path : String
  modules : Array String
  deriving FromJson

/-- The field `sources` that `Workspace.run_tool` adds to every request. -/
structure Sources where
  sysroot : String
  /-- If several list a module, the first has it. -/
  folders : Array Folder
  deriving FromJson

namespace Sources

/-- The `.olean` of each module outside the toolchain. It need not have been built. -/
def oleans (sources : Sources) : Std.HashMap Name FilePath := Id.run do
  let mut found := {}
  for folder in sources.folders do
    for stem in folder.modules do
      let name := (stem.splitOn "/").foldl Name.mkStr .anonymous
      found := found.insertIfNew name (FilePath.mk s!"{folder.path}/{stem}.olean")
  return found

/-- An `.olean` with its further parts, which only a file that opens with `module` has. -/
def parts (olean : FilePath) : IO (Array FilePath) := do
  let hidden := olean.addExtension "private"
  return if ← hidden.pathExists then #[olean, olean.addExtension "server", hidden] else #[olean]

/-- The files to give Lean's import functions as `arts`. It also leaves only the toolchain on the
search path, so that a module with no source cannot be imported. -/
def artifacts (sources : Sources) : IO (NameMap ImportArtifacts) := do
  searchPathRef.set (← getBuiltinSearchPath sources.sysroot)
  let mut found := {}
  for (name, olean) in sources.oleans do
    unless ← olean.pathExists do continue
    let oleans ← parts olean
    let code ← if oleans.size == 1 then pure #[] else
      #[olean.withExtension "ir.sig", olean.withExtension "ir"].filterM (·.pathExists)
    found := found.insert name (Compatibility.artifacts oleans code)
  return found

/-- Import modules. `loadExts` loads their notations and instances too, which runs their code. -/
unsafe def load (sources : Sources) (modules : Array Name) (options : Options) (loadExts : Bool) :
    IO Environment := do
  let arts ← sources.artifacts
  enableInitializersExecution
  importModules (modules.map ({ module := · })) options
    (leakEnv := true) (loadExts := loadExts) (arts := arts)

end Sources

/-- The declaration that `module` itself has under `name`: its real name or, failing that, the name
that its author typed, as for a private one. Lean merges theorems that two modules state alike, and
it is an error if a namesake has taken its place, so that `ask_in_groups` imports them apart. -/
def findDeclaration (env : Environment) (module : Name) (name : String) : IO (Option Name) := do
  let some position := env.getModuleIdx? module | return none
  let own := env.header.moduleData[position.toNat]!.constNames
  let found := if own.contains name.toName then some name.toName
    else own.find? (·.toString == name) <|> own.find? (·.typed.toString == name)
  if let some real := found then
    if env.getModuleIdxFor? real != some position && env.header.imports.any (·.module != module) then
      throw <| .userError s!"{name} of {module} is hidden by a namesake"
  return found
