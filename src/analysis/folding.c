// Whether an op folds depends on its values and attributes, in ways that only the op knows. So
// MLIR's rewrite driver is asked, with no patterns. Canonicalization has patterns too, which cannot
// be asked. The ops that they could take away are marked: a mark too many only costs certainty.
#include "analysis/folding.h"

#include "analysis/roles.h"
#include "ir/op.h"
#include "ir/op_families.h"

#include <mlir-c/AffineMap.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/Rewrite.h>

enum { MOST_SWEEPS = 4 };

static const char WRITTEN[] = "passlint.written";

static void tag_constant(MlirOperation op, void *data) {
    (void)data;
    if (role_of(op) == ROLE_CONSTANT)
        mlirOperationSetDiscardableAttributeByName(op, ir_string(WRITTEN),
                                                   mlirUnitAttrGet(mlirOperationGetContext(op)));
}

static void fold(MlirContext context, MlirOperation root) {
    op_walk(root, tag_constant, NULL);
    const MlirRewritePatternSet none = mlirRewritePatternSetCreate(context);
    const MlirFrozenRewritePatternSet patterns = mlirFreezeRewritePattern(none);
    const MlirGreedyRewriteDriverConfig config = mlirGreedyRewriteDriverConfigCreate();
    (void)mlirApplyPatternsAndFoldGreedilyWithOp(root, patterns, config);
    mlirGreedyRewriteDriverConfigDestroy(config);
    mlirFrozenRewritePatternSetDestroy(patterns);
    mlirRewritePatternSetDestroy(none);
}

typedef struct {
    VEC(MlirOperation) ops; // outer ones first
    Map marks;              // the traits of an op, by its address
    Traits trait;           // what `mark` gives
    bool has_changed;
} Marker;

static Traits marks_of(const Marker *marker, MlirOperation op) {
    const Traits *traits = map_get(&marker->marks, KEY_OF(op));
    return traits ? *traits : 0;
}

static bool is_marked(const Marker *marker, MlirOperation op) {
    return marks_of(marker, op) & marker->trait;
}

static void mark(MlirOperation op, void *data) {
    Marker *marker = data;
    if (is_marked(marker, op))
        return;
    const Traits traits = marks_of(marker, op) | marker->trait;
    map_put(&marker->marks, KEY_OF(op), arena_copy(marker->marks.arena, &traits, 1, sizeof traits));
    marker->has_changed = true;
}

static MlirOperation source_of(MlirOperation op, intptr_t operand) {
    return operand < mlirOperationGetNumOperands(op)
               ? value_definition(mlirOperationGetOperand(op, operand))
               : (MlirOperation){NULL};
}

static bool read_operand(MlirOperation op, intptr_t operand, int64_t *number) {
    const MlirOperation source = source_of(op, operand);
    const MlirAttribute value =
        role_of(source) == ROLE_CONSTANT ? op_attribute(source, "value") : (MlirAttribute){NULL};
    if (!value.ptr || !mlirAttributeIsAInteger(value))
        return false;
    *number = mlirIntegerAttrGetValueInt(value);
    return true;
}

static bool read_map(MlirOperation op, const char *name, int64_t *number) {
    const MlirAffineMap map = mlirAffineMapAttrGetValue(op_attribute(op, name));
    if (!mlirAffineMapIsSingleConstant(map))
        return false;
    *number = mlirAffineMapGetSingleConstantResult(map);
    return true;
}

typedef enum { TRIPS_NONE, TRIPS_ONE, TRIPS_MORE } Trips;

static Trips trips_between(int64_t lower, int64_t upper, int64_t step) {
    if (upper <= lower)
        return TRIPS_NONE;
    return (uint64_t)upper - (uint64_t)lower <= (uint64_t)step ? TRIPS_ONE : TRIPS_MORE;
}

// The operands of such a loop are its lower bounds, its upper bounds and its steps.
static Trips trips_by_operands(MlirOperation loop, intptr_t dim, intptr_t dims) {
    int64_t lower = 0, upper = 0, step = 0;
    if (mlirValueEqual(mlirOperationGetOperand(loop, dim),
                       mlirOperationGetOperand(loop, dims + dim)))
        return TRIPS_NONE;
    return read_operand(loop, dim, &lower) && read_operand(loop, dims + dim, &upper) &&
                   read_operand(loop, (2 * dims) + dim, &step)
               ? trips_between(lower, upper, step)
               : TRIPS_MORE;
}

