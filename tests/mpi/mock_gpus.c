/* A backend that stands in for a node with three GPUs, and a CPU as its device 1. Ferry keeps their
 * memory from the host, but MPI can use it, as a GPU-aware one could. */
#include <ferry/plugin.h>

#include <stdlib.h>
#include <string.h>

enum { SCRATCH_BYTES = 1 << 16 };

extern const ferry_backend mock_backend;

typedef struct {
    _Alignas(FERRY_ALLOCATION_ALIGNMENT) char scratch[SCRATCH_BYTES];
    ferry_failure failure;
} mock_stream;

static ferry_status probe(void)
{
    ferry_backend_device found = {.traits.driver = "mock"};
    FERRY_TRY(ferry_describe_host(&found.traits));
    found.traits.uses_host_memory = false;
    found.traits.max_scratch_bytes = SCRATCH_BYTES;
    for (int number = 0; number < 4; number++) {
        found.traits.device_class = number == 1 ? FERRY_CPU : FERRY_GPU;
        FERRY_TRY(ferry_add_device(&mock_backend, &found));
    }
    return FERRY_OK;
}

static ferry_status allocate(void *device, ferry_space space, size_t bytes, ferry_place *place)
{
    (void)device, (void)space;
    *place = (ferry_place){0};
    if (posix_memalign(&place->address, FERRY_ALLOCATION_ALIGNMENT, bytes) != 0)
        return ferry_fail(FERRY_ERROR_MEMORY, "the mock has no memory");
    memset(place->address, 0, bytes);
    return FERRY_OK;
}

static void release(void *device, ferry_space space, const ferry_place *place, size_t bytes)
{
    (void)device, (void)space, (void)bytes;
    free(place->address);
}

static ferry_status open_stream(void *device, void *const *native, void **stream)
{
    (void)native;
    ferry_place place;
    ferry_status status = allocate(device, FERRY_HOST_MEMORY, sizeof(mock_stream), &place);
    *stream = place.address;
    return status;
}

static ferry_status run_blocks(void *stream, const ferry_launch *launch)
{
    mock_stream *own = stream;
    for (ferry_index block = 0; block < launch->blocks; block++)
        ferry_run_block(launch, block, own->scratch, &own->failure);
    return FERRY_OK;
}

static ferry_status take_failure(void *stream, ferry_failure *failure)
{
    mock_stream *own = stream;
    *failure = own->failure;
    memset(&own->failure, 0, sizeof own->failure);
    return FERRY_OK;
}

static ferry_status copy(void *stream, const ferry_place *to, const ferry_place *from, size_t bytes)
{
    (void)stream;
    memmove(to->address, from->address, bytes);
    return FERRY_OK;
}

const ferry_backend mock_backend = {.name = "mock",
                                    .preference = -1,
                                    .probe = probe,
                                    .open = open_stream,
                                    .close = free,
                                    .launch = run_blocks,
                                    .take_failure = take_failure,
                                    .allocate = allocate,
                                    .release = release,
                                    .copy = copy};

FERRY_PLUGIN(mock_backend);
