/* Runs every strategy on every device, or those that the arguments name. */
#include "trial.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TESTS = 256, EXIT_USAGE = 2 };

static const struct CMUnitTest of_each_strategy[] = {
    cmocka_unit_test(random_products),
    cmocka_unit_test(refreshed_values),
    cmocka_unit_test(beta_of_zero_overwrites_nan),
    cmocka_unit_test(matrices_without_entries),
    cmocka_unit_test(unaligned_vectors),
    cmocka_unit_test(infinity_stays_in_its_rows),
    cmocka_unit_test(one_long_row_among_short_ones),
    cmocka_unit_test(positions_beyond_31_bits),
};

static const struct CMUnitTest of_the_library[] = {
    cmocka_unit_test(auto_finds_each_layout),       cmocka_unit_test(shapes_follow_the_rules),
    cmocka_unit_test(bad_descriptions_are_refused), cmocka_unit_test(bad_arrays_are_refused),
    cmocka_unit_test(bad_options_are_refused),      cmocka_unit_test(bad_operands_are_refused),
    cmocka_unit_test(freed_values_can_be_replaced), cmocka_unit_test(alpha_of_zero_reads_no_x),
};

ferry_queue *queue;
uint64_t first_seed;

static struct CMUnitTest chosen[MOST_TESTS];
static size_t chosen_count;

bool is_simulated(void)
{
    return strcmp(ferry_queue_device(queue)->backend, "check") == 0;
}

static bool is_real_gpu(void)
{
    return ferry_queue_device(queue)->device_class == FERRY_GPU && !is_simulated();
}

bool runs_everything(void)
{
    return (full_tests() && !is_simulated()) || is_real_gpu();
}

bool is_fast(void)
{
    return is_real_gpu() || strcmp(ferry_queue_device(queue)->backend, "openmp") == 0;
}

ferry_type type_in_turn(int turn)
{
    if (runs_everything() || strcmp(ferry_queue_device(queue)->backend, "opencl") != 0)
        return (ferry_type)(FERRY_F32 + turn % 4);
    return FERRY_F64;
}

static int usage(void)
{
    fputs("usage: test-sparse [--strategy NAME] [--only WORDS] [--seed N] [DEVICE...]\n"
          "  --strategy NAME  the tests of one strategy\n"
          "  --only WORDS     the tests whose \"strategy/name\" holds WORDS\n"
          "  --seed N         other random matrices\n"
          "FERRY_TEST_FULL=1 asks for every combination, which a GPU always runs. On check it\n"
          "asks for every family of matrices.\n",
          stderr);
    return EXIT_USAGE;
}

static void choose(const struct CMUnitTest *tests, int count, const char *owner, const char *words)
{
    static char names[MOST_TESTS][80];
    for (int k = 0; k < count; k++) {
        assert_true(chosen_count < MOST_TESTS);
        char *name = names[chosen_count];
        snprintf(name, sizeof *names, "%s/%s", owner, tests[k].name);
        if (!words || strstr(name, words))
            chosen[chosen_count++] = (struct CMUnitTest){name, tests[k].test_func, NULL,
                                                         report_unfinished_trial, (void *)owner};
    }
}

static bool passes_on(const char *name)
{
    if (ferry_open(name, &queue) != FERRY_OK) {
        fprintf(stderr, "%s\n", ferry_error());
        return false;
    }
    print_message("%s: %s\n", name, ferry_queue_device(queue)->model);
    int failures = _cmocka_run_group_tests(name, chosen, chosen_count, NULL, NULL);
    return ferry_close(queue) == FERRY_OK && failures == 0;
}

int main(int argc, char **argv)
{
    static const struct option options[] = {{"strategy", required_argument, NULL, 's'},
                                            {"only", required_argument, NULL, 'o'},
                                            {"seed", required_argument, NULL, 'r'},
                                            {0}};
    const char *strategy = NULL, *words = NULL;
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (option == 's')
            strategy = optarg;
        else if (option == 'o')
            words = optarg;
        else if (option == 'r')
            first_seed = strtoull(optarg, NULL, 10);
        else
            return usage();
    }
    for (int k = 0; ferry_spmv_strategy_at(k); k++) {
        if (!strategy || strcmp(strategy, ferry_spmv_strategy_at(k)) == 0)
            choose(of_each_strategy, COUNT_OF(of_each_strategy), ferry_spmv_strategy_at(k), words);
    }
    if (!strategy)
        choose(of_the_library, COUNT_OF(of_the_library), "library", words);
    if (chosen_count == 0) {
        fputs("no test matches\n", stderr);
        return usage();
    }

    bool passed = true;
    for (int k = optind; k < argc; k++)
        passed &= passes_on(argv[k]);
    for (int k = 0; optind == argc && ferry_device_at(k); k++)
        passed &= passes_on(ferry_device_at(k)->name);
    return !passed;
}
