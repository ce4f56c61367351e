/* ferry spmv */
#include "invoke.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define MOST_MEMORY ((size_t)128 << 30)

/*  2 0 -1 0
 *  0 0  0 0
 *  0 3  0 4  */
static const char *small_matrix(void)
{
    return write_temporary_text("small.mtx", "%%MatrixMarket matrix coordinate real general\n"
                                             "3 4 4\n1 1 2\n1 3 -1\n3 2 3\n3 4 4\n");
}

static void assert_y(const char *path, double first, double second, double third)
{
    char *text = read_whole_file(path, NULL), *rest = text;
    const double expected[] = {first, second, third};
    for (int row = 0; row < 3; row++) {
        double got = strtod(rest, &rest);
        assert_true(isnan(expected[row]) ? isnan(got) : got == expected[row]);
    }
    assert_string_equal(rest, "\n");
    free(text);
}

TEST(the_defaults_give_the_known_product)
{
    const char *output = temporary_path("out.txt");
    outcome run = run_verified(FERRY("spmv", small_matrix(), "--output", output, QUICK, "--json"));
    assert_y(output, 2 - 1.25, 0, 3 * 1.125 + 4 * 1.375);
    json_t *result = json_array_get(run.results, 0);
    assert_string_equal(text_at(result, "case"), "small");
    assert_int_equal(integer_at(result, "details.rows"), 3);
    assert_int_equal(integer_at(result, "details.cols"), 4);
    assert_int_equal(integer_at(result, "details.nnz"), 4);
    assert_int_equal(integer_at(result, "bytes"), 12 * 4 + 4 * 4 + 8 * 4 + 8 * 3);
    assert_int_equal(integer_at(result, "flops"), 8);
    assert_string_equal(text_at(result, "details.type"), "f64");
    assert_string_equal(text_at(result, "details.strategy"), "auto");
    assert_int_equal(integer_at(result, "details.offset_bits"), 32);
    assert_string_equal(text_at(result, "details.plan.variant"), text_at(result, "variant"));
    assert_true(real_at(result, "details.plan.seconds") > 0);
}

TEST(output_is_one_product_however_many_were_timed)
{
    const char *x = write_temporary_text("x.txt", "1\n2\n3\n4\n");
    const char *y = write_temporary_text("y.txt", "10\n20\n30\n");
    const char *output = temporary_path("out.txt");
    run_verified(FERRY("spmv", small_matrix(), "--alpha", "2", "--beta", "-0.5", "--x", x, "--y", y,
                       "--output", output, "--device", "all", "--runs", "40", "--no-ceiling"));
    assert_y(output, -7, -10, 29);
}

TEST(infinities_and_nans_follow_the_serial_loop)
{
    const char *x = write_temporary_text("x.txt", "1\n2\ninf\n4\n");
    const char *y = write_temporary_text("y.txt", "1\nnan\n1\n");
    const char *output = temporary_path("out.txt"), *matrix = small_matrix();
    run_verified(FERRY("spmv", matrix, "--x", x, "--y", y, "--output", output, "-ball", QUICK));
    assert_y(output, -INFINITY, 0, 22);
    run_verified(FERRY("spmv", matrix, "--x", x, "--y", y, "--beta", "1", "--output", output,
                       "-ball", QUICK));
    assert_y(output, -INFINITY, NAN, 23);
}

TEST(files_hold_one_vector_after_the_other_in_either_order)
{
    const char *x = write_temporary_text("x.txt", "1\n2\n3\n4\n1\n1\n1\n1\n");
    const char *y = write_temporary_text("y.txt", "10\n20\n30\n40\n50\n60\n");
    const char *output = temporary_path("out.txt"), *matrix = small_matrix();
    for (const char *const *order = WORDS("rows", "columns"); *order; order++) {
        outcome run =
            run_verified(FERRY("spmv", matrix, "--vectors", "2", "--order", *order, "--x", x, "--y",
                               y, "--beta", "1", "--output", output, QUICK, "--json"));
        char *text = read_whole_file(output, NULL);
        assert_string_equal(text, "9\n20\n52\n41\n50\n67\n");
        free(text);
        json_t *result = json_array_get(run.results, 0);
        assert_int_equal(integer_at(result, "details.vectors"), 2);
        assert_string_equal(text_at(result, "details.order"), *order);
        assert_int_equal(integer_at(result, "bytes"), 12 * 4 + 4 * 4 + 2 * (8 * 4 + 2 * 8 * 3));
        assert_int_equal(integer_at(result, "flops"), 16);
        for (const char *const *verifier = WORDS("host", "device"); *verifier; verifier++)
            run_verified(FERRY("spmv", "gen:lp:3", "--vectors", "9", "--order", *order, "--type",
                               "c32", "--conjugate-transpose", "--strategy", "flat", "--verify",
                               *verifier, QUICK));
    }
}

TEST(a_tiled_matrix_has_a_short_name)
{
    char source[4096];
    snprintf(source, sizeof source, "gen:tiled:5:%s", small_matrix());
    json_t *result =
        json_array_get(run_verified(FERRY("spmv", source, QUICK, "--json")).results, 0);
    assert_string_equal(text_at(result, "case"), "gen:tiled:5:small");
    assert_int_equal(integer_at(result, "details.cols"), 20);
}

TEST(a_matrix_comes_from_standard_input)
{
    outcome run =
        run_verified(WORDS("sh", "-c", "\"$0\" spmv - -bserial --no-ceiling \"$2\" <\"$1\"",
                           FERRY_PROGRAM, small_matrix(), "--json"));
    assert_string_equal(text_at(json_array_get(run.results, 0), "case"), "stdin");
    assert_int_equal(integer_at(json_array_get(run.results, 0), "details.nnz"), 4);
}

