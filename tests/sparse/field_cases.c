/* Inputs that have broken other sparse libraries. */
#include "trial.h"

#include <math.h>

static const number one = {1, 0}, zero = {0, 0};

static int type_count(void)
{
    return runs_everything() ? 4 : 1;
}

static settings plain_settings(void **state, int turn)
{
    return (settings){.options.strategy = *state, .type = type_in_turn(turn + 1)};
}

static void fill(numbers array, number value)
{
    for (ferry_index i = 0; i < array.count; i++)
        set_number(array, i, value);
}

/* Runs `check` on short rows and on longer ones, each with empty rows and one that teams share. */
static void on_mixed_rows(void **state, void (*check)(trial *t))
{
    uint64_t seed = first_seed;
    for (int turn = 0; turn < 2 * type_count(); turn++) {
        pattern p = {.family = "mixed rows", .cols = 500};
        ferry_index rows = turn % 2 ? 40 : 700, long_row = is_simulated() ? 1100 : 9000;
        rows *= is_simulated() ? 1 : 8;
        for (ferry_index row = 0; row < rows; row++) {
            ferry_index length = random_below(&seed, turn % 2 ? 40 : 6);
            add_random_row(&p, row == rows / 2 ? long_row : row % 9 ? length : 0, &seed);
        }
        trial t = begin_trial(&p, plain_settings(state, turn / 2), &seed);
        t.product.alpha = (number){-2, 0};
        check(&t);
        end_trial(&t);
        free_pattern(&p);
    }
}

static void check_nan_in_y(trial *t)
{
    t->product.beta = zero;
    fill(t->product.y, (number){(long double)NAN, (long double)NAN});
    check_product(t);
}

STRATEGY_TEST(beta_of_zero_overwrites_nan)
{
    on_mixed_rows(state, check_nan_in_y);
}

static void check_shifted_vectors(trial *t)
{
    check_product(t);
    for (int shifted = is_simulated() ? 3 : 1; shifted <= 3; shifted++) {
        t->settings.x_shift = shifted & 1 ? 8 : 0;
        t->settings.y_shift = shifted & 2 ? 8 : 0;
        check_same_bits(t);
    }
}

STRATEGY_TEST(unaligned_vectors)
{
    on_mixed_rows(state, check_shifted_vectors);
}

/* Padding would most likely point at the first column or the last. */
static void check_infinity_in_x(trial *t)
{
    for (ferry_index column = 0; column < t->matrix.cols; column++) {
        if (column % 50 == 0 || column == t->matrix.cols - 1)
            set_number(t->product.x, column, (number){(long double)INFINITY, 0});
    }
    check_product(t);
}

STRATEGY_TEST(infinity_stays_in_its_rows)
{
    on_mixed_rows(state, check_infinity_in_x);
}

static void check_only_scaling(trial *t)
{
    t->product.alpha = zero;
    fill(t->product.x, (number){(long double)NAN, (long double)INFINITY});
    t->product.beta = (number){3, t->settings.type >= FERRY_C32 ? -2 : 0};
    check_product(t);
    check_nan_in_y(t);
}

TEST(alpha_of_zero_reads_no_x)
{
    uint64_t seed = first_seed;
    pattern p = {.family = "short rows", .cols = 20};
    for (int row = 0; row < 30; row++)
        add_random_row(&p, 3, &seed);
    for (int turn = 0; turn < 4; turn++) {
        trial t = begin_trial(
            &p, (settings){.options.strategy = "auto", .type = type_in_turn(turn)}, &seed);
        check_only_scaling(&t);
        end_trial(&t);
    }
    free_pattern(&p);
}

/* All three arrays are NULL, and so is an x of no elements. */
STRATEGY_TEST(matrices_without_entries)
{
    static const ferry_index sizes[][2] = {{1, 0}, {0, 1}, {0, 0}, {3, 3}, {1100, 2}};
    uint64_t seed = first_seed;
    for (int turn = 0; turn < 2 * COUNT_OF(sizes); turn++) {
        pattern p = {
            .family = "no entries", .rows = sizes[turn / 2][0], .cols = sizes[turn / 2][1]};
        settings s = plain_settings(state, turn);
        s.options.operation = turn % 2 ? FERRY_TRANSPOSE : FERRY_NO_TRANSPOSE;
        trial t = begin_trial(&p, s, &seed);
        t.product.alpha = one;
        t.product.beta = turn < 8 ? zero : (number){3, 0};
        fill(t.product.y, (number){7, 0});
        check_product(&t);
        end_trial(&t);
    }
}

/* The mean length is 3, but for the sample on a simulated device, which has a tenth of it all. */
STRATEGY_TEST(one_long_row_among_short_ones)
{
    ferry_index length = is_simulated() ? 4650 : 46500, rows = length / 2;
    uint64_t seed = first_seed;
    pattern p = {.family = "one long row", .cols = rows};
    for (ferry_index row = 0; row < rows; row++)
        add_random_row(&p, row == rows / 3 ? length : 1 + (row == 0), &seed);
    for (int turn = 0; turn < type_count(); turn++) {
        settings s = plain_settings(state, turn);
        s.whole = true;
        trial t = begin_trial(&p, s, &seed);
        t.product.alpha = one;
        check_product(&t);
        end_trial(&t);
    }
    free_pattern(&p);
}
