# The reference: a lowering that optimises nothing, against which the values of every pipeline are
# held. Stock passes miscompile now and then, `canonicalize` among them, so each entry is here only
# because some op does not lower without it. No buffer is freed.
#
# The list is walked once. An entry runs if the module then holds one of its ops.
#   run       its passes. Three are passlint's own: `passlint-erase-schedules` drops the transform
#             ops and an allocator for GPUs, and `passlint-decompose` and `passlint-keep-state`
#             apply those schedules of rules/passes/additions.yaml.
#   for       the ops, as `*` patterns; `except` takes some out
#   with      traits that such an op must have; `without`, those that it must not
#   target    the one target that it is for
passes:
  - {run: passlint-erase-schedules, for: transform.*}
  - {run: func.func(tosa-to-scf), for: [tosa.cond_if, tosa.while_loop, tosa.scatter]}
  - {run: tosa-to-mlprogram, for: tosa.variable*}
  - {run: func.func(lower-quant-ops), for: [quant.qcast, quant.dcast]}
  - {run: strip-func-quant-types, for: quant.scast}
  - {run: func.func(shape-to-shape-lowering), for: shape.num_elements}
  - {run: func.func(remove-shape-constraints), for: shape.cstr_*}
  - {run: convert-shape-to-std, for: shape.*}
  - {run: func.func(tosa-infer-shapes), for: tosa.*, with: unranked}
  - {run: func.func(tosa-optional-decompositions), for: tosa.transpose_conv2d}
  - run: func.func(tosa-to-linalg-named)
    for: [tosa.conv*, tosa.depthwise_conv2d, tosa.matmul, tosa.*_pool2d, tosa.transpose]
  - {run: func.func(tosa-to-linalg), for: tosa.*}
  - {run: tosa-to-tensor, for: [tosa.concat, tosa.pad, tosa.reshape, tosa.slice]}
  - {run: "tosa-to-arith{include-apply-rescale=true}", for: [tosa.const, tosa.apply_scale]}
  - {run: canonicalize, for: [shape.assuming, quant.scast]}
  - {run: passlint-decompose, for: [linalg.softmax, linalg.pack, linalg.unpack, linalg.winograd_*], with: tensor}
  - {run: passlint-decompose, for: vector.scan}
  - {run: passlint-keep-state, for: ml_program.global_store, with: tensor, without: sparse}
  - {run: convert-elementwise-to-linalg, for: [arith.*, math.*, complex.*], except: arith.constant, with: tensor}
  - {run: func.func(lower-vector-mask), for: vector.mask}
  - {run: func.func(linalg-generalize-named-ops), for: linalg.*, with: sparse}
  - {run: sparsification-and-bufferization, for: "*", with: sparse}
  - {run: sparse-storage-specifier-to-llvm, for: sparse_tensor.storage_specifier.*}
  - run: >-
      one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops
      function-boundary-type-conversion=identity-layout-map}
    for: "*"
    with: tensor
  - {run: bufferization-lower-deallocations, for: bufferization.dealloc}
  - {run: convert-bufferization-to-memref, for: bufferization.clone}
  - {run: expand-realloc, for: memref.realloc}
  - {run: convert-linalg-to-loops, for: [linalg.*, tosa.const_shape, bufferization.to_*]}
  - {run: scf-forall-to-for, for: scf.forall}
  - {run: convert-nvgpu-to-nvvm, for: nvgpu.*}
  - {run: gpu-launch-sink-index-computations, for: gpu.launch}
  - {run: canonicalize, for: [gpu.all_reduce, gpu.subgroup_reduce], without: uniform}
  - {run: gpu-kernel-outlining, for: gpu.launch}
  - {run: func.func(gpu-async-region), for: [gpu.memcpy, gpu.memset], without: gpu-token}
  - {run: func.func(gpu-async-region), for: gpu.alloc, without: [gpu-token, host-shared]}
  - {run: async-func-to-async-runtime, for: [async.func, async.call]}
  - {run: async-to-async-runtime, for: [async.execute, async.await*, async.create_group]}
  - {run: "async-runtime-ref-counting,convert-async-to-llvm", for: async.*}
  - {run: func.func(lower-vector-multi-reduction), for: vector.multi_reduction}
  - {run: lower-affine, for: affine.vector_*}
  - {run: convert-vector-to-scf, for: [vector.transfer_*, vector.print], with: vector}
  - {run: memref-expand, for: memref.reshape}
  - run: expand-strided-metadata
    for: [memref.subview, memref.expand_shape, memref.collapse_shape, memref.extract_strided_metadata]
  - {run: affine-expand-index-ops, for: affine.*linearize_index}
  - {run: lower-affine, for: affine.*}
  - {run: convert-scf-to-cf, for: scf.*}
  - {run: convert-complex-to-standard, for: complex.*}
  - {run: convert-math-to-funcs, for: math.ipowi}
  - {run: arith-expand, for: [arith.ceildiv*, arith.floordivsi, arith.scaling_*]}
  - {run: "math-expand-ops{ops=clampf}", for: math.clampf}
  - {run: convert-nvvm-to-llvm, for: nvvm.*}
  - run: gpu.module(convert-gpu-to-nvvm{has-redux}),nvvm-attach-target{chip=sm_90 features=+ptx80}
    for: gpu.module
    target: nvvm
  - run: gpu.module(convert-gpu-to-rocdl{chipset=gfx90a runtime=HIP}),rocdl-attach-target{chip=gfx90a}
    for: gpu.module
    target: rocdl
  - {run: convert-vector-to-llvm, for: vector.*, with: vector}
  - {run: convert-math-to-llvm, for: math.*}
  - {run: convert-math-to-libm, for: math.*}
  - {run: convert-complex-to-libm, for: [complex.pow, complex.sqrt, complex.tanh, complex.angle]}
  - {run: convert-vector-to-llvm, for: vector.*, with: vector}
  - {run: convert-scf-to-cf, for: scf.*}
  - {run: gpu-to-llvm, for: gpu.*}
  - {run: convert-to-llvm, for: [arith.*, cf.*, complex.*, func.*, index.*, math.*, memref.*, ub.*, vector.*]}
  - {run: convert-openmp-to-llvm, for: omp.*}
  - {run: reconcile-unrealized-casts, for: builtin.unrealized_conversion_cast}
