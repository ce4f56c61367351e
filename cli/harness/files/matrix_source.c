#include "matrix_source.h"

#include <string.h>

/* Outermost first. */
static const char *const endings[] = {
    ".gz",  ".xz",  ".zst", ".bz2", ".tgz", ".tar", ".mtx", ".mm",  ".csr", ".bin", ".bin2", ".rb",
    ".hb",  ".rua", ".rsa", ".rra", ".rza", ".rha", ".cua", ".csa", ".cra", ".cza", ".cha",  ".pua",
    ".psa", ".pra", ".pza", ".iua", ".isa", ".ira", ".iza", ".rue", ".rse", ".pue", ".pse",  NULL};

ferry_status check_matrix_memory(double bytes, size_t memory_limit)
{
    if (bytes <= (double)memory_limit)
        return FERRY_OK;
    short_text needed = format_bytes(bytes), room = format_bytes((double)memory_limit);
    return ferry_fail(FERRY_ERROR_MEMORY, "the matrix needs %s of memory, and the limit is %s",
                      needed.text, room.text);
}

static ferry_status apply_limit(const void *context, double bytes, const ferry_matrix *sizes)
{
    const matrix_limit *limit = context;
    FERRY_TRY(check_matrix_memory(bytes, limit->bytes));
    return sizes && limit->check_sizes ? limit->check_sizes(limit->context, sizes) : FERRY_OK;
}

static void warn(const void *context, const char *message)
{
    (void)context;
    print_warning("%s", message);
}

ferry_status load_matrix(const char *source, const char *format, int part, int parts,
                         matrix_limit limit, ferry_matrix *matrix)
{
    if (!strcmp(source, "-"))
        clear_progress();
    else
        show_progress("%s %s", is_generator(source) ? "generating" : "reading", source);
    const ferry_matrix_read_options options = {
        format, part, parts, .check_memory = apply_limit, .context = &limit, .warn = warn};
    return ferry_matrix_read(source, &options, matrix);
}

bool is_generator(const char *source)
{
    return !strncmp(source, "gen:", strlen("gen:"));
}

const char *tiled_file(const char *source)
{
    static const char prefix[] = "gen:tiled:";
    if (strncmp(source, prefix, strlen(prefix)) != 0)
        return NULL;
    const char *colon = strchr(source + strlen(prefix), ':');
    return colon && colon[1] ? colon + 1 : NULL;
}

bool has_matrix_ending(const char *path)
{
    for (const char *const *ending = endings; *ending; ending++)
        if (has_ending(path, *ending))
            return true;
    return false;
}

short_text matrix_name(const char *source)
{
    const char *file = tiled_file(source);
    if (file)
        return format_text("%.*s%s", (int)(file - source), source, file_stem(file, endings).text);
    return file_stem(!strcmp(source, "-") ? "stdin" : source, endings);
}
