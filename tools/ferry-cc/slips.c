#include "slips.h"

#include "forms.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_INDICES = 6, MOST_PARAMETERS = 32 };

static const slip no_slip = {NULL, NULL};

static bool is_type_word(const token *each)
{
    return is_any_token(each,
                        (const char *[]){"void", "char", "short", "int", "long", "float", "double",
                                         "signed", "unsigned", "bool", "_Bool", "size_t", "int32_t",
                                         "uint32_t", "int64_t", "uint64_t", "ferry_index", NULL});
}

static bool is_kind_of_parameter(const token *each)
{
    return is_any_token(each, (const char *[]){"FERRY_IN", "FERRY_OUT", "FERRY_INOUT",
                                               "FERRY_RESULT", "FERRY_ARRAY_RESULT",
                                               "FERRY_VIEW_ARG", "FERRY_CONSTANT_ARG", NULL});
}

static bool is_free_name(phrase words)
{
    return is_one_name(words) && !is_type_word(words.begin);
}

/* Ferry's private macros are not expanded here, and may stand for anything. */
static bool has_private_macro(const token *open)
{
    for (const token *each = open; each < open->last; each++) {
        if (starts_with(each->at, "FERRY_") && each->at[each->length - 1] == '_')
            return true;
    }
    return false;
}

static slip misuse(const token *where, const form *used, const char *what)
{
    return (slip){where,
                  formatted("%s %s, as in %s(%s)", used->name, what, used->name, used->example)};
}

static slip replacement(phrase wrong, const char *rule, const char *right)
{
    char *spelling = spell(wrong);
    slip found = {wrong.begin, formatted("%s: write `%s` for `%s`", rule, right, spelling)};
    free(spelling);
    return found;
}

/* Parameters */

static const char parameter_rule[] = "a kernel's parameter is (type, name)";

/* Ferry's form of a declaration in C's, such as `const double *x`. False if it is none. */
static bool append_as_parameter(text *to, phrase declaration)
{
    const token *first = declaration.begin, *name = declaration.end - 1;
    bool is_pointer = false, is_input = false;
    for (const token *each = first; each < declaration.end; each = each->last + 1) {
        if (is_token(each, "[") && each->last + 1 == declaration.end) {
            name = each - 1;
            is_pointer = true;
        }
    }
    if (name <= first || !is_free_name((phrase){name, name + 1}))
        return false;
    const token *end = name;
    while (end > first + 1 &&
           is_any_token(end - 1, (const char *[]){"restrict", "__restrict", "__restrict__", "const",
                                                  NULL}) &&
           !is_pointer)
        end--;
    if (!is_pointer && is_token(end - 1, "*")) {
        is_pointer = true;
        end--;
    }
    text type = {0};
    for (const token *each = first; each < end; each = each->last + 1) {
        if (is_pointer && is_token(each, "const")) {
            is_input = true;
        } else if (!is_token(each, ",")) {
            char *word = spell((phrase){each, each->last + 1});
            append_format(&type, "%s%s", type.data && *word != '(' ? " " : "", word);
            free(word);
        }
    }
    if (!type.data)
        return false;
    is_pointer &= !is_kind_of_parameter(first);
    const char *kind = is_input ? "FERRY_IN(" : "FERRY_INOUT(";
    append_format(to, "%s(%s%s%s, %.*s)", to->data ? ", " : "", is_pointer ? kind : "", type.data,
                  is_pointer ? ")" : "", (int)name->length, name->at);
    free(type.data);
    return true;
}

/* `(int n)`, `(int n, double a)`, `(double, *x)` or `(n, int)`. */
static bool append_mended_tuple(text *to, phrase tuple)
{
    item_list items = items_in(tuple.begin);
    if (items.count == 2 && is_one_name(items.at[0]) && is_one_name(items.at[1])) {
        char *name = spell(items.at[0]), *type = spell(items.at[1]);
        append_format(to, "(%s, %s)", type, name);
        free(name);
        free(type);
        return is_free_name(items.at[0]);
    }
    if (items.count == 2 && (is_token(items.at[1].begin, "*") ||
                             (is_token(items.at[1].begin + 1, "[") &&
                              is_free_name((phrase){items.at[1].begin, items.at[1].begin + 1}))))
        return append_as_parameter(to, (phrase){tuple.begin + 1, tuple.end - 1});
    bool is_mended = items.count <= MOST_ITEMS;
    for (int k = 0; is_mended && k < items.count; k++)
        is_mended = append_as_parameter(to, items.at[k]);
    return is_mended;
}

