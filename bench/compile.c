/* How long ferry-cc takes over a small file, with all its passes. */
#include "parts.h"

#include <omp.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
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
    pid_t process;
    int status;
    if (posix_spawn(&process, words[0], NULL, NULL, (char *const *)words, environ) != 0 ||
        waitpid(process, &status, 0) < 0 || status != 0)
        return ferry_fail(FERRY_ERROR_COMPILE, "ferry-cc failed");
    report_seconds("a file of one kernel, for every instruction set and the check device",
                   omp_get_wtime() - start, 1);
    return FERRY_OK;
}
