/* Runs every strategy on every device, or those that the arguments name. */
#include "trial.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

ferry_queue *queue;
uint64_t first_seed;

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
    bool is_serial = strcmp(ferry_queue_device(queue)->backend, "serial") == 0;
    return (full_tests() && !is_simulated() && !is_serial) || is_real_gpu();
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

/* Replaces the list of cases by those that were asked for, each with its strategy. */
static void choose_cases(const char *strategy, const char *words)
{
    static const char prefix[] = "each_strategy_";
    static char names[MOST_CASES][80];
    struct CMUnitTest all[MOST_CASES];
    size_t count = case_count;
    memcpy(all, cases_of_program, sizeof all);
    case_count = 0;
    for (const struct CMUnitTest *test = all; test < all + count; test++) {
        bool is_per_strategy = strncmp(test->name, prefix, strlen(prefix)) == 0;
        for (int k = 0; is_per_strategy ? ferry_spmv_strategy_at(k) != NULL : k == 0; k++) {
            const char *owner = is_per_strategy ? ferry_spmv_strategy_at(k) : "library";
            assert_true(case_count < MOST_CASES);
            char *name = names[case_count];
            snprintf(name, sizeof *names, "%s/%s", owner,
                     test->name + (is_per_strategy ? strlen(prefix) : 0));
            if ((!strategy || strcmp(strategy, owner) == 0) && (!words || strstr(name, words)))
                cases_of_program[case_count++] = (struct CMUnitTest){
                    name, test->test_func, NULL, report_unfinished_trial, (void *)owner};
        }
    }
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
    choose_cases(strategy, words);
    if (case_count == 0) {
        fputs("no test matches\n", stderr);
        return usage();
    }
    return run_cases_on_devices(argv + optind, &queue);
}
