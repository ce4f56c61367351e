/* Starts from a wave that keeps its shape as it diffuses, so that the exact answer is known. */
#include "simulation.h"

#include <stdio.h>
#include <time.h>

enum { DEFAULT_SIDE = 14, DEFAULT_STEPS = 20, MAX_SIDE = 2000, MAX_STEPS = 1000000 };
static const double PI = 3.14159265358979323846, RATE = 0.125;

/* Radians a cell: half a wave between cold walls, or a whole one around the periodic axis. */
static double wave_number(field block, int axis)
{
    double extent = (double)block.extent[axis];
    return axis < 2 ? PI / (extent - 1) : 2 * PI / (extent - 2);
}

/* The phase keeps the two periodic faces unlike, so that mixing them up shows. */
static double wave(field block, ferry_index i, ferry_index j, ferry_index k)
{
    return sin(wave_number(block, 0) * (double)i) * sin(wave_number(block, 1) * (double)j) *
           sin(wave_number(block, 2) * (double)k + 1);
}

static double decay_in_a_step(field block)
{
    double factor = 1;
    for (int axis = 0; axis < 3; axis++)
        factor -= 2 * RATE * (1 - cos(wave_number(block, axis)));
    return factor;
}

static void set_wave(field block)
{
    for (ferry_index i = 0; i < block.extent[0]; i++)
        for (ferry_index j = 0; j < block.extent[1]; j++)
            for (ferry_index k = 0; k < block.extent[2]; k++)
                FERRY_AT(block, i, j, k) = wave(block, i, j, k);
}

static bool is_correct(field block, long steps, hot_spot hottest)
{
    double amplitude = pow(decay_in_a_step(block), (double)steps);
    double tolerance = 1e-14 * (double)(steps + 1);
    bool correct = hottest.index >= 0 && hottest.index < ferry_view_size(block) &&
                   FERRY_AT_FLAT(block, hottest.index) == hottest.value;
    for (ferry_index i = 0; i < block.extent[0]; i++) {
        for (ferry_index j = 0; j < block.extent[1]; j++) {
            for (ferry_index k = 0; k < block.extent[2]; k++) {
                double found = FERRY_AT(block, i, j, k), exact = amplitude * wave(block, i, j, k);
                correct &= fabs(found - exact) <= tolerance && found <= hottest.value + tolerance;
            }
        }
    }
    return correct;
}

static double seconds_now(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static ferry_status run(ferry_queue *queue, ferry_index side, long steps, bool *correct)
{
    /* Unequal extents, so that mixing up the axes shows. */
    field block;
    FERRY_TRY(ferry_view_new_in(queue, FERRY_HOST_MEMORY, &block, side, side + 1, side + 2));
    set_wave(block);

    hot_spot hottest;
    double start = seconds_now();
    ferry_status status = simulate(queue, block, RATE, steps, &hottest);
    double seconds = seconds_now() - start;
    if (status == FERRY_OK) {
        *correct = is_correct(block, steps, hottest);
        printf("heat on %s: %" PRId64 " cells, %ld steps in %.4f s, hottest %.6f: %s\n",
               ferry_queue_device(queue)->name, ferry_view_size(block), steps, seconds,
               hottest.value, *correct ? "correct" : "WRONG");
    }
    ferry_free(queue, block.data);
    return status;
}

/* -1 unless it is a whole number. */
static long number_in(const char *text)
{
    char *rest;
    long number = strtol(text, &rest, 10);
    return rest == text || *rest ? -1 : number;
}

int main(int argc, char **argv)
{
    long side = argc > 1 ? number_in(argv[1]) : DEFAULT_SIDE;
    long steps = argc > 2 ? number_in(argv[2]) : DEFAULT_STEPS;
    if (argc > 3 || side < 3 || side > MAX_SIDE || steps < 0 || steps > MAX_STEPS) {
        fprintf(stderr, "Usage: heat [SIDE [STEPS]], with SIDE from 3 to %d and up to %d STEPS\n",
                MAX_SIDE, MAX_STEPS);
        return 2;
    }

    ferry_queue *queue = NULL;
    bool correct = false;
    ferry_status status = ferry_open("auto", &queue);
    if (status == FERRY_OK)
        status = run(queue, side, steps, &correct);
    if (status != FERRY_OK)
        fprintf(stderr, "heat: %s\n", ferry_error());
    ferry_close(queue);
    return correct ? 0 : 1;
}