static slip slip_in_parameter(phrase words, const form *used)
{
    if (words.begin == words.end)
        return (slip){words.begin, formatted("%s has a comma too many", used->name)};
    const token *next = words.begin->last + 1;
    if (is_token(words.begin, "(") && next < words.end && is_token(next, "("))
        return (slip){next, formatted("a comma is missing between two of the kernel's parameters")};
    if (is_one_name(words) && is_token(words.begin, "void"))
        return (slip){words.begin, formatted("a kernel without parameters has no `void`: end the "
                                             "list ahead of it")};
    if (is_in_parentheses(words)) {
        item_list items = items_in(words.begin);
        const token *kind = words.begin + 1;
        if (is_kind_of_parameter(kind) && !is_token(kind + 1, "("))
            return (slip){kind,
                          formatted("%.*s takes a type, as in (%.*s(double), x)", (int)kind->length,
                                    kind->at, (int)kind->length, kind->at)};
        if (items.count == 2 && items.at[0].begin < items.at[0].end && is_free_name(items.at[1]))
            return no_slip;
    }
    text mended = {0};
    bool is_mended = is_in_parentheses(words) ? append_mended_tuple(&mended, words)
                                              : append_as_parameter(&mended, words);
    slip found = is_mended ? replacement(words, parameter_rule, mended.data)
                           : misuse(words.begin, used, "takes each parameter as (type, name)");
    free(mended.data);
    return found;
}

/* If all are in C's form, one message mends them all. */
static slip slip_in_all_parameters(const item_list *items, int first)
{
    slip found = no_slip;
    text mended = {0};
    bool are_all = items->count - first > 1;
    for (int k = first; are_all && k < items->count; k++)
        are_all = !is_token(items->at[k].begin, "(") && append_as_parameter(&mended, items->at[k]);
    if (are_all && mended.data)
        found = (slip){items->at[first].begin,
                       formatted("%s: write `%s`", parameter_rule, mended.data)};
    free(mended.data);
    return found;
}

static bool is_team_size(phrase words)
{
    const token *first = words.begin + is_in_parentheses(words);
    return words.begin < words.end && !is_type_word(first) && !is_kind_of_parameter(first) &&
           !(is_in_parentheses(words) && items_in(words.begin).count > 1);
}

static bool is_list_of_values(phrase words)
{
    if (!is_in_parentheses(words))
        return false;
    item_list items = items_in(words.begin);
    return items.count > 1 && is_free_name(items.at[0]);
}

static slip slip_in_kernel(const token *name, const form *used, const item_list *items)
{
    int first = (int)strlen(used->arguments) - 1;
    if (!is_free_name(items->at[0]))
        return misuse(name, used, "starts with the kernel's name alone");
    if (used->arguments[1] == 's' && (items->count < 2 || !is_team_size(items->at[1])))
        return misuse(name, used, "takes the team size after the name");
    if (used->arguments[1] == 'v' && (items->count < 2 || !is_list_of_values(items->at[1])))
        return misuse(name, used, "takes (constant, values...) after the name");
    if (items->count - first > MOST_PARAMETERS)
        return (slip){name, formatted("a kernel has at most %d parameters: put some in a struct",
                                      MOST_PARAMETERS)};
    slip found = slip_in_all_parameters(items, first);
    for (int k = first; !found.message && k < items->count; k++)
        found = slip_in_parameter(items->at[k], used);
    const token *after = name[1].last + 1;
    if (!found.message && is_token(after, ";") && !is_token(name, "FERRY_DECLARE_KERNEL"))
        return (slip){after, formatted("%s is followed by the kernel's body, not by `;`. A header "
                                       "declares a kernel with FERRY_DECLARE_KERNEL",
                                       used->name)};
    return found;
}

/* Loops */

static bool is_typed_name(phrase words)
{
    const token *each = words.begin;
    while (each < words.end && is_name(each))
        each++;
    return each == words.end && words.end - words.begin > 1;
}

static slip slip_in_index(phrase words)
{
    if (!is_typed_name(words))
        return no_slip;
    char *name = spell((phrase){words.end - 1, words.end});
    slip found = replacement(words, "a Ferry loop declares its own index", name);
    free(name);
    return found;
}

static slip slip_in_indices(const token *name, const item_list *indices)
{
    if (indices->count > MOST_INDICES)
        return (slip){name, formatted("a range has at most %d indices", MOST_INDICES)};
    for (int k = 0; k < indices->count; k++) {
        if (is_typed_name(indices->at[k]))
            return slip_in_index(indices->at[k]);
        if (!is_free_name(indices->at[k]))
            return (slip){name, formatted("%.*s only names its indices, such as `i`. The launch "
                                          "gives the bounds, with ferry_range(n) or "
                                          "ferry_bounds(first, end)",
                                          (int)name->length, name->at)};
    }
    return no_slip;
}

static slip slip_in_range(const token *name, const item_list *items)
{
    phrase first = items->at[0];
    if (items->count > 1 || !is_in_parentheses(first))
        return slip_in_indices(name, items);
    char *indices = spell((phrase){first.begin + 1, first.end - 1});
    slip found = {name, formatted("FERRY_FOR takes its indices without more parentheses: write "
                                  "`FERRY_FOR(%s)`",
                                  indices)};
    free(indices);
    return found;
}

