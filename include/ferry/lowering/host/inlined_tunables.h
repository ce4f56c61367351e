/* Without ferry-cc a tunable value is a parameter. The optimiser still knows it, since the entry
 * calls a function that holds a copy of the body for each value. */
#ifndef FERRY_LOWERING_HOST_INLINED_TUNABLES_H
#define FERRY_LOWERING_HOST_INLINED_TUNABLES_H

#undef FERRY_ENTRY_DEFINER_
#define FERRY_ENTRY_DEFINER_(name) FERRY_DEFINE_ANY_ENTRY_
#define FERRY_DEFINE_ANY_ENTRY_(name, fixed_size, ...)                                 \
    FERRY_SECOND_(FERRY_EACH_BY_MARK_(FERRY_TUNED_, __VA_ARGS__), FERRY_DEFINE_ENTRY_) \
    (name, fixed_size, __VA_ARGS__)
#define FERRY_TUNED_OTHER_(kernel, tuple)
#define FERRY_TUNED_MARKED_(kernel, type, name)
#define FERRY_TUNED_LISTED_(kernel, type, name, is_tunable, ...) FERRY_TUNED_IF_##is_tunable
#define FERRY_TUNED_IF_0
#define FERRY_TUNED_IF_1 ~, FERRY_DEFINE_TUNABLE_ENTRY_

// clang-format off
/* The tunable is the first parameter, and the launch has refused other values. */
#define FERRY_DEFINE_TUNABLE_ENTRY_(name, fixed_size, same_name, ...)                           \
    __attribute__((flatten)) FERRY_BODY_HEAD_(name##_each_value, __VA_ARGS__)                   \
    {                                                                                           \
        FERRY_BY_MARK_(FERRY_COPIED_, name, FERRY_FIRST_(__VA_ARGS__))                          \
        FERRY_EIGHT_COPIES_(                                                                    \
            FERRY_BODY_(name)(ferry_context, ferry_frame_ FERRY_ARGUMENTS_(name, __VA_ARGS__))) \
    }                                                                                           \
    FERRY_DEFINE_ENTRY_(name, fixed_size, name##_each_value, __VA_ARGS__)
#define FERRY_COPIED_LISTED_(kernel, type, name, is_tunable, ...)                               \
    const int ferry_values_[FERRY_MAX_LISTED_] = {__VA_ARGS__};                                 \
    const int ferry_count_ = FERRY_COUNT_(__VA_ARGS__);                                         \
    int *const ferry_value_ = &name;
#define FERRY_EIGHT_COPIES_(call)                                                               \
    FERRY_COPY_AT_(0, call) FERRY_COPY_AT_(1, call) FERRY_COPY_AT_(2, call)                     \
    FERRY_COPY_AT_(3, call) FERRY_COPY_AT_(4, call) FERRY_COPY_AT_(5, call)                     \
    FERRY_COPY_AT_(6, call) FERRY_COPY_AT_(7, call)
#define FERRY_COPY_AT_(k, call)                                                                 \
    if (k < ferry_count_ && *ferry_value_ == ferry_values_[k]) {                                \
        *ferry_value_ = ferry_values_[k];                                                       \
        call;                                                                                   \
        return;                                                                                 \
    }
// clang-format on

#endif
