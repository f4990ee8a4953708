// option-mismatch, between the host and its kernels.
//
// A launch passes untyped pointers to its arguments, so when the two sides disagree on what those
// are, everything lowers and compiles without a word, and the kernel reads the wrong values.
#include "catalog/chips.h"
#include "ir/op.h"
#include "lint/passes/pipeline_rules.h"
#include "pipeline/edit.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>

#define RULE "option-mismatch"

// What the launches of a module pass to their kernels.
typedef struct {
    MlirOperation memref; // a launch, or an op within one, that takes one; may be null
    MlirOperation index;
    bool needs_descriptors; // a memref has a shape or a layout that a bare pointer cannot carry
} LaunchArguments;

static void add_argument(LaunchArguments *arguments, MlirOperation op, MlirType type) {
    if (mlirTypeIsAIndex(type) && !arguments->index.ptr)
        arguments->index = op;
    if (!mlirTypeIsAMemRef(type) && !mlirTypeIsAUnrankedMemRef(type))
        return;
    if (!arguments->memref.ptr)
        arguments->memref = op;
    arguments->needs_descriptors |= !mlirTypeIsAMemRef(type) || !mlirShapedTypeHasStaticShape(type);
}

static MlirOperation launch_around(MlirOperation op) {
    while (op.ptr && !op_is(op, "gpu.launch"))
        op = mlirOperationGetParentOperation(op);
    return op;
}

// Outlining makes an argument of each value from outside; constants are often sunk instead.
static bool is_captured(MlirValue value) {
    if (!mlirValueIsAOpResult(value))
        return !launch_around(mlirBlockGetParentOperation(mlirBlockArgumentGetOwner(value))).ptr;
    const MlirOperation owner = mlirOpResultGetOwner(value);
    return !launch_around(owner).ptr && !op_is(owner, "arith.constant");
}

static void add_arguments(MlirOperation op, void *data) {
    if (op_is(op, "gpu.func") && op_attribute(op, "gpu.kernel").ptr) {
        const MlirBlock entry = mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0));
        for (intptr_t i = 0; entry.ptr && i < mlirBlockGetNumArguments(entry); i++)
            if (i < mlirFunctionTypeGetNumInputs(op_function_type(op)))
                add_argument(data, op, mlirValueGetType(mlirBlockGetArgument(entry, i)));
    } else if (launch_around(mlirOperationGetParentOperation(op)).ptr) {
        for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++)
            if (is_captured(mlirOperationGetOperand(op, i)))
                add_argument(data, op, mlirValueGetType(mlirOperationGetOperand(op, i)));
    }
}

static LaunchArguments arguments_of(const Lint *lint) {
    LaunchArguments arguments = {0};
    if (lint->module && lint_may_have_op(lint, "gpu.launch"))
        op_walk(lint->module->op, add_arguments, &arguments);
    return arguments;
}

// A step's option with some role.
typedef struct {
    int at; // -1 where no step has one
    const char *key;
    bool is_on;
} Switch;

static Switch switch_of(const Lint *lint, size_t at, const char *role) {
    const Step *step = lint_step(lint, at);
    const OptionInfo *option =
        step->is_opaque ? NULL : pass_option_with_role(lint_pass(lint, step), role);
    if (!option || !releases_have(option->releases, lint_release(lint)))
        return (Switch){.at = -1};
    return (Switch){(int)at, option->name, catalog_option_is_on(lint->arena, step, option->name)};
}

static Switch find_switch(const Lint *lint, const char *role) {
    Switch found = {.at = -1};
    for (size_t at = 0; at < lint->pipeline->steps.count && found.at < 0; at++)
        found = switch_of(lint, at, role);
    return found;
}

static Span span_of_switch(const Lint *lint, const Switch *found) {
    const Step *step = lint_step(lint, (size_t)found->at);
    const Option *option = step_option(step, found->key);
    return option && option->span.source ? option->span : step->span;
}

