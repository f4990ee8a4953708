// GPU work: launches, copies and waits, and what a thread can ask about itself.
#include "analysis/machine.h"
#include "analysis/outline.h"

#include <mlir-c/BuiltinAttributes.h>
#include <string.h>

enum { GRID_SEGMENT = 1, BLOCK_SEGMENT = 4, ARGUMENT_SEGMENT = 11, SUBGROUP_SIZE = 32 };

static Terms tokens_of(Machine *machine, MlirOperation op) {
    intptr_t count = 0;
    while (count < mlirOperationGetNumOperands(op) &&
           is_token(machine, mlirOperationGetOperand(op, count)))
        count++;
    return operands_of(machine, op, 0, count);
}

// Null for a synchronous op.
static MlirValue token_result(Machine *machine, MlirOperation op) {
    const intptr_t count = mlirOperationGetNumResults(op);
    const MlirValue last = count ? mlirOperationGetResult(op, count - 1) : (MlirValue){NULL};
    return count && is_token(machine, last) ? last : (MlirValue){NULL};
}

static void bind_token(Machine *machine, MlirValue name, TokenStream *stream) {
    Term *token = value_opaque(machine->arena, false, KNOWN_AT_RUN_TIME);
    token->stream = stream;
    if (name.ptr)
        bind_value(machine, name, token);
}

static void wait_for(Machine *machine, Terms tokens) {
    for (size_t i = 0; i < tokens.count; i++)
        if (tokens.items[i]->stream)
            stream_sync(machine, tokens.items[i]->stream);
}

void walk_wait(Machine *machine, MlirOperation op, const Behaviour *behaviour) {
    const MlirValue token = token_result(machine, op);
    if (behaviour->role == ROLE_WAIT_ALL) {
        streams_wait_all(machine);
        bind_results(machine, op, (Terms){0});
    } else if (token.ptr) {
        bind_token(machine, token, stream_begin(machine, tokens_of(machine, op), false));
    } else {
        wait_for(machine, tokens_of(machine, op));
    }
}

// Synchronous work has no stream: it is ordered after only what the host has waited for.
KernelRun *kernel_enter(Machine *machine, MlirOperation op) {
    KernelRun *kernel = machine->kernel = NEW(machine->arena, KernelRun);
    *kernel = (KernelRun){op, .started = ++machine->now, .base = machine->guard};
    const Terms tokens = role_is_loop(role_of(op)) ? (Terms){0} : tokens_of(machine, op);
    kernel->is_async = !role_is_loop(role_of(op)) && token_result(machine, op).ptr;
    if (!kernel->is_async)
        wait_for(machine, tokens);
    else if (tokens.count == 1 && tokens.items[0]->stream)
        kernel->stream = tokens.items[0]->stream;
    else
        kernel->stream = stream_begin(machine, tokens, false);
    for (size_t axis = 0; axis < AXES; axis++)
        kernel->grid[axis] = kernel->block[axis] =
            value_opaque(machine->arena, false, KNOWN_AT_RUN_TIME);
    machine->scope = machine->guard;
    return kernel;
}

static void note_copy(Machine *machine, MlirOperation op) {
    const intptr_t first = (intptr_t)tokens_of(machine, op).count;
    for (intptr_t host = 0; host < 2 && first + 2 == mlirOperationGetNumOperands(op); host++) {
        const Allocation *near = whole_buffer(machine, op, first + host);
        const Allocation *far = whole_buffer(machine, op, first + !host);
        if (!near || !far || near->residence != LIVES_HOST || far->residence != LIVES_DEVICE)
            continue;
        const void *key[] = {near->site, op.ptr};
        if (!map_get(&machine->walked, KEY_OF(key)))
            VEC_PUSH(machine->arena, &near->site->copies,
                     (DeviceCopy){op, mlirOperationGetOperand(op, first + host),
                                  mlirOperationGetOperand(op, first + !host), host == 0});
        map_put(&machine->walked, KEY_OF(key), op.ptr);
    }
}

