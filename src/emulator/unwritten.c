// A load of unwritten memory is a fault only if its value matters: kernels often load first and
// select later. So each value that depends on a load carries a taint, which names the load, and the
// taint is reported where the value is stored, branched on or handed to another thread.
#include "emulator/lowerer.h"

typedef struct {
    const Rewriter *rewriter;
    Map tainted; // the values that may be
    Map taints;  // an i64 for each, once it is built
    Values phis;
} Tainter;

static bool only_computes(const Rewriter *rewriter, LLVMValueRef instruction) {
    if (LLVMIsACallInst(instruction))
        return LLVMTypeOf(instruction) != rewriter->none &&
               (LLVMIsAIntrinsicInst(instruction) || rewriter_owns(rewriter, instruction));
    return !LLVMIsATerminatorInst(instruction) && value_memory_use(instruction).deed == DEED_NONE;
}

static void spread(Tainter *tainter, const Values *loads) {
    Arena *arena = tainter->rewriter->arena;
    Values pending = {0};
    VEC_EACH(load, loads) {
        VEC_PUSH(arena, &pending, *load);
    }
    while (pending.count) {
        LLVMValueRef value = pending.items[--pending.count];
        if (map_get(&tainter->tainted, KEY_OF(value)))
            continue;
        map_put(&tainter->tainted, KEY_OF(value), value);
        for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
            if (only_computes(tainter->rewriter, LLVMGetUser(use)))
                VEC_PUSH(arena, &pending, LLVMGetUser(use));
        }
    }
}

static LLVMValueRef either(const Rewriter *rewriter, LLVMValueRef left, LLVMValueRef right) {
    if (LLVMIsAConstant(left) || left == right)
        return right;
    if (LLVMIsAConstant(right))
        return left;
    return LLVMBuildSelect(rewriter->builder, LLVMBuildIsNull(rewriter->builder, left, ""), right,
                           left, "");
}

static LLVMValueRef taint_of(Tainter *tainter, LLVMValueRef value);

static LLVMValueRef taint_of_operands(Tainter *tainter, LLVMValueRef instruction) {
    LLVMValueRef all = emit_i64(tainter->rewriter, 0);
    for (int index = 0; index < LLVMGetNumOperands(instruction); index++) {
        LLVMValueRef taint = taint_of(tainter, LLVMGetOperand(instruction, (unsigned)index));
        LLVMPositionBuilderBefore(tainter->rewriter->builder, instruction);
        all = either(tainter->rewriter, all, taint);
    }
    return all;
}

static LLVMValueRef taint_of_select(Tainter *tainter, LLVMValueRef select) {
    const Rewriter *rewriter = tainter->rewriter;
    LLVMValueRef taints[3];
    for (unsigned index = 0; index < COUNT_OF(taints); index++)
        taints[index] = taint_of(tainter, LLVMGetOperand(select, index));
    LLVMPositionBuilderBefore(rewriter->builder, select);
    // With a mask, which lanes were unwritten is not known, and they may be the ones left out.
    if (LLVMTypeOf(LLVMGetOperand(select, 0)) != rewriter->i1)
        return taints[0];
    return either(
        rewriter, taints[0],
        LLVMBuildSelect(rewriter->builder, LLVMGetOperand(select, 0), taints[1], taints[2], ""));
}

// `in_range && value > 0` does not depend on the value when it is out of range.
static LLVMValueRef taint_of_logic(Tainter *tainter, LLVMValueRef logic, bool deciding) {
    const Rewriter *rewriter = tainter->rewriter;
    LLVMBuilderRef builder = rewriter->builder;
    LLVMValueRef taint = taint_of_operands(tainter, logic);
    for (unsigned index = 0; index < 2; index++) {
        LLVMValueRef operand = LLVMGetOperand(logic, index);
        LLVMValueRef decides =
            LLVMBuildAnd(builder, deciding ? operand : LLVMBuildNot(builder, operand, ""),
                         LLVMBuildIsNull(builder, taint_of(tainter, operand), ""), "");
        taint = LLVMBuildSelect(builder, decides, emit_i64(rewriter, 0), taint, "");
    }
    return taint;
}

static LLVMValueRef build_taint(Tainter *tainter, LLVMValueRef value) {
    const Rewriter *rewriter = tainter->rewriter;
    const LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
    if (opcode == LLVMSelect)
        return taint_of_select(tainter, value);
    if ((opcode == LLVMAnd || opcode == LLVMOr) && LLVMTypeOf(value) == rewriter->i1)
        return taint_of_logic(tainter, value, opcode == LLVMOr);
    if (opcode != LLVMPHI)
        return taint_of_operands(tainter, value);
    VEC_PUSH(rewriter->arena, &tainter->phis, value);
    LLVMPositionBuilderBefore(rewriter->builder, value);
    return LLVMBuildPhi(rewriter->builder, rewriter->i64, "");
}

static LLVMValueRef taint_of(Tainter *tainter, LLVMValueRef value) {
    if (!map_get(&tainter->tainted, KEY_OF(value)))
        return emit_i64(tainter->rewriter, 0);
    LLVMValueRef taint = map_get(&tainter->taints, KEY_OF(value));
    if (!taint) {
        taint = build_taint(tainter, value);
        map_put(&tainter->taints, KEY_OF(value), taint);
    }
    return taint;
}

// Completing one may add more.
static void complete_phis(Tainter *tainter) {
    while (tainter->phis.count) {
        LLVMValueRef phi = tainter->phis.items[--tainter->phis.count];
        for (unsigned index = 0; index < LLVMCountIncoming(phi); index++) {
            LLVMValueRef incoming = taint_of(tainter, LLVMGetIncomingValue(phi, index));
            LLVMBasicBlockRef block = LLVMGetIncomingBlock(phi, index);
            LLVMAddIncoming(taint_of(tainter, phi), &incoming, &block, 1);
        }
    }
}

static void report_at(const Rewriter *rewriter, LLVMValueRef instruction, LLVMValueRef taint) {
    LLVMPositionBuilderBefore(rewriter->builder, instruction);
    emit_if(rewriter, LLVMBuildIsNotNull(rewriter->builder, taint, ""), instruction);
    EMIT_CALL(rewriter, rewriter->none, access_report_unwritten,
              emit_address(rewriter, rewriter->emulator), taint);
}

void instrument_unwritten(const Lowerer *lowerer, const Values *loads, const Values *unwritten) {
    const Rewriter *rewriter = lowerer->rewriter;
    Tainter tainter = {rewriter, {.arena = rewriter->arena}, {.arena = rewriter->arena}, {0}};
    for (size_t index = 0; index < loads->count; index++)
        map_put(&tainter.taints, KEY_OF(loads->items[index]), unwritten->items[index]);
    spread(&tainter, loads);
    const Values instructions = rewriter_instructions(rewriter, lowerer->function);
    VEC_EACH(each, &instructions) {
        // A checked store is preceded by a copy of its value, which stands for it.
        const bool is_staged = LLVMIsAStoreInst(*each) && !rewriter_owns(rewriter, *each) &&
                               !value_memory_use(*each).is_atomic;
        if (only_computes(rewriter, *each) || is_staged)
            continue;
        LLVMValueRef taint = taint_of_operands(&tainter, *each);
        if (!LLVMIsAConstant(taint))
            report_at(rewriter, *each, taint);
    }
    complete_phis(&tainter);
}
