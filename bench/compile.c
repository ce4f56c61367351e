/* How long ferry-cc takes over a small file, with all its passes. */
#include "parts.h"
#include "program.h"

#include <omp.h>
#include <stdio.h>
#include <unistd.h>

ferry_status bench_compile(void)
{
    const char *const words[] = {FERRY_CC,
                                 COMPILER,
                                 "-O3",
                                 "-I",
                                 (SOURCES "/include"),
                                 "-c",
                                 (SOURCES "/bench/compile_sample.c"),
                                 "-o",
                                 (FERRY_CC "-sample.o"),
                                 NULL};
    if (access(FERRY_CC, X_OK) != 0) {
        puts("skipped: this needs the build folder");
        return FERRY_OK;
    }
    double start = omp_get_wtime();
    if (run_and_wait(words, NULL) != 0)
        return ferry_fail(FERRY_ERROR_COMPILE, "ferry-cc failed");
    report_seconds("a file of one kernel, for every instruction set and the check device",
                   omp_get_wtime() - start, 1);
    return FERRY_OK;
}
