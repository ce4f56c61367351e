/* A user's program, for a cache to serve. Given "pinned" or "malloc", it passes its kernel memory
 * that is not the device's. Given "managed", it says whether the device has such memory. */
#include <ferry/kernel.h>
#include <ferry/require.h>

FERRY_KERNEL(set_all, (FERRY_OUT(int), x))
{
    FERRY_FOR(i) {
        FERRY_ALWAYS_REQUIRE(i >= 0, "an index is never negative");
        x[i] = SETTING;
    }
}

#if FERRY_HOST_CODE
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static ferry_status run(const char *memory)
{
    ferry_queue *queue;
    FERRY_TRY(ferry_open("hip:1", &queue));
    if (strcmp(memory, "managed") == 0) {
        printf("managed memory: %s\n",
               ferry_queue_device(queue)->has_managed_memory ? "yes" : "no");
        return ferry_close(queue);
    }
    char file[32];
    snprintf(file, sizeof file, "libamdhip64.so.%c",
             ferry_queue_device(queue)->driver[strlen("HIP ")]);
    void *hip = dlopen(file, RTLD_NOW | RTLD_NOLOAD);
    int (*get_device)(int *), (*set_device)(int), (*allocate)(int **, size_t, unsigned);
    int (*take_error)(void);
    *(void **)&take_error = dlsym(hip, "hipGetLastError");
    *(void **)&get_device = dlsym(hip, "hipGetDevice");
    *(void **)&set_device = dlsym(hip, "hipSetDevice");
    *(void **)&allocate = dlsym(hip, strcmp(memory, "pinned") ? "hipMalloc" : "hipHostMalloc");

    int on_host[100], *x, current;
    set_device(1);
    allocate(&x, sizeof on_host, 0);
    set_device(0);
    ferry_status status = set_all(queue, ferry_range(100), strcmp(memory, "malloc") ? x : on_host);
    if (status != FERRY_OK)
        fprintf(stderr, "%s\n", ferry_error());
    get_device(&current);
    printf("%s; the program's device is %d, and its last error is %d\n",
           status ? "failed" : "launched", current, take_error());
    return ferry_close(queue);
}

int main(int argc, char **argv)
{
    ferry_status status = run(argc > 1 ? argv[1] : "");
    if (status != FERRY_OK)
        fprintf(stderr, "%s\n", ferry_error());
    return status != FERRY_OK;
}
#endif
