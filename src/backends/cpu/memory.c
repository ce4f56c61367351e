/* Host memory for CPU devices. No page is touched here: the first thread to use one places it. */
#include "backends/cpu/cpu.h"

#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE_BYTES = 2 << 20, STAGGER_BYTES = 4096 + 5 * 128, STAGGERS = 32 };

/* Present when the program has AddressSanitizer. */
// NOLINTBEGIN(bugprone-reserved-identifier)
__attribute__((weak, visibility("default"))) void
__asan_poison_memory_region(const volatile void *start, size_t bytes);
// NOLINTEND(bugprone-reserved-identifier)

ferry_status ferry_cpu_allocate(void *device, ferry_space space, size_t bytes, ferry_place *place)
{
    (void)device, (void)space;
    static unsigned turn;
    bool large = bytes >= 2 * (size_t)HUGE_PAGE_BYTES;
    /* Arrays that all began on a huge page would compete for the same cache sets. */
    size_t lead =
        large ? __atomic_fetch_add(&turn, 1, __ATOMIC_RELAXED) % STAGGERS * STAGGER_BYTES : 0;
    void *block;
    if (posix_memalign(&block, large ? HUGE_PAGE_BYTES : FERRY_ALLOCATION_ALIGNMENT,
                       lead + bytes + FERRY_SPARE_BYTES))
        return ferry_fail(FERRY_ERROR_MEMORY, "the host has no memory for %zu bytes", bytes);
    if (__asan_poison_memory_region)
        __asan_poison_memory_region((char *)block + lead + bytes, FERRY_SPARE_BYTES);
    if (large)
        madvise(block, lead + bytes, MADV_HUGEPAGE);
    *place = (ferry_place){(char *)block + lead, block, 0};
    return FERRY_OK;
}

void ferry_cpu_release(void *device, ferry_space space, const ferry_place *place, size_t bytes)
{
    (void)device, (void)space, (void)bytes;
    free(place->allocation);
}

ferry_status ferry_cpu_copy(void *stream, const ferry_place *to, const ferry_place *from,
                            size_t bytes)
{
    (void)stream;
    memcpy(to->address, from->address, bytes);
    return FERRY_OK;
}
