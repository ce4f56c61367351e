#include "kernels.h"

FERRY_KERNEL(make_keys, (key_set, set), (FERRY_OUT(uint32_t), keys), (FERRY_OUT(uint32_t), values),
             (FERRY_OUT(uint8_t), flags))
{
    FERRY_FOR(i) {
        const uint64_t key = key_of(set, i);
        keys[i * set.key_bytes / 4] = (uint32_t)key;
        if (set.key_bytes == 8)
            keys[2 * i + 1] = (uint32_t)(key >> 32);
        if (values)
            values[i] = (uint32_t)i;
        if (flags)
            flags[i] = key >> (8 * set.key_bytes - 1) == 0;
    }
}

FERRY_FUNCTION uint64_t key_in(key_set set, FERRY_GLOBAL const uint32_t *keys, ferry_index i)
{
    return set.key_bytes == 4 ? keys[i] : (uint64_t)keys[2 * i + 1] << 32 | keys[2 * i];
}

FERRY_KERNEL(judge_sort, (key_set, set), (int, is_stable), (FERRY_IN(uint32_t), keys),
             (FERRY_IN(uint32_t), values), (FERRY_RESULT(uint64_t), faults),
             (FERRY_RESULT(uint64_t), surplus))
{
    FERRY_REDUCE(i, FERRY_SUM(uint64_t, faults), FERRY_SUM(uint64_t, surplus)) {
        const uint64_t key = key_in(set, keys, i), last = key_in(set, keys, i - (i > 0));
        faults += key < last;
        surplus += scrambled(key) - scrambled(key_of(set, i));
        if (!values)
            continue;
        faults += key_of(set, values[i]) != key ||
                  (is_stable && i > 0 && key == last && values[i] <= values[i - 1]);
        surplus += scrambled(values[i]) - scrambled((uint64_t)i);
    }
}

FERRY_FUNCTION bool is_below(uint64_t x, uint64_t limit)
{
    return x < limit;
}

FERRY_DEFINE_SELECT(select_below, uint64_t, is_below, (uint64_t, limit));

FERRY_KERNEL(mark_kept, (uint64_t, limit), (FERRY_IN(uint64_t), in), (FERRY_OUT(uint32_t), marks))
{
    FERRY_FOR(i)
        marks[i] = in[i] < limit;
}

FERRY_KERNEL(judge_selection, (uint64_t, limit), (FERRY_IN(uint32_t), places),
             (FERRY_IN(uint64_t), out), (FERRY_RESULT(uint64_t), faults))
{
    FERRY_REDUCE(i, FERRY_SUM(uint64_t, faults))
        faults += scrambled((uint64_t)i) < limit && out[places[i]] != scrambled((uint64_t)i);
}

FERRY_KERNEL(make_terms, (FERRY_OUT(float), narrow), (FERRY_OUT(double), wide))
{
    FERRY_FOR(i) {
        if (narrow)
            narrow[i] = (float)term_of(i);
        else
            wide[i] = term_of(i);
    }
}
