/* Parameters with lists, in a file that ferry-cc builds. It repeats a pass for each combination of
 * listed values, and defines
 *   KERNEL_combinations_ as `~, count`;
 *   KERNEL_is_constant_ as `~, 1`, where the body gets constants and not parameters;
 *   KERNEL_has_versions_ likewise, and KERNEL_versions_(m) as `m(KERNEL, 1) ...`, for the repeats
 *   that its entry calls;
 *   in a repeat, FERRY_COMBINATION_, and KERNEL_is_repeated_ as `~, 1` for each of its kernels.
 * Outside a repeat, constants have their first values. */
#ifndef FERRY_LOWERING_HOST_LISTED_H
#define FERRY_LOWERING_HOST_LISTED_H

/* gcc has no option against its warning of an enum in a parameter list. */
#pragma GCC system_header

#define FERRY_IF_SET_(kernel, flag, then, otherwise) \
    FERRY_CAT_(FERRY_IF_SET_IS_, FERRY_SECOND_(FERRY_CAT_(kernel, flag), 0))(then, otherwise)
#define FERRY_IF_SET_IS_0(then, otherwise) otherwise
#define FERRY_IF_SET_IS_1(then, otherwise) then

/* In a body with constants, the value from its first list hides this. */
enum { ferry_likely_row_ };

#ifdef FERRY_COMBINATION_
#define FERRY_KNOWS_ROWS_
#define FERRY_LIKELY_ROW_(...) \
    sizeof(enum {ferry_likely_row_ = FERRY_SECOND_(~FERRY_EACH_BY_MARK_(FERRY_ROW_, __VA_ARGS__))})
#undef FERRY_ENTRY_DEFINER_
#define FERRY_ENTRY_DEFINER_(kernel) \
    FERRY_IF_SET_(kernel, _is_repeated_, FERRY_DEFINE_ENTRY_, FERRY_NOTHING_)
#else
#define FERRY_COMBINATION_ 0
#define FERRY_LIKELY_ROW_(...) 0
#undef FERRY_TRY_VERSIONS_
#define FERRY_TRY_VERSIONS_(kernel, ...) \
    FERRY_IF_SET_(kernel, _has_versions_, FERRY_CALL_VERSION_, FERRY_NOTHING_)(kernel, __VA_ARGS__)
#undef FERRY_DECLARE_VERSIONS_
#define FERRY_DECLARE_VERSIONS_(kernel) \
    FERRY_IF_SET_(kernel, _has_versions_, FERRY_DECLARE_EACH_VERSION_, FERRY_NOTHING_)(kernel)
#undef FERRY_REFUSE_UNLISTED_
#define FERRY_REFUSE_UNLISTED_(kernel, ...)                                   \
    FERRY_IF_SET_(kernel, _is_constant_, FERRY_EACH_BY_MARK_, FERRY_NOTHING_) \
    (FERRY_REQUIRE_, __VA_ARGS__)
#endif

// clang-format off
/* Calls m(key, eight values). A short list is padded with its first value. */
#define FERRY_WITH_EIGHT_(m, key, ...) FERRY_PADDED_(m, key, FERRY_FIRST_(__VA_ARGS__), __VA_ARGS__)
#define FERRY_PADDED_(m, key, pad, ...) m(key, __VA_ARGS__, pad, pad, pad, pad, pad, pad, pad, ~)
#define FERRY_VALUE_AT_(at, a, b, c, d, e, f, g, h, ...)                                         \
    ((at) == 0 ? (int)(a) : (at) == 1 ? (int)(b) : (at) == 2 ? (int)(c) : (at) == 3 ? (int)(d) : \
     (at) == 4 ? (int)(e) : (at) == 5 ? (int)(f) : (at) == 6 ? (int)(g) : (int)(h))
