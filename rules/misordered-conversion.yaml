version: 1
id: misordered-conversion
severity: error
summary: The pass that is needed is in the pipeline, in the wrong place.
messages:
  creates-late:
    message: "`{pass}` runs too late{for}"
    label: creates {ops} after it
  leads-late:
    message: "`{pass}` runs too late{for}"
    label: what it creates becomes {ops}, too late to be converted
  converts-early:
    message: "`{pass}` runs too early{for}"
    label: the last pass that converts {kinds}{in}
  needed-first:
    message: "`{pass}` runs too late{for}"
    label: it must convert {ops} first
  nest-late:
    message: "`{pass}` runs too late"
    label: there is no `{anchor}` left for it to run on
  fails-early:
    message: "`{pass}` runs too early"
    label: it {fails} here
  fails-late:
    message: "`{pass}` runs too late"
    label: it {fails} here
  early:
    message: "`{pass}` runs too early"
    label: with it here, {symptom}
  late:
    message: "`{pass}` runs too late"
    label: with it here, {symptom}
  idle-late:
    severity: warning
    message: "`{pass}` runs too late, and does nothing"
    label: "`{other}` has left it no `{op}`, so {lost}"
    help: move it before `{other}`
  idle-early:
    severity: warning
    message: "`{pass}` runs too early, and does nothing"
    label: "there is no `{op}` until `{other}` runs, so {lost}"
    help: move it after `{other}`
phrases:
  converter: the last pass that converts {kinds}{in}
  creator: creates {ops} after it
  repeat: run `{pass}` again {place}
  move: move `{pass}` {place}
doc: |
  A conversion only sees the ops that exist when it runs, and most passes create ops: `lower-affine`
  makes `arith` and `scf`, `convert-scf-to-cf` makes `arith` and `cf`, `expand-strided-metadata` makes
  `affine.apply`. What is created after its converter has run stays to the end. `mlir-opt` exits 0,
  and the error comes later: "Dialect not found", or an unrealized cast that cannot be translated.

  Some passes also fail when they meet ops that should be gone, or miss ops that should still be there.

  passlint names the pass whose move it has seen to help. Under `--static` that is a prediction.

  It is only a warning where the lowering succeeds, but a pass that makes loops parallel, optimises them,
  frees buffers or asks for C interfaces stands where its ops are not, and so does nothing.
examples:
  fires:
    - pipeline: builtin.module(convert-arith-to-llvm,lower-affine,convert-func-to-llvm,reconcile-unrealized-casts)
      module: &apply |
        func.func @next(%i: index) -> index {
          %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
          return %next : index
        }
    - pipeline: builtin.module(convert-scf-to-cf,lower-affine,convert-to-llvm,reconcile-unrealized-casts)
      module: |
        func.func @clear(%buffer: memref<8xf32>, %wanted: i1, %zero: f32) {
          affine.for %i = 0 to 8 {
            scf.if %wanted {
              memref.store %zero, %buffer[%i] : memref<8xf32>
            }
          }
          return
        }
    - pipeline: builtin.module(convert-scf-to-openmp,convert-linalg-to-parallel-loops)
      says: runs too early, and does nothing
      severity: warning
      module: &fill |
        func.func @clear(%data: memref<64xi32>, %zero: i32) {
          linalg.fill ins(%zero : i32) outs(%data : memref<64xi32>)
          return
        }
    - pipeline: builtin.module(convert-linalg-to-affine-loops,lower-affine,func.func(affine-loop-tile{tile-size=8}))
      says: runs too late, and does nothing
      severity: warning
      module: *fill
  quiet:
    # Deallocation makes the only buffer itself: a copy of the argument that is returned.
    - pipeline: >-
        builtin.module(one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map},
        buffer-deallocation-pipeline,convert-bufferization-to-memref,convert-linalg-to-loops)
      module: |
        func.func @fill(%x: f32, %out: tensor<8xf32>) -> tensor<8xf32> {
          %filled = linalg.fill ins(%x : f32) outs(%out : tensor<8xf32>) -> tensor<8xf32>
          return %filled : tensor<8xf32>
        }
    - pipeline: builtin.module(convert-linalg-to-affine-loops,func.func(affine-loop-tile{tile-size=8}),lower-affine)
      module: *fill
    - pipeline: builtin.module(lower-affine,func.func(affine-loop-tile{tile-size=8}))
      module: *fill
    - pipeline: builtin.module(lower-affine,convert-arith-to-llvm,convert-func-to-llvm,reconcile-unrealized-casts)
      module: *apply
    - pipeline: builtin.module(convert-arith-to-llvm,lower-affine)
      module: *apply
    - pipeline: builtin.module(convert-arith-to-llvm,lower-affine,convert-to-llvm,reconcile-unrealized-casts)
      module: *apply
