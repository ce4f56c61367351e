#include "runtime/jit/bodies.h"

#include <string.h>

char *ferry_keep_body_notes(ferry_image image)
{
    const char *first = memmem(image.data, image.bytes, BODY_NOTE_MARK, strlen(BODY_NOTE_MARK));
    if (!first) {
        free(image.data);
        return NULL;
    }
    const size_t bytes = image.bytes - (size_t)(first - (const char *)image.data);
    char *notes = memmove(image.data, first, bytes);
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
        body.loaded_bytes = (int)strtol(rest, &rest, 10);
        body.is_straight = strtol(rest, NULL, 10) != 0;
    }
    return body;
}