static Trips trips_by_attributes(MlirOperation loop, intptr_t dim) {
    static const char *const NAMES[] = {"staticLowerBound", "staticUpperBound", "staticStep"};
    int64_t numbers[COUNT_OF(NAMES)];
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        numbers[i] = mlirDenseI64ArrayGetElement(op_attribute(loop, NAMES[i]), dim);
        if (mlirShapedTypeIsDynamicSize(numbers[i]))
            return TRIPS_MORE;
    }
    return trips_between(numbers[0], numbers[1], numbers[2]);
}

static Trips trips_of(MlirOperation op) {
    int64_t lower = 0, upper = 0;
    if (op_is(op, "affine.for"))
        return read_map(op, "lowerBoundMap", &lower) && read_map(op, "upperBoundMap", &upper)
                   ? trips_between(lower, upper,
                                   mlirIntegerAttrGetValueInt(op_attribute(op, "step")))
                   : TRIPS_MORE;
    if (op_is(op, "scf.for"))
        return trips_by_operands(op, 0, 1);
    const bool is_forall = op_is(op, "scf.forall");
    if (!is_forall && !op_is(op, "scf.parallel"))
        return TRIPS_MORE;
    const intptr_t dims =
        mlirBlockGetNumArguments(op_body(op)) - (is_forall ? mlirOperationGetNumResults(op) : 0);
    Trips most = TRIPS_ONE;
    for (intptr_t dim = 0; dim < dims && most != TRIPS_NONE; dim++) {
        const Trips trips =
            is_forall ? trips_by_attributes(op, dim) : trips_by_operands(op, dim, dims);
        most = trips == TRIPS_ONE ? most : trips;
    }
    return most;
}

static bool is_decided(MlirOperation op) {
    const Role role = role_of(op);
    return (role == ROLE_IF || role == ROLE_AFFINE_IF || role == ROLE_SWITCH ||
            role == ROLE_BRANCH || role == ROLE_ASSERT) &&
           role_of(source_of(op, 0)) == ROLE_CONSTANT;
}

static bool has_type_of(MlirOperation op, MlirOperation reader) {
    return mlirOperationGetNumResults(op) == 1 && mlirOperationGetNumOperands(reader) &&
           mlirTypeEqual(mlirValueGetType(mlirOperationGetResult(op, 0)),
                         mlirValueGetType(mlirOperationGetOperand(reader, 0)));
}

// It gives its operand as it is, or undoes what the op before it did.
static bool may_change_nothing(MlirOperation op) {
    if (!op_is_in(op, OPS_RESHAPING))
        return false;
    const MlirBlock body = op_body(op);
    if (body.ptr && mlirBlockGetFirstOperation(body).ptr != mlirBlockGetTerminator(body).ptr)
        return false;
    const MlirOperation source = source_of(op, 0);
    return has_type_of(op, op) || (op_is_in(source, OPS_RESHAPING) && has_type_of(op, source));
}

// What it reads may be known from the op that made it, or what it writes may be there already.
static bool may_be_answered(MlirOperation op) {
    const MlirOperation source = source_of(op, 0);
    if (op_is(op, "linalg.transpose"))
        return role_of(source) == ROLE_CONSTANT;
    if (op_is(op, "tensor.parallel_insert_slice"))
        return op_is(source, "tensor.extract_slice") &&
               mlirValueEqual(mlirOperationGetOperand(source, 0), mlirOperationGetOperand(op, 1));
    if (op_is_in(op, OPS_SIZE))
        return source.ptr;
    return op_is(op, "tensor.extract") && op_is_in(source, OPS_FILLING);
}

static bool is_stored_in(MlirOperation op, MlirValue buffer) {
    return role_of(op) == ROLE_STORE && !mlirValueEqual(mlirOperationGetOperand(op, 0), buffer);
}

// Memory that nothing reads goes, and so do its stores.
static void mark_if_unread(Marker *marker, MlirOperation allocation) {
    const MlirValue buffer = mlirOperationGetResult(allocation, 0);
    EACH_USER(user, buffer)
    if (!is_marked(marker, user) && role_of(user) != ROLE_FREE && !is_stored_in(user, buffer))
        return;
    mark(allocation, marker);
    EACH_USER(user, buffer)
    mark(user, marker);
}

static bool is_terminator(MlirOperation op) {
    return mlirBlockGetTerminator(mlirOperationGetBlock(op)).ptr == op.ptr;
}

// An op that goes may hand on what it takes, as a loop of one trip does.
static bool may_drop(const Marker *marker, MlirOperation user, MlirOperation source) {
    const bool hands_on = op_is_in(user, OPS_RESHAPING) ||
                          (role_is_loop(role_of(user)) && mlirOperationGetNumResults(user));
    return is_marked(marker, user) && !is_terminator(user) &&
           (!hands_on || !mlirOperationGetNumOperands(source));
}

