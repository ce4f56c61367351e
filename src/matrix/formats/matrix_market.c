/* One of several parts reads the file to count the entries of all rows, and again for its own. */
#include "matrix/formats/matrix_market.h"

#include "matrix/formats/market_entries.h"
#include "matrix/formats/mirrored_pair.h"
#include "matrix/split.h"

#include <limits.h>
#include <stdio.h>

typedef struct {
    const char *path;
    ferry_text *text;
    ferry_market_header header;
    bool is_used_up;
    int32_t row, column; /* of an array's next entry */
    const ferry_row_histogram *histogram;
    ferry_matrix_part *part;
    ferry_triplets kept;
    ferry_entry_notes notes;
    ferry_entry_lines entry_lines;
} market_file;

static ferry_status refuse_change(void)
{
    return ferry_fail(FERRY_ERROR_FILE, "the file changed while it was read");
}

/* With a symmetry, an array's column starts at the diagonal, or just below it. */
static void start_column(market_file *file, int32_t column)
{
    ferry_symmetry symmetry = file->header.symmetry;
    file->column = column;
    file->row = symmetry == FERRY_GENERAL ? 0 : column + (symmetry == FERRY_SKEW_SYMMETRIC);
}

static void place_array_entries(market_file *file, ferry_triplets *entries)
{
    for (ferry_index i = 0; file->header.format == FERRY_MARKET_ARRAY && i < entries->count; i++) {
        if (file->row == file->header.rows)
            start_column(file, file->column + 1);
        entries->row_of[i] = file->row++;
        entries->column_of[i] = file->column;
    }
}

static ferry_status reopen_file(market_file *file)
{
    const ferry_market_header old = file->header, *now = &file->header;
    ferry_text_close(file->text);
    FERRY_TRY(ferry_text_open(file->path, file->text));
    FERRY_TRY(ferry_read_market_header(file->text, &file->header));
    if (now->rows == old.rows && now->cols == old.cols && now->field == old.field &&
        now->symmetry == old.symmetry)
        return FERRY_OK;
    refuse_change();
    return ferry_lines_fail(&file->text->lines, FERRY_ERROR_FILE, "%s", ferry_error());
}

static ferry_status read_entries(market_file *file, const ferry_block_visitor *visitor,
                                 ferry_triplets *entries)
{
    if (file->is_used_up)
        FERRY_TRY(reopen_file(file));
    file->is_used_up = true;
    start_column(file, 0);
    FERRY_TRY(ferry_read_market_entries(file->text, &file->header, visitor, entries, &file->notes));
    long long promised = file->header.entries;
    if (entries->count < promised)
        return ferry_lines_fail(&file->text->lines, FERRY_ERROR_FILE,
                                "%lld %s promised, %lld found", promised,
                                promised == 1 ? "entry" : "entries", (long long)entries->count);
    return FERRY_OK;
}

static ferry_status count_block(void *context, ferry_triplets *block)
{
    market_file *file = context;
    place_array_entries(file, block);
    for (ferry_index i = 0; i < block->count; i++) {
        ferry_count_entry(file->histogram, block->row_of[i]);
        if (ferry_has_image(block, i))
            ferry_count_entry(file->histogram, block->column_of[i]);
    }
    return FERRY_OK;
}

static ferry_status count_entries(void *context, const ferry_row_histogram *histogram)
{
    market_file *file = context;
    file->histogram = histogram;
    return read_entries(file, &(ferry_block_visitor){count_block, file}, &(ferry_triplets){0});
}

static ferry_status keep_own_entries(void *context, ferry_triplets *block)
{
    market_file *file = context;
    place_array_entries(file, block);
    return ferry_triplets_pick(&file->kept, file->part->first_row, block) ? FERRY_OK
                                                                          : refuse_change();
}

/* Readies the list for `sizes`, if they fit in memory. */
static ferry_status check_memory(market_file *file, const ferry_matrix_read_options *options,
                                 ferry_matrix sizes)
{
    file->kept.rows = sizes.rows;
    double bytes = ferry_triplets_peak_bytes(&file->kept, sizes.entries);
    ferry_status status = ferry_check_matrix_memory(options, bytes, &sizes);
    if (status == FERRY_OK)
        return FERRY_OK;
    return ferry_lines_fail(&file->text->lines, status, "with %lld rows and %lld entries, %s",
                            (long long)sizes.rows, (long long)sizes.entries, ferry_error());
}

