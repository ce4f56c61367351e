#include "listing.h"

#include "settings.h"

#include <inttypes.h>
#include <stdio.h>

/* Spatter shares its buffers among the configs, and prints the largest sizes so far. */
typedef struct {
    int64_t dense, sparse[SPATTER_ROLES];
} buffer_sizes;

static int64_t raise_to(int64_t *largest, int64_t size)
{
    return *largest = size > *largest ? size : *largest;
}

static void print_item(const char *label, int64_t value)
{
    printf("\t%s: %" PRId64, label, value);
}

static void print_sparse_size(const char *label, const spatter_config *config, spatter_role side,
                              buffer_sizes *sizes)
{
    print_item(label, raise_to(&sizes->sparse[side], spatter_sparse_length(config, side)));
}

static void print_sizes_of(const spatter_config *config, buffer_sizes *sizes)
{
    const spatter_pattern *patterns = config->patterns;
    bool is_gs = config->kernel == SPATTER_GS;
    if (is_gs)
        printf("Pattern Gather Array Size: %" PRId64 "Pattern Scatter Array Size: %" PRId64,
               patterns[SPATTER_GATHER_SIDE].length, patterns[SPATTER_SCATTER_SIDE].length);
    else
        printf("Pattern Array Size: %" PRId64, patterns[SPATTER_MAIN].length);
    print_item("Delta", config->deltas[SPATTER_MAIN]);
    print_item("Count", config->count);
    print_item("Wrap", config->wrap);
    if (is_gs) {
        print_sparse_size("Sparse Scatter Array Size", config, SPATTER_SCATTER_SIDE, sizes);
        print_sparse_size("Sparse Gather Array Size", config, SPATTER_GATHER_SIDE, sizes);
    } else {
        print_item("Dense Array Size",
                   raise_to(&sizes->dense, spatter_length(config) * config->wrap));
        print_sparse_size("Sparse Array Size", config, SPATTER_MAIN, sizes);
        print_item("Max Pattern Val", patterns[SPATTER_MAIN].largest);
    }
    if (is_gs || config->kernel == SPATTER_MULTISCATTER)
        print_item("Max Pattern Scatter Val", patterns[SPATTER_SCATTER_SIDE].largest);
    if (is_gs || config->kernel == SPATTER_MULTIGATHER)
        print_item("Max Pattern Gather Val", patterns[SPATTER_GATHER_SIDE].largest);
    putchar('\n');
}

void spatter_print_sizes(const spatter_plan *plans, int count)
{
    buffer_sizes sizes = {0};
    for (int k = 0; k < count; k++)
        print_sizes_of(&plans[k].config, &sizes);
}

/* Escapes whatever would end the literal or act on a terminal. */
static void print_python_string(const char *text)
{
    putchar('\'');
    while (*text) {
        uint32_t code;
        bool is_printable;
        int bytes = read_character(text, &code, &is_printable);
        if (!is_printable)
            printf(code < 0x100 ? "\\x%02" PRIx32 : "\\U%08" PRIx32, code);
        else
            printf("%s%.*s", code == '\'' || code == '\\' ? "\\" : "", bytes, text);
        text += bytes;
    }
    putchar('\'');
}

static void print_config(int id, const spatter_plan *plan, bool aggregate)
{
    const spatter_config *config = &plan->config;
    printf("{'id': %d, ", id);
    if (config->name) {
        fputs("'name': ", stdout);
        print_python_string(config->name);
        fputs(", ", stdout);
    }
    printf("'kernel': '%s', ", spatter_form_of(config)->name);
    for (spatter_role role = 0; role < SPATTER_ROLES; role++) {
        printf("'%s': [", spatter_key_name(SPATTER_KEY_PATTERN + role));
        for (ferry_index j = 0; j < config->patterns[role].length; j++)
            printf("%s%" PRId64, j ? ", " : "", config->patterns[role].entries[j]);
        fputs("], ", stdout);
    }
    for (spatter_role role = 0; role < SPATTER_ROLES; role++)
        printf("'%s': %" PRId64 ", ", spatter_key_name(SPATTER_KEY_DELTA + role),
               config->deltas[role]);
    printf("'count': %" PRId64 ", ", config->count);
    if (config->seed)
        printf("'seed': %" PRId64 ", ", config->seed);
    if (aggregate)
        printf("'agg (nruns)': %" PRId64 ", ", config->runs);
    printf("'wrap': %" PRId64 ", 'threads': %d}", config->wrap, plan->threads);
}

void spatter_print_listing(const spatter_plan *plans, int count, bool aggregate)
{
    fputs("Run Configurations\n[ ", stdout);
    for (int k = 0; k < count; k++) {
        fputs(k ? ",\n  " : "", stdout);
        print_config(k, &plans[k], aggregate);
    }
    puts(" ]\n");
}
