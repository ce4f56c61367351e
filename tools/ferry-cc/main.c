/* ferry-cc stands in front of a C compiler. It compiles a kernel file once for each instruction
 * set, embeds its text for the devices that compile at run time, and links all into one object. */
#include "dependencies.h"
#include "embed.h"
#include "explain.h"
#include "fortran.h"
#include "host_dialect.h"
#include "job.h"
#include "loop_report.h"
#include "optimisation.h"
#include "passes.h"
#include "response_files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char usage[] =
    "Usage: ferry-cc COMPILER [OPTION...] -c KERNELS.c -o KERNELS.o\n"
    "Compiles a Ferry kernel file for every device, with COMPILER and its usual options.\n"
    "\n"
    "  ferry-cc --only-marked COMPILER ...   run COMPILER alone unless -DFERRY_KERNEL_FILE_ is "
    "given\n"
    "  ferry-cc --embed NAME [-IDIR...] HEADER -o FILE.c\n"
    "                                        define the string NAME as HEADER with its includes\n"
    "  ferry-cc --text COMPILER [OPTION...] KERNELS.c\n"
    "                                        print the text that a GPU's compiler gets\n"
    "  ferry-cc --loops PASS COMPILER [OPTION...] KERNELS.c\n"
    "                                        say which loops baseline, avx2 or avx512 vectorises\n"
    "  ferry-cc --slips COMPILER [OPTION...] KERNELS.c\n"
    "                                        fail with a message if a Ferry macro is misused\n"
    "  ferry-cc --fortran MODULE.F90 COMPILER [OPTION...] KERNELS.c [-- COMPILER ...]...\n"
    "                                        write a Fortran module of the launch functions\n";

static char *symbol_for(const text *source)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < source->length; i++)
        hash = (hash ^ (unsigned char)source->data[i]) * 0x100000001b3U;
    return formatted("ferry_source_%016" PRIx64 "_", hash);
}

static bool link_parts(const command *compile, const host_view *host, const word_list *parts)
{
    word_list words = {0};
    add_words(&words, &compile->compiler);
    add_all(&words,
            (const char *[]){"-w", "-fPIC", "-r", "-nostdlib", "-o", compile->output, NULL});
    add_words(&words, parts);
    text messages;
    bool succeeded = finish_job_silently(start_job(&words, true), &messages);
    if (succeeded || !explain_duplicates(compile, host, messages.data))
        fputs(messages.data, stderr);
    free(messages.data);
    return succeeded;
}

static bool compile_with_text(const command *compile, const host_view *host,
                              const device_text *source)
{
    char *symbol = symbol_for(&source->content);
    char *declaration =
        formatted("__attribute__((weak, visibility(\"hidden\"))) const char %s[]", symbol);
    char *source_path = formatted("%s.source.c", compile->output);
    write_as_string(source_path, declaration, &source->content);

    word_list parts = {0}, prerequisites = {0};
    bool succeeded =
        compile_passes(compile, host, symbol, &parts) && means_the_same_on_devices(compile, host);
    for (size_t i = 0; i < parts.count; i++)
        take_dependencies(parts.items[i], &prerequisites);
    if (succeeded)
        write_dependencies(compile, &prerequisites, &source->files);
    add_word(&parts, source_path);
    succeeded = succeeded && link_parts(compile, host, &parts);

    for (size_t i = 0; i < parts.count; i++)
        unlink(parts.items[i]);
    free_words(&prerequisites);
    free_words(&parts);
    free(source_path);
    free(declaration);
    free(symbol);
    return succeeded;
}

static bool view_host(const command *compile, bool with_host_code, host_view *view)
{
    char *failure = ask_host(compile, default_options, with_host_code, view);
    if (!failure)
        return true;
    show_failure_of(compile, failure);
    free(failure);
    return false;
}

