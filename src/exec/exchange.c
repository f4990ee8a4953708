// Results are copied out at once, without their strides, since the next call may reuse their
// memory.
#include "exec/exchange.h"

#include <stdlib.h>
#include <string.h>

// What lies between the elements of a strided argument, and in an out parameter, is far from zero.
enum { ALIGNMENT = 256, GAP_FILL = 0x5A };

// From malloc, since the function may free it.
size_t held_make_room(HeldValue *held, const Array *array) {
    const size_t bytes = value_type_lay_out(&held->type, array, &held->view);
    const size_t whole = ((bytes / ALIGNMENT) + 1) * ALIGNMENT;
    held->view.allocated = held->view.data = aligned_alloc(ALIGNMENT, whole);
    memset(held->view.data, GAP_FILL, whole); // with none left, the crash says "out of memory"
    return bytes;
}

size_t held_take_argument(HeldValue *held, const CallArgument *argument) {
    const Array values = call_argument_values(arena_permanent(), argument);
    *held = (HeldValue){argument->type,
                        .before = arena_copy(arena_permanent(), &values, 1, sizeof values)};
    const size_t bytes = held_make_room(held, &values);
    int64_t strides[ARRAY_MOST_RANK];
    char *first = value_type_strides(&held->type, &held->view, strides);
    array_scatter(&values, first, strides);
    return bytes;
}

void exchanges_add(const Attempt *attempt, const char *(*add)(Exchange exchange, void *data),
                   void *data) {
    Verdict *verdict = attempt->verdict;
    const FunctionCalls *calls = verdict->calls = attempt->trial->calls;
    verdict->results = NEW_ARRAY(attempt->shared, CallResult, calls->count);
    bool has_any = false;
    for (size_t i = 0; i < calls->count; i++) {
        const Exchange exchange = {attempt, &calls->items[i], .result = &verdict->results[i]};
        exchange.result->problem =
            exchange.call->problem ? exchange.call->problem : add(exchange, data);
        has_any |= !exchange.result->problem;
    }
    if (!has_any)
        verdict->not_run = text_format(attempt->shared, "`%s` %s", calls->items[0].name,
                                       verdict->results[0].problem);
}

void exchange_begin(const Exchange *exchange) {
    Verdict *verdict = exchange->attempt->verdict;
    verdict->entry = exchange->call->name;
    verdict->last_call = exchange->call;
}

static bool read_descriptor(HeldValue *held) {
    if (held->rank < 0 || held->rank > ARRAY_MOST_RANK)
        return false;
    const size_t rank = held->type.rank = held->type.shape.rank = (size_t)held->rank;
    memcpy(&held->view, held->descriptor, 3 * sizeof(int64_t));
    memcpy(held->view.sizes, held->descriptor + 3, rank * sizeof(int64_t));
    memcpy(held->view.strides, held->descriptor + 3 + rank, rank * sizeof(int64_t));
    return true;
}

static void keep(const Exchange *exchange, HeldValue *held, CallOutput output) {
    const Attempt *attempt = exchange->attempt;
    Arena *arena = attempt->trial->results_arena ? attempt->trial->results_arena : attempt->shared;
    const bool has_rank = !held->descriptor || read_descriptor(held);
    output.start = held->view.allocated ? held->view.allocated : held->view.data;
    output.array = held->type.shape;
    memcpy(output.array.sizes, held->view.sizes, held->type.rank * sizeof(int64_t));
    if (!has_rank || !array_is_bounded(&output.array)) {
        exchange->result->problem = "gives an array that is too large to keep";
        return;
    }
    int64_t strides[ARRAY_MOST_RANK];
    const char *first = value_type_strides(&held->type, &held->view, strides);
    output.array.data = arena_alloc(arena, array_bytes(&output.array), 1);
    array_gather(&output.array, first, strides);
    output.is_unchanged = held->before && memcmp(held->before->data, output.array.data,
                                                 array_bytes(&output.array)) == 0;
    VEC_PUSH(arena, &exchange->result->outputs, output);
}

static bool has_changed(const HeldValue *held) {
    Array now = *held->before;
    int64_t strides[ARRAY_MOST_RANK];
    const char *first = value_type_strides(&held->type, &held->view, strides);
    now.data = arena_alloc(arena_permanent(), array_bytes(&now), 1);
    array_gather(&now, first, strides);
    return memcmp(held->before->data, now.data, array_bytes(&now)) != 0;
}

// Bufferization is free to overwrite a tensor argument, so that is no difference in the results.
// But a caller has to know.
static void note_overwritten(const Exchange *exchange) {
    const Attempt *attempt = exchange->attempt;
    const FunctionCall *call = exchange->call;
    for (size_t i = 0; i < call->arguments.count; i++)
        if (call->arguments.items[i].type.form == FORM_TENSOR &&
            has_changed(&exchange->arguments[i]))
            VEC_PUSH(attempt->shared, &attempt->verdict->notes,
                     text_format(attempt->shared,
                                 "`%s` overwrites the tensor that is its argument %zu; "
                                 "`{bufferization.writable = false}` on it would prevent that",
                                 call->name, i));
}

void exchange_end(const Exchange *exchange) {
    const FunctionCall *call = exchange->call;
    for (size_t i = 0; i < call->results.count; i++)
        keep(exchange, &exchange->results[i], (CallOutput){.position = i});
    for (size_t i = 0; i < call->arguments.count; i++)
        if (call->arguments.items[i].type.form == FORM_MEMREF && !call->arguments.items[i].is_freed)
            keep(exchange, &exchange->arguments[i],
                 (CallOutput){.position = i, .is_argument = true});
    note_overwritten(exchange);
    exchange->result->has_returned = true;
}
