/* Preprocessor tools: pasting, counting and mapping over arguments. */
#ifndef FERRY_LOWERING_CORE_PREPROCESSOR_H
#define FERRY_LOWERING_CORE_PREPROCESSOR_H

#define FERRY_CAT_(a, b) FERRY_PASTE_(a, b)
#define FERRY_PASTE_(a, b) a##b
#define FERRY_TEXT_(...) FERRY_QUOTE_(__VA_ARGS__)
#define FERRY_QUOTE_(...) #__VA_ARGS__
#define FERRY_PRAGMA_(...) _Pragma(FERRY_QUOTE_(__VA_ARGS__))
#define FERRY_NOTHING_(...)
#define FERRY_SPREAD_(...) __VA_ARGS__
#define FERRY_KEEP_TEXT_(...) __VA_ARGS__ /* the same, for text that may use FERRY_SPREAD_ */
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
#define FERRY_EACH_(m, ...) FERRY_MAP_(FERRY_UNNUMBERED_, m, __VA_ARGS__)
#define FERRY_UNNUMBERED_(m, n, a) m(a)
/* The same as m(n, a), where n is a number that no other argument has. */
#define FERRY_EACH_NUMBERED_(m, ...) FERRY_MAP_(FERRY_NUMBERED_, m, __VA_ARGS__)
#define FERRY_NUMBERED_(m, n, a) m(n, a)

#define FERRY_MAP_(f, m, ...) FERRY_CAT_(FERRY_MAP_, FERRY_COUNT_(__VA_ARGS__))(f, m, __VA_ARGS__)
#define FERRY_MAP_1(f, m, skip)
#define FERRY_MAP_2(f, m, skip, a) f(m, 2, a)
#define FERRY_MAP_3(f, m, skip, a, ...) f(m, 3, a) FERRY_MAP_2(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_4(f, m, skip, a, ...) f(m, 4, a) FERRY_MAP_3(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_5(f, m, skip, a, ...) f(m, 5, a) FERRY_MAP_4(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_6(f, m, skip, a, ...) f(m, 6, a) FERRY_MAP_5(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_7(f, m, skip, a, ...) f(m, 7, a) FERRY_MAP_6(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_8(f, m, skip, a, ...) f(m, 8, a) FERRY_MAP_7(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_9(f, m, skip, a, ...) f(m, 9, a) FERRY_MAP_8(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_10(f, m, skip, a, ...) f(m, 10, a) FERRY_MAP_9(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_11(f, m, skip, a, ...) f(m, 11, a) FERRY_MAP_10(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_12(f, m, skip, a, ...) f(m, 12, a) FERRY_MAP_11(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_13(f, m, skip, a, ...) f(m, 13, a) FERRY_MAP_12(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_14(f, m, skip, a, ...) f(m, 14, a) FERRY_MAP_13(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_15(f, m, skip, a, ...) f(m, 15, a) FERRY_MAP_14(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_16(f, m, skip, a, ...) f(m, 16, a) FERRY_MAP_15(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_17(f, m, skip, a, ...) f(m, 17, a) FERRY_MAP_16(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_18(f, m, skip, a, ...) f(m, 18, a) FERRY_MAP_17(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_19(f, m, skip, a, ...) f(m, 19, a) FERRY_MAP_18(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_20(f, m, skip, a, ...) f(m, 20, a) FERRY_MAP_19(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_21(f, m, skip, a, ...) f(m, 21, a) FERRY_MAP_20(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_22(f, m, skip, a, ...) f(m, 22, a) FERRY_MAP_21(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_23(f, m, skip, a, ...) f(m, 23, a) FERRY_MAP_22(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_24(f, m, skip, a, ...) f(m, 24, a) FERRY_MAP_23(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_25(f, m, skip, a, ...) f(m, 25, a) FERRY_MAP_24(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_26(f, m, skip, a, ...) f(m, 26, a) FERRY_MAP_25(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_27(f, m, skip, a, ...) f(m, 27, a) FERRY_MAP_26(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_28(f, m, skip, a, ...) f(m, 28, a) FERRY_MAP_27(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_29(f, m, skip, a, ...) f(m, 29, a) FERRY_MAP_28(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_30(f, m, skip, a, ...) f(m, 30, a) FERRY_MAP_29(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_31(f, m, skip, a, ...) f(m, 31, a) FERRY_MAP_30(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_32(f, m, skip, a, ...) f(m, 32, a) FERRY_MAP_31(f, m, ~, __VA_ARGS__)
#define FERRY_MAP_33(f, m, skip, a, ...) f(m, 33, a) FERRY_MAP_32(f, m, ~, __VA_ARGS__)

#endif
