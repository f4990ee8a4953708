// The compiler only writes assembly to its standard output, so it needs to write no file. LLVM
// assembles that here, and the program then runs in this worker as any other does.
#include "exec/emitc/back_end.h"

#include "base/allowed.h"
#include "base/regex.h"
#include "exec/codegen.h"
#include "exec/confine.h"
#include "exec/emitc/caller.h"
#include "exec/emitc/printable.h"
#include "exec/emitc/programs.h"
#include "exec/program.h"
#include "exec/tool.h"
#include "ir/op.h"
#include "readers/files/paths.h"

#include <stdlib.h>
#include <string.h>

#define CALLER_FILE "passlint-caller"

// GCC quotes in the locale's way.
#define QUOTED(name) "(?:'|\xE2\x80\x98)(" name ")(?:'|\xE2\x80\x99)"

static const char *first_group(Arena *arena, const char *pattern, Str text) {
    RegexMatch match;
    return regex_find(regex_get(pattern, NULL), text, 0, &match) ? str_copy(arena, match.groups[1])
                                                                 : NULL;
}

bool emitc_is_cpp(const char *code) { return regex_test(emitc_facts("c++")->text, code); }

// The functions that a module declares have C's names, as those of libm and of the runner do.
static void add_code(Buffer *text, const char *code) {
    const Regex *declaration = regex_get("^\\s*extern (?=[^\"\\n]*\\);$)", NULL);
    const Str whole = str_of(code);
    const bool is_cpp = emitc_is_cpp(code);
    size_t at = 0;
    for (RegexMatch match; is_cpp && regex_find(declaration, whole, at, &match);) {
        const size_t end = (size_t)(match.groups[0].data - code) + match.groups[0].length;
        buffer_format(text, "%.*s\"C\" ", (int)(end - at), code + at);
        at = end;
    }
    buffer_add(text, code + at);
}

static const char *with_headers(Arena *arena, const char *code) {
    const Yaml *headers = emitc_facts("headers");
    Buffer text = {.arena = arena};
    for (size_t i = 0; i < yaml_count(headers); i++) {
        const char *line = text_format(arena, "#include <%s>\n", yaml_key(headers, i)->text);
        if (regex_test(yaml_at(headers, i)->text, code) && !strstr(code, line))
            buffer_add(&text, line);
    }
    add_code(&text, code);
    return buffer_text(&text);
}

// A program that ends without an error about its input says nothing of the pipeline.
static void stop_for_program(const Attempt *attempt, LaunchRole role, const WorkerReport *report) {
    Failure failure = {0};
    failure_from_worker(attempt->shared, &failure, report);
    attempt_stop(attempt,
                 text_format(attempt->shared, "`%s` %s%s%s", launcher_chosen(role)->path,
                             worker_describe(attempt->shared, report->end, report->code),
                             failure.message ? ": " : "", failure.message ? failure.message : ""));
}

static bool has_program(const Attempt *attempt, LaunchRole role) {
    const char *lack = emitc_program_lack(attempt->shared, role);
    if (lack)
        attempt_stop(attempt, lack);
    return !lack;
}

// NULL when the attempt ends here.
static const char *print(const Attempt *attempt) {
    const Trial *trial = attempt->trial;
    Arena *arena = arena_permanent();
    if (!has_program(attempt, LAUNCH_PRINTER))
        return NULL;
    const WorkerReport report = launcher_run(
        arena, LAUNCH_PRINTER, (const char *const[]){trial->declares_at_top ? "true" : "", NULL},
        str_of(op_print(arena, trial->module->op)));
    if (tool_succeeded(&report))
        return with_headers(arena, report.out.data);
    const char *error = first_group(arena, "^<stdin>:\\d+:\\d+: error: (.*)", report.err);
    if (error)
        attempt->verdict->failure.message = text_copy(attempt->shared, error);
    else
        stop_for_program(attempt, LAUNCH_PRINTER, &report);
    return NULL;
}

// Why an error is no fault of the pipeline: it is about something that the user's own build
// supplies.
static const char *excuse_for(const Attempt *attempt, const char *error) {
    Arena *arena = attempt->shared;
    const char *header =
        first_group(arena, "^'?([^\\s']+?)(?:: No such file|: Permission denied|' file not found)",
                    str_of(error));
    if (header)
        return text_format(arena, "it includes `%s`, which is not at hand", header);
    const char *name = regex_test("undeclared|unknown type|implicit decl|not (been )?declared|not "
                                  "name a type|not a member|not supported|no template",
                                  error)
                           ? first_group(arena, QUOTED("[\\w:]+"), str_of(error))
                           : NULL;
    if (name && yaml_any_matches(emitc_facts("newer-types"), name))
        return text_format(arena, "the compiler has no `%s`", name);
    const Str text = span_text(attempt->trial->module->span);
    RegexMatch match;
    return name && !map_get(&attempt->inventory.by_name, str_of(name)) &&
                   regex_find(regex_get(text_format(arena, "\"[^\"\\n]*\\b%s\\b", name), NULL),
                              text, 0, &match)
               ? text_format(arena, "it needs `%s`, which is declared elsewhere", name)
               : NULL;
}

