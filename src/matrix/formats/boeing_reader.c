/* The file lists column pointers, then row indices, then values. One of several parts reads the
 * first two to count the entries of all rows, and then the whole file for its own. */
#include "matrix/formats/boeing_format.h"

#include "matrix/formats/boeing_header.h"
#include "matrix/split.h"

#include <stdlib.h>

/* Lines beyond what so many could fill count as padding, so that an endless file ends. */
enum { MOST_VECTORS = 1000 };

/* One of the file's three lists. Each starts on a new line. */
typedef struct {
    const char *name;
    const ferry_fortran_format *format;
    int64_t count, taken;
} section;

/* The first entry on one side of the diagonal. */
typedef struct {
    int64_t line; /* 0 if there is none */
    int32_t row, column;
} sighting;

typedef struct {
    const char *path;
    ferry_text *text;
    ferry_boeing_header header;
    bool is_used_up;
    ferry_list card; /* the numbers of the current line */
    ferry_index taken_from_card;
    ferry_list column_starts;
    sighting below, above;

    const ferry_row_histogram *histogram;
    ferry_matrix_part *part;
    ferry_triplets kept;
    int64_t *origins; /* of a part's triplets: 2k for the file's entry k, 2k + 1 for its image */
} boeing_file;

typedef ferry_status position_visitor(boeing_file *file, ferry_index entry, int32_t row,
                                      int32_t column);

static ferry_status fail_here(const boeing_file *file, ferry_status status)
{
    return ferry_lines_fail(&file->text->lines, status, "%s", ferry_error());
}

static ferry_status refuse_change(const boeing_file *file)
{
    return ferry_lines_fail(&file->text->lines, FERRY_ERROR_FILE,
                            "the file changed while it was read");
}

static ferry_status next_card(boeing_file *file, const section *list)
{
    FERRY_TRY(ferry_read_card(file->text, list->format, &file->card));
    file->taken_from_card = 0;
    if (file->card.count > 0 && file->card.count <= list->count - list->taken)
        return FERRY_OK;
    return ferry_lines_fail(&file->text->lines, FERRY_ERROR_FILE,
                            "the header promises %lld %s, but %s %lld", (long long)list->count,
                            list->name,
                            file->card.count ? "this line brings them to" : "the file ends after",
                            (long long)list->taken + file->card.count);
}

static ferry_status take_number(boeing_file *file, section *list, double *number)
{
    if (file->taken_from_card == file->card.count)
        FERRY_TRY(next_card(file, list));
    *number = ((const double *)file->card.items)[file->taken_from_card++];
    list->taken++;
    return FERRY_OK;
}

/* The bounds and the message count from 1, as the file does. The index counts from 0. */
static ferry_status take_index(boeing_file *file, section *list, const char *what, int64_t least,
                               int64_t most, int64_t *index)
{
    double number = 0;
    FERRY_TRY(take_number(file, list, &number));
    if (number >= (double)least && number <= (double)most && number == (double)(int64_t)number) {
        *index = (int64_t)number - 1;
        return FERRY_OK;
    }
    const ferry_lines *lines = &file->text->lines;
    const char *cause = number == 0 && least == 1 ? FERRY_COUNTS_FROM_ZERO : "";
    if (least == most)
        return ferry_lines_fail(lines, FERRY_ERROR_FILE, "expected %lld as %s, found %.16g%s",
                                (long long)least, what, number, cause);
    return ferry_lines_fail(lines, FERRY_ERROR_FILE, "expected %s from %lld to %lld, found %.16g%s",
                            what, (long long)least, (long long)most, number, cause);
}

static ferry_status read_pointers(boeing_file *file)
{
    section pointers = {"column pointers", &file->header.pointer_format, file->header.cols + 1, 0};
    ferry_list *starts = &file->column_starts;
    int64_t start = 0, end = file->header.entries + 1;
    for (starts->count = 0; starts->count < pointers.count; starts->count++) {
        if (starts->count == 0)
            FERRY_TRY(take_index(file, &pointers, "the first column pointer", 1, 1, &start));
        else
            FERRY_TRY(take_index(file, &pointers, "a column pointer", start + 1, end, &start));
        if (ferry_list_reserve(starts, starts->count + 1, pointers.count) != FERRY_OK)
            return fail_here(file, FERRY_ERROR_MEMORY);
        ((int64_t *)starts->items)[starts->count] = start;
    }
    if (start == file->header.entries)
        return FERRY_OK;
    return ferry_lines_fail(&file->text->lines, FERRY_ERROR_FILE,
                            "the header promises %lld entries, but the column pointers give %lld",
                            (long long)file->header.entries, (long long)start);
}

