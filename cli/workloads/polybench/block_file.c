#include "block_file.h"

#include "harness/files/words.h"
#include "probes.h"
#include "terminal/options.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define EXPECTED(reader, ...) fail_expecting(reader, format_text(__VA_ARGS__).text)
#define REFUSE(reader, status, ...) fail_at_line(reader, ferry_fail(status, __VA_ARGS__))

int64_t parse_size(const char *text, size_t length)
{
    char *end;
    long long size = parse_scaled(text, &end);
    return end == text + length && *text > ' ' && size >= 1 && size <= LARGEST_SIZE ? size : 0;
}

static ferry_status read_size(word_reader *r, problem *p)
{
    if (!strcasecmp(r->word, "cuda=0"))
        return FERRY_OK;
    if (!strcasecmp(r->word, "cuda=1")) {
        p->is_gpu_tree = is_in_gpu_tree(p->benchmark);
        return FERRY_OK;
    }
    size_t length = strcspn(r->word, "=");
    int s = find_size(p->benchmark, r->word, length);
    if (s < 0 || r->word[length] != '=' || p->sizes[s])
        return EXPECTED(r, "each size of %s once, as %s=10", p->benchmark->name,
                        p->benchmark->sizes->name);
    r->word += length + 1;
    p->sizes[s] = parse_size(r->word, strlen(r->word));
    if (!p->sizes[s])
        return EXPECTED(r, "%s to be from 1 to %d", p->benchmark->sizes[s].name, LARGEST_SIZE);
    return FERRY_OK;
}

static ferry_status read_title(word_reader *r, ferry_type type, size_t memory_limit, problem *p)
{
    if (*r->word != '#')
        return fail_expecting(r, "a first line such as \"# lu N=100\"");
    if (!*++r->word)
        FERRY_TRY(next_word(r));
    p->benchmark = benchmark_named(r->word, type);
    if (!p->benchmark) {
        fail_expecting(r, "the name of a benchmark");
        return FERRY_ERROR_FILE;
    }
    FERRY_TRY(next_word(r));
    while (!at_line_end(r)) {
        FERRY_TRY(read_size(r, p));
        FERRY_TRY(next_word(r));
    }
    for (int s = 0; p->benchmark->sizes[s].name; s++)
        if (!p->sizes[s])
            return EXPECTED(r, "the size %s", p->benchmark->sizes[s].name);
    if (require_legal_sizes(p) != FERRY_OK)
        return fail_at_line(r, FERRY_ERROR_FILE);

    double bytes = 0;
    for (int k = 0; p->benchmark->blocks[k].name; k++)
        bytes += p->benchmark->blocks[k].role & INPUT ? block_bytes(p, k) : 0;
    if (bytes <= (double)memory_limit)
        return FERRY_OK;
    short_text needed = format_bytes(bytes), room = format_bytes((double)memory_limit);
    return REFUSE(r, FERRY_ERROR_MEMORY, "the input needs %s of memory, but the host can spare %s",
                  needed.text, room.text);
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

/* Fortran writes an exponent as in 1.5D+02, or with three digits as in 1.0-100. */
static bool parse_real(const char *word, double *value)
{
    char *end;
    *value = strtod(word, &end);
    if (end == word || !*end || !strchr("dD+-", *end))
        return !*end;
    short_text in_c = format_text("%.*se%s", (int)(end - word), word, end + !strchr("+-", *end));
    *value = strtod(in_c.text, &end);
    return !*end && strlen(word) + 1 < sizeof in_c.text;
}

static ferry_status read_values(word_reader *r, problem *p, int block)
{
    ferry_type type = p->benchmark->type;
    const char *name = p->benchmark->blocks[block].name;
    for (ferry_index at = 0, count = block_count(p, block); at < count; at++) {
        FERRY_TRY(skip_to_data(r));
        if (r->ended)
            return REFUSE(r, FERRY_ERROR_FILE,
                          "the file ends after %" PRId64 " of the %" PRId64 " values of %s", at,
                          count, name);
        double value;
        if (!parse_real(r->word, &value))
            return EXPECTED(r, "value %" PRId64 " of the %" PRId64 " of %s", at + 1, count, name);
        if (!can_hold(type, value))
            return fail_expecting(r, type == FERRY_I32 ? "a whole number that i32 can hold"
                                                       : "a number that is finite in --type");
        store_value(type, p->inputs.at[block], at, value);
        FERRY_TRY(next_after_value(r));
    }
    return FERRY_OK;
}

static ferry_status read_input(word_reader *r, problem *p, bool *is_read)
{
    FERRY_TRY(next_word(r));
    int block = find_block(p->benchmark, r->word, strlen(r->word));
    if (block < 0 || !p->inputs.at[block] || is_read[block])
        return EXPECTED(r, "an input of %s that has not come yet", p->benchmark->name);
    is_read[block] = true;
    FERRY_TRY(next_word(r));
    block_shape shape = shape_of(p, block);
    int axis = 0;
    for (char *end; axis < shape.axes && strtoll(r->word, &end, 10) == shape.extents[axis] && !*end;
         axis++)
        FERRY_TRY(next_word(r));
    if (axis == shape.axes && at_line_end(r))
        return read_values(r, p, block);
    return EXPECTED(r, "the heading to be \"input %s\"", format_shape(p, block).text);
}

/* A line of an output is not parsed. Its words count as values while the outputs have any left. */
static ferry_status skip_output_line(word_reader *r, double *values_left)
{
    for (; *r->word; --*values_left)
        FERRY_TRY(*values_left > 0 ? next_after_value(r) : next_word(r));
    return FERRY_OK;
}

static ferry_status read_blocks(word_reader *r, problem *p)
{
    bool is_read[MAX_BLOCKS] = {false}, in_output = false;
    double values_left = 0;
    for (int k = 0; p->benchmark->blocks[k].name; k++)
        values_left += block_bytes(p, k) / (double)ferry_type_bytes(p->benchmark->type);
    FERRY_TRY(allocate_blocks(p, INPUT, &p->inputs));
    for (;;) {
        FERRY_TRY(skip_to_data(r));
        if (r->ended)
            break;
        if (!strcasecmp(r->word, "input")) {
            in_output = false;
            FERRY_TRY(read_input(r, p, is_read));
        } else if (in_output || !strcasecmp(r->word, "array")) {
            in_output = true;
            FERRY_TRY(skip_output_line(r, &values_left));
        } else {
            return fail_expecting(r, "a heading that starts with \"input\" or \"array\"");
        }
    }
    /* An output with no input starts as zeros. */
    for (int k = 0; p->benchmark->blocks[k].name; k++)
        if ((p->benchmark->blocks[k].role & UPDATED) == INPUT && !is_read[k])
            return REFUSE(r, FERRY_ERROR_FILE, "the file ends without the input %s",
                          p->benchmark->blocks[k].name);
    return FERRY_OK;
}

ferry_status load_problem(const char *path, ferry_type type, size_t memory_limit, problem *p)
{
    *p = (problem){.input = INPUT_LOADED};
    word_reader reader;
    ferry_status status = open_words(path, &reader);
    if (status == FERRY_OK)
        status = read_title(&reader, type, memory_limit, p);
    if (status == FERRY_OK)
        status = read_blocks(&reader, p);
    ferry_input_close(reader.input);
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
