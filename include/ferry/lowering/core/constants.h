/* Parameters that are marked as constants. Such a tuple is (~, list, ~, type, name), where the list
 * is (is_tunable) or (is_tunable, values...). To all other code it is a plain value. */
#ifndef FERRY_LOWERING_CORE_CONSTANTS_H
#define FERRY_LOWERING_CORE_CONSTANTS_H

#define FERRY_CONSTANT_ARG(...)                                                   \
    ~, (0 FERRY_CAT_(FERRY_LIST_, FERRY_HAS_LIST_(__VA_ARGS__))(__VA_ARGS__)), ~, \
        FERRY_FIRST_(__VA_ARGS__)
#define FERRY_LIST_0(type)
#define FERRY_LIST_1(type, ...) , __VA_ARGS__
#define FERRY_HAS_LIST_(...) FERRY_SECOND_(FERRY_CAT_(FERRY_ALONE_, FERRY_COUNT_(__VA_ARGS__)), 1)
#define FERRY_ALONE_1 ~, 0

/* Gives m##LISTED_(kernel, type, name, is_tunable, values...) for a parameter with a list,
 * m##MARKED_(kernel, type, name) for one without, and m##OTHER_(kernel, tuple) for the rest. */
#define FERRY_BY_MARK_(m, kernel, tuple)                                              \
    FERRY_SECOND_(FERRY_CAT_(FERRY_BY_MARK_OF_, FERRY_COUNT_ tuple), FERRY_UNMARKED_) \
    (m, kernel, tuple)
#define FERRY_UNMARKED_(m, kernel, tuple) m##OTHER_(kernel, tuple)
#define FERRY_BY_MARK_OF_5 ~, FERRY_BY_LIST_
#define FERRY_BY_LIST_(m, kernel, tuple) FERRY_BY_LIST_IN_(m, kernel, FERRY_MARK_ITEMS_ tuple)
#define FERRY_MARK_ITEMS_(skip, list, also_skip, type, name) list, type, name
#define FERRY_BY_LIST_IN_(...) FERRY_BY_LIST_OF_(__VA_ARGS__)
#define FERRY_BY_LIST_OF_(m, kernel, list, type, name) \
    FERRY_CAT_(FERRY_WITH_LIST_, FERRY_HAS_LIST_ list) \
    (m, kernel, type, name, FERRY_MARK_VALUES_ list)
#define FERRY_MARK_VALUES_(...) __VA_ARGS__
#define FERRY_WITH_LIST_0(m, kernel, type, name, is_tunable) m##MARKED_(kernel, type, name)
#define FERRY_WITH_LIST_1(m, kernel, type, name, ...) m##LISTED_(kernel, type, name, __VA_ARGS__)

/* The same for each parameter. The first argument after `m` is the kernel's name. */
#define FERRY_EACH_BY_MARK_(m, ...) \
    FERRY_MAP_(FERRY_MARK_STEP_, (m, FERRY_FIRST_(__VA_ARGS__)), __VA_ARGS__)
#define FERRY_MARK_STEP_(m_and_kernel, n, tuple) \
    FERRY_MARK_STEP_OF_(FERRY_MARK_VALUES_ m_and_kernel, tuple)
#define FERRY_MARK_STEP_OF_(...) FERRY_BY_MARK_(__VA_ARGS__)

/* KERNEL_NAME_SUFFIX, a name that belongs to one parameter of one kernel. */
#define FERRY_OF_PARAMETER_(kernel, name, suffix) kernel##_##name##suffix

#endif
