/* A run-time compiler makes one kernel of a file, or with no directive all of them. The runtime
 * defines
 *   FERRY_ONE_KERNEL_, and KERNEL_is_wanted_ as FERRY_WANTED_. For the KERNEL ferry_outline_, each
 *   gets an empty function, from which `ferry compile` learns their names;
 *   KERNEL_NAME_is_fixed_ as FERRY_FIXED_, and KERNEL_NAME_bytes_, to fix a marked parameter;
 *   KERNEL_NAME_value_ as `~, 5` for a listed one, or KERNEL_NAME_is_open_ as FERRY_OPEN_SLOT_ to
 *   leave it a parameter. Otherwise it has its first value. */
#ifndef FERRY_LOWERING_GPU_VERSIONS_H
#define FERRY_LOWERING_GPU_VERSIONS_H

#ifdef FERRY_ONE_KERNEL_
#define FERRY_IF_WANTED_(name) FERRY_SECOND_(FERRY_CAT_(name, _is_wanted_), FERRY_UNWANTED_)
#define FERRY_WANTED_ ~, FERRY_DEVICE_KERNEL_
#ifdef ferry_outline__is_wanted_
#define FERRY_UNWANTED_(block_size, name, fixed_size, ...)   \
    FERRY_ENTRY_POINT_ FERRY_CAT_(name, _kernel)(int unused) \
    {                                                        \
    }                                                        \
    FERRY_UNUSED_BODY_(__VA_ARGS__)
#else
#define FERRY_UNWANTED_(block_size, name, fixed_size, ...) FERRY_UNUSED_BODY_(__VA_ARGS__)
#endif
#else
#define FERRY_IF_WANTED_(name) FERRY_DEVICE_KERNEL_
#endif

/* A backend may take restrict from one kernel, by defining KERNEL_kernel_is_plain_ as FERRY_PLAIN_.
 */
#ifdef FERRY_INPUTS_MAY_ALIAS_
#define FERRY_PARAMETER_FORM_(kernel) FERRY_DECLARE_PARAMETER_
#else
#define FERRY_PARAMETER_FORM_(kernel) \
    FERRY_SECOND_(FERRY_CAT_(kernel, _kernel_is_plain_), FERRY_RESTRICT_PARAMETER_)
#define FERRY_PLAIN_ ~, FERRY_DECLARE_PARAMETER_
#endif
#define FERRY_ENTRY_PARAMETERS_(...) \
    FERRY_EACH_(FERRY_PARAMETER_FORM_(FERRY_FIRST_(__VA_ARGS__)), __VA_ARGS__)

/* Statements for the top of an entry point. */
#define FERRY_FIX_CONSTANTS_(...) FERRY_EACH_BY_MARK_(FERRY_FIX_, __VA_ARGS__)
#define FERRY_FIX_OTHER_(kernel, tuple)
#define FERRY_FIX_LISTED_(kernel, type, name, ...)
#define FERRY_FIX_MARKED_(kernel, type, name)                                    \
    FERRY_SECOND_(FERRY_OF_PARAMETER_(kernel, name, _is_fixed_), FERRY_NOTHING_) \
    (type, name, FERRY_OF_PARAMETER_(kernel, name, _bytes_))
#define FERRY_FIXED_ ~, FERRY_SET_TO_BYTES_
#define FERRY_SET_TO_BYTES_(type, name, ...)    \
    {                                           \
        const union {                           \
            unsigned char bytes_[sizeof(type)]; \
            type value_;                        \
        } ferry_fixed_ = {{__VA_ARGS__}};       \
        name = ferry_fixed_.value_;             \
    }

/* In the body, a listed parameter gives up its name to a constant. */
#define FERRY_LISTED_VALUE_(kernel, name, ...) \
    FERRY_SECOND_(FERRY_OF_PARAMETER_(kernel, name, _value_), FERRY_FIRST_(__VA_ARGS__))
#define FERRY_UNLESS_OPEN_(kernel, name, closed, open) \
    FERRY_SECOND_(FERRY_OF_PARAMETER_(kernel, name, _is_open_), FERRY_IF_CLOSED_)(closed, open)
#define FERRY_OPEN_SLOT_ ~, FERRY_IF_OPEN_
#define FERRY_IF_CLOSED_(closed, open) closed
#define FERRY_IF_OPEN_(closed, open) open

#define FERRY_DECLARED_OTHER_(kernel, tuple) FERRY_PARAMETER_FORM_(kernel)(tuple)
#define FERRY_DECLARED_MARKED_(kernel, type, name) , type name
#define FERRY_DECLARED_LISTED_(kernel, type, name, ...) \
    , type FERRY_UNLESS_OPEN_(kernel, name, , name)