void walk_transfer(Machine *machine, MlirOperation op, const Behaviour *behaviour) {
    KernelRun *outer = machine->kernel;
    const Guard *scope = machine->scope;
    const KernelRun *work = kernel_enter(machine, op);
    (behaviour->role == ROLE_TRANSFER ? walk_access : walk_allocate)(machine, op, behaviour);
    if (behaviour->role == ROLE_TRANSFER)
        note_copy(machine, op);
    bind_token(machine, token_result(machine, op), work->stream);
    machine->kernel = outer;
    machine->scope = scope;
}

static Term *index_on(Machine *machine, Operator operator, size_t axis) {
    const Term *size =
        (operator == OPERATOR_THREAD_ID ? machine->kernel->block : machine->kernel->grid)[axis];
    if (value_is_constant(size) && size->number == 1)
        return value_constant(machine->arena, 0, KNOWN_AT_RUN_TIME);
    return value_copy(machine->arena,
                      &(Term){operator, KNOWN_AT_RUN_TIME, .varies = operator == OPERATOR_THREAD_ID,
                              .number = (int64_t)axis});
}

// A launch size is known here, but the kernel reads it from a register.
static Term *size_in_kernel(Machine *machine, const Term *size) {
    Term *copy = value_copy(machine->arena, size);
    copy->known = KNOWN_AT_RUN_TIME;
    return copy;
}

// The body takes the block ids, the thread ids, the grid size and the block size.
static Terms launch_arguments(Machine *machine) {
    const Terms arguments = values_new(machine, (size_t)4 * AXES);
    for (size_t axis = 0; axis < AXES; axis++) {
        arguments.items[axis] = index_on(machine, OPERATOR_BLOCK_ID, axis);
        arguments.items[AXES + axis] = index_on(machine, OPERATOR_THREAD_ID, axis);
        arguments.items[2 * AXES + axis] = machine->kernel->grid[axis];
        arguments.items[3 * AXES + axis] = machine->kernel->block[axis];
    }
    return arguments;
}

static void check_effect(Machine *machine, const KernelRun *kernel) {
    Flaw *flaw = kernel->has_effect || machine->is_stopped
                     ? NULL
                     : flaw_add(machine, FLAW_NO_EFFECT, kernel->op.ptr, true);
    if (flaw)
        flaw->at = kernel->op;
}

// While only one side is lowered, the arguments of a launch are not those of its kernel.
static bool takes_last_operands(MlirOperation function, MlirOperation launch, size_t count) {
    const MlirBlock entry = mlirRegionGetFirstBlock(mlirOperationGetRegion(function, 0));
    const intptr_t first = mlirOperationGetNumOperands(launch) - (intptr_t)count;
    for (intptr_t i = 0; i < (intptr_t)count; i++)
        if (i >= mlirBlockGetNumArguments(entry) ||
            !mlirTypeEqual(mlirValueGetType(mlirBlockGetArgument(entry, i)),
                           mlirValueGetType(mlirOperationGetOperand(launch, first + i))))
            return false;
    return true;
}

// A kernel that is already a binary may do anything with what it is given.
static void walk_body(Machine *machine, MlirOperation op, Role role) {
    const MlirOperation function = outline_resolve(machine->outline, op, "kernel");
    const Terms arguments = segment_of(machine, op, ARGUMENT_SEGMENT);
    if (role == ROLE_LAUNCH) {
        walk_region(machine, mlirOperationGetRegion(op, 0), launch_arguments(machine));
    } else if (op_has_body(function) && machine->budget &&
               takes_last_operands(function, op, arguments.count)) {
        walk_function(machine, function, op, arguments);
    } else {
        if (!machine->budget)
            give_up(machine, op, (MlirOperation){NULL}, NULL);
        for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++)
            buffer_use(machine, op, i, USE_PASS);
    }
}

void walk_launch(Machine *machine, MlirOperation op, const Behaviour *behaviour) {
    KernelRun *outer = machine->kernel;
    const Guard *scope = machine->scope;
    KernelRun *kernel = kernel_enter(machine, op);
    for (intptr_t axis = 0; axis < AXES; axis++) {
        const Terms grid = segment_of(machine, op, GRID_SEGMENT + axis);
        const Terms block = segment_of(machine, op, BLOCK_SEGMENT + axis);
        if (grid.count && block.count) {
            kernel->grid[axis] = size_in_kernel(machine, grid.items[0]);
            kernel->block[axis] = size_in_kernel(machine, block.items[0]);
        }
    }
    const Assumption *path = machine->state.path;
    launch_sizes_check(machine);
    walk_body(machine, op, behaviour->role);
    machine->state.path = path;
    check_effect(machine, kernel);
    machine->is_stopped = false;
    bind_token(machine, token_result(machine, op), kernel->stream);
    machine->kernel = outer;
    machine->scope = scope;
}

