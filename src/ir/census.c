#include "ir/census.h"

#include "ir/kernels.h"
#include "ir/op.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    Lineage *lineage;
    bool is_following;
    const Census *previous;
    int step;
    const Map *marks; // may be NULL
    Census *census;
    Map groups; // each to its index
    Map casts;
    Map types; // those of kernels that have been seen
} Counter;

Lineage lineage_new(Arena *results, Arena *scratch, const Module *module) {
    return (Lineage){results, module, {.arena = scratch}, {.arena = scratch}, {.arena = scratch}};
}

static const char *name_of(Lineage *lineage, MlirOperation op) {
    const char *name = op_name(op);
    const char *copy = map_get(&lineage->strings, KEY_OF(name));
    if (!copy) {
        copy = text_copy(lineage->arena, name);
        map_put(&lineage->strings, KEY_OF(name), copy);
    }
    return copy;
}

static const char *type_name(Lineage *lineage, MlirType type) {
    const char *name = map_get(&lineage->strings, KEY_OF(type));
    if (!name) {
        name = type_print(lineage->arena, type);
        map_put(&lineage->strings, KEY_OF(type), name);
    }
    return name;
}

static const Origin *origin_of(Lineage *lineage, const char *name, int step, const Origin *from) {
    const uintptr_t key[] = {(uintptr_t)name, (uintptr_t)step, (uintptr_t)from};
    Origin *origin = map_get(&lineage->origins, KEY_OF(key));
    if (!origin) {
        origin = NEW(lineage->arena, Origin);
        *origin = (Origin){name, step, from};
        map_put(&lineage->origins, KEY_OF(key), origin);
    }
    return origin;
}

static const Origin *read_tag(const Lineage *lineage, MlirLocation location) {
    if (mlirLocationIsACallSite(location))
        return read_tag(lineage, mlirLocationCallSiteGetCallee(location));
    if (mlirLocationIsAName(location)) {
        const MlirIdentifier tag = mlirLocationNameGetName(location);
        return map_get(&lineage->tags, KEY_OF(tag));
    }
    MlirLocation parts[16];
    const size_t count =
        mlirLocationIsAFused(location) ? mlirLocationFusedGetNumLocations(location) : 0;
    if (count == 0 || count > COUNT_OF(parts))
        return NULL;
    mlirLocationFusedGetLocations(location, parts);
    return read_tag(lineage, parts[0]);
}

static void write_tag(Lineage *lineage, MlirOperation op, const Origin *origin) {
    MlirLocation inner = mlirOperationGetLocation(op);
    if (mlirLocationIsAName(inner))
        inner = mlirLocationNameGetChildLoc(inner);
    char text[32];
    snprintf(text, sizeof text, "%p", (const void *)origin);
    const MlirLocation location =
        mlirLocationNameGet(lineage->module->context, ir_string(text), inner);
    const MlirIdentifier tag = mlirLocationNameGetName(location);
    map_put(&lineage->tags, KEY_OF(tag), origin);
    mlirOperationSetLocation(op, location);
}

// For an op that lost its location, as hoisted constants do: the ops of its name before the step.
static const OpGroup *namesake(const Census *previous, const OpKind *kind) {
    if (previous)
        VEC_EACH(group, &previous->groups)
            if (group->kind.name == kind->name && group->kind.place == kind->place)
                return group;
    return NULL;
}

static const Origin *find_origin(Counter *counter, MlirOperation op, const OpKind *kind) {
    Lineage *lineage = counter->lineage;
    if (!counter->is_following)
        return origin_of(lineage, kind->name, FROM_INPUT, NULL);
    const Origin *origin = read_tag(lineage, mlirOperationGetLocation(op));
    if (origin && origin->name == kind->name)
        return origin;
    const OpGroup *earlier = origin ? NULL : namesake(counter->previous, kind);
    origin = earlier ? earlier->origin : origin_of(lineage, kind->name, counter->step, origin);
    write_tag(lineage, op, origin);
    return origin;
}

static Span find_span(const Counter *counter, MlirOperation op, const OpKind *kind) {
    const Span span = module_span_of(counter->lineage->module, op);
    const OpGroup *earlier = span.source ? NULL : namesake(counter->previous, kind);
    return earlier ? earlier->span : span;
}

// The index that `key` has in the map, which becomes `count` when it is new.
static size_t index_of(Map *map, Str key, size_t count) {
    const size_t *index = map_get(map, key);
    if (index)
        return *index;
    map_put(map, key, arena_copy(map->arena, &count, 1, sizeof count));
    return count;
}

static void count_cast(Counter *counter, MlirOperation op, const OpKind *kind) {
    if (!mlirOperationGetNumOperands(op) || !mlirOperationGetNumResults(op))
        return;
    Lineage *lineage = counter->lineage;
    const MlirValue input = mlirOperationGetOperand(op, 0), output = mlirOperationGetResult(op, 0);
    const MlirOpOperand use = mlirValueGetFirstUse(output);
    const MlirOperation producer =
        mlirValueIsAOpResult(input) ? mlirOpResultGetOwner(input)
                                    : mlirBlockGetParentOperation(mlirBlockArgumentGetOwner(input));
    const CastGroup cast = {
        .from = type_name(lineage, mlirValueGetType(input)),
        .to = type_name(lineage, mlirValueGetType(output)),
        .producer = name_of(lineage, producer),
        .user = mlirOpOperandIsNull(use) ? NULL : name_of(lineage, mlirOpOperandGetOwner(use)),
        .place = kind->place};
    const uintptr_t key[] = {(uintptr_t)cast.from, (uintptr_t)cast.to, (uintptr_t)cast.producer,
                             (uintptr_t)cast.user, cast.place};
    Census *census = counter->census;
    const size_t index = index_of(&counter->casts, KEY_OF(key), census->casts.count);
    if (index == census->casts.count) {
        VEC_PUSH(counter->casts.arena, &census->casts, cast);
        census->casts.items[index].span = find_span(counter, op, kind);
    }
    census->casts.items[index].count++;
}

