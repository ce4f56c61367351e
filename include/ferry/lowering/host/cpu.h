/* Lowering for the serial and openmp backends. One thread runs a whole team, so barriers vanish
 * and loops over lanes are SIMD loops. */
#ifndef FERRY_LOWERING_HOST_CPU_H
#define FERRY_LOWERING_HOST_CPU_H

#include <ferry/lowering/host/common.h>

#include <ferry/lowering/core/unchecked.h>
#include <ferry/lowering/host/atomics.h>

struct ferry_context_ {
    int team_size;
    int group_width;
    ferry_index asked_width;
    uint64_t kernel_id;
    ferry_failure_ *failure;
};

FERRY_INLINE_ struct ferry_context_ ferry_enter_(const ferry_task_ *task, int fixed_size)
{
    struct ferry_context_ context = {fixed_size ? fixed_size : task->work->team_size, 1, 1,
                                     task->work->kernel_id, task->failure};
    return context;
}

/* ferry-cc refuses a jump out of a loop. Without it, the kernel fails when one is taken. */
#if FERRY_HOST_CODE && !defined(FERRY_SOURCE_)
struct ferry_iteration_ {
    const char *file;
    int line; /* 0 once it has ended as it should */
};

FERRY_FORCE_INLINE void ferry_end_iteration_(const struct ferry_iteration_ *ended)
{
    if (ended->line)
        ferry_stop_(FERRY_FAILED_AS_TOLD_, ended->file, ended->line,
                    "`break`, `return` or `goto` leaves this loop; only `continue` may", 0, 0);
}

