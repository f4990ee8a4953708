// The state of the walk, shared by the files of this folder and by no other.
#pragma once

#include "analysis/analysis.h"
#include "analysis/store.h"
#include "ir/op.h"

typedef uint32_t Time; // counts events; 0 is before all

// Something that has happened to a buffer.
typedef struct {
    Certainty certainty;
    Time time;
    MlirOperation op;
    const Value *guard; // for MAYBE: it has happened exactly if this is `guard_truth`
    bool guard_truth;
    bool is_vague;                  // nothing tells on which paths
    const struct Pointees *through; // it happened to whichever of these the value was
} Event;

// GPU work that touches a buffer, and that the host may not have waited for.
typedef struct Work {
    MlirOperation op;
    struct Stream *stream;
    Time time;
    Use use;
    bool is_certain;
    const struct Pointees *through;
    const void *part;
    const struct Work *next;
} Work;

// One execution of an allocating op, or a buffer that came from elsewhere.
typedef struct {
    size_t cell;
    Residence residence;
    Site *site;
    MlirValue holder;
    bool is_timeless; // it also exists on paths that did not meet it
    bool is_stored;
    bool has_escaped;
} Allocation;

typedef struct {
    const Allocation *allocation;
    Event freed;
    Event registered;
    const Work *work;
    Value *contents; // of a one-element buffer that holds a buffer
} Status;

// Where paths join, a value remembers the status that its buffer had on the path that brought it.
typedef struct {
    Allocation *allocation;
    const Status *then;
    Time since;
} Pointee;

typedef struct Pointees {
    size_t count;
    Pointee items[];
} Pointees;

typedef struct Stream {
    size_t cell;
    Time created;
    bool is_alias; // it is one of `earlier`; otherwise it waits for what they held when it began
    VEC(struct Stream *) earlier;
} Stream;

typedef struct {
    const Store *buffers; // of Status
    const Store *streams;
} State;

// A branch or a loop that the walk is in.
typedef struct Guard {
    const struct Guard *outer;
    MlirOperation op;
    Value *condition; // of a loop, its trip count
    bool truth;
    bool is_loop;
    bool is_parallel;
    bool is_either; // the side of the branch is not known
    size_t until;   // in a flow graph, the index of the block where it ends
} Guard;

typedef struct {
    MlirOperation op;
    Stream *stream;
    Time started;
    bool is_async;
    bool is_predicted;
    bool has_effect;
    Value *grid[AXES];
    Value *block[AXES];
    const Guard *base; // those outside it
} Kernel;

typedef struct Frame {
    struct Frame *caller;
    MlirOperation function;
    MlirOperation call;
    Map values;
    VEC(Allocation *) owned; // the buffers that it has allocated or been returned
} Frame;

typedef struct {
    Value **items;
    size_t count;
} Values;

// How control leaves a region, or arrives at a block.
typedef struct {
    bool is_reached;
    State state;
    Values values;
    MlirOperation op; // a terminator that it came through
} Exit;

// An alloca or a barrier, to be judged when the trip counts of its loops are known.
typedef struct {
    MlirOperation op;
    const Guard *guard;
    const Guard *scope;
    const Kernel *kernel;
    int64_t bytes;
} Sighting;

typedef VEC(Sighting) Sightings;

typedef struct {
    Arena *arena;
    const AnalysisOptions *options;
    Analysis *result;
    const struct Outline *outline;
    Map flaws;
    Map globals;
    Map walked; // functions, and the ops that sites have listed
    Map graphs;
    Map types;
    Sightings allocas;
    Sightings barriers;
    Stream *foreign; // that of all tokens of unknown origin
    size_t budget;   // ops that may still be walked in callees
    size_t cells;
    size_t repeats; // how often the loops around here are walked
    size_t depth;
    Time now;

    bool is_stopped; // this path does not go on
    bool is_place_unsure;
    State state;
    Frame *frame;
    Kernel *kernel;
    const Guard *guard;
    const Guard *scope; // the guard in which the stack was last saved
} Machine;

