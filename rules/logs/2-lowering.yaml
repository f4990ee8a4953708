# Errors of the parser, of passes and of the translation to LLVM IR.
version: 1
entries:
  - match:
      - "(?:LLVM Translation failed for operation:|missing `LLVMTranslationDialectInterface` registration for dialect for op:|unsupported or non-LLVM operation:|failed to legalize operation) '?builtin\\.unrealized_conversion_cast"
    with: "(?:unrealized_conversion_cast\"\\(.*\\) : \\((?<from>.+)\\) -> (?<to>.+)|\\z)"
    rule: leftover-cast
    message: an unrealized cast is left
    means: a cast from `{from}` to `{to}` joins converted code to code that is not converted
    causes:
      - the op on one side of it was never converted, or was created after its conversion ran
      - "`reconcile-unrealized-casts` is missing, or is not last"
      - two conversions disagree on `index-bitwidth` or on the calling convention
    next: "`passlint explain MODULE -p PIPELINE` names the ops that keep it alive"
  - match: "failed to legalize unresolved (?:source |target )?materialization"
    rule: missing-conversion
    message: a conversion changed a type, and an op that it does not convert still uses the old one
    causes: [the pass for that op is missing or runs later]
    next: &explain "`passlint explain MODULE -p PIPELINE` finds the step at fault"

  - match: "custom op '(?<op>func|constant|addi|addf|subi|subf|muli|mulf|cmpi|cmpf|select|br|cond_br|index_cast|alloc|dealloc|load|store|dim)' is unknown"
    rule: removed-op
    message: "`{op}` is written without its dialect"
    means: the ops of the old `std` dialect are now in `func`, `arith`, `cf` and `memref`
    next: "`passlint fix MODULE`"
  - match: "registration for dialect for op: (?<op>builtin\\.module|llvm\\.[\\w.]+)"
    rule: pass-failure
    message: the tool cannot translate `{op}`, although it needs no lowering
    means: the tool does not register the translations to LLVM IR
    next: call `mlir::registerBuiltinDialectTranslation` and `mlir::registerLLVMDialectTranslation` in the tool
  - match: &unknown-op
      - "custom op '(?<op>[\\w.]+)' is unknown"
      - "unregistered operation '(?<op>[\\w.]+)' found in dialect"
      - "Dialect `\\w+' not found for custom op '(?<op>[\\w.]+)'"
    known: gone
    rule: removed-op
    message: MLIR no longer has `{op}`
    means: the op is in MLIR {releases}
    next: "`passlint check MODULE` says what replaced it"
  - match:
      - "Dialect `\\w+' not found for custom op '(?<op>[\\w.]+)'"
      - "(?:LLVM Translation failed for operation|missing `LLVMTranslationDialectInterface` registration for dialect for op|unsupported or non-LLVM operation|unsupported GPU operation): (?<op>(?!llvm\\.|nvvm\\.|rocdl\\.|gpu\\.launch_func)[\\w.]+)"
    known: current
    rule: missing-conversion
    message: "`{op}` is left when the IR is translated to LLVM IR"
    means: the translation and the runner know only LLVM's own dialects, and `mlir-opt` exits with 0 whatever is left
    causes:
      - the pipeline lacks {converters}
      - the pass that lowers it runs before another pass creates the op
      - that pass is nested where it does not see the op
    next: *explain
  - match: *unknown-op
    known: current
    rule: invalid-module
    message: this tool does not know `{op}`
    means: the op is in MLIR {releases}
    causes: [the tool is built on another release, the tool does not register the dialect]
    next: run a tool of the release that the module was written for
  - match: *unknown-op
    rule: invalid-module
    message: no release of MLIR has `{op}`
    causes: [the name is misspelt, it belongs to a project with its own `-opt` tool]
    next: "`passlint check MODULE` suggests the nearest name"
  - match: "(?:operation being parsed|(?:type|attribute) created) with (?:an )?unregistered dialect|from unregistered dialect"
    rule: invalid-module
    message: the module uses a dialect that this tool does not have
    causes: [it belongs to a project with its own `-opt` tool, an op is left that the pipeline should have lowered]
    next: run that project's tool, or pass `--allow-unregistered-dialect`
  - match:
      - "error: expected integer value\\n.*!llvm\\.ptr<[^\\d]"
      - failed to parse LLVMPointerType parameter 'addressSpace'
    rule: removed-op
    message: the module has typed LLVM pointers
    means: since MLIR 18 a pointer is a plain `!llvm.ptr`, and the ops that use it name the element type
    next: "`passlint fix MODULE`"

  - match: "failed to legalize operation '(?<op>gpu\\.(?:alloc|dealloc|memcpy|memset|wait))'"
    rule: missing-conversion
    message: "`{op}` does not lower"
    means: "`gpu-to-llvm` lowers only the asynchronous form of this op"
    causes: ["`func.func(gpu-async-region)` is missing, or runs before `gpu-kernel-outlining`"]
    next: *explain
  - match: "failed to legalize operation '(?<op>gpu\\.(?:subgroup_reduce|all_reduce))'"
    rule: option-mismatch
    message: "`{op}` does not lower"
    causes:
      - the op is not marked `uniform`
      - "a `gpu.subgroup_reduce` for NVVM needs `has-redux=true` on `convert-gpu-to-nvvm`, and sm_80"
    next: *explain
  - match: "failed to legalize operation '(?<op>[\\w.]+)'"
    rule: missing-conversion
    message: a conversion meets `{op}` and cannot convert it
    means: the pass insists that such ops are gone when it ends, and none of its patterns fits this one
    causes:
      - the op must first be lowered by {converters}
      - its types are not lowered yet, as with tensors before bufferization
      - the pass has no pattern for this form of the op
    next: *explain
  - match: "expected add/mul op in the body"
    rule: missing-conversion
    message: the arith ops inside a linalg op were converted to LLVM while that op was still there
    causes:
      - "`convert-linalg-to-loops` is missing, or runs later"
      - it runs before `one-shot-bufferize`, and passes over linalg ops on tensors
    next: *explain
  - match: "op was not bufferized"
    rule: missing-conversion
    message: an op on tensors cannot be bufferized
    causes:
      - an op such as those of `tosa` must be lowered to `linalg` or `tensor` first
      - "`one-shot-bufferize` lacks `bufferize-function-boundaries`"
      - the tool does not register the dialect's bufferization interfaces
    next: *explain
  - match: to_tensor ops without `restrict` are not supported
    rule: invalid-module
    message: "`one-shot-bufferize` meets a `bufferization.to_tensor` without `restrict`"
    causes: [the module omits it, an earlier partial bufferization made the op]
    next: write `restrict` after its operand, if no other tensor is made from that buffer
  - match:
      - ops with unknown memory side effects are not supported
      - Only structured control-flow loops are supported
    rule: misordered-conversion
    message: buffer deallocation meets code that it cannot follow
    causes: [it runs after `convert-scf-to-cf` or a conversion to LLVM, an op of your own does not declare its effects]
    next: *explain
  - match: "could not find a nested named sequence with name: (?<name>\\S+)"
    rule: pass-failure
    message: "`transform-interpreter` finds no schedule `{name}`"
    causes: [the sequence has another name, the schedule is in a file that `transform-preload-library` does not load]
    next: name the sequence in the option `entry-point`
  - match: "expected the closest surrounding module to have the 'gpu.container_module' attribute"
    rule: invalid-module
    message: a module with `gpu.launch_func` lacks `gpu.container_module`
    next: write `module attributes { gpu.container_module }` around the functions and the `gpu.module`
  - match: "Yield operand #\\d+ (?:is not equivalent to the corresponding iter bbArg|does not bufferize to a buffer that is aliasing)"
    rule: option-mismatch
    message: a loop yields a new buffer, which `one-shot-bufferize` does not allow by default
    next: set `allow-return-allocs-from-loops` on `one-shot-bufferize`, as `passlint fix MODULE -p PIPELINE` does
  - match:
      - memory free side-effect on MemRef value not supported
      - No deallocation operations must be present when running this pass
    rule: harmful-pass
    message: buffer deallocation runs on code that already frees its buffers
    causes: [the pipeline deallocates twice, the module has a `memref.dealloc` of its own]
    next: "`passlint fix MODULE -p PIPELINE` takes the pass out"
  - match: "'(?<op>[\\w.]+)' op (?:is not profile-aligned|illegal: (?:requires|operation operand))"
    rule: harmful-pass
    message: "`tosa-validate` rejects `{op}`"
    means: the op or its types lie outside the TOSA profile, although it may lower well
    causes: ["`tosa-to-linalg-pipeline` validates, which the passes that it holds do not need"]
    next: "`passlint fix MODULE -p PIPELINE`"
  - match: "'(?<op>[\\w.]+)' op expects region #\\d+ to have 0 or 1 blocks"
    rule: misordered-conversion
    message: control flow was lowered inside `{op}`, which cannot hold branches
    causes: ["`convert-scf-to-cf`, alone or in a pipeline, runs before the pass that lowers `{op}`"]
    next: *explain
  - match: "the module has no target attributes"
    rule: missing-conversion
    message: a `gpu.module` has no target when it is serialised
    causes: ["`nvvm-attach-target` or `rocdl-attach-target` is missing, or runs after `gpu-module-to-binary`"]
    next: "`passlint fix MODULE -p PIPELINE`"
  - match: "Couldn't find the binary holding the kernel|(?:Translation failed for operation|for dialect for op): gpu\\.launch_func"
    rule: missing-conversion
    message: a launch is left whose kernel was never serialised
    causes: ["`gpu-module-to-binary` is missing", "`gpu-to-llvm` is missing"]
    next: *explain
  - match: "Failed creating the llvm::Module|An error happened while serializing the module"
    rule: missing-conversion
    message: a kernel does not translate to LLVM IR
    causes: [ops or casts are left in the `gpu.module` when `gpu-module-to-binary` runs]
    next: *explain
    follows: true
  - match: "that was promised by dialect '(?<dialect>\\w+)' but never implemented"
    rule: pass-failure
    message: the tool lacks an extension of `{dialect}`
    means: the tool registers the dialect without the interfaces that this pass needs
    next: call `mlir::registerAllExtensions` and the dialect's `register...ExternalModels` in the tool
  - match: "Building op `(?<op>[\\w.]+)` but it isn't (?:known|registered) in this MLIRContext"
    rule: pass-failure
    message: a pass creates `{op}`, whose dialect is not loaded
    next: add that dialect to the pass's `dependentDialects`
  - match: "Translations? to perform option: must be specified"
    rule: pass-failure
    message: "`mlir-translate` was not told what to do"
    next: add `--mlir-to-llvmir`
