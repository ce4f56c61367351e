#include "fortran.h"

#include "dependencies.h"
#include "fortran_launches.h"
#include "fortran_names.h"
#include "job.h"
#include "response_files.h"

#include <stdlib.h>
#include <string.h>

/* Short enough for the names of its inner modules. */
enum { LONGEST_MODULE_NAME = 48 };

typedef struct {
    command compile;
    text code;
    token_list tokens;
} kernel_file;

typedef struct {
    char *name;
    kernel_file *files;
    size_t file_count;
    type_table types;
    text exports, functions;
} module;

static const char imports[] =
    "    use ferry_arrays_, only: ferry_layout_of_ => layout_of\n"
    "    use ferry_layouts_, only: ferry_take_pointer_ => take_pointer, &\n"
    "        ferry_take_counted_ => take_counted, ferry_take_view_ => take_view\n"
    "    use ferry_queues_, only: ferry_queue\n"
    "    use ferry_shapes_, only: ferry_shape, ferry_c_shape_ => c_ferry_shape, &\n"
    "        ferry_shape_for_c_ => shape_for_c\n"
    "    use ferry_sorting_, only: ferry_c_scan_ => c_scan, ferry_scan_with_ => scan_with\n";

static char *name_module(const char *path)
{
    const char *slash = strrchr(path, '/'), *file = slash ? slash + 1 : path;
    if (!ends_with(file, ".F90"))
        die("--fortran writes a file whose name ends in .F90, which %s does not", path);
    char *name = formatted("%.*s", (int)(strlen(file) - strlen(".F90")), file);
    if (!is_fortran_name(name) || strlen(name) > LONGEST_MODULE_NAME)
        die("a module's name is a letter and up to %d letters, digits or underscores, not \"%s\"",
            LONGEST_MODULE_NAME - 1, name);
    return name;
}

static command parse_part(char **words, const char *path)
{
    word_list expanded = expand_response_files(words), plain = {0};
    /* CMake marks a group of options so. */
    for (size_t k = 0; k < expanded.count; k++)
        add_word(&plain, expanded.items[k] + (starts_with(expanded.items[k], "SHELL:") ? 6 : 0));
    add_all(&plain, (const char *[]){"-o", path, NULL});
    command parsed = parse_command(plain.items);
    if (parsed.compiler.count == 0)
        die("the compiler follows the module, as in: ferry-cc --fortran module.F90 cc kernels.c");
    free_words(&expanded);
    free_words(&plain);
    return parsed;
}

static bool preprocess(kernel_file *file, const command *first, word_list *prerequisites)
{
    word_list words = {0};
    add_words(&words, &file->compile.compiler);
    add_words(&words, &file->compile.options);
    add_include_options(&words, &file->compile);
    add_dependency_options(&words, first, first->output);
    add_all(&words, (const char *[]){"-w", "-E", file->compile.source, NULL});
    text messages;
    const bool succeeded = ask_program(&words, &file->code, &messages);
    fputs(messages.data, stderr);
    free(messages.data);
    file->tokens = read_tokens(file->code.data);
    if (first->dependencies.option)
        take_dependencies(first->output, prerequisites);
    return succeeded;
}

static bool read_files(module *made, const char *path, char **words, word_list *prerequisites)
{
    for (char **end = words; end; words = end ? end + 1 : NULL) {
        for (end = words; *end && strcmp(*end, "--") != 0;)
            end++;
        if (*end)
            *end = NULL;
        else
            end = NULL;
        made->files = grow(made->files, (made->file_count + 1) * sizeof *made->files);
        kernel_file *file = &made->files[made->file_count++];
        *file = (kernel_file){.compile = parse_part(words, path)};
        if (!preprocess(file, &made->files[0].compile, prerequisites))
            return false;
    }
    return true;
}

