// Threads run in the order that rounds would give them, so the checks find the same faults. Only
// those of a plain kernel, which has no checks, may run at once.
#include "emulator/lockstep.h"

#include "emulator/phases.h"
#include "emulator/release.h"
#include "emulator/suspension.h"

#include <llvm-c/DebugInfo.h>

typedef struct {
    const Rewriter *rewriter;
    LLVMValueRef entry;
    Phases phases;
    LLVMValueRef block, threads, width, count;
    LLVMValueRef *arguments; // of the step
    LLVMValueRef *kept;      // for each carried value, one copy or an array by thread
    LLVMBasicBlockRef *starts, exit;
} Lockstep;

static LLVMBasicBlockRef new_block(const Lockstep *lockstep) {
    return LLVMAppendBasicBlockInContext(lockstep->rewriter->context, lockstep->entry, "");
}

// Returns the counter, from 0. The body runs at least once.
static LLVMValueRef begin_loop(const Lockstep *lockstep) {
    const Rewriter *rewriter = lockstep->rewriter;
    LLVMBasicBlockRef before = LLVMGetInsertBlock(rewriter->builder);
    LLVMBasicBlockRef body = new_block(lockstep);
    LLVMBuildBr(rewriter->builder, body);
    LLVMPositionBuilderAtEnd(rewriter->builder, body);
    LLVMValueRef counter = LLVMBuildPhi(rewriter->builder, rewriter->i64, "");
    LLVMValueRef zero = emit_i64(rewriter, 0);
    LLVMAddIncoming(counter, &zero, &before, 1);
    return counter;
}

// Returns the branch back.
static LLVMValueRef end_loop(const Lockstep *lockstep, LLVMValueRef counter, LLVMValueRef stride,
                             LLVMValueRef end) {
    LLVMBuilderRef builder = lockstep->rewriter->builder;
    LLVMBasicBlockRef last = LLVMGetInsertBlock(builder);
    LLVMBasicBlockRef after = new_block(lockstep);
    LLVMValueRef next = LLVMBuildNUWAdd(builder, counter, stride, "");
    LLVMAddIncoming(counter, &next, &last, 1);
    LLVMValueRef branch =
        LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntULT, next, end, ""),
                        LLVMGetInstructionParent(counter), after);
    LLVMPositionBuilderAtEnd(builder, after);
    return branch;
}

// Tells LLVM that no iteration depends on another, and that rows are too short to unroll.
static void mark_parallel(const Rewriter *rewriter, LLVMValueRef branch) {
    static const char hint[] = "llvm.loop.unroll.disable";
    LLVMContextRef context = rewriter->context;
    LLVMMetadataRef name = LLVMMDStringInContext2(context, hint, sizeof hint - 1);
    LLVMMetadataRef parts[] = {LLVMTemporaryMDNode(context, NULL, 0),
                               LLVMMDNodeInContext2(context, &name, 1)};
    LLVMMetadataRef loop = LLVMMDNodeInContext2(context, parts, COUNT_OF(parts));
    LLVMMetadataReplaceAllUsesWith(parts[0], loop);
    rewriter_mark(rewriter, branch, "llvm.loop", loop);
    for (LLVMValueRef each = branch; each; each = LLVMGetPreviousInstruction(each)) {
        if (LLVMIsACallInst(each) || value_memory_use(each).deed != DEED_NONE)
            rewriter_mark(rewriter, each, "llvm.mem.parallel_loop_access", loop);
    }
}

static void emit_move(const Rewriter *rewriter, LLVMTypeRef type, LLVMValueRef to,
                      LLVMValueRef from) {
    LLVMBuildStore(rewriter->builder, LLVMBuildLoad2(rewriter->builder, type, from, ""), to);
}

typedef enum { LOAD_ALL, KEEP_VARYING, KEEP_UNIFORM } Carrying;

