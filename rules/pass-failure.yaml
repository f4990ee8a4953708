version: 1
id: pass-failure
severity: error
summary: A pass, the translation or a back end fails, and no other rule knows why.
messages:
  rejected:
    message: MLIR rejects `{pass}`
  pass:
    message: "`{pass}` {fails}"
  schedule:
    message: the schedule fails
    label: "{message}"
  no-schedule:
    message: the schedule fails
    label: the module has no `transform.named_sequence @{entry}`
    help: add one, name another with `entry-point`, or load one with `transform-preload-library`
  translate:
    message: the translation to {language} {fails}
  codegen:
    message: the result does not compile
  run:
    message: the result compiles, but does not run as it should
  loss:
    message: the lowering loses a part of the program
  refused:
    message: "`{pass}` cannot take {old}"
    help: write {new}
phrases:
  refuses: it fails here
  runs-schedule: "`{pass}` stops there"
doc: |
  This is the last resort. It gives MLIR's or LLVM's own message, at the pass that failed. A pass that
  aborts, crashes or hangs is reported here too: passes run in a worker process, under limits.
  So is a lowering that ends without a public function or a kernel of the module. An error in a
  schedule stands at its own file and line, with MLIR's notes.

  `passlint reduce` shrinks the module and the pipeline to a bug report.
  Where a pass only refuses how an op is written, the finding is at that op, and has a fix.
examples:
  fires:
    - pipeline: builtin.module(convert-to-llvm)
      module: |
        llvm.func @call() {
          llvm.call_intrinsic "llvm.no.such.intrinsic"() : () -> ()
          llvm.return
        }
  quiet:
    - pipeline: builtin.module(convert-to-llvm)
      module: |
        llvm.func @call() {
          llvm.call_intrinsic "llvm.donothing"() : () -> ()
          llvm.return
        }
