#include "backends/gpu/body_notes.h"

#include <stdio.h>

ferry_status ferry_note_body(ferry_image *image, const char *function, size_t name_length,
                             kernel_body body)
{
    const size_t room = name_length + 64;
    char *larger = realloc(image->data, image->bytes + room);
    if (!larger)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for compiled code");
    image->data = larger;
    image->bytes += (size_t)snprintf(larger + image->bytes, room, BODY_NOTE_MARK "%.*s %d %d %d\n",
                                     (int)name_length, function, body.instructions,
                                     body.loaded_bytes, body.is_straight);
    return FERRY_OK;
}
