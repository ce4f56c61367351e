/* The ways in which a run-time compiler may make a kernel, and the directives that select each. */
#ifndef FERRY_RUNTIME_JIT_FORMS_H
#define FERRY_RUNTIME_JIT_FORMS_H

#include "runtime/backend.h"

#include <stdio.h>

/* Several iterations a lane, whatever the rank: of the slowest of the last three indices, or else
 * across the last. Those of the last index are as far apart as the lanes along it. */
typedef struct {
    uint8_t depth; /* 0 for one */
    bool is_across;
} deepening;

enum { DEEPENED_LANES = 256 };

static inline int ferry_deepened_index(deepening deepened, int rank)
{
    return deepened.is_across ? rank - 1 : rank > 3 ? rank - 3 : 0;
}

static inline int ferry_deepened_step(deepening deepened, int rank)
{
    return rank == 1 ? DEEPENED_LANES : deepened.is_across ? 64 : 1;
}

/* It has no padding, so that forms can be compared as bytes. All zeros is the usual one. */
typedef struct {
    int16_t folds; /* the lanes that a thread plays in a team beyond the kernel's limit, or 0 */
    bool inputs_may_alias, is_wide;
    bool is_crowded; /* with few enough registers for the largest team */

    /* The rest makes a version, which a launch can do without. */
    uint8_t registers;
    deepening deepened;
    int16_t depth[FERRY_MAX_RANK], step[FERRY_MAX_RANK]; /* or else that of each index */
} kernel_form;

static inline bool ferry_is_version(const kernel_form *form)
{
    return form->registers || form->deepened.depth || form->depth[0];
}

/* A marked parameter in a version. `value` is NULL where it stays a parameter. */
typedef struct {
    const char *name;
    bool is_listed;
    const void *value;
    size_t bytes;
} kernel_constant;

typedef struct {
    kernel_form form;
    const char *kernel; /* NULL for the whole file */
    const kernel_constant *constants;
    int constant_count;
} compile_request;

/* In place of a kernel's name, it asks for an empty function under the name of each. */
#define FILE_OUTLINE "ferry_outline_"

/* Of a kernel's function in machine code. */
#define ENTRY_ENDING "_kernel"
enum { KERNEL_NAME_BYTES = 1024 };
typedef struct {
    char text[KERNEL_NAME_BYTES + sizeof ENTRY_ENDING];
} entry_name;

entry_name ferry_entry_name(const char *kernel);

/* The text that goes ahead of the lowering: see gpu/versions.h and gpu/ranges.h there. */
void ferry_write_directives(const compile_request *request, FILE *text);

#endif