static void check_pointers(Lint *lint, const Switch *kernel, const Switch *launch) {
    const LaunchArguments arguments = arguments_of(lint);
    if (lint->module && !arguments.memref.ptr)
        return;
    const Switch *on = kernel->is_on ? kernel : launch;
    const Switch *off = kernel->is_on ? launch : kernel;
    const Switch *changed = arguments.needs_descriptors ? on : off;
    Step step = *lint_step(lint, (size_t)changed->at);
    const Capture *captures = CAPTURES({"pass", step.name}, {"option", changed->key});
    Diagnostic *diagnostic =
        rule_report(lint->out, RULE, kernel->is_on ? "bare-kernel" : "bare-launch",
                    span_of_switch(lint, on), NULL);
    rule_relate(lint->out, diagnostic, "descriptors", span_of_switch(lint, off), NULL);
    diagnostic->help =
        rule_phrase(lint->arena, RULE, changed == on ? "switch-off" : "switch-on", captures);
    if (!lint->module)
        diagnostic->severity = SEVERITY_WARNING;
    step = changed == on ? step_without_option(lint->arena, step, changed->key)
                         : step_with_option(lint->arena, step, changed->key, "true");
    lint_mend(lint, (size_t)changed->at, step, diagnostic->message);
}

// `gpu-to-llvm` has no option for it: the host passes each index in 64 bits.
static void check_width(Lint *lint, size_t kernel_at) {
    const Step *step = lint_step(lint, kernel_at);
    const int width = index_width_of(lint->arena, step);
    if (width == INDEX_MACHINE_WIDTH)
        return;
    const LaunchArguments arguments = arguments_of(lint);
    if (!arguments.index.ptr)
        return;
    Diagnostic *diagnostic =
        rule_report(lint->out, RULE, "kernel-width", index_width_span(step),
                    CAPTURES({"width", text_format(lint->arena, "%d", width)}));
    rule_relate(lint->out, diagnostic, "takes-index", module_span_of(lint->module, arguments.index),
                NULL);
    for (size_t at = 0; at < lint->pipeline->steps.count; at++)
        if (index_width_of(lint->arena, lint_step(lint, at)) == width)
            lint_mend(lint, at,
                      index_width_set(lint->arena, *lint_step(lint, at), INDEX_MACHINE_WIDTH),
                      diagnostic->message);
}

// Ops are lowered for one chip, and compiled for another.
static void check_chipsets(const Lint *lint) {
    const ChipSettings settings = chips_in_pipeline(lint->arena, lint->pipeline);
    const ChipSetting *attached = NULL;
    VEC_EACH(setting, &settings) {
        if (setting->is_attached && attached)
            return;
        attached = setting->is_attached ? setting : attached;
    }
    VEC_EACH(setting, &settings) {
        const Option *option = step_option(lint_step(lint, setting->step), setting->chip_key);
        if (!attached || !option || attached->chip.target != setting->chip.target ||
            text_equal(setting->chip.name, attached->chip.name))
            continue;
        const Capture *captures =
            CAPTURES({"chipset", setting->chip.name}, {"chip", attached->chip.name});
        Diagnostic *diagnostic = rule_report(lint->out, RULE, "chipset", option->span, captures);
        rule_relate(lint->out, diagnostic, "attaches", lint_step(lint, attached->step)->span,
                    captures);
    }
}

void launch_convention_check(Lint *lint) {
    check_chipsets(lint);
    const Switch kernel = find_switch(lint, "kernel-bare-pointers");
    if (kernel.at < 0)
        return;
    // A registered pipeline sets both sides with one option.
    const bool is_whole = catalog_find(lint_step(lint, (size_t)kernel.at)->name)->is_pipeline;
    Switch launch = is_whole ? kernel : find_switch(lint, "launch-bare-pointers");
    if (launch.at < 0)
        return;
    // A pass that gives the host bare pointers also launches with them.
    const Switch host = switch_of(lint, (size_t)launch.at, "host-bare-pointers");
    launch = !launch.is_on && host.is_on ? host : launch;
    if (kernel.is_on != launch.is_on)
        check_pointers(lint, &kernel, &launch);
    check_width(lint, (size_t)kernel.at);
}
