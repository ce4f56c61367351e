/* Input of Spatter 1.x that has no counterpart here, and 2.x's flags that do nothing. */
#ifndef CLI_WORKLOADS_SPATTER_LEGACY_H
#define CLI_WORKLOADS_SPATTER_LEGACY_H

#include "terminal/options.h"

/* False if the flag or key `name` would change the accesses. If the name is known, `*reason` says
 * why it is refused or ignored. */
bool spatter_can_ignore(const char *name, bool is_0_or_1, const char **reason);

/* Refuses or warns of each such flag, and of words that belong to no flag. */
ferry_status spatter_check_legacy_flags(const arguments *given);

/* The path in a pattern of the form FILE=path, or NULL. `text` may be NULL. */
const char *spatter_file_in_pattern(const char *text);

#endif
