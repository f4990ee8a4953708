// Makes a kernel a coroutine, if it has anything to wait for. Each place where it waits has a Wait
// of its own before the optimiser runs, so barriers that the optimiser merges are still told apart.
#include "emulator/lowerer.h"

LLVMValueRef emit_thread(const Lowerer *lowerer) {
    const Rewriter *rewriter = lowerer->rewriter;
    return emit_own_load(rewriter, rewriter->pointer,
                         emit_address(rewriter, (void *)&rewriter->emulator->thread), 0);
}

static LLVMValueRef emit_thread_field(const Lowerer *lowerer, LLVMTypeRef type, size_t offset) {
    return emit_own_load(lowerer->rewriter, type, emit_thread(lowerer), offset);
}

LLVMValueRef emit_thread_register(const Lowerer *lowerer, size_t offset) {
    return emit_thread_field(lowerer, lowerer->rewriter->i32, offset);
}

LLVMValueRef emit_block_register(const Lowerer *lowerer, LLVMValueRef offset) {
    const Rewriter *rewriter = lowerer->rewriter;
    LLVMValueRef block = emit_thread_field(lowerer, rewriter->pointer, offsetof(Thread, block));
    return emit_own_load(rewriter, rewriter->i32,
                         LLVMBuildGEP2(rewriter->builder, rewriter->i8, block, &offset, 1, ""),
                         offsetof(Block, registers));
}

static LLVMValueRef emit_exchange(const Lowerer *lowerer) {
    lowerer->kernel->exchanges = true;
    return emit_thread_field(lowerer, lowerer->rewriter->pointer, offsetof(Thread, exchange));
}

static size_t words_of(const Rewriter *rewriter, LLVMTypeRef type) {
    return (rewriter_size_of(rewriter, type) + sizeof(uint32_t) - 1) / sizeof(uint32_t);
}

// False when they do not fit.
static bool put_operands(const Lowerer *lowerer, LLVMValueRef *operands, size_t count) {
    const Rewriter *rewriter = lowerer->rewriter;
    LLVMValueRef exchange = count ? emit_exchange(lowerer) : NULL;
    size_t words = 0;
    for (size_t index = 0; index < count; index++) {
        LLVMValueRef value = operands[index];
        if (LLVMTypeOf(value) == rewriter->i1)
            value = LLVMBuildZExt(rewriter->builder, value, rewriter->i32, "");
        emit_own_store(rewriter, value, exchange, words * sizeof(uint32_t));
        words += words_of(rewriter, LLVMTypeOf(value));
        if (LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind) {
            emit_own_store(rewriter, value_base(value), exchange, words * sizeof(uint32_t));
            words += words_of(rewriter, rewriter->pointer);
        }
    }
    return words <= EXCHANGE_WORDS;
}

static LLVMValueRef no_token(const Rewriter *rewriter) {
    return LLVMConstNull(LLVMTokenTypeInContext(rewriter->context));
}

static void emit_suspend(Lowerer *lowerer, LLVMValueRef instruction, Wait wait) {
    const Rewriter *rewriter = lowerer->rewriter;
    wait.site = *rewriter_site(rewriter, instruction);
    wait.order = lowerer->order;
    wait.loop_end = lowerer->loop_end;
    const Wait *kept = arena_copy(rewriter->emulator->arena, &wait, 1, sizeof wait);
    emit_own_store(rewriter, emit_address(rewriter, kept), emit_thread(lowerer),
                   offsetof(Thread, wait));
    emit_split(rewriter, instruction);
    LLVMValueRef outcome = emit_intrinsic(rewriter, "llvm.coro.suspend", NULL,
                                          VALUES(no_token(rewriter), LLVMConstNull(rewriter->i1)));
    LLVMValueRef choice = LLVMBuildSwitch(rewriter->builder, outcome, lowerer->exit, 1);
    LLVMAddCase(choice, LLVMConstNull(rewriter->i8), LLVMGetInstructionParent(instruction));
    LLVMPositionBuilderBefore(rewriter->builder, instruction);
    lowerer->suspends = true;
}

