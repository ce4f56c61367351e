#ifndef CONFORMANCE_TEAMS_H
#define CONFORMANCE_TEAMS_H

#include <ferry/kernel.h>

enum { LANE_RESULTS = 3 };

FERRY_DECLARE_KERNEL(visit_rows, (ferry_index, lo), (ferry_index, hi), (ferry_index, height),
                     (FERRY_INOUT(int64_t), rows), (FERRY_INOUT(int64_t), planes),
                     (FERRY_INOUT(int64_t), visits));
FERRY_DECLARE_KERNEL(pass_along, (ferry_index, n), (FERRY_INOUT(int64_t), a),
                     (FERRY_OUT(int64_t), b));
FERRY_DECLARE_KERNEL(pass_along_by_hand, (ferry_index, n), (FERRY_INOUT(int64_t), a),
                     (FERRY_OUT(int64_t), b));
FERRY_DECLARE_KERNEL(follow_program, (ferry_index, n), (FERRY_IN(int32_t), programs),
                     (FERRY_INOUT(int64_t), x));
FERRY_DECLARE_KERNEL(number_lanes, (ferry_index, stride), (int, width), (FERRY_OUT(int32_t), sizes),
                     (FERRY_INOUT(int64_t), flat), (FERRY_INOUT(int64_t), grid));
FERRY_DECLARE_KERNEL(keep_private, (int, rounds), (FERRY_IN(int64_t), x),
                     (FERRY_OUT(int64_t), out));

#endif
