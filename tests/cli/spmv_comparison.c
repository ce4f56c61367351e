/* ferry spmv --strategy all */
#include "invoke.h"

#include <ferry/sparse.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t strategy_count(void)
{
    int count = 1; /* auto */
    while (ferry_spmv_strategy_at(count))
        count++;
    return (size_t)count;
}

TEST(every_strategy_runs_on_every_device)
{
    const char *no_columns =
        write_temporary_text("none.mtx", "%%MatrixMarket matrix coordinate real general\n1 0 0\n");
    const char *no_rows =
        write_temporary_text("flat.mtx", "%%MatrixMarket matrix coordinate real general\n0 2 0\n");
    outcome run = run_verified(FERRY("spmv", "gen:rmat:9", no_columns, no_rows, "--strategy", "all",
                                     "--beta", "2", "-ball", QUICK, "--json"));
    assert_int_equal(json_array_size(run.results), 3 * device_count() * strategy_count());
    assert_null(json_object_get(run.document, "skipped"));
    for (size_t k = 0; k < json_array_size(run.results); k++) {
        json_t *result = json_array_get(run.results, k);
        const char *strategy = ferry_spmv_strategy_at((int)(k % strategy_count()));
        assert_string_equal(text_at(result, "details.strategy"), strategy);
        if (strcmp(strategy, "auto") != 0)
            assert_int_equal(strncmp(text_at(result, "variant"), strategy, strlen(strategy)), 0);
    }
}

TEST(spmv_accs_spellings_give_ferrys_names)
{
    static const char *const spellings[][2] = {
        {"DEFAULT", "default"},
        {"THREAD_ROW", "thread-row"},
        {"BLOCK_ROW_ORDINARY", "block-row"},
        {"WF_ROW", "wavefront-row"},
        {"wf_row_lds", "wavefront-row-lds"},
        {"WF_ROW_REG", "wavefront-row-reg"},
        {"vector_row", "vector-row"},
        {"LIGHT", "light"},
        {"LINE", "line"},
        {"Line_Enhance", "line-enhance"},
        {"FLAT", "flat"},
        {"FLAT_SEGMENT_SUM", "flat-segment-sum"},
        {"ADAPTIVE", "adaptive"},
        {"csr-adaptive-plus", "adaptive-plus"},
    };
    for (size_t k = 0; k < sizeof spellings / sizeof *spellings; k++) {
        const char *name = spellings[k][1];
        outcome run = run_verified(FERRY("spmv", "gen:stencil7:2", "--strategy", spellings[k][0],
                                         "-bserial", QUICK, "--json"));
        json_t *result = json_array_get(run.results, 0);
        assert_string_equal(text_at(result, "details.strategy"), name);
        assert_int_equal(strncmp(text_at(result, "variant"), name, strlen(name)), 0);
    }
    for (const char *const *wrong = WORDS("WF", "WF_ROW_", "FLATS", ""); *wrong; wrong++)
        assert_null(ferry_spmv_strategy_named(*wrong));
    assert_null(ferry_spmv_strategy_named(NULL));
}

TEST(a_plan_takes_those_spellings_too)
{
    const ferry_csr one = {
        1, 1, 1, FERRY_I32, FERRY_F64, (int32_t[]){0, 1}, (int32_t[]){0}, (double[]){1}};
    ferry_queue *queue;
    ferry_spmv_plan *plan;
    assert_ok(ferry_open("serial", &queue));
    assert_ok(
        ferry_spmv_plan_create(queue, &one, &(ferry_spmv_options){.strategy = "WF_ROW"}, &plan));
    assert_string_equal(ferry_spmv_plan_report(plan)->strategy, "wavefront-row");
    ferry_spmv_plan_destroy(plan);
    ferry_close(queue);
}

TEST(only_a_strategy_with_a_fix_up_has_its_time)
{
    outcome run =
        run_verified(FERRY("spmv", "gen:rmat:12", "--strategy=flat", "-bserial", QUICK, "--json"));
    json_t *result = json_array_get(run.results, 0);
    assert_true(real_at(result, "details.phases.product") > 0);
    assert_true(real_at(result, "details.phases.fix_up") > 0);
    assert_true(integer_at(result, "details.plan.bytes") > 0);

    run = run_verified(
        FERRY("spmv", "gen:rmat:12", "--strategy=default", "-bserial", QUICK, "--json"));
    result = json_array_get(run.results, 0);
    assert_true(real_at(result, "details.phases.product") == real_at(result, "seconds.median"));
    assert_true(real_at(result, "details.phases.fix_up") == 0);
    assert_int_equal(integer_at(result, "details.plan.bytes"), 0);
}

