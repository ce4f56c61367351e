#include "runtime/jit/bodies.h"

#include <string.h>

size_t ferry_code_bytes(const ferry_image *image)
{
    const char *first = memmem(image->data, image->bytes, BODY_NOTE_MARK, strlen(BODY_NOTE_MARK));
    return first ? (size_t)(first - (const char *)image->data) : image->bytes;
}

char *ferry_keep_body_notes(ferry_image image)
{
    const size_t code_bytes = ferry_code_bytes(&image), bytes = image.bytes - code_bytes;
    if (bytes == 0) {
        free(image.data);
        return NULL;
    }
    char *notes = memmove(image.data, (char *)image.data + code_bytes, bytes);
    notes[bytes - 1] = '\0';
    char *smaller = realloc(notes, bytes);
    return smaller ? smaller : notes;
}

kernel_body ferry_find_body(const char *notes, const char *function)
{
    kernel_body body = {0};
    const size_t length = strlen(function);
    for (const char *note = notes; note && (note = strstr(note, BODY_NOTE_MARK));) {
        note += strlen(BODY_NOTE_MARK);
        if (strncmp(note, function, length) != 0 || note[length] != ' ')
            continue;
        char *rest;
        body.instructions = (int)strtol(note + length, &rest, 10);
        body.arrays = (int)strtol(rest, &rest, 10);
        body.widest_access = (int)strtol(rest, &rest, 10);
        body.loaded_bytes = (int)strtol(rest, &rest, 10);
        body.stored_bytes = (int)strtol(rest, &rest, 10);
        body.loads_outputs = strtol(rest, &rest, 10) != 0;
        body.is_straight = strtol(rest, NULL, 10) != 0;
    }
    return body;
}
