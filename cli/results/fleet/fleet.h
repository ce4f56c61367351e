/* Many machines, each against the median of its like, by the rules in docs/fleet.md. */
#ifndef CLI_RESULTS_FLEET_FLEET_H
#define CLI_RESULTS_FLEET_FLEET_H

#include "results/collection.h"

enum { FEWEST_FILES_OF_A_FLEET = 3 };

/* Nodes with the same processor and card. A model is "" where there is none. */
typedef struct {
    const char *processor, *card;
    double ranks;
    size_t node_count;
} node_kind;

typedef struct {
    const site *at;
    const node_kind *kind;
    json_t *reasons; /* sentences on why it is an outlier, if it is one */
    json_t *notes;   /* and on what else deserves a look */
    bool is_broken;  /* something failed or is missing, which is worse than slow */
    bool is_compared;
    double worst_ratio;
    size_t first_cell, cell_count;
} fleet_node;

/* One workload on one device, over the nodes of a kind. Ratios are of time, to the median's. */
typedef struct {
    const node_kind *kind;
    const char *device, *workload;
    size_t node_count;
    double least_ratio, most_ratio;
    double spread; /* a standard deviation that outliers do not move, as a fraction */
    double bandwidth, flop_rate, seconds; /* the geometric mean of its cases' medians, or 0 */
} fleet_figure;

typedef struct {
    const fleet_node *node;
    size_t figure;
    double ratio;
    bool is_slow;
} fleet_cell;

typedef struct fleet {
    const collection *all;
    double threshold;
    bool allows_missing;

    node_kind *kinds;
    fleet_node *nodes; /* one for each site, in their order */
    const fleet_node **worst_first;
    fleet_figure *figures;
    fleet_cell *cells; /* in the order of the nodes */
    size_t kind_count, node_count, figure_count, cell_count;
    size_t outlier_count, compared_count;
    size_t doubtful_count; /* of the others, those that are alone or have notes */
} fleet;

/* Fills in what follows the first three members. Whatever the result, free_fleet() must follow. */
ferry_status judge_fleet(fleet *nodes);
void free_fleet(fleet *nodes);

static inline bool is_outlier(const fleet_node *node)
{
    return json_array_size(node->reasons) > 0;
}

/* "outlier", "usual", or "alone" for one that had nothing to be compared with. */
const char *verdict_on_node(const fleet_node *node);

/* Such as "AMD EPYC 9654 with NVIDIA H100". */
short_text name_kind(const node_kind *kind);

/* Such as "2 of 8 nodes are outliers". */
short_text describe_outliers(const fleet *nodes);

#endif
