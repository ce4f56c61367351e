#include "block_file.h"

#include "matrix/text/output.h"
#include "matrix/text/text.h"
#include "probes.h"
#include <ferry/type.h>

#include <inttypes.h>
#include <math.h>

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (!ferry_ends_word(text[length]) && text[length] != '=')
        length++;
    return length;
}

static ferry_status read_size(ferry_lines *lines, problem *p)
{
    if (ferry_take_keyword(lines, "cuda=0"))
        return FERRY_OK;
    if (ferry_take_keyword(lines, "cuda=1")) {
        p->is_gpu_tree = is_in_gpu_tree(p->benchmark);
        return FERRY_OK;
    }
    size_t length = word_length(lines->cursor);
    int s = find_size(p->benchmark, lines->cursor, length);
    if (s < 0 || lines->cursor[length] != '=' || p->sizes[s])
        return ferry_lines_expected(lines, "each size of %s once, as %s=10", p->benchmark->name,
                                    p->benchmark->sizes->name);
    lines->cursor += length + 1;
    if (!ferry_take_count(lines, 1, LARGEST_SIZE, &p->sizes[s]))
        return ferry_lines_expected(lines, "%s to be from 1 to %d", p->benchmark->sizes[s].name,
                                    LARGEST_SIZE);
    return FERRY_OK;
}

static ferry_status read_title(ferry_text *text, ferry_type type, size_t memory_limit, problem *p)
{
    ferry_lines *lines = &text->lines;
    if (text->ended || *lines->cursor != '#')
        return ferry_lines_expected(lines, "a first line such as \"# lu N=100\"");
    lines->cursor = ferry_skip_blanks(lines->cursor + 1);
    size_t length = word_length(lines->cursor);
    short_text name = format_text("%.*s", (int)length, lines->cursor);
    p->benchmark = benchmark_named(name.text, type);
    if (!p->benchmark || !ferry_take_until(lines, lines->cursor + length)) {
        ferry_lines_expected(lines, "the name of a benchmark");
        return FERRY_ERROR_FILE;
    }
    while (!ferry_at_line_end(lines))
        FERRY_TRY(read_size(lines, p));
    for (int s = 0; p->benchmark->sizes[s].name; s++)
        if (!p->sizes[s])
            return ferry_lines_expected(lines, "the size %s", p->benchmark->sizes[s].name);
    if (require_legal_sizes(p) != FERRY_OK)
        return ferry_lines_fail(lines, FERRY_ERROR_FILE, "%s", ferry_error());

    double bytes = 0;
    for (int k = 0; p->benchmark->blocks[k].name; k++)
        bytes += p->benchmark->blocks[k].role & INPUT ? block_bytes(p, k) : 0;
    if (bytes <= (double)memory_limit)
        return FERRY_OK;
    short_text needed = format_bytes(bytes), room = format_bytes((double)memory_limit);
    return ferry_lines_fail(lines, FERRY_ERROR_MEMORY,
                            "the input needs %s of memory, but the host can spare %s", needed.text,
                            room.text);
}

static short_text format_shape(const problem *p, int block)
{
    block_shape shape = shape_of(p, block);
    short_text all = format_text("%s", p->benchmark->blocks[block].name);
    for (int axis = 0; axis < shape.axes; axis++)
        all = format_text("%s %" PRId64, all.text, shape.extents[axis]);
    return all;
}

static bool can_hold(ferry_type type, double value)
{
    if (type == FERRY_I32)
        return value >= INT32_MIN && value <= INT32_MAX && value == floor(value);
    return type == FERRY_F32 ? isfinite((float)value) : isfinite(value);
}

static ferry_status read_values(ferry_text *text, problem *p, int block)
{
    ferry_lines *lines = &text->lines;
    ferry_type type = p->benchmark->type;
    const char *name = p->benchmark->blocks[block].name;
    for (ferry_index at = 0, count = block_count(p, block); at < count; at++, text->values++) {
        FERRY_TRY(ferry_text_next_data(text));
        if (text->ended)
            return ferry_lines_fail(
                lines, FERRY_ERROR_FILE,
                "the file ends after %" PRId64 " of the %" PRId64 " values of %s", at, count, name);
        ferry_lines before = *lines;
        double value;
        if (!ferry_take_real(lines, &value))
            return ferry_lines_expected(lines, "value %" PRId64 " of the %" PRId64 " of %s", at + 1,
                                        count, name);
        if (!can_hold(type, value))
            return ferry_lines_expected(&before, "%s",
                                        type == FERRY_I32 ? "a whole number that i32 can hold"
                                                          : "a number that is finite in --type");
        store_value(type, p->inputs.at[block], at, value);
    }
    return FERRY_OK;
}

