#include "cases.h"

#include <stdio.h>

struct CMUnitTest cases_of_program[MOST_CASES];
const char *file_of_case[MOST_CASES];
size_t case_count;
bool has_skipped;

void skip_because(const char *reason)
{
    print_message("skipped: %s\n", reason);
    has_skipped = true;
    skip();
}

void add_case(const char *file, const char *name, CMUnitTestFunction run)
{
    assert_true(case_count < MOST_CASES);
    file_of_case[case_count] = file;
    cases_of_program[case_count++] = (struct CMUnitTest){.name = name, .test_func = run};
}

int run_cases(CMFixtureFunction set_up)
{
    assert_true(case_count > 0);
    for (size_t k = 0; set_up && k < case_count; k++)
        cases_of_program[k].setup_func = set_up;
    return _cmocka_run_group_tests("tests", cases_of_program, case_count, NULL, NULL) != 0;
}

int run_cases_on_devices(char **names, ferry_queue **queue)
{
    int status = 0;
    for (int k = 0; *names ? names[k] != NULL : ferry_device_at(k) != NULL; k++) {
        if (ferry_open(*names ? names[k] : ferry_device_at(k)->name, queue) != FERRY_OK) {
            fprintf(stderr, "%s\n", ferry_error());
            return 1;
        }
        const ferry_device *device = ferry_queue_device(*queue);
        print_message("%s: %s\n", device->name, device->model);
        status |= run_cases(NULL);
        status |= ferry_close(*queue) != FERRY_OK;
    }
    return status;
}
