// Decides which functions are called, and reads their types. generate.c chooses the values.
#include "values/calls.h"

#include "ir/op.h"
#include "values/given.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>

typedef VEC(MlirOperation) FunctionOps;

// Null for an `llvm.func`, whose type no longer says what its pointers point to.
static MlirType signature_of(MlirOperation function) {
    const MlirType type = op_function_type(function);
    return mlirTypeIsAFunction(type) ? type : (MlirType){NULL};
}

static bool is_callable(MlirOperation op) {
    return !mlirOperationIsNull(op) && op_is(op, "func.func") && !mlirBlockIsNull(op_body(op)) &&
           !mlirTypeIsNull(signature_of(op));
}

static bool is_for_runner(MlirOperation function) {
    if (!is_callable(function))
        return true;
    const MlirType type = signature_of(function);
    const intptr_t count = mlirFunctionTypeGetNumResults(type);
    if (mlirFunctionTypeGetNumInputs(type) || count != 1)
        return !mlirFunctionTypeGetNumInputs(type) && !count;
    const MlirType result = mlirFunctionTypeGetResult(type, 0);
    const unsigned width = mlirTypeIsAInteger(result) ? mlirIntegerTypeGetWidth(result) : 0;
    return mlirTypeIsAF32(result) || width == 32 || width == 64;
}

static void add_functions(Arena *arena, MlirOperation module, bool takes_private,
                          FunctionOps *functions) {
    if (mlirBlockIsNull(op_body(module)))
        return;
    EACH_OP(op, op_body(module)) {
        const char *visibility = op_string(op, "sym_visibility");
        if (op_is(op, "builtin.module"))
            add_functions(arena, op, takes_private, functions);
        else if (is_callable(op) &&
                 (takes_private || !visibility || text_equal(visibility, "public")))
            VEC_PUSH(arena, functions, op);
    }
}

// An unranked argument must have the rank that the function casts it to.
static void take_rank_from_cast(Arena *arena, MlirValue value, ValueType *type) {
    EACH_USER(user, value) {
        ValueType ranked;
        if (!text_ends_with(op_name(user), ".cast") ||
            !value_type_read(arena, mlirValueGetType(mlirOperationGetResult(user, 0)), &ranked))
            continue;
        ranked.text = type->text;
        ranked.is_unranked = true;
        *type = ranked;
    }
}

static bool is_freed(MlirValue value) {
    EACH_USER(user, value)
    if (op_is(user, "memref.dealloc"))
        return true;
    return false;
}

static FunctionCall call_of(Arena *arena, MlirOperation function) {
    FunctionCall call = {.name = text_copy(arena, op_string(function, "sym_name"))};
    const MlirType signature = signature_of(function);
    ValueType type;
    for (intptr_t i = 0; i < mlirFunctionTypeGetNumResults(signature); i++) {
        if (!value_type_read(arena, mlirFunctionTypeGetResult(signature, i), &type))
            call.problem = text_format(arena, "gives a `%s`, which cannot be read", type.text);
        VEC_PUSH(arena, &call.results, type);
    }
    for (intptr_t i = 0; i < mlirFunctionTypeGetNumInputs(signature); i++) {
        const MlirValue value = mlirBlockGetArgument(op_body(function), i);
        if (!value_type_read(arena, mlirFunctionTypeGetInput(signature, i), &type))
            call.problem = text_format(arena, "takes a `%s`, which cannot be made", type.text);
        else if (type.is_unranked)
            take_rank_from_cast(arena, value, &type);
        VEC_PUSH(arena, &call.arguments,
                 (CallArgument){type, .asked = type.shape, .is_freed = is_freed(value)});
    }
    return call;
}

static Span first_place(const GivenData *given) {
    return (given->arguments.count ? &given->arguments : &given->results)->items[0].span;
}

