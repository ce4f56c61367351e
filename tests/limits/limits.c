/* Input past each limit in docs/limits.md is refused within a cap on memory and CPU time. */
#include "script.h"

#include <ferry/file.h>

#include <stdlib.h>

#define BANNER "echo %%MatrixMarket matrix coordinate real general; "
#define BIG_BANNER BANNER "echo 100000 100000 100000; echo 1 1 1; "
#define PADDING "more than 16 MiB of text hold few values"
#define INFO " | ferry matrix info -"
#define SUITE " | ferry spatter -r1 -l1 -f -"
#define MANY_CONFIGS "{ echo '['; yes '{},' | head -n 99000; echo '{}]'; }" SUITE

typedef const char *const refusal[2];

static void assert_refusals(const refusal *cases, size_t count)
{
    for (size_t k = 0; k < count; k++)
        assert_script(cases[k][0], 2, cases[k][1]);
}

TEST(endless_input_is_refused)
{
    static const refusal cases[] = {
        {"yes '       '" INFO, PADDING},
        {"{ " BANNER "yes % comment; }" INFO, PADDING},
        {"{ " BIG_BANNER "yes % comment; }" INFO, PADDING},
        {"{ " BIG_BANNER "yes \"$(printf '1 1 1%4000s')\"; }" INFO, PADDING},
        {"{ " BIG_BANNER "yes 1 1 1; }" INFO, "no more entries than the 100000 promised"},
        {"{ " BIG_BANNER "tr '\\0' 1 </dev/zero; }" INFO, ":4: the line is longer than 16 MiB"},
        {"yes a title | tr '\\n' ' '" INFO " -f csr", PADDING},
        {"{ printf 't\\n3 1 1 0 1\\npua 1 1 0\\n(2I2)(2I2)\\nF 1\\n1 1\\n'; yes 1.0; }" INFO,
         PADDING},
        {"ferry matrix info /dev/zero", "nothing but zero bytes"},
        {"ferry matrix info -f bin /dev/zero", "the matrix ends here"},
        {"yes '# comment' | ferry scan --x -", PADDING},
        {"yes 1 | ferry cg gen:stencil7:2:spd --b -", "expected 8 values, found more than"},
        {"{ echo '# lu N=2'; echo array A 2 2; yes 0 0 0 0; } | ferry polybench --load -", PADDING},
        {"{ echo '['; yes ' '; }" SUITE, PADDING},
        {"{ echo '[{\"name\": \"'; yes; }" SUITE, PADDING},
        {"{ echo '['; yes '{\"pattern\": [0]},'; }" SUITE, "limit of 100,000 objects"},
        {"yes '[{\"a\":'" SUITE, "limit of 100,000 objects"},
        {"yes '[' | head -n 3000" SUITE, "maximum parsing depth"},
        {"yes ' ' | ferry export -", PADDING},
        {"{ echo '['; yes 1,; } | ferry export -", "limit of 10,000,000 values"},
    };
    assert_refusals(cases, COUNT(cases));
}

TEST(endless_values_stop_at_the_memory_limit)
{
    if (IS_SANITIZED)
        skip();
    static const refusal cases[] = {
        {"ulimit -v 100000; { echo title; yes 1 | tr '\\n' ' '; }" INFO " -f csr", "memory"},
        {"ulimit -v 100000; yes 1 | ferry scan --x -", "memory"},
        {"ulimit -v 100000; { echo '[{\"pattern\": ['; yes 1,; }" SUITE, "memory"},
    };
    assert_refusals(cases, COUNT(cases));
}

static void write_lines(FILE *file, const void *line)
{
    for (int k = 0; k < 4096; k++)
        fprintf(file, "%-63s\n", (const char *)line);
}

static void write_text(FILE *file, const void *text)
{
    fputs(text, file);
}

/* Compressed streams may be joined, so a quarter of a MiB is compressed once for a whole GiB. */
static void write_bomb(const char *ending, const char *start, const char *line)
{
    const char *piece = temporary_path(ending);
    FILE *bomb = fopen(temporary_path("bomb"), "w");
    for (int repeats = 1; repeats <= 4096; repeats *= 4096) {
        assert_ok(repeats == 1 ? ferry_write_file(piece, write_text, start)
                               : ferry_write_file(piece, write_lines, line));
        size_t size;
        char *bytes = read_whole_file(piece, &size);
        for (int k = 0; k < repeats; k++)
            fwrite(bytes, 1, size, bomb);
        free(bytes);
    }
    assert_int_equal(fclose(bomb), 0);
}

