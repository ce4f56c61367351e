/* The changes of text that OpenCL's compilers need. */
#include "support/cases.h"

#include "backends/opencl/dialects.h"

#include <stdlib.h>
#include <string.h>

static void assert_changed_to(char *changed, const char *wanted)
{
    assert_non_null(changed);
    assert_string_equal(changed, wanted);
    free(changed);
}

TEST(places_are_those_of_the_users_files)
{
    const char *source = "#line 7 \"a.c\"\nx\ny\n#line 20\nz\n#line 1 \"b.h\"\nw\n";
    assert_changed_to(
        ferry_opencl_restore_places("<kernel>:3:5: error\ninput.cl:5:1\nnote\n<kernel>:7", source),
        "a.c:8:5: error\na.c:20:1\nnote\nb.h:1");
}

TEST(only_line_numbers_make_a_place)
{
    const char *log = "<kernel>: warning\n<kernel>:\n\n8: x\ninput.cl:-1\ninput.cl:99999999999\n";
    assert_changed_to(ferry_opencl_restore_places(log, "#line 7 \"a.c\"\nx\n"), log);
    assert_changed_to(
        ferry_opencl_restore_places("<kernel>:5",
                                    "#line 7 \"a.c\"\n#line \n3\n#line 9223372036854775807\nx\n"),
        "a.c:10");
}

TEST(unnamed_variadics_get_a_name)
{
    assert_changed_to(ferry_opencl_name_variadics("#define F(...) 1\n#define G(a, \\\n ...) 2\n"),
                      "#define F(__VA_ARGS__...) 1\n#define G(a, \\\n __VA_ARGS__...) 2\n");
    const char *others = "#define H(rest...) 3\n#define I (...)\nint printf(char *, ...);\n";
    assert_changed_to(ferry_opencl_name_variadics(others), others);
}

static void assert_narrowed_to(const char *source, const char *wanted)
{
    char *text = strdup(source);
    assert_non_null(text);
    ferry_opencl_narrow_long_long(text);
    assert_changed_to(text, wanted);
}

TEST(long_long_loses_a_word_and_keeps_its_place)
{
    assert_narrowed_to("long unsigned const long int a; long /* x */\nlong b;",
                       "long unsigned const      int a; long /* x */\n     b;");
    assert_narrowed_to("#define T long \\\n long\n#if 1ULL<0xFllu+2LL\n",
                       "#define T long \\\n     \n#if 1UL <0xFlu +2L \n");
    assert_narrowed_to("#define U(n) n##ULL\n#define S ll\nx = PASTE(1, LL) + U(2);",
                       "#define U(n) n##UL \n#define S l \nx = PASTE(1, L ) + U(2);");
    assert_narrowed_to("#define N 1\nNULL, PASTE(N, ULL)", "#define N 1\nNULL, PASTE(N, UL )");
    assert_narrowed_to("printf(\"%-5lld %%lld\" \"%zu\", \"%lld\");",
                       "printf(\"%-5ld %%lld\"  \"%lu\", \"%lld\");");
}

TEST(what_only_looks_like_long_long_stays)
{
    static const char *const sources[] = {
        "#define T long\nlong a, x1LL; long f(long, long); struct { long b; } long_long;",
        "'\"'; \"long long \\\" 1LL %lld\"; /* long long 1LL */ // long \\\n long 2LL\n",
        "double LL; f(a, LL);",
        "#define LEFT(q) q##LL\ndouble FL, FLL; x = LEFT(F);",
        "#define FLUX flux_##LL\ndouble flux_LL;",
        "double uLL; x = PASTE(u, LL);"};
    for (size_t k = 0; k < sizeof sources / sizeof *sources; k++)
        assert_narrowed_to(sources[k], sources[k]);
}

TEST(complements_of_64_bits_are_worked_out)
{
    char source[] = "#if ~1U\n#define A ~0lu\nif (~0U + ~0L + ~0 + ~x) \"~0UL\";";
    assert_changed_to(ferry_opencl_work_out_complements(source),
                      "#if  0xfffffffffffffffeUL\n#define A  0xffffffffffffffffUL\n"
                      "if (~0U + ~0L + ~0 + ~x) \"~0UL\";");
}

int main(void)
{
    return run_cases(NULL);
}
