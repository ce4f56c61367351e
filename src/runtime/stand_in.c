/* Which queue the calling thread is rehearsing for. */
#include "runtime/rehearsal.h"

static _Thread_local casting current;

ferry_queue *ferry_stand_in_for(const ferry_queue *queue)
{
    return current.real == queue ? current.stand_in : NULL;
}

casting ferry_cast_stand_in(casting next)
{
    const casting before = current;
    current = next;
    return before;
}
