#include "kernels.h"
#include "scenarios.h"
#include "search.h"

#include <ferry/compile.h>
#include <ferry/tune.h>
#include <ferry/view.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Enough for several blocks, so that a reduction has partial results. */
enum { COUNT = 1200, TOTAL = COUNT * (COUNT - 1) / 2, ROW = 40 };

static const int64_t *numbers(void)
{
    static int64_t values[COUNT];
    for (int i = 0; i < COUNT; i++)
        values[i] = i;
    return values;
}

static void number_and_check(const fixture *on)
{
    int64_t *x, total = 0;
    STEP(FERRY_NEW(on->queue, &x, COUNT));
    STEP(number(on->queue, ferry_range(COUNT), false, x, &total));
    EXPECT(total == TOTAL);
    expect_and_free(on, x, numbers(), COUNT * sizeof *x);
}

/* A backend is probed once. One whose driver fails then has no device, and says why. */
static const ferry_device *find_or_end(const char *name)
{
    const ferry_device *device;
    before_call();
    ferry_status status = ferry_find_device(name, &device);
    if (!has_failed(status, "ferry_find_device"))
        return device;
    EXPECT(status == FERRY_ERROR_NO_DEVICE);
    EXPECT(faults.plan.kind == DRIVER_CALLS || strcmp(name, "threads") == 0);
    EXPECT(ferry_find_device("serial", &device) == FERRY_OK);
    end_early();
}

static void play_first_use(const fixture *cold)
{
    const ferry_device *device = find_or_end(cold->device);
    note("%s, %s, %s, class %d, %d units, groups of %d, teams of %d, %zu %zu %zu %zu bytes, %d %d",
         device->model, device->driver, device->target, device->device_class, device->compute_units,
         device->group_width, device->max_team_size, device->max_scratch_bytes,
         device->memory_bytes, device->max_allocation_bytes, device->cache_bytes,
         device->has_pinned_memory, device->has_managed_memory);
    fixture on = *cold;
    STEP(ferry_open(on.device, &on.queue));
    number_and_check(&on);
    LAST_STEP(ferry_close(on.queue));
}

static ferry_status launch_both(ferry_queue *stand_in, void *unused)
{
    (void)unused;
    FERRY_TRY(reverse(stand_in, ferry_teams(1, FERRY_AUTO), 0, NULL));
    return number(stand_in, ferry_range(COUNT), false, NULL, NULL);
}

static void play_rehearsal(const fixture *cold)
{
    find_or_end(cold->device);
    fixture on = *cold;
    STEP(ferry_open(on.device, &on.queue));
    STEP(ferry_rehearse(on.queue, launch_both, NULL));
    number_and_check(&on);
    LAST_STEP(ferry_close(on.queue));
}

static void play_queues_and_events(const fixture *on)
{
    ferry_queue *second, *borrowing = NULL;
    ferry_event *start, *stop;
    void *native;
    double seconds = -1;
    STEP(ferry_open(on->device, &second));
    if (ferry_native_stream(second, &native) == FERRY_OK)
        STEP(ferry_open_native(on->device, native, &borrowing));
    STEP(ferry_event_create(on->queue, &start));
    STEP(ferry_event_create(second, &stop));
    STEP(ferry_event_record(on->queue, start));
    STEP(ferry_queue_after(second, start));
    STEP(ferry_event_record(second, stop));
    STEP(ferry_event_record(second, stop));
    STEP(ferry_event_wait(stop));
    STEP(ferry_event_seconds(start, stop, &seconds));
    EXPECT(seconds >= 0);
    STEP(ferry_wait(second));
    ferry_event_destroy(start);
    ferry_event_destroy(stop);
    LAST_STEP(ferry_close(borrowing));
    LAST_STEP(ferry_close(second));
}

/* The bytes pass through every space, and through another device. */
static void play_memory(const fixture *on)
{
    const ferry_device *device = ferry_queue_device(on->queue);
    size_t bytes = COUNT * sizeof(int64_t);
    int64_t *x = upload(on, numbers(), bytes), *next, expected[COUNT];
    fixture other = {.device = "check"};
    STEP(ferry_open(other.device, &other.queue));
    for (ferry_space space = FERRY_DEVICE_MEMORY; space <= FERRY_MANAGED_MEMORY; space++) {
        if (space >= FERRY_PINNED_MEMORY && !device->has_managed_memory)
            break;
        STEP(FERRY_NEW_IN(on->queue, space, &next, COUNT));
        STEP(ferry_copy(on->queue, next, x, bytes));
        LAST_STEP(ferry_free(on->queue, x));
        x = next;
    }
    STEP(FERRY_NEW(other.queue, &next, COUNT));
    STEP(ferry_copy(on->queue, next, x, bytes));
    LAST_STEP(ferry_free(on->queue, x));
    STEP(FERRY_NEW(on->queue, &x, COUNT));
    STEP(ferry_copy(other.queue, x, next, bytes));
    LAST_STEP(ferry_free(other.queue, next));
    LAST_STEP(ferry_close(other.queue));
    memcpy(expected, numbers(), bytes);
    expected[0] = expected[1] = -1;
    STEP(ferry_fill(on->queue, x, 2, expected, sizeof *x));
    expect_and_free(on, x, expected, bytes);
}

