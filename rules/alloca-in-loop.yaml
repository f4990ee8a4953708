version: 1
id: alloca-in-loop
severity: error
keeps-values: true
summary: Each iteration of a loop takes stack space that is given back only on return.
messages:
  default:
    message: "this loop overflows the {limit} stack"
    label: "takes {bytes} in each of {trips} iterations, {total} in all"
    help: "{advice}"
  large:
    severity: warning
    message: "this loop may take {total} of stack, and there is {limit}"
    label: "takes {bytes} in each of up to {trips} iterations"
    help: "{advice}"
  unbounded:
    severity: warning
    message: the stack grows with each iteration of this loop
    label: "takes {bytes} in each iteration"
    help: "{advice}"
  small:
    severity: note
    message: "this loop takes {total} of stack"
    label: "takes {bytes} in each of {trips} iterations"
    help: "{advice}"
phrases:
  other: the loop
  more: "and {bytes} here"
  pass: "`{pass}` puts an alloca in the loop"
  descriptor: a cast to an unranked memref puts a copy of the descriptor on the stack
  overflows-after: "the {limit} stack overflows after {trips} iterations"
  unknown-size: a dynamic amount
  advice: hoist it out of the loop, or put the loop's body in a `memref.alloca_scope`
  pass-advice: "run `buffer-loop-hoisting` after that pass, or set an option that avoids the buffer"
  fix-hoist: "hoist `{name}` out of the loop"
  fix-scope: "put `{name}` in a `memref.alloca_scope`"
  fix-restore: "give the stack space back at the end of each iteration"
doc: |
  An alloca lives until its function returns or its `memref.alloca_scope` ends, not until the end
  of the iteration. It is an error when the loop surely takes more than the stack has (8 MiB, or
  512 KiB for a GPU thread), a warning when it may or the trip count is unknown, and a note when it
  stays under an eighth of that. Optimisation can hide the overflow, and `-O0` shows it.

  Lowering makes allocas too: a cast to an unranked memref copies its descriptor to the stack, and
  `convert-vector-to-scf` stages each transfer there. An alloca that the pipeline hoists is no
  fault, and neither is a cast for `printMemref` in a loop of unknown length.

  `passlint fix` hoists the op, or gives the space back at the end of each iteration. For an alloca
  that lowering makes, it adds the pass or the option that avoids it.
examples:
  fires:
    - line: 5
      severity: error
      says: 8 MiB
      module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          affine.for %i = 0 to 5000 {
            %row = memref.alloca() : memref<1024xindex>
            memref.store %i, %row[%c1] : memref<1024xindex>
          }
          return
        }
  quiet:
    - module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          %row = memref.alloca() : memref<1024xindex>
          affine.for %i = 0 to 5000 {
            memref.store %i, %row[%c1] : memref<1024xindex>
          }
          return
        }
    - module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          affine.for %i = 0 to 10 {
            %row = memref.alloca() : memref<1024xindex>
            memref.store %i, %row[%c1] : memref<1024xindex>
          }
          return
        }
    - module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          affine.for %i = 0 to 5000 {
            memref.alloca_scope {
              %row = memref.alloca() : memref<1024xindex>
              memref.store %i, %row[%c1] : memref<1024xindex>
            }
          }
          return
        }
    - pipeline: builtin.module(func.func(buffer-loop-hoisting))
      module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          affine.for %i = 0 to 5000 {
            %row = memref.alloca() : memref<1024xindex>
            memref.store %i, %row[%c1] : memref<1024xindex>
          }
          return
        }
