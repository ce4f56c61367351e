/* A series of launches as the vendor's graph: a chain of kernel nodes. */
#include "backends/gpu/context.h"

typedef struct {
    gpu_object *stream;
    void *graph, *instance; /* the first is kept, since its nodes name those of the second */
    void *nodes[];
} gpu_graph;

static void destroy(void *state)
{
    gpu_graph *chain = state;
    const gpu_device *device = chain->stream->device;
    if (chain->instance)
        give_back(device, device->driver->destroy_instance, chain->instance);
    if (chain->graph)
        give_back(device, device->driver->destroy_graph, chain->graph);
    free(chain);
}

static int add_nodes(gpu_graph *chain, const ferry_launch *launches, size_t count)
{
    const gpu_driver *driver = chain->stream->device->driver;
    void *made = NULL;
    int error = driver->create_graph(&made, 0);
    chain->graph = error ? NULL : made;
    for (size_t k = 0; !error && k < count; k++) {
        void *arguments[GPU_MAX_ARGUMENTS];
        const gpu_launch described =
            ferry_gpu_describe_launch(chain->stream, &launches[k], arguments);
        error = driver->add_node(&chain->nodes[k], chain->graph, k ? chain->nodes[k - 1] : NULL,
                                 &described);
    }
    if (!error && !(error = driver->instantiate(&made, chain->graph, 0)))
        chain->instance = made;
    return error;
}

static ferry_status build(void *stream, const ferry_launch *launches, size_t count, void **graph)
{
    gpu_graph *chain = calloc(1, sizeof *chain + count * sizeof *chain->nodes);
    if (!chain)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a graph");
    chain->stream = stream;
    const gpu_device *device = chain->stream->device;
    ferry_status status = enter(device);
    if (status == FERRY_OK)
        status = leave_and_check(device, add_nodes(chain, launches, count), "build a graph");
    if (status == FERRY_OK)
        *graph = chain;
    else
        destroy(chain);
    return status;
}

static ferry_status update(void *state, size_t place, const ferry_launch *launch)
{
    gpu_graph *chain = state;
    void *arguments[GPU_MAX_ARGUMENTS];
    const gpu_launch described = ferry_gpu_describe_launch(chain->stream, launch, arguments);
    return CALL(chain->stream->device, "change a graph",
                set_node(chain->instance, chain->nodes[place], &described));
}

static ferry_status replay(void *state)
{
    const gpu_graph *chain = state;
    return CALL(chain->stream->device, "replay a graph",
                launch_instance(chain->instance, chain->stream->handle));
}

const graph_calls ferry_gpu_graphs = {build, update, replay, destroy};
