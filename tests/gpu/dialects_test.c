/* The changes of text that NVIDIA's OpenCL compiler needs. */
#include "support/support.h"

#include "backends/opencl/dialects.h"

#include <stdlib.h>

static void assert_changed_to(char *changed, const char *wanted)
{
    assert_non_null(changed);
    assert_string_equal(changed, wanted);
    free(changed);
}

static void places_are_those_of_the_users_files(void **state)
{
    (void)state;
    const char *source = "#line 7 \"a.c\"\nx\ny\n#line 20\nz\n#line 1 \"b.h\"\nw\n";
    assert_changed_to(
        ferry_opencl_restore_places("<kernel>:3:5: error\ninput.cl:5:1\nnote\n<kernel>:7", source),
        "a.c:8:5: error\na.c:20:1\nnote\nb.h:1");
}

static void only_line_numbers_make_a_place(void **state)
{
    (void)state;
    const char *log = "<kernel>: warning\n<kernel>:\n\n8: x\ninput.cl:-1\ninput.cl:99999999999\n";
    assert_changed_to(ferry_opencl_restore_places(log, "#line 7 \"a.c\"\nx\n"), log);
    assert_changed_to(
        ferry_opencl_restore_places("<kernel>:5",
                                    "#line 7 \"a.c\"\n#line \n3\n#line 9223372036854775807\nx\n"),
        "a.c:10");
}

static void unnamed_variadics_get_a_name(void **state)
{
    (void)state;
    assert_changed_to(ferry_opencl_name_variadics("#define F(...) 1\n#define G(a, \\\n ...) 2\n"),
                      "#define F(__VA_ARGS__...) 1\n#define G(a, \\\n __VA_ARGS__...) 2\n");
    const char *others = "#define H(rest...) 3\n#define I (...)\nint printf(char *, ...);\n";
    assert_changed_to(ferry_opencl_name_variadics(others), others);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_are_those_of_the_users_files),
        cmocka_unit_test(only_line_numbers_make_a_place),
        cmocka_unit_test(unnamed_variadics_get_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
