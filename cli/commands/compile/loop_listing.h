/* Which loops vectorised, for people and for scripts. */
#ifndef CLI_COMMANDS_COMPILE_LOOP_LISTING_H
#define CLI_COMMANDS_COMPILE_LOOP_LISTING_H

#include "results/json.h"

/* Appends an object to `loops` for each line of a file that `ferry-cc --loops` wrote. */
ferry_status read_loops(const char *path, json_t *loops);

ferry_status list_loops_as_table(const char *compiler, const char *instructions, json_t *loops);
ferry_status list_loops_as_json(const char *compiler, const char *instructions, json_t *loops);

#endif
