// The C API has no serialiser, but `gpu-module-to-binary` serialises a spirv.module that lies in a
// gpu.module. So a copy of each is put into one.
#include "exec/spirv/back_end.h"

#include "base/regex.h"
#include "exec/spirv/validator.h"
#include "ir/kernels.h"
#include "ir/op.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/Dialect/GPU.h>

// The target only chooses the serialiser.
static const char HOLDER[] = "gpu.module @holder [#spirv.target_env<#spirv.vce<v1.0, [], []>, "
                             "#spirv.resource_limits<>>] {}";

typedef struct {
    Str bytes;
    MlirOperation source;
} SpirvBinary;

typedef struct {
    const Attempt *attempt;
    VEC(SpirvBinary) binaries;
    bool has_failed;
} Serializer;

static void add_objects(Serializer *serializer, MlirOperation binary, MlirOperation source) {
    const MlirAttribute objects = op_attribute(binary, "objects");
    for (intptr_t i = 0; i < mlirArrayAttrGetNumElements(objects); i++) {
        const MlirStringRef object =
            mlirGPUObjectAttrGetObject(mlirArrayAttrGetElement(objects, i));
        const Str bytes = {object.data, object.length};
        if (spirv_is_binary(bytes))
            VEC_PUSH(arena_permanent(), &serializer->binaries, (SpirvBinary){bytes, source});
    }
}

static bool run_serializer(MlirModule holder) {
    const MlirPassManager manager = mlirPassManagerCreate(mlirModuleGetContext(holder));
    Buffer ignored = {.arena = arena_permanent()};
    mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(manager),
                                 ir_string("gpu-module-to-binary"), ir_append, &ignored);
    const bool has_run =
        mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(holder)));
    mlirPassManagerDestroy(manager);
    return has_run;
}

static void serialize(Serializer *serializer, MlirOperation op) {
    const Attempt *attempt = serializer->attempt;
    const Module *module = attempt->trial->module;
    const MlirModule holder = mlirModuleCreateParse(module->context, ir_string(HOLDER));
    const MlirOperation inner = mlirBlockGetFirstOperation(mlirModuleGetBody(holder));
    mlirOperationSetLocation(inner, mlirOperationGetLocation(op));
    mlirBlockAppendOwnedOperation(mlirRegionGetFirstBlock(mlirOperationGetRegion(inner, 0)),
                                  mlirOperationClone(op));
    IrCapture capture;
    ir_capture_begin(&capture, arena_permanent(), module->context);
    serializer->has_failed = !run_serializer(holder);
    ir_capture_end(&capture);
    if (serializer->has_failed)
        failure_from_capture(attempt->shared, &attempt->verdict->failure, &capture, module->span);
    else
        add_objects(serializer, mlirBlockGetFirstOperation(mlirModuleGetBody(holder)), op);
    mlirModuleDestroy(holder);
}

static void add_binaries(MlirOperation op, void *data) {
    Serializer *serializer = data;
    if (op_is(op, "gpu.binary"))
        add_objects(serializer, op, op);
    else if (op_is(op, "spirv.module") && !serializer->has_failed)
        serialize(serializer, op);
}

// Vulkan takes the size from the shader, so such a kernel runs with the wrong number of threads.
static void note_other_size(MlirOperation op, void *data) {
    const Attempt *attempt = data;
    const MlirAttribute abi =
        op_is(op, "gpu.func") ? op_attribute(op, "spirv.entry_point_abi") : (MlirAttribute){NULL};
    Arena *arena = arena_permanent();
    const char *launched = abi.ptr ? kernel_block_size(arena, op) : NULL;
    if (!launched || !*launched)
        return;
    const char *text = attribute_print(arena, abi);
    RegexMatch match;
    if (!regex_find(regex_get("\\[(\\d+), (\\d+), (\\d+)]", NULL), str_of(text), 0, &match))
        return;
    const char *own =
        text_format(arena, "%s,%s,%s", str_copy(arena, match.groups[1]),
                    str_copy(arena, match.groups[2]), str_copy(arena, match.groups[3]));
    if (!text_equal(own, launched))
        VEC_PUSH(attempt->shared, &attempt->verdict->notes,
                 text_format(attempt->shared,
                             "`%s` is launched with %s threads, and its ABI gives it %s",
                             op_string(op, "sym_name"), launched, own));
}

static bool validate(const Attempt *attempt, const SpirvBinary *binary, Texts *descriptions) {
    Verdict *verdict = attempt->verdict;
    const Validation result = spirv_validate(arena_permanent(), binary->bytes, binary->source);
    texts_add_once(arena_permanent(), descriptions, result.description);
    if (attempt->trial->emit == EMIT_SPIRV)
        VEC_PUSH(attempt->shared, &verdict->binaries,
                 (Str){str_copy(attempt->shared, binary->bytes), binary->bytes.length});
    if (!result.complaint)
        return true;
    if (result.is_beyond_it) {
        attempt_stop(attempt, text_format(attempt->shared, "the validator is too old for it: %s",
                                          result.complaint));
        return false;
    }
    verdict->failure.message =
        text_format(attempt->shared, "the validator says: %s", result.complaint);
    verdict->failure.span = module_span_of(attempt->trial->module, result.culprit);
    verdict->is_in_binary = op_is(binary->source, "gpu.binary");
    return false;
}

// Functions that are in no kernel lower, but only a whole spirv.module has a binary.
static void stop_without_binary(const Attempt *attempt) {
    Failure *failure = &attempt->verdict->failure;
    if (!attempt->inventory.kernels.count &&
        pipeline_find(attempt->trial->pipeline, "convert-gpu-to-spirv", 0) < 0) {
        attempt_stop(attempt, "there is no `spirv.module` to serialise");
        return;
    }
    failure->loss = LOSS_KERNEL;
    failure->message = "no kernel has become a `spirv.module`";
}

bool spirv_back_end(const Attempt *attempt) {
    const Trial *trial = attempt->trial;
    Verdict *verdict = attempt->verdict;
    Serializer serializer = {.attempt = attempt};
    verdict->failure.stage = STAGE_TRANSLATE;
    op_walk(trial->module->op, add_binaries, &serializer);
    if (!serializer.has_failed && !serializer.binaries.count)
        stop_without_binary(attempt);
    if (serializer.has_failed || !serializer.binaries.count)
        return false;
    Texts descriptions = {0};
    VEC_EACH(binary, &serializer.binaries)
        if (!validate(attempt, binary, &descriptions))
            return false;
    if (trial->last > STAGE_TRANSLATE)
        op_walk(trial->module->op, note_other_size, (void *)attempt);
    verdict->detail = texts_join(attempt->shared, &descriptions, ", ");
    verdict->binary_count = serializer.binaries.count;
    verdict->level = LEVEL_COMPILES;
    attempt_stop(attempt, "passlint does not run SPIR-V");
    return true;
}
