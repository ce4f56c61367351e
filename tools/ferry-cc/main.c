/* ferry-cc stands in front of a C compiler. It compiles a kernel file once for each instruction
 * set, embeds its text for the devices that compile at run time, and links all into one object. */
#include "embed.h"
#include "job.h"
#include "openacc.h"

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
    "                                        define the string NAME as HEADER with its includes\n";

/* Ahead of the user's options, which may override them. They match what GPUs do. */
static const char *const default_options[] = {"-fopenmp-simd",      "-DFERRY_HAS_OPENMP_SIMD_",
                                              "-ffp-contract=fast", "-fno-math-errno",
                                              "-Wno-psabi",         NULL};

#define AVX2_OPTIONS "-mavx2", "-mfma", "-mbmi", "-mbmi2"

/* The first pass also holds the launch functions, and speaks for all in warnings. */
typedef enum { BASELINE, AVX2, AVX512, CHECK, OPENACC, PASS_COUNT } pass;

static const struct {
    const char *name;
    const char *options[16];
} passes[PASS_COUNT] = {
    [BASELINE] = {"baseline", {NULL}},
#ifdef __x86_64__
    [AVX2] = {"avx2", {"-DFERRY_PASS_=_avx2", "-w", AVX2_OPTIONS}},
    [AVX512] = {"avx512",
                {"-DFERRY_PASS_=_avx512", "-w", AVX2_OPTIONS, "-mavx512f", "-mavx512cd",
                 "-mavx512dq", "-mavx512bw", "-mavx512vl", "-mprefer-vector-width=512"}},
#endif
    /* AddressSanitizer's calls at each access go to the check device, not to its library. */
    [CHECK] = {"check",
               {"-DFERRY_PASS_=_check", "-DFERRY_CHECK_PASS_", "-w", "-O0", "-U_FORTIFY_SOURCE",
                "-fno-stack-protector", "-fno-sanitize=thread", "-fsanitize=address",
                "-fno-sanitize-recover=address", "-fno-sanitize-address-use-after-scope"}},
    [OPENACC] = {"openacc", {"-DFERRY_PASS_=_openacc", "-DFERRY_OPENACC_PASS_", "-w"}},
};

/* A call for every access, and nothing else of the sanitizer. */
static const char *const gcc_check_options[] = {
    "--param=asan-instrumentation-with-call-threshold=0", "--param=asan-stack=0",
    "--param=asan-globals=0", NULL};
// clang-format off
static const char *const clang_check_options[] = {
    "-mllvm", "-asan-instrumentation-with-call-threshold=0",
    "-mllvm", "-asan-stack=0",
    "-mllvm", "-asan-globals=0",
    "-mllvm", "-asan-opt=0",
    "-mllvm", "-asan-with-comdat=0", NULL};
// clang-format on

static bool is_clang(const command *compile)
{
    word_list words = {0};
    add_words(&words, &compile->compiler);
    /* gcc has no such option. */
    add_all(&words,
            (const char *[]){"-Qunused-arguments", "-fsyntax-only", "-xc", "/dev/null", NULL});
    return finish_job(start_job(&words, true), false);
}

static bool defines(const command *compile, const char *name)
{
    char *directive = formatted("#define %s ", name);
    bool found = compile->definitions.data && strstr(compile->definitions.data, directive);
    free(directive);
    return found;
}

/* How one kernel file is built. */
typedef struct {
    const command *compile;
    const char *symbol; /* of its text */
    bool by_clang;
    bool is_second_try;        /* of the OpenACC pass */
    char *objects[PASS_COUNT]; /* NULL for a pass that is left out */
} plan;

static plan make_plan(const command *compile, const char *symbol)
{
    plan made = {.compile = compile, .symbol = symbol, .by_clang = is_clang(compile)};
    bool left_out[PASS_COUNT] = {[CHECK] = defines(compile, "FERRY_NO_CHECK_DEVICE"),
                                 [OPENACC] = !has_openacc || made.by_clang ||
                                             defines(compile, "FERRY_NO_OPENACC_DEVICE")};
    for (pass each = BASELINE; each < PASS_COUNT; each++) {
        if (passes[each].name && !left_out[each])
            made.objects[each] = formatted("%s.%s.o", compile->output, passes[each].name);
    }
    return made;
}

