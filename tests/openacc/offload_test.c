/* The host's side of offloading, through the real libgomp and its plug-in, on a stand-in for the
 * driver. The test looks at what each launch would find on the card. */
#include "fake_cuda.h"
#include "kernels.h"

#include <ferry/lowering/host/openacc_region.h>
#include <support/support.h>

#include <pthread.h>
#include <stdio.h>
#include <string.h>

int acc_get_device_num(int type);
void acc_set_device_num(int ordinal, int type);
void *acc_get_cuda_stream(int queue);
int cuCtxGetCurrent(void **context);

#define TEST(name) static void name(void **state __attribute__((unused)))

enum { LONG_RUN = 1000 }; /* of launches, whose packets fill a queue's memory several times */

typedef struct {
    ferry_packet_ head;
    _Alignas(16) char letter;
    _Alignas(16) note text;
    _Alignas(16) float *out;
} odd_packet;

static struct {
    int count, packet_card;
    fake_launch launch;
    odd_packet packet;
    char letters[LONG_RUN];
    bool fails;
} seen;

static void look_at(const fake_launch *launch)
{
    seen.launch = *launch;
    seen.packet_card = fake_card_of(launch->addresses[0]);
    memcpy(&seen.packet, launch->addresses[0], sizeof seen.packet);
    seen.letters[seen.count++ % LONG_RUN] = seen.packet.letter;
    if (seen.fails)
        *seen.packet.head.failure = (ferry_failure_){.cause = FERRY_FAILED_AS_TOLD_,
                                                     .kernel_id = seen.packet.head.work.kernel_id,
                                                     .text = "out of luck"};
}

static ferry_queue *open_device(const char *name)
{
    ferry_queue *queue;
    memset(&seen, 0, sizeof seen);
    assert_ok(ferry_open(name, &queue));
    return queue;
}

static ferry_status launch_letter(ferry_queue *queue, char letter)
{
    return take_odd_sizes(queue, ferry_range(1), letter, (note){{0}}, NULL);
}

TEST(a_file_is_compiled_at_its_first_launch)
{
    ferry_queue *queue = open_device("openacc");
    assert_int_equal(fake_cuda.modules_loaded, 0);
    assert_ok(launch_letter(queue, 'a'));
    assert_ok(launch_letter(queue, 'b'));
    assert_int_equal(fake_cuda.modules_loaded, 1);
    assert_ok(ferry_close(queue));
}

/* On the second card, the program has started OpenACC itself, in a context of libgomp's own. */
TEST(a_launch_finds_its_arguments_on_its_own_card)
{
    acc_set_device_num(1, FERRY_ACC_DEVICE_NVIDIA_);
    for (int turn = 0; turn < 4; turn++) {
        int card = turn % 2;
        ferry_queue *queue = open_device(card ? "openacc:1" : "openacc");
        float *out;
        note text;
        memset(&text, 'k' + turn, sizeof text);
        assert_ok(FERRY_NEW(queue, &out, 1001));
        assert_int_equal(fake_card_of(out), card);
        assert_ok(take_odd_sizes(queue, ferry_range(1001), 'q', text, out));
        assert_int_equal(seen.count, 0);
        assert_ok(ferry_wait(queue));

        assert_contains(seen.launch.function, "take_odd_sizes");
        assert_int_equal(seen.launch.card, card);
        assert_int_equal(seen.packet_card, card);
        assert_int_equal(acc_get_device_num(FERRY_ACC_DEVICE_NVIDIA_), card);
        assert_int_equal(seen.launch.blocks, 16);
        assert_int_equal(seen.launch.lanes_x, 32);
        assert_int_equal(seen.launch.lanes_y, 2);
        assert_int_equal(seen.packet.head.work.count, 1001);
        assert_int_equal(seen.packet.letter, 'q');
        assert_memory_equal(&seen.packet.text, &text, sizeof text);
        assert_ptr_equal(seen.packet.out, out);
        assert_ok(ferry_free(queue, out));
        assert_ok(ferry_close(queue));
    }
}

TEST(a_long_range_gives_each_gang_many_rounds)
{
    const ferry_index count = INT64_C(1) << 30;
    ferry_queue *queue = open_device("openacc");
    assert_ok(take_odd_sizes(queue, ferry_range(count), 'q', (note){{0}}, NULL));
    assert_ok(ferry_wait(queue));
    ferry_index gangs = seen.launch.blocks, share = seen.packet.head.work.share;
    assert_in_range(gangs, 127 * ferry_queue_device(queue)->compute_units,
                    128 * ferry_queue_device(queue)->compute_units);
    assert_in_range(count, (gangs - 1) * share + 1, gangs * share);
    assert_ok(ferry_close(queue));
}

