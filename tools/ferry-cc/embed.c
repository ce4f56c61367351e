#include "embed.h"

#include "branches.h"
#include "has_include.h"
#include "host_macros.h"
#include "long_double.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_INCLUDE_DEPTH = 64 };

/* A header that has been copied, and guards against being read again. */
typedef struct {
    struct stat file;
    char *guard; /* NULL for #pragma once */
    int branch;  /* the innermost one around the copy, or -1 once its guard has been undefined */
} guarded_copy;

/* Where a header was left out. Which of its macros go there is known only at the end. */
typedef struct {
    size_t offset;
    const inclusion *header;
} gap;

typedef struct {
    const host_view *host;
    device_text out;
    macro_choice macros;
    branch_stack branches; /* include guards aside */
    word_list has_include_aliases;
    bool wants_only_macros, has_passed_host_header;
    int include_depth;
    guarded_copy *copies;
    gap *gaps;
    size_t copy_count, gap_count;
} flattener;

/* A file that is being copied. */
typedef struct {
    const header *found;
    struct stat identity;
    scanned_file scanned;
} open_file;

static void copy_file(flattener *state, const header *found);

static void append_escaped(text *to, const char *data)
{
    for (; *data; data++) {
        unsigned char byte = (unsigned char)*data;
        if (byte == '\n')
            append(to, "\\n\"\n\"", 5);
        else if (byte < ' ' || byte > '~' || strchr("\"\\?", byte))
            append_format(to, "\\%03o", byte);
        else
            append(to, data, 1);
    }
}

static void mark_line(flattener *state, int line, const char *path)
{
    append_format(&state->out.content, "#line %d \"", line);
    append_escaped(&state->out.content, path);
    append(&state->out.content, "\"\n", 2);
}

static void leave_gap(flattener *state, const inclusion *left_out)
{
    leave_out(&state->macros, left_out);
    state->gaps = grow(state->gaps, (state->gap_count + 1) * sizeof *state->gaps);
    state->gaps[state->gap_count++] = (gap){state->out.content.length, left_out};
}

static bool is_included_by(const host_view *host, const inclusion *each, const open_file *file)
{
    return each->name && is_same_file(&host->inclusions[each->includer].file, &file->identity);
}

/* Says whether the host reached this #include. */
static bool leave_gaps_for(flattener *state, const open_file *includer, const char *name)
{
    bool was_reached = false;
    for (size_t i = 0; i < state->host->inclusion_count; i++) {
        const inclusion *each = &state->host->inclusions[i];
        if (is_included_by(state->host, each, includer) && starts_with(name, each->name)) {
            leave_gap(state, each);
            was_reached = true;
        }
    }
    return was_reached;
}

/* What the host made of `#include MACRO`, or NULL if it did not get there. */
static const char *computed_name(const host_view *host, const open_file *file, int first_line,
                                 const directive *line)
{
    const char *name = NULL;
    for (size_t i = 0; i < host->inclusion_count; i++) {
        const inclusion *each = &host->inclusions[i];
        if (!is_included_by(host, each, file) || each->line < first_line ||
            each->line >= line->next_line)
            continue;
        if (name && strcmp(name, each->name) != 0)
            die("%s:%d: this #include names both %s and %s, and a GPU's text can hold only one",
                file->found->path, first_line, name, each->name);
        name = each->name;
    }
    return name;
}

static void copy_assert_header(flattener *state)
{
    header found = find_header(state->host, "<ferry/lowering/gpu/assert.h>", NULL, false);
    if (found.path)
        copy_file(state, &found);
    free(found.path);
}

/* Says whether the #include is dealt with. One that stays fails if a device reaches it. */
static bool copy_header(flattener *state, const open_file *includer, const directive *line)
{
    if (is_host_only(&state->branches)) {
        state->has_passed_host_header = true;
        return false;
    }
    const char *name = line->argument;
    if (*name != '"' && *name != '<') {
        int first_line = line->next_line;
        for (size_t i = line->begin; i < line->end; i++)
            first_line -= includer->scanned.content.data[i] == '\n';
        if (!(name = computed_name(state->host, includer, first_line, line)))
            return false;
    }
    bool is_next = strcmp(line->keyword, "include_next") == 0 && state->include_depth > 1;
    header found = find_header(state->host, name, includer->found, is_next);
    header_kind kind = kind_of_header(state->host, found.path, name);
    bool was_reached = false;
    if (kind == COPIED_HEADER)
        copy_file(state, &found);
    else if (kind != ABSENT_HEADER)
        was_reached = leave_gaps_for(state, includer, name);
    if (kind == ASSERT_HEADER)
        copy_assert_header(state);
    free(found.path);
    /* A system header that the host passes over may be one that a device's compiler has. */
    return kind == SYSTEM_HEADER ? was_reached : kind != ABSENT_HEADER;
}