// For device code that nothing here launches or calls.
void walk_device_function(Machine *machine, MlirOperation function) {
    KernelRun *kernel = kernel_enter(machine, function);
    const MlirAttribute sizes = op_attribute(function, "known_block_size");
    for (intptr_t axis = 0; sizes.ptr && mlirAttributeIsADenseI32Array(sizes) && axis < AXES &&
                            axis < mlirDenseArrayGetNumElements(sizes);
         axis++)
        kernel->block[axis] = value_constant(
            machine->arena, mlirDenseI32ArrayGetElement(sizes, axis), KNOWN_AT_RUN_TIME);
    walk_function(machine, function, (MlirOperation){NULL}, (Terms){0});
    if (op_attribute(function, "gpu.kernel").ptr &&
        !map_get(&machine->outline->referenced, KEY_OF(function)))
        check_effect(machine, kernel);
    machine->kernel = NULL;
}

// It ends the op's name, or its `dimension`.
static size_t axis_of(Machine *machine, MlirOperation op) {
    const MlirAttribute dimension = op_attribute(op, "dimension");
    const char *name = dimension.ptr ? attribute_print(machine->arena, dimension) : op_name(op);
    const char *letter = name + strlen(name) - (text_ends_with(name, ">") ? 2 : 1);
    return *letter == 'y' ? 1 : *letter == 'z' ? 2 : 0;
}

static Term *scaled_sum(Arena *arena, Term *high, Term *size, Term *low) {
    return value_binary(arena, OPERATOR_ADD, value_binary(arena, OPERATOR_MULTIPLY, high, size),
                        low);
}

static Term *thread_answer(Machine *machine, Role role, size_t axis) {
    Arena *arena = machine->arena;
    const KernelRun *kernel = machine->kernel;
    if (role == ROLE_THREAD_ID || role == ROLE_BLOCK_ID)
        return index_on(machine, role == ROLE_THREAD_ID ? OPERATOR_THREAD_ID : OPERATOR_BLOCK_ID,
                        axis);
    if (role == ROLE_BLOCK_SIZE || role == ROLE_GRID_SIZE)
        return (role == ROLE_BLOCK_SIZE ? kernel->block : kernel->grid)[axis];
    if (role == ROLE_GLOBAL_ID)
        return scaled_sum(arena, index_on(machine, OPERATOR_BLOCK_ID, axis), kernel->block[axis],
                          index_on(machine, OPERATOR_THREAD_ID, axis));
    Term *linear = index_on(machine, OPERATOR_THREAD_ID, AXES - 1);
    for (size_t inner = AXES - 1; inner-- > 0;)
        linear = scaled_sum(arena, linear, kernel->block[inner],
                            index_on(machine, OPERATOR_THREAD_ID, inner));
    return value_binary(arena, role == ROLE_LANE_ID ? OPERATOR_REMAINDER : OPERATOR_DIVIDE, linear,
                        value_constant(arena, SUBGROUP_SIZE, KNOWN_AT_RUN_TIME));
}

void walk_thread_query(Machine *machine, MlirOperation op, const Behaviour *behaviour) {
    if (machine->kernel)
        bind_result(machine, op, thread_answer(machine, behaviour->role, axis_of(machine, op)));
    else
        bind_results(machine, op, (Terms){0});
}

void walk_barrier(Machine *machine, MlirOperation op, const Behaviour *behaviour) {
    (void)behaviour;
    const KernelRun *kernel = machine->kernel;
    machine->context_uses++;
    if (kernel && machine->guard != kernel->base)
        VEC_PUSH(machine->arena, &machine->barriers,
                 (Occurrence){op, machine->guard, kernel->base, .kernel = kernel});
}
