#include "c_types.h"

#include "c_constants.h"

#include <string.h>

static const char *const ignored_words[] = {"typedef",       "volatile",   "register",
                                            "restrict",      "__restrict", "__restrict__",
                                            "__extension__", NULL};
static const char *const number_words[] = {"int",      "signed", "unsigned", "char", "short",
                                           "long",     "void",   "_Bool",    "bool", "float",
                                           "_Complex", "double", NULL};
static const char *const tag_words[] = {"struct", "union", "enum", NULL};
static const char *const attribute_words[] = {"__attribute__", "_Alignas", NULL};
static const char odd_layout[] = "a packed, aligned or vector type";

static const struct {
    const char *name;
    c_base base;
} known_typedefs[] = {
    {"int32_t", C_INT32},           {"uint32_t", C_INT32}, {"int64_t", C_INT64},
    {"uint64_t", C_INT64},          {"size_t", C_SIZE},    {"ferry_c32", C_FLOAT_COMPLEX},
    {"ferry_c64", C_DOUBLE_COMPLEX}};

static c_type read_specifiers(const token_list *file, const token **at, const token *end);

static bool is_pragma(const token *each)
{
    return *each->at == '#';
}

/* Moves past any, and tells whether one of them changes a layout. */
static bool skip_attributes(const token **at, const token *end)
{
    static const char *const changes[] = {
        "_Alignas",   "aligned",         "__aligned__", "packed",
        "__packed__", "ext_vector_type", "vector_size", "__vector_size__",
        "mode",       "__mode__",        NULL};
    bool changes_layout = false;
    while (*at + 1 < end && is_any_token(*at, attribute_words)) {
        for (const token *last = (*at)[1].last; *at <= last; ++*at)
            changes_layout |= is_any_token(*at, changes);
    }
    return changes_layout;
}

static bool is_under_pragma_pack(const token_list *file, const token *body)
{
    int pushes = 0;
    bool is_set = false;
    for (const token *each = file->begin; each < body; each++) {
        if (!starts_with(each->at, "#pragma pack"))
            continue;
        const char *argument = each->at + strlen("#pragma pack");
        argument += strspn(argument, " (");
        if (starts_with(argument, "push") || starts_with(argument, "pop"))
            pushes += starts_with(argument, "push") ? 1 : -1;
        else
            is_set = *argument != ')';
    }
    return is_set || pushes > 0;
}

static const token *end_of_declaration(const token *each, const token *end)
{
    while (each < end && !is_token(each, ";"))
        each = each->last + 1;
    return each;
}

static void add_dimension(const token_list *file, const token *open, int place, c_type *type)
{
    long extent;
    if (type->rank == MOST_DIMENSIONS ||
        !evaluate_constant(file, (phrase){open + 1, open->last}, &extent) || extent < 1) {
        *type = (c_type){.problem = "an array whose length is not made of numbers and enumerators"};
        return;
    }
    for (int d = type->rank++; d > place; d--)
        type->extents[d] = type->extents[d - 1];
    type->extents[place] = extent;
}

/* Leaves `*at` on the comma after it, or at `end`. */
static c_variable read_declarator(const token_list *file, c_type type, const token **at,
                                  const token *end)
{
    const token *name = NULL;
    const char *problem = NULL;
    for (int dimensions = 0; *at < end && !is_token(*at, ",");) {
        const token *each = *at;
        if (skip_attributes(at, end))
            problem = odd_layout;
        if (*at != each)
            continue;
        if (is_token(each, "*")) {
            type.pointers++;
            type.rank = 0;
        } else if (is_token(each, "[") && !problem) {
            add_dimension(file, each, dimensions++, &type);
            problem = type.rank ? NULL : type.problem;
        } else if (is_token(each, ":")) {
            problem = "a bit-field";
        } else if (is_token(each, "(")) {
            problem = "a declarator in parentheses";
        } else if (!name && is_name(each) && !is_token(each, "const") &&
                   !is_any_token(each, ignored_words)) {
            name = each;
        }
        *at = each->last + 1;
    }
    return (c_variable){problem ? (c_type){.problem = problem} : type, name};
}

/* Whether the declaration has the name outside its brackets. */
static bool mentions(phrase declaration, const token *name)
{
    const token *each = declaration.begin;
    while (each < declaration.end && !is_same_name(each, name))
        each = each->last + 1;
    return each < declaration.end;
}

static c_type read_typedef(const token_list *file, const token *name)
{
    for (size_t k = 0; k < sizeof known_typedefs / sizeof *known_typedefs; k++) {
        if (is_token(name, known_typedefs[k].name))
            return (c_type){.base = known_typedefs[k].base};
    }
    for (const token *each = file->begin; each < name; each = each->last + 1) {
        if (!is_token(each, "typedef"))
            continue;
        const token *at = each, *end = end_of_declaration(each, file->end);
        if (end > name || !mentions((phrase){each, end}, name))
            continue;
        for (c_type base = read_specifiers(file, &at, end); at < end; at++) {
            c_variable defined = read_declarator(file, base, &at, end);
            if (defined.name && is_same_name(defined.name, name))
                return defined.type;
        }
    }
    return (c_type){.problem = "a type that Fortran lacks"};
}