static char *describe_vector_row(const char *flag)
{
    outcome run = run_verified(
        FERRY("spmv", "gen:banded:13", "--strategy=vector-row", flag, "-bserial", QUICK, "--json"));
    return strdup(text_at(json_array_get(run.results, 0), "details.plan.description"));
}

TEST(overrides_reach_the_plan)
{
    const char *const pairs[][2] = {{"--group-width=4", "--group-width=32"},
                                    {"--compute-units=1", "--compute-units=2"}};
    for (size_t k = 0; k < sizeof pairs / sizeof *pairs; k++) {
        char *first = describe_vector_row(pairs[k][0]), *second = describe_vector_row(pairs[k][1]);
        assert_string_not_equal(first, second);
        free(first);
        free(second);
    }
}

TEST(the_table_has_a_row_for_each_strategy)
{
    outcome run =
        run_verified(FERRY("spmv", "gen:stencil7:5", "--strategy=all", "-bserial", QUICK));
    assert_contains(run.out, "gen:stencil7:5 on serial: 125 by 125, 725 entries, f64\nstrategy");
    const char *line = strstr(run.out, "fix-up");
    for (int index = 0; ferry_spmv_strategy_at(index); index++) {
        char name[32], rest[256];
        line = strchr(line, '\n') + 1;
        assert_int_equal(sscanf(line, "%31s %255[^\n]", name, rest), 2);
        assert_string_equal(name, ferry_spmv_strategy_at(index));
        assert_contains(rest, "verified");
    }
}

/* Commas outside quotes, up to the end of the line. */
static int count_separators(const char *line)
{
    int count = 0;
    for (bool is_quoted = false; *line != '\n'; line++) {
        is_quoted ^= *line == '"';
        count += *line == ',' && !is_quoted;
    }
    return count;
}

TEST(csv_keeps_names_as_text)
{
    const char *matrix = write_temporary_text(
        "=a,\"b\"\n.mtx", "%%MatrixMarket matrix coordinate real general\n2 3 1\n1 1 2\n");
    outcome run = run_verified(FERRY("spmv", matrix, "--strategy=all", "--csv", "-bserial", "-r2"));
    assert_contains(run.out, "\n\"'=a,\"\"b\"\"?\",serial,default,\"default\",f64,plain,2,3,1,");
    assert_int_equal(strncmp(run.out, "matrix,device,strategy,", 23), 0);
    size_t lines = 0;
    for (const char *line = run.out; *line; line = strchr(line, '\n') + 1, lines++)
        assert_int_equal(count_separators(line), count_separators(run.out));
    assert_int_equal(lines, 1 + strategy_count());
}

#define DEFAULT_ONLY(...)                                                                 \
    run_expecting(0, WORDS(FAULTY_PROGRAM, "spmv", "--strategy=all", QUICK, __VA_ARGS__), \
                  WORDS("FAULT=spmv-default-alone"))

TEST(one_thread_of_a_gpu_is_spared_a_large_matrix)
{
    const char *large = "gen:stencil27:35";
    assert_contains(DEFAULT_ONLY(large, "-bcheck").out, "skipped: one GPU thread");
    assert_contains(DEFAULT_ONLY(large, "-bcheck", "--csv").out, ",1092727,,,,,,,,skipped,\"one");
    outcome run = DEFAULT_ONLY(large, "-bcheck,serial", "--json");
    assert_contains(run.err, "skipped default");
    assert_int_equal(json_array_size(run.results), 1);
    assert_string_equal(text_at(json_array_get(run.results, 0), "device"), "serial");
    json_t *skipped = json_array_get(member(run.document, "skipped"), 0);
    assert_string_equal(text_at(skipped, "device"), "check");
    assert_string_equal(text_at(skipped, "variant"), "default");
    /* This one has exactly a million entries. */
    if (full_tests())
        assert_contains(DEFAULT_ONLY("gen:stencil27:34", "-bcheck").out, "verified");
}

int main(void)
{
    return run_cases(NULL);
}
