/* Options that change what C means, such as -funsigned-char. No device's compiler gets them. */
#ifndef FERRY_CC_HOST_DIALECT_H
#define FERRY_CC_HOST_DIALECT_H

#include "host_view.h"

/* Refuses such an option, with a message, if this file's kernels compile to other code without it.
 * Without such options it costs nothing. */
bool means_the_same_on_devices(const command *compile, const host_view *host);

#endif