#define FERRY_PLACE_OF_(value, a, b, c, d, e, f, g, h, ...)                                      \
    (value == (int)(a) ? 0 : value == (int)(b) ? 1 : value == (int)(c) ? 2 :                     \
     value == (int)(d) ? 3 : value == (int)(e) ? 4 : value == (int)(f) ? 5 :                     \
     value == (int)(g) ? 6 : value == (int)(h) ? 7 : -1)

/* A combination's number has a digit for each list, the first lowest. A list's stride is the enum's
 * previous member plus one, so no list needs the name of the one before. */
#undef FERRY_NUMBER_COMBINATIONS_
#define FERRY_NUMBER_COMBINATIONS_(kernel, ...)                                                  \
    enum { FERRY_CAT_(kernel, _before_lists_) FERRY_EACH_BY_MARK_(FERRY_STRIDE_, __VA_ARGS__),   \
           FERRY_CAT_(kernel, _version_count_) };                                                \
    _Static_assert(FERRY_CAT_(kernel, _version_count_) <= 64,                                    \
                   "a kernel's lists allow at most 64 combinations of values");                  \
    _Static_assert(FERRY_CAT_(kernel, _version_count_) ==                                        \
                       FERRY_SECOND_(FERRY_CAT_(kernel, _combinations_), 1),                     \
                   "a list has the same length for every instruction set and device");
#define FERRY_STRIDE_OTHER_(kernel, tuple)
#define FERRY_STRIDE_MARKED_(kernel, type, name)
#define FERRY_STRIDE_LISTED_(kernel, type, name, is_tunable, ...)                                \
    , FERRY_OF_PARAMETER_(kernel, name, _stride_), FERRY_OF_PARAMETER_(kernel, name, _last_) =   \
        FERRY_OF_PARAMETER_(kernel, name, _stride_) * FERRY_COUNT_(__VA_ARGS__) - 1

/* An enum that a function's parameter list defines is in scope in its body. The parameter keeps its
 * type, and gives up its name. */
#undef FERRY_BODY_DEFINER_
#define FERRY_BODY_DEFINER_(kernel) \
    FERRY_IF_SET_(kernel, _is_constant_, FERRY_HEAD_WITH_CONSTANTS_, FERRY_BODY_HEAD_)
#define FERRY_HEAD_WITH_CONSTANTS_(...)                                                          \
    FERRY_FOR_CLANG_(diagnostic push) FERRY_FOR_CLANG_(diagnostic ignored "-Wvisibility")        \
    FERRY_INLINE_ void FERRY_BODY_(__VA_ARGS__)(                                                 \
        FERRY_CONTEXT,                                                                           \
        FERRY_UNUSED_ __typeof__(*(struct ferry_frame_ *)FERRY_LIKELY_ROW_(__VA_ARGS__)) ferry_frame_\
        FERRY_EACH_BY_MARK_(FERRY_IN_HEAD_, __VA_ARGS__))                                        \
    FERRY_FOR_CLANG_(diagnostic pop)
#define FERRY_IN_HEAD_OTHER_(kernel, tuple) FERRY_DECLARE_PARAMETER_(tuple)
#define FERRY_IN_HEAD_MARKED_(kernel, type, name) , type name
#define FERRY_IN_HEAD_LISTED_(kernel, type, name, is_tunable, ...)                               \
    , FERRY_UNUSED_ __typeof__(*(type *)sizeof(enum {                                            \
          name = FERRY_CHOSEN_(kernel, name, __VA_ARGS__) })) name##_slot_
#define FERRY_ROW_OTHER_(kernel, tuple)
#define FERRY_ROW_MARKED_(kernel, type, name)
#define FERRY_ROW_LISTED_(kernel, type, name, is_tunable, ...) , FERRY_CHOSEN_(kernel, name, __VA_ARGS__)
#define FERRY_CHOSEN_(kernel, name, ...)                                                         \
    FERRY_WITH_EIGHT_(FERRY_VALUE_AT_, FERRY_COMBINATION_ /                                      \
        FERRY_OF_PARAMETER_(kernel, name, _stride_) % FERRY_COUNT_(__VA_ARGS__), __VA_ARGS__)