static ferry_status read_triplets(market_file *file, const ferry_matrix_read_options *options)
{
    ferry_matrix_part *part = file->part;
    FERRY_TRY(ferry_read_market_header(file->text, &file->header));
    file->kept = ferry_market_triplets(&file->header);
    part->all_rows = file->header.rows;
    part->own = (ferry_matrix){.rows = file->header.rows,
                               .cols = file->header.cols,
                               .entries = file->header.entries,
                               .is_complex = file->kept.is_complex};
    FERRY_TRY(check_memory(file, options, ferry_average_part(part->own, part->count)));
    if (part->count == 1) {
        if (file->header.symmetry != FERRY_GENERAL && !ferry_input_is_rereadable(file->path))
            file->notes.lines = &file->entry_lines;
        FERRY_TRY(read_entries(file, NULL, &file->kept));
        place_array_entries(file, &file->kept);
        return FERRY_OK;
    }

    FERRY_TRY(ferry_split_by_counting(count_entries, file, part));
    file->kept.symmetry = FERRY_GENERAL;
    FERRY_TRY(check_memory(file, options, part->own));
    if (ferry_triplets_reserve(&file->kept, part->own.entries, part->own.entries) != FERRY_OK)
        return ferry_fail(FERRY_ERROR_MEMORY, "%s: %s", file->text->lines.name, ferry_error());
    return read_entries(file, &(ferry_block_visitor){keep_own_entries, file}, &(ferry_triplets){0});
}

static ferry_status replay_entries(void *context, const ferry_block_visitor *visitor)
{
    market_file *file = context;
    if (file->kept.keeps_positions)
        return visitor->visit(visitor->context, &file->kept);
    /* The first replay gets as far as any. */
    file->notes.lines = file->entry_lines.jumps.count ? NULL : &file->entry_lines;
    return read_entries(file, visitor, &(ferry_triplets){0});
}

static ferry_status refuse_both_triangles(market_file *file)
{
    ferry_mirrored_pair pair;
    FERRY_TRY(ferry_find_mirrored_pair(file->part, replay_entries, file, &pair));
    if (!pair.is_found)
        return FERRY_OK;
    ferry_lines later = {.name = file->text->lines.name,
                         .number = ferry_line_of_entry(&file->entry_lines, pair.later)};
    return ferry_lines_fail(&later, FERRY_ERROR_FILE,
                            "the file holds both triangles: line %lld has (%d, %d) and line %lld "
                            "has (%d, %d); keep one triangle, or write \"general\" in the banner",
                            (long long)ferry_line_of_entry(&file->entry_lines, pair.earlier),
                            pair.column + 1, pair.row + 1, (long long)later.number, pair.row + 1,
                            pair.column + 1);
}

/* An entry and its mirror image merge like duplicates, so only a file that has entries on both
 * sides, and some that merged, is gone through again. A pipe's positions are kept for that. */
static ferry_status assemble(market_file *file)
{
    const ferry_entry_notes *notes = &file->notes;
    bool has_both_sides = notes->below > 0 && notes->above > 0;
    ferry_index unmerged = file->kept.count;
    if (file->kept.symmetry != FERRY_GENERAL)
        unmerged += notes->below + notes->above;
    file->kept.keeps_positions = has_both_sides && notes->lines;
    if (!has_both_sides)
        ferry_forget_entry_lines(&file->entry_lines);
    if (ferry_triplets_assemble(&file->kept, &file->part->own) != FERRY_OK)
        return ferry_fail(FERRY_ERROR_MEMORY, "%s: %s", file->text->lines.name, ferry_error());
    return has_both_sides && file->part->own.entries < unmerged ? refuse_both_triangles(file)
                                                                : FERRY_OK;
}

static void warn_of_weights(const market_file *file, const ferry_matrix_read_options *options)
{
    if (!file->notes.first_weight_line || !options->warn)
        return;
    char message[PATH_MAX + 128];
    snprintf(message, sizeof message,
             "%s:%lld: the banner says pattern, so the third column is ignored and each entry is 1",
             file->text->lines.name, (long long)file->notes.first_weight_line);
    options->warn(options->context, message);
}

ferry_status ferry_read_matrix_market(const char *path, ferry_text *text,
                                      const ferry_matrix_read_options *options,
                                      ferry_matrix_part *part)
{
    market_file file = {.path = path, .text = text, .part = part};
    ferry_status status = read_triplets(&file, options);
    ferry_text_close(text);
    if (status == FERRY_OK)
        status = assemble(&file);
    if (status == FERRY_OK)
        warn_of_weights(&file, options);
    ferry_forget_entry_lines(&file.entry_lines);
    ferry_triplets_free(&file.kept);
    return status;
}
