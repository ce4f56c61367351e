/* What the parts of the stand-in for CUDA and HIP share. */
#ifndef TESTS_FAULTS_GPU_H
#define TESTS_FAULTS_GPU_H

#include "card.h"

enum { INVALID_IMAGE = 200, UNKNOWN_ERROR = 999, HIDDEN_ARGUMENTS = 3 };

#define MAY_FAIL(error) \
    if (FAILS)          \
    return error
#define OUTCOME (FAILS ? UNKNOWN_ERROR : 0)
#define ALSO(name, original) __typeof__(original) name __attribute__((alias(#original)))

/* What a test may change before the first probe. */
typedef struct {
    int driver_version;
    int capabilities[CARD_COUNT]; /* such as 90 for sm_90 */
    bool shares_managed_memory;
} cuda_machine;
extern cuda_machine stand_in_machine;

int current_card(void);

/* As `live`, for an object of the current card. */
void *here(const void *handle, resource kind);

/* Runs a kernel with the arguments of a launch. */
void run_with(unsigned blocks, void **arguments);

#endif
