version: 1
id: divergent-barrier
severity: error
keeps-values: true
summary: Only some of a block's threads reach a barrier.
messages:
  default:
    message: only some threads of a block reach this `{op}`
    label: the others never arrive
    help: move it to where every thread of the block runs it equally often
  maybe:
    severity: warning
    message: some threads of a block may not reach this `{op}`
    label: every thread must arrive here
    help: move it to where every thread of the block runs it equally often
  run:
    message: only some threads of a block reach this barrier
    label: "{who} waits here"
    note: "{other} ends without arriving"
    help: move it to where every thread of the block runs it equally often
  run-apart:
    message: threads that must meet wait at different places
    label: "{who} waits here"
    help: let every thread of the block run the same barriers in the same order
  run-mbarrier:
    message: threads wait for a phase of an mbarrier that never ends
    label: "{who} waits here"
    note: "the phase lacks {detail}"
    help: let the count of `mbarrier.init`, the bytes of `expect_tx` and the parity agree with what the threads do
  run-warpgroup:
    message: too few threads reach this `wgmma`
    label: "{who} waits here"
    help: launch a multiple of 128 threads in a block
phrases:
  run-other: "{other} waits here"
  other: this depends on the thread
  threads: "in block {block}, threads 0 and {thread} part here"
  pass: "the threads part after `{pass}`"
doc: |
  A barrier under a branch, or in a loop, that threads of one block take differently hangs the
  block or lets threads through early. When the launch sizes and the condition are known, the
  condition is evaluated for each thread, so a guard that all threads of a block pass is no fault.
  When it depends on the thread and on a value that is known only at run time, it is a warning.
examples:
  fires:
    - line: 8
      severity: error
      module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            %low = arith.cmpi ult, %tx, %c1 : index
            scf.if %low {
              gpu.barrier
            }
            gpu.terminator
          }
          return
        }
  quiet:
    - module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            %low = arith.cmpi ult, %bx, %c1 : index
            scf.if %low {
              gpu.barrier
            }
            gpu.terminator
          }
          return
        }
    - module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            %low = arith.cmpi ult, %tx, %c4 : index
            scf.if %low {
              gpu.barrier
            }
            gpu.terminator
          }
          return
        }
