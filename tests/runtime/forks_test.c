/* A forked child works or gets a status. Each scene has a process of its own as the parent, so this
 * one never starts a device. */
#include "fork_kernels.h"
#include "support/cases.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Enough terms for openmp to share a copy among its threads. */
enum { TERMS = 1 << 16, PATIENCE_SECONDS = 60 };

#define EXPECT(condition) ((condition) ? (void)0 : give_up(#condition, __LINE__))
#define EXPECT_LOST(call) EXPECT((call) == FERRY_ERROR_DEVICE && strstr(ferry_error(), "forked"))

static const char *device;
static ferry_queue *queue;
static ferry_event *event;
static int32_t *terms;

static _Noreturn void give_up(const char *condition, int line)
{
    fprintf(stderr, "line %d, on %s: not %s (%s)\n", line, device, condition, ferry_error());
    _exit(1);
}

/* The child runs its exit handlers too. */
static bool succeeds_in_child(void (*scene)(void))
{
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_SECONDS);
        scene();
        exit(0);
    }
    int ending;
    return waitpid(child, &ending, 0) == child && ending == 0;
}

static void expect_right_sum(ferry_queue *on)
{
    static int32_t given[TERMS];
    given[0] = 3;
    given[TERMS - 1] = 4;
    int32_t sum = 0;
    EXPECT(!ferry_copy(on, terms, given, sizeof given));
    EXPECT(!add_up(on, ferry_range(TERMS), terms, &sum) && sum == 7);
}

static void use_device(void)
{
    EXPECT(!ferry_open(device, &queue) && !FERRY_NEW(queue, &terms, TERMS));
    EXPECT(!ferry_event_create(queue, &event) && !ferry_event_record(queue, event));
    expect_right_sum(queue);
}

static void use_new_queue(void)
{
    ferry_queue *own;
    EXPECT(!ferry_open(device, &own));
    expect_right_sum(own);
    EXPECT(!ferry_event_record(own, event) && !ferry_close(own));
}

static void go_on_and_fork_again(void)
{
    expect_right_sum(queue);
    EXPECT(succeeds_in_child(use_new_queue));
    EXPECT(!ferry_free(queue, terms) && !ferry_close(queue));
}

static void expect_lost_queue(void)
{
    int32_t sum = 0;
    EXPECT_LOST(add_up(queue, ferry_range(TERMS), terms, &sum));
    EXPECT_LOST(ferry_fill(queue, terms, 1, &sum, sizeof sum));
    EXPECT_LOST(ferry_copy(queue, &sum, terms, sizeof sum));
    EXPECT_LOST(ferry_event_record(queue, event));
    EXPECT_LOST(ferry_wait(queue));
}

static void expect_lost_device(void)
{
    ferry_queue *own;
    int32_t *more;
    expect_lost_queue();
    EXPECT_LOST(ferry_open(device, &own));
    EXPECT_LOST(FERRY_NEW(queue, &more, 1));
    EXPECT_LOST(ferry_event_wait(event));
    ferry_event_destroy(event);
    EXPECT_LOST(ferry_free(queue, terms));
    EXPECT_LOST(ferry_close(queue));
    device = "openmp";
    use_device();
}

static bool is_absent(void)
{
    return ferry_probe_backend(device) != FERRY_OK;
}

static void fork_after_use(void)
{
    if (is_absent())
        return;
    use_device();
    bool has_driver = !ferry_queue_device(queue)->uses_host_memory && strcmp(device, "check") != 0;
    EXPECT(succeeds_in_child(has_driver ? expect_lost_device : go_on_and_fork_again));
    expect_right_sum(queue);
}

static void use_device_if_present(void)
{
    if (is_absent())
        EXPECT(!strstr(ferry_error(), "forked"));
    else
        use_device();
}

static void fork_after_other_work(void)
{
    EXPECT(!ferry_open("serial", &queue));
    int threads = 0;
#pragma omp parallel num_threads(2) reduction(+ : threads)
    threads++;
    EXPECT(threads == 2 && succeeds_in_child(use_device_if_present));
}

static void *launch_and_stay(void *gate)
{
    EXPECT(!wait_at(queue, ferry_range(1), gate));
    return NULL;
}

static void expect_only_queue_lost(void)
{
    expect_lost_queue();
    EXPECT_LOST(ferry_close(queue));
    if (strcmp(device, "check") != 0)
        use_new_queue();
    else
        EXPECT_LOST(ferry_open(device, &queue) ? FERRY_OK : FERRY_NEW(queue, &terms, 1));
}

static void fork_during_launch(void)
{
    int32_t *gate;
    pthread_t launcher;
    use_device();
    EXPECT(!FERRY_NEW_IN(queue, FERRY_PINNED_MEMORY, &gate, 1));
    *gate = 0;
    EXPECT(!pthread_create(&launcher, NULL, launch_and_stay, gate));
    while (__atomic_load_n(gate, __ATOMIC_ACQUIRE) != 1)
        sched_yield();
    bool succeeded = succeeds_in_child(expect_only_queue_lost);
    __atomic_store_n(gate, 2, __ATOMIC_RELEASE);
    EXPECT(!pthread_join(launcher, NULL) && succeeded);
}

static atomic_bool is_over;

static void *keep_taking_locks(void *unused)
{
    while (!is_over) {
        ferry_queue *own;
        char *memory;
        EXPECT(!ferry_open(device, &own) && !FERRY_NEW(own, &memory, 1));
        EXPECT(!ferry_event_record(own, event) && !ferry_free(own, memory) && !ferry_close(own));
    }
    return unused;
}

static void fork_beside_busy_thread(void)
{
    pthread_t other;
    use_device();
    EXPECT(!pthread_create(&other, NULL, keep_taking_locks, NULL));
    for (int k = 0; k < 40; k++)
        EXPECT(succeeds_in_child(use_new_queue));
    is_over = true;
    EXPECT(!pthread_join(other, NULL));
}

static void play_on(const char *name, void (*scene)(void))
{
    device = name;
    if (!succeeds_in_child(scene))
        fail_msg("it failed or hung on %s", name);
}

TEST(a_child_keeps_the_devices_that_have_no_driver)
{
    for (int k = 0; ferry_backend_at(k); k++)
        play_on(ferry_backend_at(k), fork_after_use);
}

TEST(a_child_may_start_any_device_that_its_parent_did_not)
{
    for (int k = 0; ferry_backend_at(k); k++)
        play_on(ferry_backend_at(k), fork_after_other_work);
}

TEST(a_queue_in_another_threads_hands_gives_a_status)
{
    play_on("openmp", fork_during_launch);
    play_on("check", fork_during_launch);
}

TEST(other_threads_locks_do_not_hold_up_a_child)
{
    play_on("serial", fork_beside_busy_thread);
}

int main(void)
{
    return run_cases(NULL);
}
