#include "list.h"

#include "benchmark_list.h"

#include <string.h>

#define DECLARE(single, twice) extern const benchmark single, twice;
EACH_BENCHMARK(DECLARE) /* NOLINT(readability-redundant-declaration) */

#define ENTRY(single, twice) {&single, &twice},
static const benchmark *const benchmarks[][2] = {EACH_BENCHMARK(ENTRY)};
enum { BENCHMARK_COUNT = sizeof benchmarks / sizeof *benchmarks };
_Static_assert((int)BENCHMARK_COUNT <= (int)MAX_BENCHMARKS, "raise MAX_BENCHMARKS");

const char *const variant_names[] = {"reference", "naive", "tuned", NULL};

const benchmark *benchmark_at(int index, ferry_type type)
{
    return index < BENCHMARK_COUNT ? benchmarks[index][type == FERRY_F64] : NULL;
}

const benchmark *benchmark_named(const char *name, ferry_type type)
{
    for (int index = 0; index < BENCHMARK_COUNT; index++)
        if (!strcmp(name, benchmark_at(index, type)->name))
            return benchmark_at(index, type);
    return NULL;
}

static bool is_word(const char *word, const char *text, size_t length)
{
    return strlen(word) == length && !memcmp(word, text, length);
}

int find_size(const benchmark *b, const char *name, size_t length)
{
    for (int s = 0; b->sizes[s].name; s++)
        if (is_word(b->sizes[s].name, name, length))
            return s;
    return -1;
}

int find_block(const benchmark *b, const char *name, size_t length)
{
    for (int k = 0; b->blocks[k].name; k++)
        if (is_word(b->blocks[k].name, name, length))
            return k;
    return -1;
}
