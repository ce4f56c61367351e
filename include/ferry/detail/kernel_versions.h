/* A kernel in several versions, each of which inlines one body with another constant. Here `list`
 * is (constant, values...) and `all` is (list, parameters...). */
#ifndef FERRY_DETAIL_KERNEL_VERSIONS_H
#define FERRY_DETAIL_KERNEL_VERSIONS_H

// clang-format off
#define FERRY_VERSIONS_(name, list, all)                           \
    FERRY_SHARED_BODY_HEAD_(name, list, all);                      \
    FERRY_EACH_VALUE_(FERRY_VERSION_, name, all, FERRY_REST_ list) \
    FERRY_CAT_(FERRY_PICK_VERSION_, FERRY_HOST_CODE)(name, list, all) \
    FERRY_SHARED_BODY_HEAD_(name, list, all)

#define FERRY_SHARED_BODY_HEAD_(name, list, all)                       \
    FERRY_FORCE_INLINE void FERRY_BODY_(name)(                         \
        FERRY_CONTEXT, FERRY_UNUSED_ struct ferry_frame_ ferry_frame_, \
        const int FERRY_FIRST_ list FERRY_PARAMETERS_ all)

#define FERRY_VERSION_(name, all, value)                                                        \
    FERRY_SPREAD_KERNEL_(FERRY_JOINED_(name, value) FERRY_EACH_(FERRY_AFTER_COMMA_, FERRY_SPREAD_ all)) \
    {                                                                                           \
        FERRY_BODY_(name)(ferry_context, ferry_frame_, value FERRY_ARGUMENTS_ all);             \
    }

#define FERRY_PICK_VERSION_0(name, list, all)
#define FERRY_PICK_VERSION_1(name, list, all)                                           \
    FERRY_TUNABLE(FERRY_JOINED_(name, FERRY_FIRST_ list), FERRY_REST_ list);            \
    FERRY_LINKAGE_ FERRY_PICKER_HEAD_(name, all);                                       \
    FERRY_BOUND_LOCALLY_(name)                                                          \
    FERRY_PICKER_HEAD_(name, all)                                                       \
    {                                                                                   \
        switch (ferry_value_) {                                                         \
            FERRY_EACH_VALUE_(FERRY_LAUNCH_VERSION_, name, all, FERRY_REST_ list)       \
        default:                                                                        \
            return ferry_fail(FERRY_ERROR_ARGUMENT, "kernel %s: %s is %d, not one of %s", \
                              FERRY_TEXT_(name), FERRY_TEXT_(FERRY_FIRST_ list), ferry_value_, \
                              FERRY_TEXT_(FERRY_REST_ list));                           \
        }                                                                               \
    }

#define FERRY_PICKER_HEAD_(name, all) \
    ferry_status name(ferry_queue *ferry_queue_, ferry_shape ferry_shape_, int ferry_value_ FERRY_PARAMETERS_ all)
#define FERRY_LAUNCH_VERSION_(name, all, value) \
    case value: return FERRY_JOINED_(name, value)(ferry_queue_, ferry_shape_ FERRY_ARGUMENTS_ all);

#define FERRY_SPREAD_KERNEL_(...) FERRY_KERNEL(__VA_ARGS__)
#define FERRY_JOINED_(first, second) FERRY_CAT_(FERRY_CAT_(first, _), second)
#define FERRY_REST_(first, ...) __VA_ARGS__

/* FERRY_EACH_ cannot serve, since `m` uses it. */
#define FERRY_EACH_VALUE_(m, name, all, ...) \
    FERRY_CAT_(FERRY_EACH_VALUE_, FERRY_COUNT_(__VA_ARGS__))(m, name, all, __VA_ARGS__)
#define FERRY_EACH_VALUE_1(m, name, all, v) m(name, all, v)
#define FERRY_EACH_VALUE_2(m, name, all, v, ...) m(name, all, v) FERRY_EACH_VALUE_1(m, name, all, __VA_ARGS__)
#define FERRY_EACH_VALUE_3(m, name, all, v, ...) m(name, all, v) FERRY_EACH_VALUE_2(m, name, all, __VA_ARGS__)
#define FERRY_EACH_VALUE_4(m, name, all, v, ...) m(name, all, v) FERRY_EACH_VALUE_3(m, name, all, __VA_ARGS__)
#define FERRY_EACH_VALUE_5(m, name, all, v, ...) m(name, all, v) FERRY_EACH_VALUE_4(m, name, all, __VA_ARGS__)
#define FERRY_EACH_VALUE_6(m, name, all, v, ...) m(name, all, v) FERRY_EACH_VALUE_5(m, name, all, __VA_ARGS__)
#define FERRY_EACH_VALUE_7(m, name, all, v, ...) m(name, all, v) FERRY_EACH_VALUE_6(m, name, all, __VA_ARGS__)
#define FERRY_EACH_VALUE_8(m, name, all, v, ...) m(name, all, v) FERRY_EACH_VALUE_7(m, name, all, __VA_ARGS__)
// clang-format on

#endif
