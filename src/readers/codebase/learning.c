#include "readers/codebase/learning.h"

#include "readers/codebase/declarations.h"
#include "readers/shell/flags.h"

#include <string.h>

enum { MOST_PARENTS = 32 };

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

// Enters a name, or "" if the key already stands for another.
static void add_name(Map *names, const char *key, const char *name) {
    const char *rival = map_get(names, str_of(key));
    map_put(names, str_of(key), rival && !text_equal(rival, name) ? "" : name);
}

static const char *or_empty(const char *field) { return field ? field : ""; }

static bool has_mark(const char *marks, const char *mark) { return strstr(or_empty(marks), mark); }

static PassInfo *new_pass(Arena *arena, const char *path, const Row *row) {
    PassInfo *pass = NEW(arena, PassInfo);
    *pass = (PassInfo){row->fields[0], "", .releases = ~(Releases)0, .has_more_options = true,
                       .declared_at = text_format(arena, "%s:%s", path, or_empty(row->fields[1]))};
    return pass;
}

static void add_builder(Codebase *codebase, const char *path, const Row *row) {
    const char *function = row->fields[0], *pass = row->fields[2];
    map_put(&codebase->builders, str_of(function), new_pass(codebase->arena, path, row));
    if (pass)
        add_name(&codebase->factories, function, pass);
}

// Two tools of one project may each have a pass of one name, and either may be meant.
static PassInfo *add_pass(Learning *learning, const char *path, const Row *row) {
    Codebase *codebase = learning->codebase;
    PassInfo *pass = new_pass(codebase->arena, path, row),
             *rival = map_get(&codebase->passes, str_of(pass->name));
    pass->summary = or_empty(row->fields[2]);
    pass->is_pipeline = has_mark(row->fields[4], MARK_PIPELINE);
    pass->has_more_options = !has_mark(row->fields[4], MARK_ALL_OPTIONS);
    map_put(&learning->op_classes, str_of(pass->name), rival ? NULL : row->fields[3]);
    if (rival) {
        rival->has_more_options = true;
        return pass;
    }
    map_put(&codebase->passes, str_of(pass->name), pass);
    VEC_PUSH(codebase->arena, &codebase->pass_names, pass->name);
    return pass;
}

static OptionType type_of(const char *cpp_type) {
    const Yaml *types = tools_section("option-types");
    for (OptionType type = 0; type <= OPTION_PIPELINE; type++)
        if (yaml_any_matches(yaml_get(types, option_type_name(type)), cpp_type))
            return type;
    return OPTION_STRING;
}

static OptionInfo option_of(const Row *row) {
    return (OptionInfo){row->fields[0],
                        row->fields[2],
                        type_of(or_empty(row->fields[1])),
                        has_mark(row->fields[4], MARK_LIST),
                        ~(Releases)0,
                        .summary = or_empty(row->fields[3])};
}

static Record record_of(const Row *row) {
    const char *const *fields = row->fields;
    return (Record){fields[0],
                    or_empty(fields[1]),
                    fields[2],
                    fields[3],
                    fields[4],
                    has_mark(fields[5], MARK_PASTED),
                    has_mark(fields[5], MARK_CLASS),
                    fields[6],
                    fields[7]};
}

static Map *set_for(Codebase *codebase, RowKind kind) {
    Map *const sets[] = {[ROW_WORD] = &codebase->words,
                         [ROW_OPTION_NAME] = &codebase->options,
                         [ROW_DIALECT] = &codebase->dialects,
                         [ROW_NAMESPACE] = &codebase->namespaces};
    return (size_t)kind < COUNT_OF(sets) ? sets[kind] : NULL;
}

