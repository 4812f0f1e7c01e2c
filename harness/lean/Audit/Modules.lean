import Sources

/-! Reads compiled modules one by one, without importing them. Nothing in them runs, and modules
that declare the same name can sit side by side. -/

open Lean System

namespace Audit

structure Module where
  name : Name
  /-- The files it was read from. -/
  files : Array FilePath
  /-- Whether it comes with the toolchain. -/
  isCore : Bool
  /-- The most private part, which holds every constant with its body. -/
  data : ModuleData
  /-- Positions of the direct imports. -/
  imports : Array Nat
  /-- The positions of this module and all that it imports, as a bit set. -/
  visible : Nat
  /-- Changes when the module, or anything that it imports, changes. -/
  key : UInt64
  deriving Inhabited

structure Loaded where
  /-- Each module comes after its imports. -/
  modules : Array Module := #[]
  position : Std.HashMap Name Nat := {}
  /-- The modules that are imported, but that neither a package nor the toolchain has. -/
  orphans : Array Name := #[]
  /-- The modules whose files are not those that Lake wrote. -/
  damaged : Array Name := #[]

structure Shelves where
  oleans : Std.HashMap Name FilePath
  toolchain : FilePath
  /-- Whether a module is known by its content. For others, size and time of change are used. -/
  byContent : Name → Bool

/-- The hash of a file, which must agree with the one that Lake noted beside it, if it did. Lake
has written the hash both plain and mixed, and in both bases. -/
def checkedHash (file : FilePath) : IO UInt64 := do
  let found := hash (← IO.FS.readBinFile file)
  let .ok noted ← (IO.FS.readFile (file.addExtension "hash")).toBaseIO | return found
  let spellings := [found, mixHash 1723 found].flatMap fun value =>
    [value.toBitVec.toHex, toString value]
  unless spellings.contains noted do throw <| .userError s!"{file} is damaged"
  return found

def stamp (byContent : Bool) (file : FilePath) : IO UInt64 := do
  if byContent then return ← checkedHash file
  let info ← file.metadata
  return hash (info.byteSize, info.modified.sec, info.modified.nsec)

/-- A module's files, its data and a stamp of its files. -/
def read (olean : FilePath) (byContent : Bool) : IO (Array FilePath × ModuleData × UInt64) := do
  let files ← Sources.parts olean
  let stamps ← files.mapM (stamp byContent)
  let some (data, _) := (← readModuleDataParts files).back? | throw <| .userError "no parts"
  if data.isModule && files.size == 1 then throw <| .userError s!"{olean} lacks its private part"
  return (files, data, hash stamps)

/-- Load `name` and its imports, and give its position if it can be read. -/
partial def load (shelves : Shelves) (name : Name) : StateT Loaded IO (Option Nat) := do
  if let some position := (← get).position[name]? then return position
  if (← get).orphans.contains name || (← get).damaged.contains name then return none
  let owned := shelves.oleans[name]?
  let olean := owned.getD (modToFilePath shelves.toolchain name "olean")
  let .ok (files, data, own) ← (read olean (shelves.byContent name)).toBaseIO
    | if owned.isNone && !(← olean.pathExists)
      then modify fun s => { s with orphans := s.orphans.push name }
      else modify fun s => { s with damaged := s.damaged.push name }
      return none
  let imports ← data.imports.filterMapM (load shelves ·.module)
  modifyGet fun ⟨modules, positions, orphans, damaged⟩ =>
    let position := modules.size
    let visible := imports.foldl (· ||| modules[·]!.visible) (1 <<< position)
    let key := imports.foldl (mixHash · modules[·]!.key) (hash (name, own))
    let module := { name, files, isCore := owned.isNone, data, imports, visible, key }
    (some position, ⟨modules.push module, positions.insert name position, orphans, damaged⟩)

/-- Every built module whose files differ from Lake's note of them. This reads them all. -/
def findDamaged (oleans : Std.HashMap Name FilePath) : IO (Array Name) := do
  let checks ← oleans.toArray.mapM fun (_, olean) => IO.asTask do
    if ← olean.pathExists then (← Sources.parts olean).forM (discard <| checkedHash ·)
  return (oleans.toArray.zip checks).filterMap fun ((name, _), check) =>
    if check.get.toBool then none else some name

/-- What the module has stored in an extension that maps declarations to values of `α`. -/
unsafe def Module.stored (module : Module) (α : Type) (extension : Name) : Array (Name × α) :=
  match module.data.entries.find? (·.1 == extension) with
  | some (_, entries) => unsafeCast entries
  | none => #[]

/-- Where each declaration of the module stands in its file. -/
def Module.ranges (module : Module) : Array (Name × DeclarationRanges) :=
  unsafe module.stored DeclarationRanges declRangeExt.name

def Module.docstrings (module : Module) : Array (Name × String) :=
  unsafe module.stored String docStringExt.name

end Audit