static const token *find_body(const token_list *file, const token *keyword, const token *tag)
{
    for (const token *each = file->begin; each + 2 < file->end;
         each = next_outside_functions(file, each)) {
        if (is_same_name(each, keyword) && is_same_name(each + 1, tag) && is_token(each + 2, "{"))
            return each + 2;
    }
    return NULL;
}

/* A struct, a union or an enum. */
static c_type read_tagged(const token_list *file, const token **at, const token *end)
{
    const token *keyword = (*at)++;
    bool is_odd = skip_attributes(at, end);
    const token *tag = *at < end && is_name(*at) ? (*at)++ : NULL, *body = NULL;
    if (*at < end && is_token(*at, "{")) {
        body = *at;
        *at = body->last + 1;
    } else if (tag) {
        body = find_body(file, keyword, tag);
    }
    if (is_token(keyword, "union"))
        return (c_type){.problem = "a union"};
    if (!body)
        return (c_type){.problem = "a type without a plain definition"};
    const token *after = body->last + 1;
    if (is_odd || skip_attributes(&after, file->end))
        return (c_type){.problem = odd_layout};
    if (is_token(keyword, "enum"))
        return (c_type){.base = C_INT};
    return is_under_pragma_pack(file, body) ? (c_type){.problem = odd_layout}
                                            : (c_type){.base = C_STRUCT, .body = body};
}

static c_type number_of(const word_list *words)
{
    const bool is_complex = has_word(words, "_Complex");
    if (has_word(words, "double") && has_word(words, "long"))
        return (c_type){.problem = "a long double"};
    if (has_word(words, "double"))
        return (c_type){.base = is_complex ? C_DOUBLE_COMPLEX : C_DOUBLE};
    if (has_word(words, "float"))
        return (c_type){.base = is_complex ? C_FLOAT_COMPLEX : C_FLOAT};
    if (has_word(words, "void"))
        return (c_type){.base = C_VOID};
    if (has_word(words, "_Bool") || has_word(words, "bool"))
        return (c_type){.base = C_BOOL};
    if (has_word(words, "char") || has_word(words, "short"))
        return (c_type){.base = has_word(words, "char") ? C_INT8 : C_INT16};
    return (c_type){.base = has_word(words, "long") ? C_LONG : C_INT};
}

static c_type read_specifiers(const token_list *file, const token **at, const token *end)
{
    c_type type = {0};
    word_list numbers = {0};
    bool is_const = false, is_odd = false, has_type = false;
    while (is_odd |= skip_attributes(at, end), *at < end) {
        const token *each = *at;
        if (is_any_token(each, tag_words)) {
            type = read_tagged(file, at, end);
            has_type = true;
            continue;
        }
        if (is_any_token(each, number_words)) {
            for (const char *const *word = number_words; *word; word++) {
                if (is_token(each, *word))
                    add_word(&numbers, *word);
            }
            type = number_of(&numbers);
            has_type = true;
        } else if (is_token(each, "const")) {
            is_const = true;
        } else if (!is_any_token(each, ignored_words)) {
            if (!is_name(each) || (has_type && !is_token(each, "__int128")))
                break;
            type = read_typedef(file, each);
            has_type = true;
        }
        ++*at;
    }
    free_words(&numbers);
    type.is_const |= is_const && type.pointers == 0;
    return is_odd ? (c_type){.problem = odd_layout} : type;
}

c_variable read_parameter(const token_list *file, phrase words)
{
    c_type base = read_specifiers(file, &words.begin, words.end);
    return read_declarator(file, base, &words.begin, words.end);
}

c_members read_members(const token_list *file, const token *body)
{
    c_members members = {0};
    for (const token *at = body + 1, *end; at < body->last; at = end + 1) {
        end = is_pragma(at) ? at : end_of_declaration(at, body->last);
        if (at == end || is_token(at, "_Static_assert"))
            continue;
        const c_type base = read_specifiers(file, &at, end);
        do {
            members.at = grow(members.at, (members.count + 1) * sizeof *members.at);
            members.at[members.count++] = read_declarator(file, base, &at, end);
        } while (at++ < end);
    }
    return members;
}

const token *name_of_struct(const token *body)
{
    const bool has_tag = !is_token(body - 1, "struct");
    const token *before = body - (has_tag ? 3 : 2), *after = body->last + 1;
    if (is_token(before, "typedef") && is_name(after) && !is_token(after + 1, "["))
        return after;
    return has_tag ? body - 1 : NULL;
}
