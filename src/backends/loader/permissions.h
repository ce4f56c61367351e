/* Whether other users could have changed a file of code that is to be loaded. */
#ifndef FERRY_BACKENDS_LOADER_PERMISSIONS_H
#define FERRY_BACKENDS_LOADER_PERMISSIONS_H

#include <ferry/status.h>

/* Fails, naming the weak point, unless only this user and root can write the file or folder, or
 * make its name lead elsewhere. Of a path that does not exist, the part that does is checked. */
ferry_status ferry_require_private(const char *path);

#endif
