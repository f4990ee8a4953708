# Built-in pipelines that MLIR refuses for some modules, and the one that the name then stands for.
# The module's text decides, so that a pipeline is settled before any pass runs. A module that the
# patterns miss fails with an error, and never with a wrong result.
#
#   use       the other built-in pipeline
#   for       regular expressions, of which one must match
#   bytecode  the same for bytecode, which shows only names

# MLIR takes a call to write into its operands, and cannot copy an unranked one. Nor does it copy
# an argument that is not writable into a global.
tensors-to-cpu:
  use: tensors-in-place-to-cpu
  bytecode: [printMemref, global_store]
  for:
    - '\bcall\b[^:\n]*+(*SKIP)\s*+:\s*+\([^()]*tensor<\*x'
    - '\bfunc\.func\s+private\s+@[^(\s]+\s*\([^()]*tensor<\*x'
    - '\bml_program\.global_store\b'

# Deallocation refuses a module that has frees. A kernel with a sparse result may get some, for its
# workspace.
sparse-to-cpu:
  use: sparse-own-frees-to-cpu
  bytecode: [dealloc, linalg, compress]
  for:
    - '\b(memref|gpu)\.dealloc\b'
    - '\bdealloc_tensor\b[^#\n]*+(*SKIP)$'
    - '\bouts\s*\([^()]*[#!]'
    - '\bsparse_tensor\.compress\b'
