/* C source and what goes with it: ferry-cc's directives and command lines, and a driver's log. */
#include "fuzz.h"

#include "backends/opencl/dialects.h"
#include "ferry-cc/directives.h"
#include "ferry-cc/embed.h"

#include <stdlib.h>
#include <string.h>

static void check_places(const scanned_file *file)
{
    size_t at = 0;
    int line = 1;
    for (size_t k = 0; k < file->count; k++) {
        const directive *each = &file->directives[k];
        REQUIRE(at <= each->begin && each->begin < each->end && each->end <= file->content.length);
        REQUIRE(memchr(file->content.data + each->begin, '#', each->end - each->begin));
        for (; at < each->end; at++)
            line += file->content.data[at] == '\n';
        REQUIRE(each->next_line == line);
    }
}

static void check_crlf(const scanned_file *file, const char *source)
{
    scanned_file twin = scan_file(scratch_file_with_crlf("twin.c", source, strlen(source)));
    REQUIRE(twin.count == file->count && !twin.guard == !file->guard);
    for (size_t k = 0; k < file->count; k++)
        REQUIRE(!strcmp(twin.directives[k].keyword, file->directives[k].keyword) &&
                twin.directives[k].next_line == file->directives[k].next_line);
    free_scanned_file(&twin);
}

/* ferry-cc exits past its limit on nesting, and must not read other files of this machine. */
static bool can_flatten(const scanned_file *file)
{
    for (size_t k = 0; k < file->count; k++)
        if (strchr(file->directives[k].argument, '/'))
            return false;
    return file->count < 200;
}

static void fuzz_directives(const char *source, size_t size)
{
    (void)size;
    const char *path = scratch_file("kernel.c", source, strlen(source));
    scanned_file file = scan_file(path);
    check_places(&file);
    if (!strchr(source, '\r'))
        check_crlf(&file, source);
    if (can_flatten(&file)) {
        device_text flat = flatten_source(path, &(host_view){0}, "");
        REQUIRE(strstr(flat.content.data, "#line 1 ") &&
                (file.count || strstr(source, "double") ||
                 strstr(flat.content.data, file.content.data)));
        free_device_text(&flat);
    }
    free_scanned_file(&file);
}

/* Every word becomes an option, since ferry-cc exits unless there is exactly one source. */
static void fuzz_compiler_flags(const char *line, size_t size)
{
    (void)size;
    int count;
    char **given = words_of("cc", line, &count);
    word_list words = {0};
    for (int k = 0; k < count; k++) {
        char *word = formatted("%s%s%s", k ? "-" : "", given[k],
                               starts_with(given[k], "Wp,") ? ",value" : "");
        add_word(&words, word);
        free(word);
    }
    add_word(&words, "-c");
    add_word(&words, "kernel.c");
    command parsed = parse_command(words.items);
    REQUIRE(parsed.compiler.count == 1 && !strcmp(parsed.source, "kernel.c") && parsed.output);
    free_command(&parsed);
    free_words(&words);
}

static size_t count_lines(const char *lines)
{
    size_t count = 0;
    for (; *lines; lines++)
        count += *lines == '\n';
    return count;
}

/* The input serves as both the log and the source. */
static void fuzz_dialects(const char *source, size_t size)
{
    (void)size;
    char *log = ferry_opencl_restore_places(source, source);
    char *named = ferry_opencl_name_variadics(source);
    REQUIRE(log && count_lines(log) == count_lines(source));
    REQUIRE(named && count_lines(named) == count_lines(source));
    size_t length = strlen(named);
    ferry_opencl_narrow_long_long(named);
    REQUIRE(strlen(named) == length && count_lines(named) == count_lines(source));
    char *worked = ferry_opencl_work_out_complements(named);
    REQUIRE(worked && count_lines(worked) == count_lines(source));
    free(worked);
    free(log);
    free(named);
}

const fuzz_target source_targets[] = {
    {"directives", 1500, fuzz_directives,
     SEEDS("#ifndef A /* x */\n#define A\n#include <math.h>\n#include \"b.h\" // y\n#endif\n",
           "\xef\xbb\xbf#pragma once\n # if FERRY_HOST_CODE\n#else\n#define B \\\n 1\n#endif",
           "char *s = \"/*\\\"\", c = '\\'';\n/*\n#no\n*/ #include <assert.h>\n"),
     NULL},
    {"compiler-flags", 2000, fuzz_compiler_flags,
     SEEDS("DA=1 UB Iinc isystem=sys iquote q include h MD oout.o",
           "MMD MFd MTt O2 -param=a xc Wp,-DA,-MD,d"),
     NULL},
    {"dialects", 3000, fuzz_dialects,
     SEEDS("#line 7 \"a.c\"\n#define F(a, ...) g(__VA_ARGS__)\n<kernel>:3:1: error\ninput.cl:2: x",
           "#define U(n) n##ULL\nlong /* a */ long x = 1LL; printf(\"%5lld\" \"%zu\", x); // b"),
     NULL},
    {0},
};
