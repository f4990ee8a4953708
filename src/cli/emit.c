#include "cli/emit.h"

#include "base/save.h"
#include "catalog/toolchain.h"
#include "readers/files/paths.h"
#include "readers/shell/words.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

Emit emit_kind(const Arguments *arguments) {
    if (!arguments->emit)
        return EMIT_NOTHING;
    if (text_equal(arguments->emit, "ptx"))
        return EMIT_DEVICE_CODE;
    return text_equal(arguments->emit, "llvm") ? EMIT_LLVM : EMIT_MLIR;
}

// "kernels/reduce.mlir" gives "reduce.ll".
static const char *file_name(Arena *arena, Emit kind, const Result *result, size_t number) {
    static const char *const ENDINGS[] = {
        [EMIT_MLIR] = "lowered.mlir", [EMIT_LLVM] = "ll", [EMIT_DEVICE_CODE] = "ptx"};
    const char *slash = strrchr(result->module, '/');
    const char *name = slash ? slash + 1 : result->module;
    name = name[0] == '<' || text_equal(name, "-") ? "module" : name;
    const char *dot = strrchr(name, '.');
    const bool is_amdgcn = kind == EMIT_DEVICE_CODE && result->target == TARGET_ROCDL;
    return text_format(arena, "%.*s%s.%s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name,
                       number > 1 ? text_format(arena, "-%zu", number) : "",
                       is_amdgcn ? "s" : ENDINGS[kind]);
}

// Two results never share a file.
static const char *path_for(Arena *arena, const Arguments *arguments, const Result *result,
                            const Texts *taken) {
    const char *to = arguments->emit_to;
    if (to && !path_is_folder(to))
        return to;
    for (size_t number = 1;; number++) {
        const char *name = file_name(arena, emit_kind(arguments), result, number);
        const char *path =
            to ? text_format(arena, "%s%s%s", to, text_ends_with(to, "/") ? "" : "/", name) : name;
        if (!texts_contain(taken, path))
            return path;
    }
}

static bool is_input(const Report *report, const char *path) {
    struct stat target, input;
    if (stat(path, &target) != 0)
        return false;
    VEC_EACH(file, &report->files)
        if (stat(file->source->path, &input) == 0 && input.st_dev == target.st_dev &&
            input.st_ino == target.st_ino)
            return true;
    return false;
}

// The report then goes to standard error.
static const char *print_instead(const char *text) {
    const bool is_printed = fputs(text, stdout) >= 0 && fflush(stdout) == 0;
    const char *problem = is_printed ? NULL : strerror(errno);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return problem;
}

static void save(const Arguments *arguments, Report *report, Result *result, Texts *taken) {
    Arena *arena = report->diagnostics.arena;
    const char *path = path_for(arena, arguments, result, taken);
    const bool is_printed = text_equal(path, "-");
    const char *problem = is_input(report, path) ? "it is one of the inputs"
                          : is_printed           ? print_instead(result->emitted)
                                                 : save_file(arena, path, str_of(result->emitted));
    VEC_PUSH(arena, taken, path);
    if (problem)
        diagnostic_bad_input(&report->diagnostics, (Span){0}, "cannot write `%s`: %s", path,
                             problem);
    else if (!is_printed)
        VEC_PUSH(arena, &result->notes, text_format(arena, "saved as %s", path));
}

void emit_save(const Arguments *arguments, Report *report) {
    if (arguments->emit_to && !path_is_folder(arguments->emit_to) && report->results.count > 1) {
        diagnostic_bad_input(&report->diagnostics, (Span){0},
                             "there are %zu results, so `--emit-to` must name a folder that exists",
                             report->results.count);
        return;
    }
    Texts taken = {0};
    VEC_EACH(result, &report->results) {
        if (result->emitted)
            save(arguments, report, result, &taken);
        else if (result->verified > LEVEL_NONE)
            VEC_PUSH(report->diagnostics.arena, &result->notes,
                     text_format(report->diagnostics.arena, "nothing is saved: there is no %s",
                                 emit_kind(arguments) == EMIT_LLVM ? "LLVM IR" : "device code"));
    }
}

const char *emit_device_command(Arena *arena, const Result *result, const Verdict *verdict) {
    if (!target_is_gpu(result->target) || !verdict->result || verdict->level < LEVEL_COMPILES)
        return NULL;
    const char *vendor = result->target == TARGET_NVVM ? "cuda" : "rocm";
    return text_format(
        arena,
        "to run it on a device, with LIB the lib folder of an MLIR that has the %s runner:\n"
        "%s %s --pass-pipeline=%s |\n"
        "  mlir-runner -O0 -e %s --entry-point-result=%s --shared-libs=$LIB/libmlir_%s_runtime.so,"
        "$LIB/libmlir_runner_utils.so,$LIB/libmlir_c_runner_utils.so%s",
        result->target == TARGET_NVVM ? "CUDA" : "ROCm",
        toolchain_in_use() ? shell_quoted(arena, toolchain_in_use()->path) : "mlir-opt",
        shell_quoted(arena, result->module), shell_quoted(arena, result->pipeline),
        shell_quoted(arena, verdict->entry), verdict->result, vendor,
        strstr(result->pipeline, "convert-async-to-llvm") ? ",$LIB/libmlir_async_runtime.so" : "");
}