/* Either triangle may be stored. Mirroring both would double the values. */
static ferry_status check_triangle(boeing_file *file, int32_t row, int32_t column)
{
    sighting *own = row > column ? &file->below : &file->above;
    const sighting *other = row > column ? &file->above : &file->below;
    if (file->header.symmetry == FERRY_GENERAL || row == column || own->line)
        return FERRY_OK;
    *own = (sighting){file->text->lines.number, row, column};
    if (!other->line)
        return FERRY_OK;
    return ferry_lines_fail(&file->text->lines, FERRY_ERROR_FILE,
                            "the file holds both triangles: line %lld has (%d, %d) and line %lld "
                            "has (%d, %d); keep one triangle, or make the type's second letter u",
                            (long long)other->line, other->row + 1, other->column + 1,
                            (long long)own->line, row + 1, column + 1);
}

static ferry_status reopen_file(boeing_file *file)
{
    const ferry_boeing_header old = file->header, *now = &file->header;
    ferry_text_close(file->text);
    FERRY_TRY(ferry_text_open(file->path, file->text));
    FERRY_TRY(ferry_read_boeing_header(file->text, &file->header));
    bool is_same = now->rows == old.rows && now->cols == old.cols &&
                   now->is_pattern == old.is_pattern && now->is_complex == old.is_complex;
    return is_same ? FERRY_OK : refuse_change(file);
}

static ferry_status read_positions(boeing_file *file, position_visitor *visit)
{
    if (file->is_used_up)
        FERRY_TRY(reopen_file(file));
    file->is_used_up = true;
    FERRY_TRY(read_pointers(file));
    section indices = {"row indices", &file->header.index_format, file->header.entries, 0};
    const int64_t *starts = file->column_starts.items;
    for (int32_t column = 0; column < file->header.cols; column++) {
        for (int64_t entry = starts[column], row = 0; entry < starts[column + 1]; entry++) {
            FERRY_TRY(take_index(file, &indices, "a row", 1, file->header.rows, &row));
            FERRY_TRY(check_triangle(file, (int32_t)row, column));
            FERRY_TRY(visit(file, entry, (int32_t)row, column));
        }
    }
    return FERRY_OK;
}

static bool has_image(const boeing_file *file, int32_t row, int32_t column)
{
    return file->header.symmetry != FERRY_GENERAL && row != column;
}

static ferry_status count_position(boeing_file *file, ferry_index entry, int32_t row,
                                   int32_t column)
{
    (void)entry;
    ferry_count_entry(file->histogram, row);
    if (has_image(file, row, column))
        ferry_count_entry(file->histogram, column);
    return FERRY_OK;
}

static ferry_status count_entries(void *context, const ferry_row_histogram *histogram)
{
    boeing_file *file = context;
    file->histogram = histogram;
    return read_positions(file, count_position);
}

static ferry_status keep_position(boeing_file *file, ferry_index entry, int32_t row, int32_t column)
{
    ferry_triplets *kept = &file->kept;
    if ((!kept->row_of || entry == kept->capacity) &&
        ferry_triplets_reserve(kept, entry + 1, file->header.entries) != FERRY_OK)
        return fail_here(file, FERRY_ERROR_MEMORY);
    kept->row_of[entry] = row;
    kept->column_of[entry] = column;
    kept->count++;
    return FERRY_OK;
}

static ferry_status keep_own_position(boeing_file *file, ferry_index entry, int32_t row,
                                      int32_t column)
{
    ferry_triplets *kept = &file->kept;
    for (int is_image = 0; is_image <= has_image(file, row, column); is_image++) {
        ferry_index own_row = (is_image ? column : row) - file->part->first_row;
        if (own_row < 0 || own_row >= kept->rows)
            continue;
        if (kept->count == kept->capacity)
            return refuse_change(file);
        kept->row_of[kept->count] = (int32_t)own_row;
        kept->column_of[kept->count] = is_image ? row : column;
        file->origins[kept->count++] = 2 * entry + is_image;
    }
    return FERRY_OK;
}

static int64_t origin_of(const boeing_file *file, ferry_index place)
{
    return file->origins ? file->origins[place] : 2 * place;
}

