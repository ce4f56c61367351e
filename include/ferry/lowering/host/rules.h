/* A lowering that is compiled and never run, so that the compiler refuses what would give another
 * answer on each device. OpenMP already forbids leaving a loop by `break`, `return` or `goto`, so
 * each iteration is such a loop here. */
#ifndef FERRY_LOWERING_HOST_RULES_H
#define FERRY_LOWERING_HOST_RULES_H

#include <ferry/lowering/host/common.h>

#include <ferry/lowering/core/places.h>
#include <ferry/lowering/core/unchecked.h>

/* Each loop hides this with one whose size is the place of its body, and a kernel hides the frame.
 * Where a function is called from, only the check device sees. */
extern char (*ferry_inside_)[FERRY_IN_KERNEL_ + 1];
extern char ferry_frame_;
#define FERRY_PLACE_ (sizeof *ferry_inside_ - 1)
#define FERRY_IS_IN_(place) \
    (FERRY_PLACE_ == place || (FERRY_PLACE_ == FERRY_IN_KERNEL_ && sizeof ferry_frame_ == 1))

#define FERRY_IN_RANGE_RULE_                                                                 \
    FERRY_PLACE_ == FERRY_IN_KERNEL_, "a kernel has one outer loop, but this one is inside " \
                                      "another"
#define FERRY_IN_TEAM_RULE_ FERRY_IN_RANGE_RULE_
#define FERRY_IN_LOOP_RULE_ \
    FERRY_IS_IN_(FERRY_IN_TEAM_), "this must stand in FERRY_TEAMS, outside its other Ferry loops"
#define FERRY_IN_GROUP_RULE_ FERRY_IN_LOOP_RULE_
#define FERRY_IN_GROUP_LOOP_RULE_                                                              \
    FERRY_IS_IN_(FERRY_IN_GROUP_), "this must stand in FERRY_GROUPS, outside its other Ferry " \
                                   "loops"
#define FERRY_RULE_(...) FERRY_STATEMENTS_(_Static_assert(__VA_ARGS__);)

// clang-format off
#undef FERRY_ITERATION_
#define FERRY_ITERATION_(place)                                                    \
    FERRY_AROUND_(ferry_iterating_, FERRY_RULE_(place##RULE_), 0)                  \
    for (char (*ferry_inside_)[place + 1]; ferry_iterating_; ferry_iterating_ = 0) \
    _Pragma("omp simd") for (int ferry_once_ = 0; ferry_once_ < 1; ferry_once_++)
// clang-format on

#define FERRY_GIVE_UP_ ((void)0)

#include <ferry/lowering/host/cpu.h>

#undef FERRY_BARRIER
#define FERRY_BARRIER()                                                             \
    FERRY_RULE_(FERRY_PLACE_ == FERRY_IN_KERNEL_ || FERRY_PLACE_ == FERRY_IN_TEAM_, \
                "only some lanes reach a barrier inside a Ferry loop or block")

/* Devices update a scan's variable after different numbers of terms, so the term and the body get
 * a name that hides it. The bounds are read once, ahead of any update. Only a plain name can be
 * hidden: ferry-cc tries again without this rule, in case the variable is `totals[0]`. */
#if !defined(FERRY_NO_SCAN_RULE_) && __has_attribute(unavailable)
// clang-format off
#define FERRY_HIDING_(reducer)                                                               \
    sizeof(enum { FERRY_VARIABLE_(reducer) __attribute__((unavailable(                       \
        "a scan's term and body must not use its variable, which differs between devices "  \
        "until the scan ends. Use the prefix, or a copy made ahead of the scan"))) })
#undef FERRY_SCAN_
#define FERRY_SCAN_(j, from, to, reducer, prefix, term, value)                               \
    FERRY_SCAN_OF_(j, from, to, reducer, FERRY_TYPE_(reducer), FERRY_VARIABLE_(reducer),     \
                   prefix, FERRY_VALUE_AFTER_((term), (void)FERRY_HIDING_(reducer);), value) \
    for (int ferry_hiding_ = 1; ferry_hiding_ && FERRY_HIDING_(reducer); ferry_hiding_ = 0)
// clang-format on
#endif

/* None of this changes what is legal, and all of it takes time. */
#undef FERRY_UNROLL
#define FERRY_UNROLL
#undef FERRY_VECTORISE_
#define FERRY_VECTORISE_
#undef FERRY_FOR_GPUS
#define FERRY_FOR_GPUS
#undef FERRY_FORCE_INLINE
#define FERRY_FORCE_INLINE FERRY_FUNCTION
#undef FERRY_DEFINE_UNALIASED_
#define FERRY_DEFINE_UNALIASED_ FERRY_NOTHING_
#undef FERRY_TRY_UNALIASED_
#define FERRY_TRY_UNALIASED_ FERRY_NOTHING_

#endif
