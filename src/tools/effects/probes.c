// Turns a probe file into modules. The format keeps a probe to about one line an op:
//
//   // -----                        starts a new probe
//   // $A $B = x ; y | z ; w        gives one module for each alternative
//   arith.{{addi|subi}} ...         gives one line for each alternative
//   (%a: i32)                       opens a function, which returns every unused result
//
// Real programs are full of constants, which fold. So each probe is also measured with constants in
// place of its arguments.
#include "base/buffer.h"
#include "tools/effects/measure.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <stdio.h>
#include <string.h>

static Texts split(Arena *arena, const char *text, const char *separator) {
    Texts parts = {0};
    for (const char *end; (end = strstr(text, separator)); text = end + strlen(separator))
        VEC_PUSH(arena, &parts, str_copy(arena, (Str){text, (size_t)(end - text)}));
    VEC_PUSH(arena, &parts, text);
    return parts;
}

static void add_alternatives(Buffer *body, const char *line) {
    const char *open = strstr(line, "{{");
    const char *close = open ? strstr(open, "}}") : NULL;
    if (!close) {
        buffer_format(body, "%s\n", line);
        return;
    }
    const char *inside = str_copy(body->arena, (Str){open + 2, (size_t)(close - open - 2)});
    const Texts words = split(body->arena, inside, "|");
    VEC_EACH(word, &words) {
        add_alternatives(
            body, text_format(body->arena, "%.*s%s%s", (int)(open - line), line, *word, close + 2));
    }
}

static Texts substituted(Arena *arena, const Texts *texts, const char *definition) {
    const Texts sides = split(arena, definition, " =");
    const Texts variables = split(arena, sides.items[0], " ");
    const Texts alternatives = split(arena, VEC_LAST(&sides), "|");
    Texts results = {0};
    for (size_t n = 0; n < texts->count * alternatives.count; n++) {
        const Texts values = split(arena, alternatives.items[n % alternatives.count], ";");
        const char *text = texts->items[n / alternatives.count];
        for (size_t i = 0; i < variables.count && i < values.count; i++) {
            const Texts parts = split(arena, text, variables.items[i]);
            text = texts_join(arena, &parts, str_copy(arena, str_trim(str_of(values.items[i]))));
        }
        VEC_PUSH(arena, &results, text);
    }
    return results;
}

static Texts expanded(Arena *arena, const char *probe) {
    const Texts lines = split(arena, probe, "\n");
    Buffer body = {.arena = arena};
    bool has_function = false;
    VEC_EACH(line, &lines) {
        has_function |= **line == '(';
        if (**line == '(')
            buffer_format(&body, "func.func @probe%s {\n", *line);
        else if (!text_starts_with(*line, "//"))
            add_alternatives(&body, *line);
    }
    buffer_add(&body, has_function ? "return\n}\n" : "");
    Texts texts = {0};
    VEC_PUSH(arena, &texts, buffer_text(&body));
    VEC_EACH(line, &lines) {
        if (text_starts_with(*line, "// $"))
            texts = substituted(arena, &texts, *line + strlen("// "));
    }
    return texts;
}

static void return_unused_results(Arena *arena, MlirOperation function, MlirBlock body) {
    VEC(MlirValue) unused = {0};
    MlirOperation op = mlirBlockGetFirstOperation(body);
    for (; !mlirOperationIsNull(op); op = mlirOperationGetNextInBlock(op))
        for (intptr_t i = 0; i < mlirOperationGetNumResults(op); i++)
            if (mlirOpOperandIsNull(mlirValueGetFirstUse(mlirOperationGetResult(op, i))))
                VEC_PUSH(arena, &unused, mlirOperationGetResult(op, i));
    mlirOperationSetOperands(mlirBlockGetTerminator(body), (intptr_t)unused.count, unused.items);
    function_retype(arena, function);
}

static MlirAttribute scalar_constant(MlirType type, int64_t value) {
    if (mlirTypeIsAFloat(type))
        return mlirFloatAttrDoubleGet(mlirTypeGetContext(type), type, (double)value);
    const bool is_flag = mlirTypeIsAInteger(type) && mlirIntegerTypeGetWidth(type) == 1;
    return mlirIntegerAttrGet(type, is_flag ? value % 2 : value);
}

