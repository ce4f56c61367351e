/* Decides among tiles from the times of launches that it is given one by one. All take turns, and
 * after each round the slow ones leave. Then budgets of registers are tried on the winner. */
#ifndef FERRY_RUNTIME_TUNING_TOURNAMENT_H
#define FERRY_RUNTIME_TUNING_TOURNAMENT_H

#include "runtime/tiles.h"

enum { MAX_ENTRANTS = 32, MAX_TIMES = 8 };

typedef struct {
    tile_shape tiles;
    bool is_default; /* what Ferry would choose untuned, whatever `tiles` says */
    bool is_out;
    int time_count;
    double times[MAX_TIMES];
} tile_entrant;

typedef struct {
    tile_entrant entrants[MAX_ENTRANTS]; /* the first stays unless it is clearly beaten */
    int count;
    int round, turn;
    bool tries_registers; /* after this stage */
    bool has_compared;    /* in a whole round */
} tournament;

/* `stored` may be NULL. `launch` is the default's. */
void ferry_start_tournament(tournament *game, const device_record *device,
                            const ferry_launch *launch, const tile_shape *stored);

/* Whose turn it is, or NULL at the end of a round. */
tile_entrant *ferry_next_entrant(tournament *game);

/* Once a round's times are in. False if that was the last. */
bool ferry_next_round(tournament *game);

/* By the times so far. */
const tile_entrant *ferry_leader(const tournament *game);

#endif
