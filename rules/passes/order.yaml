# The order in which lowering passes usually work. Passes of one stage may run in any order, and a
# pass may stand in several stages. It only guides a search: execution has the last word.
#
# An entry is a pass, or a map:
#   pass        as it is written when passlint adds it
#   lowers      the ops that it is there for, as `*` patterns; `except` takes some out
#   with        traits that such an op must have; `without`, those that it must not
#   place       host or kernel, where it only reaches one
#   targets     the targets that it is for
#   finishes    a place where nothing may be left to convert when it runs
#   aside       this is not the pass's usual place, only one where it can help
#   kept        a built pipeline keeps it even if the module lowers without it
#   essential   nothing else can do its job, so a built pipeline ends with it if it fails
#   after       ops that must be gone before a walk through this order adds it
#   marks       it changes no op, only attributes, and is needed all the same
#   building    how a pipeline that is built from nothing uses it: `never` (another pass does
#               the same job), `mapping` (only to make kernels, for a module that has none), or
#               `only` (it helps with those ops, but a repair does not count on it to remove them)
#   needs       facts that must all hold. Only a walk through this order uses such an entry: once,
#               and before the others of its stage
#   unless      facts of which none may hold
#   why         the reason that is given for it; a built pipeline keeps a pass that has one
#
# A fact is `@name` for a symbol of the module, such as one of rules/passes/additions.yaml, or:
#   building          the module has no pipeline, and one to LLVM is built for the user. So for all below
#   tensors           it has tensors, and none is sparse
#   tensor-arguments  a public function takes one, there is no `main`, and no call takes an unranked one
#   deallocating      it has tensors, and passes can free their buffers
#   own-frees         it has sparse tensors, and frees buffers in a way that those passes refuse
#   library           it has no `main`, and declares no function
#   own-loops         it has affine loops
#   buffer-survey     its buffers are being looked at, to choose the additions
#   loop-survey       its loops are
#   large             its code grows so much that no step is tried without
#   flat-loops        each parallel loop can be given one dimension
#   DIMENSIONS        they all have the same; as the value of an option, it lists them

# An added pass copies these options from the passes around it.
shared-options: [index-bitwidth, chipset]

# Passes that also do the job of those that the patterns match.
umbrellas:
  convert-to-llvm: ["*-to-llvm"]
  gpu-to-llvm: ["*-to-llvm"]

