/* The options for a kernel file that was built with -ffast-math. */
#ifndef FERRY_BACKENDS_GPU_FAST_MATH_H
#define FERRY_BACKENDS_GPU_FAST_MATH_H

typedef struct {
    char text[512];
} gpu_options;

/* `usual`, and if `source` asks for fast maths, also the compiler's `fast` and the lowering's
 * macro. The request is part of the text, so the cache tells the two kinds of file apart. */
gpu_options ferry_gpu_options_for(const char *source, const char *usual, const char *fast);

#endif