// The optimiser drops the moves of what a phase leaves alone.
static void carry(const Lockstep *lockstep, Carrying carrying, LLVMValueRef thread) {
    const Rewriter *rewriter = lockstep->rewriter;
    for (size_t index = 0; index < lockstep->phases.carried.count; index++) {
        const Carried carried = lockstep->phases.carried.items[index];
        if (carrying != LOAD_ALL && carried.is_uniform != (carrying == KEEP_UNIFORM))
            continue;
        LLVMValueRef variable = lockstep->arguments[STEP_VARIABLES + index];
        LLVMValueRef kept = lockstep->kept[index];
        if (!carried.is_uniform)
            kept = LLVMBuildInBoundsGEP2(rewriter->builder, carried.type, kept, &thread, 1, "");
        if (carrying == LOAD_ALL)
            emit_move(rewriter, carried.type, variable, kept);
        else
            emit_move(rewriter, carried.type, kept, variable);
    }
}

static LLVMValueRef emit_thread_at(const Lockstep *lockstep, LLVMValueRef index) {
    const Rewriter *rewriter = lockstep->rewriter;
    return LLVMBuildGEP2(rewriter->builder, LLVMArrayType2(rewriter->i8, sizeof(Thread)),
                         lockstep->threads, &index, 1, "");
}

// For the report of a crash or a timeout.
static void note_running(const Rewriter *rewriter, LLVMValueRef coordinate, const uint32_t *place) {
    emit_own_store(rewriter, coordinate, emit_address(rewriter, place), 0);
}

// Runs the threads that differ in x only. Returns the next phase.
static LLVMValueRef emit_row(const Lockstep *lockstep, LLVMValueRef first) {
    const Rewriter *rewriter = lockstep->rewriter;
    const Dim3 *running = &rewriter->emulator->report->running.thread;
    LLVMValueRef *arguments = lockstep->arguments;
    LLVMValueRef leader = emit_thread_at(lockstep, first);
    arguments[STEP_Y] = emit_own_load(rewriter, rewriter->i32, leader, offsetof(Thread, id.y));
    arguments[STEP_Z] = emit_own_load(rewriter, rewriter->i32, leader, offsetof(Thread, id.z));
    note_running(rewriter, arguments[STEP_Y], &running->y);
    note_running(rewriter, arguments[STEP_Z], &running->z);
    LLVMValueRef x = begin_loop(lockstep);
    LLVMValueRef index = LLVMBuildNUWAdd(rewriter->builder, first, x, "");
    arguments[STEP_X] = LLVMBuildTrunc(rewriter->builder, x, rewriter->i32, "");
    arguments[STEP_THREAD] = emit_thread_at(lockstep, index);
    note_running(rewriter, arguments[STEP_X], &running->x);
    if (!lockstep->phases.is_plain)
        emit_own_store(rewriter, arguments[STEP_THREAD],
                       emit_address(rewriter, (void *)&rewriter->emulator->thread), 0);
    LLVMBuildStore(rewriter->builder, LLVMConstNull(rewriter->i1), arguments[STEP_IDLE]);
    carry(lockstep, LOAD_ALL, index);
    LLVMValueRef step = lockstep->phases.step;
    LLVMValueRef next = LLVMBuildCall2(rewriter->builder, LLVMGlobalGetValueType(step), step,
                                       arguments, LLVMCountParams(step), "");
    carry(lockstep, KEEP_VARYING, index);
    LLVMValueRef is_idle =
        LLVMBuildLoad2(rewriter->builder, rewriter->i1, arguments[STEP_IDLE], "");
    LLVMValueRef end =
        LLVMBuildSelect(rewriter->builder, is_idle, emit_i64(rewriter, 0), lockstep->width, "");
    LLVMValueRef branch = end_loop(lockstep, x, emit_i64(rewriter, 1), end);
    if (lockstep->phases.is_plain)
        mark_parallel(rewriter, branch);
    return next;
}

