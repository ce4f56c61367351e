#include "faults.h"

#include <fcntl.h>
#include <stdio.h>

enum { SEARCHED_DESCRIPTORS = 64 };

fault_record faults;

/* The counters are relaxed, so that they order nothing in ThreadSanitizer's eyes. */
bool fails_now(call_kind kind, const char *function)
{
    if (kind != faults.plan.kind)
        return false;
    long number = __atomic_add_fetch(&faults.calls, 1, __ATOMIC_RELAXED);
    if (number < faults.plan.first || number > faults.plan.last)
        return false;
    if (__atomic_fetch_add(&faults.failures, 1, __ATOMIC_RELAXED) == 0)
        snprintf(faults.first_failure, sizeof faults.first_failure, "%s", function);
    return true;
}

void count_held(resource what, long change)
{
    __atomic_add_fetch(&faults.held[what], change, __ATOMIC_RELAXED);
}

void count_files(void)
{
    faults.held[FILES] = 0;
    for (int descriptor = 0; descriptor < SEARCHED_DESCRIPTORS; descriptor++)
        faults.held[FILES] += fcntl(descriptor, F_GETFD) >= 0;
}
