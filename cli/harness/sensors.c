#include "sensors.h"

#include "terminal/status.h"

#include <dlfcn.h>
#include <math.h>
#include <string.h>

/* NVML's numbers. Each of its calls gives 0 for success. */
enum { SM_CLOCK = 1, MEMORY_CLOCK = 2, GPU_TEMPERATURE = 0 };
enum { UNCORRECTED_ERRORS = 1, SINCE_THE_DRIVER_STARTED = 0 };
enum {
    CLOCK_SETTING = 0x2,
    SOFTWARE_POWER_CAP = 0x4,
    HARDWARE_SLOWDOWN = 0x8,
    SOFTWARE_THERMAL_SLOWDOWN = 0x20,
    HARDWARE_THERMAL_SLOWDOWN = 0x40,
    POWER_BRAKE = 0x80
};

typedef struct {
    card_state state; /* first, so that its address is the whole's */
    void *library, *handle;
} sensors;

/* What an old driver lacks, or a card does not support, stays unknown. */
#define NVML(of, name, parameters, ...) \
    (dlsym((of)->library, name) &&      \
     (__extension__(int(*) parameters) dlsym((of)->library, name))(__VA_ARGS__) == 0)

static double figure(const sensors *of, const char *name)
{
    unsigned value;
    return NVML(of, name, (void *, unsigned *), of->handle, &value) ? value : 0;
}

static double figure_of_kind(const sensors *of, const char *name, int kind)
{
    unsigned value;
    return NVML(of, name, (void *, int, unsigned *), of->handle, kind, &value) ? value : 0;
}

static void read_settings(sensors *of)
{
    card_state *card = &of->state;
    if (!NVML(of, "nvmlSystemGetDriverVersion", (char *, unsigned), card->driver,
              sizeof card->driver))
        *card->driver = 0;
    card->most_clock_hz = 1e6 * figure_of_kind(of, "nvmlDeviceGetMaxClockInfo", SM_CLOCK);
    card->most_memory_clock_hz =
        1e6 * figure_of_kind(of, "nvmlDeviceGetMaxClockInfo", MEMORY_CLOCK);
    card->power_limit_watts = figure(of, "nvmlDeviceGetEnforcedPowerLimit") / 1e3;
    card->default_power_limit_watts = figure(of, "nvmlDeviceGetPowerManagementDefaultLimit") / 1e3;
    card->best_link = (pcie_link){figure(of, "nvmlDeviceGetMaxPcieLinkGeneration"),
                                  figure(of, "nvmlDeviceGetMaxPcieLinkWidth")};
    int current, pending;
    if (NVML(of, "nvmlDeviceGetEccMode", (void *, int *, int *), of->handle, &current, &pending))
        card->ecc = current ? ECC_ON : ECC_OFF;
}

/* The library stays loaded and started for the process's life, as the driver does. */
ferry_status open_sensors(const char *uuid, card_state **card)
{
    *card = NULL;
    sensors found = {.library = uuid ? dlopen("libnvidia-ml.so.1", RTLD_NOW) : NULL};
    if (!found.library || !NVML(&found, "nvmlInitWithFlags", (unsigned), 0) ||
        !NVML(&found, "nvmlDeviceGetHandleByUUID", (const char *, void **),
              format_text("GPU-%s", uuid).text, &found.handle))
        return FERRY_OK;
    read_settings(&found);
    sensors *kept = malloc(sizeof *kept);
    if (!kept)
        return out_of_host_memory();
    *kept = found;
    *card = &kept->state;
    return FERRY_OK;
}

void close_sensors(card_state *card)
{
    free(card);
}

static unsigned read_throttles(const sensors *of)
{
    unsigned long long reasons;
    if (!NVML(of, "nvmlDeviceGetCurrentClocksThrottleReasons", (void *, unsigned long long *),
              of->handle, &reasons))
        return 0;
    bool is_explained = reasons & (HARDWARE_THERMAL_SLOWDOWN | POWER_BRAKE);
    return (reasons & SOFTWARE_POWER_CAP ? THROTTLED_BY_POWER_LIMIT : 0) |
           (reasons & (SOFTWARE_THERMAL_SLOWDOWN | HARDWARE_THERMAL_SLOWDOWN) ? THROTTLED_BY_HEAT
                                                                              : 0) |
           (reasons & POWER_BRAKE ? THROTTLED_BY_POWER_SUPPLY : 0) |
           (reasons & HARDWARE_SLOWDOWN && !is_explained ? THROTTLED_BY_HARDWARE : 0) |
           (reasons & CLOCK_SETTING ? THROTTLED_BY_SETTING : 0);
}

static void keep_highest(double *kept, double seen)
{
    *kept = fmax(*kept, seen);
}

card_sample sample_sensors(card_state *card)
{
    if (!card)
        return (card_sample){0};
    const sensors *of = (const sensors *)card;
    card_sample now = {.throttles = read_throttles(of)};
    now.clock_hz = 1e6 * figure_of_kind(of, "nvmlDeviceGetClockInfo", SM_CLOCK);
    now.watts = figure(of, "nvmlDeviceGetPowerUsage") / 1e3;
    now.celsius = figure_of_kind(of, "nvmlDeviceGetTemperature", GPU_TEMPERATURE);
    card->highest.throttles |= now.throttles;
    keep_highest(&card->highest.clock_hz, now.clock_hz);
    keep_highest(&card->highest.watts, now.watts);
    keep_highest(&card->highest.celsius, now.celsius);
    keep_highest(&card->memory_clock_hz,
                 1e6 * figure_of_kind(of, "nvmlDeviceGetClockInfo", MEMORY_CLOCK));
    keep_highest(&card->link.generation, figure(of, "nvmlDeviceGetCurrPcieLinkGeneration"));
    keep_highest(&card->link.width, figure(of, "nvmlDeviceGetCurrPcieLinkWidth"));
    unsigned long long errors;
    if (NVML(of, "nvmlDeviceGetTotalEccErrors", (void *, int, int, unsigned long long *),
             of->handle, UNCORRECTED_ERRORS, SINCE_THE_DRIVER_STARTED, &errors))
        card->uncorrected_errors = (double)errors;
    return now;
}