void learning_add(Learning *learning, const char *path, Str rows) {
    Codebase *codebase = learning->codebase;
    PassInfo *pass = NULL;
    for (Row row; rows_take(&rows, &row);) {
        const char *name = row.fields[0];
        codebase->has_script_tool |= row.kind == ROW_SCRIPT_TOOL;
        if (!name)
            continue;
        if (set_for(codebase, row.kind))
            map_put(set_for(codebase, row.kind), str_of(name), codebase);
        else if (row.kind == ROW_TOOL)
            texts_add_once(codebase->arena, &codebase->tools, name);
        else if (row.kind == ROW_BUILDER)
            add_builder(codebase, path, &row);
        else if (row.kind == ROW_PASS)
            pass = add_pass(learning, path, &row);
        else if (row.kind == ROW_OPTION && pass)
            VEC_PUSH(codebase->arena, &pass->options, option_of(&row));
        else if (row.kind == ROW_SUMMARY && pass && text_equal(pass->name, name))
            pass->summary = or_empty(row.fields[1]);
        else if (row.kind == ROW_RECORD)
            VEC_PUSH(codebase->arena, &learning->records, record_of(&row));
    }
}

static bool is_dialect(const Record *record) {
    return text_ends_with(record->parent, "Dialect") && record->own_name;
}

// The record of the dialect that an op's chain of classes hands to `Op`, by name; or NULL. Each
// class may put a prefix before the op's name.
static const char *dialect_of_op(Arena *arena, const Map *records, const Record *record,
                                 const char **name) {
    const char *dialect = NULL;
    for (size_t i = 0; record && i < MOST_PARENTS && (record->prefix || !record->is_pasted); i++) {
        *name = record->prefix ? text_format(arena, "%s%s", record->prefix, *name) : *name;
        if (record->operand && text_ends_with(record->operand, "Dialect"))
            dialect = record->operand;
        if (text_equal(record->parent, "Op"))
            return dialect;
        record = map_get(records, str_of(record->parent));
    }
    return NULL;
}

// The class of `HW_ModuleOp` is `ModuleOp`, in the dialect's namespace.
static void add_op(Codebase *codebase, const Map *records, const Record *record) {
    Arena *arena = codebase->arena;
    if (!record->string || record->is_pasted)
        return;
    const char *name = record->string;
    const char *dialect_name = dialect_of_op(arena, records, record, &name);
    const Record *dialect = dialect_name ? map_get(records, str_of(dialect_name)) : NULL;
    const char *prefix = dialect && is_dialect(dialect)                  ? dialect->own_name
                         : text_equal(dialect_name, "Transform_Dialect") ? "transform"
                                                                         : NULL;
    if (!prefix)
        return;
    const char *op = text_format(arena, "%s.%s", prefix, name);
    const char *class_name =
        strchr(record->name, '_') ? strchr(record->name, '_') + 1 : record->name;
    const char *space = dialect && dialect->space ? dialect->space : prefix;
    space = strrchr(space, ':') ? strrchr(space, ':') + 1 : space;
    map_put(&codebase->ops, str_of(op), codebase);
    add_name(&codebase->op_classes, class_name, op);
    add_name(&codebase->op_classes, text_format(arena, "%s::%s", space, class_name), op);
}

static void add_dialects_and_ops(const Learning *learning) {
    Codebase *codebase = learning->codebase;
    Map records = {.arena = codebase->arena};
    VEC_EACH(record, &learning->records)
        map_put(&records, str_of(record->name), record);
    VEC_EACH(record, &learning->records) {
        if (is_dialect(record))
            map_put(&codebase->dialects, str_of(record->own_name), codebase);
        else if (!record->is_class)
            add_op(codebase, &records, record);
    }
}

const Codebase *learning_finish(Learning *learning) {
    Codebase *codebase = learning->codebase;
    add_dialects_and_ops(learning);
    texts_sort(&codebase->pass_names);
    VEC_EACH(name, &codebase->pass_names) {
        const char *op_class = map_get(&learning->op_classes, str_of(*name));
        PassInfo *pass = map_get(&codebase->passes, str_of(*name));
        pass->anchor = op_class ? codebase_op_of_class(codebase, op_class) : NULL;
    }
    return codebase;
}
