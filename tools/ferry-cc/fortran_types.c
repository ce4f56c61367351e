#include "fortran_types.h"

#include "fortran_names.h"

#include <stdlib.h>
#include <string.h>

static const char *const numbers[] = {[C_BOOL] = "logical(c_bool)",
                                      [C_INT8] = "integer(c_int8_t)",
                                      [C_INT16] = "integer(c_int16_t)",
                                      [C_INT] = "integer(c_int)",
                                      [C_INT32] = "integer(c_int32_t)",
                                      [C_INT64] = "integer(c_int64_t)",
                                      [C_SIZE] = "integer(c_size_t)",
                                      [C_LONG] = "integer(c_long)",
                                      [C_FLOAT] = "real(c_float)",
                                      [C_DOUBLE] = "real(c_double)",
                                      [C_FLOAT_COMPLEX] = "complex(c_float_complex)",
                                      [C_DOUBLE_COMPLEX] = "complex(c_double_complex)"};

static void append_component(text *to, const char *type, const char *name, c_type shape)
{
    const bool is_long = strlen(type) + strlen(name) > 80;
    append_format(to, "        %s :: %s%s", type, is_long ? "&\n            " : "", name);
    for (int d = shape.rank - 1; d >= 0; d--)
        append_format(to, "%s%ld%s", d == shape.rank - 1 ? "(" : "", shape.extents[d],
                      d ? ", " : ")");
    append(to, "\n", 1);
}

static char *components_of(type_table *table, const token_list *file, const token *body,
                           const char **problem)
{
    c_members members = read_members(file, body);
    word_list names = {0};
    text components = {0};
    if (members.count == 0)
        *problem = "an empty struct";
    for (size_t k = 0; k < members.count && !*problem; k++) {
        const c_variable *member = &members.at[k];
        const char *type = fortran_type(table, file, member->type, FOR_COMPONENT, problem);
        if (type && !member->name)
            *problem = "a member without a name";
        else if (type)
            append_component(&components, type,
                             claim_name(&names, member->name->at, member->name->length),
                             member->type);
    }
    free_words(&names);
    free(members.at);
    if (!*problem)
        return components.data;
    free(components.data);
    return NULL;
}

/* Takes both strings. Files that share a struct through a header share its derived type. */
static derived_type *find_or_add(type_table *table, char *c_name, char *components)
{
    static const char *const intrinsic[] = {"integer",       "real",      "complex",
                                            "logical",       "character", "doubleprecision",
                                            "doublecomplex", NULL};
    for (derived_type *each = table->at; each && each < table->at + table->count; each++) {
        if (strcmp(each->c_name, c_name) == 0 && strcmp(each->components, components) == 0) {
            free(c_name);
            free(components);
            return each;
        }
    }
    word_list forbidden = {0};
    add_all(&forbidden, intrinsic);
    char *wanted = formatted("%s%s", c_name, is_taken(&forbidden, c_name) ? "_2" : "");
    const char *name = claim_name(&table->scope, wanted, strlen(wanted));
    free(wanted);
    free_words(&forbidden);
    table->at = grow(table->at, (table->count + 1) * sizeof *table->at);
    table->at[table->count] =
        (derived_type){name, c_name, formatted("type(%s)", name), components, false, false};
    return &table->at[table->count++];
}

const char *fortran_type(type_table *table, const token_list *file, c_type type, type_use use,
                         const char **problem)
{
    if (type.pointers > 0)
        return "type(c_ptr)";
    if (type.problem || type.base == C_VOID) {
        *problem = type.problem ? type.problem : "void";
        return NULL;
    }
    if (type.base != C_STRUCT)
        return numbers[type.base];
    char *components = components_of(table, file, type.body, problem);
    if (!components)
        return NULL;
    const token *name = name_of_struct(type.body);
    derived_type *found = find_or_add(
        table, name ? spell((phrase){name, name + 1}) : formatted("unnamed"), components);
    found->is_public |= use != FOR_LAYOUT;
    found->has_arrays |= use == FOR_ARRAYS;
    return found->spelling;
}

void free_type_table(type_table *table)
{
    for (size_t k = 0; k < table->count; k++) {
        free(table->at[k].c_name);
        free(table->at[k].spelling);
        free(table->at[k].components);
    }
    free(table->at);
    free_words(&table->scope);
}
