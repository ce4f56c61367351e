/* The loop works on copies that no message can point to, so that they stay in registers. */
#include "matrix/formats/market_block.h"

#include <string.h>

typedef enum { NOTHING, ROOM, ROW, COLUMN, VALUE, IMAGINARY_PART, LINE_END } missing_thing;

static inline missing_thing take_entry(ferry_lines *words, const ferry_market_header *header,
                                       ferry_triplets *entries)
{
    ferry_index place = entries->count;
    int64_t row = 1, column = 1;
    if (header->format == FERRY_MARKET_COORDINATE) {
        if (!ferry_take_count(words, 1, header->rows, &row))
            return ROW;
        if (!ferry_take_count(words, 1, header->cols, &column))
            return COLUMN;
    }
    entries->row_of[place] = (int32_t)(row - 1);
    entries->column_of[place] = (int32_t)(column - 1);
    if (header->field != FERRY_MARKET_PATTERN) {
        double *value = entries->values + ferry_value_parts(entries->is_complex) * place;
        if (!ferry_take_real(words, value))
            return VALUE;
        if (entries->is_complex && !ferry_take_real(words, value + 1))
            return IMAGINARY_PART;
    } else if (!entries->is_pattern) {
        entries->values[place] = 1;
    }
    entries->count++;
    return ferry_at_line_end(words) ? NOTHING : LINE_END;
}

static inline missing_thing skip_weight(ferry_lines *words, int64_t *weight_line)
{
    double weight;
    if (!ferry_take_real(words, &weight) || !ferry_at_line_end(words))
        return LINE_END;
    if (!*weight_line)
        *weight_line = words->number + 1;
    return NOTHING;
}

/* Goes on to the end of the block, or stops before a line, with the cursor at what is amiss. */
static missing_thing take_entries(ferry_lines *lines, ferry_market_header header, ferry_index room,
                                  ferry_triplets *entries, int64_t *weight_line)
{
    ferry_lines words = *lines;
    ferry_triplets taken = *entries;
    missing_thing missing = NOTHING;
    for (; words.next != words.end; words.number++) {
        words.cursor = ferry_skip_blanks(words.next);
        if (!ferry_at_line_end(&words))
            missing = taken.count < room ? take_entry(&words, &header, &taken) : ROOM;
        if (missing == LINE_END && header.field == FERRY_MARKET_PATTERN)
            missing = skip_weight(&words, weight_line);
        if (missing)
            break;
        const char *newline = *words.cursor == '\n' ? words.cursor : rawmemchr(words.cursor, '\n');
        words.next = newline + 1;
    }
    *lines = words;
    entries->count = taken.count;
    return missing;
}

static ferry_status refuse_line(ferry_lines *lines, const ferry_market_header *header,
                                missing_thing missing)
{
    const char *fault = lines->cursor;
    ferry_lines_advance(lines);
    lines->cursor = fault;
    switch (missing) {
    case ROOM:
        return ferry_lines_expected(lines, "no more entries than the %lld promised",
                                    (long long)header->entries);
    case ROW:
        return ferry_refuse_market_index(lines, "row", header->rows);
    case COLUMN:
        return ferry_refuse_market_index(lines, "column", header->cols);
    case VALUE:
        return ferry_lines_expected(lines, "a number");
    case IMAGINARY_PART:
        return ferry_lines_expected(lines, "the imaginary part");
    default:
        return ferry_expect_line_end(lines);
    }
}

ferry_status ferry_parse_market_block(ferry_lines *lines, const ferry_market_header *header,
                                      ferry_index most, ferry_triplets *entries,
                                      int64_t *weight_line)
{
    for (entries->count = 0;;) {
        ferry_index room = entries->capacity < most ? entries->capacity : most;
        missing_thing missing = take_entries(lines, *header, room, entries, weight_line);
        if (!missing)
            return FERRY_OK;
        if (missing != ROOM || entries->count == most)
            return refuse_line(lines, header, missing);
        if (ferry_triplets_reserve(entries, entries->count + 1, most) != FERRY_OK)
            return ferry_lines_fail(lines, FERRY_ERROR_MEMORY, "%s", ferry_error());
    }
}
