/* Plans and peers on one matrix, with the poison and the check of `ferry spmv`. */
#ifndef BENCH_SPMV_RACE_H
#define BENCH_SPMV_RACE_H

#include "compare.h"
#include "peers/spmv_peer.h"

#include "terminal/terminal.h"

enum { MOST_STRATEGIES = 16, SPMV_PEERS = 3 };

typedef const spmv_peer *const spmv_peers[SPMV_PEERS];

typedef struct {
    ferry_queue *queue;
    ferry_type type;
    const spmv_peer *const *peers;
    int strategy_count; /* the first so many, so 1 is `auto` alone */
    int vectors;        /* of a block, or 0 */
    ferry_storage_order order;
} spmv_race;

/* A time is 0 for one that sat out. */
typedef struct {
    short_text name;
    ferry_index entries;
    double strategy_seconds[MOST_STRATEGIES], peer_seconds[SPMV_PEERS];

    /* Of `auto` */
    short_text variant;
    double plan_seconds, plan_share_of_csr;
} spmv_times;

ferry_status race_matrix(const spmv_race *what, const char *source, spmv_times *times);

#endif
