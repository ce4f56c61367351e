/* ferry cg on one device. */
#include "cli/invoke.h"
#include "known_answers.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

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

TEST(a_users_singular_system_is_solved_in_either_type)
{
    for (int seed = 0; seed < 4; seed++) {
        spring_chain chain = write_chain((uint64_t)seed);
        bool is_single = seed % 2;
        const char *x = temporary_path("x.txt"), *type = is_single ? "f32" : "f64";
        json_t *details = details_of(
            run_verified(CG(chain.matrix_path, "--b", chain.b_path, "--output", x, "--type", type,
                            "--json", seed < 2 ? "--jacobi" : "--strategy=WF_ROW", "-bserial")));
        double residual = assert_chain_solved(&chain, x, is_single, is_single ? 1e-3 : 1e-6);
        assert_true(fabs(real_at(details, "residual") - residual) < 1e-14 + 1e-6 * residual);
        assert_string_equal(text_at(details, "type"), type);
        assert_string_equal(text_at(details, "strategy"), seed < 2 ? "auto" : "wavefront-row");
    }
}

static void assert_file_holds(const char *path, const char *wanted)
{
    char *text = read_whole_file(path, NULL);
    assert_string_equal(text, wanted);
    free(text);
}

#define DIAGONAL REAL_GENERAL "3 3 3\n1 1 1\n2 2 2\n3 3 4\n"

/* The guess is wrong along one eigenvector. A run that began from the last x would take none. */
TEST(every_run_starts_from_the_guess)
{
    const char *a = write_temporary_text("a.mtx", DIAGONAL), *x = temporary_path("guessed.txt");
    const char *b = write_temporary_text("row.txt", "3 1 -8\n");
    const char *guess = write_temporary_text("guess.txt", "#x\n3\n7\n-2\n");
    for (const char *const *type = WORDS("--type=f32", "--type=f64"); *type; type++) {
        outcome run = run_verified(CG(a, "--b", b, "--x", guess, "--output", x, *type, "--json"));
        assert_int_equal(integer_at(details_of(run), "iterations"), 1);
        assert_file_holds(x, "3\n0.5\n-2\n");
    }
    assert_contains(run_verified(CG(a, "--b", b, "--x", x)).out, "0 iterations; residual 0");

    b = write_temporary_text("zero.mtx", REAL_GENERAL "3 1 0\n");
    run_verified(CG(a, "--b", b, "--x", guess, "--output", x));
    assert_file_holds(x, "0\n0\n0\n");
}

TEST(only_a_solution_is_written_and_nothing_is_lost)
{
    const char *a = write_temporary_text("a.mtx", DIAGONAL), *x = temporary_path("unsolved.txt");
    const char *b = write_temporary_text("ones.txt", "1\n1\n1\n"),
               *other = write_chain(0).matrix_path;
    assert_unsolved(1, CG(a, "--iterations=1", "--output", x, "--json"), "did not converge");
    assert_int_not_equal(access(x, F_OK), 0);
    assert_usage_error(CG(a, "--b", b, "--output", b), WORDS("is an input"));
    assert_usage_error(CG(a, "--x", b, "--output", b), WORDS("is an input"));
    assert_usage_error(CG(a, "--output", a), WORDS("is an input"));
    assert_usage_error(CG(a, "--output", other), WORDS("a Rutherford-Boeing matrix"));
    assert_file_holds(a, DIAGONAL);
}

TEST(vectors_must_suit_the_system)
{
    const char *a = write_temporary_text("a.mtx", DIAGONAL);
    assert_usage_error(CG(a, "--b", write_temporary_text("b.txt", "1\n2\n")),
                       WORDS("b.txt", "expected 3 values, found 2"));
    assert_usage_error(CG(a, "--x", write_temporary_text("x.txt", "1\n2\n3\n4\n5\n")),
                       WORDS("x.txt", "expected 3 values, found 5"));
    assert_usage_error(CG(a, "--type=f32", "--b", write_temporary_text("b.txt", "1 1e39 1")),
                       WORDS("b.txt", "too large for f32"));
    assert_usage_error(
        CG(write_temporary_text("b.mtx", REAL_GENERAL "1 1 1\n1 1 1e-60\n"), "--type=f32"),
        WORDS("b.mtx", "too small for f32"));
    assert_usage_error(CG(a, "--type=c64"), WORDS("not f32 or f64"));
    assert_usage_error(CG("-", "--b", "-"), WORDS("standard input can be read once"));
    assert_usage_error(CG(a, "--output=-", "--json"), WORDS("both need standard output"));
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
