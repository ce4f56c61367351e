/* Looks up cross sections for random particles on a device, and checks the sums on the host. */
#include "allocate.h"
#include "kernels.h"
#include "reference.h"
#include "upload.h"

#include <ferry/sort.h>

#include <string.h>

enum { DEFAULT_COUNT = 20000, MAX_COUNT = 1000000000 };

/* Neighbours in this order take the same branches and read the same parts of the tables. */
static ferry_status order_by_bin(ferry_queue *queue, int material_count, ferry_index count,
                                 int32_t *numbers)
{
    ferry_sort_options options = {.end_bit = ENERGY_BITS, .value_bytes = sizeof *numbers};
    options.sorted_values = numbers;
    while (1 << (options.end_bit - ENERGY_BITS) < material_count)
        options.end_bit++;
    uint32_t *bins;
    FERRY_TRY(FERRY_NEW(queue, &bins, count));
    ferry_status status = find_bins(queue, ferry_range(count), material_count, bins);
    if (status == FERRY_OK)
        status = ferry_sort(queue, FERRY_U32, count, bins, bins, &options);
    ferry_free(queue, bins);
    return status;
}

static ferry_status tally_on_device(ferry_queue *queue, tables host, ferry_index count,
                                    double *tallies, int tally_count)
{
    int32_t *numbers;
    FERRY_TRY(FERRY_NEW(queue, &numbers, count));
    device_tables device;
    ferry_status status = upload_tables(queue, host, &device);
    if (status == FERRY_OK)
        status = order_by_bin(queue, host.material_count, count, numbers);
    if (status == FERRY_OK)
        status =
            tally_particles(queue, ferry_range(count), device.data, numbers, tallies, tally_count);
    free_device_tables(queue, device);
    ferry_free(queue, numbers);
    return status;
}

static ferry_status run(ferry_queue *queue, ferry_index count, bool *correct)
{
    tables host = invent_tables();
    int tally_count = host.material_count * REACTION_COUNT;
    double *found = allocate(tally_count, sizeof *found);
    double *expected = allocate(tally_count, sizeof *expected);

    ferry_status status = tally_on_device(queue, host, count, found, tally_count);
    if (status == FERRY_OK) {
        add_reference_tallies(host, count, expected);
        double total = 0;
        *correct = true;
        for (int k = 0; k < tally_count; k++) {
            *correct &= fabs(found[k] - expected[k]) <= 1e-10 * expected[k];
            total += found[k];
        }
        printf("lookup on %s: %" PRId64 " particles, mean cross section %.6f: %s\n",
               ferry_queue_device(queue)->name, count, total / (double)count,
               *correct ? "correct" : "WRONG");
    }
    free(expected);
    free(found);
    free_tables(host);
    return status;
}

int main(int argc, char **argv)
{
    char *rest = NULL;
    long count = argc > 1 ? strtol(argv[1], &rest, 10) : DEFAULT_COUNT;
    if (argc > 2 || (rest && *rest) || count < 1 || count > MAX_COUNT) {
        fprintf(stderr, "Usage: lookup [COUNT], with COUNT from 1 to %d\n", MAX_COUNT);
        return 2;
    }

    ferry_queue *queue = NULL;
    bool correct = false;
    ferry_status status = ferry_open("auto", &queue);
    if (status == FERRY_OK)
        status = run(queue, count, &correct);
    if (status != FERRY_OK)
        fprintf(stderr, "lookup: %s\n", ferry_error());
    if (status == FERRY_ERROR_COMPILE && strcmp(ferry_queue_device(queue)->backend, "opencl") == 0)
        fputs("lookup: OpenCL cannot run this example, whose tables are structs that hold "
              "pointers. Choose another device with FERRY_DEVICE.\n",
              stderr);
    ferry_close(queue);
    return correct ? 0 : 1;
}
