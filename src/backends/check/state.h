/* Where the running lane is, and how it fails. One launch runs at a time in the whole process, and
 * one lane of it at a time, so the state is global. */
#ifndef FERRY_BACKENDS_CHECK_STATE_H
#define FERRY_BACKENDS_CHECK_STATE_H

#include "backends/check/fibers.h"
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

enum { MAX_DEPTH = 4, MAX_EXEMPTIONS = 72, WATCHED_BYTES = 64 << 10 };

typedef uint64_t __attribute__((may_alias)) stack_word;

typedef struct {
    int depth;
    struct {
        ferry_code_place_ place;
        check_site site;
    } inside[MAX_DEPTH];
    check_site last_passed;
    bool in_own_work;

    int exemption_count;
    struct {
        uintptr_t address;
        size_t bytes;
        int depth;
    } exemptions[MAX_EXEMPTIONS];

    size_t watched_words; /* at the top of its stack */
    stack_word snapshot[WATCHED_BYTES / sizeof(stack_word)];
} lane_rules;

extern struct ferry_check_state {
    ferry_entry_ *entry;
    ferry_task_ task;
    char *exchange;
    int warp, lane_count, lane;
    lane_rules *rules[FERRY_MAX_TEAM_SIZE_];
    bool in_atomic, is_abandoned;
    bool lane_started; /* it has unpacked its arguments */
    bool keeps_poison; /* the stack must stay poisoned until its variables are watched */
} ferry_check;

/* Notes a failure from outside the lanes. */
void ferry_check_record(int cause, check_site where, const char *text, ferry_index wanted,
                        ferry_index given);

/* Records the launch's failure and abandons it. A debugger's breakpoint belongs here. */
__attribute__((noreturn, format(printf, 2, 3))) void ferry_check_failed(check_site where,
                                                                        const char *format, ...);

static inline lane_rules *running_lane(void)
{
    return ferry_check.rules[ferry_check.lane];
}

static inline ferry_code_place_ my_place(void)
{
    return running_lane()->inside[running_lane()->depth].place;
}

static inline const stack_word *stack_top(void)
{
    return (const void *)(ferry_fiber_stack(ferry_check.lane) + FIBER_STACK_BYTES);
}

void ferry_check_may_store(void);
/* Whether the caller's frame lies where variables are watched. */
bool ferry_check_in_watched_stack(void);
/* Poisons the stack below the caller's frame. */
void ferry_check_poison_dead_stack(void);
/* The innermost loop around the running lane. */
check_site ferry_check_site(void);

#endif
