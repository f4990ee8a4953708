version: 1
id: kernel-alloca-space
severity: error
keeps-values: true
summary: An alloca in a kernel is in an address space that has no stack.
messages:
  default:
    message: an alloca in an AMD kernel must be in the private address space
    label: this one is in the default space
    note: the back end aborts with "Cannot select" on a frame index
    help: "give its type the memory space `#gpu.address_space<private>`"
  removable:
    severity: warning
    message: an alloca in an AMD kernel must be in the private address space
    label: this one is in the default space
    note: it compiles only as long as the optimiser can remove the buffer
    help: "give its type the memory space `#gpu.address_space<private>`"
  workgroup:
    message: an alloca cannot make workgroup memory
    label: each thread gets a buffer of its own
    help: "declare the buffer in the kernel's `workgroup(...)` list"
  foreign:
    message: an alloca in a kernel cannot be in this address space
    label: the stack is private to each thread
    help: "give its type the memory space `#gpu.address_space<private>`"
phrases:
  pass: "`{pass}` puts the alloca in the kernel"
  fix-private: "allocate `{name}` in the thread's private memory"
  fix-workgroup: "declare `{name}` in the kernel's `workgroup(...)` list"
doc: |
  A kernel's stack is private to each thread. AMDGPU has it in address space 5, and cannot select
  an alloca in the default space. On no target does an alloca give workgroup or global memory.

  `passlint fix` allocates in the private space and casts to the old type, or moves the buffer to
  the kernel's workgroup attributions.
examples:
  fires:
    - target: rocdl
      line: 6
      severity: error
      fixed: "memref.memory_space_cast"
      module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            %scratch = memref.alloca() : memref<512xindex>
            memref.store %tx, %scratch[%bx] : memref<512xindex>
            gpu.terminator
          }
          return
        }
    - line: 6
      module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            %scratch = memref.alloca() : memref<512xindex, #gpu.address_space<workgroup>>
            memref.store %tx, %scratch[%bx] : memref<512xindex, #gpu.address_space<workgroup>>
            gpu.terminator
          }
          return
        }
  quiet:
    - target: rocdl
      module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            %scratch = memref.alloca() : memref<512xindex, #gpu.address_space<private>>
            memref.store %tx, %scratch[%bx] : memref<512xindex, #gpu.address_space<private>>
            gpu.terminator
          }
          return
        }
    - target: nvvm
      module: |
        func.func @main() {
          %c1 = arith.constant 1 : index
          %c4 = arith.constant 4 : index
          gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                     threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
            %scratch = memref.alloca() : memref<512xindex>
            memref.store %tx, %scratch[%bx] : memref<512xindex>
            gpu.terminator
          }
          return
        }
