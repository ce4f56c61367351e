#include "embed.h"

#include "directives.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_INCLUDE_DEPTH = 64, MAX_CONDITIONAL_DEPTH = 256 };

/* A backend's lowering header stands in for these. */
static const char *const supplied_headers[] = {
    "ferry/kernel.h", "ferry/ferry.h",   "ferry/base.h",  "ferry/device.h", "ferry/memory.h",
    "ferry/native.h", "ferry/profile.h", "ferry/queue.h", "ferry/shape.h",  "ferry/status.h",
    "float.h",        "inttypes.h",      "limits.h",      "math.h",         "stdbool.h",
    "stddef.h",       "stdint.h",        "stdio.h",       "stdlib.h",       NULL};

/* Headers in here are never copied, even where an option names the folder. */
static const char system_folder[] = "/usr/include";

/* A header that has been copied, and guards against being read again. */
typedef struct {
    dev_t device;
    ino_t inode;
    int branch; /* the innermost conditional branch around the copy, or 0 */
} guarded_copy;

typedef struct {
    const command *compile;
    text out;
    struct {
        int id;
        bool host_only;
    } branches[MAX_CONDITIONAL_DEPTH]; /* the open ones, include guards aside; 0 is the file */
    int depth, branch_count;
    guarded_copy *copies;
    size_t copy_count;
} flattener;

static void copy_file(flattener *state, const char *path, int include_depth);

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
    append_format(&state->out, "#line %d \"", line);
    append_escaped(&state->out, path);
    append(&state->out, "\"\n", 2);
}

static char *existing_file(char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
        return path;
    free(path);
    return NULL;
}

static char *search_folders(const word_list *folders, const char *name)
{
    char *path = NULL;
    for (size_t i = 0; !path && i < folders->count; i++) {
        if (strcmp(folders->items[i], system_folder) != 0 || strncmp(name, "ferry/", 6) == 0)
            path = existing_file(formatted("%s/%s", folders->items[i], name));
    }
    return path;
}

static char *find_header(const command *compile, const char *name, const char *quoted_in)
{
    if (*name == '/')
        return existing_file(formatted("%s", name));
    char *path = NULL;
    if (quoted_in) {
        const char *slash = strrchr(quoted_in, '/');
        path = existing_file(
            formatted("%.*s%s", slash ? (int)(slash - quoted_in) + 1 : 0, quoted_in, name));
        if (!path)
            path = search_folders(&compile->quote_folders, name);
    }
    return path ? path : search_folders(&compile->include_folders, name);
}

/* A header that is not found keeps its #include, which fails only if a device reaches it. */
static bool copy_header(flattener *state, const char *argument, const char *includer,
                        int include_depth)
{
    if (state->branches[state->depth].host_only || (*argument != '"' && *argument != '<'))
        return false;
    char *name = formatted("%.*s", (int)strcspn(argument + 1, "\">"), argument + 1);
    if (strcmp(name, "assert.h") == 0) {
        free(name);
        name = formatted("ferry/lowering/common/assert.h");
    }
    bool supplied = is_one_of(name, supplied_headers);
    char *path =
        supplied ? NULL : find_header(state->compile, name, *argument == '"' ? includer : NULL);
    bool copied = supplied || path;
    if (path)
        copy_file(state, path, include_depth + 1);
    free(path);
    free(name);
    return copied;
}

/* Whether an earlier copy has been read whenever this place is. If not, records this one. */
static bool already_copied(flattener *state, const struct stat *file)
{
    for (size_t i = 0; i < state->copy_count; i++) {
        const guarded_copy *copy = &state->copies[i];
        for (int depth = 0; depth <= state->depth; depth++) {
            if (copy->device == file->st_dev && copy->inode == file->st_ino &&
                copy->branch == state->branches[depth].id)
                return true;
        }
    }
    state->copies = grow(state->copies, (state->copy_count + 1) * sizeof *state->copies);
    state->copies[state->copy_count++] =
        (guarded_copy){file->st_dev, file->st_ino, state->branches[state->depth].id};
    return false;
}

