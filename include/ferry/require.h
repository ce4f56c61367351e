/* Checks and warnings for kernels, device functions and host code: see docs/debugging.md.
 * Every message is a string literal. */
#ifndef FERRY_REQUIRE_H
#define FERRY_REQUIRE_H

#include <ferry/kernel.h>

#include <stdio.h>

#undef FERRY_CAN_STOP_
#define FERRY_CAN_STOP_ 1

/* In a kernel, these make the next wait fail with FERRY_ERROR_KERNEL. In host code they print the
 * message and abort. */
#define FERRY_ALWAYS_ABORT(message) \
    ferry_stop_(FERRY_ME_ FERRY_FAILED_AS_TOLD_, __FILE__, __LINE__, "" message, 0, 0)
#define FERRY_ALWAYS_REQUIRE(condition, message) FERRY_REQUIRE_(condition, #condition, message)
#define FERRY_REQUIRE_(condition, words, message) \
    ((condition) ? (void)0 : FERRY_ALWAYS_ABORT("`" words "` does not hold: " message))

/* Prints and goes on. GPUs and OpenCL have only standard output. */
#define FERRY_WARNING_(message) __FILE__ ":" FERRY_TEXT_(__LINE__) ": warning: " message
#ifdef FERRY_DEVICE_COMPILER_
#define FERRY_ALWAYS_WARN(message) ((void)printf("%s\n", FERRY_WARNING_(message)))
#else
#define FERRY_ALWAYS_WARN(message) ((void)fputs(FERRY_WARNING_(message) "\n", stderr))
#endif

/* NDEBUG removes these, and leaves the condition unevaluated. */
#ifdef NDEBUG
#define FERRY_REQUIRE(condition, message) ((void)sizeof(!(condition)))
#define FERRY_ABORT(message) ((void)0)
#define FERRY_WARN(message) ((void)0)
#else
#define FERRY_REQUIRE(condition, message) FERRY_REQUIRE_(condition, #condition, message)
#define FERRY_ABORT FERRY_ALWAYS_ABORT
#define FERRY_WARN FERRY_ALWAYS_WARN
#endif

#endif
