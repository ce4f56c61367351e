/* Spatter's standard output, and what the JSON adds to it. */
#include "running.h"

#include "workloads/spatter/output.h"

#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char header[] = "config         bytes          time(s)        bw(MB/s)       \n";

static const char *after(const char *text, const char *start)
{
    if (strncmp(text, start, strlen(start)) != 0)
        fail_msg("\"%s\" does not start with \"%s\"", text, start);
    return text + strlen(start);
}

static const char *after_banner(const char *text, const char *aggregate)
{
    text = after(text, "\nRunning Spatter version 2.1.0\nCompiler: ");
    assert_true(strstr(text, " ver. ") < strchr(text, '\n'));
    text = after(strchr(text, '\n'), "\nBackend: Serial\nAggregate Results? ");
    return after(after(text, aggregate), "\n\n");
}

/* Reads cells that are 15 wide, and moves to the next line. */
static void read_row(const char **text, double *cells, int count)
{
    for (int k = 0; k < count; k++, *text += 15) {
        char *end;
        cells[k] = strtod(*text, &end);
        assert_true(**text != ' ' && end > *text && end + strspn(end, " ") == *text + 15);
    }
    *text = after(*text, "\n");
}

static void assert_close(double got, double expected)
{
    assert_true(fabs(got - expected) <= 1e-4 * expected);
}

TEST(the_default_is_a_banner_and_a_table)
{
    outcome run = run_verified(SPATTER("-pUNIFORM:8:1"));
    after(run.err, "ferry: these are the figures of Ferry ");
    assert_string_equal(strstr(run.err, ", variant"),
                        ", variant streams on serial, and not of Spatter's kernels\n");
    const char *text = after(after_banner(run.out, "NO"), header);
    double row[4];
    read_row(&text, row, 4);
    assert_string_equal(text, "");
    assert_true(row[0] == 0 && row[1] == 65536);
    assert_close(row[3], row[1] / row[2] / 1e6);
    after(run_verified(SPATTER("-p0", "-v0")).out, header);
    assert_contains(run_verified(SPATTER("-p0", "--load-only")).out, "Gathers: load only\n");
    after(run_verified(SPATTER("--version")).out, "ferry 0.");
}

/* The row and the statistics of a config whose size and time no real run could be made to have. */
static void assert_printed(int64_t bytes, double seconds, const char *row, const char *statistics)
{
    const char *path = write_temporary_text("printed", "");
    fflush(stdout);
    int terminal = dup(STDOUT_FILENO), file = open(path, O_WRONLY);
    assert_int_equal(dup2(file, STDOUT_FILENO), STDOUT_FILENO);
    double bandwidth;
    ferry_status status =
        spatter_print_row(&(spatter_output){.has_row_for_each_rank = true}, 0, bytes,
                          &(measurement){.verified = true, .own_in_best_run = seconds}, &bandwidth);
    if (status == FERRY_OK)
        status = spatter_print_statistics(&bandwidth, 1);
    dup2(terminal, STDOUT_FILENO);
    close(terminal);
    close(file);
    assert_ok(status);
    char *text = read_whole_file(path, NULL);
    assert_contains(after(text, row), statistics);
    free(text);
}

TEST(a_full_cell_stays_apart_from_the_next)
{
    assert_printed(10000000000000, 2,
                   "0              10000000000000 2              5e+06          \n", "5e+06");
    assert_printed(100000000000000, 2,
                   "0              100000000000000 2              5e+07          \n", "5e+07");
    assert_printed(INT64_MAX, 2,
                   "0              9223372036854775807 2              4.61169e+12    \n",
                   "4.61169e+12");
}

/* As a double this bandwidth is 154.6875 exactly, and as a long double a little less. */
TEST(a_tie_rounds_alike_in_the_row_and_the_statistics)
{
    assert_printed(6336, 40960e-9, "0              6336           4.096e-05      154.688        \n",
                   "\n154.688        154.688        154.688 ");
}

static double seconds_of_a_run(const char *device, const char *jumping_clock)
{
    const char *text = run_expecting(0, WORDS(JUMPING_CLOCK_PROGRAM, "-b", device, "-p0", "-q3"),
                                     WORDS(jumping_clock))
                           .out;
    double row[4];
    read_row(&text, row, 4);
    return row[2];
}

