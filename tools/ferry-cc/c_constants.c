#include "c_constants.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const token_list *file;
    const token *at, *end;
    bool failed;
} expression;

typedef struct {
    const char *spelling;
    int precedence;
} operator_rule;

/* Each comes ahead of those that it starts with. */
static const operator_rule operators[] = {{"||", 1}, {"&&", 2}, {"==", 6}, {"!=", 6}, {"<=", 7},
                                          {">=", 7}, {"<<", 8}, {">>", 8}, {"|", 3},  {"^", 4},
                                          {"&", 5},  {"<", 7},  {">", 7},  {"+", 9},  {"-", 9},
                                          {"*", 10}, {"/", 10}, {"%", 10}};

const token *next_outside_functions(const token_list *file, const token *each)
{
    bool is_body = each > file->begin && is_token(each, "{") && is_token(each - 1, ")");
    return is_body ? each->last + 1 : each + 1;
}

/* Whether the list that `open` starts has the enumerator. */
static bool look_in_enum(expression *e, const token *open, const token *name, long *value)
{
    phrase given = {NULL, NULL};
    long distance = 0;
    for (const token *first = open + 1, *end; first < open->last; first = end + 1, distance++) {
        for (end = first; end < open->last && !is_token(end, ",");)
            end = end->last + 1;
        if (end >= name)
            return false;
        if (is_token(first + 1, "=")) {
            given = (phrase){first + 2, end};
            distance = 0;
        }
        if (is_same_name(first, name)) {
            *value = 0;
            e->failed |= given.begin && !evaluate_constant(e->file, given, value);
            *value += distance;
            return true;
        }
    }
    return false;
}

static long enumerator(expression *e, const token *name)
{
    long value = 0;
    for (const token *each = e->file->begin; each < name;
         each = next_outside_functions(e->file, each)) {
        if (!is_token(each, "enum"))
            continue;
        const token *open = each + 1 + is_name(each + 1);
        if (is_token(open, "{") && look_in_enum(e, open, name, &value))
            return value;
    }
    e->failed = true;
    return 0;
}

static long operand(expression *e)
{
    const token *first = e->at;
    long value = 0;
    if (first >= e->end) {
        e->failed = true;
        return 0;
    }
    e->at = first->last + 1;
    switch (*first->at) {
    case '+':
        return operand(e);
    case '-':
        return -operand(e);
    case '!':
        return !operand(e);
    case '~':
        return ~operand(e);
    case '(':
        e->failed |= !evaluate_constant(e->file, (phrase){first + 1, first->last}, &value);
        return value;
    default:
        if (!isdigit((unsigned char)*first->at))
            return enumerator(e, first);
        value = strtol(first->at, NULL, 0);
        e->failed |= value > INT_MAX;
        return e->failed ? 0 : value;
    }
}

/* Both operands fit an int, so nothing overflows. */
static long apply(expression *e, const char *op, long a, long b)
{
    const bool is_double = op[1] == op[0], or_equal = op[1] == '=';
    const bool is_shift = is_double && strchr("<>", *op);
    e->failed |= (strchr("/%", *op) && b == 0) || (is_shift && (b < 0 || b > 31));
    if (e->failed)
        return 0;
    switch (*op) {
    case '|':
        return is_double ? a || b : a | b;
    case '&':
        return is_double ? a && b : a & b;
    case '^':
        return a ^ b;
    case '=':
        return a == b;
    case '!':
        return a != b;
    case '<':
        return is_shift ? a * (1L << b) : a < b + or_equal;
    case '>':
        return is_shift ? a >> b : a > b - or_equal;
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    default:
        return *op == '/' ? a / b : a % b;
    }
}

static const operator_rule *next_operator(const expression *e)
{
    for (size_t k = 0; e->at < e->end && k < sizeof operators / sizeof *operators; k++) {
        if (starts_with(e->at->at, operators[k].spelling))
            return &operators[k];
    }
    return NULL;
}

static long binary(expression *e, int least_precedence)
{
    long value = operand(e);
    for (const operator_rule *op; (op = next_operator(e)) && op->precedence >= least_precedence;) {
        e->at += strlen(op->spelling);
        long right = binary(e, op->precedence + 1);
        value = apply(e, op->spelling, value, right);
        e->failed |= labs(value) > INT_MAX;
    }
    return value;
}

static bool take(expression *e, const char *spelling)
{
    bool is_next = e->at < e->end && is_token(e->at, spelling);
    e->at += is_next;
    return is_next;
}

static long conditional(expression *e)
{
    long condition = binary(e, 1);
    if (!take(e, "?"))
        return condition;
    long if_true = conditional(e);
    e->failed |= !take(e, ":");
    long if_false = conditional(e);
    return condition ? if_true : if_false;
}

bool evaluate_constant(const token_list *file, phrase words, long *value)
{
    expression e = {file, words.begin, words.end, false};
    *value = conditional(&e);
    return !e.failed && e.at == e.end;
}
