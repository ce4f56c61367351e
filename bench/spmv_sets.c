#include "spmv_sets.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char large_set[] =
    "gen:tetrahedra:126 gen:tetrahedra:126:banded gen:tetrahedra:126:random gen:elasticity:61 "
    "gen:triangles:2070 gen:saddle:52 gen:lp:10000 gen:circuit:4600000 gen:roads:1090 "
    "gen:web:3000000 gen:coarse:119";
static const char medium_set[] =
    "gen:tetrahedra:59 gen:tetrahedra:59:banded gen:tetrahedra:59:random gen:elasticity:29 "
    "gen:triangles:655 gen:saddle:24 gen:lp:1000 gen:circuit:460000 gen:roads:345 "
    "gen:web:300000 gen:coarse:56";
static const char synthetic_gpu_set[] =
    "gen:stencil27:160 gen:stencil7:176 gen:stencil7:256 gen:mesh:80 "
    "gen:banded:20 gen:random:22 gen:rmat:22";
static const char synthetic_cpu_set[] =
    "gen:stencil27:100 gen:stencil7:160 gen:stencil7:200 gen:mesh:60 "
    "gen:banded:19 gen:random:21 gen:rmat:21";

/* A word that matches no file stands for itself. */
static void add_word(const char *word, glob_t *list)
{
    glob(word, GLOB_NOCHECK | (list->gl_pathc ? GLOB_APPEND : 0), NULL, list);
}

static void add_words(const char *words, glob_t *list)
{
    for (size_t length; (length = strcspn(words += strspn(words, " \n"), " \n")); words += length) {
        char word[PATH_MAX];
        snprintf(word, sizeof word, "%.*s", (int)length, words);
        add_word(word, list);
    }
}

static void add_real_structure(bool is_large, glob_t *list)
{
    /* A chemical plant and a stiffness matrix, with their tiles in the medium set. */
    static const struct {
        const char *name;
        int tiles;
    } files[] = {{"bayer10", 31}, {"bcsstk33", 5}};
    const char *data = getenv("FERRY_TEST_DATA");
    printf("  the %s set%s\n", is_large ? "large" : "medium",
           data && *data ? "" : ", without the two tiled files under FERRY_TEST_DATA");
    add_words(is_large ? large_set : medium_set, list);
    for (size_t k = 0; data && *data && k < sizeof files / sizeof *files; k++) {
        char source[PATH_MAX];
        snprintf(source, sizeof source, "gen:tiled:%d:%s/sparse/matrices/%s.mtx.gz",
                 files[k].tiles * (is_large ? 10 : 1), data, files[k].name);
        add_word(source, list);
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
    } else if (set == LARGE_SET || set == MEDIUM_SET) {
        add_real_structure(set == LARGE_SET, list);
    } else if (set == SYNTHETIC_SET) {
        puts("  the synthetic set");
        add_words(device->device_class == FERRY_GPU ? synthetic_gpu_set : synthetic_cpu_set, list);
    } else {
        add_small_set(list);
    }
}
