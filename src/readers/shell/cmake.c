// The COMMANDs of a CMake file, with its variables expanded, as one script. CMake's double quotes
// mean what the shell's do, so arguments are handed on as they are written.
#include "base/regex.h"
#include "readers/files/paths.h"
#include "readers/shell/script.h"

#include <string.h>
#include <strings.h>

enum { MOST_COPIED_BYTES = 1 << 23 };

typedef struct {
    Arena *arena;
    const Reading *reading;
    Excerpt file;
    size_t at;
    size_t conditions;
    size_t copied;
    Map variables; // from a name to its expanded Excerpts; NULL where a condition decides
    Decoded script;
    bool uses_shell; // some custom command lacks VERBATIM
} CMake;

static bool next(CMake *cmake, const char *pattern, RegexMatch *match) {
    if (!regex_find(regex_get(pattern, NULL), cmake->file.text, cmake->at, match))
        return false;
    cmake->at = (size_t)(match->groups[0].data - cmake->file.text.data) + match->groups[0].length;
    return true;
}

#define COMMENT "#\\[(?<level>=*)\\[(?s:.*?)\\]\\k<level>\\]|#.*"

// Reads up to the `)` that closes the call.
static Excerpts read_arguments(CMake *cmake) {
    static const char ARGUMENT[] =
        "((?:\"(?:[^\"\\\\]++|\\\\(?s:.))*+\"|\\\\.|[^\\s()#\"\\\\])++)|([()])|" COMMENT;
    Excerpts arguments = {0};
    RegexMatch match;
    for (size_t depth = 1; depth && next(cmake, ARGUMENT, &match);) {
        if (match.groups[1].data)
            VEC_PUSH(cmake->arena, &arguments,
                     excerpt_part(cmake->file, cmake->at - match.groups[1].length, cmake->at));
        else if (match.groups[2].data)
            depth += *match.groups[2].data == '(' ? 1 : -1;
    }
    return arguments;
}

static void put_list(CMake *cmake, Decoded *text, const Excerpts *list, bool is_quoted) {
    VEC_EACH(item, list) {
        if (item != list->items)
            decoded_put(text, is_quoted ? ';' : ' ', item[-1].span.end);
        const bool has_quotes = item->text.length > 1 && *item->text.data == '"' &&
                                item->text.data[item->text.length - 1] == '"';
        cmake->script.is_cut |= (cmake->copied += 1 + item->text.length) > MOST_COPIED_BYTES;
        if (cmake->script.is_cut)
            return;
        decoded_append(text, is_quoted && has_quotes ? excerpt_part(*item, 1, item->text.length - 1)
                                                     : *item);
    }
}

static Excerpt expanded(CMake *cmake, Excerpt argument) {
    const Regex *reference =
        regex_get("\\G\\$(?|(?:ENV)?\\{([^{}]*)\\}|<TARGET_FILE:([^<>]*)>|<(.*)>)", NULL);
    Decoded text = decoded_new(cmake->arena, argument.span.source);
    bool is_quoted = false;
    RegexMatch match;
    for (size_t at = 0; at < argument.text.length;) {
        const char byte = argument.text.data[at];
        const uint32_t offset = excerpt_offset(argument, at);
        if (byte != '$' || !regex_find(reference, argument.text, at, &match)) {
            is_quoted ^= byte == '"' && (!at || argument.text.data[at - 1] != '\\');
            decoded_put(&text, (char)(byte == ';' && !is_quoted ? ' ' : byte), offset);
            at++;
            continue;
        }
        const Str name = match.groups[1];
        if (map_get(&cmake->variables, name))
            put_list(cmake, &text, map_get(&cmake->variables, name), is_quoted);
        else if (str_is(name, "CMAKE_CURRENT_SOURCE_DIR") || str_is(name, "CMAKE_CURRENT_LIST_DIR"))
            decoded_put(&text, '.', offset);
        else
            decoded_put_unknown(&text, name, offset);
        at += match.groups[0].length;
    }
    return decoded_finish(&text);
}

// `arguments` are the name and then the items.
static void assign(CMake *cmake, const Excerpt *arguments, size_t count, bool appends) {
    const Excerpts *old = map_get(&cmake->variables, arguments->text);
    Excerpts *list = NEW(cmake->arena, Excerpts);
    if (appends && old)
        *list = *old;
    for (size_t i = 1; i < count && !str_is(arguments[i].text, "CACHE") &&
                       !str_is(arguments[i].text, "PARENT_SCOPE");
         i++)
        VEC_PUSH(cmake->arena, list, expanded(cmake, arguments[i]));
    map_put(&cmake->variables, arguments->text,
            cmake->conditions || (appends && !old) ? NULL : list);
}

