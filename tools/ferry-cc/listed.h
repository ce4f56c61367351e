/* The kernels whose parameters have lists of values, and what each pass makes of them.
 * <ferry/lowering/host/listed.h> explains the macros that are defined here. */
#ifndef FERRY_CC_LISTED_H
#define FERRY_CC_LISTED_H

#include "host_view.h"

/* What a pass does with a kernel whose body also compiles with plain parameters. */
typedef enum {
    KEEPS_GENERAL, /* it has the general code alone */
    ADDS_VERSIONS, /* and a version for each combination */
    OFFLOADS_IT    /* a GPU's code, which can have no variable-length array */
} listing_policy;

typedef struct {
    char *name;
    int combinations;
    bool is_tunable;
    bool needs_constants, needs_them_offloaded;
    bool needs_variables; /* a tunable kernel may take its constant's address */
} listed_kernel;

typedef struct {
    listed_kernel *items;
    size_t count;
} listed_kernels;

/* Runs the compiler to learn what each needs, but only if there are any. `offload_options` are
 * those of a pass for a GPU, or NULL. */
listed_kernels find_listed_kernels(const command *compile, const host_view *host,
                                   const word_list *offload_options);
void free_listed_kernels(listed_kernels *all);

/* For a pass that is not a repeat. Only with `calls_versions` do its entries need the repeats. */
void add_listed_options(word_list *words, const listed_kernels *all, listing_policy policy,
                        bool calls_versions);

/* For a pass that stands alone: each parameter is a constant, with its first value. */
void add_first_value_options(word_list *words, const host_view *host);

enum { MOST_COMBINATIONS = 64 };

/* Whether the view has a list for that kernel. */
bool is_listed(const host_view *host, const char *kernel, size_t length);

bool has_version(const listed_kernel *kernel, listing_policy policy, int combination);

/* For the repeat of the pass called `pass_name`. Empty if no kernel has that version. */
word_list options_of_repeat(const listed_kernels *all, listing_policy policy, const char *pass_name,
                            int combination);

/* An array that a listed value sizes has a variable length in the general code, and may be empty.
 * Whether the first pass's messages hold warnings that can come of that. */
bool may_blame_general_code(const listed_kernels *all, const char *messages);
void add_options_against_blame(word_list *words, const host_view *host);

/* Prints those warnings as they are with constants, and says whether none was an error. */
bool report_blame_with_constants(const command *compile, const listed_kernels *all);

#endif
