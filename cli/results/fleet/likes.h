/* What the parts that judge a fleet share. */
#ifndef CLI_RESULTS_FLEET_LIKES_H
#define CLI_RESULTS_FLEET_LIKES_H

#include "fleet.h"
#include "results/medians.h"

/* One device of one node. */
typedef struct {
    const platform *on;
    fleet_node *node;
    size_t place;              /* among its node's devices of the same backend and model */
    size_t like;               /* the same for such devices on the nodes of one kind */
    bool is_resized;           /* it has other units or memory than is usual, and so other cases */
    size_t usual_cases_run[2]; /* of those without a size in their name, and with one */
    size_t lost_checks;

    /* The worst of what was slow, and how much else was. */
    size_t slow_figures, slow_cases;
    double figure_ratio, case_ratio;
    size_t quick_figures; /* in which it is far ahead, so that the median is in doubt */
    const char *slowest_workload;
    const saved_result *slowest_case;
} fleet_device;

/* The devices of one like. */
typedef struct {
    fleet_device **at;
    size_t count;
    const char *name; /* that most of them have */
} device_group;

/* Sets `kinds` and each node's kind. */
void sort_into_kinds(fleet *nodes);

/* Sets the like's name. Names the nodes that lack the device, or have less of it. `values` has room
 * for each node. */
void judge_traits(fleet *nodes, device_group *named, double *values);

/* Makes the figures and the cells, and names what is slow, wrong or missing. `devices` follow the
 * platforms, and `likes` the devices' numbers. */
ferry_status judge_speeds(fleet *nodes, fleet_device *devices, const device_group *likes);

void add_sentence(json_t *list, const char *format, ...) PRINTF_LIKE(2);

#endif
