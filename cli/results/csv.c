#include "csv.h"

#include "terminal/terminal.h"

#include <string.h>

void write_csv_text(FILE *file, const char *text)
{
    char first = text[strspn(text, " ")];
    fputs(first && strchr("=+-@", first) ? "\"'" : "\"", file);
    while (*text) {
        uint32_t code;
        bool is_printable;
        int bytes = read_character(text, &code, &is_printable);
        if (code == '"')
            putc('"', file);
        fwrite(is_printable ? text : "?", 1, is_printable ? (size_t)bytes : 1, file);
        text += bytes;
    }
    putc('"', file);
}
