/* A reducer is the tuple (type, variable, identity, form, operator), with one more element if it
 * reduces an array. */
#ifndef FERRY_LOWERING_CORE_REDUCERS_H
#define FERRY_LOWERING_CORE_REDUCERS_H

// clang-format off
#define FERRY_SUM(type, variable)     (type, variable, (type)0, FERRY_ADD_, +)
#define FERRY_PRODUCT(type, variable) (type, variable, (type)1, FERRY_INFIX_, *)
#define FERRY_ALL(type, variable)     (type, variable, (type)1, FERRY_LOGIC_, &&)
#define FERRY_ANY(type, variable)     (type, variable, (type)0, FERRY_LOGIC_, ||)
#define FERRY_BIT_AND(type, variable) (type, variable, (type)~(type)0, FERRY_INFIX_, &)
#define FERRY_BIT_OR(type, variable)  (type, variable, (type)0, FERRY_INFIX_, |)
#define FERRY_BIT_XOR(type, variable) (type, variable, (type)0, FERRY_INFIX_, ^)
#define FERRY_MIN(type, variable)     (type, variable, FERRY_HIGHEST_(type), FERRY_PICK_, <)
#define FERRY_MAX(type, variable)     (type, variable, FERRY_LOWEST_(type), FERRY_PICK_, >)
#define FERRY_MIN_LOC(type, variable) (type, variable, FERRY_UNFOUND_(type, FERRY_HIGHEST_), FERRY_FIND_, <)
#define FERRY_MAX_LOC(type, variable) (type, variable, FERRY_UNFOUND_(type, FERRY_LOWEST_), FERRY_FIND_, >)
#define FERRY_CUSTOM(type, variable, join, identity) (type, variable, identity, FERRY_CALL_, join)
// clang-format on

#define FERRY_ARRAY(reducer) (FERRY_SPREAD_ reducer, ~)
#define FERRY_BY_RANK_(reducer, scalar, array) \
    FERRY_CAT_(FERRY_BY_RANK_, FERRY_COUNT_ reducer)(scalar, array)
#define FERRY_BY_RANK_5(scalar, array) scalar
#define FERRY_BY_RANK_6(scalar, array) array

/* Each gives what follows the reducer, or nothing. */
#define FERRY_IF_SCALAR_(reducer, ...) \
    FERRY_BY_RANK_(reducer, FERRY_KEEP_TEXT_, FERRY_NOTHING_)(__VA_ARGS__)
#define FERRY_IF_SUM_(reducer, ...) \
    FERRY_SECOND_(FERRY_IS_SUM_ reducer, FERRY_NOTHING_)(__VA_ARGS__)
#define FERRY_IS_SUM_(type, variable, identity, form, ...) form##IS_SUM_
#define FERRY_ADD_IS_SUM_ ~, FERRY_KEEP_TEXT_

#define FERRY_LOCATED(type) \
    struct {                \
        type value;         \
        ferry_index index;  \
    }
#define FERRY_NOWHERE INT64_MAX
#define FERRY_KEEP_MIN(variable, value, index) FERRY_KEEP_(<, variable, value, index)
#define FERRY_KEEP_MAX(variable, value, index) FERRY_KEEP_(>, variable, value, index)

#define FERRY_BEATS_(op, a, b) \
    ((a).value op(b).value || ((a).value == (b).value && (a).index < (b).index))
// clang-format off
#define FERRY_KEEP_(op, variable, new_value, new_index)        \
    do {                                                       \
        FERRY_TYPE_OF_(variable) ferry_candidate_;             \
        ferry_candidate_.value = (new_value);                  \
        ferry_candidate_.index = (new_index);                  \
        if (FERRY_BEATS_(op, ferry_candidate_, variable))      \
            (variable) = ferry_candidate_;                     \
    } while (0)
#define FERRY_UNFOUND_(type, extreme)                                         \
    FERRY_VALUE_AFTER_(ferry_unfound_,                                        \
        type ferry_unfound_;                                                  \
        ferry_unfound_.value = extreme(FERRY_TYPE_OF_(ferry_unfound_.value)); \
        ferry_unfound_.index = FERRY_NOWHERE;)
// clang-format on

#define FERRY_FIND_(type, op, a, b) (FERRY_BEATS_(op, b, a) ? (b) : (a))
#define FERRY_INFIX_(type, op, a, b) ((type)((a)op(b)))
#define FERRY_ADD_(type, op, a, b) FERRY_INFIX_(type, op, a, b)
#define FERRY_LOGIC_(type, op, a, b) FERRY_INFIX_(type, op, a, b)
/* A NaN on either side stays. */
#define FERRY_PICK_(type, op, a, b) ((type)((b)op(a) || (b) != (b) ? (b) : (a)))
#define FERRY_CALL_(type, function, a, b) function(a, b)

#define FERRY_TYPE_(reducer) FERRY_FIRST_OF_ reducer
#define FERRY_VARIABLE_(reducer) FERRY_SECOND_OF_ reducer
#define FERRY_IDENTITY_(reducer) FERRY_IDENTITY_OF_ reducer
#define FERRY_IDENTITY_OF_(type, variable, identity, ...) (identity)
#define FERRY_JOIN_(reducer, a, b) FERRY_JOIN_SPREAD_(a, b, FERRY_SPREAD_ reducer)
#define FERRY_JOIN_SPREAD_(...) FERRY_JOIN_WITH_(__VA_ARGS__)
#define FERRY_JOIN_WITH_(a, b, type, variable, identity, form, ...) \
    form(type, FERRY_FIRST_(__VA_ARGS__), a, b)

/* Found by arithmetic, since a type's name may be a typedef. */
#define FERRY_IS_FLOATING_(type) ((type)0.5 != (type)0)
#define FERRY_IS_SIGNED_(type) ((type)(-1) < (type)1)
#define FERRY_INFINITY_(type) ((type)(FERRY_IS_FLOATING_(type) ? INFINITY : 0.0F))
#define FERRY_HIGHEST_INTEGER_(type) \
    (UINT64_MAX >> (64 - 8 * (int)sizeof(type) + FERRY_IS_SIGNED_(type)))
#define FERRY_HIGHEST_(type) \
    ((type)(FERRY_IS_FLOATING_(type) ? FERRY_INFINITY_(type) : (type)FERRY_HIGHEST_INTEGER_(type)))
#define FERRY_LOWEST_(type) \
    ((type)(FERRY_IS_SIGNED_(type) ? (type)(0 - FERRY_HIGHEST_(type) - 1) : (type)0))

#endif
