// Names and locations belong to the context, so they outlive the ops that they were read from.
#include "exec/inventory.h"

#include "ir/op.h"
#include "ir/schedule.h"

#include <mlir-c/BuiltinAttributes.h>
#include <string.h>

static const char WRAPPER[] = "_mlir_ciface_";

typedef struct {
    Arena *arena;
    Inventory *inventory;
} InventoryWalk;

static bool is_public_function(MlirOperation op) {
    const char *visibility = op_string(op, "sym_visibility");
    if (visibility && !text_equal(visibility, "public"))
        return false;
    return op_is(op, "func.func") || op_is(op, "async.func") ||
           (op_is(op, "llvm.func") &&
            !text_starts_with(op_string(op, "sym_name"), GENERIC_ALLOCATOR));
}

static Symbol symbol_of(MlirOperation op) {
    const MlirBlock body = op_body(op);
    const bool has_body = !mlirBlockIsNull(body);
    const MlirAttribute type = op_attribute(op, "function_type");
    const bool has_type = !mlirAttributeIsNull(type) && mlirAttributeIsAType(type);
    return (Symbol){.type = has_type ? mlirTypeAttrGetValue(type) : (MlirType){NULL},
                    .name = op_string(op, "sym_name"),
                    .location = mlirOperationGetLocation(op),
                    .is_defined = has_body,
                    .is_public_function = has_body && is_public_function(op),
                    .takes_arguments = has_body && mlirBlockGetNumArguments(body) > 0,
                    .has_c_interface =
                        !mlirAttributeIsNull(op_attribute(op, "llvm.emit_c_interface"))};
}

static void add_symbols(const InventoryWalk *survey, MlirOperation module) {
    const MlirBlock body = op_body(module);
    if (mlirBlockIsNull(body))
        return;
    EACH_OP(op, body) {
        const Symbol found = symbol_of(op);
        if (op_is(op, "builtin.module")) {
            add_symbols(survey, op);
        } else if (found.name) {
            const Symbol *symbol = arena_copy(survey->arena, &found, 1, sizeof found);
            VEC_PUSH(survey->arena, &survey->inventory->symbols, symbol);
            map_put(&survey->inventory->by_name, str_of(symbol->name), symbol);
        }
    }
}

static void look_for_effect(MlirOperation op, void *has_effect) {
    static const char *const WORDS[] = {"store", "write", "print", "atomic", "scatter"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        *(bool *)has_effect |= strstr(op_name(op), WORDS[i]) != NULL;
}

// A launch that does nothing, or that nothing need reach, may rightly be erased.
static bool must_stay(MlirOperation launch) {
    bool has_effect = false;
    op_walk(launch, look_for_effect, &has_effect);
    MlirOperation outer = mlirOperationGetParentOperation(launch);
    return has_effect && is_public_function(outer);
}

static void add_kernel(MlirOperation op, void *data) {
    const InventoryWalk *survey = data;
    const bool is_marked =
        op_is(op, "gpu.func") && !mlirAttributeIsNull(op_attribute(op, "gpu.kernel"));
    if (is_marked || (op_is(op, "gpu.launch") && must_stay(op)))
        VEC_PUSH(survey->arena, &survey->inventory->kernels, symbol_of(op));
}

static Inventory host_inventory(Arena *arena, const Module *module) {
    Inventory inventory = {.module = module, .by_name.arena = arena};
    add_symbols(&(InventoryWalk){arena, &inventory}, module->op);
    return inventory;
}

Inventory inventory_take(Arena *arena, const Module *module, Target target) {
    Inventory inventory = host_inventory(arena, module);
    if (target_has_kernels(target))
        op_walk(module->op, add_kernel, &(InventoryWalk){arena, &inventory});
    return inventory;
}

Span inventory_span(const Inventory *inventory, const Symbol *symbol) {
    return module_span_at(inventory->module->span, ir_position(symbol->location));
}

const char *inventory_entry_problem(Arena *arena, const Inventory *inventory, const char *entry) {
    const char *name = entry ? entry : "main";
    const Symbol *symbol = map_get(&inventory->by_name, str_of(name));
    if (!symbol || !symbol->is_defined)
        return entry ? text_format(arena, "the module defines no function `%s`", entry)
                     : "the module has no entry point";
    return symbol->takes_arguments ? text_format(arena, "`%s` takes arguments", name) : NULL;
}

bool inventory_declares(const Inventory *inventory, const char *name) {
    if (map_get(&inventory->by_name, str_of(name)))
        return true;
    if (text_starts_with(name, WRAPPER))
        return inventory_declares(inventory, name + sizeof WRAPPER - 1);
    // A linalg op names its `library_call` in a string.
    const Str text = span_text(inventory->module->span);
    const char *quoted = text_format(arena_permanent(), "\"%s\"", name);
    return memmem(text.data, text.length, quoted, strlen(quoted)) != NULL;
}

const char *inventory_unwrapped(const Inventory *inventory, const char *name) {
    if (!text_starts_with(name, WRAPPER) || map_get(&inventory->by_name, str_of(name)))
        return NULL;
    const Symbol *plain = map_get(&inventory->by_name, str_of(name + sizeof WRAPPER - 1));
    return plain && !plain->has_c_interface ? plain->name : NULL;
}

// Whoever lists the symbols that stay public has given up the others.
static bool chooses_public_symbols(const Pipeline *pipeline) {
    const int at = pipeline_find(pipeline, "symbol-privatize", 0);
    return at >= 0 && step_option(&pipeline->steps.items[at], "exclude");
}

bool inventory_find_loss(Arena *arena, const Inventory *inventory, const Pipeline *pipeline,
                         const char *entry, Failure *failure) {
    const Inventory after = host_inventory(arena_permanent(), inventory->module);
    const bool keeps_all = !chooses_public_symbols(pipeline);
    VEC_EACH(item, &inventory->symbols) {
        const Symbol *symbol = *item;
        const bool is_needed =
            (keeps_all && symbol->is_public_function) || text_equal(symbol->name, entry);
        const Symbol *left = map_get(&after.by_name, str_of(symbol->name));
        if (!is_needed || (left && left->is_defined))
            continue;
        failure->loss = LOSS_FUNCTION;
        failure->symbol = text_copy(arena, symbol->name);
        failure->span = inventory_span(inventory, symbol);
        failure->message =
            text_format(arena, "the function `%s` is gone after the last pass", symbol->name);
        return true;
    }
    return false;
}
