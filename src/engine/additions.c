// An importer's output is made again at each export, so nothing in it is changed: the additions say
// what to do with whatever ops it holds.
#include "engine/additions.h"

#include "base/embedded.h"
#include "ir/editor.h"
#include "ir/op.h"
#include "ir/schedule.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>

typedef struct {
    const Yaml *entry;
    const char *name;
    Buffer text;
} Addition;

static Arena *arena_of(const Additions *additions) { return additions->subject->lint.arena; }

static Addition addition_named(const Additions *additions, const char *name) {
    return (Addition){yaml_get(embedded_yaml("rules/passes/additions.yaml"), name), name,
                      .text.arena = arena_of(additions)};
}

// Adds the parts that are for `what`, or with NULL those that are always there.
static void add_parts(Addition *addition, const char *what, const Capture *captures) {
    const Yaml *parts = yaml_get(addition->entry, "parts");
    for (size_t i = 0; i < yaml_count(parts); i++)
        if (text_equal(yaml_get_text(yaml_at(parts, i), "for"), what))
            buffer_add(&addition->text,
                       rule_expand(addition->text.arena, yaml_get_text(yaml_at(parts, i), "text"),
                                   captures));
}

static void offer(Additions *additions, const Addition *addition, const char *symbol,
                  const char *text, const Capture *captures) {
    Arena *arena = arena_of(additions);
    if (!addition->text.length || module_defines(additions->subject->lint.module->op, symbol))
        return;
    VEC_PUSH(arena, &additions->texts, text);
    VEC_PUSH(arena, &additions->edits,
             (ModuleEdit){rule_expand(arena, yaml_get_text(addition->entry, "says"), captures),
                          yaml_get_text(addition->entry, "because"), false});
}

static void offer_schedule(Additions *additions, Addition *addition, const Capture *captures) {
    Arena *arena = arena_of(additions);
    const char *symbol = text_format(arena, OWN_SCHEDULE "%s", addition->name);
    offer(additions, addition, symbol, schedule_text(arena, symbol, buffer_text(&addition->text)),
          captures);
}

void additions_for_ops(Additions *additions, const char *name) {
    Arena *arena = arena_of(additions);
    Addition addition = addition_named(additions, name);
    const Yaml *parts = yaml_get(addition.entry, "parts");
    Texts ops = {0};
    for (size_t i = 0; i < yaml_count(parts); i++) {
        const Texts wanted = yaml_texts(arena, yaml_get(yaml_at(parts, i), "for"));
        const size_t before = ops.count;
        VEC_EACH(op, &wanted)
            if (census_count(additions->subject->lint.census, *op))
                VEC_PUSH(arena, &ops, *op);
        if (ops.count > before)
            buffer_add(&addition.text, yaml_get_text(yaml_at(parts, i), "text"));
    }
    offer_schedule(additions, &addition, CAPTURES({"ops", texts_quoted(arena, &ops, "and")}));
}

#define WRITABLE "bufferization.writable"

static MlirAttribute argument_attributes(MlirOperation function, intptr_t argument) {
    const MlirAttribute all = op_attribute(function, "arg_attrs");
    return all.ptr ? mlirArrayAttrGetElement(all, argument)
                   : mlirDictionaryAttrGet(mlirOperationGetContext(function), 0, NULL);
}

bool argument_is_open(MlirOperation function, intptr_t argument) {
    return mlirTypeIsATensor(mlirFunctionTypeGetInput(op_function_type(function), argument)) &&
           !mlirDictionaryAttrGetElementByName(argument_attributes(function, argument),
                                               ir_string(WRITABLE))
                .ptr;
}

// An unranked tensor cannot be copied, so it must stay writable.
static const char *kept_attributes(Arena *arena, MlirOperation function) {
    const MlirType type = op_function_type(function);
    Texts all = {0};
    for (intptr_t i = 0; i < mlirFunctionTypeGetNumInputs(type); i++) {
        const char *own = attribute_print(arena, argument_attributes(function, i));
        const bool is_kept = argument_is_open(function, i) &&
                             mlirTypeIsARankedTensor(mlirFunctionTypeGetInput(type, i));
        VEC_PUSH(arena, &all,
                 is_kept ? text_format(arena, "{" WRITABLE " = false%s%s",
                                       own[1] == '}' ? "" : ", ", own + 1)
                         : own);
    }
    return text_format(arena, "[%s]", texts_join(arena, &all, ", "));
}

void additions_keep_arguments(Additions *additions, const FunctionOps *functions) {
    Arena *arena = arena_of(additions);
    Addition addition = addition_named(additions, "keep_arguments");
    Texts names = {0};
    VEC_EACH(function, functions) {
        VEC_PUSH(arena, &names, op_string(*function, "sym_name"));
        add_parts(&addition, "function",
                  CAPTURES({"n", text_format(arena, "%zu", names.count)},
                           {"name", attribute_print(arena, op_attribute(*function, "sym_name"))},
                           {"type", type_print(arena, op_function_type(*function))},
                           {"attributes", kept_attributes(arena, *function)}));
    }
    offer_schedule(additions, &addition,
                   CAPTURES({"functions", texts_quoted(arena, &names, "and")}));
}

