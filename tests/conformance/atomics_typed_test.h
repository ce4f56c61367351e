/* Every atomic operation on one type T: alone on a cell, and against all other iterations. */

static T TYPED(random_operand)(void)
{
    return (T)(random_between(-99, 99) * T_SPREAD);
}

static void TYPED(choose_operands)(T *cells, T *operands, ferry_index count)
{
    for (ferry_index i = 0; i < count; i++) {
        cells[i] = TYPED(random_operand)();
        operands[i] = random_between(0, 2) == 0 ? cells[i] : TYPED(random_operand)();
#if !T_IS_INTEGER
        /* Here equal bits and equal values disagree. */
        if (i % (4 * OPERATIONS) == DO_COMPARE_EXCHANGE)
            cells[i] = operands[i] = NAN;
        if (i % (4 * OPERATIONS) == OPERATIONS + DO_COMPARE_EXCHANGE)
            cells[i] = 0, operands[i] = -cells[i];
#endif
        cells[count + i] = cells[i];
    }
}

static T TYPED(after)(operation what, T cell, T operand)
{
    switch (what) {
    case DO_STORE:
    case DO_EXCHANGE:
        return operand;
    case DO_COMPARE_EXCHANGE:
        return same_bits(&cell, &operand, sizeof cell) ? REPLACEMENT : cell;
    case DO_ADD:
        return cell + operand;
    case DO_MIN:
        return operand < cell ? operand : cell;
    case DO_MAX:
        return operand > cell ? operand : cell;
#if T_IS_INTEGER
    case DO_AND:
        return cell & operand;
    case DO_OR:
        return cell | operand;
    case DO_XOR:
        return cell ^ operand;
#endif
    default:
        return cell;
    }
}

static void TYPED(contend)(T *cells, T term, bool retry)
{
    cells[CELL_SUM] += term;
    cells[CELL_MIN] = TYPED(after)(DO_MIN, cells[CELL_MIN], term);
    cells[CELL_MAX] = TYPED(after)(DO_MAX, cells[CELL_MAX], term);
#if T_IS_INTEGER
    cells[CELL_AND] &= ~(term & 0x3ff0);
    cells[CELL_OR] |= term & 0x3ff0;
    cells[CELL_XOR] ^= term;
#endif
    cells[CELL_TICKETS] += 1;
    cells[CELL_TOKENS_TAKEN] += cells[CELL_TOKEN];
    cells[CELL_TOKEN] = 0;
    cells[CELL_RETRIED] += retry ? 2 : 0;
}

static void TYPED(check_atomics)(int team_size)
{
    ferry_index teams = team_count(), n = row_length(team_size), count = teams * n;
    T *operands = new_input(T, count), *cells = new_input(T, 2 * count);
    TYPED(choose_operands)(cells, operands, count);
    T *olds = new_output(T, 2 * count), *terms = new_input(T, count);
    for (ferry_index i = 0; i < count; i++)
        terms[i] = TYPED(random_operand)();
    T *shared = new_input(T, (teams + 1) * CELLS);
    for (ferry_index k = 0; k < (teams + 1) * CELLS; k++)
        shared[k] = k % CELLS == CELL_TICKETS ? 0 : (T)random_between(1, 9999);
    int32_t *drawn = random_int32s(2 * count, 0, 0);

    ferry_shape shape =
        ferry_with_scratch(ferry_teams(teams, team_size), (size_t)(n + CELLS) * sizeof(T) + 32);
    assert_ok(TYPED(use_atomics)(queue, shape, teams, n, twin(operands), twin(cells), twin(olds),
                                 twin(terms), twin(shared), twin(drawn)));

    for (ferry_index i = 0; i < count; i++) {
        operation what = (operation)(i % OPERATIONS);
        bool gives_old = what != DO_STORE && (T_IS_INTEGER || what < DO_AND);
        olds[i] = olds[count + i] = gives_old ? cells[i] : 0;
        cells[i] = cells[count + i] = TYPED(after)(what, cells[i], operands[i]);
        TYPED(contend)(shared, terms[i], i % n < 4);
        TYPED(contend)(shared + (i / n + 1) * CELLS, terms[i], i % n < 64);
        drawn[i] = drawn[count + i] = 1;
    }
    assert_twins_agree();
}

TEST(TYPED(every_operation_in_memory_and_scratch))
{
    at_team_sizes(TYPED(check_atomics));
}
