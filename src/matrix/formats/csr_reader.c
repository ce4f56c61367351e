/* The offsets follow the entries. So one of several parts reads the file once for its offsets, and
 * again for its entries. */
#include "matrix/formats/csr_format.h"

#include "matrix/formats/boeing_header.h"
#include "matrix/formats/market_header.h"
#include "matrix/formats/own_rows.h"

#include <stdlib.h>

enum { TITLE_LINE, VALUE_LINE, COLUMN_LINE, OFFSET_LINE, X_LINE, LINE_COUNT };

/* The numbers of a line, of which those from `first` up to `end` are kept. */
typedef struct {
    ferry_list kept;
    int64_t count, first, end;
} csr_line;

typedef struct {
    csr_line values, columns, x;
    ferry_own_rows own;
    int64_t offset_count, last_offset, greatest_column;
    const ferry_matrix_read_options *options;
    int current;                     /* of the five lines; -1 before the first */
    int64_t numbers[LINE_COUNT + 1]; /* in the file, where blank lines count too */
} csr_content;

/* What is not kept counts as an even share, so that no part reads on without end. */
static double bytes_of(const csr_content *content, const ferry_list *kept, int64_t count)
{
    int64_t share = count / content->own.part->count;
    return (double)(kept->count > share ? kept->count : share) * (double)kept->item_bytes;
}

/* For the rest of the current line, in which a number and its blank take at least two bytes. */
static ferry_status make_room(const ferry_lines *lines, const csr_content *content,
                              ferry_list *list)
{
    double held = bytes_of(content, &content->values.kept, content->values.count) +
                  bytes_of(content, &content->columns.kept, content->columns.count) +
                  bytes_of(content, &content->own.offsets, content->offset_count) +
                  bytes_of(content, &content->x.kept, content->x.count);
    ferry_index needed = list->count + (lines->next - lines->cursor) / 2;
    ferry_status status = ferry_check_matrix_memory(content->options, held, NULL);
    if (status == FERRY_OK)
        status = ferry_list_reserve(list, needed, INT64_MAX);
    if (status != FERRY_OK)
        ferry_lines_fail(lines, status, "up to here, %s", ferry_error());
    return status;
}

/* Counts one more number, and says whether to keep it. */
static bool counts_as_kept(csr_line *line)
{
    int64_t place = line->count++;
    return place >= line->first && place < line->end;
}

static ferry_status read_reals(ferry_lines *lines, const csr_content *content, csr_line *line)
{
    FERRY_TRY(make_room(lines, content, &line->kept));
    while (*lines->cursor != '\n') {
        double real;
        if (!ferry_take_real(lines, &real))
            return ferry_lines_expected(lines, "a number as item %lld", (long long)line->count + 1);
        if (counts_as_kept(line))
            ((double *)line->kept.items)[line->kept.count++] = real;
    }
    return FERRY_OK;
}

static ferry_status read_columns(ferry_lines *lines, csr_content *content)
{
    csr_line *line = &content->columns;
    FERRY_TRY(make_room(lines, content, &line->kept));
    while (*lines->cursor != '\n') {
        int64_t column;
        if (!ferry_take_count(lines, 0, INT32_MAX - 1, &column))
            return ferry_lines_expected(lines, "a column from 0 to %d as item %lld", INT32_MAX - 1,
                                        (long long)line->count + 1);
        if (counts_as_kept(line))
            ((int32_t *)line->kept.items)[line->kept.count++] = (int32_t)column;
        if (column > content->greatest_column)
            content->greatest_column = column;
    }
    return FERRY_OK;
}

