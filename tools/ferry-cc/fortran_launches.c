/* Arrays may be on a device, so their dummies have an assumed shape or rank, for which a compiler
 * packs no copy. Local names start with ferry_ and end in _, so that no parameter hides one. */
#include "fortran_launches.h"

#include "fortran_names.h"

#include <stdlib.h>
#include <string.h>

typedef enum { BY_VALUE, POINTER, RESULT, ARRAY_RESULT, VIEW } passing;

typedef struct {
    passing how;
    const token *c_name;
    const char *type; /* of the value or the elements */
    bool is_input;
    const char *view_type;
    int rank, unit_axis;
} argument;

/* A kernel has 32 parameters, and each may bring a length. */
enum { MOST_ARGUMENTS = 64 };

typedef struct {
    argument at[MOST_ARGUMENTS];
    int count;
} argument_list;

/* The parts of the function. */
typedef struct {
    text dummies, declarations, c_dummies, c_declarations, locals, statements, actuals;
} pieces;

/* The tokens are: NAME ( ferry_queue * QUEUE , TYPE */
static const token *second_parameter(const token *c_name)
{
    return c_name + 6;
}

const token *next_launch(const token_list *file, const token *previous)
{
    static const char *const marks[] = {"ferry_shape_", "kind", NULL};
    for (const token *each = previous ? previous : file->begin; each + 9 < file->end;
         each = each->last + 1) {
        const token *name = each + 1, *open = each + 2, *second = second_parameter(name);
        if (!is_token(each, "ferry_status") || !is_name(name) || !is_token(open, "(") ||
            !is_token(open->last + 1, "{") || name->at[name->length - 1] == '_' ||
            !is_any_token(second + 1, marks))
            continue;
        if (is_token(second, "ferry_shape") || is_token(open->last + 2, "ferry_scan_job_"))
            return name;
    }
    return NULL;
}

static bool read_view(type_table *types, const token_list *file, c_type type, argument *made,
                      const char **problem)
{
    if (type.base != C_STRUCT || type.pointers > 0)
        return false;
    c_members members = read_members(file, type.body);
    const bool is_view =
        members.count == 4 && members.at[3].name && is_token(members.at[3].name, "unit_axis_");
    if (is_view) {
        c_type element = members.at[0].type;
        if (element.pointers-- != 1)
            *problem = "a view of pointers";
        made->how = VIEW;
        made->is_input = element.is_const;
        made->rank = (int)members.at[1].type.extents[0];
        made->unit_axis = (int)members.at[3].type.extents[0] - 2;
        made->type = fortran_type(types, file, element, FOR_ARRAYS, problem);
        made->view_type = fortran_type(types, file, type, FOR_LAYOUT, problem);
    }
    free(members.at);
    return is_view;
}

/* `kind` is the parameter's in the kernel's description. */
static argument read_argument(type_table *types, const token_list *file, phrase words,
                              const token *kind, const char **problem)
{
    c_variable parameter = read_parameter(file, words);
    c_type type = parameter.type;
    argument made = {.how = BY_VALUE, .c_name = words.end - 1, .is_input = true};
    if (type.rank > 0)
        *problem = "an array type";
    if (read_view(types, file, type, &made, problem))
        return made;
    if (type.pointers > 0) {
        made.how = is_token(kind, "FERRY_RESULT_KIND_")    ? RESULT
                   : is_token(kind, "FERRY_RESULTS_KIND_") ? ARRAY_RESULT
                                                           : POINTER;
        made.is_input = --type.pointers == 0 && type.is_const;
    }
    const bool is_void = type.base == C_VOID && !type.problem && type.pointers == 0;
    made.type = is_void ? "type(*)" : fortran_type(types, file, type, FOR_ARRAYS, problem);
    return made;
}

static const token *next_kind(const token *each, const token *end)
{
    static const char *const kinds[] = {"FERRY_VALUE_KIND_",
                                        "FERRY_INPUT_KIND_",
                                        "FERRY_POINTER_KIND_",
                                        "FERRY_VIEW_KIND_",
                                        "FERRY_RESULT_KIND_",
                                        "FERRY_RESULTS_KIND_",
                                        NULL};
    do
        each++;
    while (each < end && !is_any_token(each, kinds));
    return each;
}