static void play_views(const fixture *on)
{
    typedef FERRY_VIEW(int64_t, 2) grid;
    typedef FERRY_COLUMN_MAJOR_VIEW(int64_t, 2) turned_grid;
    enum { SIDE = 6 };
    grid host, inner, mirror = {0};
    turned_grid turned = {0}, edge;
    EXPECT(ferry_view_wrap(&host, (int64_t *)numbers(), SIDE + 1, SIDE + 1) == FERRY_OK);
    EXPECT(ferry_subview(&inner, host, ferry_span(0, SIDE), ferry_span(0, SIDE)) == FERRY_OK);
    STEP(ferry_view_new(on->queue, &turned, SIDE, SIDE));
    STEP(ferry_view_mirror(on->queue, FERRY_HOST_MEMORY, &mirror, turned));
    EXPECT(ferry_subview(&edge, turned, ferry_span(0, 2), ferry_whole()) == FERRY_OK);
    STEP(ferry_view_copy(on->queue, turned, inner));
    STEP(ferry_view_fill(on->queue, edge, -1));
    STEP(ferry_view_copy(on->queue, mirror, turned));
    EXPECT(mirror.data);
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++)
            EXPECT(FERRY_AT(mirror, i, j) == (i < 2 ? -1 : i * (SIDE + 1) + j));
    LAST_STEP(ferry_free(on->queue, turned.data));
    LAST_STEP(ferry_free(on->queue, mirror.data));
}

static void play_launches(const fixture *on)
{
    enum { ROWS = 2 };
    number_and_check(on);
    int64_t *x, *total, reversed[ROWS * ROW];
    for (int i = 0; i < ROWS * ROW; i++)
        reversed[i] = i / ROW * ROW + ROW - 1 - i % ROW;
    STEP(FERRY_NEW(on->queue, &x, ROWS * ROW));
    STEP(FERRY_NEW(on->queue, &total, 1));
    /* A launch that is refused may have been queued, and reversing twice would undo it. */
    ferry_shape rows = ferry_with_scratch(ferry_teams(ROWS, 32), ROW * sizeof *x);
    do
        STEP(number(on->queue, ferry_range(ROWS * ROW), false, x, total));
    while (has_failed((before_call(), reverse(on->queue, rows, ROW, x)), "reverse"));
    expect_and_free(on, x, reversed, sizeof reversed);
    expect_and_free(on, total, &(int64_t){ROWS * ROW * (ROWS * ROW - 1) / 2}, sizeof *total);
}

/* Another failure must not hide the kernel's for good. */
static void play_a_kernels_failure(const fixture *on)
{
    int64_t *x;
    STEP(FERRY_NEW(on->queue, &x, 2));
    STEP(number(on->queue, ferry_range(1), true, x, x + 1));
    before_call();
    ferry_status status = ferry_wait(on->queue);
    if (status != FERRY_ERROR_KERNEL && has_failed(status, "ferry_wait"))
        status = ferry_wait(on->queue);
    EXPECT(status == FERRY_ERROR_KERNEL && strstr(ferry_error(), "it was told to stop"));
    LAST_STEP(ferry_free(on->queue, x));
    number_and_check(on);
}

static void play_profiled_launches(const fixture *on)
{
    ferry_push_region("a region");
    number_and_check(on);
    ferry_pop_region();
}

static bool file_holds(const char *path, const char *words)
{
    char text[1024] = "";
    FILE *file = fopen(path, "r");
    EXPECT(file && fread(text, 1, sizeof text - 1, file) > 0 && fclose(file) == 0);
    return strstr(text, words);
}

/* The tuning file starts with another machine's lines. */
static void play_tuning(const fixture *on)
{
    static const char others[] = "ferry-tuning 1\na | b | 1 | c | 2\na | b | 2 | c | 3\n";
    fault_plan plan = faults.plan;
    faults.plan.kind = NO_CALLS;
    const char *path = getenv("FERRY_TUNING");
    FILE *file = fopen(path, "w");
    EXPECT(file && fputs(others, file) >= 0 && fclose(file) == 0);
    faults.plan = plan;

    /* The file is read once. The defaults serve a process that could not. */
    LAST_STEP(ferry_tuning_file(&path));
    EXPECT(path);
    int64_t *x;
    STEP(FERRY_NEW(on->queue, &x, 4));
    STEP(tune_numbering(on->queue, "number", x));
    LAST_STEP(ferry_free(on->queue, x));
    faults.plan.kind = NO_CALLS;
    EXPECT(file_holds(path, others) && file_holds(path, "| number | 4 | shortfall | default\n"));
}

const scenario first_use = {"first use", play_first_use, true},
               rehearsal = {"rehearsal", play_rehearsal, true},
               queues_and_events = {"queues and events", play_queues_and_events, false},
               memory = {"memory", play_memory, false}, views = {"views", play_views, false},
               launches = {"launches", play_launches, false},
               a_kernels_failure = {"a kernel's failure", play_a_kernels_failure, false},
               profiled_launches = {"profiled launches", play_profiled_launches, false},
               tuning = {"tuning", play_tuning, false};
