/* One source for every device. The loop over sources stands outside the loop over lanes, so a CPU
 * vectorises across targets. */
#include "pairwise_kernels.h"

#define LAW_FUNCTION FERRY_FORCE_INLINE
#include "pairwise_law.h"

/* A CPU keeps a lane's variables in memory, and loads and stores them once for this many. */
enum { SOURCES_AT_ONCE = 4 };

FERRY_SIZED_KERNEL(pairwise_forces, FORCE_LANES, (int, target_count), (int, source_count),
                   (FERRY_IN(particle), targets), (FERRY_IN(particle), sources),
                   (FERRY_OUT(float), forces))
{
    FERRY_SCRATCH(particle, staged, FORCE_LANES);
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        FERRY_PRIVATE(float, own[4]);
        FERRY_PRIVATE(float, sum[3]);
        FERRY_LANES(lane) {
            const particle target = targets[team * FORCE_LANES + lane];
            FERRY_MINE(own[0]) = target.x;
            FERRY_MINE(own[1]) = target.y;
            FERRY_MINE(own[2]) = target.z;
            FERRY_MINE(own[3]) = target.charge;
            FERRY_MINE(sum[0]) = FERRY_MINE(sum[1]) = FERRY_MINE(sum[2]) = 0;
        }
        for (int first = 0; first < source_count; first += FORCE_LANES) {
            FERRY_BARRIER();
            FERRY_LANES(lane)
                staged[lane] = sources[first + lane];
            FERRY_BARRIER();
            for (int next = 0; next < FORCE_LANES; next += SOURCES_AT_ONCE) {
                FERRY_LANES(lane) {
                    FERRY_UNROLL
                    for (int s = 0; s < SOURCES_AT_ONCE; s++) {
                        const particle source = staged[next + s];
                        const float dx = FERRY_MINE(own[0]) - source.x;
                        const float dy = FERRY_MINE(own[1]) - source.y;
                        const float dz = FERRY_MINE(own[2]) - source.z;
                        const float scale =
                            force_over_distance(dx, dy, dz, FERRY_MINE(own[3]) * source.charge);
                        FERRY_MINE(sum[0]) += scale * dx;
                        FERRY_MINE(sum[1]) += scale * dy;
                        FERRY_MINE(sum[2]) += scale * dz;
                    }
                }
            }
        }
        FERRY_LANES(lane) {
            FERRY_UNROLL
            for (int axis = 0; axis < 3; axis++)
                forces[(ferry_index)axis * target_count + team * FORCE_LANES + lane] =
                    FERRY_MINE(sum[axis]);
        }
    }
}