/* Statements for an entry that has unpacked its arguments. An unlisted value makes the number
 * negative. */
#define FERRY_CALL_VERSION_(kernel, ...)                                                         \
    switch (0 FERRY_EACH_BY_MARK_(FERRY_DIGIT_, __VA_ARGS__)) {                                  \
        kernel##_versions_(FERRY_VERSION_CASE_)                                                  \
    default:                                                                                     \
        break;                                                                                   \
    }
#define FERRY_DIGIT_OTHER_(kernel, tuple)
#define FERRY_DIGIT_MARKED_(kernel, type, name)
#define FERRY_DIGIT_LISTED_(kernel, type, name, is_tunable, ...)                                 \
    + ferry_digit_(FERRY_WITH_EIGHT_(FERRY_PLACE_OF_, name, __VA_ARGS__),                        \
                   FERRY_OF_PARAMETER_(kernel, name, _stride_))
#define FERRY_VERSION_PASS_(number) FERRY_CAT_(_listed##number, FERRY_PASS_)
#define FERRY_DECLARE_EACH_VERSION_(kernel) kernel##_versions_(FERRY_DECLARE_VERSION_)
#define FERRY_DECLARE_VERSION_(kernel, number) FERRY_DECLARE_ENTRY_(kernel, FERRY_VERSION_PASS_(number))
#define FERRY_VERSION_CASE_(kernel, number)                                                      \
    case number:                                                                                 \
        FERRY_ENTRY_(kernel, FERRY_VERSION_PASS_(number))(ferry_task);                           \
        return;

#define FERRY_REQUIRE_OTHER_(kernel, tuple)
#define FERRY_REQUIRE_MARKED_(kernel, type, name)
#define FERRY_REQUIRE_LISTED_(kernel, type, name, is_tunable, ...)                               \
    if (FERRY_WITH_EIGHT_(FERRY_PLACE_OF_, name, __VA_ARGS__) < 0) {                             \
        const int ferry_values_[] = {name, __VA_ARGS__};                                         \
        char ferry_text_[sizeof #name + FERRY_ROOM_FOR_REFUSAL_];                                \
        ferry_word_refusal_(ferry_text_, #name, ferry_values_, FERRY_COUNT_(__VA_ARGS__));       \
        ferry_stop_(FERRY_FAILED_AS_TOLD_, __FILE__, __LINE__, ferry_text_, 0, 0);               \
    }
// clang-format on

#ifdef __clang__
#define FERRY_FOR_CLANG_(words) FERRY_PRAGMA_(clang words)
#else
#define FERRY_FOR_CLANG_(words)
#endif

FERRY_INLINE_ int ferry_digit_(int place, int stride)
{
    return place < 0 ? -64 : place * stride;
}

/* An OpenACC region on a GPU has no snprintf to speak of. */
FERRY_INLINE_ char *ferry_append_text_(char *end, const char *text)
{
    while ((*end = *text++))
        end++;
    return end;
}

FERRY_INLINE_ char *ferry_append_int_(char *end, int value)
{
    const int64_t size = value < 0 ? -(int64_t)value : value;
    int64_t unit = 1;
    while (unit * 10 <= size)
        unit *= 10;
    if (value < 0)
        *end++ = '-';
    for (; unit > 0; unit /= 10)
        *end++ = (char)('0' + size / unit % 10);
    return end;
}

enum { FERRY_ROOM_FOR_REFUSAL_ = 13 * (FERRY_MAX_LISTED_ + 1) + 80 };

/* `values` holds the argument, and then the list. */
FERRY_INLINE_ void ferry_word_refusal_(char *end, const char *name, const int *values, int count)
{
    end = ferry_append_text_(end, name);
    for (int k = 0; k <= count; k++) {
        end = ferry_append_text_(end, k == 0 ? " is " : k == 1 ? ", not one of " : ", ");
        end = ferry_append_int_(end, values[k]);
    }
    ferry_append_text_(end, ", and on this device the kernel needs a listed value");
}

#endif
