/* While a roster is attached to a queue, it notes what ferry_tuned is asked, and decides the
 * answers. */
#ifndef FERRY_RUNTIME_TUNING_ROSTER_H
#define FERRY_RUNTIME_TUNING_ROSTER_H

#include "runtime/tuning/file.h"

#include <ferry/tune.h>

/* Further ones are answered as if there were no roster. */
enum { MAX_KNOBS = 128 };

/* A tunable, for one kernel and size class. */
typedef struct {
    tuning_key key;
    const ferry_tunable *tunable;
} knob;

typedef struct {
    bool is_set; /* or else each call gets its own default */
    bool is_asked, has_several_defaults;
    int value, first_default;
} knob_state;

typedef struct {
    knob_state of[MAX_KNOBS];
} setting;

/* Any thread may add a knob, and none changes afterwards. So outside roster.c, read only the knobs
 * that a setting in use marks as asked. */
typedef struct tuning_roster {
    ferry_queue *queue;
    knob knobs[MAX_KNOBS];
    int count;
    setting now;
    bool lacked_memory; /* so a knob is missing */
    bool follows_store; /* a knob takes its stored value when it is first asked for */
} tuning_roster;

/* Makes `roster` empty, and attaches it. Fails if the queue has one. */
ferry_status ferry_attach_roster(ferry_queue *queue, tuning_roster *roster);
void ferry_detach_roster(tuning_roster *roster);

/* Fails if a tunable was asked for, and there was no memory to list it. */
ferry_status ferry_require_whole_roster(const tuning_roster *roster);

/* Answers by the values that `wanted` sets from now on, or with NULL by the stored ones. */
void ferry_apply_setting(tuning_roster *roster, const setting *wanted);

/* The knobs that were asked for since then. One that was set to its default counts as not set. */
setting ferry_setting_in_use(tuning_roster *roster);

/* Fills in up to MAX_KNOBS, whose names outlast the roster, and returns how many. */
int ferry_list_choices(const tuning_roster *roster, const setting *used, ferry_choice *choices);

#endif
