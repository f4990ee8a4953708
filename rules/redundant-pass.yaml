version: 1
id: redundant-pass
severity: note
default: off
summary: A pass changes nothing in any of the pipeline's inputs.
messages:
  one:
    message: "`{pass}` does nothing for this module"
    help: "`passlint fix --minimize` takes it out"
  many:
    message: "`{pass}` does nothing for any of the {count} inputs"
    help: "`passlint fix --minimize` takes it out"
doc: |
  The IR after the pass is the same as before it, for each input of the spec. Other modules may
  still need it, which is why this rule is off unless you enable it. It runs the pipeline a second
  time, and says nothing under `--static` or of a pipeline that fails.
examples:
  fires:
    - pipeline: builtin.module(lower-affine,convert-to-llvm)
      flags: [--enable, redundant-pass]
      module: &nothing |
        func.func @nothing() {
          return
        }
  quiet:
    - pipeline: builtin.module(convert-to-llvm)
      flags: [--enable, redundant-pass]
      module: *nothing
