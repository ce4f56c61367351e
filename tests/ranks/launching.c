#include "launching.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

mpi_commands mpi;

const char *const *on_ranks(int ranks, const char *const *words)
{
    static const char *all[128];
    static char count[16];
    snprintf(count, sizeof count, "%d", ranks);
    const char **next = all;
    for (char **word = mpi.launcher; *word; word++)
        *next++ = *word;
    *next++ = count;
    while (*words)
        *next++ = *words++;
    *next = NULL;
    return all;
}

const char *this_host(void)
{
    static char name[HOST_NAME_MAX + 1];
    assert_int_equal(gethostname(name, HOST_NAME_MAX), 0);
    return name;
}

int occurrences(const char *text, const char *words)
{
    int count = 0;
    for (; (text = strstr(text, words)); text++)
        count++;
    return count;
}

/* test-ranks CASES PROGRAM FAULTY_PROGRAM LAUNCHER... runs the cases that match a pattern, or all
 * in the full tests. */
int main(int argc, char **argv)
{
    if (argc < 5)
        return 2;
    cmocka_set_test_filter(full_tests() ? "*" : argv[1]);
    mpi = (mpi_commands){argv[2], argv[3], argv + 4};
    return run_cases(NULL);
}
