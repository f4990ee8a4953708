// Steps as the items of a spec's lists.
#include "pipeline/print.h"
#include "base/regex.h"
#include "catalog/catalog.h"
#include "readers/decoded.h"
#include "readers/spec/spec.h"

#include <string.h>

const char *yaml_scalar(Arena *arena, const char *text) {
    if (regex_test("\\A(?!null\\z)(-?[\\w+./][\\w+./=-]*)\\z", text))
        return text;
    Buffer quoted = {.arena = arena};
    buffer_add_char(&quoted, '"');
    for (; *text; text++) {
        if ((unsigned char)*text < ' ')
            buffer_format(&quoted, "\\x%02X", *text);
        else
            buffer_format(&quoted, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
    }
    buffer_add_char(&quoted, '"');
    return buffer_text(&quoted);
}

// Quotes that the reader would put back are left out, and numbers become a list.
static const char *print_value(Arena *arena, const char *value) {
    if (regex_test("\\A\\d+(,\\d+)+\\z", value))
        return text_format(arena, "[%s]", value);
    const size_t length = strlen(value);
    const char *inner = length > 2 ? str_copy(arena, (Str){value + 1, length - 2}) : value;
    return yaml_scalar(arena,
                       text_equal(option_value_from_yaml(arena, inner), value) ? inner : value);
}

// To MLIR, an option with no value is on if it is a switch, and else empty.
static const char *print_option(Arena *arena, const Step *step, const Option *option) {
    const OptionInfo *info = pass_option(catalog_find(step->name), option->key);
    const char *bare = !info || info->type == OPTION_BOOL ? "true" : "\"\"";
    return text_format(arena, "%s: %s", yaml_scalar(arena, option->key),
                       option->value ? print_value(arena, option->value) : bare);
}

static const char *print_pass(Arena *arena, const Step *step) {
    Texts options = {0};
    for (const Option *option = step->options; options.count < step->option_count; option++) {
        if (step_option(step, option->key) != option) // a map cannot repeat a key
            return yaml_scalar(arena, step_print(arena, step));
        VEC_PUSH(arena, &options, print_option(arena, step, option));
    }
    const char *name = yaml_scalar(arena, step->name);
    return options.count ? text_format(arena, "%s: {%s}", name, texts_join(arena, &options, ", "))
                         : name;
}

static Texts print_block(Arena *arena, const Node *list, const Pieces *pieces) {
    Texts lines = {0};
    Step previous = {0};
    VEC_EACH(piece, pieces) {
        const Step step = step_within(list, piece->step);
        for (size_t depth = step_common_depth(&previous, &step); depth < step.depth; depth++)
            VEC_PUSH(arena, &lines,
                     text_format(arena, "%*s- %s:", 4 * (int)depth, "",
                                 yaml_scalar(arena, step.anchors[depth].name)));
        const char *item =
            piece->text ? piece->text : text_format(arena, "- %s", print_pass(arena, &step));
        VEC_PUSH(arena, &lines,
                 text_format(arena, "%*s%s%s", 4 * (int)step.depth, "", item, piece->comment));
        previous = step;
    }
    return lines;
}

static Texts print_flow(Arena *arena, const Node *list, const Pieces *pieces) {
    Buffer text = {.arena = arena};
    Step previous = {0};
    VEC_EACH(piece, pieces) {
        const Step step = step_within(list, piece->step);
        const size_t common = step_common_depth(&previous, &step);
        buffer_repeat(&text, ']', previous.depth - common);
        buffer_add(&text, text.length ? ", " : "");
        for (size_t depth = common; depth < step.depth; depth++)
            buffer_format(&text, "%s: [", yaml_scalar(arena, step.anchors[depth].name));
        buffer_add(&text, piece->text ? piece->text : print_pass(arena, &step));
        previous = step;
    }
    buffer_repeat(&text, ']', previous.depth);
    Texts items = {0};
    VEC_PUSH(arena, &items, buffer_text(&text));
    return items;
}

// What goes before another option: a new line in a block map, and else a comma.
static const char *option_separator(Arena *arena, const Node *leaf) {
    const Span first = leaf->step->options->span, item = leaf->span;
    if (first.start < item.start || first.start > item.end ||
        memchr(item.source->text + item.start, '{', first.start - item.start))
        return ", ";
    const uint32_t column = source_position(first.source, first.start).column;
    return text_format(arena, "\n%*s", (int)column - 1, "");
}

// Where no option is dropped or moved, the others keep their spelling and their comments.
static bool amend_options(Arena *arena, const Node *leaf, const Step *step, TextEdits *edits) {
    const Step *old = leaf->step;
    if (!old->option_count || step->option_count < old->option_count)
        return false;
    for (size_t i = 0; i < old->option_count; i++) {
        const Span span = old->options[i].span;
        if (span.start < leaf->span.start || span.end > leaf->span.end ||
            !memchr(span_text(span).data, ':', span.end - span.start))
            return false;
    }
    for (size_t i = 0; i < old->option_count; i++)
        if (!text_equal(option_print(arena, &old->options[i]),
                        option_print(arena, &step->options[i])))
            VEC_PUSH(
                arena, edits,
                (TextEdit){old->options[i].span, print_option(arena, step, &step->options[i])});
    const char *separator = option_separator(arena, leaf);
    const Source *source = leaf->span.source;
    uint32_t end = old->options[old->option_count - 1].span.end;
    if (*separator == '\n')
        end = source_line_at(source, end).end;
    for (size_t i = old->option_count; i < step->option_count; i++)
        VEC_PUSH(arena, edits,
                 (TextEdit){span_of(source, end, end),
                            text_format(arena, "%s%s", separator,
                                        print_option(arena, step, &step->options[i]))});
    return true;
}

const Syntax YAML_BLOCK_SYNTAX = {LIST_LINES, "    ", .print = print_block, .amend = amend_options};
const Syntax YAML_FLOW_SYNTAX = {LIST_COMMAS, ", ", .print = print_flow, .amend = amend_options};