void additions_keep_frees(Additions *additions) {
    Addition addition = addition_named(additions, "keep_frees");
    add_parts(&addition, NULL, NULL);
    offer_schedule(additions, &addition, NULL);
}

// A module that makes tensors of its own buffers may count on their being written in place.
void additions_share_tensors(Additions *additions) {
    const Lint *lint = &additions->subject->lint;
    const bool copies_arguments = !census_count(lint->census, "bufferization.to_tensor");
    Addition copies = addition_named(additions, "copy_in");
    add_parts(&copies, NULL,
              CAPTURES({"arguments", copies_arguments ? ", \"bufferization.to_tensor\"" : ""}));
    offer_schedule(additions, &copies,
                   CAPTURES({"what", copies_arguments ? "constants and arguments" : "constants"}));
    Addition allocator = addition_named(additions, "allocator");
    add_parts(&allocator, target_name(lint->target), NULL);
    offer(additions, &allocator, GENERIC_ALLOCATOR "alloc", buffer_text(&allocator.text), NULL);
}

char *dimensions_text(Arena *arena, size_t rank) {
    Buffer text = {.arena = arena};
    for (size_t i = 0; i < rank; i++)
        buffer_format(&text, "%s%zu", i ? "," : "", i);
    return buffer_text(&text);
}

static const char *iterators_text(Arena *arena, const char *order) {
    Texts iterators = {0};
    for (const char *letter = order; *letter; letter++)
        VEC_PUSH(arena, &iterators,
                 text_format(arena, "#linalg.iterator_type<%s>",
                             *letter == 'p' ? "parallel" : "reduction"));
    return text_format(arena, "[%s]", texts_join(arena, &iterators, ", "));
}

static const char *interchange_text(Arena *arena, const char *order) {
    Texts places = {0};
    for (const char *kind = "pr"; *kind; kind++)
        for (size_t i = 0; order[i]; i++)
            if (order[i] == *kind)
                VEC_PUSH(arena, &places, text_format(arena, "%zu", i));
    return texts_join(arena, &places, ", ");
}

void additions_flatten(Additions *additions, const LoopSurvey *loops) {
    Arena *arena = arena_of(additions);
    const Texts *host_only = &loops->host_only;
    Addition interchange = addition_named(additions, "interchange");
    size_t count = 0;
    VEC_EACH(op, &loops->mislabelled)
        add_parts(&interchange, "mislabelled",
                  CAPTURES({"n", text_format(arena, "%zu", ++count)}, {"maps", op->maps},
                           {"iterators", iterators_text(arena, op->order)}));
    VEC_EACH(order, &loops->orders)
        add_parts(&interchange, "order",
                  CAPTURES({"n", text_format(arena, "%zu", ++count)},
                           {"iterators", iterators_text(arena, *order)},
                           {"order", interchange_text(arena, *order)}));
    offer_schedule(additions, &interchange, NULL);
    Addition flatten = addition_named(additions, "flatten");
    if (host_only->count)
        add_parts(&flatten, "host-only",
                  CAPTURES({"ops",
                            text_format(arena, "\"%s\"", texts_join(arena, host_only, "\", \""))}));
    if (loops->inner_ranks)
        add_parts(&flatten, "nested", NULL);
    add_parts(&flatten, NULL, NULL);
    for (size_t rank = loops->has_steps ? 1 : 2; rank < 64; rank++)
        if (loops->ranks >> rank & 1)
            add_parts(&flatten, "rank",
                      CAPTURES({"n", text_format(arena, "%zu", rank)},
                               {"dimensions", dimensions_text(arena, rank)}));
    const char *but = text_format(arena, ", or keeps it on the host if it holds %s",
                                  texts_quoted(arena, host_only, "or"));
    offer_schedule(additions, &flatten, CAPTURES({"but", host_only->count ? but : ""}));
}

static MlirOperation last_op(const Module *module) {
    MlirOperation last = {NULL};
    EACH_OP(op, mlirRegionGetFirstBlock(mlirOperationGetRegion(module->op, 0)))
        last = op;
    return last;
}

// Bytecode has no text to add to, and only another file can take its printed form.
static Subject *as_text(Subject *subject) {
    const Lint *lint = &subject->lint;
    if (!module_is_bytecode(subject->pair.module) || !lint->settings->module_file ||
        lint->settings->writes)
        return subject;
    Subject *printed = subject_with_module(
        subject, span_whole(source_new(lint->arena, lint->settings->module_file,
                                       str_of(op_print(lint->arena, lint->module->op)))));
    subject_close(printed->lint.module ? subject : printed);
    return printed->lint.module ? printed : subject;
}

Subject *additions_apply(const Additions *additions) {
    if (!additions->texts.count)
        return additions->subject;
    Arena *arena = arena_of(additions);
    Subject *subject = as_text(additions->subject);
    if (module_is_bytecode(subject->pair.module) || subject_is_updated(subject))
        return subject;
    Editor editor = {arena, .lexer = lexer_new(arena, subject->lint.module)};
    editor_after(&editor, last_op(subject->lint.module),
                 str_copy(arena, str_trim(str_of(texts_join(arena, &additions->texts, "")))));
    if (editor.has_failed)
        return subject;
    Subject *edited = subject_with_edits(subject, &editor.edits, &additions->edits);
    subject_close(edited->lint.module ? subject : edited);
    return edited->lint.module ? edited : subject;
}