// With no shell to take them off, quotes that open within a word reach the program. Those around
// a variable's value are no part of it.
static void put_argument(CMake *cmake, Excerpt written, bool has_shell) {
    const Excerpt argument = expanded(cmake, written);
    bool is_quoted = false, is_kept = false;
    for (size_t at = 0; at < argument.text.length; at++) {
        const char byte = argument.text.data[at];
        const bool is_quote = byte == '"' && (!at || argument.text.data[at - 1] != '\\');
        if (is_quote && !is_quoted)
            is_kept = !has_shell && at && argument.text.data[at - 1] != ' ' &&
                      excerpt_offset(argument, at) >= written.span.start;
        if (is_kept && (is_quote || (is_quoted && byte == ' ')))
            decoded_put(&cmake->script, '\\', excerpt_offset(argument, at));
        is_quoted ^= is_quote;
        decoded_put(&cmake->script, byte, excerpt_offset(argument, at));
    }
}

// The commands of one execute_process are a pipe.
static void add_commands(CMake *cmake, const Excerpts *arguments, bool pipes, bool has_shell) {
    bool is_command = false, is_first = true;
    VEC_EACH(argument, arguments) {
        const char *word = str_copy(cmake->arena, argument->text);
        const bool is_keyword = regex_test("\\A[A-Z_]{3,}\\z", word) && !text_equal(word, "ARGS");
        if (text_equal(word, "COMMAND"))
            decoded_put(&cmake->script, pipes && !is_first ? '|' : '\n', argument->span.start);
        else if (is_command && !is_keyword && !text_equal(word, "ARGS"))
            put_argument(cmake, *argument, has_shell);
        else if (cmake->reading->rest && !excerpt_is_known(*argument))
            reading_note(cmake->reading, expanded(cmake, *argument).text);
        decoded_put(&cmake->script, ' ', argument->span.end);
        is_command = is_keyword ? text_equal(word, "COMMAND") : is_command;
        is_first &= !is_command;
    }
}

static bool is_verbatim(const Excerpts *arguments) {
    VEC_EACH(argument, arguments)
        if (str_is(argument->text, "VERBATIM"))
            return true;
    return false;
}

// The first command of `add_custom_target(name [ALL] ...)` needs no keyword.
static Excerpts with_keyword(Arena *arena, const char *name, Excerpts arguments) {
    if (strcasecmp(name, "add_custom_target") != 0 || arguments.count < 2)
        return arguments;
    Excerpts all = {0};
    VEC_EACH(argument, &arguments) {
        VEC_PUSH(arena, &all, *argument);
        if (argument == arguments.items + str_is(arguments.items[1].text, "ALL"))
            VEC_PUSH(arena, &all, excerpt_made(arena, "COMMAND", argument->span));
    }
    return all;
}

static void apply_call(CMake *cmake, const char *name, const Excerpts *arguments) {
    const Excerpt *first = arguments->items;
    cmake->conditions += strcasecmp(name, "if") == 0;
    cmake->conditions -= cmake->conditions && strcasecmp(name, "endif") == 0;
    if (!first)
        return;
    cmake->uses_shell |=
        strncasecmp(name, "add_custom_", strlen("add_custom_")) == 0 && !is_verbatim(arguments);
    if (strcasecmp(name, "set") == 0)
        assign(cmake, first, arguments->count, false);
    else if (strcasecmp(name, "list") == 0 && arguments->count > 1 && str_is(first->text, "APPEND"))
        assign(cmake, first + 1, arguments->count - 1, true);
    else if (regex_test("(?i)\\A(list|string|separate_arguments|unset|foreach)\\z", name))
        VEC_EACH(argument, arguments) // any of them may be a variable that the call changes
            map_put(&cmake->variables, argument->text, NULL);
    else if (strcasecmp(name, "message") != 0)
        add_commands(cmake, arguments, strcasecmp(name, "execute_process") == 0,
                     !is_verbatim(arguments) &&
                         !regex_test("(?i)\\A(execute_process|add_test)\\z", name));
}

void read_cmake(Reading *reading, const Source *source) {
    Arena *arena = reading->arena;
    CMake cmake = {arena, reading, excerpt_of_file(source), .variables.arena = arena,
                   .script = decoded_new(arena, source)};
    RegexMatch match;
    while (next(&cmake, "\\b(\\w++)[ \\t]*\\(|" COMMENT, &match)) {
        if (!match.groups[1].data)
            continue;
        const char *name = str_copy(arena, match.groups[1]);
        const Excerpts arguments = with_keyword(arena, name, read_arguments(&cmake));
        apply_call(&cmake, name, &arguments);
    }
    const Script script = {.kind = SHELL_LIT,
                           .folder = path_folder(arena, source->path),
                           .has_no_shell = !cmake.uses_shell};
    script_read_decoded(reading, script, &cmake.script);
}
