/* ferry-cc stands in front of a C compiler. It compiles a kernel file once for each instruction
 * set, embeds its text for the devices that compile at run time, and links all into one object. */
#include "embed.h"

#include <errno.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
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
static const struct {
    const char *name;
    const char *options[16];
} passes[] = {
    {"baseline", {NULL}},
#ifdef __x86_64__
    {"avx2", {"-DFERRY_PASS_=_avx2", "-w", AVX2_OPTIONS}},
    {"avx512",
     {"-DFERRY_PASS_=_avx512", "-w", AVX2_OPTIONS, "-mavx512f", "-mavx512cd", "-mavx512dq",
      "-mavx512bw", "-mavx512vl", "-mprefer-vector-width=512"}},
#endif
    /* The last. AddressSanitizer's calls at each access go to the check device, not to its library.
     */
    {"check",
     {"-DFERRY_PASS_=_check", "-DFERRY_CHECK_PASS_", "-w", "-O0", "-U_FORTIFY_SOURCE",
      "-fno-stack-protector", "-fno-sanitize=thread", "-fsanitize=address",
      "-fno-sanitize-recover=address", "-fno-sanitize-address-use-after-scope"}},
};
enum { PASS_COUNT = sizeof passes / sizeof *passes };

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

typedef struct {
    pid_t process;
    FILE *messages; /* NULL if they go straight to the user */
} job;

static void add_all(word_list *list, const char *const *words)
{
    for (; *words; words++)
        add_word(list, *words);
}

/* Starts the command, and frees it. */
static job start(word_list *words, bool hold_messages)
{
    job started = {0, hold_messages ? tmpfile() : NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (started.messages)
        posix_spawn_file_actions_adddup2(&actions, fileno(started.messages), STDERR_FILENO);
    int error =
        posix_spawnp(&started.process, words->items[0], &actions, NULL, words->items, environ);
    if (error)
        die("cannot run %s: %s", words->items[0], strerror(error));
    posix_spawn_file_actions_destroy(&actions);
    free_words(words);
    return started;
}

static bool finish(job running, bool show_failure)
{
    int status;
    bool succeeded = waitpid(running.process, &status, 0) > 0 && status == 0;
    if (running.messages) {
        rewind(running.messages);
        for (int byte; !succeeded && show_failure && (byte = getc(running.messages)) != EOF;)
            putc(byte, stderr);
        fclose(running.messages);
    }
    return succeeded;
}

static bool is_clang(const command *compile)
{
    word_list words = {0};
    add_words(&words, &compile->compiler);
    /* gcc has no such option. */
    add_all(&words,
            (const char *[]){"-Qunused-arguments", "-fsyntax-only", "-xc", "/dev/null", NULL});
    return finish(start(&words, true), false);
}

static job start_pass(const command *compile, int pass, const char *symbol, const char *object)
{
    word_list words = {0};
    add_words(&words, &compile->compiler);
    add_all(&words, default_options);
    add_words(&words, &compile->options);
    add_all(&words, passes[pass].options);
    if (pass == PASS_COUNT - 1)
        add_all(&words, is_clang(compile) ? clang_check_options : gcc_check_options);
    if (pass == 0) {
        char *definition = formatted("-DFERRY_SOURCE_=%s", symbol);
        add_word(&words, definition);
        add_words(&words, &compile->dependency_options);
        free(definition);
    }
    /* Link-time optimisation could inline one instruction set's code into another's. */
    add_all(&words, (const char *[]){"-fno-lto", "-c", compile->source, "-o", object, NULL});
    return start(&words, pass > 0);
}

static char *symbol_for(const text *source)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < source->length; i++)
        hash = (hash ^ (unsigned char)source->data[i]) * 0x100000001b3U;
    return formatted("ferry_source_%016" PRIx64 "_", hash);
}

/* Renames __asan_X to ferry__X in an object file. The length stays, so nothing else moves. */
static void redirect_instrumentation(const char *object)
{
    static const char from[8] = "\0__asan_", to[8] = "\0ferry__";
    text content = read_file(object);
    char *end = content.data + content.length;
    for (char *at = content.data; (at = memmem(at, (size_t)(end - at), from, sizeof from));)
        memcpy(at, to, sizeof to);
    write_file(object, &content);
    free(content.data);
}

static bool link_parts(const command *compile, const word_list *parts)
{
    word_list words = {0};
    add_words(&words, &compile->compiler);
    add_all(&words,
            (const char *[]){"-w", "-fPIC", "-r", "-nostdlib", "-o", compile->output, NULL});
    add_words(&words, parts);
    if (finish(start(&words, false), true))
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

    word_list parts = {0};
    job jobs[PASS_COUNT];
    bool checked = !strstr(compile->definitions.data ? compile->definitions.data : "",
                           "#define FERRY_NO_CHECK_DEVICE ");
    int pass_count = checked ? PASS_COUNT : PASS_COUNT - 1;
    for (int pass = 0; pass < pass_count; pass++) {
        char *object = formatted("%s.%s.o", compile->output, passes[pass].name);
        jobs[pass] = start_pass(compile, pass, symbol, object);
        add_word(&parts, object);
        free(object);
    }
    add_word(&parts, source_path);

    bool succeeded = true;
    for (int pass = 0; pass < pass_count; pass++)
        succeeded &= finish(jobs[pass], succeeded);
    if (succeeded && checked)
        redirect_instrumentation(parts.items[PASS_COUNT - 1]);
    succeeded = succeeded && link_parts(compile, &parts);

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
