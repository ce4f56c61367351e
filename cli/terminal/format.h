/* Numbers and names as short texts. */
#ifndef CLI_TERMINAL_FORMAT_H
#define CLI_TERMINAL_FORMAT_H

#include <ferry/base.h>

#define PRINTF_LIKE(format_place) __attribute__((format(printf, format_place, format_place + 1)))

/* A string that can be returned by value. Longer text is cut. */
typedef struct {
    char text[256];
} short_text;

short_text format_text(const char *format, ...) PRINTF_LIKE(1);
short_text format_bytes(double bytes);
short_text format_exact_bytes(size_t bytes); /* as in 48KiB, for the name of a case */
short_text format_count(int64_t count);
short_text format_flop_rate(double per_second);
short_text format_seconds(double seconds);
short_text format_seconds_in_prose(double seconds); /* without the padding of a column */

/* A file's name without its folder and any of `endings`, which ends with NULL. */
short_text file_stem(const char *path, const char *const *endings);
bool has_ending(const char *path, const char *ending);

/* In units of 10^9. */
short_text format_rate(double per_second);
short_text format_bandwidth(double per_second); /* the same, with the unit */

const char *version_text(void);

#endif
