#include "host_sorts.h"

#include <parallel/algorithm>

#if HAS_HIGHWAY
#include <hwy/contrib/sort/vqsort.h>

void highway_sort(void *elements, size_t count, size_t element_bytes)
{
    static const hwy::Sorter sort;
    if (element_bytes == 4)
        sort(static_cast<uint32_t *>(elements), count, hwy::SortAscending());
    else if (element_bytes == 8)
        sort(static_cast<uint64_t *>(elements), count, hwy::SortAscending());
    else
        sort(static_cast<hwy::K64V64 *>(elements), count, hwy::SortAscending());
}
#endif

namespace
{

struct wide_pair {
    uint64_t value, key;
    bool operator<(const wide_pair &other) const
    {
        return key < other.key;
    }
};

/* Naming the default method spares the compiler the others. */
template <typename T> void sort_as(void *elements, size_t count)
{
    __gnu_parallel::sort(static_cast<T *>(elements), static_cast<T *>(elements) + count,
                         __gnu_parallel::multiway_mergesort_tag());
}

} // namespace

void gnu_parallel_sort(void *elements, size_t count, size_t element_bytes)
{
    (element_bytes == 4   ? sort_as<uint32_t>
     : element_bytes == 8 ? sort_as<uint64_t>
                          : sort_as<wide_pair>)(elements, count);
}
