/* While a search space is attached to a queue, it notes what ferry_tuned is asked, and decides the
 * answers. */
#ifndef FERRY_RUNTIME_TUNING_SEARCH_SPACE_H
#define FERRY_RUNTIME_TUNING_SEARCH_SPACE_H

#include "runtime/tuning/file.h"

#include <ferry/tune.h>

/* A tunable, for one kernel and size class. */
typedef struct {
    tuning_key key;
    const ferry_tunable *tunable;
} tuned_parameter;

typedef struct {
    bool is_set; /* or else each call gets its own default */
    bool is_asked, has_several_defaults;
    int value, first_default;
} parameter_state;

typedef struct {
    parameter_state of[FERRY_MAX_CHOICES];
} setting;

/* Any thread may add a parameter, and none changes afterwards. So other files read only those
 * that a setting in use marks as asked. */
typedef struct search_space {
    ferry_queue *queue;
    tuned_parameter parameters[FERRY_MAX_CHOICES];
    int count;
    setting now;
    bool lacked_memory; /* so a parameter is missing */
    bool follows_store; /* a parameter takes its stored value when it is first asked for */
} search_space;

/* Makes `space` empty, and attaches it. Fails if the queue has one. */
ferry_status ferry_attach_search_space(ferry_queue *queue, search_space *space);
void ferry_detach_search_space(search_space *space);

/* Fails if a tunable was asked for, and there was no memory to list it. */
ferry_status ferry_require_whole_search_space(const search_space *space);

/* Answers by the values that `wanted` sets from now on, or with NULL by the stored ones. */
void ferry_apply_setting(search_space *space, const setting *wanted);

/* Those that were asked for since then. One that was set to its default counts as not set. */
setting ferry_setting_in_use(search_space *space);

/* Fills in up to FERRY_MAX_CHOICES, whose names outlast the search space, and returns how many. */
int ferry_list_choices(const search_space *space, const setting *used, ferry_choice *choices);

#endif