TEST(queued_launches_keep_their_own_arguments)
{
    ferry_queue *queue = open_device("openacc");
    for (int k = 0; k < LONG_RUN; k++)
        assert_ok(launch_letter(queue, (char)(k % 101)));
    assert_ok(ferry_close(queue));
    assert_int_equal(seen.count, LONG_RUN);
    for (int k = 0; k < LONG_RUN; k++)
        assert_int_equal(seen.letters[k], k % 101);
}

TEST(events_time_the_card)
{
    ferry_queue *queue = open_device("openacc");
    ferry_event *start, *stop;
    double seconds;
    assert_ok(ferry_event_create(queue, &start));
    assert_ok(ferry_event_create(queue, &stop));
    assert_ok(launch_letter(queue, 'a'));
    assert_ok(ferry_event_record(queue, start));
    assert_ok(launch_letter(queue, 'b'));
    assert_ok(launch_letter(queue, 'c'));
    assert_ok(ferry_event_record(queue, stop));
    assert_ok(ferry_event_seconds(start, stop, &seconds));
    assert_true(fabs(seconds - 2e-3) < 1e-9);
    ferry_event_destroy(start);
    ferry_event_destroy(stop);
    assert_ok(ferry_close(queue));
}

TEST(a_failure_reaches_the_next_wait)
{
    ferry_queue *queue = open_device("openacc");
    seen.fails = true;
    assert_ok(launch_letter(queue, 'a'));
    assert_refused(ferry_wait(queue), FERRY_ERROR_KERNEL, "kernel take_odd_sizes: out of luck");
    assert_ok(ferry_close(queue));
}

TEST(what_would_make_libgomp_exit_is_refused)
{
    ferry_queue *queue = open_device("openacc");
    char *bytes;
    assert_refused(FERRY_NEW(queue, &bytes, INT64_C(3) << 30), FERRY_ERROR_MEMORY, "out of memory");
    assert_refused(use_everything(queue, ferry_teams(1, 257), NULL, NULL), FERRY_ERROR_ARGUMENT,
                   "1 to 256 lanes");
    assert_ok(ferry_close(queue));
}

TEST(a_native_stream_is_the_number_of_an_async_queue)
{
    ferry_queue *first = open_device("openacc"), *second = open_device("openacc"), *borrower;
    void *numbers[2];
    assert_ok(ferry_native_stream(first, &numbers[0]));
    assert_ok(ferry_native_stream(second, &numbers[1]));
    assert_ptr_not_equal(numbers[0], numbers[1]);
    assert_ok(ferry_close(first));
    assert_ok(ferry_close(second));
    int streams = fake_cuda.streams_made;
    assert_ok(ferry_close(open_device("openacc")));
    assert_int_equal(fake_cuda.streams_made, streams);

    assert_ok(ferry_open_native("openacc", (void *)7, &borrower));
    assert_ok(launch_letter(borrower, 'a'));
    assert_ok(ferry_close(borrower));
    assert_ptr_equal(seen.launch.stream, acc_get_cuda_stream(7));
    assert_refused(ferry_open_native("openacc", seen.launch.stream, &borrower),
                   FERRY_ERROR_ARGUMENT, "number of an async queue");
}

static void *launch_and_find_context(void *queue)
{
    void *context = queue;
    if (launch_letter(queue, 'a') == FERRY_OK)
        cuCtxGetCurrent(&context);
    return context;
}

TEST(another_thread_launches_and_keeps_no_context)
{
    ferry_queue *queue = open_device("openacc:1");
    pthread_t thread;
    void *context;
    assert_int_equal(pthread_create(&thread, NULL, launch_and_find_context, queue), 0);
    assert_int_equal(pthread_join(thread, &context), 0);
    assert_null(context);
    assert_ok(ferry_close(queue));
    assert_int_equal(seen.launch.card, 1);
}

TEST(an_old_card_is_unavailable)
{
    program_result run = run_program((const char *[]){"/proc/self/exe", "probe", NULL},
                                     (const char *[]){"FAKE_MAJOR=6", NULL});
    assert_contains(run.out, "is sm_60, and offloading needs sm_75");
    free_program_result(&run);
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "probe") == 0)
        return ferry_probe_backend("openacc") != FERRY_OK && puts(ferry_error()) < 0;
    fake_cuda.run = look_at;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_compiled_at_its_first_launch),
        cmocka_unit_test(a_launch_finds_its_arguments_on_its_own_card),
        cmocka_unit_test(a_long_range_gives_each_gang_many_rounds),
        cmocka_unit_test(queued_launches_keep_their_own_arguments),
        cmocka_unit_test(events_time_the_card),
        cmocka_unit_test(a_failure_reaches_the_next_wait),
        cmocka_unit_test(what_would_make_libgomp_exit_is_refused),
        cmocka_unit_test(a_native_stream_is_the_number_of_an_async_queue),
        cmocka_unit_test(another_thread_launches_and_keeps_no_context),
        cmocka_unit_test(an_old_card_is_unavailable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
