# What has to be known by an op's name to read its traits, since MLIR's C API cannot be asked.
# The measured effects depend on it: run `./dev effects` after a change.
version: 1
families:
  # No pass that matters tells their forms apart.
  traitless: [llvm.*, nvvm.*, rocdl.*, builtin.*]
  # With constant operands, they fold to a constant.
  folding:
    - arith.*
    - index.*
    - math.*
    - affine.apply
    - affine.min
    - affine.max
    - vector.broadcast
    - vector.insert*
    - vector.extract*
    - vector.shape_cast
    - vector.transpose
    - vector.bitcast
    - vector.from_elements
    - vector.shuffle
    - tensor.extract*
    - tensor.from_elements
    - complex.constant
    - ub.poison
    - tosa.const*
    - tosa.identity
    - llvm.mlir.constant
    - memref.dim
    - tensor.dim
  # They stay when nothing uses their results, as does any op with a region that is not `pure-body`.
  with-effects:
    - func.call*
    - llvm.*
    - gpu.a*
    - gpu.sh*
    - gpu.wait
    - gpu.mem*
    - gpu.dealloc
    - gpu.launch*
    - async.*
    - nvgpu.*
    - nvvm.*
    - amdgpu.*
    - rocdl.*
    - memref.atomic*
    - memref.realloc
  pure-body: [linalg.*, tensor.*]
  # Canonicalization merges them into a view that is taken of their result.
  merging:
    - memref.cast
    - tensor.cast
    - memref.subview
    - memref.expand_shape
    - memref.collapse_shape
    - memref.reinterpret_cast
  # They go when the op around them does.
  part-of-parent: [linalg.yield, linalg.index]
  affine: [affine.*]
  cast: [memref.cast, tensor.cast]
  function: [func.func, gpu.func, async.func]
  size: [memref.dim, tensor.dim]
  slice: [memref.subview, tensor.*]
  transfer: [vector.transfer_*]

  # The rest give the traits that only effects.yaml asks about, and need no new measurement.
  # Their results update their last operands in place, or their second one.
  updates-last: [linalg.generic, linalg.fill, linalg.map, linalg.copy, linalg.*matmul*, linalg.*conv_*, linalg.add,
                 linalg.mul, linalg.sub, linalg.matvec, linalg.reduce, linalg.transpose, linalg.broadcast, scf.for]
  updates-second: [tensor.insert, tensor.insert_slice, vector.transfer_write]
  # Their results are new memory, or memory that outlives the function.
  allocating: [memref.alloc, tensor.empty, tensor.from_elements, tensor.generate, tensor.splat,
               bufferization.alloc_tensor, tosa.add, tosa.sub, tosa.mul, tosa.matmul]
  global: [memref.get_global, arith.constant, tosa.const]
  choice: [scf.if]
  loop: [scf.for, scf.while, tosa.while_loop, affine.for]
  # One of the first kind folds into an operand of the second.
  rearranging: [vector.transpose, vector.shape_cast, vector.print, vector.contract]
  regular: [vector.*_mask, vector.broadcast, vector.from_elements, vector.shape_cast, vector.transpose]
  # With the type of its operand, or of what such an op before it takes, one may change nothing.
  reshaping: [linalg.generic, linalg.copy, linalg.transpose, linalg.broadcast, linalg.pack, linalg.unpack,
              tensor.*_shape, tensor.reshape, tensor.cast, tensor.pad, tensor.concat, tensor.extract_slice,
              memref.*_shape, memref.cast, memref.subview, bufferization.to_*,
              tosa.reshape, tosa.transpose, tosa.pad, tosa.concat,
              vector.shape_cast, vector.broadcast, vector.multi_reduction]
  # An element of their result is known without it.
  filling: [linalg.fill, tensor.generate, tensor.insert, tensor.collapse_shape, tensor.cast, arith.index_cast]
  # Of the loops that they become, one has independent trips, and one adds up.
  independent: [linalg.*matmul*, linalg.*conv_*, linalg.pooling_*, linalg.fill, linalg.transpose, linalg.broadcast,
                tosa.matmul, tosa.*conv*, tosa.transpose, tosa.add, tosa.sub, tosa.mul]
  reducing: [linalg.*matmul*, linalg.*conv_*, tosa.matmul, tosa.*conv*]
  # A validator limits their element types.
  profiled: [tosa.*]

# Traits that an op has by having an attribute.
marks:
  - {ops: [gpu.*], attribute: uniform, trait: uniform}
  - {ops: [gpu.*], attribute: targets, trait: targeted}
  - {ops: [gpu.*], attribute: hostShared, trait: host-shared}
  - {ops: [bufferization.to_tensor], attribute: restrict, trait: restrict}
  - {ops: [scf.parallel], attribute: mapping, trait: mapped}
  - {ops: [gpu.func, spirv.func], attribute: spirv.entry_point_abi, trait: entry-abi}
  - {ops: [spirv.module], attribute: vce_triple, trait: targeted}
