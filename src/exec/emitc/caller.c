// As in exec/driver.c, the arguments are made in this process, and their addresses are constants.
// The compiler then deals with the calling convention. A buffer that the function returned before
// the passes is now a last parameter, since C returns no array.
#include "exec/emitc/caller.h"

#include "base/regex.h"
#include "exec/emitc/printable.h"
#include "exec/exchange.h"
#include "exec/program.h"
#include "ir/op.h"

#include <inttypes.h>
#include <mlir-c/BuiltinTypes.h>

typedef struct {
    Arena *arena;
    MlirType signature; // after the passes
    Texts passed;
} CCall;

// The compiler's own names need no header. NULL where C has no such type.
static const char *c_type(Arena *arena, Element element) {
    static const char *const NAMES[][2] = {{"f16", "_Float16"}, {"bf16", "__bf16"},
                                           {"f32", "float"},    {"f64", "double"},
                                           {"i1", "bool"},      {"index", "__SIZE_TYPE__"}};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (text_equal(element.name, NAMES[i][0]))
            return NAMES[i][1];
    return regex_test("^[su]?i(8|16|32|64)$", element.name)
               ? text_format(arena, "__%sINT%u_TYPE__", *element.name == 'u' ? "U" : "",
                             element.bits)
               : NULL;
}

static const char *at(Arena *arena, const char *pointer_type, const void *address) {
    return text_format(arena, "(%s)%#" PRIxPTR, pointer_type, (uintptr_t)address);
}

static const char *scalar_at(Arena *arena, const HeldValue *held) {
    const char *type = c_type(arena, held->type.shape.element);
    return type && held->type.form == FORM_SCALAR
               ? text_format(arena, "*%s",
                             at(arena, text_format(arena, "%s *", type), held->view.data))
               : NULL;
}

// An array parameter is a pointer to its rows. NULL unless `lowered` is the buffer's own array.
static const char *array_at(Arena *arena, const HeldValue *held, const char *lowered) {
    const ValueType *type = &held->type;
    const char *element = c_type(arena, type->shape.element);
    Array shape = type->shape;
    shape.element.name =
        text_equal(shape.element.name, "index") ? "!emitc.size_t" : shape.element.name;
    const char *own = text_format(arena, "!emitc.array<%s>", array_describe(arena, &shape));
    if (!element || type->has_layout || !text_equal(own, lowered))
        return NULL;
    Buffer pointer = {.arena = arena};
    buffer_format(&pointer, "%s (*)", element);
    for (size_t i = 1; i < type->shape.rank; i++)
        buffer_format(&pointer, "[%" PRId64 "]", type->shape.sizes[i]);
    return at(arena, buffer_text(&pointer), held->view.data);
}

static bool pass_held(CCall *call, const HeldValue *held) {
    const intptr_t index = (intptr_t)call->passed.count;
    if (index >= mlirFunctionTypeGetNumInputs(call->signature))
        return false;
    const char *lowered = type_print(call->arena, mlirFunctionTypeGetInput(call->signature, index));
    const char *text = value_type_is_in_memory(&held->type) ? array_at(call->arena, held, lowered)
                                                            : scalar_at(call->arena, held);
    VEC_PUSH(call->arena, &call->passed, text);
    return text != NULL;
}

// Gives where each returned value goes, and false if one has no place.
static bool take_results(CCall *call, const Exchange *exchange, Texts *places) {
    for (size_t i = 0; i < exchange->call->results.count; i++) {
        HeldValue *held = &exchange->results[i];
        held->type = exchange->call->results.items[i];
        if (!array_is_bounded(&held->type.shape))
            return false;
        held_make_room(held, &held->type.shape);
        if (!value_type_is_in_memory(&held->type))
            VEC_PUSH(call->arena, places, scalar_at(call->arena, held));
        if (value_type_is_in_memory(&held->type) ? !pass_held(call, held) : !VEC_LAST(places))
            return false;
    }
    return (intptr_t)call->passed.count == mlirFunctionTypeGetNumInputs(call->signature) &&
           (intptr_t)places->count == mlirFunctionTypeGetNumResults(call->signature);
}

