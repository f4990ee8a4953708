// `convert-math-to-spirv` reads only an environment that is written on the module, and the one pass
// that sets the ABI gives all kernels the same size.
#include "engine/spirv_edits.h"

#include "base/regex.h"
#include "ir/editor.h"
#include "ir/kernels.h"
#include "ir/op.h"
#include "search/device.h"

typedef struct {
    const Module *module;
    Editor editor;
    ModuleEdits made;
} SpirvEdits;

static bool find_from(const SpirvEdits *edits, size_t from, const char *pattern, Span *found,
                      RegexMatch *match) {
    const Span whole = edits->module->span;
    if (!regex_find(regex_get(pattern, NULL), (Str){whole.source->text, whole.end}, from, match))
        return false;
    const size_t start = (size_t)(match->groups[0].data - whole.source->text);
    *found = span_of(whole.source, start, start + match->groups[0].length);
    return true;
}

// `head` matches the op from its name up to where its attributes stand.
static bool add_attribute(SpirvEdits *edits, MlirOperation op, const char *head, const char *text) {
    Arena *arena = edits->editor.arena;
    const Span name = module_span_of(edits->module, op);
    Span found;
    RegexMatch match;
    if (!name.source ||
        !find_from(edits, name.start,
                   text_format(arena, "\\G%s(\\s*attributes\\s*\\{(\\s*\\w)?)?", head), &found,
                   &match))
        return false;
    const size_t at = match.groups[2].data ? found.end - 1 : found.end;
    const char *added = match.groups[1].data
                            ? text_format(arena, "%s%s", text, match.groups[2].data ? ", " : "")
                            : text_format(arena, " attributes {%s}", text);
    VEC_PUSH(arena, &edits->editor.edits, (TextEdit){span_of(name.source, at, at), added});
    return true;
}

static void add_abi(MlirOperation op, void *data) {
    SpirvEdits *edits = data;
    Arena *arena = edits->editor.arena;
    const bool lacks_abi = op_is(op, "gpu.func") && op_attribute(op, "gpu.kernel").ptr &&
                           !op_attribute(op, "spirv.entry_point_abi").ptr;
    const char *size = lacks_abi ? kernel_block_size(arena, op) : NULL;
    if (size && *size &&
        add_attribute(
            edits, op, "gpu\\.func[\\s\\S]*?\\)\\s*kernel\\b",
            text_format(arena,
                        "spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [%s]>",
                        size)))
        VEC_PUSH(arena, &edits->made,
                 (ModuleEdit){
                     text_format(arena, "give `%s` an entry-point ABI", op_string(op, "sym_name")),
                     "a kernel converts only with one, and its launches have that size", false});
}

static void wrap_in_module(SpirvEdits *edits, const char *attribute) {
    MlirOperation first = {NULL}, last = {NULL};
    EACH_OP(op, op_body(edits->module->op)) {
        first = first.ptr ? first : op;
        last = op;
    }
    editor_wrap(&edits->editor, first, last,
                text_format(edits->editor.arena, "module attributes {%s} {", attribute), "}");
}

// Of several environments, nothing says which is meant.
static void state_environment(SpirvEdits *edits, const char *needs) {
    static const char WRITTEN[] =
        "#spirv\\.vce<\\s*v[\\d.]+\\s*,\\s*\\[[^]]*]\\s*,\\s*\\[[^]]*]\\s*>";
    Arena *arena = edits->editor.arena;
    const char *attribute = text_format(
        arena, "spirv.target_env = #spirv.target_env<%s, #spirv.resource_limits<>>", needs);
    Span written;
    RegexMatch match;
    if (!find_from(edits, edits->module->span.start, WRITTEN, &written, &match)) {
        if (!add_attribute(edits, edits->module->op, "(?:builtin\\.)?module(?:\\s+@[\\w$.-]+)?",
                           attribute))
            wrap_in_module(edits, attribute);
    } else if (str_is(span_text(written), needs) ||
               find_from(edits, written.end, WRITTEN, &(Span){0}, &match)) {
        return;
    } else {
        VEC_PUSH(arena, &edits->editor.edits, (TextEdit){written, needs});
    }
    VEC_PUSH(arena, &edits->made,
             (ModuleEdit){text_format(arena, "state the target environment as `%s`", needs),
                          "the kernels need that of the device, and some conversions read it only "
                          "from the module",
                          false});
}

Subject *spirv_edits_apply(Subject *subject, const Pipeline *nearest) {
    const Lint *lint = &subject->lint;
    const Trace *trace = tracer_trace(subject_search(subject).tracer, nearest);
    const Census *census = trace_end(trace);
    if (!census_count(census, "gpu.func") || module_is_bytecode(subject->pair.module) ||
        subject_is_updated(subject))
        return NULL;
    SpirvEdits edits = {
        lint->module, {lint->arena, .lexer = lexer_new(lint->arena, lint->module)}, {0}};
    state_environment(&edits, device_needs_text(lint->arena, census, nearest));
    if (census->needs.block_sizes.count > 1)
        op_walk(lint->module->op, add_abi, &edits);
    if (!edits.made.count || edits.editor.has_failed)
        return NULL;
    Subject *edited = subject_with_edits(subject, &edits.editor.edits, &edits.made);
    if (edited->lint.module)
        return edited;
    subject_close(edited);
    return NULL;
}
