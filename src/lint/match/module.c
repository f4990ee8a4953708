#include "lint/match/module.h"

#include "analysis/outline.h"
#include "ir/lexer.h"
#include "ir/op.h"

struct MatchModule {
    Arena *arena;
    const Module *module;
    OpNode *nodes;
    size_t count;
    Map by_op;
    const Outline *outline;
    const Analysis *analysis;
    const Lexer *lexer;
};

MatchModule *match_module_new(Arena *arena, const Module *module) {
    return arena_copy(arena, &(MatchModule){arena, module, .by_op.arena = arena}, 1,
                      sizeof(MatchModule));
}

static OpNode *add_node(MatchModule *module, OpNode start) {
    OpNode *node = &module->nodes[module->count++];
    *node = start;
    node->name = op_name(node->op);
    const bool holds_kernels = op_is(node->op, "gpu.launch") || op_is(node->op, "gpu.module");
    for (intptr_t i = 0, count = mlirOperationGetNumRegions(node->op); i < count; i++) {
        EACH_BLOCK(block, mlirOperationGetRegion(node->op, i)) {
            OpNode *previous = NULL;
            EACH_OP(op, block) {
                OpNode *inner = add_node(
                    module, (OpNode){op, .place = holds_kernels ? PLACE_KERNEL : node->place,
                                     .parent = node, .previous = previous});
                if (previous)
                    previous->next = inner;
                previous = inner;
            }
        }
    }
    node->end = &module->nodes[module->count];
    return node;
}

static void count_op(MlirOperation op, void *count) {
    (void)op;
    ++*(size_t *)count;
}

const OpNode *match_module_ops(MatchModule *module) {
    if (!module->nodes) {
        size_t count = 0;
        op_walk(module->module->op, count_op, &count);
        module->nodes = NEW_ARRAY(module->arena, OpNode, count);
        add_node(module, (OpNode){.op = module->module->op});
    }
    return module->nodes;
}

const OpNode *match_module_node(MatchModule *module, MlirOperation op) {
    if (!module->by_op.count)
        for (const OpNode *node = match_module_ops(module); node < module->nodes->end; node++)
            map_put(&module->by_op, KEY_OF(node->op), node);
    return map_get(&module->by_op, KEY_OF(op));
}

const OpNode *match_module_owner(MatchModule *module, MlirValue value) {
    return match_module_node(module,
                             mlirValueIsAOpResult(value)
                                 ? mlirOpResultGetOwner(value)
                                 : mlirBlockGetParentOperation(mlirBlockArgumentGetOwner(value)));
}

const OpNode *match_module_symbol(MatchModule *module, const OpNode *user, const char *attribute) {
    if (!module->outline) {
        roles_forget();
        module->outline = outline_of(module->arena, module->module->op);
    }
    return match_module_node(module, outline_resolve(module->outline, user->op, attribute));
}

bool match_module_has_facts(const MatchModule *module) {
    return mlirOperationEqual(module->module->op, module->module->verified);
}

ValueFacts match_module_facts(MatchModule *module, MlirValue value, const OpNode *user) {
    if (!module->analysis)
        module->analysis =
            analyse(module->arena, module->module->op, &(AnalysisOptions){.keeps_values = true});
    const void *use[] = {user ? user->op.ptr : NULL, value.ptr};
    const ValueFacts *here = map_get(&module->analysis->uses, KEY_OF(use));
    const ValueFacts *anywhere = map_get(&module->analysis->values, KEY_OF(value));
    ValueFacts facts = anywhere ? *anywhere : (ValueFacts){0};
    if (here)
        facts.residences = here->residences;
    if (user)
        facts.may_be_freed = here && here->may_be_freed;
    return facts;
}

// The module that MLIR puts around a file's ops has no place of its own.
Span match_module_place(const MatchModule *module, const OpNode *node) {
    const Span text = module->module->span, place = module_span_of(module->module, node->op);
    return place.source ? place : span_of(text.source, text.start, text.start);
}

static const Lexer *lexer_of(MatchModule *module) {
    if (!module->lexer)
        module->lexer = lexer_new(module->arena, module->module);
    return module->lexer;
}

Span match_module_extent(MatchModule *module, const OpNode *node) {
    const Extent extent = lexer_extent(lexer_of(module), node->op);
    return extent.end ? lexer_span(module->lexer, extent.first, extent.end) : (Span){0};
}

const char *match_module_name(MatchModule *module, MlirValue value) {
    const char *name = lexer_name_of(lexer_of(module), value);
    return name ? name : "%_";
}
