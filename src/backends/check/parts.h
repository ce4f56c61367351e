/* The check backend's parts. Each calls only those below it. */
#ifndef FERRY_BACKENDS_CHECK_PARTS_H
#define FERRY_BACKENDS_CHECK_PARTS_H

#include "backends/check/state.h"

/* lanes.c: runs ferry_check.task, and says whether it came to its end. */
bool ferry_check_run_block(void);

/* rules.c */
ferry_status ferry_check_begin_launch(const ferry_kernel_ *kernel);
void ferry_check_begin_lane(void);
void ferry_check_may_synchronise(check_site barrier);

/* accesses.c. Settle before the lane yields, or changes its place or its kind of access. */
void ferry_check_settle_stores(void);
void ferry_check_forget_loads(void);

/* copies.c */
void ferry_check_forget_copies(void);
void ferry_check_require_arrived(const void *in_scratch, size_t bytes, const char *does);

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
