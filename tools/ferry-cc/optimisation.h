/* The options with which ferry-cc steers the optimiser. */
#ifndef FERRY_CC_OPTIMISATION_H
#define FERRY_CC_OPTIMISATION_H

#include "host_view.h"

/* Ahead of the user's options, which may override them. */
extern const char *const default_options[];

/* For the versions of listed values. Without it, gcc at -O2 keeps most loops of a known length. */
extern const char unrolling_option[];

void add_vectoriser_options(word_list *words, const host_view *host);

#endif
