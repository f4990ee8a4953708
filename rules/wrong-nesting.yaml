version: 1
id: wrong-nesting
severity: error
summary: A pass is nested under an op that it cannot work on, or an anchor matches no op.
messages:
  restricted:
    message: "`{pass}` runs only on `{needs}`, not on `{anchor}`"
  interface:
    message: "`{pass}` runs only on functions, not on `{anchor}`"
  needs-module:
    message: "`{pass}` needs a whole module, not a `{anchor}`"
  misspelt:
    message: "there is no op `{anchor}`, so the passes under it never run"
    help: "did you mean `{meant}`?"
  other-release:
    message: "MLIR {release} has no op `{anchor}`, so the passes under it never run"
    help: "use `{meant}`"
  no-such-op:
    message: "there is no op `{anchor}`, so the passes under it never run"
    help: an anchor is the full name of an op, such as `func.func` or `gpu.module`
  not-isolated:
    message: "passes cannot run on `{anchor}`"
    label: it is not isolated from above
    help: run them on the function or the module around it
  not-a-child:
    message: "no `{anchor}` lies directly in a `{parent}`, so the passes under it never run"
    note: an anchor matches only the ops one level below the anchor around it
  doubled-root:
    message: "the module has no inner `{anchor}`, so the passes under it never run"
    note: the outermost `builtin.module` already stands for the input
    help: take out one level of nesting
  hides-ops:
    message: "`{pass}` misses ops that are not in a `{anchor}`"
    label: nested here, {symptom}
  no-root:
    message: the pipeline does not say which op it runs on
    note: since MLIR 16, a textual pipeline must be nested under the op at the top of the input
    help: "write `builtin.module(...)` around it"
  gone:
    severity: warning
    message: "`{pass}` never runs, because no `{anchor}` is left by then"
    help: "move it before `{remover}`"
phrases:
  removes: "takes away each `{anchor}`"
  nested-here: "runs its passes on each `{anchor}`"
  take-out: "take it out of `{anchor}(...)`"
  nest: "write `{nested}`"
doc: |
  In a textual pipeline each pass runs on the op that it is nested under. `mlir-opt` nests flags by
  itself; a textual pipeline has to say it.

  MLIR rejects a pass under an op that it is not made for. It says nothing when an anchor matches no
  op, as with `func.fnuc(...)` or the `builtin.func(...)` of MLIR 14: the passes inside never run,
  and the pipeline fails later or not at all.

  An anchor in a dialect that MLIR does not have is taken to be your own, and is left alone.
examples:
  fires:
    - pipeline: builtin.module(func.func(convert-cf-to-llvm))
    - pipeline: builtin.module(convert-gpu-to-nvvm)
    - pipeline: builtin.module(tosa-to-linalg)
    - pipeline: builtin.module(func.fnuc(cse))
    - pipeline: builtin.module(builtin.func(cse))
    - pipeline: builtin.module(gpu.func(cse))
    - pipeline: builtin.module(gpu.module(nvvm-attach-target))
    - pipeline: builtin.module(convert-func-to-llvm,func.func(cse))
      severity: warning
    - files:
        bare.passlint.yaml: |
          version: 1
          pipeline: cse,canonicalize
      says: does not say which op
  quiet:
    - pipeline: cse,canonicalize
    - pipeline: builtin.module(convert-func-to-llvm,llvm.func(cse))
    - pipeline: builtin.module(func.func(convert-arith-to-llvm))
    - pipeline: builtin.module(gpu.module(gpu.func(affine-loop-unroll),symbol-dce))
    - pipeline: builtin.module(any(cse))
    - pipeline: builtin.module(toy.func(affine-loop-unroll))
    - pipeline: builtin.module(func.func(buffer-deallocation-pipeline))
