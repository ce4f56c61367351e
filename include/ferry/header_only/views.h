/* Copies and fills of views with no library. */
#ifndef FERRY_HEADER_ONLY_VIEWS_H
#define FERRY_HEADER_ONLY_VIEWS_H

#include <string.h>

FERRY_WEAK_ ferry_status ferry_copy_view_(ferry_queue *queue, ferry_any_view_ to,
                                          ferry_any_view_ from)
{
    void *saved = NULL;
    FERRY_TRY(ferry_prepare_host_loop_(to, &from, &saved));
    for (ferry_index n = 0, size = ferry_size_of_(to); n < size; n++)
        memmove((char *)to.data + ferry_flat_offset_(to, n) * to.element_bytes,
                (const char *)from.data + ferry_flat_offset_(from, n) * to.element_bytes,
                (size_t)to.element_bytes);
    free(saved);
    return ferry_wait(queue);
}

FERRY_WEAK_ ferry_status ferry_fill_view_(ferry_queue *queue, ferry_any_view_ view,
                                          const void *value)
{
    ferry_any_view_ everywhere = view;
    everywhere.data = value;
    memset(everywhere.stride, 0, sizeof everywhere.stride);
    return ferry_copy_view_(queue, view, everywhere);
}

#endif
