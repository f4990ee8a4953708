version: 1
id: missing-conversion
severity: error
summary: Ops are left that no pass of the pipeline converts.
messages:
  default:
    message: "nothing converts `{op}`{in}"
    label: "`{pass}` is missing {side} this"
  casts:
    message: nothing removes the unrealized casts{in}
    label: "`{pass}` is missing {side} this"
  needed:
    message: "`{pass}` is missing"
    label: it is needed {side} this
  passed-over:
    message: "`{op}` is left{in}, although `{pass}` has run"
    label: it passes over {ops}
    note: a conversion skips an op whose types or attributes it cannot handle
  stuck:
    message: "nothing converts `{op}`{in}"
    label: "{ops} would be left at the end"
    help: "`passlint pass --for {op}` lists the passes that are there for it"
  unknown:
    message: "no pass that passlint knows converts `{op}`{in}"
    label: "{ops} would be left at the end"
    help: "`passlint pass --for {op}` lists what is known of it"
phrases:
  creator: creates {ops}
  skipper: it does not convert {them}
  insert: add `{step}` {place}
  insert-two: add `{first}` and `{step}` {place}
  narrowed: "`{pass}` converted `{op}` too, until MLIR {release}"
  follow-up: what that creates needs `{step}` too
doc: |
  A lowering must leave only ops that translate to LLVM IR. `mlir-opt` does not check this, so the
  error comes from `mlir-translate` or the runner, and names a dialect or a cast instead of a pass.

  The op need not be in your module: a pass may have created it. passlint shows the source line and
  the pass that it came from, and the pass to add.

  The rule is silent for the target `none`, which is that of a pipeline that does not set out to reach LLVM.
examples:
  fires:
    - pipeline: builtin.module(convert-arith-to-llvm,convert-func-to-llvm,reconcile-unrealized-casts)
      module: &root |
        func.func @root(%x: f32) -> f32 {
          %root = math.sqrt %x : f32
          return %root : f32
        }
    - pipeline: builtin.module(convert-index-to-llvm,convert-func-to-llvm)
      module: |
        func.func @twice(%i: index) -> index {
          %twice = index.add %i, %i
          return %twice : index
        }
  quiet:
    - pipeline: builtin.module(convert-math-to-llvm,convert-func-to-llvm)
      module: *root
    - pipeline: builtin.module(convert-func-to-llvm)
      target: none
      module: *root
