/* Reads a card's clocks, power, temperature and link through NVIDIA's management library, and sets
 * nothing. */
#ifndef CLI_HARNESS_SENSORS_H
#define CLI_HARNESS_SENSORS_H

#include "results/card.h"

#include <ferry/status.h>

/* Gives NULL if there is no such library, or it does not know the card. `uuid` may be NULL. */
ferry_status open_sensors(const char *uuid, card_state **card);
void close_sensors(card_state *card);

/* Reads the sensors, and adds that to the card's state. All zeros for NULL. */
card_sample sample_sensors(card_state *card);

#endif
