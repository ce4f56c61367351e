/* What a kernel on the check device asks of the library, for the lane that is running. */
#ifndef FERRY_LOWERING_HOST_CHECK_CALLS_H
#define FERRY_LOWERING_HOST_CHECK_CALLS_H

#include <ferry/base.h>
#include <ferry/lowering/core/places.h>

FERRY_API int ferry_check_lane_(void);
FERRY_API int ferry_check_lane_count_(void);
FERRY_API int ferry_check_warp_(void);

FERRY_API void *ferry_check_exchange_(void);

/* Ends the unpacking of arguments. Gives how much stack to poison, so that first stores show. */
FERRY_API size_t ferry_check_start_(void);
enum { FERRY_STACK_POISON_ = 0xA5 };

FERRY_API void ferry_check_barrier_(const char *file, int line);
FERRY_API void ferry_check_segment_barrier_(int width, const char *file, int line);
FERRY_API uint32_t ferry_check_shuffle_(uint32_t word, int source, int width, const char *file,
                                        int line);

/* The kernel's variables lie on the stack above `lowest`. */
FERRY_API void ferry_check_watch_(const void *lowest);
/* A loop is opened, says which variables it may change, and then enters and leaves its body. */
FERRY_API void ferry_check_open_(ferry_code_place_ place, const char *file, int line);
FERRY_API void ferry_check_may_change_(const void *variable, size_t bytes);
FERRY_API void ferry_check_enter_(ferry_code_place_ place, const char *file, int line);
FERRY_API void ferry_check_leave_(void);

/* These two mark the accesses between a call with true and one with false. */
FERRY_API void ferry_check_own_work_(bool begins);
FERRY_API void ferry_check_atomic_(bool begins);

FERRY_API void ferry_check_start_copy_(const void *to, size_t bytes, int line);
FERRY_API void ferry_check_await_copies_(int batches_left);

FERRY_API void ferry_check_alignment_(const void *address, size_t bytes, const char *file,
                                      int line);
FERRY_API __attribute__((noreturn)) void ferry_check_stop_(int cause, const char *file, int line,
                                                           const char *text, ferry_index wanted,
                                                           ferry_index given);

#endif
