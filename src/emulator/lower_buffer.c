// AMD's buffer instructions, whose bounds the hardware checks: past the end, a load gives 0 and a
// store is dropped, word by word. They become plain accesses, which the sanitizer then sees.
#include "emulator/lowerer.h"

#include <llvm-c/DebugInfo.h>

// On RDNA, these bits of a descriptor's flags can turn the check off.
enum { BOUNDS_MODE_SHIFT = 28, BOUNDS_MODE_NONE = 2 };

LLVMValueRef lower_buffer_descriptor(Lowerer *lowerer, const DeviceCall *call) {
    const Rewriter *rewriter = lowerer->rewriter;
    LLVMValueRef flags = call->arguments[3];
    if (!LLVMIsNull(call->arguments[1]) || !LLVMIsAConstantInt(flags))
        return NULL;
    // An instruction of its own, even when two descriptors share a base.
    LLVMValueRef descriptor = emit_pointer_cast(
        rewriter, LLVMBuildFreeze(rewriter->builder, call->arguments[0], ""), call->type);
    const bool is_checked =
        (LLVMConstIntGetZExtValue(flags) >> BOUNDS_MODE_SHIFT & 3) != BOUNDS_MODE_NONE;
    LLVMValueRef limit =
        LLVMBuildZExtOrBitCast(rewriter->builder, call->arguments[2], rewriter->i64, "");
    map_put(&lowerer->buffer_limits, KEY_OF(descriptor),
            is_checked ? limit : emit_i64(rewriter, INT64_MAX));
    return descriptor;
}

typedef struct {
    const DeviceCall *call;
    LLVMValueRef base, limit;
    LLVMValueRef offset, scalar_offset; // only the first is checked
} BufferAccess;

static LLVMValueRef emit_operation(const Rewriter *rewriter, const DeviceCall *call,
                                   LLVMTypeRef type, LLVMValueRef address, LLVMValueRef value) {
    LLVMBuilderRef builder = rewriter->builder;
    if (value && call->type != rewriter->none)
        return LLVMBuildAtomicRMW(builder, (LLVMAtomicRMWBinOp)call->variant, address, value,
                                  LLVMAtomicOrderingMonotonic, false);
    LLVMValueRef access = value ? LLVMBuildStore(builder, value, address)
                                : LLVMBuildLoad2(builder, type, address, "");
    LLVMSetAlignment(access, 1);
    return value ? LLVMConstNull(type) : access;
}

// `value` is NULL for a load.
static LLVMValueRef emit_piece(const Rewriter *rewriter, const BufferAccess *access,
                               LLVMTypeRef type, size_t skipped, LLVMValueRef value) {
    LLVMBuilderRef builder = rewriter->builder;
    LLVMValueRef instruction = access->call->instruction;
    LLVMValueRef offset = LLVMBuildAdd(builder, access->offset, emit_i64(rewriter, skipped), "");
    LLVMValueRef is_inside = LLVMBuildICmp(builder, LLVMIntULT, offset, access->limit, "");
    offset = LLVMBuildAdd(builder, offset, access->scalar_offset, "");
    LLVMValueRef address = LLVMBuildGEP2(builder, rewriter->i8, access->base, &offset, 1, "");
    emit_if(rewriter, is_inside, instruction);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(instruction));
    LLVMBasicBlockRef inside = LLVMGetInsertBlock(builder);
    LLVMValueRef results[] = {emit_operation(rewriter, access->call, type, address, value),
                              LLVMConstNull(type)};
    LLVMPositionBuilderBefore(builder, instruction);
    LLVMValueRef phi = LLVMBuildPhi(builder, type, "");
    LLVMAddIncoming(phi, results, (LLVMBasicBlockRef[]){inside, LLVMGetPreviousBasicBlock(inside)},
                    2);
    return phi;
}

static LLVMValueRef emit_words(const Rewriter *rewriter, const BufferAccess *access,
                               LLVMTypeRef type, LLVMValueRef value) {
    LLVMBuilderRef builder = rewriter->builder;
    const size_t count = rewriter_size_of(rewriter, type) / sizeof(uint32_t);
    LLVMTypeRef words = LLVMVectorType(rewriter->i32, (unsigned)count);
    LLVMValueRef stored = value ? LLVMBuildBitCast(builder, value, words, "") : NULL;
    LLVMValueRef loaded = LLVMConstNull(words);
    for (size_t word = 0; word < count; word++) {
        LLVMValueRef index = emit_i32(rewriter, word);
        LLVMValueRef piece =
            emit_piece(rewriter, access, rewriter->i32, word * sizeof(uint32_t),
                       stored ? LLVMBuildExtractElement(builder, stored, index, "") : NULL);
        loaded = LLVMBuildInsertElement(builder, loaded, piece, index, "");
    }
    return LLVMBuildBitCast(builder, loaded, type, "");
}

LLVMValueRef lower_buffer_access(Lowerer *lowerer, const DeviceCall *call) {
    const Rewriter *rewriter = lowerer->rewriter;
    const bool loads = text_matches("*.buffer.load.*", call->name);
    LLVMValueRef *arguments = call->arguments + !loads;
    LLVMValueRef limit = map_get(&lowerer->buffer_limits, KEY_OF(arguments[0]));
    if (!limit || strstr(call->name, ".format") || strstr(call->name, ".lds"))
        return NULL;
    const BufferAccess access = {call, LLVMGetOperand(arguments[0], 0), limit,
                                 LLVMBuildZExt(rewriter->builder, arguments[1], rewriter->i64, ""),
                                 LLVMBuildZExt(rewriter->builder, arguments[2], rewriter->i64, "")};
    LLVMValueRef value = loads ? NULL : call->arguments[0];
    LLVMTypeRef type = loads ? call->type : LLVMTypeOf(value);
    const size_t size = rewriter_size_of(rewriter, type);
    if (size % sizeof(uint32_t) || strstr(call->name, ".atomic."))
        return emit_piece(rewriter, &access, type, 0, value);
    return emit_words(rewriter, &access, type, value);
}
