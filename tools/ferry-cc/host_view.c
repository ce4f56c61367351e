#include "host_view.h"

#include "job.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NESTING = 512, KERNEL_FILE = 0 };

static const char end_of_folders[] = "End of search list.\n";

/* Follows the line markers of preprocessed text. */
typedef struct {
    host_view *view;
    int places[MAX_NESTING], depth;
    int line;
    int macro_files_left; /* those of -imacros come first among the forced files */
    bool awaits_file;     /* the last inclusion is an #include that has not been entered */
} reader;

static void add_folder(host_view *view, const char *start, size_t length)
{
    while (length > 1 && start[length - 1] == '/')
        length--;
    char *folder = formatted("%.*s", (int)length, start);
    add_word(&view->folders, folder);
    free(folder);
}

static void add_macro(host_view *view, const char *directive, int place)
{
    const char *name = strchr(directive, ' ') + 1;
    int length = (int)strlen(directive);
    while (directive[length - 1] == ' ')
        length--;
    view->macros = grow(view->macros, (view->macro_count + 1) * sizeof *view->macros);
    view->macros[view->macro_count++] =
        (host_macro){formatted("%.*s", length, directive),
                     formatted("%.*s", (int)name_length(name), name), place};
}

static inclusion *add_inclusion(host_view *view, int includer)
{
    view->inclusions =
        grow(view->inclusions, (view->inclusion_count + 1) * sizeof *view->inclusions);
    inclusion *added = &view->inclusions[view->inclusion_count++];
    *added = (inclusion){
        .includer = includer, .first_macro = view->macro_count, .end_macro = view->macro_count};
    return added;
}

static void set_path(inclusion *of, const char *path)
{
    of->path = formatted("%s", path);
    if (stat(path, &of->file) != 0)
        of->file = (struct stat){0};
}

const char *unquote_file_name(char *name)
{
    char *at = name;
    for (; *at && *at != '"'; at++) {
        if (*at == '\\' && strspn(at + 1, "01234567") >= 3) {
            *name++ = (char)((at[1] - '0') * 64 + (at[2] - '0') * 8 + at[3] - '0');
            at += 3;
        } else {
            at += *at == '\\' && at[1];
            *name++ = *at;
        }
    }
    const char *rest = *at ? at + 1 : at;
    *name = '\0';
    return rest;
}

static int enter_file(reader *state, const char *path)
{
    host_view *view = state->view;
    int includer = state->places[state->depth];
    inclusion *entered = state->awaits_file ? &view->inclusions[view->inclusion_count - 1]
                                            : add_inclusion(view, includer);
    set_path(entered, path);
    entered->is_forced = includer < 0;
    entered->gives_only_macros = entered->is_forced && state->macro_files_left-- > 0;
    state->awaits_file = false;
    return (int)view->inclusion_count - 1;
}

/* # LINE "NAME" FLAGS, where the flag 1 enters a file and 2 returns to one. */
static void read_marker(reader *state, char *marker)
{
    char *name = strchr(marker, '"');
    if (!name)
        return;
    name++;
    state->line = (int)strtol(marker + 2, NULL, 10);
    const char *flags = unquote_file_name(name);
    bool is_file = *name != '<';
    if (starts_with(flags, " 1")) {
        int place = is_file ? enter_file(state, name) : BUILT_IN;
        if (++state->depth == MAX_NESTING)
            die("%s: headers nest more than %d deep", name, MAX_NESTING);
        state->places[state->depth] = place;
    } else if (starts_with(flags, " 2") && state->depth > 0) {
        int left = state->places[state->depth--];
        if (left >= 0)
            state->view->inclusions[left].end_macro = state->view->macro_count;
        state->awaits_file = false;
    }
    if (!is_file)
        state->places[state->depth] = strcmp(name, "<built-in>") == 0 ? BUILT_IN : COMMAND_LINE;
    else if (state->depth == 0)
        state->places[0] = KERNEL_FILE;
}

static void read_lists(host_view *view, const char *line)
{
    static const char mark[] = "\"ferry_list_of_ ";
    for (const char *at = line; (at = strstr(at, mark));) {
        at += strlen(mark);
        char *list = formatted("%.*s", (int)strcspn(at, "\""), at);
        add_word(&view->lists, list);
        free(list);
    }
}

static void read_line(reader *state, char *line)
{
    host_view *view = state->view;
    int place = state->places[state->depth];
    const char *name = starts_with(line, "#include") ? strpbrk(line, "\"<") : NULL;
    if (starts_with(line, "# ") && isdigit((unsigned char)line[2])) {
        read_marker(state, line);
        return;
    }
    if (starts_with(line, "#define ") || starts_with(line, "#undef ")) {
        add_macro(view, line, place);
    } else if (name && place >= 0) {
        inclusion *reached = add_inclusion(view, place);
        reached->name = formatted("%.*s", (int)strcspn(name + 1, "\">") + 2, name);
        reached->line = state->line;
        state->awaits_file = true;
    } else {
        read_lists(view, line);
    }
    state->line++;
}

