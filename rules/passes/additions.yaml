# What `fix` adds to a module for work that no pass does. It goes after the user's last op, so none
# of their lines moves. rules/passes/order.yaml has the passes that use each addition.
#
#   says     the edit, in a line
#   because  its reason
#   parts    the texts that it is made of
#     for      the ops, the target or the fact that call for a part; with none, it is always there
# A schedule is the body of a named sequence, in which `%root` is the module.

decompose:
  says: add a schedule that decomposes {ops}
  because: no pass lowers such an op
  parts:
    - for: linalg.softmax
      text: |
        %softmaxes = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.structured.decompose_interface %softmaxes : (!transform.any_op) -> !transform.any_op
    - for: linalg.pack
      text: |
        %packs = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.pack">
        transform.structured.lower_pack %packs {lowerPadLikeWithInsertSlice = false} : (!transform.op<"linalg.pack">)
          -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    - for: linalg.unpack
      text: |
        %unpacks = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
        transform.structured.lower_unpack %unpacks {lowerUnpadLikeWithExtractSlice = false} : (!transform.op<"linalg.unpack">)
          -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    - for: linalg.winograd_*
      text: |
        %winograds = transform.structured.match ops{["linalg.winograd_filter_transform", "linalg.winograd_input_transform", "linalg.winograd_output_transform"]} in %root
          : (!transform.any_op) -> !transform.any_op
        transform.structured.decompose_winograd_op %winograds : (!transform.any_op) -> !transform.any_op
    - for: vector.scan
      text: |
        %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.apply_patterns to %functions {
          transform.apply_patterns.vector.lower_scan
        } : !transform.any_op

