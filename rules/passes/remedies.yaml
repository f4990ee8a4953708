# Edits that are worth trying for a known symptom, beyond moving a pass or adding a converter.
# None is proposed unless it has been seen to help.
#
# The symptom, which must have all that the entry names:
#   error     a PCRE2 pattern for the message of a failure
#   when-run  the program fails, or gives other values
#   fails     `*` patterns for the pass that fails
#   given     `*` patterns for the role, in notes.yaml, of an option that is on
#   left      `*` patterns for ops that are left over, or that a failing pass meets; `with`, traits
#             With `passed-over`, only ops that their usual converter has seen and left
#   finding   a rule that fires although the pipeline lowers
# The edit, one of:
#   set       options to put on each pass that `pass` matches
#   unset     the roles of options to take off every pass
#   insert    a pass to add, where the usual order has it, or else at the front
#             With `fails`, right before the pass that fails
#             With `after`, one or two passes, right after that one, if the pipeline has it
#   replace   the passes that take the place of `pass`
# And `rule` and `why`, for the diagnostic and the edit's reason.
# An entry with `advice` has no edit. It is the help for a symptom that no pipeline cures.

- error: Yield operand .* is not equivalent|is not equivalent to the corresponding iter bbArg
  pass: one-shot-bufferize
  set: allow-return-allocs-from-loops
  rule: option-mismatch
  why: a loop yields a new tensor each time round

- left: [func.*, bufferization.to_tensor, bufferization.to_buffer]
  with: [tensor]
  pass: one-shot-bufferize
  set: bufferize-function-boundaries
  rule: option-mismatch
  why: without it, functions keep tensors in their signatures

- left: [memref.expand_shape, memref.collapse_shape, memref.reshape, memref.cast, vector.*]
  pass: one-shot-bufferize
  set: function-boundary-type-conversion=identity-layout-map
  rule: option-mismatch
  why: without it, arguments get dynamic strides, which these ops cannot take

- left: [vector.transfer_*]
  with: [tensor]
  pass: convert-vector-to-scf
  set: lower-tensors
  rule: option-mismatch
  why: without it, transfers on tensors are passed over

- left: [tosa.apply_scale]
  pass: tosa-to-arith
  set: include-apply-rescale
  rule: option-mismatch
  why: without it, `tosa.apply_scale` is passed over

- left: [gpu.subgroup_reduce]
  pass: convert-gpu-to-nvvm
  set: has-redux
  rule: option-mismatch
  why: "`gpu.subgroup_reduce` is only lowered to the redux instruction when that is set"

- error: f4E2M1|[ef]xtf|truncf|fpext|fptrunc
  pass: arith-expand
  set: include-f4e2m1 include-f8e8m0
  rule: option-mismatch
  why: LLVM has no such small float types, so their conversions must be expanded

- left: [arith.extf, arith.truncf]
  pass: arith-expand
  set: include-f4e2m1 include-f8e8m0
  rule: option-mismatch
  why: LLVM has no such small float types, so their conversions must be expanded

- left: [arith.extf, arith.truncf]
  insert: arith-expand{include-f4e2m1 include-f8e8m0}
  rule: missing-conversion
  why: LLVM has no such small float types, so their conversions must be expanded

- error: no target attributes
  targets: [nvvm]
  insert: nvvm-attach-target
  rule: missing-conversion
  why: a `gpu.module` needs a target before it can be serialised

- error: no target attributes
  targets: [nvvm]
  insert: nvvm-attach-target{chip=sm_80 features=+ptx80}
  rule: missing-conversion
  why: a `gpu.module` needs a target before it can be serialised, and the default is too old for it

- error: no target attributes
  targets: [nvvm]
  insert: nvvm-attach-target{chip=sm_90a features=+ptx80}
  rule: missing-conversion
  why: a `gpu.module` needs a target before it can be serialised, and the default is too old for it

- error: no target attributes
  targets: [rocdl]
  insert: rocdl-attach-target
  rule: missing-conversion
  why: a `gpu.module` needs a target before it can be serialised

- error: unsupported calling convention|Cannot select|LLVM ERROR
  targets: [nvvm]
  pass: rocdl-attach-target
  replace: nvvm-attach-target
  rule: harmful-pass
  why: the kernels are lowered for NVIDIA, and this compiles them for AMD

- error: "gpu\\.printf"
  pass: convert-gpu-to-rocdl
  set: runtime=HIP
  rule: option-mismatch
  why: "`gpu.printf` is only lowered for a known runtime"

- error: "."
  pass: convert-linalg-to-std
  replace: convert-linalg-to-loops
  rule: harmful-pass
  why: it only turns linalg ops into calls to a library that you supply, and accepts few other ops

