/* ferry matrix info, convert and generate. */
#include "invoke.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MATRIX(...) FERRY("matrix", __VA_ARGS__)
#define BANNER "%%MatrixMarket matrix coordinate "

/* Rows of 3, 0, 1, 1 and 2 entries. */
static const char sample[] =
    BANNER "real general\n5 4 7\n1 1 0.5\n1 2 0\n1 4 3\n3 3 4\n4 1 5\n5 3 6\n5 4 7\n";

/* The tests run in the temporary folder. */
static int enter_folder(void **state)
{
    (void)state;
    write_temporary_text("a.mtx", sample);
    write_temporary_text("bad.mtx", BANNER "real general\n3 3 5\n1 1 1\n");
    return chdir(temporary_path("."));
}

static void assert_holds(const char *path, const char *wanted)
{
    char *text = read_whole_file(path, NULL);
    assert_string_equal(text, wanted);
    free(text);
}

static void assert_absent(const char *pattern)
{
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), GLOB_NOMATCH);
}

static void other_programs_files(void **state)
{
    (void)state;
    assert_int_equal(mkdir("boeing", 0700), 0);
    write_temporary_text("boeing/k.RSA",
                         "K\n3 1 1 1\nRSA 2 2 1\n(3I1) (1I1) (1F4.1)\n122\n2\n-1.5\n");
    write_temporary_text("boeing/g.mtx", BANNER "pattern general\n1 1 1\n1 1 8\n");
    outcome run = run_verified(MATRIX("convert", "boeing", "market", "--to=mtx"));
    assert_contains(run.err, "warning: boeing/g.mtx:3: the banner says pattern");
    assert_holds("market/g.mtx", BANNER "real general\n1 1 1\n1 1 1\n");
    assert_holds("market/k.mtx", BANNER "real general\n2 2 2\n1 2 -1.5\n2 1 -1.5\n");
}

static void assert_json(json_t *value, const char *wanted)
{
    char *text = json_dumps(value, JSON_COMPACT);
    assert_string_equal(text, wanted);
    free(text);
}

static void info_as_json(void **state)
{
    (void)state;
    outcome run = run_verified(MATRIX("info", "a.mtx", "--parts", "4", "--json"));
    json_t *a = json_array_get(member(run.document, "matrices"), 0);
    assert_string_equal(text_at(a, "name"), "a");
    static const struct {
        const char *key;
        int value;
    } facts[] = {{"rows", 5},
                 {"cols", 4},
                 {"nnz", 7},
                 {"stored_zeros", 1},
                 {"empty_rows", 1},
                 {"bandwidth.lower", 3},
                 {"bandwidth.upper", 3},
                 {"row_length.min", 0},
                 {"row_length.median", 1},
                 {"row_length.max", 3}};
    for (size_t k = 0; k < sizeof facts / sizeof *facts; k++)
        assert_int_equal(integer_at(a, facts[k].key), facts[k].value);
    assert_true(fabs(real_at(a, "row_length.deviation") - sqrt(3 - 1.4 * 1.4)) < 1e-8);
    assert_json(member(a, "row_length.distribution"),
                "[{\"length\":0,\"rows\":1},{\"length\":1,\"rows\":2},{\"length\":2,\"rows\":1},"
                "{\"length\":3,\"rows\":1}]");
    assert_json(member(a, "parts"), "[{\"first_row\":0,\"rows\":2,\"nnz\":3,\"mean_length\":1.5},"
                                    "{\"first_row\":2,\"rows\":2,\"nnz\":2,\"mean_length\":1.0},"
                                    "{\"first_row\":4,\"rows\":1,\"nnz\":2,\"mean_length\":2.0}]");
    assert_json(member(a, "picture"), "[\"## #\",\"    \",\"  # \",\"#   \",\"  ##\"]");
}

static void info_as_text(void **state)
{
    (void)state;
    write_temporary_text("\033[2J.mtx", BANNER "complex general\n0 0 0\n");
    outcome run = run_expecting(2, MATRIX("info", "bad.mtx", "a.mtx", "\033[2J.mtx"), NULL);
    assert_contains(run.err, "bad.mtx:3: 5 entries promised, 1 found");
    assert_contains(run.out, "min 0, median 1, max 3; mean 1.40");
    assert_contains(run.out, "|## #|");
    assert_contains(run.out, "?[2J\n  size         0 x 0, complex");
    assert_contains(run_verified(MATRIX("info", "gen:rmat:10")).out, " 16 to 31 ");
    assert_null(strstr(run_verified(MATRIX("info", "--all-lengths", "gen:rmat:10")).out, " to "));
}

static void a_chain_of_conversions_loses_nothing(void **state)
{
    (void)state;
    run_verified(MATRIX("convert", "a.mtx", "a.csr.gz"));
    run_verified(MATRIX("convert", "a.csr.gz", "a.data", "--to", "bin2", "--big-endian"));
    assert_string_equal(run_verified(MATRIX("convert", "-f", "bin2", "a.data", "-")).out, sample);

    write_temporary_text("x.csr", "t\n5\n0\n0 1\n9 8\n");
    assert_contains(run_verified(MATRIX("convert", "x.csr", "-", "-t", "csr")).out, "\n9 8\n");
    assert_contains(run_verified(MATRIX("convert", "x.csr", "x.bin")).err, "x is left out");
}

