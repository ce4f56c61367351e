#include "branches.h"

#include <stdlib.h>
#include <string.h>

/* The keyword and argument without blanks or parentheses, and "elif" as "if". */
static char *condensed(const directive *line)
{
    char *all = formatted("%s%s", line->keyword + (starts_with(line->keyword, "elif") ? 2 : 0),
                          line->argument);
    char *to = all;
    for (const char *at = all; *at; at++) {
        if (!strchr(" \t()", *at))
            *to++ = *at;
    }
    *to = '\0';
    return all;
}

static bool is_false_on_devices(const char *test)
{
    return strcmp(test, "ifFERRY_HOST_CODE") == 0 ||
           strcmp(test, "ifndefFERRY_DEVICE_COMPILER_") == 0 ||
           (starts_with(test, "ifFERRY_HOST_CODE&&") && !strpbrk(test, "|?"));
}

static bool is_true_on_devices(const char *test)
{
    return strcmp(test, "if!FERRY_HOST_CODE") == 0 ||
           strcmp(test, "ifdefFERRY_DEVICE_COMPILER_") == 0;
}

bool track_branches(branch_stack *stack, const directive *line, const char *path)
{
    bool alternative = starts_with(line->keyword, "el");
    bool closes = alternative || strcmp(line->keyword, "endif") == 0;
    branch earlier =
        alternative ? stack->open[stack->depth] : (branch){.condition = line->argument};
    if (closes && stack->depth > stack->outer_depth)
        stack->depth--;
    if (alternative || opens_conditional(line)) {
        if (stack->depth + 1 == MAX_CONDITIONAL_DEPTH)
            die("%s: conditionals nest more than %d deep", path, MAX_CONDITIONAL_DEPTH);
        char *test = condensed(line);
        branch opened = {.id = ++stack->count,
                         .is_host_only = is_host_only(stack) || earlier.are_later_ones_host_only ||
                                         is_false_on_devices(test),
                         .are_later_ones_host_only =
                             earlier.are_later_ones_host_only || is_true_on_devices(test),
                         .condition = earlier.condition};
        stack->open[++stack->depth] = opened;
        free(test);
    }
    return closes;
}

bool is_host_only(const branch_stack *stack)
{
    return stack->open[stack->depth].is_host_only;
}

bool gives_default(const branch_stack *stack, const directive *line)
{
    const char *at = stack->open[stack->depth].condition;
    size_t length = name_length(line->argument);
    if (!at || strcmp(line->keyword, "define") != 0 || line->argument[length] == '(')
        return false;
    for (; (at = next_name(at)); at += name_length(at)) {
        if (name_length(at) == length && strncmp(at, line->argument, length) == 0)
            return true;
    }
    return false;
}
