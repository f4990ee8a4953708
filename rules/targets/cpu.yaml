# A target is one file in this folder, named after it.
#
#   like       another target, which gives the keys that this file lacks
#   allows     the ops that may be left at the end, as `*` patterns
#   unready    ops that it allows only once they have, or no longer have, a trait; and what is amiss
#   host       for a target that takes only kernels: what their host must reach, if the pipeline
#              starts to lower that at all
#   avoids     the passes of rules/passes/order.yaml that lead elsewhere
#   back-end   what takes the result; with none, an evaluation stops at `lowers`
#   language   what the result is translated to
#   runs       its programs are run: `checked` for bad accesses, or `unchecked`, where a checked run
#              of the reference stands in for that
#   triple     of that back end, where it is not this machine's
#   reach      how far passlint takes it, for `doctor`
#   inferred   how a pipeline or a module shows that it is for this target:
#     rank       of the targets that fit, the highest is taken
#     passes     a pipeline that has one of these is for it
#     unless     but not one that also has one of these
#     finishing  and only with one of these too has it set out to finish; else its target is `none`
#     read-by    so is one whose output a translator reads with one of these flags
#     ops        a module that has one of these ops or attributes, and no pipeline, gets one built for it
#   environment, remedies, c   what only one back end needs; its target's file explains it
#   device     for a target whose kernels run on a GPU:
#     runner, runtime   the name of MLIR's runner for it, and the word in its library's name
#     code-ending       of the file that `--emit ptx` writes
#     attribute         the start of the attribute that names a chip
#     attached-by       the pass that attaches that attribute
#     chip-roles        the roles of the options that name a chip, in rules/passes/notes.yaml; the
#                       first is that of an option which ends up in the attribute
#     has-ptx           its code has a PTX version, which limits what a kernel may do
#     host-only         ops that do not lower in a kernel; a built pipeline keeps their loops on the host.
#                       `strided` after a name stands for such an op on a view with strides
#     private-allocas   a kernel's alloca must name the private address space
#     ignores-host-shared  its runtime gives device memory for `gpu.alloc host_shared`

allows:
  - llvm.*
  - omp.*
  - nvvm.*
  - rocdl.*
  - ptr.*
  - x86vector.*
  - amx.*
  - arm_neon.intr.*
  - arm_sve.intr.*
  - arm_sme.intr.*
  - vcix.*
  - builtin.module
  - gpu.module
  - gpu.binary
  - gpu.launch_func
back-end: llvm
language: LLVM IR
runs: checked
reach: compiles and runs

# A pipeline that only converts a dialect or two to LLVM has not set out to finish.
inferred:
  rank: 1
  passes: [convert-func-to-llvm, convert-std-to-llvm, convert-to-llvm, sparsifier, sparse-compiler, test-lower-to-llvm]