TEST(decompression_bombs_are_refused)
{
    static const char header[] = "%%MatrixMarket matrix coordinate real general\n1 1 1\n1 1 1\n";
    static const char *const cases[][4] = {
        {"a.gz", header, "% comment", "ferry matrix info bomb"},
        {"a.xz", header, "", "ferry matrix info bomb"},
        {"a.bz2", "title\n", "", "ferry matrix info -f csr bomb"},
        {"a.zst", "[", "", "ferry spatter -f bomb"},
    };
    for (size_t k = 0; k < COUNT(cases); k++) {
        write_bomb(cases[k][0], cases[k][1], cases[k][2]);
        assert_script(cases[k][3], 2, PADDING);
    }
    assert_script("cat a.xz /dev/zero" INFO, 2, "yields nothing");
}

TEST(archives_are_limited)
{
    assert_script("mkdir a && ferry matrix generate rmat:1 a/a.mtx && tar c a" INFO, 0, "2 x 2");
    static const refusal cases[] = {
        {"{ tar c a; cat /dev/zero; }" INFO, "more than 16 MiB follow the end of the archive"},
        {"truncate -s 33G large && tar c large" INFO, "more than 32 GiB beside the matrix"},
        {"touch b && yes b | head -n 10001 | tar cT -" INFO, "more than 10000 other members"},
    };
    assert_refusals(cases, COUNT(cases));
}

/* Each asks for terabytes: under the sanitizers, the limit is all of the machine's memory. */
TEST(huge_promises_are_refused)
{
    static const refusal cases[] = {
        {"{ " BANNER "echo 9 9 9000000000000000000; }" INFO, "of memory"},
        {"{ " BANNER "echo 2147483648 1 0; }" INFO, "a row count from 0 to 2147483647"},
        {"echo '# lu N=1000000000' | ferry polybench --load -", "of memory"},
        {"ferry spatter -pUNIFORM:1073741825:1", "entries"},
        {"{ echo '['; yes '{\"pattern\": \"UNIFORM:10000000:1\"},' | head -n 99000; echo '{}]'; "
         "}" SUITE,
         "do not fit"},
        {MANY_CONFIGS " -pUNIFORM:10000000:1", "for each of 99001 configs"},
        {MANY_CONFIGS " -pUNIFORM:$(printf %0200d 10000000):1", "for each of 99001 configs"},
    };
    assert_refusals(cases, COUNT(cases));
    assert_script("truncate -s 17M t && FERRY_TUNING=t ferry tune stream --size 9", 0,
                  "larger than 16 MiB; this tuning file is ignored");
}

TEST(input_within_the_limits_is_read)
{
    assert_script("{ " BANNER "yes % comment | head -n 1600000; echo 1 1 1; echo 1 1 5; }" INFO, 0,
                  "1 x 1");
    assert_script("{ " BANNER
                  "echo 1 1 20000; yes \"$(printf '1 1 1%1000s')\" | head -n 20000; }" INFO,
                  0, "1 x 1");
    /* The comment is longer than the pieces in which such lines are read. */
    assert_script("{ echo '# lu N=1'; printf '%% %600000s\\n' words; echo input A 1 1; echo 2; } | "
                  "ferry polybench --load - --save - -r1 --no-ceiling",
                  0, "input A 1 1\n2\n");
    /* The pages of this stride would all share a place under a multiplicative hash. */
    assert_script("ferry spatter -pUNIFORM:200000:1521270017536 -c -e9000000000000000000 -l1 -r1 "
                  "-w9000000000000000000",
                  2, "overflows");
}

TEST(names_stay_text_on_the_terminal)
{
#define NAME "n=$(printf 'a\\033]0;b\\007\\302\\233'); "
#define KEY "a\\\\u001b]0;b\\\\u0007\\\\u009b"
    assert_script(NAME "mkdir -p in && ferry matrix generate rmat:1 \"in/$n.mtx\" && "
                       "ferry matrix info in/* && ferry matrix convert in out && "
                       "ferry spmv in/* -r1 --no-ceiling && ferry spmv in/* -r1 --no-ceiling --csv",
                  0, "a?]0;b?");
    assert_script(NAME "echo \"$n\" >\"$n\"; ferry matrix info \"$n\"; ferry scan --x \"$n\"; "
                       "ferry polybench --load \"$n\"; ferry spatter -f \"$n\"; "
                       "printf 'ferry-tuning 1\\na|b|%s|c|1' \"$n\" >t; "
                       "FERRY_TUNING=t ferry tune stream --size 9",
                  0, "the size 'a?]0;b?");
    assert_script(
        "printf '[{\"name\": \"" KEY "\", \"" KEY "\": 1, \"pattern\": [0]}]' >s.json && "
        "ferry spatter -f s.json -v3 -r1 && ferry spatter -f s.json -r1 --no-ceiling --json",
        0, "'name': 'a\\x1b]0;b\\x07\\x9b'");
}

int main(void)
{
    return run_cases(NULL);
}
