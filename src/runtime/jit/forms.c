#include "runtime/jit/forms.h"

#include <string.h>

entry_name ferry_entry_name(const char *kernel)
{
    entry_name name;
    snprintf(name.text, sizeof name.text, "%.*s" ENTRY_ENDING, KERNEL_NAME_BYTES - 1, kernel);
    return name;
}

static void write_by_index(FILE *text, const char *macro, const int16_t *values)
{
    fprintf(text, "#define %s(rank, d) (", macro);
    for (int d = 0; d < FERRY_MAX_RANK; d++) {
        if (values[d] > 1)
            fprintf(text, "d == %d ? %d : ", d, values[d]);
    }
    fputs("1)\n", text);
}

static void write_deepening(FILE *text, deepening deepened)
{
    for (int is_step = 0; is_step < 2; is_step++) {
        fprintf(text, "#define FERRY_%s_(rank, d) (", is_step ? "STEP" : "DEPTH");
        for (int rank = 1; rank <= FERRY_MAX_RANK; rank++)
            fprintf(text, "rank == %d && d == %d ? %d : ", rank,
                    ferry_deepened_index(deepened, rank),
                    is_step ? ferry_deepened_step(deepened, rank) : deepened.depth);
        fputs("1)\n", text);
    }
}

static void write_constant(FILE *text, const char *kernel, const kernel_constant *constant)
{
    const char *name = constant->name;
    if (constant->is_listed && constant->value) {
        int value;
        memcpy(&value, constant->value, sizeof value);
        fprintf(text, "#define %s_%s_value_ ~, %d\n", kernel, name, value);
    } else if (constant->is_listed) {
        fprintf(text, "#define %s_%s_is_open_ FERRY_OPEN_SLOT_\n", kernel, name);
    } else if (constant->value) {
        fprintf(text, "#define %s_%s_is_fixed_ FERRY_FIXED_\n", kernel, name);
        fprintf(text, "#define %s_%s_bytes_ ", kernel, name);
        for (size_t k = 0; k < constant->bytes; k++)
            fprintf(text, "%u,", ((const unsigned char *)constant->value)[k]);
        fputc('\n', text);
    }
}

void ferry_write_directives(const compile_request *request, FILE *text)
{
    const kernel_form *form = &request->form;
    if (form->inputs_may_alias)
        fputs("#define FERRY_INPUTS_MAY_ALIAS_\n", text);
    if (form->is_wide)
        fputs("#define FERRY_WIDE_RANGES_\n", text);
    if (form->folds)
        fprintf(text, "#define FERRY_FOLDS_ %d\n", form->folds);
    if (!request->kernel)
        return;
    fprintf(text, "#define FERRY_ONE_KERNEL_\n#define %s_is_wanted_ FERRY_WANTED_\n",
            request->kernel);
    if (form->registers)
        fprintf(text, "#define FERRY_REGISTERS_ %d\n", form->registers);
    if (form->deepened.depth)
        write_deepening(text, form->deepened);
    if (form->depth[0]) {
        write_by_index(text, "FERRY_DEPTH_", form->depth);
        write_by_index(text, "FERRY_STEP_", form->step);
    }
    /* By name, since `ferry compile` does not know their order, and must make the same text. */
    for (const char *latest = request->constant_count ? "" : NULL; latest;) {
        const kernel_constant *next = NULL;
        for (const kernel_constant *each = request->constants;
             each < request->constants + request->constant_count; each++) {
            if (strcmp(each->name, latest) > 0 && (!next || strcmp(each->name, next->name) < 0))
                next = each;
        }
        if (next)
            write_constant(text, request->kernel, next);
        latest = next ? next->name : NULL;
    }
}
