/* What the host's compiler needs beside -ffast-math. */
#ifndef FERRY_CC_FAST_MATH_H
#define FERRY_CC_FAST_MATH_H

#include "host_view.h"

/* Adds nothing for a file without fast maths. */
void add_fast_math_options(word_list *words, const host_view *host, bool has_avx2);

#endif
