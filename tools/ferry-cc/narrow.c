#include "narrow.h"

#include <stdlib.h>
#include <string.h>

const char listing_option[] = "-fdump-tree-original=stdout";

FILE *open_listing(const host_view *host)
{
    return host->is_clang ? NULL : tmpfile();
}

/* As far as the listing has been read. The names point into it. */
typedef struct {
    const char *function; /* NULL unless a kernel's body that may yet need the passes */
    const char *index;    /* the last one of the range loop; NULL ahead of it */
    char rank;
} reading;

/* What follows `start` in a line that begins with it, or NULL. */
static const char *after(const char *line, const char *start)
{
    return starts_with(line, start) ? line + strlen(start) : NULL;
}

static bool is_converted(const char *line, const char *cast, const char *name)
{
    size_t length = name_length(name);
    for (const char *at = line; (at = strstr(at, cast));) {
        at += strlen(cast);
        if (name_length(at) == length && strncmp(at, name, length) == 0)
            return true;
    }
    return false;
}

static bool narrows(const char *line, const char *index)
{
    static const char *const casts[] = {"(unsigned int) ", "(int) ", "(const int) ", "int32_t) "};
    for (size_t c = 0; c < sizeof casts / sizeof *casts; c++) {
        if (is_converted(line, casts[c], index))
            return true;
    }
    return false;
}

/* The last index starts as ferry_from_, or in a reduction comes from ferry_place_. */
static void read_declaration(const char *name, reading *so_far)
{
    const char *rank = after(name, "ferry_rank_ = "), *value = name + name_length(name);
    if (rank)
        so_far->rank = *rank;
    else if (so_far->rank && !starts_with(name, "ferry_") &&
             (strcmp(value, " = ferry_from_;") == 0 || strstr(value, "ferry_place_")))
        so_far->index = name;
}

word_list narrow_options_from(FILE *listing)
{
    rewind(listing);
    text content = read_stream(listing, "a temporary file");
    word_list options = {0};
    reading so_far = {0};
    for (char *rest = content.data, *line; (line = strsep(&rest, "\n"));) {
        line += strspn(line, " ");
        const char *function = after(line, ";; Function ");
        const char *declared = after(line, "ferry_loop_index_ ");
        if (function) {
            so_far = (reading){.function = strstr(function, "_body_ ") ? function : NULL};
        } else if (declared) {
            read_declaration(declared, &so_far);
        } else if (so_far.function && so_far.index && narrows(line, so_far.index)) {
            char *option = formatted("-D%.*snarrow_rank_=~,%c", (int)name_length(so_far.function),
                                     so_far.function, so_far.rank);
            add_word(&options, option);
            free(option);
            so_far.function = NULL;
        }
    }
    if (options.count)
        add_all(&options, (const char *[]){"-DFERRY_NARROW_PASS_", "-fwrapv", "-w", NULL});
    free(content.data);
    return options;
}

bool is_narrowed(const word_list *options, const char *kernel)
{
    char *start = formatted("-D%s_body_narrow_rank_=", kernel);
    bool is_named = false;
    for (size_t i = 0; i < options->count; i++)
        is_named |= starts_with(options->items[i], start);
    free(start);
    return is_named;
}