// The function that holds a line of the C: the last one that starts at the margin before it.
static Span function_at(const Attempt *attempt, const char *code, size_t line) {
    const Symbol *found = NULL;
    for (const char *at = code; line-- > 0 && *at; at = strchrnul(at, '\n'), at += *at != '\0') {
        const char *name = first_group(arena_permanent(), "^\\S.*?([^\\s*]+)\\(.*\\{$",
                                       (Str){at, strcspn(at, "\n")});
        found = name ? map_get(&attempt->inventory.by_name, str_of(name)) : found;
    }
    const Span whole = attempt->trial->module->span;
    return found ? inventory_span(&attempt->inventory, found)
                 : span_of(whole.source, whole.start, whole.start);
}

static void report_errors(const Attempt *attempt, LaunchRole role, const char *code,
                          const WorkerReport *report) {
    Failure *failure = &attempt->verdict->failure;
    RegexMatch match;
    if (!regex_find(
            regex_get("^<stdin>:(\\d+):\\d+: (?:fatal )?error: (.*?)(?: \\[-[Wf].*)?$", NULL),
            report->err, 0, &match)) {
        stop_for_program(attempt, role, report);
        return;
    }
    const char *error = str_copy(attempt->shared, match.groups[2]),
               *excuse = excuse_for(attempt, error);
    if (excuse) {
        attempt_stop(attempt, excuse);
        return;
    }
    failure->message = text_format(attempt->shared, "the compiler says: %s", error);
    failure->span = function_at(attempt, code, strtoul(match.groups[1].data, NULL, 10));
}

// The module's own headers lie beside it.
static const char *header_folder(Arena *arena, const Module *module) {
    const char *folder = path_folder(arena, module->span.source->path);
    return confine_first_folder() ? path_join(arena, confine_first_folder(), folder)
                                  : path_resolved(arena, folder);
}

// The assembly, or NULL. C allows `main` only one type, and MLIR's runner several.
static const char *compile(const Attempt *attempt, const char *code) {
    Arena *arena = arena_permanent();
    const LaunchRole role = emitc_is_cpp(code) ? LAUNCH_CPP : LAUNCH_C;
    if (!has_program(attempt, role))
        return NULL;
    const char *whole = text_format(
        arena, "#define main passlint_main\n#line 1\n%s\n#line 1 \"" CALLER_FILE "\"\n%s", code,
        emitc_caller(attempt));
    const WorkerReport report = launcher_run(
        arena, role, (const char *const[]){header_folder(arena, attempt->trial->module), NULL},
        str_of(whole));
    attempt->verdict->detail = role == LAUNCH_CPP ? "C++" : "C";
    if (tool_succeeded(&report))
        return report.out.data;
    report_errors(attempt, role, code, &report);
    return NULL;
}

static void keep_error(LLVMDiagnosticInfoRef info, void *error) {
    if (LLVMGetDiagInfoSeverity(info) == LLVMDSError)
        *(const char **)error = LLVMGetDiagInfoDescription(info);
}

// The name of the source file would be a symbol that no section holds.
static void assemble_and_run(const Attempt *attempt, const char *assembly) {
    RegexMatch match;
    char *text = text_copy(arena_permanent(), assembly);
    if (regex_find(regex_get("^\\s*\\.file\\s+\".*", NULL), str_of(text), 0, &match))
        memset(text + (match.groups[0].data - text), ' ', match.groups[0].length);
    const char *error = NULL;
    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(context, keep_error, (void *)&error);
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", context);
    LLVMSetModuleInlineAsm2(module, text, strlen(text));
    const HostCode code = codegen_host(attempt->shared, module);
    if (error || code.error)
        attempt_stop(attempt, text_format(attempt->shared, "LLVM cannot assemble it: %s",
                                          error ? error : code.error));
    else
        program_run_object(attempt, code.object);
}

static bool has_op(const Module *module, const char *name) {
    EACH_OP(op, op_body(module->op))
        if (op_is(op, name))
            return true;
    return false;
}

// A function that is wrapped in a class has another name.
static bool is_printable(const Attempt *attempt) {
    const Trial *trial = attempt->trial;
    Failure *failure = &attempt->verdict->failure;
    failure->stage = STAGE_TRANSLATE;
    return !emitc_find_unprintable(attempt->shared, trial->module, trial->declares_at_top,
                                   failure) &&
           (has_op(trial->module, "emitc.class") ||
            !inventory_find_loss(attempt->shared, &attempt->inventory, trial->pipeline,
                                 attempt->verdict->entry, failure));
}

void emitc_back_end(const Attempt *attempt) {
    const Trial *trial = attempt->trial;
    Verdict *verdict = attempt->verdict;
    if (!is_printable(attempt))
        return;
    if (trial->last < STAGE_CODEGEN) {
        attempt_stop(attempt, NULL);
        return;
    }
    if (has_op(trial->module, "emitc.file")) {
        attempt_stop(attempt, "an `emitc.file` is printed only with its `--file-id`");
        return;
    }
    verdict->failure.stage = STAGE_CODEGEN;
    const char *code = print(attempt);
    if (code && trial->emit == EMIT_C)
        verdict->emitted = text_copy(attempt->shared, code);
    if (!verdict->not_run && trial->last < STAGE_LINK)
        verdict->not_run = "`--no-run` was given";
    const char *assembly = code ? compile(attempt, code) : NULL;
    if (!assembly)
        return;
    verdict->level = LEVEL_COMPILES;
    if (!verdict->not_run && strstr(assembly, ".init_array"))
        verdict->not_run = "it has static constructors, which passlint does not call";
    if (verdict->not_run)
        attempt_stop(attempt, verdict->not_run);
    else
        assemble_and_run(attempt, assembly);
}