#undef FERRY_ITERATION_
#define FERRY_ITERATION_(place)                                                 \
    for (struct ferry_iteration_ place##iteration_                              \
         __attribute__((cleanup(ferry_end_iteration_))) = {__FILE__, __LINE__}; \
         place##iteration_.line; place##iteration_.line = 0)
#endif

/* Host code is a team of one lane. */
#define FERRY_HOST_CONTEXT ferry_host_context_()
FERRY_INLINE_ struct ferry_context_ ferry_host_context_(void)
{
    struct ferry_context_ context = {1, 1, 1, 0, NULL};
    return context;
}

#define FERRY_LANE_ 0
#define FERRY_LANE_COUNT_ 1
#define FERRY_SYNC_() ((void)0)
#define FERRY_JOIN_LANES_(reducer)

#include <ferry/lowering/core/frame.h>

/* Nothing here may tell the compiler that iterations are independent: gcc and clang then also
 * reorder the accesses within one, or share its local arrays with the next. They prove it, or test
 * the addresses at run time. This only lets clang make more of those tests. Before version 19 they
 * are not safe, and it would override ferry-cc's limit on them. */
#if defined(__clang__) && __clang_major__ >= 19 && defined(__OPTIMIZE__) && \
    (!FERRY_HOST_CODE || defined(FERRY_SOURCE_))
#define FERRY_VECTORISE_ _Pragma("clang loop vectorize(enable)")
#elif defined(__clang__) && __clang_major__ < 19 && defined(__OPTIMIZE__) && \
    defined(FERRY_HEADER_ONLY)
/* There is no ferry-cc to set that limit. */
#define FERRY_VECTORISE_ _Pragma("clang loop vectorize(disable)")
#else
#define FERRY_VECTORISE_
#endif

#define FERRY_LOOP_(index, from, to) for (ferry_loop_index_ index = from; index < to; index++)

#include <ferry/lowering/host/ranges.h>

/* Teams. Hidden names carry the index's name, so that nested loops shadow nothing. */

/* Reads the bounds once, since the body's stores might alias them. */
#define FERRY_SPAN_(pragma, index, from, to)                                                       \
    for (ferry_index index##_from_ = (from), index##_to_ = (to), index##_once_ = 1; index##_once_; \
         index##_once_ = 0)                                                                        \
    pragma FERRY_LOOP_(index, index##_from_, index##_to_)

#define FERRY_ACROSS_(j, from, to) FERRY_SPAN_(FERRY_VECTORISE_, j, from, to)
#define FERRY_ACROSS_2D_(i, i_from, i_to, j, j_from, j_to) \
    FERRY_SPAN_(, i, i_from, i_to) FERRY_ACROSS_(j, j_from, j_to)

#define FERRY_TEAM_FOR(j, from, to) FERRY_ACROSS_(j, from, to) FERRY_LOOP_BODY_
#define FERRY_TEAM_FOR_2D(i, i_from, i_to, j, j_from, j_to) \
    FERRY_ACROSS_2D_(i, i_from, i_to, j, j_from, j_to) FERRY_LOOP_BODY_

// clang-format off
#define FERRY_TEAM_REDUCE(j, from, to, ...)                                                    \
    FERRY_IN_RUNS_(ferry_inner_run, from, to, 1, FERRY_STRIP_LENGTH_, __VA_ARGS__)             \
    FERRY_WITH_ACCUMULATORS_(ferry_inner_run_to_ - ferry_inner_run_from_, __VA_ARGS__)         \
    FERRY_IN_STRIPS_(j, ferry_inner_run_from_, ferry_inner_run_to_, , __VA_ARGS__)             \
    FERRY_LOOP_BODY_
// clang-format on

/* A floating-point join takes several cycles. So each run of terms is joined on its own, and only
 * one join a run waits for the one before. */
enum { FERRY_SCAN_RUN_LENGTH_ = 4 };
// clang-format off
#define FERRY_IS_SLOW_TO_JOIN_(variable) _Generic(variable, float: 1, double: 1, default: 0)
#define FERRY_SO_FAR_(reducer, variable) \
    (FERRY_IS_SLOW_TO_JOIN_(variable) ? FERRY_JOIN_(reducer, variable, ferry_run_) : ferry_run_)

#define FERRY_SCAN_(j, from, to, reducer, prefix, term, value) \
    FERRY_SCAN_OF_(j, from, to, reducer, FERRY_TYPE_(reducer), FERRY_VARIABLE_(reducer), prefix, term, value)
#define FERRY_SCAN_OF_(j, from, to, reducer, type, variable, prefix, term, value)                 \
    for (ferry_index ferry_at_ = (from), ferry_end_ = (to); ferry_at_ < ferry_end_;               \
         ferry_at_ += FERRY_SCAN_RUN_LENGTH_)                                                     \
    for (int ferry_in_run_ = 1; ferry_in_run_;)                                                   \
    for (type ferry_run_ = FERRY_IS_SLOW_TO_JOIN_(variable) ? FERRY_IDENTITY_(reducer) : variable; \
         ferry_in_run_; ferry_in_run_ = 0, variable = FERRY_SO_FAR_(reducer, variable))           \
    FERRY_UNROLL                                                                                  \
    for (int ferry_k_ = 0; ferry_k_ < FERRY_SCAN_RUN_LENGTH_; ferry_k_++)                         \
    for (ferry_loop_index_ j = ferry_at_ + ferry_k_, ferry_live_ = __builtin_expect(j < ferry_end_, 1); \
         ferry_live_; ferry_live_ = 0)                                                            \
    for (FERRY_UNUSED_ type ferry_term_ = (term),                                                 \
             ferry_before_ = FERRY_SO_FAR_(reducer, variable),                                    \
             ferry_longer_ = ferry_run_ = FERRY_JOIN_(reducer, ferry_run_, ferry_term_),          \
             ferry_through_ = FERRY_SO_FAR_(reducer, variable), prefix = value;                   \
         ferry_live_; ferry_live_ = 0)
// clang-format on

#define FERRY_TEAM_SCAN(j, from, to, reducer, prefix, term) \
    FERRY_SCAN_(j, from, to, reducer, prefix, term, ferry_through_) FERRY_LOOP_BODY_
#define FERRY_TEAM_EXCLUSIVE_SCAN(j, from, to, reducer, prefix, term) \
    FERRY_SCAN_(j, from, to, reducer, prefix, term, ferry_before_) FERRY_LOOP_BODY_

/* A loop, so that `continue` ends the block as it does on a GPU. */
#define FERRY_ONCE_ FERRY_AROUND_(ferry_single_, 0, 0)
#define FERRY_SINGLE FERRY_ONCE_ FERRY_LOOP_BODY_
#define FERRY_TEAM_BROADCAST(type, variable) FERRY_SINGLE
#define FERRY_NO_BARRIERS ((void)0)
#define FERRY_BARRIER() ((void)0)

#define FERRY_SLOT_(slot)                                                          \
    for (ferry_loop_index_ ferry_slot_ = slot, ferry_in_lane_ = 1; ferry_in_lane_; \
         ferry_in_lane_ = 0)
#define FERRY_LANES(lane) \
    FERRY_ACROSS_(lane, 0, ferry_context.team_size) FERRY_SLOT_(lane) FERRY_LOOP_BODY_
#define FERRY_LANES_2D(y, x, width)                                        \
    FERRY_ACROSS_2D_(y, 0, ferry_context.team_size / (width), x, 0, width) \
    FERRY_SLOT_(y *(width) + x) FERRY_LOOP_BODY_

// clang-format off
#define FERRY_RANK_LANES(to, lane, bin, bits, counters)                                    \
    do {                                                                                   \
        FERRY_SPAN_(, lane, 0, ferry_context.team_size) FERRY_SLOT_(lane) FERRY_LOOP_BODY_ \
            to[lane] = (counters)[(lane / FERRY_ROW_LANES_ << (bits)) +                    \
                                  (uint32_t)(bin) % (1U << (bits))]++;                     \
    } while (0)
// clang-format on

/* The lane is the last index, so that neighbouring lanes' copies make a vector. In a team that can
 * fill one, no vector straddles two cache lines. */
enum { FERRY_LINE_BYTES_ = 64, FERRY_FLOATS_IN_LINE_ = 16 };
#define FERRY_PRIVATE(type, name)                             \
    type name[ferry_private_copies_(ferry_context.team_size)] \
        __attribute__((aligned(FERRY_LINE_BYTES_)))

FERRY_FORCE_INLINE int ferry_private_copies_(int lanes)
{
    return lanes < FERRY_FLOATS_IN_LINE_
               ? lanes
               : (lanes + FERRY_FLOATS_IN_LINE_ - 1) & -FERRY_FLOATS_IN_LINE_;
}

#include <ferry/lowering/host/tiles.h>

/* Groups: the thread plays each in turn. */

#define FERRY_GROUPS(item, from, to, width)                                           \
    FERRY_AROUND_(ferry_in_groups_, ferry_set_group_width_(&ferry_context, width), 0) \
    FERRY_SPAN_(, item, from, to) FERRY_ITERATION_(FERRY_IN_GROUP_)
#define FERRY_GROUP_FOR FERRY_GROUP_ACROSS_
#define FERRY_GROUP_ACROSS_(k, from, to) FERRY_ACROSS_(k, from, to) FERRY_GROUP_LOOP_BODY_
/* A group's loops are short: a plain loop beats setting up and folding a vector. */
#define FERRY_GROUP_REDUCE(k, from, to, ...) FERRY_SPAN_(, k, from, to) FERRY_GROUP_LOOP_BODY_
#define FERRY_GROUP_SCAN FERRY_GROUP_SCAN_THROUGH_
#define FERRY_GROUP_SCAN_THROUGH_(...) \
    FERRY_SCAN_(__VA_ARGS__, ferry_through_) FERRY_GROUP_LOOP_BODY_
#define FERRY_GROUP_EXCLUSIVE_SCAN FERRY_GROUP_SCAN_BEFORE_
#define FERRY_GROUP_SCAN_BEFORE_(...) FERRY_SCAN_(__VA_ARGS__, ferry_before_) FERRY_GROUP_LOOP_BODY_
#define FERRY_GROUP_SINGLE FERRY_ONCE_ FERRY_GROUP_LOOP_BODY_
#define FERRY_GROUP_BROADCAST FERRY_GROUP_SINGLE_OF_
#define FERRY_GROUP_SINGLE_OF_(type, variable) FERRY_GROUP_SINGLE
#define FERRY_GROUP_LANES(lane)                                         \
    FERRY_ACROSS_(lane, 0, ferry_group_lanes_(ferry_context, __LINE__)) \
    FERRY_SLOT_(lane) FERRY_GROUP_LOOP_BODY_
#define FERRY_GROUP_PRIVATE(type, name) type name[FERRY_MAX_GROUP_WIDTH_]

#define FERRY_GROUP_SHUFFLE(type, to, from, lane, source)                                   \
    do {                                                                                    \
        FERRY_GROUP_PRIVATE(type, ferry_moved_);                                            \
        FERRY_GROUP_LANES(lane)                                                             \
            ferry_moved_[lane] = from[ferry_wrap_lane_(source, ferry_context.group_width)]; \
        FERRY_GROUP_LANES(lane)                                                             \
            to[lane] = ferry_moved_[lane];                                                  \
    } while (0)

#endif
