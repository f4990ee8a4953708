version: 1
id: deprecated-pass
severity: error
summary: The pipeline names a pass that MLIR has removed, renamed or split.
messages:
  replaced:
    message: "`{pass}` {when}"
  obsolete:
    message: "`{pass}` {when}"
    help: take it out; nothing needs to replace it
  irreplaceable:
    message: "`{pass}` {when}"
    label: no pass replaces it
  factory:
    severity: warning
    message: "MLIR {release} makes `{pass}` with `{factory}`"
    label: an older name
    help: "`passlint fix` renames it; for code that is built on an older release, give `--mlir N`"
phrases:
  removed-in: "was removed in MLIR {release}"
  gone-by: "was gone by MLIR {release}"
  use: "use {passes}"
  covered: "take it out; `{pass}` does its job"
  also: "`{pass}` went with it"
doc: |
  Most pipelines in tutorials and forum posts were written for an older MLIR. This rule says in
  which release a pass went, and puts what replaces it in its place, with its options carried over
  and at the level of nesting that the new pass needs.

  Passes that one pass replaced together, such as the bufferization passes of each dialect, are one
  finding. `passlint pass NAME` shows the history of a name, and `--mlir N` checks a pipeline
  against the release that it was written for.

  In C++, a factory function that has been renamed gets a warning, and `fix` writes the new name.
examples:
  fires:
    - pipeline: builtin.module(convert-scf-to-std)
    - pipeline: builtin.module(gpu.module(convert-gpu-to-nvvm,gpu-to-cubin{chip=sm_80}))
    - pipeline: builtin.module(func.func(linalg-bufferize),func-bufferize)
  quiet:
    - pipeline: builtin.module(convert-scf-to-cf)
    - pipeline: builtin.module(convert-linalg-to-std)
    - pipeline: builtin.module(buffer-deallocation-pipeline)
