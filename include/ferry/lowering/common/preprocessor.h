/* Preprocessor tools: pasting, counting and mapping over arguments. */
#ifndef FERRY_LOWERING_PREPROCESSOR_H
#define FERRY_LOWERING_PREPROCESSOR_H

#define FERRY_CAT_(a, b) FERRY_PASTE_(a, b)
#define FERRY_PASTE_(a, b) a##b
#define FERRY_TEXT_(...) FERRY_QUOTE_(__VA_ARGS__)
#define FERRY_QUOTE_(...) #__VA_ARGS__
#define FERRY_PRAGMA_(...) _Pragma(FERRY_QUOTE_(__VA_ARGS__))
#define FERRY_NOTHING_(...)
#define FERRY_SPREAD_(...) __VA_ARGS__
#define FERRY_AFTER_COMMA_(argument) , argument
#define FERRY_FIRST_(...) FERRY_FIRST_OF_(__VA_ARGS__, ~)
#define FERRY_FIRST_OF_(first, ...) first
#define FERRY_SECOND_(...) FERRY_SECOND_OF_(__VA_ARGS__, ~)
#define FERRY_SECOND_OF_(first, second, ...) second

/* Gives `a, b` for `(a, b)`, and `a` for `a`. */
#define FERRY_UNWRAP_(list) FERRY_SECOND_(FERRY_IF_WRAPPED_ list, FERRY_SPREAD_)(list)
#define FERRY_IF_WRAPPED_(...) ~, FERRY_STRIP_
#define FERRY_STRIP_(list) FERRY_SPREAD_ list

/* Statements where only an expression may stand, without and with a value after them. NVRTC reads
 * C++ and has no statement expressions. */
#ifdef __cplusplus
#define FERRY_TYPE_OF_(value) decltype(ferry_copy_of_(value))
extern "C++" template <typename T> T ferry_copy_of_(T);
#define FERRY_STATEMENTS_(...) ([&] { __VA_ARGS__ }())
#define FERRY_VALUE_AFTER_(value, ...) ([&] { __VA_ARGS__ return value; }())
#else
#define FERRY_TYPE_OF_(value) __typeof__(value)
#define FERRY_STATEMENTS_(...) __extension__({ __VA_ARGS__(void) 0; })
#define FERRY_VALUE_AFTER_(value, ...) __extension__({ __VA_ARGS__ value; })
#endif

#define FERRY_COUNT_(...)                                                                        \
    FERRY_34TH_(__VA_ARGS__, 33, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, \
                16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, ~)
#define FERRY_34TH_(a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, a17, \
                    a18, a19, a20, a21, a22, a23, a24, a25, a26, a27, a28, a29, a30, a31, a32,  \
                    a33, n, ...)                                                                \
    n

/* Applies `m` to each argument after the first. Skipping one allows an empty list in C11. */
#define FERRY_EACH_(m, ...) FERRY_CAT_(FERRY_EACH_, FERRY_COUNT_(__VA_ARGS__))(m, __VA_ARGS__)
#define FERRY_EACH_1(m, skip)
#define FERRY_EACH_2(m, skip, a) m(a)
#define FERRY_EACH_3(m, skip, a, ...) m(a) FERRY_EACH_2(m, ~, __VA_ARGS__)
#define FERRY_EACH_4(m, skip, a, ...) m(a) FERRY_EACH_3(m, ~, __VA_ARGS__)
#define FERRY_EACH_5(m, skip, a, ...) m(a) FERRY_EACH_4(m, ~, __VA_ARGS__)
#define FERRY_EACH_6(m, skip, a, ...) m(a) FERRY_EACH_5(m, ~, __VA_ARGS__)
#define FERRY_EACH_7(m, skip, a, ...) m(a) FERRY_EACH_6(m, ~, __VA_ARGS__)
#define FERRY_EACH_8(m, skip, a, ...) m(a) FERRY_EACH_7(m, ~, __VA_ARGS__)
#define FERRY_EACH_9(m, skip, a, ...) m(a) FERRY_EACH_8(m, ~, __VA_ARGS__)
#define FERRY_EACH_10(m, skip, a, ...) m(a) FERRY_EACH_9(m, ~, __VA_ARGS__)
#define FERRY_EACH_11(m, skip, a, ...) m(a) FERRY_EACH_10(m, ~, __VA_ARGS__)
#define FERRY_EACH_12(m, skip, a, ...) m(a) FERRY_EACH_11(m, ~, __VA_ARGS__)
#define FERRY_EACH_13(m, skip, a, ...) m(a) FERRY_EACH_12(m, ~, __VA_ARGS__)
#define FERRY_EACH_14(m, skip, a, ...) m(a) FERRY_EACH_13(m, ~, __VA_ARGS__)
#define FERRY_EACH_15(m, skip, a, ...) m(a) FERRY_EACH_14(m, ~, __VA_ARGS__)
#define FERRY_EACH_16(m, skip, a, ...) m(a) FERRY_EACH_15(m, ~, __VA_ARGS__)
#define FERRY_EACH_17(m, skip, a, ...) m(a) FERRY_EACH_16(m, ~, __VA_ARGS__)
#define FERRY_EACH_18(m, skip, a, ...) m(a) FERRY_EACH_17(m, ~, __VA_ARGS__)
#define FERRY_EACH_19(m, skip, a, ...) m(a) FERRY_EACH_18(m, ~, __VA_ARGS__)
#define FERRY_EACH_20(m, skip, a, ...) m(a) FERRY_EACH_19(m, ~, __VA_ARGS__)
#define FERRY_EACH_21(m, skip, a, ...) m(a) FERRY_EACH_20(m, ~, __VA_ARGS__)
#define FERRY_EACH_22(m, skip, a, ...) m(a) FERRY_EACH_21(m, ~, __VA_ARGS__)
#define FERRY_EACH_23(m, skip, a, ...) m(a) FERRY_EACH_22(m, ~, __VA_ARGS__)
#define FERRY_EACH_24(m, skip, a, ...) m(a) FERRY_EACH_23(m, ~, __VA_ARGS__)
#define FERRY_EACH_25(m, skip, a, ...) m(a) FERRY_EACH_24(m, ~, __VA_ARGS__)
#define FERRY_EACH_26(m, skip, a, ...) m(a) FERRY_EACH_25(m, ~, __VA_ARGS__)
#define FERRY_EACH_27(m, skip, a, ...) m(a) FERRY_EACH_26(m, ~, __VA_ARGS__)
#define FERRY_EACH_28(m, skip, a, ...) m(a) FERRY_EACH_27(m, ~, __VA_ARGS__)
#define FERRY_EACH_29(m, skip, a, ...) m(a) FERRY_EACH_28(m, ~, __VA_ARGS__)
#define FERRY_EACH_30(m, skip, a, ...) m(a) FERRY_EACH_29(m, ~, __VA_ARGS__)
#define FERRY_EACH_31(m, skip, a, ...) m(a) FERRY_EACH_30(m, ~, __VA_ARGS__)
#define FERRY_EACH_32(m, skip, a, ...) m(a) FERRY_EACH_31(m, ~, __VA_ARGS__)
#define FERRY_EACH_33(m, skip, a, ...) m(a) FERRY_EACH_32(m, ~, __VA_ARGS__)

#endif