/* Those after the queue and the shape. */
static bool read_arguments(type_table *types, const token_list *file, const token *c_name,
                           argument_list *list)
{
    const token *close = c_name[1].last, *body = close + 1;
    const token *kind = next_kind(body, body->last); /* the spare one */
    list->count = 0;
    for (const token *comma = second_parameter(c_name) + 2, *end; comma < close; comma = end) {
        for (end = comma + 1; end < close && !is_token(end, ",");)
            end = end->last + 1;
        const char *problem = NULL;
        kind = next_kind(kind, body->last);
        argument read = read_argument(types, file, (phrase){comma + 1, end}, kind, &problem);
        if (problem || list->count == MOST_ARGUMENTS) {
            fprintf(stderr,
                    "%s:%d: warning: Fortran cannot call %.*s, whose parameter %.*s has %s\n",
                    c_name->file, c_name->line, (int)c_name->length, c_name->at,
                    (int)read.c_name->length, read.c_name->at, problem ? problem : "no room");
            return false;
        }
        list->at[list->count++] = read;
    }
    return true;
}

/* A dummy must not hide a derived type that the function uses. */
static void reserve_type(word_list *scope, const char *type)
{
    if (!type || !starts_with(type, "type("))
        return;
    char *name = formatted("%.*s", (int)strlen(type) - 6, type + 5);
    add_word(scope, name);
    free(name);
}

static void add_dummy(pieces *p, const argument *each, const char *name)
{
    const char *shape = each->how == POINTER || each->how == ARRAY_RESULT ? "(..)" : "";
    append_format(&p->dummies, ", &\n            %s", name);
    append_format(&p->declarations, "        %s, intent(%s)%s :: %s%s%s", each->type,
                  each->is_input ? "in" : "inout", each->how == BY_VALUE ? "" : ", target",
                  strlen(each->type) + strlen(name) > 70 ? "&\n            " : "", name, shape);
    for (int d = 0; d < each->rank; d++)
        append_format(&p->declarations, "%s:%s", d ? ", " : "(", d + 1 == each->rank ? ")" : "");
    append(&p->declarations, "\n", 1);
}

/* C's argument `n`, which is `actual`, or else a new local variable. */
static void add_c_argument(pieces *p, int n, const char *type, bool by_value, const char *actual)
{
    append_format(&p->c_dummies, ", &\n                    ferry_%d_", n);
    append_format(&p->c_declarations, "                %s, %s :: ferry_%d_\n", type,
                  by_value ? "value" : "target", n);
    if (actual) {
        append_format(&p->actuals, ", &\n            %s", actual);
    } else {
        append_format(&p->actuals, ", &\n            ferry_%d_", n);
        append_format(&p->locals, "        %s :: ferry_%d_\n", type, n);
    }
}

static void add_argument(pieces *p, const argument *each, int n, const char *kernel,
                         const char *name)
{
    add_dummy(p, each, name);
    if (each->how == BY_VALUE || each->how == RESULT) {
        add_c_argument(p, n, each->type, each->how == BY_VALUE, name);
        return;
    }
    add_c_argument(p, n, each->how == VIEW ? each->view_type : "type(c_ptr)", true, NULL);
    if (each->how == VIEW)
        append_format(&p->statements, "        call ferry_take_view_(ferry_layout_of_(%s)", name);
    else
        append_format(&p->statements, "        call ferry_take_%s_(%s",
                      each->how == POINTER ? "pointer" : "counted", name);
    append_format(&p->statements, ", &\n            \"%.50s: %s\", &\n            ", kernel, name);
    if (each->how == VIEW)
        append_format(&p->statements, "%d, ferry_%d_%%data, ferry_%d_%%extent, ferry_%d_%%stride",
                      each->unit_axis, n, n, n);
    else
        append_format(&p->statements, "ferry_%d_", n);
    if (each->how == ARRAY_RESULT) {
        add_c_argument(p, n + 1, "integer(c_int64_t)", true, NULL);
        append_format(&p->statements, ", ferry_%d_", n + 1);
    }
    append_format(&p->statements, ", ferry_returned_)\n");
}

static const char *or_nothing(text piece)
{
    return piece.data ? piece.data : "";
}

