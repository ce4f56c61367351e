/* Runs of consecutive nodes with sizes that follow a power law, found without a table. */
#ifndef FERRY_MATRIX_GENERATORS_CLUSTERS_H
#define FERRY_MATRIX_GENERATORS_CLUSTERS_H

#include "matrix/generators/families.h"

typedef struct {
    int32_t first, size;
} ferry_cluster;

/* Runs of `largest` nodes are cut in two again and again. Each stays whole with a chance of
 * `whole_percent`, and always if it has at most `small` nodes, which must be 4 or more. */
static inline ferry_cluster ferry_cluster_of(int32_t node, int32_t nodes, int32_t largest,
                                             int32_t small, int whole_percent)
{
    ferry_cluster cluster = {node - node % largest, largest};
    if (cluster.size > nodes - cluster.first)
        cluster.size = nodes - cluster.first;
    while (cluster.size > small) {
        uint64_t bits =
            ferry_draw_stream(FERRY_DRAW_GROUP, (int64_t)cluster.size << 32 | cluster.first);
        if ((bits & 0xffff) * 100 >> 16 < (uint64_t)whole_percent)
            break;
        int32_t cut = cluster.size / 4 + (int32_t)((bits >> 32) * (uint64_t)cluster.size >> 33);
        cluster = node < cluster.first + cut
                      ? (ferry_cluster){cluster.first, cut}
                      : (ferry_cluster){cluster.first + cut, cluster.size - cut};
    }
    return cluster;
}

#endif
