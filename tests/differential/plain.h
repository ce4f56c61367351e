/* The kernel language as the plain loops that it stands for. It shares nothing with a lowering. */
#ifndef DIFFERENTIAL_PLAIN_H
#define DIFFERENTIAL_PLAIN_H

#include <ferry/ferry.h>

#include <math.h>

#define FERRY_HOST_CODE 1
#define FERRY_GLOBAL
#define FERRY_FUNCTION static inline
#define FERRY_UNROLL
#define ferry_team_size() shape.team_size_

// clang-format off
#define FERRY_KERNEL(name, ...)                                                                  \
    static void PLAIN_BODY(name)(ferry_shape shape FERRY_EACH_(PLAIN_PARAMETER, ~, __VA_ARGS__)); \
    static ferry_status name(ferry_queue *queue,                                                 \
                             ferry_shape shape FERRY_EACH_(PLAIN_PARAMETER, ~, __VA_ARGS__))     \
    {                                                                                            \
        PLAIN_BODY(name)(shape FERRY_EACH_(PLAIN_ARGUMENT, ~, __VA_ARGS__));                     \
        return FERRY_OK;                                                                         \
    }                                                                                            \
    static void PLAIN_BODY(name)(ferry_shape shape FERRY_EACH_(PLAIN_PARAMETER, ~, __VA_ARGS__))
#define PLAIN_BODY(name) FERRY_CAT_(name, _body)

/* A parameter is (type, name), or one of these with a kind in front. */
#define FERRY_IN(T) const T *
#define FERRY_INOUT(T) T *
#define FERRY_RESULT(T) SCALAR, T *
#define FERRY_ARRAY_RESULT(T) ARRAY, T *
#define PLAIN_PARAMETER(tuple) PLAIN_BY_COUNT(PLAIN_PARAMETER_, FERRY_COUNT_ tuple) tuple
#define PLAIN_ARGUMENT(tuple) PLAIN_BY_COUNT(PLAIN_ARGUMENT_, FERRY_COUNT_ tuple) tuple
#define PLAIN_BY_COUNT(prefix, count) FERRY_CAT_(prefix, count)
#define PLAIN_PARAMETER_2(type, name) , type name
#define PLAIN_PARAMETER_3(kind, type, name) , type name##_result PLAIN_##kind(ferry_index name##_length)
#define PLAIN_ARGUMENT_2(type, name) , name
#define PLAIN_ARGUMENT_3(kind, type, name) , name##_result PLAIN_##kind(name##_length)
#define PLAIN_SCALAR(length)
#define PLAIN_ARRAY(length) , length

/* A reducer is (type, variable, identity, operator). */
#define FERRY_SUM(T, v) (T, v, 0, +)
#define FERRY_BIT_XOR(T, v) (T, v, 0, ^)
#define FERRY_ANY(T, v) (T, v, 0, ||)
#define FERRY_MIN(T, v) (T, v, (T)0.5 ? (T)HUGE_VAL : (T)-1, ~)
#define FERRY_MAX(T, v) (T, v, (T)0.5 ? (T)-HUGE_VAL : (T)0, ~)
#define FERRY_ARRAY(reducer) (~, FERRY_SPREAD_ reducer)
#define PLAIN_DECLARE(reducer) PLAIN_BY_COUNT(PLAIN_DECLARE_, FERRY_COUNT_ reducer) reducer
#define PLAIN_DECLARE_4(T, v, identity, op) for (T v = (identity); reducing; *v##_result = v)
#define PLAIN_DECLARE_5(array, T, v, identity, op) \
    for (T *v = __builtin_memset(v##_result, 0, (size_t)v##_length * sizeof(T)); reducing;)
#define PLAIN_REDUCING(...)                                                       \
    for (int reducing = 1; reducing;) FERRY_EACH_(PLAIN_DECLARE, ~, __VA_ARGS__) \
    for (; reducing; reducing = 0)

#define PLAIN_LOOP(i, from, to) for (ferry_index i = (from); i < (to); i++)
#define PLAIN_AXIS(d, i) PLAIN_LOOP(i, shape.bounds_[d][0], shape.bounds_[d][1])
#define PLAIN_FOR_1(i) PLAIN_AXIS(0, i)
#define PLAIN_FOR_2(i, j) PLAIN_AXIS(0, i) PLAIN_AXIS(1, j)
#define PLAIN_FOR_3(i, j, k) PLAIN_FOR_2(i, j) PLAIN_AXIS(2, k)
#define FERRY_FOR(...) PLAIN_BY_COUNT(PLAIN_FOR_, FERRY_COUNT_(__VA_ARGS__))(__VA_ARGS__)
#define FERRY_REDUCE(indices, ...) PLAIN_REDUCING(__VA_ARGS__) FERRY_FOR(FERRY_UNWRAP_(indices))

#define FERRY_TEAMS FERRY_FOR
#define FERRY_TEAMS_REDUCE FERRY_REDUCE
#define FERRY_TEAM_FOR PLAIN_LOOP
#define FERRY_TEAM_FOR_2D(i, i_from, i_to, j, j_from, j_to) \
    PLAIN_LOOP(i, i_from, i_to) PLAIN_LOOP(j, j_from, j_to)
#define FERRY_TEAM_REDUCE(j, from, to, ...) PLAIN_LOOP(j, from, to)
#define PLAIN_SCAN(prefix, term, is_inclusive, T, v, identity, op)                       \
    for (T before = v, prefix = (v = (T)(v op (term)), is_inclusive ? v : before), once = 1; once; once = 0)
#define PLAIN_SCAN_WITH(...) PLAIN_SCAN(__VA_ARGS__)
#define FERRY_TEAM_SCAN(j, from, to, reducer, prefix, term) \
    PLAIN_LOOP(j, from, to) PLAIN_SCAN_WITH(prefix, term, 1, FERRY_SPREAD_ reducer)
#define FERRY_TEAM_EXCLUSIVE_SCAN(j, from, to, reducer, prefix, term) \
    PLAIN_LOOP(j, from, to) PLAIN_SCAN_WITH(prefix, term, 0, FERRY_SPREAD_ reducer)
#define FERRY_SINGLE PLAIN_LOOP(single, 0, 1)
#define FERRY_TEAM_BROADCAST(T, v) FERRY_SINGLE
#define FERRY_LANES(lane) PLAIN_LOOP(lane, 0, ferry_team_size())
#define FERRY_LANES_2D(y, x, width) FERRY_TEAM_FOR_2D(y, 0, ferry_team_size() / (width), x, 0, width)
#define FERRY_PRIVATE(T, name) T name[1024]
#define FERRY_MINE(name) name[lane]
#define FERRY_SCRATCH(T, name, count) T name[(count) + 1]

#define FERRY_GROUPS(item, from, to, width) \
    PLAIN_LOOP(group_width, width, (width) + 1) PLAIN_LOOP(item, from, to)
#define FERRY_GROUP_FOR FERRY_TEAM_FOR
#define FERRY_GROUP_REDUCE FERRY_TEAM_REDUCE
#define FERRY_GROUP_SCAN FERRY_TEAM_SCAN
#define FERRY_GROUP_EXCLUSIVE_SCAN FERRY_TEAM_EXCLUSIVE_SCAN
#define FERRY_GROUP_SINGLE FERRY_SINGLE
#define FERRY_GROUP_BROADCAST FERRY_TEAM_BROADCAST
#define FERRY_GROUP_LANES(lane) PLAIN_LOOP(lane, 0, group_width)
// clang-format on

#endif
