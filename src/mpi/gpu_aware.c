/* What each MPI can do with a GPU's memory. The standard has no way to ask. */
#include "mpi/gpu_aware.h"

#include "mpi/node.h"

#include <ferry/native.h>

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

/* Open MPI's and MPICH's extensions. Most builds have only some of them. */
static const struct {
    const char *backend, *query;
} queries[] = {{"cuda", "MPIX_Query_cuda_support"},
               {"hip", "MPIX_Query_rocm_support"},
               {"hip", "MPIX_Query_hip_support"}};

static bool find_function(void *library, const char *name, void *pointer_address)
{
    void *address = dlsym(library, name);
    memcpy(pointer_address, &address, sizeof address);
    return address != NULL;
}

bool ferry_mpi_is_gpu_aware(const char *backend)
{
    for (size_t q = 0; q < sizeof queries / sizeof *queries; q++) {
        int (*query)(void);
        if (strcmp(backend, queries[q].backend) != 0)
            continue;
        /* The second is how Cray's MPICH is told to be. */
        if ((find_function(RTLD_DEFAULT, queries[q].query, &query) && query()) ||
            ferry_mpi_launcher_number("MPICH_GPU_SUPPORT_ENABLED") == 1)
            return true;
    }
    return false;
}

/* MPI works in the thread's current CUDA context, which Ferry otherwise leaves alone. */
static ferry_status make_context_current(ferry_queue *queue)
{
    void *stream, *context;
    FERRY_TRY(ferry_native_stream(queue, &stream));
    int (*get)(void *, void **), (*set)(void *);
    void *driver = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD);
    bool is_current = driver && find_function(driver, "cuStreamGetCtx", &get) &&
                      find_function(driver, "cuCtxSetCurrent", &set) &&
                      get(stream, &context) == 0 && set(context) == 0;
    if (driver)
        dlclose(driver);
    if (!is_current)
        return ferry_fail(FERRY_ERROR_DEVICE,
                          "CUDA could not make the queue's context current for MPI: set "
                          "FERRY_MPI_DIRECT=0 to send through the host");
    return FERRY_OK;
}

ferry_status ferry_mpi_choose_path(ferry_queue *queue, bool *is_direct)
{
    const ferry_device *device = ferry_queue_device(queue);
    const char *wish = getenv("FERRY_MPI_DIRECT");
    if (!wish || !*wish)
        *is_direct = device->uses_host_memory || ferry_mpi_is_gpu_aware(device->backend);
    else if (strcmp(wish, "0") == 0 || strcmp(wish, "1") == 0)
        *is_direct = *wish == '1';
    else
        return ferry_fail(FERRY_ERROR_ARGUMENT, "FERRY_MPI_DIRECT is \"%s\", not 0 or 1", wish);
    if (*is_direct &&
        (strcmp(device->backend, "opencl") == 0 || strcmp(device->backend, "check") == 0))
        return ferry_fail(FERRY_ERROR_UNSUPPORTED,
                          "FERRY_MPI_DIRECT is 1, but no MPI can reach the memory of %s",
                          device->name);
    return *is_direct && strcmp(device->backend, "cuda") == 0 ? make_context_current(queue)
                                                              : FERRY_OK;
}
