#include "forms.h"

#define OF_CELL "const ferry_index i = row * columns + column;\n"
#define OF_BOUNDS "const ferry_index i = (row - 3) * columns + column + 2;\n"
#define OF_LANE "const ferry_index i = row * columns + lane;\n"
#define REDUCERS "$1(T, first), $2(T, second)"
#define FOLDS "%1(first) %2(second)"
#define TEAM_VARIABLES "T first = 1, second = 2;\n"
#define KEEP_BOTH "totals[row] = (T)(first + second);\n"

#define IN_TEAMS(text) "FERRY_TEAMS(row) {\n" text "}\n"
#define IN_GROUPS(width, text)                                                                   \
    "FERRY_TEAMS(team) {\n"                                                                      \
    "FERRY_GROUPS(row, 3 * team, 3 * team + 3 < rows ? 3 * team + 3 : rows, " width ") {\n" text \
    "}\n}\n"

#define LOOP(level) "FERRY_" level "_FOR(column, 0, columns) {\n" OF_CELL "@(1)}\n"
#define REDUCTION(level, single)                                                          \
    TEAM_VARIABLES "FERRY_" level "_REDUCE(column, 0, columns, " REDUCERS ") {\n" OF_CELL \
                   "@(1)" FOLDS "}\n" single " " KEEP_BOTH
#define SCAN(name, single)                                                                         \
    "T total = 1;\n" name                                                                          \
    "(column, 0, columns, FERRY_SUM(T, total), prefix, table[row * columns + column]) {\n" OF_CELL \
    "@(prefix)}\n" single " totals[row] = total;\n"
#define BROADCAST(level)                                                                    \
    "T shared = 0;\nFERRY_" level "_BROADCAST(T, shared) {\nconst ferry_index i = row * "   \
    "columns;\n@(1)shared = value;\n}\nFERRY_" level "_FOR(column, 1, columns) {\n" OF_CELL \
    "@(shared)}\n"

// clang-format off
/* The plain loops come several times, since users write them most. */
const form forms[] = {
    {"RANGE_1D", 0, NO_RESULTS, "FERRY_FOR(i) {\n@(1)}\n"},
    {"RANGE_1D", 0, TWO_RESULTS, "FERRY_REDUCE(i, " REDUCERS ") {\n@(1)" FOLDS "}\n"},
    {"TEAMS", 0, NO_RESULTS, IN_TEAMS(LOOP("TEAM"))},
    {"RANGE_2D", 0, NO_RESULTS, "FERRY_FOR(row, column) {\n" OF_BOUNDS "@(1)}\n"},
    {"TEAMS", 0, NO_RESULTS, IN_TEAMS(REDUCTION("TEAM", "FERRY_SINGLE"))},
    {"RANGE_1D", 0, NO_RESULTS, "FERRY_FOR(i) {\n@(table[i])}\n"},
    {"RANGE_2D", 0, TWO_RESULTS,
     "FERRY_REDUCE((row, column), " REDUCERS ") {\n" OF_BOUNDS "@(1)" FOLDS "}\n"},
    {"TEAMS_OF_COLUMNS", 128, NO_RESULTS, IN_TEAMS(
     "FERRY_PRIVATE(T, kept);\n"
     "FERRY_LANES(lane) {\n" OF_LANE "FERRY_MINE(kept) = 0;\n@(1)FERRY_MINE(kept) = value;\n}\n"
     "FERRY_LANES(lane) {\n" OF_LANE "@(FERRY_MINE(kept))}\n")},
    {"RANGE_3D", 0, NO_RESULTS,
     "FERRY_FOR(row, one, column) {\nconst ferry_index i = (row + one) * columns + column;\n@(1)}\n"},
    {"TEAMS", 0, NO_RESULTS, IN_TEAMS(SCAN("FERRY_TEAM_SCAN", "FERRY_SINGLE"))},
    {"RANGE_1D", 0, WITH_BINS,
     "FERRY_REDUCE(i, " REDUCERS ", FERRY_ARRAY(FERRY_SUM(T, bins))) {\n@(1)" FOLDS
     "bins[order[i] % bins_length] += table[i];\n}\n"},
    {"TEAMS", 0, NO_RESULTS, IN_GROUPS("8", LOOP("GROUP"))},
    {"TEAMS", 0, TWO_RESULTS,
     "FERRY_TEAMS_REDUCE(row, " REDUCERS ") {\n"
     "FERRY_TEAM_REDUCE(column, 0, columns, " REDUCERS ") {\n" OF_CELL "@(1)" FOLDS "}\n}\n"},
    {"RANGE_1D", 0, NO_RESULTS, "FERRY_FOR(place) {\nconst int i = (int)place;\n@(1)}\n"},
    {"TEAMS", 512, NO_RESULTS,
     "FERRY_SCRATCH(T, staged, columns);\n" IN_TEAMS(
     "FERRY_TEAM_FOR(column, 0, columns) {\n" OF_CELL "staged[column] = 0;\n@(1)staged[column] = value;\n}\n"
     "FERRY_TEAM_FOR(column, 0, columns) {\n" OF_CELL "@(staged[columns - 1 - column])}\n")},
    {"TEAMS", 0, NO_RESULTS, IN_GROUPS("5", REDUCTION("GROUP", "FERRY_GROUP_SINGLE"))},
    {"TEAMS", 0, NO_RESULTS,
     "FERRY_TEAMS(team) {\n"
     "FERRY_TEAM_FOR_2D(row, 2 * team, 2 * team + 2 < rows ? 2 * team + 2 : rows, column, 0, columns) {\n"
     OF_CELL "@(1)}\n}\n"},
    {"TEAMS", 0, NO_RESULTS, IN_TEAMS(SCAN("FERRY_TEAM_EXCLUSIVE_SCAN", "FERRY_SINGLE"))},
    {"TEAMS", 64, NO_RESULTS, IN_GROUPS("columns", "FERRY_GROUP_LANES(lane) {\n" OF_LANE "@(1)}\n")},
    {"TEAMS", 0, NO_RESULTS, IN_TEAMS(BROADCAST("TEAM"))},
    {"TEAMS_OF_COLUMNS", 128, NO_RESULTS, IN_TEAMS(
     "FERRY_LANES_2D(down, across, 16) {\nconst ferry_index i = row * columns + 16 * down + across;\n@(1)}\n")},
    {"TEAMS", 0, NO_RESULTS, IN_GROUPS("32", SCAN("FERRY_GROUP_SCAN", "FERRY_GROUP_SINGLE"))},
    {"TEAMS", 0, NO_RESULTS, IN_GROUPS("4", BROADCAST("GROUP"))},
    {"TEAMS", 0, NO_RESULTS, IN_GROUPS("3", SCAN("FERRY_GROUP_EXCLUSIVE_SCAN", "FERRY_GROUP_SINGLE"))},
};

const form tiled_forms[] = {
    {"RANGE_1D", 0, NO_RESULTS, "FERRY_FOR(i) {\n@(1)}\n"},
    {"RANGE_2D", 0, NO_RESULTS, "FERRY_FOR(row, column) {\n" OF_BOUNDS "@(1)}\n"},
    {"RANGE_OF_PLANES", 0, NO_RESULTS,
     "FERRY_FOR(plane, line, column) {\n"
     "const ferry_index i = ((plane - 3) * 11 + line) * columns + column + 2;\n@(1)}\n"},
};
// clang-format on

const size_t form_count = sizeof forms / sizeof *forms;
const size_t tiled_form_count = sizeof tiled_forms / sizeof *tiled_forms;
