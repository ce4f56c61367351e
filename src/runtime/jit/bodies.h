/* What a kernel's compiled body is like, as far as its backend has noted that in the image. */
#ifndef FERRY_RUNTIME_JIT_BODIES_H
#define FERRY_RUNTIME_JIT_BODIES_H

#include "runtime/backend.h"

/* The bytes of an image that are ahead of its notes. */
size_t ferry_code_bytes(const ferry_image *image);

/* Shrinks an image to its notes, as a string for the caller to free. NULL if it has none. */
char *ferry_keep_body_notes(ferry_image image);

/* All zeros if nothing is noted. `notes` may be NULL. */
kernel_body ferry_find_body(const char *notes, const char *function);

#endif
