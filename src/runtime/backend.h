/* The backend table, and the kernel descriptions that the runtime and built-in backends read. */
#ifndef FERRY_RUNTIME_BACKEND_H
#define FERRY_RUNTIME_BACKEND_H

#include <ferry/backend.h>
#include <ferry/kernel.h>

enum { FERRY_MAX_PARAMETERS = 2 * 32 };

/* The address just past an allocation counts as part of it, so no other memory may start there. A
 * built-in backend that leaves no gap takes this much more, and a plug-in is asked for it. */
enum { FERRY_SPARE_BYTES = 1 };

static inline ferry_index ferry_smaller(ferry_index a, ferry_index b)
{
    return a < b ? a : b;
}

static inline ferry_index ferry_divide_up(ferry_index dividend, ferry_index divisor)
{
    return (dividend + divisor - 1) / divisor;
}

/* A backend's own way to run a series of launches again and again. The launches stay valid until
 * `destroy`. Only `replay` may use the stream, and a graph gets one call at a time. */
typedef struct {
    ferry_status (*build)(void *stream, const ferry_launch *launches, size_t count, void **graph);
    /* Takes up a change to the launch at `place`. NULL if each replay reads the launches anew. */
    ferry_status (*update)(void *graph, size_t place, const ferry_launch *launch);
    ferry_status (*replay)(void *graph);
    void (*destroy)(void *graph);
} graph_calls;

typedef enum {
    NO_POOL,
    POOL_AFTER_A_WAIT,
    /* Any thread may call `wait`, `record_event` and `queue_after` on a stream that is in use. */
    POOL_IN_QUEUE_ORDER
} pooling;

typedef struct {
    unsigned char bytes[16]; /* zeros if it is not known */
} card_uuid;

/* What a built-in device can do beyond its table. A plug-in's has none of it. */
typedef struct {
    const graph_calls *graphs;
    pooling pool;
    bool draws_tickets; /* its lowering defines FERRY_DRAWS_TICKETS_ */
    card_uuid uuid;
    bool folds_teams;             /* its lowering has no warps, and takes FERRY_FOLDS_ */
    bool adds_need_device_memory; /* its lowering defines FERRY_ADDS_NEED_DEVICE_MEMORY_ */
} device_abilities;

ferry_status ferry_add_able_device(const ferry_backend *table, const ferry_backend_device *found,
                                   device_abilities abilities);

/* For a probe that finds a card which it cannot use, for the reason in ferry_error(). The cards
 * after it keep their numbers. */
ferry_status ferry_pass_over_device(const ferry_backend *table, const char *model);

/* Fails unless the compiler serves the target, or FERRY_CACHE_DIR holds code for it. */
ferry_status ferry_require_code_for(const ferry_compiler *compiler, const ferry_target *target);

/* Of one iteration of FERRY_FOR. */
typedef struct {
    int instructions;
    int arrays; /* that it uses */
    int widest_access, loaded_bytes, stored_bytes;
    bool loads_outputs;
    bool is_straight; /* it has no loop, call, barrier or atomic */
    bool has_loop;
} kernel_body;

/* A compiler may end an image with a line for each kernel that has one: this mark, the name of its
 * function, and its kernel_body. */
#define BODY_NOTE_MARK "\n// ferry-body "

#endif