/* The jumps of the steady clock show that such jumps would be seen. */
TEST(times_ignore_the_wall_clock)
{
    const double hour = 3600;
    for (const char *const *device = WORDS("serial", "openmp", "check"); *device; device++) {
        assert_true(seconds_of_a_run(*device, "JUMPING_CLOCK=wall") < hour);
        assert_true(seconds_of_a_run(*device, "JUMPING_CLOCK=steady") >= hour);
    }
}

TEST(verbosity_2_lists_the_configs)
{
    const char *suite = suite_of("[{'pattern': [1000]},"
                                 " {'name': 'n', 'pattern': [1, 2], 'count': 2, 'seed': 5}]");
    const char *text = after_banner(run_verified(SPATTER("-f", suite, "-v2", "-a")).out, "YES");
    text =
        after(text, "Run Configurations\n"
                    "[ {'id': 0, 'kernel': 'gather', 'pattern': [1000], 'pattern-gather': [], "
                    "'pattern-scatter': [], 'delta': 8, 'delta-gather': 8, 'delta-scatter': 8, "
                    "'count': 1024, 'agg (nruns)': 10, 'wrap': 1, 'threads': 1},\n"
                    "  {'id': 1, 'name': 'n', 'kernel': 'gather', 'pattern': [1, 2], "
                    "'pattern-gather': [], 'pattern-scatter': [], 'delta': 8, 'delta-gather': 8, "
                    "'delta-scatter': 8, 'count': 2, 'seed': 5, 'agg (nruns)': 10, 'wrap': 1, "
                    "'threads': 1} ]\n\n");
    after(text, header);
    assert_contains(run_verified(SPATTER("-f", suite_of("[]"), "-v2")).out, "\n[  ]\n\nconfig");
}

TEST(a_name_stays_inside_its_quotes)
{
    outcome run = run_verified(SPATTER("-p0", "-v2", "-nit's \\ caf\xc3\xa9\n\033\xff"));
    assert_contains(run.out, "'name': 'it\\'s \\\\ caf\xc3\xa9\\x0a\\x1b\\xff', 'kernel'");
}

TEST(verbosity_3_starts_with_the_largest_sizes_so_far)
{
    const char *suite = suite_of(
        "[{'pattern': [0, 9], 'count': 3, 'wrap': 4},"
        " {'kernel': 'multigather', 'pattern': [4, 5], 'pattern-gather': [1], 'count': 1},"
        " {'kernel': 'multiscatter', 'pattern': [99], 'pattern-scatter': [0], 'count': 1},"
        " {'kernel': 'gs', 'pattern-gather': [1], 'pattern-scatter': [2], 'delta-gather': 3,"
        "  'count': 2}]");
    const char *text = after(
        run_verified(SPATTER("-f", suite, "-v9")).out,
        "Pattern Array Size: 2\tDelta: 8\tCount: 3\tWrap: 4\tDense Array Size: 8\t"
        "Sparse Array Size: 26\tMax Pattern Val: 9\n"
        "Pattern Array Size: 2\tDelta: 8\tCount: 1\tWrap: 1\tDense Array Size: 8\t"
        "Sparse Array Size: 26\tMax Pattern Val: 5\tMax Pattern Gather Val: 1\n"
        "Pattern Array Size: 1\tDelta: 8\tCount: 1\tWrap: 1\tDense Array Size: 8\t"
        "Sparse Array Size: 100\tMax Pattern Val: 99\tMax Pattern Scatter Val: 0\n"
        "Pattern Gather Array Size: 1Pattern Scatter Array Size: 1\tDelta: 8\tCount: 2\tWrap: 1\t"
        "Sparse Scatter Array Size: 11\tSparse Gather Array Size: 5\tMax Pattern Scatter Val: 2\t"
        "Max Pattern Gather Val: 1\n");
    after(after_banner(text, "NO"), "Run Configurations\n");
}

