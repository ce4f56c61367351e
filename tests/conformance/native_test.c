/* Streams and buffers that pass to and from a vendor's own API. */
#include "harness/steps.h"
#include "harness/suite.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LENGTH = 1000 };

static bool backend_is(const char *name)
{
    return strcmp(device->backend, name) == 0;
}

static void find_function(const char *library, const char *name, void *pointer_address)
{
    void *address = dlsym(RTLD_DEFAULT, name);
    if (!address)
        address = dlsym(dlopen(library, RTLD_NOW), name);
    assert_non_null(address);
    memcpy(pointer_address, &address, sizeof address);
}

static void find_gpu_function(const char *of_cuda, const char *of_hip, void *pointer_address)
{
    char hip[32];
    if (backend_is("cuda")) {
        find_function("libcuda.so.1", of_cuda, pointer_address);
        return;
    }
    snprintf(hip, sizeof hip, "libamdhip64.so.%ld",
             strtol(device->driver + strlen("HIP "), NULL, 10));
    find_function(hip, of_hip, pointer_address);
}

/* Queues setting words to 7 with the vendor's own call. */
static void set_natively(void *stream, uint32_t *words, size_t count)
{
    const uint32_t seven = 7;
    if (!backend_is("opencl")) {
        int (*set)(void *words, unsigned value, size_t count, void *stream);
        find_gpu_function("cuMemsetD32Async", "hipMemsetD32Async", &set);
        assert_int_equal(set(words, seven, count, stream), 0);
        return;
    }
    int (*fill)(void *queue, void *buffer, const void *pattern, size_t pattern_bytes, size_t offset,
                size_t bytes, uint32_t wait_count, void *wait_list, void *event);
    void *buffer;
    size_t offset;
    find_function("libOpenCL.so.1", "clEnqueueFillBuffer", &fill);
    assert_ok(ferry_native_buffer(words, &buffer, &offset));
    assert_int_equal(
        fill(stream, buffer, &seven, sizeof seven, offset, count * sizeof seven, 0, NULL, NULL), 0);
}

TEST(a_native_stream_keeps_the_queues_order_or_is_refused)
{
    void *stream = NULL;
    size_t offset;
    ferry_queue *borrower;
    uint32_t *x = random_array(uint32_t, LENGTH);
    if (!backend_is("opencl") && !pointers_stand_for_buffers())
        assert_refused(ferry_native_buffer(twin(x), &stream, &offset), FERRY_ERROR_ARGUMENT,
                       "no buffer");
    bool knows_vendor = backend_is("cuda") || backend_is("hip") || backend_is("opencl");
    if (!knows_vendor && ferry_native_stream(queue, &stream) != FERRY_OK) {
        assert_refused(ferry_native_stream(queue, &stream), FERRY_ERROR_UNSUPPORTED, device->name);
        assert_refused(ferry_open_native(device->name, NULL, &borrower), FERRY_ERROR_UNSUPPORTED,
                       "native");
        return;
    }
    assert_ok(ferry_native_stream(queue, &stream));
    assert_ok(ferry_open_native(device->name, stream, &borrower));
    assert_ok(step_range(queue, ferry_range(LENGTH), 1, twin(x)));
    if (knows_vendor)
        set_natively(stream, twin(x) + 100, 200);
    else
        assert_ok(ferry_fill(borrower, twin(x) + 100, 200, &(uint32_t){7}, sizeof *x));
    assert_ok(step_range(borrower, ferry_range(LENGTH), 2, twin(x)));
    assert_ok(step_range(queue, ferry_range(LENGTH), 3, twin(x)));
    assert_ok(ferry_close(borrower));

    step_on_host(x, LENGTH, 1);
    for (int i = 100; i < 300; i++)
        x[i] = 7;
    step_on_host(x, LENGTH, 2);
    step_on_host(x, LENGTH, 3);
    assert_twins_agree();
}

/* As the vendor's runtime does for a program that names no stream. */
static void enter_card(void)
{
    const char *number = strchr(device->name, ':');
    const int card = number ? (int)strtol(number + 1, NULL, 10) : 0;
    if (backend_is("cuda")) {
        int (*retain)(void **context, int card), (*enter)(void *context);
        void *context;
        find_function("libcuda.so.1", "cuDevicePrimaryCtxRetain", &retain);
        find_function("libcuda.so.1", "cuCtxSetCurrent", &enter);
        assert_int_equal(retain(&context, card) || enter(context), 0);
    } else if (card) {
        int (*enter)(int card);
        find_gpu_function("", "hipSetDevice", &enter);
        assert_int_equal(enter(card), 0);
    }
}

TEST(the_default_stream_keeps_its_order_with_a_queue)
{
    enum { LONG = 1 << 22, ROUNDS = 3, STEPS = 20 };
    if (!backend_is("cuda") && !backend_is("hip"))
        skip_because("only CUDA and HIP have a default stream");
    uint32_t *x = random_array(uint32_t, LONG);
    enter_card();
    /* The launches take long enough for a call that did not wait to overtake them. */
    for (int round = 0; round < ROUNDS; round++) {
        for (uint32_t step = 0; step < STEPS; step++)
            assert_ok(step_range(queue, ferry_range(LONG), step, twin(x)));
        set_natively(NULL, twin(x) + round, LONG / 2);
    }
    assert_ok(step_range(queue, ferry_range(LONG), 1, twin(x)));

    for (int round = 0; round < ROUNDS; round++) {
        for (uint32_t step = 0; step < STEPS; step++)
            step_on_host(x, LONG, step);
        for (int i = round; i < round + LONG / 2; i++)
            x[i] = 7;
    }
    step_on_host(x, LONG, 1);
    assert_twins_agree();
}