static void append_kernel(text *to, const argument_list *list, const token *c_name,
                          const char *name)
{
    word_list scope = new_scope();
    add_word(&scope, name);
    for (int k = 0; k < list->count; k++) {
        reserve_type(&scope, list->at[k].type);
        reserve_type(&scope, list->at[k].view_type);
    }
    const char *queue = claim_name(&scope, "queue", strlen("queue"));
    const char *shape = claim_name(&scope, "shape", strlen("shape"));
    pieces p = {0};
    for (int k = 0; k < list->count; k++) {
        const argument *each = &list->at[k];
        const bool is_result = each->how == RESULT || each->how == ARRAY_RESULT;
        const size_t length = each->c_name->length - (is_result ? strlen("_result_") : 0);
        add_argument(&p, each, k + 1, name, claim_name(&scope, each->c_name->at, length));
        k += each->how == ARRAY_RESULT; /* its length is the array's size */
    }
    append_format(to,
                  "\n    function %s(%s, %s%s) result(ferry_returned_)\n"
                  "        type(ferry_queue), intent(in) :: %s\n"
                  "        type(ferry_shape), intent(in), target :: %s\n%s"
                  "        integer(c_int) :: ferry_returned_\n%s",
                  name, queue, shape, or_nothing(p.dummies), queue, shape,
                  or_nothing(p.declarations), or_nothing(p.locals));
    append_format(
        to,
        "        interface\n"
        "            integer(c_int) function ferry_launch_(ferry_queue_, ferry_shape_%s) &\n"
        "                    bind(c, name=\"%.*s\")\n"
        "                import\n"
        "                type(c_ptr), value :: ferry_queue_\n"
        "                type(ferry_c_shape_), value :: ferry_shape_\n%s"
        "            end function\n"
        "        end interface\n",
        or_nothing(p.c_dummies), (int)c_name->length, c_name->at, or_nothing(p.c_declarations));
    append_format(to,
                  "        ferry_returned_ = 0\n%s"
                  "        if (ferry_returned_ /= 0) return\n"
                  "        ferry_returned_ = ferry_launch_(%s%%handle, ferry_shape_for_c_(%s)%s)\n"
                  "    end function\n",
                  or_nothing(p.statements), queue, shape, or_nothing(p.actuals));
    const text all[] = {p.dummies, p.declarations, p.c_dummies, p.c_declarations,
                        p.locals,  p.statements,   p.actuals};
    for (size_t k = 0; k < sizeof all / sizeof *all; k++)
        free(all[k].data);
    free_words(&scope);
}

static void append_scan(text *to, const char *type, const token *c_name, const char *name)
{
    word_list scope = new_scope();
    add_word(&scope, name);
    reserve_type(&scope, type);
    const char *dummy[] = {"queue", "kind", "in", "out", "total"};
    for (size_t k = 0; k < sizeof dummy / sizeof *dummy; k++)
        dummy[k] = claim_name(&scope, dummy[k], strlen(dummy[k]));
    char *all = formatted("%s, %s, %s, %s, %s", dummy[0], dummy[1], dummy[2], dummy[3], dummy[4]);
    append_format(to,
                  "\n    function %s(%s) &\n            result(ferry_returned_)\n"
                  "        type(ferry_queue), intent(in) :: %s\n"
                  "        integer(c_int), intent(in) :: %s\n"
                  "        %s, intent(in), target :: %s(..)\n"
                  "        %s, intent(inout), target :: %s(..)\n"
                  "        %s, intent(inout), optional, target :: %s\n"
                  "        integer(c_int) :: ferry_returned_\n"
                  "        procedure(ferry_c_scan_), bind(c, name=\"%.*s\") :: ferry_launch_\n"
                  "        ferry_returned_ = ferry_scan_with_(ferry_launch_, %s)\n"
                  "    end function\n",
                  name, all, dummy[0], dummy[1], type, dummy[2], type, dummy[3], type, dummy[4],
                  (int)c_name->length, c_name->at, all);
    free(all);
    free_words(&scope);
}

bool append_launch(text *to, type_table *types, const token_list *file, const token *c_name,
                   const char *name)
{
    argument_list list;
    if (!read_arguments(types, file, c_name, &list))
        return false;
    if (is_token(second_parameter(c_name), "ferry_shape"))
        append_kernel(to, &list, c_name, name);
    else if (list.count > 0)
        append_scan(to, list.at[list.count - 1].type, c_name, name);
    return true;
}
