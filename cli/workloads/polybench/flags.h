/* What a command line asks of `ferry polybench`. */
#ifndef POLYBENCH_FLAGS_H
#define POLYBENCH_FLAGS_H

#include "execution.h"
#include "harness/harness.h"

/* Beside each variant_kind. */
enum { EVERY_VARIANT = VARIANT_COUNT };

typedef enum { PRINT_RESULTS, PRINT_SECONDS, PRINT_CYCLES } printing;

typedef struct {
    problem problems[MAX_BENCHMARKS]; /* only a loaded one has its input yet */
    int problem_count;
    bool is_all; /* so what cannot run is skipped, and not refused */
    int variant;
    check_rule rule;
    ferry_index flush_bytes;
    replay_rule replay;
    printing prints;
    bool dumps;
    const char *save_path;
} polybench_request;

extern const flag polybench_flags[];

/* `request` starts as zeros. */
ferry_status read_polybench_request(const arguments *given, const harness *h,
                                    polybench_request *request);

#endif
