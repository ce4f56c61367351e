/* What MPI costs `ferry cg` on this machine's cores, in time and in memory. */
#include "harness/measure.h"
#include "parts.h"
#include "program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MATRIX "gen:stencil27:100:rspd"
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define SOLVE(matrix, runs) "cg", matrix, "-bopenmp", "--tolerance=1e-4", "--no-ceiling", "-r", runs
#define TIMED_SOLVE SOLVE(MATRIX, "5"), "--json"

enum { OUTPUT_BYTES = 1 << 16, TURNS = 7 };

static file_path ferry, ferry_mpi, peak_memory;

static ferry_status read_output(const char *const *words, char output[OUTPUT_BYTES])
{
    FILE *file = tmpfile();
    if (!file)
        return ferry_fail(FERRY_ERROR_FILE, "cannot make a temporary file");
    int status = run_and_wait(words, file);
    rewind(file);
    output[fread(output, 1, OUTPUT_BYTES - 1, file)] = 0;
    fclose(file);
    return status == 0 ? FERRY_OK : ferry_fail(FERRY_ERROR_DEVICE, "a run of cg failed");
}

static ferry_status time_iteration(const char *const *words, double *seconds)
{
    static char output[OUTPUT_BYTES];
    FERRY_TRY(read_output(words, output));
    json_t *document = json_loads(output, 0, NULL);
    double solve = 0, iterations = 0;
    bool is_whole = !json_unpack(document, "{s:[{s:{s:F}, s:{s:F}}]}", "results", "seconds",
                                 "median", &solve, "details", "iterations", &iterations);
    json_decref(document);
    if (!is_whole || iterations < 1)
        return ferry_fail(FERRY_ERROR_FILE, "cg printed no time");
    *seconds = solve / iterations;
    return FERRY_OK;
}

static bool find_programs(void)
{
    ferry = beside_bench("ferry");
    ferry_mpi = beside_bench("ferry-mpi");
    peak_memory = beside_bench("bench/peak-memory");
    const char *device = getenv("FERRY_DEVICE");
    if (device && *device && strcmp(device, "openmp") != 0)
        printf("skipped on openmp: FERRY_DEVICE is %s\n", device);
    else if (access(ferry_mpi.text, X_OK) != 0)
        puts("skipped: this needs MPI at build time, and ferry-mpi beside ferry-bench");
    else
        return true;
    return false;
}

ferry_status bench_cg_ranks(void)
{
    if (!find_programs())
        return FERRY_OK;
    enum { NO_RIVAL, ONE_RANK, TWO_RANKS, WAYS };
    const char *const names[WAYS] = {"ferry, 2 threads", "1 rank of 2 threads",
                                     "2 ranks of 1 thread"};
    const char *const *commands[WAYS] = {
        WORDS("env", "OMP_NUM_THREADS=2", ferry.text, TIMED_SOLVE),
        WORDS("env", "OMP_NUM_THREADS=2", LAUNCHER, "1", ferry_mpi.text, TIMED_SOLVE),
        WORDS("env", "OMP_NUM_THREADS=1", LAUNCHER, "2", ferry_mpi.text, TIMED_SOLVE)};
    double seconds[WAYS][TURNS], median[WAYS];
    for (int turn = 0; turn < TURNS; turn++)
        for (int way = 0; way < WAYS; way++)
            FERRY_TRY(time_iteration(commands[way], &seconds[way][turn]));
    puts("  an iteration on " MATRIX);
    for (int way = 0; way < WAYS; way++) {
        sort_reals(seconds[way], TURNS);
        median[way] = seconds[way][TURNS / 2];
        printf("    %s: %.2f us\n", names[way], 1e6 * median[way]);
    }
    report_ratio("speed of 2 ranks over 1", median[ONE_RANK] / median[TWO_RANKS], 0.9);
    report_ratio("speed of 1 rank over ferry alone", median[NO_RIVAL] / median[ONE_RANK], 0.97);
    return FERRY_OK;
}

static ferry_status find_highest_peak(const char *ranks, const char *matrix, double *mebibytes)
{
    static char output[OUTPUT_BYTES];
    FERRY_TRY(read_output(WORDS("env", "OMP_NUM_THREADS=1", LAUNCHER, ranks, peak_memory.text,
                                ferry_mpi.text, SOLVE(matrix, "1")),
                          output));
    *mebibytes = 0;
    for (char *rest = output; rest;)
        *mebibytes = fmax(*mebibytes, strtod(strsep(&rest, "\n"), NULL) / 1024);
    return *mebibytes > 0 ? FERRY_OK : ferry_fail(FERRY_ERROR_FILE, "no rank told its memory");
}

/* A tiny matrix shows what MPI and the program take by themselves. */
static ferry_status measure_memory(const char *ranks, double *mebibytes)
{
    double all = 0, idle = 0;
    FERRY_TRY(find_highest_peak(ranks, MATRIX, &all));
    FERRY_TRY(find_highest_peak(ranks, "gen:stencil27:4:rspd", &idle));
    *mebibytes = all - idle;
    printf("    of %s %34.1f MiB, beside %.1f for a tiny matrix\n", ranks, *mebibytes, idle);
    return FERRY_OK;
}

ferry_status bench_cg_memory(void)
{
    if (!find_programs())
        return FERRY_OK;
    puts("  the largest rank's peak on " MATRIX);
    double of_one = 0, of_eight = 0;
    FERRY_TRY(measure_memory("1", &of_one));
    FERRY_TRY(measure_memory("8", &of_eight));
    printf("    memory ratio %.3f, target at most 0.20: %s\n", of_eight / of_one,
           verdict(of_eight / of_one <= 0.2));
    return FERRY_OK;
}
