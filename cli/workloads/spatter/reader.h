/* Turns settings into a config. */
#ifndef CLI_SPATTER_READER_H
#define CLI_SPATTER_READER_H

#include "config.h"
#include "settings.h"

/* Refuses a flag whose value is wrong for any config. */
ferry_status spatter_check_flags(const spatter_settings *from);

/* Fills in all but the label and the origin, and takes the patterns off `*memory_left`. The number
 * of configs in the suite sets the default boundary. A message names the flag or key. */
ferry_status spatter_read_config(spatter_settings *from, size_t suite_size, size_t *memory_left,
                                 spatter_config *config);

#endif
