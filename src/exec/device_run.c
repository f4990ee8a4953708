// The module is lowered again, by the user's pipeline without the passes that strip locations or
// serialise kernels. Each `gpu.module` is then translated as it stands, so the emulator gets the
// kernels with their lines, before LLVM optimises them and with no vendor library linked in.
#include "exec/device_run.h"

#include "catalog/chips.h"
#include "catalog/expand.h"
#include "catalog/toolchain.h"
#include "emulator/emulator.h"
#include "exec/checks/bounds_marks.h"
#include "exec/driver.h"
#include "exec/program.h"
#include "exec/serialize.h"
#include "ir/generic.h"
#include "ir/op.h"
#include "pipeline/edit.h"

#include <llvm-c/BitReader.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/Dialect/GPU.h>
#include <mlir-c/Target/LLVMIR.h>
#include <string.h>

static const char SERIALIZER[] = "gpu-module-to-binary";

static void append_step(Arena *arena, Pipeline *pipeline, const Step *step) {
    const Pipeline *expansion =
        catalog_expansion_is_exact(arena, step) ? catalog_expand_step(arena, step) : NULL;
    if (expansion && pipeline_find(expansion, SERIALIZER, 0) >= 0) {
        VEC_EACH(inner, &expansion->steps)
            append_step(arena, pipeline, inner);
    } else if (!text_equal(step->name, SERIALIZER) && !text_equal(step->name, "strip-debuginfo")) {
        pipeline_append(arena, pipeline, *step);
    }
}

static const Pipeline *emulated_pipeline(Arena *arena, const Pipeline *written) {
    Pipeline *pipeline = pipeline_new(arena, written->span);
    pipeline->root = written->root;
    VEC_EACH(step, &written->steps)
        append_step(arena, pipeline, step);
    pipeline_append(arena, pipeline, step_new(arena, "ensure-debug-info-scope-on-llvm-func", NULL));
    return pipeline;
}

// The C API has no accessors for target attributes, so their text is read.
static DeviceTarget target_in(Arena *arena, MlirAttribute attribute) {
    const char *text = attribute_print(arena, attribute);
    Chip chip = {.target = target_named("nvvm")};
    chip_from_attribute(arena, text, &chip);
    const bool is_amd = chip.target == target_named("rocdl");
    return (DeviceTarget){.lanes = is_amd && !strstr(text, "no_wave64") ? 64 : 32,
                          .is_amd = is_amd,
                          .chip = chip.name,
                          .most_static_workgroup = chip_limit(&chip, "static-kib") << 10,
                          .most_workgroup = chip_limit(&chip, "workgroup-kib") << 10,
                          .most_cluster_blocks = chip_limit(&chip, "cluster")};
}

static MlirAttribute first_of(MlirOperation op, const char *name) {
    const MlirAttribute list = op_attribute(op, name);
    const bool has_one = !mlirAttributeIsNull(list) && mlirAttributeIsAArray(list) &&
                         mlirArrayAttrGetNumElements(list) > 0;
    return has_one ? mlirArrayAttrGetElement(list, 0) : mlirAttributeGetNull();
}

static void locate_global(MlirOperation op, void *emulator) {
    if (!op_is(op, "llvm.mlir.global"))
        return;
    const Position position = ir_position(mlirOperationGetLocation(op));
    emulator_locate_global(emulator, op_string(op, "sym_name"),
                           (CodePoint){position.line, position.column});
}

// The host's launches can be translated only against a `gpu.binary`. Its contents are never read.
static void replace_by_binary(const Module *module, MlirOperation op) {
    const MlirOperation binary = mlirOperationCreateParse(
        module->context, ir_string("gpu.binary @empty [#gpu.object<#nvvm.target, \"\">]"),
        ir_string(""));
    mlirOperationSetAttributeByName(binary, ir_string("sym_name"), op_attribute(op, "sym_name"));
    mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(op), op, binary);
    mlirOperationDestroy(op);
}

static void add_module(Emulator *emulator, const Module *module, MlirOperation op) {
    op_walk(op, locate_global, emulator);
    LLVMModuleRef code = mlirTranslateModuleToLLVMIR(op, emulator_context(emulator));
    if (code)
        emulator_add_device(emulator, op_string(op, "sym_name"), code,
                            target_in(arena_permanent(), first_of(op, "targets")));
    replace_by_binary(module, op);
}

// One that the user supplied, or that a registered pipeline made, can be run if it holds bitcode.
static void add_binary(Emulator *emulator, MlirOperation op) {
    const MlirAttribute object = first_of(op, "objects");
    const MlirStringRef bytes = mlirGPUObjectAttrGetObject(object);
    if (bytes.length < 2 || memcmp(bytes.data, "BC", 2) != 0)
        return;
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRangeCopy(bytes.data, bytes.length, "");
    LLVMModuleRef code = NULL;
    if (!LLVMParseBitcodeInContext2(emulator_context(emulator), buffer, &code))
        emulator_add_device(emulator, op_string(op, "sym_name"), code,
                            target_in(arena_permanent(), mlirGPUObjectAttrGetTarget(object)));
    LLVMDisposeMemoryBuffer(buffer);
}

static void add_devices(Emulator *emulator, const Module *module) {
    VEC(MlirOperation) ops = {0};
    EACH_OP(op, mlirRegionGetFirstBlock(mlirOperationGetRegion(module->op, 0)))
        VEC_PUSH(arena_permanent(), &ops, op);
    VEC_EACH(op, &ops) {
        if (op_is(*op, "gpu.module"))
            add_module(emulator, module, *op);
        else if (op_is(*op, "gpu.binary"))
            add_binary(emulator, *op);
    }
}

