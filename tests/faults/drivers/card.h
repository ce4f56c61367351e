/* What the stand-ins for CUDA, HIP and OpenCL share: two cards that run kernels on the host, as
 * they are launched. Any call can be made to fail, and one that a real driver would not survive
 * ends the process. A call that frees something does so even when it reports a failure. */
#ifndef TESTS_FAULTS_CARD_H
#define TESTS_FAULTS_CARD_H

#include "injection/faults.h"
#include "runtime/backend.h"

enum { CARD_COUNT = 2, CARD_UNITS = 4, CARD_MEMORY_BYTES = 1 << 30, CARD_SCRATCH_BYTES = 96 << 10 };

#define FAILS fails_now(DRIVER_CALLS, __func__)

#define INSIST(condition) ((condition) ? (void)0 : misuse(__func__, #condition))
_Noreturn void misuse(const char *function, const char *condition);

/* The start of everything that a driver hands out. */
typedef struct {
    unsigned seal;
    resource kind;
    int card;
} object;

/* Cleared but for its start, and aligned as device memory is. */
void *new_object(resource kind, int card, size_t bytes);
void delete_object(void *handle, resource kind);

/* Insists that the handle is of a live object of that kind. */
void *live(const void *handle, resource kind);

typedef struct {
    object head;
    double seconds;
} card_event;

void record_now(card_event *event);

/* What the compilers make of any text. */
#define MACHINE_CODE "machine code of a stand-in"

/* Gets each text that a compiler is given, on that thread. May be NULL. */
extern void (*on_compilation)(const char *source);

/* What OpenCL says that any program holds. */
extern const char *function_names;

/* A launch names its kernel's description, for the sake of failures. */
const ferry_kernel_ *kernel_of(const ferry_work_ *work);

void run_kernel(const ferry_launch *launch, ferry_failure *failure);

/* A program whose kernels may fail sets this to ferry_run_block, which lets them. */
extern void (*block_runner)(const ferry_launch *launch, ferry_index block, void *scratch,
                            ferry_failure *failure);

#endif