/* Kernels do not see a header inside #if FERRY_HOST_CODE, and must not make up for its macros. */
static bool defaults_hide_nothing(const command *compile, const host_view *kernels,
                                  const word_list *defaults)
{
    host_view host = {0};
    bool agree = defaults->count == 0 || view_host(compile, true, &host);
    for (size_t i = 0; agree && i < defaults->count; i++) {
        const host_macro *theirs = find_macro(&host, defaults->items[i], host.macro_count);
        const host_macro *ours = find_macro(kernels, defaults->items[i], kernels->macro_count);
        if (!theirs || !ours || theirs->place < 0 || ours->place < 0)
            continue;
        const inclusion *header = &host.inclusions[theirs->place];
        const inclusion *fallback = &kernels->inclusions[ours->place];
        agree = is_same_file(&header->file, &fallback->file) ||
                strcmp(theirs->directive, ours->directive) == 0;
        if (!agree)
            fprintf(stderr,
                    "ferry-cc: host code has `%s` from %s, but kernels would take `%s` from %s. "
                    "Include the header outside #if FERRY_HOST_CODE\n",
                    theirs->directive, header->path, ours->directive, fallback->path);
    }
    free_host_view(&host);
    return agree;
}

static bool compile_kernel_file(const command *compile)
{
    host_view host;
    if (!view_host(compile, false, &host))
        return false;
    device_text source = flatten_source(compile->source, &host, KERNEL_FILE_HEADING);
    bool succeeded = defaults_hide_nothing(compile, &host, &source.defaults) &&
                     compile_with_text(compile, &host, &source);
    free_device_text(&source);
    free_host_view(&host);
    return succeeded;
}

/* A node may have no C compiler, and the GPU's says more about a file that this one refuses. */
static bool print_text(const command *request)
{
    host_view host;
    char *failure = ask_host(request, (const char *[]){NULL}, false, &host);
    if (failure)
        host = assume_host(request);
    free(failure);
    device_text source = flatten_source(request->source, &host, KERNEL_FILE_HEADING);
    bool succeeded = fputs(source.content.data, stdout) >= 0 && fflush(stdout) == 0;
    free_device_text(&source);
    free_host_view(&host);
    return succeeded;
}

static bool print_loops(const command *request, const char *pass_name)
{
    host_view host;
    if (!view_host(request, false, &host))
        return false;
    word_list narrow;
    bool succeeded = obeys_rules(request, &host, &narrow) &&
                     means_the_same_on_devices(request, &host) &&
                     report_loops(request, &host, pass_name, &narrow);
    free_words(&narrow);
    free_host_view(&host);
    return succeeded;
}

static void embed_header(const command *request)
{
    host_view host = assume_host(request);
    device_text source = flatten_source(request->source, &host, "");
    char *declaration = formatted("const char %s[]", request->compiler.items[0]);
    write_as_string(request->output, declaration, &source.content);
    free(declaration);
    free_device_text(&source);
    free_host_view(&host);
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        bool asked = argc == 2 && strcmp(argv[1], "--help") == 0;
        fputs(usage, asked ? stdout : stderr);
        return asked ? 0 : 2;
    }
    if (strcmp(argv[1], "--fortran") == 0)
        return write_fortran_module(argv[2], argv + 3) ? 0 : 1;
    bool only_marked = strcmp(argv[1], "--only-marked") == 0;
    bool embed_only = strcmp(argv[1], "--embed") == 0;
    bool text_only = strcmp(argv[1], "--text") == 0;
    bool slips_only = strcmp(argv[1], "--slips") == 0;
    const char *pass_name = strcmp(argv[1], "--loops") == 0 ? argv[2] : NULL;
    char **words =
        argv + (pass_name ? 3 : 1 + (only_marked || embed_only || text_only || slips_only));
    word_list expanded = expand_response_files(words);
    if (only_marked && !has_word(&expanded, "-DFERRY_KERNEL_FILE_")) {
        execvp(words[0], words);
        die("cannot run %s: %s", words[0], strerror(errno));
    }

    if (expanded.count == 0)
        die("no kernel file was named");
    command parsed = parse_command(expanded.items);
    free_words(&expanded);
    if (parsed.compiler.count == 0)
        die("the compiler comes first, as in: ferry-cc cc -c kernels.c");
    bool succeeded = true;
    if (embed_only)
        embed_header(&parsed);
    else if (pass_name)
        succeeded = print_loops(&parsed, pass_name);
    else if (slips_only)
        succeeded = has_no_slips(&parsed);
    else
        succeeded = text_only ? print_text(&parsed) : compile_kernel_file(&parsed);
    free_command(&parsed);
    return succeeded ? 0 : 1;
}
