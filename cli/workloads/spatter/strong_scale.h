/* Spatter 1.x's strong scaling: the ranks divide a pattern's entries among them. */
#ifndef CLI_SPATTER_STRONG_SCALE_H
#define CLI_SPATTER_STRONG_SCALE_H

#include "config.h"
#include "settings.h"

/* If the settings ask for it, leaves the config with this rank's entries. */
ferry_status spatter_apply_strong_scale(const spatter_settings *from, spatter_config *config);

#endif
