/* Tuned tiles: those of the tuning file, and the search for them over a program's own launches. */
#ifndef FERRY_RUNTIME_TUNING_SHAPES_H
#define FERRY_RUNTIME_TUNING_SHAPES_H

#include "runtime/choice.h"
#include "runtime/queue.h"

/* Whether FERRY_AUTOTUNE asks a new queue to search. Fails if what it finds could not be kept. */
ferry_status ferry_wants_autotuning(bool *wants);

typedef struct tuned_shape tuned_shape;

/* As ferry_choose_launch, but with the stored tiles or those on trial. In the latter case `*trial`
 * is set, and ferry_end_trial must follow the launch. Without a queue there is no trial. */
ferry_status ferry_choose_tuned_launch(ferry_queue *queue, const launch_facts *facts,
                                       ferry_launch *launch, tuned_shape **trial);
void ferry_end_trial(tuned_shape *trial, bool has_run);

/* Stores the best so far of each search on the queue. Fails if any result could not be written. */
ferry_status ferry_finish_autotuning(ferry_queue *queue);

#endif
