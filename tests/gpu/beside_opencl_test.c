/* Some builds of hipRTC and of PoCL abort a process that loads both. */
#include "backends/gpu/target.h"
#include "support/cases.h"

#include <stdio.h>
#include <string.h>

static const char *program;

static ferry_status start(const char *backend)
{
    gpu_target gpu;
    return strcmp(backend, "hip") == 0 ? ferry_find_gpu_target("gfx90a", &gpu)
                                       : ferry_probe_backend(backend);
}

static int start_both(const char *first, const char *second)
{
    if (start(first) != FERRY_OK)
        return EXIT_SKIPPED;
    puts(start(second) == FERRY_OK ? "both work" : ferry_error());
    return 0;
}

static void assert_survives(const char *first, const char *second)
{
    program_result result = run_program((const char *[]){program, first, second, NULL}, NULL);
    int status = result.status;
    print_message("%s", status == EXIT_SKIPPED ? "skipped: one of them is missing\n" : result.out);
    assert_string_equal(result.err, "");
    free_program_result(&result);
    if (status == EXIT_SKIPPED)
        skip();
    assert_int_equal(status, 0);
}

TEST(the_second_works_or_is_refused)
{
    assert_survives("hip", "opencl");
    assert_survives("opencl", "hip");
}

int main(int argc, char **argv)
{
    if (argc == 3)
        return start_both(argv[1], argv[2]);
    program = argv[0];
    return run_cases(NULL);
}