/* The same for every copy of a file, and from build to build. */
static size_t file_number(const flattener *state, const struct stat *file)
{
    size_t number = 0;
    while (state->copies[number].device != file->st_dev ||
           state->copies[number].inode != file->st_ino)
        number++;
    return number;
}

/* Follows the conditionals, and says whether the directive ends a branch. */
static bool track_branches(flattener *state, const directive *line, const char *path)
{
    bool alternative = strncmp(line->keyword, "el", 2) == 0;
    bool closes = alternative || strcmp(line->keyword, "endif") == 0;
    if (closes && state->depth > 0)
        state->depth--;
    if (alternative || opens_conditional(line)) {
        if (++state->depth == MAX_CONDITIONAL_DEPTH)
            die("%s: conditionals nest more than %d deep", path, MAX_CONDITIONAL_DEPTH);
        state->branches[state->depth].id = ++state->branch_count;
        state->branches[state->depth].host_only =
            state->branches[state->depth - 1].host_only ||
            (strcmp(line->keyword, "if") == 0 && strcmp(line->argument, "FERRY_HOST_CODE") == 0);
    }
    return closes;
}

static void copy_lines(flattener *state, const scanned_file *file, const char *path,
                       int include_depth)
{
    size_t done = 0;
    mark_line(state, 1, path);
    for (size_t i = 0; i < file->count; i++) {
        const directive *line = &file->directives[i];
        append(&state->out, file->content.data + done, line->begin - done);
        done = line->end;
        bool is_guard = file->has_guard && (i == 0 || i == file->count - 1);
        bool ends_branch = !is_guard && track_branches(state, line, path);
        bool replaced =
            is_pragma_once(line) || (strcmp(line->keyword, "include") == 0 &&
                                     copy_header(state, line->argument, path, include_depth));
        if (!replaced)
            append(&state->out, file->content.data + line->begin, line->end - line->begin);
        /* A skipped branch skips its #line directives too. */
        if (replaced || ends_branch)
            mark_line(state, line->next_line, path);
    }
    append(&state->out, file->content.data + done, file->content.length - done);
}

static void copy_file(flattener *state, const char *path, int include_depth)
{
    struct stat identity;
    if (include_depth > MAX_INCLUDE_DEPTH)
        die("%s: headers nest more than %d deep; does one include itself without a guard?", path,
            MAX_INCLUDE_DEPTH);
    if (stat(path, &identity) != 0)
        die("%s: %s", path, strerror(errno));
    scanned_file file = scan_file(path);
    if (!(file.has_guard || file.has_pragma_once) || !already_copied(state, &identity)) {
        if (file.has_pragma_once) {
            size_t number = file_number(state, &identity);
            append_format(&state->out, "#ifndef FERRY_ONCE_%zu_\n#define FERRY_ONCE_%zu_\n", number,
                          number);
        }
        copy_lines(state, &file, path, include_depth);
        if (file.has_pragma_once)
            append_format(&state->out, "#endif\n");
    }
    free_scanned_file(&file);
}

text flatten_source(const command *compile)
{
    flattener state = {.compile = compile};
    append_format(&state.out, "%s", compile->definitions.data ? compile->definitions.data : "");
    for (size_t i = 0; i < compile->forced_includes.count; i++) {
        char *argument = formatted("\"%s\"", compile->forced_includes.items[i]);
        copy_header(&state, argument, "", 0);
        free(argument);
    }
    copy_file(&state, compile->source, 0);
    free(state.copies);
    return state.out;
}

text flatten_kernel_file(const command *compile)
{
    text marked = {0}, source = flatten_source(compile);
    append_format(&marked, "%s%s", KERNEL_FILE_HEADING, source.data);
    free(source.data);
    return marked;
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
