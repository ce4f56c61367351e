/* The tile in which a row starts updates its y. Each later one leaves a carry for the fix-up. */

typedef struct {
    ferry_index begin;
    int entries;
    row_range rows; /* those that it touches, and the empty ones up to the next tile's */
} tile;

FERRY_FORCE_INLINE tile find_tile(csr a, FERRY_GLOBAL const carry_mark *marks, ferry_index index,
                                  int tile_entries, ferry_index entries)
{
    tile t;
    t.begin = index * tile_entries;
    t.entries = clamped(entries, t.begin, tile_entries);
    t.rows.first = marks[index].row;
    t.rows.end = marks[index + 1].row;
    t.rows.end += start_of(a, t.rows.end) < t.begin + t.entries;
    return t;
}

FERRY_FORCE_INLINE void deliver(scalar sum, bool began_earlier, FERRY_GLOBAL scalar *carry,
                                spmv_factors factors, FERRY_GLOBAL scalar *y)
{
    if (began_earlier)
        *carry = sum;
    else
        update(y, factors, sum);
}

FERRY_KERNEL(TYPED(ferry_spmv_summed_tiles), SUMMED_TILES(scalar))
{
    GATHER_CSR(a);
    const int tile_entries = LANE_PRODUCTS * ferry_team_size();
    FERRY_SCRATCH(scalar, products, tile_entries);
    FERRY_TEAMS(index) {
        FERRY_NO_BARRIERS;
        const tile t = find_tile(a, marks, index, tile_entries, entries);
        stage_products(ferry_context, a, t.begin, t.entries, LANE_PRODUCTS, products);
        FERRY_BARRIER();
        FERRY_GROUPS(row, t.rows.first, t.rows.end, width) {
            ferry_index begin = start_of(a, row);
            scalar sum =
                group_sum_scratch(ferry_context, products, clamped(begin, t.begin, t.entries),
                                  clamped(start_of(a, row + 1), t.begin, t.entries));
            FERRY_GROUP_SINGLE deliver(sum, begin < t.begin, carries + index, factors, y + row);
        }
    }
}

/* The sum of the last row in a run of entries. */
typedef struct {
    scalar sum;
    int32_t row; /* -1 if the run is empty */
} segment;

FERRY_FORCE_INLINE segment make_segment(scalar sum, ferry_index row)
{
    segment made = {sum, (int32_t)row};
    return made;
}

FERRY_FORCE_INLINE segment join_segments(segment left, segment right)
{
    if (left.row == right.row)
        right.sum = plus(left.sum, right.sum);
    return right.row < 0 ? left : right;
}

FERRY_FORCE_INLINE segment segment_at(csr a, row_range rows, ferry_index entry)
{
    scalar product = product_at(a, entry);
    if (a.offsets_32)
        a.offsets_32 += rows.first;
    else
        a.offsets_64 += rows.first;
    return make_segment(
        product, rows.first + row_of_entry(POSITIONS(a.offsets), rows.end - rows.first, entry));
}

FERRY_KERNEL(TYPED(ferry_spmv_scanned_tiles), SCANNED_TILES(scalar))
{
    GATHER_CSR(a);
    const int tile_entries = LANE_PRODUCTS * ferry_team_size();
    const ferry_index tiles = greater(divide_up(entries, tile_entries), 1);
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        EACH_TURN(index, team, teams, 1, 0, tiles) {
            const tile t = find_tile(a, marks, index, tile_entries, entries);
            const ferry_index end = t.begin + t.entries;
            FERRY_TEAM_FOR(row, t.rows.first, t.rows.end) {
                if (start_of(a, row) == start_of(a, row + 1))
                    update(y + row, factors, zero());
            }
            segment last = make_segment(zero(), -1);
            FERRY_TEAM_SCAN(k, t.begin, end,
                            FERRY_CUSTOM(segment, last, join_segments, make_segment(zero(), -1)),
                            so_far, segment_at(a, t.rows, k)) {
                ferry_index row = so_far.row;
                if (k + 1 == lesser(start_of(a, row + 1), end))
                    deliver(so_far.sum, start_of(a, row) < t.begin, carries + index, factors,
                            y + row);
            }
        }
    }
}