static bool read_folders(const char *messages, host_view *view)
{
    const char *at = strstr(messages, "#include \"...\" search starts here:");
    const char *end = at ? strstr(at, end_of_folders) : NULL;
    for (size_t length; end && at < end; at += length + 1) {
        length = strcspn(at, "\n");
        if (*at == ' ')
            add_folder(view, at + 1, length - 1);
        else if (starts_with(at, "#include <"))
            view->first_angle_folder = view->folders.count;
    }
    return end;
}

/* gcc's text does not tell these from -include, but the line that starts its preprocessor does. */
static int count_macro_files(const char *messages)
{
    const char *at = strstr(messages, "cc1 ");
    at = at ? at : strstr(messages, "cc1\" ");
    int count = 0;
    for (const char *end = at ? strchrnul(at, '\n') : NULL;
         at && (at = strstr(at + 1, "-imacros")) && at < end;)
        count += strchr(" \"-", at[-1]) != NULL;
    return count;
}

word_list preprocessor_command(const command *compile, const char *const *defaults)
{
    static const char *const changing_the_output[] = {"-P", "-C", "-CC", "-Wp,-P", NULL};
    word_list words = {0};
    add_words(&words, &compile->compiler);
    add_all(&words, defaults);
    for (size_t i = 0; i < compile->options.count; i++) {
        if (!is_one_of(compile->options.items[i], changing_the_output))
            add_word(&words, compile->options.items[i]);
    }
    add_include_options(&words, compile);
    add_all(&words, (const char *[]){"-w", "-E", NULL});
    return words;
}

char *ask_host(const command *compile, const char *const *defaults, bool with_host_code,
               host_view *view)
{
    word_list words = preprocessor_command(compile, defaults);
    if (!with_host_code)
        add_word(&words, "-DFERRY_PASS_=_text");
    add_all(&words, (const char *[]){"-dD", "-dI", "-v", compile->source, NULL});
    text output, messages;
    char *failure = NULL;
    *view = (host_view){0};
    if (!ask_program(&words, &output, &messages)) {
        const char *errors = strstr(messages.data, end_of_folders);
        failure = formatted("%s", errors ? errors + strlen(end_of_folders) : messages.data);
    } else {
        set_path(add_inclusion(view, COMMAND_LINE), compile->source);
        reader state = {.view = view, .macro_files_left = count_macro_files(messages.data)};
        for (char *rest = output.data; rest;)
            read_line(&state, strsep(&rest, "\n"));
        view->is_clang = find_macro(view, "__clang__", view->macro_count);
        if (!read_folders(messages.data, view) || !view->macro_count ||
            view->macros[0].place != BUILT_IN)
            failure = formatted("ferry-cc: %s does not list its macros and folders with -E -dD -v "
                                "and these options, so a GPU cannot be given the same\n",
                                compile->compiler.items[compile->compiler.count - 1]);
    }
    if (failure)
        free_host_view(view);
    free(output.data);
    free(messages.data);
    return failure;
}

host_view assume_host(const command *compile)
{
    host_view view = {0};
    for (size_t i = 0; i < compile->include_folders.count; i++) {
        const char *folder = compile->include_folders.items[i];
        add_folder(&view, folder, strlen(folder));
    }
    for (size_t i = 0; i < compile->definitions.count; i++)
        add_macro(&view, compile->definitions.items[i], COMMAND_LINE);
    return view;
}

void free_host_view(host_view *view)
{
    for (size_t i = 0; i < view->macro_count; i++) {
        free(view->macros[i].directive);
        free(view->macros[i].name);
    }
    for (size_t i = 0; i < view->inclusion_count; i++) {
        free(view->inclusions[i].name);
        free(view->inclusions[i].path);
    }
    free(view->macros);
    free(view->inclusions);
    free_words(&view->folders);
    free_words(&view->lists);
    *view = (host_view){0};
}

const host_macro *find_macro(const host_view *view, const char *name, size_t count)
{
    while (count-- > 0) {
        const host_macro *macro = &view->macros[count];
        if (strcmp(macro->name, name) == 0)
            return starts_with(macro->directive, "#define") ? macro : NULL;
    }
    return NULL;
}

long major_version_of(const host_view *view)
{
    const host_macro *major =
        find_macro(view, view->is_clang ? "__clang_major__" : "__GNUC__", view->macro_count);
    return major ? strtol(macro_body(major), NULL, 10) : 0;
}

bool is_defined_by_options(const host_view *view, const char *name)
{
    size_t count = 0;
    for (size_t i = 0; i < view->macro_count; i++) {
        if (view->macros[i].place < 0)
            count = i + 1;
    }
    for (size_t i = 0; i < view->inclusion_count; i++) {
        if (view->inclusions[i].is_forced && view->inclusions[i].end_macro > count)
            count = view->inclusions[i].end_macro;
    }
    return find_macro(view, name, count);
}

const char *macro_body(const host_macro *macro)
{
    return strchrnul(macro->directive, ' ') + (*macro->name ? 1 + strlen(macro->name) : 0);
}

bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}