- error: _mlir_memref_to_llvm_
  pass: finalize-memref-to-llvm
  set: use-generic-functions=false
  rule: option-mismatch
  why: "`use-generic-functions` allocates through functions that you supply"

- given: ["*-bare-pointers"]
  left: &functions [func.func, func.call, gpu.func, gpu.launch, gpu.launch_func]
  with: [memref]
  pass: one-shot-bufferize
  set: function-boundary-type-conversion=identity-layout-map
  rule: option-mismatch
  why: without it, arguments get dynamic strides, which a bare pointer cannot carry

- given: [host-bare-pointers]
  left: [func.func, func.call]
  unset: [host-bare-pointers]
  rule: option-mismatch
  why: &not-bare a bare pointer cannot stand for a memref with a dynamic size, stride or rank

- given: ["*-bare-pointers"]
  left: *functions
  unset: ["*-bare-pointers"]
  rule: option-mismatch
  why: *not-bare

- fails: [tosa-to-*]
  insert: func.func(tosa-infer-shapes)
  rule: missing-conversion
  why: TOSA ops lower only once the ranks of their results are known

- fails: [tosa-to-*]
  insert: func.func(tosa-optional-decompositions)
  rule: missing-conversion
  why: some TOSA ops lower only once they are split into others

- fails: [convert-*-to-spirv]
  insert: map-memref-spirv-storage-class
  rule: missing-conversion
  why: a memref becomes a SPIR-V pointer only once it has a storage class

- fails: [convert-affine-for-to-gpu, affine-*]
  insert: func.func(affine-loop-normalize)
  rule: missing-conversion
  why: the loops must start at 0 and have a step of 1

- fails: [ownership-based-buffer-deallocation, buffer-deallocation-pipeline]
  left: [cf.br]
  insert: lift-cf-to-scf
  rule: missing-conversion
  why: deallocation cannot follow a loop that is made of branches

- fails: ["*"]
  insert: canonicalize
  rule: missing-conversion
  why: it folds away what the next pass stumbles over

- when-run: true
  pass: convert-affine-for-to-gpu
  set: gpu-thread-dims=0
  rule: option-mismatch
  why: it maps the second loop to threads, although its iterations depend on each other

- error: "'memref\\.alloca_scope' op expects region"
  insert: canonicalize
  after: convert-scf-to-openmp
  rule: missing-conversion
  why: it inlines the `memref.alloca_scope` of an OpenMP loop, which cannot hold branches

- left: [gpu.all_reduce, gpu.subgroup_reduce]
  insert: canonicalize
  rule: missing-conversion
  why: a reduction lowers only when it is `uniform`, and this marks those at the top of a `gpu.launch`

- left: [transform.named_sequence]
  insert: builtin.module(builtin.module(symbol-privatize,symbol-dce))
  after: transform-interpreter
  rule: missing-conversion
  why: the schedule in the inner module must go once it has been applied

- left: [transform.*]
  insert: test-transform-dialect-erase-schedule
  after: transform-interpreter
  rule: missing-conversion
  why: the schedule must go once it has been applied

- left: [arith.select]
  with: [tensor]
  insert: convert-elementwise-to-linalg
  rule: missing-conversion
  why: a select with a tensor of conditions cannot be bufferized as it is

- left: [memref.alloc, memref.alloca, memref.load, memref.store]
  passed-over: true
  insert: normalize-memrefs
  rule: missing-conversion
  why: LLVM memrefs have strides, and no other layout

- left: [arith.*]
  with: [f8]
  passed-over: true
  targets: [cpu]
  insert: convert-arith-to-apfloat
  rule: missing-conversion
  why: LLVM has no 8-bit floats, so their arithmetic must become calls to libmlir_apfloat_wrappers

- error: "nvvm\\."
  insert: convert-nvvm-to-llvm
  rule: missing-conversion
  why: some NVVM ops have no intrinsic, and must become inline PTX

- error: "omp\\.|OpenMP"
  insert: convert-openmp-to-llvm
  rule: missing-conversion
  why: the operands and regions of OpenMP ops must get LLVM types

- error: "tosa\\..*(illegal|requires|profile|level check)"
  pass: tosa-to-linalg-pipeline
  replace: func.func(tosa-optional-decompositions,tosa-to-linalg-named,tosa-to-linalg)
  rule: harmful-pass
  why: its validation step rejects the module, although its conversions handle it

- finding: alloca-in-loop
  pass: convert-vector-to-scf
  set: full-unroll
  rule: alloca-in-loop
  why: unrolled transfers need no buffer on the stack

- finding: alloca-in-loop
  insert: loop-invariant-code-motion
  rule: alloca-in-loop
  why: it hoists what would take stack space out of the loop

