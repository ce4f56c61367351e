/* Tells the runtime what a kernel's compiled body is like, through the end of its image. */
#ifndef FERRY_BACKENDS_GPU_BODY_NOTES_H
#define FERRY_BACKENDS_GPU_BODY_NOTES_H

#include "runtime/backend.h"

ferry_status ferry_note_body(ferry_image *image, const char *function, size_t name_length,
                             kernel_body body);

#endif