static LLVMModuleRef translate_all(Emulator *emulator, const Module *module) {
    IrCapture capture;
    ir_capture_begin(&capture, arena_permanent(), module->context);
    add_devices(emulator, module);
    op_walk(module->op, locate_global, emulator);
    LLVMModuleRef host = mlirTranslateModuleToLLVMIR(module->op, LLVMContextCreate());
    ir_capture_end(&capture);
    return host;
}

typedef struct {
    RunReport report;
    bool marks_bounds, has_marked;
} Emulation;

static void locate_call(MlirOperation op, void *data) {
    (void)data;
    if (op_is(op, "llvm.call"))
        ir_keep_first_place(op);
}

// Once the last step has given a function its lines, a call in it must have one.
static void locate_calls(MlirOperation root, size_t step, void *pipeline) {
    if (step + 2 == ((const Pipeline *)pipeline)->steps.count)
        op_walk(root, locate_call, NULL);
}

static bool lower(const Attempt *attempt, Emulation *emulation) {
    const Module *module = attempt->trial->module;
    const Pipeline *pipeline = emulated_pipeline(arena_permanent(), attempt->trial->pipeline);
    const PassObserver observer = {locate_calls, (void *)pipeline};
    Failure *failure = &attempt->verdict->failure;
    if (emulation->marks_bounds)
        return bounds_marks_lower(attempt->shared, module, pipeline, observer, failure,
                                  &emulation->has_marked);
    return passes_run(attempt->shared, module, module->op, pipeline, 0, pipeline->steps.count,
                      observer, failure);
}

static void emulate(const Attempt *attempt) {
    const Trial *trial = attempt->trial;
    Emulation *emulation = attempt->data;
    RunReport *report = &emulation->report;
    *report = (RunReport){0}; // a worker that was killed may have left one
    serialize_as_bitcode();
    if (!lower(attempt, emulation))
        return;
    attempt->verdict->failure.stage = STAGE_TRANSLATE;
    if (generic_is_likeness(trial->module->op))
        return;
    Emulator *emulator = emulator_new(attempt->shared, report, !trial->no_sanitize);
    LLVMModuleRef host = translate_all(emulator, trial->module);
    if (host)
        driver_add(attempt, host);
    if (!host || !emulator_attach_host(emulator, host))
        return;
    program_run(attempt, host);
    const Verdict *verdict = attempt->verdict;
    for (size_t i = 0; verdict->calls && i < verdict->calls->count; i++)
        VEC_EACH(output, &verdict->results[i].outputs)
            emulator_hand_over(emulator, output->start);
    emulator_finish(emulator);
}

bool device_fault_is_error(const Fault *fault) {
    return fault->kind != FAULT_LEAK && fault->kind != FAULT_SHARED_OVERLAP &&
           fault->kind != FAULT_UNSUPPORTED;
}

static void stop_at_compiles(Verdict *verdict, const char *reason) {
    verdict->level = LEVEL_COMPILES;
    verdict->failure = (Failure){.step = -1};
    verdict->not_run = reason;
    verdict->output = verdict->terminal_output = NULL;
}

static const char *lack_of(Arena *shared, const RunReport *report) {
    Texts names = {0};
    VEC_EACH(fault, &report->faults)
        if (fault->kind == FAULT_UNSUPPORTED)
            VEC_PUSH(shared, &names, fault->detail);
    if (!names.count)
        return NULL;
    const char *more = names.count > 1 ? text_format(shared, " and %zu more", names.count - 1) : "";
    return text_format(shared, "the emulator lacks `%s`%s", names.items[0], more);
}

static bool has_error(const RunReport *report) {
    VEC_EACH(fault, &report->faults)
        if (device_fault_is_error(fault))
            return true;
    return report->is_stuck;
}

// The first attempt showed that the pipeline compiles. So a failure before the run is the
// emulator's, and no fault of the user's.
static void conclude(Arena *shared, Verdict *verdict, const RunReport *report) {
    const Stage stage = verdict->failure.stage;
    const char *lack = lack_of(shared, report);
    if (lack) {
        stop_at_compiles(verdict, lack);
    } else if (stage && stage < STAGE_LINK) {
        const char *message = verdict->failure.message;
        stop_at_compiles(verdict, text_format(shared, "it does not lower for the emulator%s%s",
                                              message ? ": " : "", message ? message : ""));
    } else if (has_error(report)) {
        verdict->level = LEVEL_COMPILES;
        verdict->failure.stage = STAGE_RUN;
        verdict->not_run = NULL;
    } else if (report->running.kind != AGENT_NONE) {
        verdict->level = LEVEL_COMPILES;
    }
}

// The marks for bounds can make a pipeline fail. It is then run without them.
void device_run(Arena *shared, const Trial *trial, Verdict *verdict) {
    Emulation *emulation = NEW(shared, Emulation);
    const Attempt attempt = {
        .shared = shared, .trial = trial, .verdict = verdict, .data = emulation};
    verdict->not_run = NULL;
    verdict->emulated = &emulation->report;
    const Verdict compiled = *verdict;
    emulation->marks_bounds = !trial->no_sanitize && pass_runner()->is_in_process;
    attempt_run(attempt, emulate);
    if (emulation->has_marked && verdict->failure.stage && verdict->failure.stage < STAGE_LINK &&
        !emulation->report.faults.count) {
        *verdict = compiled;
        emulation->marks_bounds = false;
        attempt_run(attempt, emulate);
    }
    conclude(shared, verdict, &emulation->report);
}
