/* ferry cg on one device. */
#include "cli/invoke.h"
#include "known_answers.h"

#include <math.h>

#define CG(...) FERRY("cg", "-bopenmp", QUICK, __VA_ARGS__)

static json_t *details_of(outcome run)
{
    return member(json_array_get(run.results, 0), "details");
}

TEST(every_device_takes_the_textbook_course)
{
    textbook_answer expected = solve_grid(1e-6);
    const char *devices = full_tests() ? "all," DEVICES : DEVICES;
    outcome run =
        run_verified(FERRY("cg", GRID_MATRIX, "--tolerance=1e-6", QUICK, "--json", "-b", devices));
    assert_true(json_array_size(run.results) >= 2);
    for (size_t k = 0; k < json_array_size(run.results); k++) {
        json_t *result = json_array_get(run.results, k);
        assert_string_equal(text_at(result, "variant"), "plain");
        assert_int_equal(integer_at(result, "details.ranks"), 1);
        assert_int_equal(integer_at(result, "details.rows"), GRID_ROWS);
        assert_int_equal(integer_at(result, "details.iterations"), expected.iterations);
        assert_true(fabs(real_at(result, "details.residual") / expected.residual - 1) < 1e-3);
    }
}

/* There is an iteration for each distinct eigenvalue, and Jacobi leaves one. */
TEST(jacobi_solves_a_diagonal_at_once)
{
    const char *path =
        write_temporary_text("three.mtx", REAL_GENERAL "4 4 4\n1 1 1\n2 2 4\n3 3 4\n4 4 9\n");
    outcome run = run_verified(CG(path, "--json"));
    assert_int_equal(integer_at(details_of(run), "iterations"), 3);
    /* Four products of 20 + 48 + 64 bytes, and thrice ten vectors of 32. */
    assert_int_equal(integer_at(json_array_get(run.results, 0), "bytes"), 4 * 132 + 30 * 32);
    run = run_verified(CG(path, "--jacobi", "--strategy=thread-row", "--json"));
    assert_int_equal(integer_at(details_of(run), "iterations"), 1);
    assert_string_equal(text_at(json_array_get(run.results, 0), "variant"), "jacobi");
    assert_contains(run_verified(CG(path)).out, "4 rows; 3 iterations of ");
}

TEST(the_scale_of_the_matrix_does_not_matter)
{
    for (const char *const *text = WORDS(REAL_SYMMETRIC "2 2 2\n1 1 1e200\n2 2 3e200\n",
                                         REAL_SYMMETRIC "2 2 2\n1 1 1e-200\n2 2 3e-200\n");
         *text; text++) {
        outcome run = run_verified(CG(write_temporary_text("scaled.mtx", *text), "--json"));
        assert_int_equal(integer_at(details_of(run), "iterations"), 2);
    }
}

static outcome assert_unsolved(int status, const char *const *words, const char *phrase)
{
    outcome run = run_expecting(status, words, NULL);
    assert_contains(run.err, phrase);
    json_t *result = json_array_get(run.results, 0);
    assert_true(json_is_false(member(result, "verified")));
    assert_null(json_object_get(result, "seconds"));
    return run;
}

TEST(a_solve_that_does_not_converge_is_unverified)
{
    outcome run =
        assert_unsolved(1, CG(GRID_MATRIX, "--iterations=3", "--json"), "did not converge");
    assert_int_equal(integer_at(details_of(run), "iterations"), 3);
    assert_true(real_at(details_of(run), "residual") > 1e-2);
    assert_unsolved(1, CG("gen:stencil27:5:rspd", "--tolerance=1e-30", "--json"),
                    "rounding allows no better");
}

TEST(an_unsuitable_matrix_is_bad_input)
{
    const char *path = write_indefinite_matrix();
    assert_unsolved(2, CG(path, "--json"), "not positive definite: p'Ap is negative");
    assert_unsolved(2, CG(path, "--jacobi", "--json"), "diagonal entry of row 2");
    path = write_temporary_text("singular.mtx", REAL_SYMMETRIC "2 2 3\n1 1 1\n2 1 -1\n2 2 1\n");
    assert_unsolved(2, CG(path, "--json"), "not positive definite: each of its rows sums to zero");
    path = write_temporary_text("nan.mtx", REAL_SYMMETRIC "2 2 2\n1 1 1\n2 2 nan\n");
    assert_unsolved(2, CG(path, "--json"), "not finite");
    assert_unsolved(2, CG("gen:random:6", "--json"), "needs a symmetric matrix");
}

TEST(the_host_catches_a_wrong_product)
{
    const char *path = write_temporary_text("one.mtx", REAL_GENERAL "1 1 1\n1 1 2\n");
    const char *const *words =
        WORDS(FAULTY_PROGRAM, "cg", path, "--tolerance=1e-14", "-bserial", QUICK);
    run_verified(words);
    assert_contains(run_expecting(1, words, WORDS("FAULT=spmv-element")).err,
                    "wrong result: the host finds a relative residual of 1e-12");
}

TEST(bad_usage_is_refused)
{
    assert_usage_error(CG("--jacobi"), WORDS("needs one matrix"));
    assert_usage_error(CG(GRID_MATRIX, GRID_MATRIX), WORDS("needs one matrix"));
    assert_usage_error(CG(GRID_MATRIX, "--tolerance=-1"), WORDS("--tolerance", "'-1'"));
    assert_usage_error(CG(GRID_MATRIX, "--tolerance=nan"), WORDS("--tolerance"));
    assert_usage_error(CG(GRID_MATRIX, "--iterations=0"), WORDS("--iterations"));
    assert_usage_error(CG(GRID_MATRIX, "--strategy=all"), WORDS("--strategy 'all'"));
    assert_usage_error(CG(temporary_path("absent.mtx")), WORDS("absent.mtx"));
    assert_usage_error(CG(write_temporary_text("wide.mtx", REAL_GENERAL "1 2 1\n1 1 1\n")),
                       WORDS("wide.mtx is 1 x 2", "square"));
    const char *text = "%%MatrixMarket matrix coordinate complex general\n1 1 1\n1 1 1 1\n";
    assert_usage_error(CG(write_temporary_text("z.mtx", text)), WORDS("z.mtx is complex"));
}

int main(void)
{
    pretend_small_caches();
    return run_cases(NULL);
}
