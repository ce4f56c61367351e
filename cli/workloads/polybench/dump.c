#include "dump.h"

#include "probes.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { VALUES_IN_A_LINE = 20 };

static ferry_index counter_at(dump_counter counter, block_shape shape, ferry_index at)
{
    ferry_index row = at / shape.extents[2];
    ferry_index i = row / shape.extents[1], j = row % shape.extents[1];
    if (counter == COUNT_FLAT || shape.axes == 1)
        return at;
    if (counter == COUNT_FIRST_INDEX)
        return i;
    return i * (counter == COUNT_CELL_ROWS ? shape.extents[2] - 1 : shape.extents[0]) + j;
}

/* Arrays of one shape, element by element. */
static void dump_group(FILE *file, const problem *p, const block_set *outputs, const int *blocks,
                       int count)
{
    const benchmark *b = p->benchmark;
    block_shape shape = shape_of(p, *blocks);
    bool is_scalar = !strcmp(b->blocks[*blocks].shape, "1");
    for (ferry_index at = 0, end = block_count(p, *blocks); at < end && !ferror(file); at++) {
        for (const int *k = blocks; k < blocks + count; k++)
            fprintf(file, "%.*f ", b->type == FERRY_I32 ? 0 : 2,
                    value_at(b->type, outputs->at[*k] ? outputs->at[*k] : p->inputs.at[*k], at));
        ferry_index counter = counter_at(b->dump.counter[p->is_gpu_tree], shape, at);
        if (counter % VALUES_IN_A_LINE == 0 && !is_scalar)
            fputc('\n', file);
    }
}

static int dumped_blocks(const problem *p, int *blocks)
{
    const benchmark *b = p->benchmark;
    const char *names = b->dump.arrays[p->is_gpu_tree && b->dump.arrays[1]];
    *blocks = 0;
    while (!(b->blocks[*blocks].role & OUTPUT))
        ++*blocks;
    int count = 0;
    while (names && *names) {
        size_t length = strcspn(names, " ");
        blocks[count++] = find_block(b, names, length);
        names += length + (names[length] == ' ');
    }
    return count ? count : 1;
}

ferry_status dump_outputs(const problem *p, const block_set *outputs)
{
    const dump_format *format = &p->benchmark->dump;
    int blocks[MAX_BLOCKS], count = dumped_blocks(p, blocks);
    int together = format->is_interleaved ? count : 1;
    clear_progress();
    /* stderr itself would make a system call of every number. */
    FILE *file = fdopen(dup(STDERR_FILENO), "w");
    if (!file)
        return ferry_fail(FERRY_ERROR_FILE, "cannot write the dump: %s", strerror(errno));
    for (int k = 0; k < count; k += together) {
        dump_group(file, p, outputs, blocks + k, together);
        if (k + together < count ? format->breaks_after_each : !format->lacks_last_break)
            fputc('\n', file);
    }
    bool has_failed = ferror(file);
    if (fclose(file) || has_failed)
        return ferry_fail(FERRY_ERROR_FILE, "cannot write the dump: %s", strerror(errno));
    return FERRY_OK;
}