- finding: alloca-in-loop
  insert: func.func(buffer-loop-hoisting)
  rule: alloca-in-loop
  why: it hoists the allocation out of the loop

- left: ["*"]
  with: [dynamic-layout]
  targets: [spirv, emitc]
  pass: one-shot-bufferize
  set: function-boundary-type-conversion=identity-layout-map
  rule: option-mismatch
  why: without it, arguments get dynamic strides, which no array of this target has

- left: [memref.alloca]
  targets: [emitc]
  pass: one-shot-bufferize
  set: buffer-alignment=0
  rule: option-mismatch
  why: a buffer that asks for an alignment does not become a C array

- left: [func.return]
  with: [memref]
  targets: [emitc]
  pass: buffer-results-to-out-params
  set: &out-parameters hoist-static-allocs modify-public-functions
  rule: option-mismatch
  why: a C function cannot return an array, so the caller must supply the buffer

- left: [func.return]
  with: [memref]
  targets: [emitc]
  insert: buffer-results-to-out-params{hoist-static-allocs modify-public-functions}
  rule: missing-conversion
  why: a C function cannot return an array, so the caller must supply the buffer

- left: [builtin.unrealized_conversion_cast]
  targets: [emitc]
  pass: buffer-results-to-out-params
  set: *out-parameters
  rule: option-mismatch
  why: without it, the result is computed on the heap, where EmitC cannot index it

- left: [builtin.unrealized_conversion_cast]
  targets: [emitc]
  pass: promote-buffers-to-stack
  set: max-alloc-size-in-bytes=1048576
  rule: option-mismatch
  why: a larger buffer stays on the heap, where EmitC cannot index it

- left: [builtin.unrealized_conversion_cast]
  targets: [emitc]
  insert: func.func(promote-buffers-to-stack{max-alloc-size-in-bytes=1048576})
  rule: missing-conversion
  why: a buffer on the heap becomes a pointer, and EmitC indexes only arrays

- left: [builtin.unrealized_conversion_cast]
  targets: [emitc]
  pass: [convert-func-to-emitc, convert-memref-to-emitc]
  replace: convert-to-emitc
  rule: harmful-pass
  why: it leaves the types of arguments and indices as they are, and only `convert-to-emitc` converts those

- left: [builtin.unrealized_conversion_cast]
  targets: [emitc]
  insert: convert-to-emitc
  rule: missing-conversion
  why: only it converts the types of a function's arguments

- error: C has no type for `memref|is only declared
  insert: convert-to-emitc
  rule: missing-conversion
  why: only it converts the types of a function's arguments, and makes a declaration `extern`

- error: C has no type for `!emitc.lvalue<!emitc.array
  insert: canonicalize
  after: one-shot-bufferize
  rule: missing-conversion
  why: it takes a buffer that never changes out of a loop's arguments, where C cannot hold an array

- error: several blocks is printed only
  insert: lift-cf-to-scf
  rule: missing-conversion
  why: branches need `mlir-translate --declare-variables-at-top`, which a spec states as `variables-at-top`

- error: several blocks is printed only
  advice: "if you print it with `--declare-variables-at-top`, say so in the spec with `variables-at-top: true`"

- error: C has no constant for `dense_resource
  advice: write the constant as `dense<...>`; the printer cannot read a resource

- error: &used-early "the compiler says: .*(implicit declaration|conflicting types|not declared|undeclared)"
  insert: inline
  rule: missing-conversion
  why: C needs a function before its first call, and the printer keeps the module's order

- error: *used-early
  advice: C needs a function before its first call, and the printer keeps the module's order; move the callee up

- left: [memref.dealloc]
  targets: [emitc]
  advice: no pass converts it to EmitC; leave it out, and `promote-buffers-to-stack` makes the buffer an array

- left: [memref.*]
  with: [dynamic]
  targets: [emitc]
  advice: EmitC's arrays have static sizes, so every size of this buffer must be a constant

- left: [memref.*]
  with: [rank-0]
  targets: [emitc]
  advice: EmitC has no array of rank 0; give the buffer one dimension of size 1

- error: "'math\\.ipowi'"
  targets: [spirv]
  advice: SPIR-V has no power of integers, and no pass expands one in a kernel; write it as a loop

- error: failed to legalize memory space
  targets: [spirv]
  advice: an attribution is not lowered; use a `memref.alloc` in `#spirv.storage_class<Workgroup>`

- error: "failed to legalize operation '(spirv\\.GL|math)\\."
  fails: convert-gpu-to-spirv
  advice: >-
    `convert-math-to-spirv` does not read the target that `spirv-attach-target` attaches; for OpenCL, or
    for other floats than `f32`, write `spirv.target_env` on the module

