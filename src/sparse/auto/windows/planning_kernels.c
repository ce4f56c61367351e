#include "sparse/auto/windows/planning_kernels.h"

/* The rows of a window in the user's arrays, and what has been found of them. */
typedef struct {
    FERRY_GLOBAL const int32_t *starts_32, *columns;
    FERRY_GLOBAL const int64_t *starts_64;
    ferry_index skipped; /* entries, which earlier pieces have */
    window w;
    FERRY_LOCAL window_draft *draft;
} source;

FERRY_FORCE_INLINE FERRY_GLOBAL const int32_t *columns_of(const source *from, int32_t row)
{
    return from->columns + POSITION(from->starts, from->w.first_row + row) + from->skipped;
}

FERRY_FORCE_INLINE bool is_shifted_copy(const source *from, int32_t row, int32_t of, int32_t shift)
{
    const int32_t length = from->draft->lengths[row];
    if (length == 0 || length != from->draft->lengths[of])
        return false;
    FERRY_GLOBAL const int32_t *own = columns_of(from, row), *other = columns_of(from, of);
    for (int32_t k = 0; k < length; k++) {
        if (own[k] - other[k] != shift)
            return false;
    }
    return true;
}

/* A few nodes among many rows would save less than their half-empty slices cost. */
FERRY_FUNCTION void find_nodes(const source *from)
{
    FERRY_LOCAL window_draft *draft = from->draft;
    int32_t entries = 0, shared = 0;
    for (int32_t row = 0, end = 1; row < from->w.rows; end++) {
        if (end < from->w.rows && is_shifted_copy(from, end, row, 0))
            continue;
        entries += (end - row) * draft->lengths[row];
        while (row < end) {
            const int32_t left = end - row;
            const int32_t height = left <= MAX_HEIGHT ? left : left % MAX_HEIGHT ? 3 : MAX_HEIGHT;
            shared += (height - 1) * draft->lengths[row];
            for (int32_t level = 0; level < height; level++)
                draft->heights[row++] = (uint16_t)(level == 0 ? height : 0);
        }
    }
    for (int32_t row = 0; 5 * shared < entries && row < from->w.rows; row++)
        draft->heights[row] = 1;
}

/* Keys rise as the height falls, and then as the length does. */
FERRY_FORCE_INLINE int32_t sorting_key(FERRY_LOCAL const window_draft *draft, int32_t row)
{
    return SORTING_KEYS - 1 - (draft->heights[row] - 1) * (LONG_NODE + 1) -
           (int32_t)lesser(draft->lengths[row], LONG_NODE);
}

/* Lists the nodes' first rows, and returns their number. */
FERRY_FUNCTION int32_t sort_nodes(FERRY_LOCAL window_draft *draft, int32_t rows)
{
    for (int32_t key = 0; key < SORTING_KEYS; key++)
        draft->key_starts[key] = 0;
    for (int32_t row = 0; row < rows; row += draft->heights[row])
        draft->key_starts[sorting_key(draft, row)]++;
    int32_t nodes = 0;
    for (int32_t key = 0; key < SORTING_KEYS; key++) {
        const int32_t count = draft->key_starts[key];
        draft->key_starts[key] = (uint16_t)nodes;
        nodes += count;
    }
    for (int32_t row = 0; row < rows; row += draft->heights[row])
        draft->sorted[draft->key_starts[sorting_key(draft, row)]++] = (uint16_t)row;
    return nodes;
}

/* The slice that begins with the first of `*count` sorted nodes. Sets how many it takes. */
FERRY_FUNCTION slice_header choose_slice(const source *from, FERRY_LOCAL const uint16_t *nodes,
                                         int32_t *count)
{
    enum { LEAST_LANES_FILLED = 6 };
    FERRY_LOCAL const window_draft *draft = from->draft;
    slice_header s = {SLICE_OF_NODES, draft->heights[nodes[0]], draft->lengths[nodes[0]]};
    int32_t lanes = 0, entries = 0;
    while (lanes < lesser(*count, SLICE_LANES) && draft->heights[nodes[lanes]] == s.height)
        entries += draft->lengths[nodes[lanes++]];
    *count = lanes;
    if (s.steps >= LONG_NODE ||
        (s.steps >= 2 * SLICE_LANES && entries < LEAST_LANES_FILLED * s.steps)) {
        s.kind = SLICE_OF_ONE_NODE;
        s.steps = (int32_t)divide_up(s.steps, SLICE_LANES);
        *count = 1;
    } else if (s.height == 1 && lanes == SLICE_LANES) {
        int32_t lane = 1;
        while (lane < SLICE_LANES && is_shifted_copy(from, nodes[lane], nodes[0], lane))
            lane++;
        s.kind = lane == SLICE_LANES ? SLICE_OF_DIAGONALS : SLICE_OF_NODES;
    }
    return s;
}

