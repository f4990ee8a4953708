version: 1
id: no-kernel
severity: warning
severity-in-tests: note
summary: A pass that makes kernels finds no loop that it can take.
match:
  pass: [convert-parallel-loops-to-gpu, convert-affine-for-to-gpu]
  all:
    - not: {module: {op: [gpu.launch, gpu.launch_func]}}
    - not: {after: {pass: [transform-interpreter, sparse-gpu-codegen]}}
    - not: {before: {pass: convert-parallel-loops-to-gpu}} # that one is judged
    - any:
        - pass: convert-parallel-loops-to-gpu
          all:
            - not: {after: {pass: gpu-map-parallel-loops}}
            - not: {module: {op: scf.parallel, attributes: {mapping: .*}}}
        - pass: convert-parallel-loops-to-gpu
          after: {pass: [convert-linalg-to-loops, convert-scf-to-cf], as: sequential}
          all:
            - not: {after: {pass: [convert-linalg-to-parallel-loops, affine-parallelize, scf-forall-to-parallel, spars*]}}
            - not: {module: {op: [scf.parallel, affine.parallel]}}
        - pass: convert-affine-for-to-gpu
          after: {pass: lower-affine, as: sequential}
          not: {after: {pass: convert-linalg-to-affine-loops, after: {pass: lower-affine}}}
messages:
  default:
    message: "`{pass}` makes no kernel, so all of the program runs on the host"
    label: no loop is ready for it here
    help: >-
      run `convert-linalg-to-parallel-loops` or `affine-parallelize`, then `func.func(gpu-map-parallel-loops)`,
      before `convert-parallel-loops-to-gpu`; run `convert-affine-for-to-gpu` before `lower-affine`
phrases:
  sequential: leaves only loops that it does not take
doc: |
  `convert-parallel-loops-to-gpu` takes only `scf.parallel` loops with a `mapping`, which
  `gpu-map-parallel-loops` gives them. `convert-affine-for-to-gpu` takes only `affine.for` loops. Both
  pass over all else without a word, so the pipeline lowers and the program runs, on the CPU.

  `passlint fix MODULE --target nvvm` builds a pipeline that maps the loops.
examples:
  fires:
    - pipeline: builtin.module(convert-linalg-to-parallel-loops,convert-parallel-loops-to-gpu,func.func(gpu-map-parallel-loops))
      module: &fill |
        func.func @fill(%x: f32, %out: memref<8xf32>) {
          linalg.fill ins(%x : f32) outs(%out : memref<8xf32>)
          return
        }
    - pipeline: builtin.module(convert-linalg-to-loops,func.func(gpu-map-parallel-loops),convert-parallel-loops-to-gpu)
      module: *fill
    - pipeline: builtin.module(convert-linalg-to-affine-loops,lower-affine,func.func(convert-affine-for-to-gpu))
      module: *fill
  quiet:
    - pipeline: >-
        builtin.module(convert-linalg-to-parallel-loops,convert-parallel-loops-to-gpu,func.func(gpu-map-parallel-loops),
        convert-parallel-loops-to-gpu)
      module: *fill
    - pipeline: builtin.module(convert-linalg-to-parallel-loops,func.func(gpu-map-parallel-loops),convert-parallel-loops-to-gpu)
      module: *fill
    - pipeline: builtin.module(lower-affine,convert-linalg-to-affine-loops,func.func(convert-affine-for-to-gpu{gpu-thread-dims=0}))
      module: *fill
    - pipeline: builtin.module(convert-parallel-loops-to-gpu)
      module: |
        func.func @fill(%x: f32, %out: memref<8xf32>) {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %c8 = arith.constant 8 : index
          scf.parallel (%i) = (%c0) to (%c8) step (%c1) {
            memref.store %x, %out[%i] : memref<8xf32>
          } {mapping = [#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
          return
        }
