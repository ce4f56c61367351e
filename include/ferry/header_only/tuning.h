/* With no library, nothing is tuned. */
#ifndef FERRY_HEADER_ONLY_TUNING_H
#define FERRY_HEADER_ONLY_TUNING_H

#ifndef __cplusplus
#include <ferry/kernel.h>

FERRY_WEAK_ int ferry_tuned(ferry_queue *queue, const char *kernel, const ferry_tunable *tunable,
                            ferry_index size, int untuned)
{
    (void)queue, (void)kernel, (void)tunable, (void)size;
    return untuned;
}

FERRY_WEAK_ ferry_status ferry_watch_tuned(ferry_queue *queue, ferry_status (*run)(void *context),
                                           void *context, ferry_choice *choices, int *count)
{
    (void)queue, (void)choices;
    *count = 0;
    return run(context);
}

FERRY_WEAK_ ferry_status ferry_tune(ferry_queue *queue, const ferry_search *search,
                                    ferry_search_result *result)
{
    (void)queue, (void)search, (void)result;
    return ferry_fail(FERRY_ERROR_UNSUPPORTED,
                      "ferry_tune: this program has Ferry's headers alone, and no tuner");
}

FERRY_WEAK_ ferry_status ferry_tuning_file(const char **path)
{
    if (path)
        *path = NULL;
    return FERRY_OK;
}
#endif

#endif
