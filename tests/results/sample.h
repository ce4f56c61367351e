/* format-1.json, and changed copies of it. Its figures are made up, and round enough to check by
 * hand. Every later Ferry must read it as it is. */
#ifndef TESTS_RESULTS_SAMPLE_H
#define TESTS_RESULTS_SAMPLE_H

#include "cli/invoke.h"

#define SAMPLE (RESULTS_FOLDER "/format-1.json")

/* The members that were added to format 1 later: limits, cards and the run's circumstances. */
#define SAMPLE_WITH_LIMITS (RESULTS_FOLDER "/format-1-limits.json")

/* Places in its results. */
enum {
    TRIAD_CPU,
    TRIAD_GPU,
    GEMM_NAIVE,
    GEMM_CPU,
    GEMM_GPU,
    SPMV_AUTO,
    SPMV_NOISY,
    SPMV_FAILED,
    LEVEL_L1,
    LEVEL_MEMORY,
    STRIDE_1,
    STRIDE_8,
    ATAX_UNCHECKED,
    TRIAD_RANKS,
    SAMPLE_RESULTS
};

json_t *load_sample(void);
json_t *result_at(json_t *document, size_t place);
json_t *device_at(json_t *document, size_t place);

/* Sets a member to the value that `json` spells. */
void set_member(json_t *object, const char *key, const char *json);

void scale_times(json_t *result, double factor);

/* Adds `ending` to each name, model, note and message. */
void extend_names(json_t *document, const char *ending);

/* Writes the document to temporary_path(name), frees it, and returns that path. */
const char *save(json_t *document, const char *name);

size_t count_in(const char *text, const char *words);

#endif
