/* Included once for each element type T, with NAME(x) adding its suffix. */

static void NAME(assert_scattered)(const problem *p, ferry_scatter_kind kind, const T *sent,
                                   const T *before, const T *after)
{
    for (ferry_index cell = 0; cell < p->limit; cell++) {
        T total = before[cell];
        bool targeted = false, matched = false;
        for (ferry_index k = 0; k < p->count; k++) {
            if (p->entries[k] == cell) {
                targeted = true;
                matched |= after[cell] == sent[k];
                total += sent[k];
            }
        }
        assert_true(targeted && kind != FERRY_SCATTER_ATOMIC_ADD ? matched : after[cell] == total);
    }
}

/* Values are small whole numbers, so that sums are exact in any order. */
static void NAME(check)(const problem *p, uint64_t *seed)
{
    T sparse[LARGEST], dense[LARGEST], after[LARGEST];
    for (int k = 0; k < LARGEST; k++) {
        sparse[k] = (T)(random_below(seed, 2000) - 1000);
        dense[k] = (T)(random_below(seed, 2000) - 1000);
    }
    T *on_sparse = sent_to(sparse, sizeof sparse);
    T *on_dense = sent_to(dense, sizeof dense);

    for (ferry_scatter_kind kind = p->repeats ? FERRY_SCATTER_ATOMIC_STORE : FERRY_SCATTER_STORE;
         kind <= FERRY_SCATTER_ATOMIC_ADD; kind++) {
        assert_ok(NAME(ferry_scatter)(queue, kind, p->indices, on_dense, on_sparse));
        assert_ok(ferry_copy(queue, after, on_sparse, sizeof after));
        NAME(assert_scattered)(p, kind, dense, sparse, after);
        assert_ok(ferry_copy(queue, on_sparse, sparse, sizeof sparse));
    }

    assert_ok(NAME(ferry_gather)(queue, p->indices, on_sparse, on_dense));
    assert_ok(ferry_copy(queue, after, on_dense, sizeof after));
    for (ferry_index k = 0; k < LARGEST; k++)
        assert_true(after[k] == (k < p->count ? sparse[p->entries[k]] : dense[k]));
    assert_ok(ferry_free(queue, on_sparse));
    assert_ok(ferry_free(queue, on_dense));
}

#undef T
#undef NAME
