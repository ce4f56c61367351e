/* Included once for each T and each SPACE that atomics work in. */
FERRY_FUNCTION T IN_SPACE(apply)(operation what, SPACE T *cell, T operand)
{
    switch (what) {
    case DO_LOAD:
        return ferry_atomic_load(cell);
    case DO_STORE:
        ferry_atomic_store(cell, operand);
        return 0;
    case DO_EXCHANGE:
        return ferry_atomic_exchange(cell, operand);
    case DO_COMPARE_EXCHANGE:
        return ferry_atomic_compare_exchange(cell, operand, REPLACEMENT);
    case DO_ADD:
        return ferry_atomic_add(cell, operand);
    case DO_MIN:
        return ferry_atomic_min(cell, operand);
    case DO_MAX:
        return ferry_atomic_max(cell, operand);
#if T_IS_INTEGER
    case DO_AND:
        return ferry_atomic_and(cell, operand);
    case DO_OR:
        return ferry_atomic_or(cell, operand);
    case DO_XOR:
        return ferry_atomic_xor(cell, operand);
#endif
    default:
        return 0;
    }
}

FERRY_FUNCTION void IN_SPACE(contend)(SPACE T *cells, T term, bool retry,
                                      FERRY_GLOBAL int32_t *drawn)
{
    ferry_atomic_add(cells + CELL_SUM, term);
    ferry_atomic_min(cells + CELL_MIN, term);
    ferry_atomic_max(cells + CELL_MAX, term);
#if T_IS_INTEGER
    ferry_atomic_and(cells + CELL_AND, ~(term & 0x3ff0));
    ferry_atomic_or(cells + CELL_OR, term & 0x3ff0);
    ferry_atomic_xor(cells + CELL_XOR, term);
#endif
    ferry_atomic_add(drawn + (ferry_index)ferry_atomic_add(cells + CELL_TICKETS, 1), 1);
    ferry_atomic_add(cells + CELL_TOKENS_TAKEN, ferry_atomic_exchange(cells + CELL_TOKEN, 0));
    while (retry) {
        T seen = ferry_atomic_load(cells + CELL_RETRIED);
        retry = ferry_atomic_compare_exchange(cells + CELL_RETRIED, seen, seen + 2) != seen;
    }
}

#undef SPACE
#undef IN_SPACE
