#include "spmv_sets.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char gpu_set[] = "gen:stencil27:160 gen:stencil7:176 gen:stencil7:256 gen:mesh:80 "
                              "gen:banded:20 gen:random:22 gen:rmat:22";
static const char cpu_set[] = "gen:stencil27:100 gen:stencil7:160 gen:stencil7:200 gen:mesh:60 "
                              "gen:banded:19 gen:random:21 gen:rmat:21";

/* A word that matches no file stands for itself. */
static void add_words(const char *words, glob_t *list)
{
    for (size_t length; (length = strcspn(words += strspn(words, " \n"), " \n")); words += length) {
        char word[PATH_MAX];
        snprintf(word, sizeof word, "%.*s", (int)length, words);
        glob(word, GLOB_NOCHECK | (list->gl_pathc ? GLOB_APPEND : 0), NULL, list);
    }
}

static void add_small_set(glob_t *list)
{
    const char *data = getenv("FERRY_TEST_DATA");
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/sparse/matrices/*.mtx*", data ? data : "");
    if (data && glob(pattern, 0, NULL, list) == 0)
        puts("  the small set, complex matrices by their real parts");
    else
        puts("  skipped: the small set is in sparse/matrices/ under FERRY_TEST_DATA");
}

void list_matrices(matrix_set set, const ferry_device *device, glob_t *list)
{
    *list = (glob_t){0};
    const char *named = getenv("FERRY_BENCH_MATRICES");
    if (named && *named) {
        puts("  FERRY_BENCH_MATRICES in place of the set, complex ones by their real parts");
        add_words(named, list);
    } else if (set == LARGE_SET) {
        puts("  the large set");
        add_words(device->device_class == FERRY_GPU ? gpu_set : cpu_set, list);
    } else {
        add_small_set(list);
    }
}
