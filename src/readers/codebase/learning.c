#include "readers/codebase/learning.h"

#include "base/regex.h"
#include "readers/files/paths.h"
#include "readers/shell/flags.h"

#include <string.h>

void learning_add_name(Map *names, const char *key, const char *name) {
    const char *rival = map_get(names, str_of(key));
    map_put(names, str_of(key), rival && !text_equal(rival, name) ? "" : name);
}

void learning_add_builder(Codebase *codebase, const char *function, Span span) {
    map_put(&codebase->builders, str_of(function),
            learning_new_pass(codebase->arena, function, span));
}

void learning_add_factory(Codebase *codebase, const char *function, const char *pass, Span span) {
    learning_add_name(&codebase->factories, function, pass);
    learning_add_builder(codebase, function, span);
}

void learning_add_namespaces(Codebase *codebase, const char *path) {
    for (size_t length; path && (length = strcspn(path += strspn(path, ":"), ":{(<; \t\r\n"));
         path += length)
        map_put(&codebase->namespaces, (Str){path, length}, codebase);
}

const char *learning_string(Arena *arena, const Token **at) {
    Buffer text = {.arena = arena};
    if ((*at)->kind != TOKEN_STRING)
        return NULL;
    for (; (*at)->kind == TOKEN_STRING; ++*at) {
        const Str quoted = span_text((*at)->span);
        buffer_add_str(&text, (Str){quoted.data + 1, quoted.length < 2 ? 0 : quoted.length - 2});
    }
    return buffer_text(&text);
}

PassInfo *learning_new_pass(Arena *arena, const char *name, Span span) {
    PassInfo *pass = NEW(arena, PassInfo);
    *pass =
        (PassInfo){text_copy(arena, name), "", .releases = ~(Releases)0, .has_more_options = true};
    pass->declared_at =
        text_format(arena, "%s:%u", span.source->path, source_line_number(span.source, span.start));
    return pass;
}

// Two tools of one project may each have a pass of one name, and either may be meant.
PassInfo *learning_add_pass(Learning *learning, const char *name, const char *op_class, Span span) {
    Codebase *codebase = learning->codebase;
    Arena *arena = codebase->arena;
    PassInfo *pass = learning_new_pass(arena, name, span),
             *rival = map_get(&codebase->passes, str_of(name));
    if (rival) {
        rival->has_more_options = true;
        map_put(&learning->op_classes, str_of(name), NULL);
        return pass;
    }
    map_put(&codebase->passes, str_of(name), pass);
    VEC_PUSH(arena, &codebase->pass_names, pass->name);
    map_put(&learning->op_classes, str_of(name), text_copy(arena, op_class));
    return pass;
}

static void read_words(Codebase *codebase, const Source *source) {
    static const char LETTERS[] =
        "abcdefghijklmnopqrstuvwxyz-_0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    static const char USE[] = "parsePassPipeline(";
    for (const char *at = source->text; (at = strchr(at, '"'));) {
        const Str word = {at + 1, strspn(at + 1, LETTERS)};
        const bool is_use =
            at - source->text >= (ptrdiff_t)strlen(USE) && text_starts_with(at - strlen(USE), USE);
        at += 1 + word.length;
        if (word.length && *at == '"' && !is_use)
            map_put(&codebase->words, word, codebase);
    }
}

static void read_build_file(Codebase *codebase, const Source *source) {
    const Regex *target =
        regex_get("(?:^\\s*add_\\w+\\(\\s*|\\bname = \")([\\w-]+[-_]opt)[\\s\")]", NULL);
    const Str text = span_text(span_whole(source));
    RegexMatch match;
    if (!strstr(source->text, "-opt") && !strstr(source->text, "_opt"))
        return;
    for (size_t at = 0; regex_find(target, text, at, &match);) {
        at = span_around(source, match.groups[0]).end;
        texts_add_once(codebase->arena, &codebase->tools,
                       str_copy(codebase->arena, match.groups[1]));
    }
    codebase->has_script_tool |= regex_test("\\w-opt[\"']? *= *[\"']?[\\w.]+:\\w", source->text);
}

Learning learning_start(Arena *arena) {
    Codebase *codebase = NEW(arena, Codebase);
    *codebase = (Codebase){arena,
                           .passes.arena = arena,
                           .factories.arena = arena,
                           .builders.arena = arena,
                           .dialects.arena = arena,
                           .ops.arena = arena,
                           .words.arena = arena,
                           .options.arena = arena,
                           .namespaces.arena = arena,
                           .op_classes.arena = arena};
    return (Learning){codebase, .op_classes.arena = arena};
}

void learning_read(Learning *learning, Arena *scratch, const Source *source) {
    if (tools_list("project-files", path_name(source->path))) {
        read_build_file(learning->codebase, source);
        return;
    }
    if (path_has_extension(source->path, ".td"))
        tablegen_read(learning, scratch, source);
    else
        registrations_read(learning, scratch, source);
    read_words(learning->codebase, source);
}

const Codebase *learning_finish(Learning *learning) {
    Codebase *codebase = learning->codebase;
    tablegen_finish(learning);
    texts_sort(&codebase->pass_names);
    VEC_EACH(name, &codebase->pass_names) {
        const char *op_class = map_get(&learning->op_classes, str_of(*name));
        PassInfo *pass = map_get(&codebase->passes, str_of(*name));
        pass->anchor = op_class ? codebase_op_of_class(codebase, op_class) : NULL;
    }
    return codebase;
}
