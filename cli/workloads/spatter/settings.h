/* A config's values as the user wrote them: a flag if it was given, or else a key of a suite. */
#ifndef CLI_SPATTER_SETTINGS_H
#define CLI_SPATTER_SETTINGS_H

#include "terminal/options.h"
#include "terminal/terminal.h"

#include <jansson.h>

/* Patterns and deltas are in the order of spatter_role. Numbers start with the deltas. */
typedef enum {
    SPATTER_KEY_NAME,
    SPATTER_KEY_KERNEL,
    SPATTER_KEY_PATTERN,
    SPATTER_KEY_PATTERN_GATHER,
    SPATTER_KEY_PATTERN_SCATTER,
    SPATTER_KEY_DELTA,
    SPATTER_KEY_DELTA_GATHER,
    SPATTER_KEY_DELTA_SCATTER,
    SPATTER_KEY_COUNT,
    SPATTER_KEY_WRAP,
    SPATTER_KEY_RUNS,
    SPATTER_KEY_PATTERN_SIZE,
    SPATTER_KEY_BOUNDARY,
    SPATTER_KEY_SEED,
    SPATTER_KEY_TEAM_SIZE,
    SPATTER_KEY_SHARED_MEMORY,
    SPATTER_KEY_THREADS,
    SPATTER_KEY_ATOMIC,
    SPATTER_KEY_COMPRESS,
    SPATTER_KEY_STRONG_SCALE,
    SPATTER_KEYS
} spatter_key;

typedef struct {
    const arguments *given;  /* NULL in a survey */
    json_t *object;          /* NULL without a suite */
    const char *origin;      /* of the object */
    int64_t clock_seed;      /* for --random without a value */
    bool has_room_for_flags; /* their patterns fit once for each config */
    uint32_t warned_flags;   /* a bit for each key, since a flag meets every config */
} spatter_settings;

/* At most one of `text` and `value` is set. */
typedef struct {
    const char *text;    /* a flag's */
    const json_t *value; /* a key's */
    int position;        /* on the command line, from 1; 0 for a key */
    short_text label;    /* `--count` or `key "count"` */
} spatter_setting;

const char *spatter_key_name(spatter_key key);
spatter_setting spatter_find_setting(const spatter_settings *from, spatter_key key);

static inline bool spatter_is_set(spatter_setting setting)
{
    return setting.text || setting.value;
}

/* Both leave the result alone if it is not set. A message names the flag or key. */
ferry_status spatter_read_number(const spatter_settings *from, spatter_key key, int64_t *number);
ferry_status spatter_read_text(const spatter_settings *from, spatter_key key, const char **text);

/* Scripts write whole numbers as 1e6 or 8.0 too. */
bool spatter_get_whole_number(const json_t *value, int64_t *number);

/* These put the flag or key ahead of the message. The warning is given only if it is set. */
ferry_status spatter_refuse(const spatter_settings *from, spatter_key key, const char *format, ...)
    PRINTF_LIKE(3);
void spatter_warn(spatter_settings *from, spatter_key key, const char *format, ...) PRINTF_LIKE(3);

/* Refuses or warns of each key of the object that no config reads. */
ferry_status spatter_check_unused_keys(const spatter_settings *from);

#endif
