/* Runs the sample program. */
#ifndef TESTS_SAMPLE_H
#define TESTS_SAMPLE_H

#include "support/cases.h"

/* It must succeed with the right total, and also print `words`. */
static inline void run_sample(const char *const *environment, const char *words)
{
    program_result result = run_program((const char *[]){SAMPLE_PROGRAM, NULL}, environment);
    assert_string_equal(result.err, "");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "total 10880000,");
    assert_contains(result.out, words);
    free_program_result(&result);
}

#endif
