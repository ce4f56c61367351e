/* Has the functions of a Kokkos tool and of NVTX's library, and prints each call. */
#include <inttypes.h>
#include <stdio.h>

typedef struct {
    char name[64];
} space;

void kokkosp_init_library(int sequence, uint64_t version, uint32_t count, void *devices)
{
    (void)count, (void)devices;
    printf("init %d %" PRIu64 "\n", sequence, version);
}

void kokkosp_finalize_library(void)
{
    puts("finalize");
}

#define LAUNCH_HOOKS(kind)                                                               \
    void kokkosp_begin_parallel_##kind(const char *label, uint32_t device, uint64_t *id) \
    {                                                                                    \
        static uint64_t count;                                                           \
        *id = ++count;                                                                   \
        printf(#kind " %s on type %" PRIu32 "\n", label, device >> 24);                  \
    }                                                                                    \
    void kokkosp_end_parallel_##kind(uint64_t id)                                        \
    {                                                                                    \
        printf("end " #kind " %" PRIu64 "\n", id);                                       \
    }

LAUNCH_HOOKS(for)
LAUNCH_HOOKS(reduce)
LAUNCH_HOOKS(scan)

void kokkosp_push_profile_region(const char *name)
{
    printf("push %s\n", name);
}

void kokkosp_pop_profile_region(void)
{
    puts("pop");
}

void kokkosp_allocate_data(space where, const char *label, const void *address, uint64_t bytes)
{
    (void)label, (void)address;
    printf("allocate %" PRIu64 " in %s\n", bytes, where.name);
}

void kokkosp_begin_deep_copy(space to_space, const char *to_label, const void *to, space from_space,
                             const char *from_label, const void *from, uint64_t bytes)
{
    (void)to_label, (void)to, (void)from_label, (void)from;
    printf("copy %" PRIu64 " from %s to %s\n", bytes, from_space.name, to_space.name);
}

int nvtxRangePushA(const char *name)
{
    return printf("[%s:", name);
}

int nvtxRangePop(void)
{
    return printf("]");
}
