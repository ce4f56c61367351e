/* ferry-mpi cg on local ranks. The arguments are the program, and then the launcher's words. */
#include "cli/invoke.h"
#include "known_answers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 64 };

static const char *program;
static char **launcher;

static json_t *details_of(outcome run)
{
    assert_int_equal(json_array_size(run.results), 1);
    return member(json_array_get(run.results, 0), "details");
}

static outcome run_on(const char *ranks, int status, const char *const *flags)
{
    const char *words[MOST_WORDS] = {0}, **next = words;
    for (char **word = launcher; *word; word++)
        *next++ = *word;
    for (const char *const *word = WORDS(ranks, program, "cg", "-bopenmp", "-r1", "--no-ceiling");
         *word; word++)
        *next++ = *word;
    while (*flags)
        *next++ = *flags++;
    return run_expecting(status, words, NULL);
}

TEST(any_number_of_ranks_takes_the_textbook_course)
{
    textbook_answer expected = solve_grid(1e-6);
    for (const char *const *ranks = WORDS("1", "2", "3", "5"); *ranks; ranks++) {
        json_t *details =
            details_of(run_on(*ranks, 0, WORDS(GRID_MATRIX, "--tolerance=1e-6", "--json")));
        int count = **ranks - '0';
        assert_int_equal(integer_at(details, "ranks"), count);
        assert_int_equal(integer_at(details, "nnz"), 7 * GRID_ROWS - 6 * GRID_SIDE * GRID_SIDE);
        assert_int_equal(integer_at(details, "iterations"), expected.iterations);
        assert_true(fabs(real_at(details, "residual") / expected.residual - 1) < 1e-3);
        if (count == 1)
            continue;
        /* A plane of the grid goes to each side. */
        int sides = count == 2 ? 1 : 2;
        assert_int_equal(integer_at(details, "messages.neighbours"), sides);
        assert_int_equal(integer_at(details, "messages.sent_bytes"),
                         sides * GRID_SIDE * GRID_SIDE * 8);
    }
}

TEST(jacobi_takes_the_iterations_of_one_device)
{
    const char *matrix = "gen:stencil27:9:rspd";
    outcome one_rank = run_verified(FERRY("cg", matrix, "--jacobi", "-bserial", QUICK, "--json"));
    int64_t expected = integer_at(details_of(one_rank), "iterations");
    json_t *details = details_of(run_on("3", 0, WORDS(matrix, "--jacobi", "--json")));
    assert_true(llabs(integer_at(details, "iterations") - expected) <= 2);
}

TEST(there_may_be_more_ranks_than_rows)
{
    const char *path =
        write_temporary_text("pair.mtx", REAL_SYMMETRIC "2 2 3\n1 1 2\n2 1 1\n2 2 5\n");
    assert_int_equal(integer_at(details_of(run_on("5", 0, WORDS(path, "--json"))), "iterations"),
                     2);
}

TEST(ranks_share_a_users_files)
{
    spring_chain chain = write_chain(7);
    const char *x = temporary_path("x.txt");
    json_t *details = details_of(run_on(
        "3", 0,
        WORDS(chain.matrix_path, "--b", chain.b_path, "--output", x, "--type=f32", "--json")));
    double residual = assert_chain_solved(&chain, x, true, 1e-3);
    assert_true(fabs(real_at(details, "residual") / residual - 1) < 1e-6);
    details = details_of(run_on(
        "2", 0, WORDS(chain.matrix_path, "--b", chain.b_path, "--x", chain.shape_path, "--json")));
    assert_int_equal(integer_at(details, "iterations"), 0);
}

static void assert_said_once(outcome run, const char *phrase)
{
    assert_contains(run.err, phrase);
    assert_null(strstr(strstr(run.err, phrase) + 1, phrase));
}

TEST(a_failure_has_one_message_and_its_status)
{
    assert_said_once(run_on("2", 1, WORDS(GRID_MATRIX, "--iterations=3")), "did not converge");
    assert_said_once(run_on("3", 2, WORDS(write_indefinite_matrix())), "not positive definite");
    assert_said_once(run_on("2", 2, WORDS(temporary_path("absent.mtx"))), "absent.mtx");
    assert_said_once(run_on("2", 2, WORDS(GRID_MATRIX, "--b", write_temporary_text("b", "1\n"))),
                     "expected 1728 values, found 1");
}

int main(int argc, char **argv)
{
    if (argc < 3 || argc > MOST_WORDS / 2)
        return EXIT_FAILURE;
    program = argv[1];
    launcher = argv + 2;
    return run_cases(NULL);
}