// bindings.c
Value *operand_of(Machine *machine, MlirOperation op, intptr_t index);
Values operands_of(Machine *machine, MlirOperation op, intptr_t from, intptr_t to);
Values values_new(Machine *machine, size_t count);
Values values_from(Values values, size_t from);
void bind_value(Machine *machine, MlirValue name, Value *value);
// Results and arguments past the given values are unknown.
void bind_results(Machine *machine, MlirOperation op, Values values);
void bind_result(Machine *machine, MlirOperation op, Value *value);
Value *unknown_value(Machine *machine, MlirType type, bool varies, Known known);
bool is_token(Machine *machine, MlirValue name);
// The operands in the segment of this number, as `operandSegmentSizes` has them.
Values segment_of(Machine *machine, MlirOperation op, intptr_t segment);
// The fault with this kind and cause. NULL if there already is one that is as certain.
Flaw *flaw_add(Machine *machine, FlawKind kind, const void *cause, bool is_certain);

// joins.c
Exit exit_here(Machine *machine, Values values, MlirOperation op);
// `condition` holds on the path of `left` and not on that of `right`; it may be NULL.
Exit exits_join(Machine *machine, Exit left, Exit right, Value *condition);
Exit iterations_join(Machine *machine, Exit left, Exit right);
// Goes on after `op`, whose regions were left like this.
void resume(Machine *machine, MlirOperation op, Exit exit);

// buffers.c
Value *buffer_new(Machine *machine, Residence residence, MlirOperation op);
const Status *status_in(Machine *machine, State state, const Allocation *allocation);
Status status_of(State state, const Pointee *pointee);
void status_set(Machine *machine, const Status *status);
void buffer_use(Machine *machine, MlirOperation op, intptr_t operand, Use use);
void buffer_register(Machine *machine, MlirOperation op, bool is_registered);
void buffer_escape(const Value *value);
void buffer_describe(Machine *machine, const Value *value, ValueFacts *facts);
// Reports the frame's leaks, and hands the rest to the caller.
void buffers_leave(Machine *machine, Frame *frame, Exit exit);

// streams.c
Stream *stream_begin(Machine *machine, Values tokens, bool is_alias);
void stream_sync(Machine *machine, Stream *stream);
void streams_wait_all(Machine *machine);
Certainty work_is_done(State state, const Work *work);
const Store *streams_join(Machine *machine, const Store *left, const Store *right);
// Reports work that the use does not wait for, and gives the work that is running after it.
const Work *work_check(Machine *machine, const Work *running, const Value *buffer, Flaw use);

// The walks of ops, in walk.c, integers.c, memory.c, control.c, blocks.c, calls.c and kernels.c.
typedef void Walk(Machine *machine, MlirOperation op, const Behaviour *behaviour);
Walk walk_unknown, walk_constant, walk_arithmetic, walk_select, walk_affine, walk_shape;
Walk walk_allocate, walk_allocate_stack, walk_global, walk_view, walk_access, walk_structured;
Walk walk_for, walk_parallel, walk_while, walk_if, walk_switch, walk_scope;
Walk walk_call, walk_launch, walk_transfer, walk_wait, walk_thread_query, walk_barrier;
bool op_is_listed(const Texts *patterns, MlirOperation op);
void walk_op(Machine *machine, MlirOperation op, const Behaviour *behaviour);
// Binds the arguments, and walks all but a terminator, which it gives.
MlirOperation walk_block(Machine *machine, MlirBlock block, Values arguments);
Exit walk_region(Machine *machine, MlirRegion region, Values arguments);
Exit walk_function(Machine *machine, MlirOperation function, MlirOperation call, Values arguments);
void walk_device_function(Machine *machine, MlirOperation function);
Value *affine_extreme(Machine *machine, MlirAttribute map, Values inputs, Operator operator);
Value *affine_condition(Machine *machine, MlirAttribute attribute, Values inputs);
Guard *guard_push(Machine *machine, Guard guard);
// What a loop carries, with its integers made unknown. `later` may be empty.
Values values_widen(Machine *machine, Values first, Values later);
// Whether a second walk of a loop could show more.
bool loop_needs_rewalk(Machine *machine, bool is_stateful, Values first, Values later);
// The trip count of a loop that goes on while `condition` is `truth`.
Value *loop_trips(Machine *machine, const Value *condition, bool truth, Values counters,
                  Values initial, Values next);
Kernel *kernel_enter(Machine *machine, MlirOperation op);

// stack.c and barriers.c
void stack_judge(Machine *machine);
void barriers_judge(Machine *machine);
