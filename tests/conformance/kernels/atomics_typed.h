/* Included once for each T. */
#define SPACE FERRY_GLOBAL
#define IN_SPACE(name) TYPED(name##_in_memory)
#include "atomics_in_space.h"

#define SPACE FERRY_LOCAL
#define IN_SPACE(name) TYPED(name##_in_scratch)
#include "atomics_in_space.h"

FERRY_KERNEL(TYPED(use_atomics), ATOMIC_PARAMETERS(T))
{
    FERRY_SCRATCH(T, own_cells, n);
    FERRY_SCRATCH(T, team_cells, CELLS);
    ferry_index half = teams * n;
    FERRY_TEAMS(team) {
        FERRY_TEAM_FOR(k, 0, CELLS)
            team_cells[k] = shared[(team + 1) * CELLS + k];
        FERRY_TEAM_FOR(j, 0, n) {
            ferry_index i = team * n + j;
            operation what = (operation)(i % OPERATIONS);
            olds[i] = TYPED(apply_in_memory)(what, cells + i, operands[i]);
            own_cells[j] = cells[half + i];
            olds[half + i] = TYPED(apply_in_scratch)(what, own_cells + j, operands[i]);
            cells[half + i] = own_cells[j];

            TYPED(contend_in_memory)(shared, terms[i], j < 4, drawn);
            TYPED(contend_in_scratch)(team_cells, terms[i], j < 64, drawn + half + team * n);
        }
        FERRY_TEAM_FOR(k, 0, CELLS)
            shared[(team + 1) * CELLS + k] = team_cells[k];
    }
}

#undef T
#undef TYPED
