// It is written in LLVM IR after the lowering, because the user's pipeline need not be able to
// lower a caller written in MLIR. The module runs in this process, so the arguments are constants.
//
// The pipeline chooses the calling convention. The types before lowering say what a function takes,
// and the count of its parameters afterwards says how: as descriptors or as bare pointers, and with
// arrays returned or written through further parameters.
#include "exec/driver.h"

#include "exec/sample.h"

#include <mlir-c/BuiltinTypes.h>

static const char ENTRY[] = "passlint.inputs";

typedef VEC(Sample) Samples;

typedef struct {
    Samples inputs;
    Samples results;
    bool is_bare;
    bool has_out_parameters;
} Signature;

typedef struct {
    LLVMBuilderRef builder;
    LLVMTypeRef pointer, word;
    LLVMValueRef function;
    Signature signature;
    VEC(LLVMValueRef) arguments;
} Call;

static bool describe_all(const Symbol *symbol, bool are_inputs, Samples *samples) {
    const MlirType type = symbol->type;
    const intptr_t count =
        are_inputs ? mlirFunctionTypeGetNumInputs(type) : mlirFunctionTypeGetNumResults(type);
    for (intptr_t i = 0; i < count; i++) {
        Sample sample = {.label = text_format(arena_permanent(), "%s: %s %zd", symbol->name,
                                              are_inputs ? "argument" : "result", i)};
        if (!sample_describe(are_inputs ? mlirFunctionTypeGetInput(type, i)
                                        : mlirFunctionTypeGetResult(type, i),
                             &sample))
            return false;
        VEC_PUSH(arena_permanent(), samples, sample);
    }
    return true;
}

static size_t parameters_for(const Sample *sample, bool is_bare) {
    return sample->is_array && !is_bare ? 3 + (2 * sample->rank) : 1;
}

static bool is_returned(const Signature *signature, const Sample *result) {
    return !result->is_array || !signature->has_out_parameters;
}

static size_t returned_count(const Signature *signature) {
    size_t count = 0;
    VEC_EACH(result, &signature->results)
        count += is_returned(signature, result);
    return count;
}

static LLVMTypeRef returned_type(const Signature *signature, LLVMTypeRef all, unsigned index) {
    return returned_count(signature) == 1 ? all : LLVMStructGetTypeAtIndex(all, index);
}

static bool is_struct_of(LLVMTypeRef type, size_t count) {
    return LLVMGetTypeKind(type) == LLVMStructTypeKind &&
           LLVMCountStructElementTypes(type) == count;
}

static bool fits_results(const Signature *signature, LLVMTypeRef all) {
    const size_t count = returned_count(signature);
    if ((count == 0) != (LLVMGetTypeKind(all) == LLVMVoidTypeKind) ||
        (count > 1 && !is_struct_of(all, count)))
        return false;
    unsigned index = 0;
    VEC_EACH(result, &signature->results) {
        if (!is_returned(signature, result))
            continue;
        LLVMTypeRef type = returned_type(signature, all, index++);
        const bool is_array = signature->is_bare ? LLVMGetTypeKind(type) == LLVMPointerTypeKind
                                                 : is_struct_of(type, result->rank ? 5 : 3);
        if (is_array != result->is_array)
            return false;
    }
    return true;
}

static bool fits(const Signature *signature, LLVMValueRef function) {
    size_t count = 0;
    VEC_EACH(input, &signature->inputs)
        count += parameters_for(input, signature->is_bare);
    VEC_EACH(result, &signature->results)
        count += is_returned(signature, result) ? 0 : parameters_for(result, signature->is_bare);
    return count == LLVMCountParams(function) &&
           fits_results(signature, LLVMGetReturnType(LLVMGlobalGetValueType(function)));
}

static bool find_signature(const Symbol *symbol, LLVMValueRef function, Signature *signature) {
    if (!describe_all(symbol, true, &signature->inputs) ||
        !describe_all(symbol, false, &signature->results))
        return false;
    bool has_output = signature->results.count > 0;
    VEC_EACH(input, &signature->inputs)
        has_output |= input->is_array && !input->is_tensor;
    for (unsigned convention = 0; has_output && convention < 4; convention++) {
        signature->is_bare = convention & 1;
        signature->has_out_parameters = convention & 2;
        if (fits(signature, function))
            return true;
    }
    return false;
}

static LLVMValueRef address(const Call *call, const void *pointer) {
    return LLVMConstIntToPtr(LLVMConstInt(call->word, (uintptr_t)pointer, false), call->pointer);
}

static LLVMTypeRef next_type(const Call *call) {
    return LLVMTypeOf(LLVMGetParam(call->function, (unsigned)call->arguments.count));
}

static void pass(Call *call, LLVMValueRef value) {
    VEC_PUSH(arena_permanent(), &call->arguments, value);
}

static void pass_integers(Call *call, const int64_t *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        pass(call, LLVMConstInt(next_type(call), (unsigned long long)values[i], true));
}

static SampleView *view_new(const Sample *sample) {
    const SampleView view = sample_make(sample);
    return arena_copy(arena_permanent(), &view, 1, sizeof view);
}