static ferry_status read_offsets(ferry_lines *lines, csr_content *content)
{
    FERRY_TRY(make_room(lines, content, &content->own.offsets));
    content->own.whole.entries = content->values.count;
    for (; *lines->cursor != '\n'; content->offset_count++) {
        long long row = content->offset_count;
        int64_t least = content->last_offset, most = row ? content->values.count : 0;
        if (!ferry_take_count(lines, least, most, &content->last_offset))
            return row ? ferry_lines_expected(lines, "a row offset from %lld to %lld as item %lld",
                                              (long long)least, (long long)most, row + 1)
                       : ferry_lines_expected(lines, "0 as the first row offset");
        ferry_offer_offset(&content->own, row, content->last_offset);
    }
    return FERRY_OK;
}

/* Blank lines are passed over, but for those that stand for an empty title or for no entries. */
static void find_place(const ferry_lines *lines, csr_content *content)
{
    if (content->current >= 0 && lines->number == content->numbers[content->current])
        return;
    ferry_lines first_word = *lines;
    double first = 1;
    bool is_number = ferry_take_real(&first_word, &first);
    int place = content->current + 1;
    if (place == TITLE_LINE && lines->number > 1 && is_number)
        place = VALUE_LINE;
    if (place == VALUE_LINE && lines->number == OFFSET_LINE + 1 && is_number && first == 0 &&
        content->numbers[TITLE_LINE] <= 1)
        place = OFFSET_LINE;
    content->current = place;
    for (int line = place; line <= LINE_COUNT; line++)
        content->numbers[line] = lines->number + line - place;
}

static ferry_status read_line(ferry_lines *lines, csr_content *content)
{
    find_place(lines, content);
    switch (content->current) {
    case TITLE_LINE:
        return FERRY_OK;
    case VALUE_LINE:
        return read_reals(lines, content, &content->values);
    case COLUMN_LINE:
        return read_columns(lines, content);
    case OFFSET_LINE:
        return read_offsets(lines, content);
    case X_LINE:
        return read_reals(lines, content, &content->x);
    default:
        return ferry_lines_expected(lines, "the end of the file after five lines");
    }
}

/* Whether the lines agree with each other. */
static ferry_status check_counts(const char *name, const csr_content *content)
{
    long long entries = content->values.count, cols = content->x.count;
    ferry_lines columns = {.name = name, .number = content->numbers[COLUMN_LINE]},
                offsets = {.name = name, .number = content->numbers[OFFSET_LINE]},
                x = {.name = name, .number = content->numbers[X_LINE]};
    if (content->columns.count != entries)
        return ferry_lines_fail(
            &columns, FERRY_ERROR_FILE,
            "expected a column for each of the %lld values on line %lld, found %lld", entries,
            (long long)content->numbers[VALUE_LINE], (long long)content->columns.count);
    if (content->offset_count == 0)
        return ferry_lines_fail(&offsets, FERRY_ERROR_FILE, "the row offsets are missing");
    if (content->last_offset != entries)
        return ferry_lines_fail(&offsets, FERRY_ERROR_FILE,
                                "the last row offset must be the number of values, %lld, not %lld",
                                entries, (long long)content->last_offset);
    if (content->greatest_column >= cols)
        return ferry_lines_fail(&x, FERRY_ERROR_FILE,
                                "x has %lld values, too few for column %lld on line %lld", cols,
                                (long long)content->greatest_column, (long long)columns.number);
    if (content->offset_count - 1 > INT32_MAX || cols > INT32_MAX)
        return ferry_lines_fail(cols > INT32_MAX ? &x : &offsets, FERRY_ERROR_FILE,
                                "a matrix has at most %d rows and columns", INT32_MAX);
    return FERRY_OK;
}

static int64_t numbers_found(const csr_content *content)
{
    return content->values.count + content->columns.count + content->offset_count +
           content->x.count;
}