static void generating_through_a_pipe(void **state)
{
    (void)state;
    assert_contains(run_verified(MATRIX("generate", "stencil7:2:spd", "-")).out,
                    "\n8 8 32\n1 1 6\n1 2 -1\n1 3 -1\n1 5 -1\n2 1 -1\n");
    const char *script = "\"$0\" matrix generate gen:stencil7:20 - | \"$0\" matrix convert - p.bin";
    run_expecting(0, WORDS("sh", "-c", script, FERRY_PROGRAM), WORDS("OMP_NUM_THREADS=3"));
    run_verified(MATRIX("generate", "gen:stencil7:20", "q.bin"));
    run_verified(WORDS("cmp", "p.bin", "q.bin"));
}

static void a_failure_keeps_the_old_file(void **state)
{
    (void)state;
    run_verified(MATRIX("convert", "a.mtx", "old.bin2"));
    run_verified(WORDS("cp", "old.bin2", "copy.bin2"));
    write_temporary_text("z.mtx", BANNER "complex general\n1 1 1\n1 1 2 3\n");
    assert_usage_error(MATRIX("convert", "bad.mtx", "old.bin2"), WORDS("bad.mtx:3"));
    assert_usage_error(MATRIX("convert", "z.mtx", "old.bin2"), WORDS("old.bin2", "complex"));
    assert_usage_error(MATRIX("generate", "stencil27:1290", "old.bin2"), WORDS("memory"));
    run_verified(WORDS("cmp", "old.bin2", "copy.bin2"));

    const char *script = "ulimit -f 8; exec \"$0\" matrix generate random:10 \"$1\"";
    for (const char *const *name = WORDS("old.mtx", "old.mtx.gz"); *name; name++) {
        write_temporary_text(*name, sample);
        assert_usage_error(WORDS("sh", "-c", script, FERRY_PROGRAM, *name), WORDS("too large"));
        assert_holds(*name, sample);
    }
    assert_absent(".ferry*");
}

static void many_files_and_a_folder(void **state)
{
    (void)state;
    assert_true(mkdir("in", 0777) == 0 && mkdir("in/HB", 0777) == 0);
    for (const char *const *name = WORDS("in/b.mtx", "in/HB/b.mtx", "in/.b.mtx", "in/notes.txt.gz");
         *name; name++)
        write_temporary_text(*name, sample);
    for (int round = 0; round < 2; round++) {
        outcome run = run_expecting(
            2, MATRIX("convert", "bad.mtx", "in/", "a.mtx", "in/out", "--to", "mtx"), NULL);
        assert_string_equal(run.out, "in/out/HB/b.mtx\nin/out/a.mtx\nin/out/b.mtx\n");
        assert_contains(run.err, "bad.mtx:3");
        assert_contains(run.err, "1 of 4 not converted");
    }
    assert_holds("in/out/HB/b.mtx", sample);
    assert_absent("in/out/bad*");
    assert_string_equal(run_verified(MATRIX("convert", "a.mtx", "new/")).out, "new/a.bin2\n");

    assert_usage_error(MATRIX("convert", "a.mtx", "in/b.mtx", "in/HB", "none"),
                       WORDS("in/HB/b.mtx and in/b.mtx would both become none/b.bin2"));
    assert_usage_error(MATRIX("convert", "in", "in", "--to", "mtx"), WORDS("is an input"));
    assert_usage_error(MATRIX("convert", "in", "none", "--to", "txt"), WORDS("--to"));
    assert_usage_error(MATRIX("convert", "in", "none.mtx"), WORDS("need a folder"));
    assert_usage_error(MATRIX("convert", "in/b.mtx", "bad.mtx", "a.mtx"), WORDS("need a folder"));
    assert_absent("none*");
}

static void usage(void **state)
{
    (void)state;
    assert_contains(run_verified(FERRY("--help")).out, "\n  matrix ");
    for (const char *const *action = WORDS("info", "convert", "generate"); *action; action++) {
        assert_contains(run_verified(MATRIX("--help")).out, *action);
        assert_contains(run_verified(MATRIX(*action, "--help")).out, "Examples:");
        assert_usage_error(MATRIX(*action), WORDS(*action, "--help"));
    }
    assert_usage_error(FERRY("matrix"), WORDS("info, convert or generate"));
    assert_usage_error(MATRIX("show"), WORDS("'show'"));
    assert_usage_error(MATRIX("info", "a.mtx", "--parts", "0"), WORDS("--parts"));
    assert_usage_error(MATRIX("info", "a.mtx", "-f", "coo"), WORDS("'coo'"));
    assert_usage_error(MATRIX("convert", "absent.mtx", "a.txt"), WORDS("a.txt: the ending"));
    assert_usage_error(MATRIX("convert", "a.mtx", "b.csr", "--big-endian"), WORDS("only bin2"));
    assert_usage_error(MATRIX("generate", "a.mtx", "b.mtx"), WORDS("unknown generator"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(info_as_json),
        cmocka_unit_test(info_as_text),
        cmocka_unit_test(a_chain_of_conversions_loses_nothing),
        cmocka_unit_test(generating_through_a_pipe),
        cmocka_unit_test(a_failure_keeps_the_old_file),
        cmocka_unit_test(many_files_and_a_folder),
        cmocka_unit_test(other_programs_files),
        cmocka_unit_test(usage),
    };
    return cmocka_run_group_tests(tests, enter_folder, NULL);
}
