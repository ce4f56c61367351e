/* What the rules of findings share: the results that may be relied on, and a way to speak. */
#ifndef CLI_RESULTS_FINDINGS_EVIDENCE_H
#define CLI_RESULTS_FINDINGS_EVIDENCE_H

#include "results/saved.h"
#include "terminal/format.h"

typedef struct {
    const saved_document *run;
    const saved_device *device; /* for a rule about hardware, the first device that is it */
    json_t *warnings, *remarks;
    bool has_lost_any;
} evidence;

typedef enum { REMARK, WARNING } finding_kind;

void say(evidence *from, finding_kind kind, const saved_device *about, const char *format, ...)
    PRINTF_LIKE(4);

/* Whether it is verified, timed and not noisy. */
bool is_steady(const saved_result *result);

/* The speed that a result shows, or 0 if it is of another kind. Each takes one case alone, triad or
 * the chains, so that a noisy row cannot leave unlike cases to be compared. */
typedef double speed_of(const saved_result *result);
speed_of memory_bandwidth, doubles_rate;

typedef struct {
    double speed; /* 0 if no steady result shows it */
    const saved_device *on;
} best_speed;

/* Among the steady results of one device, or of all devices that are the same hardware. */
best_speed best_of_device(const evidence *from, const saved_device *device, speed_of *speed);
best_speed best_of_hardware(const evidence *from, const saved_device *device, speed_of *speed);

/* The rules. The first four are for each device, and the others once for each piece of hardware.
 */
typedef void finding_rule(evidence *from);
finding_rule find_failures, find_slow_rank, find_drift, find_noise;
finding_rule find_memory_share, find_link_share, find_card_state, find_slow_doubles,
    find_rank_among_hardware;
finding_rule find_threads, find_scaling, find_numa;

#endif
