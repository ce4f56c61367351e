#include "backends/check/state.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct ferry_check_state ferry_check;

void ferry_check_record(int cause, check_site where, const char *text, ferry_index wanted,
                        ferry_index given)
{
    ferry_record_failure_(ferry_check.task.failure, ferry_check.task.work->kernel_id, cause,
                          where.file, where.line, text, wanted, given);
    ferry_check.is_abandoned = true;
}

/* An index's failure is recorded first, and so stands. */
void ferry_check_stop_(int cause, const char *file, int line, const char *text, ferry_index wanted,
                       ferry_index given)
{
    if (cause == FERRY_FAILED_INDEX_)
        ferry_check_record(cause, (check_site){file, line}, text, wanted, given);
    ferry_check_failed((check_site){file, line}, "%s", text);
}

void ferry_check_failed(check_site where, const char *format, ...)
{
    char text[sizeof ferry_check.task.failure->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    ferry_check_record(FERRY_FAILED_AS_TOLD_, where, text, 0, 0);
    for (;;)
        ferry_yield_fiber();
}

check_site ferry_check_site(void)
{
    return running_lane()->inside[running_lane()->depth].site;
}

bool ferry_check_in_watched_stack(void)
{
    return (uintptr_t)stack_top() - (uintptr_t)__builtin_frame_address(0) < WATCHED_BYTES;
}

/* A sanitizer would put a gap above the array. */
__attribute__((noinline, no_sanitize("address", "undefined"))) void
ferry_check_poison_dead_stack(void)
{
    char dead[WATCHED_BYTES];
    memset(dead, FERRY_STACK_POISON_, sizeof dead);
    __asm__ volatile("" : : "r"(dead) : "memory");
}

void ferry_check_may_store(void)
{
    static const char *const rules[] = {
        [FERRY_IN_KERNEL_] =
            "code outside the outer loop stores to memory, but runs any number of times",
        [FERRY_IN_TEAM_] =
            "team-level code stores to memory, but every lane runs it: use FERRY_SINGLE",
        [FERRY_IN_GROUP_] =
            "group-level code stores to memory, but every lane runs it: use FERRY_GROUP_SINGLE",
        [FERRY_IN_GROUP_LOOP_] = NULL};
    if (!running_lane()->in_own_work && rules[my_place()])
        ferry_check_failed(running_lane()->last_passed, "after this line, %s", rules[my_place()]);
}