static ferry_status read_input(ferry_text *text, problem *p, bool *is_read)
{
    ferry_lines *lines = &text->lines;
    size_t length = word_length(lines->cursor);
    int block = find_block(p->benchmark, lines->cursor, length);
    if (block < 0 || !p->inputs.at[block] || is_read[block] ||
        !ferry_take_until(lines, lines->cursor + length))
        return ferry_lines_expected(lines, "an input of %s that has not come yet",
                                    p->benchmark->name);
    is_read[block] = true;
    block_shape shape = shape_of(p, block);
    bool matches = true;
    for (int axis = 0; axis < shape.axes && matches; axis++) {
        int64_t extent;
        matches = ferry_take_count(lines, shape.extents[axis], shape.extents[axis], &extent);
    }
    if (matches && ferry_at_line_end(lines))
        return read_values(text, p, block);
    short_text heading = format_shape(p, block);
    return ferry_lines_expected(lines, "the heading to be \"input %s\"", heading.text);
}

/* A line of an output is not parsed, and is no filler while the outputs have values left for it. */
static ferry_status skip_output_line(ferry_text *text, double *values_left)
{
    int64_t values = (text->lines.next - text->lines.cursor) / FERRY_BYTES_FOR_A_VALUE + 1;
    text->values += *values_left > 0 ? values : 0;
    *values_left -= (double)values;
    return ferry_text_next_line(text);
}

static ferry_status read_blocks(ferry_text *text, problem *p)
{
    ferry_lines *lines = &text->lines;
    bool is_read[MAX_BLOCKS] = {false}, in_output = false;
    double values_left = 0;
    for (int k = 0; p->benchmark->blocks[k].name; k++)
        values_left += block_bytes(p, k) / (double)ferry_type_bytes(p->benchmark->type);
    FERRY_TRY(allocate_blocks(p, INPUT, &p->inputs));
    for (;;) {
        FERRY_TRY(ferry_text_next_data(text));
        if (text->ended)
            break;
        if (ferry_take_keyword(lines, "input")) {
            in_output = false;
            FERRY_TRY(read_input(text, p, is_read));
        } else if (in_output || ferry_take_keyword(lines, "array")) {
            in_output = true;
            FERRY_TRY(skip_output_line(text, &values_left));
        } else {
            return ferry_lines_expected(lines, "a heading that starts with \"input\" or \"array\"");
        }
    }
    /* An output with no input starts as zeros. */
    for (int k = 0; p->benchmark->blocks[k].name; k++)
        if ((p->benchmark->blocks[k].role & UPDATED) == INPUT && !is_read[k])
            return ferry_lines_fail(lines, FERRY_ERROR_FILE, "the file ends without the input %s",
                                    p->benchmark->blocks[k].name);
    return FERRY_OK;
}

ferry_status load_problem(const char *path, ferry_type type, size_t memory_limit, problem *p)
{
    *p = (problem){.input = INPUT_LOADED};
    ferry_text text;
    ferry_status status = ferry_text_open_split(path, &text);
    if (status == FERRY_OK)
        status = read_title(&text, type, memory_limit, p);
    if (status == FERRY_OK)
        status = read_blocks(&text, p);
    ferry_text_close(&text);
    return status;
}

typedef struct {
    const problem *problem;
    const block_set *outputs;
} saved_run;

static void write_blocks(FILE *file, const problem *p, const char *kind, const block_set *set)
{
    for (int k = 0; p->benchmark->blocks[k].name; k++) {
        if (!set->at[k])
            continue;
        short_text heading = format_shape(p, k);
        fprintf(file, "%s %s\n", kind, heading.text);
        block_shape shape = shape_of(p, k);
        ferry_index count = block_count(p, k), row = shape.extents[shape.axes - 1];
        for (ferry_index at = 0; at < count && !ferror(file); at++)
            fprintf(file, "%.17g%c", value_at(p->benchmark->type, set->at[k], at),
                    (at + 1) % row ? ' ' : '\n');
    }
}

static void write_run(FILE *file, const void *content)
{
    const saved_run *run = content;
    const problem *p = run->problem;
    short_text sizes = format_sizes(p);
    fprintf(file, "# %s %s%s\n", p->benchmark->name, sizes.text, p->is_gpu_tree ? " cuda=1" : "");
    write_blocks(file, p, "input", &p->inputs);
    write_blocks(file, p, "array", run->outputs);
}

ferry_status save_problem(const char *path, const problem *p, const block_set *outputs)
{
    return ferry_write_file(path, write_run, &(saved_run){p, outputs});
}
