/* What the check backend's files share. One launch runs at a time in the whole process, and one
 * lane of it at a time, so its state is global. */
#ifndef FERRY_BACKENDS_CHECK_H
#define FERRY_BACKENDS_CHECK_H

#include "runtime/backend.h"

#include <ferry/lowering/host/check_calls.h>

enum {
    CHECK_EXCHANGE_BYTES = 32 * FERRY_MAX_JOINED_BYTES_,
    CHECK_SCRATCH_BYTES = 48 << 10,
    CHECK_SCRATCH_GAP_BYTES = 64 << 10
};

typedef struct {
    const char *file;
    int line;
} check_site;

extern struct ferry_check_state {
    ferry_entry_ *entry;
    ferry_task_ task;
    char *exchange;
    int warp, lane_count, lane;
    bool in_atomic;
    bool lane_started; /* it has unpacked its arguments */
    bool keeps_poison; /* the stack must stay poisoned until its variables are watched */
} ferry_check;

/* Records the launch's failure and abandons it. A debugger's breakpoint belongs here. */
__attribute__((noreturn, format(printf, 2, 3))) void ferry_check_failed(check_site where,
                                                                        const char *format, ...);

/* lanes.c: runs ferry_check.task, and says whether it came to its end. */
bool ferry_check_run_block(void);

/* rules.c */
ferry_status ferry_check_begin_launch(const ferry_kernel_ *kernel);
void ferry_check_begin_lane(void);
void ferry_check_may_synchronise(check_site barrier);
void ferry_check_may_store(void);
/* Whether the caller's frame lies where variables are watched. */
bool ferry_check_in_watched_stack(void);
/* Poisons the stack below the caller's frame. */
void ferry_check_poison_dead_stack(void);
/* The innermost loop around the running lane. */
check_site ferry_check_site(void);

/* accesses.c. Settle before the lane yields, or changes its place or its kind of access. */
void ferry_check_settle_stores(void);
void ferry_check_forget_loads(void);

/* races.c */
typedef enum { CHECK_READ = 0, CHECK_WRITE = 1, CHECK_ATOMIC = 2 } check_access;
ferry_status ferry_check_prepare_races(void);
void ferry_check_note_access(uintptr_t address, size_t bytes, unsigned access, const char *memory);
void ferry_check_team_met(void);
void ferry_check_segment_met(int first_lane, int width);

/* memory.c. The caller holds the lock. */
ferry_status ferry_check_allocate(size_t bytes, bool host_may_touch, void **address);
void ferry_check_release(const void *address);
void ferry_check_poison(void *memory, size_t bytes);
ferry_status ferry_check_expose_memory(void);
void ferry_check_hide_memory(void);
bool ferry_check_is_device_memory(uintptr_t address, size_t bytes);
void ferry_check_catch_host_accesses(void);

#endif
