/* The pass for the openacc backend, as FERRY_OPENACC chose it when ferry-cc was built. */
#ifndef FERRY_CC_OPENACC_H
#define FERRY_CC_OPENACC_H

#include "command.h"

extern const bool has_openacc, openacc_offloads;

/* Tells the first pass which entries this one defines. */
extern const char *const openacc_slot_option;

/* A second try has slower code, and gets around a crash of gcc's. */
void add_openacc_options(word_list *words, bool is_second_try);

/* gcc leaves offloading to the final link, which would then need its options, and would compile
 * every kernel again for each program. This makes the pass's object an ordinary one. */
bool seal_openacc_object(const command *compile, const char *object, bool show_failure);

#endif
