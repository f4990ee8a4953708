// `save`. Edits are always measured from the files as they were first read, so after an earlier
// `save` they replace what that has written.
#include "explain/debugger/commands.h"

#include "base/save.h"
#include "explain/prose.h"
#include "explain/snapshot.h"
#include "pipeline/print.h"
#include "readers/files/paths.h"
#include "readers/forms.h"
#include "readers/writing/commit.h"
#include "readers/writing/rewrite.h"

#include <signal.h>

static void print_written(Call *call, const char *path) {
    page_add(call->page, STYLE_SUCCESS, "written: ");
    page_paragraph(call->page, STYLE_PLAIN, path, 0);
}

static const char *text_for(Call *call, const char *path) {
    const Session *session = call->session;
    if (!text_ends_with(path, ".mlir")) {
        const bool is_spec = text_ends_with(path, ".yaml") || text_ends_with(path, ".yml");
        return pipeline_print_as(call->arena, session->version->pipeline, session->pair.target,
                                 is_spec ? FORM_SPEC : FORM_TEXT);
    }
    const Story *story = call_traced(call);
    const char *text = story ? snapshot_text(story, session->cursor.position, EXTENT_WHOLE) : NULL;
    if (story && !text)
        call_refuse(call, "MLIR fails to print the IR here");
    return text;
}

static void save_as(Call *call, const char *path) {
    Session *session = call->session;
    if (path_is_file(path) && !call_refuse(call, "`%s` is there already; give a new name", path))
        return;
    const char *text = text_for(call, path);
    const char *reason = text ? save_file(call->arena, path, str_of(text)) : NULL;
    if (!text || (reason && !call_refuse(call, "cannot write `%s`: %s", path, reason)))
        return;
    print_written(call, path);
    if (text_ends_with(path, ".mlir"))
        return;
    Version *saved = arena_copy(session->shared, session->saved, 1, sizeof *saved);
    saved->pipeline = session->version->pipeline;
    session->saved = saved;
}

// From the files as they were read to the present version. False after a refusal.
static bool find_changes(Call *call, FileChanges *changes) {
    const Session *session = call->session;
    const Version *version = session->version;
    Rewrite rewrite = {0};
    if (!pipelines_equal(version->pipeline, session->first->pipeline))
        rewrite = session->pair.home
                      ? rewrite_pipeline(call->arena, &session->pair, version->pipeline)
                      : (Rewrite){.obstacle = "no file holds a pipeline for this module"};
    if (version->module.source != session->pair.module.source)
        VEC_PUSH(call->arena, &rewrite.edits,
                 edit_between(call->arena, session->pair.module, version->module));
    *changes = changes_from(call->arena, &rewrite.edits);
    VEC_EACH(change, changes)
        if (!change_is_writable(change))
            rewrite.obstacle = "the pipeline was not read from a file";
    return !rewrite.obstacle ||
           call_refuse(call, "%s; `save FILE` writes the pipeline to a new one", rewrite.obstacle);
}

static bool has_change_to(const FileChanges *changes, const char *path) {
    VEC_EACH(change, changes)
        if (text_equal(change->before->path, path))
            return true;
    return false;
}

// From the files as they are now. One whose edits have all been undone gets its first text back.
static FileChanges outstanding(Call *call, FileChanges wanted) {
    FileChanges changes = {0};
    VEC_EACH(earlier, &call->session->on_disk)
        if (!has_change_to(&wanted, earlier->before->path))
            VEC_PUSH(call->arena, &wanted, (FileChange){earlier->before, earlier->before});
    VEC_EACH(change, &wanted) {
        const Source *now = change->before;
        VEC_EACH(earlier, &call->session->on_disk)
            if (text_equal(earlier->before->path, now->path))
                now = earlier->after;
        if (!text_equal(now->text, change->after->text))
            VEC_PUSH(call->arena, &changes, (FileChange){now, change->after});
    }
    return changes;
}

static void remember(Session *session, const FileChanges *written) {
    session->on_disk = (FileChanges){0};
    VEC_EACH(change, written)
        VEC_PUSH(session->shared, &session->on_disk,
                 (FileChange){change->before, source_new(session->shared, change->after->path,
                                                         span_text(span_whole(change->after)))});
    session->saved = session->version;
}

static void save_in_place(Call *call) {
    FileChanges wanted;
    if (!find_changes(call, &wanted))
        return;
    const FileChanges changes = outstanding(call, wanted);
    Diagnostics errors = {.arena = call->arena};
    if (!changes_commit(call->arena, &changes, &errors)) {
        call_refuse(call, "%s", errors.items[0]->message);
        return;
    }
    remember(call->session, &wanted);
    VEC_EACH(change, &changes)
        print_written(call, change->before->path);
    if (!changes.count)
        prose_print(call->page, STYLE_PLAIN, "The files already hold this.", 0);
}

void do_save(Call *call) {
    const char *path = str_copy(call->arena, str_trim(str_of(call->operands)));
    if (*path) {
        save_as(call, path);
        return;
    }
    // Ctrl-C must not come between writing the files and remembering that.
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    save_in_place(call);
    sigprocmask(SIG_SETMASK, &before, NULL);
}
