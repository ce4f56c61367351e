/* Sets one clock forward by an hour at each reading: JUMPING_CLOCK is `wall` or `steady`. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's --wrap sets these names. */
__typeof__(clock_gettime) __real_clock_gettime, __wrap_clock_gettime;

int __wrap_clock_gettime(clockid_t clock, struct timespec *now)
{
    static time_t ahead;
    const char *jumping = getenv("JUMPING_CLOCK");
    bool is_steady = clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_RAW;
    int status = __real_clock_gettime(clock, now);
    if (jumping && !strcmp(jumping, is_steady ? "steady" : "wall"))
        now->tv_sec += ahead += 3600;
    return status;
}
