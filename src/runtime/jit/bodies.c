#include "runtime/jit/bodies.h"

#include "runtime/jit/forms.h"

#include <stdio.h>
#include <string.h>

size_t ferry_code_bytes(const ferry_image *image)
{
    const char *first = memmem(image->data, image->bytes, BODY_NOTE_MARK, strlen(BODY_NOTE_MARK));
    return first ? (size_t)(first - (const char *)image->data) : image->bytes;
}

void ferry_keep_body_notes(ferry_image *image)
{
    const size_t code_bytes = ferry_code_bytes(image);
    image->bytes -= code_bytes;
    memmove(image->data, (char *)image->data + code_bytes, image->bytes);
    void *smaller = realloc(image->data, image->bytes + 1);
    image->data = smaller ? smaller : image->data;
}

kernel_body ferry_find_body(const char *notes, size_t bytes, const char *kernel)
{
    const entry_name entry = ferry_entry_name(kernel);
    char heading[sizeof BODY_NOTE_MARK + sizeof entry.text];
    const int length = snprintf(heading, sizeof heading, BODY_NOTE_MARK "%s ", entry.text);
    const char *note = memmem(notes, bytes, heading, (size_t)length);
    if (!note)
        return (kernel_body){0};
    int numbers[8];
    char *rest = (char *)note + length;
    for (size_t k = 0; k < sizeof numbers / sizeof *numbers; k++)
        numbers[k] = (int)strtol(rest, &rest, 10);
    return (kernel_body){numbers[0], numbers[1], numbers[2], numbers[3],
                         numbers[4], numbers[5], numbers[6], numbers[7]};
}
