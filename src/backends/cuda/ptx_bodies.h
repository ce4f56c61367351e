/* Reads from PTX what each kernel's body is like, which decides how many iterations a lane takes.
 */
#ifndef FERRY_BACKENDS_PTX_BODIES_H
#define FERRY_BACKENDS_PTX_BODIES_H

#include "runtime/backend.h"

/* Adds a note on each kernel with a FERRY_FOR to the image, which must not be `ptx` itself. */
ferry_status ferry_note_ptx_bodies(const char *ptx, ferry_image *image);

#endif