static ferry_status read_values(boeing_file *file)
{
    const ferry_boeing_header *header = &file->header;
    int parts = header->is_pattern ? 0 : ferry_value_parts(header->is_complex);
    section values = {header->is_complex ? "real and imaginary parts" : "values",
                      &header->value_format, parts * header->entries, 0};
    double value[2] = {1, 0};
    const ferry_triplets current = {
        .symmetry = header->symmetry, .is_complex = header->is_complex, .values = value};
    for (ferry_index entry = 0, place = 0; entry < header->entries; entry++) {
        for (int k = 0; k < parts; k++)
            FERRY_TRY(take_number(file, &values, &value[k]));
        for (; place < file->kept.count && origin_of(file, place) / 2 == entry; place++)
            ferry_store_value(&current, 0, origin_of(file, place) % 2, file->kept.values, place);
    }
    return FERRY_OK;
}

/* A compressor's checksum comes last, so even vectors are read through. */
static ferry_status read_to_end(boeing_file *file)
{
    ferry_text *text = file->text;
    FERRY_TRY(ferry_text_next_line(text));
    if (!text->ended && !file->header.has_vectors)
        return ferry_lines_expected(&text->lines, "the end of the file after %lld entries",
                                    (long long)file->header.entries);
    for (int64_t lines = 0; !text->ended; lines++) {
        text->values += lines < MOST_VECTORS * file->header.rows;
        FERRY_TRY(ferry_text_next_line(text));
    }
    return FERRY_OK;
}

/* Readies the list for `sizes`, if they fit in memory. The origins take less than the matrix, and
 * are freed before that is made. */
static ferry_status check_memory(boeing_file *file, const ferry_matrix_read_options *options,
                                 ferry_matrix sizes)
{
    file->kept.rows = sizes.rows;
    double bytes = ferry_triplets_peak_bytes(&file->kept, sizes.entries) +
                   ((double)sizes.cols + 1) * sizeof(int64_t);
    ferry_status status = ferry_check_matrix_memory(options, bytes, &sizes);
    if (status == FERRY_OK)
        return FERRY_OK;
    ferry_lines line = {.name = file->text->lines.name, .number = file->header.sizes_line};
    return ferry_lines_fail(&line, status, "with %lld rows, %lld columns and %lld entries, %s",
                            (long long)sizes.rows, (long long)sizes.cols, (long long)sizes.entries,
                            ferry_error());
}

static ferry_status read_own_positions(boeing_file *file, const ferry_matrix_read_options *options)
{
    const ferry_matrix *own = &file->part->own;
    FERRY_TRY(ferry_split_by_counting(count_entries, file, file->part));
    file->kept.symmetry = FERRY_GENERAL;
    FERRY_TRY(check_memory(file, options, *own));
    file->origins = ferry_resize_array(NULL, own->entries, sizeof *file->origins);
    if (!file->origins ||
        ferry_triplets_reserve(&file->kept, own->entries, own->entries) != FERRY_OK)
        return ferry_fail(FERRY_ERROR_MEMORY, "%s: out of memory for %lld entries",
                          file->text->lines.name, (long long)own->entries);
    return read_positions(file, keep_own_position);
}

static ferry_status read_triplets(boeing_file *file, const ferry_matrix_read_options *options)
{
    const ferry_boeing_header *header = &file->header;
    ferry_matrix_part *part = file->part;
    FERRY_TRY(ferry_read_boeing_header(file->text, &file->header));
    file->kept =
        (ferry_triplets){.cols = header->cols,
                         .symmetry = header->symmetry,
                         .is_complex = header->is_complex,
                         .is_pattern = ferry_has_only_ones(header->is_pattern, header->symmetry)};
    part->all_rows = header->rows;
    part->own = (ferry_matrix){.rows = header->rows,
                               .cols = header->cols,
                               .entries = header->entries,
                               .is_complex = header->is_complex};
    FERRY_TRY(check_memory(file, options, ferry_average_part(part->own, part->count)));
    FERRY_TRY(part->count == 1 ? read_positions(file, keep_position)
                               : read_own_positions(file, options));
    if (!file->kept.is_pattern)
        FERRY_TRY(read_values(file));
    return read_to_end(file);
}

ferry_status ferry_read_boeing(const char *path, ferry_text *text,
                               const ferry_matrix_read_options *options, ferry_matrix_part *part)
{
    boeing_file file = {.path = path,
                        .text = text,
                        .card.item_bytes = sizeof(double),
                        .column_starts.item_bytes = sizeof(int64_t),
                        .part = part};
    ferry_status status = read_triplets(&file, options);
    free(file.card.items);
    free(file.column_starts.items);
    free(file.origins);
    if (status == FERRY_OK && ferry_triplets_assemble(&file.kept, &part->own) != FERRY_OK)
        status = ferry_fail(FERRY_ERROR_MEMORY, "%s: %s", text->lines.name, ferry_error());
    ferry_triplets_free(&file.kept);
    return status;
}
