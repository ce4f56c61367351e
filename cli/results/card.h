/* What a card's own sensors and settings said. What they did not is 0. */
#ifndef CLI_RESULTS_CARD_H
#define CLI_RESULTS_CARD_H

#include "terminal/format.h"

typedef enum {
    THROTTLED_BY_POWER_LIMIT = 1,
    THROTTLED_BY_HEAT = 2,
    THROTTLED_BY_POWER_SUPPLY = 4,
    THROTTLED_BY_HARDWARE = 8, /* which does not say why */
    THROTTLED_BY_SETTING = 16
} throttle;

/* Just after a case's timed runs. */
typedef struct {
    double clock_hz, watts, celsius;
    unsigned throttles;
} card_sample;

typedef struct {
    double generation, width;
} pcie_link;

typedef enum { ECC_UNKNOWN, ECC_OFF, ECC_ON } ecc_mode;

typedef struct {
    char driver[96];
    double most_clock_hz, most_memory_clock_hz;
    double power_limit_watts, default_power_limit_watts;
    ecc_mode ecc;
    double uncorrected_errors; /* since the driver started */
    pcie_link best_link;       /* that the card and its slot allow */

    /* The highest of all samples, with every throttle that any had. An idle link slows down. */
    card_sample highest;
    double memory_clock_hz;
    pcie_link link;
} card_state;

/* Such as "heat, power limit". */
short_text name_throttles(unsigned throttles);

/* Bytes a second in one direction, or 0 for a generation that is not known. */
double link_bandwidth(pcie_link link);

#endif