/* The same matrix, and x = 1, 2, 3, 4. */
static const char csr_text[] = "a heading\n2 -1 3 4\n0 2 1 3\n0 2 2 4\n1 2 3 4\n";

TEST(a_csr_file_brings_its_own_x)
{
    const char *output = temporary_path("out.txt"), *csr = write_temporary_text("a.csr", csr_text);
    run_verified(FERRY("spmv", csr, "--output", output, QUICK));
    assert_y(output, -1, 0, 22);
    run_verified(FERRY("spmv", write_temporary_text("a.txt", csr_text), "-f", "csr", "--type",
                       "f32", "--alpha", "2", "--output", output, QUICK));
    assert_y(output, -2, 0, 44);
    run_verified(FERRY("spmv", csr, "--x", write_temporary_text("x.txt", "1\n1\n1\n1\n"),
                       "--output", output, QUICK));
    assert_y(output, 1, 0, 7);
    assert_contains(run_verified(FERRY("spmv", csr, "--transpose", QUICK)).err, "default x");
}

TEST(sizes_beyond_memory_are_refused)
{
    /* On a larger machine, the command gets a limit. AddressSanitizer cannot run under one. */
    size_t memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    if (memory > MOST_MEMORY) {
        if (IS_SANITIZED)
            skip_because("this machine has too much memory");
        memory = MOST_MEMORY;
        assert_int_equal(setrlimit(RLIMIT_AS, &(struct rlimit){memory, memory}), 0);
    }
    const char *wide = write_temporary_text(
        "wide.mtx", "%%MatrixMarket matrix coordinate complex general\n1 2147483647 0\n");
    assert_usage_error(FERRY("spmv", wide, "--transpose", "--beta", "1", "-bopenmp"),
                       WORDS("wide.mtx:2:", "a 1 x 2147483647 product needs", "GiB of memory"));

    /* Its offsets fit, but its vectors do not. The header is refused before the bad line is met. */
    int64_t rows = (int64_t)memory / 96;
    char text[100];
    snprintf(text, sizeof text,
             "%%%%MatrixMarket matrix coordinate complex general\n%lld %lld 1\nx\n",
             (long long)rows, (long long)rows);
    assert_usage_error(FERRY("spmv", write_temporary_text("tall.mtx", text), "-bopenmp"),
                       WORDS("tall.mtx:2:", "of memory"));
}

TEST(bad_input_is_refused_before_anything_runs)
{
    const char *good = small_matrix(), *two = write_temporary_text("two.txt", "1\n2\n");
    const char *bad = write_temporary_text(
        "bad.mtx", "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 x 1\n");
    assert_usage_error(FERRY("spmv"), WORDS("needs a matrix"));
    assert_usage_error(FERRY("spmv", good, temporary_path("absent.mtx")), WORDS("absent.mtx"));
    assert_usage_error(FERRY("spmv", good, bad), WORDS("bad.mtx:3"));
    assert_usage_error(FERRY("spmv", good, "gen:spiral:3"), WORDS("spiral"));
    assert_usage_error(FERRY("spmv", good, "gen:banded:40"), WORDS("gen:banded:40"));
    assert_usage_error(FERRY("spmv", "-", "--x", "-"), WORDS("read once"));
    assert_usage_error(FERRY("spmv", good, good, "--y", "-"), WORDS("read once"));
    assert_usage_error(FERRY("spmv", good, "--x", two), WORDS("two.txt"));
    assert_usage_error(FERRY("spmv", good, "--y", two), WORDS("two.txt"));
    assert_usage_error(FERRY("spmv", good, "--alpha", "1,5"), WORDS("--alpha", "1,5"));
    assert_usage_error(FERRY("spmv", good, "--beta", "nan"), WORDS("--beta"));
    for (const char *const *text = WORDS("", "i", "1+", "1+2", "1+i", "2i+1", "1+2ii", "1+infi");
         *text; text++)
        assert_usage_error(FERRY("spmv", good, "--type", "c64", "--beta", *text), WORDS("--beta"));
    assert_usage_error(FERRY("spmv", good, "--alpha", "1+2i"), WORDS("--alpha", "c64"));
    assert_usage_error(FERRY("spmv", good, "--type", "i32"), WORDS("'i32'", "c32"));
    assert_usage_error(FERRY("spmv", good, "--format", "npz"), WORDS("npz", "bin2"));
    assert_usage_error(FERRY("spmv", good, "--verify", "no"), WORDS("'no'", "device"));
    assert_usage_error(FERRY("spmv", good, "--group-width", "24"), WORDS("power of two"));
    assert_usage_error(FERRY("spmv", good, "--compute-units", "0"), WORDS("--compute-units"));
    assert_usage_error(FERRY("spmv", good, "--vectors", "0"), WORDS("--vectors"));
    assert_usage_error(FERRY("spmv", good, "--order", "rows"), WORDS("needs --vectors"));
    assert_usage_error(FERRY("spmv", good, "--vectors=2", "--order=z"), WORDS("'z'", "columns"));
    assert_usage_error(FERRY("spmv", good, "--vectors=2", "--x", two), WORDS("two.txt", "8"));
    assert_usage_error(FERRY("spmv", good, "--csv", "--json"), WORDS("--csv", "--json"));
    assert_usage_error(FERRY("spmv", good, "--output", "-", "--json"), WORDS("standard output"));
    assert_usage_error(FERRY("spmv", good, "--strategy", "best"), WORDS("'best'", "auto"));
    assert_usage_error(FERRY("spmv", good, good, "--output", two), WORDS("--output"));
    assert_usage_error(FERRY("spmv", good, "--output", temporary_path("absent/y")),
                       WORDS("absent/y"));
}

int main(void)
{
    return run_cases(NULL);
}
