/* Looks up cross sections for random particles on a device, and checks the sums on the host. */
#include "allocate.h"
#include "kernels.h"
#include "reference.h"
#include "upload.h"

#include <string.h>

enum { DEFAULT_COUNT = 20000, MAX_COUNT = 1000000000 };

static ferry_status tally_on_device(ferry_queue *queue, tables host, ferry_index count,
                                    double *tallies, int tally_count)
{
    device_tables device;
    ferry_status status = upload_tables(queue, host, &device);
    if (status == FERRY_OK)
        status = tally_particles(queue, ferry_range(count), device.data, tallies, tally_count);
    free_device_tables(queue, device);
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