#define FERRY_BODY_WITH_(m, name, ...)     \
    FERRY_INLINE_ void name(FERRY_CONTEXT, \
                            struct ferry_frame_ ferry_frame_ FERRY_EACH_BY_MARK_(m, __VA_ARGS__))

// clang-format off
#ifdef __cplusplus
#define FERRY_SCOPE_(...) FERRY_CAT_(FERRY_FIRST_(__VA_ARGS__), _scope_)
#define FERRY_DECLARE_BODY_(...)                                                 \
    namespace FERRY_SCOPE_(__VA_ARGS__) {                                        \
        FERRY_EACH_BY_MARK_(FERRY_SCOPED_, __VA_ARGS__)                          \
        FERRY_BODY_WITH_(FERRY_DECLARED_, FERRY_BODY_(__VA_ARGS__), __VA_ARGS__); \
    }                                                                            \
    using FERRY_SCOPE_(__VA_ARGS__)::FERRY_BODY_(__VA_ARGS__)
#define FERRY_DEFINE_BODY_(...) \
    FERRY_BODY_WITH_(FERRY_DECLARED_, FERRY_SCOPE_(__VA_ARGS__)::FERRY_BODY_(__VA_ARGS__), __VA_ARGS__)
#define FERRY_ENTRY_POINT_ extern "C" __global__ void

/* NVRTC does not parse a template that nothing uses. */
#define FERRY_UNUSED_BODY_(...)                                                  \
    namespace FERRY_SCOPE_(__VA_ARGS__) {                                        \
        FERRY_EACH_BY_MARK_(FERRY_SCOPED_, __VA_ARGS__)                          \
        template <int> __device__ void unused_(FERRY_UNUSED_PARAMETERS_(__VA_ARGS__)); \
    }                                                                            \
    template <int> __device__ void FERRY_SCOPE_(__VA_ARGS__)::unused_(FERRY_UNUSED_PARAMETERS_(__VA_ARGS__))
#define FERRY_UNUSED_PARAMETERS_(...) \
    FERRY_CONTEXT, struct ferry_frame_ ferry_frame_ FERRY_EACH_BY_MARK_(FERRY_DECLARED_, __VA_ARGS__)

/* The record lets `ferry compile`, which has only the text, find the list in the machine code. */
#define FERRY_SCOPED_OTHER_(kernel, tuple)
#define FERRY_SCOPED_MARKED_(kernel, type, name)
#define FERRY_SCOPED_LISTED_(kernel, type, name, is_tunable, ...)                         \
    constexpr int name = FERRY_LISTED_VALUE_(kernel, name, __VA_ARGS__);                  \
    extern "C" __device__ const ferry_list_record_ FERRY_OF_PARAMETER_(kernel, name, _list_) = { \
        FERRY_LIST_MARK_ #kernel " " #name, FERRY_COUNT_(__VA_ARGS__), {__VA_ARGS__}};
#else
/* In C, an enum that a function's parameter list defines is in scope in its body. A negative member
 * makes it compatible with int. */
#define FERRY_DECLARE_BODY_(...) FERRY_BODY_WITH_(FERRY_DECLARED_, FERRY_BODY_(__VA_ARGS__), __VA_ARGS__)
#define FERRY_DEFINE_BODY_(...) FERRY_BODY_WITH_(FERRY_DEFINED_, FERRY_BODY_(__VA_ARGS__), __VA_ARGS__)
#define FERRY_ENTRY_POINT_ __kernel void
#define FERRY_UNUSED_BODY_(...) FERRY_DECLARE_BODY_(__VA_ARGS__); FERRY_DEFINE_BODY_(__VA_ARGS__)
#define FERRY_DEFINED_OTHER_ FERRY_DECLARED_OTHER_
#define FERRY_DEFINED_MARKED_ FERRY_DECLARED_MARKED_
#define FERRY_DEFINED_LISTED_(kernel, type, name, is_tunable, ...) \
    , FERRY_UNLESS_OPEN_(kernel, name, FERRY_ENUM_SLOT_, FERRY_PLAIN_SLOT_)(name, FERRY_LISTED_VALUE_(kernel, name, __VA_ARGS__))
#define FERRY_ENUM_SLOT_(name, value) enum { name = value, name##_sign_ = -1 } name##_slot_
#define FERRY_PLAIN_SLOT_(name, value) int name
#endif
// clang-format on

#endif
