#include "suite.h"

#include <stdio.h>
#include <string.h>

const ferry_device *device;
ferry_queue *queue;
uint64_t seed;

static char current_case[200];
static bool passed;

bool runs_host_code(void)
{
    return device->uses_host_memory;
}

bool is_simulated(void)
{
    return strcmp(device->backend, "check") == 0;
}

bool pointers_stand_for_buffers(void)
{
    char *pointer;
    void *buffer;
    size_t offset;
    assert_ok(FERRY_NEW(queue, &pointer, 1));
    bool has_buffer = ferry_native_buffer(pointer, &buffer, &offset) == FERRY_OK;
    assert_ok(ferry_free(queue, pointer));
    return has_buffer;
}

bool under_oclgrind(void)
{
    return strstr(device->model, "Oclgrind");
}

ferry_status finished(ferry_status launched)
{
    return launched == FERRY_OK ? ferry_wait(queue) : launched;
}

void describe_case(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(current_case, sizeof current_case, format, arguments);
    va_end(arguments);
}

int64_t random_between(int64_t lowest, int64_t highest)
{
    return lowest + random_below(&seed, highest - lowest + 1);
}

static int set_up(void **state)
{
    const struct CMUnitTest *test = *state;
    seed = 0;
    for (const char *letter = test->name; *letter; letter++)
        seed = seed * 31 + (unsigned char)*letter;
    current_case[0] = '\0';
    passed = has_skipped = false;
    start_sampling(seed);
    assert_ok(ferry_open(device->name, &queue));
    return 0;
}

static void run_and_wait(void **state)
{
    const struct CMUnitTest *test = *state;
    test->test_func(state);
    assert_ok(ferry_wait(queue));
    passed = true;
}

static int tear_down(void **state)
{
    (void)state;
    if (!passed && !has_skipped) {
        print_error("failed on %s: %s\n", device->name, current_case);
        if (current_team_size() >= 0)
            print_error("with a team size of %d\n", current_team_size());
        /* A failure that the test left behind has been reported once already. */
        ferry_wait(queue);
    }
    release_arrays();
    assert_ok(ferry_close(queue));
    return 0;
}

struct CMUnitTest with_fixture(const struct CMUnitTest *test)
{
    return (struct CMUnitTest){test->name, run_and_wait, set_up, tear_down, (void *)test};
}