static ferry_status read_content(ferry_text *text, csr_content *content)
{
    if (text->ended)
        return ferry_lines_fail(&text->lines, FERRY_ERROR_FILE, "the file is empty");
    if (ferry_at_market_banner(&text->lines))
        return ferry_lines_fail(&text->lines, FERRY_ERROR_FILE,
                                "this is a Matrix Market file, of the format mtx and not csr");
    if (ferry_at_boeing_header(&text->lines))
        return ferry_lines_fail(&text->lines, FERRY_ERROR_FILE,
                                "this is a Rutherford-Boeing file, of the format rb and not csr");
    while (!text->ended) {
        int64_t before = numbers_found(content);
        FERRY_TRY(read_line(&text->lines, content));
        text->values += numbers_found(content) - before;
        FERRY_TRY(ferry_text_next_line(text));
    }
    FERRY_TRY(check_counts(text->lines.name, content));
    content->own.whole.rows = content->offset_count - 1;
    content->own.whole.cols = content->x.count;
    /* Without columns, x is empty, yet there. */
    return ferry_list_reserve(&content->x.kept, 0, 0);
}

/* Keeps the entries from `first` up to `end`. */
static csr_content content_for(ferry_matrix_part *part, const ferry_matrix_read_options *options,
                               int64_t first, int64_t end)
{
    return (csr_content){
        .values = {.kept.item_bytes = sizeof(double), .first = first, .end = end},
        .columns = {.kept.item_bytes = sizeof(int32_t), .first = first, .end = end},
        .x.kept.item_bytes = sizeof(double),
        .own = {.part = part, .offsets.item_bytes = sizeof(int64_t)},
        .greatest_column = -1,
        .current = -1,
        .options = options};
}

static void free_content(csr_content *content)
{
    free(content->values.kept.items);
    free(content->columns.kept.items);
    free(content->own.offsets.items);
    free(content->x.kept.items);
}

static ferry_status read_file(const char *path, csr_content *content)
{
    ferry_text text;
    ferry_status status = ferry_text_open_split(path, &text);
    if (status == FERRY_OK)
        status = read_content(&text, content);
    ferry_text_close(&text);
    return status;
}

/* Readies `content` for the part's entries. */
static ferry_status find_own_entries(const char *path, const ferry_matrix_read_options *options,
                                     csr_content *content)
{
    ferry_matrix_part *part = content->own.part;
    csr_content counted = content_for(part, options, 0, 0);
    ferry_status status = read_file(path, &counted);
    free_content(&counted);
    FERRY_TRY(status);
    *content = content_for(part, options, counted.own.first_entry, counted.own.end_entry);
    content->own.whole = counted.own.whole;
    ferry_matrix sizes = ferry_own_sizes(&counted.own);
    if (counted.own.whole.entries == 0)
        sizes = ferry_average_part(counted.own.whole, part->count);
    double bytes = ferry_matrix_bytes((double)sizes.rows, (double)sizes.entries);
    status = ferry_check_matrix_memory(options, bytes, &sizes);
    return status == FERRY_OK ? FERRY_OK : ferry_fail(status, "%s: %s", path, ferry_error());
}

ferry_status ferry_read_csr(const char *path, const ferry_matrix_read_options *options,
                            ferry_matrix_part *part)
{
    csr_content content = content_for(part, options, 0, INT64_MAX);
    if (part->count > 1)
        FERRY_TRY(find_own_entries(path, options, &content));
    content.x.end = INT64_MAX;
    ferry_status status = read_file(path, &content);

    ferry_matrix *matrix = &part->own;
    part->all_rows = content.own.whole.rows;
    *matrix = ferry_own_sizes(&content.own);
    matrix->row_offsets = content.own.offsets.items;
    matrix->columns = content.columns.kept.items;
    matrix->values = content.values.kept.items;
    matrix->x = content.x.kept.items;
    if (status == FERRY_OK && (matrix->rows < 0 || matrix->entries != content.values.kept.count))
        status = ferry_fail(FERRY_ERROR_FILE, "%s: the file changed while it was read", path);
    if (status == FERRY_OK && ferry_matrix_sort_rows(matrix) != FERRY_OK)
        status = ferry_fail(FERRY_ERROR_MEMORY, "%s: %s", ferry_input_name(path), ferry_error());
    return status;
}
