# What the probes cannot show about the effects of passes.
#
# `./dev effects` measures the rest: it tells from locations which op became which, reduces the samples
# to rules, and writes a file for each pass in effects/. An entry under `passes` here has the same
# fields, and its rules for an op replace the measured ones. Its `why` words a failure, by op.
# The rules under its `first` replace nothing, and are tried before the others. It can also have:
#
#   may-omit   rules that name what the pass makes of an op only at times, whatever was measured
#   adds       rules that name what it is sure to make of an op, beside what was measured
#   may-erase  traits; it may take away any op that has one
#   clears     by options, the traits that ops on tensors lose before the rules apply
#   includes   a pass that it runs too
#
#   ops:
#     gpu.launch: fails stays
#     memref.subview(variable-offset,!zero-index): affine.apply memref.reinterpret_cast(=strided) cf.br?
#
#   op(a,!b)            the rule is for ops that have trait `a` and lack `b`; an op with no rule stays
#   stays, goes, fails  the op is kept; it is erased; the pass fails on it
#   op(a,=b)            such an op is created, with trait `a`, and with `b` if the old op had it
#   ?                   only sometimes: in at least 20% of the samples, and in fewer than 90%
#   llvm.*              any op of a dialect where lowerings end; as a key, any op of that dialect
#   habits              what the pass does to any op: it `folds` (by the rules of _folding.yaml), erases
#                       dead ops or casts, makes casts, or `sparsifies`. The probes are modules on their way to
#                       LLVM, so a conversion to another target `follows-order`: order.yaml says what it converts.
#                       One that `takes-outermost` or `takes-func` may pass over nested ops, or those in other functions
#   options             the rules that differ under these options
#   unreached           ops that were only seen in modules on which the pass failed
#
# Traits are the facts about an op that change the answer, and src/catalog/trait_names.h lists them.
# They are read from its types and attributes; what must be known by its name is in op-families.yaml.
# These are not measured, and pass from an op to all that is made of it:
#
#   fresh-yield  a loop yields a tensor that is not its own argument, updated
#   borrowed     a function returns memory that it does not own
#   local        memory is made in a function that returns none
#   refolds      it may fold once its neighbours are lowered, as a vector does that is rearranged twice
#   single, f64  a TOSA or linalg op gives one element, or a TOSA op 64-bit floats
#   trivial      a canonicalization pattern may take it away, as it does a loop of one trip
#   uncalled     it is in a private symbol that nothing names
#   expands      a reshape gives more dimensions than it takes
#   independent  one of the loops that it becomes has independent trips
#   reduces      one of them has not
#   inserts      it fills a new sparse tensor that has a compressed level
#   sorts        it has to sort the entries first
#   loop         a branch is part of a cycle, or was made of one of `loops`
#
# _measured.yaml lists the ops that were seen, and the passes that changed none of them.
version: 1

# Ops whose regions must stay one block, so a pass that makes branches inside them fails.
single-block:
  - affine.for
  - affine.if
  - affine.parallel
  - async.execute
  - gpu.warp_execute_on_lane_0
  - linalg.*
  - memref.alloca_scope
  - memref.generic_atomic_rmw
  - sparse_tensor.*
  - tensor.*
  - tosa.*

loops: [scf.for, scf.while, scf.parallel, scf.forall]

# What is put into such an op may be taken straight out again, so the casts beside it are not sure.
placeholders: [ub.poison]

# Where a linalg op becomes loops, these stand before them.
hoisted: [arith.constant, memref.dim]

# Where an op becomes a linalg.generic, the rest of these stand within that.
scalar: [arith.*, math.*, complex.*, tosa.apply_scale]

# Beside a sparse tensor, only these are sure to be made where the rules of a pass that `sparsifies` say so.
sparse-staples:
  [arith.*, cf.*, func.*, scf.*, vector.print, memref.alloc, memref.load, memref.store, memref.dealloc,
   memref.subview, memref.get_global, memref.global, linalg.generic, linalg.yield,
   sparse_tensor.storage_specifier.*]

