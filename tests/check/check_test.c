/* The check device finds each kind of fault, and names the kernel, file and line. */
#include "faulty_kernels.h"
#include "support/support.h"

#include <ferry/require.h>

#include <string.h>
#include <sys/resource.h>

static ferry_queue *check;
static double *numbers;
static const char *this_program;

static int set_up(void **state)
{
    (void)state;
    return ferry_open("check", &check) || FERRY_NEW(check, &numbers, LENGTH) ||
           ferry_fill(check, numbers, LENGTH, &(double){1}, sizeof *numbers);
}

static int tear_down(void **state)
{
    (void)state;
    return ferry_free(check, numbers) || ferry_close(check);
}

static int marked_line(const char *kernel)
{
    char mark[100], *source = read_whole_file(KERNEL_FILE, NULL);
    snprintf(mark, sizeof mark, "/* %s */", kernel);
    const char *end = strstr(source, mark);
    assert_non_null(end);
    int line = 1;
    for (const char *at = source; at < end; at++)
        line += *at == '\n';
    free(source);
    return line;
}

static void assert_found(ferry_status launched, const char *kernel, const char *words)
{
    char place[200];
    snprintf(place, sizeof place, "faulty_kernels.c:%d: kernel %s: ", marked_line(kernel), kernel);
    assert_ok(launched);
    assert_refused(ferry_wait(check), FERRY_ERROR_KERNEL, place);
    assert_contains(ferry_error(), words);
}

#define SHAPE_teams ferry_with_scratch(ferry_teams(1, 40), LENGTH * sizeof(double))
#define SHAPE_range ferry_range(LENGTH)
#define DEFINE_TEST(name, shape, words)                                  \
    static void finds_##name(void **state)                               \
    {                                                                    \
        (void)state;                                                     \
        assert_found(name(check, SHAPE_##shape, numbers), #name, words); \
    }
EACH_FAULT(DEFINE_TEST)

static void finds_a_host_pointer_inside_a_struct(void **state)
{
    (void)state;
    double on_host[LENGTH] = {0};
    assert_ok(follow_pointer(check, SHAPE_range, (holder){numbers}, numbers));
    assert_ok(ferry_wait(check));
    assert_found(follow_pointer(check, SHAPE_range, (holder){on_host}, numbers), "follow_pointer",
                 "the host's");
}

static void the_compilers_temporaries_are_no_fault(void **state)
{
    (void)state;
    double last;
    assert_ok(juggle_structs(check, ferry_teams(3, 40), numbers));
    assert_ok(ferry_copy(check, &last, numbers + LENGTH - 1, sizeof last));
    assert_true(last == 1 + 3 * 6);
}

/* The device's own calls run on the stack just before the kernel's frame takes their place. */
static void what_lay_on_the_stack_before_is_no_fault(void **state)
{
    (void)state;
    amounts added;
    double last;
    for (int k = 0; k < LENGTH; k++)
        added.at[k] = k;
    assert_ok(fill_frame_in_a_team(check, ferry_teams(1, 40), 2, numbers));
    assert_ok(fill_frame_in_a_range(check, SHAPE_range, added, numbers));
    assert_ok(ferry_copy(check, &last, numbers + LENGTH - 1, sizeof last));
    assert_true(last == 1 + 2 + (LENGTH - 1));
}

static void memory_starts_as_poison(void **state)
{
    (void)state;
    union {
        double wide;
        float narrow[2];
    } * fresh, copy;
    assert_ok(FERRY_NEW(check, &fresh, 1));
    assert_ok(ferry_copy(check, &copy, fresh, sizeof copy));
    assert_true(isnan(copy.wide) && isnan(copy.narrow[0]) && isnan(copy.narrow[1]));
    assert_ok(ferry_free(check, fresh));
}

/* Runs in a process of its own. */
static int misbehave(const char *how)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (set_up(NULL) != 0)
        return 0;
    FERRY_ALWAYS_REQUIRE(strcmp(how, "require") != 0, "as asked");
    printf("survived %g\n", numbers[3]);
    return 0;
}

static void assert_stopped(const char *how, const char *words)
{
    program_result result = run_program((const char *[]){this_program, how, NULL}, NULL);
    assert_int_not_equal(result.status, 0);
    assert_string_equal(result.out, "");
    assert_contains(result.err, words);
    free_program_result(&result);
}

static void host_code_that_reads_device_memory_is_stopped(void **state)
{
    (void)state;
    assert_stopped("read", "host code touched memory of the check device");
}

static void host_code_that_fails_a_requirement_is_stopped(void **state)
{
    (void)state;
    assert_stopped("require",
                   ": host code: `strcmp(how, \"require\") != 0` does not hold: as asked");
}

#define WITH_QUEUE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
#define LIST_TEST(name, shape, words) WITH_QUEUE(finds_##name),

int main(int argc, char **argv)
{
    if (argc > 1)
        return misbehave(argv[1]);
    this_program = argv[0];
    const struct CMUnitTest tests[] = {
        EACH_FAULT(LIST_TEST) WITH_QUEUE(finds_a_host_pointer_inside_a_struct),
        WITH_QUEUE(the_compilers_temporaries_are_no_fault),
        WITH_QUEUE(what_lay_on_the_stack_before_is_no_fault),
        WITH_QUEUE(memory_starts_as_poison),
        cmocka_unit_test(host_code_that_reads_device_memory_is_stopped),
        cmocka_unit_test(host_code_that_fails_a_requirement_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