static void call_back(Buffer *text, void (*function)(const Exchange *), const Exchange *exchange) {
    buffer_format(text, "  (%s)(%s);\n", at(text->arena, "void (*)(void *)", (void *)function),
                  at(text->arena, "void *", exchange));
}

// Null unless the module defines it.
static MlirType signature_of(const Module *module, const char *name) {
    EACH_OP(op, op_body(module->op))
        if (text_equal(op_string(op, "sym_name"), name) && emitc_signature(op).ptr &&
            op_body(op).ptr)
            return emitc_signature(op);
    return (MlirType){NULL};
}

// Gives why it cannot be, or NULL.
static const char *add_call(Buffer *text, Exchange *exchange) {
    Arena *arena = text->arena;
    const FunctionCall *wanted = exchange->call;
    CCall call = {arena, signature_of(exchange->attempt->trial->module, wanted->name), {0}};
    if (!call.signature.ptr)
        return "is gone after the passes";
    exchange->arguments = NEW_ARRAY(arena, HeldValue, wanted->arguments.count);
    exchange->results = NEW_ARRAY(arena, HeldValue, wanted->results.count);
    bool fits = true;
    for (size_t i = 0; fits && i < wanted->arguments.count; i++) {
        held_take_argument(&exchange->arguments[i], &wanted->arguments.items[i]);
        fits = pass_held(&call, &exchange->arguments[i]);
    }
    Texts places = {0};
    if (!fits || !take_results(&call, exchange, &places))
        return "takes or gives other types after the passes";
    call_back(text, exchange_begin, exchange);
    if (places.count)
        buffer_format(text, places.count > 1 ? "  std::tie(%s) =" : "  %s =",
                      texts_join(arena, &places, ", "));
    buffer_format(text, "  %s(%s);\n", wanted->name, texts_join(arena, &call.passed, ", "));
    call_back(text, exchange_end, exchange);
    return NULL;
}

static const char *add_planned(Exchange exchange, void *text) {
    return add_call(text, arena_copy(arena_permanent(), &exchange, 1, sizeof exchange));
}

// Its result is printed as `mlir-runner` would print it, so that it compares with the reference's.
static void add_entry(Buffer *text, const Attempt *attempt) {
    Verdict *verdict = attempt->verdict;
    const MlirType signature = signature_of(attempt->trial->module, verdict->entry);
    if (!signature.ptr || mlirFunctionTypeGetNumInputs(signature)) {
        verdict->not_run = text_format(attempt->shared,
                                       "after the passes, `%s` is not a function without arguments",
                                       verdict->entry);
        return;
    }
    Element result = {0};
    const bool is_printed =
        mlirFunctionTypeGetNumResults(signature) == 1 &&
        element_read(attempt->shared, mlirFunctionTypeGetResult(signature, 0), &result) &&
        regex_test("^(i32|i64|f32)$", result.name);
    verdict->result = is_printed ? result.name : "void";
    if (is_printed)
        buffer_format(text, "  *(%s *)passlint_result =", c_type(text->arena, result));
    buffer_format(text, "  %s();\n", verdict->entry);
}

const char *emitc_caller(const Attempt *attempt) {
    Buffer text = {.arena = arena_permanent()};
    if (attempt->verdict->not_run)
        return "";
    buffer_add(&text, "void passlint_start(void *) __asm__(\"" PROGRAM_START "\");\n"
                      "void passlint_start(void *passlint_result) {\n");
    if (attempt->trial->calls)
        exchanges_add(attempt, add_planned, &text);
    else
        add_entry(&text, attempt);
    buffer_add(&text, "}\n");
    return attempt->verdict->not_run ? "" : buffer_text(&text);
}
