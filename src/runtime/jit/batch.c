#include "runtime/jit/batch.h"

#include "runtime/jit/workers.h"

/* Further items wait for the next round. The rounds end even if each asks for something new. */
enum { MOST_ITEMS = 256, MOST_ROUNDS = 8 };

typedef struct {
    struct {
        ferry_status (*make)(void *item);
        void *item;
    } jobs[MOST_ITEMS];
    int count;
    bool is_allowed, has_postponed;
} batch;

static _Thread_local batch *gathering;

bool ferry_postpone(ferry_status (*make)(void *item), void *item)
{
    if (!gathering || !gathering->is_allowed)
        return false;
    gathering->has_postponed = true;
    int place = 0;
    while (place < gathering->count && gathering->jobs[place].item != item)
        place++;
    if (place == gathering->count && place < MOST_ITEMS) {
        gathering->jobs[place].make = make;
        gathering->jobs[place].item = item;
        gathering->count++;
    }
    return true;
}

ferry_status ferry_allow_postponing(ferry_status (*step)(void *context), void *context)
{
    batch *missing = gathering;
    if (!missing)
        return step(context);
    missing->is_allowed = true;
    missing->has_postponed = false;
    const ferry_status status = step(context);
    missing->is_allowed = false;
    return missing->has_postponed ? FERRY_OK : status;
}

static bool make_item(int index, void *context)
{
    const batch *missing = context;
    return missing->jobs[index].make(missing->jobs[index].item) == FERRY_OK;
}

ferry_status ferry_compile_in_batches(ferry_status (*plan)(void *context), void *context)
{
    /* An inner batch joins the outer one. */
    if (gathering)
        return plan(context);
    batch missing;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        missing.count = 0;
        missing.is_allowed = false;
        gathering = &missing;
        const ferry_status status = plan(context);
        gathering = NULL;
        if (missing.count == 0)
            return status;
        if (!ferry_run_in_parallel(missing.count, make_item, &missing))
            break;
    }
    return plan(context);
}