LLVMValueRef emit_wait(Lowerer *lowerer, const DeviceCall *call, Wait wait, LLVMValueRef *operands,
                       size_t count) {
    const Rewriter *rewriter = lowerer->rewriter;
    const bool has_result = call->type != rewriter->none;
    wait.words = has_result ? (unsigned)words_of(rewriter, call->type) : 0;
    if (!lowerer->kernel || wait.words > EXCHANGE_WORDS || !put_operands(lowerer, operands, count))
        return NULL;
    emit_suspend(lowerer, call->instruction, wait);
    if (!has_result)
        return call->instruction;
    return emit_own_load(rewriter, call->type, emit_exchange(lowerer), offsetof(Exchange, out));
}

void emit_pause(Lowerer *lowerer, LLVMValueRef instruction, WaitKind kind) {
    if (lowerer->kernel)
        emit_suspend(lowerer, instruction, (Wait){.kind = kind});
}

void emit_exit(const Lowerer *lowerer, LLVMValueRef instruction) {
    emit_split(lowerer->rewriter, instruction);
    LLVMBuildBr(lowerer->rewriter->builder, lowerer->exit);
}

void suspension_begin(Lowerer *lowerer) {
    const Rewriter *rewriter = lowerer->rewriter;
    lowerer->exit = LLVMAppendBasicBlockInContext(rewriter->context, lowerer->function, "exit");
    LLVMPositionBuilderAtEnd(rewriter->builder, lowerer->exit);
    LLVMBuildRetVoid(rewriter->builder);
}

static void return_through_exit(const Lowerer *lowerer) {
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(lowerer->function); block;
         block = LLVMGetNextBasicBlock(block)) {
        LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
        if (block != lowerer->exit && LLVMIsAReturnInst(last)) {
            LLVMPositionBuilderBefore(lowerer->rewriter->builder, last);
            value_replace(last, LLVMBuildBr(lowerer->rewriter->builder, lowerer->exit));
        }
    }
}

// The frame belongs to the block, so there is nothing to destroy and no final suspension.
void suspension_finish(const Lowerer *lowerer) {
    static const char attribute[] = "presplitcoroutine";
    const Rewriter *rewriter = lowerer->rewriter;
    if (!lowerer->suspends)
        return;
    return_through_exit(lowerer);
    LLVMPositionBuilderBefore(rewriter->builder,
                              LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(lowerer->function)));
    LLVMValueRef null = LLVMConstNull(rewriter->pointer);
    LLVMValueRef id = emit_intrinsic(rewriter, "llvm.coro.id", NULL,
                                     VALUES(emit_i32(rewriter, 0), null, null, null));
    LLVMValueRef size = emit_intrinsic(rewriter, "llvm.coro.size", rewriter->i64, NULL, 0);
    LLVMValueRef frame =
        EMIT_CALL(rewriter, rewriter->pointer, thread_frame, emit_thread(lowerer), size);
    LLVMValueRef handle = emit_intrinsic(rewriter, "llvm.coro.begin", NULL, VALUES(id, frame));
    emit_own_store(rewriter, handle, emit_thread(lowerer), offsetof(Thread, frame));
    LLVMPositionBuilderBefore(rewriter->builder, LLVMGetFirstInstruction(lowerer->exit));
    emit_intrinsic(rewriter, "llvm.coro.end", NULL,
                   VALUES(handle, LLVMConstNull(rewriter->i1), no_token(rewriter)));
    const unsigned kind = LLVMGetEnumAttributeKindForName(attribute, sizeof attribute - 1);
    LLVMAddAttributeAtIndex(lowerer->function, LLVMAttributeFunctionIndex,
                            LLVMCreateEnumAttribute(rewriter->context, kind, 0));
}
