version: 1
id: bad-pass-option
severity: error
summary: A pass is given an option that it does not have, or a value that it does not take.
messages:
  unknown:
    message: "`{pass}` has no option `{option}`"
  removed:
    message: "`{pass}` lost the option `{option}` in MLIR {detail}"
    help: take it out
  long-removed:
    message: "`{pass}` does not have the old option `{option}`"
    help: take it out
  too-new:
    message: "`{pass}` has no option `{option}` in MLIR {release}"
    label: "new in MLIR {detail}"
  value:
    message: "`{option}` of `{pass}` cannot be `{value}`"
    label: "expected {detail}"
  no-value:
    message: "`{option}` of `{pass}` needs a value"
    label: "expected {detail}"
  placeholder:
    message: "`{option}` of `{pass}` cannot be `{value}`"
    label: "expected {detail}"
    note: "`{value}` is a placeholder that only `lit` fills in, when it runs MLIR's tests"
  punctuation:
    message: "the options of `{pass}` need spaces between them, and none around `=`"
    help: "write `{fixed}`"
  parentheses:
    message: "the options of `{pass}` are in parentheses, which only nest passes"
    help: "write `{fixed}`"
  flag-syntax:
    message: "the options of `{pass}` are written as for a flag, inside a textual pipeline"
    help: "write `{fixed}`"
  misspelt-chip:
    message: "there is no chip `{chip}`"
    help: "did you mean `{meant}`?"
  unknown-chip:
    severity: warning
    message: "LLVM does not know the chip `{chip}`"
    note: it ignores the name, and compiles for the oldest chip that it has
phrases:
  write: "write `{text}`"
  run-before: "run `{text}` before this pass instead"
  choices: "its options are {text}"
  no-choices: it takes no options
doc: |
  MLIR rejects a pipeline with an unknown option or a value of the wrong type, and names neither the
  pass nor what it would take. Some strings, such as the `format` of `gpu-module-to-binary`, are
  checked only when the pass runs; this rule checks them too.

  An option that an earlier release had is rewritten to what replaced it: another name, another
  value, or a pass of its own. `passlint pass NAME` lists the options of a pass.
examples:
  fires:
    - pipeline: builtin.module(canonicalize{max-iteration=2})
    - pipeline: builtin.module(canonicalize{region-simplify=false})
    - pipeline: builtin.module(canonicalize{max-iterations=2,top-down=true})
    - pipeline: builtin.module(convert-func-to-llvm{emit-c-wrappers=1})
    - pipeline: builtin.module(gpu-module-to-binary{format=ptx})
  quiet:
    - pipeline: builtin.module(canonicalize{max-iterations=-1 top-down region-simplify=disabled})
    - pipeline: builtin.module(func.func(affine-loop-tile{tile-sizes=4,0x10 separate=True}))
    - pipeline: builtin.module(func.func(affine-loop-tile{tile-sizes={4, 8}}))
    - pipeline: builtin.module(nvvm-attach-target{features=+ptx70,+sm_80 module=})
    - pipeline: builtin.module(inline{default-pipeline=cse,canonicalize})