static bool may_lose_users(const Marker *marker, MlirOperation op) {
    if (!mlirOperationGetNumResults(op) || op_may_have_effects(op))
        return false;
    for (intptr_t i = 0; i < mlirOperationGetNumResults(op); i++) {
        EACH_USER(user, mlirOperationGetResult(op, i))
        if (!may_drop(marker, user, op))
            return false;
    }
    return true;
}

static bool may_be_emptied(const Marker *marker, MlirOperation outer) {
    for (intptr_t i = 0; i < mlirOperationGetNumRegions(outer); i++)
        EACH_BLOCK(block, mlirOperationGetRegion(outer, i))
            EACH_OP(op, block)
                if (!(is_marked(marker, op) || is_terminator(op)) || !may_be_emptied(marker, op))
                    return false;
    return true;
}

static void mark_if_trivial(Marker *marker, MlirOperation op) {
    const Role role = role_of(op);
    const Trips trips = trips_of(op);
    const bool is_control = role_is_loop(role) || role == ROLE_IF || role == ROLE_AFFINE_IF;
    if (trips == TRIPS_NONE || is_decided(op) || may_be_answered(op) ||
        may_lose_users(marker, op) || (is_control && may_be_emptied(marker, op))) {
        op_walk(op, mark, marker);
    } else if (trips == TRIPS_ONE) {
        mark(op, marker);
        mark(mlirBlockGetTerminator(op_body(op)), marker);
    } else if (may_change_nothing(op)) {
        op_walk(op, mark, marker);
        if (!has_type_of(op, op))
            op_walk(source_of(op, 0), mark, marker);
    } else if (op_is(op, "memref.alloc") || op_is(op, "memref.alloca")) {
        mark_if_unread(marker, op);
    }
}

static void sweep_trivial(Marker *marker) {
    for (size_t i = marker->ops.count; i > 0; i--)
        mark_if_trivial(marker, marker->ops.items[i - 1]);
}

static void add_references(Map *named, MlirOperation op) {
    for (intptr_t i = 0; i < mlirOperationGetNumAttributes(op); i++) {
        const MlirAttribute attribute = mlirOperationGetAttribute(op, i).attribute;
        if (!mlirAttributeIsASymbolRef(attribute))
            continue;
        const MlirStringRef name = mlirSymbolRefAttrGetRootReference(attribute);
        map_put(named, (Str){name.data, name.length}, op.ptr);
    }
}

static void sweep_uncalled(Marker *marker) {
    Map named = {.arena = marker->marks.arena};
    VEC_EACH(op, &marker->ops)
        if (!is_marked(marker, *op))
            add_references(&named, *op);
    VEC_EACH(op, &marker->ops) {
        const char *name = op_string(*op, "sym_name");
        if (name && text_equal(op_string(*op, "sym_visibility"), "private") &&
            !map_get(&named, str_of(name)))
            op_walk(*op, mark, marker);
    }
}

// An op that is converted before it folds makes no constant of its own dialect.
static void sweep_new_constants(Marker *marker) {
    VEC_EACH(op, &marker->ops)
        if (role_of(*op) == ROLE_CONSTANT && !op_is(*op, "arith.constant") &&
            !op_attribute(*op, WRITTEN).ptr)
            mark(*op, marker);
}

static void list_op(MlirOperation op, void *data) {
    Marker *marker = data;
    VEC_PUSH(marker->marks.arena, &marker->ops, op);
}

static void mark_all(Marker *marker, Traits trait, void (*sweep)(Marker *marker)) {
    marker->trait = trait;
    marker->has_changed = true;
    for (int i = 0; i < MOST_SWEEPS && marker->has_changed; i++) {
        marker->has_changed = false;
        sweep(marker);
    }
}

const Census *census_take_folded(Arena *arena, const Module *module) {
    if (module->verified.ptr != module->op.ptr)
        return NULL;
    Arena *scratch = arena_new();
    const MlirOperation copy = mlirOperationClone(module->op);
    roles_forget();
    IrCapture unread;
    ir_capture_begin(&unread, scratch, module->context);
    fold(module->context, copy);
    ir_capture_end(&unread);
    Marker marker = {.marks.arena = scratch};
    op_walk(copy, list_op, &marker);
    mark_all(&marker, TRAIT(TRIVIAL), sweep_trivial);
    mark_all(&marker, TRAIT(UNCALLED), sweep_uncalled);
    mark_all(&marker, TRAIT(UNUSED), sweep_new_constants);
    const Census *census = census_take_marked(arena, module, copy, &marker.marks);
    mlirOperationDestroy(copy);
    arena_free(scratch);
    return census;
}
