/* What a kernel's compiled body is like, as far as its backend has noted that in the image. */
#ifndef FERRY_RUNTIME_JIT_BODIES_H
#define FERRY_RUNTIME_JIT_BODIES_H

#include "runtime/backend.h"

/* The bytes of an image that are ahead of its notes. */
size_t ferry_code_bytes(const ferry_image *image);

/* Shrinks an image to its notes. */
void ferry_keep_body_notes(ferry_image *image);

/* All zeros if nothing is noted. */
kernel_body ferry_find_body(const char *notes, size_t bytes, const char *kernel);

#endif