- error: failed to legalize operation 'gpu.func'
  fails: convert-gpu-to-spirv
  advice: >-
    write `spirv.entry_point_abi` on each kernel, with the size of its blocks; its arguments must be scalars
    or memrefs that the target environment allows

- left: [index.*]
  targets: [spirv, emitc]
  advice: no pass takes these ops there together with the others; write them as `arith` ops on `index`

- left: [func.func]
  targets: [spirv]
  with: [memref]
  advice: SPIR-V is made of kernels, and no loop here is mapped to one; write a `gpu.launch` or a `gpu.func`

- error: "gpu\\.(all|subgroup)_reduce"
  advice: if every thread reaches the reduction together, mark it `uniform`

- fails: [convert-scf-to-openmp]
  left: [scf.reduce]
  with: [operands]
  advice: >-
    OpenMP takes only a reduction of integers or floats whose body is one sum, product, minimum, maximum or
    bitwise op; cast an `index` to `i64`, or write this loop as an `scf.for`

- fails: [convert-parallel-loops-to-gpu]
  left: [scf.reduce]
  with: [operands]
  advice: &no-reduction >-
    a loop that reduces cannot be mapped to blocks and threads; keep it as an inner sequential loop, or add
    into a buffer with `memref.atomic_rmw`

- fails: [convert-affine-for-to-gpu]
  left: [affine.for]
  with: [results]
  advice: *no-reduction

- error: memory free side-effect
  advice: >-
    the module frees a buffer itself; take the `memref.dealloc` out, or give it and its allocation the attribute
    `bufferization.manual_deallocation`

- error: unresolved .*materialization .*#sparse_tensor
  fails: [spars*]
  left: [linalg.*]
  advice: >-
    the sparsifier has left a linalg op whose body it does not model; put such ops, as `arith.minsi`, in a
    `sparse_tensor.binary` or `sparse_tensor.unary`

- fails: [convert-async-to-llvm]
  left: [async.*]
  with: [tensor]
  advice: an `!async.value` cannot hold a tensor, and no pass bufferizes one; yield a memref

- left: [memref.*]
  with: [named-space]
  passed-over: true
  advice: only a GPU's conversion knows a named memory space; on the host, give the memref a number or none

- left: [vector.contract]
  passed-over: true
  advice: only a contraction of the kind `add` is lowered; write another kind as a `vector.multi_reduction`

- error: unknown memory side effects
  advice: run the deallocation before ops are lowered to LLVM, and while each op declares its effects

- left: [memref.atomic_rmw]
  passed-over: true
  advice: LLVM has no atomic of this kind; `memref.generic_atomic_rmw` lowers to a compare-and-swap loop

- left: [transform.*]
  advice: end with `test-transform-dialect-erase-schedule`, or load the schedule with `transform-preload-library`

- left: [linalg.pack, linalg.unpack]
  advice: no pass lowers packing; `transform.structured.lower_pack` and `lower_unpack` do, for tiles of a constant size

- left: [linalg.softmax]
  advice: no pass lowers `linalg.softmax`; `transform.structured.decompose_interface` does, on tensors

- left: [vector.scan]
  advice: no pass lowers `vector.scan`; `transform.apply_patterns.vector.lower_scan` does

- left: [tensor.gather, tensor.scatter]
  advice: MLIR has no lowering for this op; write it as a `linalg.generic` with `tensor.extract`, or as a loop

- left: [tensor.bitcast]
  advice: MLIR has no lowering for this op; `arith.bitcast` takes tensors too

- left: [math.isinf, math.isnormal]
  advice: MLIR has no lowering of this op for the CPU; compare its `math.absf` with `arith.cmpf`

- left: [tosa.custom]
  advice: only the tool that made this op knows what it computes

- left: [tosa.*_block_scaled]
  advice: MLIR has no lowering for TOSA's block-scaled ops

- left: [tosa.dim, tosa.add_shape, tosa.sub_shape, tosa.mul_shape, tosa.div_*_shape, tosa.mod_shape, tosa.min_shape,
         tosa.max_shape, tosa.exp2_shape, tosa.log2_*_shape, tosa.concat_shape, tosa.slice_shape]
  advice: MLIR neither folds nor lowers TOSA's arithmetic on shapes; export the model with a `tosa.const_shape` here

# Which of two patterns takes `math.tanh` and its like depends on the dialects that are loaded.
- error: no libcall available for f
  pass: convert-gpu-to-rocdl
  set: allowed-dialects=arith,cf,complex,func,index,memref,ub,vector
  rule: option-mismatch
  why: with the math dialect's own patterns, an op becomes an intrinsic that the back end lacks