stages:
  - - {pass: func.func(llvm-request-c-wrappers), lowers: [func.func], marks: true, needs: [library], why: C can then call the functions}
    - pass: transform-interpreter{entry-point=passlint_keep_arguments}
      lowers: [func.func]
      marks: true
      needs: ["@passlint_keep_arguments"]
      why: tensor arguments are then not overwritten
    - {pass: func.func(tosa-infer-shapes), lowers: [tosa.*], with: [unranked], building: only}
    - func.func(tosa-make-broadcastable)
    - {pass: func.func(tosa-to-scf), lowers: [tosa.cond_if, tosa.while_loop, tosa.scatter, tosa.yield]}
    - {pass: tosa-to-mlprogram, lowers: [tosa.variable*]}
    - {pass: func.func(lower-quant-ops), lowers: [quant.qcast, quant.dcast]}
    - {pass: func.func(shape-to-shape-lowering), lowers: [shape.num_elements]}
    - {pass: func.func(remove-shape-constraints), lowers: [shape.cstr_*]}
    - {pass: convert-vector-to-gpu}
  - - {pass: func.func(tosa-optional-decompositions), lowers: [tosa.transpose_conv2d]}
    - {pass: convert-shape-to-std, lowers: [shape.*]}
    - {pass: strip-func-quant-types, lowers: [quant.scast]}
  - - pass: func.func(tosa-to-linalg-named)
      lowers: [tosa.conv*, tosa.depthwise_conv2d, tosa.matmul, tosa.*_pool2d, tosa.transpose]
    - tosa-to-linalg-pipeline
  - - pass: func.func(tosa-to-linalg)
      lowers: [tosa.*]
      except: [tosa.const, tosa.const_shape, tosa.apply_scale, tosa.concat, tosa.pad, tosa.reshape, tosa.slice]
  - - {pass: tosa-to-tensor, lowers: [tosa.concat, tosa.pad, tosa.reshape, tosa.slice]}
    - {pass: tosa-to-arith, lowers: [tosa.const]}
    - {pass: "tosa-to-arith{include-apply-rescale=true}", lowers: [tosa.apply_scale]}
    - {pass: canonicalize, lowers: [tosa.const_shape, shape.const_witness, shape.assuming], aside: true}
  - - pass: transform-interpreter
      lowers: [transform.*]
      marks: true
      needs: [building, "@__transform_main"]
      why: it applies the module's own schedule
    - pass: transform-interpreter{entry-point=passlint_decompose}
      lowers: [linalg.softmax, linalg.pack, linalg.unpack, linalg.winograd_*, vector.scan]
      needs: ["@passlint_decompose"]
      why: it decomposes the ops that no pass lowers
    - pass: transform-interpreter{entry-point=passlint_keep_state}
      lowers: [ml_program.global_store]
      needs: ["@passlint_keep_state"]
      why: a global then keeps what is stored in it
    - pass: convert-elementwise-to-linalg
      lowers: [arith.*, math.*, complex.*]
      except: [arith.constant, arith.select]
      with: [tensor]
    - {pass: func.func(linalg-generalize-named-ops), lowers: [linalg.*], except: [linalg.generic], with: [sparse]}
    - {pass: func.func(lower-vector-mask), lowers: [vector.mask]}
    - convert-tensor-to-linalg
    - linalg-fuse-elementwise-ops
    - linalg-fold-unit-extent-dims
    - eliminate-empty-tensors
  - - empty-tensor-to-alloc-tensor
  - - pass: one-shot-bufferize{test-analysis-only bufferize-function-boundaries}
      lowers: [func.func]
      with: [tensor]
      marks: true
      needs: [buffer-survey]
      unless: [tensor-arguments]
    - pass: sparsifier{enable-runtime-library=false}
      lowers: ["*"]
      with: [sparse]
      needs: [own-frees]
      why: unlike `sparsification-and-bufferization`, it keeps the frees of sparse tensors
    - pass: &boundaries >-
        one-shot-bufferize{dialect-filter=func bufferize-function-boundaries
        function-boundary-type-conversion=identity-layout-map}
      lowers: [func.func]
      marks: true
      needs: [tensors, "@passlint_copy_in"]
      why: &plain-buffers functions then take and give plain buffers
    - pass: transform-interpreter{entry-point=passlint_copy_in}
      lowers: [func.func]
      marks: true
      needs: [tensors, "@passlint_copy_in"]
      why: it copies what kernels read to where they can reach it
    - pass: one-shot-bufferize{unknown-type-conversion=identity-layout-map}
      lowers: &tensor-ops ["*"]
      except: &not-bufferized [tosa.*, builtin.*, tensor.bitcast, tensor.gather, tensor.scatter]
      with: [tensor]
      needs: [tensor-arguments]
      why: while a function still takes tensors, they are not overwritten
    - {pass: *boundaries, lowers: [func.*], with: [tensor], needs: [tensor-arguments], why: *plain-buffers}
    # With this option the pass may crash on a call that takes a tensor, so it comes last.
    - pass: one-shot-bufferize{copy-before-write}
      lowers: [bufferization.alloc_tensor]
      after: [ml_program.global_store]
      needs: [tensor-arguments]
      why: it bufferizes the copies that calls need
    - pass: one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}
      lowers: *tensor-ops
      except: *not-bufferized
      with: [tensor]
      needs: [tensors]
      why: tensors become buffers, with plain layouts at a function's boundary
    - pass: sparsification-and-bufferization{parallelization-strategy=dense-outer-loop}
      lowers: ["*"]
      with: [sparse]
      building: mapping
    - {pass: sparsification-and-bufferization, lowers: ["*"], with: [sparse]}
    - {pass: sparsification-and-bufferization, lowers: [sparse_tensor.*], except: [sparse_tensor.storage_specifier.*]}
    - pass: one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}
      lowers: ["*"]
      except: [tosa.*, builtin.*]
      with: [tensor]
      targets: [spirv]
    - pass: >-
        one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map
        buffer-alignment=0}
      lowers: ["*"]
      except: [tosa.*, builtin.*]
      with: [tensor]
      targets: [emitc]
    - pass: one-shot-bufferize{bufferize-function-boundaries}
      lowers: *tensor-ops
      except: *not-bufferized
      with: [tensor]
      without: [sparse]
    - {pass: one-shot-bufferize, lowers: [ml_program.global*]}
    - sparsifier
  - - {pass: sparse-storage-specifier-to-llvm, lowers: [sparse_tensor.storage_specifier.*]}
    - pass: expand-realloc{emit-deallocs=false}
      lowers: [memref.realloc]
      needs: [deallocating]
      why: deallocation refuses the frees that it would add
    - pass: canonicalize
      lowers: [memref.dealloc]
      needs: ["@passlint_keep_frees"]
      why: an allocation that is folded later would lose its mark
    - pass: transform-interpreter{entry-point=passlint_keep_frees}
      lowers: [memref.dealloc]
      marks: true
      needs: ["@passlint_keep_frees"]
      why: deallocation then leaves the buffers alone that are freed already
    - {pass: expand-realloc, lowers: [memref.realloc]}
    - buffer-hoisting
    - buffer-loop-hoisting
    - buffer-results-to-out-params
    - pass: buffer-results-to-out-params{hoist-static-allocs modify-public-functions}
      lowers: [func.return]
      with: [memref]
      targets: [emitc]
    - {pass: sparse-gpu-codegen, lowers: [scf.parallel], kept: true, building: mapping}
  - - {pass: "func.func(promote-buffers-to-stack{max-alloc-size-in-bytes=1048576})", lowers: [memref.alloc], targets: [emitc]}
    # Without the option, each insertion into a sparse tensor would copy all of it.
    - pass: buffer-deallocation-pipeline{private-function-dynamic-ownership}
      lowers: &buffer-ops [memref.alloc, memref.get_global, func.return]
      with: [memref]
      marks: true
      needs: [deallocating]
      unless: [tensors]
      why: &frees it frees the temporaries, and makes each result the caller's to free
    - {pass: buffer-deallocation-pipeline, lowers: *buffer-ops, with: [memref], marks: true, needs: [deallocating, tensors], why: *frees}
    - ownership-based-buffer-deallocation
    - buffer-deallocation-pipeline
  - - buffer-deallocation-simplification
  - - {pass: bufferization-lower-deallocations, lowers: [bufferization.dealloc]}
  - - {pass: convert-bufferization-to-memref, lowers: [bufferization.clone, bufferization.dealloc]}
  - - {pass: linalg-generalize-named-ops, lowers: [linalg.*], needs: [loop-survey]}
    - pass: linalg-generalize-named-ops
      lowers: [linalg.*]
      building: mapping
      needs: ["@passlint_interchange"]
      why: only the loops of a generic op can be moved
    - pass: transform-interpreter{entry-point=passlint_interchange}
      lowers: [linalg.generic]
      marks: true
      building: mapping
      needs: ["@passlint_interchange"]
      why: it puts the loops which can run at once outermost
    - {pass: convert-linalg-to-parallel-loops, lowers: [linalg.*], without: [tensor], kept: true, building: mapping}
    - {pass: convert-linalg-to-parallel-loops, lowers: [linalg.*], without: [tensor], place: host, targets: [spirv]}
    - {pass: convert-linalg-to-loops, lowers: [linalg.*], without: [tensor]}
    - {pass: convert-linalg-to-affine-loops, lowers: [linalg.*], without: [tensor], building: never}
  - - normalize-memrefs
    - affine-loop-fusion
    - affine-loop-tile
    - affine-loop-unroll
    - affine-super-vectorize
    - affine-scalrep
    - loop-invariant-code-motion
    - {pass: func.func(affine-parallelize), lowers: [affine.for], kept: true, building: mapping}
    - {pass: lower-affine, lowers: [affine.parallel], building: mapping, aside: true}
    - {pass: scf-forall-to-parallel, lowers: [scf.forall], kept: true, building: mapping}
    - {pass: scf-forall-to-parallel, lowers: [scf.forall], place: host, targets: [spirv]}
    - scf-forall-to-for
    - {pass: scf-forall-to-for, lowers: [scf.forall], targets: [spirv, emitc]}
  - - {pass: canonicalize, lowers: [scf.parallel], building: mapping, needs: [own-loops], why: it joins nested parallel loops}
  - - pass: transform-interpreter{entry-point=passlint_flatten}
      lowers: [scf.parallel]
      marks: true
      building: mapping
      needs: [flat-loops, "@passlint_flatten"]
      why: &one-dimension only the first dimension of a grid takes any size
    - pass: test-scf-parallel-loop-collapsing{collapsed-indices-0=DIMENSIONS}
      lowers: [scf.parallel]
      marks: true
      building: mapping
      needs: [DIMENSIONS]
      why: *one-dimension
    - pass: scf-parallel-loop-tiling{parallel-loop-tile-sizes=256 no-min-max-bounds}
      lowers: [scf.parallel]
      building: mapping
      needs: [flat-loops]
      why: a block then has 256 threads
    - {pass: symbol-dce, lowers: [transform.*], needs: [], why: it drops the schedules that have run}
    - {pass: test-transform-dialect-erase-schedule, lowers: [transform.*], building: only}
    - async-parallel-for
    - {pass: func.func(gpu-map-parallel-loops), lowers: [scf.parallel], marks: true, kept: true, building: mapping}
    - {pass: func.func(gpu-map-parallel-loops), lowers: [scf.parallel], without: [mapped], place: host, targets: [spirv]}
  - - {pass: convert-parallel-loops-to-gpu, lowers: [scf.parallel], kept: true, building: mapping}
    - {pass: convert-parallel-loops-to-gpu, lowers: [scf.parallel], with: [mapped], place: host, targets: [spirv]}
    - convert-affine-for-to-gpu
    - {pass: convert-nvgpu-to-nvvm, lowers: [nvgpu.*]}
    - pass: func.func(lower-vector-multi-reduction)
      lowers: [vector.multi_reduction]
      targets: [nvvm, rocdl]
      needs: [building]
      why: once a kernel is outlined, this pass cannot reach it
    - pass: convert-math-to-funcs
      lowers: [math.ipowi]
      targets: [nvvm, rocdl]
      needs: [building]
      why: outlining then takes the function along into the kernel's module
    - gpu-launch-sink-index-computations
    - {pass: canonicalize, lowers: [gpu.all_reduce, gpu.subgroup_reduce], marks: true, aside: true}
  - - {pass: gpu-kernel-outlining, lowers: [gpu.launch, gpu.terminator]}
  - - pass: func.func(gpu-async-region)
      lowers: [gpu.alloc, gpu.dealloc, gpu.memcpy, gpu.memset]
      without: [gpu-token, host-shared]
  - - {pass: async-func-to-async-runtime, lowers: [async.func, async.call, async.return]}
    - gpu-lower-to-nvvm-pipeline
  - - pass: async-to-async-runtime
      lowers: [async.execute, async.await*, async.yield, async.create_group, async.add_to_group]
      after: [gpu.wait, gpu.memcpy, gpu.alloc]
  - - {pass: async-runtime-ref-counting, lowers: [async.runtime.create*], kept: true, building: only}
    - async-runtime-policy-based-ref-counting
  - - async-runtime-ref-counting-opt
  - - {pass: convert-async-to-llvm, lowers: [async.runtime.*, async.coro.*]}
  - - {pass: func.func(lower-vector-multi-reduction), lowers: [vector.multi_reduction]}
    - {pass: convert-vector-to-scf, lowers: [vector.transfer_*, vector.print]}
    - {pass: memref-expand, lowers: [memref.reshape]}
  - - pass: expand-strided-metadata
      lowers: [memref.subview, memref.expand_shape, memref.collapse_shape, memref.extract_strided_metadata]
    - {pass: affine-expand-index-ops, lowers: [affine.*linearize_index]}
    - fold-memref-alias-ops
    - {pass: fold-memref-alias-ops, lowers: [memref.subview, memref.expand_shape, memref.collapse_shape], targets: [spirv, emitc]}
    - {pass: affine-expand-index-ops, lowers: [affine.*linearize_index], targets: [spirv, emitc]}
  - - {pass: lower-affine, lowers: [affine.*]}
  - - convert-scf-to-openmp
  - - {pass: convert-scf-to-cf, lowers: [scf.*]}
    - {pass: scf-parallel-for-to-nested-fors, lowers: [scf.parallel], targets: [spirv, emitc]}
    - {pass: lift-cf-to-scf, lowers: [cf.br, cf.cond_br, cf.switch], targets: [spirv, emitc]}
  - - pass: convert-complex-to-standard
      lowers: [complex.*]
      except: [complex.create, complex.re, complex.im, complex.constant]
    - {pass: convert-math-to-funcs, lowers: [math.ipowi]}
    - {pass: arith-expand, lowers: [arith.ceildiv*, arith.floordivsi, arith.scaling_*]}
    - {pass: "math-expand-ops{ops=rsqrt}", lowers: [math.rsqrt], targets: [emitc]}
    - {pass: arith-expand, lowers: [arith.max*, arith.min*], targets: [emitc]}
    - {pass: math-expand-ops, lowers: [math.clampf]}
    - {pass: convert-nvvm-to-llvm, lowers: [nvvm.*], marks: true, building: only}
  - - pass: gpu.module(convert-gpu-to-nvvm)
      lowers: &kernel-ops [gpu.*, arith.*, cf.*, memref.*, math.*, func.*, vector.*, index.*, ub.*, complex.*]
      place: kernel
      targets: [nvvm]
    - pass: gpu.module(convert-gpu-to-rocdl{chipset=gfx90a allowed-dialects=arith,cf,complex,func,index,memref,ub,vector})
      lowers: [math.acos, math.asin, math.atan, math.atan2, math.cosh, math.sinh, math.tan, math.tanh]
      place: kernel
      targets: [rocdl]
      needs: [building]
      why: without the list, maths may become intrinsics that the back end lacks
    - {pass: "gpu.module(convert-gpu-to-rocdl{chipset=gfx90a})", lowers: *kernel-ops, place: kernel, targets: [rocdl]}
    - {pass: "gpu.module(convert-gpu-to-rocdl{chipset=gfx90a})", lowers: [amdgpu.*], targets: [rocdl]}
    - {pass: "nvvm-attach-target{chip=sm_80 features=+ptx80}", lowers: [gpu.module], without: [targeted], marks: true, kept: true, targets: [nvvm]}
    - {pass: "rocdl-attach-target{chip=gfx90a}", lowers: [gpu.module], without: [targeted], marks: true, kept: true, targets: [rocdl]}
    - {pass: spirv-attach-target, lowers: [gpu.func], marks: true, targets: [spirv]}
    - {pass: gpu.module(test-spirv-entry-point-abi), lowers: [gpu.func], without: [entry-abi], marks: true, targets: [spirv]}
    - {pass: gpu.module(convert-math-to-spirv), lowers: [math.*], place: kernel, targets: [spirv]}
    - {pass: gpu.module(convert-func-to-spirv), lowers: [func.*], place: kernel, targets: [spirv]}
    - {pass: gpu.module(convert-ub-to-spirv), lowers: [ub.*], place: kernel, targets: [spirv]}
    - {pass: map-memref-spirv-storage-class, lowers: [memref.*], place: host, marks: true, targets: [spirv]}
    - {pass: convert-math-to-spirv, lowers: [math.*], place: host, targets: [spirv]}
    - pass: convert-math-to-emitc
      lowers: [math.absf, math.acos, math.asin, math.atan2, math.ceil, math.cos, math.exp, math.floor, math.powf,
               math.round, math.sin]
      targets: [emitc]
  - - pass: convert-gpu-to-spirv
      lowers: [gpu.*, arith.*, memref.*, scf.*, vector.*]
      except: [gpu.terminator]
      essential: true
      place: kernel
      targets: [spirv]
    # For functions that are in no kernel.
    - {pass: convert-scf-to-spirv, lowers: [scf.*], place: host, targets: [spirv]}
    - {pass: convert-func-to-spirv, lowers: [func.*], place: host, targets: [spirv]}
    - {pass: convert-cf-to-spirv, lowers: [cf.*], place: host, targets: [spirv]}
    - {pass: convert-memref-to-spirv, lowers: [memref.*], place: host, targets: [spirv]}
    - {pass: convert-vector-to-spirv, lowers: [vector.*], place: host, targets: [spirv]}
    - {pass: convert-index-to-spirv, lowers: [index.*], place: host, targets: [spirv]}
    - {pass: convert-complex-to-spirv, lowers: [complex.*], place: host, targets: [spirv]}
    - {pass: convert-tensor-to-spirv, lowers: [tensor.extract], place: host, targets: [spirv]}
    - {pass: convert-ub-to-spirv, lowers: [ub.*], place: host, targets: [spirv]}
    - {pass: convert-arith-to-spirv, lowers: [arith.*], place: host, targets: [spirv]}
    - {pass: convert-vector-to-llvm, lowers: [vector.*], except: [vector.mask, vector.yield]}
    - pass: convert-math-to-llvm
      lowers: [math.*]
      except: [math.erf, math.erfc, math.cbrt, math.acosh, math.asinh, math.atanh]
      kept: true # without it, the next pass calls functions that no libm has, such as `rsqrtf`
    - {pass: convert-math-to-libm, lowers: [math.*], place: host}
    - {pass: convert-complex-to-libm, lowers: [complex.pow, complex.sqrt, complex.tanh, complex.angle], place: host}
    - {pass: math-expand-ops, lowers: [math.fpowi, math.ctlz], targets: [emitc], aside: true}
    - convert-amdgpu-to-rocdl
    - func.func(llvm-request-c-wrappers)
  # A module for OpenCL is made within its gpu.module, and one for Vulkan beside it.
  - - {pass: spirv.module(spirv-lower-abi-attrs), lowers: [spirv.func], with: [entry-abi], place: host, targets: [spirv]}
    - {pass: gpu.module(spirv.module(spirv-lower-abi-attrs)), lowers: [spirv.func], with: [entry-abi], place: kernel, targets: [spirv]}
    - pass: finalize-memref-to-llvm{use-generic-functions}
      lowers: [memref.alloc, memref.dealloc]
      needs: ["@_mlir_memref_to_llvm_alloc"]
      why: buffers then come from the module's own allocator
    - {pass: gpu-to-llvm, lowers: [gpu.*], except: [gpu.module, gpu.binary], place: host}
    - {pass: finalize-memref-to-llvm, lowers: [memref.*], building: never}
    - {pass: convert-scf-to-cf, lowers: [scf.*]}
    - {pass: convert-vector-to-llvm, lowers: [vector.*], building: never}
  - - {pass: convert-complex-to-llvm, lowers: [complex.*], building: never}
    - {pass: convert-arith-to-llvm, lowers: [arith.*], building: never}
    - {pass: convert-index-to-llvm, lowers: [index.*], building: never}
    - {pass: convert-ub-to-llvm, lowers: [ub.*], building: never}
    - {pass: convert-cf-to-llvm, lowers: [cf.*], building: never}
    - {pass: convert-func-to-llvm, lowers: [func.*], building: never}
    - {pass: finalize-memref-to-llvm, lowers: [memref.*], building: never}
    - {pass: convert-openmp-to-llvm, lowers: [omp.*]}
    - pass: convert-to-llvm
      lowers: [arith.*, cf.*, func.*, memref.*, index.*, ub.*, complex.*, math.*, vector.*]
    - {pass: spirv.module(spirv-update-vce), lowers: [spirv.module], without: [targeted], place: host, targets: [spirv]}
    - {pass: gpu.module(spirv.module(spirv-update-vce)), lowers: [spirv.module], without: [targeted], place: kernel, targets: [spirv]}
    - {pass: convert-arith-to-emitc, lowers: [arith.*], building: never, targets: [emitc]}
    - {pass: convert-scf-to-emitc, lowers: [scf.*], building: never, targets: [emitc]}
    - {pass: convert-to-emitc, lowers: [arith.*, func.*, memref.*, scf.*], targets: [emitc]}
    - {pass: convert-memref-to-emitc, lowers: [memref.*], building: never, targets: [emitc]}
    - {pass: convert-func-to-emitc, lowers: [func.*], building: never, targets: [emitc]}
  - - {pass: reconcile-unrealized-casts, lowers: [builtin.unrealized_conversion_cast]}
    - pass: gpu-module-to-binary{format=isa}
      lowers: [gpu.module]
      finishes: kernel
      kept: true
      targets: [nvvm]
    - {pass: gpu-module-to-binary, lowers: [gpu.module], finishes: kernel, kept: true, targets: [rocdl]}