/* The name of the reducer's own macro, or NULL if the words are no reducer. */
static const token *reducer_in(phrase words)
{
    const token *name = words.begin;
    if (words.end - name < 3 || !is_in_parentheses((phrase){name + 1, words.end}))
        return NULL;
    if (is_token(name, "FERRY_ARRAY"))
        return reducer_in((phrase){name + 2, words.end - 1});
    const form *used = find_form(name);
    return used && used->kind == REDUCER_FORM ? name : NULL;
}

static bool is_result_of(const token *kernel, const char *variable)
{
    for (const token *each = kernel + 1; each < kernel[1].last; each++) {
        if (is_any_token(each, (const char *[]){"FERRY_RESULT", "FERRY_ARRAY_RESULT", NULL}) &&
            each[1].last + 2 < kernel[1].last && is_token(each[1].last + 2, variable))
            return true;
    }
    return false;
}

/* `kernel` is NULL unless the variable must be one of its results. */
static slip slip_in_reducer(phrase words, const form *loop, const token *kernel)
{
    const token *name = reducer_in(words);
    if (!name)
        return misuse(words.begin, loop, "takes a reducer here");
    slip found = find_slip(name, NULL);
    if (found.message || !kernel)
        return found;
    item_list items = items_in(name + 1);
    char *type = spell(items.at[0]), *variable = spell(items.at[1]);
    if (!is_result_of(kernel, variable))
        found = (slip){name, formatted("%s leaves `%s` in a result: give the kernel the parameter "
                                       "`(%s(%s), %s)`, and declare it nowhere else",
                                       loop->name, variable,
                                       name == words.begin ? "FERRY_RESULT" : "FERRY_ARRAY_RESULT",
                                       type, variable)};
    free(type);
    free(variable);
    return found;
}

static slip slip_in_indices_of_reduction(const token *name, const item_list *items)
{
    item_list indices = *items;
    indices.count = 0;
    while (indices.count < items->count && !reducer_in(items->at[indices.count]))
        indices.count++;
    if (indices.count == items->count)
        return misuse(name, find_form(name), "takes a reducer after its index");
    if (indices.count == 0)
        return misuse(name, find_form(name), "starts with its index");
    if (is_in_parentheses(items->at[0]))
        indices = items_in(items->at[0].begin);
    slip found = slip_in_indices(name, &indices);
    if (found.message || indices.count == 1 || is_in_parentheses(items->at[0]))
        return found;
    char *names = spell((phrase){items->at[0].begin, items->at[indices.count - 1].end});
    found = (slip){name, formatted("several indices of a reduction go in parentheses: write "
                                   "`FERRY_REDUCE((%s), ...)`",
                                   names)};
    free(names);
    return found;
}

static slip slip_in_arguments(const token *name, const form *used, const item_list *items,
                              const token *kernel)
{
    int wanted = (int)strlen(used->arguments);
    bool takes_more = used->arguments[wanted - 1] == 'R';
    const char *rule = used->kind == REDUCER_FORM ? "takes a type and then a variable"
                                                  : "takes other arguments than these";
    if (items->count < wanted || (items->count > wanted && !takes_more))
        return misuse(name, used, rule);
    slip found = no_slip;
    for (int k = 0; !found.message && k < items->count; k++) {
        phrase words = items->at[k];
        char letter = used->arguments[k < wanted ? k : wanted - 1];
        if (letter == 'r' || letter == 'R')
            found = slip_in_reducer(words, used, kernel);
        else if (letter == 'n' && is_loop_form(used) && is_typed_name(words))
            found = slip_in_index(words);
        else if ((letter == 'n' && !is_free_name(words)) ||
                 (letter == 'e' && is_type_word(words.begin)))
            found = misuse(name, used, rule);
    }
    return found;
}

slip find_slip(const token *name, const token *kernel)
{
    const form *used = find_form(name);
    if (!used || !is_token(name + 1, "(") || !is_token(name[1].last, ")") ||
        has_private_macro(name + 1))
        return no_slip;
    item_list items = items_in(name + 1);
    if (used->kind == KERNEL_FORM)
        return slip_in_kernel(name, used, &items);
    if (items.count > MOST_ITEMS)
        return no_slip;
    if (used->kind == RANGE_FORM)
        return slip_in_range(name, &items);
    slip found = used->kind == REDUCE_FORM ? slip_in_indices_of_reduction(name, &items) : no_slip;
    if (found.message)
        return found;
    bool gives_results = used->kind == REDUCE_FORM || is_token(name, "FERRY_TEAMS_REDUCE");
    bool knows_results = gives_results && kernel && !has_private_macro(kernel + 1);
    return slip_in_arguments(name, used, &items, knows_results ? kernel : NULL);
}