static void count_op(Counter *counter, MlirOperation op, const OpKind *kind) {
    const Origin *origin = find_origin(counter, op, kind);
    const uint64_t key[] = {(uintptr_t)origin,
                            kind->traits,
                            kind->place,
                            kind->is_in_launch,
                            (uintptr_t)kind->function,
                            (uintptr_t)kind->parent,
                            kind->is_in_spirv};
    Census *census = counter->census;
    const size_t index = index_of(&counter->groups, KEY_OF(key), census->groups.count);
    if (index == census->groups.count)
        VEC_PUSH(counter->groups.arena, &census->groups,
                 (OpGroup){.kind = *kind, .origin = origin, .span = find_span(counter, op, kind)});
    census->groups.items[index].count++;
    census->op_count++;
    if (strcmp(kind->name, OP_CAST) == 0)
        count_cast(counter, op, kind);
}

// Where the ops in the regions of this op are.
static OpKind inside(MlirOperation op, OpKind kind) {
    if (op_is(op, "gpu.module") || op_is(op, "gpu.launch"))
        kind.place = PLACE_KERNEL;
    kind.is_in_launch |= op_is(op, "gpu.launch");
    if (!mlirAttributeIsNull(op_attribute(op, "function_type"))) {
        kind.function = kind.name;
        kind.parent = NULL;
    } else {
        kind.parent = kind.name;
    }
    return kind;
}

static void count_within(Counter *counter, MlirOperation outer, OpKind around) {
    const bool is_converted = kernels_are_in_spirv(outer);
    for (intptr_t i = 0; i < mlirOperationGetNumRegions(outer); i++) {
        EACH_BLOCK(block, mlirOperationGetRegion(outer, i)) {
            EACH_OP(op, block) {
                OpKind kind = around;
                kind.is_in_spirv |= op_is(op, "spirv.module");
                if (is_converted && !kind.is_in_spirv)
                    continue;
                kind.name = name_of(counter->lineage, op);
                const Traits *marks = counter->marks ? map_get(counter->marks, KEY_OF(op)) : NULL;
                kind.traits = op_traits(op) | op_curated_traits(op) | (marks ? *marks : 0);
                count_op(counter, op, &kind);
                if (kind.place == PLACE_KERNEL)
                    kernel_needs_add(counter->lineage->arena, &counter->census->needs,
                                     &counter->types, op);
                if (mlirOperationGetNumRegions(op))
                    count_within(counter, op, inside(op, kind));
            }
        }
    }
}

void census_mark_launchers(Census *census) {
    bool has_kernels = false, is_in_llvm = false;
    VEC_EACH(group, &census->groups) {
        const OpKind *kind = &group->kind;
        has_kernels |= kind->place == PLACE_KERNEL || kind->is_in_spirv ||
                       text_equal(kind->name, "gpu.binary");
        is_in_llvm |= kind->place == PLACE_HOST && text_equal(kind->name, "llvm.func");
    }
    const LauncherState state = is_in_llvm ? LAUNCHER_IN_LLVM : LAUNCHER_AS_WRITTEN;
    VEC_EACH(group, &census->groups)
        group->kind.launcher =
            has_kernels && group->kind.place == PLACE_HOST && !group->kind.is_in_spirv
                ? state
                : LAUNCHER_NONE;
}

static const Census *count_all(Counter counter, MlirOperation root) {
    Arena *arena = counter.lineage->arena, *scratch = arena_new();
    Census *census = counter.census = NEW(arena, Census);
    counter.groups.arena = counter.casts.arena = counter.types.arena = scratch;
    count_within(&counter, root, (OpKind){0});
    census_mark_launchers(census);
    census->groups.items =
        arena_copy(arena, census->groups.items, census->groups.count, sizeof(OpGroup));
    census->casts.items =
        arena_copy(arena, census->casts.items, census->casts.count, sizeof(CastGroup));
    census->groups.capacity = census->casts.capacity = 0;
    arena_free(scratch);
    return census;
}

const Census *census_follow(Lineage *lineage, MlirOperation root, const Census *previous,
                            int step) {
    return count_all((Counter){lineage, true, previous, .step = step}, root);
}

const Census *census_take(Arena *arena, const Module *module, MlirOperation root) {
    return census_take_marked(arena, module, root, NULL);
}

const Census *census_take_marked(Arena *arena, const Module *module, MlirOperation root,
                                 const Map *marks) {
    Arena *scratch = arena_new();
    Lineage lineage = lineage_new(arena, scratch, module);
    const Census *census = count_all((Counter){.lineage = &lineage, .marks = marks}, root);
    arena_free(scratch);
    return census;
}

size_t census_count(const Census *census, const char *pattern) {
    size_t count = 0;
    VEC_EACH(group, &census->groups)
        count += text_matches(pattern, group->kind.name) ? group->count : 0;
    return count;
}
