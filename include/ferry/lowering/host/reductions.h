/* Reductions where one thread runs the loop. A compiler may not reorder floating-point operations,
 * so the loop is strip-mined, and iteration k of each strip folds its term into accumulator k. No
 * iteration of a strip then depends on another, which the compiler sees for itself. */
#ifndef FERRY_LOWERING_HOST_REDUCTIONS_H
#define FERRY_LOWERING_HOST_REDUCTIONS_H

/* Four of the widest vectors of doubles, so that their additions overlap. */
#define FERRY_STRIP_LENGTH_ 32

/* gcc keeps the accumulators in registers only if it vectorises a loop first and unrolls it after.
 */
#if defined(__clang__) || defined(__NVCC__)
#define FERRY_VECTORISE_STRIP_ FERRY_VECTORISE_
#define FERRY_VECTORISE_FOLD_
#else
#define FERRY_VECTORISE_STRIP_ _Pragma("GCC unroll 4")
#define FERRY_VECTORISE_FOLD_ _Pragma("GCC unroll 2")
#endif

/* Compilers reorder integer arithmetic themselves, but not && and ||. */
#define FERRY_ADD_NEEDS_STRIPS_(type) FERRY_IS_FLOATING_(type)
#define FERRY_INFIX_NEEDS_STRIPS_(type) FERRY_IS_FLOATING_(type)
#define FERRY_PICK_NEEDS_STRIPS_(type) FERRY_IS_FLOATING_(type)
#define FERRY_LOGIC_NEEDS_STRIPS_(type) 1
#define FERRY_FIND_NEEDS_STRIPS_(type) 0
#define FERRY_CALL_NEEDS_STRIPS_(type) 0
#define FERRY_NEEDS_STRIPS_(reducer) FERRY_NEEDS_STRIPS_OF_ reducer
#define FERRY_NEEDS_STRIPS_OF_(type, variable, identity, form, ...) form##NEEDS_STRIPS_(type)
#define FERRY_OR_NEEDS_STRIPS_(reducer) FERRY_IF_SCALAR_(reducer, || FERRY_NEEDS_STRIPS_(reducer))

FERRY_INLINE_ ferry_index ferry_strips_end_(ferry_index from, ferry_index to)
{
    return to - ((to - from) & (FERRY_STRIP_LENGTH_ - 1));
}

/* How many variables share a range's terms evenly. What follows each row's last strip goes to one.
 */
FERRY_INLINE_ ferry_index ferry_accumulators_in_use_(ferry_index row_length)
{
    ferry_index strips = row_length / FERRY_STRIP_LENGTH_;
    return strips < 1 ? 1 : strips < FERRY_STRIP_LENGTH_ ? strips : FERRY_STRIP_LENGTH_;
}

// clang-format off
/* Gives each reducer its accumulators during the statement that follows, and then joins them to its
 * variable. A loop whose `length` is less than a strip spends nothing on them. */
#define FERRY_WITH_ACCUMULATORS_(length, ...)                                                   \
    for (ferry_loop_index_ ferry_accumulating_ = 1, ferry_has_strips_ =                         \
             (0 FERRY_EACH_(FERRY_OR_NEEDS_STRIPS_, ~, __VA_ARGS__)) &&                         \
             (length) >= FERRY_STRIP_LENGTH_;                                                   \
         ferry_accumulating_;)                                                                  \
    FERRY_EACH_NUMBERED_(FERRY_DECLARE_ACCUMULATORS_, ~, __VA_ARGS__)                           \
    for (FERRY_IF_STRIPS_(ferry_has_strips_, FERRY_CLEAR_ACCUMULATORS_, __VA_ARGS__);           \
         ferry_accumulating_; ferry_accumulating_ = 0,                                          \
         FERRY_IF_STRIPS_(ferry_has_strips_, FERRY_FOLD_ACCUMULATORS_, __VA_ARGS__))

#define FERRY_IF_STRIPS_(condition, step, ...) \
    FERRY_STATEMENTS_(if (condition) { FERRY_EACH_NUMBERED_(step, ~, __VA_ARGS__) })
#define FERRY_IF_STRIPPED_(reducer, ...) \
    FERRY_IF_SCALAR_(reducer, if (FERRY_NEEDS_STRIPS_(reducer)) { __VA_ARGS__ })
