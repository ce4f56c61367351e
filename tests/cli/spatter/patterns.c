/* The grammar of Spatter's pattern strings. */
#include "support/cases.h"
#include "workloads/spatter/pattern.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MEMORY_LIMIT = 1 << 24 };

static void assert_gives(const char *text, const char *entries, int64_t delta)
{
    spatter_pattern pattern;
    assert_ok(spatter_parse_pattern(text, MEMORY_LIMIT, &pattern));
    char got[256] = "";
    for (ferry_index j = 0; j < pattern.length; j++)
        snprintf(got + strlen(got), sizeof got - strlen(got), "%s%" PRId64, j ? " " : "",
                 pattern.entries[j]);
    assert_string_equal(got, entries);
    assert_int_equal(pattern.delta, delta);
    spatter_free_pattern(&pattern);
}

static void assert_bad(const char *text, const char *words)
{
    spatter_pattern pattern;
    assert_refused(spatter_parse_pattern(text, MEMORY_LIMIT, &pattern), FERRY_ERROR_ARGUMENT,
                   words);
    spatter_free_pattern(&pattern);
}

TEST(lists)
{
    assert_gives("0", "0", 0);
    assert_gives("9,3,3,010:", "9 3 3 10", 0);
    assert_gives("\"1,2\"", "1 2", 0);
    for (const char *const *text =
             (const char *const[]){"", ":", "1,", ",1", "1, 2", "-1", "+1", "1.5", "0x10", NULL};
         *text; text++)
        assert_bad(*text, "not a whole number");
    assert_bad("1,2:junk", "not UNIFORM");
    assert_bad("18446744073709551616", "overflow");
}

TEST(a_list_may_be_long)
{
    enum { ENTRIES = 200000 };
    static char text[2 * ENTRIES];
    for (int k = 0; k < 2 * ENTRIES - 1; k++)
        text[k] = k % 2 ? ',' : '7';
    spatter_pattern pattern;
    assert_ok(spatter_parse_pattern(text, MEMORY_LIMIT, &pattern));
    assert_int_equal(pattern.length, ENTRIES);
    assert_int_equal(pattern.entries[ENTRIES - 1], 7);
    spatter_free_pattern(&pattern);
    assert_refused(spatter_parse_pattern(text, ENTRIES, &pattern), FERRY_ERROR_MEMORY, "200000");
}

TEST(uniform)
{
    assert_gives("UNIFORM:3:5", "0 5 10", 0);
    assert_gives("UNIFORM:3:5:", "0 5 10", 0);
    assert_gives("UNIFORM:3:5:2", "0 5 10", 2);
    assert_gives("UNIFORM:3:5:NR", "0 5 10", 15);
    assert_bad("uniform:3:5", "not UNIFORM");
    assert_bad("UNIFORM:3", "the form is");
    assert_bad("UNIFORM:3:5:NR:1", "the form is");
    assert_bad("UNIFORM:0:5", "length");
    assert_bad("UNIFORM:3:0", "stride");
    assert_bad("UNIFORM:3:5:0", "delta");
    assert_bad("UNIFORM:3:5:nr", "'nr'");
    assert_bad("UNIFORM:4:4611686018427387904", "overflow");
}

TEST(mostly_stride_1)
{
    assert_gives("MS1:5:2:10", "0 1 11 12 13", 0);
    assert_gives("MS1:5:1,3:10", "0 10 11 21 22", 0);
    assert_gives("MS1:5:3,1:10,100", "0 100 101 111 112", 0);
    assert_gives("MS1:3:0:5", "4 5 6", 0);
    assert_gives("MS1:3:1:0", "0 0 1", 0);
    assert_gives("MS1:3:3:10", "0 1 2", 0);
    assert_bad("MS1:5:1", "the form is");
    assert_bad("MS1:5:1:2,3", "one gap");
    assert_bad("MS1:5:1,2,3:2,3", "one gap");
    assert_bad("MS1:5:0:0", "-1");
    assert_bad("MS1:5:1,2:9223372036854775807", "overflow");
}

TEST(laplacian)
{
    assert_gives("LAPLACIAN:1:2:50", "0 1 2 3 4", 1);
    assert_gives("LAPLACIAN:3:1:10", "0 90 99 100 101 110 200", 1);
    assert_gives("LAPLACIAN:2:2:1", "0 1 0 1 2 3 4 3 4", 1);
    assert_bad("LAPLACIAN:2:1", "the form is");
    assert_bad("LAPLACIAN:2:0:5", "radius");
    assert_bad("LAPLACIAN:70:1:2", "overflow");
    assert_bad("LAPLACIAN:4294967296:4294967296:1", "overflow");
}

int main(void)
{
    return run_cases(NULL);
}
