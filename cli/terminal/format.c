#include "format.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

short_text format_text(const char *format, ...)
{
    short_text result;
    va_list values;
    va_start(values, format);
    vsnprintf(result.text, sizeof result.text, format, values);
    va_end(values);
    return result;
}

short_text format_bytes(double bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < sizeof units / sizeof *units; unit++)
        bytes /= 1024;
    return format_text("%.*f %s", unit && bytes < 100 ? 1 : 0, bytes, units[unit]);
}

short_text format_exact_bytes(size_t bytes)
{
    return bytes % (1 << 20) ? format_text("%zuKiB", bytes >> 10)
                             : format_text("%zuMiB", bytes >> 20);
}

short_text format_count(int64_t count)
{
    if (count < 1000)
        return format_text("%" PRId64, count);
    short_text thousands = format_count(count / 1000);
    return format_text("%s,%03d", thousands.text, (int)(count % 1000));
}

short_text format_rate(double per_second)
{
    return format_text("%.*f", per_second < 1e9 ? 3 : 1, per_second / 1e9);
}

short_text format_bandwidth(double per_second)
{
    return format_text("%s GB/s", format_rate(per_second).text);
}

short_text format_flop_rate(double per_second)
{
    return format_text(per_second < 1e11 ? "%.3g GFLOP/s" : "%.0f GFLOP/s", per_second / 1e9);
}

short_text format_seconds(double seconds)
{
    if (seconds < 1e-6)
        return format_text("%.*f ns", seconds < 1e-7, seconds * 1e9);
    if (seconds < 1e-3)
        return format_text("%.2f us", seconds * 1e6);
    return seconds < 1 ? format_text("%.2f ms", seconds * 1e3) : format_text("%.2f s ", seconds);
}

short_text format_seconds_in_prose(double seconds)
{
    short_text time = format_seconds(seconds);
    char *last = time.text + strlen(time.text) - 1;
    if (*last == ' ')
        *last = 0;
    return time;
}

bool has_ending(const char *path, const char *ending)
{
    size_t length = strlen(path), ending_length = strlen(ending);
    return length > ending_length && !strcasecmp(path + length - ending_length, ending);
}

short_text file_stem(const char *path, const char *const *endings)
{
    const char *slash = strrchr(path, '/');
    short_text stem = format_text("%s", slash ? slash + 1 : path);
    for (; *endings; endings++)
        if (has_ending(stem.text, *endings))
            stem.text[strlen(stem.text) - strlen(*endings)] = 0;
    return stem;
}

#define TEXT_OF(number) #number
#define VERSION_OF(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

const char *version_text(void)
{
    return VERSION_OF(FERRY_VERSION_MAJOR, FERRY_VERSION_MINOR, FERRY_VERSION_PATCH);
}
