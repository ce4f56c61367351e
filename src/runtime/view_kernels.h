/* Copies of words between two strided boxes of five axes, which is the launch's range. */
#ifndef FERRY_RUNTIME_VIEW_KERNELS_H
#define FERRY_RUNTIME_VIEW_KERNELS_H

#include <ferry/kernel.h>

enum { BOX_AXES = 5 };

typedef struct {
    ferry_index to[BOX_AXES], from[BOX_AXES];
} box_strides;

/* Neither pointer is FERRY_IN: they may be two parts of one array. */
#define BOX_COPY(form, name, word) \
    form(name, (FERRY_OUT(word), to), (FERRY_INOUT(const word), from), (box_strides, strides))

BOX_COPY(FERRY_DECLARE_KERNEL, ferry_copy_box_8, uint8_t);
BOX_COPY(FERRY_DECLARE_KERNEL, ferry_copy_box_32, uint32_t);
BOX_COPY(FERRY_DECLARE_KERNEL, ferry_copy_box_64, uint64_t);

#endif
