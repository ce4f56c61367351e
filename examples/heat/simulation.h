/* Diffusion in a block that is periodic along its last axis. Along the other two, the ghost cells
 * keep their first temperatures. */
#ifndef SIMULATION_H
#define SIMULATION_H

#include "kernels.h"

/* Advances `temperature`, which is in host memory, on the queue's device. */
ferry_status simulate(ferry_queue *queue, field temperature, double rate, long steps,
                      hot_spot *hottest);

#endif
