version: 1
id: not-emulated
severity: note
summary: The program uses something that the emulator does not have, so it was not run.
messages:
  run:
    message: "the emulator lacks `{detail}`"
    label: needed here
    note: the program is compiled and not run
doc: |
  The emulator never guesses a result. When a kernel uses an intrinsic, inline assembly or a library
  function that it does not implement, or the host calls a part of the GPU runtime that it does not
  have, the result stays at `compiles`. [The emulator](emulator.md) lists what it runs.
examples:
  fires:
    - command: verify
      pipeline: gpu-lower-to-nvvm-pipeline
      line: 8
      severity: note
      module: |
        func.func @main() {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %n = arith.constant 1 : index
          %out = gpu.alloc host_shared () : memref<4xindex>
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
            %unit = nvvm.read.ptx.sreg.smid : i32
            gpu.printf "%d", %unit : i32
            gpu.terminator
          }
          return
        }
  quiet:
    - command: verify
      pipeline: gpu-lower-to-nvvm-pipeline
      module: |
        func.func @main() {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %n = arith.constant 1 : index
          %out = gpu.alloc host_shared () : memref<4xindex>
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
            memref.store %tx, %out[%tx] : memref<4xindex>
            gpu.terminator
          }
          return
        }
