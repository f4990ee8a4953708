// The recipes of a Makefile, with its variables expanded and prerequisites first, are one script.
// So a rule that reads what another wrote continues that rule's pipeline.
#include "base/regex.h"
#include "readers/files/paths.h"
#include "readers/shell/script.h"

#include <ctype.h>
#include <string.h>

enum { MOST_DEPTH = 32, MOST_EXPANSIONS = 1000000, BYTES_FOR_AN_EXPANSION = 10 };

typedef VEC(Excerpt) Excerpts;

typedef struct {
    Arena *arena;
    Map variables; // from a name to its Excerpt; NULL where a condition decides
    Map assigned;  // from a name to the Decoded of its value, which `+=` adds to
    Decoded script;
    size_t expansions;
} Make;

static void expand(Make *make, Excerpt text, size_t depth);

// It is unknown within its own value, as in `FLAGS = $(FLAGS) -a`.
static void expand_variable(Make *make, Str name, Excerpt *value, size_t depth) {
    map_put(&make->variables, name, NULL);
    expand(make, *value, depth + 1);
    map_put(&make->variables, name, value);
}

// Gives where the reference ends.
static size_t expand_reference(Make *make, Excerpt text, size_t at, size_t depth) {
    const char opener = excerpt_at(text, at + 1), closer = opener == '(' ? ')' : '}';
    const bool is_bracketed = opener == '(' || opener == '{';
    size_t end = at + 2;
    for (size_t open = 1; is_bracketed && end < text.text.length; end++) {
        if (text.text.data[end] == closer && --open == 0)
            break;
        open += text.text.data[end] == opener;
    }
    const Str name = excerpt_part(text, at + 1 + is_bracketed, end).text;
    Excerpt *value = map_get(&make->variables, name);
    if (value)
        expand_variable(make, name, value, depth);
    else if (opener == '$')
        decoded_put(&make->script, '$', excerpt_offset(text, at));
    else if (str_is(name, "CURDIR") || str_is(name, "PWD"))
        decoded_put(&make->script, '.', excerpt_offset(text, at));
    else
        decoded_put_unknown(&make->script, name, excerpt_offset(text, at));
    return end + is_bracketed;
}

static void expand(Make *make, Excerpt text, size_t depth) {
    if (depth > MOST_DEPTH) {
        decoded_put_unknown(&make->script, str_of("flags"), text.span.start);
        return;
    }
    make->script.is_cut |= ++make->expansions > MOST_EXPANSIONS;
    for (size_t at = 0; at < text.text.length && !make->script.is_cut;) {
        if (text.text.data[at] == '$' && at + 1 < text.text.length) {
            at = expand_reference(make, text, at, depth);
            continue;
        }
        decoded_put(&make->script, text.text.data[at], excerpt_offset(text, at));
        at++;
    }
}

static Excerpt expanded(Make *make, Excerpt text) {
    const Decoded script = make->script;
    make->script = decoded_new(make->arena, script.source);
    make->script.is_cut = script.is_cut;
    expand(make, text, 0);
    Decoded value = make->script;
    make->script = script;
    make->script.is_cut |=
        value.is_cut ||
        (make->expansions += value.text.length / BYTES_FOR_AN_EXPANSION) > MOST_EXPANSIONS;
    return decoded_finish(&value);
}

static Excerpts logical_lines(Arena *arena, const Source *source) {
    Excerpts lines = {0};
    Decoded line = decoded_new(arena, source);
    const Excerpt file = excerpt_of_file(source);
    for (size_t at = 0; at <= file.text.length; at++) {
        const char byte = excerpt_at(file, at);
        if (excerpt_has_at(file, at, "\\\n") || excerpt_has_at(file, at, "\\\r\n")) {
            decoded_put(&line, ' ', excerpt_offset(file, at));
            at += excerpt_at(file, at + 1) == '\r' ? 2 : 1;
        } else if (byte && byte != '\n') {
            decoded_put(&line, byte, excerpt_offset(file, at));
        } else if (line.text.length) {
            VEC_PUSH(arena, &lines, decoded_finish(&line));
            line = decoded_new(arena, source);
        }
    }
    return lines;
}

static bool find(const char *pattern, Excerpt line, RegexMatch *match) {
    return regex_find(regex_get(pattern, NULL), line.text, 0, match);
}

static Excerpt group_of(Excerpt line, const RegexMatch *match, size_t group) {
    const size_t start = (size_t)(match->groups[group].data - line.text.data);
    return excerpt_trimmed(excerpt_part(line, start, start + match->groups[group].length));
}

static void set_variable(Make *make, Str name, const Excerpt *value) {
    map_put(&make->variables, name,
            value ? arena_copy(make->arena, value, 1, sizeof *value) : NULL);
}

