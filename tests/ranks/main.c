/* test-ranks CASES PROGRAM FAULTY_PROGRAM LAUNCHER... */
#include "cases.h"
#include "launching.h"

#define LIST_CASE(name) cmocka_unit_test(name),

int main(int argc, char **argv)
{
    if (argc < 5)
        return 2;
    cmocka_set_test_filter(argv[1]);
    mpi = (mpi_commands){argv[2], argv[3], argv + 4};
    const struct CMUnitTest tests[] = {EACH_CASE(LIST_CASE)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
