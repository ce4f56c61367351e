/* Checks on the host that the plate keeps its heat, and that the last step obeys Fourier's law. */
#include "plate.h"
#include "problem.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_SIDE = 14, DEFAULT_STEPS = 3, MAX_SIDE = 20000, MAX_STEPS = 1000000 };
static const double RATE = 0.5;

/* On the host. */
typedef struct {
    ferry_index width;
    double *conductivity, *before, *after;
} fields;

static double total_heat(ferry_index width, const double *temperature)
{
    double total = 0;
    for (ferry_index i = 1; i < width - 1; i++)
        for (ferry_index j = 1; j < width - 1; j++)
            total += temperature[i * width + j];
    return total;
}

/* What a cell gains in a step from its neighbour (i, j), which is nothing beyond a wall. */
static double gain(const fields *f, ferry_index at, ferry_index i, ferry_index j)
{
    if (i < 1 || j < 1 || i > f->width - 2 || j > f->width - 2)
        return 0;
    ferry_index from = i * f->width + j;
    double resistance = 0.5 / f->conductivity[at] + 0.5 / f->conductivity[from];
    return RATE * (f->after[from] - f->after[at]) / resistance;
}

static bool obeys_the_law(const fields *f)
{
    bool obeys = true;
    for (ferry_index i = 1; i < f->width - 1; i++) {
        for (ferry_index j = 1; j < f->width - 1; j++) {
            ferry_index at = i * f->width + j;
            double gained = gain(f, at, i - 1, j) + gain(f, at, i + 1, j) + gain(f, at, i, j - 1) +
                            gain(f, at, i, j + 1);
            obeys &= fabs(f->after[at] - f->before[at] - gained) <= 1e-6;
        }
    }
    return obeys;
}

/* Leaves the temperatures before and after the last step. */
static ferry_status simulate(const plate *on, long steps, const fields *f, long *iterations)
{
    FERRY_TRY(plate_advance(on, steps - 1, iterations));
    FERRY_TRY(ferry_copy(on->queue, f->before, on->u, field_bytes(f->width)));
    FERRY_TRY(plate_advance(on, 1, iterations));
    return ferry_copy(on->queue, f->after, on->u, field_bytes(f->width));
}

static ferry_status run(ferry_queue *queue, ferry_index side, long steps, bool *correct)
{
    ferry_index width = side + 2, cells = width * width;
    double *memory;
    FERRY_TRY(FERRY_NEW_IN(queue, FERRY_HOST_MEMORY, &memory, 3 * cells));
    fields f = {width, memory, memory + cells, memory + 2 * cells};
    set_problem(width, f.conductivity, f.before);
    double heat = total_heat(width, f.before);

    plate on;
    long iterations = 0;
    ferry_status status = plate_create(queue, width, RATE, f.conductivity, f.before, &on);
    if (status == FERRY_OK)
        status = simulate(&on, steps, &f, &iterations);
    if (status == FERRY_OK) {
        *correct = obeys_the_law(&f) && fabs(total_heat(width, f.after) - heat) <= 1e-7 * heat;
        printf("conduction on %s: %" PRId64 " cells, %ld steps, %ld iterations: %s\n",
               ferry_queue_device(queue)->name, side * side, steps, iterations,
               *correct ? "correct" : "WRONG");
    }
    plate_destroy(&on);
    ferry_free(queue, memory);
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
    if (argc > 3 || side < 1 || side > MAX_SIDE || steps < 1 || steps > MAX_STEPS) {
        fprintf(stderr,
                "Usage: conduction [SIDE [STEPS]], with SIDE from 1 to %d and 1 to %d STEPS\n",
                MAX_SIDE, MAX_STEPS);
        return 2;
    }

    ferry_queue *queue = NULL;
    bool correct = false;
    ferry_status status = ferry_open("auto", &queue);
    if (status == FERRY_OK)
        status = run(queue, side, steps, &correct);
    if (status != FERRY_OK)
        fprintf(stderr, "conduction: %s\n", ferry_error());
    ferry_close(queue);
    return correct ? 0 : 1;
}
