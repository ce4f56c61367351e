/* Blocked summation of floats. A float that takes term after term soon rounds much of each away, so
 * it takes only a run of them, and the runs are added up in a double. */
#ifndef FERRY_LOWERING_CORE_BLOCKED_SUMS_H
#define FERRY_LOWERING_CORE_BLOCKED_SUMS_H

/* Of one float in one run. They lose at most 0.003%. */
#define FERRY_TERMS_A_RUN_ 1024

#define FERRY_IS_FLOAT_(type) (FERRY_IS_FLOATING_(type) && sizeof(type) == sizeof(float))
#define FERRY_OR_SUMS_FLOATS_(reducer) \
    FERRY_IF_SUM_(reducer, || FERRY_IS_FLOAT_(FERRY_TYPE_(reducer)))
#define FERRY_PLUS_FLOATS_IN_ARRAY_(reducer) \
    FERRY_IF_SUM_(reducer, FERRY_BY_RANK_(reducer, FERRY_NOTHING_, FERRY_PLUS_FLOATS_) reducer)
#define FERRY_PLUS_FLOATS_(type, variable, ...) \
    +FERRY_IS_FLOAT_(type) * FERRY_LENGTH_NAME_(variable)

/* A lane has one copy of an array, whose run must be long enough to pay for carrying it all. */
FERRY_INLINE_ ferry_index ferry_run_end_(ferry_index from, ferry_index end, int lanes,
                                         ferry_index accumulators, ferry_index floats_in_arrays)
{
    ferry_index length = FERRY_TERMS_A_RUN_ * (floats_in_arrays ? 1 : accumulators);
    length = lanes * (length > 8 * floats_in_arrays ? length : 8 * floats_in_arrays);
    return end - from > length ? from + length : end;
}

/* A team is one term of a scalar, but may add any number to an array. Its runs are then as short as
 * carrying every lane's copy allows. */
FERRY_INLINE_ ferry_index ferry_teams_run_end_(ferry_index from, ferry_index end, int lanes,
                                               ferry_index accumulators,
                                               ferry_index floats_in_arrays)
{
    const ferry_index length = floats_in_arrays ? lanes : FERRY_TERMS_A_RUN_ * accumulators;
    return end - from > length ? from + length : end;
}

// clang-format off
/* Runs the statement that follows for each run [name_from_, name_to_) of the bounds, which a block's
 * `lanes` share. Each has `accumulators` for a scalar. Unless a reducer sums floats there is one
 * run, and compilers drop all of this. */
#define FERRY_IN_RUNS_(...) FERRY_IN_RUNS_BY_(ferry_run_end_, __VA_ARGS__)
#define FERRY_IN_RUNS_BY_(run_end, name, from, to, lanes, accumulators, ...)                   \
    for (ferry_loop_index_ name##_from_ = (from), name##_end_ = (to), name##_to_,              \
                     name##_is_first_ = 1, name##_more_ = 1; name##_more_;)                    \
    FERRY_EACH_NUMBERED_(name##_DECLARE_, ~, __VA_ARGS__)                                      \
    for (; name##_to_ = (0 FERRY_EACH_(FERRY_OR_SUMS_FLOATS_, ~, __VA_ARGS__))                 \
               ? run_end(name##_from_, name##_end_, lanes, accumulators,                       \
                         0 FERRY_EACH_(FERRY_PLUS_FLOATS_IN_ARRAY_, ~, __VA_ARGS__))           \
               : name##_end_, name##_more_;                                                    \
         name##_more_ = name##_to_ != name##_end_,                                             \
         FERRY_STATEMENTS_(FERRY_EACH_NUMBERED_(name##_CARRY_, ~, __VA_ARGS__)),               \
         name##_from_ = name##_to_, name##_is_first_ = 0)

/* A team's loop may stand inside the outer one, so each has its own names. */
#define ferry_outer_run_DECLARE_(n, reducer) FERRY_FOR_TOTAL_(DECLARE, ferry_outer_run, n, reducer)
#define ferry_outer_run_CARRY_(n, reducer)   FERRY_FOR_TOTAL_(CARRY, ferry_outer_run, n, reducer)
#define ferry_inner_run_DECLARE_(n, reducer) FERRY_FOR_TOTAL_(DECLARE, ferry_inner_run, n, reducer)
#define ferry_inner_run_CARRY_(n, reducer)   FERRY_FOR_TOTAL_(CARRY, ferry_inner_run, n, reducer)
#define FERRY_FOR_TOTAL_(step, name, n, reducer) FERRY_IF_SUM_(reducer,                        \
    FERRY_BY_RANK_(reducer, FERRY_##step##_TOTAL_, FERRY_##step##_TOTALS_)                     \
    (name##_total##n##_, name##_is_first_, name##_more_, FERRY_TYPE_(reducer), FERRY_VARIABLE_(reducer)))

#define FERRY_DECLARE_TOTAL_(total, is_first, more, type, variable) for (double total = 0; more;)
#define FERRY_CARRY_TOTAL_(total, is_first, more, type, variable) \
    if (FERRY_IS_FLOAT_(type) && (more || !is_first)) {           \
        total += (double)variable;                                \
        variable = (type)(more ? 0 : total);                      \
    }

/* A block has one array of totals among the partial results. The last run leaves them in the first
 * lane's copy. */
#define FERRY_DECLARE_TOTALS_(totals, is_first, more, type, variable)                          \
    for (FERRY_GLOBAL double *const totals = (FERRY_GLOBAL double *)ferry_take_partials_(      \
             &ferry_frame_, FERRY_IS_FLOAT_(type) * sizeof(double) *                           \
                                (size_t)FERRY_LENGTH_NAME_(variable)); more;)
#define FERRY_CARRY_TOTALS_(totals, is_first, more, type, variable)                            \
    if (FERRY_IS_FLOAT_(type) && (more || !is_first)) {                                        \
        const ferry_index ferry_length_ = FERRY_LENGTH_NAME_(variable);                        \
        FERRY_GLOBAL type *ferry_copies_ = variable - FERRY_LANE_ * ferry_length_;             \
        FERRY_GLOBAL double *ferry_totals_ = totals + ferry_frame_.block * ferry_length_;      \
        FERRY_SYNC_();                                                                         \
        FERRY_OWN_WORK_(true);                                                                 \
        for (ferry_index ferry_e_ = FERRY_LANE_; ferry_e_ < ferry_length_;                     \
             ferry_e_ += FERRY_LANE_COUNT_) {                                                  \
            double ferry_total_ = is_first ? 0 : ferry_totals_[ferry_e_];                      \
            for (int ferry_c_ = 0; ferry_c_ < FERRY_LANE_COUNT_; ferry_c_++) {                 \
                ferry_total_ += (double)ferry_copies_[ferry_c_ * ferry_length_ + ferry_e_];    \
                ferry_copies_[ferry_c_ * ferry_length_ + ferry_e_] = 0;                        \
            }                                                                                  \
            ferry_totals_[ferry_e_] = ferry_total_;                                            \
            ferry_copies_[ferry_e_] = (type)(more ? 0 : ferry_total_);                         \
        }                                                                                      \
        FERRY_OWN_WORK_(false);                                                                \
        FERRY_SYNC_();                                                                         \
    }
// clang-format on

#endif