/* Whether an earlier copy has been read whenever this place is. If not, records this one. */
static bool already_copied(flattener *state, const open_file *file)
{
    const branch_stack *branches = &state->branches;
    for (size_t i = 0; i < state->copy_count; i++) {
        for (int depth = 0; depth <= branches->depth; depth++) {
            if (is_same_file(&state->copies[i].file, &file->identity) &&
                state->copies[i].branch == branches->open[depth].id)
                return true;
        }
    }
    state->copies = grow(state->copies, (state->copy_count + 1) * sizeof *state->copies);
    state->copies[state->copy_count++] = (guarded_copy){
        file->identity, file->scanned.has_pragma_once ? NULL : formatted("%s", file->scanned.guard),
        branches->open[branches->depth].id};
    return false;
}

/* The same for every copy of a file, and from build to build. */
static size_t file_number(const flattener *state, const struct stat *file)
{
    size_t number = 0;
    while (!is_same_file(&state->copies[number].file, file))
        number++;
    return number;
}

static void note_macro(flattener *state, const directive *line, bool is_guard)
{
    char *name = formatted("%.*s", (int)name_length(line->argument), line->argument);
    for (size_t i = 0; strcmp(line->keyword, "undef") == 0 && i < state->copy_count; i++) {
        if (state->copies[i].guard && strcmp(state->copies[i].guard, name) == 0)
            state->copies[i].branch = -1;
    }
    bool has_value = line->argument[strlen(name)] == ' ' || line->argument[strlen(name)] == '\t';
    if (state->has_passed_host_header && !is_host_only(&state->branches) &&
        ((is_guard && has_value) || gives_default(&state->branches, line)))
        add_new_word(&state->out.defaults, name);
    free(name);
}

static bool is_about_its_file(const directive *line)
{
    return is_pragma_once(line) ||
           (strcmp(line->keyword, "pragma") == 0 && ends_with(line->argument, " system_header"));
}

/* Says whether something else has taken the directive's place. */
static bool replace_directive(flattener *state, const open_file *file, const directive *line)
{
    if (is_about_its_file(line))
        return true;
    if (is_one_of(line->keyword, (const char *[]){"include", "include_next", NULL}))
        return copy_header(state, file, line);
    if (is_host_only(&state->branches))
        return false;
    add_names(&state->macros.used, line->argument, strlen(line->argument));
    char *answered =
        answer_has_include(state->host, file->found, line, &state->has_include_aliases);
    if (!answered)
        return false;
    append_format(&state->out.content, "%s", answered);
    free(answered);
    return true;
}

static void copy_code(flattener *state, const scanned_file *file, size_t begin, size_t end)
{
    if (state->wants_only_macros)
        return;
    append_without_long_double(&state->out.content, file, begin, end);
    if (!is_host_only(&state->branches))
        add_names(&state->macros.used, file->code + begin, end - begin);
}

static void copy_lines(flattener *state, const open_file *opened)
{
    const scanned_file *file = &opened->scanned;
    const char *path = opened->found->path;
    int outer_depth = state->branches.outer_depth;
    state->branches.outer_depth = state->branches.depth;
    size_t done = 0;
    mark_line(state, 1, path);
    for (size_t i = 0; i < file->count; i++) {
        const directive *line = &file->directives[i];
        copy_code(state, file, done, line->begin);
        done = line->end;
        bool is_guard = file->guard && (i == 0 || i == file->count - 1);
        bool ends_branch = !is_guard && track_branches(&state->branches, line, path);
        note_macro(state, line, file->guard && i == 1);
        bool replaced = replace_directive(state, opened, line);
        if (!replaced)
            append_without_long_double(&state->out.content, file, line->begin, line->end);
        /* A skipped branch skips its #line directives too. */
        if (replaced || ends_branch)
            mark_line(state, line->next_line, path);
    }
    copy_code(state, file, done, file->content.length);
    state->branches.depth = state->branches.outer_depth;
    state->branches.outer_depth = outer_depth;
}

