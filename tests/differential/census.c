#include "census.h"

#include "runtime/jit/functions.h"

#include <string.h>

enum { MOST_RANK = 3 };

typedef enum {
    WHOLE_FILE,
    ITERATIONS_BY_HAND,
    REGISTERS_BY_HAND,
    SPARE_64,
    SPARE_128,
    DOWN,
    ACROSS = DOWN + 3, /* each by 2, 4 and 8 */
    KIND_COUNT = ACROSS + 3
} version_kind;

static const char *const kind_names[KIND_COUNT] = {
    "the whole file's code", "iterations by hand",   "registers by hand",   "64 spare registers",
    "128 spare registers",   "deepened by 2 down",   "deepened by 4 down",  "deepened by 8 down",
    "deepened by 2 across",  "deepened by 4 across", "deepened by 8 across"};

static struct {
    int apart[MOST_RANK], aliased[MOST_RANK];
} counts[KIND_COUNT];

/* The last code that a launch finds is what it runs. One with a remembered plan looks for none. */
static kernel_form latest;
static bool has_found, has_counted;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap needs these names
__typeof__(ferry_find_function) __real_ferry_find_function, __wrap_ferry_find_function;

ferry_status __wrap_ferry_find_function(const device_record *device, ferry_kernel_ *kernel,
                                        void *const *arguments, kernel_form form,
                                        const kernel_function **found)
{
    const ferry_status status = __real_ferry_find_function(device, kernel, arguments, form, found);
    latest = form;
    has_found = status == FERRY_OK && *found;
    return status;
}
// NOLINTEND(bugprone-reserved-identifier)

static int kind_of(const kernel_form *form, const ferry_shape *shape)
{
    if (form->deepened.depth)
        return (form->deepened.is_across ? ACROSS : DOWN) + form->deepened.depth / 4;
    if (form->registers)
        return shape->registers_ ? REGISTERS_BY_HAND : form->registers == 64 ? SPARE_64 : SPARE_128;
    return form->depth[0] ? ITERATIONS_BY_HAND : WHOLE_FILE;
}

void count_launch(const ferry_shape *shape)
{
    if (!has_found)
        return;
    const int kind = kind_of(&latest, shape);
    (latest.inputs_may_alias ? counts[kind].aliased : counts[kind].apart)[shape->rank_ - 1]++;
    has_found = false;
    has_counted = true;
}

void report_launches(const char *device)
{
    for (int kind = 0; has_counted && kind < KIND_COUNT; kind++) {
        const int *apart = counts[kind].apart, *aliased = counts[kind].aliased;
        printf("%s: %-21s in ranks 1 to 3: %4d %4d %4d, and with aliases %4d %4d %4d\n", device,
               kind_names[kind], apart[0], apart[1], apart[2], aliased[0], aliased[1], aliased[2]);
    }
    memset(counts, 0, sizeof counts);
    has_counted = false;
}
