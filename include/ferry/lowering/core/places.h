/* The kinds of code that a lane can be in, each with its own rules. */
#ifndef FERRY_LOWERING_CORE_PLACES_H
#define FERRY_LOWERING_CORE_PLACES_H

typedef enum {
    FERRY_IN_KERNEL_,
    FERRY_IN_RANGE_,
    FERRY_IN_TEAM_,
    FERRY_IN_LOOP_, /* a team loop or a single block */
    FERRY_IN_GROUP_,
    FERRY_IN_GROUP_LOOP_
} ferry_code_place_;

#endif