/* Enters the page if it is new. The table has room. */
FERRY_FORCE_INLINE uint32_t bucket_of(FERRY_LOCAL window_draft *draft, int32_t column,
                                      uint16_t *pages)
{
    const int32_t page = column >> WINDOW_PAGE_BITS;
    uint32_t bucket = ((uint32_t)page * 2654435761U >> 16) % PAGE_BUCKETS;
    while (draft->pages[bucket] != page) {
        if (draft->pages[bucket] >= 0) {
            bucket = (bucket + 1) % PAGE_BUCKETS;
        } else {
            draft->pages[bucket] = page;
            draft->page_numbers[bucket] = (*pages)++;
        }
    }
    return bucket;
}

FERRY_FUNCTION void choose_coding(source *from)
{
    FERRY_LOCAL window_draft *draft = from->draft;
    window *w = &from->w;
    int32_t lowest = INT32_MAX, highest = 0;
    for (int32_t row = 0; row < w->rows && highest - lowest <= UINT16_MAX;
         row += draft->heights[row]) {
        FERRY_GLOBAL const int32_t *columns = columns_of(from, row);
        for (int32_t k = 0; k < draft->lengths[row]; k++) {
            lowest = columns[k] < lowest ? columns[k] : lowest;
            highest = columns[k] > highest ? columns[k] : highest;
        }
    }
    if (highest - lowest <= UINT16_MAX) {
        w->coding = DIRECT_CODES;
        w->base = lowest > highest ? 0 : lowest;
        return;
    }
    for (int32_t bucket = 0; bucket < PAGE_BUCKETS; bucket++)
        draft->pages[bucket] = -1;
    /* Pages that are used little miss the caches, and only wide codes are prefetched. */
    enum { LEAST_PAGE_USES = 256 };
    int32_t entries = 0;
    for (int32_t row = 0; row < w->rows; row++)
        entries += draft->lengths[row];
    const ferry_index most = lesser(WINDOW_PAGES, entries / LEAST_PAGE_USES);
    uint16_t pages = 0;
    for (int32_t row = 0; row < w->rows && pages <= most; row += draft->heights[row]) {
        FERRY_GLOBAL const int32_t *columns = columns_of(from, row);
        for (int32_t k = 0; k < draft->lengths[row] && pages <= most; k++)
            bucket_of(draft, columns[k], &pages);
    }
    w->coding = pages <= most ? PAGED_CODES : WIDE_CODES;
    w->pages = pages <= most ? pages : 0;
}

FERRY_FORCE_INLINE int encoding_of(window w, slice_header s)
{
    if (w.piece >= 0 || s.kind == SLICE_OF_DIAGONALS)
        return w.piece >= 0 ? IN_PIECES : ON_DIAGONALS;
    if (s.height > 1)
        return WITH_SHARED_INDICES;
    return w.coding == WIDE_CODES ? WITH_32_BITS : WITH_16_BITS;
}

/* Drafts the headers and the ranks, and adds the window to the totals. */
FERRY_FUNCTION void cut_into_slices(source *from, unit_totals *sums)
{
    FERRY_LOCAL window_draft *draft = from->draft;
    const int32_t nodes = sort_nodes(draft, from->w.rows);
    ferry_index codes = 0;
    for (int32_t first = 0, rank = 0; first < nodes;) {
        int32_t count = nodes - first;
        const slice_header s = choose_slice(from, draft->sorted + first, &count);
        for (int32_t lane = 0; lane < count; lane++) {
            for (int32_t level = 0; level < s.height; level++)
                draft->ranks[draft->sorted[first + lane] + level] =
                    (uint16_t)(rank + lane +
                               level * (s.kind == SLICE_OF_ONE_NODE ? 1 : SLICE_LANES));
        }
        draft->headers[from->w.slices++] = pack_header(s);
        first += count;
        rank += sums_of(s);
        codes += codes_of(s);
        sums->values += values_of(s);
        sums->values_by_encoding[encoding_of(from->w, s)] += values_of(s);
    }
    sums->units++;
    sums->indices = codes_at(from->w) + (from->w.coding == WIDE_CODES ? 2 * codes : codes);
}

FERRY_FUNCTION void write_words(const source *from, SPANS_PARAMETER,
                                FERRY_GLOBAL const piece *pieces, FERRY_GLOBAL uint16_t *words,
                                ferry_index end)
{
    FERRY_LOCAL window_draft *draft = from->draft;
    const window w = from->w;
    for (ferry_index word = ranks_at(w); word < end; word++)
        words[word] = 0;
    for (int32_t bucket = 0; w.pages > 0 && bucket < PAGE_BUCKETS; bucket++) {
        if (draft->pages[bucket] >= 0)
            ((FERRY_GLOBAL int32_t *)(words + w.first_word))[draft->page_numbers[bucket]] =
                (draft->pages[bucket] - draft->page_numbers[bucket]) * (1 << WINDOW_PAGE_BITS);
    }
    for (int32_t slice = 0; slice < w.slices; slice++)
        words[headers_at(w) + slice] = draft->headers[slice];
    for (int32_t row = 0; row < w.rows; row++)
        words[ranks_at(w) + row] = draft->ranks[row];

    FERRY_GLOBAL uint16_t *codes = words + codes_at(w);
    uint16_t pages = w.pages;
    for (window_walk at = begin_walk(w, words, pieces, draft->row_of_rank); next_row(&at, SPANS);) {
        if (at.level > 0 || (at.s.kind == SLICE_OF_DIAGONALS && at.lane > 0))
            continue;
        for (int32_t k = 0; k < at.length; k++) {
            const int32_t column = from->columns[at.start + k];
            if (w.coding == WIDE_CODES)
                ((FERRY_GLOBAL int32_t *)codes)[code_place(&at, k)] = column;
            else if (w.coding == DIRECT_CODES)
                codes[code_place(&at, k)] = (uint16_t)(column - w.base);
            else
                codes[code_place(&at, k)] =
                    (uint16_t)(draft->page_numbers[bucket_of(draft, column, &pages)]
                                   << WINDOW_PAGE_BITS |
                               column % (1 << WINDOW_PAGE_BITS));
        }
    }
}

