import Lean

/-! Reads compiled modules one by one, without importing them. Nothing in them runs, and modules
that declare the same name can sit side by side. -/

open Lean System

namespace Audit

structure Module where
  name : Name
  /-- The files it was read from. -/
  files : Array FilePath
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

def locate (search : List FilePath) (name : Name) : IO FilePath := do
  let some file ← (search.map (modToFilePath · name "olean")).findM? (·.pathExists)
    | throw <| IO.userError s!"module {name} is not built"
  return file

unsafe def readParts (file : FilePath) : IO (Array FilePath × ModuleData) := do
  let (data, exported) ← CompactedRegion.read (α := ModuleData) file #[]
  unless data.isModule do return (#[file], data)
  let serverFile := OLeanLevel.server.adjustFileName file
  let privateFile := OLeanLevel.private.adjustFileName file
  let (_, server) ← CompactedRegion.read (α := ModuleData) serverFile #[exported]
  let (data, _) ← CompactedRegion.read (α := ModuleData) privateFile #[exported, server]
  return (#[file, privateFile], data)

def stamp (byContent : Bool) (file : FilePath) : IO UInt64 := do
  if byContent then return hash (← IO.FS.readBinFile file)
  let info ← file.metadata
  return hash (info.byteSize, info.modified.sec, info.modified.nsec)

/-- Load `name` and its imports. Files are stamped by content where `byContent` holds. -/
unsafe def load (search : List FilePath) (byContent : Name → Bool) (name : Name) :
    StateT Loaded IO Nat := do
  if let some position := (← get).position[name]? then return position
  let (files, data) ← readParts (← locate search name)
  let imports ← data.imports.mapM (load search byContent ·.module)
  let own := hash (name, ← files.mapM (stamp (byContent name) ·))
  modifyGet fun ⟨modules, positions⟩ =>
    let position := modules.size
    let visible := imports.foldl (· ||| modules[·]!.visible) (1 <<< position)
    let key := imports.foldl (mixHash · modules[·]!.key) own
    (position, ⟨modules.push { name, files, data, imports, visible, key },
      positions.insert name position⟩)

/-- Where each declaration of the module stands in its file. -/
def Module.ranges (module : Module) : Array (Name × DeclarationRanges) :=
  match module.data.entries.find? (·.1 == declRangeExt.name) with
  | some (_, entries) => unsafe unsafeCast entries
  | none => #[]

end Audit
