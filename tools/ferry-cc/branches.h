/* The conditionals that are open at a place in the text. Nothing is evaluated, except for the usual
 * ways to say that code is for the host. */
#ifndef FERRY_CC_BRANCHES_H
#define FERRY_CC_BRANCHES_H

#include "directives.h"

enum { MAX_CONDITIONAL_DEPTH = 256 };

typedef struct {
    int id;
    bool is_host_only, are_later_ones_host_only;
    const char *condition; /* of the #if that opened it */
} branch;

typedef struct {
    branch open[MAX_CONDITIONAL_DEPTH]; /* 0 is the file */
    int depth, count;
    int outer_depth; /* where the present file began; it closes nothing below */
} branch_stack;

/* Says whether the directive ends a branch. */
bool track_branches(branch_stack *stack, const directive *line, const char *path);

bool is_host_only(const branch_stack *stack);

/* Whether the directive defines the macro that its conditional tests, as after `#ifndef X`. */
bool gives_default(const branch_stack *stack, const directive *line);

#endif
