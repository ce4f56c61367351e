#include "evidence.h"

#include "terminal/terminal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void say(evidence *from, finding_kind kind, const saved_device *about, const char *format, ...)
{
    char text[MESSAGE_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    make_printable(text, false);
    json_t *finding = json_pack("{s:s, s:s, s:o*}", "device", about->name, "text", text, "warning",
                                kind == WARNING ? json_true() : NULL);
    from->has_lost_any |=
        json_array_append_new(kind == WARNING ? from->warnings : from->remarks, finding) != 0;
}

bool is_steady(const saved_result *result)
{
    return result->check == SAVED_VERIFIED && saved_has_speed(result) && !result->is_noisy;
}

double memory_bandwidth(const saved_result *result)
{
    bool is_beyond_caches = result->on->ceiling.array_bytes > result->on->cache_bytes &&
                            result->bytes >= result->on->ceiling.array_bytes;
    return saved_is_of(result, "stream") && !strcmp(result->name, "triad") && is_beyond_caches
               ? saved_rate(result, result->bytes)
               : 0;
}

double doubles_rate(const saved_result *result)
{
    return saved_is_of(result, "peak") && !strcmp(result->name, "f64") &&
                   strcmp(result->variant, "tile") != 0
               ? saved_rate(result, result->flops)
               : 0;
}

best_speed best_of_device(const evidence *from, const saved_device *device, speed_of *speed)
{
    best_speed best = {0, device};
    const saved_document *run = from->run;
    for (const saved_result *each = run->results; each < run->results + run->result_count; each++)
        if (each->on == device && is_steady(each))
            best.speed = fmax(best.speed, speed(each));
    return best;
}

best_speed best_of_hardware(const evidence *from, const saved_device *device, speed_of *speed)
{
    best_speed best = {0, device};
    const saved_document *run = from->run;
    for (const saved_device *each = run->devices; each < run->devices + run->device_count; each++) {
        if (each->hardware != device->hardware)
            continue;
        best_speed own = best_of_device(from, each, speed);
        best = own.speed > best.speed ? own : best;
    }
    return best;
}
