#include "forms.h"

#define PARAMETERS "(int, n), (FERRY_INOUT(double), x)"
#define SUM "FERRY_SUM(double, sum)"

const form forms[] = {
    {"FERRY_KERNEL", KERNEL_FORM, "nP", "scale, " PARAMETERS},
    {"FERRY_DECLARE_KERNEL", KERNEL_FORM, "nP", "scale, " PARAMETERS},
    {"FERRY_SIZED_KERNEL", KERNEL_FORM, "nsP", "scale, 128, " PARAMETERS},
    {"FERRY_TUNABLE_KERNEL", KERNEL_FORM, "nvP", "scale, (rows, 1, 2, 4), " PARAMETERS},

    {"FERRY_FOR", RANGE_FORM, "", "i, j"},
    {"FERRY_REDUCE", REDUCE_FORM, "eR", "i, " SUM},
    {"FERRY_TEAMS", LOOP_FORM, "n", "team"},
    {"FERRY_TEAMS_REDUCE", LOOP_FORM, "nR", "team, " SUM},
    {"FERRY_TEAM_FOR", LOOP_FORM, "nee", "j, 0, n"},
    {"FERRY_TEAM_FOR_2D", LOOP_FORM, "neenee", "i, 0, rows, j, 0, columns"},
    {"FERRY_TEAM_REDUCE", LOOP_FORM, "neeR", "j, 0, n, " SUM},
    {"FERRY_TEAM_SCAN", LOOP_FORM, "neerne", "j, 0, n, " SUM ", prefix, x[j]"},
    {"FERRY_TEAM_EXCLUSIVE_SCAN", LOOP_FORM, "neerne", "j, 0, n, " SUM ", prefix, x[j]"},
    {"FERRY_LANES", LOOP_FORM, "n", "lane"},
    {"FERRY_LANES_2D", LOOP_FORM, "nne", "y, x, 16"},
    {"FERRY_GROUPS", LOOP_FORM, "neee", "row, 0, rows, 8"},
    {"FERRY_GROUP_FOR", LOOP_FORM, "nee", "k, 0, n"},
    {"FERRY_GROUP_REDUCE", LOOP_FORM, "neeR", "k, 0, n, " SUM},
    {"FERRY_GROUP_SCAN", LOOP_FORM, "neerne", "k, 0, n, " SUM ", prefix, x[k]"},
    {"FERRY_GROUP_EXCLUSIVE_SCAN", LOOP_FORM, "neerne", "k, 0, n, " SUM ", prefix, x[k]"},
    {"FERRY_GROUP_LANES", LOOP_FORM, "n", "lane"},
    {"FERRY_TILE_FOR", LOOP_FORM, "nnnn", "tile, i, j, value"},

    {"FERRY_SUM", REDUCER_FORM, "te", "double, sum"},
    {"FERRY_PRODUCT", REDUCER_FORM, "te", "double, product"},
    {"FERRY_MIN", REDUCER_FORM, "te", "double, lowest"},
    {"FERRY_MAX", REDUCER_FORM, "te", "double, highest"},
    {"FERRY_ALL", REDUCER_FORM, "te", "int, all"},
    {"FERRY_ANY", REDUCER_FORM, "te", "int, any"},
    {"FERRY_BIT_AND", REDUCER_FORM, "te", "uint32_t, bits"},
    {"FERRY_BIT_OR", REDUCER_FORM, "te", "uint32_t, bits"},
    {"FERRY_BIT_XOR", REDUCER_FORM, "te", "uint32_t, bits"},
    {"FERRY_MIN_LOC", REDUCER_FORM, "te", "located_type, lowest"},
    {"FERRY_MAX_LOC", REDUCER_FORM, "te", "located_type, highest"},
    {"FERRY_CUSTOM", REDUCER_FORM, "teee", "type, variable, join, identity"},

    {"FERRY_PRIVATE", DECLARATION_FORM, "te", "double, mine"},
    {"FERRY_GROUP_PRIVATE", DECLARATION_FORM, "te", "double, mine"},
    {"FERRY_SCRATCH", DECLARATION_FORM, "tne", "double, shared, 256"},
    {"FERRY_TEAM_BROADCAST", DECLARATION_FORM, "te", "double, pivot"},
    {"FERRY_GROUP_BROADCAST", DECLARATION_FORM, "te", "double, pivot"},
    {0},
};

const form *find_form(const token *name)
{
    for (const form *each = forms; starts_with(name->at, "FERRY_") && each->name; each++) {
        if (is_token(name, each->name))
            return each;
    }
    return NULL;
}

bool is_loop_form(const form *each)
{
    return each->kind == RANGE_FORM || each->kind == REDUCE_FORM || each->kind == LOOP_FORM;
}
