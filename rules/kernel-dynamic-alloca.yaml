version: 1
id: kernel-dynamic-alloca
severity: error
keeps-values: true
summary: A kernel allocates a stack buffer of dynamic size, which an old NVVM target cannot do.
messages:
  default:
    message: "a dynamic alloca in a kernel needs PTX 7.3 and sm_52, and the target is {target}"
    label: its size is not a constant in the kernel
    help: give it a static size, or attach a newer target
  untargeted:
    severity: warning
    message: a dynamic alloca in a kernel needs PTX 7.3 and sm_52, and the default target is older
    label: its size is not a constant in the kernel
    help: give it a static size, or attach a newer target
  cost:
    severity: note
    message: this dynamic alloca keeps its buffer in slow local memory
    label: its size is not a constant in the kernel
    help: a static size lets the back end keep it in registers
phrases:
  other: this constant is outside the kernel, so it becomes a kernel argument
  raised: a kernel has an alloca of dynamic size, which needs PTX 7.3 and sm_52
  target: the target is set here
  pass: "its size is no longer a constant after `{pass}`"
  fix-static: "give `{name}` a static size"
  fix-target: "raise the target of the `gpu.module` for `{name}`"
doc: |
  NVPTX has dynamic stack allocation from PTX 7.3 and sm_52 on. For an older target the back end
  aborts, unless the optimiser happens to remove the buffer. On a newer one it is a note.

  A size that folds to a constant inside the kernel is no fault. A constant that `gpu.launch`
  captures from outside is one: outlining turns it into a kernel argument, unless a pass such as
  `canonicalize` or `gpu-launch-sink-index-computations` has dealt with it first.

  `passlint fix` writes a static alloca and a `memref.cast` when the size is a constant, and raises
  the target when it is not.
examples:
  fires:
    - pipeline: builtin.module(gpu-lower-to-nvvm-pipeline{cubin-format=isa})
      line: 6
      severity: error
      fixed: "memref.alloca() : memref<4xindex>"
      module: |
        func.func @run(%out: memref<4xindex>) {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            %scratch = memref.alloca(%c4) : memref<?xindex>
            memref.store %tx, %scratch[%bx] : memref<?xindex>
            %value = memref.load %scratch[%tx] : memref<?xindex>
            memref.store %value, %out[%tx] : memref<4xindex>
            gpu.terminator
          }
          return
        }
  quiet:
    - pipeline: builtin.module(gpu-lower-to-nvvm-pipeline{cubin-format=isa})
      module: |
        func.func @run(%out: memref<4xindex>) {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            %size = arith.constant 4 : index
            %scratch = memref.alloca(%size) : memref<?xindex>
            memref.store %tx, %scratch[%bx] : memref<?xindex>
            %value = memref.load %scratch[%tx] : memref<?xindex>
            memref.store %value, %out[%tx] : memref<4xindex>
            gpu.terminator
          }
          return
        }
    - pipeline: builtin.module(gpu-launch-sink-index-computations,gpu-lower-to-nvvm-pipeline{cubin-format=isa})
      module: |
        func.func @run(%out: memref<4xindex>) {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            %scratch = memref.alloca(%c4) : memref<?xindex>
            memref.store %tx, %scratch[%bx] : memref<?xindex>
            %value = memref.load %scratch[%tx] : memref<?xindex>
            memref.store %value, %out[%tx] : memref<4xindex>
            gpu.terminator
          }
          return
        }
    - pipeline: builtin.module(canonicalize,gpu-lower-to-nvvm-pipeline{cubin-format=isa})
      flags: [--static]
      module: |
        func.func @run(%out: memref<4xindex>) {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            %scratch = memref.alloca(%c4) : memref<?xindex>
            memref.store %tx, %scratch[%bx] : memref<?xindex>
            %value = memref.load %scratch[%tx] : memref<?xindex>
            memref.store %value, %out[%tx] : memref<4xindex>
            gpu.terminator
          }
          return
        }
    - pipeline: builtin.module(gpu-lower-to-nvvm-pipeline{cubin-format=isa cubin-chip=sm_80 cubin-features=+ptx76})
      module: |
        func.func @run(%out: memref<4xindex>) {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            %scratch = memref.alloca(%c4) : memref<?xindex>
            memref.store %tx, %scratch[%bx] : memref<?xindex>
            %value = memref.load %scratch[%tx] : memref<?xindex>
            memref.store %value, %out[%tx] : memref<4xindex>
            gpu.terminator
          }
          return
        }