static void assign(Make *make, Excerpt line, const RegexMatch *match, bool is_conditional) {
    const Str name = match->groups[1], sign = match->groups[2];
    const Excerpt *old = map_get(&make->variables, name);
    Decoded *value = map_get(&make->assigned, name);
    const bool appends = str_is(sign, "+") && value;
    if (str_is(sign, "?") && value)
        return;
    if (appends && old) {
        decoded_put(value, ' ', old->span.end);
    } else {
        map_put(&make->assigned, name, value = NEW(make->arena, Decoded));
        *value = decoded_new(make->arena, line.span.source);
    }
    const Excerpt written = group_of(line, match, 3);
    decoded_append(value, sign.length && *sign.data == ':' ? expanded(make, written) : written);
    make->script.is_cut |= value->is_cut;
    const Excerpt text = decoded_finish(value);
    const bool is_known = !is_conditional && !str_is(sign, "!") && (old || !appends);
    set_variable(make, name, is_known ? &text : NULL);
}

static void read_variables(Make *make, const Excerpts *lines) {
    size_t conditions = 0;
    RegexMatch match;
    VEC_EACH(line, lines) {
        conditions += find("\\A *ifn?(eq|def)\\b", *line, &match);
        conditions -= conditions && find("\\A *endif\\b", *line, &match);
        if (find("\\A *(?:export +|override +)*([\\w.-]+)\\s*(:*|[+?!])=([^#]*)", *line, &match))
            assign(make, *line, &match, conditions > 0);
    }
}

typedef struct {
    Excerpt target;
    Excerpt inputs;
    Excerpts recipe;
    bool is_entered;
} Rule;

typedef VEC(Rule *) Rules;

static Rules read_rules(Make *make, const Excerpts *lines) {
    Rules rules = {0};
    RegexMatch match;
    VEC_EACH(line, lines) {
        if (excerpt_at(*line, 0) == '\t' && rules.count) {
            VEC_PUSH(make->arena, &VEC_LAST(&rules)->recipe, *line);
        } else if (find("\\A([^\\s#:=]+)[^#:=]*::?(?![:=])([^#|;]*)", *line, &match)) {
            VEC_PUSH(make->arena, &rules, NEW(make->arena, Rule));
            VEC_LAST(&rules)->target = expanded(make, group_of(*line, &match, 1));
            VEC_LAST(&rules)->inputs = expanded(make, group_of(*line, &match, 2));
        }
    }
    return rules;
}

// Empty after the last.
static Excerpt next_word(Excerpt *text) {
    const Excerpt rest = excerpt_trimmed(*text);
    size_t length = 0;
    while (length < rest.text.length && !isspace((unsigned char)rest.text.data[length]))
        length++;
    *text = excerpt_from(rest, length);
    return excerpt_part(rest, 0, length);
}

// Each line has a shell of its own.
static void put_recipe(Make *make, const Rule *rule) {
    Excerpt rest = rule->inputs;
    const Excerpt input = next_word(&rest);
    set_variable(make, str_of("@"), &rule->target);
    set_variable(make, str_of("<"), input.text.length ? &input : NULL);
    set_variable(make, str_of("^"), input.text.length ? &rule->inputs : NULL);
    RegexMatch match;
    VEC_EACH(line, &rule->recipe) {
        find("\\A[\\s@+-]*", *line, &match);
        if (memchr(line->text.data, '-', match.groups[0].length)) // make ignores its failure
            decoded_put_text(&make->script, "! ", line->span.start);
        expand(make, excerpt_from(*line, match.groups[0].length), 0);
        decoded_put_text(&make->script, "\ncd ${0%/*}\n", line->span.end);
    }
}

static void put_rule(Make *make, const Map *by_target, Rule *rule, size_t depth) {
    if (!rule || rule->is_entered || depth > MOST_DEPTH)
        return;
    rule->is_entered = true;
    for (Excerpt rest = rule->inputs; rest.text.length;)
        put_rule(make, by_target, map_get(by_target, next_word(&rest).text), depth + 1);
    put_recipe(make, rule);
}

void read_makefile(Reading *reading, const Source *source) {
    Arena *arena = reading->arena;
    Make make = {arena, .variables.arena = arena, .assigned.arena = arena,
                 .script = decoded_new(arena, source)};
    const Excerpts lines = logical_lines(arena, source);
    read_variables(&make, &lines);
    const Rules rules = read_rules(&make, &lines);
    Map by_target = {.arena = arena};
    VEC_EACH(rule, &rules)
        if ((*rule)->recipe.count)
            map_put(&by_target, (*rule)->target.text, *rule);
    VEC_EACH(rule, &rules)
        put_rule(&make, &by_target, *rule, 0);
    script_read_decoded(reading, (Script){.folder = path_folder(arena, source->path)},
                        &make.script);
}
