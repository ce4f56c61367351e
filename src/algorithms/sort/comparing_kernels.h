/* Included for each key type K, with TYPED(name) adding its suffix. */

FERRY_FORCE_INLINE bool is_before(K a, K b, ferry_key_order_ order)
{
    return TYPED(rank)(a, order) < TYPED(rank)(b, order);
}

FERRY_MERGE_KERNELS_(TYPED(ferry_sort_segments), K, is_before)
FERRY_COMPARISON_(TYPED(ferry_sort_segments), K)

#if FERRY_HOST_CODE
const ferry_comparison_ *const TYPED(ferry_ranks) = &FERRY_CAT_(TYPED(ferry_sort_segments),
                                                                _comparison_);
#endif

/* Every search takes the same steps, and no branch depends on a key. */
FERRY_KERNEL(TYPED(ferry_find_bounds), BOUNDS_PARAMETERS(K))
{
    FERRY_FOR(k) {
        const K wanted = TYPED(rank)(sought[k], order);
        ferry_index passed = 0;
        for (ferry_index left = count; left > 0; left /= 2) {
            const K probe = TYPED(rank)(sorted[passed + left / 2], order);
            passed += (probe < wanted) | (is_upper & (probe == wanted)) ? left - left / 2 : 0;
        }
        places[k] = passed;
    }
}
