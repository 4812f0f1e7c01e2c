"""`harness check` on a project: targets, export, scheduling, the cache and certificates."""
