/* Runs everything on the calling thread. */
#include "backends/cpu/cpu.h"

#include <string.h>

extern const ferry_backend ferry_serial_backend;

static ferry_status probe(void)
{
    return ferry_cpu_add_device(&ferry_serial_backend, "one thread", 1, NULL);
}

static ferry_status launch_in_turn(void *stream, const ferry_launch *launch)
{
    FERRY_TRY(ferry_cpu_prepare(stream, launch, 1));
    for (ferry_index block = 0; block < launch->blocks; block++)
        ferry_cpu_run_block(stream, launch, block);
    return FERRY_OK;
}

static ferry_status copy(void *stream, const ferry_place *to, const ferry_place *from, size_t bytes)
{
    (void)stream;
    memcpy(to->address, from->address, bytes);
    return FERRY_OK;
}

const ferry_backend ferry_serial_backend = {
    .name = "serial",
    .preference = 0,
    .probe = probe,
    .launch = launch_in_turn,
    .copy = copy,
    FERRY_CPU_TABLE_ENTRIES,
};