static SampleView *pass_sample(Call *call, const Sample *sample) {
    SampleView *view = view_new(sample);
    LLVMValueRef data = address(call, view->data);
    pass(call, sample->is_array ? data : LLVMBuildLoad2(call->builder, next_type(call), data, ""));
    if (parameters_for(sample, call->signature.is_bare) > 1) {
        pass(call, data);
        pass_integers(call, &view->offset, 1);
        pass_integers(call, view->sizes, sample->rank);
        pass_integers(call, view->strides, sample->rank);
    }
    return view;
}

static void store_field(const Call *call, LLVMValueRef aggregate, unsigned index, void *to) {
    LLVMValueRef value = LLVMBuildExtractValue(call->builder, aggregate, index, "");
    if (LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMIntegerTypeKind)
        value = LLVMBuildSExtOrBitCast(call->builder, value, call->word, "");
    LLVMBuildStore(call->builder, value, address(call, to));
}

static SampleView *take_result(const Call *call, const Sample *sample, LLVMValueRef value) {
    SampleView *view = view_new(sample);
    if (!sample->is_array || call->signature.is_bare) {
        LLVMBuildStore(call->builder, value,
                       address(call, sample->is_array ? (void *)&view->data : view->data));
        return view;
    }
    store_field(call, value, 1, (void *)&view->data);
    store_field(call, value, 2, &view->offset);
    for (unsigned i = 0; i < sample->rank; i++) {
        store_field(call, LLVMBuildExtractValue(call->builder, value, 3, ""), i, &view->sizes[i]);
        store_field(call, LLVMBuildExtractValue(call->builder, value, 4, ""), i, &view->strides[i]);
    }
    return view;
}

static void print(const Call *call, const Sample *sample, const SampleView *view) {
    LLVMTypeRef parameters[] = {call->pointer, call->pointer};
    LLVMValueRef arguments[] = {address(call, sample), address(call, view)};
    LLVMTypeRef nothing = LLVMVoidTypeInContext(LLVMGetTypeContext(call->word));
    LLVMBuildCall2(call->builder, LLVMFunctionType(nothing, parameters, 2, false),
                   address(call, (void *)sample_print), arguments, 2, "");
}

static void build_call(Call *call) {
    const Signature *signature = &call->signature;
    const Samples *inputs = &signature->inputs, *results = &signature->results;
    SampleView **given = NEW_ARRAY(arena_permanent(), SampleView *, inputs->count);
    SampleView **taken = NEW_ARRAY(arena_permanent(), SampleView *, results->count);
    for (size_t i = 0; i < inputs->count; i++)
        given[i] = pass_sample(call, &inputs->items[i]);
    for (size_t i = 0; i < results->count; i++)
        if (!is_returned(signature, &results->items[i]))
            taken[i] = pass_sample(call, &results->items[i]);
    LLVMValueRef all =
        LLVMBuildCall2(call->builder, LLVMGlobalGetValueType(call->function), call->function,
                       call->arguments.items, (unsigned)call->arguments.count, "");
    for (unsigned i = 0, index = 0; i < results->count; i++) {
        if (!taken[i])
            taken[i] = take_result(call, &results->items[i],
                                   returned_count(signature) == 1
                                       ? all
                                       : LLVMBuildExtractValue(call->builder, all, index++, ""));
        print(call, &results->items[i], taken[i]);
    }
    // Bufferization is free to overwrite a tensor argument.
    for (size_t i = 0; i < inputs->count; i++)
        if (inputs->items[i].is_array && !inputs->items[i].is_tensor)
            print(call, &inputs->items[i], given[i]);
}

static LLVMValueRef callable(const Trial *trial, LLVMModuleRef module, const Symbol *symbol) {
    const bool is_wanted = trial->driven  ? texts_contain(trial->driven, symbol->name)
                           : trial->entry ? text_equal(trial->entry, symbol->name)
                                          : symbol->is_public_function;
    if (!is_wanted || mlirTypeIsNull(symbol->type) || !mlirTypeIsAFunction(symbol->type))
        return NULL;
    LLVMValueRef function = LLVMGetNamedFunction(module, symbol->name);
    return function && !LLVMIsDeclaration(function) ? function : NULL;
}

void driver_add(const Attempt *attempt, LLVMModuleRef module) {
    Verdict *verdict = attempt->verdict;
    LLVMContextRef context = LLVMGetModuleContext(module);
    const Call empty = {.builder = LLVMCreateBuilderInContext(context),
                        .pointer = LLVMPointerTypeInContext(context, 0),
                        .word = LLVMInt64TypeInContext(context)};
    LLVMValueRef entry = LLVMAddFunction(
        module, ENTRY, LLVMFunctionType(LLVMVoidTypeInContext(context), NULL, 0, false));
    LLVMPositionBuilderAtEnd(empty.builder, LLVMAppendBasicBlockInContext(context, entry, ""));
    VEC_EACH(symbol, &attempt->inventory.symbols) {
        Call call = empty;
        call.function = callable(attempt->trial, module, *symbol);
        if (!call.function || !find_signature(*symbol, call.function, &call.signature))
            continue;
        build_call(&call);
        VEC_PUSH(attempt->shared, &verdict->driven, text_copy(attempt->shared, (*symbol)->name));
    }
    LLVMBuildRetVoid(empty.builder);
    if (verdict->driven.count) {
        verdict->entry = ENTRY;
        verdict->not_run = NULL;
    }
}