# Bufferization takes a store not to read its operand, so the copy that it makes of one that is used
# again, or is not writable, stays empty. And a load is only a view, which the next store changes.
# Its copy is bufferized at once, since the analysis may find no way to make that one in place.
keep_state:
  says: add a schedule that copies what is loaded from a global or stored in one
  because: bufferization would lose such values
  parts:
    - for: [ml_program.global_store, tosa.variable_write]
      text: |
        %loads = transform.structured.match ops{["ml_program.global_load"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.foreach %loads : !transform.any_op {
        ^bb0(%load: !transform.any_op):
          %loaded = transform.get_result %load[0] : (!transform.any_op) -> !transform.any_value
          %copy = transform.structured.promote_tensor %loaded : !transform.any_value
          %copier = transform.get_defining_op %copy : (!transform.any_value) -> !transform.any_op
          %buffer, %ops = transform.structured.bufferize_to_allocation %copier : !transform.any_op
          %view = transform.get_consumers_of_result %load[0] : (!transform.any_op) -> !transform.any_op
          transform.annotate %view "read_only" : !transform.any_op
        }
        %stores = transform.structured.match ops{["ml_program.global_store"]} in %root : (!transform.any_op) -> !transform.any_op
        %buffers, %made = transform.structured.bufferize_to_allocation %stores {bufferize_destination_only} : !transform.any_op

# For where the order of passes cannot keep arguments from being written: sparsification bufferizes
# all at once, and an unranked tensor cannot be copied for a call.
keep_arguments:
  says: add a schedule that marks the tensor arguments of {functions} as not writable
  because: bufferization would write into one
  parts:
    - for: function
      text: |
        %function{n} = transform.structured.match ops{["func.func"]} attributes {sym_name = {name}, function_type = {type}} in %root
          : (!transform.any_op) -> !transform.any_op
        %arguments{n} = transform.param.constant {attributes} -> !transform.any_param
        transform.annotate %function{n} "arg_attrs" = %arguments{n} : !transform.any_op, !transform.any_param

# It runs after bufferization, so it also meets the frees of a sparse kernel's workspace.
keep_frees:
  says: add a schedule that marks the buffers which are freed already
  because: MLIR frees the others only then
  parts:
    - text: |
        %frees = transform.structured.match ops{["memref.dealloc"]} in %root : (!transform.any_op) -> !transform.any_op
        %buffers = transform.get_producer_of_operand %frees[0] : (!transform.any_op) -> !transform.any_op
        transform.annotate %frees "bufferization.manual_deallocation" : !transform.any_op
        transform.annotate %buffers "bufferization.manual_deallocation" : !transform.any_op

# It runs when only the functions' boundaries are bufferized, so each argument is a `to_tensor`.
# A scalar constant cannot be promoted, which is the failure that is suppressed. As in keep_state,
# each copy is bufferized at once.
copy_in:
  says: add a schedule that copies {what} into new buffers
  because: a kernel cannot reach the memory that they are in
  parts:
    - text: |
        %arguments = transform.structured.match ops{["bufferization.to_tensor"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.annotate %arguments "restrict" : !transform.any_op
        %sources = transform.structured.match ops{["arith.constant", "ml_program.global_load"{arguments}]} in %root
          : (!transform.any_op) -> !transform.any_op
        transform.foreach %sources : !transform.any_op {
        ^bb0(%source: !transform.any_op):
          transform.sequence %source : !transform.any_op failures(suppress) {
          ^bb0(%op: !transform.any_op):
            %tensor = transform.get_result %op[0] : (!transform.any_op) -> !transform.any_value
            %copy = transform.structured.promote_tensor %tensor : !transform.any_value
            %copier = transform.get_defining_op %copy : (!transform.any_value) -> !transform.any_op
            %buffer, %ops = transform.structured.bufferize_to_allocation %copier : !transform.any_op
            %view = transform.get_consumers_of_result %op[0] : (!transform.any_op) -> !transform.any_op
            transform.annotate %view "read_only" : !transform.any_op
          }
        }

# A loop that is called parallel, and whose turns all write one element, is made a reduction first.
# Reductions keep their order, so the values stay the same.
interchange:
  says: add a schedule that puts the loops which can run at once outermost
  because: only those become threads
  parts:
    - for: mislabelled
      text: |
        %shared{n} = transform.structured.match ops{["linalg.generic"]} attributes {indexing_maps = {maps}} in %root
          : (!transform.any_op) -> !transform.any_op
        %iterators{n} = transform.param.constant {iterators} -> !transform.any_param
        transform.annotate %shared{n} "iterator_types" = %iterators{n} : !transform.any_op, !transform.any_param
    - for: order
      text: |
        %ops{n} = transform.structured.match ops{["linalg.generic"]} attributes {iterator_types = {iterators}} in %root
          : (!transform.any_op) -> !transform.any_op
        transform.structured.interchange %ops{n} iterator_interchange = [{order}] : (!transform.any_op) -> !transform.any_op

# Only the first dimension of a grid takes any size. The pass that joins dimensions takes loops of
# one rank, so each loop gets a function of its own.
flatten:
  says: add a schedule that makes each parallel loop one-dimensional{but}
  because: its launch then fits a device at any size
  parts:
    - for: host-only
      text: |
        %candidates = transform.structured.match ops{["scf.parallel"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.foreach %candidates : !transform.any_op {
        ^bb0(%candidate: !transform.any_op):
          %held = transform.structured.match ops{[{ops}]} in %candidate : (!transform.any_op) -> !transform.any_op
          %holders = transform.get_parent_op %held {deduplicate, op_name = "scf.parallel"} : (!transform.any_op) -> !transform.any_op
          transform.foreach %holders : !transform.any_op {
          ^bb0(%holder: !transform.any_op):
            %on_host = transform.loop.parallel_for_to_nested_fors %holder : (!transform.any_op) -> !transform.any_op
          }
        }
    - for: nested
      text: |
        %all = transform.structured.match ops{["scf.parallel"]} in %root : (!transform.any_op) -> !transform.any_op
        transform.foreach %all : !transform.any_op {
        ^bb0(%loop: !transform.any_op):
          %outer = transform.get_parent_op %loop {allow_empty_results, op_name = "scf.parallel"} : (!transform.any_op) -> !transform.any_op
          transform.foreach %outer : !transform.any_op {
          ^bb0(%unused: !transform.any_op):
            %sequential = transform.loop.parallel_for_to_nested_fors %loop : (!transform.any_op) -> !transform.any_op
          }
        }
    - text: |
        %private = transform.param.constant "private" -> !transform.any_param
        %internal = transform.param.constant #llvm.linkage<internal> -> !transform.any_param
    - for: rank
      text: |
        %loops{n} = transform.structured.match ops{["scf.parallel"]} attributes {operandSegmentSizes = array<i32: {n}, {n}, {n}, 0>} in %root
          : (!transform.any_op) -> !transform.any_op
        %functions{n}, %calls{n} = transform.loop.outline %loops{n} {func_name = "loop{n}d"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
        transform.annotate %functions{n} "sym_visibility" = %private : !transform.any_op, !transform.any_param
        transform.annotate %functions{n} "llvm.linkage" = %internal : !transform.any_op, !transform.any_param
        transform.apply_registered_pass "test-scf-parallel-loop-collapsing" with options = {"collapsed-indices-0" = [{dimensions}]} to %functions{n}
          : (!transform.any_op) -> !transform.any_op

# `finalize-memref-to-llvm{use-generic-functions}` calls these in place of `malloc` and `free`.
# ROCm's runtime has no managed memory, so there the host's is registered.
allocator:
  says: add an allocator whose buffers both the host and the device reach
  because: bufferization allocates on the host
  parts:
    - for: nvvm
      text: |
        llvm.func @mgpuMemAlloc(i64, !llvm.ptr, i8) -> !llvm.ptr
        llvm.func @mgpuMemFree(!llvm.ptr, !llvm.ptr)
        llvm.func weak @_mlir_memref_to_llvm_alloc(%bytes: i64) -> !llvm.ptr {
          %stream = llvm.mlir.zero : !llvm.ptr
          %host_shared = llvm.mlir.constant(1 : i8) : i8
          %buffer = llvm.call @mgpuMemAlloc(%bytes, %stream, %host_shared) : (i64, !llvm.ptr, i8) -> !llvm.ptr
          llvm.return %buffer : !llvm.ptr
        }
        llvm.func weak @_mlir_memref_to_llvm_free(%buffer: !llvm.ptr) {
          %stream = llvm.mlir.zero : !llvm.ptr
          llvm.call @mgpuMemFree(%buffer, %stream) : (!llvm.ptr, !llvm.ptr) -> ()
          llvm.return
        }
    - for: rocdl
      text: |
        llvm.func @malloc(i64) -> !llvm.ptr
        llvm.func @free(!llvm.ptr)
        llvm.func @mgpuMemHostRegister(!llvm.ptr, i64)
        llvm.func @mgpuMemHostUnregister(!llvm.ptr)
        llvm.func weak @_mlir_memref_to_llvm_alloc(%bytes: i64) -> !llvm.ptr {
          %buffer = llvm.call @malloc(%bytes) : (i64) -> !llvm.ptr
          llvm.call @mgpuMemHostRegister(%buffer, %bytes) : (!llvm.ptr, i64) -> ()
          llvm.return %buffer : !llvm.ptr
        }
        llvm.func weak @_mlir_memref_to_llvm_free(%buffer: !llvm.ptr) {
          llvm.call @mgpuMemHostUnregister(%buffer) : (!llvm.ptr) -> ()
          llvm.call @free(%buffer) : (!llvm.ptr) -> ()
          llvm.return
        }
