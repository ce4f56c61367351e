/* The kernel language: see docs/language.md. Host files may include this too, for the declarations
 * of kernels and for device functions.
 *
 * Only the host's compiler reads this file. A device's compiler gets its backend's lowering header
 * in its place. */
#ifndef FERRY_KERNEL_H
#define FERRY_KERNEL_H

#ifdef FERRY_CHECK_PASS_
#include <ferry/lowering/host/check.h>
#elif defined(FERRY_RULES_PASS_)
#include <ferry/lowering/host/rules.h>
#elif defined(FERRY_OPENACC_PASS_)
#include <ferry/lowering/host/openacc.h>
#else
#include <ferry/lowering/host/cpu.h>
#endif

/* For ferry-cc's report of which loops vectorise. */
#ifdef FERRY_LOOP_MARKS_
#include FERRY_LOOP_MARKS_
#endif

#ifdef FERRY_HEADER_ONLY
#include <ferry/header_only/runtime.h>
#endif

#endif
