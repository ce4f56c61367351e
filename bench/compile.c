/* How long ferry-cc takes over a small file, with all its passes, and what an empty cache costs. */
#include "compile_kernels.h"
#include "parts.h"
#include "program.h"

#include <ftw.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static ferry_status time_ferry_cc(void)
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

static ferry_status time_first_launch(ferry_queue *queue)
{
    double sum;
    const double start = omp_get_wtime();
    FERRY_TRY(series_10(queue, ferry_range(1000), start, &sum));
    report_seconds("the first launch from a file of 16 kernels", omp_get_wtime() - start, 1);
    return FERRY_OK;
}

/* NVIDIA's driver has a cache of its own. */
static ferry_status time_survey(ferry_queue *queue)
{
    const file_path ferry = beside_bench("ferry");
    const char *const words[] = {"env",      "CUDA_CACHE_DISABLE=1",          ferry.text,  "survey",
                                 "--device", ferry_queue_device(queue)->name, "--seconds", "10",
                                 NULL};
    FILE *table = tmpfile();
    if (!table)
        return ferry_fail(FERRY_ERROR_FILE, "no temporary file for the survey's table");
    const double start = omp_get_wtime();
    const int exit_status = run_and_wait(words, table);
    const double seconds = omp_get_wtime() - start;
    fclose(table);
    if (exit_status != 0)
        return ferry_fail(FERRY_ERROR_DEVICE, "the survey failed");
    report_seconds("a survey of ten seconds, with an empty cache", seconds, 15);
    return FERRY_OK;
}

static int remove_file(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

static ferry_status with_empty_cache(ferry_queue *queue)
{
    static const char variable[] = "FERRY_CACHE_DIR";
    char folder[] = "/tmp/ferry-bench-XXXXXX", usual[PATH_MAX];
    const char *setting = getenv(variable);
    snprintf(usual, sizeof usual, "%s", setting ? setting : "");
    if (!mkdtemp(folder))
        return ferry_fail(FERRY_ERROR_FILE, "no temporary folder for a cache");
    setenv(variable, folder, true);
    ferry_status status = time_first_launch(queue);
    if (status == FERRY_OK)
        status = time_survey(queue);
    if (*usual)
        setenv(variable, usual, true);
    else
        unsetenv(variable);
    nftw(folder, remove_file, 2, FTW_DEPTH | FTW_PHYS);
    return status;
}

ferry_status bench_compile(void)
{
    FERRY_TRY(time_ferry_cc());
    FERRY_TRY(on_device("cuda", with_empty_cache));
    return on_device("hip", with_empty_cache);
}