static job start_pass(const plan *build, pass which)
{
    const command *compile = build->compile;
    word_list words = {0};
    add_words(&words, &compile->compiler);
    add_all(&words, default_options);
    add_words(&words, &compile->options);
    add_all(&words, passes[which].options);
    if (which == CHECK)
        add_all(&words, build->by_clang ? clang_check_options : gcc_check_options);
    if (which == OPENACC)
        add_openacc_options(&words, build->is_second_try);
    if (which == BASELINE) {
        char *definition = formatted("-DFERRY_SOURCE_=%s", build->symbol);
        add_word(&words, definition);
        if (build->objects[OPENACC])
            add_word(&words, openacc_slot_option);
        add_words(&words, &compile->dependency_options);
        free(definition);
    }
    /* Link-time optimisation could inline one instruction set's code into another's. */
    add_all(&words,
            (const char *[]){"-fno-lto", "-c", compile->source, "-o", build->objects[which], NULL});
    return start_job(&words, which != BASELINE);
}

static bool finish_openacc_pass(plan build)
{
    if (seal_openacc_object(build.compile, build.objects[OPENACC], false))
        return true;
    build.is_second_try = true;
    return finish_job(start_pass(&build, OPENACC), true) &&
           seal_openacc_object(build.compile, build.objects[OPENACC], true);
}

static bool run_passes(const plan *build)
{
    job jobs[PASS_COUNT];
    for (pass each = BASELINE; each < PASS_COUNT; each++) {
        if (build->objects[each])
            jobs[each] = start_pass(build, each);
    }
    bool succeeded = true;
    for (pass each = BASELINE; each < PASS_COUNT; each++) {
        if (build->objects[each])
            succeeded &= finish_job(jobs[each], succeeded);
    }
    if (succeeded && build->objects[CHECK])
        replace_in_file(build->objects[CHECK], "\0__asan_", "\0ferry__", 8);
    return succeeded && (!build->objects[OPENACC] || finish_openacc_pass(*build));
}

static char *symbol_for(const text *source)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < source->length; i++)
        hash = (hash ^ (unsigned char)source->data[i]) * 0x100000001b3U;
    return formatted("ferry_source_%016" PRIx64 "_", hash);
}

static bool link_parts(const command *compile, const word_list *parts)
{
    word_list words = {0};
    add_words(&words, &compile->compiler);
    add_all(&words,
            (const char *[]){"-w", "-fPIC", "-r", "-nostdlib", "-o", compile->output, NULL});
    add_words(&words, parts);
    if (run_job(&words))
        return true;
    fprintf(stderr,
            "ferry-cc: %s is compiled once for each instruction set, so its other functions and "
            "variables must be static, or inside #if FERRY_HOST_CODE\n",
            compile->source);
    return false;
}

static bool compile_kernel_file(const command *compile)
{
    text source = flatten_kernel_file(compile);
    char *symbol = symbol_for(&source);
    char *declaration =
        formatted("__attribute__((weak, visibility(\"hidden\"))) const char %s[]", symbol);
    char *source_path = formatted("%s.source.c", compile->output);
    write_as_string(source_path, declaration, &source);

    plan build = make_plan(compile, symbol);
    word_list parts = {0};
    for (pass each = BASELINE; each < PASS_COUNT; each++) {
        if (build.objects[each])
            add_word(&parts, build.objects[each]);
    }
    add_word(&parts, source_path);
    bool succeeded = run_passes(&build) && link_parts(compile, &parts);

    for (pass each = BASELINE; each < PASS_COUNT; each++)
        free(build.objects[each]);
    for (size_t i = 0; i < parts.count; i++)
        unlink(parts.items[i]);
    free_words(&parts);
    free(source_path);
    free(declaration);
    free(symbol);
    free(source.data);
    return succeeded;
}

static void embed_header(const command *request)
{
    text source = flatten_source(request);
    char *declaration = formatted("const char %s[]", request->compiler.items[0]);
    write_as_string(request->output, declaration, &source);
    free(declaration);
    free(source.data);
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        bool asked = argc == 2 && strcmp(argv[1], "--help") == 0;
        fputs(usage, asked ? stdout : stderr);
        return asked ? 0 : 2;
    }
    bool only_marked = strcmp(argv[1], "--only-marked") == 0;
    bool embed_only = strcmp(argv[1], "--embed") == 0;
    char **words = argv + 1 + (only_marked || embed_only);
    if (only_marked && !is_one_of("-DFERRY_KERNEL_FILE_", (const char *const *)words)) {
        execvp(words[0], words);
        die("cannot run %s: %s", words[0], strerror(errno));
    }

    command parsed = parse_command(words);
    if (parsed.compiler.count == 0)
        die("the compiler comes first, as in: ferry-cc cc -c kernels.c");
    bool succeeded = true;
    if (embed_only)
        embed_header(&parsed);
    else
        succeeded = compile_kernel_file(&parsed);
    free_command(&parsed);
    return succeeded ? 0 : 1;
}
