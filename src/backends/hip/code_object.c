/* A code object describes its kernels in a note, in MessagePack. LLVM's AMDGPU guide has the keys.
 * It is read here because the library depends on nothing beyond libc. */
#include "backends/hip/code_object.h"

#include "backends/loader/sections.h"

#include <elf.h>
#include <string.h>

enum { NOTE_OF_METADATA = 32 };

typedef struct {
    const unsigned char *at, *end;
    bool failed;
} reader;

/* A number, a string, or the head of a list. A map is a list of keys and values in turn. */
typedef struct {
    uint64_t number, members;
    const char *text;
    size_t length;
} item;

static const unsigned char *take(reader *from, size_t bytes)
{
    from->failed |= bytes > (size_t)(from->end - from->at);
    if (from->failed)
        return NULL;
    from->at += bytes;
    return from->at - bytes;
}

static uint64_t take_number(reader *from, size_t bytes)
{
    const unsigned char *digits = take(from, bytes);
    uint64_t number = 0;
    for (size_t k = 0; digits && k < bytes; k++)
        number = number << 8 | digits[k];
    return number;
}

static item take_text(reader *from, size_t length)
{
    const char *text = (const char *)take(from, length);
    return (item){.text = text, .length = text ? length : 0};
}

static item take_item(reader *from)
{
    uint64_t tag = take_number(from, 1);
    if (tag < 0x80)
        return (item){.number = tag};
    if (tag < 0xa0)
        return (item){.members = tag < 0x90 ? 2 * (tag - 0x80) : tag - 0x90};
    if (tag < 0xc0)
        return take_text(from, tag - 0xa0);
    if (tag >= 0xcc && tag <= 0xd3)
        return (item){.number = take_number(from, 1U << tag % 4)};
    if (tag >= 0xd9 && tag <= 0xdb)
        return take_text(from, take_number(from, 1U << (tag - 0xd9)));
    if (tag >= 0xdc && tag <= 0xdf)
        return (item){.members = take_number(from, 2U << tag % 2) * (tag < 0xde ? 1 : 2)};
    /* Nil, truth values and small negative numbers are whole. No other kind is used. */
    from->failed |= tag > 0xc3 && tag < 0xe0;
    return (item){0};
}

static void skip_members(reader *from, item list)
{
    for (uint64_t left = list.members; left > 0 && !from->failed; left--)
        left += take_item(from).members;
}

static bool is(item key, const char *text)
{
    return key.text && key.length == strlen(text) && memcmp(key.text, text, key.length) == 0;
}

/* Adds to `spilled` the registers that a bound of the largest team has pushed into memory. */
static gpu_kernel take_kernel(reader *from, int *spilled)
{
    int of_kernel = 0;
    gpu_kernel kernel = {0};
    for (uint64_t left = take_item(from).members / 2; left > 0 && !from->failed; left--) {
        item key = take_item(from), value = take_item(from);
        skip_members(from, value);
        if (is(key, ".name") && value.text)
            ferry_name_gpu_kernel(&kernel, value.text, value.length);
        else if (is(key, ".vgpr_count"))
            kernel.registers = (int)value.number;
        else if (is(key, ".group_segment_fixed_size"))
            kernel.scratch_bytes = (int)value.number;
        else if (is(key, ".private_segment_fixed_size"))
            kernel.spill_bytes = (int)value.number;
        else if (is(key, ".max_flat_workgroup_size"))
            kernel.max_lanes = (int)value.number;
        else if (is(key, ".vgpr_spill_count"))
            of_kernel = (int)value.number;
    }
    if (kernel.spill_bytes > 0 && kernel.max_lanes == FERRY_MAX_TEAM_SIZE_)
        *spilled += of_kernel;
    return kernel;
}

static size_t in_words(size_t bytes)
{
    return (bytes + 3) / 4 * 4;
}

static reader find_metadata(const ferry_image *image)
{
    elf_section section = ferry_elf_section(image, ".note", "");
    if (!section.data)
        return (reader){.failed = true};
    reader notes = {section.data, section.data + section.bytes, false};
    Elf64_Nhdr note;
    for (const void *head; (head = take(&notes, sizeof note));) {
        memcpy(&note, head, sizeof note);
        take(&notes, in_words(note.n_namesz));
        const unsigned char *content = take(&notes, in_words(note.n_descsz));
        if (content && note.n_type == NOTE_OF_METADATA)
            return (reader){content, content + note.n_descsz, false};
    }
    return notes;
}

/* False if the image has an unknown form. `visit` may be NULL. */
static bool read_kernels(const ferry_image *image, gpu_kernel_visitor *visit, void *context,
                         int *spilled)
{
    static const char mark[] = "ferry_is_roomy_";
    const bool is_roomy = visit && memmem(image->data, image->bytes, mark, sizeof mark);
    reader from = find_metadata(image);
    for (uint64_t left = take_item(&from).members / 2; left > 0 && !from.failed; left--) {
        item key = take_item(&from), value = take_item(&from);
        for (; is(key, "amdhsa.kernels") && value.members > 0 && !from.failed; value.members--) {
            gpu_kernel kernel = take_kernel(&from, spilled);
            kernel.is_register_limited = is_roomy && kernel.max_lanes == ROOMY_LANES;
            if (visit && !from.failed)
                visit(&kernel, context);
        }
        skip_members(&from, value);
    }
    return !from.failed;
}

ferry_status ferry_list_code_object(const ferry_image *image, gpu_kernel_visitor *visit,
                                    void *context)
{
    int spilled = 0;
    if (!read_kernels(image, visit, context, &spilled))
        return ferry_fail(FERRY_ERROR_UNSUPPORTED, "hipRTC's machine code has an unknown form");
    return FERRY_OK;
}

bool ferry_spills_for_large_teams(const ferry_image *image)
{
    int spilled = 0;
    return read_kernels(image, NULL, NULL, &spilled) && spilled > 0;
}
