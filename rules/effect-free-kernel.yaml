version: 1
id: effect-free-kernel
severity: warning
keeps-values: true
summary: A kernel stores nothing and prints nothing.
messages:
  default:
    message: this kernel has no effect
    label: nothing that it computes leaves it
    help: store its result to a buffer, or remove the launch
  orders:
    severity: note
    message: this kernel has no effect
    label: nothing that it computes leaves it
    note: its token orders other work, so the launch has to stay
phrases:
  deleted: "`gpu.launch` has only the effects of its body, so `canonicalize` deletes it"
doc: |
  The kernel writes no memory but its own private and workgroup buffers, prints nothing and calls
  nothing unknown. Usually a store is missing. A benchmark of such a launch measures nothing once
  `canonicalize` has deleted it.

  A launch whose token is used orders other work. It gets only a note.
examples:
  fires:
    - line: 4
      module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            %twice = arith.addi %tx, %tx : index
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
            gpu.printf "%lld\n", %tx : index
            gpu.terminator
          }
          return
        }
    - module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          %start = gpu.wait async
          %done = gpu.launch async [%start]
                     blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            %twice = arith.addi %tx, %tx : index
            gpu.terminator
          }
          gpu.wait [%done]
          return
        }
