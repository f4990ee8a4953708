// Any pipeline can be exported: the wrappers are asked for here, with the attribute that
// `llvm-request-c-wrappers` sets. Passes may change what a function takes, so its type is noted
// after each of them.
#include "exec/export/export.h"

#include "base/yaml_tree.h"
#include "exec/attempt.h"
#include "exec/codegen.h"
#include "exec/export/header.h"
#include "exec/serialize.h"
#include "ir/op.h"
#include "ir/schedule.h"

#include <llvm-c/IRReader.h>
#include <llvm-c/Linker.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/Target/LLVMIR.h>
#include <stdlib.h>
#include <string.h>

static void ask_for_wrapper(MlirOperation op, void *data) {
    Interface *interface = data;
    const char *name = op_string(op, "sym_name");
    if (!op_is(op, "func.func") || text_equal(op_string(op, "sym_visibility"), "private") ||
        !mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0)).ptr)
        return;
    mlirOperationSetAttributeByName(op, ir_string("llvm.emit_c_interface"),
                                    mlirUnitAttrGet(mlirOperationGetContext(op)));
    VEC_PUSH(arena_permanent(), &interface->functions,
             (Exported){name, op_function_type(op), op_function_type(op)});
}

static void note_type(MlirOperation op, void *data) {
    Interface *interface = data;
    for (size_t i = 0; op_is(op, "func.func") && i < interface->functions.count; i++)
        if (text_equal(interface->functions.items[i].name, op_string(op, "sym_name")))
            interface->functions.items[i].lowered = op_function_type(op);
}

static void note_types(MlirOperation root, size_t step, void *data) {
    (void)step;
    module_walk_top(root, note_type, data);
}

static unsigned index_bits_of(const Pipeline *pipeline) {
    VEC_EACH(step, &pipeline->steps) {
        const char *bits = step_option_value(arena_permanent(), step, "index-bitwidth");
        if (text_equal(step->name, "convert-func-to-llvm") && text_equal(bits, "32"))
            return 32;
    }
    return 64;
}

static LLVMValueRef wrapper_of(LLVMModuleRef code, const char *name) {
    return LLVMGetNamedFunction(code, text_format(arena_permanent(), C_WRAPPER "%s", name));
}

static const char *header_of(const Attempt *attempt, Interface interface, LLVMModuleRef code) {
    const Pipeline *pipeline = attempt->trial->pipeline;
    Texts *notes = &attempt->verdict->notes;
    size_t kept = 0;
    VEC_EACH(function, &interface.functions) {
        if (wrapper_of(code, function->name))
            interface.functions.items[kept++] = *function;
        else
            VEC_PUSH(attempt->shared, notes,
                     text_format(attempt->shared,
                                 "`%s` is not declared: the passes give it no C wrapper",
                                 function->name));
    }
    interface.functions.count = kept;
    interface.index_bits = index_bits_of(pipeline);
    interface.gives_results_away =
        pipeline_find(pipeline, "buffer-deallocation-pipeline", 0) >= 0 ||
        pipeline_find(pipeline, "ownership-based-buffer-deallocation", 0) >= 0;
    interface.has_allocator = LLVMGetNamedFunction(code, GENERIC_ALLOCATOR "alloc");
    interface.has_kernels = LLVMGetNamedFunction(code, "mgpuLaunchKernel");
    return header_text(attempt->shared, &interface, notes);
}

// A `main` that takes arrays is no program's start, and would clash with the caller's.
static bool is_exported(const Inventory *inventory, LLVMValueRef function) {
    size_t length;
    const char *name = LLVMGetValueName2(function, &length);
    const bool is_wrapper = text_starts_with(name, C_WRAPPER);
    const Symbol *symbol =
        map_get(&inventory->by_name, str_of(name + (is_wrapper ? strlen(C_WRAPPER) : 0)));
    return text_starts_with(name, GENERIC_ALLOCATOR) ||
           (symbol && symbol->is_public_function &&
            !(text_equal(name, "main") && symbol->takes_arguments));
}

// C takes all 8 bits of a `bool` that is returned.
static void widen_returned_bit(LLVMValueRef function) {
    LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    LLVMContextRef context = LLVMGetTypeContext(type);
    if (type == LLVMInt1TypeInContext(context))
        LLVMAddAttributeAtIndex(
            function, LLVMAttributeReturnIndex,
            LLVMCreateEnumAttribute(
                context, LLVMGetEnumAttributeKindForName("zeroext", strlen("zeroext")), 0));
}

static void add_support(LLVMModuleRef code) {
    const char *text = yaml_text(back_end_facts("support"));
    LLVMModuleRef support = NULL;
    char *error = NULL;
    LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(text, strlen(text), "");
    if (LLVMParseIRInContext2(LLVMGetModuleContext(code), buffer, &support, &error) ||
        LLVMLinkModules2(code, support))
        abort();
}

static void add_object(const Attempt *attempt, LLVMModuleRef code) {
    Verdict *verdict = attempt->verdict;
    for (LLVMValueRef function = LLVMGetFirstFunction(code); function;
         function = LLVMGetNextFunction(function)) {
        if (!LLVMIsDeclaration(function) && !is_exported(&attempt->inventory, function))
            LLVMSetLinkage(function, LLVMInternalLinkage);
        else if (!LLVMIsDeclaration(function))
            widen_returned_bit(function);
    }
    add_support(code);
    const HostCode made = codegen_library(attempt->shared, code);
    verdict->failure.message = made.error;
    if (!made.object)
        return;
    const Str bytes = {LLVMGetBufferStart(made.object), LLVMGetBufferSize(made.object)};
    VEC_PUSH(attempt->shared, &verdict->binaries,
             (Str){str_copy(attempt->shared, bytes), bytes.length});
}

static void export(const Attempt *attempt) {
    const Trial *trial = attempt->trial;
    const Module *module = trial->module;
    Interface interface = {0};
    module_walk_top(module->op, ask_for_wrapper, &interface);
    serialize_use_toolkits();
    if (!passes_run(attempt->shared, module, module->op, trial->pipeline, 0,
                    trial->pipeline->steps.count, (PassObserver){note_types, &interface},
                    &attempt->verdict->failure))
        return;
    LLVMModuleRef code = mlirTranslateModuleToLLVMIR(module->op, LLVMContextCreate());
    if (code && trial->emit == EMIT_HEADER)
        attempt->verdict->emitted = header_of(attempt, interface, code);
    else if (code)
        add_object(attempt, code);
}

void export_for_c(Arena *shared, const Trial *trial, Verdict *verdict) {
    if (verdict->level < LEVEL_COMPILES || !target_uses(trial->target, "llvm"))
        return;
    if (trial->emit == EMIT_OBJECT && verdict->binary_count &&
        !target_device_fact(trial->target, "has-ptx")) {
        VEC_PUSH(
            shared, &verdict->notes,
            "the driver loads no assembly, so the kernels must be linked by `mlir-opt` with ROCm");
        return;
    }
    Trial lowering = *trial;
    lowering.last = STAGE_CODEGEN;
    lowering.may_spoil = false;
    Verdict *made = NEW(shared, Verdict);
    attempt_run((Attempt){.shared = shared, .trial = &lowering, .verdict = made}, export);
    verdict->emitted = made->emitted;
    verdict->binaries = made->binaries;
    VEC_EACH(note, &made->notes)
        VEC_PUSH(shared, &verdict->notes, *note);
    if (!made->emitted && !made->binaries.count && made->failure.message)
        VEC_PUSH(shared, &verdict->notes,
                 text_format(shared, "with C wrappers, it fails: %s", made->failure.message));
}