TEST(statistics_follow_from_the_rows)
{
    enum { CONFIGS = 5 };
    const char *text = run_verified(SPATTER("--suite=stream", "-l99", "-q3", "--statistics")).out;
    double speeds[CONFIGS], row[5], mean = 0, squares = 0;
    for (int k = 0; k < CONFIGS; k++) {
        read_row(&text, row, 4);
        speeds[k] = row[3];
        mean += 1 / row[3] / CONFIGS;
        squares += 1 / (row[3] * row[3]) / CONFIGS;
    }
    text = after(text,
                 "\nMin            25%            Med            75%            Max            \n");
    read_row(&text, row, 5);
    for (int rank = 0; rank < CONFIGS; rank++) {
        int below = 0, up_to = 0;
        for (int k = 0; k < CONFIGS; k++) {
            below += speeds[k] < row[rank];
            up_to += speeds[k] <= row[rank];
        }
        assert_true(below <= rank && rank < up_to);
    }
    text = after(text, "H.Mean         H.StdErr       \n");
    read_row(&text, row, 2);
    assert_close(row[0], 1 / mean);
    double error = sqrt(fmax(squares - mean * mean, 0) / CONFIGS) / (mean * mean);
    assert_true(fabs(row[1] - error) <= 1e-4 * row[0]);
}

TEST(the_program_of_its_own_works_under_any_name)
{
    const char *link = temporary_path("stream");
    assert_int_equal(symlink(SPATTER_PROGRAM, link), 0);
    after_banner(run_verified(WORDS(link, "-bSERIAL", "-p0")).out, "NO");
    assert_contains(run_verified(WORDS(link, "-h")).out, "--pattern-scatter");
}

TEST(each_config_is_placed_in_a_level)
{
    pretend_small_caches();
    outcome run = run_verified(SPATTER("-pUNIFORM:8:1", "-l16", "--load-only", "--json"));
    json_t *result = result_at(run, 0);
    assert_int_equal(integer_at(result, "details.footprint_bytes"), 16 * 64 + 64);
    assert_close(real_at(result, "details.share_of_level") *
                     real_at(result, "details.level_bytes_per_second"),
                 (16 * 64 + 64) / real_at(result, "seconds.median"));
    assert_string_equal(text_at(result, "details.level"), "L1");

    if (is_sampled_build())
        return;
    run = run_verified(SPATTER_JSON("--suite=stream", "-r1"));
    assert_int_equal(json_array_size(run.results), 5);
    for (size_t k = 0; k < 5; k++) {
        assert_true(integer_at(result_at(run, k), "details.footprint_bytes") > 1 << 20);
        assert_string_equal(text_at(result_at(run, k), "details.level"), "memory");
    }
}

TEST(the_strides_are_built_in)
{
    outcome run = run_verified(SPATTER_JSON("--suite=ustride", "-l10"));
    assert_int_equal(json_array_size(run.results), 16);
    for (size_t k = 0; k < 16; k++) {
        assert_string_equal(text_at(result_at(run, k), "details.kernel"),
                            k < 8 ? "gather" : "scatter");
        assert_int_equal(integer_at(result_at(run, k), "details.delta"), 8 << k % 8);
    }
}

TEST(an_interrupted_suite_keeps_its_finished_rows)
{
    const char *suite =
        suite_of("[{'pattern': [0]}, {'pattern': [0], 'count': 7}, {'pattern': [1]}]");
    const char *const *fault = WORDS("FAULT=spatter-interrupt");
    outcome run = run_expecting(
        128 + SIGTERM, WORDS(FAULTY_PROGRAM, "spatter", "-bserial", "-f", suite, "-q3"), fault);
    double row[4];
    read_row(&run.out, row, 4);
    assert_string_equal(run.out, "");

    run = run_expecting(
        128 + SIGTERM,
        WORDS(FAULTY_PROGRAM, "spatter", "-bserial", "-f", suite, "--no-ceiling", "--json"), fault);
    assert_true(json_is_true(member(run.document, "interrupted")));
    assert_int_equal(json_array_size(run.results), 1);
    assert_true(json_is_true(member(result_at(run, 0), "verified")));
}

int main(void)
{
    pretend_small_caches();
    return run_cases(NULL);
}
