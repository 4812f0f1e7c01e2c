import Lake
import Lake.Load.Workspace
import Protocol

/-! Asks Lake where a workspace keeps its packages, sources and build products. -/

open Lean Lake

structure Request where
  root : String
  sysroot : String
  deriving FromJson

def components (name : Name) : Json :=
  toJson (name.components.map (·.plain))

/-- A module, or the modules below it, or both. -/
def span (srcDir : System.FilePath) (name : Name) (itself below : Bool) (executable := false) :
    Json :=
  json% {
    source: $srcDir, name: $(components name), itself: $itself, below: $below,
    executable: $executable}

/-- The modules that Lake can build for a library: see `LeanLibConfig.isBuildableModule`. -/
def librarySpans (lib : LeanLib) : Array Json :=
  let globs := lib.config.globs
  let roots := lib.roots.filter fun root => globs.any (·.matches root)
  roots.map (span lib.srcDir · true true) ++ globs.map fun
    | .one name => span lib.srcDir name true false
    | .submodules name => span lib.srcDir name false true
    | .andSubmodules name => span lib.srcDir name true true

/-- The files of an input folder that pass its filter, as Lake lists them. -/
def filesIn (folder : InputDir) : IO (Array System.FilePath) := do
  unless ← folder.path.isDir do return #[]
  let paths ← folder.path.walkDir fun path => pure (path.fileName != some ".lake")
  paths.filterM fun path => return !(← path.isDir) && folder.filter path

def describe (pkg : Package) : IO Json := do
  let exes := pkg.leanExes.map fun exe => span exe.root.lib.srcDir exe.root.name true false true
  let silences := (pkg.leanLibs ++ pkg.leanExes.map (·.toLeanLib)).any fun lib =>
    let settings := lib.leanArgs.push (toJson lib.leanOptions).compress ++ lib.weakLeanArgs
    settings.any fun text => (text.splitOn "warn.sorry").length > 1
  let folders : Array InputDir := pkg.configTargets InputDir.configKind
  let single := (pkg.configTargets InputFile.configKind).map InputFile.path
  let inputs := single ++ (← folders.flatMapM filesIn)
  return json% {
    name: $(pkg.baseName.plain), folder: $(pkg.dir), config: $(pkg.configFile),
    products: $(pkg.leanLibDir), spans: $(pkg.leanLibs.flatMap librarySpans ++ exes),
    silences: $silences, input_files: $inputs, input_folders: $(folders.map InputDir.path)}

def main : IO UInt32 := serve fun (request : Request) => do
  let lean ← LeanInstall.get request.sysroot
  let lakeEnv ← (Env.compute (.ofLean lean) lean none).toIO IO.userError
  let config := { lakeEnv, wsDir := request.root, updateToolchain := false }
  let some workspace ← (loadWorkspace config).toBaseIO { ansiMode := .noAnsi }
    | IO.Process.exit 1
  let packages ← workspace.packages.mapM describe
  return (json% {packages: $packages}).compress