// The elements differ, since a splat folds away more than most constants do.
static MlirAttribute shaped_constant(Arena *arena, MlirType type, int64_t first) {
    int64_t count = 1;
    for (intptr_t i = 0; i < mlirShapedTypeGetRank(type); i++)
        count *= mlirShapedTypeGetDimSize(type, i);
    MlirAttribute *elements = NEW_ARRAY(arena, MlirAttribute, (size_t)count);
    for (int64_t i = 0; i < count; i++)
        elements[i] = scalar_constant(mlirShapedTypeGetElementType(type), first + i);
    return mlirDenseElementsAttrGet(type, count, elements);
}

// Null for a type that stays an argument. A constant condition would take whole regions away.
static MlirAttribute constant_for(Arena *arena, MlirType type, int64_t value) {
    const bool is_plain_tensor = mlirTypeIsARankedTensor(type) &&
                                 mlirShapedTypeHasStaticShape(type) &&
                                 mlirAttributeIsNull(mlirRankedTensorTypeGetEncoding(type));
    if ((mlirTypeIsAVector(type) && !mlirVectorTypeIsScalable(type)) || is_plain_tensor)
        return shaped_constant(arena, type, value);
    const bool is_number = mlirTypeIsAFloat(type) || mlirTypeIsAIndex(type) ||
                           (mlirTypeIsAInteger(type) && mlirIntegerTypeGetWidth(type) > 1);
    return is_number ? scalar_constant(type, value) : mlirAttributeGetNull();
}

static void replace_by_constant(MlirBlock body, MlirValue argument, MlirAttribute value) {
    const MlirType type = mlirValueGetType(argument);
    const MlirIdentifier key = mlirIdentifierGet(mlirTypeGetContext(type), ir_string("value"));
    const MlirNamedAttribute attribute = mlirNamedAttributeGet(key, value);
    MlirOperationState state =
        mlirOperationStateGet(ir_string("arith.constant"), mlirValueGetLocation(argument));
    mlirOperationStateAddResults(&state, 1, &type);
    mlirOperationStateAddAttributes(&state, 1, &attribute);
    const MlirOperation constant = mlirOperationCreate(&state);
    mlirBlockInsertOwnedOperation(body, 0, constant);
    mlirValueReplaceAllUsesOfWith(argument, mlirOperationGetResult(constant, 0));
}

// Indices are 1, 2 and 7 in turn, which makes (lower, step, upper) a loop of three rounds.
static bool make_arguments_constant(Arena *arena, MlirBlock body) {
    static const int64_t INDICES[] = {1, 2, 7};
    size_t indices = 0, replaced = 0;
    for (intptr_t i = 0; i < mlirBlockGetNumArguments(body); i++) {
        const MlirValue argument = mlirBlockGetArgument(body, i);
        const MlirType type = mlirValueGetType(argument);
        const int64_t number = mlirTypeIsAIndex(type) ? INDICES[indices++ % 3] : i + 2;
        const MlirAttribute value = constant_for(arena, type, number);
        if (mlirAttributeIsNull(value) || mlirOpOperandIsNull(mlirValueGetFirstUse(argument)))
            continue;
        replace_by_constant(body, argument, value);
        replaced++;
    }
    return replaced > 0;
}

static bool add_module(Measure *measure, const char *text) {
    Arena *arena = measure->arena;
    const MlirModule module = module_from_text(measure->context, text);
    if (mlirModuleIsNull(module))
        return false;
    const MlirOperation root = mlirModuleGetOperation(module);
    MlirOperation last = mlirBlockGetFirstOperation(mlirModuleGetBody(module));
    while (!mlirOperationIsNull(mlirOperationGetNextInBlock(last)))
        last = mlirOperationGetNextInBlock(last);
    const bool has_function = strstr(text, "func.func @probe(") != NULL;
    const MlirBlock body = mlirRegionGetFirstBlock(mlirOperationGetRegion(last, 0));
    if (has_function)
        return_unused_results(arena, last, body);
    VEC_PUSH(arena, &measure->modules, module_to_text(arena, root));
    if (has_function && make_arguments_constant(arena, body))
        VEC_PUSH(arena, &measure->constant_probes, module_to_text(arena, root));
    const bool is_valid = mlirOperationVerify(root);
    mlirModuleDestroy(module);
    return is_valid;
}

bool probes_add(Measure *measure, const Source *file) {
    const Texts probes = split(measure->arena, file->text, "// -----\n");
    bool are_valid = true;
    VEC_EACH(probe, &probes) {
        const Texts texts = expanded(measure->arena, *probe);
        VEC_EACH(text, &texts) {
            if (add_module(measure, *text))
                continue;
            (void)fprintf(stderr, "%s: this probe is not a valid module:\n%s", file->path, *text);
            are_valid = false;
            break;
        }
    }
    measure->probe_count = measure->modules.count;
    return are_valid;
}