FERRY_FUNCTION ferry_index first_row_of_share(POSITIONS_PARAMETER(offsets), ferry_index rows,
                                              ferry_index share, ferry_index shares)
{
    const ferry_index wanted =
        divide_up(cost_before(rows, POSITION(offsets, rows)), shares) * share;
    ferry_index low = 0, high = rows;
    while (low < high) {
        const ferry_index middle = low + (high - low) / 2;
        if (cost_before(middle, POSITION(offsets, middle)) >= wanted)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* Drafts the lengths of a window's rows, and returns their number. A row to cut gives 0. */
FERRY_FUNCTION int32_t take_rows(SPANS_PARAMETER, ferry_index first, ferry_index end,
                                 FERRY_LOCAL window_draft *draft)
{
    /* More would span more pages, and gain nothing in padding. */
    enum { ENOUGH_ENTRIES = 1 << 16 };
    int32_t rows = 0;
    for (ferry_index entries = 0; rows < lesser(end - first, WINDOW_ROWS); rows++) {
        const ferry_index length = SPAN_LENGTH(first + rows);
        if (length > WINDOW_PIECE_ENTRIES || (entries > ENOUGH_ENTRIES && rows % 12 == 0))
            break;
        draft->lengths[rows] = (uint16_t)length;
        entries += length;
    }
    return rows;
}

FERRY_SIZED_KERNEL(ferry_spmv_cut_windows, 1, CUT_WINDOWS)
{
    FERRY_SCRATCH(window_draft, draft, 1);
    FERRY_TEAMS(share) {
        FERRY_SINGLE
        {
            unit_totals sums = {0, 0, 0, 0, {0}};
            if (windows)
                sums = totals[share];
            ferry_index row = first_row_of_share(POSITIONS(offsets), rows, share, shares);
            const ferry_index end = first_row_of_share(POSITIONS(offsets), rows, share + 1, shares);
            for (ferry_index skipped = 0; row < end;) {
                source from = {starts_32,
                               columns,
                               starts_64,
                               skipped,
                               {sums.values, sums.indices, (int32_t)row, -1, 0, 0, 0, 0, 0, 0},
                               draft};
                from.w.rows = (uint16_t)take_rows(SPANS, row, end, draft);
                if (from.w.rows == 0) {
                    if (windows && skipped == 0)
                        list_pieces(pieces + sums.pieces, row,
                                    divide_up(SPAN_LENGTH(row), WINDOW_PIECE_ENTRIES));
                    from.w.rows = 1;
                    from.w.piece = (int32_t)sums.pieces++;
                    draft->lengths[0] =
                        (uint16_t)lesser(SPAN_LENGTH(row) - skipped, WINDOW_PIECE_ENTRIES);
                    skipped += WINDOW_PIECE_ENTRIES;
                    skipped = skipped < SPAN_LENGTH(row) ? skipped : 0;
                }
                find_nodes(&from);
                choose_coding(&from);
                cut_into_slices(&from, &sums);
                if (windows) {
                    windows[sums.units - 1] = from.w;
                    write_words(&from, SPANS, pieces, words, sums.indices);
                }
                row += skipped == 0 ? from.w.rows : 0;
            }
            totals[share] = sums;
        }
    }
}

/* A row's first piece reads for all, so repeated entries add up in order. */
FERRY_SIZED_KERNEL(ferry_windows_add_diagonal, 1, WINDOWS_IN, DIAGONAL_TERMS)
{
    FERRY_SCRATCH(int16_t, row_of_rank, WINDOW_SUMS);
    FERRY_TEAMS(first) {
        const int32_t index = windows[first].piece;
        const int32_t own = index < 0 ? 1 : pieces[index].number == 0 ? pieces[index].count : 0;
        FERRY_SINGLE
        {
            for (ferry_index which = first; which < first + own; which++) {
                window_walk at = begin_walk(windows[which], words, pieces, row_of_rank);
                while (next_row(&at, SPANS)) {
                    for (int32_t k = 0; k < at.length; k++) {
                        if (column_at(&at, k) == at.row)
                            diagonal[at.row] += REAL_AT(value_place(&at, k));
                    }
                }
            }
        }
    }
}