static void refuse_choice(Arena *arena, const FunctionOps *functions, const GivenData *given,
                          Diagnostics *errors) {
    Texts names = {0};
    VEC_EACH(function, functions)
        VEC_PUSH(arena, &names, op_string(*function, "sym_name"));
    if (!names.count)
        diagnostic_bad_input(errors, first_place(given),
                             "values are given, and there is no `func.func` to call with them");
    else
        diagnostic_bad_input(errors, first_place(given), "the values could be for %s",
                             texts_quoted(arena, &names, "or"))
            ->help = "name one with `--entry`, or with `entry` in the spec";
}

static bool take_given(Arena *arena, const GivenData *given, FunctionCall *call,
                       Diagnostics *errors) {
    if (call->problem) {
        diagnostic_bad_input(errors, first_place(given), "values are given, and `%s` %s",
                             call->name, call->problem);
        return false;
    }
    const bool has_arguments =
        !given->arguments.count || given_take_arguments(arena, &given->arguments, call, errors);
    return (!given->results.count || given_take_results(arena, &given->results, call, errors)) &&
           has_arguments;
}

const FunctionCalls *calls_plan(Arena *arena, const Module *module, const char *entry,
                                const GivenData *given, Diagnostics *errors) {
    FunctionCalls *calls = NEW(arena, FunctionCalls);
    const bool has_values = given->arguments.count || given->results.count;
    const MlirOperation named = function_named(module, entry ? entry : "main");
    const bool is_named = !mlirOperationIsNull(named) && !mlirBlockIsNull(op_body(named));
    if ((entry && !is_named) || (is_named && !has_values && is_for_runner(named)))
        return calls;
    FunctionOps functions = {0};
    if (is_callable(named) && (entry || has_values || !mlirBlockGetNumArguments(op_body(named))))
        VEC_PUSH(arena, &functions, named);
    else if (!entry)
        add_functions(arena, module->op, false, &functions);
    if (!entry && !functions.count)
        add_functions(arena, module->op, true, &functions);
    if (has_values && functions.count != 1) {
        refuse_choice(arena, &functions, given, errors);
        return NULL;
    }
    VEC_EACH(function, &functions) {
        FunctionCall call = call_of(arena, *function);
        if (has_values && !take_given(arena, given, &call, errors))
            return NULL;
        VEC_PUSH(arena, calls, call.problem ? call : call_with_variant(arena, module, &call, 0));
    }
    return calls;
}

bool call_generates(const FunctionCall *call) {
    VEC_EACH(argument, &call->arguments)
        if (!argument->given)
            return true;
    return false;
}

static const char *describe_range(Arena *arena, const CallArgument *argument) {
    const NumberRange range = argument->range;
    const bool is_integer = element_is_integer(argument->array.element);
    return text_format(arena, "%s from %.3g to %.3g", is_integer ? "integers" : "floats",
                       !is_integer && range.low == 0 ? range.step : range.low, range.high);
}

const char *call_describe(Arena *arena, const FunctionCall *call) {
    Buffer text = {.arena = arena};
    Texts ranges = {0};
    buffer_format(&text, "`--entry %s", call->name);
    VEC_EACH(argument, &call->arguments) {
        const char *value = argument->given;
        if (!value && !argument->array.rank && argument->array.element.kind != ELEMENT_COMPLEX) {
            const Array scalar = call_argument_values(arena, argument);
            value = array_number_text(arena, &scalar, 0);
        } else if (!value) {
            value = array_describe(arena, &argument->array);
            texts_add_once(arena, &ranges, describe_range(arena, argument));
        }
        buffer_format(&text, " --arg %s", value);
    }
    buffer_add_char(&text, '`');
    if (ranges.count)
        buffer_format(&text, ", with %s", texts_join(arena, &ranges, " and "));
    return buffer_text(&text);
}

const char *call_output_name(Arena *arena, const CallOutput *output) {
    return text_format(arena, "%s %zu", output->is_argument ? "argument" : "result",
                       output->position);
}
