/* NVIDIA's management library, for one card whose link wakes up at the second look. It has no
 * function that sets anything, and lacks the one for the default power limit. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#pragma GCC visibility push(default)

enum { NOT_SUPPORTED = 3, NOT_FOUND = 6 };

static int card;

int nvmlInitWithFlags(unsigned flags)
{
    return (int)flags;
}

int nvmlSystemGetDriverVersion(char *version, unsigned room)
{
    snprintf(version, room, "1.2.3");
    return 0;
}

int nvmlDeviceGetHandleByUUID(const char *uuid, void **handle)
{
    *handle = &card;
    return strcmp(uuid, "GPU-known") ? NOT_FOUND : 0;
}

#define GIVES(name, figure, ...)                        \
    int name(void *handle, __VA_ARGS__ unsigned *value) \
    {                                                   \
        *value = (figure);                              \
        return handle == &card ? 0 : NOT_FOUND;         \
    }

GIVES(nvmlDeviceGetMaxClockInfo, kind == 1 ? 1980 : 2619, int kind, )
GIVES(nvmlDeviceGetClockInfo, kind == 1 ? 1755 : 2000, int kind, )
GIVES(nvmlDeviceGetTemperature, sensor ? 0 : 61, int sensor, )
GIVES(nvmlDeviceGetEnforcedPowerLimit, 700000, )
GIVES(nvmlDeviceGetPowerUsage, 350500, )
GIVES(nvmlDeviceGetMaxPcieLinkGeneration, 5, )
GIVES(nvmlDeviceGetMaxPcieLinkWidth, 16, )
GIVES(nvmlDeviceGetCurrPcieLinkGeneration, card++ == 1 ? 5 : 1, )
GIVES(nvmlDeviceGetCurrPcieLinkWidth, 16, )

int nvmlDeviceGetEccMode(void *handle, int *current, int *pending)
{
    *current = 0;
    *pending = 1;
    return handle ? 0 : NOT_FOUND;
}

int nvmlDeviceGetTotalEccErrors(void *handle, int kind, int counter, unsigned long long *errors)
{
    *errors = 99;
    return handle || kind || counter ? NOT_SUPPORTED : NOT_FOUND;
}

int nvmlDeviceGetCurrentClocksThrottleReasons(void *handle, unsigned long long *reasons)
{
    const char *planted = getenv("REASONS");
    *reasons = planted ? strtoull(planted, NULL, 16) : 0;
    return handle ? 0 : NOT_FOUND;
}
