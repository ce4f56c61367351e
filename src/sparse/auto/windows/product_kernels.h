/* The typed kernels of windows. Each of `shares` teams of one lane takes a run of the `count`
 * windows, and needs scratch for a walk. */
#ifndef FERRY_SPARSE_AUTO_WINDOWS_PRODUCT_KERNELS_H
#define FERRY_SPARSE_AUTO_WINDOWS_PRODUCT_KERNELS_H

#include "sparse/auto/windows/planning_kernels.h"

/* `cost` is that of the whole panel. */
typedef struct {
    int64_t count, shares, cost;
} sharing;

#define FILL_WINDOWS(T)                                                            \
    (sharing, split), WINDOWS_IN, (FERRY_IN(piece), pieces), (FERRY_IN(T), given), \
        (FERRY_OUT(T), values)
DECLARE_TYPED_KERNEL(ferry_spmv_fill_windows, FILL_WINDOWS);

/* Also needs scratch for a window's sums. */
#define WINDOWED_PRODUCT(T) \
    (sharing, split), (int, prefetches_x), WINDOWS_IN, (FERRY_IN(T), values), PRODUCT_TERMS(T)
DECLARE_TYPED_KERNEL(ferry_spmv_windows, WINDOWED_PRODUCT);

#define WINDOWED_BLOCK_PRODUCT(T) \
    (sharing, split), WINDOWS_IN, (FERRY_IN(piece), pieces), (FERRY_IN(T), values), BLOCK_TERMS(T)
DECLARE_TYPED_KERNEL(ferry_spmm_windows, WINDOWED_BLOCK_PRODUCT);

FERRY_FORCE_INLINE ferry_index cost_before_window(FERRY_GLOBAL const window *windows, sharing split,
                                                  ferry_index which)
{
    return which == split.count ? split.cost
                                : cost_before(windows[which].first_row, windows[which].first_value);
}

/* The window that starts nearest to the share's part of the cost. */
FERRY_FORCE_INLINE ferry_index first_of_share(FERRY_GLOBAL const window *windows, sharing split,
                                              ferry_index share)
{
    if (share == 0 || share == split.shares)
        return share == 0 ? 0 : split.count;
    const ferry_index wanted = split.cost / split.shares * share;
    ferry_index low = 0, high = split.count;
    while (low < high) {
        const ferry_index middle = low + (high - low) / 2;
        if (cost_before_window(windows, split, middle) +
                cost_before_window(windows, split, middle + 1) >=
            2 * wanted)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

#endif
