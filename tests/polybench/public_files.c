/* The results of upstream's own kernels, against the text that --save writes. */
#include "suite.h"

#include "workloads/polybench/block_file.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Compares the headings of one block exactly, and its numbers relative to the largest. */
static void compare_block(const char *path, char **got, char **wanted, double tolerance)
{
    const char *heading = *wanted;
    size_t length = strcspn(heading, "\n");
    if (strncmp(*got, heading, length + 1) != 0)
        fail_msg("%s: expected \"%.*s\", got \"%.40s\"", path, (int)length, heading, *got);
    *got += length;
    *wanted += length;
    double largest = 0, worst = 0;
    for (char *end;; *wanted = end) {
        double value = strtod(*wanted, &end);
        if (end == *wanted)
            break;
        double error = fabs(strtod(*got, got) - value);
        assert_true(error >= 0);
        largest = fmax(largest, fabs(value));
        worst = fmax(worst, error);
    }
    if (worst > tolerance * largest)
        fail_msg("%s: %.*s is off by %.3g", path, (int)length, heading, worst / largest);
    *got += strspn(*got, " \n");
    *wanted += strspn(*wanted, " \n");
}

/* Without outputs, only the inputs count. */
static void compare_saved(const char *path, const problem *p, const block_set *outputs,
                          double tolerance)
{
    const char *saved = temporary_path("saved.txt");
    assert_ok(save_problem(saved, p, outputs ? outputs : &(block_set){0}));
    char *texts[] = {read_whole_file(saved, NULL), read_whole_file(path, NULL)};
    char *got = texts[0], *wanted = texts[1];
    while (*wanted && (outputs || strncmp(wanted, "array", 5) != 0))
        compare_block(path, &got, &wanted, tolerance);
    assert_string_equal(got, "");
    free(texts[0]);
    free(texts[1]);
    remove(saved);
}

static glob_t public_files(void)
{
    glob_t found;
    assert_int_equal(glob(public_data("polybench/*.txt"), 0, NULL, &found), 0);
    assert_true(found.gl_pathc >= 72);
    return found;
}

static double tolerance_for(const char *path, ferry_type type)
{
    if (type == FERRY_F32)
        return strstr(path, ".wc.") ? 2e-6 : 2e-5;
    /* The GPU tree has constants in single precision there. */
    return strstr(path, "correlation.cuda") || strstr(path, "2d-imper.cuda") ? 1e-6 : 1e-12;
}

TEST(public_files_are_reproduced)
{
    glob_t files = public_files();
    for (char **path = files.gl_pathv; *path; path++) {
        if (is_sampled() && !strstr(*path, ".wc."))
            continue;
        /* That input is unstable: in floats, the serial code itself is off by 0.7%. */
        ferry_type first = strstr(*path, "adi.cuda") ? FERRY_F64 : FERRY_F32;
        for (ferry_type type = first; type <= FERRY_F64; type++) {
            problem p;
            assert_ok(load_problem(*path, type, SIZE_MAX, &p));
            for (variant_kind kind = 0; kind < VARIANT_COUNT; kind++) {
                if (!is_tested(p.benchmark, kind))
                    continue;
                execution s = launched(&p, kind, false);
                assert_passes(&s, CHECK_AUTO);
                compare_saved(*path, &p, &s.outputs, tolerance_for(*path, p.benchmark->type));
                free_execution(&s);
            }
            free_problem(&p);
        }
    }
    globfree(&files);
}

TEST(inputs_are_those_of_the_public_files)
{
    if (!tests_the_host())
        skip_because("it runs beside openmp");
    glob_t files = public_files();
    for (char **path = files.gl_pathv; *path; path++) {
        problem p;
        assert_ok(load_problem(*path, FERRY_F64, SIZE_MAX, &p));
        free_problem(&p);
        bool is_stock = p.is_gpu_tree || (!strstr(*path, ".wc.") && !p.benchmark->stock_defect);
        p.input = is_stock ? INPUT_STOCK : INPUT_CONDITIONED;
        assert_ok(make_inputs(&p));
        compare_saved(*path, &p, NULL, 1e-15);
        free_problem(&p);
    }
    globfree(&files);
}