#define FERRY_ACCUMULATOR_(n, k) ferry_accumulators##n##_[k]

#define FERRY_DECLARE_ACCUMULATORS_(n, reducer) FERRY_IF_SCALAR_(reducer,                       \
    for (FERRY_TYPE_(reducer) ferry_saved##n##_, FERRY_ACCUMULATOR_(n, FERRY_STRIP_LENGTH_);    \
         ferry_accumulating_;))

#define FERRY_CLEAR_ACCUMULATORS_(n, reducer) FERRY_IF_STRIPPED_(reducer,                       \
    FERRY_UNROLL for (int ferry_k_ = 0; ferry_k_ < FERRY_STRIP_LENGTH_; ferry_k_++)             \
        FERRY_ACCUMULATOR_(n, ferry_k_) = FERRY_IDENTITY_(reducer);)

#define FERRY_FOLD_ACCUMULATORS_(n, reducer) FERRY_IF_STRIPPED_(reducer,                        \
    FERRY_UNROLL for (int ferry_half_ = FERRY_STRIP_LENGTH_ / 2; ferry_half_; ferry_half_ /= 2) \
    FERRY_VECTORISE_FOLD_ for (int ferry_k_ = 0; ferry_k_ < ferry_half_; ferry_k_++)            \
        FERRY_ACCUMULATOR_(n, ferry_k_) = FERRY_JOIN_(reducer, FERRY_ACCUMULATOR_(n, ferry_k_), \
                                                      FERRY_ACCUMULATOR_(n, ferry_k_ + ferry_half_)); \
    FERRY_VARIABLE_(reducer) = FERRY_JOIN_(reducer, FERRY_VARIABLE_(reducer), FERRY_ACCUMULATOR_(n, 0));)

/* The loop itself. Unrolling makes two copies of its body: one for whole strips, which finds an
 * accumulator in each reducer's variable, and a plain one for the rest. `bounded` is a macro that
 * leaves a start or a length as it is, and may show the compiler its limits. */
#define FERRY_IN_STRIPS_(index, from, to, bounded, ...)                                         \
    FERRY_UNROLL                                                                                \
    for (int ferry_in_strips_ = 0 FERRY_EACH_(FERRY_OR_NEEDS_STRIPS_, ~, __VA_ARGS__);          \
         ferry_in_strips_ >= 0; ferry_in_strips_--)                                             \
    for (ferry_index ferry_rest_ = ferry_has_strips_ ? ferry_strips_end_(from, to) : from,      \
             ferry_strip_ = ferry_in_strips_ ? from : ferry_rest_,                              \
             ferry_length_ = ferry_in_strips_ ? FERRY_STRIP_LENGTH_ : bounded(to - ferry_rest_), \
             ferry_more_ = !ferry_in_strips_ || ferry_strip_ < ferry_rest_;                     \
         ferry_more_; ferry_strip_ += FERRY_STRIP_LENGTH_,                                      \
                      ferry_more_ = ferry_in_strips_ && ferry_strip_ < ferry_rest_)             \
    FERRY_VECTORISE_STRIP_ FERRY_LOOP_(ferry_place_, 0, ferry_length_)                          \
    for (ferry_loop_index_ index = bounded(ferry_strip_) + ferry_place_, ferry_folding_ =       \
             (FERRY_IF_STRIPS_(ferry_in_strips_, FERRY_LOAD_ACCUMULATOR_, __VA_ARGS__), 1);     \
         ferry_folding_; ferry_folding_ = 0,                                                    \
         FERRY_IF_STRIPS_(ferry_in_strips_, FERRY_STORE_ACCUMULATOR_, __VA_ARGS__))

#define FERRY_LOAD_ACCUMULATOR_(n, reducer) FERRY_IF_STRIPPED_(reducer, \
    ferry_saved##n##_ = FERRY_VARIABLE_(reducer);                       \
    FERRY_VARIABLE_(reducer) = FERRY_ACCUMULATOR_(n, ferry_place_);)
#define FERRY_STORE_ACCUMULATOR_(n, reducer) FERRY_IF_STRIPPED_(reducer, \
    FERRY_ACCUMULATOR_(n, ferry_place_) = FERRY_VARIABLE_(reducer);      \
    FERRY_VARIABLE_(reducer) = ferry_saved##n##_;)
// clang-format on

#endif