static void copy_file(flattener *state, const header *found)
{
    open_file file = {.found = found};
    if (++state->include_depth > MAX_INCLUDE_DEPTH)
        die("%s: headers nest more than %d deep; does one include itself without a guard?",
            found->path, MAX_INCLUDE_DEPTH);
    if (stat(found->path, &file.identity) != 0)
        die("%s: %s", found->path, strerror(errno));
    add_new_word(&state->out.files, found->path);
    file.scanned = scan_file(found->path);
    bool is_once = file.scanned.has_pragma_once;
    if (!(file.scanned.guard || is_once) || !already_copied(state, &file)) {
        if (is_once) {
            size_t number = file_number(state, &file.identity);
            append_format(&state->out.content, "#ifndef FERRY_ONCE_%zu_\n#define FERRY_ONCE_%zu_\n",
                          number, number);
        }
        copy_lines(state, &file);
        if (is_once)
            append_format(&state->out.content, "#endif\n");
    }
    free_scanned_file(&file.scanned);
    state->include_depth--;
}

static void copy_forced_file(flattener *state, const inclusion *forced)
{
    if (!is_plain_file(forced->path) && forced->first_macro == forced->end_macro)
        return; /* such as /dev/null */
    header found = header_at(state->host, forced->path);
    header_kind kind = kind_of_header(state->host, found.path, NULL);
    state->wants_only_macros = forced->gives_only_macros;
    state->include_depth++;
    if (kind == COPIED_HEADER)
        copy_file(state, &found);
    else if (kind == ABSENT_HEADER)
        append_format(&state->out.content, "#error a device cannot include %s\n", found.path);
    else
        leave_gap(state, forced);
    if (kind == ASSERT_HEADER)
        copy_assert_header(state);
    state->include_depth--;
    state->wants_only_macros = false;
    free(found.path);
}

static void fill_gaps(flattener *state, const char *heading)
{
    text *copied = &state->out.content, whole = {0};
    finish_macro_choice(&state->macros);
    append_format(&whole, "%s", heading);
    /* The backends look for this line, and choose their compilers' options by it. */
    if (is_defined_by_options(state->host, "__FAST_MATH__"))
        append_format(&whole, "#define FERRY_FAST_MATH_ 1\n");
    append_initial_macros(&whole, &state->macros);
    size_t done = 0;
    for (size_t i = 0; i < state->gap_count; i++) {
        append(&whole, copied->data + done, state->gaps[i].offset - done);
        append_macros_of(&whole, &state->macros, state->gaps[i].header);
        done = state->gaps[i].offset;
    }
    append(&whole, copied->data + done, copied->length - done);
    free(copied->data);
    *copied = whole;
}

device_text flatten_source(const char *source, const host_view *host, const char *heading)
{
    flattener state = {.host = host, .macros = start_macro_choice(host)};
    for (size_t i = 0; i < host->inclusion_count; i++) {
        if (host->inclusions[i].is_forced)
            copy_forced_file(&state, &host->inclusions[i]);
    }
    header file = {formatted("%s", source), -1};
    copy_file(&state, &file);
    fill_gaps(&state, heading);

    for (size_t i = 0; i < state.copy_count; i++)
        free(state.copies[i].guard);
    free(state.copies);
    free(state.gaps);
    free(file.path);
    free_words(&state.has_include_aliases);
    free_macro_choice(&state.macros);
    return state.out;
}

void free_device_text(device_text *flat)
{
    free(flat->content.data);
    free_words(&flat->files);
    free_words(&flat->defaults);
}

void write_as_string(const char *path, const char *declaration, const text *content)
{
    text code = {0};
    append_format(&code, "%s = __extension__\n\"", declaration);
    append_escaped(&code, content->data);
    append_format(&code, "\";\n");
    write_file(path, &code);
    free(code.data);
}