/* Kernels are named ahead of all types, which give way to them. */
static void add_launches(module *made)
{
    word_list *scope = &made->types.scope;
    size_t next_name = scope->count;
    for (const kernel_file *file = made->files; file < made->files + made->file_count; file++) {
        for (const token *each = NULL; (each = next_launch(&file->tokens, each));) {
            char *c_name = spell((phrase){each, each + 1});
            if (strcasecmp(c_name, made->name) == 0)
                die("the module cannot have the name of the kernel %s", c_name);
            const char *name = claim_name(scope, each->at, each->length);
            if (strcmp(name, c_name) != 0)
                fprintf(stderr, "%s:%d: warning: in Fortran, %s is called %s\n", each->file,
                        each->line, c_name, name);
            free(c_name);
        }
    }
    if (next_name == scope->count)
        die("%s defines no kernel", made->files[0].compile.source);
    for (const kernel_file *file = made->files; file < made->files + made->file_count; file++) {
        for (const token *each = NULL; (each = next_launch(&file->tokens, each));) {
            const char *name = scope->items[next_name++];
            if (append_launch(&made->functions, &made->types, &file->tokens, each, name))
                append_format(&made->exports, "    public :: %s\n", name);
        }
    }
}

/* The types have a module of their own, and so do the calls on arrays of each. */
static void append_inner_modules(text *to, const module *made, text *uses)
{
    const type_table *types = &made->types;
    append_format(to, "module %s_types_\n    use, intrinsic :: iso_c_binding\n    implicit none\n",
                  made->name);
    for (size_t k = 0; k < types->count; k++)
        append_format(to, "\n    type, bind(c) :: %s\n%s    end type\n", types->at[k].name,
                      types->at[k].components);
    append_format(to, "end module\n");
    append_format(uses, "    use %s_types_\n", made->name);
    for (size_t k = 0; k < types->count; k++) {
        if (!types->at[k].has_arrays)
            continue;
        append_format(to,
                      "\nmodule %s_arrays_%zu_\n"
                      "    use %s_types_, only: &\n        ferry_struct_ => %s\n"
                      "#define FERRY_ELEMENT_ type(ferry_struct_)\n"
                      "#include \"arrays_typed.inc\"\n"
                      "end module\n",
                      made->name, k, made->name, types->at[k].name);
        append_format(uses, "    use %s_arrays_%zu_, ferry_layout_of_ => layout_of\n", made->name,
                      k);
    }
}

static void write_module(const char *path, module *made)
{
    bool has_arrays = false;
    for (size_t k = 0; k < made->types.count; k++) {
        has_arrays |= made->types.at[k].has_arrays;
        if (made->types.at[k].is_public)
            append_format(&made->exports, "    public :: %s\n", made->types.at[k].name);
    }
    if (has_arrays)
        append_format(&made->exports, "    public :: ferry_allocate, ferry_free, ferry_copy, "
                                      "ferry_fill, ferry_graph_set\n");
    text source = {0}, uses = {0};
    append_format(&source,
                  "! Written by ferry-cc " FERRY_CC_VERSION ". Edit the kernels, not this.\n");
    append_inner_modules(&source, made, &uses);
    append_format(&source, "\nmodule %s\n%s%s    implicit none\n    private\n%s\ncontains\n%s",
                  made->name, uses.data, imports, made->exports.data, made->functions.data);
    append_format(&source, "end module\n");
    write_file(path, &source);
    free(source.data);
    free(uses.data);
}

bool write_fortran_module(const char *path, char **words)
{
    module made = {.name = name_module(path), .types.scope = new_scope()};
    word_list prerequisites = {0};
    add_word(&made.types.scope, made.name);
    append(&made.exports, "", 0);
    append(&made.functions, "", 0);
    const bool succeeded = read_files(&made, path, words, &prerequisites);
    if (succeeded) {
        add_launches(&made);
        write_module(path, &made);
        write_dependencies(&made.files[0].compile, &prerequisites, &(word_list){0});
    }
    for (size_t k = 0; k < made.file_count; k++) {
        free_command(&made.files[k].compile);
        free_tokens(&made.files[k].tokens);
        free(made.files[k].code.data);
    }
    free(made.files);
    free(made.name);
    free(made.exports.data);
    free(made.functions.data);
    free_type_table(&made.types);
    free_words(&prerequisites);
    return succeeded;
}