# With one of these options set, a pass may do anything or nothing to these ops.
unsure-options:
  allowed-dialects: ["*"]
  disable-patterns: ["*"]
  enable-amx: [vector.*]
  enable-arm-*: [vector.*]
  enable-gpu-libgen: ["*"]
  enable-patterns: ["*"]
  enable-x86vector: [vector.*]
  lower-scalable: [vector.*]
  lower-tensors: [vector.transfer_*]
  private-function-dynamic-ownership: [func.return]
  source-types: [arith.*, math.*]
  vector-contract-lowering: [vector.contract]
  vector-transpose-lowering: [vector.transpose]
  vl: [linalg.*, sparse_tensor.*]

# Options that do the same to all the rules of a pass.
option-roles:
  allow-unknown-ops: never-fails
  dialect-filter: lists-dialects
  filter-dialects: lists-dialects
  test-analysis-only: idles

# They convert many dialects, so having one says nothing of what the input holds.
general-passes:
  - convert-gpu-to-nvvm
  - convert-gpu-to-rocdl
  - convert-openmp-to-llvm
  - convert-to-llvm
  - gpu-to-llvm
  - lower-host-to-llvm
  - sparsification-and-bufferization

# Each entry is laid over the measured one.
passes:
  # Of loops that are fused, one stays.
  affine-loop-fusion:
    ops: {affine.for: stays, affine.yield: stays}
  affine-parallelize:
    first:
      ops:
        affine.for(independent,reduces,!results): stays affine.parallel(regions)
        affine.for(independent,!results): stays? affine.parallel(regions)
  # It raises only what has affine indices.
  affine-raise-from-memref:
    ops:
      memref.load: stays? affine.load(index,retyped)?
      memref.store: stays? affine.store(index,retyped)?
  affine-super-vectorize:
    ops:
      affine.load: stays? vector.transfer_read(vector,out-of-bounds,variable-index,retyped)? ub.poison?
      affine.store: stays? vector.transfer_write(vector,out-of-bounds,variable-index,retyped)?
  # Whether a deallocation is needed depends on aliases, which a census does not hold.
  buffer-deallocation-simplification:
    ops: &keeps-deallocations
      bufferization.dealloc(!scalar-operand): goes
      bufferization.dealloc(scalar-operand,!local): stays?
  buffer-results-to-out-params: &drops-results
    first:
      ops: {func.return(borrowed): "stays?"}
  bufferization-lower-deallocations:
    first:
      ops:
        bufferization.dealloc(local): memref.dealloc(retyped) scf.if(regions) scf.yield
  canonicalize:
    ops: *keeps-deallocations
    may-erase: [trivial]
    first:
      ops:
        bufferization.clone(!borrowed): stays?
        bufferization.to_tensor(!restrict): stays?
        cf.br(loop): stays
        scf.if(local): stays?
        scf.yield(local): stays?
        tosa.const(single): stays?
        tosa.reshape(constant): stays?
  # The inner loops of a nest may stay.
  convert-affine-for-to-gpu:
    habits: [takes-outermost]
    first:
      ops:
        affine.for(!results): stays? arith.constant(retyped) arith.addi(retyped,in-kernel) gpu.launch(retyped,regions)
  convert-arith-to-emitc: &ordered {habits: [follows-order]}
  convert-func-to-emitc: *ordered
  convert-math-to-emitc: *ordered
  convert-memref-to-emitc: *ordered
  convert-scf-to-emitc: *ordered
  convert-to-emitc: *ordered
  convert-arith-to-spirv: *ordered
  convert-cf-to-spirv: *ordered
  convert-complex-to-spirv: *ordered
  convert-func-to-spirv: *ordered
  convert-gpu-to-spirv: *ordered
  convert-index-to-spirv: *ordered
  convert-math-to-spirv: *ordered
  convert-memref-to-spirv: *ordered
  convert-scf-to-spirv: *ordered
  convert-tensor-to-spirv: *ordered
  convert-ub-to-spirv: *ordered
  convert-vector-to-spirv: *ordered
  map-memref-spirv-storage-class: *ordered
  spirv-lower-abi-attrs: *ordered
  spirv-update-vce: *ordered
  test-spirv-entry-point-abi: *ordered
  # The runtime takes an i64.
  convert-async-to-llvm:
    ops: {async.runtime.create_group: func.call builtin.unrealized_conversion_cast}
  # A bare pointer cannot carry sizes, so such a function is left, and a call of it cannot be converted.
  convert-func-to-llvm:
    first:
      options:
        use-bare-ptr-memref-call-conv=true:
          func.call(memref,dynamic): fails stays
    why: {func.call: "passes a dynamic shape, which the bare pointer calling convention cannot"}
  # A copy needs a library call unless its elements lie together, which its sizes decide.
  convert-gpu-to-nvvm: &bare-kernels
    first:
      ops: {memref.copy(strided,!unranked): "fails? stays? llvm.*?"}
      options:
        use-bare-ptr-memref-call-conv=true: {gpu.func(dynamic): fails stays}
    why: {gpu.func: "takes a dynamic shape, which the bare pointer calling convention cannot pass"}
  convert-gpu-to-rocdl: *bare-kernels
  convert-linalg-to-affine-loops: &no-loops
    may-omit: {linalg.*(single): affine.* arith.constant scf.*}
  convert-linalg-to-loops: *no-loops
  convert-linalg-to-parallel-loops: *no-loops
  convert-linalg-to-std:
    ops: {linalg.fill: "fails? stays?"}
  # The ops of one probe share a `ub.poison`, so the measurement gives it to only some of them.
  convert-vector-to-llvm:
    may-omit:
      vector.create_mask: builtin.unrealized_conversion_cast
      vector.*(refolds): ub.poison
    first:
      ops:
        ub.poison(vector,results): stays?
        vector.contract(nd-vector,!constant,!unit-dim): >-
          arith.constant(vector,=float) arith.mulf(vector)? llvm.* ub.poison(nd-vector,vector,retyped)
        vector.shape_cast(nd-vector,!constant,!unit-dim,!scalable,!refolds): llvm.* ub.poison(nd-vector,vector,retyped)
        vector.transpose(nd-vector,!constant,!unit-dim,!scalable,!refolds): llvm.* ub.poison(nd-vector,vector,retyped)
  # A narrow integer is printed as a wide one.
  convert-vector-to-scf:
    may-omit:
      vector.print(refolds): vector.shape_cast
      vector.transfer_*(zero-index): affine.apply
      vector.transfer_*(!nd-vector,!variable-index): affine.apply
    first:
      ops:
        vector.shape_cast(refolds): stays?
        vector.print(nd-vector,!constant): >-
          arith.addi(retyped) arith.cmpi(retyped) arith.constant(retyped) arith.muli(index,retyped)
          scf.for(retyped,regions) scf.if(regions) scf.yield vector.extract(vector,=float,retyped)
          vector.print(scalar-operand,=float,=i64) vector.shape_cast(nd-vector,vector,=float,retyped)
        vector.print(nd-vector,constant): >-
          arith.addi(retyped) arith.cmpi(retyped) arith.constant(retyped) arith.muli(index,retyped)
          scf.for(retyped,regions) scf.if(regions) scf.yield vector.extract(vector,=float,retyped)
          vector.print(scalar-operand,=float,=i64)
        vector.print(!nd-vector,vector,!float,!index,!i64): >-
          arith.cmpi(retyped) arith.constant(retyped) scf.for(retyped,regions) scf.if(regions) scf.yield
          vector.extract(vector,retyped) vector.print(scalar-operand)
  drop-equivalent-buffer-results: *drops-results
  # Sizes and strides that are only handed on need no arithmetic.
  expand-strided-metadata:
    may-omit:
      memref.collapse_shape(!dynamic-layout): affine.apply
      memref.expand_shape(!dynamic-layout): affine.apply
  finalize-memref-to-llvm:
    first:
      ops: {arith.constant(refolds): "stays?"}
  # A check of constants folds away.
  generate-runtime-verification:
    may-omit: {"*": "*"}
  gpu-async-region:
    why: {gpu.launch: has to be outlined first}
  gpu-kernel-outlining: {habits: [outlines]}
  gpu-to-llvm:
    ops:
      # It stays only beside a gpu.alloc that stays.
      gpu.dealloc(gpu-token): llvm.* llvm.func
      # A launch is checked against its kernel, so the kernel's memrefs must be unpacked first.
      gpu.func(memref): fails stays
      gpu.launch_func(retyped): gpu.launch_func
    why: {gpu.func: "still takes memrefs, so its launch would not match it"}
  gpu-module-to-binary:
    habits: [serialises]
    ops:
      gpu.module(!targeted): fails stays
      gpu.module(targeted): gpu.binary
    why: {gpu.module: has no target attributes}
  # Only branches that are no plain `if` need a value for the way that is not taken.
  lift-cf-to-scf:
    ops:
      cf.cond_br: >-
        arith.constant scf.if(=memref,results,=retyped,regions) scf.yield(=memref,=retyped) ub.poison(=retyped)?
  inline:
    first:
      ops: {func.return(borrowed): "stays?"}
    includes: canonicalize
    ops: {bufferization.clone(!borrowed): "stays?"}
    may-erase: [trivial, uncalled]
  linalg-fold-unit-extent-dims: &simplifies {may-erase: [trivial]}
  linalg-fuse-elementwise-ops:
    may-erase: [trivial]
    first:
      ops: {tensor.empty: "stays?"}
  lower-vector-multi-reduction:
    first:
      ops: {vector.mask(nd-vector): "stays?", vector.yield: "stays?"}
  lower-sparse-foreach-to-scf: &sparsifies {habits: [sparsifies]}
  lower-sparse-iteration-to-scf: *sparsifies
  lower-sparse-ops-to-foreach: *sparsifies
  # A probe writes into its arguments and returns all that it makes, so it has copies and casts that
  # other code lacks. A function's arguments are only written into where its boundary is bufferized.
  one-shot-bufferize:
    may-omit: &copies
      tensor.extract_slice: &copy memref.alloc memref.copy memref.cast memref.dim arith.constant
      tensor.collapse_shape: *copy
      tensor.expand_shape: *copy
      tensor.insert: *copy
      tensor.reshape: *copy
      linalg.*: *copy
      scf.*: *copy
      tensor.insert_slice: *copy
      tensor.parallel_insert_slice: memref.copy memref.subview
      tensor.pad: affine.apply memref.cast
      "*": memref.cast
    clears:
      bufferize-function-boundaries=false: [borrowed, dynamic-layout]
      copy-before-write=true: [borrowed]
      dialect-filter=func: [borrowed]
      function-boundary-type-conversion=identity-layout-map: [dynamic-layout]
    first:
      ops:
        vector.transfer_read(tensor): >-
          vector.transfer_read(vector,retyped,=nd-vector,=rank-0,=permuted,=out-of-bounds,=masked,=variable-index,=zero-index,=unit-dim,=scalable,=dynamic-layout,=dynamic)
        vector.transfer_write(tensor): >-
          vector.transfer_write(vector,retyped,=nd-vector,=rank-0,=permuted,=out-of-bounds,=masked,=variable-index,=zero-index,=unit-dim,=scalable,=dynamic)
          memref.alloc(retyped)? memref.copy(retyped)?
        cf.br(tensor): cf.br(memref,retyped)
        cf.cond_br(tensor): cf.cond_br(memref,retyped)
        scf.condition(tensor): scf.condition(memref,retyped)
        scf.execute_region(tensor): scf.execute_region(memref,results,retyped,regions)
        scf.index_switch(tensor): scf.index_switch(memref,results,retyped,regions)
        scf.while(tensor): scf.while(memref,results,retyped,regions)
        vector.gather(tensor): vector.gather(vector,memref,retyped,=nd-vector)
        vector.mask(tensor): vector.mask(vector,regions,=nd-vector)
        vector.yield(tensor): vector.yield
      options:
        allow-return-allocs-from-loops=false:
          scf.for(tensor,fresh-yield): fails stays
          scf.while(tensor,fresh-yield): fails stays
    why:
      scf.for: &fresh-yield yields a new tensor, which is not equivalent to the corresponding iter bbArg
      scf.while: *fresh-yield
  # A probe returns what it makes, and a view that is returned gets cloned. That is the return's doing.
  ownership-based-buffer-deallocation:
    habits: [takes-func]
    may-omit:
      func.return: arith.constant
      "*": arith.constant bufferization.clone scf.*
    ops:
      cf.cond_br(loop): fails stays
      memref.alloc: stays arith.constant? bufferization.dealloc(scalar-operand,retyped)
      func.return(!memref): stays arith.constant? bufferization.dealloc(scalar-operand,retyped)?
      func.return(memref,borrowed): >-
        stays arith.constant? bufferization.dealloc(scalar-operand,retyped) bufferization.clone(retyped)
        scf.if(memref,retyped,regions)? scf.yield(memref,retyped)?
      func.return(memref,!borrowed): >-
        stays arith.constant? bufferization.dealloc(scalar-operand,retyped)
        bufferization.clone(retyped)? scf.if(memref,retyped,regions)? scf.yield(memref,retyped)?
      memref.cast: stays
      memref.collapse_shape: stays
      memref.expand_shape: stays
      memref.extract_strided_metadata: stays
      memref.get_global: stays
      memref.reinterpret_cast: stays
      memref.reshape: stays
      memref.subview: stays
      memref.transpose: stays
      memref.view: stays
    why:
      cf.cond_br: is part of a loop, and the pass takes only structured loops
      memref.dealloc: frees a buffer, which the pass only allows itself to do
  pre-sparsification-rewrite: *sparsifies
  print-ir: {}
  print-op-stats: {}
  remove-dead-values: {may-erase: [trivial, uncalled]}
  sccp: *simplifies
  scf-for-loop-peeling:
    may-omit: {scf.for: affine.*}
  # A tile that divides its loop needs no bound.
  scf-parallel-loop-tiling:
    may-omit: {scf.parallel: affine.min}
  snapshot-op-locations: {}
  sparse-assembler: *sparsifies
  sparse-buffer-rewrite: *sparsifies
  # The body of a parallel loop may go into a kernel, where other passes convert it.
  sparse-gpu-codegen:
    habits: [sparsifies]
    first:
      ops: {math.*: "stays?"}
  sparse-reinterpret-map: *sparsifies
  sparse-tensor-codegen: *sparsifies
  sparse-tensor-conversion: *sparsifies
  sparsification: *sparsifies
  # The body of a sparse op goes with it. A named op stays, and is then left by itself.
  sparsification-and-bufferization:
    habits: [sparsifies]
    first:
      ops: {"scf.for(tensor,!sparse,fresh-yield)": fails stays}
    why: {scf.for: *fresh-yield}
    may-omit: *copies
    adds:
      sparse_tensor.convert(sorts): memref.realloc(index,retyped) math.ctlz(scalar-operand,i64)
      sparse_tensor.convert(inserts): memref.realloc(index,retyped)
      linalg.generic(inserts): memref.realloc(index,retyped)
    may-erase: [trivial]
    ops:
      linalg.yield(sparse): goes
      linalg.yield(!sparse,tensor): linalg.yield
  stage-sparse-ops: *sparsifies
  strip-debuginfo: {}
  symbol-dce: {may-erase: [uncalled]}
  tosa-to-arith:
    first:
      ops: {tosa.reshape(constant): "stays?"}
  # A constant of one element may be a zero point or a shift, which is read and then unused.
  tosa-to-linalg: &reads-constants
    first:
      ops: {tosa.const(single): "stays?", tosa.const(!single): stays}
  tosa-to-linalg-named: *reads-constants
  tosa-to-tensor:
    ops:
      tosa.const_shape: tosa.const_shape(unused)
    first:
      ops:
        tosa.reshape(!constant,!dynamic,!unranked,expands): >-
          tensor.collapse_shape(tensor,=dynamic-layout)? tensor.expand_shape(tensor,=dynamic-layout,nd-memory)
        tosa.reshape(!constant,!dynamic,!unranked,!expands): >-
          tensor.collapse_shape(tensor,=dynamic-layout) tensor.expand_shape(tensor,=dynamic-layout,nd-memory)?
  # Shapes that come from no argument may have been inferred by then.
  tosa-validate:
    first:
      ops:
        tosa.*(f64): fails stays
        tosa.*(dynamic,dynamic-layout): fails stays
        tosa.*(dynamic): fails? stays
        tosa.pad: fails? stays
        tosa.table: fails? stays
    why: {tosa.*: has a type or a shape that no TOSA profile allows}
  view-op-graph: {}
