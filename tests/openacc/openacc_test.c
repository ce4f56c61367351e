/* How the backend presents itself with each value of FERRY_OPENACC. */
#include "left_out.h"

#include <support/cases.h>

#include <string.h>

TEST(the_build_decides_what_the_device_is)
{
    const ferry_device *device;
    ferry_status status = ferry_find_device("openacc", &device);
    if (strcmp(FLAVOUR, "OFF") == 0) {
        assert_refused(status, FERRY_ERROR_NO_DEVICE, "-DFERRY_OPENACC=nvptx");
    } else if (strcmp(FLAVOUR, "host") == 0) {
        assert_ok(status);
        assert_int_equal(device->device_class, FERRY_CPU);
        assert_contains(device->model, "host fallback");
    } else if (status == FERRY_OK) {
        assert_int_equal(device->device_class, FERRY_GPU);
    } else {
        assert_refused(status, FERRY_ERROR_NO_DEVICE, "NVIDIA");
    }
}

TEST(a_file_without_the_pass_is_refused)
{
    ferry_queue *queue;
    if (ferry_open("openacc", &queue) != FERRY_OK)
        skip_because(ferry_error());
    assert_refused(left_out(queue, ferry_range(1), NULL), FERRY_ERROR_COMPILE,
                   "FERRY_NO_OPENACC_DEVICE");
    assert_ok(ferry_close(queue));
}

int main(void)
{
    return run_cases(NULL);
}