static void emit_phase(const Lockstep *lockstep, unsigned phase) {
    const Rewriter *rewriter = lockstep->rewriter;
    LLVMPositionBuilderAtEnd(rewriter->builder, lockstep->starts[phase]);
    if (phase && !lockstep->phases.is_plain)
        EMIT_CALL(rewriter, rewriter->none, release_memory_order, lockstep->block);
    lockstep->arguments[STEP_PHASE] = emit_i32(rewriter, phase);
    LLVMValueRef first = begin_loop(lockstep);
    LLVMValueRef next = emit_row(lockstep, first);
    end_loop(lockstep, first, lockstep->width, lockstep->count);
    carry(lockstep, KEEP_UNIFORM, NULL);
    LLVMValueRef choice = LLVMBuildSwitch(rewriter->builder, next, lockstep->exit, 0);
    for (unsigned other = 1; other < lockstep->phases.count; other++)
        LLVMAddCase(choice, emit_i32(rewriter, other), lockstep->starts[other]);
}

// The mask changes nothing, and shows LLVM that a count of threads is small.
static LLVMValueRef emit_count(const Lockstep *lockstep, LLVMTypeRef type, size_t offset) {
    const Rewriter *rewriter = lockstep->rewriter;
    LLVMValueRef count = emit_own_load(rewriter, type, lockstep->block, offset);
    return LLVMBuildAnd(rewriter->builder,
                        LLVMBuildZExtOrBitCast(rewriter->builder, count, rewriter->i64, ""),
                        emit_i64(rewriter, (2 * MOST_THREADS) - 1), "");
}

static void emit_prologue(Lockstep *lockstep) {
    const Rewriter *rewriter = lockstep->rewriter;
    const size_t count = lockstep->phases.carried.count;
    lockstep->arguments = NEW_ARRAY(rewriter->arena, LLVMValueRef, STEP_VARIABLES + count);
    lockstep->kept = NEW_ARRAY(rewriter->arena, LLVMValueRef, count);
    lockstep->arguments[STEP_ARGUMENTS] = LLVMGetParam(lockstep->entry, 0);
    lockstep->arguments[STEP_IDLE] = LLVMBuildAlloca(rewriter->builder, rewriter->i1, "");
    for (size_t index = 0; index < count; index++) {
        const Carried carried = lockstep->phases.carried.items[index];
        lockstep->arguments[STEP_VARIABLES + index] =
            LLVMBuildAlloca(rewriter->builder, carried.type, "");
        lockstep->kept[index] =
            LLVMBuildArrayAlloca(rewriter->builder, carried.type,
                                 emit_i32(rewriter, carried.is_uniform ? 1 : MOST_THREADS), "");
    }
    lockstep->block = emit_block(rewriter);
    lockstep->threads =
        emit_own_load(rewriter, rewriter->pointer, lockstep->block, offsetof(Block, threads));
    lockstep->width = emit_count(lockstep, rewriter->i32, offsetof(Block, registers.size.x));
    lockstep->count = emit_count(lockstep, rewriter->i64, offsetof(Block, count));
}

bool lockstep_rewrite(const Rewriter *rewriter, LLVMValueRef entry) {
    Lockstep lockstep = {
        .rewriter = rewriter, .entry = entry, .phases = phases_cut(rewriter, entry)};
    if (!lockstep.phases.step)
        return false;
    LLVMPositionBuilderAtEnd(rewriter->builder, new_block(&lockstep));
    emit_prologue(&lockstep);
    lockstep.starts = NEW_ARRAY(rewriter->arena, LLVMBasicBlockRef, lockstep.phases.count);
    for (unsigned phase = 0; phase < lockstep.phases.count; phase++)
        lockstep.starts[phase] = new_block(&lockstep);
    LLVMBuildBr(rewriter->builder, lockstep.starts[0]);
    lockstep.exit = new_block(&lockstep);
    LLVMPositionBuilderAtEnd(rewriter->builder, lockstep.exit);
    LLVMBuildRetVoid(rewriter->builder);
    for (unsigned phase = 0; phase < lockstep.phases.count; phase++)
        emit_phase(&lockstep, phase);
    return true;
}
