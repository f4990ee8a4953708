// Printing and assertions. A thread pauses before it prints, so that the lines of one `gpu.printf`
// come out together, as they do from a warp.
#include "emulator/lowerer.h"
#include "emulator/print.h"

#include <stdio.h>

static void print_formatted(Emulator *emulator, const char *format, Str arguments,
                            bool has_wide_slots) {
    Buffer *line = &emulator->line;
    line->length = 0;
    device_format(line, format, arguments, has_wide_slots);
    fwrite(buffer_text(line), 1, line->length, stdout);
}

static uint32_t print_packed(Emulator *emulator, const char *format, const char *arguments) {
    // Like a device, it cannot tell where they end.
    print_formatted(emulator, format, (Str){arguments, arguments ? SIZE_MAX : 0}, false);
    return 0;
}

LLVMValueRef lower_vprintf(Lowerer *lowerer, const DeviceCall *call) {
    const Rewriter *rewriter = lowerer->rewriter;
    emit_pause(lowerer, call->instruction, WAIT_NOTHING);
    return EMIT_CALL(rewriter, call->type, print_packed, emit_address(rewriter, rewriter->emulator),
                     call->arguments[0], call->arguments[1]);
}

// The other forms hand over one piece at a time.

static void print_begin(Emulator *emulator, const char *format) {
    emulator->format = format;
    emulator->printed.length = 0;
}

static void print_argument(Emulator *emulator, uint64_t bits) {
    buffer_add_str(&emulator->printed, KEY_OF(bits));
}

static void print_end(Emulator *emulator) {
    print_formatted(emulator, emulator->format,
                    (Str){emulator->printed.data, emulator->printed.length}, true);
}

static LLVMValueRef as_slot(const Rewriter *rewriter, LLVMValueRef value) {
    LLVMBuilderRef builder = rewriter->builder;
    const ParameterKind kind = rewriter_parameter(rewriter, LLVMTypeOf(value)).kind;
    if (kind == PARAMETER_POINTER)
        return LLVMBuildPtrToInt(builder, value, rewriter->i64, "");
    if (kind == PARAMETER_FLOAT)
        return LLVMBuildBitCast(builder, LLVMBuildFPCast(builder, value, rewriter->f64, ""),
                                rewriter->i64, "");
    return kind == PARAMETER_INTEGER ? LLVMBuildIntCast2(builder, value, rewriter->i64, false, "")
                                     : emit_i64(rewriter, 0);
}

static void emit_pieces(const Rewriter *rewriter, LLVMValueRef format, const LLVMValueRef *values,
                        size_t count, bool is_last) {
    LLVMValueRef emulator = emit_address(rewriter, rewriter->emulator);
    if (format)
        EMIT_CALL(rewriter, rewriter->none, print_begin, emulator, format);
    for (size_t index = 0; index < count; index++)
        EMIT_CALL(rewriter, rewriter->none, print_argument, emulator,
                  as_slot(rewriter, values[index]));
    if (is_last)
        EMIT_CALL(rewriter, rewriter->none, print_end, emulator);
}

LLVMValueRef lower_printf(Lowerer *lowerer, const DeviceCall *call) {
    const Rewriter *rewriter = lowerer->rewriter;
    emit_pause(lowerer, call->instruction, WAIT_NOTHING);
    if (text_equal(call->name, "puts"))
        emit_pieces(rewriter, emit_address(rewriter, "%s\n"), call->arguments, 1, true);
    else
        emit_pieces(rewriter, call->arguments[0], call->arguments + 1, call->count - 1, true);
    return lower_nothing(lowerer, call);
}

LLVMValueRef lower_ockl_printf(Lowerer *lowerer, const DeviceCall *call) {
    LLVMValueRef *arguments = call->arguments;
    LLVMValueRef last = arguments[call->count - 1];
    if (text_ends_with(call->name, "_begin"))
        emit_pause(lowerer, call->instruction, WAIT_NOTHING);
    else if (text_ends_with(call->name, "_append_string_n") && LLVMIsAConstantInt(last))
        emit_pieces(lowerer->rewriter, arguments[1], NULL, 0, !LLVMIsNull(last));
    else if (LLVMIsAConstantInt(last) && LLVMIsAConstantInt(arguments[1]) &&
             LLVMConstIntGetZExtValue(arguments[1]) + 3 <= call->count)
        emit_pieces(lowerer->rewriter, NULL, arguments + 2, LLVMConstIntGetZExtValue(arguments[1]),
                    !LLVMIsNull(last));
    else
        return NULL;
    return lower_nothing(lowerer, call);
}

static void fail(const Site *site, const char *message) {
    Emulator *emulator = site->emulator;
    emulator->thread->block->launch->is_aborted = true;
    emulator->lost_writes = true;
    fault_record(emulator, (Fault){.kind = FAULT_ASSERTION,
                                   .agent = thread_agent(emulator->thread, site->point, DEED_NONE),
                                   .detail = message});
}

// In the words of CUDA's driver.
static void fail_assertion(const Site *site, const char *message, const char *file, uint32_t line,
                           const char *function) {
    const Dim3 thread = site->emulator->thread->id;
    const Dim3 block = site->emulator->thread->block->registers.id;
    printf("%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", file, line,
           function, block.x, block.y, block.z, thread.x, thread.y, thread.z, message);
    fail(site, message);
}

LLVMValueRef lower_failure(Lowerer *lowerer, const DeviceCall *call) {
    const Rewriter *rewriter = lowerer->rewriter;
    LLVMValueRef site = emit_address(rewriter, rewriter_site(rewriter, call->instruction));
    LLVMValueRef *arguments = call->arguments;
    emit_pause(lowerer, call->instruction, WAIT_NOTHING);
    if (call->count >= 4)
        EMIT_CALL(rewriter, rewriter->none, fail_assertion, site, arguments[0], arguments[1],
                  arguments[2], arguments[3]);
    else
        EMIT_CALL(rewriter, rewriter->none, fail, site, LLVMConstNull(rewriter->pointer));
    return lower_exit(lowerer, call);
}
