// libedit's callbacks take no pointer of ours, and there is one terminal, so the state is static.
#include "explain/debugger/console.h"

#include "explain/debugger/commands.h"
#include "readers/files/paths.h"

#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_HISTORY = 1000, MOST_LISTED = 100 };

static EditLine *editor;
static History *past;
static const char *history_path;
static Completer *offers_for;
static const char *present_prompt;

static const char *give_prompt(EditLine *line) {
    (void)line;
    return present_prompt;
}

static void list_offers(Arena *arena, const Texts *offers) {
    Page page = page_for(arena, stdout);
    const size_t shown = offers->count < MOST_LISTED ? offers->count : MOST_LISTED;
    size_t width = 1;
    for (size_t i = 0; i < shown; i++)
        width = strlen(offers->items[i]) + 2 > width ? strlen(offers->items[i]) + 2 : width;
    const size_t columns = width < page.width ? page.width / width : 1;
    for (size_t i = 0; i < shown; i++)
        page_format(&page, STYLE_PLAIN, "%s%-*s", i % columns ? "" : "\n", (int)width,
                    offers->items[i]);
    if (shown < offers->count)
        page_format(&page, STYLE_DIM, "\nand %zu more", offers->count - shown);
    buffer_add_char(&page.buffer, '\n');
    page_flush(&page, stdout);
}

// Types as much as all offers share. Where that is nothing, it lists them.
static unsigned char apply_offers(Arena *arena, const char *text, const Texts *offers) {
    size_t typed = 0, common = strlen(offers->items[0]);
    for (const size_t length = strlen(text);
         typed < length && !strchr(WORD_BREAKS, text[length - typed - 1]);)
        typed++;
    VEC_EACH(offer, offers)
        while (strncmp(*offer, offers->items[0], common) != 0)
            common--;
    if (offers->count > 1 && common <= typed) {
        list_offers(arena, offers);
        return CC_REDISPLAY;
    }
    const bool ends_word =
        offers->count == 1 && !text_ends_with(offers->items[0], "=") && !strchr(text, '(');
    if (common >= typed)
        el_insertstr(editor, text_format(arena, "%.*s%s", (int)(common - typed),
                                         offers->items[0] + typed, ends_word ? " " : ""));
    return CC_REFRESH;
}

static unsigned char complete(EditLine *line, int key) {
    (void)key;
    Arena *arena = arena_new();
    const LineInfo *info = el_line(line);
    const char *text = str_copy(arena, (Str){info->buffer, (size_t)(info->cursor - info->buffer)});
    Texts offers = {0};
    for (char *rest = text_copy(arena, offers_for(text)); rest && *rest;)
        VEC_PUSH(arena, &offers, strsep(&rest, "\n"));
    const unsigned char result = offers.count ? apply_offers(arena, text, &offers) : CC_ERROR;
    arena_free(arena);
    return result;
}

// A history that cannot be kept is no reason to stop.
static void keep_history(void) {
    HistEvent event;
    path_make_own_folders(arena_permanent(), history_path);
    history(past, &event, H_SAVE, history_path);
}

void console_open(Completer *completer) {
    HistEvent event;
    setlocale(LC_CTYPE, "");
    offers_for = completer;
    past = history_init();
    history(past, &event, H_SETSIZE, MOST_HISTORY);
    history(past, &event, H_SETUNIQUE, 1);
    history_path = path_of_own_file(arena_permanent(), "XDG_STATE_HOME", ".local/state", "history");
    if (history_path)
        history(past, &event, H_LOAD, history_path);
    editor = el_init("passlint", stdin, stdout, stderr);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_PROMPT, give_prompt);
    el_set(editor, EL_HIST, history, past);
    el_set(editor, EL_ADDFN, "complete", "Complete a word", complete);
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(editor, EL_BIND, "\033[3~", "ed-delete-next-char", NULL);
    el_source(editor, NULL);
}

const char *console_read(const char *prompt) {
    static char *line;
    present_prompt = prompt;
    const char *read;
    int count;
    while (!(read = el_gets(editor, &count)) && count < 0 && errno == EINTR)
        putchar('\n');
    free(line);
    line = read ? strndup(read, strcspn(read, "\n")) : NULL;
    HistEvent event;
    if (line && str_trim(str_of(line)).length)
        history(past, &event, H_ENTER, line);
    return line;
}

void console_close(void) {
    if (history_path)
        keep_history();
    el_end(editor);
    history_end(past);
}
