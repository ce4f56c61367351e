/* Which kernels convert a range's last index to 32 bits, which keeps gcc from vectorising them.
 * <ferry/lowering/host/narrow.h> says what is done for those. A wrong answer costs only time. */
#ifndef FERRY_CC_NARROW_H
#define FERRY_CC_NARROW_H

#include "host_view.h"

/* Makes gcc print each function as its front end leaves it, with every conversion spelt out. It
 * goes to standard output, which a compiler cache replays. */
extern const char listing_option[];

/* A temporary file for that, or NULL if this compiler gives no listing. */
FILE *open_listing(const host_view *host);

/* The options of the narrow passes, or none if no kernel needs them. */
word_list narrow_options_from(FILE *listing);

/* Whether those options name the kernel. */
bool is_narrowed(const word_list *options, const char *kernel);

#endif
