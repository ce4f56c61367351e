#include "card.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { SEAL = 0x5ea1ed };

void (*on_compilation)(const char *source);
const char *function_names = "";

void misuse(const char *function, const char *condition)
{
    fprintf(stderr, "the driver was misused: %s needs %s\n", function, condition);
    abort();
}

void *new_object(resource kind, int card, size_t bytes)
{
    void *made;
    INSIST(posix_memalign(&made, FERRY_ALLOCATION_ALIGNMENT, bytes) == 0);
    memset(made, 0, bytes);
    *(object *)made = (object){SEAL, kind, card};
    count_held(kind, 1);
    return made;
}

void *live(const void *handle, resource kind)
{
    const object *head = handle;
    INSIST(head && head->seal == SEAL && head->kind == kind);
    return (void *)handle;
}

void delete_object(void *handle, resource kind)
{
    *(volatile unsigned *)live(handle, kind) = 0;
    count_held(kind, -1);
    free(handle);
}

void record_now(card_event *event)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    event->seconds = (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

const ferry_kernel_ *kernel_of(const ferry_work_ *work)
{
    return (const ferry_kernel_ *)(uintptr_t)work->kernel_id; // NOLINT(performance-no-int-to-ptr)
}

static void run_baseline(const ferry_launch *launch, ferry_index block, void *scratch,
                         ferry_failure *failure)
{
    launch->kernel->entries[FERRY_BASELINE_](&(ferry_task_){
        &launch->work, launch->arguments, block, scratch, launch->partials.address, failure});
}

void (*block_runner)(const ferry_launch *, ferry_index, void *, ferry_failure *) = run_baseline;

void run_kernel(const ferry_launch *launch, ferry_failure *failure)
{
    _Alignas(FERRY_ALLOCATION_ALIGNMENT) char scratch[CARD_SCRATCH_BYTES];
    INSIST(launch->blocks > 0 && launch->work.scratch_bytes <= CARD_SCRATCH_BYTES);
    for (ferry_index block = 0; block < launch->blocks; block++)
        block_runner(launch, block, scratch, failure);
    /* The host's lowering draws no tickets, so a further block does the last one's work. */
    if (launch->work.first_ticket) {
        ferry_launch joining = *launch;
        joining.work.stores_partials = false;
        joining.work.partials_to_join = launch->work.partial_count;
        joining.work.count = 0;
        block_runner(&joining, 0, scratch, failure);
    }
}
