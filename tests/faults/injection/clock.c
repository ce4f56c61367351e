/* Time that moves only when it is read, so that a command prints the same bytes in every run, and
 * soon has warmed up. */
#include <time.h>

/* Ticks of whole milliseconds, so that no time lies halfway between two that can be printed. */
enum { TICKS_PER_SECOND = 50, DATE = 1700000000 };

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
__attribute__((visibility("default"))) int clock_gettime(clockid_t clock, struct timespec *now)
{
    static long readings;
    (void)clock;
    long ticks = __atomic_add_fetch(&readings, 1, __ATOMIC_RELAXED);
    *now = (struct timespec){ticks / TICKS_PER_SECOND,
                             ticks % TICKS_PER_SECOND * (1000000000 / TICKS_PER_SECOND)};
    return 0;
}

time_t time(time_t *now)
{
    if (now)
        *now = DATE;
    return DATE;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
