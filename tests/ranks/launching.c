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
