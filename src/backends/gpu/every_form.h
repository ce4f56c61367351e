/* Fills the cache with every form of a kernel file that an untuned launch may ask for, but those of
 * constants that are not listed. */
#ifndef FERRY_BACKENDS_GPU_EVERY_FORM_H
#define FERRY_BACKENDS_GPU_EVERY_FORM_H

#include "backends/gpu/target.h"

typedef struct {
    ferry_image image;
    ferry_image capped; /* with fewer registers; empty unless a kernel is limited by them */
} compiled_form;

/* Gives the whole file's usual form, which the caller frees even after a failure. */
ferry_status ferry_compile_every_form(const gpu_target *gpu, const char *text,
                                      compiled_form *usual);

void ferry_free_compiled_form(compiled_form *form);

#endif
