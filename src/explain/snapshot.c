// The snapshots live in the tracer's worker. The functions called `look_*` run there.
#include "explain/snapshot.h"

#include "base/regex.h"
#include "exec/tool.h"
#include "ir/generic.h"
#include "ir/op.h"
#include "report/diff_view.h"

#include <ctype.h>
#include <string.h>

enum {
    LARGEST_CONSTANT = 16,
    LONGEST_LINE = 400,
    MOST_DIFF_LINES = 300,
    MOST_DIFF_BYTES = 24000,
    MOST_OPS_OF_A_LINE = 8,
};

// A gpu.binary holds a whole program in one line.
static const char *with_lines_cut(Arena *arena, const char *text) {
    Buffer cut = {.arena = arena};
    while (*text) {
        const size_t length = strcspn(text, "\n");
        const bool opens = length && text[length - 1] == '{';
        buffer_add_str(&cut, (Str){text, length < LONGEST_LINE ? length : LONGEST_LINE});
        buffer_add(&cut, length <= LONGEST_LINE ? "\n" : opens ? " ... {\n" : " ...\n");
        text += length + (text[length] == '\n');
    }
    return buffer_text(&cut);
}

static const char *print_ir(Arena *arena, MlirOperation root) {
    if (generic_is_likeness(root)) {
        const char *printed = tool_print(arena, root, true);
        return with_lines_cut(arena, printed ? printed : "");
    }
    Arena *scratch = arena_new();
    Buffer text = {.arena = scratch};
    const MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
    mlirOpPrintingFlagsAssumeVerified(flags);
    mlirOpPrintingFlagsElideLargeElementsAttrs(flags, LARGEST_CONSTANT);
    mlirOpPrintingFlagsElideLargeResourceString(flags, LONGEST_LINE);
    mlirOperationPrintWithFlags(root, flags, ir_append, &text);
    mlirOpPrintingFlagsDestroy(flags);
    const char *result = text_copy(arena, with_lines_cut(scratch, buffer_text(&text)));
    arena_free(scratch);
    return result;
}

static const char *look_at_text(const Glance *glance) {
    return print_ir(glance->results, glance->root);
}

static const char *const *inspect(const Story *story, size_t last, Inspection inspection) {
    Pipeline *prefix = arena_copy(story->arena, story->trace->pipeline, 1, sizeof *prefix);
    prefix->steps.count = last;
    return tracer_inspect(story->tracer, prefix, inspection);
}

const char *snapshot_text(const Story *story, size_t position) {
    return inspect(story, position, (Inspection){look_at_text, .from = position})[position];
}

const char *snapshot_symbol(Arena *arena, const char *text, const char *symbol) {
    static const char DEFINITION[] =
        "^( *)[\\w.]*(?:func|module|global|binary)\\b[^@=\\n]*@\"?([^\\s\"(]+)"
        "(?:.*\\{\\n(?:.*\\n)*?\\1\\}.*\\n|.*\\n)";
    Buffer found = {.arena = arena};
    const Str all = str_of(text);
    RegexMatch match;
    for (size_t at = 0; regex_find(regex_get(DEFINITION, NULL), all, at, &match);) {
        const bool is_it = str_is(match.groups[2], symbol);
        const Str passed = match.groups[is_it ? 0 : 2];
        if (is_it)
            buffer_add_str(&found, passed);
        at = (size_t)(passed.data + passed.length - text);
    }
    return buffer_text(&found);
}

// One new op renumbers all values after it.
static Str without_numbers(Arena *arena, const char *text) {
    Buffer masked = {.arena = arena};
    bool is_in_name = false;
    for (; *text; text++) {
        const bool is_word = isalnum((unsigned char)*text) || *text == '_';
        is_in_name = *text == '%' || *text == '^' || (is_in_name && is_word);
        if (!is_in_name || !is_word)
            buffer_add_char(&masked, *text);
    }
    return str_of(buffer_text(&masked));
}

static Str take_line(const char **text) {
    const Str line = {*text, strcspn(*text, "\n")};
    *text += line.length + (line.data[line.length] == '\n');
    return line;
}

bool snapshot_print_diff(Page *page, const char *before, const char *after) {
    Arena *arena = page->buffer.arena;
    const DiffLines diff =
        line_diff(arena, without_numbers(arena, before), without_numbers(arena, after));
    bool differs = false;
    VEC_EACH(line, &diff) {
        differs |= line->kind != DIFF_SAME;
        if (line->kind != DIFF_ADDED)
            line->text = take_line(&before);
        if (line->kind != DIFF_REMOVED)
            line->text = take_line(&after);
    }
    diff_view_lines(page, &diff, 2);
    return differs;
}

static const char *beginning_of(Arena *arena, const char *diff) {
    const char *end = diff;
    for (size_t lines = 0; *end && lines < MOST_DIFF_LINES && end - diff < MOST_DIFF_BYTES; lines++)
        take_line(&end);
    size_t more = 0;
    for (const char *rest = end; *rest; more++)
        take_line(&rest);
    const char *shown = str_copy(arena, (Str){diff, (size_t)(end - diff)});
    return more ? text_format(arena, "%s... and %zu more lines\n", shown, more) : shown;
}

static const char *look_at_diff(const Glance *glance) {
    static Arena *kept;
    static const char *before;
    Arena *arena = arena_new();
    const char *after = print_ir(arena, glance->root);
    Page page = {.buffer.arena = arena, .has_color = true, .width = LONGEST_LINE};
    if (glance->position && !text_equal(before, after))
        snapshot_print_diff(&page, before, after);
    if (kept)
        arena_free(kept);
    kept = arena;
    before = after;
    return beginning_of(glance->results, buffer_text(&page.buffer));
}

const char *const *snapshot_diffs(const Story *story) {
    return inspect(story, story->trace->completed, (Inspection){.look = look_at_diff});
}

typedef struct {
    const char *name;
    size_t count;
} Tally;

typedef struct {
    Arena *arena;
    const Module *module;
    Span line;
    VEC(Tally) tallies;
} LineCount;

static void count_if_on_line(MlirOperation op, void *data) {
    LineCount *count = data;
    const Span span = module_span_of(count->module, op);
    if (!span.source || span.start < count->line.start || span.start > count->line.end)
        return;
    VEC_EACH(tally, &count->tallies) {
        if (tally->name == op_name(op)) {
            tally->count++;
            return;
        }
    }
    VEC_PUSH(count->arena, &count->tallies, (Tally){op_name(op), 1});
}

static const char *look_at_line(const Glance *glance) {
    Arena *arena = glance->results;
    LineCount count = {arena, glance->module,
                       .line = source_line(glance->module->span.source, (uint32_t)glance->subject)};
    op_walk(glance->root, count_if_on_line, &count);
    Texts ops = {0};
    VEC_EACH(tally, &count.tallies) {
        const char *name = text_equal(tally->name, OP_CAST) ? "cast" : tally->name;
        if (ops.count == MOST_OPS_OF_A_LINE) {
            VEC_PUSH(arena, &ops, "...");
            break;
        }
        VEC_PUSH(arena, &ops,
                 tally->count == 1 ? name : text_format(arena, "%s (%zu)", name, tally->count));
    }
    return texts_join(arena, &ops, ", ");
}

const char *const *snapshot_ops_of_line(const Story *story, uint32_t line) {
    return inspect(story, story->trace->completed, (Inspection){look_at_line, .subject = line});
}
