"""Everything outside Python: processes, the toolchain, packages, Lake and the Lean tools."""
