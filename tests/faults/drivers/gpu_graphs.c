/* The graphs of CUDA and HIP, as far as they are chains of kernels. As in the real ones, a node has
 * its own copy of the arguments, and an instance its own copy of the nodes. */
#include "backends/cuda/api.h"
#include "backends/hip/api.h"
#include "gpu.h"

#include <string.h>

enum { MOST_ARGUMENTS = HIDDEN_ARGUMENTS + 24, ARGUMENT_BYTES = 1024 };

typedef struct node {
    object head;
    struct node *next;
    size_t place;
    bool follows; /* the node ahead */
    unsigned blocks;
    int count;
    size_t offsets[MOST_ARGUMENTS];
    _Alignas(16) char bytes[ARGUMENT_BYTES];
} node;

typedef struct {
    object head;
    node *first, *last;
} chain;

static void take_arguments(node *to, void *function, unsigned blocks, void **arguments)
{
    here(function, MODULES);
    const ferry_kernel_ *kernel = kernel_of(arguments[0]);
    to->blocks = blocks;
    to->count = HIDDEN_ARGUMENTS + kernel->parameter_count;
    INSIST(to->count <= MOST_ARGUMENTS);
    size_t used = 0;
    for (int k = 0; k < to->count; k++) {
        const ferry_parameter_ *parameter =
            k < HIDDEN_ARGUMENTS ? NULL : &kernel->parameters[k - HIDDEN_ARGUMENTS];
        const size_t bytes = k == 0 ? sizeof(ferry_work_)
                             : !parameter || parameter->kind >= FERRY_RESULT_KIND_
                                 ? sizeof(void *)
                                 : parameter->bytes;
        INSIST(used + bytes <= ARGUMENT_BYTES);
        memcpy(to->bytes + used, arguments[k], bytes);
        to->offsets[k] = used;
        used += (bytes + 15) / 16 * 16;
    }
}

static node *append_node(chain *to, const node *like)
{
    node *made = new_object(GRAPHS, current_card(), sizeof *made);
    if (like)
        *made = *like;
    made->next = NULL;
    made->place = to->last ? to->last->place + 1 : 0;
    *(to->last ? &to->last->next : &to->first) = made;
    return to->last = made;
}

int cuGraphCreate(void **graph)
{
    MAY_FAIL(GPU_OUT_OF_MEMORY);
    *graph = new_object(GRAPHS, current_card(), sizeof(chain));
    return 0;
}

int cuGraphDestroy(chain *graph)
{
    for (node *each = graph->first, *next; each; each = next) {
        next = each->next;
        delete_object(each, GRAPHS);
    }
    delete_object(graph, GRAPHS);
    return OUTCOME;
}

int cuGraphAddKernelNode(node **added, void *graph, node *const *after, size_t count,
                         const cuda_node *kernel)
{
    chain *to = here(graph, GRAPHS);
    INSIST(count == 0 || (count == 1 && *after == to->last));
    MAY_FAIL(GPU_OUT_OF_MEMORY);
    *added = append_node(to, NULL);
    (*added)->follows = count;
    take_arguments(*added, kernel->func, kernel->gridDimX, kernel->kernelParams);
    return 0;
}

int cuGraphAddDependencies_v2(void *graph, node *const *from, node *const *to,
                              const cuda_edge *edges, size_t count)
{
    here(graph, GRAPHS);
    INSIST(count == 1 && edges && (*from)->next == *to);
    MAY_FAIL(UNKNOWN_ERROR);
    (*to)->follows = true;
    return 0;
}

int cuGraphInstantiateWithFlags(void **instance, void *graph)
{
    const chain *from = here(graph, GRAPHS);
    MAY_FAIL(GPU_OUT_OF_MEMORY);
    *instance = new_object(GRAPHS, current_card(), sizeof(chain));
    for (const node *each = from->first; each; each = each->next) {
        INSIST(each->follows == (each != from->first));
        append_node(*instance, each);
    }
    return 0;
}

int cuGraphExecKernelNodeSetParams(void *instance, void *named, const cuda_node *kernel)
{
    node *each = ((chain *)here(instance, GRAPHS))->first;
    while (each && each->place != ((node *)here(named, GRAPHS))->place)
        each = each->next;
    INSIST(each);
    MAY_FAIL(UNKNOWN_ERROR);
    take_arguments(each, kernel->func, kernel->gridDimX, kernel->kernelParams);
    return 0;
}

int cuGraphLaunch(void *instance, void *stream)
{
    here(stream, STREAMS);
    MAY_FAIL(UNKNOWN_ERROR);
    for (node *each = ((chain *)here(instance, GRAPHS))->first; each; each = each->next) {
        void *arguments[MOST_ARGUMENTS] = {0};
        for (int k = 0; k < each->count; k++)
            arguments[k] = each->bytes + each->offsets[k];
        run_with(each->blocks, arguments);
    }
    return 0;
}

static cuda_node as_cuda(const hip_node *kernel)
{
    return (cuda_node){
        .func = kernel->func, .gridDimX = kernel->gridDim.x, .kernelParams = kernel->kernelParams};
}

int hipGraphAddKernelNode(node **added, void *graph, node *const *after, size_t count,
                          const hip_node *kernel)
{
    const cuda_node same = as_cuda(kernel);
    return cuGraphAddKernelNode(added, graph, after, count, &same);
}

int hipGraphExecKernelNodeSetParams(void *instance, void *named, const hip_node *kernel)
{
    const cuda_node same = as_cuda(kernel);
    return cuGraphExecKernelNodeSetParams(instance, named, &same);
}

ALSO(cuGraphExecDestroy, cuGraphDestroy);
ALSO(hipGraphCreate, cuGraphCreate);
ALSO(hipGraphDestroy, cuGraphDestroy);
ALSO(hipGraphInstantiateWithFlags, cuGraphInstantiateWithFlags);
ALSO(hipGraphLaunch, cuGraphLaunch);
ALSO(hipGraphExecDestroy, cuGraphDestroy);
