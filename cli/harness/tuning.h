/* What `ferry tune` adds to a workload's trials, and which tuned values any trial ran with. */
#ifndef CLI_HARNESS_TUNING_H
#define CLI_HARNESS_TUNING_H

#include "harness.h"
#include "timing.h"

extern const command_syntax tune_syntax;
extern const flag tuning_flags[];

/* Warns of a tuning file that cannot be used. With `searches`, also reads tuning_flags. */
ferry_status prepare_tuning(harness *h, const arguments *given, bool searches);

/* Launches the trial, which has been set up, once, and notes what ferry_tuned answers. */
ferry_status watch_launch(const target *on, const trial *what, trial_tuning *tuning);

/* Searches the tunables of a trial that has been set up. */
ferry_status tune_trial(harness *h, const target *on, const trial *what, trial_tuning *tuning);

#endif
