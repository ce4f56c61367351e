/* Included once for each T. */
#define WIDTH 2
#define OF_WIDTH(name) TYPED(name##_by_2)
#include "vectors_of_width.h"

#define WIDTH 4
#define OF_WIDTH(name) TYPED(name##_by_4)
#include "vectors_of_width.h"

#define WIDTH 8
#define OF_WIDTH(name) TYPED(name##_by_8)
#include "vectors_of_width.h"

#define WIDTH 16
#define OF_WIDTH(name) TYPED(name##_by_16)
#include "vectors_of_width.h"

#define WIDTH (int)(FERRY_VECTOR_BYTES / sizeof(T))
#define OF_WIDTH(name) TYPED(name##_natively)
#include "vectors_of_width.h"

FERRY_KERNEL(TYPED(use_vectors), VECTOR_PARAMETERS(T))
{
    FERRY_SCRATCH(T, scratch, strips_per_team * STRIP_SCRATCH);
    FERRY_TEAMS(team) {
        FERRY_TEAM_FOR(j, 0, strips_per_team) {
            ferry_index at = (team * strips_per_team + j) * STRIP;
            FERRY_GLOBAL T *rows = out + at * WIDTHS * ROWS;
            FERRY_LOCAL T *own = scratch + j * STRIP_SCRATCH;
            TYPED(fill_rows_by_2)(strip, s, a + at, b + at, rows, own);
            TYPED(fill_rows_by_4)(strip, s, a + at, b + at, rows + ROWS * STRIP, own);
            TYPED(fill_rows_by_8)(strip, s, a + at, b + at, rows + 2 * ROWS * STRIP, own);
            TYPED(fill_rows_by_16)(strip, s, a + at, b + at, rows + 3 * ROWS * STRIP, own);
            TYPED(fill_rows_natively)(strip, s, a + at, b + at, rows + 4 * ROWS * STRIP, own);
        }
    }
}

#undef T
#undef TYPED
